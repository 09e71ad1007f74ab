"""A `Budget` is the time and memory that one question may use. A `Buffer` owns a block of that memory.

This module also tells Python what it can of the machine.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.string cimport memset

from pegsol._core.bits cimport u64

from pegsol.model.limits import LimitReached, OutOfMemory, Progress, Stats

cdef extern from "platform.h" nogil:
    double seconds_now()
    void* take_memory(size_t size)
    void return_memory(void* data, size_t size)

cdef extern from "pythread.h" nogil:
    u64 PyThread_get_thread_ident()

cdef double REPORT_EVERY = 0.05  # seconds. A report also looks for Ctrl-C, and needs the GIL
# So a size that fits any budget can be doubled, even where `size_t` has 32 bits. Larger products use u64.
cdef u64 MOST_MEMORY = <size_t>-1 // 4


@cython.final
cdef class Budget:
    """Searches poll a budget, which raises LimitReached or hears Ctrl-C. Threads may share it."""

    def __init__(self, time_limit, u64 memory_limit, progress=None):
        self.began = seconds_now()
        self.deadline = INFINITY if time_limit is None else self.began + time_limit
        self.next_report = self.began + REPORT_EVERY
        self.memory_limit = min(memory_limit, MOST_MEMORY)
        self.progress = progress
        self.activity = "searching"

    cdef int poll(self) except -1 nogil:
        """A search calls this about once a millisecond."""
        cdef double time = seconds_now()
        if time >= self.deadline or read_shared(&self.is_cancelled):
            with gil:
                raise LimitReached("time")
        if read_shared(&self.reporter) in (0, PyThread_get_thread_ident()) and time >= self.next_report:
            self.next_report = time + REPORT_EVERY
            with gil:
                PyErr_CheckSignals()
                if self.progress is not None:
                    self.progress(Progress(time - self.began, self.nodes, self.activity))
        return 0

    def check(self):
        """`poll`, for Python code."""
        self.poll()

    def claim(self):
        """Call this before other threads begin to poll. They will then leave all reports to this thread."""
        write_shared(&self.reporter, PyThread_get_thread_ident())

    def cancel(self):
        """Makes every poll fail, in any thread, until `resume` is called."""
        write_shared(&self.is_cancelled, 1)

    def resume(self):
        write_shared(&self.is_cancelled, 0)

    @property
    def nodes(self):
        return read_shared(&self.node_count)

    @nodes.setter
    def nodes(self, u64 nodes):
        write_shared(&self.node_count, nodes)

    cdef void add_nodes(self, u64 nodes) noexcept nogil:
        count_atomically(&self.node_count, nodes)

    def stats(self, limit=None):
        return Stats(seconds_now() - self.began, self.nodes, limit)

    @property
    def seconds_left(self):
        return None if self.deadline == INFINITY else max(0.0, self.deadline - seconds_now())

    @property
    def memory_left(self):
        return self.memory_limit - min(self.memory_limit, add_atomically(&self.memory_used, 0))

    cdef bint has_room(self, u64 size) noexcept nogil:
        return add_atomically(&self.memory_used, 0) + size <= self.memory_limit


cdef Budget UNLIMITED = Budget(None, MOST_MEMORY)


@cython.final
@cython.no_gc_clear  # `__dealloc__` needs the budget
cdef class Buffer:
    """A block of memory, which counts against a budget until the buffer is freed or dies.

    With None for a budget, the block counts against no limit. With no size, the buffer starts empty.
    """

    def __cinit__(self, Budget budget, size=None, bint zeroed=False):
        self.budget = UNLIMITED if budget is None else budget
        if zeroed:
            self.allocate_zeros(size)
        elif size is not None:
            self.allocate(size)

    def __dealloc__(self):
        self.free()

    cdef int allocate(self, u64 size) except -1 nogil:
        """Replaces the block with a new one. The old contents are lost."""
        self.free()
        if size <= self.budget.memory_limit:
            if add_atomically(&self.budget.memory_used, size) <= self.budget.memory_limit:
                self.data = take_memory(size)
            if self.data == NULL:
                add_atomically(&self.budget.memory_used, -size)
        if self.data == NULL:
            with gil:
                raise OutOfMemory
        self.size = size
        return 0

    cdef int allocate_zeros(self, u64 size) except -1 nogil:
        """A large block comes zeroed. Its pages are touched here, with polls of the budget in between."""
        cdef size_t page
        self.allocate(size)
        if size < MAPPED_FROM:
            memset(self.data, 0, size)
            return 0
        for page in range(size // PAGE_BYTES):
            (<char*>self.data)[page * PAGE_BYTES] = 0
            self.budget.poll()
        return 0

    cdef void free(self) noexcept nogil:
        if self.data:
            return_memory(self.data, self.size)
            add_atomically(&self.budget.memory_used, -self.size)
            self.data, self.size = NULL, 0

    cdef void swap(self, Buffer other) noexcept nogil:
        """Exchanges the blocks of two buffers that have the same budget."""
        self.data, other.data = other.data, self.data
        self.size, other.size = other.size, self.size


cdef extern from "platform.h":
    int vector_level()
    u64 installed_memory()
    u64 unused_memory()


def instruction_sets():
    """The builds of the searches that this CPU can run, from the plainest to the fastest."""
    return ["portable", "avx2", "avx512"][: 1 + vector_level()]


def machine_memory():
    """In bytes: all of it, and what is unused, or 0 if that is unknown."""
    return installed_memory(), unused_memory()
