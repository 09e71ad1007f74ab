"""Turns a question's arguments into a puzzle."""

import os
import re
import warnings
from collections.abc import Sequence

from pegsol.model.board import Board
from pegsol.model.errors import PuzzleError, PuzzleWarning, quoted
from pegsol.model.holes import HOLE_NAME, Hole, Position
from pegsol.model.puzzle import Puzzle
from pegsol.model.shapes import NAMED, SHAPES, shape
from pegsol.reading.files import read_text
from pegsol.reading.legend import PLAIN, Legend, parse_legend
from pegsol.reading.picture import Picture, from_plain, is_plain

PictureLike = str | Sequence[str] | Sequence[Sequence[object]] | os.PathLike[str]
BoardLike = PictureLike | Puzzle
HoleLike = str | Hole
GoalLike = PictureLike | Hole
LegendLike = str | Sequence[str]

_HOLE_NAME = re.compile(HOLE_NAME)


def load(
    board: BoardLike = "english",
    *,
    vacancy: HoleLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
) -> Puzzle:
    """Read a puzzle. Bad input raises `PuzzleError`.

    board: a name, a shape such as "cross:9/3", a picture as one string or as rows, a Path, or a Puzzle.
    vacancy: fill the board, then empty this hole: "d4", or (row, column) from 0.
    goal: "any" for one peg anywhere, a hole, or a picture of the last position.
    lattice: "square", "diagonal" or "triangular".
    legend: the picture's symbols for peg, empty hole and no hole, such as "o.#".
    """
    return _load(board, vacancy, goal, lattice, legend)


def _load(
    board: BoardLike,
    vacancy: HoleLike | None,
    goal: GoalLike | None,
    lattice: str | None,
    legend: LegendLike | None,
    any_pegs: bool = False,
) -> Puzzle:
    symbols = None if legend is None else parse_legend(legend)
    if isinstance(board, str) and is_name(board):
        board = _named(board.strip().lower(), keep_goal=vacancy is None)
    if isinstance(board, Puzzle):
        holes = board.board if lattice is None else Board(board.holes, lattice)
        pegs, last, notes, names = board.pegs, board.goal, board.notes, board.pddl_names
    else:
        picture = _read(board, symbols, lattice, refilled=any_pegs or vacancy is not None)
        holes = Board(picture.holes, (picture.lattice or "square") if lattice is None else lattice)
        pegs, last, notes, names = picture.pegs, None, picture.notes, picture.names
        symbols = picture.legend
        if goal is None and picture.goal is not None:
            goal, symbols = picture.goal, symbols if picture.notes or legend else PLAIN
        if (0, 0) not in pegs or (lattice is None and picture.lattice is None):
            _warn_of_likely_mistakes(holes, pegs, lattice or picture.lattice)
    if vacancy is not None:
        pegs = frozenset(holes.holes) - {holes.hole(vacancy, "vacancy")}
    if not pegs and not any_pegs:
        raise PuzzleError("the board has no pegs")
    return Puzzle(holes, pegs, last if goal is None else _goal(holes, goal, symbols), notes, names)


def board_to_fill(
    board: BoardLike | None,
    goal: GoalLike | None,
    lattice: str | None,
    legend: LegendLike | None,
    vacancy: HoleLike | None = None,
) -> Puzzle | None:
    """A board and a goal for new puzzles, whatever pegs it has. None is a random board."""
    if board is None or (isinstance(board, str) and board == "random"):
        if goal not in (None, "any"):
            raise PuzzleError("a goal other than any needs a board")
        return None
    return _load(board, vacancy, goal, lattice, legend, any_pegs=True)


def is_name(text: str) -> bool:
    """Whether `text` is meant as a name, a shape or a file, even a misspelt one, and not as a picture."""
    text = text.strip().lower()
    if text in NAMED or re.fullmatch(r"[a-z]+:\S*", text):
        return True
    if not re.fullmatch(r"[\w./\\~-]+", text):
        return False
    return len(set(re.findall("[a-z]", text))) > 3 or text.endswith((".txt", ".csv", ".js"))


