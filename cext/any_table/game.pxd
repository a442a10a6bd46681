# A position on any table, and its moves.
#
# A set of cards is a word with a byte for each group: four bits for its lower rank, and four for the partner rank. The
# kings come last. So a card is a bit, and where it lies is looked up.
#
# A cell or a second waste lets talon cards change their order, so the order is part of the position. A waste that can
# never be played again is forgotten, which makes many positions one.

from libc.string cimport memcpy, memmove, memset

from common.bits cimport bit, highest, lowest, pop_lowest
from common.platform cimport count, first_index, require, u64
from pyramid.board cimport GROUPS, KING
from pyramid.layout cimport DECK_SIZE

cdef extern from * nogil:
    # A move is the set of its cards. This marks one that puts its card in the cell.
    const u64 HOLD "((uint64_t)1 << 63)"
    const u64 KINGS "((uint64_t)15 << 48)"

cdef enum:
    MOST_WASTES = 3
    # solver.pyramid._search.any_table has this number too.
    UNLIMITED_RECYCLES = 1 << 30
    # The numbers after the last place stand for these in a line of play, as in pyramid/line.pxd.
    DRAW_CODE = DECK_SIZE
    RECYCLE_CODE = DECK_SIZE + 1
    HOLD_CODE = DECK_SIZE + 2

cdef struct State:
    u64 layout
    # The cards of the layout that nothing covers.
    u64 opened
    u64 talon
    u64 cell
    int recycles
    # Waste cards that can never be played again are forgotten. This counts those of them that the goal needs.
    unsigned char buried
    # `order` has the talon's `size` cards: each waste from its bottom, up to its place in `ends`, and then the stock.
    unsigned char size
    unsigned char ends[MOST_WASTES]
    unsigned char order[DECK_SIZE]

cdef struct Game:
    int draw
    int wastes
    bint stock_playable
    bint waste_playable
    bint cover_pairs
    bint has_cell
    bint needs_talon
    # The cards that count in the score.
    u64 needed
    # The cards that may go alone: the kings, and in a relaxation many more.
    u64 alone
    # In the eased game, the cards that may go alone and may also pair.
    u64 eased
    # Whether a waste that can never be played again is still kept, since it matters which cards lie in it.
    bint keeps_waste
    # In a relaxation, talon cards that are always playable. They are in no position's `order`.
    u64 at_hand
    # For each card: the cards that lie on it, those that it lies on, and its place in the deal.
    u64 covers[DECK_SIZE]
    u64 covered[DECK_SIZE]
    unsigned char place[DECK_SIZE]
    State start


cdef inline int read_game(Game *game, bytes deal, dict setup) except -1:
    """`deal` has the 52 ranks, and `setup` is a solver.pyramid._search.any_table.TableSetup."""
    cdef unsigned char cards[DECK_SIZE]
    cdef unsigned char copies[KING + 1]
    cdef int place, rank, cover, waste
    cdef u64 needed = setup["needed"], in_layout = setup["in_layout"], card
    cdef State *start = &game.start
    memset(game, 0, sizeof(Game))
    memset(copies, 0, sizeof(copies))
    game.draw, game.wastes, game.has_cell = setup["draw"], len(setup["waste_ends"]), setup["has_cell"]
    game.stock_playable, game.waste_playable = setup["stock_playable"], setup["waste_playable"]
    game.cover_pairs, game.needs_talon, game.alone = setup["cover_pairs"], count(needed) == DECK_SIZE, KINGS
    for place in range(DECK_SIZE):
        rank = deal[place]
        require((1 <= rank <= KING) & (copies[rank] < 4), "a deal has four cards of each rank")
        cards[place] = copies[rank] + (8 * GROUPS if rank == KING else 8 * rank - 8 if rank <= GROUPS
                                       else 8 * (KING - rank) - 4)
        copies[rank] += 1
        game.place[cards[place]] = place
        game.needed |= (needed >> place & 1) << cards[place]
        start.layout |= (in_layout >> place & 1) << cards[place]
    for place, cover in setup["covers"]:
        game.covers[cards[place]] |= bit(cards[cover])
        game.covered[cards[cover]] |= bit(cards[place])
    for place in range(DECK_SIZE):
        card = bit(cards[place]) & start.layout
        start.opened |= 0 if game.covers[cards[place]] & start.layout else card
    for place in <bytes>setup["talon"]:
        start.order[start.size] = cards[place]
        start.talon |= bit(cards[place])
        start.size += 1
    for waste in range(game.wastes):
        start.ends[waste] = setup["waste_ends"][waste]
    if setup["cell"] is not None:
        start.cell = bit(cards[<int>setup["cell"]])
    start.recycles = setup["recycles"]
    game.keeps_waste = setup["keeps_waste"]
    bury_dead_waste(game, start)
    return 0


