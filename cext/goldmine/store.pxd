# Where expectimax keeps its chances: in blocks that are filled in turn, and used again once nothing needs them.
#
# A chance p is held as (p - 1/2) * SCALE. With n cards face down p is a multiple of 1/n!, so up to 12 cards that is a
# whole number, and 32 bits hold it exactly. Rounding it in a larger layer moves an answer by at most 1.31e-10.

from libc.limits cimport UINT_MAX
from libc.math cimport copysign

from common.budget cimport OUT_OF_MEMORY, Budget, Buffer, reserve
from common.platform cimport require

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
    Buffer cells
    unsigned int total_blocks
    # The blocks form a queue, from the oldest to the one being filled.
    unsigned int oldest
    unsigned int newest
    int cells_left
    # The present stage, and the earliest whose chances are still needed.
    int stage
    int first_needed


cdef inline bint is_wide(int cards, int face_down) noexcept nogil:
    """Whether the layer with this many cards keeps Chances rather than Cells."""
    return cards > LAST_ROUNDED_LAYER or cards > LAST_EXACT_LAYER and cards > face_down - WIDE_LAYERS


cdef inline Chances certainly(int lead) noexcept nogil:
    return Chances(SCALE / 2 if lead > 0 else -SCALE / 2, SCALE / 2 if lead < 0 else -SCALE / 2)


cdef inline Cell *cell_at(Store *store, size_t index) noexcept nogil:
    require(index * sizeof(Cell) < store.cells.size, "a cell lies within the store")
    return <Cell *>store.cells.block + index


cdef inline Label *label_of(Store *store, unsigned int block) noexcept nogil:
    return <Label *>cell_at(store, <size_t>block * CELLS_PER_BLOCK)


cdef inline bint begin_block(Store *store, Budget *budget) noexcept nogil:
    cdef unsigned int block = store.total_blocks
    cdef size_t cells = (block + <size_t>1) * CELLS_PER_BLOCK
    if store.oldest != store.newest and label_of(store, store.oldest).stage < store.first_needed:
        block, store.oldest = store.oldest, label_of(store, store.oldest).next_block
    elif cells <= UINT_MAX and reserve(budget, &store.cells, cells * sizeof(Cell)):
        store.total_blocks += 1
    else:
        budget.stop = budget.stop or OUT_OF_MEMORY
        return False
    label_of(store, store.newest).next_block = block
    store.newest, store.cells_left = block, CELLS_PER_BLOCK - 1
    return True


cdef inline unsigned int keep_chances(Store *store, Budget *budget, Chances *sums, int total, int cards,
                                      bint wide) noexcept nogil:
    """Stores the means of sums over this many cards, and returns their first cell: void once the budget is spent."""
    cdef Py_ssize_t index
    cdef int cells = total * (2 if wide else 1)
    if cells > store.cells_left and not begin_block(store, budget):
        return 0
    cdef unsigned int first = (store.newest + 1) * CELLS_PER_BLOCK - store.cells_left
    cdef Cell *narrow = cell_at(store, first)
    cdef Chances *whole = <Chances *>narrow
    cdef double share = 1.0 / cards
    store.cells_left -= cells
    label_of(store, store.newest).stage = store.stage
    if wide:
        for index in range(total):
            whole[index] = Chances(sums[index].win / cards, sums[index].loss / cards)
    else:
        for index in range(total):
            narrow[index] = Cell(rounded(sums[index].win * share), rounded(sums[index].loss * share))
    return first


cdef inline int rounded(double amount) noexcept nogil:
    return <int>(amount + copysign(0.5, amount))
