# The fewest declines that a win needs, and the leeway of such wins, on any table. Each hold counts as a decline.
#
# It allows no decline, then one, and so on, and sums the leeway over just the positions that can still win. It prunes
# only by the proofs of loss, and by taking an open king of the layout at once.

from cpython.mem cimport PyMem_Calloc, PyMem_Free

from any_table.game cimport (UNLIMITED_RECYCLES, Game, State, advance, list_holds, list_layout_removals, list_removals,
                             play, playable_tops, read_game, score)
from any_table.search cimport Step, Search, begin_search, clear_search, line_of
from any_table.transpositions cimport States, clear_states, key_words, no_states, value_for, write_key
from common.bits cimport lowest
from common.budget cimport Budget, close_budget, keep_list, open_budget, raise_if_interrupted, report, stops_at_node
from common.platform cimport u64
from common.table cimport Word

# What the search's table holds for a moment: two numbers of declines, each plus one so that 0 can mean "not known".
cdef struct Known:
    unsigned int most_that_failed
    unsigned int fewest_that_won

cdef struct Grading:
    Search search
    Budget budget
    States leeways
    # For each moment, the last sum that has counted it, so that a sum stops where the draws come round.
    States counted
    u64 sums
    # Stands in for a table's value once the budget is spent.
    u64 nowhere


cdef inline u64 *value_at(Grading *grading, States *states, State *state) noexcept nogil:
    write_key(&grading.search.game, state, True, grading.search.key)
    cdef u64 *value = value_for(states, &grading.budget, grading.search.key)
    return value if value else &grading.nowhere


cdef inline int list_all_removals(Game *game, State *state, u64 *moves) noexcept nogil:
    cdef int total = list_layout_removals(game, state.layout, state.opened, state.cell, moves)
    return total + list_removals(game, playable_tops(game, state), state.opened | state.cell, moves + total)


cdef inline int list_all_holds(Game *game, State *state, int allowed, u64 *moves) noexcept nogil:
    return list_holds(game, state.cell, state.opened | playable_tops(game, state) if allowed else 0, moves)


cdef inline Step *after(Game *game, Step *step, u64 move) noexcept nogil:
    step.move, step[1].node = move, step.moment
    play(game, &step[1].node, move)
    return step + 1


cdef bint wins(Grading *grading, Step *step, int allowed, bint traces) noexcept nogil:
    """Whether a win from the step's node needs at most `allowed` declines. With `traces`, the steps then hold one."""
    cdef Search *search = &grading.search
    cdef Game *game = &search.game
    cdef u64 *moves = grading.budget.scratch
    cdef Known *known
    cdef int index, removals, total, left = allowed
    cdef bint won = False
    if not score(game, &step.node):
        search.length = step - search.steps
        return True
    if search.bounds.is_hopeless(&search.bounds, &step.node):
        return False
    step.moment, step.advances = step.node, 0
    # While a king of the layout is open, every draw is a decline. So taking it at once is never worse.
    if step.node.opened & game.alone:
        return wins(grading, after(game, step, lowest(step.node.opened & game.alone)), allowed, traces)
    while not stops_at_node(&grading.budget):
        known = <Known *>value_at(grading, &search.transpositions, &step.moment)
        won = 0 < <int>known.fewest_that_won <= left + 1 and not traces
        if won or <int>known.most_that_failed > left:
            break
        # It is marked as failed before it is tried, to end circles. Only its own draws can lead back to it.
        known.most_that_failed = left + 1
        removals = list_all_removals(game, &step.moment, moves)
        total = keep_list(&grading.budget, removals + list_all_holds(game, &step.moment, left, moves + removals))
        for index in range(total):
            won = wins(grading, after(game, step, moves[index]), left - (index >= removals), traces)
            if won:
                break
        grading.budget.scratch = moves
        left -= removals > 0
        if won or left < 0 or not advance(game, &step.moment):
            break
        step.advances += 1
    if won:
        mark_as_won(grading, step, allowed)
    return won and not grading.budget.stop


cdef void mark_as_won(Grading *grading, Step *step, int allowed) noexcept nogil:
    cdef Game *game = &grading.search.game
    cdef Known *known
    step.moment = step.node
    for _ in range(step.advances + 1):
        known = <Known *>value_at(grading, &grading.search.transpositions, &step.moment)
        known.most_that_failed = 0
        known.fewest_that_won = min(<int>known.fewest_that_won or allowed + 1, allowed + 1)
        allowed -= list_all_removals(game, &step.moment, grading.budget.scratch) > 0
        advance(game, &step.moment)


