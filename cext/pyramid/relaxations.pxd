# The easier games that the search turns to when it reaches its node limit, and the stages in which it does so.
#
# A relaxation is a game between the free game and the real one. It is easier than the real game and far smaller, so a
# lost relaxation is a quick proof, and most losses have a cause that some small relaxation keeps. There are two kinds:
#
# - Keep a few groups, and let every other card go alone, like a king. Draw one at a time, which can make any packet.
# - Keep the first talon cards in their places, and make the rest always playable. Later cards never shift earlier
#   packets.
#
# Both hold on any layout, since every real line is a line in the relaxation too. They are what removes the slow tail of
# lost deals. The scout does the same for hard wins.

from libc.limits cimport LLONG_MAX
from libc.string cimport memset

from common.bits cimport bit
from common.budget cimport Budget, allocate, release
from common.platform cimport EAGER, count, require, u64
from common.table cimport Table, clear
from pyramid.board cimport CARDS, GROUPS, KING, Game, set_draw, talon_pairs_allowed
from pyramid.bounds cimport shortage
from pyramid.dfs cimport (MOST_RELAXATIONS, REACHED, Node, Relaxations, Search, begin_search, clear_search, explore,
                          relaxation_loses)
from pyramid.digging cimport pairs_only_uncover
from pyramid.talon cimport waste_of

# The values below were tuned on seeds up to 400,000. Any others give the same verdicts.
cdef struct Stage:
    # The real game is searched up to this limit, and then perhaps by the scout.
    int node_limit
    bint scouts
    # Then come new relaxations: how many groups or talon cards each keeps, how many are tried at the root, and how many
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
        stage.node_limit, stage.scouts = 2 * number, number == total_stages(game) - 1
        stage.kept //= 3 if turns_on_packets(game) else 1
    return stage


cdef inline void make_kings(Game *game, int group) noexcept nogil:
    """Lets the cards of a group go alone."""
    game.of_rank[KING] |= game.of_rank[group] | game.of_rank[KING - group]
    game.of_rank[group] = game.of_rank[KING - group] = 0


cdef inline void keep_groups(Search *relaxation, int groups) noexcept nogil:
    cdef Game *game = &relaxation.game
    cdef int group
    for group in range(1, GROUPS + 1):
        if not groups >> (group - 1) & 1:
            make_kings(game, group)
    set_draw(game, 1)
    # Digging can only make a game easier, so a relaxation may dig from any position.
    relaxation.digs = pairs_only_uncover(game)
    relaxation.free, relaxation.kept = 0, ~(game.talon & game.of_rank[KING])


cdef inline void keep_all(Search *relaxation) noexcept nogil:
    """Makes a relaxation that is as hard as the real game, for a search that asks about many positions."""
    relaxation.is_relaxation, relaxation.kept = True, CARDS
    if relaxation.game.draw == 1:
        keep_groups(relaxation, (1 << GROUPS) - 1)


cdef inline void keep_talon(Search *relaxation, u64 cards, u64 first_cards) noexcept nogil:
    cdef Game *game = &relaxation.game
    cdef int group
    for group in range(1, GROUPS + 1):
        # A group with a free partner for each of its pyramid cards never blocks, and would only add positions.
        if not first_cards & (game.of_rank[group] | game.of_rank[KING - group]) and shortage(game, cards, group) <= 0:
            make_kings(game, group)
    relaxation.free = game.talon & ~first_cards
    relaxation.kept = ~(relaxation.free & game.of_rank[KING])
    # Free cards do not pair with each other here. So where they could, the talon must not count.
    if talon_pairs_allowed(game):
        game.goal = game.pyramid


cdef inline void clear_relaxations(Relaxations *relaxations, Budget *budget) noexcept nogil:
    while relaxations.total:
        relaxations.total -= 1
        clear_search(&relaxations.each[relaxations.total])
    release(budget, relaxations.each, MOST_RELAXATIONS * sizeof(Search))
    relaxations.each, relaxations.asked = NULL, 0


cdef inline bint a_new_relaxation_loses(Relaxations *relaxations, Search *real, Node *root,
                                        Stage *stage) noexcept nogil:
    cdef Search *relaxation
    cdef u64 tried = 0
    cdef int groups, group
    relaxations.each = <Search *>allocate(real.budget, MOST_RELAXATIONS * sizeof(Search))
    if not relaxations.each:
        return False
    if turns_on_packets(&real.game):
        relaxation = add_relaxation(relaxations, real, stage)
        keep_talon(relaxation, root.state.cards, waste_of(&real.game, root.state.cards, stage.kept))
        return relaxation_loses(relaxation, root)
    while relaxations.total < stage.tried:
        groups = costliest_groups(relaxations, stage.kept, tried)
        tried |= bit(groups)
        relaxation = add_relaxation(relaxations, real, stage)
        keep_groups(relaxation, groups)
        if relaxation_loses(relaxation, root):
            return True
        for group in range(GROUPS):
            relaxations.effort[group] += (LLONG_MAX - relaxation.nodes_left) * (groups >> group & 1)
        rank_last_by_effort(relaxations)
    return False


cdef inline Search *add_relaxation(Relaxations *relaxations, Search *real, Stage *stage) noexcept nogil:
    require(relaxations.total < MOST_RELAXATIONS, "the relaxations fit their array")
    cdef Search *relaxation = &relaxations.each[relaxations.total]
    relaxations.by_effort[relaxations.total] = relaxation
    relaxations.total += 1
    relaxations.asked = min(relaxations.total, stage.asked)
    begin_search(relaxation, &real.game, real.budget, real.target)
    relaxation.is_relaxation = True
    return relaxation


cdef inline int costliest_groups(Relaxations *relaxations, int size, u64 tried) noexcept nogil:
    """The untried set of `size` groups that have cost the most so far, a bit for each."""
    cdef int groups, group, best = 0
    cdef long long effort, most = -1
    for groups in range(1 << GROUPS):
        if count(groups) == size and not tried & bit(groups):
            effort = 0
            for group in range(GROUPS):
                effort += relaxations.effort[group] * (groups >> group & 1)
            if effort > most:
                best, most = groups, effort
    return best


cdef inline void rank_last_by_effort(Relaxations *relaxations) noexcept nogil:
    cdef Search **order = relaxations.by_effort
    cdef int place = relaxations.total - 1
    while place and order[place].nodes_left < order[place - 1].nodes_left:
        order[place], order[place - 1] = order[place - 1], order[place]
        place -= 1


cdef inline bint scout_wins(Search *search, Node *root) noexcept nogil:
    """Looks for a win quickly, by taking positions with the same pyramid and talon size as one.

    With draw one and passes to come, most hard positions are wins, and it matters little which talon cards went.
    A win is still a win, but a loss proves nothing.
    """
    cdef Table proven = search.transpositions
    cdef Relaxations *relaxations = search.relaxations
    memset(&search.transpositions, 0, sizeof(Table))
    search.nodes_left, search.is_scout, search.relaxations = LLONG_MAX, True, NULL
    cdef bint won = explore(search, root) == REACHED
    clear(&search.transpositions, search.budget)
    search.transpositions, search.is_scout, search.relaxations = proven, False, relaxations
    return won and not search.budget.stop
