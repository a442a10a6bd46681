# Proofs of loss that need no search of the draws: the free game, the surplus, and the nesting of talon pairs.
#
# In the free game every talon card is always playable. It is easier than the real game under all rules, so a loss
# there is a loss, and its best score is a bound on the real one. The talon then matters only through each group's
# need: the number of pairs that must be made within the pyramid, because the talon has too few partners. Needs are
# packed four bits to a group.

from common.bits cimport bit, lowest, pop_lowest, without_lowest
from common.budget cimport Budget, keep_list, stops_at_node
from common.platform cimport count, require, select, u64
from common.table cimport Entry, Table, clear, find, store
from pyramid.board cimport (APEX, GROUPS, KING, PYRAMID, ROWS, TALON, TALON_SIZE, Game, beneath, key_with,
                            list_pyramid_pairs, never_with, open_cards, rank_of, talon_pairs_allowed)

cdef extern from * nogil:
    # Set in every plan, so that one with no pairs is not mistaken for none.
    const u64 PLAN "((uint64_t)1 << 63)"

# What a line of play is worth: a solver.pyramid._search.native.Objective. Points, cards of a rank, the score and a
# plain win are all of this kind.
cdef struct Objective:
    # What each card is worth when it goes, by rank. No talon card is worth more than its like in the pyramid.
    int in_pyramid[KING + 1]
    int in_talon[KING + 1]
    # For emptying each row, from the apex.
    int bonuses[ROWS]
    # Worth beyond this counts for nothing.
    int target
    # Only lines that clear the pyramid count.
    bint clears
    # It is already proved that no line clears the pyramid.
    bint apex_stays


cdef inline int shortage(Game *game, u64 cards, int rank) noexcept nogil:
    """How many more pyramid cards of this rank there are than partners for them in the talon.

    Cards go in pairs, so a rank and its partner are equally many, and both give the same answer.
    """
    return count(cards & PYRAMID & game.of_rank[rank]) - count(cards & TALON & game.of_rank[KING - rank])


cdef inline u64 needs_of(Game *game, u64 cards) noexcept nogil:
    cdef u64 needs = 0
    cdef int rank
    for rank in range(1, GROUPS + 1):
        needs |= <u64>max(shortage(game, cards, rank), 0) << need_shift(rank)
    return needs


cdef inline int need_shift(int rank) noexcept nogil:
    return 4 * min(rank, KING - rank) - 4


cdef inline int need_of(u64 needs, int rank) noexcept nogil:
    return needs >> need_shift(rank) & 7


cdef inline u64 free_key(u64 pyramid, u64 needs) noexcept nogil:
    # A need is at most 4, so three bits. They land on bits 1, 5, 13, 21, 29 and 56.
    cdef u64 spread = ((needs & 0x7) << 1 | (needs & 0x70) << 1 | (needs & 0x700) << 5 | (needs & 0x7000) << 9
                       | (needs & 0x70000) << 13 | (needs & 0x700000) << 36)
    require(count(spread) == count(needs), "a key holds every need")
    return key_with(pyramid, PYRAMID, spread)


cdef inline int surplus(Game *game, u64 cards) noexcept nogil:
    """Cards that count in the score and can never go: without talon pairs, each needs a partner in the pyramid."""
    cdef int rank, stuck = 0
    if game.goal & TALON and not talon_pairs_allowed(game):
        for rank in range(1, GROUPS + 1):
            stuck += 2 * max(-shortage(game, cards, rank), 0)
    return stuck


cdef inline u64 plan(Game *game, Table *table, Budget *budget, u64 pyramid, u64 needs) noexcept nogil:
    """The cards of pairs that meet the needs and can be made in some order, or 0 if the pyramid cannot be cleared.

    All other cards go with a talon card whenever we like, so it is enough to choose which pair comes next.
    """
    if not needs:
        return PLAN
    cdef u64 key = free_key(pyramid, needs)
    cdef Entry *known = find(table, key)
    if known:
        return known.value
    if stops_at_node(budget):
        return 0
    cdef u64 *pairs = budget.scratch
    cdef u64 pair, gone, found = 0
    cdef int index
    for index in reversed(range(keep_list(budget, list_needed_pairs(game, pyramid, needs, pairs)))):
        pair = pairs[index]
        gone = pair | beneath(lowest(pair)) | beneath(without_lowest(pair))
        found = plan(game, table, budget, pyramid & ~gone, needs - bit(need_shift(rank_of(game, pair))))
        if found:
            found |= pair
            break
    budget.scratch = pairs
    store(table, budget, key, found)
    return found


