# The positions of a sweep, in a layer for each size of the talon. A label is one way to reach a position.

from libc.string cimport memset

from common.bits cimport bit, highest
from common.budget cimport Budget, Buffer, reserve
from common.platform cimport count, require, u64
from common.table cimport Entry, Table
from pyramid.board cimport TALON, UNLIMITED, Game
from pyramid.talon cimport NEXT_PASS, cuts_from

cdef enum:
    DROPPED = 0xFFFF
    WORST_PROMISE = 1023

cdef struct Label:
    u64 cards
    # The label before it, counted from 1 within its layer, with that layer in the lowest two bits: 1 or 2 cards larger.
    unsigned int parent
    # The next label of this layer with the same cards.
    unsigned int sibling
    unsigned short moves
    unsigned short outline
    # A bound on the worth that it can end with.
    unsigned short hope
    unsigned char cut
    unsigned char recycles

cdef struct Layer:
    Buffer labels
    unsigned int total
    # For each set of cards, its first label.
    Table firsts


cdef inline Label *label_at(Layer *layer, unsigned int number) noexcept nogil:
    require(0 < number <= layer.total, "a label lies within its layer")
    return <Label *>layer.labels.block + number - 1


cdef inline int draws_between(Game *game, int start, int end) noexcept nogil:
    return end - start if game.draw == 1 else (end - start + game.draw - 1) // game.draw


cdef inline int moves_to_cut(Game *game, int size, int start, int end, bint next_pass) noexcept nogil:
    if next_pass:
        return draws_between(game, start, size) + 1 + draws_between(game, 0, end)
    return draws_between(game, start, end)


cdef inline int moves_to_show(Game *game, u64 talon, int cut, u64 cuts, u64 removal) noexcept nogil:
    """The draws, and the recycle, that come before a listed removal with a talon card."""
    cdef u64 cards = removal & TALON
    cdef int size = count(talon), place = count(talon & (highest(cards) - 1))
    if removal & NEXT_PASS:
        cuts = cuts_from(game, 0, size)
    cdef bint from_stock = game.stock_playable and cuts & bit(place)
    return moves_to_cut(game, size, cut, place if from_stock else place + 1, removal & NEXT_PASS != 0)


cdef inline bint outdoes(Game *game, Label *one, Label *other) noexcept nogil:
    """Can `one` draw its way to `other`, which has the same cards, and arrive no worse off?"""
    if one.moves > other.moves or one.recycles < other.recycles:
        return False
    cdef int size = count(one.cards & TALON)
    cdef bint next_pass = not cuts_from(game, one.cut, size) & bit(other.cut)
    if next_pass and not (cuts_from(game, 0, size) & bit(other.cut)
                          and (one.recycles > other.recycles or one.recycles == UNLIMITED)):
        return False
    return one.moves + moves_to_cut(game, size, one.cut, other.cut, next_pass) <= other.moves


cdef inline void add_label(Layer *layer, Game *game, Budget *budget, Entry *entry, Label *new) noexcept nogil:
    """Unless another with the same cards, whose entry this is, outdoes it."""
    cdef Label *old
    cdef unsigned int number = entry.value, vacant = 0
    while number:
        old = label_at(layer, number)
        if old.moves != DROPPED and outdoes(game, old, new):
            return
        if old.moves == DROPPED or outdoes(game, new, old):
            old.moves = DROPPED
            vacant = number
        number = old.sibling
    if vacant:
        new.sibling = label_at(layer, vacant).sibling
    elif reserve(budget, &layer.labels, (layer.total + <size_t>1) * sizeof(Label)):
        layer.total += 1
        new.sibling = entry.value
        entry.value = vacant = layer.total
    else:
        return
    label_at(layer, vacant)[0] = new[0]


cdef inline bint narrow(Layer *layer, unsigned int width) noexcept nogil:
    """Keeps the `width` most promising labels, and returns whether it dropped any. Each `sibling` holds a promise."""
    if layer.total <= width:
        return False
    cdef unsigned int tally[WORST_PROMISE + 1]
    cdef unsigned int number, kept = 0, cutoff = 0
    cdef Label *label
    memset(tally, 0, sizeof(tally))
    for number in range(1, layer.total + 1):
        tally[label_at(layer, number).sibling] += 1
    while tally[cutoff] < width:
        width -= tally[cutoff]
        cutoff += 1
    for number in range(1, layer.total + 1):
        label = label_at(layer, number)
        if label.sibling < cutoff or label.sibling == cutoff and width:
            width -= label.sibling == cutoff
            kept += 1
            label_at(layer, kept)[0] = label[0]
    layer.total = kept
    return True
