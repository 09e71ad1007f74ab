"""The beam search: at each number of jumps it keeps only the most promising positions.

A position's score is the weight of its pegs, less a reward for each pair that touch. Lower is better.
"""

cimport cython
from libc.string cimport memset

from pegsol._core.bits cimport MAX_HOLES, MAX_LINES, i32, lowest, mix, popcount, u64, u128, word
from pegsol._core.budget cimport Block, Budget
from pegsol._core.course cimport Course, is_goal
from pegsol._core.images cimport Images, least_image
from pegsol._core.layout cimport BitJump, Family, Geometry, jump_at, playable
from pegsol._core.weights cimport add_distances, add_scarcity

cdef enum:
    NOISE = 16  # scores are multiples of this, and a hash in the low bits breaks ties
    TOUCHING = 64 * NOISE
    MAX_BINS = 2048
    POLL_EVERY = 4096


@cython.final
cdef class Beam:
    cdef Course course
    cdef Budget budget
    cdef Images images
    cdef i32 weight[MAX_HOLES]
    cdef i32 change[2 * MAX_LINES]  # of the weight, by each jump
    cdef Block kept, scores, children, child_scores, seen, seen_images
    cdef size_t width
    cdef size_t first[MAX_HOLES + 2]  # level n is kept[first[n]:first[n + 1]]
    cdef int seen_shift, depth
    cdef size_t best  # the index in `kept` that `path` leads to
    cdef readonly bint complete  # the last run dropped no position, so its failure is a proof

    def __cinit__(self, Course course not None, Budget budget not None):
        self.course, self.budget = course, budget

    cdef void release(self) noexcept nogil:
        self.budget.release(&self.kept)
        self.budget.release(&self.scores)
        self.budget.release(&self.children)
        self.budget.release(&self.child_scores)
        self.budget.release(&self.seen)
        self.budget.release(&self.seen_images)

    def weigh(self, double distance, double scarcity):
        """Sets how much each kind of weight counts."""
        cdef double[MAX_HOLES] weights
        cdef const BitJump* jump = self.course.layout.geometry.jump
        cdef int i
        memset(weights, 0, sizeof(weights))
        add_distances(self.course, distance, weights)
        if scarcity and self.course.goal.count:
            add_scarcity(self.course, scarcity, weights)
        for i in range(MAX_HOLES):
            self.weight[i] = NOISE * <i32>min(weights[i], 1e5)
        for i in range(self.course.layout.geometry.jump_count):
            self.change[i] = (
                self.weight[jump[i].target] - self.weight[jump[i].source] - self.weight[jump[i].over]
            )

    def run(self, size_t width, Images images=None):
        """Whether the goal was reached, and the jumps to it or else to the fewest pegs seen.

        With `images`, which must keep the goals, only one of symmetric positions is kept.
        """
        cdef int[MAX_HOLES] jumps
        cdef bint wide = self.course.layout.wide, won
        self.width, self.images = max(width, <size_t>self.course.start.count), images
        try:
            with nogil:
                won = search[u128](self, jumps, 0) if wide else search[u64](self, jumps, 0)
        finally:
            self.release()
        return won, self.course.path(jumps, self.depth)


