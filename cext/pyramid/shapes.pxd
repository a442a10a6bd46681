# Numbers the shapes of the standard pyramid: the sets of its cards that can remain. The blind search keeps its facts
# about each shape in an array, under these numbers.

from common.budget cimport Budget
from common.platform cimport require, u64
from common.table cimport Entry, Table, claim

cdef enum:
    # The eighth Catalan number, which counts the paths that can part the cards left from the cards gone.
    MOST_SHAPES = 1430
    PYRAMID_SIZE = 28
    TALON_SIZE = 24

# Zeroed, it has numbered none.
cdef struct ShapeIndex:
    Table numbers
    int total


cdef inline int shape_number(ShapeIndex *index, Budget *budget, u64 pyramid) noexcept nogil:
    """From 0, in the order in which the shapes are first met. Once the budget is spent, it may be any shape's."""
    # The key is inverted, since the empty pyramid would look like an empty slot.
    cdef Entry *entry = claim(&index.numbers, budget, ~pyramid)
    if entry and not entry.value:
        require(index.total < MOST_SHAPES, "a pyramid has only so many shapes")
        index.total += 1
        entry.value = index.total
    return entry.value - 1 if entry else 0
