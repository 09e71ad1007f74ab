"""Reads a board from any text: in one of the fixed `formats`, or else as one of the `pictures`."""

import re
from collections.abc import Mapping
from functools import cache
from textwrap import dedent
from typing import Any

from pegsol.model import Puzzle, PuzzleError, quoted
from pegsol.reading.documents import read_json
from pegsol.reading.files import check_unicode, narrow, tidy
from pegsol.reading.formats import read_drawing, read_pddl, read_tatham, read_with_red
from pegsol.reading.names import is_words, read_name, unknown_board
from pegsol.reading.picture import BLANK, PLAIN, Picture, Request, Unclear, check_size, from_plain, is_plain
from pegsol.reading.pictures import read_grid, read_picture
from pegsol.reading.pictures.layouts import table_grid
from pegsol.reading.pictures.surroundings import refuse_settings, unwrapped

_WAY_OUT = (
    "Any board can be given in the plain form, such as oo./#o. (o is a peg, . an empty hole, # no hole)"
)


def read_any(text: str, request: Request) -> Picture | Puzzle | Mapping[str, Any]:
    text = tidy(text)
    inner, around = unwrapped(text)
    if found := read_pddl(inner) or read_drawing(text, request.legend):
        return found
    other = (
        read_tatham(inner)
        or read_json(inner)
        or read_with_red(inner, request)
        or _plain(inner if any(around) else text, request)
        or read_name(inner, request.legend)
    )
    if other:
        refuse_settings(around)
        return other
    if is_words(inner, request.legend):
        check_unicode(inner)
        raise unknown_board(inner)
    try:
        return read_picture(text, request)
    except Unclear:
        raise
    except PuzzleError as error:
        check_unicode(text)
        raise PuzzleError(f"{error}. {_WAY_OUT}") from None


def _plain(text: str, request: Request) -> Picture | None:
    """The plain form as an editor may have saved it, with a margin or with blanks after its rows."""
    rows = [row.rstrip() for row in re.split("[\n/]", dedent(text).strip("\n"))]
    may_be_plain = request.legend in (None, PLAIN) and ("." in text or " " not in text)
    return from_plain(rows) if may_be_plain and rows[0] and is_plain(rows) else None


def read_rows(rows: list[Any], request: Request) -> Picture | Puzzle | Mapping[str, Any]:
    """Rows that a program passes: strings, or lists of cells. Numbers or booleans alone are one row."""
    check_size(len(rows) // 4, 0)  # with rules, one row may take 4 lines
    if all(isinstance(row, str) for row in rows):
        return read_any("\n".join(row.rstrip("\r\n") for row in rows), request)
    rows = [rows] if all(isinstance(row, int | float) for row in rows) else rows
    for row in rows:
        if not isinstance(row, list):
            raise PuzzleError(f"a board's rows are strings, or lists of symbols, not {quoted(row)}")
        check_size(len(rows), len(row))
        for cell in row:
            if not isinstance(cell, str | int | float | None) and not hasattr(cell, "dtype"):
                raise PuzzleError(f"a board's cells are symbols, numbers or booleans, not {quoted(cell)}")
    symbol = cache(lambda text: narrow(tidy(text)).strip() or BLANK)
    table = [[symbol(_text(cell)) for cell in row] for row in rows]
    if len(table) == 5 and (hoppers := read_with_red("\n".join(map("".join, table)), request)):
        return hoppers
    return read_grid(table_grid(table), request)


def _text(cell: object) -> str:
    if isinstance(cell, int) and cell.bit_length() > 64:
        raise PuzzleError("a board's cells are symbols or small numbers, and one of these is huge")
    return f"{cell:g}" if isinstance(cell, float) else str(cell)
