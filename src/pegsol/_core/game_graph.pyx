"""The game graph of a small puzzle: every position that it reaches, each rated once from its children.

That gives in one pass what a new puzzle needs: the chance that random play wins, the fewest moves, whether
the solution is unique, and the winning positions. A jump that is known to lose sleeps, as in `depth_first`.
"""

cimport cython
from libc.string cimport memcpy

from pegsol._core.bits cimport MAX_HOLES, lowest, mix, popcount, u8, u16, u64, u128, word
from pegsol._core.budget cimport Budget, Buffer
from pegsol._core.geometry cimport BitJump, Geometry, Layout, is_legal, jump_at, playable, touching

cdef enum:
    LOST = 0  # any higher number is that of a Winner
    TOO_MANY = -2
    FIRST_SLOTS_LOG = 8
    POLL_EVERY = 1 << 14
    MOST_WINNERS = 1 << 30

# A chance of 1, in fixed point. There is room to add up the chances of every jump that a board can have.
cdef u128 CERTAIN = <u128>1 << 115


cdef struct Winner:
    u128 pegs
    u128 chance  # rounded up, so it is never 0
    u128 firsts  # the holes whose pegs can make the first move of a shortest solution
    int next  # the Winner after the first jump of some solution. A goal has LOST
    u16 jump  # that jump
    u8 moves  # the fewest to the goal
    u8 is_unique  # all its solutions have the same jumps, each as often


@cython.final
cdef class GameGraph:
    """It keeps every position that it has rated. `goal` is exactly the last pegs, or 0 for any one peg."""

    cdef Layout layout
    cdef Budget budget
    cdef const Geometry* geometry
    cdef u128 goal
    cdef Buffer table  # a hash table of two words a slot: a position or 0, and LOST or a Winner's number
    cdef int slots_log
    cdef Buffer winners
    cdef int winner_count  # this includes the unused Winner whose number is LOST
    cdef Buffer spare  # empty, unless the table or the winners are moving to larger memory
    cdef Buffer losing  # for each depth and family, the lines whose jump is known to lose
    cdef Buffer balance  # an int for each jump, which is 0 between calls of `same_jumps`
    cdef u64 most  # positions, after which `rate` gives up
    cdef readonly u64 positions  # in the table: all that were reached, except last ones that miss the goal

    def __cinit__(self, Layout layout not None, u128 goal, Budget budget not None):
        self.layout, self.budget, self.geometry = layout, budget, &layout.geometry
        self.goal, self.slots_log, self.winner_count = goal, FIRST_SLOTS_LOG, 1
        self.table = Buffer(budget, (32 if layout.wide else 16) << FIRST_SLOTS_LOG, zeroed=True)
        self.winners = Buffer(budget, 16 * sizeof(Winner))
        self.spare = Buffer(budget)
        self.losing = Buffer(budget, (MAX_HOLES + 1) * self.geometry.family_count * sizeof(u128), zeroed=True)
        self.balance = Buffer(budget, self.geometry.jump_count * sizeof(int), zeroed=True)

    def rate(self, u128 pegs, u64 most):
        """The chance that random play wins from a position, and whether its solution is unique.

        It gives None once the graph holds `most` positions, and needs more.
        """
        cdef int jumps = self.jumps_left(pegs), number = LOST
        cdef u64 before = self.positions
        self.most = min(most, <u64>MOST_WINNERS)
        try:
            with nogil:
                if jumps >= 0 and self.layout.wide:
                    number = rate[u128](self, pegs, jumps, <u128*>self.losing.data, 0)
                elif jumps >= 0:
                    number = rate[u64](self, <u64>pegs, jumps, <u64*>self.losing.data, 0)
        finally:
            self.budget.add_nodes(self.positions - before)
        if number <= LOST:
            return None if number == TOO_MANY else (0.0, False)
        return <object>winner(self, number).chance / <object>CERTAIN, winner(self, number).is_unique != 0

    def choices(self, u128 pegs):
        """How many jumps are legal in a position."""
        cdef int legal = 0, jump
        for jump in range(self.geometry.jump_count):
            legal += is_legal(&self.geometry.jump[jump], pegs)
        return legal

    def shortest(self, u128 pegs):
        """The jumps of a solution with the fewest moves, from a position that is rated and wins."""
        cdef const BitJump* jumps = self.geometry.jump
        cdef int landed = -1, jump, number
        found = []
        for _ in range(self.jumps_left(pegs)):
            ways = []
            for jump in range(self.geometry.jump_count):
                number = self.number_after(pegs, jump) if is_legal(&jumps[jump], pegs) else LOST
                if number != LOST:
                    moves = moves_by(winner(self, number), jumps[jump].target)
                    ways.append((moves - (jumps[jump].source == landed), jump))
            jump = min(ways)[1]
            pegs, landed = pegs ^ jumps[jump].holes, jumps[jump].target
            found.append(jump)
        return found

    def winning(self):
        """Of all the positions that are rated, those that win."""
        cdef int number
        return [winner(self, number).pegs for number in range(1, self.winner_count)]

    cdef int jumps_left(self, u128 pegs) noexcept:
        return popcount(pegs) - max(1, popcount(self.goal))

    cdef int number_after(self, u128 pegs, int jump) noexcept:
        """The number of the Winner after a jump. It is LOST if that position loses, or is not rated."""
        pegs ^= self.geometry.jump[jump].holes
        return <int>slot_of(self, pegs)[1] if self.layout.wide else <int>slot_of(self, <u64>pegs)[1]


