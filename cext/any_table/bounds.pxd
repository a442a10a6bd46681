# Proofs that a position cannot reach a target, without a search of the draws. Each only makes the game easier, and
# together they settle most lost deals at the root.
#
# - The matching pairs each group's cards as well as can be, and counts the needed ones that are left. Without a cell, a
#   card cannot pair with one that lies beneath it, nor two talon cards unless two tops are playable.
# - The free game has every talon card always playable. A group with a talon partner for each of its other cards goes
#   there like kings.
# - The nesting of talon pairs needs one waste and no cell: see pyramid/nesting.pxd.

from libc.string cimport memset

from any_table.game cimport (HOLD, Game, State, all_beneath, cards_at, dead_waste, lift_from_layout, list_alone,
                             list_holds, list_layout_removals, list_pairs_at_hand, partners, rank_of,
                             talon_pairs_allowed, worth_holding)
from any_table.transpositions cimport States, cell_bits, clear_states, no_states, set_value, value_for
from any_table.worth cimport Worths, read_worths, worth_of
from common.bits cimport bit, lowest, pop_lowest, without_lowest
from common.budget cimport Budget, keep_list, stops_at_node
from common.platform cimport count, first_index, u64
from pyramid.board cimport GROUPS, KING
from pyramid.bounds cimport Objective
from pyramid.layout cimport DECK_SIZE
from pyramid.nesting cimport nests

cdef extern from * nogil:
    # The four bits of the lower rank in each group's byte, and the lowest bit of each rank's four.
    const u64 LOWER_RANKS "((uint64_t)0x0F0F0F0F0F0F)"
    const u64 EACH_RANK "((uint64_t)0x111111111111)"

cdef enum:
    HOPELESS = 1
    REACHABLE = 2

cdef struct Matching:
    u64 needed
    # For each set of a group's cards, one more than what `unmatched` answers, or 0 until it is asked.
    unsigned char known[GROUPS][256]

cdef struct Bounds:
    Game *game
    Budget *budget
    # What may be left: a score, or else a worth.
    int target
    Worths worths
    # Called through this pointer, so that no compiler adds its large frame to each level of a search's stack.
    bint (*is_hopeless)(Bounds *bounds, State *state) noexcept nogil
    # Without a cell, for each card: those that must go before it is open, and those that it can never pair with.
    u64 beneath[DECK_SIZE]
    u64 apart[DECK_SIZE]
    # The needed cards, and all beneath them.
    u64 must_lift
    # The free game's keys forget spare talon cards, so its matching must not count the talon as needed.
    Matching in_real_game
    Matching in_free_game
    States free_games
    States nestings
    # Room to work in, which would otherwise swell each level of the search on the stack.
    u64 of_rank[KING + 1]
    u64 regions[DECK_SIZE]

# A position of the free game, in which every talon card is always playable.
cdef struct Free:
    u64 layout
    u64 opened
    u64 talon
    u64 cell


cdef inline void begin_bounds(Bounds *bounds, Game *game, Budget *budget) noexcept nogil:
    """For a zeroed Bounds."""
    cdef u64 card, rest, touching, cards = game.start.layout
    bounds.game, bounds.budget, bounds.free_games, bounds.nestings = game, budget, no_states(2), no_states(2)
    bounds.is_hopeless = is_hopeless
    bounds.in_real_game.needed, bounds.in_free_game.needed = game.needed, game.needed & ~game.start.talon
    if game.has_cell:
        return  # A card can wait in the cell for any other.
    bounds.must_lift = game.needed | all_beneath(game, game.needed & cards)
    # A card cannot pair with one that must go before it is open.
    while cards:
        card = pop_lowest(&cards)
        touching = game.covers[first_index(card)] if game.cover_pairs else 0
        bounds.beneath[first_index(card)] = all_beneath(game, card)
        rest = bounds.beneath[first_index(card)] & ~touching & partners(card)
        bounds.apart[first_index(card)] |= rest
        while rest:
            bounds.apart[first_index(pop_lowest(&rest))] |= card
    cards = 0 if talon_pairs_allowed(game) else game.start.talon
    while cards:
        bounds.apart[first_index(pop_lowest(&cards))] = game.start.talon


cdef inline void set_target(Bounds *bounds, int target) noexcept nogil:
    clear_states(&bounds.free_games, bounds.budget)
    clear_states(&bounds.nestings, bounds.budget)
    bounds.target = target


