"""The level-by-level kernels: expand some rows into buckets of children, and merge a bucket.

A hash table as large as a level would miss the cache on every child. These two passes run in order.
"""

cimport cython
from libc.stdint cimport INT16_MAX
from libc.string cimport memcpy, memset

from pegsol._core.bitmap cimport Bitmap, bit_at, index_of
from pegsol._core.bits cimport prefetch, u8, u64, u128, word
from pegsol._core.bounds cimport LANES, BoundFilter, Tables, Vector, lower_to, passes
from pegsol._core.budget cimport PAGE_BYTES, Budget, Buffer
from pegsol._core.level_step cimport (
    BATCH_CHILDREN, BATCH_PARENTS, MERGE_BATCH, Batch, Bucket, Buckets, Expansion, Shard, add_products,
    add_rows, find, find_keys, list_jumps, list_keeping, list_moves, pack, place_batch,
    share_among_jumps,
)
from pegsol._core.rows cimport MAX_LIMBS, Rows, copy_words, from_limbs, key_at
from pegsol._core.symmetry cimport SymmetryGroup, canonical

from pegsol.model.limits import OutOfMemory

cdef enum Kind:
    JUMP
    KEEPING_JUMP  # a jump, on a board with a kept peg
    SHARED_JUMP
    MOVE
    COMPLEMENT

cdef enum:
    POLL_EVERY = 4096  # rows
    AHEAD = 32  # rows between fetching a bit of a bitmap and using it
    SLOTS_PER_ROW = 3  # in a shard's hash table

cdef struct Piece:
    const u64* rows
    size_t count

KINDS = {"jump": JUMP, "shared jump": SHARED_JUMP, "move": MOVE, "complement": COMPLEMENT}