def _named(name: str, keep_goal: bool) -> Puzzle:
    if name.partition(":")[0] in SHAPES:
        return shape(name)
    if name not in NAMED:
        raise PuzzleError(f"unknown board {quoted(name)}: {_suggestion(name)}")
    _, start, vacancy, goal = NAMED[name]
    return load(start, vacancy=vacancy, goal=goal if keep_goal else None)


def _suggestion(name: str) -> str:
    from difflib import get_close_matches

    kind, colon, sizes = name[:40].partition(":")
    if "." in name and not colon:
        return "to read a file, pass a pathlib.Path"
    for near in get_close_matches(kind, [*SHAPES] if colon else [*NAMED, *SHAPES], n=1):
        return f"did you mean {near if near in NAMED else f'{near}:{sizes or SHAPES[near].sizes}'}?"
    return "`pegsol boards` lists the names and shapes"


def _read(
    source: object, legend: Legend | None, lattice: str | None, refilled: bool = False, is_goal: bool = False
) -> Picture:
    """The plain form is read here and now. All else pays for importing the general reader."""
    if not isinstance(source, list | str):
        source = read_text(source) if isinstance(source, os.PathLike) else _as_lists(source)
    rows = source.rstrip("\n").split("\n" if "\n" in source else "/") if isinstance(source, str) else source
    if not isinstance(rows, list):
        raise PuzzleError(f"a board is a name, a picture, a Path or a Puzzle, not {quoted(source)}")
    are_text = set(map(type, rows)) == {str}
    if are_text and legend in (None, PLAIN) and is_plain(rows):
        return from_plain(rows)

    from pegsol.reading.meaning import Request
    from pegsol.reading.text import read_any, read_rows

    request = Request(legend, lattice, refilled, is_goal)
    return read_any(source, request) if isinstance(source, str) else read_rows(rows, request)


def _as_lists(source: object) -> object:
    """Tuples and NumPy arrays as lists."""
    return list(source) if isinstance(source, tuple) else getattr(source, "tolist", lambda: source)()


def _warn_of_likely_mistakes(board: Board, pegs: Position, lattice: str | None) -> None:
    height, width = board.holes[-1][0] + 1, board.holes[-1][1] + 1
    corners = {(0, 0), (0, width - 1), (height - 1, 0), (height - 1, width - 1)}
    if len(board.holes) == height * width >= 25 and not corners & pegs:
        from pegsol.reading.outlines import fills_well_known_board

        if fills_well_known_board(pegs, height, width):
            warning = f"the corners are read as empty holes, which makes a board of {len(board.holes)} holes"
            warnings.warn(f"{warning}: write # where there is no hole", PuzzleWarning, stacklevel=4)
    elif (
        lattice is None
        and height > 3
        and board.holes == tuple((r, c) for r in range(height) for c in range(r + 1))
    ):
        warning = (
            "this triangle is read on the square lattice: for the usual game, ask for the triangular one"
        )
        warnings.warn(warning, PuzzleWarning, stacklevel=4)


def _goal(board: Board, goal: object, legend: Legend | None) -> Position | None:
    if isinstance(goal, str):
        if goal.strip().lower() == "any":
            return None
        is_hole = _HOLE_NAME.fullmatch(goal.strip()) or is_name(goal) or (goal.isdigit() and len(goal) < 3)
    else:
        goal = _as_lists(goal)
        is_rows = isinstance(goal, list) and all(isinstance(row, str | list | tuple) for row in goal)
        is_hole = not is_rows and not isinstance(goal, os.PathLike)
    if is_hole:
        return frozenset([board.hole(goal, "goal")])
    try:
        picture = _read(goal, legend, board.lattice, is_goal=True)
    except PuzzleError as error:
        raise PuzzleError(f"in the goal, {error}") from None
    if picture.holes != board.holes:
        raise PuzzleError("the goal's picture does not have the same holes as the board")
    if not picture.pegs:
        raise PuzzleError("the goal has no pegs, but a jump always leaves one")
    return picture.pegs
