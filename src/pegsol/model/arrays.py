"""Positions and jumps as NumPy arrays. A hole is an index into the board's holes.

Positions are *rows* of booleans with a column for each hole, or *packed* in uint64 with bit i for hole i.
"""

from itertools import compress
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegsol.model.board import Board
from pegsol.model.errors import PuzzleError, is_integer, quoted
from pegsol.model.holes import Position


def jump_table(board: Board) -> NDArray[np.intp]:
    table = [[board.index[hole] for hole in jump[:3]] for jump in board.jumps]
    return np.array(table, np.intp).reshape(-1, 3)


def legal_mask(board: Board, positions: object) -> NDArray[np.bool_]:
    rows = as_rows(board, positions)
    source, over, target = jump_table(board).T
    return np.asarray(rows[..., source] & rows[..., over] & ~rows[..., target])


def near_misses(board: Board, parents: NDArray[np.bool_], winners: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The children of the parents that are not among the winners, each once."""
    before, children = as_packed(board, parents), [np.empty(0, np.uint64)]
    for source, over, target in np.uint64(1) << jump_table(board).astype(np.uint64):
        line = source | over | target
        children.append(before[before & line == source | over] ^ line)
    ordered = np.sort(np.concatenate(children))
    distinct = np.delete(ordered, np.flatnonzero(ordered[1:] == ordered[:-1]))
    return as_rows(board, np.setdiff1d(distinct, as_packed(board, winners), assume_unique=True))


def drawn(rows: NDArray[np.bool_], count: int, seed: int | None) -> NDArray[np.bool_]:
    return rows[Random(seed).sample(range(len(rows)), min(count, len(rows)))]


def pegs_of(board: Board, position: object) -> Position:
    if (row := as_rows(board, position)).ndim != 1:
        raise PuzzleError(f"a puzzle takes one position, not an array of {row.size // len(board.holes):,}")
    if not row.any():
        raise PuzzleError("the board has no pegs")
    return frozenset(compress(board.holes, row))


def as_rows(board: Board, positions: object) -> NDArray[np.bool_]:
    array = _checked(board, positions)
    if array.dtype == bool:
        return array
    data = np.ascontiguousarray(array[..., None]).view(np.uint8)
    return np.unpackbits(data, axis=-1, count=len(board.holes), bitorder="little").view(bool)


def as_packed(board: Board, positions: object) -> NDArray[np.uint64]:
    array = _checked(board, positions)
    if array.dtype != bool:
        return array
    _check_packs(board)
    data = np.zeros((*array.shape[:-1], 8), np.uint8)
    data[..., : (len(board.holes) + 7) // 8] = np.packbits(array, axis=-1, bitorder="little")
    return data.view(np.uint64)[..., 0]


def _check_packs(board: Board) -> None:
    if len(board.holes) > 64:
        raise PuzzleError(f"a packed position holds 64 holes, and the board has {len(board.holes)}")


def _checked(board: Board, positions: Any) -> NDArray[Any]:
    """Rows of booleans, or packed uint64. An array of only 0 and 1 is rows, unless it is a flat uint64."""
    array, holes = _as_array(positions), len(board.holes)
    forms = f"positions must be booleans with a column for each of the {holes} holes, or packed in uint64"
    if array.dtype.kind not in "biuf":
        raise PuzzleError(f"{forms}, not {quoted(positions)}")
    has_columns = array.shape[-1:] == (holes,)
    is_uint64 = array.dtype.kind == "u" and array.itemsize == 8
    may_be_rows = not is_uint64 or (has_columns and array.ndim > 1)
    is_rows = array.dtype == bool or (may_be_rows and array.ndim > 0 and ((array == 0) | (array == 1)).all())
    if is_rows and has_columns:
        return array.astype(bool, copy=False)
    if is_rows or not (is_uint64 or (array.dtype.kind in "iu" and array.ndim < 2)):
        raise PuzzleError(f"{forms}, not an array of {array.dtype} with the shape {array.shape}")
    _check_packs(board)
    if array.size and (int(array.min()) < 0 or int(array.max()) >> holes):
        span = f"between 0 and 2 ** {holes} - 1"
        raise PuzzleError(f"a packed position has bit i for hole i, so it lies {span}")
    return array.astype(np.uint64, copy=False)


def _as_array(positions: Any) -> NDArray[Any]:
    """NumPy would make floats of a list of integers, if only some of them need the 64th bit."""
    is_integers = isinstance(positions, list | tuple) and all(map(is_integer, positions))
    try:
        is_wide = is_integers and max(positions, default=1 << 63) >> 63  # an empty list counts as packed
        return np.asarray(positions, np.uint64 if is_wide else None)
    except (ValueError, OverflowError):
        return np.asarray(None)  # which the caller refuses
