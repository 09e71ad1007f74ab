"""One picture of a board. A *scene* says where its holes and labels stand, and a *figure* is what is drawn.

A figure is elements from back to front. Each writes its own SVG, and raster.py paints the same elements.
Lengths are in hole spacings: the distance between two neighbouring holes.
"""

import html
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from math import cos, dist, sin, tau
from typing import NamedTuple

from pegsol.model import Board, Hole, Jump, LatticeBoard, Notation, Point, Position, Puzzle
from pegsol.model.steps import Step

MARGIN = 1.25  # from the outermost holes to the edge, with room for labels
BARE_MARGIN = 0.75  # on a side that has no labels
LONGEST_SIDE = 60  # of a board of lines, however close two of its holes are

# The colours. web/static/board.css has those of the play page.
PAPER = "#fffdf8"  # every picture has a background, so that it can be read on a page of any colour
INK = "#27231c"
FAINT = "#6f6553"  # labels
WOOD = "#ecd9b4"  # the board
HOLE = "#9a8158"
NUMBERED_HOLE = "#d6bd8c"  # paler than HOLE, so that a number shows on it
PEG = "#24527a"
KEPT = "#c8442f"  # the peg that must never be jumped over
ARROW = "#b3261e"
BLOCK = "#f2a93b"  # behind the pegs that a step clears
CATALYST = "#17663a"
# What the colours become on a screen in dark mode.
DARK = {
    PAPER: "#1b1a17",
    INK: "#f1ebdd",
    FAINT: "#b2a78f",
    WOOD: "#4b3d27",
    NUMBERED_HOLE: "#2c2418",
    PEG: "#9cc9f0",
    ARROW: "#ff9a8d",
}

THIN = 0.05  # the usual width of a line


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
    """This is the one place where the pictures ask what kind of board they have."""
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


class Circle(NamedTuple):
    centre: Point
    radius: float
    fill: str | None
    outline: str | None = None
    width: float = THIN  # of the outline
    svg_only: str = ""  # more attributes, which a GIF or a PNG does without

    def svg(self) -> str:
        x, y = self.centre
        paint = _paint(self.fill, self.outline, self.width)
        return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{self.radius:.3g}" {paint} {self.svg_only}/>'


