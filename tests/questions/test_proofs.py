"""Proofs by cases and exhaustive proofs: true ones verify, and no forgery does."""

import json
import random
from collections import Counter
from copy import deepcopy
from functools import cache

import naive
import pytest
import variants
from samples import ENDLESS, PRUNED, random_puzzle, texts

import pegsol
from pegsol.checking.plain_search import reaches_goal
from pegsol.model.cases import CasesProof
from pegsol.model.proofs import ClassProof, ExhaustiveProof
from pegsol.runtime.limits import NEVER, unlimited
from pegsol.search import solver
from pegsol.search.cases import CaseSearch
from pegsol.search.encoding import problem_of
from pegsol.search.proving import class_proof


@cache
def diamond(vacancy, goal):
    return pegsol.solve("diamond:9", vacancy=vacancy, goal=goal)


def nodes_of(tree):
    yield tree
    for side in ("seldom", "often"):
        if side in tree:
            yield from nodes_of(tree[side])


@pytest.mark.parametrize("puzzles", [300, pytest.param(4000, marks=pytest.mark.thorough)])
def test_cases_refute_only_what_the_naive_solver_does(puzzles):
    found = Counter()
    for seed in range(puzzles):
        puzzle = random_puzzle(seed, holes=10 + seed % 8, pegs=13)
        if (problem := problem_of(puzzle)) and (outcome := CaseSearch(problem, unlimited()).run(NEVER)):
            assert naive.Game(puzzle).status() == "impossible", repr(puzzle)
            proof = CasesProof(puzzle, outcome.cases, class_proof(puzzle))
            result = pegsol.Result("impossible", puzzle, pegsol.Stats(0, 0), (), proof)
            assert pegsol.verify(json.dumps(result.to_dict())), repr(puzzle)
            assert proof.explanation in " ".join(str(proof).split())
            found.update(case.get("split", "weights") for case in proof.to_dict()["cases"])
    assert min(found[reason] for reason in ("first", "last", "count", "weights")) >= puzzles // 300


def test_every_question_with_cases_at_once(monkeypatch, scale):
    """On boards of lines too, and with every kind of goal."""
    outcomes, run = [], CaseSearch.run

    def run_to_the_end(search, _):
        outcomes.append(run(search, NEVER))
        return outcomes[-1]

    monkeypatch.setattr(solver, "LEARN_AFTER", 0)
    monkeypatch.setattr(solver, "SHORTEST_TURN", 1)
    monkeypatch.setattr(CaseSearch, "run", run_to_the_end)
    monkeypatch.setattr("pegsol.search.cases.EFFORTS", ((16, 0), (16, 4)))
    monkeypatch.setattr(solver.Race, "_from_the_goal", lambda _: iter(()))
    for seed in range(60 * scale):
        variants.assert_decided_right(*variants.random_variant(seed))
    assert len(list(filter(None, outcomes))) >= 2 * scale


def test_the_plain_search_agrees_with_the_naive_solver(scale):
    directions = Counter()
    for seed in range(80 * scale):
        puzzle, game = variants.random_variant(seed)
        for backward in (False, True):
            proof = ExhaustiveProof(puzzle, 1, ClassProof(puzzle, ()), (), backward)
            if not proof._flaw() and not puzzle.is_solved:
                assert reaches_goal(proof, unlimited()) == (game.status() == "solved"), repr(puzzle)
                directions[backward, game.status()] += 1
    assert len(directions) == 4


def test_true_pagoda_functions_never_hide_a_solution():
    """Each puzzle can be won, and is given the functions of a lost puzzle on its board."""
    functions = pegsol.solve(**PRUNED).proof.pagodas
    assert len(functions) > 2
    for seed in range(30):
        puzzle = pegsol.generate(
            "english", pegs=4 + seed % 5, goal=[PRUNED["goal"], "any"][seed % 2], seed=seed
        )
        for backward in (False, True):
            proof = ExhaustiveProof(puzzle, 1, class_proof(puzzle), functions, backward)
            assert reaches_goal(proof, unlimited())
            forged = pegsol.Result("impossible", puzzle, pegsol.Stats(0, 0), (), proof)
            assert "The goal can be reached" in pegsol.verify(forged).explanation


def test_a_wrong_direction_is_rejected():
    saved = pegsol.solve(**PRUNED).to_dict()
    saved["proof"]["direction"] = {"forward": "backward", "backward": "forward"}[saved["proof"]["direction"]]
    assert "bounds should be" in pegsol.verify(saved).explanation
    saved = pegsol.solve("o.o.o", goal="at-most:2").to_dict()
    saved["proof"] = {"kind": "exhaustive", "positions": 1, "direction": "backward"}
    assert "backwards only from listed" in pegsol.verify(saved).explanation


@pytest.mark.parametrize(("vacancy", "goal"), [("e1", "b6"), ("d2", "f8")])
def test_seeded_forgeries_are_rejected(vacancy, goal):
    honest = diamond(vacancy, goal).to_dict()
    for seed in range(90):
        rng, forged = random.Random(seed), deepcopy(honest)
        cases = forged["proof"]["cases"]
        case = rng.choice([case for case in cases if case.get("split") not in ("first", "last")])
        leaf = rng.choice([node for node in nodes_of(case) if "weights" in node])
        row, column = rng.choice(diamond(vacancy, goal).puzzle.holes)
        if seed % 3 == 0:
            cases.remove(case)
        elif seed % 3 == 1:
            leaf["weights"][row][column] += rng.choice([-1, 1]) * 10**7
        else:
            case["start"], case["end"] = case["end"], case["start"]
        assert pegsol.verify(forged).outcome == "rejected", seed


