# The fewest declines of a deal and its leeway, by grading.pxd.

from libc.string cimport memset

from common.budget cimport Budget, close_budget, open_budget, raise_if_interrupted, report
from pyramid.close_odds cimport settled_odds
from pyramid.grading cimport Grading, clear_grading, fewest_declines, leeway, past_open_kings, trace_win
from pyramid.line cimport Line, Path, line_bytes, write_line


def measure(bytes deal, Setup setup, limits, int most, bint in_full, must_be_exact):
    """The fewest declines of a winnable deal, if at most `most`; its leeway; and the line of such a win.

    Unless `in_full`, there is no line, and a leeway only with no declines. Casual odds are settled against
    a level's bound if `must_be_exact(float)` says so. A limit leaves None for what it cut short.
    The line makes each removal at its first chance, which never takes more declines than a later chance would.
    """
    cdef Grading grading
    cdef Budget *budget = &grading.budget
    cdef Path path
    cdef Line line
    cdef int allowed = 0
    cdef double chance = 0
    cdef bint is_found
    memset(&grading, 0, sizeof(Grading))
    read_game(&grading.game, deal, setup)
    open_budget(budget, limits)
    try:
        with nogil:
            allowed = fewest_declines(&grading, most)
            line.length = 0
            if in_full and allowed <= most:
                trace_win(&grading, past_open_kings(&grading.game, grading.game.start), allowed, &path)
            is_found = allowed <= most and not budget.stop
            if in_full and is_found:
                write_line(&grading.game, &path, 0, &line)
            if is_found and (in_full or not allowed):
                chance = leeway(&grading, grading.game.start, allowed)
        raise_if_interrupted(budget.stop)
        if is_found and not allowed and not budget.stop and must_be_exact(chance):
            with nogil:
                chance = settled_odds(&grading, chance)
        return dict(report(budget), declines=allowed if is_found else None, line=line_bytes(&line),
                    leeway=chance if chance and not budget.stop else None, needs_a_decline=allowed > 0)
    finally:
        clear_grading(&grading)
        close_budget(budget)
