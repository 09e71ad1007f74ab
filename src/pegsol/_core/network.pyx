"""An n-tuple network: it learns how many moves are left, as a guide for the beam. No proof rests on this.

A position's value is the sum of its tuples' weights, as `tuples.pxd` explains them.
The network learns by temporal differences, from games that it plays
against the problem in hand. It counts in integers, so that it learns the same on any machine.
"""

cimport cython
from libc.string cimport memcpy

from pegsol._core.bits cimport MAX_LINES, lowest, mix, u128
from pegsol._core.geometry cimport is_goal, jump_at, playable
from pegsol._core.tuples cimport TUPLE_SIZE, flip, list_flips, look

cdef extern from "<stdint.h>" nogil:
    ctypedef long long i64 "int64_t"
    int leading_zeros "__builtin_clz"(u32)

cdef enum:
    LARGEST = 64 * MOVE  # the limit on an error or a weight, so that no sum overflows
    CARRIED = 7  # tenths of an error that are passed back to the position before: TD(lambda)'s lambda
    SHARED = 4  # the bias, and a way to go on, learn this much faster than a tuple
    LONGEST_OF = 4  # each move of an ending is the longest of 1 to 4 random moves
    POLL_EVERY = 64  # games

cdef double FIRST_RATE = 0.2, LAST_RATE = 0.02  # of learning, at the start and the end of the training

MOST_IN_TUPLE = TUPLE_SIZE


cdef struct Manner:
    i32 temperature, failure, stranded  # see `train`
    i32 rate  # the share of an error that is mended, out of MOVE


cdef struct Visit:
    u16 index[MAX_HOLES]
    u32 onward
    i32 error  # the value that its children give a position, less its own
    bint strayed  # the jump that followed was forced, and did not look the best


cdef struct Game:
    Visit visit[MAX_HOLES]  # for each number of jumps made
    int ending[MAX_HOLES]  # jumps that lead to a goal, the last one first
    int ending_length


@cython.final
cdef class Network:
    def __cinit__(self, BitProblem problem not None, tuples, Budget budget not None, u64 seed):
        """Each tuple is given as the mask of its holes."""
        cdef Model* model = &self.model
        cdef size_t stages = problem.length // STAGE_JUMPS + 1
        self.problem, self.budget, self.chance = problem, budget, seed
        model.geometry = &problem.layout.geometry
        self.flips = list_flips(&model.tuples, tuples, model.geometry, budget)
        model.stage_size = (model.tuples.count << model.tuples.shift) + (MAX_HOLES << ONWARD_SIZE)
        self.weights = Buffer(budget, stages * model.stage_size * sizeof(i32), zeroed=True)
        model.weights = <i32*>self.weights.data

    def train(self, u64 nodes, double temperature, double failure, double stranded, int endings):
        """Plays games until they have taken `nodes` positions. The other numbers are in moves.

        A jump that looks worse by `temperature` is played half as often. A lost game costs `failure`, and
        `stranded` for each jump that it fell short. Random play seldom finds a long last move, so
        two games in five are only an ending, of up to `endings` moves, made by playing back from a goal.
        """
        cdef Manner manner = Manner(
            max(1, <i32>(MOVE * temperature)), <i32>(MOVE * failure), <i32>(MOVE * stranded), 0
        )
        cdef Buffer game = Buffer(self.budget, sizeof(Game))
        with nogil:
            if self.problem.layout.wide:
                train[u128](self, <Game*>game.data, nodes, manner, endings, 0)
            else:
                train[u64](self, <Game*>game.data, nodes, manner, endings, 0)


cdef inline u32 below(Network self, u32 end) noexcept nogil:
    """A random number from 0 to `end` - 1."""
    self.chance += 1
    return (mix(mix(self.chance)) >> 32) * end >> 32


