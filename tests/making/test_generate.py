import json
from itertools import islice
from unittest.mock import Mock

import naive
import pytest

import pegsol
from pegsol.making import design, luck
from pegsol.making.brief import DIFFICULTIES, Brief
from pegsol.making.dice import Dice
from pegsol.runtime.limits import unlimited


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
    code, output, _ = cli("generate", "--pegs", 10, "--seed", 1, "--count", 3, "--difficulty", difficulty)
    assert (code, len(output.splitlines())) == (0, 3)
    for line in output.splitlines():
        puzzle = pegsol.load(line)
        assert low <= json.loads(line)["win_chance"] == pytest.approx(naive.Game(puzzle).chance(puzzle.pegs))
        assert json.loads(line)["win_chance"] < high
    assert "Random play wins 1 game in" in cli("generate", "--seed", 1, "--difficulty", difficulty)[1]


@pytest.fixture
def unlucky(monkeypatch):
    monkeypatch.setattr(luck, "MOST_GAMES", 0)


@pytest.fixture(params=[110, pytest.param(luck.MOST_GAMES, marks=pytest.mark.thorough)])
def patience(request, monkeypatch):
    """The games that luck plays before it gives up."""
    monkeypatch.setattr(luck, "MOST_GAMES", request.param)


@pytest.mark.parametrize(
    ("board", "pegs", "difficulty"),
    [("english", 13, "easy"), (None, 12, "easy"), ("hexagon:3", 9, "medium"), (None, 7, "hard")],
)
@pytest.mark.filterwarnings("ignore:.*other seeds will repeat them")
def test_design_goes_on_where_luck_gives_up(unlucky, board, pegs, difficulty):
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
    assert (code, "no easy puzzle with 8 pegs" in errors, "the goal any" in errors) == (2, True, True)


@pytest.mark.parametrize(
    ("goal", "pegs", "is_hopeless"), [("d4", 7, False), ("d4", 8, True), ("any", 14, False)]
)
def test_luck_is_cut_short_only_by_a_proof(goal, pegs, is_hopeless):
    brief = Brief(pegsol.load(goal=goal), "square", "easy", pegs)
    assert (design.count_easy_enough(brief, unlimited()) == 0) == is_hopeless


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("goal", "pegs", "found"), [("d4", 7, 4), ("d4", 8, 0), ("any", 14, 2), ("any", 15, 0)]
)
def test_the_largest_easy_english_puzzles(monkeypatch, goal, pegs, found):
    """The last try drops no position, so these are all there are."""
    judges, judge = [], design.Judge
    monkeypatch.setattr(design, "Judge", lambda *given: judges.append(judge(*given)) or judges[-1])
    tries = design.tries(Brief(pegsol.load(goal=goal), "square", "easy", pegs), Dice(0), unlimited())
    assert len({each.puzzle.canonical() for designs in tries for each in designs}) == found
    assert not judges[-1].has_dropped


def test_a_puzzle_too_large_for_a_game_graph_is_rated_by_levels(monkeypatch):
    usual = next(pegsol.generate_many("english", pegs=12, seed=5, difficulty="hard"))
    monkeypatch.setattr(luck, "LARGEST_GRAPH", 10)
    monkeypatch.setattr(luck, "win_chance", by_levels := Mock(wraps=luck.win_chance))
    assert next(pegsol.generate_many("english", pegs=12, seed=5, difficulty="hard")) == usual
    assert by_levels.called


def test_a_stream_has_no_mirror_images_and_ends_when_they_run_out(cli, patience):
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
        ({"board": {"edges": [[1, 2], [2, 3]]}, "pegs": 2}, "new puzzles take"),
        ({"seed": -1}, "seed"),
        ({"goal": "a1"}, "needs a board"),
    ],
)
def test_a_request_that_cannot_be_met(arguments, cause, patience):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.generate(**arguments)


@pytest.mark.parametrize("board", [None, "random", "english"])
@pytest.mark.parametrize("name", ["vacancy", "goal", "lattice", "legend"])
def test_a_bad_setting_is_refused_with_or_without_a_board(board, name):
    with pytest.raises(pegsol.PuzzleError, match=r"zzz|needs a board|legend"):
        pegsol.generate(board, **{name: "zzz"})
