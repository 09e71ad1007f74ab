"""The beam search: at each number of jumps it keeps only the most promising positions.

A position's score is the weight of its pegs, less a reward for each pair that touch. Lower is better.
A beam that seeks few moves also charges for each move made, and for each that a full region will cost.
"""

cimport cython
from libc.string cimport memset

from pegsol._core.bits cimport MAX_HOLES, MAX_LINES, i32, lowest, mix, popcount, rotate, u32, u64, u128, word
from pegsol._core.budget cimport Block, Budget
from pegsol._core.course cimport Course, is_goal
from pegsol._core.images cimport Images, least_image
from pegsol._core.layout cimport BitJump, Family, Geometry, jump_at, playable
from pegsol._core.weights cimport weigh

from pegsol.model.errors import LimitReached

cdef enum:
    TOUCHING = 1024  # the unit of weight. Each hole also gets up to 15 of noise, which breaks ties
    JUMP_BITS = 10
    MAX_WIDTH = 1 << (32 - JUMP_BITS)
    MAX_BINS = 2048
    POLL_EVERY = 2048


cdef struct Child:
    i32 score
    u32 origin  # its parent's index << JUMP_BITS | the jump's number


@cython.final
cdef class Beam:
    cdef Course course
    cdef Budget budget
    cdef Images images
    cdef i32 weight[MAX_HOLES]
    cdef i32 change[2 * MAX_LINES]  # of the weight, by each jump
    cdef Block levels, scores, children, seen
    cdef Block origins  # of every level, `width` apart
    cdef i32 move_cost, region_cost
    cdef u128 region[MAX_HOLES]  # the one that holds each hole, or 0
    cdef size_t width
    cdef int depth
    cdef double repeats  # children picked for each distinct one, on the last level
    cdef readonly bint complete  # the last run dropped no position, so its failure is a proof

    def __cinit__(self, Course course not None, Budget budget not None):
        cdef double[MAX_HOLES] weights
        cdef const BitJump* jump = course.layout.geometry.jump
        cdef int i
        self.course, self.budget = course, budget
        weigh(course, weights)
        for i in range(MAX_HOLES):
            self.weight[i] = <i32>(TOUCHING * weights[i]) + <i32>(mix(<u64>i * i * i) >> 60)
        for i in range(course.layout.geometry.jump_count):
            self.change[i] = (
                self.weight[jump[i].target] - self.weight[jump[i].source] - self.weight[jump[i].over]
            )

    def charge_for_moves(self, double move_cost, double region_cost, regions):
        """The costs are in pairs of touching pegs. The regions must be disjoint."""
        cdef u128 region, rest
        self.move_cost, self.region_cost = <i32>(TOUCHING * move_cost), <i32>(TOUCHING * region_cost)
        memset(self.region, 0, sizeof(self.region))
        for region in regions:
            rest = region
            while rest:
                self.region[lowest(rest)] = region
                rest &= rest - 1

    def run(self, size_t width, Images images=None):
        """Whether a goal was reached, and the jumps to it or else to the fewest pegs seen.

        With `images`, which must keep the goals, only one of symmetric positions is kept.
        """
        cdef int[MAX_HOLES] jumps
        cdef bint wide = self.course.layout.wide, won
        if width > MAX_WIDTH:
            raise LimitReached("memory")
        self.width, self.images = max(width, <size_t>self.course.start.count), images
        try:
            with nogil:
                won = search[u128](self, jumps, 0) if wide else search[u64](self, jumps, 0)
        finally:
            self.budget.release(&self.levels)
            self.budget.release(&self.scores)
            self.budget.release(&self.children)
            self.budget.release(&self.seen)
            self.budget.release(&self.origins)
        return won, self.course.path(jumps, self.depth)


