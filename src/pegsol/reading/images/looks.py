"""What each cell looks like, sampled on rings around its centre, and which cells look alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pegsol.model import Hole
from pegsol.reading.images.grid import PixelGrid, project
from pegsol.reading.images.operations import Array, blurred, sampled
from pegsol.reading.images.spots import Spots

RINGS = np.linspace(0.03, 0.57, 19)  # their radii, in pitches
RIMS = (RINGS > 0.14) & (RINGS < 0.47)  # the rings on which a marble or a hole may end
_TURNS = np.linspace(0, 2 * np.pi, 32, endpoint=False)
_MARGIN = 2  # cells around the spots, where a faint hole may yet be
_FAINT_EDGE = 25  # levels of colour to a pitch: an edge as steep as this counts half
_LEAST_GAP, _SURE_GAP = 7, 22  # between two kinds, in levels of colour
_ICONS_APART = 12  # in levels of colour
_CHANNEL_WEIGHTS = (1, 1.5, 1.5)  # light and shade change the luma more than the chromas


class Look(NamedTuple):
    rings: Array  # colours, by ring and then by direction
    profile: Array  # each ring's median colour, which a thin line across the cell does not change
    ground: Array  # the colour between this cell and its neighbours
    roundness: Array  # for each ring, the share of it that edges run along
    radius: float  # of its spot, in pitches; 0 if it has none
    is_numbered: bool


def cell_looks(colours: Array, grid: PixelGrid, spots: Spots, recentre: bool = False) -> dict[Hole, Look]:
    """For the cells in and around the board whose centres are in the image."""
    near = np.mgrid[-_MARGIN : _MARGIN + 1, -_MARGIN : _MARGIN + 1].reshape(2, -1).T
    cells = np.array(sorted(set(map(tuple, (grid.cells[:, None] + near).reshape(-1, 2).tolist()))))
    centres = project(grid.homography, cells)
    cells = cells[((centres > -1) & (centres < colours.shape[1::-1])).all(axis=1)]
    steps, pitch = grid.steps(), grid.pitch()
    offsets = RINGS[:, None, None] * np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) * pitch
    places = project(grid.homography, cells[:, None] + offsets.reshape(-1, 2) @ np.linalg.inv(steps).T)
    smooth = blurred(colours, max(0.6, min(pitch / 50, 4)))
    # A marble stands above its hole, and so is seen beside it. Each cell then moves to its roundest place.
    for step in (0.08, 0.04, 0.02) if recentre else ():
        shifts = step * pitch * np.mgrid[-1:2, -1:2].reshape(2, -1).T
        roundness = [_roundness(_rings(smooth, places + shift))[:, RIMS].max(axis=1) for shift in shifts]
        places += shifts[np.argmax(roundness, axis=0), None]
    samples = _rings(smooth, places)
    found = dict(zip(map(tuple, grid.cells.tolist()), spots.radii[grid.spots] / pitch, strict=True))
    radii = np.array([found.get((column, row), 0.0) for column, row in cells.tolist()])
    is_numbered = _erase_numbers(samples, radii)

    clearance = np.linalg.norm(offsets[-1, :, None] - near @ steps.T, axis=2).min(axis=1)
    grounds = _median(samples[:, -1, clearance > 0.95 * clearance.max()])
    parts = samples, _median(samples), grounds, _roundness(samples), radii, is_numbered
    return {(row, column): Look(*look) for (column, row), *look in zip(cells.tolist(), *parts, strict=True)}


def _rings(colours: Array, places: Array) -> Array:
    return sampled(colours, places).reshape(len(places), len(RINGS), len(_TURNS), 3)


def is_photo(looks: dict[Hole, Look]) -> bool:
    """A game draws some holes as copies of each other. In a photo each has its own glints and grain."""
    marks = np.array([(x.rings - x.profile[:, None])[RIMS].ravel() for x in looks.values() if x.radius])
    return bool(np.percentile(np.sort(pairwise(marks), axis=1)[:, 1], 15) > 3.3 * np.sqrt(marks.shape[1]))


def are_icons(looks: Sequence[Look]) -> bool:
    """As on a phone's home screen. On a board, even in a photo, many cells look like another."""
    faces = np.array([look.rings[RINGS < 0.3].ravel() for look in looks])
    to_nearest = np.sort(pairwise(faces), axis=1)[:, 1] / np.sqrt(faces.shape[1])
    return bool(np.percentile(to_nearest, 25) > _ICONS_APART)


