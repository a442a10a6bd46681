# Decides a position on any table in rounds, each with a higher node limit than the last.
#
# A round shares its nodes between the real game, the scout, which finds most of the hard wins, and the relaxations,
# which prove most of the hard losses. A relaxation is a game that is easier than the real one, and far smaller:
#
# - With a larger draw, the first talon cards keep their places, and the rest are always playable. Later cards never
#   shift earlier packets.
# - Otherwise a few groups are kept, and every other card goes alone, like a king.
#
# Every real line is a line in a relaxation too. A talon relaxation needs rules without talon pairs, and no relaxation
# serves a challenge.

from any_table.bounds cimport set_target
from any_table.game cimport KINGS, Game, talon_pairs_allowed
from any_table.search cimport (ANY_LENGTH, LOST, REACHED, UNFINISHED, Outcome, Search, begin_search, clear_search,
                               explore_from_start)
from any_table.transpositions cimport States, clear_states, no_states
from common.bits cimport bit
from common.budget cimport allocate, release
from common.platform cimport EAGER, count, u64
from pyramid.board cimport GROUPS

# Tuned on seeds up to 3,000. Any others give the same verdicts.
cdef enum:
    FIRST_NODE_LIMIT = 400
    NODE_LIMIT_GROWTH = 3
    RESTARTS_PER_ROUND = 4
    # Each talon relaxation keeps this many cards more than the last.
    MORE_KEPT = 3
    MOST_KEPT_BY_A_GUIDE = 18
    GROUP_SETS = 1 << GROUPS


cdef inline bint keep_first_of_talon(Game *game, int kept) noexcept nogil:
    """False if that would be the real game."""
    cdef int at
    for at in range(kept, game.start.size):
        game.at_hand |= bit(game.start.order[at])
    game.start.talon &= ~(game.at_hand & KINGS)
    # So that the search may leave out spare cards at hand, only the layout has to go.
    game.needed &= ~game.start.talon
    game.needs_talon = False
    game.start.size, game.start.ends[0] = kept, min(game.start.ends[0], kept)
    return game.at_hand != 0


cdef inline bint keep_groups(Game *game, int number) noexcept nogil:
    """The sets of two groups come first, then those of three, and so on. False after the last."""
    cdef int size, groups, group
    for size in range(2, GROUPS):
        for groups in range(GROUP_SETS):
            number -= count(groups) == size
            if number < 0:
                for group in range(GROUPS):
                    game.alone |= 0 if groups >> group & 1 else <u64>255 << 8 * group
                return True
    return False


cdef inline bint make_relaxation(Game *game, int number) noexcept nogil:
    """Changes the game into its relaxation with this number. False if it has no such relaxation."""
    if game.draw == 1:
        return keep_groups(game, number)
    # A card that is always playable pairs only with the layout, which is no easier where talon cards may pair.
    return not talon_pairs_allowed(game) and keep_first_of_talon(game, MORE_KEPT * (number + 1))


cdef inline void discard_relaxation(Search *real, Search *relaxation) noexcept nogil:
    if relaxation and relaxation.budget:
        clear_search(relaxation)
    release(real.budget, relaxation, sizeof(Search))


cdef inline bint a_relaxation_loses(Search *real, int *number, long long node_limit) noexcept nogil:
    """Goes through the relaxations from the one with this `number`, which it moves past each that is won."""
    cdef Outcome outcome = REACHED
    cdef Search *relaxation
    # The relaxations are easier by the score, but need not be by a worth.
    while outcome == REACHED and real.game.start.talon and not real.bounds.worths.counts:
        relaxation, outcome = <Search *>allocate(real.budget, sizeof(Search)), UNFINISHED
        if not relaxation:
            break
        relaxation.game = real.game
        if make_relaxation(&relaxation.game, number[0]):
            begin_search(relaxation, real.budget, False)
            set_target(&relaxation.bounds, real.bounds.target)
            outcome = explore_from_start(relaxation, node_limit, ANY_LENGTH)
            number[0] += outcome == REACHED
            node_limit = relaxation.nodes_left
        # A talon relaxation that is won is the best guide so far, and is asked about each node from now on.
        if outcome == REACHED and relaxation.game.at_hand and relaxation.game.start.size <= MOST_KEPT_BY_A_GUIDE:
            relaxation, real.relaxation = real.relaxation, relaxation
        discard_relaxation(real, relaxation)
    return outcome == LOST


cdef inline bint scout_wins(Search *search, long long node_limit) noexcept nogil:
    cdef States proven = search.transpositions
    search.transpositions, search.is_scout = no_states(1), True
    cdef bint won = search.game.start.talon and explore_from_start(search, node_limit, ANY_LENGTH) == REACHED
    clear_states(&search.transpositions, search.budget)
    search.transpositions, search.is_scout = proven, False
    return won


cdef inline bint reaches_in_rounds(Search *search) noexcept nogil:
    cdef long long node_limit = 1 if EAGER else FIRST_NODE_LIMIT
    cdef int relaxation = 0
    cdef Outcome outcome
    while not search.budget.stop:
        # What is proved lost stays so, and so a restart in another order costs little.
        for _ in range(RESTARTS_PER_ROUND):
            outcome = explore_from_start(search, node_limit, ANY_LENGTH)
            if outcome != UNFINISHED:
                return outcome == REACHED
            search.move_order += 1
        if scout_wins(search, 2 * node_limit):
            return True
        if a_relaxation_loses(search, &relaxation, 4 * node_limit):
            return False
        node_limit *= NODE_LIMIT_GROWTH
    return False


cdef inline bint reaches(Search *search, int target) noexcept nogil:
    """Whether the target can be reached from the start. If so, the search's steps lead there."""
    set_target(&search.bounds, target)
    search.move_order = 0
    cdef bint reached = reaches_in_rounds(search)
    discard_relaxation(search, search.relaxation)
    search.relaxation = NULL
    return reached
