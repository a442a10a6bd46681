# The partial lines of a beam search, in a layer for each size of the talon. A removal with a talon card always leads to
# a later layer, so each line is extended only once, when all its rivals are known.
#
# Of two lines with the same cards, one dominates the other if it can draw its way there, and arrive with no more moves
# and no fewer recycles. Only the others are kept.

from libc.string cimport memset

from common.bits cimport bit, highest
from common.budget cimport Budget, Buffer, reserve
from common.platform cimport count, require, u64
from common.table cimport Entry, Table
from pyramid.beam_shapes cimport BeamShape
from pyramid.board cimport UNLIMITED, Game
from pyramid.talon cimport NEXT_PASS, cuts_from

cdef enum:
    DROPPED = 0xFFFF
    HIGHEST_COST = 2047

# A partial line: the position that it has reached, and how.
cdef struct Partial:
    u64 cards
    # The line that it goes on from. Above the lowest two bits is its number in its layer, from 1. Those two bits say
    # how many more talon cards that layer has: 1 or 2.
    unsigned int parent
    # The next line of this layer with the same cards. While a layer is narrowed, it holds the line's cost instead.
    unsigned int sibling
    BeamShape *shape
    # A bound on the worth that it can end with.
    int worth_bound
    unsigned short moves
    unsigned char cut
    unsigned char recycles

cdef struct Layer:
    Buffer partials
    unsigned int total
    # For each set of cards, the number of its first line.
    Table firsts


cdef inline Partial *partial_at(Layer *layer, unsigned int number) noexcept nogil:
    require(0 < number <= layer.total, "a line lies within its layer")
    return <Partial *>layer.partials.block + number - 1


cdef inline int draws_between(Game *game, int start, int end) noexcept nogil:
    return end - start if game.draw == 1 else (end - start + game.draw - 1) // game.draw


cdef inline int moves_to_cut(Game *game, int size, int start, int end, bint next_pass) noexcept nogil:
    if next_pass:
        return draws_between(game, start, size) + 1 + draws_between(game, 0, end)
    return draws_between(game, start, end)


cdef inline int moves_to_show(Game *game, u64 talon, int cut, u64 cuts, u64 removal) noexcept nogil:
    """The draws, and the recycle, that come before a listed removal with a talon card."""
    cdef u64 cards = removal & game.talon
    cdef int size = count(talon), place = count(talon & (highest(cards) - 1))
    if removal & NEXT_PASS:
        cuts = cuts_from(game, 0, size)
    cdef bint from_stock = game.stock_playable and cuts & bit(place)
    return moves_to_cut(game, size, cut, place if from_stock else place + 1, removal & NEXT_PASS != 0)


cdef inline bint dominates(Game *game, Partial *one, Partial *other) noexcept nogil:
    """Can `one` draw its way to `other`, which has the same cards, and arrive no worse off?"""
    if one.moves > other.moves or one.recycles < other.recycles:
        return False
    cdef int size = count(one.cards & game.talon)
    cdef bint next_pass = not cuts_from(game, one.cut, size) & bit(other.cut)
    if next_pass and not (cuts_from(game, 0, size) & bit(other.cut)
                          and (one.recycles > other.recycles or one.recycles == UNLIMITED)):
        return False
    return one.moves + moves_to_cut(game, size, one.cut, other.cut, next_pass) <= other.moves


cdef inline void add_partial(Layer *layer, Game *game, Budget *budget, Entry *entry, Partial *new) noexcept nogil:
    """Adds the `new` line, unless a line with the same cards dominates it, and drops those that it dominates.

    `entry` is the layer's entry for those cards.
    """
    cdef Partial *old
    cdef unsigned int number = entry.value, vacant = 0
    while number:
        old = partial_at(layer, number)
        if old.moves != DROPPED and dominates(game, old, new):
            return
        if old.moves == DROPPED or dominates(game, new, old):
            old.moves = DROPPED
            vacant = number
        number = old.sibling
    if vacant:
        new.sibling = partial_at(layer, vacant).sibling
    elif reserve(budget, &layer.partials, (layer.total + <size_t>1) * sizeof(Partial)):
        layer.total += 1
        new.sibling = entry.value
        entry.value = vacant = layer.total
    else:
        return
    partial_at(layer, vacant)[0] = new[0]


cdef inline bint narrow(Layer *layer, unsigned int width) noexcept nogil:
    """Keeps the `width` lines of least cost, and returns whether it dropped any."""
    if layer.total <= width:
        return False
    cdef unsigned int tally[HIGHEST_COST + 1]
    cdef unsigned int number, kept = 0, cutoff = 0
    cdef Partial *partial
    memset(tally, 0, sizeof(tally))
    for number in range(1, layer.total + 1):
        tally[partial_at(layer, number).sibling] += 1
    while tally[cutoff] < width:
        width -= tally[cutoff]
        cutoff += 1
    for number in range(1, layer.total + 1):
        partial = partial_at(layer, number)
        if partial.sibling < cutoff or partial.sibling == cutoff and width:
            width -= partial.sibling == cutoff
            kept += 1
            partial_at(layer, kept)[0] = partial[0]
    layer.total = kept
    return True
