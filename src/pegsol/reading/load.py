"""Turns a question's arguments into a puzzle."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypedDict, Unpack

from pegsol.model import (
    ANYWHERE,
    DIRECTIONS,
    Goal,
    Hole,
    Jump,
    LatticeBoard,
    LatticeName,
    Note,
    Origin,
    Puzzle,
    PuzzleError,
    check_keywords,
    choice,
    quoted,
    replay,
    with_origin,
)
from pegsol.reading.ambiguity import Unclear, settled
from pegsol.reading.files import is_image, read_board_file
from pegsol.reading.names import named_puzzle, read_name
from pegsol.reading.picture import (
    PLAIN,
    SETTINGS,
    Legend,
    Picture,
    Request,
    as_python,
    from_plain,
    is_plain,
    parse_legend,
)
from pegsol.reading.settings import is_any, read_goal, restarted, with_kept_peg
from pegsol.reading.shapes import answerable, on_lattice, with_lattice

PictureLike = str | Sequence[str] | Sequence[Sequence[object]] | Sequence[bool] | os.PathLike[str] | bytes
BoardLike = PictureLike | Puzzle | Mapping[str, Any]
HolesLike = str | int | Hole | Iterable[str | int | Hole]
GoalLike = BoardLike | HolesLike | Goal
LegendLike = str | Sequence[str]
MovesLike = str | os.PathLike[str] | Iterable[Jump | str | Sequence[object] | Mapping[str, object]]

_ANYWHERE_NOTE = Note.of(
    "The last peg may end anywhere: --goal d4 asks for the centre.", "The last peg may end anywhere."
)
# Puzzles often come in runs on one board. If they share the object, they share all that it has worked out.
_shared_board = lru_cache(maxsize=16)(LatticeBoard)


class BoardKeywords(TypedDict, total=False):
    """The keywords of `load` that say how to read a board's holes."""

    lattice: LatticeName | None
    legend: LegendLike | None


class StartKeywords(TypedDict, total=False):
    """The keywords of `load` that set the start and the goal."""

    vacancy: HolesLike | None
    pegs_at: HolesLike | None
    after: MovesLike | None
    goal: GoalLike | None
    keep: str | int | Hole | None


class PuzzleKeywords(BoardKeywords, StartKeywords):
    """All the keywords of `load`."""


def load(board: BoardLike = "english", **keywords: Unpack[PuzzleKeywords]) -> Puzzle:
    """Read a puzzle. Bad input raises `PuzzleError`, and input with several meanings `AmbiguousPuzzle`.

    board: a name, a shape such as "cross:9/3", a picture as one string or as rows, a Path to text or
        to an image, an image's bytes, a Puzzle, or what `to_dict()` gave.
    vacancy: fill the board, then empty these holes. A hole is "d4", its number from 1, "centre", or
        (row, column) from 0. Several are a list, or a string with commas.
    pegs_at: empty the board, then fill these holes. It may be a boolean for each of `puzzle.holes`.
    after: moves to play first, such as "d2-d4 f3-d3".
    goal: "any" for one peg anywhere; the holes of the last pegs; a picture or Puzzle of them;
        "complement"; "one-of:a4,d1"; "at-most:3"; or "reach:e1" for a peg there, whatever else is left.
    lattice: "square", "diagonal", "triangular" or "mirrored-triangular".
    legend: the picture's symbols for the peg, the empty hole and then no hole, such as "o.#" or "o #-".
    keep: the hole of a peg that may jump, but must never be jumped over. It is named before `after`.
        "none" takes the rule away.

    >>> print(pegsol.load("line:5", vacancy="c1", after="a1-c1"))
    ..ooo
    """
    check_keywords(keywords, PuzzleKeywords)
    return loaded(board, keywords)


def loaded(board: BoardLike, keywords: PuzzleKeywords) -> Puzzle:
    """As `load`, but the keywords may include a question's limits."""
    puzzle = read_puzzle(board, keywords)
    sources = board, keywords.get("after"), keywords.get("goal")
    files = [os.path.abspath(each) for each in sources if isinstance(each, os.PathLike)]
    return with_origin(puzzle, files=(*puzzle._origin.files, *files)) if files else puzzle


