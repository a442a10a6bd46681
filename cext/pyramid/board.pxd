# A Pyramid position in one 64-bit word, a bit for each card still in play.
#
#     bit  0    P t t t t t t t      P  the pyramid, a row to a byte, so a card's covers are 8 and 9 bits up
#     bit  8    P P t t t t t t      t  the talon (waste, then stock) in dealt order, which play never changes
#     bit 16    P P P t t t t t      .  free
#     bit 24    P P P P t t t t
#     bit 32    P P P P P t t .      The rest of a position is the cut, which is the number of cards in the waste,
#     bit 40    P P P P P P . .      and the number of recycles left.
#     bit 48    P P P P P P P .
#     bit 56    . . . . . . . .      No card uses the top byte, so keys put small numbers there and cannot collide.

from libc.string cimport memset

from common.bits cimport bit, pop_lowest
from common.platform cimport count, first_index, require, select, u64

cdef extern from * nogil:
    """
    #define PYRAMID_ROW(row) ((((uint64_t)2 << (row)) - 1) << 8 * (row))
    #define PYRAMID_BITS (PYRAMID_ROW(0) | PYRAMID_ROW(1) | PYRAMID_ROW(2) | PYRAMID_ROW(3) | PYRAMID_ROW(4) | \\
                          PYRAMID_ROW(5) | PYRAMID_ROW(6))
    """
    const u64 PYRAMID "PYRAMID_BITS"
    const u64 APEX "PYRAMID_ROW(0)"
    # The lowest bits that the pyramid leaves, as many as the talon has cards.
    const u64 TALON "(~PYRAMID_BITS & (((uint64_t)1 << 39) - 1))"
    const u64 CARDS "(PYRAMID_BITS | (((uint64_t)1 << 39) - 1))"
    # The pyramid turned about, with its apex at bit 63.
    const u64 HANGING "((uint64_t)0x80C0E0F0F8FCFE00)"

cdef enum:
    DECK_SIZE = 52
    ROWS = 7
    PYRAMID_SIZE = ROWS * (ROWS + 1) // 2
    TALON_SIZE = DECK_SIZE - PYRAMID_SIZE
    KING = 13
    # A group is a rank from 1 to 6 together with its partner rank.
    GROUPS = 6
    KEY_SHIFT = 8 * ROWS
    # A group has 4 x 4 pairs, and there are 4 kings.
    MOST_REMOVALS = GROUPS * 16 + 4
    # Each talon card needs one recycle at the most, so more than that are as good as unlimited.
    UNLIMITED = TALON_SIZE + 1

cdef struct State:
    u64 cards
    int cut
    int recycles

# A solver.pyramid._search.native.Setup: all of a position but its ranks.
cdef struct Setup:
    int draw
    bint stock_playable
    bint waste_playable
    bint cover_pairs
    # These two have a bit for each place of the deal.
    u64 needed
    u64 remaining
    int cut
    int recycles

cdef struct Game:
    int draw
    bint stock_playable
    bint waste_playable
    bint cover_pairs
    # The cards that count in the score.
    u64 goal
    State start
    # The cuts that whole draws reach from the start of a pass: bit n * draw, for every n.
    u64 packets
    u64 of_rank[KING + 1]
    unsigned char rank[64]


cdef inline u64 key_with(u64 cards, u64 their_bits, u64 more) noexcept nogil:
    """A key of some cards, which lie within `their_bits`, and of `more`, which borrows only other bits."""
    require(not (cards & ~their_bits | more & their_bits), "a key borrows only spare bits")
    return cards | more


cdef inline u64 cards_at(u64 places) noexcept nogil:
    return select(places, PYRAMID) | select(places >> PYRAMID_SIZE, TALON)


