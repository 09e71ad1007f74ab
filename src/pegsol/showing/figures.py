"""One board, as SVG shapes. Lengths are in hole spacings."""

from collections.abc import Callable, Collection, Mapping, Sequence
from html import escape

from pegsol.model.board import Point
from pegsol.model.holes import Hole
from pegsol.model.jump import Jump
from pegsol.model.puzzle import Puzzle
from pegsol.showing import scene as look
from pegsol.showing.proofs import Exhibit
from pegsol.showing.scene import HOLE_RADIUS, NUMBERED_RADIUS, PEG_RADIUS, Scene, arrow

_CENTRED = 'text-anchor="middle"'
_HALO = f' stroke="{look.PAPER}" stroke-width="5" paint-order="stroke"'  # where a line runs behind a label


def text(words: str, at: Point, size: float, colour: str = look.INK, more: str = _CENTRED) -> str:
    # Scaled, because some programs round a font's size to whole units before they zoom.
    place = f"translate({at[0]:.2f} {at[1] + 0.35 * size:.2f}) scale({size / 20:g})"
    return f'<text transform="{place}" font-size="20" fill="{colour}" {more}>{escape(words)}</text>'


def _circle(at: Point, radius: float, fill: str, more: str = "") -> str:
    return f'<circle cx="{at[0]:.2f}" cy="{at[1]:.2f}" r="{radius:.3g}" fill="{fill}"{more and " "}{more}/>'


def _path(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)


def _board(view: Scene, contents: Callable[[Hole, Point], str]) -> str:
    ground, links = ("".join(map(_path, strokes)) for strokes in (view.ground(), view.links()))
    return "".join(
        [
            f'<path d="{ground}" stroke="{look.WOOD}" stroke-width="{look.GROUND}" stroke-linecap="round"/>',
            f'<path d="{links}" stroke="{look.HOLE}" stroke-width=".05"/>' * bool(links),
            *(text(label, at, 0.4, look.FAINT, _CENTRED + _HALO * bool(links)) for label, at in view.labels),
            *(contents(hole, at) for hole, at in view.places.items()),
        ]
    )


def _hole(view: Scene, hole: Hole, at: Point, peg: bool, radius: float = PEG_RADIUS) -> str:
    if not view.is_numbered:
        return (
            _circle(at, radius, look.PEG)
            if peg
            else _circle(at, HOLE_RADIUS * radius / PEG_RADIUS, look.HOLE)
        )
    disc = _circle(at, radius, look.PEG) if peg else _circle(at, NUMBERED_RADIUS, look.EMPTY)
    return disc + text(view.notation.hole(hole), at, 0.3, look.PAPER if peg else look.INK)


def _kept(view: Scene, hole: Hole, at: Point) -> str:
    ring = _circle(at, look.KEPT_RADIUS, "none", f'stroke="{look.PAPER}" stroke-width=".05"')
    number = text(view.notation.hole(hole), at, 0.3, look.PAPER) * view.is_numbered
    return _circle(at, PEG_RADIUS, look.KEPT, 'class="kept"') + ring + number


def _ring(puzzle: Puzzle, hole: Hole, at: Point, radius: float = 0.45) -> str:
    dashes = f'stroke="{look.INK}" stroke-width=".05" stroke-dasharray=".1 .08" class="goal"'
    return _circle(at, radius, "none", dashes) * (hole in puzzle.goal_rule.holes)


def position_figure(view: Scene, puzzle: Puzzle, jumps: Sequence[Jump] = ()) -> str:
    """A ring marks each hole of the goal. A peg that is about to jump is hollow."""

    def contents(hole: Hole, at: Point) -> str:
        goal = _ring(puzzle, hole, at)
        if all(hole != jump.source for jump in jumps):
            return goal + (
                _kept(view, hole, at) if hole == puzzle.keep else _hole(view, hole, at, hole in puzzle.pegs)
            )
        hollow = _circle(at, PEG_RADIUS - 0.04, look.MOVED, f'stroke="{look.ARROW}" stroke-width=".1"')
        hollow += _circle(at, look.KEPT_RADIUS - 0.06, look.KEPT) * (
            hole == puzzle.keep and not view.is_numbered
        )
        return goal + hollow + text(view.notation.hole(hole), at, 0.3) * view.is_numbered

    return _board(view, contents) + "".join(_arrow(view, jump) for jump in jumps)


def _arrow(view: Scene, jump: Jump) -> str:
    shaft, head = map(_path, arrow(view, jump))
    return "".join(
        f'<g stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round">'
        f'<path d="{shaft}" fill="none"/><path d="{head}z" fill="{colour}"/></g>'
        for colour, width in ((look.PAPER, 0.24), (look.ARROW, 0.11))
    )


def exhibit_figure(view: Scene, puzzle: Puzzle, exhibit: Exhibit) -> str:
    def contents(hole: Hole, at: Point) -> str:
        full, ring = hole in puzzle.pegs, _ring(puzzle, hole, at, 0.53)
        if exhibit.weights:
            weight = str(exhibit.weights[hole])
            number = text(weight, at, min(0.42, 1.1 / len(weight)), look.PAPER if full else look.INK)
            return _circle(at, 0.42, look.PEG if full else look.PAPER) + number + ring
        box = f'x="{at[0] - 0.36:.2f}" y="{at[1] - 0.36:.2f}" width=".72" height=".72" rx=".1"'
        mark = f'<rect {box} fill="{look.PAPER}" stroke="{look.ARROW}" stroke-width=".08"/>'
        return mark * (hole in exhibit.marks) + _hole(view, hole, at, full, 0.26) + ring

    return _board(view, contents)


def marked_figure(view: Scene, marks: Mapping[Hole, str], pegs: Collection[str]) -> str:
    """Some holes bear a letter: on a peg if it is among `pegs`, and else in an empty ring."""

    def contents(hole: Hole, at: Point) -> str:
        if hole not in marks:
            return _hole(view, hole, at, False)
        letter, is_peg = marks[hole], marks[hole] in pegs
        disc = _circle(
            at, 0.38, look.PEG if is_peg else look.PAPER, f'stroke="{look.INK}" stroke-width=".05"'
        )
        return disc + text(
            letter, at, 0.48, look.PAPER if is_peg else look.INK, f'{_CENTRED} font-weight="bold"'
        )

    return _board(view, contents)
