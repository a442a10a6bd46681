# A bound on the moves that knows the order of the waste, the cell and every pass: additive pattern databases.
#
# Split the six groups into two threes. Every move but a recycle is paid for by the cards of one three or by a king, so
# a line costs at least what the two patterns (patterns.pxd) and the kings do together. There are ten ways to split,
# and each gives a bound.
#
# All must agree on where the line ends: after so many recycles, and at which talon card. So each end is tried in turn.
# One that is out of reach for a position is so for all that follow it, and is not tried again.
#
# A target that lets some worth stay is met by a Lagrangian: each card that stays has a price, and the limit is raised
# by the price of all that may stay.

from any_table.game cimport KINGS, Game, State, all_beneath, partners
from any_table.lengths cimport Lengths, stock_of
from any_table.patterns cimport KEPT_GROUPS, Part, Pattern, cost_within, least_cost
from any_table.worth cimport worth_of_cards
from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, allocate, release
from common.platform cimport count, first_index, u64
from common.table cimport clear
from pyramid.board cimport GROUPS
from pyramid.layout cimport DECK_SIZE

cdef enum:
    TOTAL_SPLITS = 10
    # An end is this many times its recycles, and then the number of its talon card from 1. A line that takes and turns
    # no more talon cards ends at 0.
    ENDS_A_PASS = 64
    NO_END = -1
    # In moves, for the worth of a removal.
    PRICE_OF_A_REMOVAL = 6

cdef struct Half:
    Pattern pattern
    # Where each of its groups lies in a set of the game's cards, and for each set of that group's the pattern's own.
    int shifts[KEPT_GROUPS]
    unsigned int own[KEPT_GROUPS][256]

cdef struct Splits:
    Game *game
    Lengths *lengths
    Half halves[TOTAL_SPLITS][2]
    # The split that last ruled an end out comes first.
    int order[TOTAL_SPLITS]
    double price_of_worth
    int price[DECK_SIZE]
    # The talon cards up to each number.
    u64 up_to[DECK_SIZE + 1]


cdef inline u64 own_cards(Half *half, u64 cards) noexcept nogil:
    return (half.own[0][cards >> half.shifts[0] & 255] | half.own[1][cards >> half.shifts[1] & 255]
            | half.own[2][cards >> half.shifts[2] & 255])


