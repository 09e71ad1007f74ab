import json

import pytest
from samples import PRUNED

import pegsol

PUZZLES = {
    "solution": {"board": "english"},
    "class": {"board": "english", "goal": "d3"},
    "pagoda": {"board": "diamond:9", "vacancy": "e4", "goal": "e6"},
    "exhaustive": {"board": "cracker-barrel", "vacancy": "b3", "goal": "b3"},
    "pruned": PRUNED,
    "cases": {"board": "diamond:9", "vacancy": "e1", "goal": "b6"},
    "counts": {"board": "diamond:9", "vacancy": "d2", "goal": "f8"},
}


@pytest.fixture(scope="module")
def saved():
    texts = {kind: json.dumps(pegsol.solve(**puzzle).to_dict()) for kind, puzzle in PUZZLES.items()}
    return lambda kind: json.loads(texts[kind])


@pytest.mark.parametrize("kind", PUZZLES)
def test_an_honest_result(saved, kind, cli, tmp_path):
    result = saved(kind)
    assert (result["proof"] or {"kind": "solution"})["kind"] == {
        "pruned": "exhaustive",
        "counts": "cases",
    }.get(kind, kind)
    assert pegsol.verify(result).outcome == "verified"
    (tmp_path / "result.json").write_text(json.dumps(result))
    assert cli("verify", tmp_path / "result.json")[0] == 0


@pytest.mark.parametrize(
    ("kind", "place", "value", "why"),
    [
        ("solution", "jumps.3.to", [0, 2], "Jump 4"),
        ("solution", "jumps.0.over", [0, 3], "Jump 1"),
        ("solution", "moves", 17, "not 17"),
        ("solution", "puzzle.goal", "d1", "do not reach"),
        ("solution", "status", "impossible", "a proof and no jumps"),
        ("solution", "moves", True, "not True"),
        ("solution", "puzzle.vacancy", "d1", "Jump 1"),
        ("solution", "lower_bound", 99, "from 0 to"),
        ("solution", "lower_bound", -1, "from 0 to"),
        ("solution", "lower_bound", "a1", "from 0 to"),
        ("solution", "lower_bound", None, "from 0 to"),
        ("solution", "lower_bound", 3, "its lower bound is 3"),
        ("exhaustive", "lower_bound", 3, "no lower bound"),
        ("exhaustive", "pegs_left", 2, "no best finish"),
        ("exhaustive", "proof.positions", -5, "No search tries"),
        ("exhaustive", "puzzle.goal", "any", "The goal can be reached: play"),
        ("exhaustive", "proof.direction", "sideways", "forward or backward"),
        ("pruned", "proof.pagodas.0.3.3", 127, "raises the total"),
        ("pruned", "proof.pagodas.0.3.3", 128, "from -127 to 127"),
        ("pruned", "proof.pagodas", [[[0] * 7] * 7] * 1001, "too large"),
        ("pruned", "proof.bounds.0", 999, "bounds should be"),
        ("pruned", "proof.colourings", [[[3, 3]]], "odd amount"),
        ("cases", "format", 2, "has format 3"),
        ("cases", "proof.cases.0.start", [[4, 4]] * 129, "too long"),
        ("cases", "proof.cases", [], "from the start to the goal is missing"),
        ("cases", "proof.cases.3.weights", [[0] * 9] * 9, "do not refute"),
        ("cases", "proof.cases.0.split", "middle", "no split 'middle'"),
        ("cases", "proof.cases.0.end", [[0, 0]], "does not fit"),
        ("cases", "proof.colourings", [[[5, 1]]], "odd amount"),
        ("cases", "puzzle.goal", "any", "is missing"),
        ("cases", "puzzle.goal", "at-most:2", "where the pegs must end"),
        ("class", "status", "solved", "carries a proof"),
        ("class", "puzzle.goal", "d4", "do not rule out"),
        ("class", "puzzle.goal", "any", "do not rule out"),
        ("class", "puzzle.lattice", "diagonal", "odd amount"),
        ("class", "proof.colourings", [], "do not rule out"),
        ("class", "proof.colourings", [[[0, 2]]], "odd amount"),
        ("class", "proof.colourings", [[[0, 0]]], "does not fit"),
        ("class", "proof.finishes", ["d4"], "finishes should be"),
        ("class", "proof.kind", "trust me", "no proof of kind"),
        ("pagoda", "proof.weights.4.4", 1000, "raises the total"),
        ("pagoda", "proof.weights.4.4", 0.5, "whole number"),
        ("pagoda", "proof.weights", [], "does not fit"),
        ("pagoda", "proof.weights", [[0] * 9] * 9, "is enough"),
        ("pagoda", "proof.start_total", -999, "start_total should be"),
        ("pagoda", "proof.colourings", [[[5, 4]]], "odd amount"),
    ],
)
def test_tampering_is_rejected(saved, kind, place, value, why):
    result = part = saved(kind)
    *path, last = (int(key) if key.isdigit() else key for key in place.split("."))
    for key in path:
        part = part[key]
    part[last] = value
    found = pegsol.verify(result)
    assert (found.outcome, bool(found)) == ("rejected", False)
    assert why in found.explanation


