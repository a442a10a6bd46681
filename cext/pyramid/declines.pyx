# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The fewest declines that a win needs, by allowing none, then one, and so on."""

from libc.string cimport memset

from common.bits cimport u64
from pyramid.board cimport MOST_REMOVALS, Game, State, lay_out, read_setup, without_open_kings
from common.budget cimport Budget, limit_name, open_budget, raise_if_interrupted, spent
from pyramid.line cimport Line, Path, line_bytes, write_line
from pyramid.relaxation cimport plan_after, replan
from pyramid.steps cimport draw_to_a_match, state_key
from common.table cimport Entry, Table, claim, clear
from pyramid.talon cimport advance, jump

cdef struct Declines:
    Game game
    Budget budget
    # For each state, one more than the most declines with which it has failed.
    Table failed
    Table plans
    Path path


cdef bint wins(Declines *search, State state, int allowed, u64 planned, int depth) noexcept nogil:
    # Pyramid kings go at once here too: while one is open, every draw is a decline.
    cdef Game *game = &search.game
    if not state.cards & game.goal:
        search.path.length = depth
        return True
    if not planned:
        planned = replan(game, &search.plans, &search.budget, state.cards)
    if not planned:
        return False
    cdef u64 removals[MOST_REMOVALS]
    cdef Entry *entry
    cdef int index, total
    while not spent(&search.budget):
        entry = claim(&search.failed, &search.budget, state_key(&state))
        if not entry or entry.value > <u64>allowed:
            break
        entry.value = allowed + 1
        total = draw_to_a_match(game, &state, removals)
        for index in range(total):
            search.path.removals[depth] = removals[index]
            if wins(search, jump(game, &state, removals[index]), allowed, plan_after(planned, removals[index]),
                    depth + 1):
                return True
        if not total or not allowed or not advance(game, &state):
            break
        allowed -= 1
    return False


def fewest_declines(bytes deal, tuple setup, limits, int most):
    """The fewest declines (None if above `most`), the moves of such a win, and the limit, if any, that was reached.

    The moves make each removal at its first chance, which never takes more declines than a later chance would.
    """
    cdef Declines search
    cdef Line line
    cdef int allowed = 0
    memset(&search, 0, sizeof(Declines))
    read_setup(&search.game, setup)
    lay_out(&search.game, deal)
    open_budget(&search.budget, limits)
    cdef State root = search.game.start
    root.cards = without_open_kings(&search.game, root.cards)
    with nogil:
        while allowed <= most and not wins(&search, root, allowed, 0, 0) and not search.budget.stop:
            allowed += 1
        clear(&search.failed, &search.budget)
        clear(&search.plans, &search.budget)
    raise_if_interrupted(search.budget.stop)
    if search.budget.stop or allowed > most:
        return None, b"", limit_name(search.budget.stop)
    write_line(&search.game, &search.path, 0, &line)
    return allowed, line_bytes(&line), None
