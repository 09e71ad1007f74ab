"""Positions in bulk. A row is a key and then a path count, each with its lowest word first.

A key is a canonical form, and stands for all its symmetric positions. Its path count is the sum of theirs.
"""

cimport cython
from cpython.buffer cimport PyBuffer_FillInfo
from libc.string cimport memset

from pegsol._core.bits cimport MAX_SYMMETRIES, mix
from pegsol._core.budget cimport MAPPED_FROM, PAGE_BYTES, Budget, add_atomically
from pegsol._core.symmetry cimport ImageTables, SymmetryGroup, images_of, stabiliser_size
from pegsol._core.geometry cimport Geometry, playable


@cython.final
cdef class Rows:
    """Its items are (key, path count). It is also a buffer of bytes, to go straight to a file and back.

    With None for a budget, it takes no memory. That is for `view`.
    """

    def __cinit__(self, Budget budget, int key_words, int limbs, u64 count):
        if not (1 <= key_words <= 2 and 0 <= limbs <= MAX_LIMBS and count < <u64>1 << 48):
            raise ValueError("not a size of rows")
        self.key_words, self.limbs, self.count = key_words, limbs, count
        if budget is not None:
            self.memory = Buffer(budget, count * (key_words + limbs) * sizeof(u64))
            self.data = <u64*>self.memory.data

    def __dealloc__(self):
        if self.owner is not None:
            add_atomically(&self.owner.views, <size_t>-1)

    cdef Rows view(self, u64* data, int key_words, int limbs, size_t count):
        """Rows that lie in this memory. They keep it alive."""
        cdef Rows view = Rows(None, key_words, limbs, count)
        view.data, view.owner = data, self
        add_atomically(&self.views, 1)
        return view

    def __len__(self):
        return self.count

    def __getbuffer__(self, Py_buffer* view, int flags):
        cdef size_t size = self.count * (self.key_words + self.limbs) * sizeof(u64)
        PyBuffer_FillInfo(view, self, self.data, size, False, flags)

    def __getitem__(self, size_t index):
        if index >= self.count:
            raise IndexError(index)
        cdef u64* paths = self.data + index * (self.key_words + self.limbs) + self.key_words
        count = int.from_bytes((<char*>paths)[: 8 * self.limbs], "little") if self.limbs else 0
        if self.key_words == 1:  # a Python integer is several times quicker to make from 64 bits
            return <u64>key_of(self, index), count
        return key_of(self, index), count

    def clear(self, size_t start):
        """Zeroes a huge page of the memory, from this byte on. Threads may share that work."""
        cdef size_t size = self.memory.size - min(start, self.memory.size)
        # Mapped memory comes zeroed. One byte is written anyway: a page that is read first faults twice.
        size = min(size, <size_t>(PAGE_BYTES if self.memory.size < MAPPED_FROM else 1))
        with nogil:
            memset(<char*>self.data + start, 0, size)

    def orbits(self, SymmetryGroup group not None, bint whole, Budget budget not None):
        """The positions here that are canonical forms. With `whole`, each is followed by its other images."""
        cdef Rows found = Rows(budget, self.key_words, 0, self.count * (group.tables.count if whole else 1))
        with nogil:
            if self.key_words == 2:
                found.count = list_orbits[u128](self, &group.tables, whole, found.data, 0)
            else:
                found.count = list_orbits[u64](self, &group.tables, whole, found.data, 0)
        return found

    def sample(self, size_t count):
        """About `count` keys. A hash picks and orders them, so the order of the rows does not matter."""
        cdef u64 below = <u64>-1 if count >= self.count else <u64>-1 // self.count * count
        cdef size_t stride = self.key_words + self.limbs, i
        cdef u64 code
        picked = []
        for i in range(self.count):
            code = mix(mix(key_of(self, i)) if self.key_words == 2 else mix(self.data[i * stride]))
            if code <= below:
                key = <object>key_of(self, i) if self.key_words == 2 else <object>self.data[i * stride]
                picked.append((code, key))
        return [each[1] for each in sorted(picked)]

    def total(self):
        """The sum of the path counts."""
        cdef u128[MAX_LIMBS] sums
        cdef size_t i, stride = self.key_words + self.limbs
        cdef int limb
        for limb in range(self.limbs):
            sums[limb] = 0
            for i in range(self.count):
                sums[limb] += self.data[i * stride + self.key_words + limb]
        return from_limbs(sums, self.limbs)

    def tally(self, SymmetryGroup group not None):
        """How many positions the keys stand for, and the sum of the path counts where no jump is left."""
        cdef u128[MAX_LIMBS] sums
        cdef u64 positions
        cdef bint wide = self.key_words == 2
        with nogil:
            positions = tally[u128](self, group, sums, 0) if wide else tally[u64](self, group, sums, 0)
        return positions, from_limbs(sums, self.limbs)


cdef object from_limbs(const u128* sums, int limbs):
    """The integer that has these 64-bit digits, lowest first. What a digit has over 64 bits is carried."""
    total = 0
    for limb in reversed(range(limbs)):
        total = (total << 64) + <object>sums[limb]
    return total


cdef size_t list_orbits(Rows rows, const ImageTables* tables, bint whole, u64* out, word _) noexcept nogil:
    cdef word[MAX_SYMMETRIES] images
    cdef size_t count = 0, i
    cdef bint is_least, is_new
    cdef int g, earlier
    for i in range(rows.count):
        images_of(tables, <word>key_of(rows, i), images)
        is_least = True
        for g in range(1, tables.count):
            is_least &= images[0] <= images[g]
        if not is_least:
            continue
        for g in range(tables.count if whole else 1):
            is_new = True
            for earlier in range(g):
                is_new &= images[earlier] != images[g]
            put_key(out + count * rows.key_words, images[g])
            count += is_new
    return count


cdef u64 tally(Rows rows, SymmetryGroup group, u128* sums, word _) noexcept nogil:
    cdef const Geometry* geometry = &group.layout.geometry
    cdef const u64* row = rows.data
    cdef word lines
    cdef u64 positions = 0
    cdef int i, fixed, count = group.tables.count
    for i in range(rows.limbs):
        sums[i] = 0
    while row < rows.data + rows.count * (rows.key_words + rows.limbs):
        fixed = stabiliser_size(&group.tables, key_at(row, _))
        positions += count if fixed == 1 else count // fixed
        if rows.limbs:
            lines = 0
            for i in range(geometry.family_count):
                lines |= playable(&geometry.family[i], key_at(row, _))
            if not lines:
                for i in range(rows.limbs):
                    sums[i] += row[rows.key_words + i]
        row += rows.key_words + rows.limbs
    return positions