cdef inline u64 cards_at(Game *game, u64 places) noexcept nogil:
    cdef u64 cards = 0
    cdef int card
    for card in range(DECK_SIZE):
        cards |= (places >> game.place[card] & 1) << card
    return cards


cdef inline u64 dead_waste(Game *game, State *state) noexcept nogil:
    cdef u64 cards = 0
    cdef int at
    for at in range(0 if state.recycles or game.waste_playable else state.ends[0]):
        cards |= bit(state.order[at])
    return cards


cdef inline u64 partners(u64 card) noexcept nogil:
    return <u64>15 << (first_index(card) & ~3 ^ 4)


cdef inline int rank_of(int card) noexcept nogil:
    """For the index of a card's bit."""
    return KING if card >= 8 * GROUPS else KING - 1 - card // 8 if card & 4 else 1 + card // 8


cdef inline int score(Game *game, State *state) noexcept nogil:
    return count((state.layout | state.talon | state.cell) & game.needed) + state.buried


cdef inline int cut_of(Game *game, State *state) noexcept nogil:
    return state.ends[game.wastes - 1]


cdef inline u64 waste_tops(Game *game, State *state) noexcept nogil:
    """Those that are playable."""
    cdef u64 tops = 0
    cdef int waste, start = 0
    for waste in range(game.wastes if game.waste_playable else 0):
        if state.ends[waste] > start:
            start = state.ends[waste]
            tops |= bit(state.order[start - 1])
    return tops


cdef inline u64 playable_tops(Game *game, State *state) noexcept nogil:
    cdef int cut = cut_of(game, state)
    return waste_tops(game, state) | (bit(state.order[cut]) if game.stock_playable and cut < state.size else 0)


cdef inline u64 opened_by(Game *game, u64 layout, u64 card) noexcept nogil:
    """The cards that are open once this one has left the layout."""
    cdef u64 upper, opened = 0, rest = game.covered[first_index(card)] & layout
    while rest:
        upper = pop_lowest(&rest)
        opened |= 0 if game.covers[first_index(upper)] & layout & ~card else upper
    return opened


cdef inline u64 all_beneath(Game *game, u64 card) noexcept nogil:
    cdef u64 covers, found = 0, rest = card
    while rest:
        covers = game.covers[first_index(pop_lowest(&rest))] & ~found
        found, rest = found | covers, rest | covers
    return found


cdef inline void lift_from_layout(Game *game, u64 *layout, u64 *opened, u64 cards) noexcept nogil:
    cdef u64 card
    while cards:
        card = pop_lowest(&cards)
        layout[0] ^= card
        opened[0] = (opened[0] | opened_by(game, layout[0], card)) & layout[0]


cdef inline void lift_from_talon(Game *game, State *state, u64 card) noexcept nogil:
    cdef int waste, at = min(cut_of(game, state), state.size - 1)
    while state.order[at] != first_index(card):
        at -= 1
    state.talon ^= card
    state.size -= 1
    memmove(state.order + at, state.order + at + 1, state.size - at)
    for waste in range(game.wastes):
        state.ends[waste] -= at < state.ends[waste]


cdef inline void play(Game *game, State *state, u64 move) noexcept nogil:
    cdef u64 from_talon = move & state.talon & ~game.at_hand
    state.talon &= ~(move & game.at_hand)
    lift_from_layout(game, &state.layout, &state.opened, move & state.layout)
    while from_talon:
        lift_from_talon(game, state, pop_lowest(&from_talon))
    state.cell = move ^ HOLD if move & HOLD else state.cell & ~move


cdef inline void bury_dead_waste(Game *game, State *state) noexcept nogil:
    if state.recycles or game.waste_playable or game.keeps_waste:
        return
    cdef int at, dead = state.ends[0]
    for at in range(dead):
        state.talon ^= bit(state.order[at])
    state.size -= dead
    state.buried += dead * game.needs_talon
    state.ends[0] = 0
    memmove(state.order, state.order + dead, state.size)


