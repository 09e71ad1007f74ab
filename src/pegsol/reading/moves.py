"""Reads a player's moves. Of the board's notations, it takes the one under which all the moves are legal."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, product
from typing import Any, NamedTuple

from pegsol.model import (
    CENTRE,
    DIRECTIONS,
    Board,
    Hole,
    IllegalJump,
    Jump,
    Jumps,
    LatticeBoard,
    Puzzle,
    PuzzleError,
    hole_name,
    is_integer,
    listed,
    parse_hole,
    quoted,
    replay,
)
from pegsol.model.line_board import WORD, unquoted
from pegsol.reading.files import check_length, read_text
from pegsol.reading.names import named_puzzle
from pegsol.reading.picture import as_python
from pegsol.reading.settings import check_form, is_hole

# How far a move got before it failed.
_UNREADABLE, _NO_SUCH_HOLE, _ILLEGAL = range(3)

MOST_MOVE_SYMBOLS = 20_000  # the longest game takes about a thousand
_ENGLISH_LETTERS = "abcdefghijklmnopxPONMLKJIHGFEDCBA"  # in reading order
_FORMS = "write a move as d2-d4, as 5-17, or as 1,3 down"

_GAP = r"[ \t]{0,20}"
_NUMBER = r"\d{1,4}(?!\d)"
_PAIR = rf"\d{{1,4}}(?!\d){_GAP}[, \t]{_GAP}\d{{1,4}}(?!\d)"
_NAME = rf"(?:{'|'.join(CENTRE)})\b|[a-z]{{1,4}}\d{{1,7}}"
_CELL = rf"[(\[]{_GAP}{_PAIR}{_GAP}[)\]]"
# What joins two holes: d2-d4, d2 -> d4, peg 5 jumps over 10 into hole 17.
_NOUN = r"(?:(?:hole|peg|position)[ \t]+)?"
_WORD = rf"\b(?:jumps[ \t]+)?(?:to|into|over|jumps|jumping|takes)\b{_GAP}{_NOUN}"
_LINK = rf"{_GAP}(?:-{{0,2}}>>?|=>|[-:\u2013\u2014\u2192]|,?{_GAP}{_WORD}){_GAP}"
_DIRECTION = r"(?:(?:up|down)-(?:left|right)|up|down|left|right)\b"
# What stands between moves: separators, comments, "1." and "Step 1:".
_FILLER = r"(?:from|steps?|moves?|jumps?|hops?|peg|hole|then|and)\b(?:[ ]\#?\d+:)?"
# Moves as a program prints them: hop(6, 3, 1), new Move{5, 2, 0} or Move(start=5, over=2, end=0).
_CALLED = r"""\b(?:new[ ])?[a-z_][\w.]{0,30}(?=[(\[{][ "']{0,9}[\w ='"]{1,30},)"""
_FIELD = r"\b[a-z_]{2,30}[ ]?=(?!>)"
_SKIP = (
    rf"""[\s,;/"']+ | \#\d+[.):]? | \#.* | \d{{1,4}}[.):](?=\s|[a-z(]) | {_CALLED} | {_FIELD} | {_FILLER}"""
)
_LOOSE_CELL = rf"\(?{_GAP}\d{{1,4}}[, \t]{{1,20}}\d{{1,4}}{_GAP}\)?"  # before a direction: 1 3 down

# On a board of lines, holes have only their labels.
_LABEL_LINK = r"[ \t]*(?:->|-|>)[ \t]*|[ \t]+to[ \t]+"
# Where a peg goes: `-c`, `-[b]-c` or `over b to c`.
_LANDING = rf"(?:(?:{_LABEL_LINK})\[({WORD})\]|[ \t]+over[ \t]+({WORD}))?(?:{_LABEL_LINK})({WORD})"
_LABEL_SKIP = r"(?:\#.*|(?m:^)[ \t]*\d+\.[ \t]|[\s,;])*"  # comments, move numbers and separators
_LABEL_FORMS = "write a move as a-c, or as a-[b]-c to name the hole between"


class Move(NamedTuple):
    jumps: Iterable[Jump]  # read one at a time, so this may raise PuzzleError
    text: str | None = None  # for an error to quote. With None, the error counts jumps and not moves
    word_error: str | None = None  # said in place of any other error, if this may be a word and no move


class NoSuchHole(IllegalJump):
    """A move whose form could be read names a hole that the board lacks."""


class _Attempt(NamedTuple):
    """The moves as one notation reads them, up to the first that fails."""

    jumps: Jumps
    error: PuzzleError | None = None
    stage: int = _UNREADABLE


def read_moves(puzzle: Puzzle, moves: object) -> Jumps:
    """The jumps, once the rules have allowed each. An error names the move, counting from 1."""
    parts = list(islice(_parts(puzzle.board, moves), MOST_MOVE_SYMBOLS + 1))
    _check_symbol_count(len(parts))
    for part in parts:
        check_form(puzzle, "" if isinstance(part, Jump) else part)
    attempts = [(notation, _play(puzzle, read)) for notation, read in _readings(puzzle.board, parts)]
    legal: dict[Jumps, str] = {}
    for notation, attempt in attempts:
        # pegsol itself numbers holes from 1, and must read what it writes. So FROM_0 is only a last resort.
        if attempt.error is None and not (legal and notation == FROM_0.name):
            legal.setdefault(attempt.jumps, notation)
    if len(legal) > 1:
        options = "".join(f"\n  as {name}: {' '.join(map(str, jumps))}" for jumps, name in legal.items())
        raise PuzzleError(f"the moves are legal in more than one notation: write one of these{options}")
    if legal:
        ((jumps, notation),) = legal.items()
        names_hole_0 = any(puzzle.holes[0] in jump[:3] for jump in jumps)
        if notation == FROM_0.name and len(jumps) < 3 and not names_hole_0:  # it may be legal by chance
            names = " ".join(map(str, jumps))
            raise PuzzleError(f"the moves are legal only with holes numbered from 0: for that, write {names}")
        return jumps
    # The notation that got furthest is the likeliest to be the player's.
    notation, furthest = max(attempts, key=lambda each: (len(each[1].jumps), each[1].stage))
    error = furthest.error or PuzzleError()
    if notation == FROM_0.name:
        advice = "Your holes seem to be numbered from 0, but pegsol's messages and options count from 1"
        raise type(error)(f"{error}. {advice}")
    if len(tried := dict(attempts)) > 1:
        raise type(error)(f"{error}. The moves were tried as {listed(tried, 'and')}")
    raise error


def _parts(board: Board, moves: Any) -> Iterator[Any]:
    """Each part is a text of moves, a Jump, or a list of one jump's holes."""
    moves = read_text(moves) if isinstance(moves, os.PathLike) else as_python(moves)
    is_one = isinstance(moves, str | Mapping | Jump) or not isinstance(moves, Iterable)
    if is_one or (isinstance(moves, tuple | list) and _is_one_jump(board, moves)):
        moves = [moves]
    for part in moves:
        if isinstance(part, Mapping) and part.keys() >= {"from", "to"}:  # as `Jump.to_dict()` writes it
            part = [part[key] for key in ("from", "over", "to") if key in part]
        yield part


def _is_one_jump(board: Board, items: Sequence[object]) -> bool:
    """Whether a list holds the holes of one jump, and not several moves."""
    if isinstance(board, LatticeBoard):
        return len(items) in (2, 3) and all(is_integer(item) or is_hole(board, item) for item in items)
    return bool(items) and all(is_hole(board, item) for item in items)


def _play(puzzle: Puzzle, moves: Iterable[Move]) -> _Attempt:
    played: list[Jump] = []
    for number, move in enumerate(moves, 1):
        try:
            for jump in move.jumps:
                puzzle = replay(puzzle, [jump])
                played.append(jump)
        except PuzzleError as error:
            where = f"jump {len(played) + 1}" if move.text is None else f"move {number}, {quoted(move.text)}"
            if move.word_error and not played:
                return _Attempt((), PuzzleError(f"{where}: {move.word_error}"))
            if not isinstance(error, IllegalJump):
                return _Attempt(tuple(played), PuzzleError(f"{where}: {error}"))
            stage = _NO_SUCH_HOLE if isinstance(error, NoSuchHole) else _ILLEGAL
            return _Attempt(tuple(played), IllegalJump(f"{where}: {error}"), stage)
    return _Attempt(tuple(played))


def _check_symbol_count(count: int) -> None:
    if count > MOST_MOVE_SYMBOLS:
        raise PuzzleError(f"the moves are too long: the limit is {MOST_MOVE_SYMBOLS:,} symbols")


def _readings(board: Board, parts: list[Any]) -> Iterator[tuple[str, Iterable[Move]]]:
    """Each notation that the moves may be in: its name, and the moves as it reads them."""
    if not isinstance(board, LatticeBoard):
        yield "labels", [Move(jump for part in parts for jump in _jumps_by_labels(board, part))]
        return
    parts = list(map(_jump_or_text, parts))
    text = "\n".join(part for part in parts if isinstance(part, str))
    check_length(text)
    _check_symbol_count(len(re.sub(r"#.*|\s+", "", text)))
    # A colon or > may join a move's holes, or part the moves: `b4:d4`, `d2-d4 > f3-d3`.
    parted = [re.sub(r"(?<![-=>])>+|:", " ", part) if isinstance(part, str) else part for part in parts]
    texts = [parts] if parted == parts else [parts, parted]
    notations = _notations_for(board) if text else NOTATIONS[:1]  # a Jump is the same in every notation
    for written, notation, loose in product(texts, notations, (2, 3)):
        yield notation.name, _moves_in(board, written, notation, loose)


def _jumps_by_labels(board: Board, part: Any) -> Iterator[Jump]:
    if not isinstance(part, str):
        yield board.read_jump(part[:3] if isinstance(part, Jump) else part)
        return
    _check_symbol_count(len(part))
    gap, word, landing = map(re.compile, (_LABEL_SKIP, WORD, _LANDING))
    at = 0
    while (at := gap.match(part, at).end()) < len(part):  # type: ignore[union-attr]
        first = word.match(part, at)
        if not (first and landing.match(part, first.end())):
            raise PuzzleError(f"cannot read {quoted(part[at:].split()[0])}: {_LABEL_FORMS}")
        source, at = board.place(unquoted(first[0])), first.end()
        while found := landing.match(part, at):
            *over, target = (board.place(unquoted(label)) for label in found.groups() if label)
            yield board.jump(source, target, *over)
            source, at = target, found.end()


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


class MoveNotation(NamedTuple):
    """A way to write a hole."""

    name: str
    pattern: str
    read: Callable[[Board, str], Hole]
    joined: bool = False  # holes may follow each other with nothing between


def _by_place(board: Board, text: str) -> Hole:
    """A name or a number, or a row and a column from 0."""
    if pair := re.fullmatch(r"[(\[ \t]*(\d+)[, \t]+(\d+)[)\] \t]*", text):
        return int(pair[1]), int(pair[2])
    try:
        return board.place(text)
    except PuzzleError as error:
        raise NoSuchHole(str(error)) from None


def _by_place_from_1(board: Board, text: str) -> Hole:
    row, column = _by_place(board, text)
    return (row, column) if text[0].isalpha() else (row - 1, column - 1)


def _by_digits(board: Board, text: str) -> Hole:
    return board.hole((int(text[0]) - 1, int(text[1]) - 1)) if text.isdigit() else _by_place(board, text)


def _by_number_from_0(board: Board, text: str) -> Hole:
    if int(text) >= len(board.holes):
        raise NoSuchHole(f"there is no hole {text}: they run from 0 to {len(board.holes) - 1}")
    return board.holes[int(text)]


def _by_letter(board: Board, text: str) -> Hole:
    return board.holes[_ENGLISH_LETTERS.index(text.replace("X", "x"))]


NOTATIONS = (
    MoveNotation(
        "hole names or numbers", f"{_NAME}|{_CELL}|{_NUMBER}", _by_place
    ),  # d2-d4, (1,3)-(3,3), 5-17
    MoveNotation("row and column digits", rf"{_NAME}|[1-9][1-9](?!\d)", _by_digits),  # 24-44
    MoveNotation("rows and columns from 0", f"{_NAME}|{_PAIR}", _by_place),  # 1,3-3,3
    MoveNotation("rows and columns from 1", f"{_NAME}|{_CELL}|{_PAIR}", _by_place_from_1),  # 2 4 4 4
    MoveNotation("pairs of hole numbers", _NUMBER, _by_place),  # (5, 17), (12, 10)
)
ENGLISH_LETTERS = MoveNotation(
    "the English board's letters", "(?a:[a-px])", _by_letter, joined=True
)  # e-x, ex
TRIANGLE_LETTERS = (
    MoveNotation("hole letters", r"(?a:\b[a-z]\b)", _by_place),  # F-A, F C A
    MoveNotation("hole letters", "(?a:[a-z])", _by_place, joined=True),  # FCA
)
FROM_0 = MoveNotation("hole numbers from 0", _NUMBER, _by_number_from_0)  # 5-0


def _notations_for(board: LatticeBoard) -> list[MoveNotation]:
    notations = list(NOTATIONS)
    if board.holes == named_puzzle("english").holes:
        notations.append(ENGLISH_LETTERS)
    if board.letters:
        notations += TRIANGLE_LETTERS
    return [*notations, FROM_0] if board.lattice.endswith("triangular") else notations


def _moves_in(board: Board, parts: list[Jump | str], notation: MoveNotation, loose: int) -> Iterator[Move]:
    """`loose` holes side by side, with no dashes or words between them, are one jump: 5 17, or 5 10 17."""
    for part in parts:
        if isinstance(part, Jump):
            yield Move([part], str(part))
            continue
        for token in _tokens(notation, loose).finditer(part):
            if token.lastgroup not in ("skip", "bracket"):
                # "hello" is made of holes' letters. "FCB" is no word, and its error should give the rule.
                is_triple = len(token[0]) == 3 and token[0].isupper()
                may_be_word = notation.joined and token[0].isalpha() and not is_triple
                yield Move(_jumps(board, token, notation), token[0], _FORMS if may_be_word else None)


@cache
def _tokens(notation: MoveNotation, loose: int) -> re.Pattern[str]:
    hole = f"(?:{notation.pattern})"
    if notation.joined:
        side_by_side = rf"{hole}{{2,}}(?![a-z])"
    else:
        side_by_side = rf"""{hole} (?:(?:[ \t,"']|{_FIELD}){{0,20}}{hole}){{{loose - 1}}}"""
    return re.compile(
        rf"""(?P<skip> (?:{_SKIP})+ )
        | (?P<start> {_LOOSE_CELL} | {hole} ) (?P<directions> (?:[ \t,]{{1,20}}{_DIRECTION})+ )
        | (?P<chain> {hole} (?:{_LINK}{hole})+ | {side_by_side} )
        | (?P<bracket> [()\[\]{{}}.:]+ ) | \S+""",
        re.VERBOSE | re.IGNORECASE,
    )


def _jumps(board: Board, move: re.Match[str], notation: MoveNotation) -> Iterator[Jump]:
    if move["chain"]:
        words = re.finditer(rf"{_WORD}|({notation.pattern})", move["chain"], re.IGNORECASE)
        holes = (notation.read(board, word[1]) for word in words if word[1])
        yield from _along(board, holes, says_over="over" in move["chain"].lower())
    elif move["start"]:
        steps = {name: step for step, name in DIRECTIONS[board.lattice].items()}
        is_cell = re.search(r"\d[, \t]+\d", move["start"])
        read = _by_place if is_cell else notation.read
        row, column = read(board, move["start"])
        for direction in re.findall(_DIRECTION, move["directions"].lower()):
            if direction not in steps:
                raise IllegalJump(f"on the {board.lattice} lattice pegs jump {', '.join(steps)}")
            down, across = steps[direction]
            jump = board.jump((row, column), (row + 2 * down, column + 2 * across))
            row, column = jump.target
            yield jump
    else:
        raise PuzzleError(_FORMS)


def _along(board: Board, holes: Iterator[Hole], says_over: bool) -> Iterator[Jump]:
    """One peg's jumps. The hole that is jumped over may stand before a landing, or after the last one."""
    if (at := next(holes, None)) is None:  # a word such as "to", whose letters passed for holes
        raise PuzzleError(_FORMS)
    over = jump = None
    for hole in holes:
        if over is None and (hole[0] - at[0], hole[1] - at[1]) in DIRECTIONS[board.lattice]:
            over = hole
            continue
        jump = board.jump(at, hole)
        if over not in (None, jump.over):
            raise board.illegal(at, hole, f"the hole between them is {board.name(jump.over)}")
        yield jump
        at, over = hole, None
    if over is not None and not (jump and jump.over == over):
        beyond = 2 * over[0] - at[0], 2 * over[1] - at[1]  # `6 over 3` leaves the landing out
        yield board.jump(at, beyond if says_over else over)
