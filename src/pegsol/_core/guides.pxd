from pegsol._core.bits cimport MAX_LINES, i16, u128, u16
from pegsol._core.budget cimport Buffer
from pegsol._core.geometry cimport BitProblem
from pegsol._core.tuples cimport Tuples

cdef enum:
    STAGE_JUMPS = 4  # a game is cut into *stages* of this many jumps, and each stage has its own weights
    SAMPLES = 12  # positions of each level, whose patterns are counted


cdef class Meeting:
    cdef Tuples tuples
    cdef Buffer flips  # the memory of `tuples`
    cdef u128 around[MAX_LINES]  # for each line, the holes of all the tuples that a jump along it changes
    cdef int length
    cdef size_t stage_size, size  # the indices of one stage, and of all the stages
    cdef Buffer weights  # an i16 for each index
    cdef Buffer counts  # for each end, a u16 for each index: how often that end's last run saw the pattern


cdef inline size_t stage_at(Meeting meeting, bint backward, int depth) noexcept nogil:
    """Where the stage begins for a position that is `depth` jumps from its own end."""
    return (meeting.length - depth if backward else depth) // STAGE_JUMPS * meeting.stage_size


cdef inline const i16* weights_at(Meeting meeting, bint backward, int depth) noexcept nogil:
    return <i16*>meeting.weights.data + stage_at(meeting, backward, depth)


cdef inline void count_patterns(
    Meeting meeting, bint backward, int depth, const u16* indices, size_t positions
) noexcept nogil:
    """Counts the patterns in a sample of a level, whose positions' indices follow each other."""
    cdef u16* counts = <u16*>meeting.counts.data + stage_at(meeting, backward, depth)
    cdef size_t size = meeting.tuples.count, sample, i
    cdef const u16* index
    if backward:
        counts += meeting.size
    for sample in range(<size_t>SAMPLES):
        index = indices + sample * positions // SAMPLES * size
        for i in range(size):
            counts[index[i]] += 1


cdef void price_holes(BitProblem problem, bint is_narrow, double* costs) noexcept nogil