def test_the_best_finish_is_replayed_but_not_vouched_for():
    result = pegsol.fewest_pegs("french", vacancy="d4").to_dict()
    assert "was not checked" in pegsol.verify(result).explanation
    assert pegsol.verify(result | {"pegs_left": 1}).outcome == "rejected"


def test_a_finish_with_jumps_left_is_not_the_best():
    forged = pegsol.solve("french", vacancy="d4").to_dict() | {
        "status": "solved",
        "proof": None,
        "pegs_left": 36,
    }
    assert "d2-d4 can still be made" in pegsol.verify(forged).explanation
    assert pegsol.verify(forged | {"status": "unknown"})


def test_a_best_that_a_short_look_beats_is_rejected():
    longer, shorter = sorted(pegsol.solutions("oo.o."), key=lambda result: -result.moves)
    assert "too high: play a1-c1 c1-e1" in pegsol.verify(longer.to_dict() | {"lower_bound": 2}).explanation
    assert "lower_bound" in pegsol.verify(shorter.to_dict() | {"lower_bound": 1}).checked
    stuck = pegsol.solve(".oo.o", goal="o...o").to_dict()
    stuck |= {"puzzle": pegsol.load(".oo.o").to_dict(), "pegs_left": 2}
    assert "not the best: play b1-d1 e1-c1" in pegsol.verify(stuck).explanation


def test_it_says_which_claims_it_checked(saved):
    def claims(result):
        found = pegsol.verify(result).to_dict()
        return set(found["checked"]), set(found["unchecked"])

    game = {"jumps", "moves", "proof"}
    assert claims(saved("solution")) == claims(saved("class")) == (game | {"status"}, {"stats"})
    assert claims(saved("solution") | {"solutions": "7"})[1] == {"stats", "solutions"}
    assert claims(saved("exhaustive")) == claims(saved("cases")) == claims(saved("class"))
    assert claims(pegsol.fewest_pegs("french", vacancy="d4")) == (game | {"pegs_left"}, {"status", "stats"})
    assert claims(pegsol.fewest_moves("triangle")) == (game, {"status", "lower_bound", "stats"})


def test_padding_and_huge_numbers(saved, cli):
    padded = saved("class")
    padded["proof"]["colourings"] += [[]] * 24_000
    assert pegsol.verify(padded)
    for place, value in [("weights", [[10**4299] * 9] * 9), ("colourings", [[[4, 4]] * 20_000])]:
        result = saved("pagoda")
        result["proof"][place] = value
        code, _, errors = cli("verify", "-", stdin=json.dumps(result))
        assert (code, "the proof is too large" in errors) == (2, True)
    result = saved("solution")
    result["jumps"][0]["to"] = [1, 10**4000]
    assert pegsol.verify(result | {"moves": 10**5000}).outcome == "rejected"


def test_json_as_other_programs_write_it(saved):
    text = json.dumps(saved("solution")).replace("3]", "3.0]").replace("solved", "SOLVED")
    assert pegsol.verify(f"// a comment\n```json\n{text}\n```")


def test_a_fault_of_ours_is_not_taken_for_a_verdict(cli, monkeypatch):
    monkeypatch.setattr(pegsol, "verify", lambda *_, **__: 1 / 0)
    assert cli("verify", "-")[0] == 70


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        ("[" * 100_000, "nests too deeply"),
        ("[]", "no 'format'"),
        ('{"format": 4}', "format 4"),
        ('{"format": 1, "format": 1}', "twice"),
        ("9" * 5000, "thousands of digits"),
        ('{"format": 1}', "no 'puzzle'"),
        ('{"format": 1, "puzzle": 3}', "wrong type"),
    ],
    ids=range(8),
)
def test_what_is_not_a_result_is_bad_input(text, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.verify(text)


def test_a_class_proof_names_the_possible_finishes():
    assert pegsol.solve(goal="d3").to_dict()["proof"]["finishes"] == ["d1", "a4", "d4", "g4", "d7"]
    assert pegsol.solve("french", vacancy="d4").to_dict()["proof"]["finishes"] == []