def _erase_numbers(samples: Array, radii: Array) -> Array:
    """Paints over the numbers on square holes, which would make each hole a kind of its own.

    A number is a mark on a plain square, the *paper*, that is not round and that no other cell has.
    This returns whether each cell had one.
    """
    middle = np.count_nonzero(RINGS < 0.32)
    paper = _median(samples[:, middle - 1])
    ink = np.linalg.norm(samples - paper[:, None, None], axis=3)
    is_plain = np.median(ink[:, middle - 1], axis=1) < 6
    is_marked = is_plain & (ink[:, : middle - 2].std(axis=2).max(axis=1) > 12)
    roundness = _roundness(samples).max(axis=1)
    written = np.flatnonzero(is_marked & (radii > 0.3) & (roundness < 0.75))
    if len(written) < 3:
        return np.zeros(len(samples), bool)
    marks = ink[written, :middle].reshape(len(written), -1)
    differences = np.sort(pairwise(marks), axis=1)[:, 1] / np.linalg.norm(marks, axis=1)
    # Once the board is known to be numbered, a cell needs only the same paper, and may have a rounder digit.
    is_same_paper = (pairwise(paper)[:, written] < 10).sum(axis=1) >= 2
    is_numbered = is_marked & is_same_paper & (roundness < 0.9) & (np.median(differences) > 0.2)
    samples[is_numbered, :middle] = paper[is_numbered, None, None]
    return np.asarray(is_numbered)


def _median(colours: Array) -> Array:
    """Over the directions. This is several times quicker than `np.median`."""
    return np.sort(colours, axis=-2)[..., colours.shape[-2] // 2, :]


def _roundness(samples: Array) -> Array:
    outwards = (np.gradient(samples, RINGS[1] - RINGS[0], axis=1) ** 2).sum(axis=3)
    sideways = ((np.roll(samples, 1, axis=2) - np.roll(samples, -1, axis=2)) ** 2).sum(axis=3)
    sideways /= (2 * _TURNS[1] * RINGS[:, None]) ** 2
    return np.asarray(((outwards - sideways) / (outwards + sideways + _FAINT_EDGE**2)).mean(axis=2))


def distances_between(looks: Sequence[Look]) -> Array:
    """For each two holes. The middle counts most, since a game draws its highlights around the rim."""
    radius = np.clip(sorted(look.radius for look in looks)[len(looks) * 9 // 10], 0.15, 0.42)
    weights = np.sqrt(np.clip(1 - (RINGS / radius) ** 2, 0, None))
    faces = np.array([look.rings.mean(axis=1) for look in looks]) * _CHANNEL_WEIGHTS
    return pairwise((faces * weights[:, None] / np.linalg.norm(weights)).reshape(len(looks), -1))


def pairwise(rows: Array) -> Array:
    """The distances between rows."""
    rows = rows.astype(float)
    products = np.einsum("ik,jk->ij", rows, rows)  # `@` would wait long for its threads
    return np.asarray(np.sqrt((products.diagonal()[:, None] + products.diagonal() - 2 * products).clip(0)))


def kinds_of(distances: Array, sure_gap: float = _SURE_GAP) -> list[Array]:
    """The indices of each kind, the commonest first.

    Two holes are of a kind if small steps lead from one to the other, as they do under uneven light.
    """
    usual_step = np.sort(np.sort(distances, axis=1)[:, 1])[len(distances) // 2]
    is_near = distances < np.clip(max(4 * usual_step, distances.max() / 8), _LEAST_GAP, sure_gap)
    labels = np.arange(len(distances))
    while ((lowest := np.where(is_near, labels, len(labels)).min(axis=1)) != labels).any():
        labels = lowest
    return sorted((np.flatnonzero(labels == label) for label in set(labels)), key=len, reverse=True)
