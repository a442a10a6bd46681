# The depth-first search, `explore`, told in five steps. It serves the real game, the scout and the relaxations (see
# relaxations.pxd). It jumps from one removal to the next, and line.pxd adds the draws afterwards.
#
# These rules hold on any layout, with one waste and no cell. They keep it from meeting one position in many orders:
#
# - An open king of the layout goes at once. It pairs with nothing, and only blocks.
# - With draw one, a talon king goes as it shows. With a larger draw it shifts the packets, so it stays a choice.
# - A pair within the layout is not tried again further down a line where it failed. It could as well have come first.
# - With draw one, the table keeps the earliest moment at which a set of cards failed, since drawing leads from there to
#   every later one. With a larger draw it keeps the cuts that failed.

from libc.limits cimport LLONG_MAX
from libc.string cimport memset

from common.bits cimport highest, lowest, pop_lowest, scatter
from common.budget cimport Budget, keep_list, stops_at_node
from common.platform cimport count, require, select, u64
from common.table cimport Entry, Table, claim, clear, find, store
from pyramid.board cimport (GROUPS, KING, MOST_REMOVALS, UNLIMITED, Game, State, key_with, list_pyramid_pairs,
                            open_cards, partners, score, talon_pairs_allowed, without_open_kings)
from pyramid.bounds cimport Proofs, clear_proofs, free_game_loses, plan_after, talon_pairs_must_cross
from pyramid.digging cimport list_digs
from pyramid.layout cimport DECK_SIZE
from pyramid.line cimport Path, note_step
from pyramid.talon cimport after_a_partner, cuts_from, jump, later_cuts, list_both_passes, wanted_by, waste_of

cdef enum Outcome:
    LOST
    REACHED
    UNFINISHED
    OPEN

cdef enum:
    NEAREST_FIRST
    FARTHEST_FIRST
    MOST_RELAXATIONS = 15
    WON_SHIFT = DECK_SIZE

cdef extern from * nogil:
    # The bits of an entry below WON_SHIFT.
    const u64 LOSSES "(((uint64_t)1 << 52) - 1)"

cdef struct Relaxations

# One search: of the real game, by the scout, or of a relaxation.
cdef struct Search:
    Game game
    Budget *budget
    # The score to reach. `transpositions` stays true when the target is lowered.
    int target
    # The nodes that may still be expanded.
    long long nodes_left
    # NEAREST_FIRST, FARTHEST_FIRST, or else a seed for shuffling the talon's removals.
    u64 move_order
    # Holds proven losses, and the nodes now being tried. From WON_SHIFT up, a relaxation's entry also has its wins.
    Table transpositions
    Proofs proofs
    # After REACHED, the removals that lead there.
    Path path
    # The real game's relaxations, which are asked at each node.
    Relaxations *relaxations
    # Whether talon cards pair with each other only in a dig. See digging.pxd.
    bint digs
    # The scout takes positions with the same pyramid and talon size as one.
    bint is_scout
    # A relaxation sees only the cards `kept`, of which those in `free` are always playable. It is asked about many
    # positions, so it also remembers the ones that it has won, each with the least time that was enough.
    bint is_relaxation
    u64 kept
    u64 free

# Zeroed, it has no relaxations.
cdef struct Relaxations:
    int total
    int asked
    Search *each
    # Those that were hardest to win come first: they are the likeliest to lose a few moves on.
    Search *by_effort[MOST_RELAXATIONS]
    # The nodes spent on the relaxations that kept each group.
    long long effort[GROUPS]

cdef struct Node:
    State state
    # The free game's plan, or 0 if it needs a new one.
    u64 planned
    # The cards that were open at an earlier node of this line, where every pair of them has already failed.
    u64 stale
    int depth

# A node that is being tried.
cdef struct Visit:
    # Its entry in `transpositions`, and what that held.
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


cdef inline void begin_search(Search *search, Game *game, Budget *budget, int target) noexcept nogil:
    search.game, search.budget, search.target, search.nodes_left = game[0], budget, target, LLONG_MAX
    search.move_order = NEAREST_FIRST
    memset(&search.transpositions, 0, sizeof(Table))
    memset(&search.proofs, 0, sizeof(Proofs))
    search.relaxations, search.is_scout, search.is_relaxation, search.free, search.digs = NULL, False, False, 0, False


cdef inline void clear_search(Search *search) noexcept nogil:
    clear(&search.transpositions, search.budget)
    clear_proofs(&search.proofs, search.budget)


cdef inline u64 swept_kings(Game *game) noexcept nogil:
    """The talon kings that the search takes away before it starts. line.pxd removes each as it shows.

    With draw one, a king that will show can go at that moment, and until then it only stands in the way.
    """
    if game.draw > 1:
        return 0
    cdef u64 kings = game.start.cards & game.talon & game.of_rank[KING]
    return kings if game.start.recycles else kings & ~waste_of(game, game.start.cards, game.start.cut)


cdef inline Node root_of(Game *game) noexcept nogil:
    cdef u64 cards = without_open_kings(game, game.start.cards ^ swept_kings(game))
    cdef int cut = count(cards & waste_of(game, game.start.cards, game.start.cut))
    return Node(State(cards, cut, game.start.recycles), 0, 0, 0)


