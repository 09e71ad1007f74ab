"""Reads a player's moves, in any of the notations."""

import os
import re
from collections.abc import Iterable, Iterator

from pegsol.model.board import DIRECTIONS, Board
from pegsol.model.errors import IllegalJump, PuzzleError, quoted
from pegsol.model.holes import Hole, parse_hole
from pegsol.model.jump import Jump, Jumps
from pegsol.model.puzzle import Puzzle, replay
from pegsol.reading.files import read_text

MovesLike = str | os.PathLike[str] | Iterable[Jump | str]

_CELL = r"\(?\s*\d{1,4}(?:\s*,\s*|[ \t]+)\d{1,4}\s*\)?"
_HOLE = r"(?:[a-z]{1,4}\d{1,7}|\d{1,4}(?!\d)|\(\s*\d{1,4}\s*,\s*\d{1,4}\s*\))"
_LINK = r"[ \t]*(?:->|[-\u2013\u2014\u2192>]|\bto\b)[ \t]*"
_DIRECTION = r"(?:(?:up|down)-(?:left|right)|up|down|left|right)\b"
_TOKEN = re.compile(
    rf"""(?P<skip> [\s,;]+ | \#.* | \d+[.):](?=\s|[a-z]) )
    | (?P<chain> {_HOLE} (?:{_LINK}{_HOLE})+ )
    | (?P<start> {_CELL} | {_HOLE} ) (?P<directions> (?:[ \t,]+{_DIRECTION})+ )
    | \S+""",
    re.VERBOSE,
)


def read_moves(puzzle: Puzzle, moves: MovesLike) -> Jumps:
    """The jumps, once the rules have allowed each. An error names the move, counting from 1."""
    played: list[Jump] = []
    for number, move in enumerate(_split(moves), 1):
        written = str(move) if isinstance(move, Jump) else move[0]
        try:
            for jump in [move] if isinstance(move, Jump) else _jumps(puzzle.board, move):
                puzzle = replay(puzzle, [jump])
                played.append(jump)
        except PuzzleError as error:
            raise type(error)(f"move {number}, {quoted(written)}: {error}") from None
    return tuple(played)


def _split(moves: MovesLike) -> Iterator[Jump | re.Match[str]]:
    if isinstance(moves, os.PathLike):
        moves = read_text(moves)
    for part in [moves] if isinstance(moves, str) or not isinstance(moves, Iterable) else moves:
        if isinstance(part, Jump):
            yield part
        elif isinstance(part, str):
            yield from (token for token in _TOKEN.finditer(part.lower()) if not token["skip"])
        else:
            raise PuzzleError(f"a move is a Jump or text such as d2-d4, not {quoted(part)}")


def _jumps(board: Board, move: re.Match[str]) -> Iterator[Jump]:
    if move["chain"]:
        holes = [_hole(board, text) for text in re.split(_LINK, move["chain"])]
        yield from map(board.jump, holes, holes[1:])
    elif move["start"]:
        steps = {name: step for step, name in DIRECTIONS[board.lattice].items()}
        row, column = _hole(board, move["start"])
        for direction in re.findall(_DIRECTION, move["directions"]):
            if direction not in steps:
                raise IllegalJump(f"on the {board.lattice} lattice pegs jump {', '.join(steps)}")
            jump = board.jump(
                (row, column), (row + 2 * steps[direction][0], column + 2 * steps[direction][1])
            )
            row, column = jump.target
            yield jump
    else:
        raise PuzzleError("write a move as d2-d4, as 5-17, or as 1,3 down")


def _hole(board: Board, text: str) -> Hole:
    if text[0].isalpha():
        return parse_hole(text)
    first, *second = map(int, re.findall(r"\d+", text))
    if second:
        return first, second[0]
    if not 1 <= first <= len(board.holes):
        raise IllegalJump(f"there is no hole {first}: they run from 1 to {len(board.holes)}")
    return board.holes[first - 1]
