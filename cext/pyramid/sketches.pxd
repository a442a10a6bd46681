# Sketches: games between the free game and the real one. Each is easier than the real game and far smaller, so a lost
# sketch is a quick proof, and most losses have a reason that some small sketch keeps.
#
# - Draw one: keep a few groups, and let every other card go alone, like a king.
# - Draw two or three: keep the first talon cards in their places, and make the rest always playable.
#
# The real search runs in stages. When one runs out of fuel, the next has larger sketches to ask at each node.

from libc.limits cimport LLONG_MAX
from libc.string cimport memset

from common.bits cimport bit, count, u64
from pyramid.board cimport GROUPS, KING, PYRAMID, TALON, Game, State, talon_pairs_allowed, without_open_kings
from pyramid.jumps cimport LOST, REACHED, UNFINISHED, Node, Outcome, Search, ask, clear_search, explore
from common.table cimport Table, clear
from pyramid.talon cimport waste_of

cdef extern from * nogil:
    """
    /* By stage. Tuned on benches/; any values give the same verdicts. */
    static const int FUEL_FOR_DRAW_ONE[] = {150, 300, 4000}, FUEL_FOR_PACKETS[] = {100, 3000, 40000};
    static const int GROUPS_KEPT[] = {2, 3, 4}, SKETCHES_TRIED[] = {15, 14, 6}, SKETCHES_ASKED[] = {4, 7, 4};
    static const int TALON_KEPT[] = {6, 12, 16};

    /* SOLVER_EAGER=1 in the environment shrinks the stages, so that the tests' small positions go through them all. */
    #include <stdlib.h>
    static int sketches_eager;
    __attribute__((constructor)) static void sketches_detect(void) { sketches_eager = getenv("SOLVER_EAGER") != NULL; }
    """
    const bint EAGER "sketches_eager"
    const int FUEL_FOR_DRAW_ONE[3]
    const int FUEL_FOR_PACKETS[3]
    const int GROUPS_KEPT[3]
    const int SKETCHES_TRIED[3]
    const int SKETCHES_ASKED[3]
    const int TALON_KEPT[3]

cdef enum:
    STAGES = 3
    MOST_SKETCHES = 15

cdef struct Sketches:
    int total
    Search each[MOST_SKETCHES]
    # Those that were hardest to win come first: they are the likeliest to lose a few moves on.
    Search *by_effort[MOST_SKETCHES]
    # The effort spent on sketches with each group.
    long long heat[GROUPS]


cdef inline u64 swept_kings(Game *game) noexcept nogil:
    """With draw one, the talon kings that will show. Each can go when it does, and only ever stood in the way."""
    if game.draw > 1:
        return 0
    cdef u64 kings = game.start.cards & TALON & game.of_rank[KING]
    return kings if game.start.recycles else kings & ~waste_of(game.start.cards, game.start.cut)


cdef inline Node root_of(Game *game) noexcept nogil:
    cdef u64 cards = without_open_kings(game, game.start.cards ^ swept_kings(game))
    cdef int cut = count(cards & waste_of(game.start.cards, game.start.cut))
    return Node(State(cards, cut, game.start.recycles), 0, 0, 0)


cdef inline bint scout_wins(Search *search, Node *root) noexcept nogil:
    """With draw one and passes to come, most hard positions are wins, and it matters little which talon cards went."""
    if search.game.draw > 1 or not root.state.recycles:
        return False
    cdef Table proven = search.lost
    memset(&search.lost, 0, sizeof(Table))
    search.scouting, search.fuel = True, LLONG_MAX
    cdef bint won = explore(search, root) == REACHED
    clear(&search.lost, search.budget)
    search.scouting, search.lost = False, proven
    return won and not search.budget.stop


