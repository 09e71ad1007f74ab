"""A *legend* says which symbol is a peg, which an empty hole, and which symbols are no hole."""

import re
from collections.abc import Sequence
from shlex import quote
from typing import NamedTuple

from pegsol.model import PuzzleError, is_integer, listed, quoted
from pegsol.reading.files import narrow, tidy

BLANK = " "

# The few symbols that speak for themselves. Any other symbol means opposite things in different sources.
PEGS = {"*", "P", "peg", "true", "marble", "ball", "full", "filled", "occupied"}
EMPTIES = {*"._-0\u00b7\u30fb", "empty", "hole", "false", "free", "vacant"}
OUTSIDES = {BLANK, "#", "-1", "none", "null", "nil", "nan", "invalid", "wall", "blocked", "undefined"}
WORDS = {symbol for symbol in PEGS | EMPTIES | OUTSIDES if len(symbol) > 2}


def spoken(symbol: str) -> str:
    """A symbol as the sets above spell it. A word has any letter case, and may end a name: Cell.PEG."""
    return symbol if len(symbol) < 3 else re.split(r"\.|::", symbol)[-1].lower()


class Legend(NamedTuple):
    """If a blank is both empty and outside, blanks between symbols are empty holes and the rest no hole."""

    peg: str
    empty: str
    outside: tuple[str, ...] = ()

    @property
    def symbols(self) -> tuple[str, ...]:
        return self.peg, self.empty, *self.outside

    def __str__(self) -> str:
        peg, empty, *outside = ("blank" if symbol == BLANK else repr(symbol) for symbol in self.symbols)
        words = f"{peg} is a peg, {empty} an empty hole"
        return f"{words}, {listed(outside, 'and')} no hole" if outside else words

    def option(self) -> str:
        """The option that gives this legend, as typed in a shell."""
        separator = "" if all(len(symbol) == 1 for symbol in self.symbols) else ","
        return "--legend=" + quote(separator.join(self.symbols))


PLAIN = Legend("o", ".", ("#",))


def parse_legend(legend: str | Sequence[str]) -> Legend:
    """From characters (`o.#`), symbols between commas (`1,0,-1`) or blanks (`o . #`), or a sequence."""
    given: Sequence[object] = legend if isinstance(legend, list | tuple) else ()
    if isinstance(legend, str):
        text = narrow(tidy(legend))
        if re.fullmatch(r"[^,]+,(?:[^,]*,.*|[^,# ][^,]*)", text):
            given = text.split(",")
        else:
            given = text.split() if re.fullmatch(r"\S+(?: \S+){2,}", text) else text
    usable = (isinstance(each, str) or (is_integer(each) and len(quoted(each)) < 9) for each in given)
    if 2 <= len(given) <= 20 and all(usable):
        peg, empty, *outside = (narrow(tidy(str(symbol))).strip() or BLANK for symbol in given)
        if peg not in (empty, *outside, BLANK) and (empty not in outside or empty == BLANK):
            return Legend(peg, empty, tuple(dict.fromkeys(outside)))
    raise PuzzleError(
        f"a legend is different symbols for the peg, the empty hole and then no hole, not {quoted(legend)}"
    )
