"""Finds whatever is round or square, in any colour: pegs and holes, but also buttons and letters."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pegsol.reading.images.operations import Array, blurred, convolved, dilated, halved, slopes

_RADII = 5 * 2 ** (np.arange(4) / 4)  # one octave; halving the image gives the next
_REACH = int(_RADII[-1] + 1)  # pixels from the centre of the largest ring to its outside
_FAINT_EDGE = 1.0  # levels of colour to a pixel: an edge as steep as this counts half
_LEAST_ROUNDNESS = 0.55
_OUTLINE_EDGES = (2, 7.5)  # levels of colour to a pixel: faint outlines are sought, and then clear ones
_LEAST_SQUARE = 48  # pixels inside an outline
_SQUARE_QUALITY = 0.75  # below a clear circle, so that a peg wins over the cell drawn around it
_MOST_CANDIDATES, _MOST_SPOTS = 3000, 400

_QUARTER = 30  # directions in a quarter of a turn
_ANGLES = (np.arange(4 * _QUARTER) * np.pi / 2 / _QUARTER).astype(np.float32)
_WAYS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_NEAREST_AXES = np.eye(2)[abs(_WAYS).argmax(axis=1)] * np.sign(_WAYS)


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


class Region(NamedTuple):
    """Measured up to the middle of the pixels that enclose it."""

    area: float  # with everything inside it
    hull_area: float  # of the smallest convex shape around it
    centre: Array  # of the smallest rectangle around it, at any angle
    sides: Array  # of that rectangle


def enclosed_regions(colours: Array, thresholds: tuple[float, ...], least_pixels: int) -> Iterator[Region]:
    """For each threshold, in levels of colour to a pixel, the regions inside edges that are so steep.

    This is Canny's method: an edge that reaches the threshold goes on for as long as it is half as steep.
    """
    steepness = np.pad(_crests(colours), 2)  # the margin joins all that touches the border into one region
    for threshold in thresholds:
        labels = _labelled(steepness > threshold / 2)
        is_edge = np.bincount(labels[steepness > threshold], minlength=labels.max() + 1) > 0
        walls = dilated(is_edge[labels], 3)  # closes small gaps
        for x, y, pixels in _rooms(walls, least_pixels):
            yield _measured(np.column_stack([x, y]) - 2, pixels)


def _crests(colours: Array) -> Array:
    """The steepness of the steepest channel along the middle of each edge, and 0 elsewhere."""
    dx = dy = steepness = np.zeros(colours.shape[:2], np.float32)
    for channel in np.moveaxis(colours, 2, 0):
        # With whole levels, the two sides of a sharp edge tie exactly, and the first side always wins.
        x, y = slopes(blurred(channel, 1).round())
        is_steeper = abs(x) + abs(y) > steepness
        dx, dy = np.where(is_steeper, x, dx), np.where(is_steeper, y, dy)
        steepness = abs(dx) + abs(dy)
    # Across the edge, the next pixel is one of eight neighbours. 0.414 is the tangent of 22.5°.
    padded = np.pad(steepness, 1)
    right, down = abs(dx) > 0.414 * abs(dy), abs(dy) > 0.414 * abs(dx)
    is_crest = np.zeros(steepness.shape, bool)
    for is_this_way, before, after in (
        (~down, padded[1:-1, :-2], padded[1:-1, 2:]),
        (~right, padded[:-2, 1:-1], padded[2:, 1:-1]),
        (right & down & (dx * dy > 0), padded[:-2, :-2], padded[2:, 2:]),
        (right & down & (dx * dy < 0), padded[:-2, 2:], padded[2:, :-2]),
    ):
        is_crest |= is_this_way & (steepness > before) & (steepness >= after)
    return np.where(is_crest, steepness, 0)


def _labelled(mask: Array) -> Array:
    """Numbers the connected parts of a mask that is false at its border, in the order of their first pixels.

    True pixels join by sides or corners, and false ones by sides only, so that no two parts cross.
    The work is done on *runs*, which are stretches of equal pixels in a row.
    """
    width, flat = mask.shape[1], mask.ravel()
    is_start = np.r_[True, flat[1:] != flat[:-1]]
    runs = np.cumsum(is_start, dtype=np.int32) - 1
    links = []
    for step in (width - 1, width, width + 1):  # to the three pixels below
        above = np.flatnonzero((is_start[:-step] | is_start[step:]) & (flat[:-step] == flat[step:]))
        above = above[flat[above] | (step == width)]
        links.append([runs[above], runs[above + step]])
    pairs = np.concatenate(links, axis=1)
    # Each run points to an earlier run of its part. In the end all point to the first, which is the root.
    roots = np.arange(runs[-1] + 1, dtype=np.int32)
    while (pairs := roots[pairs[:, pairs[0] != pairs[1]]]).size:
        np.minimum.at(roots, pairs.max(axis=0), pairs.min(axis=0))
        while (roots[roots] != roots).any():
            roots = roots[roots]
    return np.asarray(np.unique(roots, return_inverse=True)[1].astype(np.int32)[runs].reshape(mask.shape))


def _rooms(walls: Array, least_pixels: int) -> Iterator[tuple[Array, Array, int]]:
    """For each part that walls enclose: x and y where its runs end, and its pixels with all inside it."""
    labels = _labelled(walls).ravel()
    changes = np.flatnonzero(labels[1:] != labels[:-1])
    ends = np.r_[0, np.column_stack([changes, changes + 1]).ravel()]
    ends = ends[np.argsort(labels[ends], kind="stable")]
    pixels = np.bincount(labels)
    bounds = np.searchsorted(labels[ends], np.arange(len(pixels) + 1))
    # The pixel before a part's first belongs to the part around it, which has a lower number.
    for part in range(len(pixels) - 1, 0, -1):
        first = ends[bounds[part]]
        pixels[labels[first - 1]] += pixels[part]
        if pixels[part] >= least_pixels and not walls.flat[first]:
            y, x = np.divmod(ends[bounds[part] : bounds[part + 1]], walls.shape[1])
            yield x, y, pixels[part]


def _measured(points: Array, pixels: int) -> Region:
    """The hull's corners are the farthest points in each direction, moved one pixel out onto the wall."""
    corners = points[(points @ _WAYS.T).argmax(axis=0)] + _NEAREST_AXES
    steps = np.roll(corners, -1, axis=0) - corners
    hull_area = (corners[:, 0] * steps[:, 1] - corners[:, 1] * steps[:, 0]).sum() / 2
    area = pixels + abs(steps).max(axis=1).sum() / 2 - 1  # Pick's theorem: half of the wall's pixels count
    # Four directions at right angles give a rectangle.
    reaches = (corners * _WAYS).sum(axis=1).reshape(4, _QUARTER)
    sides = reaches[:2] + reaches[2:]
    turn = sides.prod(axis=0).argmin()
    return Region(area, hull_area, reaches[:, turn] @ _WAYS[turn::_QUARTER] / 2, sides[:, turn])
