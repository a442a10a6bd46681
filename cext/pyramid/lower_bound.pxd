# A lower bound on the moves that a win still takes.

from common.bits cimport pop_lowest
from common.budget cimport Budget, keep_list, spent
from common.platform cimport count, u64
from common.table cimport Entry, Table, find, store
from pyramid.board cimport KING, PYRAMID, TALON, Game, list_pyramid_pairs, open_cards, without_open_kings


cdef inline int most_pairs(Game *game, Table *table, Budget *budget, u64 pyramid) noexcept nogil:
    """The most pairs that can be made within the pyramid, if any other card may go alone."""
    pyramid = without_open_kings(game, pyramid)
    if not pyramid or spent(budget):
        return 0
    cdef Entry *known = find(table, pyramid)
    if known:
        return known.value
    cdef u64 *pairs = budget.scratch
    cdef u64 rest = open_cards(pyramid)
    cdef int index, most = 0
    for index in range(keep_list(budget, list_pyramid_pairs(game, pyramid, rest, pairs))):
        most = max(most, 1 + most_pairs(game, table, budget, pyramid ^ pairs[index]))
    budget.scratch = pairs
    while rest:
        most = max(most, most_pairs(game, table, budget, pyramid ^ pop_lowest(&rest)))
    store(table, budget, pyramid, most)
    return most


cdef inline int fewest_removals(Game *game, Table *table, Budget *budget, u64 cards) noexcept nogil:
    if game.goal & TALON:
        return (count(cards) + count(cards & game.of_rank[KING])) // 2
    return count(cards & PYRAMID) - most_pairs(game, table, budget, cards & PYRAMID)
