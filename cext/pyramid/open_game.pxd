# A bound on the moves that a win takes. In the open game the stock is turned as in the real one, but every card that
# has been turned stays playable, as do the cards of a reserve.
#
# Each real move is a move here too, or changes nothing, so no real win is shorter. That holds on every table. A
# position here is only a shape, the rank in the cell and a count of the cards turned, so all of them can be valued:
# one shape at a time, for every count at once. A wide layout has too many shapes to value unless the search is long, so
# they are valued in instalments, which grow with the search's own work.
#
# With one card to a draw, the bound is within two or three moves of most wins, and saves nearly all of the proof that
# a win is the shortest. It knows nothing of a second pass.

from libc.limits cimport LLONG_MAX
from libc.string cimport memset

from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, Pool, drain, stops_at_node, take_from
from common.platform cimport count, first_index, u64
from common.table cimport Entry, Table, claim, clear, find
from pyramid.board cimport GROUPS, KING, key_with
from pyramid.layout cimport DECK_SIZE

cdef enum:
    NEVER = 255
    # Rows are worked on in whole blocks, which compilers turn into vector instructions.
    BLOCK = 16
    WIDEST_ROW = 64
    COPIES = 4
    # So many shapes count as one node.
    ROWS_A_NODE = 8

# A byte for each count of the stock's cards that have been turned.
ctypedef unsigned char *Row

# A card is a bit, in whatever order the search has them.
cdef struct OpenGame:
    Budget *budget
    bint stock_playable
    bint cover_pairs
    bint has_cell
    int per_draw
    # The cards of the layout that must go. For each card: its rank, and the cards that lie on it.
    u64 pyramid
    unsigned char rank[DECK_SIZE]
    u64 covers[DECK_SIZE]
    # The ranks of the stock from its top, and how many other cards of each rank there are outside the pyramid.
    int size
    unsigned char stock[DECK_SIZE]
    unsigned char at_hand[KING + 1]
    # `begin_open_game` works out the rest.
    int width
    u64 covered[DECK_SIZE]
    u64 of_rank[KING + 1]
    # How many cards must be turned before so many of a rank are playable, or NEVER.
    unsigned char turned_for[KING + 1][COPIES + 1]
    # For each rank, 0 where its partner is playable and otherwise NEVER: among the cards turned, and on the stock.
    unsigned char if_turned[KING + 1][WIDEST_ROW]
    unsigned char if_on_top[KING + 1][WIDEST_ROW]
    unsigned char zeros[WIDEST_ROW + 1]
    unsigned char lost[WIDEST_ROW + 1]
    # Once every shape that the start leads to has its row, the bound can be used.
    bint is_valued
    long long rows_left
    Table rows
    Pool pool


