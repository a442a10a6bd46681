# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The fewest declines that a win needs, by allowing none, then one, and so on."""

from libc.string cimport memset

from common.budget cimport Budget, close_budget, keep_list, open_budget, report, spent
from common.platform cimport u64
from common.table cimport Entry, Table, claim, clear
from pyramid.board cimport Game, Setup, State, read_game, without_open_kings
from pyramid.line cimport Line, Path, line_bytes, note_step, write_line
from pyramid.relaxation cimport plan_after, replan
from pyramid.steps cimport draw_to_a_match, state_key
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
    cdef u64 *removals = search.budget.scratch
    cdef Entry *entry
    cdef int index, total
    while not spent(&search.budget):
        entry = claim(&search.failed, &search.budget, state_key(&state))
        if not entry or entry.value > <u64>allowed:
            break
        entry.value = allowed + 1
        total = keep_list(&search.budget, draw_to_a_match(game, &state, removals))
        for index in range(total):
            note_step(&search.path, depth, removals[index])
            if wins(search, jump(game, &state, removals[index]), allowed, plan_after(planned, removals[index]),
                    depth + 1):
                search.budget.scratch = removals
                return True
        search.budget.scratch = removals
        if not total or not allowed or not advance(game, &state):
            break
        allowed -= 1
    return False


def fewest_declines(bytes deal, Setup setup, limits, int most):
    """The fewest declines (None if above `most`, or after a limit), and the moves of such a win.

    The moves make each removal at its first chance, which never takes more declines than a later chance would.
    """
    cdef Declines search
    cdef Line line
    cdef int allowed = 0
    memset(&search, 0, sizeof(Declines))
    read_game(&search.game, deal, setup)
    open_budget(&search.budget, limits)
    cdef State root = search.game.start
    root.cards = without_open_kings(&search.game, root.cards)
    with nogil:
        while allowed <= most and not wins(&search, root, allowed, 0, 0) and not search.budget.stop:
            allowed += 1
        clear(&search.failed, &search.budget)
        clear(&search.plans, &search.budget)
    close_budget(&search.budget)
    if search.budget.stop or allowed > most:
        return dict(report(&search.budget), declines=None, line=b"")
    write_line(&search.game, &search.path, 0, &line)
    return dict(report(&search.budget), declines=allowed, line=line_bytes(&line))
