"""A move as it was written, and the notations in which people write moves on a `LatticeBoard`."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from pegsol.model import CENTRE, DIRECTIONS, Board, Hole, IllegalJump, Jump, LatticeBoard, PuzzleError
from pegsol.reading.names import named_puzzle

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


class Move(NamedTuple):
    jumps: Iterable[Jump]  # read one at a time, so this may raise PuzzleError
    text: str | None = None  # for an error to quote. With None, the error counts jumps and not moves
    word_error: str | None = None  # said in place of any other error, if this may be a word and no move


class NoSuchHole(IllegalJump):
    """A move whose form could be read names a hole that the board lacks."""


def check_symbol_count(count: int) -> None:
    if count > MOST_MOVE_SYMBOLS:
        raise PuzzleError(f"the moves are too long: the limit is {MOST_MOVE_SYMBOLS:,} symbols")


class Notation(NamedTuple):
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
        raise NoSuchHole(error) from None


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
    Notation("hole names or numbers", f"{_NAME}|{_CELL}|{_NUMBER}", _by_place),  # d2-d4, (1,3)-(3,3), 5-17
    Notation("row and column digits", rf"{_NAME}|[1-9][1-9](?!\d)", _by_digits),  # 24-44
    Notation("rows and columns from 0", f"{_NAME}|{_PAIR}", _by_place),  # 1,3-3,3
    Notation("rows and columns from 1", f"{_NAME}|{_CELL}|{_PAIR}", _by_place_from_1),  # 2 4 4 4
    Notation("pairs of hole numbers", _NUMBER, _by_place),  # (5, 17), (12, 10)
)
ENGLISH_LETTERS = Notation("the English board's letters", "(?a:[a-px])", _by_letter, joined=True)  # e-x, ex
TRIANGLE_LETTERS = (
    Notation("hole letters", r"(?a:\b[a-z]\b)", _by_place),  # F-A, F C A
    Notation("hole letters", "(?a:[a-z])", _by_place, joined=True),  # FCA
)
FROM_0 = Notation("hole numbers from 0", _NUMBER, _by_number_from_0)  # 5-0


def notations_for(board: LatticeBoard) -> list[Notation]:
    notations = list(NOTATIONS)
    if board.holes == named_puzzle("english").holes:
        notations.append(ENGLISH_LETTERS)
    if board.letters:
        notations += TRIANGLE_LETTERS
    return [*notations, FROM_0] if board.lattice.endswith("triangular") else notations


def moves_in(board: Board, parts: list[Jump | str], notation: Notation, loose: int) -> Iterator[Move]:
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
def _tokens(notation: Notation, loose: int) -> re.Pattern[str]:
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


def _jumps(board: Board, move: re.Match[str], notation: Notation) -> Iterator[Jump]:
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
