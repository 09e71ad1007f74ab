"""What can be done instead: fewest pegs, hints, checking a game, and advice."""

import naive
import pytest
from hypothesis import given, settings
from oracle import assert_check_right, assert_fewest_pegs_right, assert_hints_right
from samples import ENDLESS, labelled, load_record, puzzles

import pegsol
from pegsol.model import hole_name
from pegsol.search.turns import Turns

LOSING_OPENING = "d2-d4 d5-d3 b4-d4 e4-c4 g4-e4 d7-d5"  # the shortest game there is: six jumps
WIEGLEB_GAME = (
    "g5-e5 f3-f5 d3-f3 e1-e3 h4-f4 e4-e2 i5-g5 d5-d3 b5-d5 g6-g4 e5-c5 d7-d5 d5-b5 g4-e4 d9-d7 b6-d6 "
    "d2-d4 a5-c5 f2-d2 e6-c6 d4-f4 b4-d4 f8-d8 c6-c4 i6-g6 d8-d6 f6-f8 d4-b4 d1-d3 f9-d9 a4-c4 f4-f6 "
    "g6-e6 d6-f6 "
)


@pytest.mark.parametrize("assert_right", [assert_fewest_pegs_right, assert_hints_right, assert_check_right])
def test_each_agrees_with_the_naive_solver(assert_right, scale):
    @settings(max_examples=75 * scale)
    @given(puzzles())
    def check(puzzle):
        assert_right(puzzle)

    check()


def test_fewest_pegs_on_labelled_puzzles():
    assert pegsol.fewest_pegs("diamond:7").pegs_left == 5
    assert pegsol.fewest_pegs("french", vacancy="d4").pegs_left == 2
    for record in labelled("exact"):
        assert pegsol.fewest_pegs(load_record(record)).pegs_left == record["fewest_pegs"], record["name"]


def test_fewest_pegs_keeps_its_best_under_a_limit():
    result = pegsol.fewest_pegs("diamond:7", memory_limit=10_000)
    assert result.status == "unknown"
    assert 5 <= len(result.final.pegs) == result.pegs_left < 10


def test_hints_under_a_limit_never_say_loses_unproved():
    hints = pegsol.hints(**ENDLESS, time_limit=0.02)
    assert (hints.status, {jump["verdict"] for jump in hints.to_dict()["jumps"]}) == ("unknown", {"unknown"})


def test_check_an_english_game():
    review = pegsol.check("english", LOSING_OPENING)
    assert (str(review.mistake), review.take_back) == ("d7-d5", 1)


def test_check_names_the_first_illegal_move():
    with pytest.raises(pegsol.IllegalJump, match=r"move 2, 'd1-d3'.*no peg in d2 to jump over"):
        pegsol.check("english", "d2-d4 d1-d3 a1-a3")


def test_check_decides_the_position_on_the_board_first(monkeypatch):
    moves = "e3-e5 e1-e3 e6-e4 c6-e6 e3-e5 d4-d6 c4-c6 a4-c4 a6-a4 e6-e4 e8-e6 b6-b4 b4-d4 e4-c4 d7-d5 g4-e4"
    allowed = 4 * pegsol.solve(pegsol.load("wiegleb", after=moves)).stats.nodes

    def take(turns, priority=lambda _: 0, take=Turns.take):
        if 0 in turns.spent and sum(turns.spent.values()) > allowed:  # the positions' turns, not the engines'
            raise pegsol.LimitReached("time")
        return take(turns, priority)

    monkeypatch.setattr(Turns, "take", take)
    review = pegsol.check("wiegleb", moves)
    assert (review.status, review.stats.limit) == ("impossible", "time")


def test_check_under_a_limit_blames_no_jump():
    review = pegsol.check(**ENDLESS, moves="e3-e1", time_limit=0.02)
    assert (review.status, review.mistake, review.take_back) == ("unknown", None, None)


def test_check_under_a_limit_still_gives_a_way_back():
    """The position after 7 jumps can be won, and the next takes many seconds to refute."""

    def stop(progress):
        if progress.nodes > 2_000_000:
            raise pegsol.LimitReached("time")

    review = pegsol.check("wiegleb", WIEGLEB_GAME, goal="e5", progress=stop)
    assert (review.status, review.stats.limit, review.mistake) == ("impossible", "time", None)
    assert (len(review.jumps) - review.take_back, review.lost_after > 8) == (7, True)
    assert naive.Game(review.puzzle).after(review.jumps[:7] + review.continuation) == review.puzzle.goal.holes
    assert "Take back 27 jumps" in str(review)
    assert "A later position may be winnable too." in str(review)


