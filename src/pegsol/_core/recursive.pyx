"""The recursive search: depth first and complete, with a table of lost positions.

Two jumps with no hole in common can be made in either order. So once a jump is known to lose, it still
loses after any jump that does not touch its holes, and it *sleeps* until one does. That spares most of
the look-ups in the table.
"""

cimport cython

from pegsol._core.bits cimport MAX_HOLES, i16, lowest, popcount, prefetch, rotate, u64, u128, word
from pegsol._core.budget cimport Block, Budget
from pegsol._core.course cimport Course, Ends, is_goal
from pegsol._core.images cimport Images, ImageTables, images_of, least_after
from pegsol._core.layout cimport Family, Geometry, jump_at, playable
from pegsol._core.pagodas cimport Lanes, Pagodas, find_slack, overspends, spend
from pegsol._core.table cimport BUCKET_BYTES, Table, bucket_of, holds, store

from pegsol.model.errors import LimitReached

cdef enum Outcome:
    LOST
    WON
    PAUSED

cdef enum:
    POLL_EVERY = 1024
    FIRST_BUCKETS_LOG = 4
    WORTH_A_KEY = 2  # a position with fewer jumps awake is quicker to search than to look up
    # A full table may be overwritten this often, and this many times more, before we call it too small.
    OVERWRITES = 16
    SPARE_OVERWRITES = 20_000_000


@cython.final
@cython.no_gc_clear
cdef class Recursive:
    """The table lasts from run to run, so all runs must have the same goals, which `images` keep."""

    cdef Budget budget
    cdef Images images
    cdef Course course
    cdef const Geometry* geometry
    cdef const ImageTables* tables
    cdef const Ends* goal
    cdef Table table
    cdef Block touching  # for each line and family, the lines that share a hole with it
    cdef Block frames, slacks  # the recursion's arrays
    cdef Lanes lanes
    cdef u128 pause
    cdef u64 next_poll, pause_at, counted
    cdef int length
    cdef int trail[MAX_HOLES]
    cdef readonly u64 nodes

    def __cinit__(self, Images images not None, Budget budget not None):
        self.images, self.budget = images, budget
        self.geometry, self.tables = &images.layout.geometry, &images.tables
        if images.layout.wide:
            prepare[u128](self, 0)
        else:
            prepare[u64](self, 0)

    def __dealloc__(self):
        if self.budget is not None:
            self.budget.release(&self.table.block)
            self.budget.release(&self.touching)
            self.budget.release(&self.frames)
            self.budget.release(&self.slacks)

    def run(self, Course course not None, u64 nodes, Pagodas pagodas=None):
        """Whether `nodes` more were enough to decide, and the jumps to a goal or None.

        Run again to go on: the table leads straight back to where it paused. `pagodas` must be
        measured against the same goals.
        """
        cdef bint wide = course.layout.wide
        cdef int outcome
        self.course, self.goal, self.length = course, &course.goal, course.length
        self.lanes = Lanes(0, NULL, NULL, NULL) if pagodas is None else pagodas.lanes
        self.budget.allocate(&self.slacks, (course.length + 2) * self.lanes.count * sizeof(i16))
        self.pause_at, self.next_poll = self.nodes + nodes, self.nodes
        try:
            with nogil:
                outcome = search[u128](self, 0) if wide else search[u64](self, 0)
        finally:
            count_nodes(self)
        return outcome != PAUSED, course.path(self.trail, self.length) if outcome == WON else None

    @property
    def paused_at(self):
        """The position where the last run paused."""
        return self.pause


cdef int prepare(Recursive self, word _) except -1 nogil:
    cdef const Geometry* geometry = self.geometry
    cdef int lines = geometry.jump_count // 2, families = geometry.family_count, line, f
    cdef size_t frame = self.tables.count + (lines + 1) * (2 + families)
    cdef word holes
    self.budget.allocate(&self.frames, popcount(geometry.holes) * frame * sizeof(word))
    self.budget.allocate(&self.touching, lines * families * sizeof(word))
    self.budget.allocate_zeros(&self.table.block, BUCKET_BYTES << FIRST_BUCKETS_LOG)
    self.table.shift = 64 - FIRST_BUCKETS_LOG
    for line in range(lines):
        holes = <word>geometry.jump[2 * line].holes
        for f in range(families):
            (<word*>self.touching.data)[line * families + f] = (
                holes | rotate(holes, geometry.family[f].middle) | rotate(holes, geometry.family[f].end)
            )
    return 0


