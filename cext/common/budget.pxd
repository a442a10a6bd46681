# What one search may spend: time and memory. Also how it counts its nodes and hears of Ctrl-C.
#
# A search calls `stops_at_node` at each node and unwinds once that is true. Whatever it returns on the way out means
# nothing: its caller must look at `stop` first.
#
# It looks at the clock only once in many nodes, so a limit costs next to nothing, and a limit in nodes ends a search at
# the same point on every machine.

from libc.math cimport INFINITY
from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport calloc, free, malloc, realloc

from common.platform cimport advise_huge_pages, now, require, u64

cdef extern from "Python.h":
    # Declared without `except`: the exception stays pending while the search unwinds.
    int PyErr_CheckSignals()
    void *PyErr_Occurred()

cdef enum Stop:
    RUNNING
    OUT_OF_TIME
    OUT_OF_MEMORY
    OUT_OF_NODES
    CANCELLED
    INTERRUPTED

cdef enum:
    NODES_PER_POLL = 1024
    POOL_BLOCK = 1 << 15
    SIGNAL_CHECKS_PER_SECOND = 50
    # A list of a hundred moves for each card of the deck, and again for each card of the pyramid.
    SCRATCH_WORDS = 8192

cdef struct Budget:
    Stop stop
    # Nodes since the budget was opened, and before the clock was last started.
    long long nodes
    long long earlier_nodes
    # A search stops at its first poll after this many of its own.
    long long most_nodes
    double seconds
    double deadline
    double next_signal_check
    double bytes_left
    const char *cancelled
    # What else may end the search, or NULL. It is asked at each poll. For Python: the clock, a cancel and Ctrl-C.
    Stop (*hook)(Budget *budget) noexcept nogil
    # A stack for lists of moves. They would not all fit on the stack of a small thread.
    u64 *scratch
    u64 *scratch_end

# Memory that grows. A zeroed Buffer is an empty one.
cdef struct Buffer:
    void *block
    size_t size

# Many small things that never move, and are freed together. A zeroed Pool is an empty one.
cdef struct Pool:
    # Each block begins with the address of the one before it.
    void **block
    size_t room