def test_one_solution_can_show_that_several_jumps_win():
    puzzle = pegsol.load("oo.#oo.#oo.", goal="..o#..o#..o")
    hints = pegsol.hints(puzzle)
    assert (list(hints.verdicts.values()), hints.stats.nodes) == (
        ["wins"] * 3,
        pegsol.solve(puzzle).stats.nodes,
    )


def test_advice():
    french = pegsol.advise(pegsol.solve("french", vacancy="d4"), time_limit=None)
    assert (french.best.pegs_left, len(french.vacancies.won), french.finishes) == (2, 16, None)
    assert {"c1", "d2", "d3"} < set(map(hole_name, french.vacancies.won))
    english = pegsol.advise(pegsol.solve("english", goal="d3"), time_limit=None)
    assert list(map(hole_name, english.finishes.won)) == ["d1", "a4", "d4", "g4", "d7"]
    assert (0, 0) in pegsol.advise(pegsol.solve("triangle:5", goal="a1"), time_limit=None).finishes.won


@pytest.mark.parametrize(
    ("board", "lattice", "others"),
    [
        ("##o/#o#/.##", "square", ("diagonal", "mirrored-triangular")),
        ("##o/#o#/.##", "triangular", ("diagonal", "mirrored-triangular")),
        ("o.o/...", "square", ()),
        ("oo./...", "square", ()),  # it is not lost
    ],
)
def test_advice_offers_the_lattices_that_win(board, lattice, others):
    advice = pegsol.advise(pegsol.solve(board, lattice=lattice))
    assert advice.lattices == others
    assert ("--lattice diagonal or" in str(advice)) == bool(others)


def test_advice_offers_a_start_and_finish_where_no_vacancy_works():
    advice = pegsol.advise(pegsol.solve("french", vacancy="d4", goal="d4"), time_limit=None)
    game = advice.other_game
    assert (advice.vacancies.won, len(game.puzzle.pegs), len(game.final.pegs)) == ((), 36, 1)
    assert pegsol.verify(game)
    (vacancy,) = set(game.puzzle.holes) - game.puzzle.pegs
    name = game.puzzle.board.name
    offer = f"If you start by emptying {name(vacancy)}, the last peg can end in {name(*game.final.pegs)}."
    assert offer in str(advice)
    assert pegsol.advise(pegsol.solve("french", vacancy="d4")).other_game is None


@pytest.mark.parametrize(
    "settings",
    [
        {"board": ".o.o./ooooo/.o.o./..o../....."},
        {"board": "o.o/.../oo.", "goal": "a1"},
        {"board": "oo.o.o/..o...", "keep": "b1", "goal": "f2"},
        {"board": "o.o"},
        {"board": "o..", "goal": "c1"},
    ],
    ids=str,
)
def test_changes_of_one_peg_are_those_that_win(settings):
    result = pegsol.solve(settings)
    puzzle, advice = result.puzzle, pegsol.advise(result, time_limit=None)
    assert result.status == "impossible"
    changed = {
        hole: puzzle._replace(pegs=puzzle.pegs ^ {hole}) for hole in puzzle.holes if hole != puzzle.keep
    }
    wins = {hole for hole, each in changed.items() if each.pegs and pegsol.count(each).solutions}
    assert (set(advice.additions.won), set(advice.removals.won)) == (wins - puzzle.pegs, wins & puzzle.pegs)
    assert advice.additions.undecided == advice.removals.undecided == ()


def test_changes_that_keep_the_symmetry_come_first():
    advice = pegsol.advise(pegsol.solve(".o.o./ooooo/.o.o./..o../....."), time_limit=None)
    for holes in (advice.additions.won, advice.removals.won):
        on_axis = [column == 2 for _, column in holes]
        assert on_axis == sorted(on_axis, reverse=True)
    assert {column == 2 for _, column in advice.additions.won + advice.removals.won} == {True, False}


def test_an_unknown_puzzle_gets_advice_too(cli, monkeypatch):
    monkeypatch.setattr("pegsol.cli.solve.BRIEF_ADVICE", 60)
    code, output, _ = cli("solve", "pyramid", "--goal", "any", "--time-limit", 0)
    assert (code, "It can be won if you add a peg" in output, "The best finish" in output) == (3, True, True)


def test_another_lattice_is_the_last_resort():
    assert pegsol.advise(pegsol.solve("french", vacancy="d4"), time_limit=None).lattices == ()
    assert "diagonal" in pegsol.advise(pegsol.solve("o../.o./...", goal="c3"), time_limit=None).lattices
