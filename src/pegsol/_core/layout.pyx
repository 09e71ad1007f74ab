"""Gives each hole of a board a bit. This is the one place where coordinates meet bitboards.

The best layout is bit = (a * row + b * column) mod 64, or mod 128 past 64 holes. All the lines of one
direction then form one family, and two rotations find its jumps. For the English board a = 7, b = 1:

           2  3  4
           9 10 11
    14 15 16 17 18 19 20        across: (i, i + 1, i + 2)
    21 22 23 24 25 26 27        down:   (i, i + 7, i + 14)
    28 29 30 31 32 33 34
          37 38 39
          44 45 46

Where no a and b keep the holes apart, they are numbered in reading order, which takes more families.
"""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc

from pegsol._core.bits cimport lowest

from pegsol.model.board import DIRECTIONS
from pegsol.model.jump import Jump


cdef struct Places:
    int count
    int row[MAX_HOLES]
    int column[MAX_HOLES]
    int bit[MAX_HOLES]


cdef bint keeps_apart(Places* places, int a, int b, int size) noexcept nogil:
    cdef u128 used = 0
    cdef int i, bit
    for i in range(places.count):
        bit = (a * places.row[i] + b * places.column[i]) & (size - 1)
        if used >> bit & 1:
            return False
        used |= <u128>1 << bit
        places.bit[i] = bit
    return True


cdef void choose_bits(Places* places, int size) noexcept nogil:
    cdef int i
    # Multiplying both by an odd number changes nothing, and one of them is best odd: so make it 1.
    for i in range(size):
        if keeps_apart(places, i, 1, size) or keeps_apart(places, 1, i, size):
            return
    for i in range(places.count):
        places.bit[i] = i


cdef int hole_after(const Places* places, int i, int rows, int columns) noexcept nogil:
    """The hole one step on from hole i, or -1. The step must lead forward in reading order."""
    cdef int row = places.row[i] + rows, column = places.column[i] + columns
    while i < places.count and (places.row[i] < row or places.row[i] == row and places.column[i] < column):
        i += 1
    return i if i < places.count and places.row[i] == row and places.column[i] == column else -1


cdef int add_line(Geometry* geometry, int first, int middle, int end, int size) except -1:
    cdef unsigned int to_middle = (middle - first) & (size - 1), to_end = (end - first) & (size - 1)
    cdef int f = 0, number = geometry.jump_count
    cdef Family* family = geometry.family
    while f < geometry.family_count and (family[f].middle != to_middle or family[f].end != to_end):
        f += 1
    if f == geometry.family_count:
        family = <Family*>PyMem_Realloc(family, (f + 1) * sizeof(Family))
        if family == NULL:
            raise MemoryError
        family[f].firsts, family[f].middle, family[f].end = 0, to_middle, to_end
        geometry.family, geometry.family_count = family, f + 1
    family[f].firsts |= <u128>1 << first
    family[f].line[first] = number // 2
    cdef u128 holes = <u128>1 << first | <u128>1 << middle | <u128>1 << end
    geometry.jump[number] = BitJump(holes, end, middle, first, first, f)
    geometry.jump[number + 1] = BitJump(holes, first, middle, end, first, f)
    geometry.jump_count += 2
    return 0


cdef void find_classes(Geometry* geometry) noexcept nogil:
    """A jump XORs a position with its line, so a position's remainder modulo all lines never changes."""
    cdef u128[MAX_HOLES] pivot  # pivot[i]: a sum of lines whose lowest bit is i, or 0
    cdef u128 rest
    cdef int i
    for i in range(MAX_HOLES):
        pivot[i] = 0
    for i in range(0, geometry.jump_count, 2):
        rest = geometry.jump[i].holes
        while rest and pivot[lowest(rest)]:
            rest ^= pivot[lowest(rest)]
        if rest:
            pivot[lowest(rest)] = rest
    for i in range(MAX_HOLES - 1, -1, -1):
        geometry.class_of[i] = 0 if pivot[i] else <u128>1 << i
        rest = pivot[i] & (pivot[i] - 1)
        while rest:
            geometry.class_of[i] ^= geometry.class_of[lowest(rest)]
            rest &= rest - 1


