# Verdicts and best scores, by search.pxd. A whole batch of deals is decided in one call without the GIL, since a call
# from Python takes longer than most deals do.

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy

from common.budget cimport (OUT_OF_MEMORY, Budget, Stop, abandoned, close_budget, limit_name, nodes_of, open_budget,
                            report, start_clock)
from pyramid.board cimport lay_out
from pyramid.dfs cimport Search, begin_search, clear_search, swept_kings
from pyramid.layout cimport DECK_SIZE
from pyramid.line cimport Line, Path, line_bytes, write_line
from pyramid.search cimport best_score_of_a_loss, find_best_score, reaches

cdef struct Decision:
    bint won
    Stop stop
    long long nodes
    # Where its line lies among those of the batch.
    size_t line_start
    int line_length


@cython.no_gc
@cython.freelist(256)
cdef class Answer:
    """Whether a deal is `won`, with the `line` if so. Only without a `limit` is the other case a proof."""

    cdef readonly bint won
    cdef readonly bytes line
    cdef readonly str limit
    cdef readonly long long nodes


cdef Answer answer_of(Decision *decision, char *lines):
    cdef Answer answer = Answer.__new__(Answer)
    answer.won, answer.limit, answer.nodes = decision.won, limit_name(decision.stop), decision.nodes
    answer.line = (lines + decision.line_start)[:decision.line_length] if decision.won else b""
    return answer


cdef int prepare(Search *search, Budget *budget, Setup setup, limits) except -1:
    begin_search(search, &setup.game, budget, 0)
    return open_budget(budget, limits)


cdef bint wins(Search *search, const unsigned char *ranks) noexcept nogil:
    if abandoned(search.budget):
        return False
    lay_out(&search.game, ranks)
    start_clock(search.budget)
    cdef bint won = reaches(search, 0)
    clear_search(search)
    return won


def decide(bytes deals, Setup setup, limits):
    """An Answer for each 52 ranks of `deals`."""
    cdef Search search
    cdef Budget budget
    cdef const unsigned char *ranks = deals
    cdef Py_ssize_t index, total = len(deals) // DECK_SIZE
    cdef Line line
    cdef size_t used = 0, room = sizeof(line.moves)
    cdef char *lines = <char *>malloc(room)
    cdef char *grown
    cdef Decision *decision
    cdef Decision *decisions = <Decision *>PyMem_Malloc(total * sizeof(Decision))
    try:
        if not (decisions and lines):
            raise MemoryError
        prepare(&search, &budget, setup, limits)
        with nogil:
            for index in range(total):
                decision = &decisions[index]
                decision.won = wins(&search, ranks + index * DECK_SIZE)
                decision.stop, decision.nodes = budget.stop, nodes_of(&budget)
                if decision.won:
                    write_line(&search.game, &search.path, swept_kings(&search.game), &line)
                    grown = <char *>realloc(lines, 2 * room) if used + line.length > room else lines
                    if not grown:
                        decision.won, decision.stop = False, OUT_OF_MEMORY
                        continue
                    lines, room = grown, room << (used + line.length > room)
                    decision.line_start, decision.line_length = used, line.length
                    memcpy(lines + used, line.moves, line.length)
                    used += line.length
        close_budget(&budget)
        return [answer_of(&decisions[index], lines) for index in range(total)]
    finally:
        PyMem_Free(decisions)
        free(lines)


def fill_columns(bytes deals, Setup setup, limits, bytearray winnable, bytearray cards_left):
    """Writes a C int for each 52 ranks of `deals`: 1 or 0, and the best score if there is room. A limit leaves -1."""
    cdef Search search
    cdef Budget budget
    cdef Path best
    cdef const unsigned char *ranks = deals
    cdef Py_ssize_t index, total = len(deals) // DECK_SIZE
    cdef bint won, with_scores = len(cards_left) > 0
    cdef int left
    cdef int *verdicts = <int *><char *>winnable
    cdef int *scores = <int *><char *>cards_left
    prepare(&search, &budget, setup, limits)
    with nogil:
        for index in range(total):
            won = wins(&search, ranks + index * DECK_SIZE)
            verdicts[index] = -1 if budget.stop else won
            if with_scores:
                left = 0 if won or budget.stop else best_score_of_a_loss(&search, &best)
                scores[index] = -1 if budget.stop else left
                clear_search(&search)
    close_budget(&budget)


def best_score(bytes deal, Setup setup, limits):
    """The fewest cards left, and the moves that reach it. After a limit, the best so far."""
    cdef Search search
    cdef Budget budget
    cdef Path best
    cdef Line line
    cdef int left
    prepare(&search, &budget, setup, limits)
    lay_out(&search.game, deal)
    with nogil:
        left = find_best_score(&search, &best)
        clear_search(&search)
        write_line(&search.game, &best, swept_kings(&search.game), &line)
    close_budget(&budget)
    return dict(report(&budget), cards_left=left, line=line_bytes(&line))
