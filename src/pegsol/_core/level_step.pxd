# A step from one level to the next, in two halves.
#
# First the children go into buckets by their hash. They pass in small batches through short loops (list, find
# keys, place), which the CPU overlaps far better than one long loop.
#
# Then one bucket's rows become a shard, with each position once.
# They go into a hash table that is small enough for the cache, where the key 0 marks a free slot.
# Whether a key is new cannot be predicted, so nothing here branches on it: a batch tries one slot
# for each row, and the rows that met another key try the next slot in another pass.

from pegsol._core.bits cimport (
    MAX_LINES, MAX_SYMMETRIES, lowest, mix, popcount, prefetch, u16, u32, u64, u128, word,
)
from pegsol._core.budget cimport Budget
from pegsol._core.geometry cimport (
    BitJump, Family, Geometry, JumpList, jump_at, mark_change, playable, takes_kept,
)
from pegsol._core.rows cimport MAX_LIMBS, Rows, copy_words, key_at, put_key
from pegsol._core.symmetry cimport ImageTables, canonical_after, images_of, least_of_8, stabiliser_size

cdef enum:
    BATCH_PARENTS = 32
    BATCH_CHILDREN = 128  # a batch ends after the parent that takes it past this
    MOST_CHILDREN = BATCH_CHILDREN + MAX_LINES
    POLL_BATCHES = 256
    UNROLLED = 4  # children that are listed at a time
    IMAGES = 16  # MAX_SYMMETRIES, in whole cache lines


cdef struct Batch:
    size_t count  # of children
    u128 keys[MOST_CHILDREN]  # of the children, as words of the board's width
    u32 origin[MOST_CHILDREN + UNROLLED]  # a child's parent in the batch << 16 | the line of its jump
    u128 image_room[BATCH_PARENTS * IMAGES + 4]
    void* images  # of the parents. They start on a cache line within `image_room`
    u64 path_counts[BATCH_PARENTS * MAX_LIMBS]  # of the parents


cdef struct Bucket:
    u64* end  # of its rows
    u64* limit  # once its rows reach this, another batch might not fit


cdef struct Buckets:
    int shard_bits  # there are 2 ** shard_bits buckets, one for each shard
    int limbs  # of each row's path count
    u64* data
    size_t words  # of `data`, from one bucket's rows to the next's
    Bucket* bucket


cdef struct Expansion:
    const Geometry* geometry
    const ImageTables* tables
    bint backward  # jumps are taken back, not made
    Buckets buckets
    Batch batch
    size_t batches  # placed so far, while listing moves
    void* budget  # a Budget, which the Worker keeps alive


