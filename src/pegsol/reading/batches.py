"""Splits a stream into puzzles: JSON Lines, a JSON array, or boards between blank lines.

A line's extra keys, such as a name, are picked out for its answer. The examples are as in `guessing/`.
"""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, dropwhile, groupby, islice
from math import isfinite, isqrt
from typing import Any, NamedTuple

from pegsol.model import MAX_HOLES, PuzzleError
from pegsol.reading.brackets import MAX_DEPTH, TOO_DEEP
from pegsol.reading.files import MAX_BYTES
from pegsol.reading.formats.documents import KEYS, lower_key, lower_keys, parse_json
from pegsol.reading.guessing.numbered import Line, texts_of
from pegsol.reading.legend import Legend, NeedsLegend
from pegsol.reading.load import SETTINGS
from pegsol.reading.names import is_words, meanings, nearest_name
from pegsol.reading.picture import Picture, Request
from pegsol.reading.sources import read_source
from pegsol.reading.tidy import is_comment_or_fence

MAX_ARRAY = 64 << 20  # characters. An array is read whole, where lines are read as they come
MOST_HELD = 1000  # pictures that may wait for a later one to show the file's legend
_ONE_BOARD = "these {} lines are read as one board: for a puzzle on each, pass --each-line"
_IN_ANY_ANSWER = {"line", "status", "puzzle", "error", "notes", "warnings", "stats", "given", "question"}
_IN_SOME = {"jumps", "moves", "proof", "pegs_left", "lower_bound", "solutions", "by_finish", "levels_done"}
ANSWER_KEYS = _IN_ANY_ANSWER | _IN_SOME | {"pegsol_version"}


class Entry(NamedTuple):
    """One puzzle's text."""

    line: int  # where it begins, from 1
    text: str  # cut short just past the limit on size, so that its reader still refuses it
    is_json: bool = False
    is_listed: bool = False  # it stands in a list of names
    legend: Legend | None = None  # the legend that the file's pictures share
    doubt: str | None = None
    error: str | None = None


def entries(file: io.BufferedReader, each_line: bool = False) -> Iterator[Entry]:
    """Each entry comes as soon as the form of the file allows, so that a pipe gets its answers in time."""
    lines: Iterator[Line] = dropwhile(lambda line: not line.text.strip(), _lines(file))
    first = list(islice(lines, 1))
    lines = chain(first, lines)
    if first and re.match(r"\s*\[\s*(?:\{|\[\s*\[|\"|$)", first[0].text):
        taken = list(_up_to(lines, MAX_ARRAY))
        if items := _array(taken):
            return iter(items)
        lines = chain(taken, lines)
    return _with_one_legend(_without_count(_blocks(lines, each_line)))


def _lines(file: io.BufferedReader) -> Iterator[Line]:
    """The lines that are no comments. A long line is cut short, and a bad byte spoils only its own line."""
    with io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace") as stream:
        for number, text in enumerate(iter(lambda: stream.readline(MAX_ARRAY), ""), 1):
            rest = text
            while rest and not rest.endswith("\n"):
                rest = stream.readline(MAX_BYTES)
            if not is_comment_or_fence(text):
                yield Line(number, text.removesuffix("\n") + "\n")


def _up_to(lines: Iterator[Line], size: int) -> Iterator[Line]:
    while size > 0 and (line := next(lines, None)):
        size -= len(line.text)
        yield line


def _array(lines: list[Line]) -> list[Entry]:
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


def _blocks(lines: Iterable[Line], each_line: bool) -> Iterator[Entry]:
    """Blank lines part the entries. But in a list of names, or from a JSON object on, each line is one."""
    block: list[Line] = []
    size = names = 0  # the characters in the block, and its lines that are whole puzzles
    json_seen = is_list = False
    for line in lines:
        text = line.text
        json_seen = json_seen or bool(re.match(r'\s*\{\s*"', text))
        is_whole = _is_whole(text)
        if block and not is_list and not _begins_with_count([*block[:2], line]):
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
            yield Entry(line.number, text, json_seen, is_list)
        elif (block or text.strip()) and size <= MAX_BYTES:
            block.append(line)
            size += len(text)
            names += is_whole
    if block:
        yield from _entries_of(block, is_list)


def _begins_with_count(lines: list[Line]) -> bool:
    r"""A number may count the names below it, as in `15\nenglish`, unless they are numbers too: `15\n33`."""
    return lines[0].text.strip().isdigit() and not lines[1].text.strip().isdigit()


def _entries_of(block: list[Line], is_list: bool) -> Iterator[Entry]:
    r"""A name among lines of words is no title, since there is no picture: `english\nnonsense`."""
    texts = texts_of(block)
    if not is_list and not texts[0].strip().isdigit():
        is_list = all(map(_is_no_row, texts)) and any(map(_is_whole, texts))
    for each_alone, run in groupby(block, lambda line: is_list and _is_no_row(line.text)):
        lines = list(run)
        for entry in [[line] for line in lines] if each_alone else [lines]:
            yield Entry(entry[0].number, "".join(texts_of(entry)), is_listed=is_list)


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


