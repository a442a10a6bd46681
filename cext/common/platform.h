/* All that knows a compiler, a processor or a system. platform.pxd says what each function is for. */

#ifndef SOLVER_PLATFORM_H
#define SOLVER_PLATFORM_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

/* Switches */

static int platform_started, platform_fast_bits, platform_eager;

static inline void platform_start(void) {
    if (platform_started) return;
    platform_eager = getenv("SOLVER_EAGER") != NULL;
#if defined(__x86_64__)
    /* Chosen at run time, so that one build runs on every processor. */
    __builtin_cpu_init();
    platform_fast_bits = __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi2") && !getenv("SOLVER_PORTABLE");
#endif
    platform_started = 1;
}

#ifdef SOLVER_DEBUG
#define platform_require(holds, what) \
    ((holds) ? (void)0 : (fprintf(stderr, "solver: broken invariant: %s\n", what), abort()))
#define PLATFORM_DEBUG 1
#else
#define platform_require(holds, what) ((void)sizeof(what))
#define PLATFORM_DEBUG 0
#endif

/* Bits */

static inline int platform_first_index(uint64_t bits) {
    platform_require(bits, "no lowest bit in an empty set");
    return __builtin_ctzll(bits);
}

static inline int platform_last_index(uint64_t bits) {
    platform_require(bits, "no highest bit in an empty set");
    return 63 - __builtin_clzll(bits);
}

static inline int platform_count(uint64_t bits) {
#if defined(__x86_64__)
    if (__builtin_expect(platform_fast_bits, 1)) {
        __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
        return (int)bits;
    }
#endif
    return __builtin_popcountll(bits);
}

static inline uint64_t platform_select(uint64_t places, uint64_t bits) {
    uint64_t chosen = 0;
#if defined(__x86_64__)
    if (__builtin_expect(platform_fast_bits, 1)) {
        __asm__ volatile("pdep %2, %1, %0" : "=r"(chosen) : "r"(places), "r"(bits));
        return chosen;
    }
#endif
    for (; bits && places; bits &= bits - 1, places >>= 1) chosen |= bits & (~bits + 1) & (0 - (places & 1));
    return chosen;
}

static inline void platform_prefetch(const void *place) { __builtin_prefetch(place); }

/* The system */

static inline double platform_now(void) {
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return moment.tv_sec + 1e-9 * moment.tv_nsec;
}

static inline void platform_advise_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    /* All the block's pages: advising only some would split its mapping, and realloc would then have to copy. */
    size_t before = (uintptr_t)block & 4095;
    if (size >= (size_t)4 << 20) madvise((char *)block - before, size + before, MADV_HUGEPAGE);
#endif
}

#endif
