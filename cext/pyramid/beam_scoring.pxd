# What the cards of one deal are worth to a beam search, and how much of that can never be had.
#
# Its bounds come from the free game, the surplus and the nesting, each of which only makes the game easier. The last
# two need a layout with no reserve. The bounds drop a line that has thrown points away long before it ends.

from libc.limits cimport INT_MAX

from common.bits cimport pop_lowest
from common.budget cimport Budget
from common.platform cimport count, u64
from common.table cimport Table
from pyramid.board cimport CARDS, GROUPS, KING, Game, talon_pairs_allowed, topmost
from pyramid.bounds cimport Objective, Proofs, bonuses_in, least_free_loss, needs_of, plan, shortage, worth_in
from pyramid.nesting cimport talon_can_nest

# An objective, with what has been worked out about it for one deal.
cdef struct Scoring:
    Objective objective
    Game *game
    Budget *budget
    # The most that one removal can bring, bonuses aside.
    int per_removal
    # The talon cards that have a worth. If all but the kings have the same, `even_worth` is that, and otherwise 0.
    u64 valued
    int even_worth
    # If the pyramid stays: the cards that may go, and the least worth that stays with one of its last cards.
    u64 movable
    int least_that_stays
    # The cards of a reserve that have no worth and cover nothing.
    u64 idle
    Table losses
    Proofs proofs


cdef inline void begin_scoring(Scoring *scoring, Game *game, Budget *budget) noexcept nogil:
    cdef Objective *objective = &scoring.objective
    cdef int rank, pair
    scoring.game, scoring.budget = game, budget
    scoring.per_removal, scoring.even_worth = objective.in_pyramid[KING], objective.in_talon[1]
    for rank in range(1, KING + 1):
        scoring.valued |= game.of_rank[rank] & game.talon if objective.in_talon[rank] else 0
        if rank < KING:
            pair = objective.in_pyramid[rank] + objective.in_pyramid[KING - rank]
            scoring.per_removal = max(scoring.per_removal, pair)
            scoring.even_worth *= objective.in_talon[rank] == scoring.even_worth
    cdef u64 card, last = topmost(game, game.start.cards & game.pyramid)
    cdef u64 rest = topmost(game, game.start.cards & game.slots & ~game.pyramid)
    while rest:
        card = pop_lowest(&rest)
        scoring.idle |= 0 if worth_in(game, objective, card) else card
    scoring.movable = ~last if objective.pyramid_stays and count(last) == 1 else CARDS
    scoring.least_that_stays = INT_MAX if objective.pyramid_stays and last else 0
    while last and objective.pyramid_stays:
        scoring.least_that_stays = min(scoring.least_that_stays, layout_worth(scoring, pop_lowest(&last)))


cdef inline int layout_worth(Scoring *scoring, u64 cards) noexcept nogil:
    return worth_in(scoring.game, &scoring.objective, cards) + bonuses_in(&scoring.objective, cards)


cdef inline int talon_worth(Scoring *scoring, u64 cards) noexcept nogil:
    cdef u64 kings = cards & scoring.valued & scoring.game.of_rank[KING]
    if scoring.even_worth:
        return (count(cards & scoring.valued ^ kings) * scoring.even_worth
                + count(kings) * scoring.objective.in_talon[KING])
    return worth_in(scoring.game, &scoring.objective, cards & scoring.valued)


cdef inline int least_loss(Scoring *scoring, u64 cards) noexcept nogil:
    """A bound on the worth that can never be had from here, or -1 if the objective needs a win and there is none."""
    cdef Game *game = scoring.game
    cdef Objective *objective = &scoring.objective
    cdef u64 needs = needs_of(game, cards)
    cdef int rank, loss = 0, pairs_left = 0
    if objective.pyramid_stays or not plan(game, &scoring.proofs.plans, scoring.budget, cards & game.pyramid, needs):
        if objective.clears:
            return -1
        loss = least_free_loss(game, objective, &scoring.losses, scoring.budget, cards & game.pyramid, needs,
                               scoring.movable)
        if loss < scoring.least_that_stays:
            return scoring.least_that_stays
    # The talon's own bounds take it that the pyramid has every partner that the talon lacks.
    if not scoring.valued or cards & game.slots & ~game.pyramid:
        return loss
    if not talon_pairs_allowed(game):
        # Each talon card needs a partner in the pyramid, so those that are too many stay as well.
        for rank in range(1, GROUPS + 1):
            loss += max(-shortage(game, cards, rank), 0) * (objective.in_talon[rank] + objective.in_talon[KING - rank])
    elif not loss and scoring.even_worth:
        while not talon_can_nest(game, &scoring.proofs.nestings, scoring.budget, cards, cards, pairs_left):
            if objective.clears and game.goal & game.talon or scoring.budget.stop:
                return -1
            pairs_left += 1
        loss = 2 * scoring.even_worth * pairs_left
    return loss
