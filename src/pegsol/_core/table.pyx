"""How the transposition table grows, and takes in the keys of other tables. `table.pxd` has the look-ups.

Every table orders its buckets by the same hash. So threads that copy different slices of a table never
write to the same bucket, and need no locks.
"""

from functools import partial

cimport cython
from libc.string cimport memset

from pegsol._core.bits cimport prefetch, u128
from pegsol._core.budget cimport MAPPED_FROM, PAGE_BYTES, count_atomically
from pegsol._core.geometry cimport Layout

from pegsol.model.limits import OutOfMemory

cdef enum:
    FIRST_BUCKETS_LOG = 4
    QUADRUPLE_BELOW = 8 << 20  # bytes. A larger table only doubles
    MERGE_SLICES = 8  # for threads to share
    MOST_MERGED = 16  # tables at once
    AHEAD = 16  # keys between fetching a bucket and using it
    # A table that cannot grow is too small once it has forgotten OVERWRITES keys a slot, plus the spare.
    OVERWRITES = 16
    SPARE_OVERWRITES = 20_000_000


@cython.final
cdef class Table:
    """It starts with at least `slots` slots."""

    def __cinit__(self, Layout layout not None, Budget budget not None, size_t slots=0):
        cdef int buckets_log = FIRST_BUCKETS_LOG
        self.budget = budget
        self.key_bytes = 16 if layout.wide else 8
        while <size_t>BUCKET_BYTES << buckets_log < slots * self.key_bytes:
            buckets_log += 1
        self.memory = Buffer(budget, <size_t>BUCKET_BYTES << buckets_log, zeroed=True)
        self.outgrown = Buffer(budget)
        self.buckets = Buckets(<char*>self.memory.data, 64 - buckets_log, 0, 0)

    cdef int grow(self) except -1 nogil:
        """Moves to larger buckets, if the table is over half full and the budget has room."""
        cdef Py_ssize_t part
        for part in range(enlarge(self)):
            refill(self, part)
            self.budget.poll()
        self.outgrown.free()
        return 0

    def merge(self, list others, share):
        """Grows if it is time to, and then moves all the keys of the other tables into this one.

        They all have one size. `share(function, items)` calls the function for each item, on any thread.
        """
        if len(others) > MOST_MERGED:
            raise ValueError("too many tables to merge")
        share(self._refill, range(enlarge(self)))
        self.outgrown.free()
        share(partial(self._merge_slice, others), range(MERGE_SLICES))

    def _refill(self, size_t part):
        with nogil:
            refill(self, part)

    def _merge_slice(self, list others, size_t part):
        cdef (char*)[MOST_MERGED] slices
        cdef size_t count = len(others), size = (<Table?>others[0]).memory.size // MERGE_SLICES, i
        for i in range(count):
            slices[i] = (<Table?>others[i]).buckets.data + part * size
        with nogil:
            for i in range(count):
                take_keys(self, slices[i], size)
                memset(slices[i], 0, size)


cdef Py_ssize_t enlarge(Table self) except -1 nogil:
    """Swaps crowded buckets for larger, empty ones. Returns how many slices `refill` must then move, or 0."""
    cdef size_t size = self.memory.size, slots = size // self.key_bytes
    cdef int doublings = 2 if size < QUADRUPLE_BELOW else 1
    if 2 * self.buckets.stored <= slots:
        return 0
    while doublings and not self.budget.has_room(size << doublings):
        doublings -= 1
    if doublings == 0:
        if self.buckets.forgotten > OVERWRITES * slots + SPARE_OVERWRITES:
            with gil:
                raise OutOfMemory
        return 0
    self.outgrown.allocate(size << doublings)
    self.memory.swap(self.outgrown)
    self.buckets = Buckets(<char*>self.memory.data, self.buckets.shift - doublings, 0, 0)
    if self.memory.size < MAPPED_FROM:
        memset(self.memory.data, 0, self.memory.size)
    return slices_of(size)


cdef inline size_t slices_of(size_t size) noexcept nogil:
    return (size + PAGE_BYTES - 1) // PAGE_BYTES


cdef void refill(Table self, size_t part) noexcept nogil:
    """Moves the keys of one slice of the outgrown buckets."""
    cdef size_t slices = slices_of(self.outgrown.size), page
    cdef size_t old_bytes = self.outgrown.size // slices, new_bytes = self.memory.size // slices
    for page in range(new_bytes // PAGE_BYTES):  # a fresh page that is read before it is written faults twice
        self.buckets.data[part * new_bytes + page * PAGE_BYTES] = 0
    take_keys(self, <char*>self.outgrown.data + part * old_bytes, old_bytes)


cdef void take_keys(Table self, void* slots, size_t size) noexcept nogil:
    """Stores the keys that lie in `size` bytes of another table, and leaves those bytes in disorder."""
    cdef Buckets buckets = Buckets(self.buckets.data, self.buckets.shift, 0, 0)  # this thread's own counts
    if self.key_bytes == 16:
        store_all(&buckets, <u128*>slots, size // sizeof(u128))
    else:
        store_all(&buckets, <u64*>slots, size // sizeof(u64))
    count_atomically(&self.buckets.stored, buckets.stored)
    count_atomically(&self.buckets.forgotten, buckets.forgotten)


cdef inline void store_all(Buckets* buckets, word* slots, size_t size) noexcept nogil:
    cdef size_t count = 0, i
    for i in range(size):
        slots[count] = slots[i]
        count += slots[i] != 0
    for i in range(count):
        prefetch(bucket_of(buckets, slots[min(i + AHEAD, count - 1)]))
        if not holds(buckets, slots[i]):
            store(buckets, slots[i])
