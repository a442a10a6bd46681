# A proof of loss for goal="all", where talon cards with too few partners in the layout must pair with each other.
#
# Two talon cards pair only once all between them have gone. So such pairs may nest, but never cross: in "4 5 9 8" each
# pair waits for the other. This needs one waste and no cell. It decides most of the lost deals that have a small
# layout and a long talon, with no search of the draws. For a
# best score, it also counts the cards that must stay.

from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, stops_at_node
from common.platform cimport count, u64
from common.table cimport Entry, Table, find, store
from pyramid.board cimport GROUPS, KING, Game
from pyramid.layout cimport DECK_SIZE


cdef inline int wanted_of(u64 wanted, int group) noexcept nogil:
    return wanted >> 3 * group & 7


cdef inline int pairs_in(const u64 *of_rank, u64 cards, int group) noexcept nogil:
    return min(count(cards & of_rank[group + 1]), count(cards & of_rank[KING - 1 - group]))


cdef inline int most_pairs(const u64 *of_rank, const u64 *regions, int total, int group, u64 *best) noexcept nogil:
    """The pairs that a group could still make. `best` gets the first region in which it could make one."""
    cdef int index, pairs = 0, here
    for index in reversed(range(total)):
        here = pairs_in(of_rank, regions[index], group)
        best[0] = index if here else best[0]
        pairs += here
    return pairs


cdef inline bint nests(const u64 *of_rank, Budget *budget, u64 *regions, int total, u64 wanted, int spare,
                       u64 outside) noexcept nogil:
    """Can all but `spare` of the `wanted` pairs be made, three bits to a group?

    The pairs chosen so far cut the talon into `regions`, and a new pair must lie within one. Choosing it cuts that one
    in two. The group with the least to spare chooses first. A pair that is not made leaves two cards for good, and so
    those must lie `outside` every pair that is.
    """
    cdef int group, slack, least = DECK_SIZE, tightest = -1, missing = 0
    cdef u64 index = 0, chosen = 0
    for group in range(GROUPS):
        if wanted_of(wanted, group):
            slack = most_pairs(of_rank, regions, total, group, &index) - wanted_of(wanted, group)
            if slack < 0 and pairs_in(of_rank, outside, group) < -slack:
                return False
            missing -= min(slack, 0)
            if slack < least and slack + wanted_of(wanted, group):
                least, tightest, chosen = slack, group, index
    if missing > spare or tightest < 0:
        return missing <= spare
    if stops_at_node(budget):
        return False
    # The group's first card in that region pairs with a later one, or else with none.
    cdef u64 region = regions[chosen], lows = of_rank[tightest + 1], highs = of_rank[KING - 1 - tightest]
    cdef u64 other, rest = region & (lows | highs), first = pop_lowest(&rest)
    cdef bint found = False
    rest &= highs if first & lows else lows
    while rest and not found:
        other = pop_lowest(&rest)
        regions[total] = region & other - 2 * first
        regions[chosen] = region & ~(2 * other - first)
        found = nests(of_rank, budget, regions, total + 1, wanted - bit(3 * tightest), spare,
                      outside & ~(2 * other - first))
    regions[chosen] = region ^ first
    found = found or nests(of_rank, budget, regions, total, wanted, spare, outside)
    regions[chosen] = region
    return found


cdef inline int without_a_partner(Game *game, u64 cards, u64 must_go, int rank) noexcept nogil:
    """How many more of these talon cards there are than partners in the layout."""
    return count(must_go & game.talon & game.of_rank[rank]) - count(cards & game.slots & game.of_rank[KING - rank])


cdef inline bint talon_can_nest(Game *game, Table *table, Budget *budget, u64 cards, u64 must_go,
                                int spare) noexcept nogil:
    """Whether all but `spare` of the pairs can be made that the talon cards of `must_go` need."""
    cdef u64 wanted = 0, involved = 0
    cdef int rank, pairs, total = 0
    for rank in range(1, GROUPS + 1):
        pairs = without_a_partner(game, cards, must_go, rank)
        # Where every card must go, a rank and its partner give the same count.
        if must_go != cards:
            pairs = max(pairs, without_a_partner(game, cards, must_go, KING - rank))
        if pairs > 0:
            wanted, total = wanted | <u64>pairs << 3 * rank - 3, total + pairs
            involved |= game.of_rank[rank] | game.of_rank[KING - rank]
    if total <= spare + 1 or count(involved) <= 8:
        return True
    # The counts take the place of the layout, if that has room for them.
    cdef int size = count(game.slots)
    cdef u64 key = (cards & involved) >> size | wanted << DECK_SIZE - size if size >= 6 else cards & involved
    # An entry has a bit for each `spare` that is too few, and from bit 32 for each that is enough.
    cdef Entry *known = find(table, key)
    cdef u64 before = known.value if known else 0
    if before >> 32 & 2 * bit(spare) - 1 or before << 32 >> 32 + spare:
        return before >> 32 & 2 * bit(spare) - 1 != 0
    cdef u64 regions[DECK_SIZE]
    regions[0] = cards & game.talon & involved
    cdef bint possible = nests(game.of_rank, budget, regions, 1, wanted, spare, regions[0])
    store(table, budget, key, before | bit(spare + 32 * possible))
    return possible
