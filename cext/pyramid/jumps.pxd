# What the depth-first searches share: the real one (search.pxd), the scout and the sketches.
# A walk jumps from one removal to the next, and line.pxd adds the draws.
#
# At each node a search calls `enter`. If that gives OPEN, it calls `list_jumps`, tries each `next_child`, and ends
# with `leave`.

from libc.limits cimport LLONG_MAX
from libc.string cimport memset

from common.bits cimport highest, lowest, pop_lowest, scatter
from common.budget cimport Budget, keep_list, spent
from common.platform cimport count, require, u64
from common.table cimport Entry, Table, claim, clear, store
from pyramid.board cimport (KEY_SHIFT, KING, MOST_REMOVALS, TALON, UNLIMITED, Game, State, list_pyramid_pairs,
                            open_cards, partners, score, talon_pairs_allowed, without_open_kings)
from pyramid.line cimport Path, note_step
from pyramid.proofs cimport Proofs, clear_proofs, free_game_loses, talon_is_tangled
from pyramid.relaxation cimport plan_after
from pyramid.talon cimport cuts_from, jump, later_cuts, list_talon_removals, waste_of

cdef enum Outcome:
    LOST
    REACHED
    UNFINISHED
    OPEN

cdef enum:
    NEAREST_FIRST
    FARTHEST_FIRST

cdef struct Walk:
    Game game
    Budget *budget
    # The score to reach. `lost` stays true when the target is lowered.
    int target
    # The nodes that may still be expanded.
    long long fuel
    # NEAREST_FIRST, FARTHEST_FIRST, or else a seed for shuffling the talon's removals.
    u64 order
    # Holds only proven losses, and the nodes now being tried.
    Table lost
    Proofs proofs
    # After REACHED, the way there.
    Path path

cdef struct Node:
    State state
    # The free game's plan, or 0 if it needs a new one.
    u64 planned
    # Cards that were open together at a node where every pyramid pair has failed.
    u64 stale
    int depth

# A node that is being tried.
cdef struct Visit:
    # Its entry in `lost`, and what that held.
    u64 key
    u64 before
    # The cuts to try in this pass and in the next.
    u64 cuts
    u64 later
    u64 opened
    # The pyramid pairs come first.
    u64 *removals
    int pairs
    int total
    int tried


cdef inline void begin_walk(Walk *walk, Game *game, Budget *budget, int target) noexcept nogil:
    walk.game, walk.budget, walk.target, walk.fuel = game[0], budget, target, LLONG_MAX
    walk.order = NEAREST_FIRST
    memset(&walk.lost, 0, sizeof(Table))
    memset(&walk.proofs, 0, sizeof(Proofs))


cdef inline void clear_walk(Walk *walk) noexcept nogil:
    clear(&walk.lost, walk.budget)
    clear_proofs(&walk.proofs, walk.budget)


cdef inline u64 swept_kings(Game *game) noexcept nogil:
    """With draw one, the talon kings that will show. Each can go when it does, and only ever stood in the way."""
    if game.draw > 1:
        return 0
    cdef u64 kings = game.start.cards & TALON & game.of_rank[KING]
    return kings if game.start.recycles else kings & ~waste_of(game.start.cards, game.start.cut)


cdef inline Node root_of(Game *game) noexcept nogil:
    cdef u64 cards = without_open_kings(game, game.start.cards ^ swept_kings(game))
    cdef int cut = count(cards & waste_of(game.start.cards, game.start.cut))
    return Node(State(cards, cut, game.start.recycles), 0, 0, 0)


cdef inline u64 time_in_hand(State *state) noexcept nogil:
    """With draw one, drawing leads from an earlier moment to every later one. So more time is never worse."""
    return 32 * state.recycles + 31 - state.cut


cdef inline u64 exact_key(Game *game, State *state) noexcept nogil:
    return state.cards if game.draw == 1 else state.cards | <u64>state.recycles << KEY_SHIFT


cdef inline bint has_arrived(Walk *walk, Node *node) noexcept nogil:
    walk.path.length = node.depth
    return score(&walk.game, node.state.cards) <= walk.target


cdef inline Outcome enter(Walk *walk, Node *node, u64 key, u64 talon, Visit *visit) noexcept nogil:
    """`talon` holds the cards that drawing goes through."""
    cdef u64 cards = node.state.cards
    if free_game_loses(&walk.game, &walk.proofs, walk.budget, cards, walk.target, &node.planned):
        return LOST
    cdef Outcome outcome = begin_visit(walk, &node.state, key, talon, visit)
    if outcome == OPEN and talon_is_tangled(&walk.game, &walk.proofs, walk.budget, cards, walk.target):
        return LOST
    return outcome


