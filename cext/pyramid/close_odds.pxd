# Casual odds that are too close to a level's bound for a double to say on which side they lie. Many are exactly on it.
#
# They are summed again, in numbers of nearly a thousand bits. Each division rounds down, by less than the last bit. So
# the sum is a little too low, by far less than two different odds of one game can lie apart.

from libc.math cimport nextafter
from libc.stdint cimport uint32_t
from libc.string cimport memset

from common.budget cimport Pool, drain, keep_list, stops_at_node, take_from
from common.platform cimport u64
from common.table cimport Entry, Table, clear, find, store
from pyramid.board cimport State
from pyramid.grading cimport Grading, draw_to_a_match, state_key
from pyramid.talon cimport take

cdef enum:
    WORDS = 32

# The least word comes first, and the last is the whole part.
cdef struct Wide:
    uint32_t words[WORDS]

cdef struct WideOdds:
    Grading *grading
    Table known
    Pool pool


cdef inline void add_to(Wide *total, Wide *part) noexcept nogil:
    cdef u64 carry = 0
    cdef int at
    for at in range(WORDS):
        carry += <u64>total.words[at] + part.words[at]
        total.words[at], carry = <uint32_t>carry, carry >> 32


cdef inline void divide(Wide *number, u64 divisor) noexcept nogil:
    cdef u64 rest = 0
    cdef int at
    for at in reversed(range(WORDS)):
        rest = rest << 32 | number.words[at]
        number.words[at], rest = rest // divisor, rest % divisor


cdef inline void add_odds_of(WideOdds *odds, State state, Wide *total) noexcept nogil:
    """It goes only through the states that `leeway` has found to have any chance."""
    cdef Grading *grading = odds.grading
    if not state.cards & grading.game.goal:
        total.words[WORDS - 1] += 1
        return
    cdef u64 key = state_key(&state)
    cdef Entry *known = find(&odds.known, key)
    if known:
        add_to(total, <Wide *><size_t>known.value)
        return
    if not find(&grading.leeways, key) or stops_at_node(&grading.budget):
        return
    cdef Wide *own = <Wide *>take_from(&grading.budget, &odds.pool, sizeof(Wide))
    if not own:
        return
    cdef u64 *removals = grading.budget.scratch
    cdef int index, choices = keep_list(&grading.budget, draw_to_a_match(&grading.game, &state, removals))
    cdef State after
    for index in range(choices):
        after = state
        take(&grading.game, &after, removals[index])
        add_odds_of(odds, after, own)
    grading.budget.scratch = removals
    divide(own, choices)
    store(&odds.known, &grading.budget, key, <size_t>own)
    add_to(total, own)


cdef inline double settled_odds(Grading *grading, double chance) noexcept nogil:
    """For a `chance` from `leeway` that is close to 1 in some whole number: one on the true side of that."""
    cdef int at, one_in = <int>(1 / chance + 0.5)
    cdef WideOdds odds
    cdef Wide wide, multiple
    memset(&odds, 0, sizeof(WideOdds))
    memset(&wide, 0, sizeof(Wide))
    memset(&multiple, 0, sizeof(Wide))
    odds.grading = grading
    add_odds_of(&odds, grading.game.start, &wide)
    clear(&odds.known, &grading.budget)
    drain(&grading.budget, &odds.pool)
    # This makes up for all that was rounded away, which stays within the least word.
    multiple.words[0] = 1 << 16
    for _ in range(one_in):
        add_to(&multiple, &wide)
    if not multiple.words[WORDS - 1]:
        return min(chance, nextafter(1.0 / one_in, 0))
    for at in range(1, WORDS - 1):
        if multiple.words[at]:
            return max(chance, 1.0 / one_in)
    return 1.0 / one_in
