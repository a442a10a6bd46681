# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The fewest declines that a win needs, and the leeway of such wins. With no declines, that is the casual odds."""

from libc.string cimport memset

from common.bits cimport bit
from common.budget cimport Budget, close_budget, keep_list, open_budget, raise_if_interrupted, report, spent
from common.platform cimport u64
from common.table cimport Entry, Table, claim, clear, find, number_in, store, store_number
from pyramid.board cimport MOST_REMOVALS, Game, Setup, State, read_game, without_open_kings
from pyramid.line cimport Line, Path, line_bytes, note_step, write_line
from pyramid.relaxation cimport plan_after, replan
from pyramid.steps cimport draw_to_a_match, state_key
from pyramid.talon cimport advance, jump, take

cdef enum:
    WON_SHIFT = 32

cdef struct Effort:
    Game game
    Budget budget
    # For each state, one more than the most declines with which it has failed; above WON_SHIFT, than the fewest with
    # which it has won.
    Table bounds
    Table leeways
    Table plans


cdef bint wins(Effort *effort, State state, u64 allowed, u64 planned) noexcept nogil:
    """No pyramid king is open: while one is, every draw is a decline, so taking it at once is never worse."""
    cdef Game *game = &effort.game
    cdef Budget *budget = &effort.budget
    if not state.cards & game.goal:
        return True
    if not planned:
        planned = replan(game, &effort.plans, budget, state.cards)
    cdef u64 key = state_key(&state)
    cdef Entry *entry = claim(&effort.bounds, budget, key) if planned else NULL
    if not entry:
        return False
    cdef u64 before = entry.value, failed = before & bit(WON_SHIFT) - 1
    if 0 < before >> WON_SHIFT <= allowed + 1:
        return True
    if failed > allowed or spent(budget):
        return False
    # Only declines can lead back here, with fewer allowed, and after every removal on the way has failed.
    entry.value += allowed + 1 - failed
    cdef u64 *removals = budget.scratch
    cdef int index, total = keep_list(budget, draw_to_a_match(game, &state, removals))
    cdef bint won = False
    for index in range(total):
        won = wins(effort, jump(game, &state, removals[index]), allowed, plan_after(planned, removals[index]))
        if won:
            break
    budget.scratch = removals
    if not won and total and allowed and advance(game, &state):
        won = wins(effort, state, allowed - 1, planned)
    if won:
        store(&effort.bounds, budget, key, allowed + 1 << WON_SHIFT | failed)
    return won


cdef inline State past_open_kings(Game *game, State state) noexcept nogil:
    return State(without_open_kings(game, state.cards), state.cut, state.recycles)


cdef double leeway(Effort *effort, State state, int allowed) noexcept nogil:
    """`allowed` is the fewest declines that will do. So it is the same on every visit to a state that can win."""
    cdef Game *game = &effort.game
    cdef Budget *budget = &effort.budget
    if not state.cards & game.goal:
        return 1
    if not wins(effort, past_open_kings(game, state), allowed, 0) or spent(budget):
        return 0
    cdef u64 key = state_key(&state)
    cdef Entry *known = find(&effort.leeways, key)
    if known:
        return number_in(known)
    cdef u64 *removals = budget.scratch
    cdef int index, total = keep_list(budget, draw_to_a_match(game, &state, removals))
    cdef double chance = 0
    cdef State after
    for index in range(total):
        after = state
        take(&after, removals[index])
        chance += leeway(effort, after, allowed)
    budget.scratch = removals
    chance /= total
    if allowed and advance(game, &state):
        chance += leeway(effort, state, allowed - 1)
    store_number(&effort.leeways, budget, key, chance)
    return chance


cdef void trace(Effort *effort, State state, int allowed, Path *path) noexcept nogil:
    cdef Game *game = &effort.game
    cdef u64 removals[MOST_REMOVALS]
    cdef int index
    path.length = 0
    while state.cards & game.goal and not effort.budget.stop:
        for index in range(draw_to_a_match(game, &state, removals)):
            if wins(effort, jump(game, &state, removals[index]), allowed, 0):
                note_step(path, path.length, removals[index])
                path.length += 1
                state = jump(game, &state, removals[index])
                break
        else:
            advance(game, &state)
            allowed -= 1


cdef object exact_odds(Effort *effort, State state, dict known, fraction):
    """The casual odds in fractions, over the states that `leeway` has found to have any chance."""
    if not state.cards & effort.game.goal:
        return fraction(1)
    cdef u64 key = state_key(&state)
    if not find(&effort.leeways, key) or spent(&effort.budget):
        raise_if_interrupted(effort.budget.stop)
        return 0
    cdef u64 *removals = effort.budget.scratch
    cdef int index
    cdef State after
    if key not in known:
        choices = [removals[index] for index in range(draw_to_a_match(&effort.game, &state, removals))]
        chance = fraction(0)
        for removal in choices:
            after = state
            take(&after, removal)
            chance += exact_odds(effort, after, known, fraction)
        known[key] = chance / len(choices)
    return known[key]


def measure(bytes deal, Setup setup, limits, int most, bint in_full, must_be_exact):
    """The fewest declines of a winnable deal, if at most `most`; its leeway; and the line of such a win.

    Unless `in_full`, there is no line, and a leeway only with no declines. Casual odds are a Fraction if
    `must_be_exact(float)` says so. A limit leaves None for what it cut short.
    The line makes each removal at its first chance, which never takes more declines than a later chance would.
    """
    cdef Effort effort
    cdef Budget *budget = &effort.budget
    cdef Path path
    cdef Line line
    cdef int allowed = 0
    cdef double chance = 0
    cdef bint is_found
    memset(&effort, 0, sizeof(Effort))
    read_game(&effort.game, deal, setup)
    cdef State root = past_open_kings(&effort.game, effort.game.start)
    open_budget(budget, limits)
    try:
        with nogil:
            while allowed <= most and not wins(&effort, root, allowed, 0) and not budget.stop:
                allowed += 1
            line.length = 0
            if in_full and allowed <= most:
                trace(&effort, root, allowed, &path)
            is_found = allowed <= most and not budget.stop
            if in_full and is_found:
                write_line(&effort.game, &path, 0, &line)
            if is_found and (in_full or not allowed):
                chance = leeway(&effort, effort.game.start, allowed)
        raise_if_interrupted(budget.stop)
        found = chance
        if is_found and not allowed and not budget.stop and must_be_exact(chance):
            from fractions import Fraction
            found = exact_odds(&effort, effort.game.start, {}, Fraction)
        return dict(report(budget), declines=allowed if is_found else None, line=line_bytes(&line),
                    leeway=found if chance and not budget.stop else None, needs_a_decline=allowed > 0)
    finally:
        clear(&effort.bounds, budget)
        clear(&effort.leeways, budget)
        clear(&effort.plans, budget)
        close_budget(budget)