cdef inline bint begin_budget(Budget *budget, long long most_nodes, double most_bytes) noexcept nogil:
    """A budget with no hook, which needs nothing of Python. False if there is no memory. It ends with `free_budget`."""
    budget.stop, budget.hook = RUNNING, NULL
    budget.nodes, budget.earlier_nodes, budget.most_nodes = 0, 0, most_nodes
    # Where sizes have 32 bits, a table must stop doubling before its size overflows.
    budget.bytes_left = min(most_bytes, SIZE_MAX // 2)
    budget.scratch = <u64 *>malloc(SCRATCH_WORDS * sizeof(u64))
    if budget.scratch:
        budget.scratch_end = budget.scratch + SCRATCH_WORDS
    return budget.scratch != NULL


cdef inline Stop stop_for_python(Budget *budget) noexcept nogil:
    cdef double time = now()
    if budget.cancelled[0]:
        return CANCELLED
    if time >= budget.next_signal_check:
        budget.next_signal_check = time + 1.0 / SIGNAL_CHECKS_PER_SECOND
        with gil:
            if PyErr_CheckSignals():
                return INTERRUPTED
    return OUT_OF_TIME if time >= budget.deadline else RUNNING


cdef inline int open_budget(Budget *budget, limits) except -1:
    """`limits` is a solver._limits.Limits, which must outlive the budget. Every search ends with `close_budget`."""
    cdef bytearray cancelled = limits.cancelled
    budget.cancelled = cancelled
    budget.seconds = limits.seconds
    if not begin_budget(budget, limits.nodes, limits.memory_bytes):
        raise MemoryError
    budget.hook = stop_for_python
    budget.next_signal_check = now() + 1.0 / SIGNAL_CHECKS_PER_SECOND
    start_clock(budget)
    return 0


cdef inline int close_budget(Budget *budget) except -1:
    """Raises the exception of a signal that stopped the search. So call this first on taking the GIL back."""
    free_budget(budget)
    return raise_if_interrupted(budget.stop)


cdef inline void free_budget(Budget *budget) noexcept nogil:
    require(budget.scratch == budget.scratch_end - SCRATCH_WORDS, "every list was given back")
    free(budget.scratch_end - SCRATCH_WORDS)


cdef inline dict report(Budget *budget):
    """The fields that every answer has: a solver._limits.Report."""
    return {"limit": limit_name(budget.stop), "nodes": nodes_of(budget)}


cdef inline long long nodes_of(Budget *budget) noexcept nogil:
    """The root counts too, even where a glance at it was enough."""
    return budget.nodes - budget.earlier_nodes + 1


cdef inline void start_clock(Budget *budget) noexcept nogil:
    """Gives the next search the whole time."""
    budget.earlier_nodes = budget.nodes
    budget.stop = CANCELLED if budget.cancelled[0] else RUNNING
    budget.deadline = budget.seconds
    if budget.seconds < INFINITY:
        budget.deadline += now()
        if budget.seconds <= 0 and not budget.stop:
            budget.stop = OUT_OF_TIME


cdef inline bint abandoned(Budget *budget) noexcept nogil:
    """Whether nobody waits for further answers."""
    return budget.stop == INTERRUPTED or budget.stop == CANCELLED


cdef inline bint poll(Budget *budget) noexcept nogil:
    """Whether the search must stop."""
    if budget.hook and not budget.stop:
        budget.stop = budget.hook(budget)
    if budget.nodes - budget.earlier_nodes >= budget.most_nodes and not budget.stop:
        budget.stop = OUT_OF_NODES
    return budget.stop != RUNNING


cdef inline bint stops_at_node(Budget *budget) noexcept nogil:
    """Counts a node, and says whether the search must stop."""
    budget.nodes += 1
    return stops_at_step(budget, budget.nodes)


cdef inline bint stops_at_step(Budget *budget, size_t step) noexcept nogil:
    """For a long loop whose steps are not nodes."""
    return poll(budget) if step % NODES_PER_POLL == 0 else budget.stop != RUNNING


cdef inline int keep_list(Budget *budget, int length) noexcept nogil:
    """Keeps the list just written at `scratch`, until the caller sets `scratch` back to its start."""
    budget.scratch += length
    require(budget.scratch <= budget.scratch_end, "the lists fit their stack")
    return length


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
    # Room to grow, but not so much that it is what breaks the limit.
    size += <size_t>max(min(<double>size, budget.bytes_left - (size - buffer.size)) / 4, 0)
    cdef void *block = realloc(buffer.block, size) if size - buffer.size <= budget.bytes_left else NULL
    if block:
        budget.bytes_left -= size - buffer.size
        buffer.block, buffer.size = block, size
        advise_huge_pages(block, size)
    elif not budget.stop:
        budget.stop = OUT_OF_MEMORY
    return block != NULL


cdef inline void trim(Budget *budget, Buffer *buffer, size_t size) noexcept nogil:
    """Gives back the room to grow, where that is worth a call."""
    cdef void *block = realloc(buffer.block, size) if size and buffer.size > size + (1 << 20) else NULL
    if block:
        budget.bytes_left += buffer.size - size
        buffer.block, buffer.size = block, size


cdef inline void discard(Budget *budget, Buffer *buffer) noexcept nogil:
    release(budget, buffer.block, buffer.size)
    buffer.block, buffer.size = NULL, 0


cdef inline void *take_from(Budget *budget, Pool *pool, size_t size) noexcept nogil:
    """Zeroed memory of a size that is a multiple of 8, or NULL with the search stopped."""
    cdef void **block
    if pool.room < size + sizeof(void *):
        block = <void **>allocate(budget, POOL_BLOCK)
        if not block:
            return NULL
        block[0], pool.block, pool.room = pool.block, block, POOL_BLOCK
    pool.room -= size
    return <char *>pool.block + pool.room


cdef inline void drain(Budget *budget, Pool *pool) noexcept nogil:
    cdef void **block
    while pool.block:
        block = pool.block
        pool.block, pool.room = <void **>block[0], 0
        release(budget, block, POOL_BLOCK)


cdef inline void release(Budget *budget, void *block, size_t size) noexcept nogil:
    if block:
        free(block)
        budget.bytes_left += size


cdef inline int raise_if_interrupted(Stop stop) except -1:
    return -1 if stop == INTERRUPTED and PyErr_Occurred() else 0


cdef inline str limit_name(Stop stop):
    """The limit that ended a search, or None. A cancelled search has had its time."""
    if stop == RUNNING:
        return None
    return "memory" if stop == OUT_OF_MEMORY else "nodes" if stop == OUT_OF_NODES else "time"
