# How a simulated player weighs one move against another, by habit and without looking ahead.
#
# A move's appeal is a sum of a few plain features, each times a weight, plus a whim. It reads only cards that the
# player has seen. All sums are whole numbers, and a whim depends on where a move's cards lie and not on the order in
# which moves are listed. So a game is the same on every system, and tells nothing of the unseen cards.

from any_table.game cimport (HOLD, KINGS, Game, State, cut_of, lift_from_layout, list_holds, list_layout_removals,
                             list_removals, partners, playable_tops, talon_pairs_allowed, waste_tops, worth_holding)
from common.bits cimport highest, lowest, pop_lowest
from common.luck cimport next_random
from common.platform cimport count, first_index, u64
from pyramid.layout cimport DECK_SIZE

cdef enum:
    # A move of no cards: the draw, or else the recycle.
    ONWARD = 0
    # The appeal of a move that is overlooked: it is made only when nothing else can be.
    OUT_OF_MIND = -10000
    # With a hold for each card.
    MOST_MOVES = 200
    PLACES_BITS = 13

# A solver.pyramid._advice.players.Habits, which says what each is, and has them in the same order.
cdef struct Habits:
    int whim
    int overlooks
    int sees_stranding
    int match
    int king
    int clears
    int opens
    int unblocks
    int opens_a_match
    int talon_pair
    int from_waste
    int last_pass
    int holds
    int later_place
    int strands
    int partners_above
    int spends_scarce
    int spares_scarce
    int needless_pair

cdef struct Table:
    Game game
    # For each card of the layout, those that wait for it, and those that it can never pair with.
    u64 above[DECK_SIZE]
    u64 apart[DECK_SIZE]

# A game as it stands, with what the player knows and has been doing.
cdef struct Seat:
    State state
    u64 unseen
    int turn
    # Recycles since the last card was moved.
    int idle_passes


cdef inline void see_what_shows(Game *game, Seat *seat) noexcept nogil:
    cdef State *state = &seat.state
    if seat.unseen:
        seat.unseen &= ~(state.opened | playable_tops(game, state))
        if game.wastes == 1 and cut_of(game, state):
            seat.unseen &= ~(<u64>1 << state.order[state.ends[0] - 1])


cdef inline int places_of(Game *game, u64 move) noexcept nogil:
    """A number for a move, from where its cards were dealt."""
    if move == ONWARD:
        return 0
    cdef int one = game.place[first_index(move)] + 1, other = game.place[first_index(highest(move & ~HOLD))] + 1
    return (move & HOLD != 0) << 12 | min(one, other) << 6 | max(one, other)


cdef inline bint happens(u64 luck, int percent) noexcept nogil:
    return <int>((luck & 0xFFFF) * 100 >> 16) < percent


cdef inline int stranded(Table *table, u64 needed, u64 others, u64 in_layout) noexcept nogil:
    """The fewest `needed` cards of a group that are left over, however they pair with each other or with `others`."""
    if not needed:
        return 0
    cdef u64 card = pop_lowest(&needed), other, matches = (needed | others) & partners(card)
    if card & in_layout:
        matches &= ~(table.apart[first_index(card)] & in_layout)
    elif not talon_pairs_allowed(&table.game):
        matches &= in_layout
    cdef int fewest = DECK_SIZE
    while matches and fewest:
        other = pop_lowest(&matches)
        fewest = min(fewest, stranded(table, needed & ~other, others & ~other, in_layout))
    return min(fewest, 1 + stranded(table, needed, others, in_layout)) if fewest else 0


cdef inline bint would_strand(Table *table, Seat *seat, u64 move, u64 in_layout) noexcept nogil:
    """For all that the player knows, each unseen card is in the talon and can still be had."""
    cdef Game *game = &table.game
    cdef u64 group = <u64>255 << (first_index(move) & ~7)
    cdef u64 cards = (seat.state.layout | seat.state.talon | seat.state.cell | seat.unseen) & group
    cdef u64 needed = cards if game.needs_talon else cards & game.needed & ~seat.unseen
    cdef int after = stranded(table, needed & ~move, cards & ~needed & ~move, in_layout)
    return after and after > stranded(table, needed, cards & ~needed, in_layout)


