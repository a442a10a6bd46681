# The search of the real game. It runs in stages, so that an easy deal pays for nothing that only a hard one needs. When
# a stage reaches its node limit, the next has larger relaxations to ask at each node. What was proved lost stays so.
#
# A best score is the same search towards a target, which falls after each success. What failed a higher target fails a
# lower one, so the table carries over.

from libc.string cimport memset

from common.platform cimport EAGER
from common.table cimport clear
from pyramid.board cimport Game, score, set_draw
from pyramid.dfs cimport (FARTHEST_FIRST, LOST, NEAREST_FIRST, REACHED, UNFINISHED, Node, Outcome, Relaxations, Search,
                          begin_search, clear_search, explore, root_of)
from pyramid.digging cimport may_dig_from
from pyramid.relaxations cimport (Stage, a_new_relaxation_loses, clear_relaxations, scout_wins, stage_for, total_stages,
                                  turns_on_packets)
from pyramid.line cimport Path
from pyramid.single_pass cimport SinglePass, is_single_pass, reach_in_one_pass
from pyramid.talon cimport jump

cdef enum:
    FIRST_RESTART_NODES = 5000


cdef inline Outcome explore_in_stages(Search *search, Relaxations *relaxations, Node *root) noexcept nogil:
    cdef Outcome outcome
    cdef Stage stage
    cdef int number
    cdef bint by_packets = turns_on_packets(&search.game)
    for number in range(total_stages(&search.game)):
        stage = stage_for(&search.game, number)
        search.nodes_left = stage.node_limit
        # The nearest card leaves the most time. Where packets decide, neither end is better, so each gets a turn.
        search.move_order = FARTHEST_FIRST if by_packets and number % 2 else NEAREST_FIRST
        outcome = explore(search, root)
        if outcome != UNFINISHED or search.budget.stop:
            return outcome
        search.move_order = NEAREST_FIRST
        if stage.scouts and scout_wins(search, root):
            return REACHED
        clear_relaxations(relaxations, search.budget)
        if a_new_relaxation_loses(relaxations, search, root, &stage):
            return LOST
    if search.game.draw > 1 and loses_with_draw_one(search):
        return LOST
    # What is proved lost stays so, and so a restart in another order costs little.
    cdef long long node_limit = 4 if EAGER else FIRST_RESTART_NODES
    while outcome == UNFINISHED and not search.budget.stop:
        search.nodes_left = node_limit
        outcome = explore(search, root)
        node_limit += node_limit >> 2
        search.move_order = node_limit if search.game.draw > 1 else NEAREST_FIRST
    return outcome


cdef inline bint loses_with_draw_one(Search *real) noexcept nogil:
    """Single draws can make any packet, so that game is easier. It is also far quicker to search."""
    cdef Search easier
    begin_search(&easier, &real.game, real.budget, real.target)
    set_draw(&easier.game, 1)
    cdef bint lost = not reaches(&easier, real.target)
    clear_search(&easier)
    return lost


cdef inline bint reaches(Search *search, int target) noexcept nogil:
    """Whether the target can be reached from the start. If so, search.path leads there."""
    cdef Node root = root_of(&search.game)
    cdef Relaxations relaxations
    cdef SinglePass backwards
    if is_single_pass(&search.game):
        backwards = SinglePass(&search.game, search.budget, &search.transpositions, &search.path)
        return reach_in_one_pass(&backwards, &root.state, target)
    # A position that is lost without digging may be won with it, so the two cannot share a table.
    if search.digs != may_dig_from(&search.game, &root.state):
        clear(&search.transpositions, search.budget)
    search.target, search.digs = target, may_dig_from(&search.game, &root.state)
    memset(&relaxations, 0, sizeof(Relaxations))
    search.relaxations = &relaxations
    cdef Outcome outcome = explore_in_stages(search, &relaxations, &root)
    search.relaxations = NULL
    clear_relaxations(&relaxations, search.budget)
    return outcome == REACHED and not search.budget.stop


cdef inline int score_after(Game *game, Path *path) noexcept nogil:
    cdef Node node = root_of(game)
    cdef int step
    for step in range(path.length):
        node.state = jump(game, &node.state, path.removals[step])
    return score(game, node.state.cards)


cdef inline int find_best_score(Search *search, Path *best) noexcept nogil:
    """The fewest cards left, and the path there. After a stop, the best so far."""
    if reaches(search, 0):
        best[0] = search.path
        return 0
    return best_score_of_a_loss(search, best)


cdef inline int best_score_of_a_loss(Search *search, Path *best) noexcept nogil:
    best.length = 0
    # What could not reach 0 may still reach a higher target, so the table starts afresh. From then on the target
    # only falls, and the table stays true.
    clear_search(search)
    cdef int left = score_after(&search.game, best)
    while left > 1 and not search.budget.stop and reaches(search, left - 1):
        best[0] = search.path
        left = score_after(&search.game, best)
    return left
