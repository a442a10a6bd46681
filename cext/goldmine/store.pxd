# Where expectimax keeps its chances: in blocks that are filled in turn, and used again once nothing needs them.
#
# A chance p is held as (p - 1/2) * SCALE. With n cards face down p is a multiple of 1/n!, so up to 12 cards that is a
# whole number, and 32 bits hold it exactly. Rounding it in a larger layer moves an answer by at most 1.31e-10.
#
# Memory sets how far the search reaches, so this halves what most layers take. At most seven are rounded: the eight
# nearest the question, and any above 19 cards, keep 64 bits.

from cpython.pythread cimport WAIT_LOCK, PyThread_acquire_lock, PyThread_release_lock, PyThread_type_lock
from libc.math cimport copysign
from libc.stdlib cimport free, malloc

from common.budget cimport OUT_OF_MEMORY, Budget
from common.platform cimport advise_huge_pages, require

cdef extern from * nogil:
    # 8 * 12!
    const double SCALE "3832012800.0"

cdef enum:
    LAST_EXACT_LAYER = 12
    # Seven rounded layers keep an answer within 1e-9.
    LAST_ROUNDED_LAYER = LAST_EXACT_LAYER + 7
    # The layers nearest the question are small, so they lose nothing by staying wide.
    WIDE_LAYERS = 8
    CELLS_PER_BLOCK = 8192
    # Blocks lie in slabs, which never move, so one thread can add a block while others read. The system supplies a
    # slab's memory only as it is used.
    CELLS_PER_SLAB = 512 * CELLS_PER_BLOCK
    # Cells are numbered in 32 bits.
    MOST_SLABS = 1024
    # Clearing a huge page would take longer than a small search does.
    CELLS_IN_SMALL_PAGES = 32 * CELLS_PER_BLOCK

cdef struct Chances:
    double win
    double loss

# Half the size of Chances.
cdef struct Cell:
    int win
    int loss

# The first cell of a block.
cdef struct Label:
    unsigned int next_block
    # The stage of the search that last wrote here.
    int stage

cdef struct Store:
    Cell *slabs[MOST_SLABS]
    unsigned int total_blocks
    # The full blocks form a queue.
    unsigned int queued
    unsigned int oldest
    unsigned int newest
    # The earliest stage whose chances are still needed.
    int first_needed
    # Pays for the blocks. The lock guards it, and all the above.
    Budget *budget
    PyThread_type_lock lock

# Where one thread is writing. Zeroed, it has no block yet.
cdef struct Writer:
    bint has_block
    unsigned int block
    int cells_left
    int stage


cdef inline bint is_wide(int cards, int face_down) noexcept nogil:
    """Whether the layer with this many cards keeps Chances rather than Cells."""
    return cards > LAST_ROUNDED_LAYER or cards > LAST_EXACT_LAYER and cards > face_down - WIDE_LAYERS


cdef inline Chances certainly(int lead) noexcept nogil:
    return Chances(SCALE / 2 if lead > 0 else -SCALE / 2, SCALE / 2 if lead < 0 else -SCALE / 2)


cdef inline Cell *cell_at(Store *store, size_t index) noexcept nogil:
    require(store.slabs[index // CELLS_PER_SLAB] != NULL, "a cell lies within the store")
    return store.slabs[index // CELLS_PER_SLAB] + index % CELLS_PER_SLAB


cdef inline Label *label_of(Store *store, unsigned int block) noexcept nogil:
    return <Label *>cell_at(store, <size_t>block * CELLS_PER_BLOCK)


cdef inline bint add_block(Store *store) noexcept nogil:
    cdef size_t slab = <size_t>store.total_blocks * CELLS_PER_BLOCK // CELLS_PER_SLAB
    cdef size_t small = 0 if slab else CELLS_IN_SMALL_PAGES
    if slab == MOST_SLABS or store.budget.bytes_left < CELLS_PER_BLOCK * sizeof(Cell):
        return False
    if not store.slabs[slab]:
        store.slabs[slab] = <Cell *>malloc(CELLS_PER_SLAB * sizeof(Cell))
        if not store.slabs[slab]:
            return False
        advise_huge_pages(store.slabs[slab] + small, (CELLS_PER_SLAB - small) * sizeof(Cell))
    store.budget.bytes_left -= CELLS_PER_BLOCK * sizeof(Cell)
    store.total_blocks += 1
    return True


cdef inline bint begin_block(Store *store, Writer *writer) noexcept nogil:
    PyThread_acquire_lock(store.lock, WAIT_LOCK)
    if writer.has_block:
        if store.queued:
            label_of(store, store.newest).next_block = writer.block
        else:
            store.oldest = writer.block
        store.newest, store.queued = writer.block, store.queued + 1
    if store.queued and label_of(store, store.oldest).stage < store.first_needed:
        writer.block, writer.has_block = store.oldest, True
        store.oldest, store.queued = label_of(store, store.oldest).next_block, store.queued - 1
    else:
        writer.block = store.total_blocks
        writer.has_block = add_block(store)
    PyThread_release_lock(store.lock)
    writer.cells_left = CELLS_PER_BLOCK - 1 if writer.has_block else 0
    return writer.has_block


cdef inline void empty_store(Store *store) noexcept nogil:
    """Keeps the slabs, for the next search."""
    store.budget.bytes_left += <double>store.total_blocks * CELLS_PER_BLOCK * sizeof(Cell)
    store.total_blocks = store.queued = 0


cdef inline void free_slabs(Store *store) noexcept nogil:
    cdef int slab
    for slab in range(MOST_SLABS):
        free(store.slabs[slab])


cdef inline unsigned int keep_chances(Store *store, Writer *writer, Budget *budget, Chances *sums, int total,
                                      int cards, bint wide) noexcept nogil:
    """Stores the means of sums over this many cards, and returns their first cell: void once the budget is spent."""
    cdef Py_ssize_t index
    cdef int cells = total * (2 if wide else 1)
    if cells > writer.cells_left and not begin_block(store, writer):
        budget.stop = budget.stop or OUT_OF_MEMORY
        return 0
    cdef unsigned int first = (writer.block + 1) * CELLS_PER_BLOCK - writer.cells_left
    cdef Cell *narrow = cell_at(store, first)
    cdef Chances *whole = <Chances *>narrow
    cdef double share = 1.0 / cards
    writer.cells_left -= cells
    label_of(store, writer.block).stage = writer.stage
    if wide:
        for index in range(total):
            whole[index] = Chances(sums[index].win / cards, sums[index].loss / cards)
    else:
        for index in range(total):
            narrow[index] = Cell(rounded(sums[index].win * share), rounded(sums[index].loss * share))
    return first


cdef inline int rounded(double amount) noexcept nogil:
    return <int>(amount + copysign(0.5, amount))
