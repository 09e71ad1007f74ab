"""Asks the CPU which builds of the searches it can run. setup.py has the matching compiler flags."""

cdef extern from *:
    """
    #ifdef __x86_64__
    #define HAS(feature) __builtin_cpu_supports(feature)
    #else
    #define HAS(feature) 0
    #endif
    #define HAS_AVX2 (HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt"))
    #define HAS_AVX512 (HAS("avx512f") && HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl"))
    """
    bint HAS_AVX2, HAS_AVX512


def instruction_sets():
    """From the plainest to the fastest."""
    if not HAS_AVX2:
        return ["portable"]
    return ["portable", "avx2", "avx512"] if HAS_AVX512 else ["portable", "avx2"]
