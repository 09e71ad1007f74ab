"""The depth-first search: recursive and complete, with a transposition table and sleep sets.

Two jumps with no hole in common can be made in either order. So once a jump is known to lose, it still
loses after any jump that does not touch its holes, and it *sleeps* until one does. That spares most of
the look-ups in the table. A legal jump that does not sleep is *awake*.
"""

cimport cython

from pegsol._core.bits cimport MAX_HOLES, i16, lowest, mix, popcount, prefetch, u64, u128, word
from pegsol._core.budget cimport Budget, Buffer
from pegsol._core.geometry cimport Geometry, jump_at, mark_change, playable, takes_kept, touching
from pegsol._core.geometry cimport BitProblem, Ends, ends_early, is_goal
from pegsol._core.pagodas cimport Lanes, Pagodas, find_slack, overspends, spend
from pegsol._core.symmetry cimport ImageTables, SymmetryGroup, canonical_after, images_of
from pegsol._core.table cimport Buckets, Table, bucket_of, holds, store

cdef enum:  # what `explore` returns
    LOST
    WON
    PAUSED

cdef enum:  # the words of a child, which is a position one jump on that waits to be searched
    JUMP  # the index of the jump that leads to the child
    KEY  # the child's canonical form, or 0 if it is not worth a look in the table
    AWAKE  # from here on, a word for each family: the lines whose jumps are awake in the child


cdef int explore(DepthFirst self, const word* images, word* awake, word* stack, int depth) except -1 nogil:
    """Whether the position `images[0]` is WON or LOST, or PAUSED if the nodes ran out first.

    `images` has the position under each symmetry. `awake` has a word of lines for each family.
    `stack` is free memory for this call and those below it. After WON, `self.trail` has the jumps.
    """
    cdef word pegs = images[0]
    if depth == self.length or ends_early(self.goal, pegs):
        self.won_at = depth
        return WON if is_goal(self.goal, pegs) else LOST
    if self.nodes >= self.next_poll and must_pause(self, pegs):
        return PAUSED
    self.nodes += 1

    prune(self, pegs, awake, depth)
    cdef word* child = stack
    cdef word* end = list_children(self, images, awake, child, depth)
    cdef int verdict
    while child != end:
        if not is_known_lost(self, child[KEY]):
            play(self, images, <int>child[JUMP], end, depth)  # the child's images go after the list
            verdict = explore(self, end, child + AWAKE, end + self.tables.count, depth + 1)
            if verdict != LOST:
                return verdict
            if child[KEY]:
                store(self.lost, child[KEY])
        child += AWAKE + self.geometry.family_count
    return LOST


cdef enum:
    WORTH_A_KEY = 2  # a position with fewer jumps awake is quicker to search than to look up
    POLL_EVERY = 1024  # nodes


cdef inline void prune(DepthFirst self, word pegs, word* awake, int depth) noexcept nogil:
    """Puts to sleep the jumps that lose more weight than a pagoda function allows, or take the kept peg."""
    cdef const Geometry* geometry = self.geometry
    cdef const i16* slack = self.slack + depth * self.lanes.count
    cdef word lines
    cdef int f, jump
    cdef bint loses
    if not (self.lanes.count or self.keeps):
        return
    for f in range(geometry.family_count):
        lines = awake[f]
        while lines:
            jump = jump_at(&geometry.family[f], pegs, lowest(lines))
            loses = overspends(&self.lanes, slack, jump)
            if self.keeps:
                loses |= takes_kept(geometry, pegs, jump)
            awake[f] ^= lines & -lines & -<word>loses  # a branch here would often be mispredicted
            lines &= lines - 1


