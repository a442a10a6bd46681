# The scout looks for a win quickly. With draw one and passes to come, most hard positions are wins, and it matters
# little which talon cards went. So it takes positions with the same pyramid and talon size as one. A win is still a
# win, but a loss proves nothing.

from libc.limits cimport LLONG_MAX
from libc.string cimport memset

from common.platform cimport count, u64
from common.table cimport Table, clear
from pyramid.board cimport KEY_SHIFT, PYRAMID, TALON
from pyramid.jumps cimport (LOST, OPEN, REACHED, Node, Outcome, Visit, Walk, enter, has_arrived, leave, list_jumps,
                            next_child)


cdef inline bint scout_wins(Walk *walk, Node *root) noexcept nogil:
    cdef Table proven = walk.lost
    memset(&walk.lost, 0, sizeof(Table))
    walk.fuel = LLONG_MAX
    cdef bint won = scout(walk, root) == REACHED
    clear(&walk.lost, walk.budget)
    walk.lost = proven
    return won and not walk.budget.stop


cdef inline Outcome scout(Walk *walk, Node *node) noexcept nogil:
    cdef Visit visit
    cdef Node child
    cdef u64 talon = node.state.cards & TALON
    if has_arrived(walk, node):
        return REACHED
    cdef Outcome outcome = enter(walk, node, node.state.cards & PYRAMID | <u64>count(talon) << KEY_SHIFT, talon, &visit)
    if outcome != OPEN:
        return outcome
    list_jumps(walk, node, 0, &visit)
    outcome = LOST
    while outcome == LOST and next_child(walk, node, &visit, &child):
        outcome = scout(walk, &child)
    return leave(walk, &visit, outcome)
