# Finds a short line quickly, and proves nothing. It goes through the game a move at a time, and after each keeps only
# the few positions that look best. A depth-first search would instead shorten a long line by a move or two at a time.
#
# It holds on every table.

from libc.string cimport memset

from any_table.game cimport (Game, State, advance, cut_of, list_holds, list_layout_removals, list_removals, play,
                             playable_tops, score, worth_holding)
from any_table.lengths cimport fewest_moves
from any_table.search cimport Search, forced_kings, left_in, may_end_too_soon, must_take_the_stock
from any_table.transpositions cimport States, clear_states, ease_of, key_words, no_states, value_for, write_key
from common.bits cimport lowest
from common.budget cimport Buffer, discard, reserve, stops_at_node
from common.platform cimport count, u64

cdef enum:
    # The move that takes no card: a draw or a recycle.
    ADVANCE = 0
    # The positions of least cost are kept. Each card in play costs 1. The bounds overlook how the waste buries cards.
    COST_OF_A_MOVE = 8
    COST_IN_THE_WASTE = 4
    HIGHEST_COST = 1023

# A position that was kept, and the move that led to it from its parent.
cdef struct Kept:
    State state
    u64 move
    unsigned int parent
    # The line's removals and holds so far, and its draws and recycles since the last of those.
    int steps
    int advances

# A move from a position that was kept. Offers are numbered from 1, and `next` is the last before it of the same cost.
cdef struct Offer:
    u64 move
    unsigned int parent
    unsigned int next

cdef struct Sweep:
    Search *search
    Buffer kept
    unsigned int total_kept
    Buffer offers
    unsigned int total_offers
    unsigned int last_offer[HIGHEST_COST + 1]
    # The most ease with which each position has been met.
    States seen


cdef inline Kept *kept_at(Sweep *sweep, unsigned int number) noexcept nogil:
    return <Kept *>sweep.kept.block + number


cdef inline Offer *offer_at(Sweep *sweep, unsigned int number) noexcept nogil:
    return <Offer *>sweep.offers.block + number - 1


cdef inline bint make_move(Sweep *sweep, unsigned int parent, u64 move, Kept *child) noexcept nogil:
    """False for an ADVANCE that is illegal."""
    child[0] = kept_at(sweep, parent)[0]
    child.move, child.parent = move, parent
    if move == ADVANCE:
        child.advances += 1
        return advance(&sweep.search.game, &child.state) != 0
    child.steps, child.advances = child.steps + 1, 0
    play(&sweep.search.game, &child.state, move)
    return True


cdef inline void trace(Sweep *sweep, Kept *last) noexcept nogil:
    """Writes the line into the search's steps."""
    cdef Search *search = sweep.search
    cdef Kept *parent
    search.length = last.steps
    while last.steps:
        parent = kept_at(sweep, last.parent)
        if last.move != ADVANCE:
            search.steps[parent.steps].move, search.steps[parent.steps].advances = last.move, parent.advances
        last = parent


cdef inline int list_moves(Search *search, State *state, u64 *moves) noexcept nogil:
    cdef Game *game = &search.game
    cdef u64 tops = playable_tops(game, state), kings = forced_kings(search, state, tops)
    cdef u64 to_hold = (tops | worth_holding(game, state.layout, state.opened)) & ~game.alone
    cdef int total = 0
    if kings:
        moves[0] = lowest(kings)
        return 1
    if not must_take_the_stock(search, state):
        moves[0], total = ADVANCE, 1
    total += list_layout_removals(game, state.layout, state.opened, state.cell, moves + total)
    total += list_removals(game, tops, state.opened | state.cell, moves + total)
    return total + list_holds(game, state.cell, to_hold, moves + total)


cdef inline void add_offer(Sweep *sweep, Kept *child, int moves_needed) noexcept nogil:
    cdef State *state = &child.state
    cdef int cost = COST_OF_A_MOVE * moves_needed + COST_IN_THE_WASTE * cut_of(&sweep.search.game, state)
    cost = min(cost + count(state.layout | state.talon | state.cell), HIGHEST_COST)
    if reserve(sweep.search.budget, &sweep.offers, (sweep.total_offers + <size_t>1) * sizeof(Offer)):
        sweep.total_offers += 1
        offer_at(sweep, sweep.total_offers)[0] = Offer(child.move, child.parent, sweep.last_offer[cost])
        sweep.last_offer[cost] = sweep.total_offers


cdef inline bint a_move_reaches(Sweep *sweep, unsigned int parent, int moves_left) noexcept nogil:
    """If none reaches the target, it offers those that still could."""
    cdef Search *search = sweep.search
    cdef u64 *moves = search.budget.scratch
    cdef Kept child
    cdef int index, left, needed
    for index in range(list_moves(search, &kept_at(sweep, parent).state, moves)):
        if not make_move(sweep, parent, moves[index], &child):
            continue
        left = left_in(search, &child.state)
        if left <= search.bounds.target:
            trace(sweep, &child)
            return True
        needed = fewest_moves(&search.lengths, &child.state, left)
        if needed < moves_left and (score(&search.game, &child.state) or not may_end_too_soon(search)):
            add_offer(sweep, &child, needed)
    return False


cdef inline void keep_if_new(Sweep *sweep, Kept *new) noexcept nogil:
    cdef Search *search = sweep.search
    write_key(&search.game, &new.state, False, search.key)
    cdef u64 *ease = value_for(&sweep.seen, search.budget, search.key)
    if not ease or ease[0] >= ease_of(&new.state):
        return
    ease[0] = ease_of(&new.state)
    if stops_at_node(search.budget) or search.bounds.is_hopeless(&search.bounds, &new.state):
        return
    if reserve(search.budget, &sweep.kept, (sweep.total_kept + <size_t>1) * sizeof(Kept)):
        kept_at(sweep, sweep.total_kept)[0] = new[0]
        sweep.total_kept += 1


cdef inline void keep_the_best_offers(Sweep *sweep, size_t width) noexcept nogil:
    cdef size_t most_kept = sweep.total_kept + width
    cdef unsigned int number
    cdef Kept new
    cdef int cost
    for cost in range(HIGHEST_COST + 1):
        number, sweep.last_offer[cost] = sweep.last_offer[cost], 0
        while number and sweep.total_kept < most_kept and not sweep.search.budget.stop:
            make_move(sweep, offer_at(sweep, number).parent, offer_at(sweep, number).move, &new)
            keep_if_new(sweep, &new)
            number = offer_at(sweep, number).next
    sweep.total_offers = 0


cdef inline bint sweep_finds_a_line(Search *search, size_t width, int most_moves) noexcept nogil:
    """If so, the search's steps have it."""
    cdef Sweep sweep
    cdef Kept start = Kept(search.game.start, ADVANCE, 0, 0, 0)
    cdef unsigned int number, first = 0
    cdef bint found = False
    memset(&sweep, 0, sizeof(Sweep))
    sweep.search, sweep.seen = search, no_states(key_words(&search.game, False))
    keep_if_new(&sweep, &start)
    while first < sweep.total_kept and most_moves and not found:
        # The best come last, so that their offers are the first of each cost.
        for number in reversed(range(first, sweep.total_kept)):
            found = found or a_move_reaches(&sweep, number, most_moves)
        first, most_moves = sweep.total_kept, most_moves - 1
        keep_the_best_offers(&sweep, 0 if found else width)
    discard(search.budget, &sweep.kept)
    discard(search.budget, &sweep.offers)
    clear_states(&sweep.seen, search.budget)
    return found
