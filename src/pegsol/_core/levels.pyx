"""The level-by-level kernels: spread the children of some rows into buckets, and merge a bucket.

A hash table as large as a level would miss the cache on every child. These two passes only stream.
"""

cimport cython
from libc.stdint cimport INT16_MAX
from libc.string cimport memcpy, memset

from pegsol._core.bits cimport mix, u8, u64, u128, word
from pegsol._core.budget cimport Block, Budget
from pegsol._core.images cimport Images, least_image
from pegsol._core.layout cimport BitJump
from pegsol._core.merge cimport MERGE_BATCH, Shard, add_products, add_rows, find, pack
from pegsol._core.rows cimport MAX_LIMBS, Rows, copy_words, joined, key_at
from pegsol._core.sieve cimport LANES, Group, Sieve, Tables, lower_to, passes
from pegsol._core.spread cimport (
    BATCH_CHILDREN, BATCH_PARENTS, Bucket, Buckets, find_keys, list_jumps, list_moves, place_batch,
    screen_bits, screen_word, share_among_jumps,
)

from pegsol.model.errors import LimitReached

cdef enum Kind:
    JUMP
    SHARED_JUMP
    MOVE
    COMPLEMENT

cdef enum:
    POLL_EVERY = 4096
    SLOTS_PER_ROW = 3

KINDS = {"jump": JUMP, "shared jump": SHARED_JUMP, "move": MOVE, "complement": COMPLEMENT}


