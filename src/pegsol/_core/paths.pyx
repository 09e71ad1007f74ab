"""Counts the paths through a bitmap's positions, one number of pegs after another, with no hashing.

A `Stage` has the bitmap's positions with one number of pegs, in the order of their indices. A position's path
count is kept at its *rank*: its place in that order, from 1. Rank 0 stands for every other position, and has
no paths. Each position adds up its parents' counts. Neighbours in that order have parents that are neighbours
too, so most look-ups find their memory in the cache.

Each call takes a part of the work and does not poll. Threads may work on different parts at once.
"""

cimport cython

from pegsol._core.bitmap cimport MAX_INDEX_BITS, TILE_BITS, TILE_POSITIONS, TILE_WORDS
from pegsol._core.bitmap cimport Bitmap, change_of, index_of
from pegsol._core.bits cimport MAX_LINES, MAX_SYMMETRIES, lowest, popcount, prefetch, u16, u64, u128
from pegsol._core.budget cimport Budget, Buffer
from pegsol._core.geometry cimport Family, Geometry, playable
from pegsol._core.symmetry cimport SymmetryGroup, images_of

cdef enum:
    BATCH = 512  # parents that are looked up together, so that their waits for memory overlap


cdef struct Tile:
    u64 words[TILE_WORDS]  # the stage's positions in one tile of the bitmap
    u16 before[TILE_WORDS]  # how many of them come before each word
    u64 rank  # of the first
    u64 number  # of the tile, in the bitmap


cdef struct Group:
    u64 held  # a bit for each of 64 tiles of the bitmap: whether the stage has a Tile for it
    u64 place  # of the first such Tile. Place 0 has an empty one


