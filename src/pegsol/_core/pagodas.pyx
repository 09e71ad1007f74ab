"""Pagoda functions: weights on the holes whose total over the pegs no jump can raise.

A position that weighs less than every goal is therefore lost. Each function is checked here, in
integers, before any search can use it.
"""

cimport cython
from libc.string cimport memcpy

from pegsol._core.bits cimport MAX_HOLES, u128
from pegsol._core.layout cimport BitJump

MAX_WEIGHT = 127  # so that the difference between two positions' totals fits 16 bits


cdef int total(const int* weights, u128 pegs) noexcept nogil:
    cdef int weight = 0
    while pegs:
        weight += weights[lowest(pegs)]
        pegs &= pegs - 1
    return weight


@cython.final
@cython.no_gc_clear
cdef class Pagodas:
    """A growing set of pagoda functions, measured against a course's goals."""

    def __cinit__(self, Course course not None, Budget budget not None):
        self.course, self.budget = course, budget

    def __dealloc__(self):
        if self.budget is not None:
            self.budget.release(&self.block)

    def add(self, dict by_hole):
        """Adds integer weights if they are a pagoda function, and returns whether they were."""
        cdef Course course = self.course
        cdef const BitJump* jump = course.layout.geometry.jump
        cdef int jumps = course.layout.geometry.jump_count, lane = self.size, i, least
        cdef int[MAX_HOLES] weights
        if not course.goals:
            raise ValueError("pagoda functions need goals")
        for i in range(MAX_HOLES):
            weights[i] = 0
        for hole, weight in by_hole.items():
            if abs(weight) > MAX_WEIGHT:
                return False
            weights[<int>course.layout.bit_of[hole]] = weight
        for i in range(jumps):
            if weights[jump[i].source] + weights[jump[i].over] < weights[jump[i].target]:
                return False
        if lane == self.lanes.count:
            self.widen()
        least = total(weights, course.goal.position[0])
        for i in range(course.goal.count):
            least = min(least, total(weights, course.goal.position[i]))
        self.lanes.goal[lane] = least
        for i in range(MAX_HOLES):
            self.lanes.weight[i * self.lanes.count + lane] = weights[i]
        for i in range(jumps):
            self.lanes.cost[i * self.lanes.count + lane] = (
                weights[jump[i].source] + weights[jump[i].over] - weights[jump[i].target]
            )
        self.size += 1
        return True

    cdef int widen(self) except -1:
        cdef size_t rows = 1 + MAX_HOLES + self.course.layout.geometry.jump_count, row
        cdef size_t old = self.lanes.count, count = old + LANE_GROUP
        cdef Block wider = Block(NULL, 0)
        self.budget.allocate_zeros(&wider, rows * count * sizeof(i16))
        cdef i16* goal = <i16*>wider.data
        for row in range(rows if old else 0):
            memcpy(goal + row * count, self.lanes.goal + row * old, old * sizeof(i16))
        self.budget.release(&self.block)
        self.block = wider
        self.lanes = Lanes(count, goal, goal + count, goal + (1 + MAX_HOLES) * count)
        return 0

    def refutes(self, u128 pegs):
        cdef Block slack = Block(NULL, 0)
        self.budget.allocate(&slack, self.lanes.count * sizeof(i16))
        cdef bint lost = find_slack(&self.lanes, pegs, <i16*>slack.data)
        self.budget.release(&slack)
        return lost
