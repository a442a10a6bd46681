# The search of the real game. It runs in stages, so that an easy deal pays for nothing that only a hard one needs. When
# a stage runs out of fuel, the next has larger sketches to ask at each node. What was proved lost stays so.
#
# A best score is the same search towards a target, which falls after each success. What failed a higher target fails a
# lower one, so the table carries over.

from libc.string cimport memset

from common.platform cimport EAGER
from common.table cimport clear
from pyramid.board cimport Game, score, set_draw
from pyramid.dfs cimport (FARTHEST_FIRST, LOST, NEAREST_FIRST, REACHED, UNFINISHED, Node, Outcome, Sketches, Walk,
                          begin_walk, clear_walk, explore, root_of)
from pyramid.digging cimport may_dig_from
from pyramid.easier_games cimport (Stage, a_new_sketch_loses, clear_sketches, scout_wins, stage_for, total_stages,
                                   turns_on_packets)
from pyramid.line cimport Path
from pyramid.single_pass cimport SinglePass, is_single_pass, reach_in_one_pass
from pyramid.talon cimport jump

cdef enum:
    FIRST_RESTART_FUEL = 5000


cdef inline Outcome explore_in_stages(Walk *walk, Sketches *sketches, Node *root) noexcept nogil:
    cdef Outcome outcome
    cdef Stage stage
    cdef int number
    cdef bint by_packets = turns_on_packets(&walk.game)
    for number in range(total_stages(&walk.game)):
        stage = stage_for(&walk.game, number)
        # The nearest card leaves the most time. Where packets decide, neither end is better, so each gets a turn.
        walk.fuel, walk.order = stage.fuel, FARTHEST_FIRST if by_packets and number % 2 else NEAREST_FIRST
        outcome = explore(walk, root)
        if outcome != UNFINISHED or walk.budget.stop:
            return outcome
        walk.order = NEAREST_FIRST
        if stage.scouts and scout_wins(walk, root):
            return REACHED
        clear_sketches(sketches, walk.budget)
        if a_new_sketch_loses(sketches, walk, root, &stage):
            return LOST
    if walk.game.draw > 1 and loses_with_draw_one(walk):
        return LOST
    # What is proved lost stays so, and so a restart in another order costs little.
    cdef long long fuel = 4 if EAGER else FIRST_RESTART_FUEL
    while outcome == UNFINISHED and not walk.budget.stop:
        walk.fuel = fuel
        outcome = explore(walk, root)
        fuel += fuel >> 2
        walk.order = fuel if walk.game.draw > 1 else NEAREST_FIRST
    return outcome


cdef inline bint loses_with_draw_one(Walk *real) noexcept nogil:
    """Single draws can make any packet, so that game is easier. It is also far quicker to search."""
    cdef Walk easier
    begin_walk(&easier, &real.game, real.budget, real.target)
    set_draw(&easier.game, 1)
    cdef bint lost = not reaches(&easier, real.target)
    clear_walk(&easier)
    return lost


cdef inline bint reaches(Walk *walk, int target) noexcept nogil:
    """Whether the target can be reached from the start. If so, walk.path leads there."""
    cdef Node root = root_of(&walk.game)
    cdef Sketches sketches
    cdef SinglePass backwards
    if is_single_pass(&walk.game):
        backwards = SinglePass(&walk.game, walk.budget, &walk.lost, &walk.path)
        return reach_in_one_pass(&backwards, &root.state, target)
    # A position that is lost without digging may be won with it, so the two cannot share a table.
    if walk.digs != may_dig_from(&walk.game, &root.state):
        clear(&walk.lost, walk.budget)
    walk.target, walk.digs = target, may_dig_from(&walk.game, &root.state)
    memset(&sketches, 0, sizeof(Sketches))
    walk.sketches = &sketches
    cdef Outcome outcome = explore_in_stages(walk, &sketches, &root)
    walk.sketches = NULL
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
    # What could not reach 0 may still reach a higher target, so the table starts afresh. From then on the target
    # only falls, and the table stays true.
    clear_walk(walk)
    cdef int left = score_after(&walk.game, best)
    while left > 1 and not walk.budget.stop and reaches(walk, left - 1):
        best[0] = walk.path
        left = score_after(&walk.game, best)
    return left
