# What the cards that are still in play are worth to an objective. A challenge is a search for the least of that, as a
# best score is for the fewest cards, and so it needs no search of its own.

from any_table.game cimport Game, cards_at, rank_of
from common.bits cimport pop_lowest, total_for_overlaps
from common.platform cimport first_index, u64
from pyramid.board cimport KING
from pyramid.bounds cimport Objective
from pyramid.layout cimport DECK_SIZE

# Zeroed, it counts nothing, and a search goes by the score.
cdef struct Worths:
    bint counts
    int of_card[DECK_SIZE]
    # The least for any card of a rank, by its four bits; and the most that one removal brings, bonuses aside.
    int least[KING]
    int per_removal
    u64 rows[DECK_SIZE + 2]
    int bonuses[DECK_SIZE + 2]


cdef inline void read_worths(Worths *worths, Game *game, Objective *objective) noexcept nogil:
    cdef int card, rank, row = 0
    cdef bint in_pyramid
    worths.counts = True
    for card in range(DECK_SIZE):
        rank = rank_of(card)
        worths.least[card // 4] = objective.in_talon[rank]
        in_pyramid = objective.pyramids >> game.place[card] & 1
        worths.of_card[card] = objective.in_pyramid[rank] if in_pyramid else objective.in_talon[rank]
        worths.per_removal = max(worths.per_removal, objective.in_pyramid[rank] + objective.in_pyramid[KING - rank])
    while objective.rows[row]:
        worths.rows[row], worths.bonuses[row] = cards_at(game, objective.rows[row]), objective.bonuses[row]
        row += 1


cdef inline int bonuses_of(Worths *worths, u64 cards) noexcept nogil:
    """Of the rows that still have a card. One that is held still counts."""
    return total_for_overlaps(worths.rows, worths.bonuses, cards)


cdef inline int worth_of(Worths *worths, u64 cards) noexcept nogil:
    cdef int total = bonuses_of(worths, cards)
    while cards:
        total += worths.of_card[first_index(pop_lowest(&cards))]
    return total
