"""Merson regions: sets of holes that, when full, only a move that starts inside can open.

A set is one if every line whose middle is in it also has an end in it. A peg from outside then has
nowhere to land. A corner is the smallest: no line has it for a middle.
"""

from pegsol._core.bits cimport MAX_HOLES, lowest, u128
from pegsol._core.layout cimport BitJump, Geometry, Layout

cdef enum:
    MOST_HOLES = 7  # a hexagon on the triangular lattice. Larger regions are too seldom full to help


cdef struct Crossings:
    int count[MAX_HOLES]
    u128 ends[MAX_HOLES][4]  # of the lines that have each hole for their middle


cdef int close(const Crossings* crossings, u128 region, u128 allowed, int room, set found) except -1:
    cdef u128 rest = region, ends
    cdef int i
    while rest:
        for i in range(crossings.count[lowest(rest)]):
            ends = crossings.ends[lowest(rest)][i]
            if not ends & region:
                ends &= allowed
                while ends and room:
                    close(crossings, region | ends & -ends, allowed, room - 1, found)
                    ends &= ends - 1
                return 0
        rest &= rest - 1
    found.add(region)
    return 0


def regions(Layout layout not None, int most):
    """The regions that hold no other, the smallest first: as many whole sizes as `most` allows."""
    cdef const Geometry* geometry = &layout.geometry
    cdef const BitJump* jump
    cdef Crossings crossings
    cdef u128 later = geometry.holes
    cdef int i, largest = 4 if layout.board.lattice == "square" else MOST_HOLES
    for i in range(MAX_HOLES):
        crossings.count[i] = 0
    for i in range(0, geometry.jump_count, 2):
        jump = &geometry.jump[i]
        crossings.ends[jump.over][crossings.count[jump.over]] = jump.holes ^ <u128>1 << jump.over
        crossings.count[jump.over] += 1
    found = set()
    while later:
        close(&crossings, later & -later, later, largest - 1, found)
        later &= later - 1

    kept = []
    for _, candidate in sorted([(candidate.bit_count(), candidate) for candidate in found]):
        if all([candidate & smaller != smaller for smaller in kept]):
            kept.append(candidate)
    if len(kept) > most:
        kept = [candidate for candidate in kept if candidate.bit_count() < kept[most].bit_count()]
    return kept
