import json
from itertools import islice

import naive
import pytest

import pegsol
from pegsol.questions.generate import DIFFICULTIES
from pegsol.search.backward_play import Dice


def test_the_dice_are_splitmix64():
    dice = Dice(0)
    assert [dice.below(1 << 64), dice.below(1 << 64)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@pytest.mark.parametrize("lattice", naive.STEPS)
@pytest.mark.parametrize("board", [None, "english", "hexagon:3", "....../....../......"])
def test_puzzles_are_solvable_and_have_their_pegs(board, lattice):
    for seed in range(10):
        puzzle = pegsol.generate(board, pegs=2 + seed, seed=seed, lattice=lattice)
        assert (len(puzzle.pegs), puzzle.lattice, naive.Game(puzzle).status()) == (
            2 + seed,
            lattice,
            "solved",
        )
        assert puzzle.goal == ({(3, 3)} if board == "english" else None)


@pytest.mark.parametrize(
    ("board", "pegs"), [("english", 32), ("french", 35), ("rectangle:10x10", 90), (None, 50)]
)
def test_crowded_boards(board, pegs):
    puzzle = pegsol.generate(board, pegs=pegs, seed=1)
    assert len(puzzle.pegs) == pegs
    assert pegsol.solve(puzzle, time_limit=2).status != "impossible"


def test_one_seed_gives_one_puzzle_everywhere():
    assert str(pegsol.generate("english", pegs=8, seed=7)).split() == [
        "##...##",
        "##o..##",
        "..o....",
        ".o.o...",
        ".o.oo..",
        "##.o.##",
        "##...##",
    ]
    assert str(pegsol.generate(pegs=8, seed=7, difficulty="medium")).split() == [
        "ooo.",
        "#oo#",
        "#..#",
        "#oo#",
        "#..o",
    ]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_difficulty_is_the_measured_chance(cli, difficulty):
    low, high = DIFFICULTIES[difficulty]
    for line in cli("generate", "--pegs", 10, "--seed", 1, "--count", 3, "--difficulty", difficulty)[
        1
    ].splitlines():
        puzzle = pegsol.load(line)
        assert low <= json.loads(line)["win_chance"] == pytest.approx(naive.Game(puzzle).chance(puzzle.pegs))
        assert json.loads(line)["win_chance"] < high
    assert "Random play wins 1 game in" in cli("generate", "--seed", 1, "--difficulty", difficulty)[1]


def test_a_stream_has_no_mirror_images_and_ends_when_they_run_out(cli):
    code, output, errors = cli("generate", "line:5", "--pegs", 2, "--count", 5, "--seed", 0)
    boards = [json.loads(line)["board"][0] for line in output.splitlines()]
    assert (code, sorted(min(row, row[::-1]) for row in boards)) == (2, ["...oo", "..oo."])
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
        ({"seed": -1}, "seed"),
        ({"goal": "a1"}, "needs a board"),
    ],
)
def test_a_request_that_cannot_be_met(arguments, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.generate(**arguments)