cdef int rate(GameGraph self, word pegs, int jumps_left, word* above, word last_jump) except -1 nogil:
    """The number of a position's Winner, or LOST, or TOO_MANY.

    `above` has each family's lines that lost before the last jump. This call uses the memory after it.
    """
    cdef const Geometry* geometry = self.geometry
    cdef word* losing = above + geometry.family_count
    cdef word lines
    cdef int legal = 0, f, jump, child
    cdef const word* slot
    cdef Winner found = Winner(pegs, 0 if jumps_left else CERTAIN, 0, LOST, 0, 0, True)
    if jumps_left == 0 and self.goal and pegs != self.goal:
        return LOST
    slot = slot_of(self, pegs)
    if slot[0]:
        return <int>slot[1]
    for f in range(geometry.family_count):
        losing[f] = above[f] & ~touching(&geometry.family[f], last_jump)
    if jumps_left == 0:
        return remember(self, pegs, &found)
    for f in range(geometry.family_count):
        lines = playable(&geometry.family[f], pegs)
        legal += popcount(lines)
        lines &= ~losing[f]
        while lines:
            jump = jump_at(&geometry.family[f], pegs, lowest(lines))
            last_jump = <word>geometry.jump[jump].holes
            child = rate(self, pegs ^ last_jump, jumps_left - 1, losing, last_jump)
            if child == TOO_MANY:
                return TOO_MANY
            if child == LOST:
                losing[f] |= lines & -lines
            else:
                take_in(self, &found, jump, child)
            lines &= lines - 1
    if found.chance and legal:
        found.chance = (found.chance + legal - 1) // <u128>legal
    return remember(self, pegs, &found)


cdef inline Winner* winner(GameGraph self, int number) noexcept nogil:
    return <Winner*>self.winners.data + number


cdef inline int moves_by(const Winner* child, int landed) noexcept nogil:
    """The fewest moves that begin with a jump to this child. Its peg may go on in the same move."""
    return child.moves + 1 - <int>(child.firsts >> landed & 1)


cdef void take_in(GameGraph self, Winner* found, int jump, int number) noexcept nogil:
    """Updates a position's Winner with one winning jump. `rate` later divides the sum of the chances."""
    cdef const Winner* child = winner(self, number)
    cdef int moves = moves_by(child, self.geometry.jump[jump].target)
    if found.next == LOST:
        found.jump, found.next, found.moves, found.is_unique = jump, number, moves, child.is_unique
    elif found.is_unique:
        found.is_unique = child.is_unique and same_jumps(self, found, jump, number)
    if moves < found.moves:
        found.moves, found.firsts = moves, 0
    if moves == found.moves:
        found.firsts |= <u128>1 << self.geometry.jump[jump].source
    found.chance += child.chance


cdef bint same_jumps(GameGraph self, const Winner* one, int jump, int number) noexcept nogil:
    """Whether the solution of `one` has the same jumps as that by `jump` and then the Winner `number`."""
    cdef Winner other = Winner(0, 0, 0, number, jump, 0, False)
    cdef int* balance = <int*>self.balance.data
    cdef int unmatched = count_jumps(self, one, balance, 1) + count_jumps(self, &other, balance, -1)
    count_jumps(self, one, balance, -1)
    count_jumps(self, &other, balance, 1)
    return unmatched == 0


cdef int count_jumps(GameGraph self, const Winner* at, int* balance, int sign) noexcept nogil:
    """Adds a solution's jumps to the balance. Gives the change in how many of its items are not 0."""
    cdef int change = 0
    while at.next != LOST:
        change += (balance[at.jump] == 0) - (balance[at.jump] == -sign)
        balance[at.jump] += sign
        at = winner(self, at.next)
    return change


cdef inline word* slot_of(GameGraph self, word pegs) noexcept nogil:
    """Where a position is, or else the free slot for it."""
    cdef word* slots = <word*>self.table.data
    cdef size_t at = mix(pegs) >> (64 - self.slots_log)
    while slots[2 * at] and slots[2 * at] != pegs:
        at = (at + 1) & ((<size_t>1 << self.slots_log) - 1)
    return slots + 2 * at


cdef inline void put(GameGraph self, word pegs, word number) noexcept nogil:
    cdef word* slot = slot_of(self, pegs)
    slot[0], slot[1] = pegs, number


cdef int remember(GameGraph self, word pegs, const Winner* found) except -1 nogil:
    cdef int number = self.winner_count if found.chance else LOST
    if self.positions >= self.most:
        return TOO_MANY
    if self.positions % POLL_EVERY == 0:
        self.budget.poll()
    if 8 * self.positions >= <u64>5 << self.slots_log:
        grow(self, pegs)
    if number * sizeof(Winner) == self.winners.size:
        self.spare.allocate(2 * self.winners.size)
        memcpy(self.spare.data, self.winners.data, self.winners.size)
        self.winners.swap(self.spare)
        self.spare.free()
    if number != LOST:
        winner(self, number)[0] = found[0]
        self.winner_count += 1
    put(self, pegs, <word>number)
    self.positions += 1
    return number


cdef int grow(GameGraph self, word _) except -1 nogil:
    """Doubles the table. If a limit ends that, the graph must not be used again."""
    cdef size_t at
    self.spare.allocate_zeros(2 * self.table.size)
    self.table.swap(self.spare)
    self.slots_log += 1
    cdef const word* old = <const word*>self.spare.data
    for at in range(0, self.spare.size // sizeof(word), 2):
        if old[at]:
            put(self, old[at], old[at + 1])
        if at % (32 * POLL_EVERY) == 0:
            self.budget.poll()
    self.spare.free()
    return 0