cdef inline bint reach(Search *search, Node *root) noexcept nogil:
    """Whether search.target can be reached. If so, search.path leads there."""
    cdef Sketches sketches
    cdef Outcome outcome = UNFINISHED
    cdef int stage
    sketches.total = 0
    memset(sketches.heat, 0, sizeof(sketches.heat))
    search.filters = sketches.by_effort
    for stage in range(STAGES):
        search.fuel = FUEL_FOR_DRAW_ONE[stage] if search.game.draw == 1 else FUEL_FOR_PACKETS[stage]
        if EAGER:
            search.fuel = 2 * stage
        outcome = explore(search, root)
        if outcome != UNFINISHED or search.budget.stop:
            break
        clear_sketches(&sketches, search)
        if stage == (STAGES - 1 if EAGER else 0) and scout_wins(search, root):
            return True
        if a_new_sketch_loses(&sketches, search, root, stage):
            outcome = LOST
            break
        search.filter_count = min(sketches.total, SKETCHES_ASKED[stage])
    if outcome == UNFINISHED:
        search.fuel = LLONG_MAX
        outcome = explore(search, root)
    clear_sketches(&sketches, search)
    return outcome != LOST and not search.budget.stop


cdef inline void clear_sketches(Sketches *sketches, Search *real) noexcept nogil:
    real.filter_count = 0
    while sketches.total:
        sketches.total -= 1
        clear_search(&sketches.each[sketches.total])


cdef inline bint a_new_sketch_loses(Sketches *sketches, Search *real, Node *root, int stage) noexcept nogil:
    cdef Search *sketch
    cdef u64 tried = 0
    cdef int groups, group
    if real.game.draw > 1:
        # With talon pairs, a free card could take a kept one away, which the sketch does not allow for.
        if talon_pairs_allowed(&real.game):
            return False
        sketch = add_sketch(sketches, real)
        keep_talon(sketch, waste_of(root.state.cards, TALON_KEPT[stage] // (3 if EAGER else 1)))
        return ask(sketch, root) == LOST
    while sketches.total < SKETCHES_TRIED[stage]:
        groups = hottest_groups(sketches, GROUPS_KEPT[stage], tried)
        tried |= bit(groups)
        sketch = add_sketch(sketches, real)
        keep_groups(sketch, groups)
        if ask(sketch, root) == LOST:
            return True
        for group in range(GROUPS):
            sketches.heat[group] += (LLONG_MAX - sketch.fuel) * (groups >> group & 1)
        rank_last_by_effort(sketches)
    return False


cdef inline Search *add_sketch(Sketches *sketches, Search *real) noexcept nogil:
    cdef Search *sketch = &sketches.each[sketches.total]
    sketches.by_effort[sketches.total] = sketch
    sketches.total += 1
    memset(sketch, 0, sizeof(Search))
    sketch.game = real.game
    sketch.budget = real.budget
    sketch.target = real.target
    sketch.fuel = LLONG_MAX
    return sketch


cdef inline void keep_groups(Search *sketch, int groups) noexcept nogil:
    cdef u64 *of_rank = sketch.game.of_rank
    cdef int rank
    for rank in range(1, KING):
        if not groups >> (min(rank, KING - rank) - 1) & 1:
            of_rank[KING] |= of_rank[rank]
            of_rank[rank] = 0
    sketch.kept = ~(TALON & of_rank[KING])


cdef inline void keep_talon(Search *sketch, u64 first_cards) noexcept nogil:
    sketch.free = TALON & ~first_cards
    sketch.kept = ~(sketch.free & sketch.game.of_rank[KING])
    sketch.game.goal = PYRAMID


cdef inline int hottest_groups(Sketches *sketches, int size, u64 tried) noexcept nogil:
    """The untried set of `size` groups that have cost the most so far, a bit for each."""
    cdef int groups, group, best = 0
    cdef long long heat, most = -1
    for groups in range(1 << GROUPS):
        if count(groups) == size and not tried & bit(groups):
            heat = 0
            for group in range(GROUPS):
                heat += sketches.heat[group] * (groups >> group & 1)
            if heat > most:
                best, most = groups, heat
    return best


cdef inline void rank_last_by_effort(Sketches *sketches) noexcept nogil:
    cdef Search **order = sketches.by_effort
    cdef int place = sketches.total - 1
    while place and order[place].fuel < order[place - 1].fuel:
        order[place], order[place - 1] = order[place - 1], order[place]
        place -= 1
