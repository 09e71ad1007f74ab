"""Fits a lattice to the spots: guesses one from a few neighbours, and grows it outwards."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pegsol.reading.images.operations import Array
from pegsol.reading.images.spots import Spots

_SEEDS, _NEIGHBOURS, _GROWN = 40, 5, 8  # spots to guess from, neighbours of each, and guesses to grow
_ORIGIN = np.zeros((1, 2))
_TOLERANCE = 0.16  # how far a spot may lie from its cell's centre, in cells
FEWEST_HOLES = 6


class PixelGrid(NamedTuple):
    homography: Array  # from (column, row, 1) to pixels
    cells: Array  # the column and row of each spot that lies on the lattice
    spots: Array  # the indices of those spots
    lattice: str = "square"

    def steps(self) -> Array:
        """In the middle of the board, the pixels of one column and of one row, as a matrix's columns."""
        middle, right, below = project(self.homography, self.cells.mean(axis=0) + np.eye(3, 2, -1) / 100)
        return np.column_stack([100 * (right - middle), 100 * (below - middle)])

    def pitch(self) -> float:
        """The pixels between the nearest two cells."""
        return float(np.linalg.norm(self.steps() @ _shortest_basis(self.steps()), axis=0).min())


def project(homography: Array, points: Array) -> Array:
    moved = points @ homography[:, :2].T + homography[:, 2]
    depths = moved[..., 2:]
    return np.asarray(moved[..., :2] / np.where(abs(depths) < 1e-9, np.inf, depths))  # the horizon goes to 0


def find_grid(spots: Spots) -> PixelGrid | None:
    guesses = sorted(_guesses(spots), key=lambda guess: -_merit(guess, spots))
    grown: list[PixelGrid] = []
    for guess in guesses:
        is_known = sum(np.isin(guess.spots, grid.spots).all() for grid in grown) >= 2
        if not is_known and (grid := _grown(guess, spots)):
            grown.append(grid)
        if len(grown) == _GROWN:
            break
    return max(grown, key=lambda grid: _merit(grid, spots) * _plausibility(grid), default=None)


def _guesses(spots: Spots) -> Iterator[PixelGrid]:
    """For each good spot, the best lattice that steps from it to its neighbours."""
    for centre, radius in zip(spots.centres[:_SEEDS], spots.radii, strict=False):
        offsets = spots.centres - centre
        distances = np.hypot(*offsets.T)
        may_be_next = (distances > 1.5 * radius) & (distances < 14 * radius)
        may_be_next &= (spots.radii > radius / 2.5) & (spots.radii < radius * 2.5)
        nearest = offsets[may_be_next][np.argsort(distances[may_be_next])[:_NEIGHBOURS]]
        # On a sparse board a spot may have neighbours in one direction only.
        pairs = [*combinations(nearest, 2), *((step, step[::-1] * (-1, 1)) for step in nearest[:2])]
        bases = [np.column_stack(pair) for pair in pairs if _is_basis(*pair)]
        grids = [_matched(np.vstack([np.c_[basis, centre], (0, 0, 1)]), spots, _ORIGIN, 2) for basis in bases]
        if grids := [grid for grid in grids if len(grid.spots) >= 4]:
            yield max(grids, key=lambda grid: _merit(grid, spots))


def _is_basis(first: Array, second: Array) -> bool:
    shorter, longer = sorted((first @ first, second @ second))
    return bool(longer < 3.2 * shorter and abs(first @ second) < 0.7 * shorter)


def _matched(homography: Array, spots: Spots, known: Array, reach: int) -> PixelGrid:
    """The spots on the lattice within reach of known cells: the best for each cell."""
    places = project(np.linalg.inv(homography), spots.centres)
    cells = np.rint(places)
    beside = project(homography, cells + np.eye(2)[:, None]) - spots.centres
    sizes = spots.radii / np.linalg.norm(beside, axis=2).min(axis=0).clip(1)
    fits = (np.hypot(*(places - cells).T) < _TOLERANCE) & (sizes > 0.07) & (sizes < 0.68)
    chosen = np.flatnonzero(fits)
    chosen = chosen[abs(cells[chosen, None] - known).max(axis=2).min(axis=1) <= reach]
    chosen = chosen[np.unique(cells[chosen] @ (1, 1j), return_index=True)[1]]
    return PixelGrid(homography, cells[chosen].astype(int), chosen)


def _grown(grid: PixelGrid, spots: Spots) -> PixelGrid | None:
    for _ in range(15):
        count = len(grid.spots)
        if (homography := _fitted(grid.cells, spots.centres[grid.spots])) is None:
            return None
        grid = _matched(homography, spots, grid.cells, 2)
        if len(grid.spots) <= count:
            break
    return _upright(grid) if len(grid.spots) >= FEWEST_HOLES else None


