"""The beam search: after each jump it keeps only the most promising positions, at most `width` of them.

`beam_scores.pxd` says what is promising, and `beam_level.pxd` picks those positions out.
"""

cimport cython

from pegsol._core.beam_level cimport (
    ANY_SPREAD, JUMP_BITS, Child, Level, drop_kept_peg_taken, drop_longer_ways, drop_repeats, jump_of,
    keep_best, keep_best_goal, parent_of, position_of,
)
from pegsol._core.beam_scores cimport (
    MEMO_BITS, TOUCHING, Costs, Effect, Memo, Patterns, add_patterns, appraise, charge_moves, effect_of,
    end_run, enter_stage, expand, follow, plain_score, see_starts,
)
from pegsol._core.bits cimport MAX_HOLES, i32, mix, popcount, u16, u32, u64, u128, word
from pegsol._core.budget cimport Budget, Buffer
from pegsol._core.geometry cimport BitProblem, Geometry, ends_early, is_goal
from pegsol._core.guides cimport Meeting, price_holes
from pegsol._core.network cimport Network
from pegsol._core.symmetry cimport ImageTables, SymmetryGroup

from pegsol.model.limits import OutOfMemory

cdef enum:
    MAX_WIDTH = 1 << (32 - JUMP_BITS)
    SPARE_CHILDREN = 64  # that are searched for repeats. A narrow beam then needs only one choice, not two
    FULL_WIDTH_FROM = 14  # jumps before the end. Earlier levels are narrower, down to a third of the width
    LEAST_ROOM = 128  # positions. No level is narrowed to fewer


cdef int search(Beam beam, Run run, word* positions) except -1 nogil:
    """Plays from the starts until a goal, the problem's length or a dead end. Returns whether it won.

    `positions` has room for two levels. Afterwards, the first position of `run.level` is the best.
    """
    cdef Level* level = &run.level
    cdef word* following = positions + run.width
    cdef u32* origins
    cdef size_t size, i
    for i in range(level.size):
        positions[i] = <word>beam.problem.start.position[i]
        level.scores[i] = plain_score(beam.geometry, beam.cost, positions[i])
        level.scores[i] -= plain_score(beam.geometry, beam.cost, positions[0])
    if beam.meeting is not None:
        see_starts(beam.meeting, &run.patterns, level[0], <word>beam.geometry.holes)
    while level.depth < beam.problem.length and not ends_early(&beam.problem.goal, positions[0]):
        level.is_last = level.depth + 1 == beam.problem.length
        plan_level(run, beam.problem.length - level.depth)
        size = list_children(beam, run, positions[0])
        if size == 0:
            break
        size = choose(beam, run, size, positions[0])
        origins = <u32*>run.origins.data + level.depth * run.width
        for i in range(size):
            following[i] = position_of(level, level.children[i], positions[0])
            level.scores[i] = level.children[i].score - level.children[0].score
            origins[i] = level.children[i].origin
        positions, following = following, positions
        level.positions, level.origins, level.size = positions, origins, size
        level.depth += 1
        if beam.meeting is not None:
            follow(beam.meeting, &run.patterns, level[0])

    if beam.meeting is not None:
        end_run(beam.meeting, &run.patterns, level[0])
    if level.depth < beam.problem.length and not beam.problem.goal.partial:
        return False
    return is_goal(&beam.problem.goal, positions[0])


