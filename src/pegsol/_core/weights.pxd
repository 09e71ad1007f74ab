from pegsol._core.course cimport Course


cdef void add_distances(Course course, double scale, double* weights) noexcept nogil
cdef void add_scarcity(Course course, double scale, double* weights) noexcept nogil
