"""A set of positions of one class, with a bit for every position that the class has.

The class *fixes* a few holes once the others are known. Those others are *free*, and each gives one bit of a
position's *index*. The map is linear: XOR two positions, and their indices are XORed.
"""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer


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
