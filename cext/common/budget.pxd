# What one search may spend: time and memory. Also how it hears of Ctrl-C.
#
# A search calls `spent` at each node and unwinds once that is true. Whatever it returns on the way out means
# nothing: its caller must look at `stop` first.

from libc.stdlib cimport calloc, free, realloc
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

cdef extern from * nogil:
    """
    #include <stdint.h>
    #include <sys/mman.h>

    /* Huge pages make a large table much quicker to fill, to probe and to free. */
    static inline void budget_advise(void *block, size_t size) {
    #ifdef MADV_HUGEPAGE
        /* All the block's pages: advising only some would split its mapping, and realloc would then have to copy. */
        size_t before = (uintptr_t)block & 4095;
        if (size >= (size_t)4 << 20) madvise((char *)block - before, size + before, MADV_HUGEPAGE);
    #endif
    }
    """
    void advise_huge_pages "budget_advise"(void *block, size_t size)

cdef extern from "Python.h":
    # Declared without `except`: the exception stays pending while the search unwinds.
    int PyErr_CheckSignals()

cdef enum Stop:
    RUNNING
    OUT_OF_TIME
    OUT_OF_MEMORY
    CANCELLED
    INTERRUPTED

cdef enum:
    NODES_PER_POLL = 1024
    SIGNAL_CHECKS_PER_SECOND = 50

cdef struct Budget:
    Stop stop
    int until_poll
    double seconds
    double deadline
    double next_signal_check
    double bytes_left
    const char *cancelled

# Memory that grows. A zeroed Buffer is an empty one.
cdef struct Buffer:
    void *block
    size_t size


cdef inline double now() noexcept nogil:
    cdef timespec moment
    clock_gettime(CLOCK_MONOTONIC, &moment)
    return moment.tv_sec + 1e-9 * moment.tv_nsec


cdef inline int open_budget(Budget *budget, limits) except -1:
    """`limits` is a solver._limits.Limits, which must outlive the budget."""
    cdef bytearray cancelled = limits.cancelled
    budget.cancelled = cancelled
    budget.seconds = limits.seconds
    budget.bytes_left = limits.memory_bytes
    budget.next_signal_check = now() + 1.0 / SIGNAL_CHECKS_PER_SECOND
    start_clock(budget)
    return 0


cdef inline void start_clock(Budget *budget) noexcept nogil:
    budget.stop = RUNNING
    budget.deadline = now() + budget.seconds
    poll(budget)


cdef inline void poll(Budget *budget) noexcept nogil:
    cdef double time = now()
    budget.until_poll = NODES_PER_POLL
    if budget.stop:
        return
    if budget.cancelled[0]:
        budget.stop = CANCELLED
    elif time >= budget.next_signal_check:
        budget.next_signal_check = time + 1.0 / SIGNAL_CHECKS_PER_SECOND
        with gil:
            if PyErr_CheckSignals():
                budget.stop = INTERRUPTED
    if time >= budget.deadline and not budget.stop:
        budget.stop = OUT_OF_TIME


cdef inline bint spent(Budget *budget) noexcept nogil:
    budget.until_poll -= 1
    if budget.until_poll <= 0:
        poll(budget)
    return budget.stop != RUNNING


cdef inline void *allocate(Budget *budget, size_t size) noexcept nogil:
    """Zeroed memory, or NULL with the search stopped."""
    cdef void *block = calloc(size, 1) if size <= budget.bytes_left else NULL
    if block:
        budget.bytes_left -= size
        advise_huge_pages(block, size)
    elif not budget.stop:
        budget.stop = OUT_OF_MEMORY
    return block


cdef inline bint reserve(Budget *budget, Buffer *buffer, size_t size) noexcept nogil:
    """Makes the buffer hold `size` bytes, keeping what is in it. False, with the search stopped, if it cannot."""
    if size <= buffer.size:
        return True
    size += size >> 2
    cdef void *block = realloc(buffer.block, size) if size - buffer.size <= budget.bytes_left else NULL
    if block:
        budget.bytes_left -= size - buffer.size
        buffer.block, buffer.size = block, size
        advise_huge_pages(block, size)
    elif not budget.stop:
        budget.stop = OUT_OF_MEMORY
    return block != NULL


cdef inline void discard(Budget *budget, Buffer *buffer) noexcept nogil:
    release(budget, buffer.block, buffer.size)
    buffer.block, buffer.size = NULL, 0


cdef inline void release(Budget *budget, void *block, size_t size) noexcept nogil:
    if block:
        free(block)
        budget.bytes_left += size


cdef inline int raise_if_interrupted(Stop stop) except -1:
    """Call this first on taking the GIL back."""
    return -1 if stop == INTERRUPTED else 0


cdef inline str limit_name(Stop stop):
    """The limit that ended a search, or None. A cancelled search has had its time."""
    if stop == RUNNING:
        return None
    return "memory" if stop == OUT_OF_MEMORY else "time"
