"""Splits a stream into puzzles: JSON Lines, or boards between blank lines."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from pegsol.reading.files import MAX_BYTES, encoding_of


class Entry(NamedTuple):
    line: int  # where it begins, from 1
    text: str  # cut short once it is past the limit on size, which the reader will then name
    is_json: bool


def entries(file: io.BufferedReader) -> Iterator[Entry]:
    """Lazily. Once one line has been a JSON object, every line is an entry of its own."""
    block, first, json_seen = "", 0, False
    for number, line in enumerate(_lines(file), 1):
        json_seen = json_seen or bool(re.match(r'\s*\{\s*"', line))
        if block and (json_seen or (not line.strip(" \t\n") and line.count(" ") != block.index("\n"))):
            yield Entry(first, block, False)
            block = ""
        if json_seen:
            if line.strip():
                yield Entry(number, line, True)
        elif (block or line.strip()) and len(block) <= MAX_BYTES:
            block, first = block + line, first if block else number
    if block:
        yield Entry(first, block, False)


def _lines(file: io.BufferedReader) -> Iterator[str]:
    text = io.TextIOWrapper(file, encoding_of(file.peek(64)[:64]), errors="replace")
    while line := text.readline(MAX_BYTES + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_BYTES)
        yield line if line.endswith("\n") else line + "\n"