cdef inline u64 time_in_hand(State *state) noexcept nogil:
    """How early in the game it is, as one number: greater with more recycles left, then with a smaller waste.

    With draw one, drawing leads from an earlier moment to every later one. So more time in hand is never worse.
    """
    return 64 * state.recycles + 63 - state.cut


cdef inline u64 exact_key(Game *game, State *state) noexcept nogil:
    return state.cards if game.draw == 1 else key_with(state.cards, state.recycles)


cdef inline Outcome begin_visit(Search *search, State *state, u64 key, u64 talon, Visit *visit) noexcept nogil:
    """OPEN if the node has anything left to try, and then `leave` must follow. `talon` is what drawing goes through."""
    cdef Game *game = &search.game
    cdef Entry *entry = claim(&search.transpositions, search.budget, key)
    if not entry:
        return UNFINISHED
    cdef int size = count(talon)
    visit.key, visit.before, visit.removals = key, entry.value, search.budget.scratch
    visit.cuts = cuts_from(game, min(state.cut, size), size)
    visit.later = later_cuts(game, state, size, visit.cuts)
    if game.draw == 1:
        entry.value = visit.before & ~LOSSES | max(visit.before & LOSSES, time_in_hand(state))
    else:
        # The entry holds the cuts that have failed with these cards. Every visit has also tried the next pass.
        entry.value |= visit.cuts | (visit.later if state.recycles == UNLIMITED else 0)
        if visit.before & LOSSES:
            visit.cuts &= ~visit.before
            visit.later = 0
    if entry.value == visit.before:
        return LOST
    # Cards never come back, so nothing below can meet the entry while it is still unproven.
    search.nodes_left -= 1
    if search.nodes_left < 0 or stops_at_node(search.budget):
        return leave(search, visit, UNFINISHED)
    return OPEN


cdef inline Outcome leave(Search *search, Visit *visit, Outcome outcome) noexcept nogil:
    search.budget.scratch = visit.removals
    if outcome != LOST:
        store(&search.transpositions, search.budget, visit.key, visit.before)
    return outcome


cdef inline bint list_pairs(Search *search, Node *node, Visit *visit) noexcept nogil:
    """Lists the pyramid's pairs, or one removal that is sure to be right. Returns whether others may be needed."""
    cdef Game *game = &search.game
    cdef u64 cards = node.state.cards, free = search.free, sure = 0
    visit.opened, visit.tried = open_cards(game, cards), 0
    if (free and node.state.recycles == UNLIMITED
            and is_in_step(game, node.state.cut, count(cards & game.talon & ~free))):
        sure = visit.removals[0] = sure_free_removal(game, cards, visit.opened, free)
    visit.pairs = 1 if sure else list_pyramid_pairs(game, cards, visit.opened, visit.removals)
    visit.total = keep_list(search.budget, visit.pairs)
    return not sure


cdef inline void list_jumps(Search *search, Node *node, Visit *visit) noexcept nogil:
    """Adds the removals that take a talon card."""
    cdef Game *game = &search.game
    cdef u64 cards = node.state.cards, free = search.free, talon = cards & game.talon & ~free
    cdef u64 wanted = wanted_by(game, visit.opened)
    visit.total += list_free_removals(game, visit.opened, cards & free, visit.removals + visit.total)
    cdef u64 seconds = after_a_partner(game, talon)
    if search.digs and seconds:
        visit.total += list_digs(game, &node.state, visit.opened, wanted, visit.removals + visit.total)
        seconds = 0
    visit.total += list_both_passes(game, talon, visit.opened, wanted, seconds, visit.cuts, visit.later,
                                    visit.removals + visit.total)
    visit.total += list_border_pair(game, cards, free, visit.removals + visit.total)
    if search.move_order != NEAREST_FIRST:
        order_moves(visit.removals + visit.pairs, visit.total - visit.pairs, search.move_order, cards)
    require(visit.total <= MOST_REMOVALS, "a node has no more removals than the deck allows")
    keep_list(search.budget, visit.total - visit.pairs)


