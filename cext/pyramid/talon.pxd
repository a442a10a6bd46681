# Which talon cards can be reached by drawing.
#
# A set of cuts is a word with bit n for "n cards in the waste". Whichever way a talon card goes, the cards before it
# are then the waste. So a removal fixes the next cut, and a search can jump to it without making the draws.
#
# This holds with one waste and no cell. It saves a node for every draw, and these rules save more:
#
# - A removal is made in this pass if it can be. Waiting gives the same cards and cut, with a recycle fewer.
# - More recycles than talon cards are as good as unlimited, since each card needs one at the most.

from common.bits cimport bit, highest, lowest, pop_lowest
from common.platform cimport count, select, u64
from pyramid.board cimport KING, UNLIMITED, Game, State, partners, talon_pairs_allowed, without_open_kings

cdef extern from * nogil:
    # Marks a listed removal that has to wait for the next pass.
    const u64 NEXT_PASS "((uint64_t)1 << 63)"


cdef inline u64 cuts_from(Game *game, int cut, int size) noexcept nogil:
    """The cuts reached from `cut` without a recycle. The last packet may be short."""
    return (game.packets << cut) & (bit(size) - 1) | bit(size)


cdef inline u64 later_cuts(Game *game, State *state, int size, u64 cuts) noexcept nogil:
    """The cuts, besides `cuts`, that one recycle would bring. A second recycle brings no more."""
    return cuts_from(game, 0, size) & ~cuts if state.recycles else 0


cdef inline u64 shown_at(Game *game, u64 talon, u64 cuts) noexcept nogil:
    """The cards that are playable at any of these cuts."""
    return select((cuts >> 1 if game.waste_playable else 0) | (cuts if game.stock_playable else 0), talon)


cdef inline u64 after_a_partner(Game *game, u64 talon) noexcept nogil:
    """The cards that pair with the card just before them, when they are the stock's top."""
    cdef u64 found = 0
    cdef int rank
    if talon_pairs_allowed(game):
        for rank in range(1, KING):
            # The carry runs from each card of this rank, over the gap, to the next card of the talon.
            found |= (~talon + ((talon & game.of_rank[rank]) << 1)) & game.of_rank[KING - rank]
    return found & talon


cdef inline u64 wanted_by(Game *game, u64 opened) noexcept nogil:
    """The cards that could go if they showed: the kings, and the partners of the open cards."""
    cdef u64 wanted = game.of_rank[KING]
    while opened:
        wanted |= partners(game, pop_lowest(&opened))
    return wanted


cdef inline int list_talon_removals(Game *game, u64 talon, u64 opened, u64 cuts, u64 later, u64 *found) noexcept nogil:
    return list_both_passes(game, talon, opened, wanted_by(game, opened), after_a_partner(game, talon), cuts, later,
                            found)


cdef inline int list_both_passes(Game *game, u64 talon, u64 opened, u64 wanted, u64 seconds, u64 cuts, u64 later,
                                 u64 *found) noexcept nogil:
    """Writes the removals with a talon card at `cuts`, then those at `later` cuts, and returns how many there are.

    A removal that this pass offers is not listed for the next: waiting leads to the same cards and cut.
    """
    cdef u64 singles = shown_at(game, talon, cuts) & wanted
    cdef int total = list_pass(game, talon, opened, singles, select(cuts, talon) & seconds, 0, found)
    if later:
        singles = shown_at(game, talon, later) & wanted & ~singles
        total += list_pass(game, talon, opened, singles, select(later, talon) & seconds, NEXT_PASS, found + total)
    return total


cdef inline int list_pass(Game *game, u64 talon, u64 opened, u64 singles, u64 seconds, u64 mark,
                          u64 *found) noexcept nogil:
    """Lists one pass's removals. `singles` are talon cards that go with a pyramid card or alone. `seconds` go with
    the talon card just before them, as the tops of the stock and the waste. `mark` is 0 or NEXT_PASS.
    """
    cdef u64 card, others, rest = singles | seconds
    cdef int total = 0
    while rest:
        card = pop_lowest(&rest)
        if card & seconds:
            found[total] = mark | card | highest(talon & (card - 1))
            total += 1
        if card & singles:
            # A king has no partners, and so goes alone.
            others = opened & partners(game, card)
            while True:
                found[total] = mark | card | pop_lowest(&others)
                total += 1
                if not others:
                    break
    return total


cdef inline int cut_after(Game *game, u64 cards, u64 removed) noexcept nogil:
    """The cut once `removed`, which holds a talon card, has gone."""
    return count(cards & game.talon & (lowest(removed & game.talon) - 1))


cdef inline u64 waste_of(Game *game, u64 cards, int cut) noexcept nogil:
    return select(bit(cut) - 1, cards & game.talon)


cdef inline int one_fewer(int recycles) noexcept nogil:
    return recycles if recycles == UNLIMITED else recycles - 1


cdef inline bint advance(Game *game, State *state) noexcept nogil:
    """Draws, or else recycles. False if neither is legal."""
    cdef int size = count(state.cards & game.talon)
    if state.cut < size:
        state.cut = min(state.cut + game.draw, size)
    elif size and state.recycles:
        state.cut = 0
        state.recycles = one_fewer(state.recycles)
    else:
        return False
    return True


cdef inline void take(Game *game, State *state, u64 removed) noexcept nogil:
    if removed & game.talon:
        state.cut = cut_after(game, state.cards, removed)
    state.cards ^= removed


cdef inline State jump(Game *game, State *state, u64 removal) noexcept nogil:
    """The state after a listed removal, and after the layout's kings that it opens."""
    cdef State after = state[0]
    take(game, &after, removal & ~NEXT_PASS)
    after.cards = without_open_kings(game, after.cards)
    if removal & NEXT_PASS:
        after.recycles = one_fewer(after.recycles)
    return after
