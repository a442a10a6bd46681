# The best chance to win from a shape, with all the stock unseen. Most states are lost, so only the others are stored.

from common.budget cimport spent
from common.platform cimport count, u64
from common.table cimport Entry, find, number_in, store_number
from pyramid.board cimport GROUPS, KING
from pyramid.relaxation cimport need_shift, plan
from pyramid.shapes cimport Match, Shape, Shapes, has_at_least, match_at, one_of, unseen_of


cdef inline bint winnable_in_some_order(Shapes *shapes, Shape *shape, u64 unseen) noexcept nogil:
    cdef u64 *of_rank = shapes.game.of_rank
    cdef u64 needs = 0
    cdef int rank
    for rank in range(1, GROUPS + 1):
        needs |= <u64>max(count(shape.cards & of_rank[rank]) - unseen_of(unseen, KING - rank),
                          count(shape.cards & of_rank[KING - rank]) - unseen_of(unseen, rank), 0) << need_shift(rank)
    return plan(&shapes.game, &shapes.plans, &shapes.budget, shape.cards, needs) != 0


cdef inline double odds_of(Shapes *shapes, Shape *shape, u64 unseen) noexcept nogil:
    if not shape.left_by_pairs:
        return 1
    unseen &= shape.live
    if not has_at_least(unseen, shape.fewest) or not unseen:
        return 0
    cdef Entry *known = find(&shape.odds, unseen)
    return number_in(known) if known else turn_a_card(shapes, shape, unseen)


cdef inline double turn_a_card(Shapes *shapes, Shape *shape, u64 unseen) noexcept nogil:
    if spent(&shapes.budget) or not winnable_in_some_order(shapes, shape, unseen):
        return 0
    cdef double best[KING]
    cdef double chance = 0
    cdef int rank, index, cards = 0
    cdef Match match
    for rank in range(1, KING):
        best[rank] = odds_of(shapes, shape, unseen - one_of(rank)) if unseen_of(unseen, rank) else 0
    for index in range(shape.first_match, shape.end_match):
        match = match_at(shapes, index)[0]
        if unseen_of(unseen, match.rank):
            best[match.rank] = max(best[match.rank],
                                   odds_of(shapes, &shapes.each[match.shape], unseen - one_of(match.rank)))
    for rank in range(1, KING):
        chance += unseen_of(unseen, rank) * best[rank]
        cards += unseen_of(unseen, rank)
    store_number(&shape.odds, &shapes.budget, unseen, chance / cards)
    return chance / cards
