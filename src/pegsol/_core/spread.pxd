# The first half of a step from one level to the next: children go into buckets by their hash.
#
# Children pass in small batches through short loops (list, find keys, place), which the CPU overlaps
# far better than one long loop.

from pegsol._core.bits cimport (
    MAX_HOLES, MAX_LINES, MAX_SYMMETRIES, lowest, mix, popcount, prefetch, u8, u16, u32, u64, u128, word,
)
from pegsol._core.images cimport ImageTables, images_of, least_after, least_of_8
from pegsol._core.layout cimport BitJump, Family, Geometry, jump_at, playable
from pegsol._core.rows cimport MAX_LIMBS, copy_words, put_key

cdef enum:
    BATCH_PARENTS = 32
    BATCH_CHILDREN = 128  # a batch ends after the parent that takes it past this
    MOST_CHILDREN = BATCH_CHILDREN + MAX_LINES
    RUN = 8
    IMAGES = 16  # MAX_SYMMETRIES, in whole cache lines


cdef struct Origin:
    u16 parent, line


cdef struct Bucket:
    u64* end  # of its rows
    u64* limit  # past this it may not hold another batch


cdef struct Buckets:
    const Geometry* geometry
    const ImageTables* tables
    u64* data
    Bucket* bucket
    size_t words  # from one bucket to the next
    int bits, limbs  # there are 2 ** bits buckets
    bint backward  # jumps are taken back, not made
    const u64* screen  # a Bloom filter that children must pass, or NULL
    size_t screen_words
    u8 onward_count[MAX_HOLES]
    u16 onward[MAX_HOLES][8]  # the jumps that carry a move on from each hole

    # The batch. Its keys are words of the board's width.
    size_t count
    u128 keys[MOST_CHILDREN]
    Origin origin[MOST_CHILDREN + RUN]
    u128 image_room[BATCH_PARENTS * IMAGES + 4]
    void* images  # the parents', on a cache line within that room
    u64 numbers[BATCH_PARENTS * MAX_LIMBS]


