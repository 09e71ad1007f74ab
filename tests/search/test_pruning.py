"""Soundness: pagoda functions and the search from the goal never change a verdict."""

from collections import Counter

import naive
import pytest
from samples import LOST, labelled, load_record, random_puzzle

import pegsol
from pegsol._core import Budget, Pagodas
from pegsol.runtime.team import Team
from pegsol.search import cases, learning, solver
from pegsol.search.bounds.learner import PagodaLP
from pegsol.search.bounds.potentials import Potential
from pegsol.search.encoding import problem_of


@pytest.fixture(autouse=True)
def learn_at_every_node(monkeypatch):
    """Small puzzles would otherwise be over before learning begins."""
    monkeypatch.setattr(solver, "LEARN_AFTER", 0)
    monkeypatch.setattr(learning, "FIRST_INTERVAL", 2)
    monkeypatch.setattr(solver, "SHORTEST_TURN", 3)
    monkeypatch.setattr(cases, "EFFORTS", ())  # proofs by cases have their own tests


@pytest.mark.thorough
def test_pruning_never_changes_the_naive_verdict():
    outcomes = Counter()
    for seed in range(1500):
        puzzle = random_puzzle(seed, pegs=9)
        result = pegsol.solve(puzzle, method="recursive")
        assert result.status == naive.Game(puzzle).status(), repr(puzzle)
        kind = result.proof.kind if result.proof else "solved"
        assert pegsol.verify(result)
        outcomes[kind, puzzle.lattice, min(2, len(puzzle.goal.holes))] += 1
    for kind in ("solved", "pagoda", "exhaustive"):
        assert sum(key[0] == kind for key in outcomes) == 9, f"no {kind} for some lattice or kind of goal"


def test_the_search_from_the_goal_agrees(scale):
    pruned = 0
    for seed in range(150 * scale):
        puzzle = random_puzzle(seed, holes=8 + seed % 10)
        if problem := problem_of(puzzle):
            search = learning.LearningSearch(problem.reversed(), Team(Budget(None, 1 << 30)), 0)
            outcome = search.run(problem.reversed(), learning.SCOUTS_FROM - 1)
            game = naive.Game(puzzle)
            assert outcome.status == game.status()
            assert game.is_goal(game.after(outcome.jumps)) == (outcome.status == "solved")
            assert outcome.certificate is None  # it would be of the reversed problem
            pruned += search._pagodas.size > 0
    assert pruned > 25 * scale


def test_labelled_puzzles():
    for record in labelled("exact"):
        assert pegsol.solve(load_record(record), method="recursive").status == record["status"], record[
            "name"
        ]


def test_pruning_spares_most_of_the_search(monkeypatch):
    with_pagodas = pegsol.solve(LOST[0], goal=LOST[1], method="recursive")
    monkeypatch.setattr(solver, "LEARN_AFTER", 1 << 60)
    without = pegsol.solve(LOST[0], goal=LOST[1], method="recursive")
    assert with_pagodas.status == without.status == "impossible"
    assert 10 * with_pagodas.stats.nodes < without.stats.nodes


def test_the_core_refuses_weights_that_a_jump_can_raise():
    pagodas = Pagodas(problem_of(pegsol.load("oo.", goal="c1")), Budget(None, 1 << 20))
    assert not pagodas.add([1, 1, 3])
    assert not pagodas.add([40_000, 0, 40_000])
    assert pagodas.add([1, 1, 2])


def test_a_wrong_linear_program_changes_no_verdict(monkeypatch, scale):
    def blame_the_pegs(self, position, moves, largest, budget):
        return Potential(tuple(-5 if peg else 5 for peg in position), 0)

    monkeypatch.setattr(PagodaLP, "refute", blame_the_pegs)
    for seed in range(50 * scale):
        puzzle = random_puzzle(seed)
        assert pegsol.solve(puzzle, method="recursive").status == naive.Game(puzzle).status()
