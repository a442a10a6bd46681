# With draw one and only the pyramid to clear, a pair of talon cards is good for just one thing: uncovering a card of
# the waste. So the search never makes such a pair by itself. When it wants a buried card, it *digs*: it removes that
# card and the whole run of cards after it, if the run pairs off like brackets, as 4 5 8 9 does. The run may go on into
# the stock. Cards that were drawn in this pass could have been paired as they came, and line.pxd does so.
#
# Of the runs that uncover a card, the shortest is best. What a longer one adds is itself a run, which can go later.
#
# It needs both tops playable, no two partners side by side in the waste at the start, and a talon that fits the stacks.
# It saves trying every subset of the talon's pairs.

from common.bits cimport highest, pop_lowest
from common.platform cimport count, first_index, last_index, u64
from pyramid.board cimport KING, Game, State, partners, talon_pairs_allowed
from pyramid.talon cimport after_a_partner, waste_of

cdef enum:
    LARGEST_TALON = 33


cdef inline bint fits_the_stacks(Game *game) noexcept nogil:
    """A word holds a stack of 16 ranks. A higher one needs as many cards to match it, and one to dig for."""
    return count(game.start.cards & game.talon) <= LARGEST_TALON


cdef inline bint pairs_only_uncover(Game *game) noexcept nogil:
    return game.draw == 1 and talon_pairs_allowed(game) and not game.goal & game.talon and fits_the_stacks(game)


cdef inline bint may_dig_from(Game *game, State *root) noexcept nogil:
    """Two partners that lie together in the waste from the start have missed their moment, so they are no run."""
    return pairs_only_uncover(game) and not after_a_partner(game, waste_of(game, root.cards, root.cut))


cdef inline u64 stacked(u64 stack, int rank) noexcept nogil:
    """A stack of ranks, four bits to each, once another is laid on it or pairs off with its top."""
    return stack >> 4 if (stack & 15) + rank == KING and rank != KING else stack << 4 | rank


cdef inline int list_digs(Game *game, State *state, u64 opened, u64 wanted, u64 *found) noexcept nogil:
    """The removals of `wanted` cards beneath the waste's top, each with its run, from the top down."""
    cdef u64 talon = state.cards & game.talon, waste = waste_of(game, state.cards, state.cut)
    if not waste or not wanted & (waste ^ highest(waste)):
        return 0
    # What is left unpaired of the stock's first cards, and the last of those cards.
    cdef u64 stacks[LARGEST_TALON + 1]
    cdef u64 ends[LARGEST_TALON + 1]
    cdef u64 card = highest(waste), run, others, needed = 0, rest = talon ^ waste
    cdef int index, total = 0, size = 1
    stacks[0], ends[0] = 0, card
    while rest:
        stacks[size] = stacked(stacks[size - 1], game.rank[first_index(rest)])
        ends[size] = pop_lowest(&rest)
        size += 1
    while wanted & (waste ^ card) and game.rank[last_index(waste)] != KING:
        # What the stock must leave unpaired, to take the waste down to here.
        needed = stacked(needed, KING - game.rank[last_index(waste)])
        waste ^= card
        card = highest(waste)
        for index in range(size if card & wanted else 0):
            if stacks[index] == needed:
                run, others = talon & (2 * ends[index] - card), opened & partners(game, card)
                # A king has no partners, and so goes alone.
                while True:
                    found[total] = run | pop_lowest(&others)
                    total += 1
                    if not others:
                        break
                break
    return total
