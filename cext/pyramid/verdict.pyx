# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Verdicts and best scores."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memset

from pyramid.board cimport DECK_SIZE, Game, lay_out, read_setup, score
from common.budget cimport CANCELLED, INTERRUPTED, Budget, Stop, limit_name, open_budget, raise_if_interrupted, start_clock
from pyramid.jumps cimport Node, Search, clear_search
from pyramid.line cimport Line, Path, line_bytes, write_line
from pyramid.single_pass cimport is_single_pass, reach_in_one_pass
from pyramid.sketches cimport reach, root_of, swept_kings
from pyramid.talon cimport jump

cdef struct Answer:
    bint won
    Stop stop
    Line line


cdef int prepare(Search *search, Budget *budget, tuple setup, limits) except -1:
    memset(search, 0, sizeof(Search))
    search.budget = budget
    read_setup(&search.game, setup)
    return open_budget(budget, limits)


cdef bint reaches(Search *search, int target) noexcept nogil:
    cdef Node root = root_of(&search.game)
    search.target = target
    return reach_in_one_pass(search, &root) if is_single_pass(&search.game) else reach(search, &root)


cdef bint wins(Search *search, const unsigned char *ranks) noexcept nogil:
    lay_out(&search.game, ranks)
    start_clock(search.budget)
    cdef bint won = reaches(search, 0)
    clear_search(search)
    return won


cdef bint abandoned(Budget *budget) noexcept nogil:
    return budget.stop == INTERRUPTED or budget.stop == CANCELLED


def decide(bytes deals, tuple setup, limits):
    """For each 52 ranks of `deals`: the moves of a win, None if there is none, or the name of the limit reached."""
    cdef Search search
    cdef Budget budget
    cdef const unsigned char *ranks = deals
    cdef Py_ssize_t index, total = len(deals) // DECK_SIZE
    cdef Answer *answer
    prepare(&search, &budget, setup, limits)
    raise_if_interrupted(budget.stop)
    cdef Answer *answers = <Answer *>PyMem_Malloc(total * sizeof(Answer))
    if not answers:
        raise MemoryError
    try:
        with nogil:
            for index in range(total):
                answer = &answers[index]
                answer.won = not abandoned(&budget) and wins(&search, ranks + index * DECK_SIZE)
                answer.stop = budget.stop
                if answer.won:
                    write_line(&search.game, &search.path, swept_kings(&search.game), &answer.line)
        raise_if_interrupted(budget.stop)
        return [line_bytes(&answers[index].line) if answers[index].won else limit_name(answers[index].stop)
                for index in range(total)]
    finally:
        PyMem_Free(answers)


def tally(bytes deals, tuple setup, limits):
    """How many of the deals are winnable, and how many are undecided."""
    cdef Search search
    cdef Budget budget
    cdef const unsigned char *ranks = deals
    cdef Py_ssize_t index, total = len(deals) // DECK_SIZE, winnable = 0, undecided = 0
    prepare(&search, &budget, setup, limits)
    with nogil:
        for index in range(total):
            winnable += not abandoned(&budget) and wins(&search, ranks + index * DECK_SIZE)
            undecided += budget.stop != 0
    raise_if_interrupted(budget.stop)
    return winnable, undecided


cdef int score_after(Game *game, Path *path) noexcept nogil:
    cdef Node node = root_of(game)
    cdef int step
    for step in range(path.length):
        node.state = jump(game, &node.state, path.removals[step])
    return score(game, node.state.cards)


def best_score(bytes deal, tuple setup, limits):
    """The fewest cards left, the moves that reach it, and the limit, if any, that cut the search short."""
    cdef Search search
    cdef Budget budget
    cdef Path best
    cdef Line line
    cdef int left
    prepare(&search, &budget, setup, limits)
    lay_out(&search.game, deal)
    with nogil:
        best.length = 0
        if reaches(&search, 0):
            best = search.path
        elif not budget.stop:
            # What could not reach 0 may still reach a higher target. From there on the target only falls.
            clear_search(&search)
            left = score_after(&search.game, &best)
            while left > 1 and reaches(&search, left - 1):
                best = search.path
                left = score_after(&search.game, &best)
        clear_search(&search)
        write_line(&search.game, &best, swept_kings(&search.game), &line)
    raise_if_interrupted(budget.stop)
    return score_after(&search.game, &best), line_bytes(&line), limit_name(budget.stop)