def _fitted(cells: Array, centres: Array) -> Array | None:
    """Allows for perspective only where that fits far better, since it strays more beyond the spots."""
    rows = np.c_[cells, np.ones(len(cells))]
    solution, _, rank, _ = np.linalg.lstsq(rows, centres, rcond=None)
    flat = np.vstack([solution.T, (0, 0, 1)])
    if rank < 3 or abs(np.linalg.det(flat)) < 1:
        return None
    tilted = _perspective(cells, centres) if len(cells) > 6 else None
    if tilted is None or np.linalg.cond(tilted) > 1e9:
        return flat
    flat_error, tilted_error = (np.linalg.norm(project(each, cells) - centres) for each in (flat, tilted))
    depths = rows @ tilted[2]
    return tilted if tilted_error < 0.75 * flat_error and depths.min() > depths.max() / 2 else flat


def _perspective(cells: Array, centres: Array) -> Array | None:
    """The homography that puts the cells nearest to their centres, if the cells settle one.

    This is the Gauss-Newton method. Each round fits a small change to eight of the homography's numbers.
    The ninth is the depth in the middle of the cells, and stays 1.
    """
    middle = cells.mean(axis=0)
    rows = np.c_[cells - middle, np.ones(len(cells))]
    homography, places = np.diag([0.0, 0, 1]), centres  # with this start, the first round is a linear fit
    for _ in range(3):
        scaled = rows / (rows @ homography[2]).clip(0.01)[:, None]
        x, y, zeros = places[:, :1], places[:, 1:], np.zeros_like(rows)
        effects = np.block([[scaled, zeros, -x * scaled[:, :2]], [zeros, scaled, -y * scaled[:, :2]]])
        errors = centres - project(homography, rows[:, :2])
        change, _, rank, _ = np.linalg.lstsq(effects, errors.T.ravel(), rcond=None)
        if rank < 8:
            return None
        homography = homography + np.append(change, 0).reshape(3, 3)
        places = project(homography, rows[:, :2])
    return np.asarray(homography @ np.c_[np.eye(3, 2), [*-middle, 1]])


def _merit(grid: PixelGrid, spots: Spots) -> float:
    """Many good, large spots, side by side. A lattice twice too fine has the same spots, but apart."""
    is_beside = abs(grid.cells[:, None] - grid.cells).sum(axis=2) == 1
    company = 1 + is_beside.sum(axis=1).clip(max=2) / 6
    return float((spots.qualities[grid.spots] ** 4 * np.sqrt(spots.radii[grid.spots]) * company).sum())


def _plausibility(grid: PixelGrid) -> float:
    """The spaces between holes may pass for spots. With the holes they make a lattice turned or squashed."""
    (x, y), (_, height) = grid.steps().T
    is_turned = abs(y) > x * (0.4 if grid.lattice == "triangular" else 0.65)
    is_squashed = grid.lattice == "triangular" and height < 0.72 * x and abs(y) < 0.3 * x
    return 0.65 if is_turned or is_squashed else 1


def _shortest_basis(steps: Array) -> Array:
    """Lagrange's reduction: whole combinations of the steps that are the shortest, and at most 90° apart."""
    first, second = np.eye(2)
    for _ in range(8):
        first, second = sorted((first, second), key=lambda way: float(np.linalg.norm(steps @ way)))
        a, b = steps @ first, steps @ second
        second = second - np.rint(a @ b / (a @ a)) * first
    return np.column_stack([first, second if (steps @ first) @ (steps @ second) >= 0 else -second])


def _upright(grid: PixelGrid) -> PixelGrid:
    """Columns count to the right and rows downwards. On a triangular lattice a column slants to the left."""
    steps = grid.steps()
    first, second = _shortest_basis(steps).T
    a, b = steps @ first, steps @ second
    is_triangular = a @ b > 0.26 * (a @ a)
    ways = np.array([first, second, second - first] if is_triangular else [first, second])
    ways = np.vstack([ways, -ways])
    x, y = steps @ ways.T
    clockwise = np.argsort(np.arctan2(y, x))
    ways = np.roll(ways[clockwise], -np.argmax((x / np.hypot(x, y))[clockwise]), axis=0)
    change = np.eye(3)
    change[:2, :2] = np.column_stack([ways[0], ways[2 if is_triangular else 1]])
    cells = np.rint(project(np.linalg.inv(change), grid.cells)).astype(int)
    return PixelGrid(grid.homography @ change, cells, grid.spots, "triangular" if is_triangular else "square")
