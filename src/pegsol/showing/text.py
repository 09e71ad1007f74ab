"""The parts of an answer in words: boards, jumps and verdicts."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pegsol.model.board import Board
from pegsol.model.holes import hole_name
from pegsol.model.jump import Jump, Jumps, as_moves
from pegsol.model.notation import usual_notation, write_hole, write_move
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import Result, Stats
from pegsol.showing.boards import EMPTY, LANDED, LEFT, PEG, REMOVED, draw, draw_position

_BOLD, _DIM, _RED, _GREEN, _YELLOW = "1", "2", "1;31", "1;32", "1;33"
_SYMBOL_COLOURS = {PEG: _YELLOW, EMPTY: _DIM, LEFT: _GREEN, LANDED: _GREEN, REMOVED: _RED}
_STATUS_COLOURS = {"solved": _GREEN, "impossible": _RED, "unknown": _YELLOW}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"


class Writer:
    """Writes about one board, in one notation. Most methods yield lines."""

    def __init__(self, board: Board, notation: str | None = None, colour: bool = False) -> None:
        self._board, self._notation, self._colour = board, notation or usual_notation(board), colour

    def paint(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self._colour else text

    def heading(self, text: str) -> str:
        return self.paint(text, _BOLD)

    def verdict(self, status: str, text: str) -> str:
        return self.paint(text, _STATUS_COLOURS[status])

    def position(self, puzzle: Puzzle, after: Jump | None = None) -> Iterator[str]:
        for line in draw_position(puzzle.board, puzzle.pegs, after):
            if re.match(r" *\d", line):
                line = re.sub(r"[^\d ]", lambda found: self.paint(found[0], _SYMBOL_COLOURS[found[0]]), line)
            yield line

    def start(self, puzzle: Puzzle) -> Iterator[str]:
        yield from puzzle.notes
        sizes = f"{counted(len(puzzle.holes), 'hole')}, {counted(len(puzzle.pegs), 'peg')}"
        yield self.heading(f"Start: {sizes}, {puzzle.lattice} lattice")
        yield from self.position(puzzle)
        if self._notation == "numbers":
            yield "Hole numbers:"
            yield from draw(self._board, lambda hole: write_hole(self._board, hole, "numbers"))
        words = puzzle.goal_rule.in_words(hole_name)
        yield f"Goal: {words or 'this position'}"
        if not words:
            yield from self.position(Puzzle(puzzle.board, puzzle.goal_rule.holes, None))

    def puzzle(self, puzzle: Puzzle) -> Iterator[str]:
        yield from self.start(puzzle)
        jumps = puzzle.legal_jumps()
        yield ""
        yield counted(len(jumps), "legal jump") + (":" if jumps else ".")
        for jump in jumps:
            yield f"  {self.jump(jump)}"

    def move(self, jumps: Sequence[Jump]) -> str:
        return write_move(self._board, jumps, self._notation)

    def jump(self, jump: Jump) -> str:
        return self.move([jump]) + ("" if self._notation == "directions" else f"  {jump.direction}")

    def moves(self, path: Jumps) -> Iterator[str]:
        for number, move in enumerate(as_moves(path), 1):
            yield f"{number:>3}. {self.move(move)}"

    def one_line(self, path: Jumps) -> str:
        between = "; " if self._notation == "directions" else " "
        return between.join(map(self.move, as_moves(path))) or "(no jumps)"

    def steps(self, puzzle: Puzzle, path: Jumps) -> Iterator[str]:
        yield f"The peg jumps from {LEFT} over {REMOVED} to {LANDED}."
        for number, jump in enumerate(path, 1):
            puzzle = puzzle.apply(jump)
            yield ""
            yield self.heading(
                f"Jump {number}: {hole_name(jump.source)} {jump.direction} ({self.move([jump])})"
            )
            yield from self.position(puzzle, jump)

    def play(self, result: Result, steps: bool) -> Iterator[str]:
        """The jumps, and where they lead."""
        yield from self.steps(result.puzzle, result.jumps) if steps else self.moves(result.jumps)
        yield ""
        yield self.heading("Finish:")
        yield from self.position(result.final)

    def unknown(self, stats: Stats) -> str:
        why = "interrupted" if stats.limit == "interrupt" else f"the {stats.limit} limit was reached"
        work = f"{duration(stats.seconds)} and {counted(stats.nodes, 'position')}"
        return self.verdict("unknown", f"Unknown: {why} after {work}.")


def wrapped(paragraph: str) -> Iterable[str]:
    from textwrap import wrap

    return wrap(paragraph, 78, break_on_hyphens=False)
