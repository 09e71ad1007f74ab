/* All that the core asks of the operating system: a clock, and memory. */

#pragma once
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

#define add_atomically(total, change) __atomic_add_fetch(total, change, __ATOMIC_RELAXED)

/* Blocks of this size come straight from the system, already zeroed, and go straight back. */
#ifdef __SANITIZE_ADDRESS__
#define MAPPED_FROM ((size_t)-1) /* the sanitizer guards only what malloc gives */
#else
#define MAPPED_FROM ((size_t)2 << 20)
#endif

static inline double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

/* Memory that starts on a cache line, or NULL. */
static inline void *take_memory(size_t size) {
    void *data;
    if (size < MAPPED_FROM)
        return posix_memalign(&data, 64, size ? size : 1) ? NULL : data;
    data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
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