cdef int search(Beam self, int* jumps, word _) except -1 nogil:
    cdef size_t width = self.width, lines = self.course.layout.geometry.jump_count // 2, slots = 128
    while slots < 4 * width:
        slots *= 2
    self.budget.allocate(&self.levels, 2 * width * sizeof(word))
    self.budget.allocate(&self.scores, width * sizeof(i32))
    self.budget.allocate(&self.children, width * lines * sizeof(Child))
    self.budget.allocate_zeros(&self.seen, slots * sizeof(word))
    self.budget.allocate(&self.origins, self.course.length * width * sizeof(u32))

    cdef const BitJump* jump = self.course.layout.geometry.jump
    cdef word* level = <word*>self.levels.data
    cdef word* below = level + width
    cdef i32* scores = <i32*>self.scores.data
    cdef Child* children = <Child*>self.children.data
    cdef u32* origins = <u32*>self.origins.data
    cdef size_t size = self.course.start.count, count, i
    for i in range(size):
        level[i] = <word>self.course.start.position[i]
        scores[i] = score_of(self, level[i]) - score_of(self, level[0])
    self.depth, self.complete, self.repeats = 0, True, 2
    while self.depth < self.course.length:
        count = expand(self, level, size)
        if count == 0:
            break
        if self.move_cost:
            charge(self, level, count)
        if self.depth + 1 == self.course.length:
            size = choose_goal(self, level, count)
        else:
            size = choose(self, level, count)
        for i in range(size):
            below[i] = position_of(jump, level, children[i])
            scores[i] = children[i].score - children[0].score
            origins[self.depth * width + i] = children[i].origin
        level, below = below, level
        self.depth += 1

    i = 0
    for count in range(self.depth, 0, -1):
        jumps[count - 1] = origins[(count - 1) * width + i] % (1 << JUMP_BITS)
        i = origins[(count - 1) * width + i] >> JUMP_BITS
    return self.depth == self.course.length and is_goal(&self.course.goal, level[0])


cdef inline word position_of(const BitJump* jump, const word* level, Child child) noexcept nogil:
    return level[child.origin >> JUMP_BITS] ^ <word>jump[child.origin % (1 << JUMP_BITS)].holes


cdef i32 score_of(Beam self, word pegs) noexcept nogil:
    cdef i32 score = 0
    cdef int i
    while pegs:
        i = lowest(pegs)
        pegs &= pegs - 1
        score += self.weight[i] - TOUCHING * popcount(pegs & <word>self.course.layout.geometry.neighbours[i])
    return score


cdef Py_ssize_t expand(Beam self, const word* level, size_t size) except -1 nogil:
    """Scores every child of a level, and returns how many there are."""
    cdef const Geometry* geometry = &self.course.layout.geometry
    cdef const Family* family
    cdef const BitJump* jump
    cdef Child* child = <Child*>self.children.data
    cdef word pegs, lines
    cdef i32 score, parted
    cdef int f, number
    cdef size_t i
    for i in range(size):
        if i % POLL_EVERY == 0 and (size > 64 or self.depth == 0):
            self.budget.poll()
        pegs, score = level[i], (<i32*>self.scores.data)[i]
        for f in range(geometry.family_count):
            family = &geometry.family[f]
            lines = playable(family, pegs)
            while lines:
                number = jump_at(family, pegs, lowest(lines))
                lines &= lines - 1
                jump = &geometry.jump[number]
                # This is 2 more than the pairs that the jump parts, for every jump alike.
                parted = (
                    popcount(pegs & <word>geometry.neighbours[jump.source])
                    + popcount(pegs & <word>geometry.neighbours[jump.over])
                    - popcount(pegs & <word>geometry.neighbours[jump.target])
                )
                child[0] = Child(score + self.change[number] + TOUCHING * parted, i << JUMP_BITS | number)
                child += 1
    self.budget.nodes += size
    return child - <Child*>self.children.data


cdef void charge(Beam self, const word* level, size_t count) noexcept nogil:
    cdef const BitJump* jumps = self.course.layout.geometry.jump
    cdef const BitJump* jump
    cdef const u32* origins = <u32*>self.origins.data + max(self.depth - 1, 0) * self.width
    cdef Child* children = <Child*>self.children.data
    cdef word pegs, left, entered
    cdef size_t i, parent
    cdef int opened, filled, goes_on
    for i in range(count):
        parent, jump = children[i].origin >> JUMP_BITS, &jumps[children[i].origin % (1 << JUMP_BITS)]
        goes_on = self.depth > 0 and jumps[origins[parent] % (1 << JUMP_BITS)].target == jump.source
        pegs, left, entered = level[parent], <word>self.region[jump.source], <word>self.region[jump.target]
        opened = (left != 0) & (left & ~pegs == 0)
        filled = (entered != 0) & (entered & ~(pegs ^ <word>jump.holes) == 0)
        filled &= self.depth + 1 < self.course.length
        children[i].score += self.move_cost * (1 - goes_on) + self.region_cost * (filled - opened)


