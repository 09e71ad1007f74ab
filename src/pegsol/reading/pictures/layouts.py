"""The layouts of a picture: side by side, spaced, staggered, in a table, or joined by drawn links.

A layout accounts for every character of its lines, or raises `PuzzleError` to say what it stopped at.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from math import gcd
from unicodedata import east_asian_width

from pegsol.model import DIRECTIONS, PuzzleError, quoted
from pegsol.reading.legend import BLANK, WORDS, spoken
from pegsol.reading.picture import check_size
from pegsol.reading.pictures.grid import ABSENT, Grid
from pegsol.reading.pictures.labels import without_labels
from pegsol.reading.pictures.surroundings import is_comment_or_fence
from pegsol.reading.tidy import narrow

Marks = list[list[tuple[int, str]]]  # for each row, each symbol with its distance from the left

_CORNERS = dict.fromkeys(range(0x250C, 0x256D), "+")  # of the box-drawing characters
_AS_STROKES = _CORNERS | str.maketrans("│┃║─━═—\u2571╲\u2573", "|||----/\\X")
_NUMBER = re.compile(r"-?\d(?:\.\d*|(?:\.\d*)?[eE][-+]\d+)")  # as NumPy prints 1: "1." or "1.0e+00"
_LINK = re.compile(r"(?<=[^\s-]) ?-+ ?(?=[^\s-])")
_LINKED_LATTICES = {"": "square", "\\": "triangular", "/": "mirrored-triangular", "/\\": "diagonal"}


def grids_of(lines: list[str], has_labels: bool, symbols: Sequence[str]) -> list[Grid]:
    """Each grid that the lines may show, and at least one. `symbols` are those of a given legend."""
    if comment := next(filter(is_comment_or_fence, lines), None):
        raise PuzzleError(f"the line {quoted(comment)} parts the picture, so it may be more than one board")
    found, errors = [], []
    for spelling in _spellings(_without_rules(lines)):
        rest, rows, columns = without_labels(spelling) if has_labels else (spelling, (), ())
        try:
            found += [grid._replace(row_labels=rows, column_labels=columns) for grid in _grids(rest, symbols)]
        except PuzzleError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    if has_labels and {*rows, *columns} <= found[0].counts.keys():
        raise PuzzleError("the picture has no labels that differ from its symbols")
    return found


def _spellings(lines: list[str]) -> list[list[str]]:
    """The lines with one character for each column. A wide symbol or a tab may fill more than one column."""
    found = [list(map(narrow, lines))]
    text = "\n".join(lines)
    widths = {east_asian_width(symbol) for symbol in set(text) - set(" \n\u3000")}
    are_even = all(len(run) % 2 == 0 for run in re.findall(" +", text))
    if " " in text and (widths & {"W", "F"} or (widths == {"A"} and are_even)):
        wide = {ord(x): narrow(x) + " " for x in set(text) if east_asian_width(x) in ("W", "F", "A")}
        found.insert(0, [line.translate(wide) for line in lines])
    if "\t" in text and not re.search(r"\S[ \t]*\t", text):  # these tabs only indent
        return [[line.expandtabs(size) for line in each] for each in found for size in (4, 8)]
    return found


def _without_rules(lines: list[str]) -> list[str]:
    """Takes away the lines of a frame or a table, and the empty heading of a Markdown table."""
    drawn = [line.translate(_AS_STROKES) for line in lines]
    if _has_links(drawn):
        return drawn
    if all(re.fullmatch(r"(?: *\[.\])+ *", line) for line in lines):  # each cell in a box: `[o][o][ ]`
        return [re.sub(r"\[(.)\]", r" \1 ", line.replace("[ ]", "[_]")) for line in lines]
    if not any("|" in line for line in drawn):
        return lines
    bands: list[list[str]] = [[]]  # the lines between two rules
    for number, line in enumerate(drawn):
        is_markdown = (
            number == 1 and re.fullmatch(r"(?:\|-){2,}\|", line) and not re.search(r"\|[^ ]", drawn[0])
        )
        is_table_rule = "|" in line.strip("| ") and re.search(r"[-=:+]{2}", line)
        if re.fullmatch(r"[-=_:+| ]*", line) and ("|" not in line or is_table_rule or is_markdown):
            bands.append([])
        else:
            bands[-1].append(line)
    if len(bands) == 2 and not "".join(bands[0]).strip("| "):
        del bands[0]
    bands = [band for band in bands if band]
    tall = [band for band in bands if len(band) > 1]
    if tall and (len(tall) > 1 or bands.index(tall[0]) > 1 or len(bands) - bands.index(tall[0]) > 2):
        raise PuzzleError("a line is drawn across the picture, so it may be more than one board")
    return [line for band in bands for line in band] or [""]


def _grids(lines: list[str], symbols: Sequence[str]) -> Iterator[Grid]:
    if len(lines) > 4 and not "".join(lines[1::2]).strip() and all(map(str.strip, lines[::2])):
        lines = lines[::2]  # double-spaced
    check_size(len(lines) // 2, max(map(len, lines)) // 20)
    if _has_links(lines):
        yield _linked(lines)
        return
    for mark in "|\t,;":
        if mark not in symbols and any(mark in line.strip(" |") for line in lines):
            yield _table(lines, mark, symbols)
            return
    lines = _without_sides(lines)
    words = [word for line in lines for word in line.split()]
    is_spaced = all(_is_cell(word, symbols) for word in set(words)) and len(words) > len(lines)
    if not is_spaced:
        yield Grid(list(map(list, lines)))
    elif BLANK in symbols[1:2] and max(map(len, words)) == 1:  # the gaps may be empty holes
        yield Grid(list(map(list, lines)))
        with suppress(PuzzleError):
            yield _spaced(lines)
    else:
        yield _spaced(lines)


def _is_cell(word: str, symbols: Collection[str]) -> bool:
    return len(word) < 2 or word in ("-1", *symbols) or spoken(word) in WORDS or bool(_NUMBER.fullmatch(word))


def cell_symbol(text: str, symbols: Collection[str]) -> str:
    """The symbol of one cell of a table or an array."""
    word = re.sub(r"""^(["'])(.*)\1$""", r"\2", text.strip()).strip()
    if not _is_cell(word, symbols):
        raise PuzzleError(f"cannot read {quoted(word)} as one cell. If it is one, name it in a legend")
    return f"{float(word):g}" if _NUMBER.fullmatch(word) else word or BLANK


def table_grid(rows: list[list[str]]) -> Grid:
    """For cells that are given in order. Rows that grow by one from a single cell are a triangle."""
    lengths = list(map(len, rows))
    if len(rows) > 2 and lengths == list(range(1, len(rows) + 1)):
        return Grid([row + [ABSENT] * (len(rows) - len(row)) for row in rows], "triangular", is_boxed=True)
    return Grid(rows, is_boxed=True)


def _table(lines: list[str], mark: str, symbols: Collection[str]) -> Grid:
    has_sides = mark == "|" and all(re.fullmatch(r"\s*\|.*\|\s*", line) for line in lines)
    texts = [line.split(mark)[1:-1] if has_sides else line.split(mark) for line in lines]
    if mark in ",;" and all(not row[-1].strip() for row in texts[:-1]) and len(set(map(len, texts))) == 2:
        texts = [row if row[-1].strip() else row[:-1] for row in texts]  # each line but the last ends in one
    check_size(len(texts), max(map(len, texts)))
    symbol = {text: cell_symbol(text, symbols) for text in dict.fromkeys(chain(*texts))}
    rows = [[symbol[text] for text in row] for row in texts]
    if has_sides and len({line.index("|") for line in lines}) > 1:  # each cell stands where its bar is
        bars = [[bar.start() for bar in re.finditer(r"\|", line)][:-1] for line in lines]
        marks = [list(zip(*each, strict=True)) for each in zip(bars, rows, strict=True)]
        if len({right - left for row in bars for left, right in pairwise(row)}) > 1:
            raise PuzzleError("the table's rows are indented, and its cells are not all of one width")
        return _placed(marks, ABSENT)._replace(is_boxed=True)
    grid = table_grid(rows)
    is_indented = len({len(line) - len(line.lstrip(" ")) for line in lines}) > 1
    if is_indented and len(set(map(len, grid.rows))) > 1:
        raise PuzzleError("the table's rows are indented, and do not all have the same number of cells")
    return grid


def _without_sides(lines: list[str]) -> list[str]:
    """Takes away the sides of a frame: `|XX_|`."""
    if all(line.lstrip().startswith("|") for line in lines):
        margin = min(line.index("|") for line in lines) + 1
        lines = [line.replace("|", " ", 1)[margin:] for line in lines]
    if all(line.rstrip().endswith("|") for line in lines):
        lines = [line.rstrip()[:-1] for line in lines]
    return lines


def _spaced(lines: list[str]) -> Grid:
    """Cells of several characters may line up at either end, or else just follow each other."""
    words = [list(re.finditer(r"\S+", line)) for line in lines]
    symbol = {word: cell_symbol(word, [word]) for word in set(" ".join(lines).split())}
    rows, longest = [[symbol[word[0]] for word in row] for row in words], max(map(len, symbol))
    for edge in (re.Match.end, re.Match.start):
        marks = [
            list(zip(map(edge, row), cells, strict=True)) for row, cells in zip(words, rows, strict=True)
        ]
        if _pitch(marks) > longest:
            with suppress(PuzzleError):
                return _placed(marks, BLANK)._replace(is_spaced=True)
    if longest > 1 and len(set(map(len, (grid := table_grid(rows)).rows))) == 1:
        return grid
    raise PuzzleError("the symbols do not stand in even columns")


def _pitch(marks: Marks) -> int:
    """The distance between two cells of one row."""
    return gcd(*(right - left for row in marks for (left, _), (right, _) in pairwise(row)))


def _placed(marks: Marks, filler: str) -> Grid:
    """The symbols stand in columns, or each row is half a cell aside, as on the triangular lattice."""
    step = 2 * _pitch(marks)  # places are doubled, so that half a cell is a whole number
    for shift, lattice in ((0, None), (step // 2, "triangular")):
        rows = [{2 * x + shift * number: symbol for x, symbol in row} for number, row in enumerate(marks)]
        places = set().union(*rows)
        if step and len({x % step for x in places}) == 1:
            check_size(len(rows), len(columns := range(min(places), max(places) + 1, step)))
            return Grid(
                [[row.get(x, _gap(row, x, filler, lattice)) for x in columns] for row in rows], lattice
            )
    raise PuzzleError("the symbols do not stand in even columns")


def _gap(row: dict[int, str], x: int, filler: str, lattice: str | None) -> str:
    return ABSENT if lattice and row and not min(row) < x < max(row) else filler


def _has_links(lines: list[str]) -> bool:
    r"""Whether every second line holds only links between the rows: `o-o-.\n| | |\n.-o-o`."""
    between, rows = lines[1::2], "".join(lines[::2])
    are_links = all(re.fullmatch(r"[ X]*[|/\\][ |/\\X]*", line) for line in between)
    return bool(between) and are_links and len(lines) % 2 == 1 and "|" not in rows and "+-" not in rows


def _linked(lines: list[str]) -> Grid:
    """The links must be all the links of one lattice."""
    links = "".join(lines[1::2]).replace("X", "/\\").replace(" ", "")
    count = len(links) + sum(len(_LINK.findall(line)) for line in lines[::2])
    grid = _spaced([_LINK.sub(lambda link: " " * len(link[0]), line) for line in lines[::2]])
    lattice = grid.lattice or _LINKED_LATTICES["".join(sorted(set(links) - {"|"}))]
    holes = {(r, c) for r, row in enumerate(grid.rows) for c, symbol in enumerate(row) if symbol.strip()}
    if 2 * count != sum((r + i, c + j) in holes for r, c in holes for i, j in DIRECTIONS[lattice]):
        raise PuzzleError(
            'the lines between the holes are those of no lattice: give them as {"lines": [...]}'
        )
    return Grid([[symbol.strip() for symbol in row] for row in grid.rows], lattice)
