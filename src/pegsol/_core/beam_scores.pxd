# Four ways in which a beam scores children. Lower is better, and no proof rests on a score.
#
# `expand` gives the plain score: the cost of each peg's hole, less a reward for each pair of pegs that touch.
# A beam that seeks few moves then calls `charge_moves`, which adds to that, or `appraise`, which replaces it.
#
# A beam that learns to meet another calls `add_patterns`. `guides.pyx` explains that method.
# Each position of the level carries its tuples' indices, and a child is scored by the few that change.
# A backward beam plays on complements. Its indices are those of the true position, so both share one table.

from libc.string cimport memcpy, memset

from pegsol._core.beam_level cimport (
    ANY_SPREAD, JUMP_BITS, Child, Level, jump_of, landing_of, parent_of, poll_at,
)
from pegsol._core.bits cimport i16, i32, lowest, mix, popcount, u16, u64, u128, word
from pegsol._core.budget cimport Budget
from pegsol._core.geometry cimport BitJump, Family, Geometry, jump_at, playable
from pegsol._core.guides cimport Meeting, count_patterns, weights_at
from pegsol._core.network cimport MOVE, Model, Sight, onward_index, stage_of, value_after, weigh
from pegsol._core.tuples cimport Tuples, flip, line_item, look

cdef enum:
    TOUCHING = 1024  # the reward for a pair of pegs that touch, and the unit of all other costs
    POLL_EVERY = 2048  # parents
    SMALL_LEVEL = 64  # positions. A level this small is expanded sooner than the clock is read


cdef struct Effect:
    # A jump changes the plain score by `change`, and by TOUCHING for each pair of pegs that it parts.
    # Those pairs are counted on the holes around the jump.
    u128 once  # the holes that count 1: if they hold a peg, or for those in `empty`, if they do not
    u128 twice  # the holes whose peg counts 1 more
    u128 empty
    i32 change


cdef struct Costs:
    i32 move  # for beginning a move
    i32 full_region  # for each Merson region that is full, since it will take a move of its own to open
    const u128* region_at  # for each bit, the region that holds it, or 0


cdef inline i32 plain_score(const Geometry* geometry, const i32* cost, u128 pegs) noexcept nogil:
    cdef i32 score = 0
    cdef int bit
    while pegs:
        bit = lowest(pegs)
        pegs &= pegs - 1
        score += cost[bit] - TOUCHING * popcount(pegs & geometry.neighbours[bit])
    return score


cdef inline Effect effect_of(const Geometry* geometry, const i32* cost, const BitJump* jump) noexcept nogil:
    cdef const u128* neighbours = &geometry.neighbours[0]
    cdef u128 source = neighbours[jump.source], over = neighbours[jump.over], target = neighbours[jump.target]
    cdef u128 empty = target & ~(source | over), twice = source & over & ~target
    cdef i32 change = cost[jump.target] - cost[jump.source] - cost[jump.over] - TOUCHING * popcount(empty)
    return Effect(source ^ over ^ target | twice, twice, empty, change)


cdef inline Py_ssize_t expand(
    const Level* level, const Geometry* geometry, const Effect* effects, bint has_twice, Budget budget, word _
) except -1 nogil:
    """Lists a level's children with their plain scores, and returns how many there are.

    `has_twice` says whether any effect has such holes. On the square lattice none has.
    """
    cdef const Family* families = geometry.family
    cdef const Family* family
    cdef const Effect* effect
    cdef Child* child = level.children
    cdef word pegs, lines
    cdef i32 parent_score, parted, score, spread = level.spread, too_high = 2 * ANY_SPREAD
    cdef int family_count = geometry.family_count, f, jump
    cdef size_t i
    for i in range(level.size):
        if i % POLL_EVERY == 0 and (level.size > SMALL_LEVEL or level.depth == 0):
            budget.poll()
        pegs, parent_score = (<const word*>level.positions)[i], level.scores[i]
        for f in range(family_count):
            family = &families[f]
            lines = playable(family, pegs)
            while lines:
                jump = jump_at(family, pegs, lowest(lines))
                lines &= lines - 1
                effect = &effects[jump]
                parted = popcount((pegs ^ <word>effect.empty) & <word>effect.once)
                if has_twice:
                    parted += popcount(pegs & <word>effect.twice)
                score = parent_score + effect.change + TOUCHING * parted
                child[0] = Child(score, i << JUMP_BITS | jump)
                child += score < too_high
                too_high = min(too_high, score + spread)
    return child - level.children


cdef inline int charge_moves(Level level, size_t count, Costs costs, Budget budget, word _) except -1 nogil:
    """Adds to each child's score the cost of beginning a move, and of filling or opening a region."""
    cdef const BitJump* jump
    cdef word pegs, left, entered
    cdef size_t i, parent
    cdef int begins, opened, filled
    for i in range(count):
        poll_at(budget, i)
        parent, jump = parent_of(level.children[i].origin), &level.jumps[jump_of(level.children[i].origin)]
        pegs = (<const word*>level.positions)[parent]
        left, entered = <word>costs.region_at[jump.source], <word>costs.region_at[jump.target]
        begins = landing_of(&level, parent) != jump.source
        opened = (left != 0) & (left & ~pegs == 0)
        filled = (entered != 0) & (entered & ~(pegs ^ <word>jump.holes) == 0) & (not level.is_last)
        level.children[i].score += costs.move * begins + costs.full_region * (filled - opened)
    return 0


