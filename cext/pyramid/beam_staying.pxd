# The worth that is lost with talon cards that can never go: those that a line stops short of, and those that are
# buried in the last pass. Cards go in pairs, so for each that stays, a partner stays too.
#
# Both need one waste and no cell.

from common.bits cimport highest, lowest, pop_lowest
from common.platform cimport count, u64
from pyramid.board cimport GROUPS, KING, Game, partners, rank_of, talon_pairs_allowed
from pyramid.bounds cimport Objective
from pyramid.talon cimport waste_of

cdef struct Staying:
    u64 cards
    int worth
    # For each group, by its lower rank: the pairs that `worth` counts.
    int pairs[GROUPS + 1]


cdef inline void begin_staying(Staying *staying, Game *game, Objective *objective, u64 cards) noexcept nogil:
    """Without talon pairs, those stay that outnumber their partners in the layout."""
    cdef int rank, surplus
    staying.cards, staying.worth = 0, 0
    for rank in range(1, GROUPS + 1):
        surplus = count(cards & game.talon & game.of_rank[rank]) - count(cards & game.slots & game.of_rank[KING - rank])
        staying.pairs[rank] = 0 if talon_pairs_allowed(game) else max(surplus, 0)
        staying.worth += staying.pairs[rank] * (objective.in_talon[rank] + objective.in_talon[KING - rank])


cdef inline void add_staying(Staying *staying, Game *game, Objective *objective, u64 card) noexcept nogil:
    cdef int rank = rank_of(game, card), group = min(rank, KING - rank)
    staying.cards |= card
    if rank == KING:
        staying.worth += objective.in_talon[KING]
    elif count(staying.cards & game.of_rank[rank]) > staying.pairs[group]:
        staying.pairs[group] += 1
        staying.worth += objective.in_talon[rank] + objective.in_talon[KING - rank]


cdef inline int cards_to_pass(Game *game, Objective *objective, u64 cards, int cut, int spare) noexcept nogil:
    """How far into the stock a line must go, if no more than the `spare` worth is to stay."""
    cdef u64 stock = cards & game.talon ^ waste_of(game, cards, cut)
    cdef Staying staying
    begin_staying(&staying, game, objective, cards)
    while stock:
        add_staying(&staying, game, objective, highest(stock))
        if staying.worth > spare:
            break
        stock ^= highest(stock)
    return count(stock)


cdef inline u64 buried_for_good(Game *game, u64 cards, int cut) noexcept nogil:
    """In the last pass, a card of the waste needs a partner outside it. One with none buries all that lie beneath."""
    cdef u64 top, waste = waste_of(game, cards, cut)
    cdef u64 outside = cards ^ waste if talon_pairs_allowed(game) else cards & game.slots
    while waste and game.waste_playable:
        top = highest(waste)
        if not (top & game.of_rank[KING] or outside & partners(game, top)):
            break
        outside ^= lowest(outside & partners(game, top))
        waste ^= top
    return waste


cdef inline int loss_in_the_last_pass(Game *game, Objective *objective, u64 cards, int cut) noexcept nogil:
    cdef u64 buried = buried_for_good(game, cards, cut)
    cdef Staying staying
    if not buried:
        return 0
    begin_staying(&staying, game, objective, cards)
    while buried:
        add_staying(&staying, game, objective, pop_lowest(&buried))
    return staying.worth