cdef double leeway(Grading *grading, Step *step, int allowed) noexcept nogil:
    """The chance of a win for a player who picks removals at random, summed over the places to spend the declines.

    `allowed` is the fewest declines that can win from here. So it depends on the position alone, and is not in the key.
    """
    cdef Game *game = &grading.search.game
    if not score(game, &step.node):
        return 1
    if not wins(grading, step, allowed, False):
        return 0
    cdef Word chance
    chance.bits = value_at(grading, &grading.leeways, &step.node)[0]
    if chance.bits:
        return chance.number
    cdef u64 *moves = grading.budget.scratch
    cdef int index, removals, total
    cdef double by_removals
    cdef u64 *counted
    grading.sums += 1
    cdef u64 this_sum = grading.sums
    step.moment = step.node
    while allowed >= 0 and not stops_at_node(&grading.budget):
        if step.node.recycles == UNLIMITED_RECYCLES:
            counted = value_at(grading, &grading.counted, &step.moment)
            if counted[0] == this_sum:
                break
            counted[0] = this_sum
        removals, by_removals = list_all_removals(game, &step.moment, moves), 0
        total = keep_list(&grading.budget, removals + list_all_holds(game, &step.moment, allowed, moves + removals))
        for index in range(removals):
            by_removals += leeway(grading, after(game, step, moves[index]), allowed)
        chance.number += by_removals / max(removals, 1)
        for index in range(removals, total):
            chance.number += leeway(grading, after(game, step, moves[index]), allowed - 1)
        grading.budget.scratch = moves
        allowed -= removals > 0
        if not advance(game, &step.moment):
            break
    value_at(grading, &grading.leeways, &step.node)[0] = chance.bits
    return chance.number


cdef object exact_odds(Grading *grading, State state, dict known, fraction):
    """The casual odds in fractions, over the positions that `leeway` has found to have any chance."""
    cdef Game *game = &grading.search.game
    cdef u64 *moves = grading.budget.scratch
    cdef State child
    if not score(game, &state):
        return fraction(1)
    if not value_at(grading, &grading.leeways, &state)[0] or stops_at_node(&grading.budget):
        raise_if_interrupted(grading.budget.stop)
        return 0
    key = (state.layout, state.recycles, state.ends[:game.wastes], state.order[:state.size])
    if key not in known:
        while not list_all_removals(game, &state, moves):
            advance(game, &state)
        choices = [moves[index] for index in range(list_all_removals(game, &state, moves))]
        chance = fraction(0)
        for move in choices:
            child = state
            play(game, &child, move)
            chance += exact_odds(grading, child, known, fraction)
        known[key] = chance / len(choices)
    return known[key]


cdef dict measured(Grading *grading, int most, bint in_full, must_be_exact):
    cdef Search *search = &grading.search
    cdef Budget *budget = &grading.budget
    cdef int allowed = 0
    cdef double chance = 0
    search.steps[0].node = search.game.start
    with nogil:
        while allowed <= most and not wins(grading, search.steps, allowed, True) and not budget.stop:
            allowed += 1
    raise_if_interrupted(budget.stop)
    cdef bint is_found = allowed <= most and not budget.stop
    line = line_of(search) if in_full and is_found else b""
    if is_found and (in_full or not allowed):
        with nogil:
            chance = leeway(grading, search.steps, allowed)
    raise_if_interrupted(budget.stop)
    found = chance
    if is_found and not allowed and not budget.stop and must_be_exact(chance):
        from fractions import Fraction
        found = exact_odds(grading, search.game.start, {}, Fraction)
    return dict(report(budget), declines=allowed if is_found else None, line=line,
                leeway=found if chance and not budget.stop else None, needs_a_decline=allowed > 0)


def measure(bytes deal, dict setup, limits, int most, bint in_full, must_be_exact):
    """As `measure` in pyramid/grading.pxd."""
    cdef Grading *grading = <Grading *>PyMem_Calloc(1, sizeof(Grading))
    if not grading:
        raise MemoryError
    try:
        read_game(&grading.search.game, deal, setup)
        open_budget(&grading.budget, limits)
        begin_search(&grading.search, &grading.budget, True)
        grading.search.transpositions = no_states(key_words(&grading.search.game, True))
        grading.leeways = grading.counted = grading.search.transpositions
        try:
            return measured(grading, most, in_full, must_be_exact)
        finally:
            clear_search(&grading.search)
            clear_states(&grading.leeways, &grading.budget)
            clear_states(&grading.counted, &grading.budget)
            close_budget(&grading.budget)
    finally:
        PyMem_Free(grading)
