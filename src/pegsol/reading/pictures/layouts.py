"""The layouts of a picture: side by side, spaced, staggered, in a table, joined by links, or in code.

A layout accounts for every character of its lines, or raises `PuzzleError` to say what it stopped at.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, pairwise
from math import gcd
from unicodedata import east_asian_width

from pegsol.model import ALPHABET, DIRECTIONS, PuzzleError, quoted
from pegsol.model.value import Value
from pegsol.reading.files import narrow
from pegsol.reading.picture import BLANK, WORDS, check_size, spoken
from pegsol.reading.pictures.surroundings import is_comment_or_fence

ABSENT = ""  # no cell is drawn here, as beside a triangle. Unlike a blank, this is never a hole
CellTexts = list[list[tuple[int, str]]]  # for each row, each symbol with its distance from the left
Labels = tuple[str, ...]

_CORNERS = dict.fromkeys(range(0x250C, 0x256D), "+")  # of the box-drawing characters
_AS_STROKES = _CORNERS | str.maketrans("│┃║─━═—\u2571╲\u2573", "|||----/\\X")
_NUMBER = re.compile(r"-?\d(?:\.\d*|(?:\.\d*)?[eE][-+]\d+)")  # as NumPy prints 1: "1." or "1.0e+00"
_LINK = re.compile(r"(?<=[^\s-]) ?-+ ?(?=[^\s-])")  # dashes between two cells
_LINKED_LATTICES = {"": "square", "\\": "triangular", "/": "mirrored-triangular", "/\\": "diagonal"}
# A number or a letter, and then what parts it from the row: `1:`, `1. `, `1 |`, `1,` or a blank.
_ROW_LABEL = re.compile(r"[ |]*(\d{1,3}|[A-Za-z])(?:[:)]|\.(?= )| *(?=\|)| *([,;\t])|(?= |$))")

# A picture in a program's source, as an array or as strings. The source is never evaluated.
_STRING = r""""(?:[^"\\\n]|\\.){0,9999}"|'(?:[^'\\\n]|\\.){0,9999}'"""
_COMMENT = re.compile(rf"{_STRING}|(//.*|/\*(?s:.){{0,999}}?\*/|#+ ?[A-Za-z]{{2}}.*)")
# What a language puts around the brackets. A string is matched first, and so is kept as it is.
_DECLARATION = re.compile(
    rf"({_STRING})|\bnew \w+(?:\[\w*\])*"  # `new int[]`
    r"|(?<=\w)(?:\[\w*\])+(?= *(?:= *[{\[n]|\w))"  # the sizes in `board[7][7] = {`
    r"|:[^=\n\[]{0,9}\[[^=\n]{0,99}(?==)"  # the type in `board: [[u8; 3]; 2] =`
    r"|vec!|\b(?:\w+\.)?(?:\w*(?i:array|list|matrix|tensor)(?:Of)?|of)(?=\()"  # `np.array`, `List.of`
    r"|, *dtype *= *[\w.]+"
)
# A string, or brackets with no brackets inside them.
_INNERMOST = re.compile(rf"""{_STRING}|[\[({{]((?:{_STRING}|[^\[\](){{}}"'])*+)[\])}}]""")
_ITEM = re.compile(rf"{_STRING}|[^\s,;]+")
_COMPUTED = "pegsol runs no code, so an array must be the only one, and have every cell written out"


