"""Asks the CPU which builds of the searches it can run. setup.py has the matching compiler flags."""

cdef extern from *:
    """
    #ifdef __x86_64__
    #define HAS(feature) __builtin_cpu_supports(feature)
    #else
    #define HAS(feature) 0
    #endif
    #define HAS_AVX2 (HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt"))
    """
    bint HAS_AVX2


def instruction_sets():
    """From the plainest to the fastest."""
    return ["portable", "avx2"] if HAS_AVX2 else ["portable"]