cdef inline u32 half_to_the(u64 power) noexcept nogil:
    """0.5 ** power, drawn as straight lines between whole powers. In both numbers, MOVE stands for 1."""
    return (MOVE - power % MOVE // 2) >> min(power // MOVE, <u64>31)


cdef inline i64 logarithm(u32 number) noexcept nogil:
    """To base 2, as roughly as `half_to_the` and in the same unit. The number is at least MOVE."""
    cdef int whole = 15 - leading_zeros(number)
    return (whole - 1) * MOVE + (number >> whole)


cdef inline i32 clamped(i64 value) noexcept nogil:
    return <i32>min(max(value, -LARGEST), LARGEST)


cdef inline int list_jumps(const Geometry* geometry, word pegs, int* jumps) noexcept nogil:
    cdef int count = 0, f
    cdef word lines
    for f in range(geometry.family_count):
        lines = playable(&geometry.family[f], pegs)
        while lines:
            jumps[count] = jump_at(&geometry.family[f], pegs, lowest(lines))
            count += 1
            lines &= lines - 1
    return count


cdef int train(Network self, Game* game, u64 nodes, Manner manner, int endings, word _) except -1 nogil:
    cdef u64 done = 0, games = 0
    cdef int first, last
    cdef word pegs
    while done < nodes and self.problem.length:
        if games % POLL_EVERY == 0:
            self.budget.poll()
        games += 1
        manner.rate = <i32>(MOVE * (FIRST_RATE + (LAST_RATE - FIRST_RATE) * done / nodes))
        pegs, first, game.ending_length = <word>self.problem.start.position[0], 0, 0
        if endings and self.problem.goal.count and below(self, 5) < 2:
            pegs = make_ending(self, game, 1 + below(self, endings), _)
            first = self.problem.length - game.ending_length
        last = play(self, game, pegs, first, manner)
        learn(&self.model, game, first, last, manner)
        done += 1 + last - first
    self.budget.add_nodes(done)
    return 0


cdef word make_ending(Network self, Game* game, int moves, word _) noexcept nogil:
    """Plays `moves` moves back from a goal into `game.ending`, and returns the position that it gets to."""
    cdef word pegs = <word>self.problem.goal.position[below(self, self.problem.goal.count)]
    cdef int[MAX_HOLES] move
    cdef int longest, length, _move, _attempt, i
    for _move in range(moves):
        longest = 0
        for _attempt in range(1 + below(self, LONGEST_OF)):
            length = take_back_move(self, pegs, move, self.problem.length - game.ending_length)
            if length > longest:
                longest = length
                memcpy(game.ending + game.ending_length, move, length * sizeof(int))
        for i in range(longest):
            pegs ^= <word>self.model.geometry.jump[game.ending[game.ending_length + i]].holes
        game.ending_length += longest
    return pegs


cdef int take_back_move(Network self, word pegs, int* move, int most) noexcept nogil:
    """Takes back random jumps of one peg, for as long as it can. Returns their number."""
    cdef const Geometry* geometry = self.model.geometry
    cdef const JumpList* landing
    cdef const BitJump* jump
    cdef int[MAX_LINES] choices
    cdef int count = list_jumps(geometry, ~pegs, choices), length = 0, i
    while count and length < most:
        move[length] = choices[below(self, count)]
        pegs ^= <word>geometry.jump[move[length]].holes
        landing = &geometry.landing[geometry.jump[move[length]].source]
        count = 0
        for i in range(landing.count):
            jump = &geometry.jump[landing.index[i]]
            choices[count] = landing.index[i]
            count += <word>jump.holes & pegs == <word>1 << jump.target
        length += 1
    return length


cdef int play(Network self, Game* game, word pegs, int depth, Manner manner) noexcept nogil:
    """Plays the game's ending if it has one, and else as the values suggest. Returns the last depth."""
    cdef const Model* model = &self.model
    cdef const BitJump* jump = model.geometry.jump
    cdef int[MAX_LINES] jumps
    cdef i32[MAX_LINES] values, costs  # of each child. A cost adds the move, if the jump begins one
    cdef u32[MAX_LINES] chances
    cdef Sight sight
    cdef Visit* visit
    cdef int length = self.problem.length, landed = -1, count, i
    cdef u32 onward = model.tuples.count << model.tuples.shift, total
    cdef u64 sharpness = <u64>MOVE * MOVE // manner.temperature
    cdef i32 least, value
    cdef word child
    look(&model.tuples, pegs, sight.index)
    value = weigh(model, depth, &sight) + stage_of(model, depth)[onward]
    while depth < length:
        visit = &game.visit[depth]
        memcpy(visit.index, sight.index, model.tuples.count * sizeof(u16))
        visit.onward, visit.strayed = onward, False
        count = list_jumps(model.geometry, pegs, jumps)
        if count == 0:
            visit.error = manner.failure + manner.stranded * (length - depth) - value
            return depth
        depth += 1
        weigh(model, depth, &sight)
        least = 1 << 30
        for i in range(count):
            if depth == length:
                child = pegs ^ <word>jump[jumps[i]].holes
                values[i] = 0 if is_goal(&self.problem.goal, child) else manner.failure
            else:
                values[i] = value_after(model, depth, &sight, pegs, jumps[i])
            costs[i] = values[i] + MOVE * (jump[jumps[i]].source != landed)
            least = min(least, costs[i])
        total = 0
        for i in range(count):
            total += half_to_the(<u64>(costs[i] - least) * sharpness // MOVE)
            chances[i] = total
        # A soft minimum: many good ways on are worth more to a beam than one.
        visit.error = clamped(least - manner.temperature * logarithm(total) // MOVE - value)
        i, total = 0, below(self, total)
        while jumps[i] != game.ending[length - depth] if game.ending_length else chances[i] <= total:
            i += 1
        visit.strayed = game.ending_length and costs[i] > least
        pegs, value, landed = pegs ^ <word>jump[jumps[i]].holes, values[i], jump[jumps[i]].target
        onward = onward_index(model, pegs, landed)
        flip(&model.tuples, line_item(jumps[i]), sight.index)
    return depth - 1


cdef void learn(Model* model, const Game* game, int first, int last, Manner manner) noexcept nogil:
    cdef const Visit* visit
    cdef i32* weights
    cdef i64 error = 0
    cdef i32 change
    cdef int depth, i
    for depth in range(last, first - 1, -1):
        visit = &game.visit[depth]
        weights = stage_of(model, depth)
        error = clamped(visit.error + (0 if visit.strayed else error * CARRIED // 10))
        change = <i32>(error * manner.rate // MOVE) // max(model.tuples.count, 2 * SHARED)
        for i in range(model.tuples.count):
            weights[visit.index[i]] = clamped(weights[visit.index[i]] + change)
        weights[visit.onward] = clamped(weights[visit.onward] + SHARED * change)
        model.bias[depth] = clamped(model.bias[depth] + SHARED * change)
