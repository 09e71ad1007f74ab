import json

import pytest

import pegsol

PUZZLES = {
    "solution": {"board": "english"},
    "class": {"board": "english", "goal": "d3"},
    "pagoda": {"board": "diamond:9", "vacancy": "e4", "goal": "e6"},
    "exhaustive": {"board": "cracker-barrel", "vacancy": "b3", "goal": "b3"},
}


@pytest.fixture(scope="module")
def saved():
    texts = {kind: json.dumps(pegsol.solve(**puzzle).to_dict()) for kind, puzzle in PUZZLES.items()}
    return lambda kind: json.loads(texts[kind])


@pytest.mark.parametrize("kind", PUZZLES)
def test_an_honest_result(saved, kind, cli, tmp_path):
    result = saved(kind)
    assert (result["proof"] or {"kind": "solution"})["kind"] == kind
    outcome, code = ("unverifiable", 3) if kind == "exhaustive" else ("verified", 0)
    assert pegsol.verify(result).outcome == outcome
    (tmp_path / "result.json").write_text(json.dumps(result))
    assert cli("verify", tmp_path / "result.json")[0] == code


@pytest.mark.parametrize(
    ("kind", "place", "value", "why"),
    [
        ("solution", "jumps.3.to", [0, 2], "Jump 4"),
        ("solution", "jumps.0.over", [0, 3], "Jump 1"),
        ("solution", "moves", 17, "not 17"),
        ("solution", "puzzle.goal", "d1", "do not reach"),
        ("solution", "status", "impossible", "a proof and no jumps"),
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
    result = pegsol.fewest_pegs("diamond:5").to_dict()
    assert "running the search again" in pegsol.verify(result).explanation
    assert pegsol.verify(result | {"pegs_left": 1}).outcome == "rejected"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        ("[" * 100_000, "nests too deeply"),
        ("[]", "no 'format'"),
        ('{"format": 2}', "format 2"),
        ('{"format": 1}', "no 'puzzle'"),
        ('{"format": 1, "puzzle": 3}', "wrong type"),
    ],
    ids=range(6),
)
def test_what_is_not_a_result_is_bad_input(text, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.verify(text)


def test_a_class_proof_names_the_possible_finishes():
    assert pegsol.solve(goal="d3").to_dict()["proof"]["finishes"] == ["d1", "a4", "d4", "g4", "d7"]
    assert pegsol.solve("french", vacancy="d4").to_dict()["proof"]["finishes"] == []
