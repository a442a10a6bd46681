# The depth-first search for any table. It asks whether a target score can be reached, perhaps within so many moves.
#
# A node is the position after a removal or a hold. Its moments are the positions that drawing leads to from there.
#
# It plays each draw, since it cannot count on the talon's order. These rules hold on every table, and keep it from
# meeting one position in many orders:
#
# - A move that takes no talon card is made before the draws, or not at all. It is legal then too.
# - Such a removal is not tried again further down a line where it failed. It could as well have come first.
# - A king of the layout or the cell goes at once, and none is held, unless that could end a challenge too soon.
# - In the eased game, so does a card that is no partner for any that needs one; and two eased cards never pair.
# - With no talon and no cell, only the moves of a stubborn set are tried (stubborn.pxd).
# - A card of the layout is held only if that opens a card, or could allow a cover pair. Until then the hold can wait.
# - Where moves are counted, a line ends as soon as it cannot be short enough (lengths.pxd, splits.pxd).

from libc.limits cimport LLONG_MAX

from any_table.bounds cimport EACH_RANK, Bounds, at_least, begin_bounds, counts_of, idle_eased, set_target, swapped
from any_table.game cimport (DRAW_CODE, Game, State, advance, cut_of, list_alone, list_holds, list_layout_removals,
                             list_pairs_at_hand, list_removals, play, playable_tops, score, waste_tops, worth_holding,
                             write_moves)
from any_table.lengths cimport Lengths, fewest_moves
from any_table.splits cimport ENDS_A_PASS, NO_END, Splits, first_end_in_reach, free_splits
from any_table.stubborn cimport keep_stubborn_moves
from any_table.transpositions cimport (LONGEST_KEY, States, clear_states, ease_of, key_words, no_states, value_for,
                                       write_key, write_rough_key)
from any_table.worth cimport Worths, bonuses_of, worth_of
from common.bits cimport bit, lowest, scatter
from common.budget cimport Budget, keep_list, stops_at_node
from pyramid.open_game cimport OpenGame, clear_open_game
from common.platform cimport count, require, select, u64
from pyramid.board cimport GROUPS
from pyramid.layout cimport DECK_SIZE

cdef enum Outcome:
    LOST
    REACHED
    UNFINISHED

cdef enum:
    MOVES_BITS = 24
    ANY_LENGTH = 1 << MOVES_BITS
    # Each card can be held, and then removed.
    DEEPEST = 2 * DECK_SIZE

cdef struct Step:
    State node
    State moment
    # The draws and recycles from the node to the moment, and the move that is being tried there.
    int advances
    u64 move
    # The first end that the splits leave in reach of the moment.
    int end

cdef struct Search:
    Game game
    Budget *budget
    Bounds bounds
    # Whether the moves are limited.
    bint counts_moves
    Lengths lengths
    # A closer bound on the moves, which costs more.
    Splits *splits
    bint asks_splits
    # The needed cards that cover nothing.
    u64 apexes
    # The scout takes positions as one that differ only in which talon cards are left. Its losses prove nothing.
    bint is_scout
    # For each moment that has failed, or is being tried: its ease and its moves left.
    States transpositions
    # A talon relaxation, which is asked about each node (see stages.pxd); and in that relaxation, the moments that it
    # has won.
    Search *relaxation
    States won
    # The nodes that may still be tried.
    long long nodes_left
    # 0 for the usual order of moves, or else a seed for shuffling them.
    u64 move_order
    # The line that is being tried. After REACHED, its first `length` steps lead to the target.
    int length
    Step steps[DEEPEST + 1]
    # Room to work in, off the stack.
    u64 key[LONGEST_KEY]


cdef inline void begin_search(Search *search, Budget *budget, bint counts_moves) noexcept nogil:
    """For a zeroed Search with its game."""
    search.budget, search.counts_moves, search.nodes_left = budget, counts_moves, LLONG_MAX
    search.transpositions = search.won = no_states(key_words(&search.game, False))
    cdef int card
    for card in range(DECK_SIZE):
        search.apexes |= 0 if search.game.covered[card] else bit(card) & search.game.needed
    begin_bounds(&search.bounds, &search.game, budget)


cdef inline void clear_search(Search *search) noexcept nogil:
    clear_states(&search.transpositions, search.budget)
    clear_states(&search.won, search.budget)
    clear_open_game(&search.lengths.open_game)
    free_splits(search.splits, search.budget)
    search.splits = NULL
    set_target(&search.bounds, 0)


cdef inline bytes line_of(Search *search):
    cdef State state = search.game.start
    cdef bytearray line = bytearray()
    for depth in range(search.length):
        write_moves(&search.game, &state, line, search.steps[depth].advances, search.steps[depth].move)
    return bytes(line)


cdef inline int left_in(Search *search, State *state) noexcept nogil:
    """What the target is set in."""
    if search.bounds.worths.counts:
        return worth_of(&search.bounds.worths, state.layout | state.talon | state.cell)
    return score(&search.game, state)


cdef inline bint has_moves_enough(Search *search, State *state, int left, int moves_left) noexcept nogil:
    return not search.counts_moves or fewest_moves(&search.lengths, state, left) <= moves_left


