"""The scene: where a board's holes and labels stand in a picture. Lengths are in hole spacings.

`scene_of` is the one place where the pictures ask what kind of board they have.
"""

from collections.abc import Collection
from itertools import combinations
from math import cos, dist, sin, tau
from typing import NamedTuple

from pegsol.model import Board, Hole, LatticeBoard, Notation, Point

MARGIN = 1.25  # from the outermost holes to the edge, with room for labels
BARE_MARGIN = 0.75  # on a side that has no labels
LONGEST_SIDE = 60  # of a board of lines, however close two of its holes are


class Scene(NamedTuple):
    notation: Notation
    places: dict[Hole, Point]
    labels: list[tuple[str, Point]]
    links: list[tuple[Point, Point]]  # join neighbours, where the board's shape does not show its lines
    width: float
    height: float
    is_numbered: bool = False  # each hole bears its number, in place of labels
    is_bent: bool = False  # a line may bend at its middle hole


def scene_of(board: Board, notation: str | None = None) -> Scene:
    if isinstance(board, LatticeBoard):
        return _lattice_scene(board, Notation(board, notation))
    return _lines_scene(board, Notation(board, notation))


def close_up(scene: Scene, holes: Collection[Hole]) -> Scene:
    """Some of a scene's holes alone, with no labels."""
    xs, ys = zip(*map(scene.places.__getitem__, holes), strict=True)
    left, top = min(xs) - BARE_MARGIN, min(ys) - BARE_MARGIN
    places = {hole: (x - left, y - top) for hole, x, y in zip(holes, xs, ys, strict=True)}
    width, height = max(xs) - left + BARE_MARGIN, max(ys) - top + BARE_MARGIN
    return scene._replace(places=places, labels=[], links=[], width=width, height=height)


def _lattice_scene(board: LatticeBoard, notation: Notation) -> Scene:
    """Rows are labelled on the left, and columns above. On a triangular lattice the columns slant."""
    slant, rise = board.row_step
    left = min(x for x, _ in board.points)

    def place(row: float, column: float) -> Point:
        return column + slant * row - left + MARGIN, row * rise + MARGIN

    places = {hole: place(*hole) for hole in board.holes}
    links = _links(board, places) if board.lattice in ("hoppers", "diagonal") else []
    width = max(x for x, _ in places.values()) + (MARGIN if slant else BARE_MARGIN)
    height = max(y for _, y in places.values()) + BARE_MARGIN
    if notation.kind == "numbers":
        return Scene(notation, places, [], links, width, height, is_numbered=True)
    rows, columns = (sorted(set(axis)) for axis in zip(*board.holes, strict=True))
    labels = [(notation.row(row), (MARGIN - 0.9, place(row, 0)[1])) for row in rows]
    for column in columns:
        top = min(row for row, each in board.holes if each == column)
        labels.append((notation.column(column), place(top - 1.05 if slant else -0.88, column)))
    return Scene(notation, places, labels, links, width, height)


def _lines_scene(board: Board, notation: Notation) -> Scene:
    """Each hole has its label above it. Holes without coordinates go round a circle, with labels outside."""
    label_width = 0.24 * max(len(board.name(hole)) for hole in board.holes)
    if points := board.points:
        towards_labels = ((0.0, -1.0),) * len(points)
        margin = max(MARGIN, label_width / 2 + 0.2)
    else:
        angles = [tau * i / len(board.holes) for i in range(len(board.holes))]
        points = towards_labels = tuple((sin(angle), -cos(angle)) for angle in angles)
        margin = max(MARGIN, label_width + 0.9)
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
    nearest = min((dist(*pair) for pair in combinations(points, 2)), default=1)
    scale = max(1.7, label_width + 0.3) / nearest  # the nearest two holes have room for their labels
    scale = min(scale, LONGEST_SIDE / max(right - left, bottom - top, nearest))
    places, labels = {}, []
    for hole, (x, y), (dx, dy) in zip(board.holes, points, towards_labels, strict=True):
        x, y = places[hole] = (x - left) * scale + margin, (y - top) * scale + MARGIN
        labels.append((board.name(hole), (x + (0.72 + label_width / 2) * dx, y + 0.78 * dy)))
    width, height = (right - left) * scale + 2 * margin, (bottom - top) * scale + 2 * MARGIN
    return Scene(notation, places, labels, _links(board, places), width, height, is_bent=True)


def _links(board: Board, places: dict[Hole, Point]) -> list[tuple[Point, Point]]:
    at = list(places.values())
    return [(at[i], at[j]) for i, near in enumerate(board.adjacent) for j in sorted(near) if i < j]
