import json
import zlib
from itertools import islice

import naive
import pytest

import pegsol
from pegsol.making import design
from pegsol.making.brief import DIFFICULTIES
from pegsol.making.dice import Dice


def test_the_dice_are_splitmix64():
    dice = Dice(0)
    assert [dice.below(1 << 64), dice.below(1 << 64)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@pytest.mark.parametrize("lattice", naive.STEPS)
@pytest.mark.parametrize("board", [None, "english", "hexagon:3", "....../....../......"])
def test_puzzles_are_solvable_and_have_their_pegs(board, lattice):
    for seed in range(10):
        puzzle = pegsol.generate(board, pegs=2 + seed, seed=seed, lattice=lattice)
        assert (len(puzzle.pegs), puzzle.lattice) == (2 + seed, lattice)
        assert naive.Game(puzzle).status() == "solved"
        assert puzzle.goal.holes == ({(3, 3)} if board == "english" else set())


@pytest.mark.parametrize(
    ("board", "pegs"), [("english", 32), ("french", 35), ("rectangle:10x10", 90), (None, 50)]
)
def test_crowded_boards(board, pegs):
    puzzle = pegsol.generate(board, pegs=pegs, seed=1)
    assert len(puzzle.pegs) == pegs
    assert pegsol.solve(puzzle, time_limit=60).status == "solved"


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_difficulty_is_the_measured_chance(cli, difficulty):
    low, high = DIFFICULTIES[difficulty]
    code, output, _ = cli("generate", "--pegs", 10, "--seed", 1, "--count", 3, "--difficulty", difficulty)
    assert (code, len(output.splitlines())) == (0, 3)
    for line in output.splitlines():
        puzzle = pegsol.load(line)
        assert low <= json.loads(line)["win_chance"] == pytest.approx(naive.Game(puzzle).chance(puzzle.pegs))
        assert json.loads(line)["win_chance"] < high
        assert pegsol.rate([puzzle])[0].difficulty == difficulty
    assert "Random play wins 1 game in" in cli("generate", "--seed", 1, "--difficulty", difficulty)[1]


@pytest.mark.parametrize(
    ("board", "pegs", "difficulty"),
    [("english", 12, "easy"), (None, 12, "easy"), ("hexagon:3", 9, "medium"), (None, 7, "hard")],
)
def test_scarce_puzzles_are_found(board, pegs, difficulty):
    made = list(islice(pegsol.generate_many(board, pegs=pegs, goal="any", seed=3, difficulty=difficulty), 2))
    assert len({each.puzzle.canonical() for each in made}) == 2
    for each in made:
        chance = pegsol.census(each.puzzle, games=True).win_chance
        assert (len(each.puzzle.pegs), each.win_chance) == (pegs, pytest.approx(chance))
        assert DIFFICULTIES[difficulty][0] <= chance < DIFFICULTIES[difficulty][1]


def test_only_a_goal_that_was_not_asked_for_gives_way(cli):
    request = ["generate", "english", "--pegs", 8, "--difficulty", "easy", "--seed", 32]
    code, output, errors = cli(*request)
    assert (code, "Goal: one peg, anywhere" in output, "may end anywhere" in errors) == (0, True, True)
    code, _, errors = cli(*request, "--goal", "d4")
    assert (code, "with 8 pegs, found no easy puzzle" in errors, "the goal any" in errors) == (2, True, True)


def test_a_stream_repeats_no_pattern_and_ends_when_they_run_out(cli):
    code, output, errors = cli("generate", "line:7", "--pegs", 3, "--count", 5, "--seed", 0)
    (row,) = [json.loads(line)["board"][0].strip(".") for line in output.splitlines()]
    assert (code, row in ("oo.o", "o.oo")) == (2, True)
    assert "no further solvable puzzle" in errors


def test_the_command_and_the_library_make_the_same_run(cli):
    made = islice(pegsol.generate_many("english", pegs=6, seed=4, difficulty="medium"), 3)
    lines = cli("generate", "english", "--pegs", 6, "--seed", 4, "--difficulty", "medium", "--count", 3)[1]
    assert [each.to_dict() for each in made] == list(map(json.loads, lines.splitlines()))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"board": "english", "pegs": 33}, "from 2 to 32 pegs"),
        ({"pegs": 1}, "from 2 to"),
        ({"board": "rectangle:2x2", "pegs": 2}, "no solvable puzzle"),
        ({"board": "line:9", "pegs": 2, "difficulty": "hard"}, "no hard puzzle"),
        ({"pegs": 30, "difficulty": "easy"}, "24 pegs at most"),
        ({"difficulty": "brutal"}, "unknown difficulty"),
        ({"board": {"edges": [[1, 2], [2, 3]]}, "pegs": 2}, "new puzzles take"),
        ({"seed": -1}, "seed"),
        ({"goal": "a1"}, "needs a board"),
    ],
)
def test_a_request_that_cannot_be_met(arguments, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.generate(**arguments)


@pytest.mark.parametrize("board", [None, "random", "english"])
@pytest.mark.parametrize("name", ["vacancy", "goal", "lattice", "legend"])
def test_a_bad_setting_is_refused_with_or_without_a_board(board, name):
    with pytest.raises(pegsol.PuzzleError, match=r"zzz|needs a board|legend"):
        pegsol.generate(board, **{name: "zzz"})


@pytest.mark.parametrize(
    "request_", [{}, {"difficulty": "hard"}, {"board": "french", "difficulty": "medium"}]
)
def test_a_puzzle_is_a_pack_of_one_level(request_):
    assert (
        pegsol.generate(pegs=11, seed=5, **request_)
        == pegsol.pack(count=1, pegs=11, seed=5, **request_)[0].puzzle
    )


@pytest.mark.filterwarnings("ignore:.*may end anywhere")
@pytest.mark.parametrize(("pegs", "difficulty"), [(7, "easy"), (14, "medium"), (16, None)])
def test_other_seeds_give_other_puzzles(pegs, difficulty):
    puzzles = [pegsol.generate("english", pegs=pegs, difficulty=difficulty, seed=seed) for seed in range(12)]
    assert len({puzzle.canonical() for puzzle in puzzles}) >= 9


def test_a_puzzle_that_cannot_be_rated_is_played_backwards(monkeypatch):
    monkeypatch.setattr(design, "LARGEST_GRAPH", 10)
    made = next(pegsol.generate_many("english", pegs=12, seed=5))
    assert (made.win_chance, made.difficulty, pegsol.solve(made.puzzle).status) == (None, None, "solved")


def test_one_seed_gives_one_puzzle_on_every_machine():
    """A change to the generator may change these, and CHANGELOG.md must then say so."""
    requests = [{"pegs": 8, "difficulty": "medium"}, {"board": "english", "pegs": 8}, {"pegs": 30}]
    puzzles = [pegsol.generate(seed=7, **each) for each in requests]
    puzzles += [level.puzzle for level in pegsol.pack(count=3, symmetric=True, lattice="triangular", seed=7)]
    assert f"{zlib.crc32(repr(puzzles).encode()):08x}" == "c0c9d43d"
