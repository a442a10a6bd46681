# Shuffles the unseen cards many times, and solves each shuffle from several starts. Every start meets the same
# shuffles, so their difference has little luck in it, and what is lost from one start need not be proved again for the
# next. The figures are estimates, and too hopeful, since each shuffle is solved with every card known.

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.string cimport memcpy

from common.bits cimport bit, pop_lowest, without_lowest
from common.budget cimport OUT_OF_NODES, RUNNING, Budget, close_budget, open_budget, report, stops_at_node
from common.luck cimport next_random
from common.platform cimport count, first_index, select, u64
from pyramid.board cimport Game, State, lay_out
from pyramid.dfs cimport Search, begin_search, clear_search
from pyramid.layout cimport DECK_SIZE
from pyramid.line cimport Path
from pyramid.search cimport best_score_of_a_loss, reaches
from pyramid.single_pass cimport is_single_pass

cdef struct Tally:
    State start
    # For each shuffle, whether it can be won.
    char *wins
    # The lost shuffles whose best score was found, and the sum of those scores.
    int scored
    int cards_left
    # The best score in the shuffle at hand, or -1 if it is lost by an unknown margin.
    int pending


cdef void shuffle(unsigned char *ranks, u64 places, u64 *luck) noexcept nogil:
    cdef int place, other
    while without_lowest(places):
        other = first_index(select(bit(next_random(luck) % count(places)), places))
        place = first_index(pop_lowest(&places))
        ranks[place], ranks[other] = ranks[other], ranks[place]


cdef void allow_nodes(Search *search, long long most_nodes) noexcept nogil:
    """A search that was too long counts as its best so far, and the next one goes on. What it left unproved must go."""
    cdef Budget *budget = search.budget
    if budget.stop == OUT_OF_NODES:
        budget.stop = RUNNING
        clear_search(search)
    budget.most_nodes = budget.nodes + most_nodes


cdef void solve_shuffle(Search *search, Tally *tallies, int total, int most_scored,
                        long long most_nodes) noexcept nogil:
    cdef Path best
    cdef int index
    for index in range(total):
        search.game.start = tallies[index].start
        # What is lost from one start is lost from all, but a single pass keeps a table of another kind.
        if is_single_pass(&search.game):
            clear_search(search)
        allow_nodes(search, most_nodes)
        tallies[index].pending = 0 if not search.budget.stop and reaches(search, 0) else -1
        if is_single_pass(&search.game):
            clear_search(search)
    for index in range(total):
        allow_nodes(search, most_nodes)
        if tallies[index].pending and tallies[index].scored < most_scored and not search.budget.stop:
            search.game.start = tallies[index].start
            tallies[index].pending = best_score_of_a_loss(search, &best)
    allow_nodes(search, most_nodes)
    clear_search(search)


def sample(bytes deal, u64 unseen_places, list starts, u64 seed, bytes wanted, int most_scored, long long most_nodes,
           long long allowance, limits):
    """For each start, the shuffles that it wins, and the best scores of the first few that it loses.

    `wanted` has a byte for each shuffle, and those with 0 are passed over. Every start meets the same shuffles, which
    depend on the seed and the unseen cards alone. A search may have `most_nodes`, and no shuffle is begun after the
    `allowance`.
    """
    cdef Search search
    cdef Game game
    cdef Budget budget
    cdef unsigned char ranks[DECK_SIZE]
    cdef int index, done = 0, total = len(starts), samples = len(wanted)
    cdef const char *is_wanted = wanted
    cdef list wins = [bytearray(samples) for _ in starts]
    cdef Tally *tally
    cdef Tally *tallies = <Tally *>PyMem_Calloc(total, sizeof(Tally))
    if not tallies:
        raise MemoryError
    try:
        for index in range(total):
            read_game(&game, deal, starts[index])
            tallies[index].start, tallies[index].wins = game.start, <bytearray>wins[index]
        memcpy(ranks, <char *>deal, DECK_SIZE)
        begin_search(&search, &game, &budget, 0)
        open_budget(&budget, limits)
        with nogil:
            while done < samples and (not done or budget.nodes < allowance) and not stops_at_node(&budget):
                shuffle(ranks, unseen_places, &seed)
                if is_wanted[done]:
                    lay_out(&search.game, ranks)
                    solve_shuffle(&search, tallies, total, most_scored, most_nodes)
                for index in range(total if is_wanted[done] and not budget.stop else 0):
                    tally = &tallies[index]
                    tally.wins[done] = tally.pending == 0
                    tally.scored += tally.pending > 0
                    tally.cards_left += max(tally.pending, 0)
                done += not budget.stop
        close_budget(&budget)
        found = [dict(wins=bytes(won[:done]), scored=tallies[index].scored, cards_left=tallies[index].cards_left)
                 for index, won in enumerate(wins)]
        return dict(report(&budget), samples=done, tallies=found)
    finally:
        PyMem_Free(tallies)