cdef inline int list_needed_pairs(Game *game, u64 pyramid, u64 needs, u64 *pairs) noexcept nogil:
    """Every pair that could meet a need. None at all if some group has too few cards that can pair."""
    cdef u64 low, lows, high, others, paired
    cdef int rank, total = 0
    for rank in range(1, GROUPS + 1):
        if not need_of(needs, rank):
            continue
        lows = pyramid & game.of_rank[rank]
        high = pyramid & game.of_rank[KING - rank]
        paired = 0
        while lows:
            low = pop_lowest(&lows)
            others = high & ~never_with(game, low)
            while others:
                pairs[total] = low | pop_lowest(&others)
                paired |= pairs[total]
                total += 1
        if min(count(paired & high), count(paired & ~high)) < need_of(needs, rank):
            return 0
    return total


cdef inline u64 loose_cards(Game *game, u64 needs) noexcept nogil:
    """A group without a need has a talon partner for every card, so its cards go at once, like kings."""
    cdef u64 loose = game.of_rank[KING]
    cdef int rank
    for rank in range(1, GROUPS + 1):
        if not need_of(needs, rank):
            loose |= game.of_rank[rank] | game.of_rank[KING - rank]
    return loose


cdef inline u64 replan(Game *game, Table *table, Budget *budget, u64 cards) noexcept nogil:
    """A plan for a real position, or 0 if it is lost."""
    return 0 if surplus(game, cards) else plan(game, table, budget, cards & PYRAMID, needs_of(game, cards))


cdef inline u64 plan_after(u64 planned, u64 removed) noexcept nogil:
    """The same plan if it still holds, or 0. Only a pair of talon cards raises a need."""
    cdef u64 from_talon = removed & TALON
    return 0 if removed & planned & PYRAMID or without_lowest(from_talon) else planned


cdef inline int bonuses_in(Objective *objective, u64 pyramid) noexcept nogil:
    """Of the rows that still have a card."""
    cdef int row, total = 0
    for row in range(ROWS):
        total += objective.bonuses[row] if pyramid >> 8 * row & 0xFF else 0
    return total


cdef inline int worth_in(Game *game, int *worths, u64 cards) noexcept nogil:
    cdef int total = 0
    while cards:
        total += worths[rank_of(game, pop_lowest(&cards))]
    return total


cdef inline int loss_on_stopping(Game *game, Objective *objective, u64 pyramid) noexcept nogil:
    """What stays if play ends with this much of the pyramid. As many cards of a rank stay as of its partner."""
    cdef int rank, more, loss = count(pyramid)
    if objective:
        loss = worth_in(game, objective.in_pyramid, pyramid) + bonuses_in(objective, pyramid)
    if objective or game.goal & TALON:
        for rank in range(1, GROUPS + 1):
            more = count(pyramid & game.of_rank[rank]) - count(pyramid & game.of_rank[KING - rank])
            loss += abs(more) * (objective.in_talon[KING - rank if more > 0 else rank] if objective else 1)
    return loss


