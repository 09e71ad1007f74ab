"""Reads what goes with a board: another start, the kept peg, and the goal."""

import os
import re
from collections.abc import Callable, Mapping
from itertools import compress, product
from shlex import quote
from typing import Any

from pegsol.model import ANYWHERE, MAX_HOLES, Goal, Position, Puzzle, PuzzleError, is_row, quoted, with_goal
from pegsol.model.lattice_board import LatticeBoard
from pegsol.reading.ambiguity import Choice, Unclear
from pegsol.reading.legend import Legend
from pegsol.reading.outlines import size_of
from pegsol.reading.picture import TURNED, Picture, Request
from pegsol.reading.sources import read_board_file, read_source
from pegsol.reading.tidy import narrow
from pegsol.reading.tokens import check_form, tokenizer_for

MOST_HOLES_WITH_KEEP = 121  # the other bits of a position say where the kept peg is
_KEYWORD = re.compile(r"(?is)\s*(?:(complement)\s*|(one[-_ ]?of|at[-_ ]?most|reach)(?:\s*[:\s](.*))?)")
# What messages call the holes of each setting.
_ROLES = {"vacancy": "vacancy", "pegs_at": "peg", "keep": "kept peg", "goal": "goal"}

ReadRecord = Callable[[Mapping[str, Any]], Puzzle]  # reads a puzzle's JSON


def _choice(about: str, key: str, value: str) -> Choice:
    return Choice(about, f"--{key.replace('_', '-')} {quote(value)}", {key: value})


def read_holes(puzzle: Puzzle, value: object, key: str, prefix: str = "") -> Position:
    """The holes that the setting `key` names. A `prefix` such as "reach:" stands before them."""
    board, role, tokenizer = puzzle.board, _ROLES[key], tokenizer_for(puzzle)
    if isinstance(value, str) and isinstance(board, LatticeBoard):
        value = narrow(value)
    check_form(puzzle, value)
    if meanings := tokenizer.meanings(value, key):
        choices = [_choice(about, key, prefix + written) for about, written in meanings]
        raise Unclear(f"the {role} {quoted(value)} may be two holes, or a row and a column", choices)
    if not (items := tokenizer.holes(value, role)):
        raise PuzzleError(f"no {role} is named")
    if is_row(items):
        if len(items) != len(board.holes):
            raise PuzzleError(f"the row has {len(items)} booleans, for {len(board.holes)} holes")
        return frozenset(compress(board.holes, items))
    holes = [board.hole(item, role) for item in items]
    if len(set(holes)) < len(holes):
        raise PuzzleError(f"the {role} {board.name(max(holes, key=holes.count))} is named twice")
    return frozenset(holes)


def restarted(puzzle: Puzzle, vacancy: object, pegs_at: object) -> Puzzle:
    """The puzzle with another start. A goal that only came with a board's name goes with the old start."""
    if vacancy is None:
        pegs = read_holes(puzzle, pegs_at, "pegs_at")
    else:
        pegs = frozenset(puzzle.holes) - read_holes(puzzle, vacancy, "vacancy")
    return (with_goal(puzzle, ANYWHERE) if puzzle.goal_is_default else puzzle)._replace(pegs=pegs)


def with_kept_peg(puzzle: Puzzle, keep: object) -> Puzzle:
    """With `keep` None, the puzzle has a new start, and the peg that its old start kept is in question."""
    if isinstance(keep, str) and keep == "none" and keep not in puzzle.board.index:
        return puzzle._replace(keep=None)
    if keep is None:
        pegs = sorted(puzzle.pegs, key=lambda hole: (hole != puzzle.keep, puzzle.board.index[hole]))
        choices = [
            _choice(f"keep {puzzle.board.name(hole)}", "keep", puzzle.board.word(hole)) for hole in pegs
        ]
        choices.insert(int(puzzle.keep in pegs), _choice("keep no peg", "keep", "none"))
        raise Unclear("the old start had a peg that must be kept, and the new one names none", choices)
    holes = read_holes(puzzle, keep, "keep")
    if len(holes) != 1:
        raise PuzzleError(f"just one peg can be kept, not {quoted(keep)}")
    (hole,) = holes
    if hole not in puzzle.pegs:
        raise PuzzleError(f"there is no peg in {puzzle.board.name(hole)} to keep")
    if len(puzzle.holes) > MOST_HOLES_WITH_KEEP:
        count = len(puzzle.holes)
        raise PuzzleError(f"with a kept peg the limit is {MOST_HOLES_WITH_KEEP} holes, not {count}")
    return puzzle._replace(keep=hole)


def read_goal(start: Puzzle, goal: object, legend: Legend | None, read: ReadRecord) -> Goal:
    board = start.board
    if isinstance(goal, Goal):
        if not goal.holes <= board.index.keys():
            raise PuzzleError("the goal names holes that the board does not have")
        goal, start = goal.written(board), start._replace(misleading="")
    if isinstance(goal, str) and _KEYWORD.fullmatch(goal):
        return _keyword_goal(start, goal)
    if isinstance(goal, Puzzle) and goal.holes == board.holes:
        pegs = goal.pegs
    elif tokenizer_for(start).is_holes(goal, legend):
        pegs = read_holes(start, goal, "goal")
    else:
        pegs = _pictured_pegs(start, goal, legend, read)
    if not pegs:
        raise PuzzleError("the goal has no pegs, but a jump always leaves one")
    return Goal(pegs)


def _pictured_pegs(start: Puzzle, goal: object, legend: Legend | None, read: ReadRecord) -> Position:
    board = start.board

    def fits(found: Puzzle | Picture) -> bool:
        """A matrix of 0 and 1 has no symbol for no hole, so it covers the board's whole rectangle."""
        rectangle = tuple(product(*map(range, size_of(board.holes))))
        return found.holes in (board.holes, rectangle) and found.pegs <= board.index.keys()

    try:
        goal = read_board_file(goal) if isinstance(goal, os.PathLike) else goal
        try:
            found = read_source(goal, Request(legend, board.lattice, is_goal=True))
        except PuzzleError:  # a goal may have other symbols than its start
            found = read_source(goal, Request(None, board.lattice, is_goal=True))
        found = found if isinstance(found, Puzzle | Picture) else read(found)
    except Unclear as unclear:
        drafts = [(each.about, each.settings["board"]) for each in unclear.choices]
        rows = [(about, "/".join(board.plain(draft.pegs))) for about, draft in drafts if fits(draft)]
        if choices := [_choice(about, "goal", written) for about, written in rows]:
            raise Unclear(f"in the goal, {unclear}", choices) from None
        found = drafts[0][1]
    except PuzzleError as error:
        raise PuzzleError(f"in the goal, {error}") from None
    if isinstance(found, Picture) and (start.misleading == TURNED) != (found.misleading == TURNED):
        raise PuzzleError("the rows count upward in one picture and not in the other: name the goal's holes")
    if not fits(found):
        raise PuzzleError("the goal's picture does not have the same holes as the board")
    return found.pegs


def _keyword_goal(start: Puzzle, text: str) -> Goal:
    """The simplest kind of goal that means the same, so that format 1 can hold it if possible."""
    board = start.board
    complement, word, rest = _KEYWORD.findall(text)[0]
    kind = re.sub("[-_ ]", "", (complement or word).lower())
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
    holes = read_holes(start, rest, "goal", f"{word}:")
    if kind == "reach":
        return Goal(holes, "reach")
    return Goal(holes) if len(holes) == 1 else Goal(holes, "one-of")
