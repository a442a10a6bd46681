# Which card covers which, as tables. They are worked out once for a set of rules, and every search then reads them.
#
# A card is the bit of its place in the deal, so the layout's slots are the lowest bits, in dealing order. The cards
# that a set of cards lies on are looked up a byte at a time, which serves any layout in about the time of a few shifts.

from libc.string cimport memset

from common.bits cimport bit, pop_lowest
from common.platform cimport first_index, u64

cdef enum:
    DECK_SIZE = 52
    # Keys have room for six small counts above a layout of this size. solver.pyramid._search.bitboard has the number
    # too.
    MOST_SLOTS = 46
    SLOT_BYTES = 6

ctypedef u64 ByByte[256]

cdef struct Layout:
    u64 slots
    # For each byte of a set of cards: the cards that those lie on, and the cards that lie on those.
    ByByte under[SLOT_BYTES]
    ByByte over[SLOT_BYTES]
    # For each card: those that lie on it, those that must go before it is open, and those that wait for it.
    u64 covers[64]
    u64 beneath[64]
    u64 above[64]
    # And those that it can never pair with.
    u64 apart[64]


cdef inline u64 looked_up(const ByByte *tables, u64 cards) noexcept nogil:
    """For cards of the layout."""
    cdef u64 found = (tables[0][cards & 255] | tables[1][cards >> 8 & 255] | tables[2][cards >> 16 & 255]
                      | tables[3][cards >> 24 & 255])
    return found | tables[4][cards >> 32 & 255] | tables[5][cards >> 40] if cards >> 32 else found


cdef inline void fill_in(Layout *layout, int size, bint cover_pairs) noexcept nogil:
    """For a Layout that has only its `covers`. A card's covers are always dealt after it."""
    cdef u64 covered[64]
    cdef u64 rest
    cdef int place, other, cards
    memset(covered, 0, sizeof(covered))
    layout.slots = bit(size) - 1
    for place in reversed(range(size)):
        rest = layout.covers[place]
        while rest:
            other = first_index(pop_lowest(&rest))
            layout.beneath[place] |= bit(other) | layout.beneath[other]
            covered[other] |= bit(place)
        rest = layout.beneath[place]
        while rest:
            layout.above[first_index(pop_lowest(&rest))] |= bit(place)
    for place in range(size):
        rest = layout.covers[place] | covered[place] if cover_pairs else 0
        layout.apart[place] = (layout.beneath[place] | layout.above[place]) & ~rest
    for place in range(SLOT_BYTES):
        for cards in range(1, 256):
            other = 8 * place + first_index(cards)
            layout.under[place][cards] = layout.under[place][cards & cards - 1] | covered[other]
            layout.over[place][cards] = layout.over[place][cards & cards - 1] | layout.covers[other]
