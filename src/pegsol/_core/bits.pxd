# The shared types, and a small vocabulary that hides the intrinsics.
#
# The quoted names of u64 and u128 are their real C types, and both are unsigned. The declarations only tell
# Cython which of two types an expression has: u128 must rank above u64, and u64 above `size_t`. Otherwise a
# mix of u64 and `size_t` would be cut to 32 bits in WebAssembly.
# Never use `long`, which has 32 bits on Windows.
# A literal such as `1 << n` is an int and silently loses bits: write `<word>1 << n`.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t

ctypedef int16_t i16
ctypedef int32_t i32
ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32

cdef extern from "<stdint.h>" nogil:
    ctypedef long long u64 "uint64_t"
    ctypedef unsigned long long u128 "unsigned __int128"

    int _popcount "__builtin_popcountll"(u64)
    int _lowest "__builtin_ctzll"(u64)
    void prefetch "__builtin_prefetch"(const void*)

# A position: one bit for each hole. Every search is written once and compiled for both widths.
# A function that has no other use for a word takes `word _`, only to choose its width.
ctypedef fused word:
    u64
    u128

cdef enum:
    MAX_HOLES = 128
    MAX_LINES = 2048
    MAX_SYMMETRIES = 12


cdef inline int popcount(word bits) noexcept nogil:
    if word is u64:
        return _popcount(bits)
    else:
        return _popcount(<u64>bits) + _popcount(<u64>(bits >> 64))


cdef inline int lowest(word bits) noexcept nogil:
    """The index of the lowest set bit. There must be one."""
    if word is u64:
        return _lowest(bits)
    else:
        return _lowest(<u64>bits) if <u64>bits else 64 + _lowest(<u64>(bits >> 64))


cdef inline word rotate(word bits, unsigned int by) noexcept nogil:
    """Brings bit i + `by` to bit i, wrapping round."""
    cdef unsigned int last = 8 * sizeof(word) - 1
    return bits >> (by & last) | bits << (-by & last)


cdef inline u64 mix(word bits) noexcept nogil:
    """A hash whose high bits are the good ones."""
    cdef u64 h = <u64>bits
    if word is u128:
        h += <u64>(bits >> 64) * <u64>0xD6E8FEB86659FD93ULL
    return (h ^ h >> 29) * <u64>0x9E3779B97F4A7C15ULL
