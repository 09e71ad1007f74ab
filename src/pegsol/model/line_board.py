"""A board that is given by its lines alone. Its holes are labels: strings, integers, or tuples of those."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import Any, NoReturn

from pegsol.model.board import Board, Line, Point
from pegsol.model.errors import PuzzleError, is_integer, listed, quoted
from pegsol.model.holes import Hole, Jump, Jumps, as_json

MAX_LINES = 2048  # on one board
LONGEST_LABEL = 40  # characters
# Among other labels in a string, a label stands between double quotes unless it matches BARE.
BARE = r"\([^()\"]*\)|(?:[^\s,;:>\[\]()\"#-])+"
WORD = rf'"(?:[^"\\]|\\.)*"|{BARE}'  # one label in such a string


def as_label(value: Any, depth: int = 0) -> Hole:
    """A user's label in plain Python types: a list becomes a tuple, and a NumPy integer an int."""
    if isinstance(value, str):
        return str(value)
    if is_integer(value) and abs(int(value)) < 10**LONGEST_LABEL:
        return int(value)
    if isinstance(value, list | tuple) and depth < 4 and 0 < len(value) < LONGEST_LABEL // 2:
        return tuple([as_label(part, depth + 1) for part in value])
    raise PuzzleError(f"a hole's label is a string, an integer or a tuple of those, not {quoted(value)}")


def label_text(label: Hole) -> str:
    return f"({','.join(map(label_text, label))})" if type(label) is tuple else str(label)


def label_word(label: Hole) -> str:
    text = label_text(label)
    is_bare = re.fullmatch(BARE, text) and text.lower() not in ("over", "to")
    return text if is_bare else '"{}"'.format(re.sub(r'(["\\])', r"\\\1", text))


def unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word.startswith('"') else word


class LineJump(Jump):
    """The direction is "to c", or "over b to c" if several lines have the same two ends."""

    @property
    def row(self) -> NoReturn:
        raise AttributeError("a board of lines has no rows or columns: the jump's `source` is a label")

    column = row

    def __str__(self) -> str:
        return label_word(self.source) + self._onward(label_word)

    def _onward(self, name: Callable[[Hole], str]) -> str:
        over = f"-[{label_word(self.over)}]" if self.direction.startswith("over") else ""
        return f"{over}-{label_word(self.target)}"

    def to_dict(self) -> dict[str, Any]:
        return {"from": as_json(self.source), "over": as_json(self.over), "to": as_json(self.target)}


class LineBoard(Board):
    triples: tuple[Line, ...]  # each line once, with its lower end first
    coordinates: tuple[Point, ...] | None

    @property
    def packed_lines(self) -> bytes:
        return bytes(hole for line in self.triples for hole in line)

    @property
    def points(self) -> tuple[Point, ...] | None:
        return self.coordinates

    @cached_property
    def _middles(self) -> dict[tuple[Hole, Hole], list[Hole]]:
        """For two holes in either order, the middle hole of each line that has those two as its ends."""
        middles: dict[tuple[Hole, Hole], list[Hole]] = {}
        for first, middle, end in ([self.holes[i] for i in line] for line in self.triples):
            middles[end, first] = middles[first, end] = [*middles.get((first, end), ()), middle]
        return middles

    def jumps_at(self, numbers: Iterable[int]) -> Jumps:
        ways = (self.triples[number >> 1][:: 1 if number & 1 else -1] for number in numbers)
        return tuple(self._jump(*(self.holes[i] for i in way)) for way in ways)

    def _jump(self, source: Hole, over: Hole, target: Hole) -> Jump:
        passing = f"over {self.name(over)} " if len(self._middles[source, target]) > 1 else ""
        return LineJump(source, over, target, f"{passing}to {self.name(target)}")

    def along_lines(self, jumps: Jumps) -> bytes | None:
        if all(over in self._middles.get((source, target), ()) for source, over, target, _ in jumps):
            return self.indices(hole for jump in jumps for hole in jump[:3])
        return None

    def jump(self, source: Hole, target: Hole, over: Hole = None) -> Jump:
        middles = self._middles.get((source, target), [])
        if not middles:
            raise self.illegal(source, target, "no line has them for its ends")
        names = listed(list(map(self.word, middles)))
        if over is None and len(middles) > 1:
            example = self._jump(source, middles[0], target)
            ends = f"{self.word(source)}-{self.word(target)}"
            raise PuzzleError(f"{ends} may jump over {names}: say which, as in {example}")
        if over is not None and over not in middles:
            raise self.illegal(source, target, f"the hole between them is {names}")
        return self._jump(source, middles[0] if over is None else over, target)

    def read_jump(self, jump: object) -> Jump:
        """From "a-c" or "a-[b]-c", or from two or three labels."""
        holes = jump
        if isinstance(jump, str):
            found = re.fullmatch(rf"({WORD})(?:-\[({WORD})\])?-({WORD})", jump.strip())
            holes = found and [unquoted(word) for word in found.groups() if word]
        if not isinstance(holes, list | tuple) or len(holes) not in (2, 3):
            raise PuzzleError(f"a jump names its ends, as a-c does, or is a-[b]-c; not {quoted(jump)}")
        source, *over, target = map(self.place, holes)
        return self.jump(source, target, *over)

    def key(self, hole: Hole) -> str:
        return label_text(hole)

    def word(self, hole: Hole) -> str:
        return label_word(hole)

    @cached_property
    def _by_text(self) -> dict[str, Hole]:
        return {label_text(hole): hole for hole in self.holes}

    def place(self, value: object, role: str = "hole") -> Hole:
        """The value is a label, or a label's text. Spaces around the text, or in a tuple, do not count."""
        text = label_text(as_label(value))
        for spelling in (text, text.strip(), "".join(text.split()) if text.startswith("(") else ""):
            if spelling in self._by_text:
                return self._by_text[spelling]
        raise PuzzleError(f"the {role} {quoted(value)} is not one of the board's labels")

    def written(self, pegs: Collection[Hole]) -> dict[str, Any]:
        holes = list(map(as_json, self.holes))
        found = {"holes": holes, "lines": [[holes[i] for i in line] for line in self.triples]}
        coordinates = {"coordinates": list(map(list, self.points))} if self.points else {}
        return found | coordinates | {"pegs_at": self.written_position(pegs)}

    def written_hole(self, hole: Hole) -> Any:
        return as_json(hole)

    def plain(self, pegs: Collection[Hole]) -> list[str]:
        """Such a board has no rows, so this lists the full holes and the empty ones."""
        holes = {"pegs": pegs, "empty": set(self.holes).difference(pegs)}
        return [f"{kind}: {', '.join(map(self.word, self.in_order(holes[kind])))}".strip() for kind in holes]
