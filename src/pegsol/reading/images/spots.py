"""Finds whatever is round or square, in any colour: pegs and holes, but also buttons and letters."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pegsol.reading.images.operations import Array, convolved, dilated, halved, slopes
from pegsol.reading.images.regions import enclosed_regions

_RADII = 5 * 2 ** (np.arange(4) / 4)  # one octave; halving the image gives the next
_REACH = int(_RADII[-1] + 1)  # pixels from the centre of the largest ring to its outside
_FAINT_EDGE = 1.0  # levels of colour to a pixel: an edge as steep as this counts half
_LEAST_ROUNDNESS = 0.55
_OUTLINE_EDGES = (2, 7.5)  # levels of colour to a pixel: faint outlines are sought, and then clear ones
_LEAST_SQUARE = 48  # pixels inside an outline
_SQUARE_QUALITY = 0.75  # below a clear circle, so that a peg wins over the cell drawn around it
_MOST_CANDIDATES, _MOST_SPOTS = 3000, 400


class Spots(NamedTuple):
    """The best first."""

    centres: Array  # x and y
    radii: Array
    qualities: Array  # up to 1


def find_spots(colours: Array) -> Spots:
    found = np.vstack([np.empty((0, 4)), *_circles(colours), *_squares(colours)])
    kept = _without_overlaps(found)
    return Spots(kept[:, :2], kept[:, 2], kept[:, 3])


def _circles(colours: Array) -> Iterator[Array]:
    """Rows of x, y, radius and quality. The quality is the share of the circle that edges run along."""
    scale = 1
    while min(colours.shape[:2]) > 4 * _RADII[-1]:
        scores = list(convolved(_edge_directions(colours), map(_ring, _RADII), _REACH))
        best = np.maximum.reduce(scores)
        ys, xs = np.nonzero((best > _LEAST_ROUNDNESS) & (best == dilated(best, 5)))
        radii = _RADII[np.argmax([score[ys, xs] for score in scores], axis=0)]
        yield np.column_stack([_peak_centres(best, xs, ys) * scale, radii * scale, best[ys, xs]])
        colours, scale = halved(colours), 2 * scale


def _edge_directions(colours: Array) -> tuple[Array, Array]:
    """The cosine and sine of twice each edge's angle, so that dark on light is the same as light on dark."""
    dx, dy = slopes(colours)
    xx, yy, xy = (np.einsum("yxc,yxc->yx", a, b) for a, b in ((dx, dx), (dy, dy), (dx, dy)))
    strength = xx + yy + _FAINT_EDGE**2
    return (xx - yy) / strength, 2 * xy / strength


def _ring(radius: float) -> tuple[Array, Array]:
    """What `_edge_directions` gives around a circle, scaled so that a perfect match is 1."""
    y, x = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]
    weights = np.maximum(0, 1 - abs(np.hypot(x, y) - radius))
    weights /= weights.sum()
    angles = 2 * np.arctan2(y, x)
    return (weights * np.cos(angles)).astype(np.float32), (weights * np.sin(angles)).astype(np.float32)


def _peak_centres(scores: Array, xs: Array, ys: Array) -> Array:
    """To a fraction of a pixel, which in a halved image is several."""
    dy, dx = np.mgrid[-1:2, -1:2].reshape(2, 9)
    around = np.pad(scores, 1)[ys[:, None] + dy + 1, xs[:, None] + dx + 1]
    weights = np.maximum(0, around - 0.6 * scores[ys, xs, None])
    shifts = weights @ np.column_stack([dx, dy]) / weights.sum(axis=1, keepdims=True)
    return np.asarray(np.column_stack([xs, ys]) + shifts)


def _squares(colours: Array) -> Iterator[Array]:
    """Closed outlines that are convex and about as wide as high. Ovals and hexagons pass too."""
    for area, hull_area, centre, sides in enclosed_regions(colours, _OUTLINE_EDGES, _LEAST_SQUARE):
        if area > 0.92 * hull_area and min(sides) > 0.68 * max(sides) and area > 0.72 * sides[0] * sides[1]:
            yield np.array([[*centre, min(sides) / 2 + 1, _SQUARE_QUALITY]])


def _without_overlaps(found: Array) -> Array:
    """A larger spot is favoured, as a peg is over its gloss. A far larger one may be the board itself."""
    found = found[np.argsort(-found[:, 3] - 0.15 * np.log(found[:, 2]))[:_MOST_CANDIDATES]]
    kept: list[Array] = []
    while len(found) and len(kept) < _MOST_SPOTS:
        kept.append(found[0])
        x, y, radius, _ = found[0]
        is_apart = np.hypot(found[:, 0] - x, found[:, 1] - y) > 0.8 * (found[:, 2] + radius)
        is_other_scale = (found[:, 2] > 3 * radius) | (3 * found[:, 2] < radius)
        found = found[is_apart | is_other_scale]
    return np.reshape(kept, (-1, 4))
