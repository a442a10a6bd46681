# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The chance that the casual player wins."""

from libc.string cimport memset

from common.budget cimport Budget, close_budget, keep_list, open_budget, raise_if_interrupted, report, spent
from common.platform cimport u64
from common.table cimport Entry, Table, clear, find, number_in, store_number
from pyramid.board cimport Game, Setup, State, read_game
from pyramid.relaxation cimport plan_after, replan
from pyramid.steps cimport draw_to_a_match, state_key
from pyramid.talon cimport take

cdef struct Casual:
    Game game
    Budget budget
    Table odds
    Table plans


cdef double odds(Casual *casual, State state, u64 planned) noexcept nogil:
    cdef Game *game = &casual.game
    if not state.cards & game.goal:
        return 1
    if not planned:
        planned = replan(game, &casual.plans, &casual.budget, state.cards)
    if not planned or spent(&casual.budget):
        return 0
    cdef u64 key = state_key(&state)
    cdef Entry *known = find(&casual.odds, key)
    if known:
        return number_in(known)
    cdef u64 *removals = casual.budget.scratch
    cdef int index, total = keep_list(&casual.budget, draw_to_a_match(game, &state, removals))
    cdef double chance = 0
    cdef State after
    for index in range(total):
        after = state
        take(&after, removals[index])
        chance += odds(casual, after, plan_after(planned, removals[index]))
    casual.budget.scratch = removals
    if total:
        chance /= total
        store_number(&casual.odds, &casual.budget, key, chance)
    return chance


cdef object exact_odds(Casual *casual, State state, dict known, fraction):
    """The same sum in fractions, over the states that `odds` has found to have any chance."""
    if not state.cards & casual.game.goal:
        return fraction(1)
    cdef u64 key = state_key(&state)
    cdef Entry *rounded = find(&casual.odds, key)
    if not rounded or not number_in(rounded) or spent(&casual.budget):
        raise_if_interrupted(casual.budget.stop)
        return 0
    cdef u64 *removals = casual.budget.scratch
    cdef int index
    cdef State after
    if key not in known:
        choices = [removals[index] for index in range(draw_to_a_match(&casual.game, &state, removals))]
        chance = fraction(0)
        for removal in choices:
            after = state
            take(&after, removal)
            chance += exact_odds(casual, after, known, fraction)
        known[key] = chance / len(choices)
    return known[key]


def casual_odds(bytes deal, Setup setup, limits, must_be_exact):
    """The odds, which a limit makes void. They are a Fraction if `must_be_exact(float)` says so."""
    cdef Casual casual
    cdef double rounded
    memset(&casual, 0, sizeof(Casual))
    read_game(&casual.game, deal, setup)
    open_budget(&casual.budget, limits)
    try:
        with nogil:
            rounded = odds(&casual, casual.game.start, 0)
        raise_if_interrupted(casual.budget.stop)
        chance = rounded
        if not casual.budget.stop and must_be_exact(rounded):
            from fractions import Fraction
            chance = exact_odds(&casual, casual.game.start, {}, Fraction)
        return dict(report(&casual.budget), odds=chance)
    finally:
        clear(&casual.odds, &casual.budget)
        clear(&casual.plans, &casual.budget)
        close_budget(&casual.budget)
