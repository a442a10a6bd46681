# The fewest declines that a win needs, and the leeway of such wins. With no declines, that is the casual odds.
#
# It allows no decline, then one, and so on. The leeway is then a sum over just the positions that can still win with
# the declines that are left, which are few. Declines depend on the very cut, so of the verdict's rules it keeps only
# the proofs of loss, and taking an open king of the layout at once.

from libc.string cimport memset

from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, close_budget, keep_list, open_budget, raise_if_interrupted, report, stops_at_node
from common.platform cimport EAGER, count, select, u64
from common.table cimport Entry, Table, claim, clear, find, number_in, store, store_number
from pyramid.board cimport (KING, MOST_REMOVALS, Game, State, key_with, list_pyramid_pairs, open_cards,
                            without_open_kings)
from pyramid.bounds cimport plan_after, replan
from pyramid.dfs cimport Node, Search, begin_search, clear_search, relaxation_loses
from pyramid.relaxations cimport keep_all
from pyramid.line cimport Line, Path, line_bytes, note_step, write_line
from pyramid.talon cimport (advance, after_a_partner, cuts_from, jump, later_cuts, list_talon_removals, shown_at, take,
                            wanted_by)

cdef enum:
    WINS_SHIFT = 32
    # Most gradings end sooner, and the relaxation would only slow them.
    NODES_BEFORE_THE_RELAXATION = 4000

cdef struct Grading:
    Game game
    Budget budget
    # For each state, two numbers of declines, each plus one so that 0 can mean "not known". The low half has the most
    # with which the state has failed. The half from WINS_SHIFT up has the fewest with which it has won.
    Table bounds
    Table leeways
    Table plans
    # The game with any number of declines, as a relaxation that keeps every card.
    Search unhindered


cdef inline u64 state_key(State *state) noexcept nogil:
    return key_with(state.cards, 64 * state.recycles + state.cut)


cdef inline int list_removals(Game *game, State *state, u64 *removals) noexcept nogil:
    """Every removal that is legal now."""
    cdef u64 opened = open_cards(game, state.cards), kings = opened & game.of_rank[KING]
    cdef int total = 0
    while kings:
        removals[total] = pop_lowest(&kings)
        total += 1
    total += list_pyramid_pairs(game, state.cards, opened, removals + total)
    return total + list_talon_removals(game, state.cards & game.talon, opened, bit(state.cut), 0, removals + total)


cdef inline int draw_to_a_match(Game *game, State *state, u64 *removals) noexcept nogil:
    """Draws and recycles until a removal is legal, and lists those. Returns 0 if none ever is."""
    cdef int total = list_removals(game, state, removals)
    if total:
        return total
    cdef u64 opened = open_cards(game, state.cards), talon = state.cards & game.talon
    cdef u64 cuts = cuts_from(game, state.cut, count(talon))
    cdef u64 wanted = wanted_by(game, opened), seconds = after_a_partner(game, talon)
    cuts |= later_cuts(game, state, count(talon), cuts)
    if not a_match_shows(game, talon, cuts, wanted, seconds):
        return 0
    while not a_match_shows(game, talon, bit(state.cut), wanted, seconds):
        advance(game, state)
    return list_talon_removals(game, talon, opened, bit(state.cut), 0, removals)


cdef inline bint a_match_shows(Game *game, u64 talon, u64 cuts, u64 wanted, u64 seconds) noexcept nogil:
    return (shown_at(game, talon, cuts) & wanted | select(cuts, talon) & seconds) != 0


cdef bint wins_within(Grading *grading, State state, u64 allowed, u64 planned) noexcept nogil:
    """Whether a win needs at most `allowed` declines. The caller has taken the open pyramid kings.

    While one is open, every draw is a decline, so taking it at once is never worse.
    """
    cdef Game *game = &grading.game
    cdef Budget *budget = &grading.budget
    if not state.cards & game.goal:
        return True
    cdef Node node
    if not planned:
        planned = replan(game, &grading.plans, budget, state.cards)
    cdef u64 key = state_key(&state)
    cdef Entry *entry = claim(&grading.bounds, budget, key) if planned else NULL
    if not entry:
        return False
    cdef u64 before = entry.value, failed = before & bit(WINS_SHIFT) - 1
    if 0 < before >> WINS_SHIFT <= allowed + 1:
        return True
    if failed > allowed or stops_at_node(budget):
        return False
    # A lost position would be searched again for each number of declines. The relaxation settles it once, and far
    # faster.
    if (EAGER or budget.nodes > NODES_BEFORE_THE_RELAXATION) and not before >> WINS_SHIFT:
        node = Node(state, planned, 0, 0)
        if relaxation_loses(&grading.unhindered, &node):
            entry.value = bit(WINS_SHIFT) - 1
            return False
    # The state is marked as failed before it is tried, to end circles. That is safe: only declines can lead back to
    # it, and then it has fewer declines left and no removal that has not already failed.
    entry.value += allowed + 1 - failed
    cdef u64 *removals = budget.scratch
    cdef int index, total = keep_list(budget, draw_to_a_match(game, &state, removals))
    cdef bint won = False
    for index in range(total):
        won = wins_within(grading, jump(game, &state, removals[index]), allowed,
                          plan_after(game, planned, removals[index]))
        if won:
            break
    budget.scratch = removals
    if not won and total and allowed and advance(game, &state):
        won = wins_within(grading, state, allowed - 1, planned)
    if won:
        store(&grading.bounds, budget, key, allowed + 1 << WINS_SHIFT | failed)
    return won