cdef inline bint _place(Batch* batch, Bucket* first, u64 shift, int limbs, word _) noexcept nogil:
    cdef Bucket* bucket
    cdef u64* row
    cdef size_t count = batch.count, i
    cdef bint full = False
    cdef word key
    for i in range(count):
        key = (<word*>batch.keys)[i]
        bucket = first + (mix(key) >> 1 >> shift)
        row = bucket.end
        bucket.end = row + sizeof(word) // 8 + limbs
        if row >= bucket.limit:
            full = True
        prefetch(row + 16)
        put_key(row, key)
        copy_words(row + sizeof(word) // 8, batch.path_counts + (batch.origin[i] >> 16) * limbs, limbs)
    batch.count = 0
    return full


cdef inline bint place_batch(Expansion* work, word _) noexcept nogil:
    """Moves the batch into the buckets, and returns whether they are full."""
    cdef u64 shift = 63 - work.buckets.shard_bits
    if work.buckets.limbs == 0:  # a constant lets the compiler unroll the copy
        return _place(&work.batch, work.buckets.bucket, shift, 0, _)
    if work.buckets.limbs == 1:
        return _place(&work.batch, work.buckets.bucket, shift, 1, _)
    return _place(&work.batch, work.buckets.bucket, shift, work.buckets.limbs, _)


cdef inline void list_jumps(Expansion* work, word pegs, int parent) noexcept nogil:
    """Adds to the batch the lines that can be played. `find_keys` must follow."""
    cdef const Geometry* geometry = work.geometry
    cdef const Family* family
    cdef word lines, jumping = ~pegs if work.backward else pegs
    cdef word last = <word>1 << (8 * sizeof(word) - 1)
    cdef size_t count = work.batch.count, at
    cdef int f, i
    images_of(work.tables, pegs, <word*>work.batch.images + parent * IMAGES)
    for f in range(geometry.family_count):
        family = &geometry.family[f]
        lines, at = playable(family, jumping), count
        count += popcount(lines)
        while True:  # this writes spare origins too, because a loop of the exact length would mispredict
            for i in range(UNROLLED):
                work.batch.origin[at + i] = parent << 16 | family.line[lowest(lines | last)]
                lines &= lines - 1
            at += UNROLLED
            if at >= count:
                break
    work.batch.count = count


cdef inline void list_keeping(Expansion* work, word pegs, int parent) noexcept nogil:
    """Adds to the batch the children of a position with a kept peg, forward and with no symmetry."""
    cdef const Geometry* geometry = work.geometry
    cdef Batch* batch = &work.batch
    cdef word lines, child
    cdef int f, jump
    for f in range(geometry.family_count):
        lines = playable(&geometry.family[f], pegs)
        while lines:
            jump = jump_at(&geometry.family[f], pegs, lowest(lines))
            child = pegs ^ <word>geometry.jump[jump].holes ^ mark_change(geometry, pegs, jump)
            (<word*>batch.keys)[batch.count], batch.origin[batch.count] = child, parent << 16
            batch.count += not takes_kept(geometry, pegs, jump)
            lines &= lines - 1


cdef inline void find_keys(Batch* batch, ImageTables tables, word _) noexcept nogil:
    """Finds the canonical form of each child that `list_jumps` added."""
    cdef word* keys = <word*>batch.keys
    cdef const word* images = <const word*>batch.images
    cdef const word* lines = <const word*>tables.by_line
    cdef const u32* origin = batch.origin
    cdef size_t count = batch.count, i
    if word is u64:
        if tables.count == 8:
            for i in range(count):
                keys[i] = least_of_8(images + (origin[i] >> 16) * IMAGES, lines + 8 * <u16>origin[i])
            return
    if tables.count == 1:
        for i in range(count):
            keys[i] = images[(origin[i] >> 16) * IMAGES] ^ lines[<u16>origin[i]]
        return
    for i in range(count):
        keys[i] = canonical_after(&tables, images + (origin[i] >> 16) * IMAGES, 2 * <u16>origin[i])


cdef inline int list_moves(Expansion* work, word pegs) except -1 nogil:
    """Adds the positions one move away. If the buckets fill up before the last one, it returns True."""
    cdef const Family* family
    cdef word[MAX_SYMMETRIES] images
    cdef word lines, jumping = ~pegs if work.backward else pegs
    cdef int f
    images_of(work.tables, pegs, images)
    for f in range(work.geometry.family_count):
        family = &work.geometry.family[f]
        lines = playable(family, jumping)
        while lines:
            if list_run(work, images, jump_at(family, jumping, lowest(lines))):
                return True
            lines &= lines - 1
    return False


cdef inline int list_run(Expansion* work, const word* before, int index) except -1 nogil:
    """Adds the position after a jump, and those after each way that its peg can go on."""
    cdef const BitJump* jump = &work.geometry.jump[index]
    cdef const word* line = <const word*>work.tables.by_line + (index >> 1) * work.tables.count
    cdef const JumpList* onward = &work.geometry.leaving[jump.target]
    cdef word[MAX_SYMMETRIES] images
    cdef word jumping = before[0] ^ line[0]
    cdef unsigned int legal
    cdef int first = 0, i
    if work.batch.count >= BATCH_CHILDREN:
        work.batches += 1
        if work.batches % POLL_BATCHES == 0:
            (<Budget>work.budget).poll()
        if place_batch(work, jumping):
            return True
    (<word*>work.batch.keys)[work.batch.count] = canonical_after(work.tables, before, index)
    work.batch.count += 1
    if work.backward:
        jumping = ~jumping
        onward = &work.geometry.landing[jump.source]
    while first < onward.count:  # in rounds of 32 jumps. Only a board of lines can need a second round
        legal = 0
        for i in range(min(32, onward.count - first)):
            jump = &work.geometry.jump[onward.index[first + i]]
            legal |= <unsigned int>(<word>jump.holes & ~jumping == <word>1 << jump.target) << i
        while legal:
            for i in range(work.tables.count):
                images[i] = before[i] ^ line[i]
            if list_run(work, images, onward.index[first + lowest(<u64>legal)]):
                return True
            legal &= legal - 1
        first += 32
    return False


cdef inline void share_among_jumps(const Geometry* geometry, word pegs, u64* count, int limbs) noexcept nogil:
    """Divides a path count by the position's number of legal jumps, rounding down."""
    cdef u64 jumps = 0
    cdef u128 rest = 0
    cdef int i
    for i in range(geometry.family_count):
        jumps += popcount(playable(&geometry.family[i], pegs))
    for i in range(limbs - 1 if jumps else -1, -1, -1):
        rest = rest << 64 | count[i]
        count[i] = <u64>(rest // jumps)
        rest %= jumps


cdef enum:
    MERGE_BATCH = 256


cdef struct Shard:
    u64* rows
    size_t slots, count  # the room for rows, and how much of it is in use
    int limbs  # of each row's path count
    int shard_bits  # the top bits of the hash, which all rows of a shard share


cdef inline size_t first_slot(const Shard* shard, word key) noexcept nogil:
    return <u64><u32>(mix(key) << shard.shard_bits >> 32) * <u32>shard.slots >> 32


cdef inline size_t find(const Shard* shard, word key) noexcept nogil:
    """The slot that holds a key, or else `slots`."""
    cdef size_t slot = first_slot(shard, key), stride = sizeof(word) // 8 + shard.limbs
    cdef word held = key_at(shard.rows + slot * stride, key)
    while (held != key) & (held != 0):
        slot = slot + 1 if slot + 1 < shard.slots else 0
        held = key_at(shard.rows + slot * stride, key)
    return slot if held else shard.slots


cdef inline u64 try_slot(u64* slot, const u64* row, int limbs, size_t* added, word _) noexcept nogil:
    """Adds a row to a slot if that is free or has its key, and returns whether it did."""
    cdef word key = key_at(row, _), held = key_at(slot, _)
    cdef size_t words = sizeof(word) // 8
    cdef u128 carry = 0
    cdef int limb
    added[0] += held == 0
    held |= key & -<word>(held == 0)
    put_key(slot, held)
    for limb in range(limbs):
        carry += <u128>slot[words + limb] + (row[words + limb] & -<u64>(held == key))
        slot[words + limb] = <u64>carry
        carry >>= 64
    return held == key


cdef inline size_t _add_rows(Shard shard, const u64* rows, size_t count, int limbs, word _) noexcept nogil:
    cdef size_t stride = sizeof(word) // 8 + limbs, added = 0, again = 0, i, row
    cdef u32[MERGE_BATCH] slots, left
    for i in range(count):
        prefetch(rows + (i + 2 * MERGE_BATCH) * stride)
        slots[i] = first_slot(&shard, key_at(rows + i * stride, _))
        prefetch(shard.rows + slots[i] * stride)
    for i in range(count):
        left[again] = i
        again += 1 - try_slot(shard.rows + slots[i] * stride, rows + i * stride, limbs, &added, _)
    while again:
        count, again = again, 0
        for i in range(count):
            row = left[again] = left[i]
            slots[row] = slots[row] + 1 if slots[row] + 1 < shard.slots else 0
            again += 1 - try_slot(shard.rows + slots[row] * stride, rows + row * stride, limbs, &added, _)
    return added


cdef inline void add_rows(Shard* shard, const u64* rows, size_t count, word _) noexcept nogil:
    """Adds a batch, summing the path counts of equal keys. The table must have the slots and the limbs."""
    if shard.limbs == 0:
        shard.count += _add_rows(shard[0], rows, count, 0, _)
    elif shard.limbs == 1:
        shard.count += _add_rows(shard[0], rows, count, 1, _)
    else:
        shard.count += _add_rows(shard[0], rows, count, shard.limbs, _)


cdef inline size_t _pack(u64* rows, size_t slots, int stride, word _) noexcept nogil:
    cdef size_t i, count = 0
    cdef bint used
    for i in range(slots):
        used = key_at(rows + i * stride, _) != 0
        copy_words(rows + count * stride, rows + i * stride, stride)
        count += used
    return count


cdef inline void pack(Shard* shard, word _) noexcept nogil:
    """Moves the rows to the front. They are then a plain list, and no longer a hash table."""
    if shard.limbs == 0:
        shard.count = _pack(shard.rows, shard.slots, sizeof(word) // 8, _)
    elif shard.limbs == 1:
        shard.count = _pack(shard.rows, shard.slots, sizeof(word) // 8 + 1, _)
    else:
        shard.count = _pack(shard.rows, shard.slots, sizeof(word) // 8 + shard.limbs, _)


cdef inline void add_products(
    Shard shard, Rows other, const ImageTables* tables, u128* sums, word _
) noexcept nogil:
    """For each key in both, adds the product of its path counts to `sums`, one item for each limb."""
    cdef size_t words = sizeof(word) // 8, stride = words + shard.limbs, i, at
    cdef const u64* row
    cdef u128 product
    cdef int a, b, fixed
    for i in range(other.count):
        row = other.data + i * (words + other.limbs)
        at = find(&shard, key_at(row, _))
        if at < shard.slots:
            fixed = stabiliser_size(tables, key_at(row, _))
            for a in range(shard.limbs):
                for b in range(other.limbs):
                    product = <u128>shard.rows[at * stride + words + a] * row[words + b]
                    sums[a + b] += <u128><u64>product * fixed
                    sums[a + b + 1] += (product >> 64) * fixed