cdef inline void begin_open_game(OpenGame *game) noexcept nogil:
    """For a zeroed OpenGame whose first fields have been set."""
    cdef int card, rank, turned, copies
    cdef u64 covers, rest = game.pyramid
    while rest:
        card = first_index(pop_lowest(&rest))
        game.of_rank[game.rank[card]] |= bit(card)
        covers = game.covers[card] & game.pyramid
        while covers:
            game.covered[first_index(pop_lowest(&covers))] |= bit(card)
    game.width = (game.size // BLOCK + 1) * BLOCK
    memset(game.lost, NEVER, sizeof(game.lost))
    memset(game.turned_for, NEVER, sizeof(game.turned_for))
    memset(game.if_on_top, NEVER, sizeof(game.if_on_top))
    for rank in range(1, KING):
        copies = game.at_hand[rank]
        memset(game.turned_for[rank], 0, copies + 1)
        for turned in range(game.size):
            if game.stock[turned] == rank:
                copies += 1
                game.turned_for[rank][copies] = turned + 1
                game.if_on_top[KING - rank][turned] = 0 if game.stock_playable else NEVER
        memset(game.if_turned[KING - rank], NEVER, min(game.turned_for[rank][1], WIDEST_ROW))


cdef inline void clear_open_game(OpenGame *game) noexcept nogil:
    if game.budget:
        clear(&game.rows, game.budget)
        drain(game.budget, &game.pool)


cdef inline int fewest_turned(OpenGame *game, u64 shape, int held) noexcept nogil:
    """Where more of a rank has gone than of its partner, as many partners came from outside the pyramid."""
    cdef int rank, more, fewest = 0
    for rank in range(1, GROUPS + 1):
        more = count(game.of_rank[rank] & ~shape) - count(game.of_rank[KING - rank] & ~shape)
        more += (held == KING - rank) - (held == rank)
        fewest = max(fewest, game.turned_for[KING - rank][more] if more > 0 else game.turned_for[rank][-more])
    return fewest


cdef inline u64 freed_by(OpenGame *game, u64 shape, u64 cards) noexcept nogil:
    """The cards that these are the last to cover."""
    cdef u64 card, uppers = 0, freed = 0
    shape &= ~cards
    while cards:
        uppers |= game.covered[first_index(pop_lowest(&cards))] & shape
    while uppers:
        card = pop_lowest(&uppers)
        freed |= 0 if game.covers[first_index(card)] & shape else card
    return freed


cdef inline void take_least(OpenGame *game, Row least, Row after, Row unless) noexcept nogil:
    cdef int turned
    for turned in range(game.width):
        least[turned] = min(least[turned], <unsigned char>(after[turned] | unless[turned]))


cdef inline Row row_without(OpenGame *game, u64 shape, u64 opened, u64 cards, int held) noexcept nogil:
    return row_of(game, shape ^ cards, opened & ~cards | freed_by(game, shape, cards), held)


cdef inline void try_the_talon(OpenGame *game, Row least, Row after, int rank) noexcept nogil:
    take_least(game, least, after, game.if_turned[rank])
    take_least(game, least, after + 1, game.if_on_top[rank])


cdef inline void try_cards(OpenGame *game, Row least, u64 shape, u64 opened, int held) noexcept nogil:
    """Lowers `least` to the moves that are left after each removal and each hold."""
    cdef u64 card, others, rest = opened
    cdef int rank
    if held:
        try_the_talon(game, least, row_of(game, shape, opened, 0), held)
    while rest:
        card = pop_lowest(&rest)
        rank = game.rank[first_index(card)]
        try_the_talon(game, least, row_without(game, shape, opened, card, held), rank)
        if held + rank == KING or game.has_cell and not held:
            take_least(game, least, row_without(game, shape, opened, card, 0 if held else rank), game.zeros)
        others = (rest | freed_by(game, shape, card) if game.cover_pairs else rest) & game.of_rank[KING - rank]
        while others:
            take_least(game, least, row_without(game, shape, opened, card | pop_lowest(&others), held), game.zeros)


cdef inline Row row_of(OpenGame *game, u64 shape, u64 opened, int held) noexcept nogil:
    """The fewest moves that win, or NEVER. Once the instalment or the budget is spent, they are all 0."""
    cdef Entry *entry = find(&game.rows, ~key_with(shape, held))
    if entry:
        return <Row><size_t>entry.value
    cdef int turned, fewest = fewest_turned(game, shape, held)
    if fewest == NEVER:
        return game.lost
    game.rows_left -= 1
    if game.rows_left < 0 or game.budget.stop or game.rows_left % ROWS_A_NODE == 0 and stops_at_node(game.budget):
        return game.zeros
    cdef unsigned char least[WIDEST_ROW]
    cdef unsigned char best
    memset(least, NEVER, WIDEST_ROW)
    # A king has to go, and costs one move whenever it does.
    cdef u64 kings = opened & game.of_rank[KING]
    if kings:
        take_least(game, least, row_without(game, shape, opened, pop_lowest(&kings), held), game.zeros)
    else:
        try_cards(game, least, shape, opened, held)
    cdef Row row = <Row>take_from(game.budget, &game.pool, game.width + 8) if game.rows_left >= 0 else NULL
    entry = claim(&game.rows, game.budget, ~key_with(shape, held)) if row else NULL
    if not entry:
        return game.zeros
    entry.value = <size_t>row
    memset(row, NEVER, game.width + 1)
    if not (shape or held):
        memset(row + fewest, 0, game.size + 1 - fewest)
        return row
    for turned in range(game.size, fewest - 1, -1):
        best = min(least[turned], row[min(turned + game.per_draw, game.size)])
        # The stock's top may also go in some other way, which here is only to turn it.
        best = min(best, row[turned + 1]) if game.stock_playable else best
        row[turned] = best + (best != NEVER)
    return row


cdef inline Row fewest_open_moves(OpenGame *game, u64 shape, int held) noexcept nogil:
    """For what is left of the pyramid, and the rank of its card in the cell or else 0."""
    cdef Entry *entry = find(&game.rows, ~key_with(shape, held))
    if entry:
        return <Row><size_t>entry.value
    cdef u64 card, opened = 0, rest = shape
    while rest:
        card = pop_lowest(&rest)
        opened |= 0 if game.covers[first_index(card)] & shape else card
    return row_of(game, shape, opened, held)


cdef inline void value_more_shapes(OpenGame *game, int held, long long nodes) noexcept nogil:
    """One instalment, of so many nodes. `held` is the start's, as for `fewest_open_moves`."""
    if not game.budget or game.is_valued:
        return
    game.rows_left = ROWS_A_NODE * nodes
    fewest_open_moves(game, game.pyramid, held)
    game.is_valued, game.rows_left = game.rows_left >= 0, LLONG_MAX
