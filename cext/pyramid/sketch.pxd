# A sketch: a game between the free game and the real one. It is easier than the real game and far smaller, so a lost
# sketch is a quick proof, and most losses have a reason that some small sketch keeps.
#
# - Keep a few groups, and let every other card go alone, like a king. Draw one at a time, which can make any packet.
# - Or keep the first talon cards in their places, and make the rest always playable. Later cards never shift earlier
#   packets.

from libc.string cimport memset

from common.platform cimport count, select, u64
from common.table cimport Entry, Table, clear, find, store
from pyramid.board cimport GROUPS, KING, PYRAMID, TALON, Game, State, set_draw, talon_pairs_allowed, without_open_kings
from pyramid.jumps cimport (LOST, OPEN, REACHED, Node, Outcome, Visit, Walk, begin_walk, clear_walk, enter, exact_key,
                            has_arrived, leave, list_jumps, next_child, time_in_hand)
from pyramid.relaxation cimport shortage
from pyramid.talon cimport waste_of

cdef struct Sketch:
    Walk walk
    # The cards that it sees, and those of them that are always playable.
    u64 kept
    u64 free
    Table won


cdef inline void begin_sketch(Sketch *sketch, Walk *real) noexcept nogil:
    begin_walk(&sketch.walk, &real.game, real.budget, real.target)
    memset(&sketch.won, 0, sizeof(Table))


cdef inline void clear_sketch(Sketch *sketch) noexcept nogil:
    clear_walk(&sketch.walk)
    clear(&sketch.won, sketch.walk.budget)


cdef inline void make_kings(Game *game, int group) noexcept nogil:
    game.of_rank[KING] |= game.of_rank[group] | game.of_rank[KING - group]
    game.of_rank[group] = game.of_rank[KING - group] = 0


cdef inline void keep_groups(Sketch *sketch, int groups) noexcept nogil:
    cdef Game *game = &sketch.walk.game
    cdef int group
    for group in range(1, GROUPS + 1):
        if not groups >> (group - 1) & 1:
            make_kings(game, group)
    set_draw(game, 1)
    sketch.free, sketch.kept = 0, ~(TALON & game.of_rank[KING])


cdef inline void keep_talon(Sketch *sketch, u64 cards, u64 first_cards) noexcept nogil:
    cdef Game *game = &sketch.walk.game
    cdef int group
    for group in range(1, GROUPS + 1):
        # With a free partner for each of its cards, it can only multiply the positions.
        if not first_cards & (game.of_rank[group] | game.of_rank[KING - group]) and shortage(game, cards, group) <= 0:
            make_kings(game, group)
    sketch.free = TALON & ~first_cards
    sketch.kept = ~(sketch.free & game.of_rank[KING])
    # Free cards do not pair with each other here. So where they could, the talon must not count.
    if talon_pairs_allowed(game):
        game.goal = PYRAMID


cdef inline u64 with_last_free_cards(Sketch *sketch, u64 cards) noexcept nogil:
    """Free cards of one rank are all alike, so positions that differ only in which of them are left become one."""
    cdef u64 alike
    cdef int rank
    for rank in range(1, KING if sketch.free else 0):
        alike = sketch.free & sketch.walk.game.of_rank[rank]
        cards = cards & ~alike | select(<u64>15 << count(alike & ~cards), alike)
    return cards


cdef inline bint sketch_loses(Sketch *sketch, Node *real) noexcept nogil:
    """Searches a node of the real game as the sketch sees it."""
    cdef u64 cards = with_last_free_cards(sketch, without_open_kings(&sketch.walk.game, real.state.cards & sketch.kept))
    cdef int cut = count(waste_of(real.state.cards, real.state.cut) & sketch.kept)
    cdef Node node = Node(State(cards, cut, real.state.recycles), real.planned, 0, 0)
    return explore_sketch(sketch, &node) == LOST


cdef inline bint has_won(Sketch *sketch, State *state) noexcept nogil:
    # With a larger draw this overlooks the cut. That is safe: a sketch that wins too often only prunes less.
    cdef Entry *entry = find(&sketch.won, state.cards)
    return entry != NULL and (sketch.walk.game.draw > 1 or entry.value <= time_in_hand(state))


cdef inline Outcome explore_sketch(Sketch *sketch, Node *node) noexcept nogil:
    cdef Walk *walk = &sketch.walk
    cdef State *state = &node.state
    cdef Visit visit
    cdef Node child
    if has_arrived(walk, node) or has_won(sketch, state):
        return REACHED
    cdef Outcome outcome = enter(walk, node, exact_key(&walk.game, state), state.cards & TALON & ~sketch.free, &visit)
    if outcome != OPEN:
        return outcome
    list_jumps(walk, node, sketch.free, &visit)
    outcome = LOST
    while outcome == LOST and next_child(walk, node, &visit, &child):
        outcome = explore_sketch(sketch, &child)
    if outcome == REACHED:
        store(&sketch.won, walk.budget, state.cards, time_in_hand(state))
    return leave(walk, &visit, outcome)
