# Stubborn sets: with no talon and no cell, only a few of a position's moves need be tried to clear the needed cards.
#
# Start a set with an open card that has to go. For each covered partner of a card in the set, add an open card that
# lies beneath that partner. Now take any win, and its first move that lifts a card of the set. That move's other card
# cannot be one that is covered now, since a card of the set would have had to go before it. So the move is legal now,
# and to make it at once harms no other. Thus only the set's moves need be tried, and a set with none proves a loss.

from any_table.bounds cimport Bounds
from any_table.game cimport State, partners
from common.bits cimport lowest, pop_lowest
from common.platform cimport count, first_index, u64


cdef inline u64 stubborn_set(Bounds *bounds, State *state, u64 card, u64 movable, u64 tried) noexcept nogil:
    """0 if it runs into a card that was `tried`, whose own set is seldom larger."""
    cdef u64 covered, blockers, chosen = card, waiting = card
    while waiting:
        card = pop_lowest(&waiting)
        covered = state.layout & ~state.opened & partners(card) & ~bounds.apart[first_index(card)]
        if card & bounds.game.eased:
            covered &= ~bounds.game.eased
        while covered:
            blockers = bounds.beneath[first_index(pop_lowest(&covered))] & state.opened & ~card
            if blockers and not blockers & chosen:
                if not blockers & ~tried:
                    return 0
                blockers &= ~tried
                blockers = lowest(blockers & ~movable or blockers)
                chosen, waiting = chosen | blockers, waiting | blockers
    return chosen


cdef inline int keep_stubborn_moves(Bounds *bounds, State *state, u64 *moves, int total) noexcept nogil:
    """Cuts a list of all the moves down to those of the set with the fewest movable cards, and gives their number."""
    cdef u64 card, chosen, best = state.opened, movable = 0, tried = 0, starts = state.opened & bounds.must_lift
    cdef int index, kept = 0
    for index in range(total):
        movable |= moves[index]
    while starts and total > 1 and count(best & movable) > 1:
        card = pop_lowest(&starts)
        chosen = stubborn_set(bounds, state, card, movable, tried)
        tried |= card
        if chosen and count(chosen & movable) < count(best & movable):
            best = chosen
    for index in range(total):
        moves[kept] = moves[index]
        kept += moves[index] & best != 0
    return kept
