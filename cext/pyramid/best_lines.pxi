# The shortest win, and the best line for any objective, by beam.pxd.

from libc.string cimport memset

from common.budget cimport close_budget, open_budget, report
from pyramid.beam cimport Sweep, aim_at_a_win, beam_search
from pyramid.bounds cimport Objective
from pyramid.line cimport Line, line_bytes, write_plain_line


cdef dict better_line(Sweep *sweep, limits):
    cdef Line line
    open_budget(&sweep.budget, limits)
    with nogil:
        beam_search(sweep)
        write_plain_line(&sweep.game, &sweep.best, &line)
    close_budget(&sweep.budget)
    return dict(report(&sweep.budget), line=line_bytes(&line) if sweep.improved else None)


def improve(bytes deal, Setup setup, Objective objective, int known_worth, int known_length, limits):
    """A line with more worth than the known one, or as much in fewer moves; or None. After a limit, the best so far."""
    cdef Sweep sweep
    memset(&sweep, 0, sizeof(Sweep))
    read_game(&sweep.game, deal, setup)
    sweep.scoring.objective, sweep.best_worth, sweep.best_length = objective, known_worth, known_length
    return better_line(&sweep, limits)


def shorter_win(bytes deal, Setup setup, int known_length, limits):
    """As `improve`, for a game of which a win is known."""
    cdef Sweep sweep
    memset(&sweep, 0, sizeof(Sweep))
    read_game(&sweep.game, deal, setup)
    aim_at_a_win(&sweep, known_length)
    return better_line(&sweep, limits)
