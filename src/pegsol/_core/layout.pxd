from pegsol._core.bits cimport MAX_HOLES, MAX_LINES, rotate, u8, u16, u128, word


cdef struct Family:
    # The lines of three holes at bits (i, i + middle, i + end), for each bit i of `firsts`.
    u128 firsts
    unsigned int middle, end
    u16 line[MAX_HOLES]  # the number of the line that starts at each bit


cdef struct BitJump:
    # Jump 2n runs along line n from its end to its first hole, and jump 2n + 1 the other way.
    u128 holes
    u8 source, over, target
    u8 first
    u16 family


cdef struct Geometry:
    u128 holes
    int family_count, jump_count
    Family* family
    BitJump jump[2 * MAX_LINES]
    u128 neighbours[MAX_HOLES]
    u128 class_of[MAX_HOLES]  # a position's class is the XOR of these over its pegs
    float x[MAX_HOLES]  # where each hole is drawn
    float y[MAX_HOLES]


cdef class Layout:
    cdef Geometry geometry
    cdef readonly object board
    cdef readonly bint wide
    cdef readonly dict bit_of
    cdef list hole_at, jumps

    cpdef object jump(self, int number)
    cpdef u128 encode(self, holes) except? 0
    cpdef u128 class_of(self, u128 pegs) noexcept


cdef inline word playable(const Family* family, word pegs) noexcept nogil:
    """The first bit of each line that has a legal jump: a peg in the middle and at just one end."""
    return <word>family.firsts & rotate(pegs, family.middle) & (pegs ^ rotate(pegs, family.end))


cdef inline int jump_at(const Family* family, word pegs, int first) noexcept nogil:
    """The number of the legal jump on a playable line."""
    return 2 * family.line[first] + <int>(pegs >> first & 1)
