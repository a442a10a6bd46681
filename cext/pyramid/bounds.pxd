# Proofs of loss that need no search of the draws: the free game and the surplus.
#
# In the free game every talon card is always playable. It is easier than the real game under all rules, so a loss
# there is a loss, and its best score is a bound on the real one. The talon then matters only through each group's
# need: the number of pairs that must be made within the pyramid, because the talon has too few partners. Needs are
# packed three bits to a group. A reserve counts as talon here, which only makes the game easier.
#
# Both hold on any layout. The free game is tiny, and settles most lost deals before a card is drawn. The surplus is for
# goal="all" without talon pairs, where each talon card needs a partner in the layout.

from common.bits cimport bit, pop_lowest, total_for_overlaps, without_lowest
from common.budget cimport Budget, keep_list, stops_at_node
from common.platform cimport count, require, u64
from common.table cimport Entry, Table, clear, find, store
from pyramid.board cimport (CARDS, GROUPS, KING, Game, beneath, list_pyramid_pairs, never_with, open_cards, rank_of,
                            talon_pairs_allowed)
from pyramid.layout cimport DECK_SIZE, MOST_SLOTS
from pyramid.nesting cimport talon_can_nest

cdef extern from * nogil:
    # Set in every plan, so that one with no pairs is not mistaken for none.
    const u64 PLAN "((uint64_t)1 << 63)"

# What a line of play is worth: a solver.pyramid._search.objectives.Objective. Points, cards of a rank, the score and a
# plain win are all of this kind.
cdef struct Objective:
    # What each card is worth when it goes, by rank: in the slots of `pyramids`, and anywhere else, which is never more.
    u64 pyramids
    int in_pyramid[KING + 1]
    int in_talon[KING + 1]
    # Sets of slots, and the bonus for emptying each. The first that is 0 ends them.
    u64 rows[DECK_SIZE + 2]
    int bonuses[DECK_SIZE + 2]
    # Worth beyond this counts for nothing.
    int target
    # Only lines that clear the pyramid count.
    bint clears
    # It is already proved that no line clears the pyramid.
    bint pyramid_stays


cdef inline int shortage(Game *game, u64 cards, int rank) noexcept nogil:
    """How many more pyramid cards of this rank there are than partners for them in the talon.

    Cards go in pairs, so a rank and its partner are equally many, and both give the same answer.
    """
    return count(cards & game.pyramid & game.of_rank[rank]) - count(cards & ~game.pyramid & game.of_rank[KING - rank])


cdef inline u64 needs_of(Game *game, u64 cards) noexcept nogil:
    cdef u64 needs = 0
    cdef int rank
    for rank in range(1, GROUPS + 1):
        needs |= <u64>max(shortage(game, cards, rank), 0) << need_shift(rank)
    return needs


cdef inline int need_shift(int rank) noexcept nogil:
    return 3 * min(rank, KING - rank) - 3


cdef inline int need_of(u64 needs, int rank) noexcept nogil:
    return needs >> need_shift(rank) & 7


cdef inline u64 free_key(u64 pyramid, u64 needs) noexcept nogil:
    require(not pyramid >> MOST_SLOTS, "a key has room for the needs")
    return pyramid | needs << MOST_SLOTS


cdef inline int surplus(Game *game, u64 cards) noexcept nogil:
    """Cards that count in the score and can never go: without talon pairs, each needs a partner in the pyramid."""
    cdef int rank, stuck = 0
    if game.goal & game.talon and not talon_pairs_allowed(game):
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
        gone = pair | beneath(game, pair) | beneath(game, without_lowest(pair))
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
    return 0 if surplus(game, cards) else plan(game, table, budget, cards & game.pyramid, needs_of(game, cards))


cdef inline u64 plan_after(Game *game, u64 planned, u64 removed) noexcept nogil:
    """The same plan if it still holds, or 0. Only a pair of talon cards raises a need."""
    return 0 if removed & planned & game.pyramid or without_lowest(removed & CARDS & ~game.pyramid) else planned


cdef inline int bonuses_in(Objective *objective, u64 pyramid) noexcept nogil:
    """Of the rows that still have a card."""
    return total_for_overlaps(objective.rows, objective.bonuses, pyramid)


cdef inline int worth_in(Game *game, Objective *objective, u64 cards) noexcept nogil:
    """Bonuses aside."""
    cdef u64 card
    cdef int rank, total = 0
    while cards:
        card = pop_lowest(&cards)
        rank = rank_of(game, card)
        total += objective.in_pyramid[rank] if card & objective.pyramids else objective.in_talon[rank]
    return total


cdef inline int loss_on_stopping(Game *game, Objective *objective, u64 pyramid) noexcept nogil:
    """What stays if play ends with this much of the pyramid. As many cards of a rank stay as of its partner."""
    cdef int rank, more, loss = count(pyramid)
    if objective:
        loss = worth_in(game, objective, pyramid) + bonuses_in(objective, pyramid)
    if objective or game.goal & game.talon:
        for rank in range(1, GROUPS + 1):
            more = count(pyramid & game.of_rank[rank]) - count(pyramid & game.of_rank[KING - rank])
            loss += max(more, -more) * (objective.in_talon[KING - rank if more > 0 else rank] if objective else 1)
    return loss


cdef inline int least_free_loss(Game *game, Objective *objective, Table *table, Budget *budget, u64 pyramid, u64 needs,
                                u64 movable) noexcept nogil:
    """The least worth that stays in the free game. With no `objective`, that is its best score in cards left."""
    cdef u64 loose = loose_cards(game, needs) & movable, rest = open_cards(game, pyramid)
    while rest & loose:
        pyramid ^= rest & loose
        rest = open_cards(game, pyramid)
    if not pyramid or stops_at_node(budget):
        return 0
    cdef u64 key = free_key(pyramid, needs)
    cdef Entry *known = find(table, key)
    if known:
        return known.value
    cdef u64 *pairs = budget.scratch
    cdef u64 card, met
    rest &= movable
    cdef int rank, index, best = loss_on_stopping(game, objective, pyramid)
    for index in range(keep_list(budget, list_pyramid_pairs(game, pyramid, rest, pairs))):
        if best and not pairs[index] & ~movable:
            met = bit(need_shift(rank_of(game, pairs[index])))
            best = min(best, least_free_loss(game, objective, table, budget, pyramid ^ pairs[index], needs - met,
                                             movable))
    budget.scratch = pairs
    # A card goes with a talon card only if its rank has more cards than must pair within the pyramid.
    while rest and best:
        card = pop_lowest(&rest)
        rank = rank_of(game, card)
        if count(pyramid & game.of_rank[rank]) > need_of(needs, rank):
            best = min(best, least_free_loss(game, objective, table, budget, pyramid ^ card, needs, movable))
    store(table, budget, key, best)
    return best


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
            least_free_loss(game, NULL, &proofs.bounds, budget, cards & game.pyramid, needs_of(game, cards), CARDS))
    if not planned[0]:
        planned[0] = replan(game, &proofs.plans, budget, cards)
    return not planned[0]


cdef inline bint talon_pairs_must_cross(Game *game, Proofs *proofs, Budget *budget, u64 cards,
                                        int target) noexcept nogil:
    """Each pair that is not made leaves two cards."""
    return (game.goal & game.talon and talon_pairs_allowed(game)
            and not talon_can_nest(game, &proofs.nestings, budget, cards, cards, target // 2))