def _without_count(blocks: Iterator[Entry]) -> Iterator[Entry]:
    r"""Takes away a first line that counts the puzzles, as contests write it: `2\n\noo.\n\n.oo`."""
    if (first := next(blocks, None)) is None:
        return
    top, *rows = lines = first.text.splitlines(keepends=True)
    count = int(top) if re.fullmatch(r"\s*[1-9][0-9]{0,6}\s*", top) else 0
    # A few long rows of two symbols may be a puzzle each: `-oo-o--\no--oo--`.
    are_long_rows = bool(rows) and _are_bare_rows(lines) and min(map(len, lines)) > len(lines) + 3
    if first.is_json or not (count or are_long_rows):
        yield from chain([first], blocks)
        return
    second = list(islice(blocks, 1))
    if count and _is_count(top.strip(), rows, second):
        yield from _counted(first.line, count, rows, second, blocks)
        return
    if not count and not second:
        first = first._replace(doubt=_ONE_BOARD.format(len(lines)))
    elif count == len(rows) > 1 and _are_bare_rows(rows):  # a size, or a count after all: `3\noo.\n.o.\n..o`
        first = first._replace(doubt=_ONE_BOARD.format(count))
    yield from chain([first], second, blocks)


def _counted(
    line: int, count: int, rows: list[str], second: list[Entry], rest: Iterator[Entry]
) -> Iterator[Entry]:
    r"""The entries below a count. With no blank lines they share the rows evenly: `2\noo.\n.o.\n.oo\no..`."""
    height = len(rows) // count if not second and len(rows) % count == 0 else len(rows)
    height = 1 if all(map(_is_whole, rows)) else height
    tops = range(0, len(rows), height or 1)
    found = 0
    for entry in chain([Entry(line + 1 + i, "".join(rows[i : i + height])) for i in tops], second, rest):
        found += 1
        yield entry
    if count not in (found, len(rows)):
        yield Entry(line, "", error=f"this line counts {count} puzzles, but {found} follow")


def _are_bare_rows(rows: list[str]) -> bool:
    """Whether there are two symbols and no blanks. Only a board of several rows needs a third, or a blank."""
    symbols = set("".join(rows)) - {"\n"}
    return len(symbols) == 2 and " " not in symbols


def _is_count(number: str, rows: list[str], second: list[Entry]) -> bool:
    r"""Whether the number on the first line counts puzzles. `rows` follow it with no blank line between."""
    below = "".join(rows or [entry.text for entry in second])
    if not rows and meanings(number):  # it may name a board, among other names: `33\n\nfrench`
        return bool(below) and not meanings(below) and not second[0].is_listed
    next_row = "".join(below.partition("\n")[0].split())
    are_digit_rows = not (number + next_row).strip("012") and int(number) != len(rows)
    if are_digit_rows and (not rows or len(next_row) - len(number) in (0, 1)):
        is_triangle = len(rows) > 1 and len(next_row) > len(number)  # `1\n11\n011`
        return len(number) <= 2 and not is_triangle  # a longer number is a row: `1101\n0110`
    # It may be the size of the only board, if that is square or has an outline: `3\noo.\n.o.\n...`.
    width = max((len("".join(row.split())) for row in rows), default=0)
    is_shaped = width == len(rows) <= isqrt(MAX_HOLES) or any(row[0] in " #" for row in rows)
    is_size = not second and int(number) == len(rows) > 1 and is_shaped
    return bool(below) and not is_size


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
            except PuzzleError as error:
                waits = isinstance(error, NeedsLegend) and not is_words(entry.text, None)
            else:
                if isinstance(picture, Picture) and picture.is_guess:
                    waits = bool(picture.doubts)
                    legend = None if waits else picture.legend
        waits = waits and (_is_whole(entry.text) or not entry.is_listed)  # a slip in a list never waits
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


def other_keys(record: Mapping[str, Any]) -> dict[str, Any]:
    """The extra keys. One that could pass for a part of the answer goes under "given".

    If the line is itself an earlier answer, that answer's keys are dropped.
    """
    lowered = lower_keys(record)
    is_wrapped = isinstance(lowered.get("puzzle"), Mapping)
    board_keys = ["board"] if "board" in lowered else KEYS
    read = {"format", "puzzle"} if is_wrapped else {"format", *board_keys, *SETTINGS}
    others: dict[str, Any] = {}
    clashing: dict[str, Any] = {}
    for key, value in record.items():
        if (word := lower_key(key)) not in read:
            into = clashing if word in ANSWER_KEYS else others
            into["name" if word == "name" else key] = _strict(value)
    given = clashing.get("given") if is_wrapped and "stats" in lowered else clashing
    return others | ({"given": given} if given else {})


def _strict(value: Any, depth: int = 0) -> Any:
    """The value with null for NaN and Infinity, which Python would write but other readers refuse."""
    if depth > MAX_DEPTH:
        raise PuzzleError(TOO_DEEP)
    if isinstance(value, dict):
        return {key: _strict(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_strict(each, depth + 1) for each in value]
    return None if isinstance(value, float) and not isfinite(value) else value