@cython.final
cdef class Layout:
    """A board as bits. It never changes, so threads may share it."""

    def __cinit__(self, board):
        cdef Geometry* geometry = &self.geometry
        cdef Places places
        cdef int i, rows, columns, bit, middle, end
        cdef tuple holes = board.holes
        cdef bint slanted = board.lattice == "triangular"
        if len(holes) > MAX_HOLES:
            raise ValueError("too many holes for a bitboard")
        self.board = board
        self.wide = len(holes) > 64
        cdef int size = 128 if self.wide else 64
        places.count = len(holes)
        for i in range(places.count):
            places.row[i], places.column[i] = holes[i]
        choose_bits(&places, size)

        self.bit_of, self.hole_at = {}, [None] * size
        for i in range(places.count):
            bit = places.bit[i]
            self.bit_of[holes[i]], self.hole_at[bit] = bit, holes[i]
            geometry.holes |= <u128>1 << bit
            geometry.x[bit] = places.column[i] - (0.5 * places.row[i] if slanted else 0)
            geometry.y[bit] = places.row[i] * (0.8660254 if slanted else 1.0)
        for rows, columns in DIRECTIONS[board.lattice]:
            if rows < 0 or rows == 0 and columns < 0:
                continue
            for i in range(places.count):
                middle = hole_after(&places, i, rows, columns)
                if middle < 0:
                    continue
                geometry.neighbours[places.bit[i]] |= <u128>1 << places.bit[middle]
                geometry.neighbours[places.bit[middle]] |= <u128>1 << places.bit[i]
                end = hole_after(&places, middle, rows, columns)
                if end >= 0:
                    add_line(geometry, places.bit[i], places.bit[middle], places.bit[end], size)
        self.jumps = [None] * geometry.jump_count
        find_classes(geometry)

    def __dealloc__(self):
        PyMem_Free(self.geometry.family)

    cpdef object jump(self, int number):
        """The model's Jump for a jump's number."""
        cdef BitJump* jump = &self.geometry.jump[number]
        if self.jumps[number] is None:
            source, over = self.hole_at[jump.source], self.hole_at[jump.over]
            direction = DIRECTIONS[self.board.lattice][over[0] - source[0], over[1] - source[1]]
            self.jumps[number] = tuple.__new__(Jump, (source, over, self.hole_at[jump.target], direction))
        return self.jumps[number]

    cpdef u128 encode(self, holes) except? 0:
        cdef u128 bits = 0
        for hole in holes:
            bits |= <u128>1 << <int>self.bit_of[hole]
        return bits

    def decode(self, u128 bits):
        return frozenset([hole for hole, bit in self.bit_of.items() if bits >> <int>bit & 1])

    @property
    def full(self):
        """The position with a peg in every hole."""
        return self.geometry.holes

    cpdef u128 class_of(self, u128 pegs) noexcept:
        """A label that no jump changes."""
        cdef u128 label = 0
        while pegs:
            label ^= self.geometry.class_of[lowest(pegs)]
            pegs &= pegs - 1
        return label

    def finishes(self, u128 pegs):
        """The positions of one peg that are in the class of `pegs`."""
        cdef u128 label = self.class_of(pegs)
        cdef int bit
        return [<u128>1 << bit for bit in self.bit_of.values() if self.geometry.class_of[bit] == label]

    def colourings(self):
        """A basis of the sets of holes that meet every line in an even number of holes."""
        cdef int digit, bit
        found = [
            frozenset([hole for hole, bit in self.bit_of.items() if self.geometry.class_of[bit] >> digit & 1])
            for digit in self.bit_of.values()
        ]
        return [holes for holes in found if holes]
