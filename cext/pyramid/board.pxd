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

from common.bits cimport bit, count, first_index, lowest, u64

cdef extern from * nogil:
    const u64 PYRAMID "((uint64_t)0x007F3F1F0F070301)"
    const u64 TALON "((uint64_t)0x00000060F0F8FCFE)"

cdef enum:
    DECK_SIZE = 52
    PYRAMID_SIZE = 28
    BASE_SIZE = 7
    TALON_SIZE = 24
    KING = 13
    # A group is a rank from 1 to 6 together with its partner rank.
    GROUPS = 6
    KEY_SHIFT = 56
    # A group has 4 x 4 pairs, and there are 4 kings.
    MOST_REMOVALS = GROUPS * 16 + 4
    # Each talon card needs one recycle at the most, so more than that are as good as unlimited.
    UNLIMITED = TALON_SIZE + 1

cdef struct State:
    u64 cards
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
    # Bit n * draw, for every n.
    u64 packets
    # For each pyramid bit, the cards that must go before it is open, and those that it may never pair with.
    u64 beneath[KEY_SHIFT]
    u64 never_with[KEY_SHIFT]
    u64 of_rank[KING + 1]
    unsigned char rank[64]
    unsigned char bit_of_place[DECK_SIZE]


cdef inline int read_setup(Game *game, tuple setup) except -1:
    """Takes all but the ranks from a solver.pyramid._search.encoding.Setup."""
    cdef u64 remaining, covers, slots = PYRAMID
    cdef int place, index
    memset(game, 0, sizeof(Game))
    (game.draw, game.stock_playable, game.waste_playable, game.cover_pairs, clear_all,
     remaining, game.start.cut, recycles) = setup
    game.goal = PYRAMID | TALON if clear_all else PYRAMID
    game.start.recycles = UNLIMITED if recycles is None or recycles > UNLIMITED else recycles
    for place in range(DECK_SIZE):
        if place == PYRAMID_SIZE:
            slots = TALON
        game.bit_of_place[place] = first_index(slots)
        if remaining >> place & 1:
            game.start.cards |= lowest(slots)
        slots &= slots - 1
        if place % game.draw == 0:
            game.packets |= bit(place)
    for place in reversed(range(PYRAMID_SIZE - BASE_SIZE)):
        index = game.bit_of_place[place]
        covers = bit(index + 8) | bit(index + 9)
        game.beneath[index] = covers | game.beneath[index + 8] | game.beneath[index + 9]
        game.never_with[index] = game.beneath[index] ^ covers if game.cover_pairs else game.beneath[index]
        covers = game.never_with[index]
        while covers:
            game.never_with[first_index(covers)] |= bit(index)
            covers &= covers - 1
    return 0


cdef inline void lay_out(Game *game, const unsigned char *ranks) noexcept nogil:
    cdef int place
    memset(game.of_rank, 0, sizeof(game.of_rank))
    for place in range(DECK_SIZE):
        game.rank[game.bit_of_place[place]] = ranks[place]
        game.of_rank[ranks[place]] |= bit(game.bit_of_place[place])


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
        card = lowest(rest)
        rest ^= card
        others = rest & partners(game, card)
        while others:
            pairs[found] = card | lowest(others)
            found += 1
            others &= others - 1
    rest = half_covered(game, cards, opened)
    while rest:
        card = lowest(rest)
        rest ^= card
        others = opened & (card << 8 | card << 9) & partners(game, card)
        if others:
            pairs[found] = card | others
            found += 1
    return found