cdef inline void number_cards(Half *half, State *start, int groups) noexcept nogil:
    cdef int group, at, cards, card, kept = 0, total = 0
    cdef u64 rest = start.layout | start.cell
    for group in range(GROUPS):
        if groups >> group & 1:
            half.shifts[kept] = 8 * group
            kept += 1
    for at in range(-count(rest), start.size):
        card = first_index(pop_lowest(&rest)) if at < 0 else start.order[at]
        if groups >> card // 8 & 1:
            for cards in range(256):
                half.own[count(groups & bit(card // 8) - 1)][cards] |= (cards >> card % 8 & 1) << total
            total += 1


cdef inline void begin_half(Splits *splits, Half *half, int groups, Budget *budget) noexcept nogil:
    cdef Game *game = splits.game
    cdef Pattern *pattern = &half.pattern
    cdef int card, own, rank
    number_cards(half, &game.start, groups)
    pattern.budget, pattern.units_a_move, pattern.has_cell = budget, game.draw, game.has_cell
    pattern.stock_playable, pattern.waste_playable = game.stock_playable, game.waste_playable
    pattern.cover_pairs, pattern.talon = game.cover_pairs, own_cards(half, game.start.talon)
    pattern.must_go = own_cards(half, splits.lengths.must_go)
    pattern.must_move = own_cards(half, splits.lengths.must_move)
    for rank in range(2 * KEPT_GROUPS):
        pattern.of_rank[rank] = own_cards(half, <u64>15 << half.shifts[rank // 2] + 4 * (rank % 2))
    for card in range(DECK_SIZE):
        if own_cards(half, bit(card)):
            own = first_index(own_cards(half, bit(card)))
            pattern.partners[own] = own_cards(half, partners(bit(card)))
            pattern.beneath[own] = own_cards(half, all_beneath(game, bit(card)) & game.start.layout)
            pattern.covers[own] = own_cards(half, game.covers[card])
            pattern.price[own] = splits.price[card]
            pattern.priced |= bit(own) if splits.price[card] else 0


cdef inline void set_prices(Splits *splits) noexcept nogil:
    """None has a price unless the target needs some of the cards that it does not name."""
    cdef Lengths *lengths = splits.lengths
    cdef Game *game = splits.game
    cdef u64 optional = (game.start.layout | game.start.talon | game.start.cell) & ~lengths.must_go
    cdef int card, worth, per_removal = lengths.worths.per_removal if lengths.worths.counts else 2
    if worth_of_cards(lengths.worths, game, optional) <= lengths.target:
        return
    splits.price_of_worth = <double>(PRICE_OF_A_REMOVAL * game.draw) / per_removal
    for card in range(DECK_SIZE):
        worth = worth_of_cards(lengths.worths, game, bit(card) & optional)
        splits.price[card] = <int>(worth * splits.price_of_worth)


cdef inline Splits *new_splits(Lengths *lengths, Budget *budget) noexcept nogil:
    """NULL once the budget is spent."""
    cdef Splits *splits = <Splits *>allocate(budget, sizeof(Splits))
    cdef State *start = &lengths.game.start
    cdef int at, groups, number = 0
    if not splits:
        return NULL
    splits.game, splits.lengths = lengths.game, lengths
    set_prices(splits)
    for at in range(start.size):
        splits.up_to[at + 1] = splits.up_to[at] | bit(start.order[at])
    for groups in range(1, 1 << GROUPS, 2):
        if count(groups) == KEPT_GROUPS:
            begin_half(splits, &splits.halves[number][0], groups, budget)
            begin_half(splits, &splits.halves[number][1], groups ^ (1 << GROUPS) - 1, budget)
            splits.order[number] = number
            number += 1
    return splits


cdef inline void free_splits(Splits *splits, Budget *budget) noexcept nogil:
    cdef int number
    for number in range(2 * TOTAL_SPLITS if splits else 0):
        clear(&splits.halves[number // 2][number % 2].pattern.costs, budget)
    release(budget, splits, sizeof(Splits))


cdef inline int cost_of_kings(Splits *splits, State *state, u64 stock, int recycles, u64 reached) noexcept nogil:
    """A king is taken or held, or else it stays, and is turned in each pass that reaches it."""
    cdef u64 king, rest = (state.layout | state.talon | state.cell) & KINGS
    cdef u64 must_move = splits.lengths.must_move & ~state.cell | splits.lengths.must_go
    cdef int turns, first_turn, total = 0
    while rest:
        king = pop_lowest(&rest)
        turns = recycles - (king & reached == 0) + (king & stock != 0) if king & state.talon else 0
        turns = max(turns, 0)
        first_turn = turns and king & stock and not splits.game.stock_playable
        if king & must_move:
            total += first_turn + splits.game.draw
        else:
            total += min(first_turn + splits.game.draw, turns + splits.price[first_index(king)])
    return total


cdef inline bint halves_are_within(Half *halves, State *state, u64 stock, int recycles, u64 reached,
                                   int limit) noexcept nogil:
    cdef Part parts[2]
    cdef int side, first
    for side in range(2):
        parts[side] = Part(own_cards(&halves[side], state.layout | state.talon), own_cards(&halves[side], state.cell),
                           own_cards(&halves[side], stock), recycles, own_cards(&halves[side], reached))
    cdef int second = least_cost(&halves[1].pattern, &parts[1])
    # Each round finds a line for the first half, and either one for the second or that it must cost more.
    while True:
        first = cost_within(&halves[0].pattern, &parts[0], limit - second)
        if first + second > limit:
            return False
        second = cost_within(&halves[1].pattern, &parts[1], limit - first)
        if first + second <= limit:
            return True


cdef inline bint can_end_at(Splits *splits, State *state, u64 stock, int end, int moves_left) noexcept nogil:
    cdef int recycles = end // ENDS_A_PASS, at, number
    cdef u64 reached = splits.up_to[end % ENDS_A_PASS]
    cdef int limit = (splits.game.draw * (moves_left - recycles) + <int>(splits.lengths.target * splits.price_of_worth)
                      - cost_of_kings(splits, state, stock, recycles, reached))
    for at in range(TOTAL_SPLITS):
        number = splits.order[at]
        if not halves_are_within(splits.halves[number], state, stock, recycles, reached, limit):
            splits.order[at], splits.order[at // 2] = splits.order[at // 2], number
            return False
    return True


cdef inline int first_end_in_reach(Splits *splits, State *state, int earliest, int moves_left) noexcept nogil:
    """The first end at which a line of so many moves may stop, or NO_END. It begins at the `earliest`."""
    cdef Game *game = splits.game
    cdef u64 lasts, stock = stock_of(splits.lengths, state)
    cdef int at, recycles
    if can_end_at(splits, state, stock, 0, moves_left):
        return max(earliest, 0)
    for recycles in range(max(earliest, 0) // ENDS_A_PASS, min(state.recycles, moves_left) + 1):
        lasts = state.talon if recycles else stock
        for at in range(max(earliest - ENDS_A_PASS * recycles, 1), game.start.size + 1):
            if lasts >> game.start.order[at - 1] & 1:
                if can_end_at(splits, state, stock, ENDS_A_PASS * recycles + at, moves_left):
                    return ENDS_A_PASS * recycles + at
    return NO_END