cdef int search(Beam self, int* jumps, word _) except -1 nogil:
    cdef size_t width = self.width, children, i
    cdef size_t most_children = width * (self.course.layout.geometry.jump_count // 2) + 1
    self.seen_shift = 64 - 8
    while <size_t>1 << (64 - self.seen_shift) < 16 * width:
        self.seen_shift -= 1
    self.budget.allocate(&self.kept, ((self.course.length + 1) * width + 1) * sizeof(word))
    self.budget.allocate(&self.scores, (width + 1) * sizeof(i32))
    self.budget.allocate(&self.children, most_children * sizeof(word))
    self.budget.allocate(&self.child_scores, most_children * sizeof(i32))
    self.budget.allocate_zeros(&self.seen, sizeof(word) << (64 - self.seen_shift))
    self.budget.allocate_zeros(&self.seen_images, self.seen.size // 4)

    cdef word* kept = <word*>self.kept.data
    cdef bint won = False
    for i in range(<size_t>self.course.start.count):
        kept[i] = <word>self.course.start.position[i]
        (<i32*>self.scores.data)[i] = score_of(self, kept[i]) - score_of(self, kept[0])
    self.first[0], self.first[1] = 0, self.course.start.count
    self.depth, self.complete = 0, True
    while self.depth < self.course.length:
        children = expand(self, kept)
        if children == 0:
            break
        self.depth += 1
        if self.depth == self.course.length:
            children = goal_first(self, <word*>self.children.data, children)
        keep_best(self, kept, children)
    self.best = self.first[self.depth]
    if self.depth == self.course.length:
        for i in range(self.first[self.depth], self.first[self.depth + 1]):
            if is_goal(&self.course.goal, kept[i]):
                self.best, won = i, True
    trace(self, kept, jumps)
    return won


cdef i32 score_of(Beam self, word pegs) noexcept nogil:
    cdef i32 score = 0
    cdef int i
    while pegs:
        i = lowest(pegs)
        pegs &= pegs - 1
        score += self.weight[i] - TOUCHING * popcount(pegs & <word>self.course.layout.geometry.neighbours[i])
    return score


cdef Py_ssize_t expand(Beam self, const word* kept) except -1 nogil:
    """Scores the children of the last level, and returns how many there are. Few are repeats."""
    cdef const Geometry* geometry = &self.course.layout.geometry
    cdef const u128* neighbours = &geometry.neighbours[0]
    cdef const Family* family
    cdef const BitJump* jump
    cdef const word* level = kept + self.first[self.depth]
    cdef size_t size = self.first[self.depth + 1] - self.first[self.depth], count = 0, i
    cdef word* children = <word*>self.children.data
    cdef word* seen = <word*>self.seen.data
    cdef i32* child_scores = <i32*>self.child_scores.data
    cdef word pegs, lines, child
    cdef i32 score, parted
    cdef int f, number, shift = self.seen_shift
    cdef u64 code
    for i in range(size):
        if i % POLL_EVERY == 0 and (i or size > 64 or self.depth == 0):
            self.budget.poll()
        pegs, score = level[i], (<i32*>self.scores.data)[i]
        for f in range(geometry.family_count):
            family = &geometry.family[f]
            lines = playable(family, pegs)
            while lines:
                number = jump_at(family, pegs, lowest(lines))
                lines &= lines - 1
                jump = &geometry.jump[number]
                child = pegs ^ <word>jump.holes
                parted = (
                    popcount(pegs & <word>neighbours[jump.source])
                    + popcount(pegs & <word>neighbours[jump.over])
                    - popcount(child & <word>neighbours[jump.target])
                )
                code = mix(child)
                children[count] = child
                child_scores[count] = (
                    score + self.change[number] + TOUCHING * (parted - 1) + <i32>(code >> 32 & (NOISE - 1))
                )
                count += seen[code >> shift] != child
                seen[code >> shift] = child
    self.budget.nodes += size
    return count


cdef size_t goal_first(Beam self, word* children, size_t count) noexcept nogil:
    """On the last level one child is enough: a goal, if there is one."""
    cdef size_t i
    for i in range(count):
        if is_goal(&self.course.goal, children[i]):
            children[0] = children[i]
            break
    return 1


cdef void keep_best(Beam self, word* kept, size_t count) noexcept nogil:
    """Makes the next level of the `width` best children. A histogram finds the cut without sorting."""
    cdef const word* children = <word*>self.children.data
    cdef const i32* child_scores = <i32*>self.child_scores.data
    cdef word* level = kept + self.first[self.depth]
    cdef i32* scores = <i32*>self.scores.data
    cdef unsigned int[MAX_BINS] histogram
    cdef i32 low = child_scores[0], high = low
    cdef size_t bins = min(<size_t>MAX_BINS, 32 + 4 * self.width), room = self.width, size = 0, i
    cdef unsigned int shift = 0, cut = 0, place
    cdef bint tied
    for i in range(count):
        low, high = min(low, child_scores[i]), max(high, child_scores[i])
    while <size_t>((high - low) >> shift) >= bins:
        shift += 1
    if count <= room:
        cut = bins
    else:
        self.complete = False
        memset(histogram, 0, bins * sizeof(unsigned int))
        for i in range(count):
            histogram[(child_scores[i] - low) >> shift] += 1
        while histogram[cut] < room:
            room -= histogram[cut]
            cut += 1
    for i in range(count):
        place = (child_scores[i] - low) >> shift
        tied = (place == cut) & (room > 0)
        level[size], scores[size] = children[i], (child_scores[i] & -NOISE) - (low & -NOISE)
        size += (place < cut) | tied
        room -= tied
    if self.images is not None:
        size = drop_images(self, level, scores, size)
    self.first[self.depth + 1] = self.first[self.depth] + size


cdef size_t drop_images(Beam self, word* level, i32* scores, size_t count) noexcept nogil:
    cdef word* seen = <word*>self.seen_images.data
    cdef size_t size = 0, i
    cdef int shift = self.seen_shift + 2
    cdef word key
    for i in range(count):
        key = least_image(&self.images.tables, level[i])
        level[size], scores[size] = level[i], scores[i]
        size += seen[mix(key) >> shift] != key
        seen[mix(key) >> shift] = key
    return size


cdef void trace(Beam self, const word* kept, int* jumps) noexcept nogil:
    """Finds the jumps that led to `best`, by looking for a parent on each level."""
    cdef const Geometry* geometry = &self.course.layout.geometry
    cdef word pegs = kept[self.best], parent
    cdef int depth, number
    cdef size_t i
    for depth in range(self.depth - 1, -1, -1):
        for i in range(self.first[depth], self.first[depth + 1]):
            parent = kept[i]
            if popcount(parent ^ pegs) == 3:
                number = jump_between(geometry, parent, pegs)
                if number >= 0:
                    jumps[depth], pegs = number, parent
                    break


cdef int jump_between(const Geometry* geometry, word parent, word child) noexcept nogil:
    cdef word lines
    cdef int f, number
    for f in range(geometry.family_count):
        lines = playable(&geometry.family[f], parent) & (parent ^ child)
        while lines:
            number = jump_at(&geometry.family[f], parent, lowest(lines))
            if <word>geometry.jump[number].holes == parent ^ child:
                return number
            lines &= lines - 1
    return -1
