# The free game: every talon card is always playable. It is easier than the real game under all rules, so a loss
# there is a loss, and its best score is a bound on the real one.
#
# In it the talon matters only through each group's need: the number of pairs that must be made within the pyramid,
# because the talon has too few partners. Needs are packed four bits to a group.

from common.bits cimport bit, lowest, pop_lowest, without_lowest
from common.budget cimport Budget, keep_list, spent
from common.platform cimport count, u64
from common.table cimport Entry, Table, find, store
from pyramid.board cimport (GROUPS, KING, PYRAMID, TALON, Game, beneath, list_pyramid_pairs, never_with, open_cards,
                            rank_of, talon_pairs_allowed)

cdef extern from * nogil:
    # Set in every plan, so that one with no pairs is not mistaken for none.
    const u64 PLAN "((uint64_t)1 << 63)"


cdef inline int shortage(Game *game, u64 cards, int rank) noexcept nogil:
    """Cards go in pairs, so a rank and its partner are equally many, and both give the same answer."""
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
    # A need is at most 4, so three bits. They land on bits 1, 5, 13, 21, 29 and 56, clear of the pyramid.
    return (pyramid | (needs & 0x7) << 1 | (needs & 0x70) << 1 | (needs & 0x700) << 5 | (needs & 0x7000) << 9
            | (needs & 0x70000) << 13 | (needs & 0x700000) << 36)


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
    if spent(budget):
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


cdef inline int free_score(Game *game, u64 pyramid) noexcept nogil:
    """The least score with this much of the pyramid left: as many cards of a rank stay as of its partner."""
    cdef int rank, left = count(pyramid)
    if game.goal & TALON:
        for rank in range(1, GROUPS + 1):
            left += abs(count(pyramid & game.of_rank[rank]) - count(pyramid & game.of_rank[KING - rank]))
    return left


cdef inline u64 loose_cards(Game *game, u64 needs) noexcept nogil:
    """A group without a need has a talon partner for every card, so its cards go at once, like kings."""
    cdef u64 loose = game.of_rank[KING]
    cdef int rank
    for rank in range(1, GROUPS + 1):
        if not need_of(needs, rank):
            loose |= game.of_rank[rank] | game.of_rank[KING - rank]
    return loose


cdef inline int best_free_score(Game *game, Table *table, Budget *budget, u64 pyramid, u64 needs) noexcept nogil:
    cdef u64 loose = loose_cards(game, needs)
    cdef int rank, index
    while open_cards(pyramid) & loose:
        pyramid ^= open_cards(pyramid) & loose
    if not pyramid or spent(budget):
        return 0
    cdef u64 key = free_key(pyramid, needs)
    cdef Entry *known = find(table, key)
    if known:
        return known.value
    cdef u64 *pairs = budget.scratch
    cdef u64 card, met, rest = open_cards(pyramid)
    cdef int best = free_score(game, pyramid)
    for index in range(keep_list(budget, list_pyramid_pairs(game, pyramid, rest, pairs))):
        if best:
            met = bit(need_shift(rank_of(game, pairs[index])))
            best = min(best, best_free_score(game, table, budget, pyramid ^ pairs[index], needs - met))
    budget.scratch = pairs
    while rest and best:
        card = pop_lowest(&rest)
        rank = rank_of(game, card)
        if count(pyramid & game.of_rank[rank]) > need_of(needs, rank):
            best = min(best, best_free_score(game, table, budget, pyramid ^ card, needs))
    store(table, budget, key, best)
    return best


cdef inline u64 replan(Game *game, Table *table, Budget *budget, u64 cards) noexcept nogil:
    """A plan for a real position, or 0 if it is lost."""
    return 0 if surplus(game, cards) else plan(game, table, budget, cards & PYRAMID, needs_of(game, cards))


cdef inline u64 plan_after(u64 planned, u64 removed) noexcept nogil:
    """The same plan if it still holds, or 0. Only a pair of talon cards raises a need."""
    cdef u64 from_talon = removed & TALON
    return 0 if removed & planned & PYRAMID or without_lowest(from_talon) else planned