class SymbolGrid(Value):
    """What a layout makes of a picture's lines, before anyone knows what the symbols mean."""

    rows: list[list[str]]  # a symbol for each cell. The rows may differ in length
    lattice: str | None = None  # if the layout shows it
    is_boxed: bool = False  # bars, commas or quotes mark each cell, so a blank cell was written on purpose
    is_spaced: bool = False  # blanks part the cells
    row_labels: tuple[str, ...] = ()
    column_labels: tuple[str, ...] = ()

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each symbol stands. A blank is not counted."""
        return Counter(filter(str.strip, chain.from_iterable(self.rows)))

    @cached_property
    def spans(self) -> list[range]:
        """For each row, the columns from the first that is not blank to the last."""
        columns = ([c for c, symbol in enumerate(row) if symbol != BLANK] for row in self.rows)
        return [range(each[0], each[-1] + 1) if each else range(0) for each in columns]

    @property
    def size(self) -> tuple[int, int]:
        """The numbers of rows and columns. A margin is no column, unless its cells are boxed."""
        left = min((span.start for span in self.spans if span), default=0)
        width = max(map(len, self.rows)) if self.is_boxed else max(span.stop for span in self.spans) - left
        return len(self.rows), width


def grids_of(lines: list[str], has_labels: bool, symbols: Sequence[str]) -> list[SymbolGrid]:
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


def without_labels(lines: list[str]) -> tuple[list[str], Labels, Labels]:
    """Column labels stand above the rows or below them. Row labels stand at the left, or at both sides."""
    columns: Labels = ()
    for at in (0, -1):
        words = re.findall(r"[^\s|,;]+", lines[at].lower().replace("(index)", ""))
        found = tuple(words[0] if len(words) == 1 else words)  # `abc`, or `a b c`
        if len(lines) > 1 and len(found) > 1 and _is_run(found):
            columns, lines = found, lines[1:] if at == 0 else lines[:-1]
    matches = [match for line in lines if (match := _ROW_LABEL.match(line))]
    rows = tuple(match[1].lower() for match in matches)
    if len(rows) < sum(bool(line.strip()) for line in lines) or not (_is_run(rows) or _is_run(rows[::-1])):
        return lines, (), columns
    if {*rows} <= {*"".join(x.string[x.end() :] for x in matches)}:  # they are a column of cells
        return lines, (), columns
    # The cells keep their places, unless the label is itself a cell of a table.
    lines = [("" if x[2] or "|" in x[0] else " " * x.end()) + x.string[x.end() :] for x in matches]
    if all(line.lower().split()[-1:] == [label] for line, label in zip(lines, rows, strict=True)):
        lines = [line.rstrip()[: -len(label)] for line, label in zip(lines, rows, strict=True)]
    return lines, rows, columns


def _is_run(labels: Labels) -> bool:
    numbers = tuple(map(str, range(len(labels) + 1)))
    return labels in (numbers[:-1], numbers[1:], tuple(ALPHABET[: len(labels)]))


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
    is_heading_padded = not re.search(r"\|[^ ]", drawn[0])
    for number, line in enumerate(drawn):
        # `|-|-|` is a row of cells, unless it stands below a Markdown heading.
        is_markdown = number == 1 and re.fullmatch(r"(?:\|-){2,}\|", line) and is_heading_padded
        is_table_rule = "|" in line.strip("| ") and re.search(r"[-=:+]{2}", line)
        if re.fullmatch(r"[-=_:+| ]*", line) and ("|" not in line or is_table_rule or is_markdown):
            bands.append([])
        else:
            bands[-1].append(line)
    if len(bands) == 2 and not "".join(bands[0]).strip("| "):
        del bands[0]
    bands = [band for band in bands if band]
    # Rules may part every row from the next, or else part only one line of labels at each end from the rows.
    tall = [number for number, band in enumerate(bands) if len(band) > 1]
    if tall and (len(tall) > 1 or tall[0] > 1 or tall[0] < len(bands) - 2):
        raise PuzzleError("a line is drawn across the picture, so it may be more than one board")
    return [line for band in bands for line in band] or [""]


def _grids(lines: list[str], symbols: Sequence[str]) -> Iterator[SymbolGrid]:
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
        yield SymbolGrid(list(map(list, lines)))
    elif BLANK in symbols[1:2] and max(map(len, words)) == 1:  # the gaps may be empty holes
        yield SymbolGrid(list(map(list, lines)))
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
        raise PuzzleError(f"cannot read {quoted(word)} as one cell", "legend")
    return f"{float(word):g}" if _NUMBER.fullmatch(word) else word or BLANK


def table_grid(rows: list[list[str]]) -> SymbolGrid:
    """For cells that are given in order. Rows that grow by one from a single cell are a triangle."""
    lengths = list(map(len, rows))
    if len(rows) > 2 and lengths == list(range(1, len(rows) + 1)):
        return SymbolGrid(
            [row + [ABSENT] * (len(rows) - len(row)) for row in rows], "triangular", is_boxed=True
        )
    return SymbolGrid(rows, is_boxed=True)


def _table(lines: list[str], mark: str, symbols: Collection[str]) -> SymbolGrid:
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


def _spaced(lines: list[str]) -> SymbolGrid:
    """Cells of several characters may line up at either end, or else just follow each other."""
    words = [list(re.finditer(r"\S+", line)) for line in lines]
    symbol = {word: cell_symbol(word, [word]) for word in set(" ".join(lines).split())}
    rows, longest = [[symbol[word[0]] for word in row] for row in words], max(map(len, symbol))
    for edge in (re.Match.end, re.Match.start):
        marks = [[(edge(word), symbol[word[0]]) for word in row] for row in words]
        if _pitch(marks) > longest:
            with suppress(PuzzleError):
                return _placed(marks, BLANK)._replace(is_spaced=True)
    if longest > 1 and len(set(map(len, (grid := table_grid(rows)).rows))) == 1:
        return grid
    raise PuzzleError("the symbols do not stand in even columns")


def _pitch(marks: CellTexts) -> int:
    """The distance between two cells of one row."""
    return gcd(*(right - left for row in marks for (left, _), (right, _) in pairwise(row)))


def _placed(marks: CellTexts, filler: str) -> SymbolGrid:
    """The symbols stand in columns, or each row is half a cell aside, as on the triangular lattice."""
    step = 2 * _pitch(marks)  # places are doubled, so that half a cell is a whole number
    for shift, lattice in ((0, None), (step // 2, "triangular")):
        rows = [{2 * x + shift * number: symbol for x, symbol in row} for number, row in enumerate(marks)]
        places = set().union(*rows)
        if step and len({x % step for x in places}) == 1:
            check_size(len(rows), len(columns := range(min(places), max(places) + 1, step)))
            cells = [[row.get(x, _gap(row, x, filler, lattice)) for x in columns] for row in rows]
            return SymbolGrid(cells, lattice)
    raise PuzzleError("the symbols do not stand in even columns")


def _gap(row: dict[int, str], x: int, filler: str, lattice: str | None) -> str:
    return ABSENT if lattice and row and not min(row) < x < max(row) else filler


def _has_links(lines: list[str]) -> bool:
    r"""Whether every second line holds only links between the rows: `o-o-.\n| | |\n.-o-o`."""
    between, rows = lines[1::2], "".join(lines[::2])
    are_links = all(re.fullmatch(r"[ X]*[|/\\][ |/\\X]*", line) for line in between)
    return bool(between) and are_links and len(lines) % 2 == 1 and "|" not in rows and "+-" not in rows


def _linked(lines: list[str]) -> SymbolGrid:
    """The links must be all the links of one lattice."""
    links = "".join(lines[1::2]).replace("X", "/\\").replace(" ", "")
    count = len(links) + sum(len(_LINK.findall(line)) for line in lines[::2])
    grid = _spaced([_LINK.sub(lambda link: " " * len(link[0]), line) for line in lines[::2]])
    lattice = grid.lattice or _LINKED_LATTICES["".join(sorted(set(links) - {"|"}))]
    holes = {(r, c) for r, row in enumerate(grid.rows) for c, symbol in enumerate(row) if symbol.strip()}
    if 2 * count != sum((r + i, c + j) in holes for r, c in holes for i, j in DIRECTIONS[lattice]):
        raise PuzzleError("the lines between the holes follow no regular pattern", "lines")
    return SymbolGrid([[symbol.strip() for symbol in row] for row in grid.rows], lattice)


def literal_grids(text: str, symbols: Sequence[str]) -> tuple[list[SymbolGrid], list[str]]:
    """The grids that the one array or run of strings may show, and the lines around it."""
    text = re.sub(r"\\u([2-9][0-9a-f]{3})", lambda escape: chr(int(escape[1], 16)), text)  # as in JSON
    comments = [f"# {found[1].strip('#/* ')}" for found in _COMMENT.finditer(text) if found[1]]
    text = _COMMENT.sub(lambda found: "" if found[1] else found[0], text)
    declared = re.search(r"\w\[(\d{1,4})\]\[(\d{1,4})\] *= *\{", text)
    text = _DECLARATION.sub(lambda found: found[1] or "", text)
    found = list(_INNERMOST.finditer(text))
    groups = [each for each in found if each[1] and _holds_cells(each[1], symbols)]
    groups = groups or [each for each in found if each[1] is None]  # strings with no brackets
    if not groups:
        raise PuzzleError("no array of cells is written out in this text")
    for one, other in pairwise(groups):
        if between := text[one.end() : other.start()].strip(" \t\n,;"):
            raise PuzzleError(f"cannot read {quoted(between)} between two rows: {_COMPUTED}")
    around = _lines_around(text[: groups[0].start()], text[groups[-1].end() :])
    texts = [group[1] or group[0] for group in groups]
    if len(texts) == 1:  # `[1 1 0; 0 1 1]`, or a flat array with a line for each row
        texts = re.findall(rf"(?:{_STRING}|[^;\n])+", texts[0])
    elif any(";" in re.sub(_STRING, "", each) for each in texts):  # Rust's `[1; 4]`
        raise PuzzleError(_COMPUTED)
    rows = [items for each in texts if (items := _ITEM.findall(each))]
    items = [item for row in rows for item in row]
    if all(re.fullmatch(_STRING, item) for item in items) and not _are_cells(items, symbols):
        if len(groups) > 1 and len(items) > len(groups):
            raise PuzzleError("the array holds more than one board", "one board")
        lines = "\n".join(item[1:-1].removesuffix(r"\n") for item in items).replace(r"\n", "\n").split("\n")
        return grids_of(lines, False, symbols), around + comments
    if declared and (len(rows), len(rows[0])) != (int(declared[1]), int(declared[2])):
        size = f"{declared[1]} rows of {declared[2]}"
        raise PuzzleError(f"the array is declared as {size}, but is not written so")
    return [table_grid([[cell_symbol(item, symbols) for item in row] for row in rows])], around + comments


def _are_cells(items: list[str], symbols: Sequence[str]) -> bool:
    with suppress(PuzzleError):
        return all(cell_symbol(item, symbols) for item in set(items))
    return False


def _holds_cells(inside: str, symbols: Sequence[str]) -> bool:
    """Whether brackets hold cells or strings, and not words or sums such as `(hard)` or `["*" * 5]`."""
    items = _ITEM.findall(inside)
    bare = [item for item in items if not re.fullmatch(_STRING, item)]
    is_list = len(bare) in (0, len(items)) or inside.count(",") >= len(items) - 1
    return bool(items) and is_list and _are_cells(bare, symbols)


def _lines_around(before: str, after: str) -> list[str]:
    """The outer brackets must hold nothing but the rows, and nothing may be done to the array."""
    head, tail = before.rstrip(" \t\n[({"), after.lstrip(" \t\n])},")
    opening, closing = before[len(head) :], after.removesuffix(tail)
    unclosed = _unclosed(opening + closing)
    if unclosed > 0 and not tail:
        raise PuzzleError("the brackets do not match: is the text cut short?")
    begins_statement = re.search(r"(?:^|[=:]|return|\n[ \t]*)$", (head + opening[:1]).rstrip(" [({"))
    ends_statement = closing.rstrip(" \t").endswith("\n") or not tail.split("\n")[0].strip(";. ")
    if unclosed or _unclosed(head) or not (begins_statement and ends_statement):
        raise PuzzleError(_COMPUTED)
    return [line for line in f"{head}\n{tail}".split("\n") if re.search(r"[^\s;.]", line) and line[-1] != "="]


def _unclosed(text: str) -> int:
    return sum(map(text.count, "[({")) - sum(map(text.count, "])}"))