cdef inline State past_open_kings(Game *game, State state) noexcept nogil:
    return State(without_open_kings(game, state.cards), state.cut, state.recycles)


cdef double leeway(Grading *grading, State state, int allowed) noexcept nogil:
    """The chance of a win for a player who picks removals at random, summed over the places to spend the declines.

    `allowed` is the fewest declines that can win from here. So it depends on the state alone, and is not in the key.
    """
    cdef Game *game = &grading.game
    cdef Budget *budget = &grading.budget
    if not state.cards & game.goal:
        return 1
    if not wins_within(grading, past_open_kings(game, state), allowed, 0) or stops_at_node(budget):
        return 0
    cdef u64 key = state_key(&state)
    cdef Entry *known = find(&grading.leeways, key)
    if known:
        return number_in(known)
    cdef u64 *removals = budget.scratch
    cdef int index, total = keep_list(budget, draw_to_a_match(game, &state, removals))
    cdef double chance = 0
    cdef State after
    for index in range(total):
        after = state
        take(game, &after, removals[index])
        chance += leeway(grading, after, allowed)
    budget.scratch = removals
    chance /= total
    if allowed and advance(game, &state):
        chance += leeway(grading, state, allowed - 1)
    store_number(&grading.leeways, budget, key, chance)
    return chance


cdef void trace_win(Grading *grading, State state, int allowed, Path *path) noexcept nogil:
    cdef Game *game = &grading.game
    cdef u64 removals[MOST_REMOVALS]
    cdef int index
    path.length = 0
    while state.cards & game.goal and not grading.budget.stop:
        for index in range(draw_to_a_match(game, &state, removals)):
            if wins_within(grading, jump(game, &state, removals[index]), allowed, 0):
                note_step(path, path.length, removals[index])
                path.length += 1
                state = jump(game, &state, removals[index])
                break
        else:
            advance(game, &state)
            allowed -= 1


cdef object exact_odds(Grading *grading, State state, dict known, fraction):
    """The casual odds in fractions, over the states that `leeway` has found to have any chance."""
    if not state.cards & grading.game.goal:
        return fraction(1)
    cdef u64 key = state_key(&state)
    if not find(&grading.leeways, key) or stops_at_node(&grading.budget):
        raise_if_interrupted(grading.budget.stop)
        return 0
    cdef u64 *removals = grading.budget.scratch
    cdef int index
    cdef State after
    if key not in known:
        choices = [removals[index] for index in range(draw_to_a_match(&grading.game, &state, removals))]
        chance = fraction(0)
        for removal in choices:
            after = state
            take(&grading.game, &after, removal)
            chance += exact_odds(grading, after, known, fraction)
        known[key] = chance / len(choices)
    return known[key]


def measure(bytes deal, Setup setup, limits, int most, bint in_full, must_be_exact):
    """The fewest declines of a winnable deal, if at most `most`; its leeway; and the line of such a win.

    Unless `in_full`, there is no line, and a leeway only with no declines. Casual odds are a Fraction if
    `must_be_exact(float)` says so. A limit leaves None for what it cut short.
    The line makes each removal at its first chance, which never takes more declines than a later chance would.
    """
    cdef Grading grading
    cdef Budget *budget = &grading.budget
    cdef Path path
    cdef Line line
    cdef int allowed = 0
    cdef double chance = 0
    cdef bint is_found
    memset(&grading, 0, sizeof(Grading))
    read_game(&grading.game, deal, setup)
    cdef State root = past_open_kings(&grading.game, grading.game.start)
    open_budget(budget, limits)
    begin_search(&grading.unhindered, &grading.game, budget, 0)
    keep_all(&grading.unhindered)
    try:
        with nogil:
            while allowed <= most and not wins_within(&grading, root, allowed, 0) and not budget.stop:
                allowed += 1
            line.length = 0
            if in_full and allowed <= most:
                trace_win(&grading, root, allowed, &path)
            is_found = allowed <= most and not budget.stop
            if in_full and is_found:
                write_line(&grading.game, &path, 0, &line)
            if is_found and (in_full or not allowed):
                chance = leeway(&grading, grading.game.start, allowed)
        raise_if_interrupted(budget.stop)
        found = chance
        if is_found and not allowed and not budget.stop and must_be_exact(chance):
            from fractions import Fraction
            found = exact_odds(&grading, grading.game.start, {}, Fraction)
        return dict(report(budget), declines=allowed if is_found else None, line=line_bytes(&line),
                    leeway=found if chance and not budget.stop else None, needs_a_decline=allowed > 0)
    finally:
        clear(&grading.bounds, budget)
        clear(&grading.leeways, budget)
        clear(&grading.plans, budget)
        clear_search(&grading.unhindered)
        close_budget(budget)