cdef inline void order_moves(u64 *removals, int total, u64 order, u64 cards) noexcept nogil:
    cdef u64 luck = scatter(cards + scatter(order))
    cdef int last, other
    for last in range(total - 1, (total - 1) // 2 if order == FARTHEST_FIRST else 0, -1):
        other = total - 1 - last if order == FARTHEST_FIRST else (luck >> 56) * (last + 1) >> 8
        removals[last], removals[other] = removals[other], removals[last]
        luck = luck << 8 | luck >> 56


cdef inline int list_border_pair(Game *game, u64 cards, u64 free, u64 *found) noexcept nogil:
    """In a relaxation, the last talon card that keeps its place may lie next to a free one, and so pair with it."""
    if not (cards & free and cards & game.talon & ~free and talon_pairs_allowed(game)):
        return 0
    cdef u64 last = highest(cards & game.talon & ~free)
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


cdef inline bint is_in_step(Game *game, int cut, int size) noexcept nogil:
    """Whether going round the talon leads back to this cut."""
    return cut >= size or game.packets >> cut & 1


cdef inline u64 sure_free_removal(Game *game, u64 cards, u64 opened, u64 free) noexcept nogil:
    """An open card whose only partners are free ones, with one of them; or 0.

    It has no other use, and taking it shifts no packet. That draws to the end of the talon, so it costs nothing only
    where the talon comes round to the same cut.
    """
    cdef u64 card, others
    while opened:
        card = pop_lowest(&opened)
        others = partners(game, card) & cards
        if others and not others & ~free:
            return card | lowest(others)
    return 0


cdef inline bint next_child(Search *search, Node *node, Visit *visit, Node *child) noexcept nogil:
    cdef u64 removal
    while visit.tried < visit.total:
        removal = visit.removals[visit.tried]
        visit.tried += 1
        # A pyramid pair could as well be made earlier. So once it has failed, it fails in all that follows.
        if removal & ~node.stale:
            child.stale = node.stale if visit.tried <= visit.pairs else visit.opened
            child.state = jump(&search.game, &node.state, removal)
            child.planned = plan_after(&search.game, node.planned, removal)
            child.depth = node.depth + 1
            note_step(&search.path, node.depth, removal)
            return True
    return False


cdef inline Outcome explore(Search *search, Node *node) noexcept nogil:
    """Can the target be reached from here?"""
    cdef Game *game = &search.game
    cdef State *state = &node.state
    cdef Visit visit
    cdef Node child
    # Step 1. The target is met.
    search.path.length = node.depth
    if score(game, state.cards) <= search.target or search.is_relaxation and relaxation_has_won(search, state):
        return REACHED
    # Step 2. The free game is lost. That is quick to see, and then the position needs no entry in the table.
    if free_game_loses(game, &search.proofs, search.budget, state.cards, search.target, &node.planned):
        return LOST
    # Step 3. The position has failed before, or the node limit is reached.
    cdef u64 talon = state.cards & game.talon & ~search.free
    cdef u64 key = scouts_key(game, state) if search.is_scout else exact_key(game, state)
    cdef Outcome outcome = begin_visit(search, state, key, talon, &visit)
    if outcome != OPEN:
        return outcome
    # Step 4. A slower proof of loss holds. The table already has the position as lost.
    if talon_pairs_must_cross(game, &search.proofs, search.budget, state.cards, search.target):
        return LOST
    if search.relaxations and a_relaxation_loses(search.relaxations, node):
        return LOST
    # Step 5. Try each removal. Those with a talon card take longer to list, so they wait until the others have failed.
    cdef bint has_jumps = list_pairs(search, node, &visit)
    outcome = LOST
    while outcome == LOST and (visit.tried < visit.total or has_jumps):
        if visit.tried == visit.total:
            list_jumps(search, node, &visit)
            has_jumps = False
        if next_child(search, node, &visit, &child):
            outcome = explore(search, &child)
    if outcome == REACHED and search.is_relaxation:
        visit.before = visit.before & LOSSES | time_in_hand(state) << WON_SHIFT
    return leave(search, &visit, outcome)


cdef inline u64 scouts_key(Game *game, State *state) noexcept nogil:
    return key_with(state.cards & game.slots, count(state.cards & game.talon))


cdef inline bint relaxation_has_won(Search *relaxation, State *state) noexcept nogil:
    # With a larger draw this overlooks the cut. That is safe: a relaxation that wins too often only prunes less.
    cdef Entry *entry = find(&relaxation.transpositions, exact_key(&relaxation.game, state))
    cdef u64 enough = entry.value >> WON_SHIFT if entry else 0
    return enough and (relaxation.game.draw > 1 or enough <= time_in_hand(state))


cdef inline u64 with_last_free_cards(Search *relaxation, u64 cards) noexcept nogil:
    """Free cards of one rank are all alike, so positions that differ only in which of them are left become one."""
    cdef u64 alike
    cdef int rank
    for rank in range(1, KING if relaxation.free else 0):
        alike = relaxation.free & relaxation.game.of_rank[rank]
        cards = cards & ~alike | select(<u64>15 << count(alike & ~cards), alike)
    return cards


cdef inline bint relaxation_loses(Search *relaxation, Node *real) noexcept nogil:
    """Searches a node of the real game as the relaxation sees it."""
    cdef u64 cards = without_open_kings(&relaxation.game, real.state.cards & relaxation.kept)
    cards = with_last_free_cards(relaxation, cards)
    cdef int cut = count(waste_of(&relaxation.game, real.state.cards, real.state.cut) & relaxation.kept)
    cdef Node node = Node(State(cards, cut, real.state.recycles), real.planned, 0, 0)
    return explore(relaxation, &node) == LOST


cdef inline bint a_relaxation_loses(Relaxations *relaxations, Node *node) noexcept nogil:
    cdef Search **order = relaxations.by_effort
    cdef int index
    for index in range(relaxations.asked):
        if relaxation_loses(order[index], node):
            if index:
                order[index], order[index - 1] = order[index - 1], order[index]
            return True
    return False
