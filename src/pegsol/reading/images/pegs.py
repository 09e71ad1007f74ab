"""Tells pegs from empty holes: by their shape where colour says little, and otherwise by their colour."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from pegsol.model import DIRECTIONS, Hole
from pegsol.reading.images.looks import RINGS, Look, distances_between, kinds_of, pairwise
from pegsol.reading.images.operations import Array

# In the units of `_peg_likeness`.
_CLEAR_LEAD = 0.5
_START_LEAD = 1.5  # a board with one odd hole is far more often a start than a finished game
_STRAY_HANDICAP = 0.7  # beside two common kinds, a rare one is more often a highlight than the empty holes

_OTHER_SIZE, _OTHER_GLINT = 1.15, 1.7  # the ratios that clearly tell two groups of holes apart

# In levels of colour.
_COPIES = 4  # a game's pegs differ by less than this, and real ones by more
_SAME_COLOUR = 30
_FAINT = 14  # pegs that stand out from the board by less may be empty holes
_SHINY = 40  # the glint of a marble


class Pegs(NamedTuple):
    pegs: set[Hole]
    unclear: set[Hole]  # holes that may have a peg or not
    is_sure: bool  # that the pegs are not the empty holes


def find_pegs(looks: dict[Hole, Look], lattice: str) -> Pegs:
    found = _by_shape(looks) or _by_colour(looks, lattice)
    if np.median([_contrast(looks[hole]) for hole in found.pegs]) < _FAINT:  # as on an empty board in shade
        found = found._replace(is_sure=False)
    empty = looks.keys() - found.pegs
    if len(empty) == 1 and not _is_plainly_empty(looks[min(empty)], [looks[hole] for hole in found.pegs]):
        found.unclear.update(empty)
    return found


def _is_plainly_empty(odd: Look, pegs: list[Look]) -> bool:
    """One odd hole suggests a start. But it may be an odd marble, or a stain on an empty board."""
    if np.linalg.norm(_body(odd) - np.median([_body(look) for look in pegs], axis=0)) < _SAME_COLOUR:
        return False
    is_smaller = _OTHER_SIZE * _size(odd) < np.median([_size(look) for look in pegs])
    is_fainter = 1.5 * _contrast(odd) < np.median([_contrast(look) for look in pegs])
    if is_smaller and is_fainter:
        return True
    faces = np.array([look.rings[RINGS < 0.25].ravel() for look in pegs])
    if np.median(np.sort(pairwise(faces), axis=1)[:, 1]) > _COPIES * np.sqrt(faces.shape[1]):
        return False
    if np.median([_glint(look) for look in pegs]) < _SHINY:
        return True
    may_be_white_marble = _body(odd)[0] > max(odd.ground[0] + 20, 150)
    return bool((is_smaller or is_fainter) and not may_be_white_marble)


def find_marbles(looks: dict[Hole, Look]) -> Pegs:
    """In a photo the marbles may all differ, but the empty holes are alike, small and *plain*.

    A cell is plain if it has the board's colour in some shade, as a black or a wooden marble has too.
    """
    size, glint, contrast, light, tint = np.array([_marble_clues(look) for look in looks.values()]).T
    is_plain = (tint < 20) & (light < 1.25)
    # Each clue is scaled so that the empty holes lie within 1 of their middle. Start from the likeliest.
    points = np.c_[2 * np.log(size), np.log(glint + 15), 1.5 * np.log(contrast), 2 * light, 0.06 * tint]
    middle = points[np.where(is_plain, points @ (1, 0, 0.4, 0, 0.7), np.inf).argmin()]
    for _ in range(3):
        apart = np.linalg.norm(points - middle, axis=1)
        middle = np.quantile(points[apart <= max(1, apart.min())], 0.5, axis=0, method="lower")
    is_empty = is_plain & (apart < 1)
    if is_empty.all() or not is_empty.any():
        return Pegs(set(looks), set(), False)
    size /= np.median(size[is_empty])
    marble_size, shade = np.median(size[~is_empty]), np.median(light[is_empty])
    may_be_glass = shade < 0.45 and np.median(glint[is_empty]) > 1.5 * _SHINY
    # The board is full if the "holes" are black marbles around one odd marble, or are large and in no shade.
    if (may_be_glass and (~is_empty).sum() == 1 and marble_size < 1.4) or (shade > 0.8 and marble_size < 1):
        is_odd = min(is_plain, ~is_plain, key=np.sum)
        return Pegs(set(looks), set(compress(looks, is_odd)), not is_plain.all())
    is_unclear = is_plain & (apart > 0.8) & (apart < np.where(size < 1.1, 2, 1.3))
    is_sure = bool(marble_size > _OTHER_SIZE and not may_be_glass)
    if is_empty.sum() == 1 and (not is_sure or is_plain.mean() > 0.5):  # only colour makes a start certain
        is_unclear, is_sure = is_unclear | is_empty, True
    return Pegs(set(compress(looks, ~is_empty)), set(compress(looks, is_unclear)), is_sure)


def _marble_clues(look: Look) -> tuple[float, ...]:
    """The size and the glint; the contrast and the light, as shares of the board's light; and the tint."""
    luma, board = look.rings[RINGS < 0.43, :, 0], look.ground[0]
    peak = np.minimum(luma[2:-2] - luma[:-4], luma[2:-2] - luma[4:]).max()  # a glint far from the middle
    face = look.rings[RINGS < 0.2].reshape(-1, 3)
    shades = np.minimum(face[:, :1] / (board + 1), 1) * (look.ground[1:] - 128)
    tint = np.linalg.norm(face[:, 1:] - 128 - shades, axis=1).mean()
    contrast, light = (_contrast(look) + 5) / (board + 20), _body(look)[0] / (board + 1)
    return _size(look), max(peak, _glint(look)), contrast, light, tint


