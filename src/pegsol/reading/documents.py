"""Reads back what pegsol writes: its drawings and its JSON."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from pegsol.model.board import Board
from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.holes import column_name
from pegsol.model.puzzle import FORMAT
from pegsol.reading.files import check_length
from pegsol.reading.legend import BLANK, Legend, parse_legend
from pegsol.reading.literals import MAX_DEPTH
from pegsol.reading.meaning import Request
from pegsol.reading.picture import MAX_SIDE, Picture, from_plain, plain_rows

_DRAWN = Legend("o", ".", BLANK)
_CAPTION = re.compile(r"^ *Start: \d+ holes?, \d+ pegs?, (\w+) lattice *\n", re.MULTILINE)
_GOAL = re.compile(r"^ *Goal: (?:one peg in (\w+)|this position) *$\n?", re.MULTILINE)


def read_drawing(text: str, legend: Legend | None) -> Picture | None:
    """A board as `pegsol show` draws it, with or without the words around it."""
    caption = _CAPTION.search(text)
    if legend and legend[:2] != _DRAWN[:2]:
        return None
    rows, slanted = _drawn_rows(text[caption.end() if caption else 0 :], alone=not caption)
    if not rows:
        return None
    goal: str | list[str] | None = None
    if found := caption and _GOAL.search(text):
        goal = found[1] or _drawn_rows(text[found.end() :], alone=False)[0]
    lattice = caption[1] if caption else "triangular" if slanted else None
    return from_plain(rows)._replace(legend=_DRAWN, lattice=lattice, goal=goal)


def _drawn_rows(text: str, alone: bool) -> tuple[list[str], bool]:
    """The plain rows of the drawing that the text begins with, if it does, and whether it is slanted."""
    lines = [line.rstrip() for line in text.strip("\n").split("\n")]
    first = int(not lines[0].lstrip().startswith("1 "))  # a square board's letters come first
    numbered: list[str] = []
    for line in lines[first : first + MAX_SIDE]:
        if not re.fullmatch(rf" *{len(numbered) + 1}(?:  [ o.]*)?", line):
            break
        numbered.append(line)
    end = len(numbered) + (1 if first else 2)
    if not numbered or len(lines) < end or (alone and any(lines[end:])):
        return [], False
    letters = list(re.finditer(r"\S+", lines[0 if first else end - 1][: 8 * MAX_SIDE]))
    if not letters or [letter[0] for letter in letters] != [column_name(c) for c in range(len(letters))]:
        return [], False
    column_at = {letter.end(): column for column, letter in enumerate(letters)}
    half_pitch = 0 if first else (max(len(letter[0]) for letter in letters) + 2) // 2
    cells = {}
    for row, line in enumerate(numbered):
        for symbol in re.finditer(r"[o.]", line):
            if (column := column_at.get(symbol.end() - (len(numbered) + 1 - row) * half_pitch)) is None:
                return [], False
            cells[row, column] = symbol[0]
    return plain_rows(cells), not first


def parse_json(text: str) -> Any:
    check_length(text)
    try:
        return json.loads(text)
    except RecursionError:
        raise PuzzleError(f"the text nests too deeply: the limit is {MAX_DEPTH} levels") from None
    except ValueError as error:
        raise PuzzleError(f"this is not JSON: {error}") from None


def check_format(record: Mapping[str, Any]) -> None:
    if record.get("format", FORMAT) != FORMAT:
        raise PuzzleError(
            f"this has format {quoted(record['format'])}, and this pegsol reads format {FORMAT}"
        )


def read_json_puzzle(
    text: str, request: Request, read: Callable[[list[object], Request], Picture]
) -> Picture | None:
    """An object with a `board`, as `to_dict()` writes, or a result that holds one."""
    if not (re.match(r'\s*\{\s*"', text) and '"board"' in text):
        return None
    record = parse_json(text)
    record = record["puzzle"] if isinstance(record.get("puzzle"), dict) else record
    check_format(record)
    if not isinstance(record.get("board"), list | str) or '"board"' in str(record["board"]):
        return None
    if record.get("legend") is not None:
        request = request._replace(legend=request.legend or parse_legend(record["legend"]))
    lattice, goal, board = record.get("lattice"), record.get("goal"), record["board"]
    picture = read([board] if isinstance(board, str) else board, request)
    if record.get("vacancy") is not None:
        vacancy = Board(picture.holes, "square").hole(record["vacancy"], "vacancy")
        picture = picture._replace(pegs=frozenset(picture.holes) - {vacancy})
    return picture._replace(lattice=lattice or picture.lattice, goal=goal or picture.goal)
