# What a sweep plays for, as data: a worth for each card that goes, and a bonus for each row that is emptied.
# Points, cards of a rank, the score and a plain win are all goals of this kind.

from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, keep_list, spent
from common.platform cimport count, u64
from common.table cimport Entry, Table, find, store
from pyramid.board cimport (GROUPS, KING, PYRAMID, TALON, Game, list_pyramid_pairs, open_cards, rank_of,
                            talon_pairs_allowed)
from pyramid.nesting cimport talon_can_nest
from pyramid.proofs cimport Proofs
from pyramid.relaxation cimport free_key, loose_cards, need_of, need_shift, needs_of, plan, shortage

cdef enum:
    ROWS = 7

# A solver.pyramid._search.native.Goal.
cdef struct Goal:
    # By rank. No talon card is worth more than its like in the pyramid.
    int in_pyramid[KING + 1]
    int in_talon[KING + 1]
    # From the apex.
    int bonuses[ROWS]
    # Worth beyond this counts for nothing.
    int target
    # Only lines that clear the pyramid count; or, as is known, none does.
    bint clears
    bint apex_stays

cdef struct Prize:
    Goal goal
    Game *game
    Budget *budget
    # The most that one removal can bring, bonuses aside.
    int per_removal
    # The talon cards that have a worth, and whether all but the kings have the same.
    u64 valued
    int even_worth
    Table losses
    Proofs proofs


cdef inline void begin_prize(Prize *prize, Game *game, Budget *budget) noexcept nogil:
    cdef Goal *goal = &prize.goal
    cdef int rank
    prize.game, prize.budget = game, budget
    prize.per_removal, prize.even_worth = goal.in_pyramid[KING], goal.in_talon[1]
    for rank in range(1, KING + 1):
        prize.valued |= game.of_rank[rank] & TALON if goal.in_talon[rank] else 0
        if rank < KING:
            prize.per_removal = max(prize.per_removal, goal.in_pyramid[rank] + goal.in_pyramid[KING - rank])
            prize.even_worth *= goal.in_talon[rank] == prize.even_worth


cdef inline int bonuses_in(Goal *goal, u64 pyramid) noexcept nogil:
    """Of the rows that still have a card."""
    cdef int row, total = 0
    for row in range(ROWS):
        total += goal.bonuses[row] if pyramid >> 8 * row & 0xFF else 0
    return total


cdef inline int worth_in(Game *game, int *worths, u64 cards) noexcept nogil:
    cdef int total = 0
    while cards:
        total += worths[rank_of(game, pop_lowest(&cards))]
    return total


cdef inline int pyramid_worth(Prize *prize, u64 pyramid) noexcept nogil:
    return worth_in(prize.game, prize.goal.in_pyramid, pyramid) + bonuses_in(&prize.goal, pyramid)


cdef inline int talon_worth(Prize *prize, u64 cards) noexcept nogil:
    return worth_in(prize.game, prize.goal.in_talon, cards & prize.valued)


cdef inline int loss_on_stopping(Prize *prize, u64 pyramid) noexcept nogil:
    """The worth that stays with this much of the pyramid: as many cards of a rank stay as of its partner."""
    cdef u64 *of_rank = prize.game.of_rank
    cdef int rank, more, loss = pyramid_worth(prize, pyramid)
    for rank in range(1, GROUPS + 1):
        more = count(pyramid & of_rank[rank]) - count(pyramid & of_rank[KING - rank])
        loss += more * prize.goal.in_talon[KING - rank] if more > 0 else -more * prize.goal.in_talon[rank]
    return loss


cdef inline int free_loss(Prize *prize, u64 pyramid, u64 needs) noexcept nogil:
    """The least worth that stays in the free game."""
    cdef Game *game = prize.game
    cdef Budget *budget = prize.budget
    cdef u64 movable = ~<u64>prize.goal.apex_stays, loose = loose_cards(game, needs) & movable
    while open_cards(pyramid) & loose:
        pyramid ^= open_cards(pyramid) & loose
    if not pyramid or spent(budget):
        return 0
    cdef u64 key = free_key(pyramid, needs)
    cdef Entry *known = find(&prize.losses, key)
    if known:
        return known.value
    cdef u64 *pairs = budget.scratch
    cdef u64 card, rest = open_cards(pyramid) & movable
    cdef int rank, index, best = loss_on_stopping(prize, pyramid)
    for index in range(keep_list(budget, list_pyramid_pairs(game, pyramid, rest, pairs))):
        if best and not pairs[index] & ~movable:
            best = min(best, free_loss(prize, pyramid ^ pairs[index],
                                       needs - bit(need_shift(rank_of(game, pairs[index])))))
    budget.scratch = pairs
    while rest and best:
        card = pop_lowest(&rest)
        rank = rank_of(game, card)
        if count(pyramid & game.of_rank[rank]) > need_of(needs, rank):
            best = min(best, free_loss(prize, pyramid ^ card, needs))
    store(&prize.losses, budget, key, best)
    return best


cdef inline int least_loss(Prize *prize, u64 cards) noexcept nogil:
    """A bound on the worth that can never be had from here, or -1 if the goal needs a win and there is none."""
    cdef Game *game = prize.game
    cdef Goal *goal = &prize.goal
    cdef u64 needs = needs_of(game, cards)
    cdef int rank, loss = 0
    if goal.apex_stays or not plan(game, &prize.proofs.plans, prize.budget, cards & PYRAMID, needs):
        if goal.clears:
            return -1
        loss = free_loss(prize, cards & PYRAMID, needs)
    if not prize.valued:
        return loss
    if not talon_pairs_allowed(game):
        # Each talon card needs a partner in the pyramid, so those that are too many stay as well.
        for rank in range(1, GROUPS + 1):
            loss += max(-shortage(game, cards, rank), 0) * (goal.in_talon[rank] + goal.in_talon[KING - rank])
    elif not loss and prize.even_worth and not talon_can_nest(game, &prize.proofs.nestings, prize.budget, cards):
        loss = 2 * prize.even_worth
    return loss
