# The easier games that the search turns to when it runs out of fuel, and the stages in which it does so.
#
# A sketch is a game between the free game and the real one. It is easier than the real game and far smaller, so a lost
# sketch is a quick proof, and most losses have a cause that some small sketch keeps. There are two kinds:
#
# - Keep a few groups, and let every other card go alone, like a king. Draw one at a time, which can make any packet.
# - Keep the first talon cards in their places, and make the rest always playable. Later cards never shift earlier
#   packets.
#
# Both hold on any layout, since every real line is a line in the sketch too. They are what removes the slow tail of
# lost deals. The scout does the same for hard wins.

from libc.limits cimport LLONG_MAX
from libc.string cimport memset

from common.bits cimport bit
from common.budget cimport Budget, allocate, release
from common.platform cimport EAGER, count, require, u64
from common.table cimport Table, clear
from pyramid.board cimport CARDS, GROUPS, KING, Game, set_draw, talon_pairs_allowed
from pyramid.bounds cimport shortage
from pyramid.dfs cimport MOST_SKETCHES, REACHED, Node, Sketches, Walk, begin_walk, clear_walk, explore, sketch_loses
from pyramid.digging cimport pairs_only_uncover
from pyramid.talon cimport waste_of

# The values below were tuned on seeds up to 400,000. Any others give the same verdicts.
cdef struct Stage:
    # The real game is searched with this fuel, and then perhaps by the scout.
    int fuel
    bint scouts
    # Then come new sketches: how many groups or talon cards each keeps, how many are tried at the root, and how many
    # of those are asked at each node from then on.
    int kept
    int tried
    int asked


cdef inline bint is_short_of_passes(Game *game) noexcept nogil:
    return game.start.recycles + talon_pairs_allowed(game) <= game.draw


cdef inline bint turns_on_packets(Game *game) noexcept nogil:
    """Whether what loses games is mostly where the packets fall, rather than the passes running out."""
    return game.draw > 1 and not is_short_of_passes(game)


cdef inline int total_stages(Game *game) noexcept nogil:
    return 4 if turns_on_packets(game) else 3 if is_short_of_passes(game) else 2


cdef inline Stage stage_for(Game *game, int number) noexcept nogil:
    cdef Stage stage
    if turns_on_packets(game):
        stage = (Stage(75, False, 6, 1, 1) if number == 0 else Stage(700, False, 9, 1, 1) if number == 1
                 else Stage(2000, False, 11, 1, 1) if number == 2 else Stage(10000, True, 15, 1, 1))
    elif is_short_of_passes(game):
        stage = (Stage(3, False, 1, 6, 1) if number == 0 else Stage(3, False, 3, 15, 8) if number == 1
                 else Stage(10000, game.start.recycles > 1, 4, 6, 4))
    else:
        stage = (Stage(70, True, 1, 6, 1) if number == 0 else Stage(50, False, 5, 4, 1) if pairs_only_uncover(game)
                 else Stage(50, False, 5, 6, 4))
    if EAGER:
        stage.fuel, stage.scouts = 2 * number, number == total_stages(game) - 1
        stage.kept //= 3 if turns_on_packets(game) else 1
    return stage


cdef inline void make_kings(Game *game, int group) noexcept nogil:
    """Lets the cards of a group go alone."""
    game.of_rank[KING] |= game.of_rank[group] | game.of_rank[KING - group]
    game.of_rank[group] = game.of_rank[KING - group] = 0


cdef inline void keep_groups(Walk *sketch, int groups) noexcept nogil:
    cdef Game *game = &sketch.game
    cdef int group
    for group in range(1, GROUPS + 1):
        if not groups >> (group - 1) & 1:
            make_kings(game, group)
    set_draw(game, 1)
    # Digging can only make a game easier, so a sketch may dig from any position.
    sketch.digs = pairs_only_uncover(game)
    sketch.free, sketch.kept = 0, ~(game.talon & game.of_rank[KING])


cdef inline void keep_all(Walk *sketch) noexcept nogil:
    """Makes a sketch that is as hard as the real game, for a search that asks about many positions."""
    sketch.is_sketch, sketch.kept = True, CARDS
    if sketch.game.draw == 1:
        keep_groups(sketch, (1 << GROUPS) - 1)


