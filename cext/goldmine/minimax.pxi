# Goldmine with the order of the flips known: alpha-beta over the choices that can be best. With no luck left and only
# three results, the tree is so small that it needs no table.

from common.budget cimport Budget, close_budget, open_budget, report, stops_at_node
from goldmine.choices cimport list_choices
from goldmine.turn cimport MOST_CHOICES, OVER, Turn, chooser, flip, is_chance, read_turn


cdef int search(Budget *budget, Turn turn, const unsigned char *order, int alpha, int beta) noexcept nogil:
    """1, 0 or -1 as player 0 wins, draws or loses. A result outside alpha to beta is only a bound."""
    while is_chance(&turn):
        flip(&turn, order[0])
        order += 1
    if turn.phase == OVER or stops_at_node(budget):
        return (turn.lead > 0) - (turn.lead < 0)
    cdef Turn after[MOST_CHOICES]
    cdef int index, result
    for index in range(list_choices(&turn, after)):
        result = search(budget, after[index], order, alpha, beta)
        if chooser(&turn):
            beta = min(beta, result)
        else:
            alpha = max(alpha, result)
        if alpha >= beta:
            break
    return beta if chooser(&turn) else alpha


def outcome(dict position, bytes order, limits):
    """1, 0 or -1 as player 0 wins, draws or loses. A limit makes that void."""
    cdef Budget budget
    cdef Turn turn = read_turn(position)
    cdef const unsigned char *ranks = order
    cdef int result
    open_budget(&budget, limits)
    with nogil:
        result = search(&budget, turn, ranks, -1, 1)
    close_budget(&budget)
    return dict(report(&budget), outcome=result)
