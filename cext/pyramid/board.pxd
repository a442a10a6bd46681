# A Pyramid position in one 64-bit word, with a bit for each card still in play, at its place in the deal.
#
# The layout comes first, and then the talon: the waste and the stock together, whose order play never changes as long
# as there is one waste and no cell. The rest of a position is the cut, which is the number of cards in the waste, and
# the number of recycles left. No card uses the top twelve bits, so keys put small numbers there and cannot collide.
#
# So a move is an exclusive or, and a position is its own key.

from libc.string cimport memcpy, memset

from common.bits cimport bit, pop_lowest
from common.platform cimport count, first_index, require, u64
from pyramid.layout cimport DECK_SIZE, Layout, looked_up

cdef extern from * nogil:
    const u64 CARDS "(((uint64_t)1 << 52) - 1)"

cdef enum:
    KING = 13
    # A group is a rank from 1 to 6 together with its partner rank.
    GROUPS = 6
    # A group has 4 x 4 pairs, and there are 4 kings.
    MOST_REMOVALS = GROUPS * 16 + 4
    # Each talon card needs one recycle at the most, so more than the talon has cards are as good as unlimited.
    UNLIMITED = DECK_SIZE

cdef struct State:
    u64 cards
    int cut
    int recycles

cdef struct Game:
    int draw
    bint stock_playable
    bint waste_playable
    bint cover_pairs
    const Layout *layout
    # The places of the layout and of the talon, and the cards that count in the score.
    u64 slots
    u64 talon
    u64 goal
    # The slots that the goal needs. Any others are a reserve, which lies apart from them.
    u64 pyramid
    State start
    # The cuts that whole draws reach from the start of a pass: bit n * draw, for every n.
    u64 packets
    u64 of_rank[KING + 1]
    unsigned char rank[64]


cdef inline u64 key_with(u64 cards, u64 more) noexcept nogil:
    require((cards & ~CARDS | more >> 64 - DECK_SIZE) == 0, "a key borrows only spare bits")
    return cards | more << DECK_SIZE


cdef inline void set_draw(Game *game, int draw) noexcept nogil:
    game.draw, game.packets = draw, (bit(60) - 1) // (bit(draw) - 1)


cdef inline void set_rules(Game *game, const Layout *layout, int draw, bint stock_playable, bint waste_playable,
                           bint cover_pairs, u64 needed) noexcept nogil:
    """`needed` has a bit for each place that the goal needs."""
    set_draw(game, draw)
    game.cover_pairs, game.layout = cover_pairs, layout
    game.stock_playable, game.waste_playable = stock_playable, waste_playable
    game.slots, game.talon = layout.slots, CARDS ^ layout.slots
    game.goal, game.pyramid = needed, needed & layout.slots


cdef inline void set_start(Game *game, u64 remaining, int cut, int recycles) noexcept nogil:
    game.start = State(remaining, cut, UNLIMITED if recycles > count(game.talon) else recycles)


cdef inline void lay_out(Game *game, const unsigned char *ranks) noexcept nogil:
    cdef int place
    memset(game.of_rank, 0, sizeof(game.of_rank))
    memcpy(game.rank, ranks, DECK_SIZE)
    for place in range(DECK_SIZE):
        require(1 <= ranks[place] <= KING, "a card has a rank")
        game.of_rank[ranks[place]] |= bit(place)


cdef inline u64 beneath(Game *game, u64 cards) noexcept nogil:
    """The cards that must go before the lowest of `cards` is open; none for no cards."""
    return game.layout.beneath[first_index(cards | bit(63))]


cdef inline u64 above(Game *game, u64 card) noexcept nogil:
    """The cards that wait for this one."""
    return game.layout.above[first_index(card)]


cdef inline u64 never_with(Game *game, u64 card) noexcept nogil:
    """The cards of the layout that this one can never pair with."""
    return game.layout.apart[first_index(card)]


cdef inline u64 open_cards(Game *game, u64 cards) noexcept nogil:
    return cards & game.slots & ~looked_up(game.layout.under, cards & game.slots)


cdef inline u64 topmost(Game *game, u64 cards) noexcept nogil:
    """Of cards of the layout, those that cover no other, and so may be the last to go."""
    return cards & ~looked_up(game.layout.over, cards)


cdef inline u64 without_open_kings(Game *game, u64 cards) noexcept nogil:
    # A king of the layout helps no other move and only blocks, so taking it at once is never worse.
    cdef u64 kings = cards & game.slots & game.of_rank[KING]
    while kings:
        kings = open_cards(game, cards) & game.of_rank[KING]
        cards ^= kings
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


cdef inline int list_pyramid_pairs(Game *game, u64 cards, u64 opened, u64 *pairs) noexcept nogil:
    """Writes each pair within the layout that may go now, and returns how many there are."""
    cdef int found = 0
    cdef u64 card, others, rest = opened
    while rest:
        card = pop_lowest(&rest)
        others = rest & partners(game, card)
        while others:
            pairs[found] = card | pop_lowest(&others)
            found += 1
    rest = cards & looked_up(game.layout.under, opened) if game.cover_pairs else 0
    while rest:
        card = pop_lowest(&rest)
        others = cards & game.layout.covers[first_index(card)]
        if others & opened & partners(game, card) and count(others) == 1:
            pairs[found] = card | others
            found += 1
    return found
