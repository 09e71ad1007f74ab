from pegsol._core.bits cimport u64

cdef extern from "platform.h" nogil:
    size_t MAPPED_FROM
    size_t add_atomically(size_t* total, size_t change)
    u64 count_atomically "add_atomically"(u64* total, u64 change)
    u64 read_shared(const u64* value)
    void write_shared(u64* value, u64 changed)

cdef enum:
    PAGE_BYTES = 2 << 20  # a huge page. The first touch of one can take milliseconds


cdef class Budget:
    cdef public str activity  # what the search is doing, for progress reports
    cdef readonly size_t memory_limit, memory_used  # in bytes. Each Buffer adds its size to `memory_used`
    cdef u64 node_count
    cdef u64 is_cancelled
    cdef u64 reporter  # the only thread that reports progress and hears Ctrl-C, or 0 for any thread
    cdef double began, deadline, next_report
    cdef object progress

    cdef int poll(self) except -1 nogil
    cdef void add_nodes(self, u64 nodes) noexcept nogil
    cdef bint has_room(self, u64 size) noexcept nogil


cdef class Buffer:
    cdef void* data  # starts on a cache line. It is NULL while the buffer is empty
    cdef size_t size  # in bytes
    cdef Budget budget

    cdef int allocate(self, u64 size) except -1 nogil
    cdef int allocate_zeros(self, u64 size) except -1 nogil
    cdef void free(self) noexcept nogil
    cdef void swap(self, Buffer other) noexcept nogil