cdef inline int unmatched(Bounds *bounds, Matching *matching, int group, u64 cards) noexcept nogil:
    """The fewest needed cards of a group that are left without a partner, however its `cards` are paired."""
    cdef unsigned char *known = &matching.known[group][cards >> 8 * group]
    if known[0] or not cards:
        return known[0] - (cards != 0)
    cdef u64 card = lowest(cards), others = cards & partners(card) & ~bounds.apart[first_index(card)]
    cdef int fewest = (card & matching.needed != 0) + unmatched(bounds, matching, group, cards ^ card)
    while others and fewest:
        fewest = min(fewest, unmatched(bounds, matching, group, cards ^ card ^ pop_lowest(&others)))
    known[0] = fewest + 1
    return fewest


cdef inline int all_unmatched(Bounds *bounds, Matching *matching, u64 cards) noexcept nogil:
    cdef int group, total = 0
    for group in range(GROUPS):
        total += unmatched(bounds, matching, group, cards & ~bounds.game.alone & <u64>255 << 8 * group)
    return total


cdef inline u64 counts_of(u64 cards) noexcept nogil:
    """How many cards of each rank but the king there are, in that rank's four bits."""
    cards -= cards >> 1 & 5 * EACH_RANK
    return (cards & 3 * EACH_RANK) + (cards >> 2 & 3 * EACH_RANK)


cdef inline u64 swapped(u64 counts) noexcept nogil:
    """Each rank's four bits change places with its partner's."""
    return (counts & LOWER_RANKS) << 4 | counts >> 4 & LOWER_RANKS


cdef inline u64 at_least(u64 counts, u64 others) noexcept nogil:
    """All four bits of each rank whose count is at least the other count."""
    return 15 * (((counts | 8 * EACH_RANK) - others) >> 3 & EACH_RANK)


cdef inline int free_score(Bounds *bounds, Free *free) noexcept nogil:
    """Cards go in pairs. So where the layout has more of a rank than of its partner, as many talon cards stay too."""
    cdef Game *game = bounds.game
    cdef u64 cards = free.layout | free.cell, counts = counts_of(cards & ~game.alone)
    cdef int group, more, total = count(cards & game.needed)
    if bounds.worths.counts:
        total = worth_of(&bounds.worths, cards)
        for group in range(GROUPS):
            more = <int>(counts >> 8 * group & 15) - <int>(counts >> 8 * group + 4 & 15)
            total += abs(more) * bounds.worths.least[2 * group + (more > 0)]
        return total
    for group in range(GROUPS if game.needs_talon else 0):
        total += abs(<int>(counts >> 8 * group & 15) - <int>(counts >> 8 * group + 4 & 15))
    return total


cdef inline u64 idle_eased(Game *game, u64 cards) noexcept nogil:
    """The eased cards that are no partner for any of `cards` that needs one. Like kings, they only stand in the way."""
    return game.eased & ~at_least(swapped(counts_of(cards & ~game.eased)), EACH_RANK) if game.eased else 0


cdef inline bint free_game_reaches(Bounds *bounds, Free free) noexcept nogil:
    cdef Game *game = bounds.game
    cdef u64 loose, enough, wanted, spare
    # A group with a talon partner for each of its other cards needs no thought: they go as they open, like kings.
    while True:
        wanted, spare = swapped(counts_of(free.layout | free.cell)), counts_of(free.talon)
        enough = at_least(spare, wanted)
        loose = game.alone | enough & swapped(enough) | idle_eased(game, free.layout | free.cell)
        if not (free.opened | free.cell) & loose:
            break
        free.cell &= ~loose
        while free.opened & loose:
            lift_from_layout(game, &free.layout, &free.opened, free.opened & loose)
    if free_score(bounds, &free) <= bounds.target:
        return True
    cdef u64 cards = free.layout | free.talon | free.cell
    if all_unmatched(bounds, &bounds.in_free_game, cards) > bounds.target and not bounds.worths.counts:
        return False
    # Talon cards of one rank are all alike, and more of them than can be used make no difference.
    cdef u64[2] key = [free.layout | cell_bits(free.cell), (wanted & enough | spare & ~enough) & ~game.alone]
    cdef u64 *known = value_for(&bounds.free_games, bounds.budget, key)
    if not known or known[0] or stops_at_node(bounds.budget):
        return known != NULL and known[0] == REACHABLE
    cdef u64 *moves = bounds.budget.scratch
    cdef int index
    cdef bint reached = False
    for index in range(keep_list(bounds.budget, list_free_moves(game, &free, moves))):
        reached = free_game_reaches(bounds, after_free_move(game, free, moves[index]))
        if reached:
            break
    bounds.budget.scratch = moves
    set_value(&bounds.free_games, bounds.budget, key, REACHABLE if reached else HOPELESS)
    return reached