cdef inline int appeal_of_counting(Table *table, Habits *habits, Seat *seat, u64 move, u64 luck) noexcept nogil:
    cdef State *state = &seat.state
    cdef u64 in_layout = state.layout & ~seat.unseen, rest = move & in_layout, card = lowest(move)
    # The talon's cards of one rank, less the layout's of the other. Either way round gives the same.
    cdef int spare = (count((state.talon | state.cell | seat.unseen) & partners(card))
                      - count(in_layout & partners(partners(card))))
    cdef int appeal = 0
    if rest == move:
        appeal += habits.spares_scarce if spare < 0 else habits.needless_pair
    elif spare < 0 or not rest and not spare:
        appeal += habits.spends_scarce
    while rest:
        card = pop_lowest(&rest)
        appeal += habits.partners_above * count(table.apart[first_index(card)] & partners(card) & in_layout)
    if spare <= (4 if table.game.needs_talon else 0) and happens(luck, habits.sees_stranding):
        appeal += habits.strands * would_strand(table, seat, move, in_layout)
    return appeal


cdef inline int appeal_of(Table *table, Habits *habits, Seat *seat, u64 move, u64 luck) noexcept nogil:
    """Against the draw, whose appeal is only its whim."""
    cdef Game *game = &table.game
    cdef State *state = &seat.state
    cdef u64 layout = state.layout, opened = state.opened, rest = move & layout, card
    cdef int appeal = habits.holds if move & HOLD else habits.match + habits.clears * count(move & game.needed & layout)
    if rest:
        lift_from_layout(game, &layout, &opened, rest)
        appeal += habits.king if rest & KINGS and not move & HOLD else 0
    while rest:
        appeal += habits.unblocks * count(table.above[first_index(pop_lowest(&rest))] & layout)
    rest = opened & ~state.opened
    appeal += habits.opens * count(rest)
    rest &= ~seat.unseen
    while rest:
        card = pop_lowest(&rest)
        appeal += habits.opens_a_match if card & KINGS or partners(card) & opened & ~seat.unseen else 0
    if move & state.talon:
        appeal += habits.talon_pair if count(move & state.talon) == 2 else 0
        appeal += habits.from_waste if game.stock_playable and move & waste_tops(game, state) else 0
        appeal += 0 if state.recycles else habits.last_pass
    if habits.sees_stranding and not move & (HOLD | KINGS):
        appeal += appeal_of_counting(table, habits, seat, move, luck)
    return appeal


cdef inline int list_choices(Table *table, Seat *seat, u64 *moves) noexcept nogil:
    """The moves that take cards, each of them seen. A hold must free some card."""
    cdef Game *game = &table.game
    cdef State *state = &seat.state
    cdef u64 tops = playable_tops(game, state)
    cdef int index, total = 0
    for index in range(list_layout_removals(game, state.layout, state.opened, state.cell, moves)):
        moves[total] = moves[index]
        total += not moves[index] & seat.unseen
    total += list_removals(game, tops, state.opened | state.cell, moves + total)
    if game.has_cell:
        tops |= worth_holding(game, state.layout, state.opened)
        total += list_holds(game, state.cell, tops & ~KINGS, moves + total)
    return total


cdef inline int weigh(Table *table, Habits *habits, Seat *seat, u64 move, u64 luck) noexcept nogil:
    """The appeal with its whim. The lowest bits have the move's places, so that no two moves tie."""
    cdef int places = places_of(&table.game, move)
    luck += <u64>seat.turn << PLACES_BITS | places
    luck = next_random(&luck)
    # The sum of two even draws: small whims are common, and large ones rare.
    cdef int appeal = <int>(((luck >> 56) + (luck >> 48 & 255)) * habits.whim >> 8)
    cdef bint is_overlooked = happens(luck >> 16, habits.overlooks) and seat.idle_passes < 2
    if move != ONWARD:
        appeal += OUT_OF_MIND if is_overlooked else appeal_of(table, habits, seat, move, luck)
        appeal += habits.later_place * (places >> 6 & 63)
    return appeal * (1 << PLACES_BITS) + places
