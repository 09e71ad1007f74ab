# How a beam that learns to meet another adds to the plain score. `meeting.pyx` explains the method.
#
# Each position of the level carries its tuples' indices, and a child is scored by the few that change.
# A backward beam plays on complements. Its indices are those of the true position, so both share one table.

from libc.string cimport memcpy, memset

from pegsol._core.beam_level cimport Level, jump_of, parent_of
from pegsol._core.bits cimport i16, i32, mix, u16, u64, u128, word
from pegsol._core.meeting cimport Meeting, count_patterns, weights_at
from pegsol._core.tuples cimport Tuples, flip, line_item, look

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
