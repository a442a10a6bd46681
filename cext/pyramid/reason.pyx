# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""A minimal reason for a loss: drops each card in turn while the eased game stays lost.

It goes round with more and more fuel, so that cheap proofs shrink the reason before dear ones are tried. A card whose
loss lets the eased game be won is needed for good, since a smaller reason only makes that game easier.
"""

from libc.string cimport memset

from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, close_budget, nodes_of, open_budget, report, spent
from common.platform cimport EAGER, count, first_index, u64
from pyramid.board cimport (DECK_SIZE, GROUPS, KING, PYRAMID, TALON, TALON_SIZE, UNLIMITED, Game, Setup, cards_at,
                            read_game, set_draw)
from pyramid.eased cimport try_eased, waste_is_dead
from pyramid.jumps cimport LOST, REACHED, UNFINISHED, Outcome
from pyramid.single_pass cimport is_single_pass
from pyramid.talon cimport waste_of

cdef enum:
    FIRST_FUEL = 200
    FUEL_GROWTH = 5
    # The talon cards that the first sketch keeps, and how many more each later one does.
    FIRST_KEPT = 4
    MORE_KEPT = 3

cdef struct Inquiry:
    Game game
    Budget budget
    long long allowance
    u64 reason
    u64 needed
    # For each card, the sketches that are known to be won without it.
    unsigned char sketches_won[64]


cdef Outcome outcome_without(Inquiry *inquiry, u64 cards, long long fuel, unsigned char *sketches_won) noexcept nogil:
    cdef Game *game = &inquiry.game
    cdef Budget *budget = &inquiry.budget
    cdef u64 reason = inquiry.reason & ~cards
    cdef int kept = FIRST_KEPT + MORE_KEPT * sketches_won[0]
    fuel = max(min(fuel, inquiry.allowance - nodes_of(budget)), 0)
    cdef Outcome sketched, outcome = try_eased(game, budget, reason, TALON_SIZE, fuel // 2)
    while outcome == UNFINISHED and fuel and game.draw > 1 and kept < count(game.start.cards & TALON):
        sketched = try_eased(game, budget, reason, kept, fuel)
        if sketched != REACHED:
            return sketched
        sketches_won[0] += 1
        kept += MORE_KEPT
    return outcome


cdef void go_round(Inquiry *inquiry, long long fuel) noexcept nogil:
    cdef u64 card, group, rest
    cdef unsigned char sketches_won
    cdef Outcome outcome
    cdef int rank
    # A large reason sheds the whole talon, or whole groups, more cheaply than single cards.
    for rank in range(GROUPS + 1 if inquiry.reason & TALON else 0):
        group, sketches_won = inquiry.game.of_rank[rank] | inquiry.game.of_rank[KING - rank] if rank else TALON, 0
        if inquiry.reason & group and not inquiry.needed & group:
            inquiry.reason &= ~(group if outcome_without(inquiry, group, fuel, &sketches_won) == LOST else 0)
    rest = inquiry.reason & ~inquiry.needed
    while rest and not inquiry.budget.stop:
        card = pop_lowest(&rest)
        outcome = outcome_without(inquiry, card, fuel, &inquiry.sketches_won[first_index(card)])
        inquiry.reason ^= card if outcome == LOST else 0
        inquiry.needed |= card if outcome == REACHED else 0


cdef Outcome outcome_with_any_draws(Inquiry *inquiry) noexcept nogil:
    """With single draws and no limit on passes, which can bring up any talon card at any time."""
    cdef Game game = inquiry.game
    if waste_is_dead(&game, &game.start):
        game.start.cards ^= waste_of(game.start.cards, game.start.cut)
    set_draw(&game, 1)
    game.start.cut, game.start.recycles = 0, UNLIMITED
    return try_eased(&game, &inquiry.budget, inquiry.reason, TALON_SIZE, inquiry.allowance // 4)


def shrink(bytes deal, Setup setup, u64 places, long long allowance, limits):
    """For `places` whose cards are known to be a reason: those of a smaller one, and whether that is minimal.

    Also whether the draw and the passes are to blame, or None if that is not known.
    """
    cdef Inquiry inquiry
    cdef Game *game = &inquiry.game
    cdef Budget *budget = &inquiry.budget
    cdef long long fuel = 2 if EAGER else FIRST_FUEL
    cdef Outcome with_any_draws
    cdef int place
    memset(&inquiry, 0, sizeof(Inquiry))
    read_game(game, deal, setup)
    open_budget(budget, limits)
    inquiry.allowance, inquiry.reason = allowance, cards_at(places) & ~(PYRAMID & game.of_rank[KING])
    with nogil:
        # A single pass is small enough to search to the end at once.
        go_round(&inquiry, allowance if is_single_pass(game) else 0)
        while inquiry.reason != inquiry.needed and nodes_of(budget) < allowance and not spent(budget):
            go_round(&inquiry, fuel)
            fuel = min(fuel * FUEL_GROWTH, allowance)
        with_any_draws = UNFINISHED if budget.stop else outcome_with_any_draws(&inquiry)
    close_budget(budget)
    return dict(report(budget), minimal=inquiry.reason == inquiry.needed,
                drawing_matters=None if with_any_draws == UNFINISHED else with_any_draws == REACHED,
                places=[place for place in range(DECK_SIZE) if cards_at(bit(place)) & inquiry.reason])
