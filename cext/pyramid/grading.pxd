# The fewest declines that a win needs, and the leeway of such wins. With no declines, that is the casual odds.
#
# It allows no decline, then one, and so on. The leeway is then a sum over just the positions that can still win with
# the declines that are left, which are few. Declines depend on the very cut, so of the verdict's rules it keeps only
# the proofs of loss, and taking an open king of the layout at once.

from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, keep_list, stops_at_node
from common.platform cimport EAGER, count, select, u64
from common.table cimport Entry, Table, claim, clear, find, number_in, store, store_number
from pyramid.board cimport (KING, MOST_REMOVALS, Game, State, key_with, list_pyramid_pairs, open_cards,
                            without_open_kings)
from pyramid.bounds cimport plan_after, replan
from pyramid.dfs cimport Node, Search, begin_search, clear_search, relaxation_loses
from pyramid.relaxations cimport keep_all
from pyramid.line cimport Path, note_step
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


cdef inline bint wins_within(Grading *grading, State state, u64 allowed, u64 planned) noexcept nogil:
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


cdef inline double leeway(Grading *grading, State state, int allowed) noexcept nogil:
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


cdef inline void trace_win(Grading *grading, State state, int allowed, Path *path) noexcept nogil:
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


cdef inline int fewest_declines(Grading *grading, int most) noexcept nogil:
    """For a Grading that has only its game and its budget. It gives up above `most`.

    Once the budget is spent, the answer is only a lower bound. `clear_grading` frees what this fills.
    """
    cdef State root = past_open_kings(&grading.game, grading.game.start)
    cdef int allowed = 0
    begin_search(&grading.unhindered, &grading.game, &grading.budget, 0)
    keep_all(&grading.unhindered)
    while allowed <= most and not wins_within(grading, root, allowed, 0) and not grading.budget.stop:
        allowed += 1
    return allowed


cdef inline void clear_grading(Grading *grading) noexcept nogil:
    clear(&grading.bounds, &grading.budget)
    clear(&grading.leeways, &grading.budget)
    clear(&grading.plans, &grading.budget)
    clear_search(&grading.unhindered)