cdef inline void turn_onto(Game *game, State *state, int waste) noexcept nogil:
    cdef int later, cut = cut_of(game, state), end = state.ends[waste]
    cdef unsigned char card = state.order[cut]
    memmove(state.order + end + 1, state.order + end, cut - end)
    state.order[end] = card
    for later in range(MOST_WASTES):
        state.ends[later] += waste <= later < game.wastes


cdef inline void recycle(Game *game, State *state) noexcept nogil:
    cdef unsigned char wastes[DECK_SIZE]
    cdef int waste, start
    memcpy(wastes, state.order, DECK_SIZE)
    for waste in reversed(range(game.wastes)):
        start = state.ends[waste - 1] if waste else 0
        memcpy(state.order + state.size - state.ends[waste], wastes + start, state.ends[waste] - start)
        state.ends[waste] = 0
    state.recycles -= state.recycles != UNLIMITED_RECYCLES


cdef inline int advance(Game *game, State *state) noexcept nogil:
    """Draws, or else recycles. Returns the code of that move, or 0 if neither is legal."""
    cdef int waste, left = state.size - cut_of(game, state)
    if not left:
        if not (state.size and state.recycles):
            return 0
        recycle(game, state)
        return RECYCLE_CODE
    if game.wastes == 1:
        state.ends[0] += min(game.draw, left)
        bury_dead_waste(game, state)
    else:
        for waste in range(min(game.wastes, left)):
            turn_onto(game, state, waste)
    return DRAW_CODE


cdef inline int list_removals(Game *game, u64 firsts, u64 others, u64 *moves) noexcept nogil:
    """Writes each removal that takes one of `firsts`: alone, with another of them, or with one of `others`."""
    cdef u64 card, matches
    cdef int total = 0
    while firsts:
        card = pop_lowest(&firsts)
        if card & game.alone:
            moves[total] = card
            total += 1
            continue
        matches = (firsts | others) & partners(card)
        # Two cards that may each go alone need not pair.
        if card & game.eased:
            matches &= ~game.eased
        while matches:
            moves[total] = card | pop_lowest(&matches)
            total += 1
    return total


cdef inline int list_layout_removals(Game *game, u64 layout, u64 opened, u64 cell, u64 *moves) noexcept nogil:
    """Those that take no talon card."""
    cdef int total = list_removals(game, opened | cell, 0, moves)
    cdef u64 card, uppers
    while opened and game.cover_pairs:
        card = pop_lowest(&opened)
        uppers = opened_by(game, layout, card) & partners(card)
        while uppers:
            moves[total] = card | pop_lowest(&uppers)
            total += 1
    return total


cdef inline int list_alone(u64 cards, u64 *moves) noexcept nogil:
    cdef int total = 0
    while cards:
        moves[total] = pop_lowest(&cards)
        total += 1
    return total


cdef inline int list_pairs_at_hand(u64 playable, u64 at_hand, u64 *moves) noexcept nogil:
    """Cards of one rank that are always playable are all alike, so the first will do."""
    cdef u64 card
    cdef int total = 0
    while playable and at_hand:
        card = pop_lowest(&playable)
        moves[total] = card | lowest(at_hand & partners(card))
        total += moves[total] != card
    return total


cdef inline bint talon_pairs_allowed(Game *game) noexcept nogil:
    """Two talon cards pair only if two tops are playable, or one can wait in the cell."""
    return game.wastes > 1 or game.has_cell or game.stock_playable and game.waste_playable


cdef inline int list_holds(Game *game, u64 cell, u64 cards, u64 *moves) noexcept nogil:
    cdef int total = 0
    while cards and game.has_cell and not cell:
        moves[total] = HOLD | pop_lowest(&cards)
        total += 1
    return total


cdef inline u64 worth_holding(Game *game, u64 layout, u64 opened) noexcept nogil:
    """An open card is as playable as a held one. So a hold can wait until it opens a card, or allows a cover pair."""
    cdef u64 card, found = 0
    while opened and game.has_cell:
        card = pop_lowest(&opened)
        if game.covered[first_index(card)] & layout if game.cover_pairs else opened_by(game, layout, card):
            found |= card
    return found


cdef inline int write_moves(Game *game, State *state, bytearray line, int advances, u64 move) except -1:
    """Plays so many draws or recycles and then the move, and adds two bytes for each to the line."""
    for _ in range(advances):
        line.extend([advance(game, state)] * 2)
    line.append(game.place[first_index(lowest(move))])
    line.append(HOLD_CODE if move & HOLD else game.place[first_index(highest(move))])
    play(game, state, move)
    return 0
