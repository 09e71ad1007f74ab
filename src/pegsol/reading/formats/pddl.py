"""Reads the planning competitions' `pegsol` problems."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from pegsol.model import LATTICES, Hole, LatticeBoard, PuzzleError, hole_name, quoted
from pegsol.reading.files import check_unicode
from pegsol.reading.formats.documents import MAX_DEPTH, TOO_DEEP
from pegsol.reading.picture import MAX_MARKS, Picture, from_plain, plain_rows

Nest: TypeAlias = list["str | Nest"]


def read_pddl(text: str) -> Picture | None:
    text = re.sub(r";.*", "", text).lower()
    if not re.match(r"\s*\(\s*define\b", text):
        return None
    check_unicode(text)
    tokens = [token[0] for token in islice(re.finditer(r"[()]|[^\s()]+", text), MAX_MARKS)]
    tree = _nested(tokens)
    lists = [part for part in tree if isinstance(part, list) and part]
    parts = {part[0]: part[1:] for part in lists if isinstance(part[0], str)}
    if not {":init", ":goal"} <= parts.keys():
        raise PuzzleError("this PDDL has no :init and :goal: give the problem's file, not the domain's")
    start, goal = list(_facts(parts[":init"])), list(_facts(parts[":goal"]))
    if any(fact[0] == "last-visited" for fact in start + goal):
        raise PuzzleError("this PDDL problem starts or ends in the middle of a move")
    # Only the sequential domain has move-ended, whatever a copy of it is called.
    domain = "pegsolitaire-sequential" if ("move-ended",) in start else str(*parts.get(":domain", [])[:1])
    cells = _cells(start, ":init")
    places = {name: _place(name) for name in cells}
    if len(set(places.values())) < len(places):
        raise PuzzleError("two PDDL locations have the same row and column")
    picture = from_plain(plain_rows({places[name]: cell for name, cell in cells.items()}))
    names = tuple(sorted(cells, key=places.__getitem__))
    last = _cells(goal, ":goal")
    is_partial = last.keys() < cells.keys() and set(last.values()) == {"o"}
    if not is_partial and (odd := last.keys() ^ cells.keys()):
        rule = f"the PDDL :init and :goal must both say whether {quoted(min(odd))} is free or occupied"
        raise PuzzleError(f"{rule}, unless the goal only says what is occupied")
    written_goal: str | list[str]
    if is_partial:
        reached = (hole_name(hole) for hole, name in zip(picture.holes, names, strict=True) if name in last)
        written_goal = f"reach:{','.join(reached)}"
    else:
        written_goal = plain_rows({places[name]: last[name] for name in last})
    lattice = _lattice(picture.holes, names, {fact[1:] for fact in start if fact[0] == "in-line"})
    return picture._replace(lattice=lattice, goal=written_goal, pddl_names=names, pddl_domain=domain)


def _nested(tokens: list[str]) -> Nest:
    """What stands in the first pair of brackets, with inner brackets as lists."""
    open_lists: list[Nest] = []
    for token in tokens:
        if token == "(":
            open_lists.append([])
            if len(open_lists) > MAX_DEPTH:
                raise PuzzleError(TOO_DEEP)
        elif token != ")":
            open_lists[-1].append(token)
        elif len(open_lists) == 1:
            return open_lists[0]
        else:
            closed = open_lists.pop()
            open_lists[-1].append(closed)
    raise PuzzleError("the brackets do not match: is the text cut short?")


def _facts(items: Nest) -> Iterator[tuple[str, ...]]:
    for item in items:
        if isinstance(item, str) or not item or item[0] == "=":
            continue
        if item[0] == "and":
            yield from _facts(item)
        elif item[0] in ("free", "occupied", "in-line", "move-ended", "last-visited"):
            yield tuple(map(str, item))
        elif item[0] == "preference":
            raise PuzzleError("this net-benefit problem has weighted preferences, and not a fixed goal")
        else:
            raise PuzzleError(f"this PDDL is not a pegsol problem: it uses {quoted(item[0])}")


def _cells(facts: list[tuple[str, ...]], section: str) -> dict[str, str]:
    """For each location's name, "o" if it is occupied and "." if it is free."""
    cells: dict[str, str] = {}
    for predicate, *names in facts:
        cell = {"occupied": "o", "free": "."}.get(predicate)
        if cell and (len(names) != 1 or cells.setdefault(names[0], cell) != cell):
            raise PuzzleError(f"the PDDL {section} is unclear about {quoted(' '.join(names))}")
    return cells


def _place(name: str) -> Hole:
    if not (found := re.fullmatch(r"\D*(\d{1,6})\D+(\d{1,6})", name)):
        raise PuzzleError(f"the PDDL location {quoted(name)} lacks a row and column, as in pos-2-3")
    return int(found[1]), int(found[2])


def _lattice(holes: tuple[Hole, ...], names: tuple[str, ...], lines: set[tuple[str, ...]]) -> str:
    """The lattice whose jumps are exactly those that the problem allows."""
    name = dict(zip(holes, names, strict=True))
    for lattice in LATTICES:
        if lines == {tuple(name[hole] for hole in jump[:3]) for jump in LatticeBoard(holes, lattice).jumps}:
            return lattice
    raise PuzzleError("the PDDL IN-LINE facts are not the jumps of a square, diagonal or triangular lattice")
