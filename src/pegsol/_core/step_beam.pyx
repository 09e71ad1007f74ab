"""A beam search for a solution in few steps, where a step is one move or one block removal.

A level holds positions after one number of steps. They differ in how many pegs are left, and so cannot be
compared by one score. So a level has a *shelf* for each number of jumps made, with the best `width` of each.
"""

cimport cython
from libc.stdlib cimport qsort
from libc.string cimport memcpy

from pegsol._core.beam_scores cimport TOUCHING
from pegsol._core.bits cimport MAX_HOLES, i32, lowest, mix, popcount, u8, u16, u32, u64, u128
from pegsol._core.budget cimport Budget, Buffer
from pegsol._core.geometry cimport (
    BitProblem, Geometry, JumpList, ends_early, is_goal, is_legal, mark_change, takes_kept,
)
from pegsol._core.guides cimport price_holes
from pegsol._core.symmetry cimport SymmetryGroup, canonical

cdef enum:
    LONGEST_MOVE = 12  # jumps
    MOST_MOVES = 1000  # of one position. With diagonal jumps, a position can have millions
    NO_SCORE = 1 << 30
    SEEN_BITS = 18
    # What makes a solution harder to learn. The sum of these is its *clutter*.
    NEW_KIND = 256  # a kind of block that no earlier step cleared
    CHANGE = 4  # a step that does not repeat the last one
    NEW_METHOD = 3  # a way to clear a block that no earlier step used


cdef struct Catalyst:
    u128 holes, pegs  # the holes that a removal borrows, and those of them that must be full
    u16 method  # from 1. Removals with one method are turned or mirrored copies of each other


cdef struct Block:
    u128 holes
    u8 kind
    u32 first, end  # its catalysts


cdef struct Node:
    u128 pegs, key  # the position, and its canonical form
    i32 score  # as in `beam_scores.pxd`, but from 0 at the start
    u32 parent  # an index into `StepBeam.kept`
    u32 catalyst  # if the step to this position was a removal
    u32 methods  # a bit for each method used so far. Methods may share a bit
    u16 clutter, method  # the method is 0 after a move
    u8 kinds  # a bit for each kind of block used so far
    u8 move_length  # 0 after a removal
    u16 move[LONGEST_MOVE]


cdef struct Shelf:
    Node* nodes  # with room for twice the width
    size_t size
    i32 worst  # a higher score has no chance of being kept


cdef int in_order(const void* first, const void* second) noexcept nogil:
    """Best first, with equal positions together. No two children tie, so any sort gives the same order."""
    cdef const Node* a = <const Node*>first
    cdef const Node* b = <const Node*>second
    if a.score != b.score:
        return -1 if a.score < b.score else 1
    if a.key != b.key:
        return -1 if a.key < b.key else 1
    if a.clutter != b.clutter:
        return a.clutter - b.clutter
    if a.parent != b.parent:
        return -1 if a.parent < b.parent else 1
    if a.pegs != b.pegs:
        return -1 if a.pegs < b.pegs else 1
    if a.move_length != b.move_length:
        return a.move_length - b.move_length
    cdef int i
    for i in range(a.move_length):
        if a.move[i] != b.move[i]:
            return a.move[i] - b.move[i]
    return 0


