# What the cards that are still in play are worth to an objective. A challenge is a search for the least of that, as a
# best score is for the fewest cards, and so it needs no search of its own.

from any_table.game cimport Game, cards_at, rank_of
from common.bits cimport bit, pop_lowest, total_for_overlaps
from common.platform cimport count, first_index, u64
from pyramid.board cimport KING
from pyramid.bounds cimport Objective
from pyramid.layout cimport DECK_SIZE

# Zeroed, it counts nothing, and a search goes by the score.
cdef struct Worths:
    bint counts
    # Sets of cards that are each worth the same, and that worth. An empty set ends these, and also the rows.
    u64 kinds[DECK_SIZE + 1]
    int of_kind[DECK_SIZE + 1]
    u64 rows[DECK_SIZE + 2]
    int bonuses[DECK_SIZE + 2]
    # The least for any card of a rank, by its four bits; and the most that one removal brings, bonuses aside.
    int least[KING]
    int per_removal
    # The cards that can be part of a removal that brings anything but a bonus.
    u64 useful


cdef inline void add_card(Worths *worths, u64 card, int worth) noexcept nogil:
    cdef int kind = 0
    while worths.kinds[kind] and worths.of_kind[kind] != worth:
        kind += 1
    worths.kinds[kind] |= card
    worths.of_kind[kind] = worth


cdef inline void read_worths(Worths *worths, Game *game, Objective *objective, u64 stuck, u64 rows) noexcept nogil:
    """For a zeroed Worths. It leaves out the `stuck` cards, and each of the objective's rows with no bit in `rows`."""
    cdef int card, rank, worth, row, kept = 0
    cdef bint in_pyramid
    worths.counts = True
    for card in range(DECK_SIZE):
        rank = rank_of(card)
        worths.least[card // 4] = objective.in_talon[rank]
        worth = objective.in_pyramid[rank] + objective.in_pyramid[KING - rank]
        worths.per_removal = max(worths.per_removal, worth)
        if worth and not stuck >> card & 1:
            worths.useful |= bit(card)
            in_pyramid = objective.pyramids >> game.place[card] & 1
            add_card(worths, bit(card), objective.in_pyramid[rank] if in_pyramid else objective.in_talon[rank])
    while rows:
        row = first_index(pop_lowest(&rows))
        worths.rows[kept], worths.bonuses[kept] = cards_at(game, objective.rows[row]), objective.bonuses[row]
        kept += 1


cdef inline int bonuses_of(Worths *worths, u64 cards) noexcept nogil:
    """Of the rows that still have a card. One that is held still counts."""
    return total_for_overlaps(worths.rows, worths.bonuses, cards)


cdef inline int worth_of(Worths *worths, u64 cards) noexcept nogil:
    return bonuses_of(worths, cards) + worth_of_kinds(worths, cards)


cdef inline int worth_of_cards(Worths *worths, Game *game, u64 cards) noexcept nogil:
    """Bonuses aside. If the worths count nothing, it is the score."""
    return worth_of_kinds(worths, cards) if worths.counts else count(cards & game.needed)


cdef inline int worth_of_kinds(Worths *worths, u64 cards) noexcept nogil:
    cdef int kind = 0, total = 0
    while worths.kinds[kind]:
        total += worths.of_kind[kind] * count(cards & worths.kinds[kind])
        kind += 1
    return total


cdef inline u64 worth_more_than(u64 *sets, int *values, int most) noexcept nogil:
    """The cards of those sets whose values are greater."""
    cdef u64 cards = 0
    cdef int index = 0
    while sets[index]:
        cards |= sets[index] if values[index] > most else 0
        index += 1
    return cards
