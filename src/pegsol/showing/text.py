"""Boards, games, proofs, tables and verdicts as text. A drawing is a list of lines."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from pegsol.model import (
    ANYWHERE,
    Board,
    Hole,
    Jump,
    Jumps,
    LatticeBoard,
    Notation,
    Position,
    Puzzle,
    Stats,
    as_moves,
    counted,
    listed,
    replay,
)

if TYPE_CHECKING:
    from pegsol.model.proofs import Proof

TableRows = list[list[str]]  # with the headings first

PEG, KEPT, EMPTY = "o", "R", "."
LEFT, REMOVED, LANDED = "+", "x", "@"  # the holes of the move that has just been made
MARKS = f"The peg jumps from {LEFT} over {REMOVED} to {LANDED}."

_BOLD, _DIM, _RED, _GREEN, _YELLOW = "1", "2", "1;31", "1;32", "1;33"  # a terminal's escape codes
_SYMBOL_COLOURS = {PEG: _YELLOW, KEPT: _RED, EMPTY: _DIM, LEFT: _GREEN, LANDED: _GREEN, REMOVED: _RED}
_STATUS_COLOURS = {"solved": _GREEN, "impossible": _RED, "unknown": _YELLOW}

WIDEST = 78  # characters, to fit a terminal

Symbols = Mapping[Hole, str]  # what to draw in each hole of the board
Paint = Callable[[str], str]  # gives a symbol its colour. `str` leaves it plain


def parity(number: int) -> str:
    return "odd" if number % 2 else "even"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"


def odds(chance: float) -> str:
    if chance in (0, 1):
        return "always" if chance else "never"
    return f"1 game in {1 / chance:,.{0 if chance < 0.1 else 1}f}"


def table_html(rows: TableRows, paragraphs: Iterable[str]) -> str:
    """For Jupyter. A table that has only its headings is left out."""
    from html import escape

    def cells(tag: str, row: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"

    headings, *rest = rows
    body = cells("th", headings) + "".join(cells("td", row) for row in rest)
    below = "".join(f"<p>{escape(line)}</p>" for line in paragraphs)
    return f"<table>{body}</table>{below}" if rest else below


class Writer:
    """Writes about one board, in one notation. Most methods yield lines."""

    def __init__(
        self, board: Board, notation: str | None = None, colour: bool = False, draws_moves: bool = False
    ) -> None:
        """With `draws_moves`, a game shows the position after every move.

        This is the one place where the text asks what kind of board it has.
        """
        self.notation = Notation(board, notation)
        self._colour, self.draws_moves = colour, draws_moves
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

    def one_line(self, path: Jumps) -> str:
        between = "; " if self.notation.kind == "directions" else " "
        return between.join(map(self.notation.move, as_moves(path))) or "(no jumps)"

    def game(self, puzzle: Puzzle, path: Jumps) -> Iterator[str]:
        """The moves, with their numbers."""
        if self.draws_moves:
            yield MARKS
        for number, move in enumerate(as_moves(path), 1):
            if self.draws_moves:
                puzzle = replay(puzzle, move)
                yield from ["", self.heading(f"{number}. {self.move(move)}"), *self.position(puzzle, move)]
            else:
                yield f"{number:>3}. {self.notation.move(move)}"

    def proof(self, proof: "Proof") -> Iterator[str]:
        def colouring(holes: Position) -> list[str]:
            pegs = len(holes & proof.puzzle.pegs)
            drawing = self.draw(lambda hole: "X" if hole in holes else "-")
            return [*drawing, f"{counted(pegs, 'peg')} on X: {parity(pegs)}"]

        yield from wrapped(proof._explain(self.notation))
        yield from abreast([colouring(holes) for holes in proof._shown_colourings()])
        weighings = proof._weighings()
        for weights in dict.fromkeys(each.weights for each in weighings):
            names = [each.name for each in weighings if each.weights == weights and each.name]
            yield f"\nThe weights for {listed(names, 'and')}:" if names else "\nThe weights:"
            yield from self.draw(dict(zip(proof.puzzle.holes, map(str, weights), strict=True)).__getitem__)

    def table(self, rows: TableRows, has_totals: bool = True) -> Iterator[str]:
        """The table in right-aligned columns. The headings are bold, and so is a last row of totals."""
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            line = "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
            yield self.heading(line) if row is rows[0] or (has_totals and row is rows[-1]) else line.rstrip()
        yield ""

    def unknown(self, stats: Stats) -> str:
        why = "interrupted" if stats.limit == "interrupt" else f"the {stats.limit} limit was reached"
        work = f"{duration(stats.seconds)} and {counted(stats.nodes, 'position')}"
        if stats.advice:
            return self.verdict("unknown", f"Unknown: stopped after {work}, because {stats.advice}.")
        return self.verdict("unknown", f"Unknown: {why} after {work}.")


def wrapped(paragraph: str) -> list[str]:
    from textwrap import wrap

    return wrap(paragraph, WIDEST, break_on_hyphens=False)


def draw_lattice(board: LatticeBoard, notation: Notation, symbols: Symbols, paint: Paint) -> list[str]:
    """The board with labels on its rows and columns, or beside a key to its holes' numbers."""
    if notation.kind == "numbers":
        plain = _rows(board, symbols, str)
        key = _rows(board, {hole: notation.hole(hole) for hole in board.holes}, str)
        margin = max(map(len, plain)) + 5
        keyed = zip(plain, _rows(board, symbols, paint), key, strict=True)
        return [f"  {row}{' ' * (margin - len(bare))}{numbers}".rstrip() for bare, row, numbers in keyed]
    rows = _rows(board, symbols, paint, [notation.column(column) for column in range(board.width)])
    labels = [notation.row(row) for row in range(board.height)]
    labelled = zip_longest(labels, rows, fillvalue="")
    *lines, columns = [f"{label:>{len(labels[-1])}}  {row}".rstrip() for label, row in labelled]
    return [*lines, columns] if board.row_step[0] else [columns, *lines]


