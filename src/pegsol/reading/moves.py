"""Reads a player's moves. Of the board's notations, it takes the one under which all the moves are legal."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from pegsol.model import IllegalJump, Jump, Jumps, Puzzle, PuzzleError, listed, quoted, replay
from pegsol.reading.files import read_text
from pegsol.reading.tokens import Tokenizer, check_form, tokenizer_for
from pegsol.reading.tokens.notations import FROM_0, MOST_MOVE_SYMBOLS, Move, NoSuchHole, check_symbol_count

MovesLike = str | os.PathLike[str] | Iterable[Jump | str | Sequence[object] | Mapping[str, object]]

# How far a move got before it failed.
_UNREADABLE, _NO_SUCH_HOLE, _ILLEGAL = range(3)


class _Attempt(NamedTuple):
    """The moves as one notation reads them, up to the first that fails."""

    jumps: Jumps
    error: PuzzleError | None = None
    stage: int = _UNREADABLE


def read_moves(puzzle: Puzzle, moves: MovesLike) -> Jumps:
    """The jumps, once the rules have allowed each. An error names the move, counting from 1."""
    tokenizer = tokenizer_for(puzzle)
    parts = list(islice(_parts(moves, tokenizer), MOST_MOVE_SYMBOLS + 1))
    check_symbol_count(len(parts))
    for part in parts:
        check_form(puzzle, "" if isinstance(part, Jump) else part)
    attempts = [(notation, _play(puzzle, read)) for notation, read in tokenizer.moves(parts)]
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


def _parts(moves: Any, tokenizer: Tokenizer) -> Iterator[Any]:
    """Each part is a text of moves, a Jump, or a list of one jump's holes."""
    if isinstance(moves, os.PathLike):
        moves = read_text(moves)
    moves = moves.tolist() if hasattr(moves, "tolist") else moves
    is_one = isinstance(moves, str | Mapping | Jump) or not isinstance(moves, Iterable)
    if is_one or (isinstance(moves, tuple | list) and tokenizer.is_one_jump(moves)):
        moves = [moves]
    for part in moves:
        if isinstance(part, Mapping) and part.keys() >= {"from", "to"}:  # as `Jump.to_dict()` writes it
            part = [part[key] for key in ("from", "over", "to") if key in part]
        yield part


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
