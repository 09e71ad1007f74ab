"""Where things stand in a picture, whatever its format. Lengths are in hole spacings."""

from math import dist
from typing import NamedTuple

from pegsol.model.board import Board
from pegsol.model.holes import Hole
from pegsol.model.jump import Jump
from pegsol.model.notation import Notation

Point = tuple[float, float]

PEG_RADIUS, HOLE_RADIUS, NUMBERED_RADIUS, GROUND = 0.34, 0.13, 0.24, 1.2
MARGIN = 1.25  # from the outermost holes, with room for labels
# Pictures bring their own ground, so they read on any page. Shape, not colour, tells things apart.
PAPER, WOOD, INK, FAINT = "#fffdf8", "#ecd9b4", "#27231c", "#6f6553"
PEG, MOVED, HOLE, EMPTY, ARROW = "#24527a", "#fffdf8", "#9a8158", "#d6bd8c", "#b3261e"


class Scene(NamedTuple):
    notation: Notation
    places: dict[Hole, Point]
    labels: list[tuple[str, Point]]  # of the two axes, unless each hole bears its number
    width: float
    height: float

    @property
    def is_numbered(self) -> bool:
        return self.notation.kind == "numbers"

    def ground(self) -> list[tuple[Point, Point]]:
        """Strokes of GROUND's width that make the board: from each hole to itself and its neighbours."""
        points = self.places.values()
        return [(a, b) for a in points for b in points if a <= b and dist(a, b) < 1.01]


def scene(board: Board, kind: str | None = None) -> Scene:
    """A triangular board is centred. Each label stands one step before its column, which may slant."""
    notation = Notation(board, kind)
    slant, rise = board.row_step
    left = min(column + slant * row for row, column in board.holes)

    def place(row: float, column: float) -> Point:
        return column + slant * row - left + MARGIN, row * rise + MARGIN

    places = {hole: place(*hole) for hole in board.holes}
    labels = [
        (notation.row(row), (MARGIN - 0.9, place(row, 0)[1]))
        for row in sorted({row for row, _ in board.holes})
    ]
    for column in sorted({column for _, column in board.holes}):
        top = min(row for row, each in board.holes if each == column) if slant else 0
        labels.append((notation.column(column), place(top - (1.05 if slant else 0.88), column)))
    width = max(x for x, _ in places.values()) + (MARGIN if slant else 0.75)
    height = max(y for _, y in places.values()) + 0.75
    return Scene(notation, places, [] if notation.kind == "numbers" else labels, width, height)


def arrow(view: Scene, jump: Jump) -> tuple[Point, Point, list[Point]]:
    """The ends of its shaft, and the corners of its head."""
    (x0, y0), (x1, y1) = view.places[jump.source], view.places[jump.target]
    length = dist((x0, y0), (x1, y1))
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    if view.is_numbered:  # it leaves the numbers of its ends clear
        x0, y0, x1, y1 = x0 + 0.42 * dx, y0 + 0.42 * dy, x1 - 0.3 * dx, y1 - 0.3 * dy
    x, y = x1 - 0.42 * dx, y1 - 0.42 * dy
    return (x0, y0), (x, y), [(x1, y1), (x - 0.22 * dy, y + 0.22 * dx), (x + 0.22 * dy, y - 0.22 * dx)]