@cython.final
cdef class Worker:
    """One thread's buffers, which last from step to step."""

    cdef readonly SymmetryGroup group
    cdef readonly Budget budget
    cdef bint wide
    cdef int key_words
    cdef Kind kind
    cdef Expansion work
    cdef Rows storage  # owns the memory of the buckets' rows
    cdef Shard shard
    cdef double distinct  # the share of the last merge's rows that were distinct, as a guess for the next
    cdef Buffer bucket_ends, table, pieces  # arrays of Bucket, of the shard's rows, and of Piece
    cdef Buffer spare  # for whatever needs memory for a moment
    cdef size_t piece_count

    def __cinit__(self, SymmetryGroup group not None, Budget budget not None):
        self.group, self.budget, self.wide = group, budget, group.layout.wide
        self.key_words, self.distinct, self.storage = 1 + self.wide, 1, Rows(None, 1, 0, 0)
        self.work.geometry, self.work.tables = &group.layout.geometry, &group.tables
        self.work.budget = <void*>budget
        self.bucket_ends, self.table = Buffer(budget), Buffer(budget)
        self.pieces, self.spare = Buffer(budget), Buffer(budget)
        self.work.batch.images = <char*>self.work.batch.image_room + -<size_t>self.work.batch.image_room % 64

    @property
    def bucket_bytes(self):
        return self.storage.count * 8

    def open(self, str kind, bint backward, int limbs, int shard_bits, size_t size):
        """Gives each shard an empty bucket. Together they take about `size` bytes."""
        cdef Buckets* buckets = &self.work.buckets
        cdef size_t stride = self.key_words + limbs, count = <size_t>1 << shard_bits, i
        cdef size_t batch = BATCH_CHILDREN + self.work.geometry.jump_count // 2
        self.kind, buckets.data = KINDS[kind], NULL
        if self.work.geometry.marks:
            if self.kind != JUMP or backward or self.work.tables.count > 1:
                raise ValueError("not a step for a kept peg")
            self.kind = KEEPING_JUMP
        if not 0 <= limbs <= (0 if self.kind == MOVE else MAX_LIMBS):
            raise ValueError("not a number of limbs for this kind of step")
        # An odd length keeps the buckets' ends from sharing a set of the cache.
        cdef size_t words = stride * (max(size // 8 // stride // count, 2 * batch) | 1)
        size = 8 * words * count
        if self.storage.views or not size <= self.storage.count * 8 <= 2 * size:
            self.storage = Rows(None, 1, 0, 0)  # frees the old memory first, unless a view still has it
            self.storage = Rows(self.budget, 1, 0, size // 8)
        reserve(self.bucket_ends, count * sizeof(Bucket))
        buckets[0] = Buckets(shard_bits, limbs, self.storage.data, words, <Bucket*>self.bucket_ends.data)
        self.work.backward, self.work.batch.count = backward, 0
        with nogil:
            for i in range(count):
                buckets.bucket[i].end = buckets.data + i * words
                buckets.bucket[i].limit = buckets.bucket[i].end + words - stride * batch
            # A fresh page can take milliseconds, and one batch would touch a page in every bucket.
            for i in range(count):
                buckets.data[i * words] = 0
                self.budget.poll()

    def expand(self, Rows rows not None, size_t first):
        """Puts in the buckets the children of the rows from `first` on.

        Returns the first row that is not done, and whether the buckets are full and must be opened again.
        """
        cdef bint full
        with nogil:
            if self.wide:
                full = expand_rows[u128](self, rows, &first, 0)
            else:
                full = expand_rows[u64](self, rows, &first, 0)
        return first, full

    def bucket(self, size_t index):
        """A view of a bucket's rows. While any view lives, `open` leaves its memory alone and takes more."""
        cdef const Buckets* buckets = &self.work.buckets
        if index >> buckets.shard_bits or buckets.data == NULL:
            raise IndexError(index)
        cdef u64* data = buckets.data + index * buckets.words
        cdef size_t count = (buckets.bucket[index].end - data) // (self.key_words + buckets.limbs)
        return self.storage.view(data, self.key_words, buckets.limbs, count)

    def merge(
        self, int shard_bits, list pieces, BoundFilter bounds=None, Bitmap among=None, within=None, without=()
    ):
        """The distinct rows of `pieces`, which all belong to one shard.

        They must pass the bound filter, be in `among` and `within` if those are given, and not in `without`.
        The work is one block without the GIL, because a thread that must wait for the GIL is slow to wake.
        """
        cdef size_t total = self.take_pieces(shard_bits, pieces), count
        cdef size_t expected = <size_t>(total * self.distinct * (1 if within is None else 2))
        cdef bint selects = within is not None or without
        with nogil:
            fill(self, expected)
            if self.shard.count and selects:
                with gil:
                    self.select(within, without)
            self.distinct = (self.shard.count + 1.0) / (total + 1)
            if self.wide:
                count = pack_passing[u128](self, bounds, among, 0)
            else:
                count = pack_passing[u64](self, bounds, among, 0)
        cdef Rows rows = Rows(self.budget, self.key_words, self.shard.limbs, count)
        memcpy(rows.data, self.shard.rows, rows.memory.size)
        return rows

    cdef Py_ssize_t take_pieces(self, int shard_bits, list pieces) except -1:
        """Notes the pieces for `fill`, and returns their number of rows. The caller must keep them alive."""
        cdef Rows rows = pieces[0]
        cdef size_t total = 0, i
        self.shard.limbs, self.shard.shard_bits, self.piece_count = rows.limbs, shard_bits, len(pieces)
        reserve(self.pieces, self.piece_count * sizeof(Piece))
        for i, rows in enumerate(pieces):
            (<Piece*>self.pieces.data)[i] = Piece(rows.data, rows.count)
            total += rows.count
        return total

    cdef int select(self, within, without) except -1:
        """Frees the slots of the keys that are not in any Rows of `within`, or are in any of `without`."""
        cdef Rows rows
        cdef u8 mark
        cdef size_t slot, stride = self.key_words + self.shard.limbs
        reserve(self.spare, self.shard.slots + 1)
        cdef u8* marks = <u8*>self.spare.data
        memset(marks, within is None, self.shard.slots)
        for mark, others in ((1, within or ()), (0, without)):
            for rows in others:
                self.budget.poll()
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

    def join(self, int shard_bits, Rows rows not None, others):
        """Over the keys in both: the sum of (product of path counts) * (symmetries that fix the key)."""
        cdef Rows other
        cdef u128[2 * MAX_LIMBS] sums
        memset(sums, 0, sizeof(sums))
        self.take_pieces(shard_bits, [rows])
        with nogil:
            fill(self, 2 * rows.count)
        for other in others:
            self.budget.poll()
            with nogil:
                if self.wide:
                    add_products[u128](self.shard, other, &self.group.tables, sums, 0)
                else:
                    add_products[u64](self.shard, other, &self.group.tables, sums, 0)
        return from_limbs(sums, 2 * MAX_LIMBS)

    def lightest(self, BoundFilter bounds not None, Rows rows not None):
        """For each of the filter's functions, the least weight of any row."""
        cdef int lane
        reserve(self.spare, bounds.tables.vectors * sizeof(Vector))
        cdef Vector* least = <Vector*>self.spare.data
        for lane in range(bounds.tables.vectors * LANES):
            least[lane // LANES].lane[lane % LANES] = INT16_MAX
        with nogil:
            if self.wide:
                find_lightest[u128](self, bounds.tables, rows, least, 0)
            else:
                find_lightest[u64](self, bounds.tables, rows, least, 0)
        return [least[lane // LANES].lane[lane % LANES] for lane in range(bounds.size)]


cdef int reserve(Buffer buffer, u64 size) except -1 nogil:
    """Makes a buffer at least this large, plus a quarter if it must grow. It may lose its data."""
    return buffer.allocate(size + size // 4) if buffer.size < size else 0


cdef int expand_rows(Worker self, Rows rows, size_t* first, word _) except -1 nogil:
    """The loop of `Worker.expand`. It moves `first` on, and returns whether the buckets are full."""
    cdef Expansion* work = &self.work
    cdef Batch* batch = &work.batch
    cdef size_t i = first[0]
    cdef int limbs = min(rows.limbs, work.buckets.limbs), parent, batches = 0
    cdef const u64* row
    cdef u64* path_count
    cdef bint full = False
    cdef word pegs
    memset(batch.path_counts, 0, BATCH_PARENTS * work.buckets.limbs * sizeof(u64))
    while i < rows.count and not full:
        if batches % (POLL_EVERY // BATCH_PARENTS) == 0:
            self.budget.poll()
        batches += 1
        for parent in range(<int>min(<size_t>BATCH_PARENTS, rows.count - i)):
            row = rows.data + i * (rows.key_words + rows.limbs)
            pegs, path_count = key_at(row, _), batch.path_counts + parent * work.buckets.limbs
            copy_words(path_count, row + rows.key_words, limbs)
            if self.kind == MOVE:
                if list_moves(work, pegs):  # this row is done again, and the merge drops the repeats
                    first[0] = i
                    return True
            elif self.kind == KEEPING_JUMP:
                list_keeping(work, pegs, parent)
            elif self.kind == COMPLEMENT:
                (<word*>batch.keys)[parent] = canonical(work.tables, pegs ^ <word>work.geometry.holes)
                batch.origin[parent], batch.count = parent << 16, parent + 1
            else:
                if self.kind == SHARED_JUMP:
                    share_among_jumps(work.geometry, pegs, path_count, limbs)
                list_jumps(work, pegs, parent)
            i += 1
            if batch.count >= BATCH_CHILDREN:
                break
        if self.kind == JUMP or self.kind == SHARED_JUMP:
            find_keys(batch, work.tables[0], _)
        full = place_batch(work, _)
    first[0] = i
    return full


cdef int fill(Worker self, size_t expected) except -1 nogil:
    """Puts the pieces' rows in a new hash table, which is sized for `expected` distinct keys."""
    cdef const Piece* pieces = <Piece*>self.pieces.data
    cdef size_t i
    clear_table(self, expected)
    for i in range(self.piece_count):
        if self.wide:
            add_piece[u128](self, pieces[i].rows, pieces[i].count, 0)
        else:
            add_piece[u64](self, pieces[i].rows, pieces[i].count, 0)
    return 0


cdef int clear_table(Worker self, u64 count) except -1 nogil:
    cdef Shard* shard = &self.shard
    cdef u64 slots = SLOTS_PER_ROW * count + 16, size = 8 * (self.key_words + shard.limbs) * slots
    if slots >> 32:
        with gil:
            raise OutOfMemory
    shard.slots, shard.count = slots, 0
    reserve(self.table, size)
    shard.rows = <u64*>self.table.data
    cdef size_t done = 0
    while done < size:
        memset(<char*>shard.rows + done, 0, min(size - done, <u64>PAGE_BYTES))
        done += PAGE_BYTES
        self.budget.poll()
    return 0


cdef int add_piece(Worker self, const u64* rows, size_t count, word _) except -1 nogil:
    cdef Shard* shard = &self.shard
    cdef size_t done = 0, batch, held
    while done < count:
        if done % (256 * MERGE_BATCH) == 0:
            self.budget.poll()
        batch = min(<size_t>MERGE_BATCH, count - done)
        if 3 * (shard.count + batch) > 2 * shard.slots:  # the guess was too low: move to a larger table
            pack(shard, _)
            held = shard.count
            self.table.swap(self.spare)
            clear_table(self, held + batch)
            add_piece(self, <u64*>self.spare.data, held, _)
        add_rows(shard, rows + done * (self.key_words + shard.limbs), batch, _)
        done += batch
    return 0


cdef void mark_rows(Shard shard, Rows rows, u8* marks, u8 mark, word _) noexcept nogil:
    cdef size_t i, stride = rows.key_words + rows.limbs
    cdef const u64* data = rows.data
    for i in range(rows.count):
        marks[find(&shard, key_at(data + i * stride, _))] = mark


cdef size_t pack_passing(Worker self, BoundFilter bounds, Bitmap among, word _) noexcept nogil:
    """Moves to the front of the table the rows that pass the filter and are in the bitmap. Counts them."""
    pack(&self.shard, _)
    cdef u64* rows = self.shard.rows
    cdef size_t stride = self.key_words + self.shard.limbs, count = self.shard.count, kept = 0, i
    if among is not None:
        count = keep_held(among, rows, count, stride, _)
    if bounds is None:
        return count
    cdef Tables tables = bounds.tables
    for i in range(count):
        copy_words(rows + kept * stride, rows + i * stride, stride)
        kept += passes(&tables, key_at(rows + i * stride, _))
    return kept


cdef size_t keep_held(Bitmap bitmap, u64* rows, size_t count, size_t stride, word _) noexcept nogil:
    cdef u64[AHEAD] indices
    cdef size_t kept = 0, i
    for i in range(count + AHEAD):
        if i >= AHEAD:
            copy_words(rows + kept * stride, rows + (i - AHEAD) * stride, stride)
            kept += bit_at(bitmap.words, indices[i % AHEAD])
        if i < count:
            indices[i % AHEAD] = index_of(bitmap, key_at(rows + i * stride, _))
            prefetch(bitmap.words + (indices[i % AHEAD] >> 6))
    return kept


cdef int find_lightest(Worker self, Tables tables, Rows rows, Vector* least, word _) except -1 nogil:
    cdef size_t i
    for i in range(rows.count):
        if i % POLL_EVERY == 0:
            self.budget.poll()
        lower_to(&tables, key_at(rows.data + i * (rows.key_words + rows.limbs), _), least)
    return 0
