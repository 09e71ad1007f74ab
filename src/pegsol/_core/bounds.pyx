"""The bound filter: it weighs positions by many functions at once, each function in one lane of a vector.

A function gives a weight to each hole's peg, and to each of some regions when it is full.

The functions may also weigh Merson regions: sets of holes that, when full, only a move that starts inside
can open. A set is one if every line whose middle is in it also has an end in it. A peg from outside then has
nowhere to land. A corner is the smallest: no line has it for a middle.
"""

from itertools import islice

cimport cython
from libc.stdint cimport INT16_MAX, INT16_MIN

from pegsol._core.bits cimport lowest, u128
from pegsol._core.budget cimport Budget
from pegsol._core.geometry cimport Geometry, JumpList, Layout


MAX_TOTAL = INT16_MAX  # the most that the absolute values of a function's weights may add up to


@cython.final
cdef class BoundFilter:
    """Each function lists its weights in the order of the board's holes and then of `regions`.

    A position passes if it weighs at least `least[i]` by each function i. `least` may be empty.
    """

    def __cinit__(self, Layout layout not None, regions, functions, least, Budget budget not None):
        cdef list bits = layout.bits
        cdef int holes = len(bits), lane, i, bit, value, weight
        used = [i for i, each in enumerate(islice(zip(*functions), holes, None)) if any(each)]
        if len(used) > MAX_REGIONS:
            raise ValueError("too many regions")
        self.size = len(functions)
        cdef int vectors = (self.size + LANES - 1) // LANES, nibble_rows = 16 * (32 if layout.wide else 16)
        cdef int height = nibble_rows + len(used)
        self.memory = Buffer(budget, vectors * (height + 1) * sizeof(Vector), zeroed=True)
        cdef Vector* thresholds = <Vector*>self.memory.data
        self.tables = Tables(vectors, height, thresholds + vectors, thresholds, len(used), &self.region[0])
        for i in range(len(used)):
            self.region[i] = regions[used[i]]

        cdef Vector* rows
        for lane, function in enumerate(functions):
            if sum(map(abs, function)) > MAX_TOTAL:
                raise ValueError("a function's weights do not fit a lane")
            rows = self.tables.rows + lane // LANES * height
            threshold = min(max(least[lane], INT16_MIN), INT16_MAX) if least else INT16_MIN
            thresholds[lane // LANES].lane[lane % LANES] = threshold
            for i in range(holes):
                bit, weight = bits[i], function[i]
                for value in range(16):
                    rows[bit // 4 * 16 + value].lane[lane % LANES] += weight * (value >> bit % 4 & 1)
            for i in range(len(used)):
                rows[nibble_rows + i].lane[lane % LANES] = function[holes + used[i]]


cdef int close(const Geometry* geometry, u128 region, u128 allowed, int room, set found) except -1:
    """Finds the ways to make a set of holes a region, by adding up to `room` of the `allowed` ones."""
    cdef const JumpList* passing
    cdef u128 rest = region, ends
    cdef int i
    while rest:
        passing = &geometry.passing[lowest(rest)]
        for i in range(passing.count):
            ends = geometry.jump[passing.index[i]].holes ^ (rest & -rest)
            if not ends & region:
                ends &= allowed
                while ends and room:
                    close(geometry, region | ends & -ends, allowed, room - 1, found)
                    ends &= ends - 1
                return 0
        rest &= rest - 1
    found.add(region)
    return 0


def merson_regions(Layout layout not None, int largest, int most):
    """The regions of up to `largest` holes that contain no other region, the smallest first.

    If there are more than `most`, whole sizes are left out, so that the list stays symmetric.
    """
    cdef u128 later = layout.geometry.holes
    found = set()
    while later:
        close(&layout.geometry, later & -later, later, largest - 1, found)
        later &= later - 1

    kept = []
    for _, candidate in sorted([(candidate.bit_count(), candidate) for candidate in found]):
        if all([candidate & smaller != smaller for smaller in kept]):
            kept.append(candidate)
    if len(kept) > most:
        kept = [candidate for candidate in kept if candidate.bit_count() < kept[most].bit_count()]
    return kept
