"""What a search is asked: a way from any of some starts to any of some goals."""

cimport cython

from pegsol._core.bits cimport popcount


cdef int fill(Ends* ends, tuple positions) except -1:
    if len(positions) > MAX_HOLES:
        raise ValueError("too many ends for one course")
    for position in positions:
        ends.position[ends.count] = position
        ends.count += 1
    return 0


@cython.final
cdef class Course:
    """All starts have one number of pegs, and all goals `last_pegs`. With no goals, any such will do."""

    def __cinit__(self, Layout layout not None, starts, goals, int last_pegs, bint backward=False):
        self.layout, self.starts, self.goals = layout, tuple(starts), tuple(goals)
        fill(&self.start, self.starts)
        fill(&self.goal, self.goals)
        self.last_pegs, self.backward = last_pegs, backward
        self.length = popcount(self.start.position[0]) - last_pegs
        if self.length < 0 or last_pegs < 1:
            raise ValueError("a course must lose pegs, and keep one")

    def starting_at(self, u128 pegs):
        """The course from a later position of the same game."""
        return Course(self.layout, [pegs], self.goals, self.last_pegs)

    def reversed(self):
        """The same problem from its other end.

        Swap pegs and empty holes, and a jump that led from A to B leads from B to A.
        """
        cdef u128 full = self.layout.geometry.holes
        return Course(
            self.layout,
            [full ^ <u128>goal for goal in self.goals],
            [full ^ <u128>start for start in self.starts],
            popcount(full ^ self.start.position[0]),
            not self.backward,
        )

    cdef tuple path(self, const int* jumps, int count):
        """Jumps that a search found on this course, in the order that the player makes them."""
        cdef int i
        return tuple([self.layout.jump(jumps[count - 1 - i if self.backward else i]) for i in range(count)])
