"""Every position on a board from which the goal can be reached, and the file that stores them.

The file has a header, the bitmaps, and their checksums. docs/formats.md defines it.
"""

from __future__ import annotations

import mmap
import os
import struct
import zlib
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, BinaryIO, Unpack, overload

from pegsol import system
from pegsol._core import Lookup
from pegsol.model import (
    Puzzle,
    PuzzleError,
    Stats,
    checked_path,
    path_to_write,
    quoted,
    refuse_keep,
    whole_number,
    writing,
)
from pegsol.questions.common import Answer, Keywords, puzzle_for, team_for
from pegsol.reading.files import open_file, shown
from pegsol.reading.load import BoardLike, read_puzzle
from pegsol.runtime.headers import pack_header, unpack_header
from pegsol.search.sweep.classes import Class, Classes, Sampler, build
from pegsol.showing.text import Writer, duration

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MOST_HOLES = 64  # so that a position fits in a uint64
AT_ONCE = 1 << 20  # positions that are looked up between two chances to hear Ctrl-C

MAGIC, FORMAT = b"pegsolTB", 1
PIECE_BITS = 18
PIECE = 1 << PIECE_BITS  # bytes of the bitmaps that share one checksum
CHECKED_AT_ONCE = 4 << 20  # bytes. A larger file is checked piece by piece, as it is used


def tablebase(board: BoardLike = "english", **keywords: Unpack[Keywords]) -> Tablebase:
    """Find every position on the board from which the goal can be reached.

    Raises `LimitReached` at a limit. With too little memory it does so at once, and says what it needs.
    `solve` explains the arguments.
    """
    team = team_for(keywords, holds_levels=True)
    puzzle = puzzle_for(board, keywords)
    if len(puzzle.holes) > MOST_HOLES:
        raise PuzzleError(f"the board has {len(puzzle.holes)} holes, and a tablebase's limit is {MOST_HOLES}")
    refuse_keep(puzzle, "a tablebase")
    with team:
        classes, memory, by_pegs = build(puzzle, team)
    return Tablebase("solved", puzzle, team.budget.stats(), tuple(by_pegs), classes, memory)


def open_tablebase(path: str | os.PathLike[str]) -> Tablebase:
    """Open a saved tablebase by mapping its file. Each piece of the file is checked before its first use."""
    return _open(checked_path(path, "the tablebase's file"))


def _open(path: str, pickled: Puzzle | None = None) -> Tablebase:
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
        raise PuzzleError(f"cannot map {shown(path)}: it is a stream or a device, and not a file")
    with open_file(path) as opened:
        mapped = MappedFile(opened)
    header = mapped.header
    try:
        puzzle = read_puzzle(dict(header["puzzle"]), {})
        classes = Classes(header["colourings"], [Class(**each) for each in header["classes"]])
        classes.check(puzzle, len(mapped.memory))
        by_pegs = [int(header["by_pegs"][pegs]) for pegs in range(len(puzzle.holes) + 1)]
    except (LookupError, OverflowError, TypeError, ValueError):
        raise mapped.damaged("its header does not describe a tablebase") from None
    if pickled and (puzzle.board, puzzle.goal) != (pickled.board, pickled.goal):
        raise PuzzleError(f"{shown(path)} now holds another tablebase than the one that was pickled")
    return Tablebase("solved", puzzle, Stats(0.0, 0), tuple(by_pegs), classes, mapped.memory, mapped)