cdef inline Outcome begin_visit(Walk *walk, State *state, u64 key, u64 talon, Visit *visit) noexcept nogil:
    cdef Game *game = &walk.game
    cdef Entry *entry = claim(&walk.lost, walk.budget, key)
    if not entry:
        return UNFINISHED
    cdef int size = count(talon)
    visit.key, visit.before, visit.removals = key, entry.value, walk.budget.scratch
    visit.cuts = cuts_from(game, min(state.cut, size), size)
    visit.later = later_cuts(game, state, size, visit.cuts)
    if game.draw == 1:
        entry.value = max(visit.before, time_in_hand(state))
    else:
        # The entry holds the cuts that have failed with these cards. Every visit has also tried the next pass.
        entry.value |= visit.cuts | (visit.later if state.recycles == UNLIMITED else 0)
        if visit.before:
            visit.cuts &= ~visit.before
            visit.later = 0
    if entry.value == visit.before:
        return LOST
    # Cards never come back, so nothing below can meet the entry while it is still unproven.
    walk.fuel -= 1
    if walk.fuel < 0 or spent(walk.budget):
        return leave(walk, visit, UNFINISHED)
    return OPEN


cdef inline Outcome leave(Walk *walk, Visit *visit, Outcome outcome) noexcept nogil:
    walk.budget.scratch = visit.removals
    if outcome != LOST:
        store(&walk.lost, walk.budget, visit.key, visit.before)
    return outcome


cdef inline void list_jumps(Walk *walk, Node *node, u64 free, Visit *visit) noexcept nogil:
    """`free` holds any talon cards that are always playable."""
    cdef Game *game = &walk.game
    cdef u64 cards = node.state.cards
    visit.opened, visit.tried = open_cards(cards), 0
    visit.total = visit.pairs = list_pyramid_pairs(game, cards, visit.opened, visit.removals)
    visit.total += list_free_removals(game, visit.opened, cards & free, visit.removals + visit.total)
    visit.total += list_talon_removals(game, cards & TALON & ~free, visit.opened, visit.cuts, visit.later,
                                       visit.removals + visit.total)
    visit.total += list_border_pair(game, cards, free, visit.removals + visit.total)
    if walk.order != NEAREST_FIRST:
        reorder(visit.removals + visit.pairs, visit.total - visit.pairs, walk.order, cards)
    require(visit.total <= MOST_REMOVALS, "a node has no more removals than the deck allows")
    keep_list(walk.budget, visit.total)


cdef inline void reorder(u64 *removals, int total, u64 order, u64 cards) noexcept nogil:
    cdef u64 luck = scatter(cards + scatter(order))
    cdef int last, other
    for last in range(total - 1, (total - 1) // 2 if order == FARTHEST_FIRST else 0, -1):
        other = total - 1 - last if order == FARTHEST_FIRST else (luck >> 56) * (last + 1) >> 8
        removals[last], removals[other] = removals[other], removals[last]
        luck = luck << 8 | luck >> 56


cdef inline int list_border_pair(Game *game, u64 cards, u64 free, u64 *found) noexcept nogil:
    """The last of the other talon cards may lie next to a free one, and pair with it."""
    if not (cards & free and cards & TALON & ~free and talon_pairs_allowed(game)):
        return 0
    cdef u64 last = highest(cards & TALON & ~free)
    found[0] = last | lowest(partners(game, last) & cards & free)
    return found[0] != last


cdef inline int list_free_removals(Game *game, u64 opened, u64 free, u64 *found) noexcept nogil:
    # Free cards of one rank are all alike, so the first will do.
    cdef int total = 0
    cdef u64 card
    while free and opened:
        card = pop_lowest(&opened)
        if partners(game, card) & free:
            found[total] = card | lowest(partners(game, card) & free)
            total += 1
    return total


cdef inline bint next_child(Walk *walk, Node *node, Visit *visit, Node *child) noexcept nogil:
    cdef u64 removal
    while visit.tried < visit.total:
        removal = visit.removals[visit.tried]
        visit.tried += 1
        # A pyramid pair could as well be made earlier. So once it has failed, it fails in all that follows.
        if removal & ~node.stale:
            child.stale = node.stale if visit.tried <= visit.pairs else visit.opened
            child.state = jump(&walk.game, &node.state, removal)
            child.planned = plan_after(node.planned, removal)
            child.depth = node.depth + 1
            note_step(&walk.path, node.depth, removal)
            return True
    return False
