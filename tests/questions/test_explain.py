"""`explain`: its steps are checked here by the plain rules, apart from the library's own check."""

import json
from itertools import pairwise

import pytest
from PIL import Image
from samples import texts

import pegsol
from pegsol.search import steps


def checked_steps(puzzle, **settings):
    answer = pegsol.explain(puzzle, **settings)
    now = answer.puzzle
    for step in answer.steps:
        before = now
        for jump in step.jumps:
            assert not now.is_solved
            now = now.apply(jump)
        if step.kind == "move":
            assert all(a.target == b.source for a, b in pairwise(step.jumps))
        else:
            assert before.pegs - now.pegs == set(step.clears)
            assert now.pegs < before.pegs
            assert len({hole for jump in step.jumps for hole in jump[:3]}) <= len(step.clears) + 3
    assert (answer.status, now.is_solved) == ("solved", True)
    assert answer.jumps == tuple(jump for step in answer.steps for jump in step.jumps)
    assert pegsol.verify(json.dumps(answer.to_dict())).unchecked == ("stats",)
    return answer.steps


@pytest.mark.parametrize(
    ("board", "settings", "most"),
    [
        ("english", {}, 6),
        ("pyramid", {}, 5),
        ("triangle:6", {"vacancy": 1, "lattice": "triangular"}, 5),
        ("english", {"lattice": "diagonal"}, 6),
        ("rectangle:9x9", {"vacancy": "e5", "goal": "e5"}, 14),
        ("hoppers", {}, 9),
    ],
)
def test_the_steps_are_few(board, settings, most):
    assert len(checked_steps(board, **settings)) <= most


@pytest.mark.parametrize(
    "settings",
    [{"goal": "at-most:4"}, {"goal": "reach:d4,d2"}, {"goal": "one-of:d1,a4"}, {"goal": "any", "keep": "d2"}],
)
def test_blocks_serve_other_rules(settings):
    puzzle = pegsol.load("english", **settings)
    assert len(checked_steps(puzzle)) <= min(10, pegsol.solve(puzzle).moves)


def test_a_mirrored_triangle_has_the_same_blocks():
    rows = ["oooooo", "ooooo#", "oooo##", "ooo###", "oo####", ".#####"]
    assert len(checked_steps(rows, lattice="mirrored-triangular")) <= 5


def test_a_board_of_lines_gets_moves():
    puzzle = pegsol.from_graph([(i, i + 1) for i in range(5)], vacancy=1)
    assert {step.kind for step in checked_steps(puzzle)} == {"move"}


def test_if_every_beam_misses_the_halves_are_shortened(monkeypatch):

    class MissesLongGames:
        def __init__(self, problem, *rest, beam=steps.StepBeam):
            self.run = beam(problem, *rest).run if problem.length < 20 else lambda *_: None

    monkeypatch.setattr(steps, "StepBeam", MissesLongGames)
    assert len(checked_steps("english")) < pegsol.solve("english").moves - 8
    assert checked_steps(pegsol.load("english", goal="reach:d4,d1,a4,g4,d7"))


def test_the_square_lattice_has_the_known_catalysts():
    found = {
        block.kind: len(block.removals)
        for block, _ in steps.blocks_on("square", set(pegsol.load().holes), lambda: None)
    }
    assert found == {"line": 4, "rectangle": 40, "L": 16}


def test_a_repeated_step_says_how():
    steps = checked_steps("english", vacancy="c1", goal="c1")
    assert {step.kind for step in steps} == {"move", "rectangle"}
    for last, step in pairwise(steps):
        if step.repeats == "turned a quarter":
            assert all(a.direction != b.direction for a, b in zip(last.jumps, step.jumps, strict=True))
    assert sum(step.repeats is not None for step in steps) >= 2


@pytest.mark.parametrize(
    ("second", "words"),
    [
        ("a3-c3-c5", "shifted"),
        ("e1-e3-c3", "turned a quarter"),
        ("e5-c5-c3", "turned half round"),
        ("a1-a3-c3", "mirrored"),
        ("a1-c1-e1", None),
    ],
)
def test_likeness_in_words(second, words):
    board = pegsol.load("rectangle:5x5", vacancy=1).board
    last, step = (
        pegsol.Step("move", tuple(map(board.read_jump, pairwise(move.split("-")))))
        for move in ("a1-c1-c3", second)
    )
    assert steps.likeness(step, last, board) == words


def test_it_gives_one_answer_or_a_proof_or_the_best_so_far():
    assert pegsol.explain("arrow", threads=1).steps == pegsol.explain("arrow", threads=2).steps
    lost = pegsol.explain("english", goal="d3")
    assert (lost.status, lost.steps, bool(pegsol.verify(lost))) == ("impossible", (), True)
    assert pegsol.explain("..o", goal="any").steps == ()
    cut = pegsol.explain("wiegleb", memory_limit=2 << 20)
    assert (cut.status, cut.stats.limit, cut.final.is_solved) == ("unknown", "memory", True)
    assert "steps solve it" in str(cut)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda steps: steps[1]["clears"].pop(), "catalyst"),
        (lambda steps: steps[1].update(kind="move"), "not one move"),
        (lambda steps: steps[0].update(kind="line"), "do not empty its block"),
        (lambda steps: steps.pop(), "not the result's jumps"),
    ],
)
def test_verify_rejects_false_steps(change, why):
    saved = pegsol.explain().to_dict()
    change(saved["steps"])
    found = pegsol.verify(saved)
    assert (found.outcome, why in found.explanation) == ("rejected", True)


def test_verify_passes_over_a_users_own_key_called_steps():
    found = pegsol.verify(pegsol.solve().to_dict() | {"steps": 6})
    assert (found.outcome, "steps" in found.unchecked) == ("verified", True)


def test_the_text_teaches_each_way_once(cli):
    code, text, _ = cli("explain", "english")
    assert (code, text.count("The L  "), text.count("The rectangle  ")) == (0, 2, 2)
    assert (text.count("Moves: "), text.count("the same again, mirrored")) == (5, 1)
    assert cli("explain", "english", "--steps")[1].count("The rectangle  ") == 3


def test_the_pictures_shade_each_block_and_open_it(tmp_path):
    answer = pegsol.explain()
    words = texts(answer._repr_svg_())
    assert {"2. Clear the L", "The same again, mirrored"} <= set(words)
    assert sum(word.startswith("(") for word in words) == answer.moves - 1
    answer.save(tmp_path / "steps.gif")
    with Image.open(tmp_path / "steps.gif") as image:
        image.seek(3)  # after the first move's three frames
        assert (0xF2, 0xA9, 0x3B) in [colour for _, colour in image.convert("RGB").getcolors()]


def test_a_long_solution_comes_with_a_tip(cli):
    assert "write `explain`" in cli("solve", "english")[1].splitlines()[-1]
    assert "--fewest-moves" not in cli("solve", "english", "--keep", "d2", "--goal", "any")[1]
    for arguments in (["plus"], ["english", "--json"]):
        assert "explain" not in cli("solve", *arguments)[1]


def test_blocks_that_are_each_used_once_give_way_to_few_moves():
    assert [step.kind for step in checked_steps("cracker-barrel")] == ["move"] * 10
    assert "13 jumps in 10 moves" in str(pegsol.explain("cracker-barrel"))


@pytest.mark.parametrize(("goal", "has_ring"), [("d4", True), ("any", False)])
def test_a_caption_mentions_the_ring_only_if_there_is_one(goal, has_ring):
    assert ("A ring marks" in " ".join(texts(pegsol.explain("english", goal=goal).to_svg()))) == has_ring
