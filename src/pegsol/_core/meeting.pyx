"""What two narrow beams, one from each end of a game, learn from each other. No proof rests on this.

A fixed heuristic puts off a board's awkward corner, and a wider beam only puts it off in more ways. But all
the positions of the backward beam can be won, so they show how that corner must look at each stage of the
game. After each pair of runs, a pattern gains weight if the backward beam saw it more often than the forward
beam, and loses weight if less often. The forward beam seeks weight and the backward beam avoids it, so each
moves towards the other. It ends when either beam reaches the other end.
"""

from functools import reduce
from operator import or_

cimport cython
from libc.string cimport memset

from pegsol._core.budget cimport Budget
from pegsol._core.geometry cimport BitProblem
from pegsol._core.tuples cimport list_flips

cdef float STEP = 2048  # the most that one round changes a weight, in the beam's units: two touching pegs
cdef float FADING = 0.75  # the share of a weight that is left one round later. So a weight fits in an i16
cdef float DOUBT = 7  # sightings. A pattern that was seen less often than this changes by under half a STEP


@cython.final
cdef class Meeting:
    """The forward `problem`, and the mask of each tuple's holes. Two threads may run the two ends at once."""

    def __cinit__(self, BitProblem problem not None, tuples, Budget budget not None):
        cdef int line
        self.flips = list_flips(&self.tuples, tuples, &problem.layout.geometry, budget)
        self.length, self.stage_size = problem.length, self.tuples.count << self.tuples.shift
        self.size = (problem.length // STAGE_JUMPS + 1) * self.stage_size
        self.weights = Buffer(budget, self.size * sizeof(i16), zeroed=True)
        self.counts = Buffer(budget, 2 * self.size * sizeof(u16), zeroed=True)
        for line in range(problem.layout.line_count):
            holes = <object>problem.layout.geometry.jump[2 * line].holes
            self.around[line] = reduce(or_, [each for each in tuples if each & holes], holes)

    def learn(self):
        """Call this once after each end has run.

        A change goes by the ratio of a pattern's two counts, and not by their difference. So a rare pattern
        that only one end has counts as much as a common one.
        """
        cdef i16* weights = <i16*>self.weights.data
        cdef const u16* forward = <u16*>self.counts.data
        cdef const u16* backward = forward + self.size
        cdef float step = STEP, fading = FADING, doubt = DOUBT, change
        cdef size_t i
        for i in range(self.size):
            change = step * (backward[i] - forward[i]) / (backward[i] + forward[i] + doubt)
            weights[i] = <i16>(fading * weights[i] + change)
        memset(self.counts.data, 0, self.counts.size)
