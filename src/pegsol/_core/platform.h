/* All that the core asks of the operating system and the CPU: a clock, memory, locks, and its vectors. */

#pragma once
#include <stdint.h>
#include <stdlib.h>

#define add_atomically(total, change) __atomic_add_fetch(total, change, __ATOMIC_RELAXED)
#define read_shared(value) __atomic_load_n(value, __ATOMIC_RELAXED)
#define write_shared(value, changed) __atomic_store_n(value, changed, __ATOMIC_RELAXED)

/* Blocks of this size come straight from the system, already zeroed, and go straight back. */
#if defined(__SANITIZE_ADDRESS__) || defined(__wasm__)
#define MAPPED_FROM ((size_t)-1) /* the sanitizer guards only what malloc gives, and WebAssembly has no pages */
#else
#define MAPPED_FROM ((size_t)2 << 20)
#endif

/* `take_memory` gives memory that starts on a cache line, or NULL. `unused_memory` is 0 where it is unknown. */

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <malloc.h>
#include <windows.h>

static inline void yield_core(void) { SwitchToThread(); }

static inline double seconds_now(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / rate.QuadPart;
}

static inline void *take_memory(size_t size) {
    if (size < MAPPED_FROM)
        return _aligned_malloc(size ? size : 1, 64);
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

static inline void return_memory(void *data, size_t size) {
    if (size < MAPPED_FROM)
        _aligned_free(data);
    else
        VirtualFree(data, 0, MEM_RELEASE);
}

static inline MEMORYSTATUSEX memory_status(void) {
    MEMORYSTATUSEX status = {sizeof status};
    GlobalMemoryStatusEx(&status);
    return status;
}
static inline uint64_t installed_memory(void) { return memory_status().ullTotalPhys; }
static inline uint64_t unused_memory(void) { return memory_status().ullAvailPhys; }

#elif defined(__wasm__) /* Pyodide, which has one thread */
double emscripten_get_now(void);

static inline void yield_core(void) {}
static inline double seconds_now(void) { return emscripten_get_now() / 1000; }

static inline void *take_memory(size_t size) {
    void *data;
    return posix_memalign(&data, 64, size ? size : 1) ? NULL : data;
}

static inline void return_memory(void *data, size_t size) { free(data); }
static inline uint64_t installed_memory(void) { return (uint64_t)2 << 30; } /* what any browser allows */
static inline uint64_t unused_memory(void) { return 0; }

#else
#include <sched.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static inline void yield_core(void) { sched_yield(); }

static inline double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

static inline void *take_memory(size_t size) {
    void *data;
    if (size < MAPPED_FROM)
        return posix_memalign(&data, 64, size ? size : 1) ? NULL : data;
    data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (data == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
    madvise(data, size, MADV_HUGEPAGE);
#endif
    return data;
}

static inline void return_memory(void *data, size_t size) {
    if (size < MAPPED_FROM)
        free(data);
    else
        munmap(data, size);
}

static inline uint64_t installed_memory(void) { return (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }
static inline uint64_t unused_memory(void) { return 0; }
#endif

/* A lock that is held for microseconds. It spins, unless the holder seems to have lost its core. */

static inline void take_lock(uint32_t *lock) {
    while (__atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE))
        for (unsigned spins = 0; read_shared(lock); spins++)
            if (spins > 20000)
                yield_core();
}

static inline void return_lock(uint32_t *lock) { __atomic_store_n(lock, 0, __ATOMIC_RELEASE); }

/* 1 if the CPU and the system run the AVX2 build, 2 if also the AVX-512 one. setup.py has the matching flags. */

#ifdef __x86_64__
#include <cpuid.h>

static inline int vector_level(void) {
    unsigned a, b, c, d, saved;
    const unsigned basic = bit_OSXSAVE | bit_AVX | bit_POPCNT, avx2 = bit_AVX2 | bit_BMI | bit_BMI2;
    const unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic || !__get_cpuid_count(7, 0, &a, &b, &c, &d))
        return 0;
    __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0)); /* the registers that the system saves for a thread */
    if ((saved & 0x06) != 0x06 || (b & avx2) != avx2)
        return 0;
    return (saved & 0xe0) == 0xe0 && (b & avx512) == avx512 ? 2 : 1;
}
#else
static inline int vector_level(void) { return 0; }
#endif