def _by_shape(looks: dict[Hole, Look]) -> Pegs | None:
    """Colour says little where the pegs have many colours, or the same one as the empty holes.

    Then the pegs are the round holes above a gap in size or in glint, if the holes below have one colour.
    """
    holes, seen = list(looks), list(looks.values())
    bodies, sizes = np.array([_body(look) for look in seen]), np.array([_size(look) for look in seen])
    glints = np.array([_glint(look) + 15 for look in seen])  # with 15 more, noise makes no large ratio
    is_round = np.array([look.roundness.max() > 0.6 for look in seen])
    likeness = np.array([_peg_likeness(look) for look in seen])
    apart = pairwise(bodies)
    is_one_kind = len(kinds_of(distances_between(seen))) == 1

    def may_split(empty: Array, full: Array, by_glint: bool) -> bool:
        size = np.median(sizes[full])
        have_one_shape = np.mean(is_round[full] & (abs(np.log(sizes[full] / size)) < 0.15)) > 0.9
        is_reversed = size < 0.95 * np.median(sizes[empty])
        is_reversed |= likeness[full].mean() < likeness[empty].mean() - _CLEAR_LEAD
        if is_reversed or not have_one_shape or apart[np.ix_(empty, empty)].max() > 50:
            return False
        nearest = apart[np.ix_(empty, full)].min()
        if is_one_kind or (by_glint and nearest < _SAME_COLOUR):
            return True
        # A smaller hole of exactly a peg's colour is a peg whose rim is hidden by a highlight.
        return nearest > 2 * _COPIES and _has_many_colours(bodies[full])

    splits = []
    for values, ratio in ((sizes, _OTHER_SIZE), (glints, _OTHER_GLINT)):
        order = np.argsort(values)
        gaps = np.diff(np.log(values[order])) / np.log(ratio)  # a clear gap is 1 or more
        for cut in np.flatnonzero(gaps[:-1] > 0.6) + 1:
            if may_split(order[:cut], order[cut:], values is glints):
                splits.append((gaps[cut - 1], {holes[i] for i in order[cut:]}))
    if not splits:
        return None
    gap, pegs = max(splits, key=lambda split: split[0])
    unclear = {hole for other_gap, other in splits if other_gap > gap / 2 for hole in other ^ pegs}
    return Pegs(pegs, unclear, gap > 1 and not is_one_kind)


def _has_many_colours(bodies: Array) -> bool:
    return bool(np.percentile(pairwise(bodies[:, 1:]), 60) > 15 and len(kinds_of(pairwise(bodies), 10)) > 2)


def _by_colour(looks: dict[Hole, Look], lattice: str) -> Pegs:
    """Groups the holes that look alike, and takes the kind that is least like a peg for the empty holes."""
    holes = list(looks)
    distances = distances_between(list(looks.values()))
    kinds = kinds_of(distances)
    if len(kinds) == 1:
        return Pegs(set(holes), set(), False)
    likeness = np.array([_peg_likeness(look) for look in looks.values()])
    has_many_colours = len(kinds) > 5 or sum(len(kind) > 1 for kind in kinds) > 3
    if has_many_colours:  # a peg may be as faint as an empty hole, but is seldom a mere shade of the board
        likeness += 0.5 * np.log([_hue_apart(look) + 4 for look in looks.values()])
    empty, full, lead = _empty_and_full(kinds, likeness, distances)

    to_empty, to_full = (distances[:, kind].min(axis=1) for kind in (empty, full))
    gap = to_empty[full].mean()
    is_peg = to_empty > np.minimum(0.6 * to_full, 0.5 * gap)
    is_unclear = (to_empty > 0.25 * gap) & (to_full > np.minimum(0.5 * to_empty, 0.6 * gap))
    if has_many_colours:  # then no colour is odd
        if len(empty) > 2:  # a peg close to the board's colour may have passed for an empty hole
            to_empty = distances[:, empty[kinds_of(distances[np.ix_(empty, empty)])[0]]].min(axis=1)
        is_peg = to_empty > np.minimum(0.6 * to_full, 0.1 * gap)
        is_unclear = (to_empty > 0) & (to_empty < 0.4 * gap)
        is_unclear |= is_peg & (likeness < likeness[empty].mean() + _CLEAR_LEAD)
    pegs, doubtful = ({holes[i] for i in np.flatnonzero(chosen)} for chosen in (is_peg, is_unclear))
    if _is_jump(doubtful, pegs, lattice):
        pegs.remove(max(doubtful, key=lambda hole: _hue_gap(looks[hole], looks[holes[full[0]]])))
    return Pegs(pegs, doubtful, lead > _CLEAR_LEAD)


