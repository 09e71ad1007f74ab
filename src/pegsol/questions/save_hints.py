"""Every winning position of one game, in a small file. docs/formats.md has the format, and a reader."""

from __future__ import annotations

import gzip
import json
import os
import zlib
from contextlib import suppress
from itertools import repeat, takewhile
from typing import BinaryIO, Unpack

import numpy as np
from numpy.typing import NDArray

from pegsol import system
from pegsol._core import Budget
from pegsol.model import Puzzle, PuzzleError, path_to_write, refuse_keep, writing
from pegsol.model.arrays import as_packed
from pegsol.questions.census import Census, census_of
from pegsol.questions.common import Keywords, puzzle_for, team_for
from pegsol.reading.load import BoardLike
from pegsol.runtime.limits import Stopping
from pegsol.search.levels.engine import Engine, engine_for
from pegsol.search.levels.forward import levels_from
from pegsol.search.levels.level import LevelStep
from pegsol.search.sweep.closure import index_for, sizes_to_come

FORMAT = 1
MOST_HOLES = 64
AT_ONCE = 1 << 16  # positions that are compressed between two looks at the limits
SMALL_BITMAP = 128 << 20  # bytes. A board whose bitmap is no larger takes about a second, whatever its game
GUESS_FROM = 50_000  # positions in one level. By then the levels' growth shows how large the game is
MOST_REACHABLE, MOST_WINNING = 100_000_000, 20_000_000  # positions, up to symmetry


def save_hints(board: BoardLike, path: str | os.PathLike[str], **keywords: Unpack[Keywords]) -> Census:
    """Write every winning position of one game to a small file, for a program with no Python.

    It gives the game's census, and writes the file only if that is "solved". A game that is too large raises
    `PuzzleError`. `solve` explains the other arguments.
    """
    with team_for(keywords, holds_levels=True) as team:
        puzzle = puzzle_for(board, keywords)
        with engine_for(puzzle, team) as engine:
            return _save_hints(puzzle, path, engine)


def _save_hints(puzzle: Puzzle, path: str | os.PathLike[str], engine: Engine) -> Census:
    path = path_to_write(path, "a file of hints", _holds_hints)
    refuse_keep(puzzle, "a file of hints")
    if len(puzzle.holes) > MOST_HOLES:
        raise _too_large(f"the board has {len(puzzle.holes)} holes, and the limit is {MOST_HOLES}")
    with Stopping() as stop:
        _check_growth(puzzle, engine)
        if (found := census_of(puzzle, engine, games=False)).status == "solved":
            _write(found, path, engine.budget)
    return Census("unknown", puzzle, engine.budget.stats(stop.limit), ()) if stop.limit else found


def _holds_hints(file: BinaryIO) -> bool:
    with suppress(OSError, EOFError, zlib.error), gzip.open(file) as zipped:
        return zipped.read(100).startswith(b'{"kind": "pegsol hints"')
    return False


def _write(found: Census, path: str, budget: Budget) -> None:
    puzzle = found.puzzle
    if found.winning and (count := found.winning.up_to_symmetry) > MOST_WINNING:
        raise _too_large(f"it has {count:,} winning positions, and the limit is {MOST_WINNING:,}")
    index = puzzle.board.index
    symmetries = [[index[image[hole]] for hole in puzzle.holes] for image in puzzle.symmetries()]
    levels = []
    for level in found.levels:
        budget.check()
        rows = found.winning_array(level.jumps, up_to_symmetry=True)
        levels.append(np.minimum.reduce([as_packed(puzzle.board, rows[:, each]) for each in symmetries]))
    header = {"kind": "pegsol hints", "format": FORMAT, "puzzle": puzzle.to_dict(), "symmetries": symmetries}
    gaps = np.diff(np.sort(np.concatenate(levels)), prepend=np.uint64(0))
    with (
        writing(path),
        system.written_whole(path) as file,
        gzip.GzipFile("", "wb", 9, file, mtime=0) as zipped,
    ):
        zipped.write(json.dumps(header).encode() + b"\n")
        for first in range(0, len(gaps), AT_ONCE):
            budget.check()
            zipped.write(_in_groups_of_7_bits(gaps[first : first + AT_ONCE]))


def _too_large(why: str) -> PuzzleError:
    return PuzzleError(f"this game is too large for a file of hints: {why}. Try a position later in the game")


def _check_growth(puzzle: Puzzle, engine: Engine) -> None:
    if index_for(engine.encoding).bytes <= SMALL_BITMAP:
        return
    levels = levels_from(
        engine, engine.seed([engine.encoding.encode(puzzle.pegs)]), "trial", repeat(LevelStep()), drop=True
    )
    sizes = []
    for size in takewhile(bool, map(len, levels)):
        sizes.append(size)
        if size >= GUESS_FROM:
            if 2 * sum(sizes_to_come(sizes, len(puzzle.pegs))) > MOST_REACHABLE:
                raise _too_large(f"it seems to reach over {MOST_REACHABLE:,} positions")
            return


def _in_groups_of_7_bits(numbers: NDArray[np.uint64]) -> bytes:
    """LEB128: the lowest group comes first, and a byte's top bit says that another group follows."""
    lengths = np.ones(len(numbers), np.intp)
    for group in range(1, 10):
        lengths += numbers >> np.uint64(7 * group) > 0
    firsts, data = np.cumsum(lengths) - lengths, np.empty(lengths.sum(), np.uint8)
    for group in range(10):
        have = lengths > group
        bits = (numbers[have] >> np.uint64(7 * group)).astype(np.uint8) & 127
        data[firsts[have] + group] = bits | (lengths[have] > group + 1).astype(np.uint8) << 7
    return data.tobytes()