def from_lines(
    lines: Iterable[Sequence[Any]], *, coordinates: Any = None, **keywords: Unpack[StartKeywords]
) -> Puzzle:
    """A puzzle on any board. A line is three labels, with the middle one second, and is jumped both ways.

    A label is a string, an integer or a tuple of those, and is one hole. `load` explains the keywords.
    coordinates: an (x, y) for each label, with y running down, to draw the board by.
    """
    check_keywords(keywords, StartKeywords)
    return load({"lines": lines, "coordinates": coordinates}, **keywords)


def from_graph(graph: Any, *, coordinates: Any = None, **keywords: Unpack[StartKeywords]) -> Puzzle:
    """As `from_lines`, where every path of two edges is a line.

    graph: a list of edges, or anything with `edges`, as in networkx. The nodes' `pos` are coordinates.
    """
    from pegsol.reading.documents import graph_record

    check_keywords(keywords, StartKeywords)
    return load(
        graph_record(graph) | ({} if coordinates is None else {"coordinates": coordinates}), **keywords
    )


def board_to_fill(board: BoardLike | None, settings: Mapping[str, Any]) -> Puzzle | None:
    """A board and a goal for new puzzles, whatever pegs it has. None is a random board."""
    if (vacancy := settings.get("vacancy")) is not None:
        raise PuzzleError(
            f"a new puzzle gets a start of its own, so it cannot have the vacancy {quoted(vacancy)}"
        )
    if board is None or (isinstance(board, str) and board.strip().lower() == "random"):
        if settings.get("goal") is not None and not is_any(settings["goal"]):
            raise PuzzleError("a goal other than any needs a board")
        if settings.get("legend") is not None:
            parse_legend(settings["legend"])  # refuses a bad legend
        return None
    return read_puzzle(board, settings, any_pegs=True)


def board_to_survey(board: BoardLike, settings: Mapping[str, Any]) -> Puzzle:
    """A full board with no goal, whatever pegs and goal it had."""
    puzzle = read_puzzle(board, settings, any_pegs=True)
    notes = tuple(note for note in puzzle.notes if note != _ANYWHERE_NOTE)
    if puzzle.keep is not None:
        notes += ("A survey keeps no peg: any may be jumped over.",)
    return answerable(puzzle._replace(pegs=frozenset(puzzle.holes), goal=ANYWHERE, keep=None, notes=notes))


def read_puzzle(
    source: object, settings: Mapping[str, Any], any_pegs: bool = False, usual: Legend | None = None
) -> Puzzle:
    """The one puzzle that the source and its settings can mean.

    any_pegs: only the holes matter, so the board may have no pegs.
    usual: the legend of the other pictures in a batch.
    """
    vacancy, pegs_at, after, _, lattice, legend, _ = map(settings.get, SETTINGS)
    if vacancy is not None and pegs_at is not None:
        raise PuzzleError("give the vacancy or the holes with pegs, not both")
    lattice = None if lattice is None else choice(lattice, DIRECTIONS, "lattice")
    legend = None if legend is None else parse_legend(legend)
    is_refilled = any_pegs or vacancy is not None or pegs_at is not None
    try:
        source = read_source(source, Request(legend, lattice, is_refilled, usual=usual))
        if isinstance(source, Puzzle | Picture):
            puzzle = _with_settings(source, lattice, legend, settings)
        else:
            puzzle = read_puzzle(*_unpacked(source, settings, any_pegs), any_pegs, usual)
    except Unclear as unclear:
        return settled(
            unclear, lambda way: read_puzzle(way.get("board", source), {**settings, **way}, any_pegs)
        )
    if not puzzle.pegs and not any_pegs:
        raise PuzzleError("the board has no pegs")
    if after is not None:
        from pegsol.reading.moves import read_moves

        puzzle = replay(puzzle, read_moves(puzzle, after))._replace(notes=puzzle.notes)
    return answerable(puzzle, is_thorough=False) if isinstance(source, Picture) and not any_pegs else puzzle


def read_source(source: object, request: Request) -> Puzzle | Picture | Mapping[str, Any]:
    """The plain form and names are read here. Only other text pays for importing the other readers."""
    if not isinstance(source, list | str):
        if isinstance(source, Puzzle | Picture | Mapping):
            return source
        if type(source) is int and 0 < source < 100:  # a number of holes
            source = str(source)
        source = read_board_file(source) if isinstance(source, os.PathLike) else _as_lists(source)
        if isinstance(source, bytes) and is_image(source):
            from pegsol.reading.images import read_image

            return read_image(source).confirmed(request)
    rows = source
    if isinstance(source, str):
        rows = source.rstrip("\n").split("\n" if "\n" in source else "/")
    if not isinstance(rows, list):
        raise PuzzleError(f"a board is a name, a picture, a Path or a Puzzle, not {quoted(source)}")
    may_be_plain = request.legend in (None, PLAIN) and request.lattice != "hoppers"
    if may_be_plain and set(map(type, rows)) == {str} and is_plain(rows):
        return from_plain(rows)
    if isinstance(source, str) and (named := read_name(source, request.legend)):
        return named

    from pegsol.reading.text import read_any, read_rows

    if isinstance(source, str):
        return read_any(source, request)
    return read_rows(list(map(_as_lists, rows)), request)