cdef void plan_level(Run run, int jumps_left) noexcept nogil:
    """Sets how many children the next level may keep, and how bad a child need not even be listed.

    Early in a game positions have many children and most of those can still win, so the beam is narrower.
    """
    cdef Level* level = &run.level
    cdef i32 least = 0, most = 0
    cdef size_t i
    if not run.is_plain:
        return
    if level.is_last:  # the goal may score badly
        level.spread = ANY_SPREAD
    elif level.size >= run.room:  # the next level's scores will lie about as close together as this one's
        for i in range(level.size):
            least, most = min(least, level.scores[i]), max(most, level.scores[i])
        level.spread, run.is_complete = most - least + TOUCHING // 6, False
    elif level.spread < ANY_SPREAD:
        level.spread += TOUCHING
    cdef size_t narrowed = max(run.width // 3, run.width * FULL_WIDTH_FROM // <size_t>jumps_left)
    run.room = min(run.width, max(narrowed, <size_t>LEAST_ROOM))


cdef Py_ssize_t list_children(Beam beam, Run run, word _) except -1 nogil:
    """Lists and scores the level's children, and returns how many there are."""
    cdef const Effect* effects = <Effect*>beam.effects.data
    if beam.meeting is not None:
        enter_stage(beam.meeting, &run.patterns, run.level)
    cdef size_t count = expand(&run.level, beam.geometry, effects, beam.has_twice, beam.budget, _)
    run.nodes += run.level.size
    beam.budget.add_nodes(run.level.size)
    if run.level.keeping:
        count = drop_kept_peg_taken(run.level, count, _)
    if beam.meeting is not None:
        add_patterns(beam.meeting, run.patterns, run.level, count, _)
    elif beam.network is not None:
        appraise(run.level, count, &beam.network.model, beam.budget, _)
    elif run.costs.move:
        charge_moves(run.level, count, run.costs, beam.budget, _)
    return count


cdef Py_ssize_t choose(Beam beam, Run run, size_t count, word _) except -1 nogil:
    """Moves the children that make the next level to the front, and returns how many they are."""
    cdef const Level* level = &run.level
    if level.is_last or beam.problem.goal.partial:
        if keep_best_goal(level[0], count, &beam.problem.goal, _) or level.is_last:
            return 1
    # Looking for repeats is dear, so it is done only among enough children to fill the level, and 15% more.
    cdef size_t enough = <size_t>(1.15 * run.repeats * run.room) + SPARE_CHILDREN, distinct
    cdef size_t picked = keep_best(level.children, count, enough, beam.budget)
    if run.costs.move:
        distinct = drop_longer_ways(level[0], picked, beam.geometry, run.tables, run.seen, _)
    else:
        distinct = drop_repeats(level[0], picked, run.tables, run.seen, _)
    run.repeats = <double>picked / distinct
    if picked < count or distinct > run.room or run.costs.move:
        run.is_complete = False
    return keep_best(level.children, distinct, run.room, beam.budget)


@cython.final
cdef class Run:
    """The memory and the state of one run of a beam."""

    cdef Level level
    cdef size_t width, room  # the most positions that any level may have, and that the next one may
    cdef bint is_plain  # the plain score alone says which children are kept
    cdef Costs costs
    cdef const ImageTables* tables  # NULL if symmetric positions are kept apart
    cdef Buffer positions, scores, children
    cdef Buffer seen  # a hash table that finds repeats among the children
    cdef Buffer origins  # of the positions of every level, `width` apart
    cdef Patterns patterns  # for a beam that meets another
    cdef Buffer indices, memos  # the memory of `patterns`
    cdef double repeats  # on the last level, the children picked for each distinct one
    cdef bint is_complete  # it has dropped no position, so its failure would be a proof
    cdef u64 nodes

    def __cinit__(self, Beam beam, size_t width):
        cdef size_t word_bytes = 16 if beam.problem.layout.wide else 8, slots = 128
        while slots < 4 * width:
            slots *= 2
        self.width, self.repeats, self.is_complete = width, 2, True
        self.room, self.level.spread = width, ANY_SPREAD
        self.positions = Buffer(beam.budget, 2 * width * word_bytes)
        self.scores = Buffer(beam.budget, width * sizeof(i32))
        self.children = Buffer(beam.budget, <u64>width * (beam.geometry.jump_count // 2) * sizeof(Child))
        self.seen = Buffer(beam.budget, slots * word_bytes, True)
        self.origins = Buffer(beam.budget, beam.problem.length * width * sizeof(u32))
        self.level.jumps = beam.geometry.jump
        if beam.geometry.marks:
            self.level.keeping = beam.geometry
        self.level.positions, self.level.size = self.positions.data, beam.problem.start.count
        self.level.scores, self.level.children = <i32*>self.scores.data, <Child*>self.children.data
        if beam.meeting is not None:
            self.indices = Buffer(beam.budget, 2 * width * beam.meeting.tuples.count * sizeof(u16))
            self.patterns.indices = <u16*>self.indices.data
            self.patterns.following = self.patterns.indices + width * beam.meeting.tuples.count
            self.memos = Buffer(beam.budget, sizeof(Memo) << MEMO_BITS)
            self.patterns.memos, self.patterns.backward = <Memo*>self.memos.data, beam.problem.backward


@cython.final
cdef class Beam:
    """`regions` are disjoint Merson regions, for runs that count moves. A `network` then scores instead.

    With a `meeting`, the beam is one of the two that learn from each other.
    `is_narrow` chooses a heuristic that is quick to set up, and suits the first runs.
    """

    cdef readonly BitProblem problem
    cdef const Geometry* geometry
    cdef Budget budget
    cdef Network network
    cdef Meeting meeting
    cdef i32 cost[MAX_HOLES]  # of a peg at each bit
    cdef Buffer effects  # an Effect for each jump
    cdef bint has_twice
    cdef u128 region_at[MAX_HOLES]

    def __cinit__(
        self, BitProblem problem not None, Budget budget not None, regions=(), Meeting meeting=None,
        Network network=None, bint is_narrow=False,
    ):
        cdef double[MAX_HOLES] prices
        cdef u128 region
        cdef int bit, i
        self.problem, self.budget, self.network, self.meeting = problem, budget, network, meeting
        self.geometry = &problem.layout.geometry
        if meeting is None or not problem.backward:
            price_holes(problem, is_narrow, prices)
        else:  # the plain score then counts the edges between pegs and empty holes
            for bit in range(MAX_HOLES):
                prices[bit] = 0.5 * popcount(self.geometry.neighbours[bit])
        for bit in range(MAX_HOLES):  # up to 15 of noise on each cost breaks ties
            self.cost[bit] = <i32>(TOUCHING * prices[bit]) + <i32>(mix(<u64>bit * bit * bit) >> 60)
        self.effects = Buffer(budget, self.geometry.jump_count * sizeof(Effect))
        for i in range(self.geometry.jump_count):
            (<Effect*>self.effects.data)[i] = effect_of(self.geometry, self.cost, &self.geometry.jump[i])
            self.has_twice |= (<Effect*>self.effects.data)[i].twice != 0
        for region in regions:
            for bit in range(MAX_HOLES):
                if region >> bit & 1:
                    self.region_at[bit] |= region

    def run(self, u64 width, SymmetryGroup group=None, double move_cost=0, double region_cost=0):
        """Gives a status, the nodes, and the jumps to a goal or else to the fewest pegs seen.

        With a `group`, which must map the goals onto themselves, only one of symmetric positions is kept.
        The costs of a move and of a full region are in pairs of touching pegs. 0 ignores moves.
        """
        if width > MAX_WIDTH:
            raise OutOfMemory
        cdef Run run = Run(self, max(width, <u64>self.problem.start.count))
        run.costs = Costs(<i32>(TOUCHING * move_cost), <i32>(TOUCHING * region_cost), &self.region_at[0])
        run.is_plain = not (move_cost or self.network or self.geometry.marks or self.problem.goal.partial)
        run.is_plain &= self.meeting is None
        if group is not None and group.tables.count > 1:
            run.tables = &group.tables
        cdef bint won
        with nogil:
            if self.problem.layout.wide:
                won = search(self, run, <u128*>run.positions.data)
            else:
                won = search(self, run, <u64*>run.positions.data)
        cdef int[MAX_HOLES] jumps
        cdef u32 origin = 0
        cdef int depth
        for depth in reversed(range(run.level.depth)):
            origin = (<u32*>run.origins.data)[depth * run.width + parent_of(origin)]
            jumps[depth] = jump_of(origin)
        failure = "impossible" if run.is_complete else "unknown"
        return "solved" if won else failure, run.nodes, self.problem.in_playing_order(jumps, run.level.depth)
