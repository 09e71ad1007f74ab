"""Decides what a grid's symbols mean, and refuses where two readings stay plausible."""

from collections import Counter
from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple, NoReturn

from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.holes import Hole
from pegsol.reading.cells import Grid
from pegsol.reading.legend import BLANK, PHONE, PLAIN, Legend
from pegsol.reading.outlines import is_connected, is_triangle_or_hexagon, is_well_known
from pegsol.reading.picture import Picture, from_plain, is_plain, plain_rows
from pegsol.reading.symbols import EMPTIES, OUTSIDES, PEGS, is_among

Cells = dict[Hole, str]  # each hole's `o` or `.`


class Request(NamedTuple):
    """What the caller knows."""

    legend: Legend | None = None
    lattice: str | None = None
    refilled: bool = False  # a vacancy is given, so it matters only where the holes are
    is_goal: bool = False  # then a lone symbol is no vacancy, and `legend` is only the start's


def interpret(grid: Grid, request: Request) -> Picture:
    legend, notes = request.legend, list(grid.notes)
    grid = _one_case(grid, legend)
    plain = (
        not grid.spaced
        and is_plain(["".join(row) for row in grid.rows])
        and all(len(cell) == 1 for row in grid.rows for cell in row)
    )
    if legend and request.is_goal and not set(grid.symbols().values()) <= set(legend) and plain:
        legend = None
    if legend is None and plain:
        legend = PLAIN
    elif legend is None:
        legend = _choose(grid, request)
        notes.append(f"Read with {legend.option()}: {legend}.")
    cells = _cells(grid, legend)
    lattice = grid.lattice
    staggered = len(cells) > 5 and len({sum(hole) % 2 for hole in cells}) == 1  # no hole has a neighbour
    if staggered and not plain and lattice is None and request.lattice in (None, "triangular"):
        cells, lattice = {(r, (r + c) // 2): cell for (r, c), cell in cells.items()}, "triangular"
    if lattice is None and not plain:
        cells = _ragged_rows(cells, request.lattice)
        lattice = "triangular" if is_triangle_or_hexagon(cells) else None
    if lattice and not request.lattice:
        notes.append("Read as triangular, from its shape.")
    if (
        len(grid.rows) == 1
        and request.legend is None
        and BLANK in "".join(grid.rows[0]).strip()
        and legend.empty != BLANK
    ):
        raise PuzzleError("the board is one line with gaps in it: were its line breaks lost?")
    return from_plain(plain_rows(cells))._replace(legend=legend, lattice=lattice, notes=tuple(notes))


def _one_case(grid: Grid, legend: Legend | None) -> Grid:
    """`X` and `x` are one symbol, where they cannot be two."""
    symbols = Counter(grid.symbols().values())
    if legend is None and len(symbols) <= 3:
        return grid
    usual = {
        symbol.lower(): symbol
        for symbol in reversed(legend or [symbol for symbol, _ in symbols.most_common()])
    }
    rows = [[x if x in (legend or ()) else usual.get(x.lower(), x) for x in row] for row in grid.rows]
    return grid._replace(rows=rows)


def _cells(grid: Grid, legend: Legend) -> Cells:
    cells, width = {}, max(map(len, grid.rows))
    for r, row in enumerate(grid.rows):
        written = [c for c, symbol in enumerate(row) if symbol != BLANK] or [-1]
        for c, symbol in enumerate(row + [BLANK] * (width - len(row))):
            if symbol == BLANK:
                inner = written[0] < c < written[-1]
                if legend.empty == BLANK and (inner or legend.outside != BLANK):
                    cells[r, c] = "."
            elif symbol not in legend:
                _unknown_symbol(grid, symbol, f"the legend says that {legend}")
            elif symbol != legend.outside:
                cells[r, c] = "o" if symbol == legend.peg else "."
    return cells


def _unknown_symbol(grid: Grid, symbol: str, why: str) -> NoReturn:
    r, c = next(place for place, each in grid.symbols().items() if each == symbol)
    row = f"line {grid.lines[r]}" if grid.lines else f"row {r + 1}"
    raise PuzzleError(f"unknown symbol {quoted(symbol)} in {row}, cell {c + 1}: {why}")


def _choose(grid: Grid, request: Request) -> Legend:
    counts = Counter(grid.symbols().values())
    if not counts:
        raise PuzzleError("the board has no holes")
    if len(counts) > 3:
        _unknown_symbol(grid, counts.most_common()[-1][0], "a board has three at most, besides blanks")
    readings = {legend: _cells(grid, legend) for legend in _legends(grid, list(counts))}
    # Symbols that all say what they are count even for a board that is in pieces.
    clear = [each for each in readings if is_among(each.peg, PEGS) and is_among(each.empty, EMPTIES)]
    clear = [each for each in clear if is_among(each.outside, OUTSIDES)]
    readings = _prefer(readings, clear + [each for each, cells in readings.items() if is_connected(cells)])
    starts = {each: cells for each, cells in readings.items() if _is_start(cells) and not request.is_goal}
    readings = _phone_form(grid, counts, starts) or _weigh(grid, readings, list(starts))
    different = {
        frozenset(cells if request.refilled else cells.items()): legend for legend, cells in readings.items()
    }
    if len(different) > 1:
        _refuse(
            "the symbols can be read in more than one way: choose a legend",
            {f"{legend.option()} ({legend}):": readings[legend] for legend in list(different.values())[:6]},
        )
    return next(iter(readings))


def _is_start(cells: Cells) -> bool:
    return len(cells) > 3 and list(cells.values()).count(".") == 1


def _weigh(grid: Grid, readings: dict[Legend, Cells], starts: list[Legend]) -> dict[Legend, Cells]:
    """First the outline, then a full board, then the firm symbols."""
    if len(set(grid.symbols().values())) == 3:
        readings = _prefer(readings, _by_outline(grid, readings, starts))
    readings = _prefer(readings, starts)
    outsides = {legend.outside for legend in readings}
    if len(outsides) > 1 and any(_corners(grid).count(symbol) == 4 for symbol in outsides - PEGS - {BLANK}):
        return readings  # the corners say one thing, and the symbols another
    return _prefer(readings, filter(_is_firm, readings))


def _prefer(readings: dict[Legend, Cells], better: Iterable[Legend]) -> dict[Legend, Cells]:
    """The better of the readings, or all of them if none is."""
    return {legend: readings[legend] for legend in better if legend in readings} or readings


def _legends(grid: Grid, symbols: list[str]) -> list[Legend]:
    """Every legend that accounts for the symbols. A blank is an empty hole only where no symbol is."""
    if len(symbols) == 3:
        return [Legend(*order) for order in permutations(symbols)]
    if len(symbols) == 1:
        return [Legend(symbols[0], BLANK, BLANK)]
    legends = [Legend(peg, empty, BLANK) for peg, empty in permutations(symbols)]
    corners = _corners(grid)
    if corners.count(BLANK) > 1 or any(is_among(symbol, EMPTIES) for symbol in symbols):
        return legends
    # One of the two may be no hole, and then the blanks are the empty holes, if there are any.
    for peg, other in permutations(symbols):
        if other in corners and not is_among(other, PEGS):
            legend = Legend(peg, BLANK, other)
            cells = _cells(grid, legend)
            if is_well_known(cells) or (other == "#" and "." in cells.values() and peg in PEGS | {"o", "O"}):
                return [legend]
            if "." in cells.values():
                legends.append(legend)
    return legends


def _corners(grid: Grid) -> list[str]:
    symbols = grid.symbols()
    rows, columns = ((min(axis), max(axis)) for axis in zip(*symbols, strict=True))
    return [symbols.get((r, c), BLANK) for r in rows for c in columns]


def _phone_form(grid: Grid, counts: Counter[str], starts: dict[Legend, Cells]) -> dict[Legend, Cells] | None:
    """`o`, blank and `x` in rows of equal length. It yields to doubt only where it makes little sense."""
    blanks = any(BLANK in row for row in grid.rows)
    if grid.spaced or not blanks or not set(counts) <= {"o", "x"} or len(set(map(len, grid.rows))) > 1:
        return None
    rivals = {legend: cells for legend, cells in starts.items() if is_well_known(cells) or counts["o"] == 1}
    if "x" not in counts and rivals:
        return rivals
    return {PHONE: _cells(grid, PHONE)} | {
        legend: cells for legend, cells in rivals.items() if legend != PHONE
    }


def _by_outline(grid: Grid, readings: dict[Legend, Cells], starts: list[Legend]) -> list[Legend]:
    """Of three symbols, the legends that take the likeliest for no hole."""
    if set(grid.symbols().values()) in ({"O", ".", "#"}, set(PLAIN)):
        return [legend for legend in readings if legend.outside == "#"]
    known = [
        each for each, cells in readings.items() if is_well_known(cells) or is_triangle_or_hexagon(cells)
    ]
    named = [legend for legend in readings if is_among(legend.outside, OUTSIDES)]
    return known or _by_corners(readings, _corners(grid), starts) + list(filter(_is_firm, named)) or named


def _by_corners(readings: dict[Legend, Cells], corners: list[str], starts: list[Legend]) -> list[Legend]:
    """What fills the corners is no hole, unless it is a peg, or the board is a start with a gap in it."""
    found = [
        each for each in readings if corners.count(each.outside) == 4 and not is_among(each.outside, PEGS)
    ]
    most = max((len(readings[legend]) for legend in found), default=0)
    return found + [legend for legend in starts if len(readings[legend]) > 2 * most > 0]


def _is_firm(legend: Legend) -> bool:
    peg, empty, outside = legend
    if is_among(peg, EMPTIES) or is_among(empty, PEGS) or is_among(outside, PEGS):
        return False
    return is_among(peg, PEGS) or is_among(empty, EMPTIES)


def _ragged_rows(cells: Cells, lattice: str | None) -> Cells:
    """Rows stand where they are, unless it looks as if their indentation was lost."""
    rows = [[symbol for (r, _), symbol in cells.items() if r == row] for row in sorted({r for r, _ in cells})]
    if len(cells) > 500 or is_well_known(cells) or is_triangle_or_hexagon(cells) or not rows:
        return cells
    left, width = min(c for _, c in cells), max(map(len, rows))
    centred = {(r, (width - len(row)) // 2 + c): x for r, row in enumerate(rows) for c, x in enumerate(row)}
    slanted = {
        (r, max(0, r - len(rows) // 2) + c): x for r, row in enumerate(rows) for c, x in enumerate(row)
    }
    if (min(cells)[0], left) not in cells:
        return cells
    if is_triangle_or_hexagon(slanted) and lattice == "triangular":
        return slanted
    if is_well_known(centred) or (is_triangle_or_hexagon(slanted) and lattice is None):
        other = (
            {"centred:": centred}
            if is_well_known(centred)
            else {"a hexagon, with --lattice triangular:": slanted}
        )
        _refuse(
            "the rows may have lost their indentation: write the board as one of these",
            {"as it stands:": cells} | other,
        )
    return cells


def _refuse(why: str, readings: dict[str, Cells]) -> NoReturn:
    pictures = [
        "\n    ".join([f"  {label}", *plain_rows(cells)[:40]]) for label, cells in readings.items() if cells
    ]
    raise PuzzleError("\n".join([why, *pictures]))
