# A proof of loss for goal="all". Talon cards with too few partners in the pyramid must pair with each other, and two of
# them pair only once all between them have gone. So such pairs may nest, but never cross: in "4 5 9 8" each pair waits
# for the other.

from common.bits cimport pop_lowest, without_lowest
from common.budget cimport Budget
from common.platform cimport count, select, u64
from common.table cimport Entry, Table, find, store
from pyramid.board cimport GROUPS, KING, PYRAMID, TALON, TALON_SIZE, Game
from pyramid.relaxation cimport shortage


cdef inline bint talon_can_nest(Game *game, Table *table, Budget *budget, u64 cards) noexcept nogil:
    cdef u64 wanted = 0, involved = 0
    cdef int rank, pairs
    for rank in range(1, GROUPS + 1):
        pairs = -shortage(game, cards, rank)
        if pairs > 0:
            wanted |= <u64>pairs << 4 * rank - 4
            involved |= game.of_rank[rank] | game.of_rank[KING - rank]
    if not without_lowest(wanted):
        return True
    # The pyramid's bits are free to hold the counts.
    cdef u64 key = cards & TALON & involved | select(wanted, PYRAMID)
    cdef Entry *known = find(table, key)
    if known:
        return known.value
    cdef u64 chosen[TALON_SIZE]
    cdef bint possible = nests(game, cards & TALON, wanted, 1, chosen, 0)
    store(table, budget, key, possible)
    return possible


cdef inline bint nests(Game *game, u64 talon, u64 wanted, int rank, u64 *chosen, int total) noexcept nogil:
    """Can the `wanted` pairs of each group, four bits to a group, be added to those `chosen`?"""
    if not wanted:
        return True
    if not wanted & 15:
        return nests(game, talon, wanted >> 4, rank + 1, chosen, total)
    cdef u64 low, high, highs, lows = talon & game.of_rank[rank]
    while lows:
        low = pop_lowest(&lows)
        # A group's low cards are taken in order, so this one is not offered again.
        talon ^= low
        highs = talon & game.of_rank[KING - rank]
        while highs:
            high = pop_lowest(&highs)
            chosen[total] = low | high
            if not crosses(max(low, high) - min(low, high), chosen, total) and nests(
                    game, talon ^ high, wanted - 1, rank, chosen, total + 1):
                return True
    return False


cdef inline bint crosses(u64 span, u64 *chosen, int total) noexcept nogil:
    cdef int index
    for index in range(total):
        if count(chosen[index] & span) == 1:
            return True
    return False