@cython.final
cdef class StepBeam:
    """Each of the `blocks` is (holes, kind, catalysts), and each catalyst is (holes, pegs, method)."""

    cdef BitProblem problem
    cdef const Geometry* geometry
    cdef Budget budget
    cdef SymmetryGroup group
    cdef Buffer blocks, catalysts
    cdef int block_count
    cdef i32 cost[MAX_HOLES]
    # The rest belongs to one run.
    cdef Buffer kept  # the nodes of all levels so far
    cdef Buffer seen  # a hash table of their keys, which forgets on a collision
    cdef Shelf shelves[MAX_HOLES]
    cdef size_t width
    cdef int least_made  # jumps. A child that has made fewer is too far behind to be kept
    cdef int moves_left  # that the position in hand may still list
    cdef Node best  # the goal with the least clutter. Its score is NO_SCORE until one is found

    def __cinit__(self, BitProblem problem not None, Budget budget not None, SymmetryGroup group, blocks):
        cdef u32 count = 0
        self.problem, self.budget, self.group, self.block_count = problem, budget, group, len(blocks)
        self.geometry = &problem.layout.geometry
        self.blocks = Buffer(budget, len(blocks) * sizeof(Block))
        self.catalysts = Buffer(budget, sum([len(block[2]) for block in blocks]) * sizeof(Catalyst))
        for place, (holes, kind, catalysts) in enumerate(blocks):
            (<Block*>self.blocks.data)[place] = Block(holes, kind, count, count + len(catalysts))
            for borrowed, pegs, method in catalysts:
                (<Catalyst*>self.catalysts.data)[count] = Catalyst(borrowed, pegs, method)
                count += 1

    def run(self, size_t width, int most_steps, double pace):
        """Gives the steps of a solution, or None. A step is a catalyst's index, or a list of jumps.

        It drops a position that would need more than `pace` jumps in each step that is left.
        """
        cdef double[MAX_HOLES] prices
        cdef int length = self.problem.length, i
        price_holes(self.problem, False, prices)
        for i in range(MAX_HOLES):  # symmetric holes get one cost, so that symmetric positions get one score
            if self.geometry.holes >> i & 1:
                self.cost[i] = <i32>(TOUCHING * prices[lowest(self.key_of(<u128>1 << i))])
        cdef Buffer shelved = Buffer(self.budget, 2 * width * (length + 1) * sizeof(Node))
        self.kept = Buffer(self.budget, sizeof(Node), True)
        self.seen = Buffer(self.budget, sizeof(u128) << SEEN_BITS, True)
        self.width, self.best.score = width, NO_SCORE
        for i in range(length + 1):
            self.shelves[i] = Shelf(<Node*>shelved.data + 2 * width * i, 0, NO_SCORE)
        with nogil:
            self.search(most_steps, pace)
        if self.best.score == NO_SCORE:
            return None
        cdef const Node* node = &self.best
        steps = []
        while node != <Node*>self.kept.data:
            steps.append([node.move[i] for i in range(node.move_length)] or node.catalyst)
            node = <Node*>self.kept.data + node.parent
        return steps[::-1]

    cdef int search(self, int most_steps, double pace) except -1 nogil:
        cdef Node* kept = <Node*>self.kept.data
        cdef size_t first = 0, end = 1, i
        cdef int step, made
        kept[0].pegs = self.problem.start.position[0]
        for step in range(1, most_steps + 1):
            if not self.problem.goal.partial:
                self.least_made = self.problem.length - <int>(pace * (most_steps - step))
            for i in range(first, end):
                if i % 64 == 0:
                    self.budget.poll()
                self.expand(kept[i], i)
            self.budget.add_nodes(end - first)
            if self.best.score != NO_SCORE:
                break
            first, kept = end, self.room_to_keep(end, end + self.width * self.problem.length)
            for made in range(self.problem.length):
                self.trim(&self.shelves[made])
                for i in range(self.shelves[made].size):
                    kept[end] = self.shelves[made].nodes[i]
                    self.seen_slot(kept[end].key)[0] = kept[end].key
                    end += 1
                self.shelves[made].size, self.shelves[made].worst = 0, NO_SCORE
        return 0

    cdef Node* room_to_keep(self, size_t now, size_t soon) except NULL with gil:
        cdef Buffer larger
        if soon * sizeof(Node) > self.kept.size:
            larger = Buffer(self.budget, 2 * soon * sizeof(Node))
            memcpy(larger.data, self.kept.data, now * sizeof(Node))
            self.kept = larger
        return <Node*>self.kept.data

    cdef void expand(self, Node node, u32 index) noexcept nogil:
        """Offers every child of a node."""
        cdef u128 start = self.problem.start.position[0] & self.geometry.holes
        cdef int made = popcount(start) - popcount(node.pegs & self.geometry.holes), i
        node.parent, node.move_length = index, 0
        for i in range(self.block_count):
            if not (<Block*>self.blocks.data)[i].holes & ~node.pegs:
                self.remove(&node, <Block*>self.blocks.data + i, made)
        node.clutter += CHANGE
        node.method, self.moves_left = 0, MOST_MOVES
        for i in range(self.geometry.jump_count):
            if is_legal(&self.geometry.jump[i], node.pegs):
                self.move_on(&node, i, made)

    cdef void remove(self, const Node* parent, const Block* block, int made) noexcept nogil:
        """Offers the removal of a full block, by the catalyst in place that adds the least clutter."""
        cdef const Catalyst* catalysts = <Catalyst*>self.catalysts.data
        cdef int least = NO_SCORE, clutter
        cdef u32 chosen = 0, i
        cdef u128 kept_peg = self.hole_of_kept_peg(parent.pegs)
        for i in range(block.first, block.end):
            if parent.pegs & catalysts[i].holes == catalysts[i].pegs:
                clutter = CHANGE if catalysts[i].method != parent.method else 0
                clutter += 0 if parent.methods >> (catalysts[i].method & 31) & 1 else NEW_METHOD
                if clutter < least and not kept_peg & (block.holes | catalysts[i].holes):
                    least, chosen = clutter, i
        if least == NO_SCORE:
            return
        cdef Node child = parent[0]
        child.catalyst, child.method = chosen, catalysts[chosen].method
        child.clutter += least + (0 if child.kinds >> block.kind & 1 else NEW_KIND)
        child.kinds |= 1 << block.kind
        child.methods |= <u32>1 << (child.method & 31)
        self.flip(&child, block.holes)
        self.offer(&child, made + popcount(block.holes))

    cdef void move_on(self, const Node* before, int index, int made) noexcept nogil:
        """Adds a legal jump to the move so far. Offers that move, and every move that goes on from it."""
        cdef const Geometry* geometry = self.geometry
        cdef Node child = before[0]
        if geometry.marks:
            if takes_kept(geometry, child.pegs, index):
                return
            child.pegs ^= mark_change(geometry, child.pegs, index)
        child.move[child.move_length] = index
        child.move_length += 1
        self.flip(&child, geometry.jump[index].holes)
        self.moves_left -= 1
        if not self.offer(&child, made + 1) or child.move_length == LONGEST_MOVE:
            return
        cdef const JumpList* onward = &geometry.leaving[geometry.jump[index].target]
        cdef int i
        for i in range(onward.count):
            if self.moves_left > 0 and is_legal(&geometry.jump[onward.index[i]], child.pegs):
                self.move_on(&child, onward.index[i], made + 1)

    cdef inline void flip(self, Node* node, u128 holes) noexcept nogil:
        """Empties those of the holes that are full, fills the others, and keeps the score up to date."""
        cdef int bit
        cdef i32 share
        while holes:
            bit = lowest(holes)
            holes &= holes - 1
            share = self.cost[bit] - TOUCHING * popcount(node.pegs & self.geometry.neighbours[bit])
            node.score += -share if node.pegs >> bit & 1 else share
            node.pegs ^= <u128>1 << bit

    cdef bint offer(self, Node* child, int made) noexcept nogil:
        """Shelves a child that has made `made` jumps, if it is good enough. Says whether the game goes on."""
        if made > self.problem.length:
            return False
        if made == self.problem.length or ends_early(&self.problem.goal, child.pegs):
            if is_goal(&self.problem.goal, child.pegs):
                if self.best.score == NO_SCORE or child.clutter < self.best.clutter:
                    self.best = child[0]
            return False
        cdef Shelf* shelf = &self.shelves[made]
        if made >= self.least_made and child.score <= shelf.worst:
            child.key = self.key_of(child.pegs)
            if self.seen_slot(child.key)[0] != child.key:
                shelf.nodes[shelf.size] = child[0]
                shelf.size += 1
                if shelf.size == 2 * self.width:
                    self.trim(shelf)
        return True

    cdef void trim(self, Shelf* shelf) noexcept nogil:
        """Keeps the best `width` different positions, each by its way of least clutter."""
        cdef size_t size = 0, i
        qsort(shelf.nodes, shelf.size, sizeof(Node), in_order)
        for i in range(shelf.size):
            if size < self.width and (size == 0 or shelf.nodes[i].key != shelf.nodes[size - 1].key):
                shelf.nodes[size] = shelf.nodes[i]
                size += 1
        shelf.size = size
        if size == self.width:
            shelf.worst = shelf.nodes[size - 1].score

    cdef inline u128 key_of(self, u128 pegs) noexcept nogil:
        if self.problem.layout.wide:
            return canonical(&self.group.tables, pegs)
        return canonical(&self.group.tables, <u64>pegs)

    cdef inline u128* seen_slot(self, u128 key) noexcept nogil:
        return <u128*>self.seen.data + (mix(key) >> (64 - SEEN_BITS))

    cdef inline u128 hole_of_kept_peg(self, u128 pegs) noexcept nogil:
        cdef u128 rest = pegs & self.geometry.holes if self.geometry.marks else 0
        while rest and self.geometry.mark[lowest(rest)] != pegs & self.geometry.marks:
            rest &= rest - 1
        return rest & -rest