class Tablebase(Answer):
    """Knows of every position on a board whether the goal can be reached from it. Threads may share it.

    Its `puzzle` gives the board and the goal, and the pegs do not matter. Its status is always "solved".
    """

    by_pegs: tuple[int, ...]  # how many positions win, for each number of pegs from 0
    _classes: Classes
    _memory: memoryview  # the bitmaps
    _mapped: MappedFile | None = None  # the file that holds them, if it was opened

    def _key(self) -> tuple[Any, ...]:
        return self.puzzle, self.by_pegs

    @property
    def positions(self) -> int:
        """How many positions win."""
        return sum(self.by_pegs)

    @cached_property
    def _samplers(self) -> dict[bool, Sampler]:
        """For winning and for losing positions, once needed. Making one takes a pass over the bitmaps."""
        return {}

    @cached_property
    def _lookup(self) -> Lookup:
        colourings = [sum(1 << hole for hole in holes) for holes in self._classes.colourings]
        classes = [
            (sum(odd << i for i, odd in enumerate(each.parities)), each.free, each.offset)
            for each in self._classes.classes
        ]
        check = self._mapped.check if self._mapped else lambda piece: None
        return Lookup(self._memory, colourings, classes, PIECE_BITS, check)

    @overload
    def wins(self, positions: Puzzle) -> bool: ...
    @overload
    def wins(self, positions: ArrayLike) -> NDArray[np.bool_]: ...
    def wins(self, positions: object) -> object:
        """Whether the goal can be reached: from a Puzzle, or from each position of an array.

        An array has booleans with a column for each of `puzzle.holes`, or uint64 with bit i for hole i.
        """
        if isinstance(positions, Puzzle):
            return self._wins_one(positions)
        import numpy as np

        from pegsol.model.arrays import as_packed

        packed = as_packed(self.puzzle.board, positions)
        given, answers = packed.ravel(), np.empty(packed.size, np.bool_)
        for at in range(0, len(given), AT_ONCE):
            self._lookup.label_all(given[at : at + AT_ONCE], answers[at : at + AT_ONCE])
        return answers.reshape(packed.shape)[()]  # a single position gives a scalar

    def _wins_one(self, puzzle: Puzzle) -> bool:
        refuse_keep(puzzle, "a tablebase")
        if puzzle.board != self.puzzle.board:
            what = "lattice" if puzzle.holes == self.puzzle.holes else "board"
            mismatch = f"the puzzle has another {what} than the tablebase"
            raise PuzzleError(f"{mismatch}, which is for {self.puzzle!r}")
        if puzzle.goal != self.puzzle.goal:
            theirs, ours = (quoted(each.goal.written(each.board)) for each in (puzzle, self.puzzle))
            advice = "give the puzzle that goal, or pass its `to_array()`"
            raise PuzzleError(
                f"the puzzle's goal is {theirs}, and the tablebase answers for {ours}: {advice}"
            )
        answer, pegs = bytearray(1), sum(1 << puzzle.board.index[hole] for hole in puzzle.pegs)
        self._lookup.label_all(struct.pack("=Q", pegs), answer)
        return bool(answer[0])

    def sample(
        self, count: int, *, pegs: int, winning: bool = True, seed: int | None = None
    ) -> NDArray[np.bool_]:
        """Rows of `count` different positions with `pegs` pegs, drawn evenly; or all, if there are fewer.

        Losing positions come only from the position classes of the goals. Parity alone refutes the rest.
        """
        count, pegs = whole_number(count, "count", 0), whole_number(pegs, "pegs", 0, len(self.puzzle.holes))
        seed = None if seed is None else whole_number(seed, "seed", 0)
        if (winning := bool(winning)) not in self._samplers:
            self.check()
            self._samplers[winning] = Sampler(self.puzzle, self._classes, self._memory, winning)
        return self._samplers[winning].sample(count, pegs, seed)

    def check(self) -> None:
        """Reads all of an opened file, and raises PuzzleError if it is damaged."""
        if self._mapped:
            self._mapped.check_all()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file for `open_tablebase`. If that fails, an older file of that name stays whole."""
        header: dict[str, Any] = {"puzzle": self.puzzle.to_dict(), "by_pegs": list(map(str, self.by_pegs))}
        header |= self._classes._asdict() | {"classes": [each._asdict() for each in self._classes.classes]}
        with writing(path := path_to_save(path)):
            self.check()  # or damage to the file that this came from would get a good checksum
            _write(path, header, self._memory)

    def _details(self) -> dict[str, Any]:
        counts = {"positions": str(self.positions), "by_pegs": list(map(str, self.by_pegs))}
        return counts | {"bytes": len(self._memory)}

    def _words(self, out: Writer) -> Iterator[str]:
        rows = [[str(pegs), f"{count:,}"] for pegs, count in enumerate(self.by_pegs) if count]
        yield from out.table([["pegs", "winning"], *reversed(rows), ["all", f"{self.positions:,}"]])
        start = "The start is one of them." if self.wins(self.puzzle) else "The start is not one of them."
        yield f"These positions can reach the goal. {start} Found in {duration(self.stats.seconds)}."

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the path is pickled, so that each of a data loader's workers maps the file itself."""
        if self._mapped is None:
            advice = "save it, and pickle `open_tablebase(path)`"
            raise PuzzleError(f"a tablebase is pickled by its path: {advice}")
        return _open, (self._mapped.path, self.puzzle)

    def __repr__(self) -> str:
        return f"<Tablebase: {self.positions:,} positions of {len(self.puzzle.holes)} holes win>"


def path_to_save(path: object) -> str:
    return path_to_write(path, "a tablebase", lambda older: older.read(len(MAGIC)) == MAGIC)


def _write(path: str, header: dict[str, Any], memory: memoryview) -> None:
    with system.written_whole(path, durable=True) as file:
        file.write(pack_header(MAGIC, FORMAT, header | {"bytes": len(memory)}, multiple=4096))
        checksums = []
        for at in range(0, len(memory), PIECE):
            checksums.append(zlib.crc32(memory[at : at + PIECE]))
            file.write(memory[at : at + PIECE])
        file.write(struct.pack(f"<{len(checksums)}I", *checksums))


class MappedFile:
    def __init__(self, file: BinaryIO) -> None:
        self.path = os.path.abspath(file.name)
        self._checked: set[int] = set()
        header = unpack_header(file, MAGIC, FORMAT, self.damaged)
        if header is None:
            raise PuzzleError(f"{file.name} is not a tablebase: `pegsol tablebase -o FILE` makes one")
        self.header = header
        start, size = file.tell(), header.get("bytes")
        if type(size) is not int or size <= 0 or start % 64:
            raise self.damaged("its header does not say where its bitmaps are")
        length, expected = os.fstat(file.fileno()).st_size, start + size + 4 * -(-size // PIECE)
        if length != expected:
            fault = "cut short" if length < expected else "too long"
            raise self.damaged(f"it is {fault}, with {length:,} bytes where it should have {expected:,}")
        whole = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        self.memory, self._checksums = whole[start : start + size], whole[start + size :]
        if size <= CHECKED_AT_ONCE:
            self.check_all()

    def damaged(self, why: str) -> PuzzleError:
        return PuzzleError(f"{self.path} is damaged: {why}. Restore it, or make it again")

    def check_all(self) -> None:
        for piece in range(len(self._checksums) // 4):
            self.check(piece)

    def check(self, piece: int) -> None:
        if piece not in self._checked:
            (checksum,) = struct.unpack_from("<I", self._checksums, 4 * piece)
            if zlib.crc32(self.memory[piece * PIECE : (piece + 1) * PIECE]) != checksum:
                raise self.damaged(f"piece {piece} fails its checksum")
            self._checked.add(piece)