cdef inline bint may_end_too_soon(Search *search) noexcept nogil:
    return search.bounds.worths.counts and not search.game.needs_talon


cdef inline u64 kings_worth_keeping(Search *search, State *state) noexcept nogil:
    """Those that a challenge may need to keep the game from ending.

    One that covers a card could do that only from the cell. It can go at once instead, and the cell then keeps the
    partner of the last card. That takes no more moves, if the king has to go anyway.
    """
    if not may_end_too_soon(search):
        return 0
    return search.game.needed & (search.apexes | state.cell | (~search.lengths.must_go if search.counts_moves else 0))


cdef inline u64 forced_kings(Search *search, State *state, u64 tops) noexcept nogil:
    """Playable kings that it is never worse to take at once."""
    cdef Game *game = &search.game
    # A king helps no other move, and only stands in the way. But a talon card also decides where later ones fall,
    # unless cards are turned one at a time onto one waste, or it lies in a waste that is never turned over.
    if game.draw * game.wastes > 1:
        tops = 0 if state.recycles else waste_tops(game, state)
    cdef u64 kings = (state.opened | state.cell | tops) & game.alone
    if game.eased:
        kings |= (state.opened | state.cell) & idle_eased(game, state.layout | state.talon | state.cell)
    # Taking one costs a move, so only if it has to go anyway.
    if search.counts_moves:
        kings &= search.lengths.must_go
    return kings & ~kings_worth_keeping(search, state)


cdef inline bint must_take_the_stock(Search *search, State *state) noexcept nogil:
    """With one card to a draw, taking a king off the stock costs one move, as drawing it does, and is never worse."""
    cdef Game *game = &search.game
    cdef int cut = cut_of(game, state)
    if game.draw * game.wastes > 1 or not game.stock_playable or cut == state.size:
        return False
    return bit(state.order[cut]) & game.alone != 0


cdef inline Outcome try_moves(Search *search, int depth, int total, u64 stale, u64 stale_below,
                              int moves_left) noexcept nogil:
    """Tries the `total` moves just listed, but for removals of `stale` cards alone."""
    cdef Step *step = &search.steps[depth]
    cdef u64 *moves = search.budget.scratch
    cdef Outcome outcome = LOST
    cdef int index, other
    for index in range(keep_list(search.budget, total)):
        if search.move_order:
            search.move_order = scatter(search.move_order) + 1
            other = index + (search.move_order >> 48) % (total - index)
            moves[index], moves[other] = moves[other], moves[index]
        if moves[index] & ~stale or not (step.moment.layout | step.moment.cell) & search.game.needed & ~moves[index]:
            step.move, step[1].node = moves[index], step.moment
            play(&search.game, &step[1].node, step.move)
            outcome = explore(search, depth + 1, stale_below, moves_left - step.advances - 1)
            if outcome != LOST:
                break
    search.budget.scratch = moves
    return outcome


cdef inline Outcome try_moment(Search *search, int depth, u64 tops, u64 stale, int moves_left) noexcept nogil:
    """A move that takes no talon card could as well come before the draws, so only the first moment tries those."""
    cdef Game *game = &search.game
    cdef State *state = &search.steps[depth].moment
    cdef u64 *moves = search.budget.scratch
    cdef u64 playable = state.opened | state.cell, to_hold = tops
    cdef Outcome outcome = LOST
    cdef int total
    if not search.steps[depth].advances:
        total = list_layout_removals(game, state.layout, state.opened, state.cell, moves)
        total += list_pairs_at_hand(playable, state.talon & game.at_hand, moves + total)
        total += list_alone(playable & game.eased, moves + total)
        if not (state.talon or game.has_cell or search.bounds.target or search.bounds.worths.counts):
            total = keep_stubborn_moves(&search.bounds, state, moves, total)
        outcome = try_moves(search, depth, total, stale, stale, moves_left)
        to_hold |= worth_holding(game, state.layout, state.opened)
    # Those removals have failed. Each could as well be made earlier, so it also fails in all that follows.
    if outcome == LOST:
        total = list_removals(game, tops, playable, moves)
        total += list_alone(tops & game.eased, moves + total)
        outcome = try_moves(search, depth, total, 0, playable, moves_left)
    # Taking a king is never worse than holding it, unless that ends the game.
    if outcome == LOST and game.has_cell:
        total = list_holds(game, state.cell, to_hold & (~game.alone | kings_worth_keeping(search, state)), moves)
        outcome = try_moves(search, depth, total, 0, playable, moves_left)
    return outcome


cdef inline u64 *mark_of(Search *search, State *state) noexcept nogil:
    cdef u64 *key = search.key
    if search.is_scout:
        write_rough_key(&search.game, state, key)
    else:
        write_key(&search.game, state, False, key)
    return value_for(&search.transpositions, search.budget, key)