def _peg_likeness(look: Look) -> float:
    """A peg is larger than a hole, stands out more from the board, and has more colour and gloss."""
    inside, middle = RINGS < 0.47, RINGS < 0.17
    face = look.profile[middle].mean(axis=0)
    marks = np.linalg.norm(look.profile[inside] - look.ground, axis=1)
    size = RINGS[inside][marks > max(5, marks.max() / 4)].max(initial=0.1)
    solidity = np.linalg.norm(face - look.ground)
    chroma = np.linalg.norm(face[1:] - 128)
    tint = np.linalg.norm(face[1:] - look.ground[1:])
    gloss = look.rings[np.less(RINGS, 0.6 * np.clip(look.radius, 0.1, 0.4)), :, 0].std()
    clues = np.log([_contrast(look) + 3, solidity + 5, chroma + 10, tint + 8, gloss + 8, size])
    return float(clues @ (0.5, 0.3, 0.5, 0.4, 0.3, 0.9))


def _size(look: Look) -> float:
    """The radius of the strongest round edge."""
    radii = RINGS[RINGS < 0.5]
    edges = np.linalg.norm(np.gradient(look.profile, axis=0), axis=1) * look.roundness.clip(0) ** 4
    edges = edges[: len(radii)] * radii + 1e-6
    near = abs(radii - radii[edges.argmax()]) < 0.07
    return float(np.average(radii[near], weights=edges[near] ** 2))


def _body(look: Look) -> Array:
    """The colour of the middle, apart from any glint."""
    return np.asarray(np.median(look.profile[RINGS < 0.2], axis=0))


def _glint(look: Look) -> float:
    """How much brighter the brightest point is than the rest of the middle."""
    middle = look.rings[np.less(RINGS, max(0.07, 0.65 * _size(look))), :, 0]
    return float(middle.max() - np.median(middle[len(middle) // 2 :]))


def _hue_apart(look: Look) -> float:
    """How far the hole's colour is from the board's, mixed with any amount of black or white."""
    body, ground = _body(look), look.ground
    share = body[0] / (ground[0] + 1) if body[0] < ground[0] else (255 - body[0]) / (256 - ground[0])
    return float(np.linalg.norm(body[1:] - 128 - share * (ground[1:] - 128)))


def _contrast(look: Look) -> float:
    """How far the hole stands out from the board."""
    marks = np.linalg.norm(look.profile[RINGS < 0.47] - look.ground, axis=1)
    return float(np.average(marks, weights=RINGS[RINGS < 0.47]))


def _empty_and_full(kinds: list[Array], likeness: Array, distances: Array) -> tuple[Array, Array, float]:
    """The empty holes, the commonest pegs, and how much more like pegs those are."""
    scores = np.array([likeness[kind].mean() for kind in kinds])
    sizes = np.array([len(kind) for kind in kinds])
    may_be_start = sizes[1] == 1 and len(kinds) <= 3
    if may_be_start:
        scores[0] += _START_LEAD
    elif sizes[1] > 2 and len(kinds) <= 5:
        scores[sizes == 1] += _STRAY_HANDICAP
    empty = int(scores.argmin())
    # Shade may split the empty holes in two, so the pegs are the commonest kind that is well apart.
    gaps = np.array([distances[np.ix_(kinds[empty], kind)].min() for kind in kinds])
    full = int(np.argmax(gaps > 0.3 * gaps[sizes >= min(sizes[1], 2)].max()))
    lead = scores[full] - scores[empty]
    if may_be_start and full == 0:  # a start is sure only if its looks do not speak against it
        lead += _CLEAR_LEAD - _START_LEAD
    return kinds[empty], kinds[full], float(lead)


def _is_jump(ends: set[Hole], pegs: set[Hole], lattice: str) -> bool:
    """Two odd holes with a peg between them are a jump that the game shows, so one of them is empty."""
    if len(ends) != 2 or not ends <= pegs:
        return False
    (row, column), target = ends
    return any(
        (row + dr, column + dc) in pegs and (row + 2 * dr, column + 2 * dc) == target
        for dr, dc in DIRECTIONS[lattice]
    )


def _hue_gap(first: Look, second: Look) -> float:
    a, b = (complex(*look.profile[RINGS < 0.17, 1:].mean(axis=0) - 128) for look in (first, second))
    return float(abs(np.angle(a * b.conjugate())))
