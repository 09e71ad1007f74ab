from pegsol._core.bits cimport MAX_HOLES, rotate, u8, u16, u64, u128, word
from pegsol._core.budget cimport Buffer


cdef struct Family:
    # Lines of one shape: their holes have the bits (i, i + middle, i + end), wrapping round.
    u128 firsts  # the bit i of each line
    unsigned int middle, end
    u16 line[MAX_HOLES]  # the index of the line that starts at each bit


cdef struct BitJump:
    u128 holes  # XOR a position with these three bits to make the jump, or to take it back
    u8 source, over, target  # bits


cdef struct JumpList:
    int count
    u16* index  # into Geometry.jump, in rising order


cdef struct Geometry:
    u128 holes  # the bits that are in use
    int family_count, jump_count
    Family* family
    u128 marks  # the spare bits that say where the kept peg is, or 0 if no peg is kept
    BitJump* jump  # jump 2n runs along line n from its end, and 2n + 1 from its first hole
    # The rest have an item for each bit.
    JumpList leaving[MAX_HOLES]
    JumpList passing[MAX_HOLES]
    JumpList landing[MAX_HOLES]
    JumpList emptying[MAX_HOLES]  # leaving or passing
    u128 mark[MAX_HOLES]  # what the `marks` bits hold while the kept peg is in this hole
    u128 class_of[MAX_HOLES]  # a position's class is the XOR of these over its pegs
    u128 neighbours[MAX_HOLES]  # this, and the place where the hole is drawn, only guide the beam
    float x[MAX_HOLES]
    float y[MAX_HOLES]


cdef class Layout:
    cdef Geometry geometry
    cdef Buffer families, jumps, jump_lists  # the memory that `geometry` points to
    cdef readonly bint wide  # positions take 128 bits, not 64
    cdef readonly list bits  # the bit of each hole

    cpdef u128 class_of(self, u128 pegs) noexcept


cdef inline word playable(const Family* family, word pegs) noexcept nogil:
    """The first bit of each line that has a legal jump: a peg in the middle and at just one end."""
    return <word>family.firsts & rotate(pegs, family.middle) & (pegs ^ rotate(pegs, family.end))


cdef inline word touching(const Family* family, word holes) noexcept nogil:
    """The first bit of each line that has one of these holes. Bits that begin no line may be set too."""
    return holes | rotate(holes, family.middle) | rotate(holes, family.end)


cdef inline int jump_at(const Family* family, word pegs, int first) noexcept nogil:
    """The index of the legal jump on a playable line."""
    cdef u64 half = <u64>pegs if sizeof(word) == 8 or first < 64 else <u64>(<u128>pegs >> 64)
    return 2 * family.line[first] + <int>(half >> (first & 63) & 1)


cdef inline bint is_legal(const BitJump* jump, u128 pegs) noexcept nogil:
    return pegs & jump.holes == jump.holes ^ <u128>1 << jump.target


cdef inline bint takes_kept(const Geometry* geometry, word pegs, int jump) noexcept nogil:
    """Whether a jump is over the kept peg. Call it only if a peg is kept."""
    return pegs & <word>geometry.marks == <word>geometry.mark[geometry.jump[jump].over]


cdef inline word mark_change(const Geometry* geometry, word pegs, int index) noexcept nogil:
    """What a jump changes in the marks, which is nothing unless a kept peg makes it."""
    cdef const BitJump* jump = &geometry.jump[index]
    cdef word mark = pegs & <word>geometry.marks
    return mark ^ <word>geometry.mark[jump.target] if mark == <word>geometry.mark[jump.source] else 0


cdef struct Ends:
    int count  # of positions. If there are no goals, every position at the problem's full length wins
    bint partial  # there is one goal, and any position that has its pegs wins, after any number of jumps
    u128 position[MAX_HOLES]


cdef class BitProblem:
    cdef Layout layout
    cdef Ends start, goal
    cdef readonly int length  # the jumps of every solution, or with a partial goal, the most it may have
    cdef readonly bint backward  # the starts are the player's goals, with pegs and empty holes swapped
    cdef readonly bint partial  # a copy of `goal.partial`, for Python

    cdef list in_playing_order(self, const int* jumps, int count)


cdef inline bint ends_early(const Ends* goal, word pegs) noexcept nogil:
    """Whether a position meets a partial goal."""
    return goal.partial and <word>goal.position[0] & ~pegs == 0


cdef inline bint is_goal(const Ends* goal, word pegs) noexcept nogil:
    """Whether a position wins, given that it is at the problem's full length."""
    cdef int i
    for i in range(goal.count):
        if pegs == <word>goal.position[i]:
            return True
    return goal.count == 0 or ends_early(goal, pegs)