cdef inline int least_free_loss(Game *game, Objective *objective, Table *table, Budget *budget, u64 pyramid,
                                u64 needs) noexcept nogil:
    """The least worth that stays in the free game. With no `objective`, that is its best score in cards left."""
    cdef u64 movable = ~(APEX if objective and objective.apex_stays else 0), loose = loose_cards(game, needs) & movable
    while open_cards(pyramid) & loose:
        pyramid ^= open_cards(pyramid) & loose
    if not pyramid or stops_at_node(budget):
        return 0
    cdef u64 key = free_key(pyramid, needs)
    cdef Entry *known = find(table, key)
    if known:
        return known.value
    cdef u64 *pairs = budget.scratch
    cdef u64 card, met, rest = open_cards(pyramid) & movable
    cdef int rank, index, best = loss_on_stopping(game, objective, pyramid)
    for index in range(keep_list(budget, list_pyramid_pairs(game, pyramid, rest, pairs))):
        if best and not pairs[index] & ~movable:
            met = bit(need_shift(rank_of(game, pairs[index])))
            best = min(best, least_free_loss(game, objective, table, budget, pyramid ^ pairs[index], needs - met))
    budget.scratch = pairs
    # A card goes with a talon card only if its rank has more cards than must pair within the pyramid.
    while rest and best:
        card = pop_lowest(&rest)
        rank = rank_of(game, card)
        if count(pyramid & game.of_rank[rank]) > need_of(needs, rank):
            best = min(best, least_free_loss(game, objective, table, budget, pyramid ^ card, needs))
    store(table, budget, key, best)
    return best


cdef inline bint talon_can_nest(Game *game, Table *table, Budget *budget, u64 cards) noexcept nogil:
    """For goal="all". Talon cards with too few partners in the pyramid must pair with each other.

    Two of them pair only once all between them have gone. So such pairs may nest, but never cross: in "4 5 9 8" each
    pair waits for the other.
    """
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
    cdef u64 key = key_with(cards & TALON & involved, TALON, select(wanted, PYRAMID))
    cdef Entry *known = find(table, key)
    if known:
        return known.value
    cdef u64 chosen[TALON_SIZE]
    cdef bint possible = nests(game.of_rank, cards & TALON, wanted, 1, chosen, 0)
    store(table, budget, key, possible)
    return possible


cdef inline bint nests(u64 *of_rank, u64 talon, u64 wanted, int rank, u64 *chosen, int total) noexcept nogil:
    """Can the `wanted` pairs of each group, four bits to a group, be added to those `chosen`?"""
    if not wanted:
        return True
    if not wanted & 15:
        return nests(of_rank, talon, wanted >> 4, rank + 1, chosen, total)
    cdef u64 low, high, highs, lows = talon & of_rank[rank]
    while lows:
        low = pop_lowest(&lows)
        # A group's low cards are taken in order, so this one is not offered again.
        talon ^= low
        highs = talon & of_rank[KING - rank]
        while highs:
            high = pop_lowest(&highs)
            chosen[total] = low | high
            if not crosses(max(low, high) - min(low, high), chosen, total) and nests(
                    of_rank, talon ^ high, wanted - 1, rank, chosen, total + 1):
                return True
    return False


cdef inline bint crosses(u64 span, u64 *chosen, int total) noexcept nogil:
    cdef int index
    for index in range(total):
        if count(chosen[index] & span) == 1:
            return True
    return False


# What the proofs above have worked out so far.
cdef struct Proofs:
    Table plans
    Table bounds
    Table nestings


cdef inline void clear_proofs(Proofs *proofs, Budget *budget) noexcept nogil:
    clear(&proofs.plans, budget)
    clear(&proofs.bounds, budget)
    clear(&proofs.nestings, budget)


cdef inline bint free_game_loses(Game *game, Proofs *proofs, Budget *budget, u64 cards, int target,
                                 u64 *planned) noexcept nogil:
    """`planned` is the free game's plan, or 0 if it needs a new one."""
    if target:
        return target < max(
            surplus(game, cards),
            least_free_loss(game, NULL, &proofs.bounds, budget, cards & PYRAMID, needs_of(game, cards)))
    if not planned[0]:
        planned[0] = replan(game, &proofs.plans, budget, cards)
    return not planned[0]


cdef inline bint talon_pairs_must_cross(Game *game, Proofs *proofs, Budget *budget, u64 cards,
                                        int target) noexcept nogil:
    return game.goal & TALON and not target and not talon_can_nest(game, &proofs.nestings, budget, cards)
