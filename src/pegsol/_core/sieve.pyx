"""Weighs positions in bulk by many functions at once, one to a lane of a vector.

A function gives a weight to each hole's peg, and to each of some regions when it is full.
"""

cimport cython
from libc.stdint cimport INT16_MAX, INT16_MIN

from pegsol._core.layout cimport Layout

MAX_TOTAL = INT16_MAX  # of a function's weights, without their signs


@cython.final
@cython.no_gc_clear
cdef class Sieve:
    """Each function lists its weights in the order of the board's holes and then of `regions`."""

    def __cinit__(self, Layout layout not None, regions, functions, Budget budget not None):
        cdef list bits = list(layout.bit_of.values())
        cdef int holes = len(bits), lane, i, bit, value, weight
        used = [i for i in range(len(regions)) if any([function[holes + i] for function in functions])]
        if len(used) > MAX_REGIONS:
            raise ValueError("too many regions")
        self.budget, self.size = budget, len(functions)
        cdef int groups = (self.size + LANES - 1) // LANES, nibble_rows = 16 * (32 if layout.wide else 16)
        cdef int height = nibble_rows + len(used)
        budget.allocate_zeros(&self.block, groups * (height + 1) * sizeof(Group))
        cdef Group* floors = <Group*>self.block.data
        self.tables = Tables(floors + groups, floors, groups, height, len(used), &self.region[0])
        for i in range(len(used)):
            self.region[i] = regions[used[i]]

        cdef Group* rows
        for lane, function in enumerate(functions):
            if sum([max(term, -term) for term in function]) > MAX_TOTAL:
                raise ValueError("a function's weights do not fit a lane")
            rows = self.tables.rows + lane // LANES * height
            floors[lane // LANES].lane[lane % LANES] = INT16_MIN
            for i in range(holes):
                bit, weight = bits[i], function[i]
                for value in range(16):
                    rows[bit // 4 * 16 + value].lane[lane % LANES] += weight * (value >> bit % 4 & 1)
            for i in range(len(used)):
                rows[nibble_rows + i].lane[lane % LANES] = function[holes + used[i]]

    def __dealloc__(self):
        if self.budget is not None:
            self.budget.release(&self.block)

    def set_floors(self, floors):
        """A position passes if it weighs at least its floor by every function."""
        cdef int lane
        for lane in range(self.size):
            floor = min(max(floors[lane], INT16_MIN), INT16_MAX)
            self.tables.floors[lane // LANES].lane[lane % LANES] = floor