cdef inline int list_free_moves(Game *game, Free *free, u64 *moves) noexcept nogil:
    cdef int total = list_layout_removals(game, free.layout, free.opened, free.cell, moves)
    total += list_pairs_at_hand(free.opened | free.cell, free.talon, moves + total)
    total += list_alone((free.opened | free.cell) & game.eased, moves + total)
    return total + list_holds(game, free.cell, worth_holding(game, free.layout, free.opened), moves + total)


cdef inline Free after_free_move(Game *game, Free free, u64 move) noexcept nogil:
    lift_from_layout(game, &free.layout, &free.opened, move & free.layout)
    free.talon &= ~move
    free.cell = move ^ HOLD if move & HOLD else free.cell & ~move
    return free


cdef inline bint talon_pairs_must_cross(Bounds *bounds, State *state) noexcept nogil:
    """With one waste and no cell, two talon cards pair only once all between them have gone. See nesting.pxd."""
    cdef Game *game = bounds.game
    if bounds.target or not game.needs_talon or game.wastes > 1 or game.has_cell:
        return False
    # Without talon pairs, the matching has said it all.
    if not talon_pairs_allowed(game):
        return False
    cdef u64 in_talon = counts_of(state.talon & ~game.alone), in_layout = counts_of(state.layout)
    cdef u64 wanted = 0, involved = 0
    cdef int group, pairs, at
    for group in range(GROUPS):
        pairs = <int>(in_talon >> 8 * group & 15) - <int>(in_layout >> 8 * group + 4 & 15)
        if pairs > 0:
            wanted, involved = wanted | <u64>pairs << 3 * group, involved | <u64>255 << 8 * group
    if not without_lowest(wanted):
        return False
    cdef u64[2] key = [state.talon & involved, wanted]
    cdef u64 *known = value_for(&bounds.nestings, bounds.budget, key)
    if known and not known[0]:
        memset(bounds.of_rank, 0, sizeof(bounds.of_rank))
        for at in range(state.size):
            bounds.of_rank[rank_of(state.order[at])] |= bit(at)
        bounds.regions[0] = bit(state.size) - 1
        known[0] = REACHABLE if nests(bounds.of_rank, bounds.budget, bounds.regions, 1, wanted, 0, 0) else HOPELESS
    return known != NULL and known[0] == HOPELESS


cdef inline bint is_hopeless(Bounds *bounds, State *state) noexcept nogil:
    cdef u64 cards = state.layout | state.talon | state.cell
    cdef u64 dead = dead_waste(bounds.game, state) if bounds.game.keeps_waste else 0
    cdef Free free = Free(state.layout, state.opened, state.talon ^ dead, state.cell)
    if bounds.worths.counts:
        return worth_of(&bounds.worths, dead) > bounds.target or not free_game_reaches(bounds, free)
    cdef int stuck = state.buried + count(dead & bounds.game.needed)
    if stuck + all_unmatched(bounds, &bounds.in_real_game, cards ^ dead) > bounds.target:
        return True
    # With no talon, or one that only passes by once, the real game is no larger than the free one.
    if not state.talon or not (state.recycles or bounds.game.waste_playable):
        return False
    return not free_game_reaches(bounds, free) or talon_pairs_must_cross(bounds, state)


cdef inline bint may_all_go(Bounds *bounds, u64 cards) noexcept nogil:
    """Whether these cards of the layout can, in the free game. It leaves the worths zeroed."""
    cdef State *start = &bounds.game.start
    bounds.worths.counts, bounds.worths.rows[0], bounds.worths.bonuses[0] = True, cards, 1
    set_target(bounds, 0)
    cdef bint can_go = free_game_reaches(bounds, Free(start.layout, start.opened, start.talon, start.cell))
    memset(&bounds.worths, 0, sizeof(Worths))
    return can_go


cdef inline void aim_at(Bounds *bounds, Objective *objective) noexcept nogil:
    """Reads the worths, but for those that no line can gain. They would pass for slack in each bound on the moves."""
    cdef u64 card, stuck = 0, rows = 0, rest = bounds.game.start.layout if objective.pyramid_stays else 0
    cdef int row = 0
    while rest:
        card = pop_lowest(&rest)
        stuck |= 0 if may_all_go(bounds, card) else card
    while objective.rows[row]:
        if not objective.pyramid_stays or may_all_go(bounds, cards_at(bounds.game, objective.rows[row])):
            rows |= bit(row)
        row += 1
    read_worths(&bounds.worths, bounds.game, objective, stuck, rows)
