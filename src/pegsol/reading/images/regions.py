"""Finds the edges in an image, and measures the regions that they enclose."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pegsol.reading.images.operations import Array, blurred, dilated, slopes

_QUARTER = 30  # directions in a quarter of a turn
_ANGLES = (np.arange(4 * _QUARTER) * np.pi / 2 / _QUARTER).astype(np.float32)
_WAYS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_NEAREST_AXES = np.eye(2)[abs(_WAYS).argmax(axis=1)] * np.sign(_WAYS)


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
