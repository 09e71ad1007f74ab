from pegsol._core.bits cimport MAX_HOLES, u128, word
from pegsol._core.layout cimport Layout


cdef struct Ends:
    int count
    u128 position[MAX_HOLES]


cdef class Course:
    cdef readonly Layout layout
    cdef readonly tuple starts, goals
    cdef readonly int length, last_pegs
    cdef readonly bint backward
    cdef Ends start, goal

    cdef tuple path(self, const int* jumps, int count)


cdef inline bint is_goal(const Ends* goal, word pegs) noexcept nogil:
    """For a position at the course's full length."""
    cdef int i
    for i in range(goal.count):
        if pegs == <word>goal.position[i]:
            return True
    return goal.count == 0
