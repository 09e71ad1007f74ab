from pegsol._core.problem cimport BitProblem


cdef void price_holes(BitProblem problem, double* costs) noexcept nogil