cdef inline bint is_new(Search *search, State *state, int moves_left) noexcept nogil:
    """Marks the moment as failed. That is safe before it is tried, since only its own draws can lead back to it."""
    cdef u64 *known = mark_of(search, state)
    cdef u64 ease = ease_of(state), moves = moves_left if search.counts_moves else 0
    if not known or known[0] >> MOVES_BITS >= ease and known[0] & bit(MOVES_BITS) - 1 >= moves:
        return False
    known[0] = ease << MOVES_BITS | moves
    return True


cdef inline void unmark(Search *search, Step *step) noexcept nogil:
    """The moments up to the present one have not failed after all."""
    cdef u64 *known
    step.moment = step.node
    for _ in range(0 if search.budget.stop else step.advances + 1):
        known = mark_of(search, &step.moment)
        if known:
            known[0] = 0
        advance(&search.game, &step.moment)


cdef inline u64 useful_tops(Game *game, State *state) noexcept nogil:
    """The playable tops that some move can take."""
    cdef u64 tops = playable_tops(game, state)
    if game.has_cell and not state.cell:
        return tops
    cdef u64 counts = counts_of(tops | state.opened | state.cell)
    return tops & (game.alone | game.eased | at_least(swapped(counts), EACH_RANK))


cdef inline bint relaxation_loses(Search *relaxation, State *real) noexcept nogil:
    """Searches a position of the real game as the talon relaxation sees it."""
    cdef Game *game = &relaxation.game
    cdef State *state = &relaxation.steps[0].node
    cdef u64 alike, wanted = swapped(counts_of(real.layout))
    cdef int shift, spare
    state[0] = real[0]
    state.talon &= ~game.at_hand
    state.size = count(state.talon)
    state.ends[0] = min(state.ends[0], state.size)
    # Cards at hand of one rank are all alike, and more than the layout can use make no difference. So many positions
    # become one.
    for shift in range(0, 8 * GROUPS, 4):
        alike = game.at_hand & <u64>15 << shift
        spare = min(count(real.talon & alike), <int>(wanted >> shift & 15))
        state.talon |= select(<u64>15 << count(alike) - spare, alike)
    # This overlooks the recycles left. That is safe: a relaxation that wins too often only prunes less.
    write_key(game, state, False, relaxation.key)
    cdef u64 *known = value_for(&relaxation.won, relaxation.budget, relaxation.key)
    if not known or known[0]:
        return False
    relaxation.nodes_left = LLONG_MAX
    known[0] = explore(relaxation, 0, 0, ANY_LENGTH) != LOST
    return not known[0]


cdef inline Outcome explore(Search *search, int depth, u64 stale, int moves_left) noexcept nogil:
    """Can the target be reached from the node of this step? All removals of `stale` cards alone have failed."""
    require(depth <= DEEPEST, "a line fits its array")
    cdef Game *game = &search.game
    cdef Step *step = &search.steps[depth]
    cdef State *state = &step.moment
    cdef Outcome outcome = LOST
    cdef u64 tops, kings
    cdef int earliest_end, last_advance = 0, left = left_in(search, &step.node)
    if left <= search.bounds.target:
        search.length = depth
        return REACHED
    if may_end_too_soon(search) and not score(game, &step.node):
        return LOST
    if not has_moves_enough(search, &step.node, left, moves_left):
        return LOST
    if search.bounds.is_hopeless(&search.bounds, &step.node):
        return LOST
    if search.relaxation and relaxation_loses(search.relaxation, &step.node):
        return LOST
    if search.asks_splits:
        search.nodes_left += search.budget.nodes
        earliest_end = search.steps[depth - 1].end if depth else 0
        step.end = first_end_in_reach(search.splits, &step.node, earliest_end, moves_left)
        search.nodes_left -= search.budget.nodes
        if step.end == NO_END:
            return UNFINISHED if search.budget.stop else LOST
    step.moment, step.advances = step.node, 0
    while not step.advances or has_moves_enough(search, state, left, moves_left - step.advances):
        tops = useful_tops(game, state)
        # A moment with nothing to try needs no mark. But each recycle gets one, to end circles.
        if tops or last_advance != DRAW_CODE:
            if not is_new(search, state, moves_left - step.advances):
                break
            search.nodes_left -= 1
            kings = forced_kings(search, state, tops)
            if search.nodes_left < 0 or stops_at_node(search.budget):
                outcome = UNFINISHED
            elif kings:
                search.budget.scratch[0] = lowest(kings)
                stale = state.opened | state.cell if step.advances else stale
                outcome = try_moves(search, depth, 1, 0, stale, moves_left)
            else:
                outcome = try_moment(search, depth, tops, stale, moves_left)
            if kings or outcome != LOST:
                break
        if search.counts_moves and must_take_the_stock(search, state):
            break
        last_advance = advance(game, state)
        if not last_advance:
            break
        step.advances += 1
        if search.asks_splits and last_advance != DRAW_CODE:
            step.end -= ENDS_A_PASS
    if outcome != LOST:
        unmark(search, step)
    return UNFINISHED if search.budget.stop else outcome


cdef inline Outcome explore_from_start(Search *search, long long node_limit, int most_moves) noexcept nogil:
    search.steps[0].node, search.nodes_left = search.game.start, node_limit
    return explore(search, 0, 0, most_moves)
