# A lower bound on the moves that a win still takes.

from common.bits cimport count, lowest, u64
from pyramid.board cimport KING, MOST_REMOVALS, PYRAMID, TALON, Game, list_pyramid_pairs, open_cards, without_open_kings
from common.budget cimport Budget, spent
from common.table cimport Entry, Table, find, store


cdef inline int most_pairs(Game *game, Table *table, Budget *budget, u64 pyramid) noexcept nogil:
    """The most pairs that can be made within the pyramid, if any other card may go alone."""
    pyramid = without_open_kings(game, pyramid)
    if not pyramid or spent(budget):
        return 0
    cdef Entry *known = find(table, pyramid)
    if known:
        return known.value
    cdef u64 pairs[MOST_REMOVALS]
    cdef u64 rest = open_cards(pyramid)
    cdef int index, most = 0
    for index in range(list_pyramid_pairs(game, pyramid, rest, pairs)):
        most = max(most, 1 + most_pairs(game, table, budget, pyramid ^ pairs[index]))
    while rest:
        most = max(most, most_pairs(game, table, budget, pyramid ^ lowest(rest)))
        rest &= rest - 1
    store(table, budget, pyramid, most)
    return most


cdef inline int fewest_removals(Game *game, Table *table, Budget *budget, u64 cards) noexcept nogil:
    if game.goal & TALON:
        return (count(cards) + count(cards & game.of_rank[KING])) // 2
    return count(cards & PYRAMID) - most_pairs(game, table, budget, cards & PYRAMID)
