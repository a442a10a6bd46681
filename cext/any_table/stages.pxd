# Decides a position on any table in rounds, each with more fuel than the last.
#
# A round shares its fuel between the real game, the scout, which finds most of the hard wins, and the sketches, which
# prove most of the hard losses. A sketch is a game that is easier than the real one, and far smaller:
#
# - With a larger draw, the first talon cards keep their places, and the rest are always playable. Later cards never
#   shift earlier packets.
# - Otherwise a few groups are kept, and every other card goes alone, like a king.
#
# Every real line is a line in a sketch too. A talon sketch needs rules without talon pairs, and no sketch serves a
# challenge.

from any_table.bounds cimport set_target
from any_table.game cimport KINGS, Game, talon_pairs_allowed
from any_table.search cimport (ANY_LENGTH, LOST, REACHED, UNFINISHED, Outcome, Walk, begin_walk, clear_walk,
                               explore_from_start)
from any_table.states cimport States, clear_states, no_states
from common.bits cimport bit
from common.budget cimport allocate, release
from common.platform cimport EAGER, count, u64
from pyramid.board cimport GROUPS

# Tuned on seeds up to 3,000. Any others give the same verdicts.
cdef enum:
    FIRST_FUEL = 400
    FUEL_GROWTH = 3
    RESTARTS_PER_ROUND = 4
    # Each talon sketch keeps this many cards more than the last.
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


cdef inline bint make_sketch(Game *game, int number) noexcept nogil:
    """Changes the game into its sketch with this number. False if it has no such sketch."""
    if game.draw == 1:
        return keep_groups(game, number)
    # A card that is always playable pairs only with the layout, which is no easier where talon cards may pair.
    return not talon_pairs_allowed(game) and keep_first_of_talon(game, MORE_KEPT * (number + 1))


cdef inline void discard_sketch(Walk *real, Walk *sketch) noexcept nogil:
    if sketch and sketch.budget:
        clear_walk(sketch)
    release(real.budget, sketch, sizeof(Walk))


cdef inline bint a_sketch_loses(Walk *real, int *number, long long fuel) noexcept nogil:
    """Goes through the sketches from the one with this `number`, which it moves past each that is won."""
    cdef Outcome outcome = REACHED
    cdef Walk *sketch
    # The sketches are easier by the score, but need not be by a worth.
    while outcome == REACHED and real.game.start.talon and not real.bounds.worths.counts:
        sketch, outcome = <Walk *>allocate(real.budget, sizeof(Walk)), UNFINISHED
        if not sketch:
            break
        sketch.game = real.game
        if make_sketch(&sketch.game, number[0]):
            begin_walk(sketch, real.budget, False)
            set_target(&sketch.bounds, real.bounds.target)
            outcome = explore_from_start(sketch, fuel, ANY_LENGTH)
            number[0] += outcome == REACHED
            fuel = sketch.fuel
        # A talon sketch that is won is the best guide so far, and is asked about each node from now on.
        if outcome == REACHED and sketch.game.at_hand and sketch.game.start.size <= MOST_KEPT_BY_A_GUIDE:
            sketch, real.sketch = real.sketch, sketch
        discard_sketch(real, sketch)
    return outcome == LOST


cdef inline bint scout_wins(Walk *walk, long long fuel, int most_moves) noexcept nogil:
    cdef States proven = walk.lost
    walk.lost, walk.is_scout = no_states(1), True
    cdef bint won = walk.game.start.talon and explore_from_start(walk, fuel, most_moves) == REACHED
    clear_states(&walk.lost, walk.budget)
    walk.lost, walk.is_scout = proven, False
    return won


cdef inline bint reaches_in_rounds(Walk *walk) noexcept nogil:
    cdef long long fuel = 1 if EAGER else FIRST_FUEL
    cdef int sketch = 0
    cdef Outcome outcome
    while not walk.budget.stop:
        # What is proved lost stays so, and so a restart in another order costs little.
        for _ in range(RESTARTS_PER_ROUND):
            outcome = explore_from_start(walk, fuel, ANY_LENGTH)
            if outcome != UNFINISHED:
                return outcome == REACHED
            walk.order += 1
        if scout_wins(walk, 2 * fuel, ANY_LENGTH):
            return True
        if a_sketch_loses(walk, &sketch, 4 * fuel):
            return False
        fuel *= FUEL_GROWTH
    return False


cdef inline bint reaches(Walk *walk, int target) noexcept nogil:
    """Whether the target can be reached from the start. If so, the walk's steps lead there."""
    set_target(&walk.bounds, target)
    walk.order = 0
    cdef bint reached = reaches_in_rounds(walk)
    discard_sketch(walk, walk.sketch)
    walk.sketch = NULL
    return reached
