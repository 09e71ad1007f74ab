from pegsol._core.bits cimport MAX_HOLES, i32, u16, u32, u64, word
from pegsol._core.budget cimport Budget, Buffer
from pegsol._core.geometry cimport BitJump, BitProblem, Geometry, JumpList
from pegsol._core.tuples cimport Flip, Tuples, line_item

cdef enum:
    MOVE = 1 << 16  # the value of one move
    ONWARD_SIZE = 8  # jumps from one hole that the network looks at, to see how a peg there can go on
    STAGE_JUMPS = 8  # a game is cut into *stages* of this many jumps, and each stage has its own weights


cdef struct Model:
    const Geometry* geometry
    Tuples tuples
    i32* weights  # for each stage: each tuple's patterns, and then each bit's ways to go on
    size_t stage_size
    i32 bias[MAX_HOLES + 1]  # for each number of jumps made


cdef struct Sight:
    # A position, as the network sees it.
    u16 index[MAX_HOLES]  # of each tuple's weight, within a stage
    i32 weight[MAX_HOLES]  # each tuple's weight and the sum of all, as `weigh` last found them
    i32 total


cdef class Network:
    cdef Model model
    cdef BitProblem problem
    cdef Budget budget
    cdef Buffer flips, weights
    cdef u64 chance  # the state of its random numbers


cdef inline i32* stage_of(const Model* model, int depth) noexcept nogil:
    return model.weights + depth // STAGE_JUMPS * model.stage_size


cdef inline i32 weigh(const Model* model, int depth, Sight* sight) noexcept nogil:
    """The position's value after `depth` jumps, without the weight for a peg that can go on."""
    cdef const i32* weights = stage_of(model, depth)
    cdef i32 total = model.bias[depth]
    cdef int i
    for i in range(model.tuples.count):
        sight.weight[i] = weights[sight.index[i]]
        total += sight.weight[i]
    sight.total = total
    return total


cdef inline u32 onward_index(const Model* model, word pegs, int landed) noexcept nogil:
    """The index of the weight for the ways in which the peg that has just landed can go on."""
    cdef const JumpList* leaving = &model.geometry.leaving[landed]
    cdef const BitJump* jump
    cdef u32 ways = 0
    cdef int i
    for i in range(min(<int>leaving.count, <int>ONWARD_SIZE)):
        jump = &model.geometry.jump[leaving.index[i]]
        ways |= <u32>(<word>jump.holes & ~pegs == <word>1 << jump.target) << i
    return (model.tuples.count << model.tuples.shift) + (landed << ONWARD_SIZE | ways if ways else 0)


cdef inline i32 value_after(
    const Model* model, int depth, const Sight* sight, word pegs, int index
) noexcept nogil:
    """The value after the game's jump number `depth`. `sight` must have been weighed for that depth."""
    cdef const BitJump* jump = &model.geometry.jump[index]
    cdef const i32* weights = stage_of(model, depth)
    cdef i32 value = sight.total + weights[onward_index(model, pegs ^ <word>jump.holes, jump.target)]
    cdef int line = line_item(index), i
    cdef Flip change
    for i in range(model.tuples.first_flip[line], model.tuples.first_flip[line + 1]):
        change = model.tuples.flips[i]
        value += weights[sight.index[change.tuple] ^ change.bits] - sight.weight[change.tuple]
    return value
