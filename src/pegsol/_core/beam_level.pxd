# One level of a beam: its positions, which all have the same number of pegs, their children, and the choice
# among those. Each function that chooses takes the first `count` children of a level, moves those that it
# keeps to the front, and returns how many it kept.

from libc.string cimport memset

from pegsol._core.bits cimport i32, lowest, mix, rotate, u32, u64, word
from pegsol._core.budget cimport Budget, Buffer
from pegsol._core.geometry cimport BitJump, Ends, Geometry, is_goal, mark_change, playable, takes_kept
from pegsol._core.symmetry cimport ImageTables, canonical

cdef enum:
    JUMP_BITS = 12  # an *origin* says where a position came from: its parent's index << JUMP_BITS | the jump
    LONG_LOOP = 1 << 16  # children between two polls of the budget
    ANY_SPREAD = 1 << 29  # a `spread` that leaves out no child


cdef struct Child:
    i32 score  # lower is better
    u32 origin


cdef struct Level:
    const BitJump* jumps
    const Geometry* keeping  # NULL, unless a peg is kept
    void* positions  # words of the board's width
    i32* scores  # of the positions, less the score of the first
    const u32* origins  # of the positions, or NULL for the starts
    size_t size  # the number of positions
    Child* children
    i32 spread  # `expand` leaves out a child that scores this much more than the best before it
    int depth  # the jumps made so far
    bint is_last  # the children are at the problem's full length


cdef inline size_t parent_of(u32 origin) noexcept nogil:
    return origin >> JUMP_BITS


cdef inline int jump_of(u32 origin) noexcept nogil:
    return origin % (1 << JUMP_BITS)


cdef inline int landing_of(const Level* level, size_t parent) noexcept nogil:
    """The bit where the jump that led to one of the level's positions ended, or -1 for a start."""
    return level.jumps[jump_of(level.origins[parent])].target if level.origins else -1


cdef inline word position_of(const Level* level, Child child, word _) noexcept nogil:
    cdef word pegs = (<const word*>level.positions)[parent_of(child.origin)]
    if level.keeping:
        pegs ^= mark_change(level.keeping, pegs, jump_of(child.origin))
    return pegs ^ <word>level.jumps[jump_of(child.origin)].holes


cdef inline int poll_at(Budget budget, size_t child) except -1 nogil:
    return budget.poll() if child % LONG_LOOP == LONG_LOOP - 1 else 0


cdef enum:
    MAX_BINS = 2048  # of the histogram of scores


cdef struct Way:
    # A slot of the hash table in `drop_longer_ways`.
    u32 check  # some bits of the hash that the slot's number does not give. They are never 0
    u32 place  # among the children kept


cdef inline size_t drop_kept_peg_taken(Level level, size_t count, word _) noexcept nogil:
    cdef const word* positions = <const word*>level.positions
    cdef size_t kept = 0, i
    cdef Child child
    for i in range(count):
        child = level.children[kept] = level.children[i]
        kept += not takes_kept(level.keeping, positions[parent_of(child.origin)], jump_of(child.origin))
    return kept


cdef inline size_t keep_best_goal(Level level, size_t count, const Ends* goal, word _) noexcept nogil:
    """Keeps the best child that is a goal. If no child is one, it returns 0 and changes nothing."""
    cdef Child* children = level.children
    cdef bint found = False
    cdef size_t i
    for i in range(count):
        if is_goal(goal, position_of(&level, children[i], _)):
            if not found or children[i].score < children[0].score:
                children[0], found = children[i], True
    return found


cdef inline Py_ssize_t keep_best(Child* children, size_t count, size_t room, Budget budget) except -1 nogil:
    """Keeps the `room` children with the lowest scores. A histogram finds the cut without sorting."""
    if count <= room:
        return count
    cdef u32[MAX_BINS] histogram
    cdef i32 least = children[0].score, most = least
    cdef size_t bins = min(<size_t>MAX_BINS, 16 + count), kept = 0, shift = 0, cut = 0, place, i
    for i in range(count):
        least, most = min(least, children[i].score), max(most, children[i].score)
    cdef Py_ssize_t low = least  # as an i32, GCC would keep it in a vector register for the loops below
    while <size_t>((most - low) >> shift) >= bins:
        shift += 1
    memset(histogram, 0, bins * sizeof(u32))
    if count > LONG_LOOP:
        budget.poll()
    for i in range(count):
        histogram[(children[i].score - low) >> shift] += 1
    while histogram[cut] < room:
        room -= histogram[cut]
        cut += 1
    if count > LONG_LOOP:
        budget.poll()
    i = 0
    while room:  # the bins below the cut are kept whole, and of the bin at the cut, the first `room` children
        place = (children[i].score - low) >> shift
        children[kept] = children[i]
        kept += place <= cut
        room -= place == cut
        i += 1
    low += cut << shift
    for i in range(i, count):
        children[kept] = children[i]
        kept += children[i].score < low
    return kept


cdef inline Py_ssize_t drop_repeats(
    Level level, size_t count, const ImageTables* tables, Buffer memory, word _
) except -1 nogil:
    """Drops a child if a hash table in `memory` shows that its position came before.

    The table forgets on a collision, so a few repeats stay. With `tables`, symmetric positions are repeats.
    """
    cdef word* seen = <word*>memory.data
    cdef int shift = 64 - lowest(<u64>(memory.size // sizeof(word)))
    cdef size_t kept = 0, first = 0, i
    cdef word key
    while first < count:
        if first:
            memory.budget.poll()
        for i in range(first, min(first + LONG_LOOP, count)):
            key = position_of(&level, level.children[i], _)
            if tables:
                key = canonical(tables, key)
            level.children[kept] = level.children[i]
            kept += seen[mix(key) >> shift] != key
            seen[mix(key) >> shift] = key
        first += LONG_LOOP
    return kept


cdef inline Py_ssize_t drop_longer_ways(
    Level level, size_t count, const Geometry* geometry, const ImageTables* tables, Buffer memory, word _
) except -1 nogil:
    """As `drop_repeats`, for a beam that counts moves: of children that are alike, it keeps the best.

    Two children are alike if they have the same position, and the same peg, if any, can go on with its move.
    """
    cdef Child* children = level.children
    cdef Way* seen = <Way*>memory.data
    cdef Way* way
    cdef int shift = 64 - lowest(<u64>(memory.size // sizeof(word))), f, landed
    cdef size_t kept = 0, i
    cdef word pegs, lines, line_ends
    cdef u64 code
    memset(seen, 0, memory.size)
    for i in range(count):
        poll_at(memory.budget, i)
        pegs, line_ends = position_of(&level, children[i], _), 0
        landed = level.jumps[jump_of(children[i].origin)].target
        for f in range(geometry.family_count):
            lines = playable(&geometry.family[f], pegs)
            line_ends |= lines | rotate(lines, -geometry.family[f].end)
        if line_ends >> landed & 1:
            code = mix(mix(pegs) + landed + 1)
        else:
            code = mix(mix(canonical(tables, pegs) if tables else pegs))
        way = &seen[code >> shift]
        if way.check != <u32>(code >> 8 | 1):
            way[0] = Way(<u32>(code >> 8 | 1), kept)
            children[kept] = children[i]
            kept += 1
        elif children[i].score < children[way.place].score:
            children[way.place] = children[i]
    return kept
