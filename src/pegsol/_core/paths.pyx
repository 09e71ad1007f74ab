"""Counts the paths through a bitmap's positions, one number of pegs after another, with no hashing.

The positions are listed by their number of pegs, then by their tile of the bitmap, and then by their bit
in that tile. A position's *rank* is its place in that list, and a `Stage` has the path counts of the ranks
with one number of pegs. A jump along one line leads from a whole tile to one other tile. So a tile gathers
its parents' counts tile by tile, and no single parent is ever looked up.

Each call takes a part of the work and does not poll. Threads may work on different parts at once.
"""

cimport cython

from pegsol._core.bitmap cimport MAX_INDEX_BITS, TILE_BITS, TILE_POSITIONS, TILE_WORDS
from pegsol._core.bitmap cimport Bitmap, change_of, index_of
from pegsol._core.bits cimport MAX_LINES, MAX_SYMMETRIES, lowest, popcount, prefetch, u16, u64, u128
from pegsol._core.budget cimport Budget, Buffer
from pegsol._core.geometry cimport BitJump, Family, playable
from pegsol._core.symmetry cimport SymmetryGroup, images_of

cdef enum:
    PEG_COUNTS = 64  # a position has 0 to 63 pegs
    PART_TILES = 1 << 14  # of the bitmap, that one call lists
    BATCH = 256  # look-ups that are made together, so that their waits for memory overlap
    MOST_LIMBS = 8  # 64-bit words of a path count: 11 bits for each of 46 jumps


cdef struct Tile:
    # The positions with one number of pegs in one tile of the bitmap. They end where the next Tile's begin.
    u64 rank  # of the first
    u64 number  # of the tile, in the bitmap


cdef struct Group:
    u64 held  # a bit for each of 64 tiles of the bitmap: whether there is a Tile for it
    u64 place  # of the first such Tile. Place 0 has an empty one


cdef struct Cursor:
    u64 place, rank  # of the next Tile, and of the next position


cdef struct Line:
    u64 flips  # what a jump along the line changes in an index
    u64 middle  # the hole that is jumped over


cdef struct Source:
    u64 first, end  # the ranks of a Tile of parents. Until it has been fetched, `first` is the Tile's place
    Line line