cdef int search(Recursive self, word _) except -1 nogil:
    cdef word* images = <word*>self.frames.data
    cdef word* awake = images + self.tables.count
    cdef word pegs
    cdef int i, f, outcome
    for i in range(self.course.start.count):
        pegs = <word>self.course.start.position[i]
        if find_slack(&self.lanes, pegs, <i16*>self.slacks.data):
            continue
        images_of(self.tables, pegs, images)
        for f in range(self.geometry.family_count):
            awake[f] = playable(&self.geometry.family[f], pegs)
        outcome = explore(self, images, awake, awake + self.geometry.family_count, 0)
        if outcome != LOST:
            return outcome
    return LOST


cdef int explore(Recursive self, const word* images, word* awake, word* free, int depth) except -1 nogil:
    """Whether a position is WON or LOST, or PAUSED if the nodes ran out first.

    `images` are the position's, itself first. `awake` has each family's playable lines that are not
    known to lose. `free` is room for this call and those below it. After WON, `trail` has the jumps.
    """
    cdef const Geometry* geometry = self.geometry
    cdef const Family* family
    cdef const word* row
    cdef int symmetries = self.tables.count, families = geometry.family_count
    cdef i16* slack = <i16*>self.slacks.data + depth * self.lanes.count
    cdef word pegs = images[0], lines, child
    cdef int i, f, number, choices, outcome
    if depth == self.length:
        return WON if is_goal(self.goal, pegs) else LOST
    if self.nodes >= self.next_poll and housekeep(self, pegs):
        self.pause = pegs
        return PAUSED
    self.nodes += 1

    for f in range(families if self.lanes.count else 0):
        lines = awake[f]
        while lines:
            number = jump_at(&geometry.family[f], pegs, lowest(lines))
            awake[f] ^= lines & -lines & -<word>overspends(&self.lanes, slack, number)
            lines &= lines - 1

    # List the children, each as (jump, key, awake lines), and start fetching their buckets.
    cdef word* entry = free
    for f in range(families):
        family = &geometry.family[f]
        while awake[f]:
            number = jump_at(family, pegs, lowest(awake[f]))
            awake[f] &= awake[f] - 1
            child = pegs ^ <word>geometry.jump[number].holes
            row = <const word*>self.touching.data + (number >> 1) * families
            choices = 0
            for i in range(families):
                entry[2 + i] = playable(&geometry.family[i], child) & (awake[i] | row[i])
                choices += popcount(entry[2 + i])
            entry[0], entry[1] = number, 0
            if choices >= WORTH_A_KEY:
                entry[1] = least_after(self.tables, images, number)
                prefetch(bucket_of(&self.table, entry[1]))
            entry += (2 + families) * ((choices != 0) | (depth + 1 == self.length))

    cdef word* below = entry
    entry = free
    while entry != below:
        if not (entry[1] and holds(&self.table, entry[1])):
            number = self.trail[depth] = <int>entry[0]
            row = <const word*>self.tables.by_line + (number >> 1) * symmetries
            for i in range(symmetries):
                below[i] = images[i] ^ row[i]
            spend(&self.lanes, slack, number, slack + self.lanes.count)
            outcome = explore(self, below, entry + 2, below + symmetries, depth + 1)
            if outcome != LOST:
                return outcome
            if entry[1]:
                store(&self.table, entry[1])
        entry += 2 + families
    return LOST


cdef void count_nodes(Recursive self) noexcept nogil:
    self.budget.nodes += self.nodes - self.counted
    self.counted = self.nodes


cdef int housekeep(Recursive self, word _) except -1 nogil:
    """Polls the budget, lets the table grow, and returns whether to pause."""
    cdef u64 slots = self.table.block.size // sizeof(word)
    cdef int doublings = 2 if self.table.block.size < 8 << 20 else 1
    count_nodes(self)
    self.budget.poll()
    if 2 * self.table.stored > slots:
        while doublings and not self.budget.has_room(self.table.block.size << doublings):
            doublings -= 1
        if doublings:
            grow(self, doublings, _)
        elif self.table.forgotten > OVERWRITES * slots + SPARE_OVERWRITES:
            with gil:
                raise LimitReached("memory")
    self.next_poll = min(self.nodes + min(<u64>POLL_EVERY, slots // 8), self.pause_at)
    return self.nodes >= self.pause_at


cdef int grow(Recursive self, int doublings, word _) except -1 nogil:
    cdef Table old = self.table
    cdef Block larger = Block(NULL, 0)
    cdef const word* keys = <const word*>old.block.data
    cdef size_t i
    self.budget.allocate_zeros(&larger, old.block.size << doublings)
    self.table = Table(larger, old.shift - doublings, 0, 0)
    try:
        for i in range(old.block.size // sizeof(word)):
            if keys[i]:
                store(&self.table, keys[i])
            if i % (64 * POLL_EVERY) == 0:
                self.budget.poll()
    finally:
        self.budget.release(&old.block)
    return 0