cdef inline word* list_children(
    DepthFirst self, const word* images, word* awake, word* child, int depth
) noexcept nogil:
    """Writes a child for each jump that is awake, from `child` on. Returns the end of that list.

    A child is searched only if all those before it have lost, so their jumps sleep in it.
    """
    cdef const Geometry* geometry = self.geometry
    cdef word pegs = images[0], preferred = <word>self.preferred_lines[depth], lines, after
    cdef int families = geometry.family_count, f = self.first_family[depth], jump, choices
    for _ in range(families):
        while awake[f]:
            lines = awake[f] & preferred if awake[f] & preferred else awake[f]
            jump = jump_at(&geometry.family[f], pegs, lowest(lines))
            awake[f] ^= lines & -lines
            after = pegs ^ <word>geometry.jump[jump].holes
            choices = wake(self, after, jump, awake, child + AWAKE) + ends_early(self.goal, after)
            child[JUMP] = jump
            child[KEY] = fetch_key(self, images, jump) if choices >= WORTH_A_KEY else 0
            # A dead end is overwritten by the next child, unless it may be a goal.
            child += (AWAKE + families) * ((choices != 0) | (depth + 1 == self.length))
        f = f + 1 if f + 1 < families else 0
    return child


cdef inline int wake(DepthFirst self, word after, int jump, const word* awake, word* found) noexcept nogil:
    """Finds and counts the jumps that are awake after `jump`: those that were awake or that it touches."""
    cdef int families = self.geometry.family_count, count = 0, f
    cdef const word* touched = <const word*>self.touched + (jump >> 1) * families
    for f in range(families):
        found[f] = playable(&self.geometry.family[f], after) & (awake[f] | touched[f])
        count += popcount(found[f])
    return count


cdef inline word fetch_key(DepthFirst self, const word* images, int jump) noexcept nogil:
    """The key of the position after a jump. Its bucket starts to load now, to be ready for the look-up."""
    cdef word key = canonical_after(self.tables, images, jump)
    if self.keeps:
        key ^= mark_change(self.geometry, images[0], jump)
    prefetch(bucket_of(self.lost, key))
    if self.shared_lost:
        prefetch(bucket_of(self.shared_lost, key))
    return key


cdef inline bint is_known_lost(DepthFirst self, word key) noexcept nogil:
    return key != 0 and (holds(self.lost, key) or (self.shared_lost != NULL and holds(self.shared_lost, key)))


cdef inline void play(DepthFirst self, const word* images, int jump, word* after, int depth) noexcept nogil:
    """Makes a jump: writes the images of the position `after` it, and that position's slack."""
    cdef int symmetries = self.tables.count, g
    cdef const word* line = <const word*>self.tables.by_line + (jump >> 1) * symmetries
    cdef i16* slack = self.slack + depth * self.lanes.count
    for g in range(symmetries):
        after[g] = images[g] ^ line[g]
    if self.keeps:
        after[0] ^= mark_change(self.geometry, images[0], jump)
    spend(&self.lanes, slack, jump, slack + self.lanes.count)
    self.trail[depth] = jump