@cython.final
@cython.no_gc_clear
cdef class Worker:
    """One thread's buffers, which last from step to step. A quiet one is for a helper thread."""

    cdef Images images
    cdef Budget budget
    cdef bint quiet, wide
    cdef int key_words
    cdef Kind kind
    cdef Buckets buckets
    cdef Rows screen
    cdef Shard shard
    cdef double distinct  # the share of the last merge's rows that were, as a guess for the next
    cdef Block bucket_block, end_block, table_block, spare_block

    def __cinit__(self, Images images not None, Budget budget not None, bint quiet):
        self.images, self.budget, self.quiet, self.wide = images, budget, quiet, images.layout.wide
        self.key_words, self.distinct = 1 + self.wide, 1
        self.buckets.geometry, self.buckets.tables = &images.layout.geometry, &images.tables
        self.buckets.images = <char*>self.buckets.image_room + -<size_t>&self.buckets.image_room[0] % 64

    def __dealloc__(self):
        if self.budget is not None:
            self.budget.release(&self.bucket_block)
            self.budget.release(&self.end_block)
            self.budget.release(&self.table_block)
            self.budget.release(&self.spare_block)

    @property
    def bucket_bytes(self):
        return self.bucket_block.size

    cdef int poll(self) except -1 nogil:
        return self.budget.poll_quietly() if self.quiet else self.budget.poll()

    cdef int reserve(self, Block* block, size_t size) except -1 nogil:
        return self.budget.allocate(block, size + size // 4) if block.size < size else 0

    def open(self, str kind, bint backward, int limbs, int bits, size_t size, size_t room, Rows screen=None):
        """Empties the buckets, and makes them 2 ** `bits` that take about `size` bytes in all.

        If that takes new memory, it takes `room` bytes: fresh pages are slow, and later steps need more.
        With a `screen`, most children that were not marked in it are dropped at once.
        """
        cdef Buckets* buckets = &self.buckets
        cdef const BitJump* jump = &buckets.geometry.jump[0]
        cdef size_t stride = self.key_words + limbs, count = <size_t>1 << bits, i
        cdef size_t batch = BATCH_CHILDREN + buckets.geometry.jump_count // 2
        cdef int number, hole
        self.kind, self.screen = KINDS[kind], screen
        if not 0 <= limbs <= (0 if self.kind == MOVE else MAX_LIMBS):
            raise ValueError("not a number of limbs for this kind of step")
        # An odd length keeps the buckets' ends from sharing a set of the cache.
        buckets.words = stride * (max(size // 8 // stride // count, 2 * batch) | 1)
        size = 8 * buckets.words * count
        if not size <= self.bucket_block.size <= 2 * max(size, room):
            self.budget.allocate(&self.bucket_block, max(size, room))
        self.reserve(&self.end_block, count * sizeof(Bucket))
        buckets.data, buckets.bucket = <u64*>self.bucket_block.data, <Bucket*>self.end_block.data
        buckets.bits, buckets.limbs, buckets.backward, buckets.count = bits, limbs, backward, 0
        buckets.screen = NULL if screen is None else screen.data
        buckets.screen_words = 0 if screen is None else screen.count
        for i in range(count):
            buckets.bucket[i].end = buckets.data + i * buckets.words
            buckets.bucket[i].limit = buckets.bucket[i].end + buckets.words - stride * batch
        memset(buckets.onward_count, 0, sizeof(buckets.onward_count))
        for number in range(buckets.geometry.jump_count):
            hole = jump[number].target if backward else jump[number].source
            buckets.onward[hole][buckets.onward_count[hole]] = number
            buckets.onward_count[hole] += 1

    def make_screen(self, shards, size_t words):
        """A Bloom filter of the shards' keys."""
        cdef Rows screen = Rows(self.budget, 1, 0, words), rows
        cdef size_t i
        cdef u64 code
        memset(screen.data, 0, 8 * words)
        for rows in shards:
            with nogil:
                for i in range(rows.count):
                    if self.wide:
                        code = mix(key_at(rows.data + i * (2 + rows.limbs), <u128>0))
                    else:
                        code = mix(rows.data[i * (1 + rows.limbs)])
                    screen.data[screen_word(code, words)] |= screen_bits(code)
        return screen

    def spread(self, Rows rows not None, size_t first):
        """Spreads the children of the rows from `first` on.

        Returns the first row that is not done, and whether the buckets are full and must be opened again.
        """
        cdef bint full
        with nogil:
            if self.wide:
                full = spread_rows[u128](self, rows, &first, 0)
            else:
                full = spread_rows[u64](self, rows, &first, 0)
        return first, full

    def bucket(self, size_t index):
        """A view of a bucket's rows. It holds until the buckets are opened again."""
        if index >> self.buckets.bits or self.buckets.data == NULL:
            raise IndexError(index)
        cdef u64* data = self.buckets.data + index * self.buckets.words
        cdef size_t count = (self.buckets.bucket[index].end - data) // (self.key_words + self.buckets.limbs)
        cdef Rows view = Rows(None, self.key_words, self.buckets.limbs, count)
        view.data, view.owner = data, self
        return view

    def merge(self, int bits, list pieces, Sieve sieve=None, within=None, without=()):
        """The distinct rows of `pieces`, which are all of one shard in 2 ** `bits`.

        They must pass the sieve, be among `within` if that is given, and not be among `without`.
        """
        cdef size_t total = sum(map(len, pieces))
        self.fill(bits, pieces, <size_t>(total * self.distinct * (1 if within is None else 2)))
        self.distinct = (self.shard.count + 1.0) / (total + 1)
        if self.shard.count and (within is not None or without):
            self.select(within, without)
        with nogil:
            if self.wide:
                sift[u128](self, sieve, 0)
            else:
                sift[u64](self, sieve, 0)
        cdef Rows rows = Rows(self.budget, self.key_words, self.shard.limbs, self.shard.count)
        with nogil:
            memcpy(rows.data, self.shard.rows, rows.block.size)
        return rows

    cdef int fill(self, int bits, list pieces, size_t expected) except -1:
        cdef Rows rows = pieces[0]
        self.shard.limbs, self.shard.used_bits = rows.limbs, bits
        with nogil:
            clear_table(self, expected)
        for rows in pieces:
            if rows.count:
                with nogil:
                    if self.wide:
                        add_piece[u128](self, rows.data, rows.count, 0)
                    else:
                        add_piece[u64](self, rows.data, rows.count, 0)
        return 0

    cdef int select(self, within, without) except -1:
        cdef Rows rows
        cdef u8 mark
        cdef size_t slot, stride = self.key_words + self.shard.limbs
        self.reserve(&self.spare_block, self.shard.slots + 1)
        cdef u8* marks = <u8*>self.spare_block.data
        memset(marks, within is None, self.shard.slots)
        for mark, others in ((1, within or ()), (0, without)):
            for rows in others:
                with nogil:
                    if self.wide:
                        mark_rows[u128](self.shard, rows, marks, mark, 0)
                    else:
                        mark_rows[u64](self.shard, rows, marks, mark, 0)
        with nogil:
            for slot in range(self.shard.slots):
                self.shard.rows[slot * stride] &= -<u64>marks[slot]
                self.shard.rows[slot * stride + self.wide] &= -<u64>marks[slot]
        return 0

    def join(self, int bits, Rows rows not None, others):
        """Over the keys in both: the sum of their numbers' product times the symmetries that fix the key."""
        cdef Rows other
        cdef u128[2 * MAX_LIMBS] sums
        memset(sums, 0, sizeof(sums))
        self.fill(bits, [rows], 2 * rows.count)
        for other in others:
            with nogil:
                if self.wide:
                    add_products[u128](self.shard, other, &self.images.tables, sums, 0)
                else:
                    add_products[u64](self.shard, other, &self.images.tables, sums, 0)
        return joined(sums, 2 * MAX_LIMBS)

    def lightest(self, Sieve sieve not None, Rows rows not None):
        """For each of the sieve's functions, the least weight of any row."""
        cdef int lane
        self.reserve(&self.spare_block, sieve.tables.groups * sizeof(Group))
        cdef Group* least = <Group*>self.spare_block.data
        for lane in range(sieve.tables.groups * LANES):
            least[lane // LANES].lane[lane % LANES] = INT16_MAX
        with nogil:
            if self.wide:
                find_lightest[u128](self, sieve.tables, rows, least, 0)
            else:
                find_lightest[u64](self, sieve.tables, rows, least, 0)
        return [least[lane // LANES].lane[lane % LANES] for lane in range(sieve.size)]


cdef int spread_rows(Worker self, Rows rows, size_t* first, word _) except -1 nogil:
    cdef Buckets* buckets = &self.buckets
    cdef size_t i = first[0]
    cdef int limbs = min(rows.limbs, buckets.limbs), parent, batches = 0
    cdef const u64* row
    cdef u64* number
    cdef bint full = False
    cdef word pegs
    memset(buckets.numbers, 0, BATCH_PARENTS * buckets.limbs * sizeof(u64))
    while i < rows.count and not full:
        if batches % (POLL_EVERY // BATCH_PARENTS) == 0:
            self.poll()
        batches += 1
        for parent in range(<int>min(<size_t>BATCH_PARENTS, rows.count - i)):
            row = rows.data + i * (rows.key_words + rows.limbs)
            pegs, number = key_at(row, _), buckets.numbers + parent * buckets.limbs
            copy_words(number, row + rows.key_words, limbs)
            if self.kind == MOVE:
                if list_moves(buckets, pegs):  # this row is done again, and the merge drops the repeats
                    first[0] = i
                    return True
            elif self.kind == COMPLEMENT:
                pegs ^= <word>buckets.geometry.holes
                (<word*>buckets.keys)[parent] = least_image(buckets.tables, pegs)
                buckets.origin[parent].parent, buckets.count = parent, parent + 1
            else:
                if self.kind == SHARED_JUMP:
                    share_among_jumps(buckets.geometry, pegs, number, limbs)
                list_jumps(buckets, pegs, parent)
            i += 1
            if buckets.count >= BATCH_CHILDREN:
                break
        if self.kind == JUMP or self.kind == SHARED_JUMP:
            find_keys(buckets, _)
        full = place_batch(buckets, _)
    first[0] = i
    return full


cdef int clear_table(Worker self, size_t count) except -1 nogil:
    cdef Shard* shard = &self.shard
    shard.slots, shard.count = SLOTS_PER_ROW * count + 16, 0
    if shard.slots >> 32:
        with gil:
            raise LimitReached("memory")
    cdef size_t size = 8 * (self.key_words + shard.limbs) * shard.slots
    self.reserve(&self.table_block, size)
    shard.rows = <u64*>memset(self.table_block.data, 0, size)
    return 0


cdef int add_piece(Worker self, const u64* rows, size_t count, word _) except -1 nogil:
    cdef Shard* shard = &self.shard
    cdef size_t done = 0, batch, held
    while done < count:
        if done % (256 * MERGE_BATCH) == 0:
            self.poll()
        batch = min(<size_t>MERGE_BATCH, count - done)
        if 3 * (shard.count + batch) > 2 * shard.slots:  # the guess was too low: move to a larger table
            pack(shard, _)
            held = shard.count
            self.table_block, self.spare_block = self.spare_block, self.table_block
            clear_table(self, held + batch)
            add_piece(self, <u64*>self.spare_block.data, held, _)
        add_rows(shard, rows + done * (self.key_words + shard.limbs), batch, _)
        done += batch
    return 0


cdef void mark_rows(Shard shard, Rows rows, u8* marks, u8 mark, word _) noexcept nogil:
    cdef size_t i, stride = rows.key_words + rows.limbs
    cdef const u64* data = rows.data
    for i in range(rows.count):
        marks[find(&shard, key_at(data + i * stride, _))] = mark


cdef void sift(Worker self, Sieve sieve, word _) noexcept nogil:
    """Packs the table's rows, and keeps those that pass."""
    pack(&self.shard, _)
    if sieve is None:
        return
    cdef Tables tables = sieve.tables
    cdef u64* rows = self.shard.rows
    cdef size_t stride = self.key_words + self.shard.limbs, kept = 0, i
    for i in range(self.shard.count):
        copy_words(rows + kept * stride, rows + i * stride, stride)
        kept += passes(&tables, key_at(rows + i * stride, _))
    self.shard.count = kept


cdef int find_lightest(Worker self, Tables tables, Rows rows, Group* least, word _) except -1 nogil:
    cdef size_t i
    for i in range(rows.count):
        if i % POLL_EVERY == 0:
            self.poll()
        lower_to(&tables, key_at(rows.data + i * (rows.key_words + rows.limbs), _), least)
    return 0
