from pegsol._core.bits cimport MAX_SYMMETRIES, u64, word
from pegsol._core.layout cimport Layout


cdef struct ImageTables:
    int count  # of symmetries; each row below has one word for each
    void* by_nibble  # row 16 * n + v: the images of the value v in nibble n
    void* by_line  # row n: the images of line n's three holes


cdef class Images:
    cdef ImageTables tables
    cdef readonly Layout layout
    cdef readonly tuple symmetries


cdef inline void images_of(const ImageTables* tables, word pegs, word* images) noexcept nogil:
    cdef const word* rows = <const word*>tables.by_nibble
    cdef int g, count = tables.count
    for g in range(count):
        images[g] = 0
    while pegs:
        for g in range(count):
            images[g] |= rows[<u64>(pegs & 15) * count + g]
        pegs >>= 4
        rows += 16 * count


cdef inline word least_after(const ImageTables* tables, const word* images, int jump) noexcept nogil:
    """The key of a position's child: the least of its images."""
    cdef const word* line = <const word*>tables.by_line + (jump >> 1) * tables.count
    cdef word least = images[0] ^ line[0]
    cdef int g
    for g in range(1, tables.count):
        least = min(least, images[g] ^ line[g])
    return least


cdef inline word least_image(const ImageTables* tables, word pegs) noexcept nogil:
    cdef word[MAX_SYMMETRIES] images
    cdef int g
    if tables.count > 1:
        images_of(tables, pegs, images)
        for g in range(1, tables.count):
            pegs = min(pegs, images[g])
    return pegs