def _read_whole(source: object, request: Request) -> Puzzle | Picture:
    """As `read_source`, but a puzzle's JSON is read too."""
    found = read_source(source, request)
    return found if isinstance(found, Puzzle | Picture) else read_puzzle(found, {})


def _as_lists(source: object) -> object:
    """Tuples and NumPy arrays as lists."""
    return list(source) if isinstance(source, tuple) else as_python(source)


def _as_found(found: Puzzle | Picture, lattice: str | None, is_stored: bool) -> Puzzle:
    """The source's own puzzle, on the given lattice. A picture's goal is read later, with the settings."""
    if isinstance(found, Puzzle):
        if lattice is None:
            return found
        if not isinstance(found.board, LatticeBoard):
            raise PuzzleError("a board of lines takes no lattice: its lines say where pegs jump")
        return on_lattice(found, lattice)
    found = found._replace(lattice=lattice) if is_stored and lattice else with_lattice(found, lattice)
    board = _shared_board(found.holes, found.lattice or "square")
    origin = Origin(True, found.lattice is None and not found.is_literal, found.misleading, title=found.title)
    return Puzzle(board, found.pegs, ANYWHERE, found.keep, found.notes, origin)


def _with_settings(
    found: Puzzle | Picture, lattice: str | None, legend: Legend | None, settings: Mapping[str, Any]
) -> Puzzle:
    """The start, the goal and the kept peg. A record with a "format" is pegsol's, so its lattice is right."""
    vacancy, pegs_at, _, goal, _, _, keep = map(settings.get, SETTINGS)
    puzzle = _as_found(found, lattice, is_stored=bool(settings.get("format")))
    legend = found.legend if isinstance(found, Picture) else legend
    if goal is None and isinstance(found, Picture):
        goal, legend = found.goal, PLAIN
    if is_restarted := vacancy is not None or pegs_at is not None:
        puzzle = restarted(puzzle, vacancy, pegs_at)
    if goal is not None:
        origin = puzzle._origin._replace(goal_is_default=False)
        puzzle = puzzle._replace(goal=read_goal(puzzle, goal, legend, _read_whole), _origin=origin)
    elif puzzle._origin.goal_is_default and puzzle.goal.is_anywhere and _is_english(puzzle):
        notes = (note for note in puzzle.notes if note != _ANYWHERE_NOTE)
        puzzle = puzzle._replace(notes=(*notes, _ANYWHERE_NOTE))
    if keep is not None or (is_restarted and puzzle.keep is not None):
        puzzle = with_kept_peg(puzzle, keep)
    return puzzle


def _is_english(puzzle: Puzzle) -> bool:
    return len(puzzle.holes) == 33 and puzzle.board == named_puzzle("english").board


def _unpacked(
    record: Mapping[str, Any], settings: Mapping[str, Any], any_pegs: bool
) -> tuple[object, dict[str, Any]]:
    """A puzzle's JSON as a board and its settings. The caller's replace the record's, but for `after`."""
    from pegsol.reading.documents import check_keys, puzzle_record, read_line_board

    record = puzzle_record(record)
    check_keys(record, SETTINGS)
    given = {key: value for key, value in settings.items() if value is not None and key in SETTINGS}
    replaced = ("vacancy", "pegs_at", "after") if given.keys() & {"vacancy", "pegs_at"} else ()
    given.pop("after", None)
    merged = {key: record.get(key) for key in (*SETTINGS, "format") if key not in replaced} | given
    if "board" in record:
        return record["board"], merged
    board = read_line_board(record)
    has_start = any_pegs or merged.get("vacancy") is not None or merged.get("pegs_at") is not None
    notes = () if has_start else (f"No start is given, so {board.word(board.holes[0])} is empty.",)
    return Puzzle(board, frozenset(board.holes[1:]), ANYWHERE, notes=notes), merged
