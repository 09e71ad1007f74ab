"""Holes and moves on a `LineBoard`, whose holes are known only by their labels."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from pegsol.model import MAX_HOLES, Board, Jump, PuzzleError, quoted
from pegsol.model.line_board import WORD, unquoted
from pegsol.reading.legend import Legend
from pegsol.reading.tokens.notations import Move, check_symbol_count

_ITEM = r'"(?:[^"\\]|\\.)*"|\([^()]*\)|[^\s,;]+'
_LINK = r"[ \t]*(?:->|-|>)[ \t]*|[ \t]+to[ \t]+"
# Where a peg goes: `-c`, `-[b]-c` or `over b to c`.
_LANDING = rf"(?:(?:{_LINK})\[({WORD})\]|[ \t]+over[ \t]+({WORD}))?(?:{_LINK})({WORD})"
_GAP = r"(?:\#.*|(?m:^)[ \t]*\d+\.[ \t]|[\s,;])*"  # comments, move numbers and separators
_FORMS = "write a move as a-c, or as a-[b]-c to name the hole between"


class LabelTokenizer(NamedTuple):
    board: Board

    def meanings(self, value: Any, key: str) -> list[tuple[str, str]]:
        return []  # a label is one hole

    def holes(self, value: Any, role: str) -> list[Any]:
        value = value.tolist() if hasattr(value, "tolist") else value
        # JSON has lists for tuples. A list is one label only if its items are not labels themselves.
        if self._is_label(value) and not (isinstance(value, list) and all(map(self._is_label, value))):
            return [value]
        if isinstance(value, str):
            return [unquoted(item[0]) for item in islice(re.finditer(_ITEM, value), MAX_HOLES + 1)]
        if isinstance(value, Iterable) and not isinstance(value, bytes | Mapping):
            return list(islice(value, MAX_HOLES + 1))
        return [value]

    def is_holes(self, goal: object, legend: Legend | None) -> bool:
        return True  # this kind of board has no picture

    def is_one_jump(self, items: Sequence[object]) -> bool:
        return bool(items) and all(map(self._is_label, items))

    def moves(self, parts: list[Any]) -> Iterator[tuple[str, Iterable[Move]]]:
        yield "labels", [Move(chain.from_iterable(map(self._jumps, parts)))]

    def _is_label(self, value: object) -> bool:
        with suppress(PuzzleError):
            return self.board.place(value) in self.board.index
        return False

    def _jumps(self, part: Any) -> Iterator[Jump]:
        if not isinstance(part, str):
            yield self.board.read_jump(part[:3] if isinstance(part, Jump) else part)
            return
        check_symbol_count(len(part))
        gap, word, landing = map(re.compile, (_GAP, WORD, _LANDING))
        at = 0
        while (at := gap.match(part, at).end()) < len(part):  # type: ignore[union-attr]
            first = word.match(part, at)
            if not (first and landing.match(part, first.end())):
                raise PuzzleError(f"cannot read {quoted(part[at:].split()[0])}: {_FORMS}")
            source, at = self.board.place(unquoted(first[0])), first.end()
            while found := landing.match(part, at):
                *over, target = (self.board.place(unquoted(label)) for label in found.groups() if label)
                yield self.board.jump(source, target, *over)
                source, at = target, found.end()