cdef inline void set_draw(Game *game, int draw) noexcept nogil:
    cdef int packet
    game.draw, game.packets = draw, 0
    for packet in range(TALON_SIZE // draw + 1):
        game.packets |= bit(packet * draw)


cdef inline void set_up(Game *game, Setup *setup) noexcept nogil:
    require((count(PYRAMID) == PYRAMID_SIZE) & (count(TALON) == TALON_SIZE), "every card has a bit")
    require(not CARDS >> KEY_SHIFT, "no card lies in the top byte")
    memset(game, 0, sizeof(Game))
    set_draw(game, setup.draw)
    game.cover_pairs = setup.cover_pairs
    game.stock_playable, game.waste_playable = setup.stock_playable, setup.waste_playable
    game.goal = cards_at(setup.needed)
    game.start = State(cards_at(setup.remaining), setup.cut, min(setup.recycles, UNLIMITED))


cdef inline void lay_out(Game *game, const unsigned char *ranks) noexcept nogil:
    memset(game.of_rank, 0, sizeof(game.of_rank))
    lay_out_in(game, PYRAMID, ranks)
    lay_out_in(game, TALON, ranks + PYRAMID_SIZE)


cdef inline void lay_out_in(Game *game, u64 slots, const unsigned char *ranks) noexcept nogil:
    while slots:
        require(1 <= ranks[0] <= KING, "a card has a rank")
        game.rank[first_index(slots)] = ranks[0]
        game.of_rank[ranks[0]] |= pop_lowest(&slots)
        ranks += 1


cdef inline int read_game(Game *game, bytes ranks, Setup setup) except -1:
    require(len(ranks) == DECK_SIZE, "a deal has every card")
    set_up(game, &setup)
    lay_out(game, ranks)
    return 0


cdef inline u64 beneath(u64 card) noexcept nogil:
    """The cards that must go before this one is open."""
    # Multiplying moves the shape of the pyramid, less its apex, to this card.
    return card * (PYRAMID - APEX) & PYRAMID


cdef inline u64 above(u64 card) noexcept nogil:
    """The cards that wait for this one."""
    return (HANGING >> 63 - first_index(card) ^ card) & PYRAMID


cdef inline u64 never_with(Game *game, u64 card) noexcept nogil:
    """The pyramid cards that this one can never pair with."""
    cdef u64 touching = card << 8 | card << 9 | card >> 8 | card >> 9
    return (beneath(card) | above(card)) & ~(touching if game.cover_pairs else 0)


cdef inline int place_of(u64 card) noexcept nogil:
    """The card's place in the deal."""
    if card & PYRAMID:
        return count(PYRAMID & (card - 1))
    return PYRAMID_SIZE + count(TALON & (card - 1))


cdef inline u64 open_cards(u64 cards) noexcept nogil:
    cdef u64 pyramid = cards & PYRAMID
    return pyramid & ~(pyramid >> 8 | pyramid >> 9)


cdef inline u64 without_open_kings(Game *game, u64 cards) noexcept nogil:
    # A pyramid king helps no other move and blocks two cards, so taking it at once is never worse.
    cdef u64 kings = open_cards(cards) & game.of_rank[KING]
    while kings:
        cards ^= kings
        kings = open_cards(cards) & game.of_rank[KING]
    return cards


cdef inline int rank_of(Game *game, u64 cards) noexcept nogil:
    """The rank of the lowest of `cards`."""
    return game.rank[first_index(cards)]


cdef inline u64 partners(Game *game, u64 cards) noexcept nogil:
    """The cards that add up to 13 with the lowest of `cards`."""
    return game.of_rank[KING - rank_of(game, cards)]


cdef inline int score(Game *game, u64 cards) noexcept nogil:
    return count(cards & game.goal)


cdef inline bint talon_pairs_allowed(Game *game) noexcept nogil:
    return game.stock_playable and game.waste_playable


cdef inline u64 half_covered(Game *game, u64 cards, u64 opened) noexcept nogil:
    """Under cover_pairs, the pyramid cards whose only cover is open."""
    if not game.cover_pairs:
        return 0
    cdef u64 pyramid = cards & PYRAMID
    return pyramid & (pyramid >> 8 ^ pyramid >> 9) & (opened >> 8 | opened >> 9)


cdef inline int list_pyramid_pairs(Game *game, u64 cards, u64 opened, u64 *pairs) noexcept nogil:
    """Writes each pair within the pyramid that may go now, and returns how many there are."""
    cdef int found = 0
    cdef u64 card, others, rest = opened
    while rest:
        card = pop_lowest(&rest)
        others = rest & partners(game, card)
        while others:
            pairs[found] = card | pop_lowest(&others)
            found += 1
    rest = half_covered(game, cards, opened)
    while rest:
        card = pop_lowest(&rest)
        others = opened & (card << 8 | card << 9) & partners(game, card)
        if others:
            pairs[found] = card | others
            found += 1
    return found
