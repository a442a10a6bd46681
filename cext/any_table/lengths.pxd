# Lower bounds on the moves that a target takes, which let a search for the shortest line drop one long before it ends.
#
# One counts the removals, the moves that talon pairs force, and the draws that must be made. The other is the open game
# of pyramid/open_game.pxd, which is far closer for a win in the first pass. Both hold on every table.

from libc.string cimport memcmp

from any_table.bounds cimport EACH_RANK, LOWER_RANKS, at_least, counts_of, swapped
from any_table.game cimport Game, State, all_beneath, cut_of, rank_of
from any_table.worth cimport Worths, bonuses_of, worth_more_than
from common.bits cimport bit, pop_lowest
from common.budget cimport Budget
from pyramid.open_game cimport OpenGame, Row, begin_open_game, fewest_open_moves
from pyramid.layout cimport DECK_SIZE
from common.platform cimport count, first_index, u64

cdef struct Lengths:
    Game *game
    Worths *worths
    int target
    # The cards that the target cannot do without, and with them all that must be lifted to open them.
    u64 must_go
    u64 must_move
    # For each talon card, itself and those that come after it. Only one waste keeps them so.
    u64 onwards[DECK_SIZE]
    # Unless it is zeroed, it bounds the moves to a win.
    OpenGame open_game


cdef inline void begin_lengths(Lengths *lengths, Game *game, Worths *worths, int target) noexcept nogil:
    lengths.game, lengths.worths, lengths.target = game, worths, target
    lengths.must_go = 0 if target else game.needed
    if worths.counts:
        lengths.must_go = worth_more_than(worths.kinds, worths.of_kind, target)
        lengths.must_go |= worth_more_than(worths.rows, worths.bonuses, target)
    lengths.must_move = lengths.must_go | all_beneath(game, lengths.must_go & game.start.layout)
    cdef u64 later = 0
    cdef int at
    for at in reversed(range(game.start.size)):
        later |= bit(game.start.order[at])
        lengths.onwards[game.start.order[at]] = later


cdef inline u64 stock_of(Lengths *lengths, State *state) noexcept nogil:
    """It needs one waste."""
    cdef int cut = cut_of(lengths.game, state)
    return state.talon & lengths.onwards[state.order[cut]] if cut < state.size else 0


cdef inline int total_of(u64 counts) noexcept nogil:
    """The sum over all ranks."""
    return ((counts & LOWER_RANKS) + (counts >> 4 & LOWER_RANKS)) * (LOWER_RANKS // 15) >> 40 & 255


cdef inline u64 excess(u64 counts, u64 others) noexcept nogil:
    """For each rank, by how much its count is the greater, or 0."""
    return ((counts | 8 * EACH_RANK) - others) & 7 * EACH_RANK & at_least(counts, others)


cdef inline int most_removals(Game *game, u64 cards) noexcept nogil:
    cdef u64 counts = counts_of(cards)
    return count(cards & game.alone) + total_of(counts - excess(counts, swapped(counts))) // 2


cdef inline int cards_to_pass(Lengths *lengths, State *state, int removals) noexcept nogil:
    """How far into the stock a line must go: for the cards that it needs, their partners, and so many removals."""
    cdef Game *game = lengths.game
    cdef int at, card, cut = cut_of(game, state)
    cdef u64 cards = state.layout | state.talon | state.cell, wanted = swapped(counts_of(cards & lengths.must_go))
    cdef u64 useful = lengths.worths.useful if lengths.worths.counts else cards
    for at in reversed(range(cut, state.size)):
        card = state.order[at]
        cards ^= bit(card)
        if lengths.must_go >> card & 1 or count(cards >> (card & ~3) & 15) < <int>(wanted >> (card & ~3) & 15):
            return at + 1 - cut
        if lengths.target and most_removals(game, cards & useful) < removals:
            return at + 1 - cut
    return 0


cdef inline int forced_by_talon_pairs(Lengths *lengths, State *state, int removals) noexcept nogil:
    """The holds or draws that so many removals need, where too few partners lie elsewhere.

    With one playable top, two talon cards pair only through the cell. With two, so do two cards of the stock, unless
    one of them is turned first.
    """
    cdef Game *game = lengths.game
    if game.wastes > 1:
        return 0
    cdef bint has_two_tops = game.stock_playable and game.waste_playable
    cdef u64 cards = state.layout | state.talon | state.cell
    cdef u64 apart = stock_of(lengths, state) if has_two_tops else state.talon
    cdef u64 unpaired = excess(counts_of(apart), swapped(counts_of(cards ^ apart)))
    cdef int pairs = max(removals - count(cards & game.alone) - total_of(counts_of(cards) - unpaired) // 2, 0)
    return (pairs + game.draw - 1) // game.draw if has_two_tops else pairs


cdef inline int by_counting(Lengths *lengths, State *state, int left) noexcept nogil:
    """`left` is the score, or else the worth that is left."""
    cdef Game *game = lengths.game
    cdef Worths *worths = lengths.worths
    cdef int more = left - lengths.target, removals = (more + 1) // 2
    if worths.counts:
        more -= bonuses_of(worths, state.layout | state.cell)
        removals = (more + worths.per_removal - 1) // worths.per_removal if more > 0 else 0
    # A move lifts a king, or at the most one card of a rank and one of its partner.
    cdef u64 lifted = state.layout & lengths.must_move | (state.talon | state.cell) & lengths.must_go
    cdef u64 counts = counts_of(lifted)
    cdef int kings = count(lifted & game.alone)
    cdef int lifts = kings + total_of(counts + excess(swapped(counts), counts)) // 2
    cdef int per_draw = game.draw * game.wastes, to_pass = cards_to_pass(lengths, state, removals)
    # A card that only has to move may be held. Any other takes a removal.
    if not lifted & ~lengths.must_go:
        removals = max(removals, lifts)
    cdef int moves = max(lifts, removals + forced_by_talon_pairs(lengths, state, removals), 1)
    if not game.stock_playable:
        return moves + (to_pass + per_draw - 1) // per_draw
    if per_draw > 1 or lifted & state.talon:
        return moves
    # Each of those cards takes a move to leave the stock, and that move lifts one of the others at the most.
    return max(moves, kings + to_pass + max(count(lifted) - kings - to_pass + 1, 0) // 2)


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


cdef inline int held_rank(OpenGame *opened, State *state) noexcept nogil:
    return rank_of(first_index(state.cell)) if state.cell & opened.pyramid else 0


cdef inline int by_the_open_game(Game *game, OpenGame *opened, State *state) noexcept nogil:
    cdef int cut = cut_of(game, state), left = state.size - cut
    # Unless the stock is the end of the first one, every card has been turned.
    if left > opened.size or memcmp(state.order + cut, game.start.order + game.start.size - left, left):
        left = 0
    return fewest_open_moves(opened, state.layout & opened.pyramid, held_rank(opened, state))[opened.size - left]


cdef inline int fewest_moves(Lengths *lengths, State *state, int left) noexcept nogil:
    cdef int counted = by_counting(lengths, state, left)
    if not lengths.open_game.is_valued:
        return counted
    return max(counted, by_the_open_game(lengths.game, &lengths.open_game, state))
