# Bit tricks. The x86 instructions are chosen at run time, so one build runs on every processor.
# SOLVER_PORTABLE=1 in the environment forces the plain versions, which lets the tests reach them.

from libc.stdint cimport uint64_t

ctypedef uint64_t u64

cdef extern from * nogil:
    """
    #include <stdint.h>
    #include <stdlib.h>

    #if defined(__x86_64__)
    static int bits_fast;
    __attribute__((constructor)) static void bits_detect(void) {
        __builtin_cpu_init();
        bits_fast = __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi2") && !getenv("SOLVER_PORTABLE");
    }
    #endif

    static inline int bits_count(uint64_t bits) {
    #if defined(__x86_64__)
        if (__builtin_expect(bits_fast, 1)) {
            __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
            return (int)bits;
        }
    #endif
        return __builtin_popcountll(bits);
    }

    static inline uint64_t bits_select(uint64_t places, uint64_t bits) {
        uint64_t chosen = 0;
    #if defined(__x86_64__)
        if (__builtin_expect(bits_fast, 1)) {
            __asm__ volatile("pdep %2, %1, %0" : "=r"(chosen) : "r"(places), "r"(bits));
            return chosen;
        }
    #endif
        for (; bits && places; bits &= bits - 1, places >>= 1) chosen |= bits & -bits & -(places & 1);
        return chosen;
    }
    """
    int count "bits_count"(u64 bits)
    # The nth lowest bit of `bits`, for each bit n of `places`.
    u64 select "bits_select"(u64 places, u64 bits)
    int first_index "__builtin_ctzll"(u64 bits)
    int leading_zeros "__builtin_clzll"(u64 bits)


cdef inline u64 bit(int index) noexcept nogil:
    return <u64>1 << index


cdef inline u64 lowest(u64 bits) noexcept nogil:
    return bits & (~bits + 1)


cdef inline u64 highest(u64 bits) noexcept nogil:
    return bit(63 - leading_zeros(bits))


cdef inline u64 scatter(u64 key) noexcept nogil:
    """A hash whose top bits depend on the whole key."""
    return (key ^ key >> 32) * <u64>0x9E3779B97F4A7C15
