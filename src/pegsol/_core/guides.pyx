"""What guides a beam. No proof rests on this.

`price_holes` says what a peg in each hole costs. A `Meeting` is what two narrow beams, one from each end of a
game, learn from each other.

A fixed heuristic puts off a board's awkward corner, and a wider beam only puts it off in more ways. But all
the positions of the backward beam can be won, so they show how that corner must look at each stage of the
game. After each pair of runs, a pattern gains weight if the backward beam saw it more often than the forward
beam, and loses weight if less often. The forward beam seeks weight and the backward beam avoids it, so each
moves towards the other. It ends when either beam reaches the other end.
"""

from functools import reduce
from operator import or_

cimport cython
from libc.math cimport log, sqrt
from libc.string cimport memset

from pegsol._core.bits cimport MAX_HOLES, MAX_LINES, lowest, popcount, u128
from pegsol._core.budget cimport Budget
from pegsol._core.geometry cimport BitProblem, Ends, Geometry, JumpList
from pegsol._core.tuples cimport list_flips


cdef struct Recipe:
    double distance, scarcity  # the weights of `add_distances` and `add_scarcity`
    int rounds  # of scaling, in `add_scarcity`


# Tuned over many boards. A narrow beam does better if it keeps its pegs closer together, and its whole run
# takes less time than 40 rounds would.
cdef Recipe WIDE = Recipe(0.028, 0.44, 40), NARROW = Recipe(0.07, 0.52, 4)
cdef double OVERSHOOT = 1.5  # each step of the scaling goes this many times as far, which saves most rounds
cdef double TOWARDS_GOAL = 0.75  # distances are from this share of the way from the start to a single goal
# For a partial goal: the worth of a peg in a goal hole, and the factor on that for each step away. Conway's
# pagoda function has a factor of 0.618. With a lower one, a jump towards the goal gains.
cdef double ARRIVED = 1000, FALLING = 0.6


cdef void price_holes(BitProblem problem, bint is_narrow, double* costs) noexcept nogil:
    """Writes the cost of a peg at each bit, in pairs of touching pegs. A beam prefers cheap pegs."""
    memset(costs, 0, MAX_HOLES * sizeof(double))
    if problem.goal.partial:
        add_attraction(&problem.layout.geometry, problem.goal.position[0], costs)
        return
    cdef Recipe recipe = NARROW if is_narrow else WIDE
    cdef int neighbours = 4, bit
    for bit in range(MAX_HOLES):
        neighbours = max(neighbours, popcount(problem.layout.geometry.neighbours[bit]))
    # A long game must plan further ahead. The more neighbours a hole has, the less a peg's place matters.
    cdef double scale = sqrt(problem.length) / neighbours
    if not problem.backward:
        add_distances(problem, scale * recipe.distance, costs)
    if problem.goal.count:
        add_scarcity(problem, scale * recipe.scarcity, recipe.rounds, costs)


cdef void add_attraction(const Geometry* geometry, u128 goal, double* costs) noexcept nogil:
    cdef u128 rest = goal, seen, ring, beyond
    cdef double worth
    while rest:
        seen = ring = rest & -rest
        rest ^= ring
        worth = ARRIVED / popcount(goal)
        while ring:
            beyond = 0
            while ring:
                costs[lowest(ring)] -= worth
                beyond |= geometry.neighbours[lowest(ring)]
                ring &= ring - 1
            ring, seen, worth = beyond & ~seen, seen | beyond, worth * FALLING


cdef void find_middle(const Geometry* geometry, const Ends* ends, double* x, double* y) noexcept nogil:
    cdef int i, count = 0
    cdef u128 pegs
    x[0] = y[0] = 0
    for i in range(ends.count):
        pegs = ends.position[i] & geometry.holes
        while pegs:
            x[0] += geometry.x[lowest(pegs)]
            y[0] += geometry.y[lowest(pegs)]
            count += 1
            pegs &= pegs - 1
    x[0] /= count
    y[0] /= count


cdef void add_distances(BitProblem problem, double weight, double* costs) noexcept nogil:
    """A hole costs its squared distance from the start's middle, or from near a single goal's."""
    cdef const Geometry* geometry = &problem.layout.geometry
    cdef double x, y, goal_x, goal_y
    cdef int i
    find_middle(geometry, &problem.start, &x, &y)
    if problem.goal.count == 1:
        find_middle(geometry, &problem.goal, &goal_x, &goal_y)
        x, y = x + TOWARDS_GOAL * (goal_x - x), y + TOWARDS_GOAL * (goal_y - y)
    for i in range(MAX_HOLES):
        goal_x, goal_y = geometry.x[i] - x, geometry.y[i] - y
        costs[i] += weight * min(goal_x * goal_x + goal_y * goal_y, 1e4)


cdef void add_share(const Ends* ends, const double* price, double sign, double* surplus) noexcept nogil:
    """Adds `sign` times the mean of the ends. Starts with dear pegs count more, as do goals with cheap."""
    cdef double[MAX_HOLES] share
    cdef double total = 0
    cdef u128 differing, pegs, common = ends.position[0]
    cdef int i
    for i in range(ends.count):
        common &= ends.position[i]
    for i in range(ends.count):
        share[i] = 1
        differing = ends.position[i] ^ common
        while differing:
            share[i] *= price[lowest(differing)] if sign > 0 else 1 / price[lowest(differing)]
            differing &= differing - 1
        total += share[i]
    for i in range(ends.count):
        pegs = ends.position[i]
        while pegs:
            surplus[lowest(pegs)] += sign * share[i] / total
            pegs &= pegs - 1


cdef void add_scarcity(BitProblem problem, double weight, int rounds, double* costs) noexcept nogil:
    """A soft pagoda function: pegs are worth most where the solution can least afford to lose them.

    Let every jump be made a fractional number of times, in no order. Scale the jumps at each hole in
    turn until the hole loses just the pegs that it must. That converges on the most even such flow, and
    the factor by which a hole's outflow had to shrink is the price of a peg there.
    """
    cdef const Geometry* geometry = &problem.layout.geometry
    cdef double[2 * MAX_LINES] flow
    cdef double[MAX_HOLES] price, surplus
    cdef const JumpList* emptying
    cdef const JumpList* filling
    cdef double out, into, factor
    cdef int i, k
    cdef u128 holes
    for i in range(MAX_HOLES):
        price[i] = 1
    for k in range(geometry.jump_count):
        flow[k] = <double>problem.length / geometry.jump_count
    for _ in range(rounds):
        memset(surplus, 0, sizeof(surplus))
        add_share(&problem.start, price, 1, surplus)
        add_share(&problem.goal, price, -1, surplus)
        holes = geometry.holes
        while holes:
            i = lowest(holes)
            holes &= holes - 1
            emptying = &geometry.emptying[i]
            filling = &geometry.landing[i]
            out = into = 1e-9
            for k in range(emptying.count):
                out += flow[emptying.index[k]]
            for k in range(filling.count):
                into += flow[filling.index[k]]
            factor = (surplus[i] + sqrt(surplus[i] * surplus[i] + 4 * out * into)) / (2 * out)
            factor = min(4.0, max(0.25, 1 + OVERSHOOT * (factor - 1)))
            for k in range(emptying.count):
                flow[emptying.index[k]] *= factor
            factor = 1 / factor
            for k in range(filling.count):
                flow[filling.index[k]] *= factor
            price[i] *= factor
    for i in range(MAX_HOLES):
        if geometry.holes >> i & 1:
            costs[i] -= weight * log(price[i])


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
