# Play one move at a time, for the searches that care which matches show on the way.

from common.bits cimport bit, pop_lowest
from common.platform cimport count, select, u64
from pyramid.board cimport KEY_SHIFT, KING, TALON, Game, State, list_pyramid_pairs, open_cards
from pyramid.talon cimport advance, after_a_partner, cuts_from, later_cuts, list_talon_removals, shown_at, wanted_by


cdef inline u64 state_key(State *state) noexcept nogil:
    # The moment takes ten bits: the top byte, and the free bits 46 and 47.
    cdef u64 moment = 32 * state.recycles + state.cut
    return state.cards | moment << KEY_SHIFT | moment >> 8 << 46


cdef inline int list_removals(Game *game, State *state, u64 *removals) noexcept nogil:
    """Every removal that is legal now."""
    cdef u64 opened = open_cards(state.cards), kings = opened & game.of_rank[KING]
    cdef int total = 0
    while kings:
        removals[total] = pop_lowest(&kings)
        total += 1
    total += list_pyramid_pairs(game, state.cards, opened, removals + total)
    return total + list_talon_removals(game, state.cards & TALON, opened, bit(state.cut), 0, removals + total)


cdef inline int draw_to_a_match(Game *game, State *state, u64 *removals) noexcept nogil:
    """Draws and recycles until a removal is legal, and lists those. Returns 0 if none ever is."""
    cdef int total = list_removals(game, state, removals)
    if total:
        return total
    cdef u64 opened = open_cards(state.cards), talon = state.cards & TALON
    cdef u64 cuts = cuts_from(game, state.cut, count(talon))
    cdef u64 wanted = wanted_by(game, opened), seconds = after_a_partner(game, talon)
    cuts |= later_cuts(game, state, count(talon), cuts)
    if not a_match_shows(game, talon, cuts, wanted, seconds):
        return 0
    while not a_match_shows(game, talon, bit(state.cut), wanted, seconds):
        advance(game, state)
    return list_talon_removals(game, talon, opened, bit(state.cut), 0, removals)


cdef inline bint a_match_shows(Game *game, u64 talon, u64 cuts, u64 wanted, u64 seconds) noexcept nogil:
    return (shown_at(game, talon, cuts) & wanted | select(cuts, talon) & seconds) != 0
