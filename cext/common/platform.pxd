# What platform.h offers. The rest of the code goes through these names, and so never knows a compiler or a system.

from libc.stdint cimport uint64_t

ctypedef uint64_t u64

cdef extern from "common/platform.h" nogil:
    # Reads the processor and the environment. Each module calls it as it is imported. Without that, all is plain C.
    void start_platform "platform_start"()
    # SOLVER_EAGER=1 shrinks the stages of a search, so that the tests' small positions go through them all.
    const bint EAGER "platform_eager"

    # A debug build aborts unless this holds. Other builds do not even work it out.
    void require "platform_require"(bint holds, const char *what)
    const bint DEBUG "PLATFORM_DEBUG"

    int first_index "platform_first_index"(u64 bits)
    int last_index "platform_last_index"(u64 bits)
    int count "platform_count"(u64 bits)
    # The nth lowest bit of `bits`, for each bit n of `places`.
    u64 select "platform_select"(u64 places, u64 bits)

    # A hint that this memory will soon be read.
    void prefetch "platform_prefetch"(const void *place)

    # Seconds, on a clock that never goes back.
    double now "platform_now"()
    # Huge pages make a large table much quicker to fill, to probe and to free.
    void advise_huge_pages "platform_advise_huge_pages"(void *block, size_t size)
