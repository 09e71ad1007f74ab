"""The parts of an answer as text: positions, jumps and verdicts."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pegsol.model import (
    ANYWHERE,
    Board,
    Hole,
    Jump,
    Jumps,
    LatticeBoard,
    Notation,
    Puzzle,
    Result,
    Stats,
    as_moves,
    counted,
    replay,
)
from pegsol.showing.boards import WIDEST, Paint, draw_lattice, draw_lines

PEG, KEPT, EMPTY = "o", "R", "."
LEFT, REMOVED, LANDED = "+", "x", "@"  # the holes of the move that has just been made
MARKS = f"The peg jumps from {LEFT} over {REMOVED} to {LANDED}."

_BOLD, _DIM, _RED, _GREEN, _YELLOW = "1", "2", "1;31", "1;32", "1;33"  # a terminal's escape codes
_SYMBOL_COLOURS = {PEG: _YELLOW, KEPT: _RED, EMPTY: _DIM, LEFT: _GREEN, LANDED: _GREEN, REMOVED: _RED}
_STATUS_COLOURS = {"solved": _GREEN, "impossible": _RED, "unknown": _YELLOW}


def result_size(result: Result) -> str:
    steps = getattr(result, "steps", None)  # of an explanation
    parts = counted(len(steps), "step") if steps else counted(result.moves, "move")
    return f"{counted(len(result.jumps), 'jump')} in {parts}"


def parity(number: int) -> str:
    return "odd" if number % 2 else "even"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"


class Writer:
    """Writes about one board, in one notation. Most methods yield lines."""

    def __init__(self, board: Board, notation: str | None = None, colour: bool = False) -> None:
        """This is the one place where the text asks what kind of board it has."""
        self.notation = Notation(board, notation)
        self._colour = colour
        if isinstance(board, LatticeBoard):
            self.board_kind = f"{board.lattice} lattice"
            self._draw = partial(draw_lattice, board, self.notation)
            self._adds_direction = self.notation.kind != "directions"  # as in "d2-d4  down"
        else:
            self.board_kind = counted(len(board.lines), "line")
            self._draw = partial(draw_lines, board)
            self._adds_direction = False

    def without_colour(self) -> "Writer":
        kind = self.notation.kind
        return Writer(self.notation.board, None if kind == "labels" else kind)

    def draw(self, symbol: Callable[[Hole], str], paint: Paint = str) -> list[str]:
        return self._draw({hole: symbol(hole) for hole in self.notation.board.holes}, paint)

    def paint(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self._colour else text

    def heading(self, text: str) -> str:
        return self.paint(text, _BOLD)

    def verdict(self, status: str, text: str) -> str:
        return self.paint(text, _STATUS_COLOURS[status])

    def position(self, puzzle: Puzzle, after: Sequence[Jump] = ()) -> list[str]:
        """`after` is the move that led to the position, if that is to be marked."""
        symbols = {hole: KEPT if hole == puzzle.keep else PEG for hole in puzzle.pegs}
        if after:
            symbols |= {jump.over: REMOVED for jump in after} | {after[0].source: LEFT}
            symbols[after[-1].target] = LANDED
        return self.draw(lambda hole: symbols.get(hole, EMPTY), lambda x: self.paint(x, _SYMBOL_COLOURS[x]))

    def start(self, puzzle: Puzzle, goal_words: str | None = None) -> Iterator[str]:
        """The position and the rules. `goal_words` is for a question that sets the puzzle's goal aside."""
        yield from puzzle.notes
        sizes = f"{counted(len(puzzle.holes), 'hole')}, {counted(len(puzzle.pegs), 'peg')}"
        yield self.heading(f"Start: {sizes}, {self.board_kind}")
        yield from self.position(puzzle)
        if words := goal_words or puzzle.goal.in_words(puzzle.board, self.notation.hole):
            yield f"Goal: {words}"
        else:
            yield "Goal: this position"
            yield from self.position(Puzzle(puzzle.board, puzzle.goal.holes, ANYWHERE))
        if puzzle.keep is not None:
            yield f"Keep: {KEPT}, the peg in {self.notation.hole(puzzle.keep)}, must never be jumped over"

    def puzzle(self, puzzle: Puzzle) -> Iterator[str]:
        yield from self.start(puzzle)
        jumps = puzzle.legal_jumps()
        yield ""
        yield counted(len(jumps), "legal jump") + (":" if jumps else ".")
        for jump in jumps:
            yield f"  {self.move([jump])}"

    def move(self, jumps: Sequence[Jump]) -> str:
        move = self.notation.move(jumps)
        return f"{move}  {', '.join(jump.direction for jump in jumps)}" if self._adds_direction else move

    def moves(self, path: Jumps) -> Iterator[str]:
        for number, move in enumerate(as_moves(path), 1):
            yield f"{number:>3}. {self.notation.move(move)}"

    def one_line(self, path: Jumps) -> str:
        between = "; " if self.notation.kind == "directions" else " "
        return between.join(map(self.notation.move, as_moves(path))) or "(no jumps)"

    def steps(self, puzzle: Puzzle, path: Jumps) -> Iterator[str]:
        yield MARKS
        for number, move in enumerate(as_moves(path), 1):
            puzzle = replay(puzzle, move)
            yield ""
            yield self.heading(f"{number}. {self.move(move)}")
            yield from self.position(puzzle, move)

    def unknown(self, stats: Stats) -> str:
        why = "interrupted" if stats.limit == "interrupt" else f"the {stats.limit} limit was reached"
        work = f"{duration(stats.seconds)} and {counted(stats.nodes, 'position')}"
        if stats.advice:
            return self.verdict("unknown", f"Unknown: stopped after {work}, because {stats.advice}.")
        return self.verdict("unknown", f"Unknown: {why} after {work}.")


def wrapped(paragraph: str) -> list[str]:
    from textwrap import wrap

    return wrap(paragraph, WIDEST, break_on_hyphens=False)
