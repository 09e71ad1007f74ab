"""Every position on a board from which the goal can be reached."""

import os
import struct
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from pegsol._core import Lookup
from pegsol.model import Puzzle, PuzzleError, Stats, quoted, refuse_keep, whole_number, writing
from pegsol.reading.files import open_file, shown
from pegsol.reading.load import read_puzzle
from pegsol.runtime.team import Team
from pegsol.tablebases.classes import Class, Classes, build
from pegsol.tablebases.file import PIECE_BITS, MappedFile, path_to_save, write

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from pegsol.tablebases.sampling import Sampler

MOST_HOLES = 64  # so that a position fits in a uint64
AT_ONCE = 1 << 20  # positions that are looked up between two chances to hear Ctrl-C


def tablebase(puzzle: Puzzle, team: Team) -> "Tablebase":
    if len(puzzle.holes) > MOST_HOLES:
        raise PuzzleError(f"the board has {len(puzzle.holes)} holes, and a tablebase's limit is {MOST_HOLES}")
    refuse_keep(puzzle, "a tablebase")
    classes, memory, by_pegs = build(puzzle, team)
    return Tablebase(puzzle, by_pegs, team.budget.stats(), classes, memory)


def open_tablebase(path: str, pickled: Puzzle | None = None) -> "Tablebase":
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
    return Tablebase(puzzle, by_pegs, Stats(0.0, 0), classes, mapped)


class Tablebase:
    """Knows of every position on a board whether the goal can be reached from it. Threads may share it.

    puzzle: gives the board and the goal. Its pegs do not matter.
    by_pegs: how many positions win, for each number of pegs from 0. `positions` is their sum.
    """

    def __init__(
        self, puzzle: Puzzle, counts: list[int], stats: Stats, classes: Classes, data: MappedFile | memoryview
    ) -> None:
        self.puzzle, self.by_pegs, self.positions, self.stats = puzzle, tuple(counts), sum(counts), stats
        self._classes, self._mapped = classes, data if isinstance(data, MappedFile) else None
        self._memory = data.memory if isinstance(data, MappedFile) else data
        self._samplers: dict[bool, Sampler] = {}  # by `winning`. Making one takes a pass over the bitmaps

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
    def wins(self, positions: "ArrayLike") -> "NDArray[np.bool_]": ...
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
    ) -> "NDArray[np.bool_]":
        """Rows of `count` different positions with `pegs` pegs, drawn evenly; or all, if there are fewer.

        Losing positions come only from the position classes of the goals. Parity alone refutes the rest.
        """
        from pegsol.tablebases.sampling import Sampler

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

    def save(self, path: "str | os.PathLike[str]") -> None:
        """Writes a file for `open_tablebase`. If that fails, an older file of that name stays whole."""
        header: dict[str, Any] = {"puzzle": self.puzzle.to_dict(), "by_pegs": list(map(str, self.by_pegs))}
        header |= self._classes._asdict() | {"classes": [each._asdict() for each in self._classes.classes]}
        with writing(path := path_to_save(path)):
            self.check()  # or damage to the file that this came from would get a good checksum
            write(path, header, self._memory)

    def to_dict(self) -> dict[str, Any]:
        head = {"format": self.puzzle.format, "status": "solved", "puzzle": self.puzzle.to_dict()}
        counts = {"positions": str(self.positions), "by_pegs": list(map(str, self.by_pegs))}
        return head | counts | {"bytes": len(self._memory), "stats": self.stats.to_dict()}

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the path is pickled, so that each of a data loader's workers maps the file itself."""
        if self._mapped is None:
            advice = "save it, and pickle `open_tablebase(path)`"
            raise PuzzleError(f"a tablebase is pickled by its path: {advice}")
        return open_tablebase, (self._mapped.path, self.puzzle)

    def __repr__(self) -> str:
        return f"<Tablebase: {self.positions:,} positions of {len(self.puzzle.holes)} holes win>"
