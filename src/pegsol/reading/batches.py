"""Many puzzles at once: from JSON Lines, a JSON array, boards between blank lines, or Python values."""

import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, dropwhile, groupby, islice
from typing import Any, NamedTuple

from pegsol.model import MAX_HOLES, Puzzle, PuzzleError, quoted
from pegsol.reading.ambiguity import Unclear
from pegsol.reading.documents import lower_keys, parse_json
from pegsol.reading.files import MAX_BYTES, check_unicode, decoded, is_image, open_file, shown
from pegsol.reading.load import read_puzzle, read_source
from pegsol.reading.names import is_words, meanings, nearest_name
from pegsol.reading.picture import PLAIN, Legend, Picture, Request
from pegsol.reading.pictures.surroundings import is_comment_or_fence, names_setting, title_in
from pegsol.reading.shapes import answerable

MAX_ARRAY = 64 << 20  # characters. An array is read whole, where lines are read as they come
MOST_HELD = 1000  # pictures that may wait for a later one to show the file's legend
_ONE_BOARD = "these lines may be one board, or a puzzle each: join them with /, or pass --each-line"

LevelsLike = Iterable[Any] | os.PathLike[str] | io.BufferedReader


class TextLine(NamedTuple):
    number: int  # from 1
    text: str
    comment: str = ""  # the comment just above it


def texts_of(lines: list[TextLine]) -> list[str]:
    return [line.text for line in lines]


class Entry(NamedTuple):
    """One puzzle's text."""

    line: int  # where it begins, from 1
    text: str  # cut short just past the limit on size, so that its reader still refuses it
    is_json: bool = False
    legend: Legend | None = None  # the legend that the file's pictures share
    error: str | None = None
    comment: str = ""  # just above it, which may be its title


def entries(
    file: io.BufferedReader, each_line: bool = False, poll: Callable[[], None] = lambda: None
) -> Iterator[Entry]:
    """Each entry comes as soon as the form of the file allows, so that a pipe gets its answers in time."""
    lines: Iterator[TextLine] = dropwhile(lambda line: not line.text.strip(), _lines(file, poll))
    first = list(islice(lines, 1))
    lines = chain(first, lines)
    if first and re.match(r"\s*\[\s*(?:\{|\[\s*\[|\"|$)", first[0].text):
        taken = list(_up_to(lines, MAX_ARRAY))
        if items := _array(taken):
            return iter(items)
        lines = chain(taken, lines)
    if first and re.fullmatch(r"\s*[1-9][0-9]{0,6}\s*", first[0].text):
        return _with_one_legend(_counted(list(_up_to(lines, MAX_ARRAY)), each_line))
    return _with_one_legend(_blocks(lines, each_line))


def _lines(file: io.BufferedReader, poll: Callable[[], None]) -> Iterator[TextLine]:
    """The lines, without most comments. A bad byte spoils only its own line."""
    with decoded(file) as stream:
        stream.reconfigure(newline=None)
        last, comment = "", None
        for number, text in enumerate(iter(lambda: stream.readline(MAX_ARRAY), ""), 1):
            poll()
            if len(text) == MAX_ARRAY:  # it may have no end
                raise PuzzleError(f"line {number} is too large: the limit is {MAX_ARRAY:,} characters")
            line = TextLine(number, text.removesuffix("\n") + "\n")
            if is_comment_or_fence(text) and not names_setting(text):
                comment = line
                continue
            if comment and all(x.strip() and not (_is_no_row(x) or {*x} & {*"[]{}"}) for x in (last, text)):
                yield comment  # it parts two rows, and so the reader of their picture must see it
            yield line._replace(comment=comment.text) if comment else line
            last, comment = text, None


def _up_to(lines: Iterator[TextLine], size: int) -> Iterator[TextLine]:
    while size > 0 and (line := next(lines, None)):
        size -= len(line.text)
        yield line


def _array(lines: list[TextLine]) -> list[Entry]:
    """The items of a JSON array of puzzles or of boards, if that is what the lines are."""
    text = "".join(texts_of(lines))
    found = []
    with suppress(ValueError, RecursionError):
        if not all(map(_is_puzzle, json.loads(text)[:1])):
            return []
        # The items are decoded again one by one, to learn the line on which each begins.
        gap = re.compile(r"[\s,]*")
        at = text.index("[") + 1
        row = 0
        while text[start := gap.match(text, at).end()] != "]":  # type: ignore[union-attr]
            item, at_end = json.JSONDecoder().raw_decode(text, start)
            row += text.count("\n", at, start)
            source = item if isinstance(item, str) else text[start:at_end]
            found.append(Entry(lines[row].number, source, isinstance(item, dict)))
            row += text.count("\n", start, at_end)
            at = at_end
    return found