cdef inline int appraise(Level level, size_t count, Model* model, Budget budget, word _) except -1 nogil:
    """Scores each child by the moves made so far, plus the moves that a network expects are left."""
    cdef Child* children = level.children
    cdef Sight sight
    cdef word pegs = 0
    cdef size_t parent = level.size, i
    cdef int landed = -1, jump
    cdef i32 made = 0  # the parent's score, without what the network expected of the parent
    for i in range(count):
        if i % (4 * POLL_EVERY) == 0:
            budget.poll()
        if parent_of(children[i].origin) != parent:
            parent = parent_of(children[i].origin)
            pegs, landed = (<const word*>level.positions)[parent], landing_of(&level, parent)
            look(&model.tuples, pegs, sight.index)
            if level.depth:
                made = level.scores[parent] - weigh(model, level.depth, &sight)
                made -= stage_of(model, level.depth)[onward_index(model, pegs, landed)]
            weigh(model, level.depth + 1, &sight)
        jump = jump_of(children[i].origin)
        children[i].score = made + MOVE * (level.jumps[jump].source != landed)
        if not level.is_last:
            children[i].score += value_after(model, level.depth + 1, &sight, pegs, jump)
    return 0


cdef enum:
    MEMO_BITS = 12  # of a place in the table of memos
    MOST_GAIN = 32767


cdef struct Memo:
    # What one jump does to the score, with certain pegs around its line.
    u16 check  # some bits of the hash that the memo's place does not give
    i16 change  # of the score


cdef struct Patterns:
    u16* indices  # of the level's positions, one after another
    u16* following  # room for those of the next level
    Memo* memos
    bint backward


cdef inline void see_starts(Meeting meeting, Patterns* patterns, Level level, word holes) noexcept nogil:
    cdef size_t i
    cdef word pegs
    for i in range(level.size):
        pegs = (<const word*>level.positions)[i]
        if patterns.backward:
            pegs ^= holes
        look(&meeting.tuples, pegs, patterns.indices + i * meeting.tuples.count)
    count_patterns(meeting, patterns.backward, 0, patterns.indices, level.size)


cdef inline void enter_stage(Meeting meeting, const Patterns* patterns, Level level) noexcept nogil:
    """Weighs the level's positions by the table of their children, if that is another table."""
    cdef const i16* old = weights_at(meeting, patterns.backward, level.depth)
    cdef const i16* new = weights_at(meeting, patterns.backward, level.depth + 1)
    cdef const u16* index = patterns.indices
    cdef size_t i
    cdef int t
    cdef i32 change
    if old == new and level.depth:
        return
    memset(patterns.memos, 0, sizeof(Memo) << MEMO_BITS)
    for i in range(level.size):
        change = 0
        for t in range(meeting.tuples.count):
            change += new[index[t]] - (old[index[t]] if level.depth else 0)
        level.scores[i] += change if patterns.backward else -change
        index += meeting.tuples.count


cdef inline void add_patterns(
    Meeting meeting, Patterns patterns, Level level, size_t count, word _
) noexcept nogil:
    """The forward beam seeks weight, and the backward beam avoids it.

    What a jump gains depends only on the pegs around its line, and a level's positions have most of those in
    common. So a small hash table remembers the gains. A rare false hit only misjudges one child.
    """
    cdef const i16* weights = weights_at(meeting, patterns.backward, level.depth + 1)
    cdef const u128* around = &meeting.around[0]
    cdef size_t size = meeting.tuples.count, parent, i
    cdef Memo* memo
    cdef u64 code, scatter = 0x9E3779B97F4A7C15ULL
    cdef int jump
    cdef i32 gain
    for i in range(count):
        parent, jump = parent_of(level.children[i].origin), jump_of(level.children[i].origin)
        code = mix((<const word*>level.positions)[parent] & <word>around[jump >> 1]) ^ <u64>jump * scatter
        memo = &patterns.memos[code >> (64 - MEMO_BITS)]
        if memo.check != <u16>(code >> 32 | 1):
            gain = gain_of(&meeting.tuples, weights, patterns.indices + parent * size, line_item(jump))
            memo[0] = Memo(<u16>(code >> 32 | 1), gain if patterns.backward else -gain)
        level.children[i].score += memo.change


cdef inline i32 gain_of(const Tuples* tuples, const i16* weights, const u16* index, int line) noexcept nogil:
    cdef Py_ssize_t gain = 0  # as an i32, GCC would vectorise the loop, and that is slower
    cdef size_t before
    cdef int i
    for i in range(tuples.first_flip[line], tuples.first_flip[line + 1]):
        before = index[tuples.flips[i].tuple]
        gain += weights[before ^ tuples.flips[i].bits] - weights[before]
    return max(-MOST_GAIN, min(gain, <Py_ssize_t>MOST_GAIN))


cdef inline void follow(Meeting meeting, Patterns* patterns, Level level) noexcept nogil:
    """Finds the indices of a level that has just been made, and counts its patterns."""
    cdef size_t size = meeting.tuples.count, i
    cdef u16* index = patterns.following
    for i in range(level.size):
        memcpy(index, patterns.indices + parent_of(level.origins[i]) * size, size * sizeof(u16))
        flip(&meeting.tuples, line_item(jump_of(level.origins[i])), index)
        index += size
    patterns.indices, patterns.following = patterns.following, patterns.indices
    count_patterns(meeting, patterns.backward, level.depth, patterns.indices, level.size)


cdef inline void end_run(Meeting meeting, const Patterns* patterns, Level level) noexcept nogil:
    """A beam that died out stands for the later levels by its last one."""
    cdef int depth
    for depth in range(level.depth + 1, meeting.length + 1):
        count_patterns(meeting, patterns.backward, depth, patterns.indices, level.size)
