# A *tuple* is a few holes that lie together. A pattern table has a weight for each pattern of pegs in each
# tuple, and the network and the meeting beams both sum such weights. A position is seen as one *index* into
# the table for each tuple. A jump changes only a few of those indices, each by a fixed XOR.

from pegsol._core.bits cimport MAX_HOLES, MAX_LINES, lowest, popcount, u16, u128, word
from pegsol._core.budget cimport Budget, Buffer
from pegsol._core.geometry cimport Geometry

cdef enum:
    TUPLE_SIZE = 9  # holes, at most. So an index fits in 16 bits


cdef struct Flip:
    u16 tuple, bits  # these bits of that tuple's index change


cdef struct Tuples:
    int count
    int shift  # each tuple has 1 << shift places in a table
    Flip* flips
    int first_flip[MAX_HOLES + MAX_LINES + 1]  # into `flips`: for a peg at each bit, then for each line


cdef inline Buffer list_flips(Tuples* tuples, masks, const Geometry* geometry, Budget budget):
    """Fills `tuples` from the mask of each tuple's holes. The caller must keep the memory returned."""
    cdef int lines = geometry.jump_count // 2, count = 0, item, i
    cdef u128[MAX_HOLES] members
    cdef u128 holes
    if len(masks) > MAX_HOLES or max(map(int.bit_count, masks)) > TUPLE_SIZE:
        raise ValueError("too many tuples, or too large a one")
    cdef Buffer memory = Buffer(budget, (MAX_HOLES + lines) * len(masks) * sizeof(Flip))
    tuples.count, tuples.shift, tuples.flips = len(masks), 0, <Flip*>memory.data
    for i in range(tuples.count):
        members[i] = masks[i]
        tuples.shift = max(tuples.shift, popcount(members[i]))
    for item in range(MAX_HOLES + lines):
        holes = <u128>1 << item if item < MAX_HOLES else geometry.jump[2 * (item - MAX_HOLES)].holes
        for i in range(tuples.count):
            if holes & members[i]:
                tuples.flips[count] = Flip(i, pattern(holes, members[i]))
                count += 1
        tuples.first_flip[item + 1] = count
    return memory


cdef inline int pattern(u128 pegs, u128 holes) noexcept nogil:
    """The pegs in some holes, packed into one bit for each hole."""
    cdef int bits = 0
    while holes:
        bits = bits << 1 | <int>(pegs >> lowest(holes) & 1)
        holes &= holes - 1
    return bits


cdef inline int line_item(int jump) noexcept nogil:
    return MAX_HOLES + (jump >> 1)


cdef inline void flip(const Tuples* tuples, int item, u16* index) noexcept nogil:
    cdef int i
    for i in range(tuples.first_flip[item], tuples.first_flip[item + 1]):
        index[tuples.flips[i].tuple] ^= tuples.flips[i].bits


cdef inline void look(const Tuples* tuples, word pegs, u16* index) noexcept nogil:
    cdef int i
    for i in range(tuples.count):
        index[i] = i << tuples.shift
    while pegs:
        flip(tuples, lowest(pegs), index)
        pegs &= pegs - 1
