# The transposition table: positions that are known to be lost.
#
# It stores canonical forms whole, never hashes, so a hit is certain. It may forget, which only costs time.
# A bucket is one cache line. No position is 0, so 0 marks a free slot.

from pegsol._core.bits cimport mix, popcount, prefetch, u64, word
from pegsol._core.budget cimport Block

cdef enum:
    BUCKET_BYTES = 64
    AHEAD = 16  # keys between fetching a bucket and using it


cdef struct Table:
    Block block  # the buckets
    int shift  # 64 less the logarithm of the number of buckets
    u64 stored, forgotten  # positions put in a free slot, and positions overwritten


cdef inline word* bucket_of(const Table* table, word key) noexcept nogil:
    return <word*>(<char*>table.block.data + (mix(key) >> table.shift) * BUCKET_BYTES)


cdef inline bint holds(const Table* table, word key) noexcept nogil:
    cdef const word* bucket = bucket_of(table, key)
    cdef u64 found = 0
    cdef size_t i
    for i in range(BUCKET_BYTES // sizeof(word)):
        found |= -<u64>(bucket[i] == key)
    return found != 0


cdef inline void store(Table* table, word key) noexcept nogil:
    """A full bucket forgets its position with the fewest pegs, which is the cheapest to search again."""
    cdef word* bucket = bucket_of(table, key)
    cdef size_t i, slot = 0, slots = BUCKET_BYTES // sizeof(word)
    for i in range(slots):
        slot += bucket[i] != 0
    if slot < slots:
        table.stored += 1
    else:
        table.forgotten += 1
        slot = 0
        for i in range(1, slots):
            if popcount(bucket[i]) < popcount(bucket[slot]):
                slot = i
    bucket[slot] = key


cdef inline void store_all(Table* table, word* slots, size_t size) noexcept nogil:
    """The keys of another table's slots, which it spoils."""
    cdef size_t count = 0, i
    for i in range(size):
        slots[count] = slots[i]
        count += slots[i] != 0
    for i in range(count):
        prefetch(bucket_of(table, slots[min(i + AHEAD, count - 1)]))
        if not holds(table, slots[i]):
            store(table, slots[i])