def _is_puzzle(item: object) -> bool:
    """Whether an array's item is a whole puzzle, as in `[["oo.", ".oo"]]`, and no row: `["oo.", ".oo"]`."""
    if isinstance(item, str):
        return _is_whole(item)
    if isinstance(item, list):
        return any(type(x) is list or (type(x) is str and len(x) > 2 and len(set(x)) < 4) for x in item)
    return isinstance(item, dict)


def _blocks(lines: Iterable[TextLine], each_line: bool) -> Iterator[Entry]:
    """Blank lines part the entries. But in a list of names, or from a JSON object on, each line is one."""
    block: list[TextLine] = []
    size = names = 0  # the characters in the block, and its lines that are whole puzzles
    json_seen = is_list = False
    for line in lines:
        text = line.text
        json_seen = json_seen or bool(re.match(r'\s*\{\s*"', text))
        is_whole = _is_whole(text)
        if block and not is_list:
            # One name may be a picture's title. Two begin a list, even with a slip between: `plus\n?\nplus`.
            # So does a name beside a misspelt one: `english\nwieglb`.
            pair = block[-1].text, text
            is_list = names + is_whole > 1 or (any(map(_is_whole, pair)) and any(map(_is_misspelt, pair)))
        alone = json_seen or each_line or (is_list and _is_no_row(text))
        # A line of spaces as wide as the first row is a row of empty holes: `xo x\n    \noo o`.
        if block and (alone or (not text.strip(" \t\n") and text.count(" ") != len(block[0].text) - 1)):
            yield from _entries_of(block, is_list)
            block = []
        is_list = is_list and bool(text.strip())
        if not block:
            size = names = 0
        if alone and text.strip():
            if is_comment_or_fence(text) and not names_setting(text):
                continue
            yield Entry(line.number, text, json_seen)
        elif (block or text.strip()) and size <= MAX_BYTES:
            block.append(line)
            size += len(text)
            names += is_whole
    if block:
        yield from _entries_of(block, is_list)


def _entries_of(block: list[TextLine], is_list: bool) -> Iterator[Entry]:
    r"""A name among lines of words is no title, since there is no picture: `english\nnonsense`."""
    texts = texts_of(block)
    is_list = is_list or (all(map(_is_no_row, texts)) and any(map(_is_whole, texts)))
    for each_alone, run in groupby(block, lambda line: is_list and _is_no_row(line.text)):
        lines = list(run)
        for entry in [[line] for line in lines] if each_alone else [lines]:
            # A few long rows of two symbols may be a puzzle each: `-oo-o--\no--oo--`.
            are_long = len(entry) > 1 and min(map(len, texts_of(entry))) > len(entry) + 3
            error = _ONE_BOARD if are_long and entry[0].number == 1 and _are_bare(entry) else None
            yield Entry(entry[0].number, "".join(texts_of(entry)), error=error, comment=entry[0].comment)


def _is_no_row(line: str) -> bool:
    """Whether a line in a list is meant as a whole puzzle. A picture's row has three symbols at most."""
    return _is_whole(line) or is_words(line, None) or "/" in line or len(set("".join(line.split()))) > 4


def _is_misspelt(line: str) -> bool:
    return is_words(line, None) and not meanings(line) and nearest_name(line) is not None


def _is_whole(line: str) -> bool:
    """Whether a line is a puzzle by itself: a name, a game ID, a link, or rows between slashes."""
    forms = r"\d+(?:x\d+)?[a-z]*:[PHO]+|https?:\S+|[^\s/\\|]+(?:/[^\s/\\|]+)+"
    is_heading = line.strip().lower() in ("solitaire", "peg solitaire")
    is_name = line.strip("012\n") and not is_heading and meanings(line)
    return bool(is_name or re.fullmatch(forms, line[:2000].strip()))


def _are_bare(rows: list[TextLine]) -> bool:
    """Whether there are two symbols and no blanks. Only a board of several rows needs a third, or a blank."""
    symbols = set("".join(texts_of(rows))) - {"\n"}
    return len(symbols) == 2 and " " not in symbols


