"""Positions in bulk. A row is a position's key and then a number of `limbs` words, the lowest first."""

cimport cython
from cpython.buffer cimport PyBuffer_FillInfo

from pegsol._core.bits cimport mix
from pegsol._core.images cimport Images, fixing
from pegsol._core.layout cimport Geometry, playable


@cython.final
@cython.no_gc_clear
cdef class Rows:
    """Also a writable buffer of bytes, so it can go straight to a file and back."""

    def __cinit__(self, Budget budget, int key_words, int limbs, size_t count):
        if not (1 <= key_words <= 2 and 0 <= limbs <= MAX_LIMBS and count < <size_t>1 << 48):
            raise ValueError("not a size of rows")
        self.budget, self.key_words, self.limbs, self.count = budget, key_words, limbs, count
        if budget is not None:
            budget.allocate(&self.block, count * (key_words + limbs) * sizeof(u64))
            self.data = <u64*>self.block.data

    def __dealloc__(self):
        if self.budget is not None:
            self.budget.release(&self.block)

    def __len__(self):
        return self.count

    def __getbuffer__(self, Py_buffer* view, int flags):
        cdef size_t size = self.count * (self.key_words + self.limbs) * sizeof(u64)
        PyBuffer_FillInfo(view, self, self.data, size, False, flags)

    def __getitem__(self, size_t index):
        """(key, number)"""
        if index >= self.count:
            raise IndexError(index)
        cdef int key_bytes = 8 * self.key_words, size = key_bytes + 8 * self.limbs
        cdef bytes row = (<char*>self.data + index * size)[:size]
        return int.from_bytes(row[:key_bytes], "little"), int.from_bytes(row[key_bytes:], "little")

    def sample(self, size_t count):
        """About so many keys. A hash picks and orders them, so the order of the rows does not matter."""
        cdef u64 below = <u64>-1 if count >= self.count else <u64>-1 // self.count * count
        cdef const u64* row
        cdef u128 key
        cdef size_t i
        picked = []
        for i in range(self.count):
            row = self.data + i * (self.key_words + self.limbs)
            key = key_at(row, <u128>0) if self.key_words == 2 else row[0]
            if mix(mix(key)) <= below:
                picked.append((mix(mix(key)), key))
        return [each[1] for each in sorted(picked)]

    def total(self):
        """The sum of the numbers."""
        cdef u128[MAX_LIMBS] sums
        cdef size_t i, stride = self.key_words + self.limbs
        cdef int limb
        with nogil:
            for limb in range(self.limbs):
                sums[limb] = 0
                for i in range(self.count):
                    sums[limb] += self.data[i * stride + self.key_words + limb]
        return joined(sums, self.limbs)

    def survey(self, Images images not None):
        """How many positions the keys stand for, and the sum of the numbers where no jump is left."""
        cdef u128[MAX_LIMBS] sums
        cdef u64 positions
        with nogil:
            if self.key_words == 2:
                positions = survey_rows[u128](self, images, sums, 0)
            else:
                positions = survey_rows[u64](self, images, sums, 0)
        return positions, joined(sums, self.limbs)


cdef object joined(const u128* sums, int limbs):
    """The number whose limbs have these sums."""
    total = 0
    for limb in reversed(range(limbs)):
        total = (total << 64) + <object>sums[limb]
    return total


cdef u64 survey_rows(Rows rows, Images images, u128* sums, word _) noexcept nogil:
    cdef const Geometry* geometry = &images.layout.geometry
    cdef const u64* row = rows.data
    cdef word lines
    cdef u64 positions = 0
    cdef int i, fixed, count = images.tables.count
    for i in range(rows.limbs):
        sums[i] = 0
    while row < rows.data + rows.count * (rows.key_words + rows.limbs):
        fixed = fixing(&images.tables, key_at(row, _))
        positions += count if fixed == 1 else count // fixed
        if rows.limbs:
            lines = 0
            for i in range(geometry.family_count):
                lines |= playable(&geometry.family[i], key_at(row, _))
            for i in range(0 if lines else rows.limbs):
                sums[i] += row[rows.key_words + i]
        row += rows.key_words + rows.limbs
    return positions
