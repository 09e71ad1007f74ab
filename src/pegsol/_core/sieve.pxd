from pegsol._core.bits cimport i16, u16, u64, u128, word
from pegsol._core.budget cimport Block, Budget

cdef enum:
    MAX_REGIONS = 256
    LANES = 32

cdef extern from "vectors.h" nogil:
    ctypedef struct Group:
        i16 lane[32]

    ctypedef struct Terms:
        u64 words[2]
        int word_count, region_count
        const u16* regions

    bint sum_is_below(const Group* rows, Terms terms, const Group* floor)
    void lower_to_sum(const Group* rows, Terms terms, Group* least)


cdef struct Tables:
    # For each group of lanes: 16 rows for each nibble of a position, and then a row for each region.
    Group* rows
    Group* floors
    int groups, height, region_count
    u128* region


cdef class Sieve:
    cdef Tables tables
    cdef readonly int size
    cdef u128 region[MAX_REGIONS]
    cdef Block block
    cdef Budget budget


cdef inline Terms find_terms(const Tables* tables, word pegs, u16* full) noexcept nogil:
    cdef Terms terms
    cdef int i, count = 0
    for i in range(tables.region_count):
        full[count] = i
        count += <word>tables.region[i] & ~pegs == 0
    terms.words[0], terms.words[1] = <u64>pegs, <u64>(<u128>pegs >> 64)
    terms.word_count, terms.region_count, terms.regions = sizeof(word) // 8, count, full
    return terms


cdef inline bint passes(const Tables* tables, word pegs) noexcept nogil:
    """Whether the position weighs at least the floor in every lane."""
    cdef u16[MAX_REGIONS + 1] full
    cdef Terms terms = find_terms(tables, pegs, full)
    cdef int group
    cdef bint below = False
    for group in range(tables.groups):
        below |= sum_is_below(tables.rows + group * tables.height, terms, tables.floors + group)
    return not below


cdef inline void lower_to(const Tables* tables, word pegs, Group* least) noexcept nogil:
    """Lowers each lane to the position's weight, if that is less."""
    cdef u16[MAX_REGIONS + 1] full
    cdef Terms terms = find_terms(tables, pegs, full)
    cdef int group
    for group in range(tables.groups):
        lower_to_sum(tables.rows + group * tables.height, terms, least + group)