cdef size_t choose_goal(Beam self, const word* level, size_t count) noexcept nogil:
    """On the last level one child is enough: the best that is a goal, if any is."""
    cdef Child* children = <Child*>self.children.data
    cdef bint found = False
    cdef size_t i
    for i in range(count):
        if is_goal(&self.course.goal, position_of(self.course.layout.geometry.jump, level, children[i])):
            if not found or children[i].score < children[0].score:
                children[0], found = children[i], True
    return 1


cdef size_t choose(Beam self, const word* level, size_t count) noexcept nogil:
    """Leaves the best distinct children at the front. Only those with a chance are checked for repeats."""
    cdef const BitJump* jump = self.course.layout.geometry.jump
    cdef Child* children = <Child*>self.children.data
    cdef word* seen = <word*>self.seen.data
    cdef int shift = 64 - lowest(<u64>(self.seen.size // sizeof(word)))
    cdef size_t picked = keep_best(self, count, <size_t>(1.15 * self.repeats * self.width) + 2)
    cdef size_t size = 0, i
    cdef word key
    for i in range(0 if self.move_cost else picked):
        key = position_of(jump, level, children[i])
        if self.images is not None:
            key = least_image(&self.images.tables, key)
        children[size] = children[i]
        size += seen[mix(key) >> shift] != key
        seen[mix(key) >> shift] = key
    if self.move_cost:
        size = drop_longer_ways(self, level, picked, shift)
    self.repeats = <double>picked / size
    return keep_best(self, size, self.width)


cdef size_t drop_longer_ways(Beam self, const word* level, size_t count, int shift) noexcept nogil:
    """Two ways to a position differ in their moves, and in the peg that may go on."""
    cdef const Geometry* geometry = &self.course.layout.geometry
    cdef Child* children = <Child*>self.children.data
    cdef Child* seen = <Child*>self.seen.data  # here: some of a way's hash, and its place among the kept
    cdef size_t size = 0, i
    cdef word pegs, lines, going
    cdef u64 code
    cdef int f, landed
    self.complete = False
    memset(seen, 0, self.seen.size)
    for i in range(count):
        pegs, going = position_of(geometry.jump, level, children[i]), 0
        landed = geometry.jump[children[i].origin % (1 << JUMP_BITS)].target
        for f in range(geometry.family_count):
            lines = playable(&geometry.family[f], pegs)
            going |= lines | rotate(lines, -geometry.family[f].end)
        if self.images is not None and not going >> landed & 1:
            pegs = least_image(&self.images.tables, pegs)
        code = mix(mix(pegs) + (landed + 1 if going >> landed & 1 else 0))
        if seen[code >> shift].score != <i32>(code >> 8 | 1):
            seen[code >> shift], children[size] = Child(<i32>(code >> 8 | 1), size), children[i]
            size += 1
        elif children[i].score < children[seen[code >> shift].origin].score:
            children[seen[code >> shift].origin] = children[i]
    return size


cdef size_t keep_best(Beam self, size_t count, size_t room) noexcept nogil:
    """Leaves the `room` best children at the front. A histogram finds the cut without sorting."""
    if count <= room:
        return count
    self.complete = False
    cdef Child* children = <Child*>self.children.data
    cdef u32[MAX_BINS] histogram
    cdef i32 low = children[0].score, high = low
    cdef size_t bins = min(<size_t>MAX_BINS, 16 + count), size = 0, i
    cdef u32 shift = 0, cut = 0, place
    for i in range(count):
        low, high = min(low, children[i].score), max(high, children[i].score)
    while <size_t>((high - low) >> shift) >= bins:
        shift += 1
    memset(histogram, 0, bins * sizeof(u32))
    for i in range(count):
        histogram[(children[i].score - low) >> shift] += 1
    while histogram[cut] < room:
        room -= histogram[cut]
        cut += 1
    i = 0
    while room:  # the bin at the cut has this much room
        place = (children[i].score - low) >> shift
        children[size] = children[i]
        size += place <= cut
        room -= place == cut
        i += 1
    low += cut << shift
    for i in range(i, count):
        children[size] = children[i]
        size += children[i].score < low
    return size
