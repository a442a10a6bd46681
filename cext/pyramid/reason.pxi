# Whether some cards can all go in the eased game (eased.pxd), which is what makes them a reason or not. It tries talon
# relaxations first, from the smallest: each is easier than the eased game and far smaller, so a loss there is a quick
# proof.

from common.budget cimport Budget, close_budget, open_budget, report
from common.platform cimport count, u64
from pyramid.board cimport Game
from pyramid.dfs cimport LOST, REACHED, UNFINISHED, Outcome
from pyramid.eased cimport try_eased
from pyramid.layout cimport DECK_SIZE

cdef enum:
    # The talon cards that the first relaxation keeps, and how many more each later one does.
    FIRST_KEPT = 4
    MORE_KEPT = 3


def can_all_go(bytes deal, Setup setup, u64 places, long long node_limit, int relaxations_won, limits):
    """`can_go` is None if the node limit is reached. The smallest `relaxations_won` need not be tried."""
    cdef Game game
    cdef Budget budget
    cdef Outcome outcome
    cdef int kept
    read_game(&game, deal, setup)
    open_budget(&budget, limits)
    with nogil:
        outcome = try_eased(&game, &budget, places, DECK_SIZE, node_limit // 2)
        while outcome == UNFINISHED and node_limit and game.draw > 1:
            kept = FIRST_KEPT + MORE_KEPT * relaxations_won
            if kept >= count(game.start.cards & game.talon):
                break
            outcome = try_eased(&game, &budget, places, kept, node_limit)
            if outcome != REACHED:
                break
            outcome, relaxations_won = UNFINISHED, relaxations_won + 1
    close_budget(&budget)
    can_go = None if outcome == UNFINISHED else outcome != LOST
    return dict(report(&budget), can_go=can_go, relaxations_won=relaxations_won)
