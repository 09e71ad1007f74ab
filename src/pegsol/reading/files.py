"""From a file's bytes to text."""

import io
import os
from typing import BinaryIO

from pegsol.model import PuzzleError

MAX_BYTES = 1 << 20  # a large board takes a few thousand
MAX_RESULT = 64 << 20  # bytes that `verify` reads, since a proof may hold thousands of sets of weights
NOT_UNICODE = "\ufffd"  # what `decoded` gives for bytes that are not Unicode


def open_file(path: os.PathLike[str] | str) -> io.BufferedReader:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise PuzzleError(f"cannot read {shown(path)}: {getattr(error, 'strerror', error)}") from None


def shown(path: os.PathLike[str] | str) -> str:
    """A path as a message shows it."""
    name = os.fspath(path)
    return name if name.isprintable() else repr(name)


def decoded(file: io.BufferedReader) -> io.TextIOWrapper:
    """The one decoder, for UTF-8, UTF-16 and UTF-32. Line ends stay as they are."""
    from json import detect_encoding

    return io.TextIOWrapper(file, detect_encoding(file.peek(4)), "replace", newline="")


def check_unicode(text: str) -> None:
    """For text that matters. Bytes of another encoding do no harm in a line that is passed over."""
    if NOT_UNICODE in text:
        raise PuzzleError("some of this text is not in Unicode: save the file as UTF-8") from None


def check_length(text: str, most: int = MAX_BYTES) -> None:
    if len(text) > most:
        raise PuzzleError(f"the text is too large: the limit is {most:,} characters")


def read_text(path: os.PathLike[str], most: int = MAX_BYTES) -> str:
    with open_file(path) as file:
        return read_stream(file, shown(path), most=most)


def read_stream(file: BinaryIO, name: str, head: bytes = b"", most: int = MAX_BYTES) -> str:
    """`head` is what has been read from the file already."""
    if len(data := head + file.read(most + 1 - len(head))) > most:
        raise PuzzleError(f"{name} is too large: the limit is {most:,} bytes")
    return decoded(io.BufferedReader(io.BytesIO(data))).read()
