"""Reads what goes with a board: holes, another start, the kept peg, and the goal."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import compress, islice, product
from shlex import quote
from typing import Any

from pegsol.model import (
    ANYWHERE,
    CENTRE,
    HOLE_NAME,
    MAX_HOLES,
    ROW_AND_COLUMN,
    Board,
    Goal,
    LatticeBoard,
    Position,
    Puzzle,
    PuzzleError,
    hole_name,
    is_integer,
    is_row,
    parse_hole,
    quoted,
    with_origin,
)
from pegsol.model.line_board import unquoted
from pegsol.reading.ambiguity import Choice, Unclear
from pegsol.reading.files import narrow, read_board_file
from pegsol.reading.names import is_words, meanings
from pegsol.reading.picture import MAX_SIDE, NO_RED_FROG, TURNED, Legend, Picture, Request, as_python
from pegsol.reading.shapes import size_of

MOST_HOLES_WITH_KEEP = 121  # the other bits of a position say where the kept peg is
_GOAL_KEYWORD = r"(?is)\s*(?:(complement)\s*|(one[-_ ]?of|at[-_ ]?most|reach)(?:\s*[:\s](.*))?)"
# What messages call the holes of each setting.
_ROLES = {"vacancy": "vacancy", "pegs_at": "peg", "keep": "kept peg", "goal": "goal"}
_HOLE = rf"(?i){HOLE_NAME}|{ROW_AND_COLUMN}|[1-9][0-9]*|{'|'.join(CENTRE)}"
# One item of a string that lists holes: on a lattice, and on a board of lines.
_ITEM, _LABEL_ITEM = rf"{ROW_AND_COLUMN}|[^\s,;()\[\]]+", r'"(?:[^"\\]|\\.)*"|\([^()]*\)|[^\s,;]+'

ReadSource = Callable[[object, Request], Puzzle | Picture]


def _choice(about: str, key: str, value: str) -> Choice:
    return Choice(about, f"--{key.replace('_', '-')} {quote(value)}", {key: value})


def check_form(puzzle: Puzzle, value: object) -> None:
    """Refuses holes that are written in a form that would go against the labels of the puzzle's picture."""
    if puzzle._origin.misleading and re.search(puzzle._origin.misleading, str(value).lower()):
        why = f"by the picture's own labels, {quoted(value)} may not mean what it means to pegsol"
        raise PuzzleError(f"{why}: take the labels out, or write holes by names that they show, such as c3")


def is_hole(board: Board, value: object) -> bool:
    """Whether the value is one of a board's labels, or on a lattice is a text with the form of one hole."""
    if isinstance(board, LatticeBoard):
        letters = list(board.letters)
        return isinstance(value, str) and bool(re.fullmatch(_HOLE, value) or value.lower() in letters)
    with suppress(PuzzleError):
        return board.place(value) in board.index
    return False


def _read_holes(puzzle: Puzzle, value: object, key: str, prefix: str = "") -> Position:
    """The holes that the setting `key` names. A `prefix` such as "reach:" stands before them."""
    board, role = puzzle.board, _ROLES[key]
    if isinstance(board, LatticeBoard):
        value = narrow(value) if isinstance(value, str) else value
        check_form(puzzle, value)
        _ask_if_pair(board, value, key, prefix)
        items = _lattice_holes(board, value, role)
    else:
        items = _labels(board, value)
    if not items:
        raise PuzzleError(f"no {role} is named")
    if is_row(items):
        if len(items) != len(board.holes):
            raise PuzzleError(f"the row has {len(items)} booleans, for {len(board.holes)} holes")
        return frozenset(compress(board.holes, items))
    holes = [board.hole(item, role) for item in items]
    if len(set(holes)) < len(holes):
        raise PuzzleError(f"the {role} {board.name(max(holes, key=holes.count))} is named twice")
    return frozenset(holes)


def _ask_if_pair(board: LatticeBoard, value: object, key: str, prefix: str) -> None:
    """Two bare numbers may be one hole or two. A Python pair is one hole, but one peg is no puzzle."""
    if isinstance(value, str):
        found = re.fullmatch(r"\s*([0-9]{1,3})[\s,]{1,9}([0-9]{1,3})[\s,]*", value)
        pair = found and (int(found[1]), int(found[2]))
    else:
        pair = parse_hole(value) if key == "pegs_at" and isinstance(value, list) else None
    if not pair or (board.height == 1 and pair[0]):
        return
    row, column = pair
    choices = []
    if pair in board.index:
        choices.append(_choice("a row and a column, from 0", key, f"{prefix}({row},{column})"))
    if (from_1 := (row - 1, column - 1)) in board.index and isinstance(value, str):
        choices.append(_choice("a row and a column, from 1", key, prefix + hole_name(from_1)))
    if choices:
        choices.append(_choice("two holes, by their numbers", key, f"{prefix}{row};{column}"))
        raise Unclear(f"the {_ROLES[key]} {quoted(value)} may be two holes, or a row and a column", choices)


