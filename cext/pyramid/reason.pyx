"""A minimal reason for a loss: drops each card in turn while the eased game stays lost.

It goes through the cards several times, with more fuel each time, so that cheap proofs shrink the reason before costly
ones are tried. If dropping a card makes the eased game winnable, that card is needed, and is not tried again: a smaller
reason would only make the game easier.
"""

from libc.limits cimport LLONG_MAX
from libc.string cimport memset

from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, close_budget, nodes_of, open_budget, report, stops_at_node
from common.platform cimport EAGER, count, first_index, start_platform, u64
from pyramid.board cimport (DECK_SIZE, GROUPS, KING, PYRAMID, TALON, TALON_SIZE, UNLIMITED, Game, Setup, cards_at,
                            read_game, set_draw)
from pyramid.dfs cimport LOST, REACHED, UNFINISHED, Outcome
from pyramid.eased cimport try_eased, waste_is_dead
from pyramid.single_pass cimport is_single_pass
from pyramid.talon cimport waste_of

start_platform()

cdef enum:
    FIRST_FUEL = 200
    FUEL_GROWTH = 5
    # The talon cards that the first sketch keeps, and how many more each later one does.
    FIRST_KEPT = 4
    MORE_KEPT = 3

cdef struct Shrinking:
    Game game
    Budget budget
    long long allowance
    u64 reason
    u64 needed
    # For each card, how many of the sketches, from the smallest up, are known to be won if it is dropped.
    unsigned char sketches_won[64]


cdef Outcome outcome_without(Shrinking *shrinking, u64 cards, long long fuel,
                             unsigned char *sketches_won) noexcept nogil:
    cdef Game *game = &shrinking.game
    cdef Budget *budget = &shrinking.budget
    cdef u64 reason = shrinking.reason & ~cards
    cdef int kept = FIRST_KEPT + MORE_KEPT * sketches_won[0]
    fuel = max(min(fuel, shrinking.allowance - nodes_of(budget)), 0)
    cdef Outcome sketched, outcome = try_eased(game, budget, reason, TALON_SIZE, fuel // 2)
    while outcome == UNFINISHED and fuel and game.draw > 1 and kept < count(game.start.cards & TALON):
        sketched = try_eased(game, budget, reason, kept, fuel)
        if sketched != REACHED:
            return sketched
        sketches_won[0] += 1
        kept += MORE_KEPT
    return outcome


cdef void go_round(Shrinking *shrinking, long long fuel) noexcept nogil:
    cdef u64 card, group, rest
    cdef unsigned char sketches_won
    cdef Outcome outcome
    cdef int rank
    # A large reason sheds the whole talon, or whole groups, more cheaply than single cards.
    for rank in range(GROUPS + 1 if shrinking.reason & TALON else 0):
        group, sketches_won = shrinking.game.of_rank[rank] | shrinking.game.of_rank[KING - rank] if rank else TALON, 0
        if shrinking.reason & group and not shrinking.needed & group:
            shrinking.reason &= ~(group if outcome_without(shrinking, group, fuel, &sketches_won) == LOST else 0)
    rest = shrinking.reason & ~shrinking.needed
    while rest and not shrinking.budget.stop:
        card = pop_lowest(&rest)
        outcome = outcome_without(shrinking, card, fuel, &shrinking.sketches_won[first_index(card)])
        shrinking.reason ^= card if outcome == LOST else 0
        shrinking.needed |= card if outcome == REACHED else 0


cdef Outcome outcome_with_any_draws(Shrinking *shrinking) noexcept nogil:
    """With single draws and no limit on passes, which can bring up any talon card at any time."""
    cdef Game game = shrinking.game
    if waste_is_dead(&game, &game.start):
        game.start.cards ^= waste_of(game.start.cards, game.start.cut)
    set_draw(&game, 1)
    game.start.cut, game.start.recycles = 0, UNLIMITED
    return try_eased(&game, &shrinking.budget, shrinking.reason, TALON_SIZE, shrinking.allowance // 4)


def shrink(bytes deal, Setup setup, u64 places, long long allowance, limits):
    """For `places` whose cards are known to be a reason: those of a smaller one, and whether that is minimal.

    Also whether the draw and the passes are to blame, or None if that is not known.
    """
    cdef Shrinking shrinking
    cdef Game *game = &shrinking.game
    cdef Budget *budget = &shrinking.budget
    cdef long long fuel = 2 if EAGER else FIRST_FUEL
    cdef Outcome with_any_draws
    cdef int place
    memset(&shrinking, 0, sizeof(Shrinking))
    read_game(game, deal, setup)
    open_budget(budget, limits)
    shrinking.allowance, shrinking.reason = allowance, cards_at(places) & ~(PYRAMID & game.of_rank[KING])
    with nogil:
        # A single pass is small enough to search to the end at once.
        go_round(&shrinking, allowance if is_single_pass(game) else 0)
        while shrinking.reason != shrinking.needed and nodes_of(budget) < allowance and not stops_at_node(budget):
            go_round(&shrinking, fuel)
            fuel = min(fuel * FUEL_GROWTH, allowance)
        with_any_draws = UNFINISHED if budget.stop else outcome_with_any_draws(&shrinking)
    close_budget(budget)
    return dict(report(budget), minimal=shrinking.reason == shrinking.needed,
                drawing_matters=None if with_any_draws == UNFINISHED else with_any_draws == REACHED,
                places=[place for place in range(DECK_SIZE) if cards_at(bit(place)) & shrinking.reason])


def is_lost(bytes deal, Setup setup, u64 places, limits):
    """Whether the cards at these places cannot all go in the eased game. A limit makes the answer void."""
    cdef Shrinking shrinking
    cdef long long fuel = FIRST_FUEL
    cdef Outcome outcome = UNFINISHED
    memset(&shrinking, 0, sizeof(Shrinking))
    read_game(&shrinking.game, deal, setup)
    open_budget(&shrinking.budget, limits)
    shrinking.allowance, shrinking.reason = LLONG_MAX, cards_at(places)
    with nogil:
        while outcome == UNFINISHED and not shrinking.budget.stop:
            outcome = outcome_without(&shrinking, 0, fuel, shrinking.sketches_won)
            fuel *= FUEL_GROWTH
    close_budget(&shrinking.budget)
    return dict(report(&shrinking.budget), is_lost=outcome == LOST)


def drawing_matters(bytes deal, Setup setup, u64 places, long long allowance, limits):
    """For a reason: whether the draw and the passes are to blame, or None if that is not known."""
    cdef Shrinking shrinking
    cdef Outcome outcome
    memset(&shrinking, 0, sizeof(Shrinking))
    read_game(&shrinking.game, deal, setup)
    open_budget(&shrinking.budget, limits)
    shrinking.allowance, shrinking.reason = allowance, cards_at(places)
    with nogil:
        outcome = outcome_with_any_draws(&shrinking)
    close_budget(&shrinking.budget)
    return None if outcome == UNFINISHED else outcome == REACHED