def _rows(board: LatticeBoard, symbols: Symbols, paint: Paint, labels: Sequence[str] = ()) -> list[str]:
    """The rows of holes, and below them any labels of the columns. Slashes lead to those that slant."""
    slant = board.row_step[0]
    cell = max(map(len, [*symbols.values(), *labels]))
    pitch = cell + 1
    if slant:  # each row is shifted by half a pitch, so the pitch must be even
        pitch += pitch % 2
    rows = [[symbols.get((r, c), "") for c in range(board.width)] for r in range(board.height)]
    if labels and slant:
        rows.append(["\\" if slant > 0 else "/"] * board.width)
    if labels:
        rows.append(list(labels))
    lines = []
    for r, texts in enumerate(rows):
        shifts = r if slant > 0 else len(rows) - 1 - r
        line = " " * (shifts * pitch // 2) if slant else ""
        for text in texts:
            painted = paint(text) if text and r < board.height else text
            line += " " * (cell - len(text)) + painted + " " * (pitch - cell)
        lines.append(line.rstrip())
    return lines


def draw_lines(board: Board, symbols: Symbols, paint: Paint) -> list[str]:
    """A board of lines: as a grid if its coordinates allow, and otherwise as lists of labels."""
    return _grid(board, symbols, paint) or _lists(board, symbols, paint)


def _grid(board: Board, symbols: Symbols, paint: Paint) -> list[str] | None:
    """Each hole's symbol over its label. None if two holes would share a cell, or the grid is too wide."""
    if not board.points:
        return None
    xs, ys = (_ranks(axis) for axis in zip(*board.points, strict=True))
    cells = {
        (y, x): (symbols[hole], board.word(hole)) for x, y, hole in zip(xs, ys, board.holes, strict=True)
    }
    pitch = 1 + max(len(text) for cell in cells.values() for text in cell)
    if len(cells) < len(symbols) or pitch * (max(xs) + 1) > WIDEST:
        return None
    lines = []
    for y in range(max(ys) + 1):
        above = below = "  "
        for x in range(max(xs) + 1):
            symbol, label = cells.get((y, x), ("", ""))
            above += (symbol and paint(symbol)) + " " * (pitch - len(symbol))
            below += label.ljust(pitch)
        lines += [above.rstrip(), below.rstrip()]
    return lines


def _ranks(axis: Sequence[float]) -> list[int]:
    """Each coordinate's rank, from 0. Coordinates that nearly agree share a rank."""
    near = (max(axis) - min(axis)) / 100
    previous = min(axis)
    ranks = {previous: 0}
    for number in sorted(axis):
        ranks[number] = ranks[previous] + (number - previous > near)
        previous = number
    return [ranks[number] for number in axis]


def _lists(board: Board, symbols: Symbols, paint: Paint) -> list[str]:
    """Each symbol, followed by the labels of the holes that have it."""
    from textwrap import wrap

    width = max(map(len, symbols.values()))
    lines = []
    for symbol in sorted(set(symbols.values()), key=lambda text: (len(text), text), reverse=True):
        labels = ", ".join(board.word(hole) for hole in board.holes if symbols[hole] == symbol)
        first, *rest = wrap(labels, WIDEST - width - 4, break_long_words=False, break_on_hyphens=False)
        lines.append(f"  {paint(symbol)}{' ' * (width - len(symbol))}  {first}")
        lines += [" " * (width + 4) + line for line in rest]
    return lines


def abreast(drawings: Sequence[list[str]]) -> Iterator[str]:
    """Drawings side by side, 4 spaces apart, in rows of up to 80 characters. A blank line leads each row."""
    widest = max((len(line) for lines in drawings for line in lines), default=0)
    columns = max(1, (80 + 4) // (widest + 4))
    for first in range(0, len(drawings), columns):
        row = drawings[first : first + columns]
        widths = [max(map(len, lines)) + 4 for lines in row]
        yield ""
        for parts in zip_longest(*row, fillvalue=""):
            yield "".join(map(str.ljust, parts, widths)).rstrip()
