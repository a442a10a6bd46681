/* All that knows a compiler, a processor or a system. platform.pxd says what each function is for. */

#ifndef SOLVER_PLATFORM_H
#define SOLVER_PLATFORM_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <sys/mman.h>
#include <time.h>
#endif

#ifdef SOLVER_DEBUG
#define platform_require(holds, what) \
    ((holds) ? (void)0 : (fprintf(stderr, "solver: broken invariant: %s\n", what), abort()))
#define PLATFORM_DEBUG 1
#else
#define platform_require(holds, what) ((void)sizeof(what))
#define PLATFORM_DEBUG 0
#endif

/* Compilers. PLATFORM_X64 means that popcnt and pdep are there to be asked for at run time. */

#if defined(_MSC_VER) && !defined(__clang__)

#include <intrin.h>

#define platform_likely(holds) (holds)

static inline int platform_lowest(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}

static inline int platform_highest(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}

static inline int platform_plain_count(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
}

#if defined(_M_X64) && !defined(_M_ARM64EC)
#include <immintrin.h>
#define PLATFORM_X64
#define platform_prefetch(place) _mm_prefetch((const char *)(place), _MM_HINT_T0)
#define platform_popcnt(bits) ((int)__popcnt64(bits))
#define platform_pdep(places, bits) _pdep_u64(places, bits)

static inline int platform_has_fast_bits(void) {
    int highest[4], features[4], extended[4];
    __cpuid(highest, 0);
    if (highest[0] < 7) return 0;
    __cpuid(features, 1);
    __cpuidex(extended, 7, 0);
    /* popcnt is bit 23 of ECX, and BMI2 is bit 8 of EBX. */
    return (features[2] >> 23 & 1) && (extended[1] >> 8 & 1);
}
#else
#define platform_prefetch(place) __prefetch(place)
#endif

#else /* GCC and Clang */

#define platform_likely(holds) __builtin_expect(holds, 1)
#define platform_lowest(bits) __builtin_ctzll(bits)
#define platform_highest(bits) (63 - __builtin_clzll(bits))
#define platform_plain_count(bits) __builtin_popcountll(bits)
#define platform_prefetch(place) __builtin_prefetch(place)

#if defined(__x86_64__) && !defined(_MSC_VER)
#define PLATFORM_X64

static inline int platform_popcnt(uint64_t bits) {
    __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
    return (int)bits;
}

static inline uint64_t platform_pdep(uint64_t places, uint64_t bits) {
    uint64_t chosen;
    __asm__ volatile("pdep %2, %1, %0" : "=r"(chosen) : "r"(places), "r"(bits));
    return chosen;
}

static inline int platform_has_fast_bits(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi2");
}
#endif

#endif

/* Switches */

static int platform_started, platform_fast_bits, platform_eager;

static inline void platform_start(void) {
    if (platform_started) return;
    platform_eager = getenv("SOLVER_EAGER") != NULL;
#ifdef PLATFORM_X64
    /* Chosen at run time, so that one build runs on every processor. */
    platform_fast_bits = platform_has_fast_bits() && !getenv("SOLVER_PORTABLE");
#endif
    platform_started = 1;
}

/* Bits */

static inline int platform_first_index(uint64_t bits) {
    platform_require(bits, "no lowest bit in an empty set");
    return platform_lowest(bits);
}

static inline int platform_last_index(uint64_t bits) {
    platform_require(bits, "no highest bit in an empty set");
    return platform_highest(bits);
}

static inline int platform_count(uint64_t bits) {
#ifdef PLATFORM_X64
    if (platform_likely(platform_fast_bits)) return platform_popcnt(bits);
#endif
    return platform_plain_count(bits);
}

static inline uint64_t platform_select(uint64_t places, uint64_t bits) {
    uint64_t chosen = 0;
#ifdef PLATFORM_X64
    if (platform_likely(platform_fast_bits)) return platform_pdep(places, bits);
#endif
    for (; bits && places; bits &= bits - 1, places >>= 1) chosen |= bits & (~bits + 1) & (0 - (places & 1));
    return chosen;
}

/* Systems */

static inline double platform_now(void) {
#ifdef _WIN32
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
#else
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return moment.tv_sec + 1e-9 * moment.tv_nsec;
#endif
}

static inline void platform_advise_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    /* All the block's pages: advising only some would split its mapping, and realloc would then have to copy. */
    size_t before = (uintptr_t)block & 4095;
    if (size >= (size_t)4 << 20) madvise((char *)block - before, size + before, MADV_HUGEPAGE);
#endif
}

#endif
