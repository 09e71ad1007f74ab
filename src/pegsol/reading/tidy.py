"""Undoes what editors, terminals and web pages do to text."""

import re

from pegsol.model import PuzzleError
from pegsol.reading.files import check_length

# Colour codes, marks of no width, the modifiers of emoji, and the Ctrl-Z that ends a DOS file.
_UNSEEN = re.compile(r"\x1b\[[0-9;]{0,20}m|[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u20e3]|\x1a\Z")
_SPACES = re.compile(r"[\xa0\u2000-\u200a\u202f\u205f]")
_LINE_ENDS = re.compile(r"\r{0,2}\n|[\r\x0c\x85\u2028\u2029]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_LOOK_ALIKES = str.maketrans("\u2212\u2018\u2019\u201c\u201d", "-''\"\"") | {0x2026: "..."}
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: ord(" ")}


def tidy(text: str) -> str:
    check_length(text)
    text = _LINE_ENDS.sub("\n", _SPACES.sub(" ", _UNSEEN.sub("", text))).translate(_LOOK_ALIKES)
    check_length(text)
    if junk := _CONTROLS.search(text):
        line = text.count("\n", 0, junk.start()) + 1
        raise PuzzleError(f"this is not text: line {line} holds the character {junk[0]!r}")
    return text


def narrow(text: str) -> str:
    """The text with the usual letters, digits, signs and blanks in place of their full-width forms."""
    return text.translate(_FULL_WIDTH)
