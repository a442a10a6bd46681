# The search of the real game, for all rules. It runs in stages. When one runs out of fuel, the next has larger
# sketches to ask at each node.

from libc.limits cimport LLONG_MAX
from libc.string cimport memset

from common.platform cimport EAGER
from pyramid.board cimport TALON, Game, score
from pyramid.jumps cimport (LOST, OPEN, REACHED, UNFINISHED, Node, Outcome, Visit, Walk, clear_walk, enter, exact_key,
                            has_arrived, leave, list_jumps, next_child, root_of)
from pyramid.line cimport Path
from pyramid.scout cimport scout_wins
from pyramid.single_pass cimport SinglePass, is_single_pass, reach_in_one_pass
from pyramid.sketches cimport Sketches, a_new_sketch_loses, a_sketch_loses, clear_sketches
from pyramid.talon cimport jump

cdef extern from * nogil:
    """
    /* By stage. Tuned on benches/; any values give the same verdicts. */
    static const int FUEL_FOR_DRAW_ONE[] = {150, 300, 4000}, FUEL_FOR_PACKETS[] = {100, 3000, 40000};
    """
    const int FUEL_FOR_DRAW_ONE[3]
    const int FUEL_FOR_PACKETS[3]

cdef enum:
    STAGES = 3


cdef inline Outcome explore(Walk *walk, Sketches *sketches, Node *node) noexcept nogil:
    """Can the target be reached from here?"""
    cdef Visit visit
    cdef Node child
    if has_arrived(walk, node):
        return REACHED
    cdef Outcome outcome = enter(walk, node, exact_key(&walk.game, &node.state), node.state.cards & TALON, &visit)
    if outcome != OPEN:
        return outcome
    if a_sketch_loses(sketches, node):
        return LOST
    list_jumps(walk, node, 0, &visit)
    outcome = LOST
    while outcome == LOST and next_child(walk, node, &visit, &child):
        outcome = explore(walk, sketches, &child)
    return leave(walk, &visit, outcome)


cdef inline Outcome explore_in_stages(Walk *walk, Sketches *sketches, Node *root) noexcept nogil:
    cdef Outcome outcome
    cdef int stage
    for stage in range(STAGES):
        walk.fuel = FUEL_FOR_DRAW_ONE[stage] if walk.game.draw == 1 else FUEL_FOR_PACKETS[stage]
        if EAGER:
            walk.fuel = 2 * stage
        outcome = explore(walk, sketches, root)
        if outcome != UNFINISHED or walk.budget.stop:
            return outcome
        clear_sketches(sketches, walk.budget)
        if stage == (STAGES - 1 if EAGER else 0) and scout_wins(walk, root):
            return REACHED
        if a_new_sketch_loses(sketches, walk, root, stage):
            return LOST
    walk.fuel = LLONG_MAX
    return explore(walk, sketches, root)


cdef inline bint reaches(Walk *walk, int target) noexcept nogil:
    """Whether the target can be reached from the start. If so, walk.path leads there."""
    cdef Node root = root_of(&walk.game)
    cdef Sketches sketches
    cdef SinglePass backwards
    if is_single_pass(&walk.game):
        backwards = SinglePass(&walk.game, walk.budget, &walk.lost, &walk.path)
        return reach_in_one_pass(&backwards, &root.state, target)
    walk.target = target
    memset(&sketches, 0, sizeof(Sketches))
    cdef Outcome outcome = explore_in_stages(walk, &sketches, &root)
    clear_sketches(&sketches, walk.budget)
    return outcome == REACHED and not walk.budget.stop


cdef inline int score_after(Game *game, Path *path) noexcept nogil:
    cdef Node node = root_of(game)
    cdef int step
    for step in range(path.length):
        node.state = jump(game, &node.state, path.removals[step])
    return score(game, node.state.cards)


cdef inline int find_best_score(Walk *walk, Path *best) noexcept nogil:
    """The fewest cards left, and the path there. After a stop, the best so far."""
    if reaches(walk, 0):
        best[0] = walk.path
        return 0
    return best_score_of_a_loss(walk, best)


cdef inline int best_score_of_a_loss(Walk *walk, Path *best) noexcept nogil:
    best.length = 0
    # What could not reach 0 may still reach a higher target. From there on the target only falls.
    clear_walk(walk)
    cdef int left = score_after(&walk.game, best)
    while left > 1 and not walk.budget.stop and reaches(walk, left - 1):
        best[0] = walk.path
        left = score_after(&walk.game, best)
    return left