def test_a_split_on_a_count_needs_both_its_sides():
    honest = diamond("d2", "f8").to_dict()
    for side in ("seldom", "often"):
        forged = deepcopy(honest)
        for case in forged["proof"]["cases"]:
            if case.get("split") == "count":
                case["seldom"] = case["often"] = case[side]
        assert "do not refute" in pegsol.verify(forged).explanation


@pytest.mark.parametrize(
    "puzzle",
    [
        {"board": ["oo."], "lattice": "square", "goal": "any", "vacancy": "b1"},
        {"board": ["#oo.."], "lattice": "square", "goal": "d1"},
        {"lines": [[1, 2, 3], [2, 3, 4]], "pegs_at": [1, 2], "goal": [1], "after": "1-3"},
    ],
)
def test_a_proof_is_of_the_puzzle_as_it_is_written(puzzle):
    """`load` makes each of these a lost puzzle, but another reader might not."""
    saved = pegsol.solve(puzzle).to_dict()
    assert (saved["status"], pegsol.verify(saved).outcome) == ("impossible", "verified")
    assert "not as pegsol writes it" in pegsol.verify(saved | {"puzzle": puzzle}).explanation


def test_a_game_that_is_won_is_no_case():
    saved = diamond("e1", "b6").to_dict() | {"puzzle": pegsol.load("oo.", goal="c1").to_dict()}
    cases = [{"start": start, "end": [[0, 2]], "split": "first"} for start in ([[0, 0], [0, 1]], [[0, 2]])]
    saved["proof"]["cases"] = cases
    assert "Case 2 starts where it ends" in pegsol.verify(saved).explanation


def test_a_tree_that_is_too_deep_or_too_large_is_rejected():
    saved = diamond("e1", "b6").to_dict()
    cases = saved["proof"]["cases"]
    jump, tree = pegsol.load("diamond:9").legal_jumps()[0].to_dict(), cases[-1]
    for depth in range(1, 1000):  # both sides are one object, so the tree has 2**depth leaves
        tree = cases[-1] | {"split": "count", "jump": jump, "at_most": 0, "seldom": tree, "often": tree}
        if why := {100: "too large", 999: "too deep"}.get(depth):
            found = pegsol.verify(saved | {"proof": saved["proof"] | {"cases": [tree, *cases]}})
            assert (found.outcome, why in found.explanation) == ("rejected", True)


def test_a_short_proof_is_told_and_drawn(tmp_path):
    result = diamond("e1", "b6")
    assert result.to_dict()["format"] == 3
    assert pegsol.load(result.to_dict()) == result.puzzle
    assert result.proof.explanation.endswith(
        "A solution must start with e3-e1. A solution that starts with e3-e1 must end with b4-b6 or d6-b6. "
        "Case 1: in a solution that starts with e3-e1 and ends with b4-b6, the other jumps would raise the "
        "total from -1 to 0. Case 2: in a solution that starts with e3-e1 and ends with d6-b6, the other "
        "jumps would raise the total from -1 to 1."
    )
    assert "The weights for case 1 and case 2:" in str(result)
    assert {"Case 1: -1 < 0", "Case 2: -1 < 1"} <= set(texts(result._repr_svg_()))
    result.save(tmp_path / "proof.gif")
    assert "too many to show" in diamond("d2", "f8").proof.explanation


def test_hints_and_check_use_cases():
    puzzle = diamond("e1", "b6").puzzle
    assert set(pegsol.hints(puzzle, time_limit=60).verdicts.values()) == {"loses"}
    assert pegsol.check(puzzle, "e3-e1", time_limit=60).lost_after == 0


@pytest.mark.parametrize(("limit", "value"), [("time", 0.2), ("memory", 1 << 20)])
def test_a_limit_makes_it_unverifiable(limit, value, cli):
    """The claim has the form that 1.1.0 wrote."""
    claim = {"status": "impossible", "proof": {"kind": "exhaustive", "positions": 1}, "jumps": [], "moves": 0}
    claim |= {"format": 1, "puzzle": pegsol.load(**ENDLESS).to_dict()}
    found = pegsol.verify(claim, **{f"{limit}_limit": value})
    assert (found.outcome, f"the {limit} limit" in found.explanation) == ("unverifiable", True)
    assert {"status", "proof"} <= set(found.unchecked)
    assert cli("verify", "-", f"--{limit}-limit", value, stdin=json.dumps(claim))[0] == 3


def test_the_search_shows_progress():
    def stop(progress):
        raise ZeroDivisionError(progress.activity)

    claim = pegsol.solve(**ENDLESS, time_limit=0.01).to_dict()
    claim |= {"status": "impossible", "proof": {"kind": "exhaustive", "positions": 1}}
    with pytest.raises(ZeroDivisionError, match=r"searching again, after \d+ of \d+ jumps"):
        pegsol.verify(claim, progress=stop)


def test_a_large_result_is_read(cli, tmp_path):
    text = json.dumps(diamond("d2", "f8").to_dict(), indent=40)
    assert len(text) > 1 << 20
    (tmp_path / "result.json").write_text(text)
    assert cli("verify", tmp_path / "result.json")[0] == cli("verify", "-", stdin=text)[0] == 0