def _lattice_holes(board: LatticeBoard, value: object, role: str) -> list[Any]:
    hole = parse_hole(value)
    if hole and hole not in board.index and not isinstance(value, str) and min(hole) > 0:
        raise PuzzleError(f'the {role} {hole} is off the board: for two holes, write "{hole[0]};{hole[1]}"')
    if len(items := _items(value) if hole is None else [value]) > MAX_HOLES:
        raise PuzzleError(f"more than {MAX_HOLES} holes are named for the {role}")
    return items


def _items(value: object) -> list[Any]:
    if isinstance(value, str):
        return [item[0] for item in islice(re.finditer(_ITEM, value.removeprefix("the ")), MAX_HOLES + 1)]
    value = as_python(value)
    return list(islice(value, MAX_SIDE + 1)) if isinstance(value, Iterable) else [value]


def _labels(board: Board, value: object) -> list[Any]:
    value = as_python(value)
    # JSON has lists for tuples. A list is one label only if its items are not labels themselves.
    is_list_of_labels = isinstance(value, list) and all(is_hole(board, item) for item in value)
    if (is_hole(board, value) and not is_list_of_labels) or isinstance(value, bytes | Mapping):
        return [value]
    if isinstance(value, str):
        return [unquoted(item[0]) for item in islice(re.finditer(_LABEL_ITEM, value), MAX_HOLES + 1)]
    return _items(value)


def restarted(puzzle: Puzzle, vacancy: object, pegs_at: object) -> Puzzle:
    """The puzzle with another start. A goal that only came with a board's name goes with the old start."""
    if vacancy is None:
        pegs = _read_holes(puzzle, pegs_at, "pegs_at")
    else:
        pegs = frozenset(puzzle.holes) - _read_holes(puzzle, vacancy, "vacancy")
    return puzzle._replace(pegs=pegs, goal=ANYWHERE if puzzle._origin.goal_is_default else puzzle.goal)


def with_kept_peg(puzzle: Puzzle, keep: object) -> Puzzle:
    """With `keep` None, the puzzle has a new start, and the peg that its old start kept is in question."""
    board, count = puzzle.board, len(puzzle.holes)
    if isinstance(keep, str) and keep == "none" and keep not in board.index:
        return puzzle._replace(keep=None)
    if keep is None:
        pegs = sorted(puzzle.pegs, key=lambda hole: (hole != puzzle.keep, board.index[hole]))
        choices = [_choice(f"keep {board.name(hole)}", "keep", board.word(hole)) for hole in pegs]
        choices.insert(int(puzzle.keep in pegs), _choice("keep no peg", "keep", "none"))
        raise Unclear("the old start had a peg that must be kept, and the new one names none", choices)
    holes = _read_holes(puzzle, keep, "keep")
    if len(holes) != 1:
        raise PuzzleError(f"just one peg can be kept, not {quoted(keep)}")
    (hole,) = holes
    if hole not in puzzle.pegs:
        raise PuzzleError(f"there is no peg in {board.name(hole)} to keep")
    if count > MOST_HOLES_WITH_KEEP:
        raise PuzzleError(f"with a kept peg the limit is {MOST_HOLES_WITH_KEEP} holes, not {count}")
    return puzzle._replace(keep=hole, notes=tuple(note for note in puzzle.notes if note != NO_RED_FROG))


def is_any(goal: object) -> bool:
    return isinstance(goal, str) and goal.strip().lower() in ("any", "anywhere")


def read_goal(start: Puzzle, goal: object, legend: Legend | None, read: ReadSource) -> Goal:
    board = start.board
    if is_any(goal):
        return ANYWHERE
    hole = parse_hole(goal)
    if hole in board.index and goal in (hole, board.key(hole)) and not start._origin.misleading:
        return Goal(frozenset([hole]))  # the commonest goal in a batch, so it has a short cut
    if isinstance(goal, Iterator):
        goal = _items(goal)
    if isinstance(goal, Goal):
        if not goal.holes <= board.index.keys():
            raise PuzzleError("the goal names holes that the board does not have")
        goal, start = goal.written(board), with_origin(start, misleading="")
    if isinstance(goal, str) and (keyword := re.fullmatch(_GOAL_KEYWORD, goal)):
        return _keyword_goal(start, keyword[1] or keyword[2], keyword[3] or "")
    if isinstance(goal, Puzzle) and goal.holes == board.holes:
        pegs = goal.pegs
    elif isinstance(board, LatticeBoard) and not _is_meant_as_holes(board, goal, legend):
        pegs = _pictured_pegs(start, goal, legend, read)
    else:
        pegs = _read_holes(start, goal, "goal")
    if not pegs:
        raise PuzzleError("the goal has no pegs, but a jump always leaves one")
    return Goal(pegs)