class Strokes(NamedTuple):
    """Strokes with round ends. Each stroke runs through a list of points."""

    strokes: Sequence[Sequence[Point]]
    colour: str
    width: float = THIN
    fill: str | None = None  # for strokes that end where they begin

    def svg(self) -> str:
        route = "".join("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in stroke) for stroke in self.strokes)
        paint = _paint(self.fill, self.colour, self.width)
        return f'<path d="{route}" {paint} stroke-linecap="round" stroke-linejoin="round"/>'


def printable(words: str) -> str:
    """A character that XML or a font cannot hold becomes the replacement character."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\ufffd", words)


def escape(words: str) -> str:
    """Words for SVG or HTML."""
    return html.escape(printable(words))


class Text(NamedTuple):
    words: str  # may be a user's label, and so must be escaped
    at: Point
    size: float
    colour: str = INK
    anchor: str = "middle"  # which part of the text stands at the point: its "start" or its "middle"
    weight: str = "normal"  # as in CSS. Pillow's font has only one weight
    halo: str | None = None  # the colour of a border that keeps the text clear of lines behind it

    def svg(self) -> str:
        # A large font is scaled down, because some programs round a font's size before they zoom.
        x, y = self.at
        place = f'transform="translate({x:.2f} {y + 0.35 * self.size:.2f}) scale({self.size / 20:g})"'
        font = f'font-size="20" font-weight="{self.weight}" text-anchor="{self.anchor}" paint-order="stroke"'
        return f"<text {place} {font} {_paint(self.colour, self.halo, 5)}>{escape(self.words)}</text>"


Element = Circle | Strokes | Text
Figure = Iterable[Element]


class Exhibit(NamedTuple):
    """One picture in a proof: a puzzle, with marks on some holes or with a weight in every hole."""

    puzzle: Puzzle
    captions: list[str]
    marks: Position = frozenset()
    weights: dict[Hole, int] | None = None


def _paint(fill: str | None, outline: str | None, width: float) -> str:
    return f'fill="{fill or "none"}"' + (f' stroke="{outline}" stroke-width="{width}"' if outline else "")


def position_figure(
    scene: Scene, puzzle: Puzzle, jumps: Sequence[Jump] = (), step: Step | None = None
) -> Figure:
    """The pegs, a ring round each hole of the goal, an arrow for each jump, and any block of the step."""
    yield from _board(scene)
    if step:
        yield _ground([scene.places[hole] for hole in step.clears], BLOCK, 0.96)
        for hole in step.catalyst:
            yield Strokes([_square(scene.places[hole], 0.43)], CATALYST, 0.08, fill=PAPER)
    yield from _goal_rings(scene, puzzle, 0.45)
    for hole, at in scene.places.items():
        if hole in puzzle.pegs and any(hole == jump.source for jump in jumps):
            yield from _jumping_peg(scene, puzzle, hole, at)
        else:
            yield from _hole(scene, hole, hole in puzzle.pegs, hole == puzzle.keep)
    for jump in reversed(jumps):  # so that in a move, each arrow's head lies over the next arrow's tail
        yield from _arrow(scene, jump)


def flight_figure(scene: Scene, puzzle: Puzzle, jump: Jump, flown: float, step: Step) -> Figure:
    """The middle of a jump. `flown` is the share of the way that the peg has gone."""
    (x0, y0), (x1, y1) = scene.places[jump.source], scene.places[jump.target]
    yield from position_figure(scene, puzzle._replace(pegs=puzzle.pegs - {jump.source}), step=step)
    yield from _jumping_peg(scene, puzzle, jump.source, (x0 + flown * (x1 - x0), y0 + flown * (y1 - y0)))


def exhibit_figure(scene: Scene, exhibit: Exhibit) -> Figure:
    puzzle = exhibit.puzzle
    yield from _board(scene)
    for hole, (x, y) in scene.places.items():
        has_peg = hole in puzzle.pegs
        if hole in exhibit.marks:
            yield Strokes([_square((x, y), 0.36)], ARROW, 0.08, fill=PAPER)
        if exhibit.weights:
            weight = str(exhibit.weights[hole])
            yield Circle((x, y), 0.42, PEG if has_peg else PAPER)
            yield Text(weight, (x, y), min(0.42, 1.1 / len(weight)), PAPER if has_peg else INK)
        else:
            yield from _hole(scene, hole, has_peg, hole == puzzle.keep, radius=0.26)  # to fit in a square
    yield from _goal_rings(scene, puzzle, 0.53)


def lettered_figure(scene: Scene, letters: Mapping[Hole, str], peg_letters: Collection[str]) -> Figure:
    """Some holes bear a letter. A letter in `peg_letters` stands on a peg, and any other in an empty ring."""
    yield from _board(scene)
    for hole, at in scene.places.items():
        if letter := letters.get(hole):
            yield Circle(at, 0.38, PEG if letter in peg_letters else PAPER, INK)
            yield Text(letter, at, 0.48, PAPER if letter in peg_letters else INK, weight="bold")
        else:
            yield from _hole(scene, hole, has_peg=False, is_kept=False)


def _square(centre: Point, half: float) -> list[Point]:
    x, y = centre
    return [(x + dx * half, y + dy * half) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))]


def _ground(points: Collection[Point], colour: str, width: float) -> Strokes:
    """A wide stroke from each hole to itself and to each neighbour."""
    return Strokes([(a, b) for a in points for b in points if a <= b and dist(a, b) < 1.01], colour, width)


def _board(scene: Scene) -> Figure:
    yield _ground(scene.places.values(), WOOD, 1.2)
    yield Strokes(scene.links, HOLE)
    for label, at in scene.labels:
        yield Text(label, at, 0.4, FAINT, halo=PAPER if scene.links else None)


def _goal_rings(scene: Scene, puzzle: Puzzle, radius: float) -> Figure:
    for hole in puzzle.board.in_order(scene.places.keys() & puzzle.goal.holes):
        yield Circle(scene.places[hole], radius, None, INK, svg_only='stroke-dasharray=".1 .08" class="goal"')


def _hole(scene: Scene, hole: Hole, has_peg: bool, is_kept: bool, radius: float = 0.34) -> Figure:
    """A hole, or a peg of this radius. A kept peg has a band, so that colour is not its only sign."""
    at = scene.places[hole]
    if has_peg and is_kept:
        yield Circle(at, radius, KEPT, svg_only='class="kept"')
        yield Circle(at, radius - 0.1, None, PAPER)
    elif has_peg:
        yield Circle(at, radius, PEG)
    elif scene.is_numbered:
        yield Circle(at, 0.24, NUMBERED_HOLE, FAINT, 0.03)
    else:
        yield Circle(at, 0.382 * radius, HOLE)
    if scene.is_numbered:
        yield Text(scene.notation.hole(hole), at, 0.3, PAPER if has_peg else INK)


def _jumping_peg(scene: Scene, puzzle: Puzzle, source: Hole, at: Point) -> Figure:
    yield Circle(at, 0.3, PAPER, ARROW, 0.1)
    if scene.is_numbered:
        yield Text(scene.notation.hole(source), at, 0.3)
    elif source == puzzle.keep:
        yield Circle(at, 0.18, KEPT)


def _arrow(scene: Scene, jump: Jump) -> Figure:
    source, over, (x1, y1) = (scene.places[hole] for hole in jump[:3])
    x0, y0 = over if scene.is_bent else source
    length = dist((x0, y0), (x1, y1)) or 1
    dx, dy = (x1 - x0) / length, (y1 - y0) / length

    def before_target(back: float, aside: float = 0) -> Point:
        return x1 - back * dx - aside * dy, y1 - back * dy + aside * dx

    shaft = [source, over] if scene.is_bent else [source]
    tip = 0.0
    if scene.is_numbered:  # the arrow leaves the numbers at its ends clear
        shaft = [before_target(length - 0.42)]
        tip = 0.3
    neck = tip + 0.42
    head = [before_target(tip), before_target(neck, 0.22), before_target(neck, -0.22), before_target(tip)]
    for colour, width in ((PAPER, 0.24), (ARROW, 0.11)):  # a pale border, and then the arrow
        yield Strokes([[*shaft, before_target(neck)]], colour, width)
        yield Strokes([head], colour, width, fill=colour)