cdef inline void keep_talon(Walk *sketch, u64 cards, u64 first_cards) noexcept nogil:
    cdef Game *game = &sketch.game
    cdef int group
    for group in range(1, GROUPS + 1):
        # A group with a free partner for each of its pyramid cards never blocks, and would only add positions.
        if not first_cards & (game.of_rank[group] | game.of_rank[KING - group]) and shortage(game, cards, group) <= 0:
            make_kings(game, group)
    sketch.free = game.talon & ~first_cards
    sketch.kept = ~(sketch.free & game.of_rank[KING])
    # Free cards do not pair with each other here. So where they could, the talon must not count.
    if talon_pairs_allowed(game):
        game.goal = game.pyramid


cdef inline void clear_sketches(Sketches *sketches, Budget *budget) noexcept nogil:
    while sketches.total:
        sketches.total -= 1
        clear_walk(&sketches.each[sketches.total])
    release(budget, sketches.each, MOST_SKETCHES * sizeof(Walk))
    sketches.each, sketches.asked = NULL, 0


cdef inline bint a_new_sketch_loses(Sketches *sketches, Walk *real, Node *root, Stage *stage) noexcept nogil:
    cdef Walk *sketch
    cdef u64 tried = 0
    cdef int groups, group
    sketches.each = <Walk *>allocate(real.budget, MOST_SKETCHES * sizeof(Walk))
    if not sketches.each:
        return False
    if turns_on_packets(&real.game):
        sketch = add_sketch(sketches, real, stage)
        keep_talon(sketch, root.state.cards, waste_of(&real.game, root.state.cards, stage.kept))
        return sketch_loses(sketch, root)
    while sketches.total < stage.tried:
        groups = costliest_groups(sketches, stage.kept, tried)
        tried |= bit(groups)
        sketch = add_sketch(sketches, real, stage)
        keep_groups(sketch, groups)
        if sketch_loses(sketch, root):
            return True
        for group in range(GROUPS):
            sketches.effort[group] += (LLONG_MAX - sketch.fuel) * (groups >> group & 1)
        rank_last_by_effort(sketches)
    return False


cdef inline Walk *add_sketch(Sketches *sketches, Walk *real, Stage *stage) noexcept nogil:
    require(sketches.total < MOST_SKETCHES, "the sketches fit their array")
    cdef Walk *sketch = &sketches.each[sketches.total]
    sketches.by_effort[sketches.total] = sketch
    sketches.total += 1
    sketches.asked = min(sketches.total, stage.asked)
    begin_walk(sketch, &real.game, real.budget, real.target)
    sketch.is_sketch = True
    return sketch


cdef inline int costliest_groups(Sketches *sketches, int size, u64 tried) noexcept nogil:
    """The untried set of `size` groups that have cost the most so far, a bit for each."""
    cdef int groups, group, best = 0
    cdef long long effort, most = -1
    for groups in range(1 << GROUPS):
        if count(groups) == size and not tried & bit(groups):
            effort = 0
            for group in range(GROUPS):
                effort += sketches.effort[group] * (groups >> group & 1)
            if effort > most:
                best, most = groups, effort
    return best


cdef inline void rank_last_by_effort(Sketches *sketches) noexcept nogil:
    cdef Walk **order = sketches.by_effort
    cdef int place = sketches.total - 1
    while place and order[place].fuel < order[place - 1].fuel:
        order[place], order[place - 1] = order[place - 1], order[place]
        place -= 1


cdef inline bint scout_wins(Walk *walk, Node *root) noexcept nogil:
    """Looks for a win quickly, by taking positions with the same pyramid and talon size as one.

    With draw one and passes to come, most hard positions are wins, and it matters little which talon cards went.
    A win is still a win, but a loss proves nothing.
    """
    cdef Table proven = walk.lost
    cdef Sketches *sketches = walk.sketches
    memset(&walk.lost, 0, sizeof(Table))
    walk.fuel, walk.is_scout, walk.sketches = LLONG_MAX, True, NULL
    cdef bint won = explore(walk, root) == REACHED
    clear(&walk.lost, walk.budget)
    walk.lost, walk.is_scout, walk.sketches = proven, False, sketches
    return won and not walk.budget.stop