def _is_meant_as_holes(board: LatticeBoard, goal: object, legend: Legend | None) -> bool:
    """Whether a goal lists holes, and is no picture."""
    if isinstance(goal, bytes | Mapping):  # an image, or a puzzle's JSON
        return False
    if not isinstance(goal, Iterable):
        return is_integer(goal) or isinstance(goal, float | bool)
    items = _items(goal)
    are_holes = all(is_hole(board, item) for item in items)
    if isinstance(goal, str):
        cells = re.sub(r"[\s,;]", "", goal)
        if cells.isdigit() and len(cells) >= len(board.holes) > 2 and len(set(cells)) <= 3:
            return False  # a digit for every hole: "0 0 1"
        # A misspelt hole such as "centr" is no picture. Nor is it a game ID or a board's name.
        is_misspelt = is_words(goal, legend) and not re.search(r"\d:", goal) and not meanings(goal)
        return cells == "0" or are_holes or is_misspelt
    if all(isinstance(item, str) for item in items):
        return are_holes and _is_meant_as_holes(board, " ".join(items), legend)
    if not all(isinstance(item, list | tuple) for item in items):
        return True
    # Pairs are holes, unless they fit as the rows of a board with two columns.
    return all(map(parse_hole, items)) and (board.height, board.width) != (len(items), 2)


def _pictured_pegs(start: Puzzle, goal: object, legend: Legend | None, read: ReadSource) -> Position:
    board = start.board

    def fits(found: Puzzle | Picture) -> bool:
        """A matrix of 0 and 1 has no symbol for no hole, so it covers the board's whole rectangle."""
        rectangle = tuple(product(*map(range, size_of(board.holes))))
        return found.holes in (board.holes, rectangle) and found.pegs <= board.index.keys()

    try:
        goal = read_board_file(goal) if isinstance(goal, os.PathLike) else goal
        try:
            found = read(goal, Request(legend, board.lattice, is_goal=True))
        except PuzzleError:  # a goal may have other symbols than its start
            found = read(goal, Request(None, board.lattice, is_goal=True))
    except Unclear as unclear:
        drafts = [(each.about, each.settings["board"]) for each in unclear.choices]
        rows = [(about, "/".join(board.plain(draft.pegs))) for about, draft in drafts if fits(draft)]
        if choices := [_choice(about, "goal", written) for about, written in rows]:
            raise Unclear(f"in the goal, {unclear}", choices) from None
        found = drafts[0][1]
    except PuzzleError as error:
        raise error._within("in the goal, ") from None
    misleading = found._origin.misleading if isinstance(found, Puzzle) else found.misleading
    if (start._origin.misleading == TURNED) != (misleading == TURNED):
        raise PuzzleError("the rows count upward in one picture and not in the other: name the goal's holes")
    if not fits(found):
        raise PuzzleError("the goal's picture does not have the same holes as the board")
    return found.pegs


def _keyword_goal(start: Puzzle, word: str, rest: str) -> Goal:
    """The simplest kind of goal that means the same, so that format 1 can hold it if possible."""
    board = start.board
    kind = re.sub("[-_ ]", "", word.lower())
    if kind == "complement":
        if len(start.pegs) == len(board.holes):
            raise PuzzleError("the complement of a full board has no pegs, but a jump always leaves one")
        return Goal(frozenset(board.holes) - start.pegs)
    if kind == "atmost":
        if not re.fullmatch(r"[0-9]{1,3}", rest.strip()) or not 1 <= int(rest) <= MAX_HOLES:
            raise PuzzleError(f"at-most takes a number of pegs from 1 to {MAX_HOLES}, not {quoted(rest)}")
        return ANYWHERE if int(rest) == 1 else Goal(frozenset(), "at-most", int(rest))
    if not rest.strip():
        example = ",".join(map(board.word, board.holes[:2]))
        raise PuzzleError(f"this goal needs its holes, as in {word}:{example}")
    holes = _read_holes(start, rest, "goal", f"{word}:")
    if kind == "reach":
        return Goal(holes, "reach")
    return Goal(holes) if len(holes) == 1 else Goal(holes, "one-of")
