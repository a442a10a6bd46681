# The transposition table, from a position to a 64-bit value. It is common/table.pxd for keys of several words, which a
# position needs once the talon's order can change. It too stores whole keys, and grows rather than forget.
#
# A key has the talon's ranks and not its suits, which do not matter. Its value is the ease and the moves left with
# which the position failed. That dominates a later visit with no more of either.

from libc.string cimport memcpy

from any_table.game cimport Game, State, cut_of
from common.bits cimport bit, scatter
from common.budget cimport Budget, allocate, release, stops_at_step
from common.platform cimport first_index, require, select, u64
from pyramid.layout cimport DECK_SIZE

cdef enum:
    FIRST_BITS = 7
    # The cards, the ease, the talon's eased cards, and four bits for each talon card and each end of a waste.
    LONGEST_KEY = 3 + (DECK_SIZE + 3 + 15) // 16

cdef struct States:
    # Each entry is the `words` of a key, whose first is never 0, and then the value.
    u64 *entries
    int words
    int bits
    size_t room


cdef inline States no_states(int words) noexcept nogil:
    return States(NULL, words, 0, 0)


cdef inline int key_words(Game *game, bint with_ease) noexcept nogil:
    return 1 + with_ease + (0 if game.wastes == 1 else (game.eased != 0) + (game.start.size + game.wastes + 15) // 16)


cdef inline u64 ease_of(State *state) noexcept nogil:
    """Of two positions that are otherwise alike, the one with more ease is never worse.

    It has more recycles left, or else fewer buried cards. Cards are buried only once no recycle is left.
    """
    return <u64>state.recycles * 64 + 63 - state.buried


cdef inline u64 cell_bits(u64 cell) noexcept nogil:
    """Six bits just above the cards, which are never all 0."""
    return <u64>(first_index(cell) + 1 if cell else 63) << DECK_SIZE


cdef inline void write_key(Game *game, State *state, bint with_ease, u64 *key) noexcept nogil:
    cdef int waste, word, at, start = 0, digits = 16 * (1 + with_ease + (game.eased != 0))
    key[0], key[1] = state.layout | cell_bits(state.cell), ease_of(state)
    if game.wastes == 1:
        # The order never changes, so the cards and the cut say it all.
        key[0] |= state.talon | <u64>cut_of(game, state) << DECK_SIZE + 6
        return
    for word in range(1 + with_ease, LONGEST_KEY):
        key[word] = 0
    for at in range(state.size if game.eased else 0):
        key[1 + with_ease] |= (game.eased >> state.order[at] & 1) << at
    # A digit for each card's rank, since suits do not matter, and a 0 after each waste.
    for waste in range(game.wastes + 1):
        for at in range(start, state.ends[waste] if waste < game.wastes else state.size):
            key[digits >> 4] |= <u64>(state.order[at] // 4 + 1) << 4 * (digits & 15)
            digits += 1
            start += 1
        digits += 1


cdef inline void write_rough_key(Game *game, State *state, u64 *key) noexcept nogil:
    """One word, which has how many cards the talon has in place of which."""
    cdef u64 as_many = select(bit(state.size) - 1, game.start.talon & ~state.cell)
    key[0] = state.layout | as_many | cell_bits(state.cell) | <u64>cut_of(game, state) << DECK_SIZE + 6


cdef inline u64 *entry_for(States *states, u64 *key) noexcept nogil:
    cdef u64 mixed = 0
    cdef u64 *entry
    cdef int word
    require(key[0] != 0, "no key looks like an empty slot")
    for word in range(states.words):
        mixed = scatter(mixed + key[word])
    cdef size_t slot = mixed >> 64 - states.bits
    while True:
        entry, word = states.entries + slot * (states.words + 1), 0
        while word < states.words and entry[word] == key[word]:
            word += 1
        if word == states.words or not entry[0]:
            return entry
        slot = slot + 1 & (<size_t>1 << states.bits) - 1


cdef inline u64 *value_for(States *states, Budget *budget, u64 *key) noexcept nogil:
    """The key's value, which is 0 if it is new; NULL once the budget is spent. The next call may move it."""
    if not states.room and not grow_states(states, budget):
        return NULL
    cdef u64 *entry = entry_for(states, key)
    if not entry[0]:
        memcpy(entry, key, states.words * sizeof(u64))
        states.room -= 1
    return entry + states.words


cdef inline void set_value(States *states, Budget *budget, u64 *key, u64 value) noexcept nogil:
    cdef u64 *place = value_for(states, budget, key)
    if place:
        place[0] = value


cdef inline size_t bytes_in(States *states) noexcept nogil:
    return (states.words + 1) * sizeof(u64) << states.bits


cdef inline bint grow_states(States *states, Budget *budget) noexcept nogil:
    cdef size_t slot, slots = <size_t>1 << states.bits if states.entries else 0
    cdef States grown = no_states(states.words)
    # Small tables quadruple, for speed. Large ones double, for memory.
    grown.bits = states.bits + (2 if states.bits < 15 else 1) if slots else FIRST_BITS
    cdef u64 *entry
    grown.room = ((<size_t>1 << grown.bits) - slots) // 8 * 5
    grown.entries = <u64 *>allocate(budget, bytes_in(&grown))
    for slot in range(slots if grown.entries else 0):
        entry = states.entries + slot * (states.words + 1)
        if stops_at_step(budget, slot + 1):
            clear_states(&grown, budget)
            break
        if entry[0]:
            memcpy(entry_for(&grown, entry), entry, (states.words + 1) * sizeof(u64))
    if grown.entries:
        clear_states(states, budget)
        states[0] = grown
    return grown.entries != NULL


cdef inline void clear_states(States *states, Budget *budget) noexcept nogil:
    release(budget, states.entries, bytes_in(states))
    states[0] = no_states(states.words)
