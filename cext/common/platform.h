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
#include <time.h>
#ifndef __wasm__
#include <sys/mman.h>
#endif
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

/* Before 2022, MSVC may fuse a multiplication and an addition even under /fp:precise. See setup.py. */
#pragma fp_contract(off)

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
#define platform_cpuid(leaf, words) __cpuidex((int *)(words), leaf, 0)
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
#include <cpuid.h>
#define PLATFORM_X64
#define platform_cpuid(leaf, words) __cpuid_count(leaf, 0, (words)[0], (words)[1], (words)[2], (words)[3])

static inline int platform_popcnt(uint64_t bits) {
    __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
    return (int)bits;
}

static inline uint64_t platform_pdep(uint64_t places, uint64_t bits) {
    uint64_t chosen;
    __asm__ volatile("pdep %2, %1, %0" : "=r"(chosen) : "r"(places), "r"(bits));
    return chosen;
}
#endif

#endif

/* Switches */

static int platform_has_popcnt, platform_has_fast_pdep, platform_eager;

#ifdef PLATFORM_X64
/* Chosen at run time, so that one build runs on every processor. */
static inline void platform_read_processor(void) {
    enum { EAX, EBX, ECX, EDX };
    unsigned vendor[4], features[4], extended[4] = {0};
    platform_cpuid(0, vendor);
    platform_cpuid(1, features);
    if (vendor[EAX] >= 7) platform_cpuid(7, extended);
    /* Before Zen 3 (family 0x19), AMD's and Hygon's pdep takes cycles for each bit, so the plain loop is quicker. */
    int is_amd = vendor[EBX] == 0x68747541 /* "Auth" */ || vendor[EBX] == 0x6F677948 /* "Hygo" */;
    int family = (features[EAX] >> 8 & 0xF) + (features[EAX] >> 20 & 0xFF);
    platform_has_popcnt = features[ECX] >> 23 & 1;
    platform_has_fast_pdep = (extended[EBX] >> 8 & 1) && !(is_amd && family < 0x19);
}
#endif

/* Each module calls this as it is imported, so no thread ever sees the switches change. */
static inline void platform_start(void) {
    platform_eager = getenv("SOLVER_EAGER") != NULL;
#ifdef PLATFORM_X64
    if (!getenv("SOLVER_PORTABLE")) platform_read_processor();
#endif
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
    if (platform_likely(platform_has_popcnt)) return platform_popcnt(bits);
#endif
    return platform_plain_count(bits);
}

static inline uint64_t platform_select(uint64_t places, uint64_t bits) {
    uint64_t chosen = 0;
#ifdef PLATFORM_X64
    if (platform_likely(platform_has_fast_pdep)) return platform_pdep(places, bits);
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