cdef int must_pause(DepthFirst self, u128 pegs) except -1 nogil:
    """Also does the chores that come up every few nodes: it polls the budget, and lets the table grow."""
    cdef u64 slots = self.table.memory.size // self.table.key_bytes
    report_nodes(self)
    self.budget.poll()
    if not self.shared_lost:
        self.table.grow()
    self.next_poll = min(self.nodes + min(<u64>POLL_EVERY, slots // 8), self.pause_at)
    self.paused_at = pegs
    return self.nodes >= self.pause_at


cdef void report_nodes(DepthFirst self) noexcept nogil:
    self.budget.add_nodes(self.nodes - self.reported)
    self.reported = self.nodes


cdef int explore_starts(DepthFirst self, BitProblem problem, word* stack) except -1 nogil:
    cdef word* awake = stack + self.tables.count
    cdef word pegs
    cdef int i, f, verdict
    for i in range(problem.start.count):
        pegs = <word>problem.start.position[i]
        if not find_slack(&self.lanes, pegs, self.slack):
            continue
        images_of(self.tables, pegs, stack)
        for f in range(self.geometry.family_count):
            awake[f] = playable(&self.geometry.family[f], pegs)
        verdict = explore(self, stack, awake, awake + self.geometry.family_count, 0)
        if verdict != LOST:
            return verdict
    return LOST


@cython.final
cdef class DepthFirst:
    """The state of a search. `table` lasts from run to run, so all runs must have the same goals.

    `group` must map those goals onto themselves, and must be the identity alone if a peg is kept.
    `Scouts` uses the other two arguments. With a `shared` table, the search reads that one too, and
    its own does not grow. A `seed` other than 0 shuffles the order in which the search tries jumps.
    """

    cdef Table table, shared
    cdef SymmetryGroup group
    cdef Pagodas pagodas
    cdef Budget budget
    cdef Buffer stack, touched_memory, slack_memory

    # The recursion reaches the objects above through these.
    cdef const Geometry* geometry
    cdef const ImageTables* tables
    cdef const Ends* goal
    cdef Buckets* lost
    cdef const Buckets* shared_lost  # NULL if there is no shared table
    cdef Lanes lanes
    cdef void* touched  # for each line and family, the family's lines that share a hole with that line
    cdef i16* slack  # for each depth and pagoda function, the weight that the position may still lose
    cdef bint keeps  # whether a peg is kept
    cdef int length  # of a solution, in jumps

    cdef int first_family[MAX_HOLES]  # for each depth, the family whose jumps are tried first
    cdef u128 preferred_lines[MAX_HOLES]  # for each depth, the lines that are tried first within a family
    cdef int trail[MAX_HOLES]  # the jumps that led to the position being searched
    cdef int won_at  # how many of those jumps make the solution
    cdef u128 paused_at
    cdef u64 nodes
    cdef u64 next_poll, pause_at, reported  # values of `nodes`

    def __cinit__(
        self, Table table not None, SymmetryGroup group not None, Pagodas pagodas not None,
        Table shared=None, u64 seed=0,
    ):
        self.table, self.shared, self.group, self.pagodas = table, shared, group, pagodas
        self.budget = table.budget
        self.geometry, self.tables, self.lost = &group.layout.geometry, &group.tables, &table.buckets
        self.keeps = self.geometry.marks != 0
        if shared is not None:
            self.shared_lost = &shared.buckets
        if seed:
            shuffle(self, seed)
        cdef size_t lines = self.geometry.jump_count // 2, families = self.geometry.family_count
        cdef size_t frame = self.tables.count + (lines + 1) * (AWAKE + families)  # words for each depth
        self.stack = Buffer(self.budget, popcount(self.geometry.holes) * frame * table.key_bytes)
        self.slack_memory = Buffer(self.budget)
        self.touched_memory = Buffer(self.budget, lines * families * table.key_bytes)
        self.touched = self.touched_memory.data
        if group.layout.wide:
            find_touched(self.geometry, <u128*>self.touched)
        else:
            find_touched(self.geometry, <u64*>self.touched)

    def run(self, BitProblem problem not None, u64 nodes):
        """Searches up to `nodes` positions. Gives a status, its nodes, a solution, and where it paused.

        Run again to go on: the table leads the search straight back to where it paused.
        """
        cdef u64 before = self.nodes
        cdef int verdict
        self.goal, self.length, self.lanes = &problem.goal, problem.length, self.pagodas.lanes
        self.slack_memory.allocate((problem.length + 2) * self.lanes.count * sizeof(i16))
        self.slack = <i16*>self.slack_memory.data
        self.next_poll, self.pause_at = self.nodes, self.nodes + nodes
        try:
            with nogil:
                if problem.layout.wide:
                    verdict = explore_starts(self, problem, <u128*>self.stack.data)
                else:
                    verdict = explore_starts(self, problem, <u64*>self.stack.data)
        finally:
            report_nodes(self)
        jumps = problem.in_playing_order(self.trail, self.won_at) if verdict == WON else []
        return ("impossible", "solved", "unknown")[verdict], self.nodes - before, jumps, self.paused_at


cdef void shuffle(DepthFirst self, u64 seed) noexcept:
    cdef u64 chance
    cdef int depth
    for depth in range(MAX_HOLES):
        chance = mix(mix(seed * MAX_HOLES + depth))
        self.preferred_lines[depth] = <u128>mix(chance) << 64 | mix(chance + 1)
        self.first_family[depth] = (chance >> 32) % max(1, self.geometry.family_count)


cdef void find_touched(const Geometry* geometry, word* touched) noexcept:
    cdef int families = geometry.family_count, line, f
    for line in range(geometry.jump_count // 2):
        for f in range(families):
            touched[line * families + f] = touching(&geometry.family[f], <word>geometry.jump[2 * line].holes)
