"""From a file's bytes to tidy text: without what editors, terminals and web pages do to it."""

import io
import os
import re
from typing import BinaryIO

from pegsol.model import PuzzleError

MAX_BYTES = 1 << 20  # a large board takes a few thousand
MAX_RESULT = 64 << 20  # bytes that `verify` reads, since a proof may hold thousands of sets of weights
NOT_UNICODE = "\ufffd"  # what `decoded` gives for bytes that are not Unicode
MAX_IMAGE_BYTES = 40 << 20  # a phone's JPEG of 50 megapixels may take over half of this

# These patterns are compiled only when they are used, which keeps the start quick.
# How the formats of images begin. GIF and BMP begin with letters, so those go on to bytes that no text has.
_IMAGE_SIGNATURES = (
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a.{0,6}[\0-\x08]|BM.{12}[(48l|]\0\0\0"
    rb"|\0\0..ftyp(?:hei[cxms]|hev[cxms]|mif1|msf1|avi[fs])"  # HEIC and AVIF
)
# Colour codes, marks of no width, the modifiers of emoji, and the Ctrl-Z that ends a DOS file.
_UNSEEN = r"\x1b\[[0-9;]{0,20}m|[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u20e3]|\x1a\Z"
_SPACES = r"[\xa0\u2000-\u200a\u202f\u205f]"
_LINE_ENDS = r"\r{0,2}\n|[\r\x0c\x85\u2028\u2029]"
_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]"
_LOOK_ALIKES = str.maketrans("\u2212\u2018\u2019\u201c\u201d", "-''\"\"") | {0x2026: "..."}
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: ord(" ")}


def open_file(path: str | os.PathLike[str] | str) -> io.BufferedReader:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise PuzzleError(f"cannot read {shown(path)}: {getattr(error, 'strerror', error)}") from None


def shown(path: str | os.PathLike[str] | str) -> str:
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


def read_text(path: str | os.PathLike[str], most: int = MAX_BYTES) -> str:
    with open_file(path) as file:
        return read_stream(file, shown(path), most=most)


def read_stream(file: BinaryIO, name: str, head: bytes = b"", most: int = MAX_BYTES) -> str:
    """`head` is what has been read from the file already."""
    if len(data := head + file.read(most + 1 - len(head))) > most:
        raise PuzzleError(f"{name} is too large: the limit is {most:,} bytes")
    return decoded(io.BufferedReader(io.BytesIO(data))).read()


def is_image(data: bytes) -> bool:
    return re.match(_IMAGE_SIGNATURES, data, re.DOTALL) is not None


def read_board_file(path: str | os.PathLike[str]) -> str | bytes:
    with open_file(path) as file:
        return read_board_stream(file, shown(path))


def read_board_stream(file: BinaryIO, name: str) -> str | bytes:
    """Text, or an image's bytes. One byte past the limit is enough for the image reader to refuse them."""
    head = file.read(64)
    return head + file.read(MAX_IMAGE_BYTES + 1 - 64) if is_image(head) else read_stream(file, name, head)


def tidy(text: str) -> str:
    check_length(text)
    text = re.sub(_LINE_ENDS, "\n", re.sub(_SPACES, " ", re.sub(_UNSEEN, "", text))).translate(_LOOK_ALIKES)
    check_length(text)
    if junk := re.search(_CONTROLS, text):
        line = text.count("\n", 0, junk.start()) + 1
        raise PuzzleError(f"this is not text: line {line} holds the character {junk[0]!r}")
    return text


def narrow(text: str) -> str:
    """The text with the usual letters, digits, signs and blanks in place of their full-width forms."""
    return text.translate(_FULL_WIDTH)
