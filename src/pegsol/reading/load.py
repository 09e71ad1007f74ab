"""Turns a question's arguments into a puzzle."""

import os
import re
from collections.abc import Sequence

from pegsol.model.board import Board
from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.holes import HOLE_NAME, Hole, Position
from pegsol.model.puzzle import Puzzle
from pegsol.model.shapes import NAMED, SHAPES, shape
from pegsol.reading.files import read_text
from pegsol.reading.pictures import Legend, parse_legend, read_picture

BoardLike = str | Sequence[str] | os.PathLike[str] | Puzzle
HoleLike = str | Hole
GoalLike = str | Hole | Sequence[str] | os.PathLike[str]
LegendLike = str | Sequence[str]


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
    symbols = None if legend is None else parse_legend(legend)
    if isinstance(board, Puzzle):
        start = board
    elif isinstance(board, str) and is_name(board):
        start = _named(board.strip().lower(), keep_goal=vacancy is None)
    else:
        picture = read_picture(_text(board), symbols)
        start, symbols = Puzzle(Board(picture.holes, "square"), picture.pegs, None), picture.legend
    holes = start.board if lattice in (None, start.lattice) else Board(start.holes, lattice or "")
    pegs = start.pegs if vacancy is None else holes.hole_set - {holes.hole(vacancy, "vacancy")}
    if not pegs:
        raise PuzzleError("the board has no pegs")
    return Puzzle(holes, pegs, start.goal if goal is None else _goal(holes, goal, symbols))


def is_name(text: str) -> bool:
    """Whether `text` is meant as a name or a shape, even a misspelt one, and not as a picture."""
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

    kind, colon, sizes = name.partition(":")
    if "." in name and not colon:
        return "to read a file, pass a pathlib.Path"
    for near in get_close_matches(kind, [*SHAPES] if colon else [*NAMED, *SHAPES], n=1):
        return f"did you mean {near if near in NAMED else f'{near}:{sizes or SHAPES[near].sizes}'}?"
    return "`pegsol boards` lists the names and shapes"


def _text(board: object) -> str | Sequence[str]:
    if isinstance(board, os.PathLike):
        return read_text(board)
    if isinstance(board, str) or (isinstance(board, list | tuple) and all(isinstance(r, str) for r in board)):
        return board
    raise PuzzleError(f"a board is a name, a picture, a Path or a Puzzle, not {quoted(board)}")


def _goal(board: Board, goal: GoalLike, legend: Legend | None) -> Position | None:
    if isinstance(goal, str) and goal.strip().lower() == "any":
        return None
    rows = isinstance(goal, list | tuple) and all(isinstance(row, str) for row in goal)
    rows = rows or isinstance(goal, os.PathLike)
    if not rows and (not isinstance(goal, str) or re.fullmatch(HOLE_NAME, goal.strip())):
        return frozenset([board.hole(goal, "goal")])
    picture = read_picture(_text(goal), legend)
    if picture.holes != board.holes:
        raise PuzzleError("the goal's picture does not have the same holes as the board")
    if not picture.pegs:
        raise PuzzleError("the goal has no pegs, but a jump always leaves one")
    return picture.pegs
