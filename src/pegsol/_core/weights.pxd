from pegsol._core.course cimport Course


cdef void weigh(Course course, double* weights) noexcept nogil
