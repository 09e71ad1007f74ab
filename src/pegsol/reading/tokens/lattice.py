"""Holes and moves on a `LatticeBoard`, whose holes have names, numbers, and rows and columns."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from pegsol.model import MAX_HOLES, Jump, LatticeBoard, PuzzleError, is_integer, quoted
from pegsol.model.holes import CENTRE, HOLE_NAME, ROW_AND_COLUMN, hole_name, parse_hole
from pegsol.reading.files import check_length
from pegsol.reading.legend import Legend
from pegsol.reading.names import is_words, meanings
from pegsol.reading.picture import MAX_SIDE
from pegsol.reading.tokens.notations import Move, check_symbol_count, moves_in, notations_for

_ITEM = re.compile(rf"{ROW_AND_COLUMN}|[^\s,;()\[\]]+")
_HOLE = re.compile(rf"{HOLE_NAME}|{ROW_AND_COLUMN}|[1-9][0-9]*|{'|'.join(CENTRE)}", re.IGNORECASE)


class LatticeTokenizer(NamedTuple):
    board: LatticeBoard

    def meanings(self, value: Any, key: str) -> list[tuple[str, str]]:
        """Two bare numbers may be one hole or two. A Python pair is one hole, but one peg is no puzzle."""
        if isinstance(value, str):
            found = re.fullmatch(r"\s*([0-9]{1,3})[\s,]{1,9}([0-9]{1,3})[\s,]*", value)
            pair = found and (int(found[1]), int(found[2]))
        else:
            pair = parse_hole(value) if key == "pegs_at" and isinstance(value, list) else None
        if not pair or (self.board.height == 1 and pair[0]):
            return []
        row, column = pair
        meanings = []
        if pair in self.board.index:
            meanings.append(("a row and a column, from 0", f"({row},{column})"))
        if (from_1 := (row - 1, column - 1)) in self.board.index and isinstance(value, str):
            meanings.append(("a row and a column, from 1", hole_name(from_1)))
        return meanings and [*meanings, ("two holes, by their numbers", f"{row};{column}")]

    def holes(self, value: Any, role: str) -> list[Any]:
        hole = parse_hole(value)
        if hole and hole not in self.board.index and not isinstance(value, str) and min(hole) > 0:
            raise PuzzleError(
                f'the {role} {hole} is off the board: for two holes, write "{hole[0]};{hole[1]}"'
            )
        if len(items := _items(value) if hole is None else [value]) > MAX_HOLES:
            raise PuzzleError(f"more than {MAX_HOLES} holes are named for the {role}")
        return items

    def is_holes(self, goal: object, legend: Legend | None) -> bool:
        if isinstance(goal, bytes | Mapping):  # an image, or a puzzle's JSON
            return False
        if not isinstance(goal, Iterable):
            return is_integer(goal) or isinstance(goal, float | bool)
        items = _items(goal)
        if isinstance(goal, str):
            cells = re.sub(r"[\s,;]", "", goal)
            if cells.isdigit() and len(cells) >= len(self.board.holes) > 2 and len(set(cells)) <= 3:
                return False  # a digit for every hole: "0 0 1"
            if cells == "0" or all(map(self._is_hole, items)):
                return True
            # A misspelt hole such as "centr" is no picture. Nor is it a game ID or a board's name.
            return is_words(goal, legend) and not re.search(r"\d:", goal) and not meanings(goal)
        if all(isinstance(item, str) for item in items):
            return all(map(self._is_hole, items)) and self.is_holes(" ".join(items), legend)
        if not all(isinstance(item, list | tuple) for item in items):
            return True
        # Pairs are holes, unless they fit as the rows of a board with two columns.
        return all(map(parse_hole, items)) and (self.board.height, self.board.width) != (len(items), 2)

    def _is_hole(self, text: str) -> bool:
        return bool(_HOLE.fullmatch(text)) or (len(text) == 1 and text.lower() in self.board.letters)

    def is_one_jump(self, items: Sequence[object]) -> bool:
        are_holes = (is_integer(item) or (isinstance(item, str) and self._is_hole(item)) for item in items)
        return len(items) in (2, 3) and all(are_holes)

    def moves(self, parts: list[Any]) -> Iterator[tuple[str, Iterable[Move]]]:
        parts = list(map(_jump_or_text, parts))
        text = "\n".join(part for part in parts if isinstance(part, str))
        check_length(text)
        check_symbol_count(len(re.sub(r"#.*|\s+", "", text)))
        # A colon or > may join a move's holes, or part the moves: `b4:d4`, `d2-d4 > f3-d3`.
        parted = [re.sub(r"(?<![-=>])>+|:", " ", part) if isinstance(part, str) else part for part in parts]
        texts = [parts] if parted == parts else [parts, parted]
        notations = notations_for(self.board)[: None if text else 1]  # a Jump is the same in every notation
        for written, notation, loose in product(texts, notations, (2, 3)):
            yield notation.name, moves_in(self.board, written, notation, loose)


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [item[0] for item in islice(_ITEM.finditer(value.removeprefix("the ")), MAX_HOLES + 1)]
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(islice(value, MAX_SIDE + 1)) if isinstance(value, Iterable) else [value]


def _jump_or_text(part: Any) -> Jump | str:
    if isinstance(part, Jump | str):
        return part
    if isinstance(part, list | tuple) and len(part) in (2, 3):
        return "-".join(map(_hole_text, part))
    raise PuzzleError(f"a move is a Jump or text such as d2-d4, not {quoted(part)}")


def _hole_text(hole: Any) -> str:
    if isinstance(hole, str):
        return hole
    if pair := parse_hole(hole):  # in Python and JSON, a row and a column count from 0
        return hole_name(pair)
    return quoted(int(hole) if is_integer(hole) else hole)
