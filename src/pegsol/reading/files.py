"""From a file's bytes to text."""

import codecs
import os
from typing import BinaryIO

from pegsol.model.errors import PuzzleError

MAX_BYTES = 1 << 20  # a large board takes a few thousand

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's mark, which it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def open_file(path: os.PathLike[str] | str) -> BinaryIO:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise PuzzleError(f"cannot read {shown(path)}: {getattr(error, 'strerror', error)}") from None


def shown(path: os.PathLike[str] | str) -> str:
    name = os.fspath(path)
    return name if name.isprintable() else repr(name)


def check_length(text: str, most: int = MAX_BYTES) -> None:
    if len(text) > most:
        raise PuzzleError(f"the text is too large: the limit is {most:,} characters")


def read_text(path: os.PathLike[str]) -> str:
    with open_file(path) as file:
        return read_stream(file, shown(path))


def read_stream(file: BinaryIO, name: str) -> str:
    return text_of(file.read(MAX_BYTES + 1), name)


def text_of(data: bytes, name: str) -> str:
    if len(data) > MAX_BYTES:
        raise PuzzleError(f"{name} is too large: the limit is {MAX_BYTES:,} bytes")
    for encoding in (encoding_of(data), "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text
    raise PuzzleError(f"{name} is not text")


def encoding_of(data: bytes) -> str:
    """Judged from the start of a file. UTF-16 with no mark shows in the zeros beside ASCII characters."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if b"\0" in data and b"\0\0" not in data:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return "utf-8-sig"
