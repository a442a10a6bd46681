# The depth-first search, for all rules. It jumps from one removal to the next, and line.pxd adds the draws.
# The same code searches the real game and the sketches of it (sketches.pxd).

from common.bits cimport count, lowest, u64
from pyramid.board cimport (KEY_SHIFT, MOST_REMOVALS, PYRAMID, TALON, UNLIMITED, Game, State, list_pyramid_pairs, open_cards,
                    partners, score, without_open_kings)
from common.budget cimport Budget, spent
from pyramid.line cimport Path
from pyramid.nesting cimport talon_can_nest
from pyramid.relaxation cimport best_free_score, needs_of, plan_after, replan, surplus
from common.table cimport Entry, Table, claim, clear, find, store
from pyramid.talon cimport cuts_from, jump, later_cuts, list_talon_removals, waste_of

cdef enum Outcome:
    LOST
    REACHED
    UNFINISHED

cdef struct Search:
    Game game
    Budget *budget
    # The score to reach. `lost` stays true when the target is lowered.
    int target
    # The nodes that may still be expanded.
    long long fuel
    Table lost
    Table plans
    Table bounds
    Table nestings
    # While scouting, positions that are only alike share an entry. A win is still a win, but a loss proves nothing.
    bint scouting
    # Sketches to ask before a node is expanded.
    Search **filters
    int filter_count
    # For a sketch alone: the cards that it sees, those of them that are always playable, and what it has won.
    u64 kept
    u64 free
    Table won
    Path path

cdef struct Node:
    State state
    # The free game's plan, or 0 if it needs a new one.
    u64 planned
    # Cards that were open together at a node where every pyramid pair has failed.
    u64 stale
    int depth


cdef inline void clear_search(Search *search) noexcept nogil:
    clear(&search.lost, search.budget)
    clear(&search.won, search.budget)
    clear(&search.plans, search.budget)
    clear(&search.bounds, search.budget)
    clear(&search.nestings, search.budget)


cdef inline u64 time_in_hand(State *state) noexcept nogil:
    """With draw one, drawing leads from an earlier moment to every later one. So more time is never worse."""
    return 32 * state.recycles + 31 - state.cut


cdef inline Outcome explore(Search *search, Node *node) noexcept nogil:
    """Can the target be reached from here? On REACHED, search.path leads there. Only proven losses stay in `lost`."""
    cdef Game *game = &search.game
    cdef State *state = &node.state
    if score(game, state.cards) <= search.target:
        search.path.length = node.depth
        return REACHED
    if search.kept and sketch_has_won(search, state):
        return REACHED
    if free_game_loses(search, node):
        return LOST

    cdef int size = count(state.cards & TALON & ~search.free)
    cdef u64 cuts = cuts_from(game, min(state.cut, size), size)
    cdef u64 later = later_cuts(game, state, size, cuts)
    cdef u64 key = state.cards if game.draw == 1 else state.cards | <u64>state.recycles << KEY_SHIFT
    if search.scouting:
        key = state.cards & PYRAMID | <u64>size << KEY_SHIFT
    cdef Entry *entry = claim(&search.lost, search.budget, key)
    if not entry:
        return UNFINISHED
    cdef u64 before = entry.value
    if game.draw == 1:
        entry.value = max(before, time_in_hand(state))
    else:
        # The entry holds the cuts that have failed with these cards. Every visit has also tried the next pass.
        entry.value |= cuts | (later if state.recycles == UNLIMITED else 0)
        if before:
            cuts &= ~before
            later = 0
    if entry.value == before:
        return LOST

    # Cards never come back, so nothing below can meet the entry while it is still unproven.
    cdef Outcome outcome = UNFINISHED
    search.fuel -= 1
    if search.fuel >= 0 and not spent(search.budget):
        if talon_is_tangled(search, state) or a_filter_loses(search, node):
            outcome = LOST
        else:
            outcome = expand(search, node, cuts, later)
    if outcome != LOST:
        store(&search.lost, search.budget, key, before)
    if outcome == REACHED and search.kept:
        store(&search.won, search.budget, state.cards, time_in_hand(state))
    return outcome


cdef inline Outcome expand(Search *search, Node *node, u64 cuts, u64 later) noexcept nogil:
    cdef Game *game = &search.game
    cdef u64 removals[MOST_REMOVALS]
    cdef u64 cards = node.state.cards, opened = open_cards(cards)
    cdef int pairs = list_pyramid_pairs(game, cards, opened, removals)
    cdef int total = pairs + list_free_removals(search, cards, opened, removals + pairs)
    total += list_talon_removals(game, cards & TALON & ~search.free, opened, cuts, later, removals + total)

    cdef Node child
    cdef Outcome outcome
    cdef int index
    child.depth = node.depth + 1
    for index in range(total):
        # A pyramid pair could as well be made earlier. So once it has failed, it fails in all that follows.
        if not removals[index] & ~node.stale:
            continue
        child.stale = node.stale if index < pairs else opened
        child.state = jump(game, &node.state, removals[index])
        child.planned = plan_after(node.planned, removals[index])
        search.path.removals[node.depth] = removals[index]
        outcome = explore(search, &child)
        if outcome != LOST:
            return outcome
    return LOST


cdef inline bint free_game_loses(Search *search, Node *node) noexcept nogil:
    cdef Game *game = &search.game
    cdef u64 cards = node.state.cards
    if search.target:
        return search.target < max(
            surplus(game, cards),
            best_free_score(game, &search.bounds, search.budget, cards & PYRAMID, needs_of(game, cards)))
    if not node.planned:
        node.planned = replan(game, &search.plans, search.budget, cards)
    return not node.planned


cdef inline bint talon_is_tangled(Search *search, State *state) noexcept nogil:
    return search.game.goal & TALON and not search.target and not talon_can_nest(
        &search.game, &search.nestings, search.budget, state.cards)


cdef inline Outcome ask(Search *sketch, Node *real) noexcept nogil:
    """Searches a node of the real game as the sketch sees it."""
    cdef u64 cards = without_open_kings(&sketch.game, real.state.cards & sketch.kept)
    cdef int cut = count(waste_of(real.state.cards, real.state.cut) & sketch.kept)
    cdef Node node = Node(State(cards, cut, real.state.recycles), real.planned, 0, 0)
    return explore(sketch, &node)


cdef inline bint a_filter_loses(Search *search, Node *node) noexcept nogil:
    cdef Search **filters = search.filters
    cdef int index
    for index in range(search.filter_count):
        if ask(filters[index], node) == LOST:
            if index:
                filters[index], filters[index - 1] = filters[index - 1], filters[index]
            return True
    return False


cdef inline bint sketch_has_won(Search *sketch, State *state) noexcept nogil:
    # With a larger draw this overlooks the cut. That is safe: a sketch that wins too often only prunes less.
    cdef Entry *entry = find(&sketch.won, state.cards)
    return entry != NULL and (sketch.game.draw > 1 or entry.value <= time_in_hand(state))


cdef inline int list_free_removals(Search *sketch, u64 cards, u64 opened, u64 *found) noexcept nogil:
    # Free cards of one rank are all alike, so the first will do.
    cdef int total = 0
    cdef u64 others
    while sketch.free and opened:
        others = partners(&sketch.game, opened) & cards & sketch.free
        if others:
            found[total] = lowest(opened) | lowest(others)
            total += 1
        opened &= opened - 1
    return total