def _counted(lines: list[TextLine], each_line: bool) -> Iterator[Entry]:
    r"""A number on the first line may count the puzzles, as in contests: `2\noo.\n.o.\n.oo\no..`."""
    top, *rest = lines
    number = top.text.strip()
    below, count = list(_blocks(rest, each_line)), int(number)
    rows = [line for line in rest if line.text.strip()] if len(below) == 1 else []
    is_row = not rest or (set(number) <= set(rest[0].text) and count != len(rows))  # `1\n11\n011`
    is_size = len(rows) == count and not _are_bare(rows)  # of the one board
    if is_row or is_size or (meanings(number) and count not in (len(below), len(rows))):
        yield from _blocks(lines, each_line)
    elif len(rows) == count == len(rows[0].text.strip()) and 1 < count**2 <= MAX_HOLES:  # `3\noo.\n.o.\n..o`
        yield Entry(top.number, "", error=_ONE_BOARD)
    elif rows and len(rows) % count == 0:  # with no blank lines, the puzzles share the rows evenly
        for at in range(0, len(rows), height := len(rows) // count):
            yield Entry(rows[at].number, "".join(texts_of(rows[at : at + height])))
    else:
        yield from below
        if len(below) != count:
            yield Entry(top.number, "", error=f"this line counts {count} puzzles, but {len(below)} follow")


def _with_one_legend(found: Iterator[Entry]) -> Iterator[Entry]:
    r"""The first picture whose symbols leave no doubt gives the legend for all: `XOX\nOOX\n\nXXXO`.

    An earlier picture that needs a legend is held back until then, and so are the entries after it.
    """
    held: list[Entry] = []
    legend = None
    for entry in found:
        waits = False
        if legend is None and not entry.is_json and not entry.error:
            try:
                picture = read_source(entry.text, Request())
                legend = picture.legend if isinstance(picture, Picture) and picture.legend != PLAIN else None
            except PuzzleError as error:
                waits = isinstance(error, Unclear)
        held.append(entry)
        if legend or entry.is_json or len(held) > MOST_HELD or not (waits or len(held) > 1):
            yield from (each._replace(legend=legend) for each in held)
            held = []
    yield from held


def record_of(entry: Entry) -> dict[str, Any]:
    """The entry as a JSON object. Raises `PuzzleError` if it is none."""
    if entry.error:
        raise PuzzleError(entry.error)
    record = parse_json(entry.text, MAX_ARRAY) if entry.is_json else {"board": entry.text}
    if not isinstance(record, dict):
        raise PuzzleError('the line is not an object with a "board"')
    return record


def read_levels(
    levels: LevelsLike, settings: Mapping[str, Any], poll: Callable[[], None]
) -> Iterator[tuple[str, Puzzle]]:
    """Each puzzle, with its own name or title, or else its place. `poll` may raise, to end a long reading."""
    if isinstance(levels, os.PathLike):
        with open_file(levels) as file, _naming(shown(levels)):
            yield from read_levels(file, settings, poll)
    elif isinstance(levels, io.BufferedReader):
        entry = None
        for entry in _with_headings(entries(levels, poll=poll)):
            poll()
            with _naming(place := f"line {entry.line}"):
                yield _named(record_of(entry), title_in(entry.comment) or place, settings, entry.legend)
        if entry is None:
            raise PuzzleError("the file holds no levels. If the shell writes to it too, that has emptied it")
    elif isinstance(levels, str | bytes | Mapping | io.IOBase) or not isinstance(levels, Iterable):
        raise PuzzleError(f"levels are a list of puzzles, a pack, or a Path to a file, not {quoted(levels)}")
    else:
        for number, level in enumerate(levels, 1):
            poll()
            if isinstance(level, os.PathLike | io.BufferedReader) and not _is_picture(level):
                yield from read_levels(level, settings, poll)
                continue
            with _naming(place := f"puzzle {number}"):
                record = level if isinstance(level, Mapping) else {"board": getattr(level, "puzzle", level)}
                yield _named(record, place, settings)


def _with_headings(found: Iterator[Entry]) -> Iterator[Entry]:
    """A line of words by itself is the title of the picture after it, unless it may be meant as a board."""
    for entry in found:
        words = entry.text.strip()
        is_heading = is_words(words.lstrip("# "), None) and "\n" not in words and not entry.is_json
        if is_heading and not (_is_whole(words) or _is_misspelt(words) or names_setting(words)):
            below = next(found, None)
            if below and not below.is_json and "\n" in below.text.strip():
                yield below._replace(comment=words)
                continue
        yield entry  # if it was a heading with no picture below, its reader refuses it


def _named(
    record: Mapping[str, Any], place: str, settings: Mapping[str, Any], usual: Legend | None = None
) -> tuple[str, Puzzle]:
    """The settings replace the record's own. A legend is not for a record that has one, or is pegsol's."""
    if lower_keys(record).keys() & {"legend", "format"}:
        settings = {**settings, "legend": None}
    name, puzzle = lower_keys(record).get("name"), answerable(read_puzzle(record, settings, usual=usual))
    if name in (None, ""):
        name = puzzle._origin.title or place
    check_unicode(name := str(name))
    return name, puzzle


def _is_picture(source: object) -> bool:
    if not isinstance(source, os.PathLike):
        return False
    with open_file(source) as file:
        return is_image(file.read(64))


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except PuzzleError as error:
        raise error._within(f"{place}: ") from None
