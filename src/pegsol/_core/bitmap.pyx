"""A set of positions of one class, with a bit for every position that the class has.

The class *fixes* a few holes once the others are known. Those others are *free*, and each gives one bit of a
position's *index*. The map is linear: XOR two positions, and their indices are XORed.

A `Lookup` finds positions in bitmaps of several classes. It takes them with bit i for hole i, of up to 64.
"""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.string cimport memcpy

from pegsol._core.bits cimport popcount, prefetch, u64, u8
from pegsol._core.budget cimport Buffer


@cython.final
cdef class Bitmap:
    """`memory` is a buffer of whole tiles. `free` has each free hole's mask.

    `basis` has, for each free hole, the holes that change with it: that one, and some fixed ones.
    """

    def __cinit__(self, Layout layout not None, free, basis, u128 origin, memory):
        cdef u128 hole
        cdef int i, value
        if len(free) > MAX_INDEX_BITS:
            raise ValueError("too many holes for a bitmap")
        self.layout, self.bits, self.origin, self.memory = layout, len(free), origin, memory
        self.tiles = <size_t>1 << max(0, self.bits - TILE_BITS)
        PyObject_GetBuffer(memory, &self.view, PyBUF_SIMPLE)
        self.words = <u64*>self.view.buf
        cdef u64 size = <u64>8 * TILE_WORDS << max(0, self.bits - TILE_BITS)
        if <u64>self.view.len != size or <size_t>self.words % 64:
            raise ValueError("not the memory for this bitmap")
        for i in range(self.bits):
            hole, self.basis[i] = free[i], basis[i]
            for value in range(256):
                if value >> lowest(hole) % 8 & 1:
                    self.by_byte[lowest(hole) // 8][value] |= <u64>1 << i

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    def __contains__(self, u128 pegs):
        cdef u64 index = index_of(self, pegs)
        return self.origin ^ change_of(self, index) == pegs and bit_at(self.words, index)


cdef extern from "platform.h" nogil:
    u8 read_shared(const u8* value)
    void write_shared(u8* value, u8 changed)

cdef enum:
    BATCH = 64  # bits that are fetched from memory at once


cdef struct LinearMap:
    u64 by_byte[8][256]  # a position's image is the XOR of an item for each of its bytes


cdef struct Class:
    u64 label  # bit n is the parity of its pegs on colouring n
    u64 first  # the bit of the memory where its bitmap begins
    u64 held  # 1, except in class 0, which stands for all the classes that have no bitmap
    LinearMap index


cdef int fill(LinearMap* linear, masks) except -1:
    """Bit n of an image is the parity of the pegs on mask n."""
    cdef u64 mask
    cdef int bit, byte, value
    for bit, mask in enumerate(masks):
        for byte in range(8):
            for value in range(256):
                linear.by_byte[byte][value] |= <u64>(popcount(mask >> 8 * byte & <u64>value) & 1) << bit
    return 0


cdef inline u64 image_of(const LinearMap* linear, u64 pegs) noexcept nogil:
    cdef u64 image = 0
    cdef int i
    for i in range(8):
        image ^= linear.by_byte[i][pegs >> 8 * i & 255]
    return image


@cython.final
cdef class Lookup:
    """Each class is (label, the free holes in the index's order, the byte where its bitmap begins).

    The memory is in pieces of 2 ** `piece_bits` bytes. `check(n)` is called before piece n is first read.
    """

    cdef Py_buffer memory
    cdef LinearMap label
    cdef Class* classes
    cdef size_t class_count
    cdef int piece_bits
    cdef u8* checked  # for each piece, whether `check` has passed it
    cdef Buffer class_memory, checked_memory
    cdef object check

    def __cinit__(self, memory, colourings, classes, int piece_bits, check):
        cdef size_t i
        PyObject_GetBuffer(memory, &self.memory, PyBUF_SIMPLE)
        self.class_count, self.piece_bits, self.check = len(classes), piece_bits, check
        self.class_memory = Buffer(None, (1 + self.class_count) * sizeof(Class), zeroed=True)
        self.checked_memory = Buffer(None, 1 + (self.memory.len >> piece_bits), zeroed=True)
        self.classes, self.checked = <Class*>self.class_memory.data, <u8*>self.checked_memory.data
        fill(&self.label, colourings)
        for i, (label, free, first) in enumerate(classes, 1):
            if first < 0 or 8 * first + 2 ** <object>len(free) > 8 * self.memory.len:
                raise ValueError("a bitmap lies outside the memory")
            self.classes[i].label, self.classes[i].first, self.classes[i].held = label, 8 * first, 1
            fill(&self.classes[i].index, [1 << hole for hole in free])

    def __dealloc__(self):
        PyBuffer_Release(&self.memory)

    def label_all(self, positions, answers):
        """From a buffer of 64-bit positions to one with a byte for each: 1 if a bitmap holds it, or 0."""
        cdef Py_buffer given, found
        PyObject_GetBuffer(positions, &given, PyBUF_SIMPLE)
        try:
            PyObject_GetBuffer(answers, &found, PyBUF_WRITABLE)
            try:
                with nogil:
                    look_up(self, <char*>given.buf, <u8*>found.buf, min(given.len // 8, found.len))
            finally:
                PyBuffer_Release(&found)
        finally:
            PyBuffer_Release(&given)


cdef int look_up(Lookup self, const char* positions, u8* answers, size_t count) except -1 nogil:
    cdef const u8* memory = <const u8*>self.memory.buf
    cdef u64[BATCH] bits, held
    cdef u64 pegs, label
    cdef size_t done = 0, size, i, k, which
    while done < count:
        size = min(<size_t>BATCH, count - done)
        for i in range(size):
            memcpy(&pegs, positions + 8 * (done + i), 8)
            label, which = image_of(&self.label, pegs), 0
            for k in range(1, 1 + self.class_count):
                which |= k & -<size_t>(self.classes[k].label == label)
            bits[i] = self.classes[which].first + image_of(&self.classes[which].index, pegs)
            held[i] = self.classes[which].held
            prefetch(memory + (bits[i] >> 3))
        for i in range(size):
            k = bits[i] >> 3 >> self.piece_bits
            if not read_shared(self.checked + k):
                with gil:
                    self.check(k)
                write_shared(self.checked + k, 1)
            answers[done + i] = memory[bits[i] >> 3] >> (bits[i] & 7) & held[i]
        done += size
    return 0
