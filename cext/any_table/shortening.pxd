# Finds the shortest line to a target, by closing in on its length from both sides, in rounds of ever more nodes.
#
# From above, it asks for any line that beats the best so far: first by a narrow sweep (narrow_sweep.pxd), and then by
# the exact search. That is what a limit leaves, and on an easy table it is all that is needed.
#
# From below, it asks for a line as short as the bound allows, and raises the bound if there is none. With the splits
# (splits.pxd) such a search is small, and its first line is the shortest.

from any_table.bounds cimport set_target
from any_table.game cimport Game, State
from any_table.lengths cimport begin_lengths, held_rank, open_up
from any_table.narrow_sweep cimport sweep_finds_a_line
from any_table.search cimport LOST, REACHED, UNFINISHED, Outcome, Search, explore_from_start
from any_table.splits cimport new_splits
from common.platform cimport EAGER
from pyramid.open_game cimport OpenGame, value_more_shapes

# Tuned on seeds up to 30. Any others give the same lengths.
cdef enum:
    FIRST_ROUND = 1000
    SHORT_ROUND = 4000
    LONG_ROUND = 64000
    LONG_ROUND_WITH_PACKETS = 500000
    NODES_PER_WIDTH = 100
    # A wider one seldom finds a shorter line, and takes memory that the proof needs.
    WIDEST_SWEEP = 5000
    SHARE_FROM_BELOW = 4

cdef struct Shortening:
    Search *search
    # No line has fewer moves than the bound, and one has the known length.
    int bound
    int known_length
    long long node_limit
    # That of the last narrow sweep.
    long long width


cdef inline void begin_shortening(Shortening *shortening, Search *search, int target, int known_length) noexcept nogil:
    cdef State *start = &search.game.start
    shortening[0] = Shortening(search, 0, known_length, 1 if EAGER else FIRST_ROUND, 0)
    set_target(&search.bounds, target)
    search.move_order = 0
    begin_lengths(&search.lengths, &search.game, &search.bounds.worths, target)
    # The open game bounds the moves to a win, so it serves a target that needs one.
    if not search.game.needed & (start.layout | start.cell) & ~search.lengths.must_go:
        open_up(&search.lengths.open_game, &search.game, search.budget)


cdef inline Outcome try_from_above(Shortening *shortening) noexcept nogil:
    cdef Search *search = shortening.search
    cdef int most_moves = shortening.known_length - 1
    cdef long long width = min(shortening.node_limit // NODES_PER_WIDTH + 1, WIDEST_SWEEP)
    if width > shortening.width:
        shortening.width = width
        if sweep_finds_a_line(search, width, most_moves):
            return REACHED
    return explore_from_start(search, shortening.node_limit, most_moves)


cdef inline Outcome try_from_below(Shortening *shortening) noexcept nogil:
    """LOST once the bound has come up to the known length."""
    cdef Search *search = shortening.search
    cdef Outcome outcome = LOST
    search.splits = search.splits if search.splits else new_splits(&search.lengths, search.budget)
    search.asks_splits = search.splits != NULL
    search.nodes_left = shortening.node_limit * SHARE_FROM_BELOW // (search.game.draw * search.game.draw)
    while outcome == LOST and shortening.bound < shortening.known_length:
        outcome = explore_from_start(search, search.nodes_left, shortening.bound)
        shortening.bound += outcome == LOST
    search.asks_splits = False
    return outcome


cdef inline bint splits_may_pay(Shortening *shortening) noexcept nogil:
    """They need one waste. Where they seldom pay, they wait until the search has grown long.

    They turn cards singly, so a larger draw makes them loose. With a playable stock the other bounds are often enough.
    """
    cdef Game *game = &shortening.search.game
    cdef int wait = LONG_ROUND_WITH_PACKETS if game.draw > 1 else LONG_ROUND if game.stock_playable else SHORT_ROUND
    return game.wastes == 1 and (EAGER or shortening.node_limit >= wait)


cdef inline bint finds_a_shorter_line(Shortening *shortening) noexcept nogil:
    """If so, the search's steps have it. If not, the known line is the shortest, or else the budget is spent."""
    cdef Search *search = shortening.search
    cdef OpenGame *opened = &search.lengths.open_game
    cdef int held = held_rank(opened, &search.game.start)
    cdef Outcome outcome = UNFINISHED
    while outcome == UNFINISHED and shortening.bound < shortening.known_length and not search.budget.stop:
        value_more_shapes(opened, held, FIRST_ROUND + shortening.node_limit // 4)
        if not EAGER or search.game.wastes > 1:
            outcome = try_from_above(shortening)
        if outcome == UNFINISHED and splits_may_pay(shortening):
            outcome = try_from_below(shortening)
        if outcome == UNFINISHED:
            shortening.node_limit *= 2
    if outcome == REACHED:
        shortening.known_length = moves_of_the_line(search)
    return outcome == REACHED


cdef inline int moves_of_the_line(Search *search) noexcept nogil:
    cdef int depth, total = search.length
    for depth in range(search.length):
        total += search.steps[depth].advances
    return total