@cython.final
cdef class Paths:
    """To list the positions with `fewest` pegs or more: `tally` all `parts`, `make_room`, and `fill` all."""

    cdef Bitmap bitmap
    cdef Budget budget
    cdef readonly size_t parts
    cdef int fewest
    cdef Buffer cursors  # for each number of pegs and each part: first its size, and then where it begins
    cdef Buffer tiles, bits  # a Tile for each place, and a u16 for each rank
    cdef Buffer groups  # for each number of pegs from `fewest`, a Group for every 64 tiles of the bitmap
    cdef Cursor starts[PEG_COUNTS + 1]  # of each number of pegs
    cdef u64 changes[TILE_POSITIONS]  # from a tile's first position to each other
    cdef u64 by_byte[5][256]  # what each byte of a tile's number changes in its first position
    cdef Line lines[MAX_LINES]

    def __cinit__(self, Bitmap bitmap not None, Budget budget not None, int fewest):
        cdef const BitJump* jump
        cdef u64 index
        cdef int i
        if bitmap.layout.wide or popcount(bitmap.layout.geometry.holes) >= PEG_COUNTS or fewest < 0:
            raise ValueError("too many holes")
        self.bitmap, self.budget, self.fewest = bitmap, budget, fewest
        self.parts = (bitmap.tiles - 1) // PART_TILES + 1
        self.cursors = Buffer(budget, self.parts * PEG_COUNTS * sizeof(Cursor), zeroed=True)
        for i in range(TILE_POSITIONS):
            self.changes[i] = <u64>change_of(bitmap, i)
        for i in range(5 * 256):
            index = <u64>(i % 256) << 8 * (i // 256) + TILE_BITS
            self.by_byte[i // 256][i % 256] = <u64>change_of(bitmap, index % (<u64>1 << MAX_INDEX_BITS))
        for i in range(bitmap.layout.geometry.jump_count // 2):
            jump = &bitmap.layout.geometry.jump[2 * i]
            self.lines[i] = Line(index_of(bitmap, jump.holes), <u64>1 << jump.over)

    def tally(self, size_t part):
        with nogil:
            list_part(self, part, False)

    def make_room(self):
        cdef Cursor* cursors = <Cursor*>self.cursors.data
        cdef Cursor at = Cursor(2, 0), size  # places 0 and 1 bound the empty Tile
        cdef size_t part
        cdef int pegs, holes = popcount(self.bitmap.layout.geometry.holes)
        for pegs in range(PEG_COUNTS):
            self.starts[pegs] = at
            for part in range(self.parts):
                size, cursors[part * PEG_COUNTS + pegs] = cursors[part * PEG_COUNTS + pegs], at
                at = Cursor(at.place + size.place, at.rank + size.rank)
        self.starts[PEG_COUNTS] = at
        self.tiles = Buffer(self.budget, (at.place + 1) * sizeof(Tile), zeroed=True)
        self.bits = Buffer(self.budget, (at.rank + 1) * sizeof(u16), zeroed=True)
        cdef u64 groups = (holes + 1 - self.fewest) * ((self.bitmap.tiles + 63) // 64)
        self.groups = Buffer(self.budget, groups * sizeof(Group), zeroed=True)
        (<Tile*>self.tiles.data)[at.place].rank = at.rank

    def fill(self, size_t part):
        with nogil:
            list_part(self, part, True)


cdef inline void list_part(Paths self, size_t part, bint writes) noexcept nogil:
    """Moves the part's cursors past its positions. If `writes`, it also lists those positions."""
    cdef Cursor* cursors = <Cursor*>self.cursors.data + part * PEG_COUNTS
    cdef Cursor* at
    cdef Group* group
    cdef u16[TILE_POSITIONS] bits
    cdef u64[PEG_COUNTS] ranks
    cdef u64 origin, found, wanted = ~<u64>0 << self.fewest
    cdef size_t number, i
    cdef int pegs
    for pegs in range(PEG_COUNTS):
        ranks[pegs] = cursors[pegs].rank
    for number in range(part * PART_TILES, min((part + 1) * PART_TILES, self.bitmap.tiles)):
        origin, found = first_position(self, number), 0
        for i in range(list_bits(self.bitmap.words + number * TILE_WORDS, bits)):
            pegs = popcount(origin ^ self.changes[bits[i]])
            found |= <u64>1 << pegs
            if writes and pegs >= self.fewest:
                (<u16*>self.bits.data)[ranks[pegs]] = bits[i]
            ranks[pegs] += 1
        found &= wanted
        while found:
            pegs, found = lowest(found), found & found - 1
            at = &cursors[pegs]
            if writes:
                (<Tile*>self.tiles.data)[at.place] = Tile(at.rank, number)
                group = groups_of(self, pegs) + number // 64
                group.place = group.place if group.held else at.place
                group.held |= <u64>1 << number % 64
            at[0] = Cursor(at.place + 1, ranks[pegs])


cdef inline Group* groups_of(Paths paths, int pegs) noexcept nogil:
    return <Group*>paths.groups.data + (pegs - paths.fewest) * ((paths.bitmap.tiles + 63) // 64)


cdef inline u64 place_of(const Group* groups, u64 number) noexcept nogil:
    cdef const Group* group = groups + number // 64
    cdef u64 held = group.held << (~number & 63)  # the tile's bit is now the highest
    return (group.place + popcount(held) - 1) & -(held >> 63)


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
    """The path counts for one number of pegs. They begin as 0, but the position `start` has one path."""

    cdef Paths paths
    cdef Buffer counts  # of `limbs` words each, by rank
    cdef Cursor start
    cdef const Group* groups
    cdef readonly size_t limbs, size, positions  # `size` counts its Tiles

    def __cinit__(self, Paths paths not None, int pegs, size_t limbs, start=None):
        if not paths.fewest <= pegs < PEG_COUNTS or not 0 < limbs <= MOST_LIMBS:
            raise ValueError("not a stage of these paths")
        self.paths, self.limbs = paths, limbs
        self.groups, self.start = groups_of(paths, pegs), paths.starts[pegs]
        self.size = paths.starts[pegs + 1].place - self.start.place
        self.positions = paths.starts[pegs + 1].rank - self.start.rank
        self.counts = Buffer(paths.budget, (<u64>self.positions + 1) * limbs * sizeof(u64), zeroed=True)
        if start is not None:
            count_at(self, index_of(paths.bitmap, start))[0] = 1

    def add_parents(self, Stage parents not None, size_t first, size_t end):
        """Counts the paths to these Tiles' positions. Returns the OR of those counts' top limbs."""
        cdef Source[BATCH + MAX_LINES] sources
        cdef size_t[BATCH + 1] ends  # of each Tile's sources
        cdef const Tile* tiles = <Tile*>self.paths.tiles.data + self.start.place
        cdef size_t taken, count, i
        cdef u64 top = 0
        if parents.limbs > self.limbs:
            raise ValueError("not the next stage")
        end, ends[0] = min(end, self.size), 0
        with nogil:
            while first < end:
                taken = 0
                while first + taken < end and taken < BATCH and ends[taken] < BATCH:
                    count = list_sources(parents, &tiles[first + taken], &sources[ends[taken]])
                    ends[taken + 1] = ends[taken] + count
                    taken += 1
                fetch(parents, sources, ends[taken])
                for i in range(taken):
                    top |= gather(self, parents, &tiles[first + i], &sources[ends[i]], ends[i + 1] - ends[i])
                first += taken
        return top

    def join(self, Stage other not None, SymmetryGroup group not None, int turn, size_t first, size_t end):
        """Over these Tiles, sums each position's path count times its turned complement's in `other`."""
        cdef u64[BATCH + TILE_POSITIONS] indices
        cdef Source[BATCH + TILE_POSITIONS] sources
        cdef u64[MAX_SYMMETRIES] images
        cdef const Tile* tiles = <Tile*>self.paths.tiles.data + self.start.place
        cdef const u16* bits = <u16*>self.paths.bits.data
        cdef size_t count = 0, place, i
        cdef u64 origin, rank, full = <u64>group.layout.geometry.holes
        cdef u128 product, low = 0, high = 0
        end = min(end, self.size)
        if first >= end or self.limbs != 1 or other.limbs != 1 or not 0 <= turn < group.tables.count:
            raise ValueError("not a part of two stages to join")
        cdef const u64* counts = count_of(self, tiles[first].rank)
        with nogil:
            for place in range(first, end):
                origin = full ^ first_position(self.paths, tiles[place].number)
                for rank in range(tiles[place].rank, tiles[place + 1].rank):
                    images_of(&group.tables, origin ^ self.paths.changes[bits[rank]], &images[0])
                    indices[count] = index_of(self.paths.bitmap, images[turn])
                    sources[count].first = place_of(other.groups, indices[count] >> TILE_BITS)
                    prefetch(<Tile*>self.paths.tiles.data + sources[count].first)
                    count += 1
                if count >= BATCH or place + 1 == end:
                    fetch(other, sources, count)
                    for i in range(count):
                        product = <u128>counts[i] * count_among(other, sources[i], indices[i])[0]
                        low, high = low + <u64>product, high + (product >> 64)
                    counts, count = counts + count, 0
        return (<object>high << 64) + <object>low

    def paths_to(self, u128 pegs):
        """The path count of a position of the bitmap's class."""
        cdef const u64* count = count_at(self, index_of(self.paths.bitmap, pegs))
        return int.from_bytes((<char*>count)[: 8 * self.limbs], "little")


cdef inline u64* count_of(Stage stage, u64 rank) noexcept nogil:
    return <u64*>stage.counts.data + (rank - stage.start.rank) * stage.limbs


cdef inline u64* count_among(Stage stage, Source source, u64 index) noexcept nogil:
    """The count of a position, given its Tile. A position that the stage lacks has a spare count of 0."""
    cdef u64 rank
    for rank in range(source.first, source.end):
        if (<u16*>stage.paths.bits.data)[rank] == index % TILE_POSITIONS:
            return count_of(stage, rank)
    return count_of(stage, stage.start.rank + stage.positions)


cdef u64* count_at(Stage stage, u64 index) noexcept nogil:
    cdef Source source
    source.first = place_of(stage.groups, index >> TILE_BITS)
    fetch(stage, &source, 1)
    return count_among(stage, source, index)


cdef size_t list_sources(Stage parents, const Tile* tile, Source* sources) noexcept nogil:
    """Lists the Tiles of `parents` from which a jump may lead to one of this Tile's positions."""
    cdef const u16* bits = <u16*>parents.paths.bits.data
    cdef const Family* family
    cdef Line line
    cdef u64 empty = ~first_position(parents.paths, tile.number), lines, place, rank
    cdef size_t count = 0
    cdef int f
    for f in range(parents.paths.bitmap.layout.geometry.family_count):
        family, lines = &parents.paths.bitmap.layout.geometry.family[f], 0
        for rank in range(tile[0].rank, tile[1].rank):  # the jumps that can be taken back
            lines |= playable(family, empty ^ parents.paths.changes[bits[rank]])
        while lines:
            line = parents.paths.lines[family.line[lowest(lines)]]
            lines &= lines - 1
            place = place_of(parents.groups, tile.number ^ line.flips >> TILE_BITS)
            prefetch(<Tile*>parents.paths.tiles.data + place)
            sources[count].first, sources[count].line = place, line
            count += place != 0
    return count


cdef inline void fetch(Stage stage, Source* sources, size_t count) noexcept nogil:
    """Turns each source's place into its ranks, and asks for their memory."""
    cdef const Tile* tile
    cdef size_t i
    for i in range(count):
        tile = <Tile*>stage.paths.tiles.data + sources[i].first
        sources[i].first, sources[i].end = tile[0].rank, tile[1].rank
        prefetch(<u16*>stage.paths.bits.data + tile.rank)
        prefetch(count_of(stage, max(tile[0].rank, stage.start.rank)))


cdef u64 gather(Stage self, Stage parents, const Tile* tile, Source* sources, size_t count) noexcept nogil:
    """Counts the paths to one Tile's positions, and returns the OR of their top limbs."""
    if self.limbs == 1:  # given as constants, these let the compiler make a far quicker loop
        return gather_limbs(self, 1, parents, 1, tile, sources, count)
    return gather_limbs(self, self.limbs, parents, parents.limbs, tile, sources, count)


cdef inline u64 gather_limbs(
    Stage self, size_t limbs, Stage parents, size_t parent_limbs,
    const Tile* tile, Source* sources, size_t count,
) noexcept nogil:
    """Every parent adds its count to the sum at the bit that the line's XOR leads to.

    Sums at bits that are not the Tile's are never read. Of the XORs that take a peg away, only 101 to 010 is
    no jump, and only that one leaves a peg in the middle.
    """
    cdef u64[TILE_POSITIONS * MOST_LIMBS] sums
    cdef const u16* bits = <u16*>self.paths.bits.data
    cdef const u64* changes = &self.paths.changes[0]
    cdef u64* counts
    cdef u64 origin = first_position(self.paths, tile.number), rank, is_jump, top = 0
    cdef size_t bit, limb, i
    for rank in range(tile[0].rank, tile[1].rank):
        for limb in range(limbs):
            sums[bits[rank] * limbs + limb] = 0
    for i in range(count):
        counts = count_of(parents, sources[i].first)
        for rank in range(sources[i].first, sources[i].end):
            bit = bits[rank] ^ sources[i].line.flips % TILE_POSITIONS
            is_jump = (origin ^ changes[bit]) & sources[i].line.middle == 0
            add(&sums[bit * limbs], limbs, counts, parent_limbs, -is_jump)
            counts += parent_limbs
    counts = count_of(self, tile.rank)
    for rank in range(tile[0].rank, tile[1].rank):
        for limb in range(limbs):
            counts[limb] = sums[bits[rank] * limbs + limb]
        top |= counts[limbs - 1]
        counts += limbs
    return top


cdef inline void add(u64* total, size_t limbs, const u64* count, size_t count_limbs, u64 mask) noexcept nogil:
    cdef u128 carry = 0
    cdef size_t limb
    for limb in range(limbs):
        carry += <u128>total[limb] + (count[limb] & mask if limb < count_limbs else 0)
        total[limb], carry = <u64>carry, carry >> 64