cdef inline bint _place(Buckets* buckets, const word* keys, const u32* places, int limbs) noexcept nogil:
    cdef Bucket* first = buckets.bucket
    cdef Bucket* bucket
    cdef u64* row
    cdef size_t i
    cdef bint full = False
    for i in range(buckets.count):
        bucket = first + places[i]
        row = bucket.end
        bucket.end = row + sizeof(word) // 8 + limbs
        if row >= bucket.limit:
            full = True
        prefetch(row + 16)
        put_key(row, keys[i])
        copy_words(row + sizeof(word) // 8, buckets.numbers + buckets.origin[i].parent * limbs, limbs)
    buckets.count = 0
    return full


cdef inline size_t screen_word(u64 code, size_t words) noexcept nogil:
    return (code >> 32) * words >> 32


cdef inline u64 screen_bits(u64 code) noexcept nogil:
    return <u64>1 << (code >> 26 & 63) | <u64>1 << (code >> 20 & 63)


cdef inline void screen_batch(Buckets* buckets, word* keys) noexcept nogil:
    cdef const u64* screen = buckets.screen
    cdef size_t i, kept = 0, words = buckets.screen_words
    cdef u64[MOST_CHILDREN] missing
    cdef u64 code
    for i in range(buckets.count):
        code = mix(keys[i])
        missing[i] = screen_bits(code) & ~screen[screen_word(code, words)]
    for i in range(buckets.count):
        keys[kept], buckets.origin[kept] = keys[i], buckets.origin[i]
        kept += missing[i] == 0
    buckets.count = kept


cdef inline bint place_batch(Buckets* buckets, word _) noexcept nogil:
    """Moves the batch into the buckets, and returns whether they are full."""
    cdef const word* keys = <const word*>buckets.keys
    cdef u32[MOST_CHILDREN] places
    cdef size_t i
    cdef u64 shift = 63 - buckets.bits
    if buckets.screen:
        screen_batch(buckets, <word*>buckets.keys)
    for i in range(buckets.count):
        places[i] = mix(keys[i]) >> 1 >> shift
    if buckets.limbs == 0:
        return _place(buckets, keys, places, 0)
    if buckets.limbs == 1:
        return _place(buckets, keys, places, 1)
    return _place(buckets, keys, places, buckets.limbs)


cdef inline void list_jumps(Buckets* buckets, word pegs, int parent) noexcept nogil:
    """Adds to the batch the lines that can be played. `find_keys` must follow."""
    cdef const Geometry* geometry = buckets.geometry
    cdef const Family* family
    cdef word lines, jumping = ~pegs if buckets.backward else pegs
    cdef word last = <word>1 << (8 * sizeof(word) - 1)
    cdef size_t count = buckets.count, at
    cdef int f, i
    images_of(buckets.tables, pegs, <word*>buckets.images + parent * IMAGES)
    for f in range(geometry.family_count):
        family = &geometry.family[f]
        lines, at = playable(family, jumping), count
        count += popcount(lines)
        while True:  # a whole run at a time, spare ones too: a loop of the exact length would mispredict
            for i in range(RUN):
                buckets.origin[at + i] = Origin(parent, family.line[lowest(lines | last)])
                lines &= lines - 1
            at += RUN
            if at >= count:
                break
    buckets.count = count


cdef inline void find_keys(Buckets* buckets, word _) noexcept nogil:
    cdef ImageTables tables = buckets.tables[0]
    cdef word* keys = <word*>buckets.keys
    cdef const word* images = <const word*>buckets.images
    cdef const word* lines = <const word*>tables.by_line
    cdef const Origin* origin = buckets.origin
    cdef size_t i
    if word is u64:
        if tables.count == 8:
            for i in range(buckets.count):
                keys[i] = least_of_8(images + <size_t>origin[i].parent * IMAGES, lines + 8 * origin[i].line)
            return
    if tables.count == 1:
        for i in range(buckets.count):
            keys[i] = images[<size_t>origin[i].parent * IMAGES] ^ lines[origin[i].line]
        return
    for i in range(buckets.count):
        keys[i] = least_after(&tables, images + <size_t>origin[i].parent * IMAGES, 2 * origin[i].line)


cdef inline bint list_moves(Buckets* buckets, word pegs) noexcept nogil:
    """Adds the positions one move away. They may be any number, so it stops and returns True if full."""
    cdef const Family* family
    cdef word[MAX_SYMMETRIES] images
    cdef word lines, jumping = ~pegs if buckets.backward else pegs
    cdef int f
    images_of(buckets.tables, pegs, images)
    for f in range(buckets.geometry.family_count):
        family = &buckets.geometry.family[f]
        lines = playable(family, jumping)
        while lines:
            if list_run(buckets, images, jump_at(family, jumping, lowest(lines))):
                return True
            lines &= lines - 1
    return False


cdef inline bint list_run(Buckets* buckets, const word* before, int number) noexcept nogil:
    """Adds the position after a jump, and those after each way that its peg can go on."""
    cdef const BitJump* jump = &buckets.geometry.jump[number]
    cdef const word* line = <const word*>buckets.tables.by_line + (number >> 1) * buckets.tables.count
    cdef int hole = jump.source if buckets.backward else jump.target, i, g
    cdef word[MAX_SYMMETRIES] images
    cdef word jumping = before[0] ^ line[0]
    cdef unsigned int legal = 0
    if buckets.count >= BATCH_CHILDREN and place_batch(buckets, jumping):
        return True
    (<word*>buckets.keys)[buckets.count] = least_after(buckets.tables, before, number)
    buckets.count += 1
    if buckets.backward:
        jumping = ~jumping
    for i in range(buckets.onward_count[hole]):
        jump = &buckets.geometry.jump[buckets.onward[hole][i]]
        legal |= <unsigned int>(<word>jump.holes & ~jumping == <word>1 << jump.target) << i
    while legal:
        for g in range(buckets.tables.count):
            images[g] = before[g] ^ line[g]
        if list_run(buckets, images, buckets.onward[hole][lowest(<u64>legal)]):
            return True
        legal &= legal - 1
    return False


cdef inline void share_among_jumps(
    const Geometry* geometry, word pegs, u64* number, int limbs
) noexcept nogil:
    """Divides a number by the position's count of legal jumps, rounding down."""
    cdef u64 jumps = 0
    cdef u128 rest = 0
    cdef int i
    for i in range(geometry.family_count):
        jumps += popcount(playable(&geometry.family[i], pegs))
    for i in range(limbs - 1 if jumps else -1, -1, -1):
        rest = rest << 64 | number[i]
        number[i] = <u64>(rest // jumps)
        rest %= jumps
