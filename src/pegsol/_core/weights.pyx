"""What a peg in each hole costs, as a guide for the beam. No proof rests on this."""

from libc.math cimport log, sqrt

from pegsol._core.bits cimport MAX_HOLES, MAX_LINES, lowest, u16, u128
from pegsol._core.course cimport Ends
from pegsol._core.layout cimport BitJump, Geometry

cdef enum:
    SWEEPS = 30

# Both are in units of one pair of touching pegs, and were tuned for the fewest nodes over many boards.
cdef double DISTANCE = 0.0625, SCARCITY = 0.625


cdef void weigh(Course course, double* weights) noexcept nogil:
    """Lower is better."""
    cdef int i
    for i in range(MAX_HOLES):
        weights[i] = 0
    if not course.backward:
        add_distances(course, weights)
    if course.goal.count:
        add_scarcity(course, weights)


cdef void find_middle(const Geometry* geometry, const Ends* ends, double* x, double* y) noexcept nogil:
    cdef int i, count = 0
    cdef u128 pegs
    x[0] = y[0] = 0
    for i in range(ends.count):
        pegs = ends.position[i]
        while pegs:
            x[0] += geometry.x[lowest(pegs)]
            y[0] += geometry.y[lowest(pegs)]
            count += 1
            pegs &= pegs - 1
    x[0] /= count
    y[0] /= count


cdef void add_distances(Course course, double* weights) noexcept nogil:
    """The squared distance from halfway between the start's middle and a single goal's."""
    cdef const Geometry* geometry = &course.layout.geometry
    cdef double x, y, goal_x, goal_y
    cdef int i
    find_middle(geometry, &course.start, &x, &y)
    if course.goal.count == 1:
        find_middle(geometry, &course.goal, &goal_x, &goal_y)
        x, y = (x + goal_x) / 2, (y + goal_y) / 2
    for i in range(MAX_HOLES):
        goal_x, goal_y = geometry.x[i] - x, geometry.y[i] - y
        weights[i] += DISTANCE * min(goal_x * goal_x + goal_y * goal_y, 1e4)


cdef void add_share(const Ends* ends, const double* price, double sign, double* surplus) noexcept nogil:
    """Adds the average of the ends, leaning to those whose pegs are easy to get."""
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


cdef void add_scarcity(Course course, double* weights) noexcept nogil:
    """A soft pagoda function: pegs are worth most where the solution can least afford to lose them.

    Let every jump be made a fractional number of times, in no order. Scale the jumps at each hole in
    turn until the hole loses just the pegs that it must. That converges on the most even such flow, and
    the factor by which a hole's outflow had to shrink is the price of a peg there.
    """
    cdef const Geometry* geometry = &course.layout.geometry
    cdef const BitJump* jump
    cdef double[2 * MAX_LINES] flow
    cdef double[MAX_HOLES] price, surplus
    cdef u16[MAX_HOLES][16] emptying
    cdef u16[MAX_HOLES][8] filling
    cdef int[MAX_HOLES] emptying_count, filling_count
    cdef double out, into, factor
    cdef int i, k
    cdef u128 holes
    for i in range(MAX_HOLES):
        price[i], emptying_count[i], filling_count[i] = 1, 0, 0
    for k in range(geometry.jump_count):
        jump = &geometry.jump[k]
        flow[k] = 0.3
        emptying[jump.source][emptying_count[jump.source]] = k
        emptying[jump.over][emptying_count[jump.over]] = k
        filling[jump.target][filling_count[jump.target]] = k
        emptying_count[jump.source] += 1
        emptying_count[jump.over] += 1
        filling_count[jump.target] += 1
    for _ in range(SWEEPS):
        for i in range(MAX_HOLES):
            surplus[i] = 0
        add_share(&course.start, price, 1, surplus)
        add_share(&course.goal, price, -1, surplus)
        holes = geometry.holes
        while holes:
            i = lowest(holes)
            holes &= holes - 1
            out = into = 1e-9
            for k in range(emptying_count[i]):
                out += flow[emptying[i][k]]
            for k in range(filling_count[i]):
                into += flow[filling[i][k]]
            factor = (surplus[i] + sqrt(surplus[i] * surplus[i] + 4 * out * into)) / (2 * out)
            factor = min(4.0, max(0.25, factor))
            for k in range(emptying_count[i]):
                flow[emptying[i][k]] *= factor
            factor = 1 / factor
            for k in range(filling_count[i]):
                flow[filling[i][k]] *= factor
            price[i] *= factor
    for i in range(MAX_HOLES):
        if geometry.holes >> i & 1:
            weights[i] -= SCARCITY * log(price[i])
