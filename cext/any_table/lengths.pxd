# Bounds on the moves that a win takes, which let a search for the shortest one drop a line long before it ends.
#
# One counts the removals, and the cards that must leave the stock. The other is the open game of
# common/open_game.pxd, which is far closer in the first pass. Both hold on every table.

from libc.string cimport memcmp

from any_table.bounds cimport counts_of, swapped
from any_table.game cimport Game, State, cut_of, rank_of
from common.bits cimport bit, pop_lowest
from common.budget cimport Budget
from common.open_game cimport OpenGame, Row, begin_open_game, fewest_open_moves
from common.platform cimport count, first_index, u64
from pyramid.board cimport GROUPS
from pyramid.layout cimport DECK_SIZE


cdef inline int cards_to_pass(Game *game, State *state) noexcept nogil:
    """How far into the stock a win must go, for the partners that lie nowhere else."""
    cdef int at, cut = cut_of(game, state)
    if game.needs_talon:
        return state.size - cut
    cdef u64 cards = state.layout | state.talon | state.cell, wanted = swapped(counts_of(cards & game.needed))
    for at in reversed(range(cut, state.size)):
        cards ^= bit(state.order[at])
        if count(cards >> (state.order[at] & ~3) & 15) < <int>(wanted >> (state.order[at] & ~3) & 15):
            return at + 1 - cut
    return 0


cdef inline int by_counting(Game *game, State *state) noexcept nogil:
    # A removal takes a king, or one card of a rank and one of its partner.
    cdef u64 needed = (state.layout | state.talon | state.cell) & game.needed, counts = counts_of(needed)
    cdef int group, kings = count(needed & game.alone), removals = kings
    for group in range(GROUPS):
        removals += max(counts >> 8 * group & 15, counts >> 8 * group + 4 & 15)
    cdef int per_draw = game.draw * game.wastes, to_pass = cards_to_pass(game, state)
    if not game.stock_playable:
        return removals + (to_pass + per_draw - 1) // per_draw
    if per_draw > 1 or game.needs_talon:
        return removals
    # Each of those cards takes a move to leave the stock, and that move clears one needed card at the most.
    return max(removals, kings + to_pass + max(count(needed) - kings - to_pass + 1, 0) // 2)


cdef inline void open_up(OpenGame *opened, Game *game, Budget *budget) noexcept nogil:
    cdef State *start = &game.start
    cdef int at, cut = cut_of(game, start)
    opened.budget, opened.per_draw, opened.has_cell = budget, game.draw * game.wastes, game.has_cell
    opened.stock_playable, opened.cover_pairs = game.stock_playable, game.cover_pairs
    opened.pyramid, opened.size = start.layout & game.needed, start.size - cut
    cdef u64 others = start.layout & ~game.needed | start.cell | start.talon
    for at in range(DECK_SIZE):
        opened.rank[at], opened.covers[at] = rank_of(at), game.covers[at]
    for at in range(opened.size):
        opened.stock[at] = rank_of(start.order[cut + at])
        others ^= bit(start.order[cut + at])
    while others:
        opened.at_hand[rank_of(first_index(pop_lowest(&others)))] += 1
    begin_open_game(opened)


cdef inline int fewest_to_win(Game *game, OpenGame *opened, State *state) noexcept nogil:
    if not opened.budget:
        return by_counting(game, state)
    cdef int cut = cut_of(game, state), left = state.size - cut
    # Unless the stock is the end of the first one, every card has been turned.
    if left > opened.size or memcmp(state.order + cut, game.start.order + game.start.size - left, left):
        left = 0
    cdef int held = rank_of(first_index(state.cell)) if state.cell & opened.pyramid else 0
    cdef Row open_moves = fewest_open_moves(opened, state.layout & opened.pyramid, held)
    return max(by_counting(game, state), open_moves[opened.size - left])
