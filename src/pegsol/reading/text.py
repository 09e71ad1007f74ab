"""Reads a board from any text.

A format that says what it is has its own reader. All else takes the same steps: find the grid
(`literals` or `lines`), split it into cells (`cells`), and decide what they mean (`meaning`).
"""

from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.tatham import read_tatham_id
from pegsol.reading.cells import Grid, grid_of_lines, grid_of_table
from pegsol.reading.documents import read_drawing, read_json_puzzle
from pegsol.reading.legend import BLANK, Legend
from pegsol.reading.literals import read_literal
from pegsol.reading.meaning import Request, interpret
from pegsol.reading.pddl import read_pddl
from pegsol.reading.picture import Picture, check_size, from_plain
from pegsol.reading.tidy import tidy


def read_any(text: str, request: Request) -> Picture:
    text = tidy(text)
    if rows := read_tatham_id(text):
        return from_plain(rows)._replace(lattice="square")
    if picture := read_pddl(text) or read_drawing(text, request.legend):
        return picture
    if picture := read_json_puzzle(text, request, read_rows):
        return picture
    return interpret(_grid(text, request.legend), request)


def _grid(text: str, legend: Legend | None) -> Grid:
    found = read_literal(text, legend)
    if isinstance(found, list):
        return grid_of_table(found)
    text = found or text
    if "\n" not in text.strip("\n") and len(set(text.strip())) <= 5 and "/" not in (legend or ()):
        text = text.replace("/", "\n")
    return grid_of_lines(text.split("\n"), legend)


def read_rows(rows: list[object], request: Request) -> Picture:
    """Rows that a program passes: strings, or lists of cells."""
    check_size(len(rows) // 4, 0)
    if all(isinstance(row, str) for row in rows):
        return read_any("\n".join(str(row).rstrip("\r\n") for row in rows), request)
    table = []
    for row in rows:
        if not isinstance(row, list | tuple) or not all(isinstance(x, str | int | float | None) for x in row):
            raise PuzzleError(f"a board's rows are strings, or lists of symbols, not {quoted(row)}")
        table.append([tidy(str(cell)).strip() or BLANK for cell in row])
    return interpret(grid_of_table(table), request)