@cython.final
cdef class Paths:
    """What all the stages of one bitmap share. `note_pegs` must have seen every tile before the first."""

    cdef Bitmap bitmap
    cdef Budget budget
    cdef Buffer pegs_in  # for each tile, a word with bit n set if one of its positions has n pegs
    cdef u64 changes[TILE_POSITIONS]  # from a tile's first position to each other
    cdef u64 by_byte[5][256]  # what each byte of a tile's number changes in its first position
    cdef u64 flips[MAX_LINES]  # what a jump along each line changes in an index

    def __cinit__(self, Bitmap bitmap not None, Budget budget not None):
        cdef u64 index
        cdef int i
        if bitmap.layout.wide or popcount(bitmap.layout.geometry.holes) > 63:
            raise ValueError("too many holes")
        self.bitmap, self.budget = bitmap, budget
        self.pegs_in = Buffer(budget, (bitmap.tiles + 63) // 64 * 64 * sizeof(u64), zeroed=True)
        for i in range(TILE_POSITIONS):
            self.changes[i] = <u64>change_of(bitmap, i)
        for i in range(5 * 256):
            index = <u64>(i % 256) << 8 * (i // 256) + TILE_BITS
            self.by_byte[i // 256][i % 256] = <u64>change_of(bitmap, index % (<u64>1 << MAX_INDEX_BITS))
        for i in range(bitmap.layout.geometry.jump_count // 2):
            self.flips[i] = index_of(bitmap, bitmap.layout.geometry.jump[2 * i].holes)

    def note_pegs(self, size_t first, size_t end):
        cdef u16[TILE_POSITIONS] bits
        cdef u64 origin, found
        cdef size_t tile, i
        with nogil:
            for tile in range(first, min(end, self.bitmap.tiles)):
                origin, found = first_position(self, tile), 0
                for i in range(list_bits(self.bitmap.words + tile * TILE_WORDS, bits)):
                    found |= <u64>1 << popcount(origin ^ self.changes[bits[i]])
                (<u64*>self.pegs_in.data)[tile] = found


cdef inline u64 first_position(Paths paths, u64 tile) noexcept nogil:
    cdef u64 pegs = <u64>paths.bitmap.origin
    cdef int i
    for i in range(5):
        pegs ^= paths.by_byte[i][tile >> 8 * i & 255]
    return pegs


cdef inline size_t list_bits(const u64* words, u16* bits) noexcept nogil:
    """Lists the bits that are set in a tile, and counts them. Most of a tile's words are empty."""
    cdef u64 filled = 0, rest = 0
    cdef size_t count = 0, w = 0, i
    for i in range(<size_t>TILE_WORDS):
        filled |= <u64>(words[i] != 0) << i
        count += popcount(words[i])
    for i in range(count):  # one loop with no branch in it is far quicker than a loop for each word
        w = lowest(filled)
        rest |= words[w] & -<u64>(rest == 0)
        bits[i] = 64 * w + lowest(rest)
        rest &= rest - 1
        filled &= filled - (rest == 0)
    return count


@cython.final
cdef class Stage:
    """To make one: `fill` all its `size` tiles, call `rank`, and then `add_parents` to all the tiles."""

    cdef Paths paths
    cdef Buffer groups, tiles, counts  # arrays of Group, of Tile, and of path counts by rank
    cdef int pegs
    cdef readonly int limbs  # the 64-bit words of a path count
    cdef readonly size_t size, positions

    def __cinit__(self, Paths paths not None, int pegs):
        cdef size_t count = (paths.bitmap.tiles + 63) // 64, g
        cdef const u64* pegs_in = <u64*>paths.pegs_in.data
        cdef u64 held, i
        self.paths, self.pegs, self.groups = paths, pegs, Buffer(paths.budget, count * sizeof(Group))
        cdef Group* groups = <Group*>self.groups.data
        for g in range(count):
            held = 0
            for i in range(64):
                held |= (pegs_in[64 * g + i] >> pegs & 1) << i
            groups[g] = Group(held, self.size + 1)
            self.size += popcount(held)
        self.tiles = Buffer(paths.budget, (self.size + 1) * sizeof(Tile), zeroed=True)
        cdef Tile* tile = <Tile*>self.tiles.data + 1
        for g in range(count):
            held = groups[g].held
            while held:
                tile.number = 64 * g + lowest(held)
                tile += 1
                held &= held - 1

    def fill(self, size_t first, size_t end):
        """Copies the positions that have the stage's number of pegs out of the bitmap."""
        cdef const u64* words = self.paths.bitmap.words
        cdef u16[TILE_POSITIONS] bits
        cdef Tile* tile
        cdef u64 origin, belongs
        cdef size_t place, i
        with nogil:
            for place in range(first + 1, min(end, self.size) + 1):
                tile = <Tile*>self.tiles.data + place
                prefetch(words + tile[min(<size_t>8, self.size - place)].number * TILE_WORDS)
                origin = first_position(self.paths, tile.number)
                for i in range(list_bits(words + tile.number * TILE_WORDS, bits)):
                    belongs = popcount(origin ^ self.paths.changes[bits[i]]) == self.pegs
                    tile.words[bits[i] // 64] |= belongs << bits[i] % 64
                for i in range(<size_t>TILE_WORDS):
                    tile.before[i] = tile.rank
                    tile.rank += popcount(tile.words[i])  # for now, the tile's number of positions

    def rank(self, int limbs, start=None):
        """Makes room for the path counts. They are 0, except that the position `start` has one path."""
        cdef Tile* tiles = <Tile*>self.tiles.data
        cdef size_t place, count
        for place in range(1, self.size + 1):
            count, tiles[place].rank = tiles[place].rank, self.positions + 1
            self.positions += count
        self.limbs = limbs
        self.counts = Buffer(self.paths.budget, (<u64>self.positions + 1) * limbs * sizeof(u64), zeroed=True)
        place = 0 if start is None else rank_at(self, index_of(self.paths.bitmap, start))
        if place:
            (<u64*>self.counts.data)[place * limbs] = 1

    def add_parents(self, Stage parents not None, size_t first, size_t end):
        """Counts the paths to these tiles' positions. Returns the OR of those counts' top limbs."""
        cdef u64[BATCH + MAX_LINES] indices, ranks
        cdef u16[TILE_POSITIONS] bits
        cdef const Geometry* geometry = &self.paths.bitmap.layout.geometry
        cdef const Family* family
        cdef const Tile* tiles = <Tile*>self.tiles.data
        cdef size_t count = 0, place, i
        cdef u64 origin, index, lines, empty, rank, top = 0
        cdef int f
        if first >= min(end, self.size) or parents.limbs > self.limbs:
            raise ValueError("not a part of the next stage")
        rank = tiles[first + 1].rank
        with nogil:
            for place in range(first + 1, min(end, self.size) + 1):
                origin = first_position(self.paths, tiles[place].number)
                for i in range(list_bits(&tiles[place].words[0], bits)):
                    index = tiles[place].number << TILE_BITS | bits[i]
                    empty = ~(origin ^ self.paths.changes[bits[i]])
                    for f in range(geometry.family_count):
                        family = &geometry.family[f]
                        lines = playable(family, empty)  # the jumps that can be taken back
                        while lines:
                            indices[count] = index ^ self.paths.flips[family.line[lowest(lines)]]
                            ranks[count] = rank
                            count += 1
                            lines &= lines - 1
                    if count >= BATCH:
                        add_batch(self, parents, indices, ranks, count)
                        count = 0
                    rank += 1
            add_batch(self, parents, indices, ranks, count)
            for i in range(tiles[first + 1].rank, rank):
                top |= (<u64*>self.counts.data)[(i + 1) * self.limbs - 1]
        return top

    def join(self, Stage other not None, SymmetryGroup group not None, int turn, size_t first, size_t end):
        """Over these tiles, sums each position's path count times its turned complement's in `other`."""
        cdef u64[BATCH + TILE_POSITIONS] indices
        cdef u64[MAX_SYMMETRIES] images
        cdef u16[TILE_POSITIONS] bits
        cdef const Tile* tiles = <Tile*>self.tiles.data
        cdef size_t count = 0, place, i
        cdef u64 origin, full = <u64>group.layout.geometry.holes
        cdef u128 product, low = 0, high = 0
        end = min(end, self.size)
        if first >= end or self.limbs != 1 or other.limbs != 1 or not 0 <= turn < group.tables.count:
            raise ValueError("not a part of two stages to join")
        cdef const u64* counts = <u64*>self.counts.data + tiles[first + 1].rank
        with nogil:
            for place in range(first + 1, end + 1):
                origin = full ^ first_position(self.paths, tiles[place].number)
                for i in range(list_bits(&tiles[place].words[0], bits)):
                    images_of(&group.tables, origin ^ self.paths.changes[bits[i]], &images[0])
                    indices[count] = index_of(self.paths.bitmap, images[turn])
                    count += 1
                if count >= BATCH or place == end:
                    find_counts(other, indices, count)
                    for i in range(count):
                        product = <u128>counts[i] * (<u64*>other.counts.data)[indices[i]]
                        low, high = low + <u64>product, high + (product >> 64)
                    counts, count = counts + count, 0
        return (<object>high << 64) + <object>low

    def paths_to(self, u128 pegs):
        """The path count of a position of the bitmap's class."""
        cdef u64 rank = rank_at(self, index_of(self.paths.bitmap, pegs))
        cdef const u64* count = <u64*>self.counts.data + rank * self.limbs
        return int.from_bytes((<char*>count)[: 8 * self.limbs], "little")


cdef inline u64 place_of(const Group* groups, u64 index) noexcept nogil:
    cdef const Group* group = groups + (index >> TILE_BITS + 6)
    cdef u64 held = group.held << (~(index >> TILE_BITS) & 63)  # the tile's bit is now the highest
    return (group.place + popcount(held) - 1) & -(held >> 63)


cdef inline u64 rank_in(const Tile* tile, u64 index) noexcept nogil:
    cdef size_t w = index // 64 % TILE_WORDS
    cdef u64 word = tile.words[w] << (~index & 63)
    return (tile.rank + tile.before[w] + popcount(word) - 1) & -(word >> 63)


cdef u64 rank_at(Stage stage, u64 index) noexcept nogil:
    return rank_in(<Tile*>stage.tiles.data + place_of(<Group*>stage.groups.data, index), index)


cdef void find_counts(Stage stage, u64* indices, size_t count) noexcept nogil:
    """Turns each index into the place of its path count. Each loop fetches the memory for the next."""
    cdef const Group* groups = <Group*>stage.groups.data
    cdef const Tile* tiles = <Tile*>stage.tiles.data
    cdef const u64* counts = <u64*>stage.counts.data
    cdef u64[BATCH + MAX_LINES] places
    cdef size_t limbs = stage.limbs, i
    for i in range(count):
        places[i] = place_of(groups, indices[i])
        prefetch(&tiles[places[i]].words[indices[i] // 64 % TILE_WORDS])
        prefetch(&tiles[places[i]].rank)
    for i in range(count):
        indices[i] = rank_in(tiles + places[i], indices[i]) * limbs
        prefetch(counts + indices[i])


cdef void add_batch(Stage self, Stage parents, u64* indices, const u64* ranks, size_t count) noexcept nogil:
    """Adds the path count of the parent at each index to that of the child with the matching rank."""
    cdef const u64* counts = <u64*>parents.counts.data
    cdef u64* sums = <u64*>self.counts.data
    cdef size_t limbs = self.limbs, parent_limbs = parents.limbs, i, limb
    cdef u128 carry
    find_counts(parents, indices, count)
    if limbs == 1:
        for i in range(count):
            sums[ranks[i]] += counts[indices[i]]
        return
    for i in range(count):
        carry = 0
        for limb in range(limbs):
            carry += sums[ranks[i] * limbs + limb]
            carry += counts[indices[i] + limb] if limb < parent_limbs else 0
            sums[ranks[i] * limbs + limb] = <u64>carry
            carry >>= 64
