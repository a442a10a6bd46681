# The eased game: only the cards of a reason must go, and every other card that the goal needs may also go alone.
#
# Going alone can wait, since a card may yet serve as a partner. So for a pyramid card it is not a move here. Instead, a
# card is in reach once no card that must go lies beneath it, and taking it also takes every card beneath it. That needs
# a layout with no reserve, whose cards could not go alone.
#
# Going alone would otherwise double the positions for each such card. These rules save more:
#
# - With draw one, a talon card that may go alone and is no partner of the reason's goes as it shows. It only stands in
#   the way.
# - With draw one and no playable waste, each removal takes a card of the reason. Others neither shift the packets nor
#   uncover the waste.
# - In a last such pass, if the reason has no talon card, a card pairs with the nearest stock card of the rank that it
#   needs, which leaves the most stock. A talon card of the reason may itself be the one that needs the partner.
# - In a last pass with no playable waste, the cards before the cut are lost, but never a relaxation's free cards.
# - Talon cards of the reason that must pair within the talon cannot cross, as in the real game (nesting.pxd).

from libc.string cimport memset

from common.bits cimport bit, pop_lowest, without_lowest
from common.budget cimport Budget, keep_list, stops_at_node
from common.platform cimport count, u64
from common.table cimport Entry, find, store
from pyramid.board cimport KING, Game, State, above, beneath, never_with, partners, rank_of, talon_pairs_allowed
from pyramid.dfs cimport (LOST, OPEN, REACHED, UNFINISHED, Outcome, Visit, Search, begin_visit, begin_search,
                          clear_search, exact_key, leave, list_border_pair, list_free_removals)
from pyramid.nesting cimport talon_can_nest
from pyramid.talon cimport NEXT_PASS, cut_after, list_talon_removals, one_fewer, shown_at, waste_of

cdef enum:
    NEEDS_BITS = 3 * (KING - 1)

cdef struct Eased:
    # Its goal is the cards that must go. The pyramid's kings are left out, since they can always go.
    Search search
    # The talon cards that may go alone.
    u64 alone
    # For a relaxation, the talon cards that are always playable.
    u64 free


cdef inline bint eased_plan(Search *search, u64 pyramid, u64 needs) noexcept nogil:
    """As `plan` in bounds.pxd, but a rank and its partner have needs of their own, three bits each."""
    # A larger layout leaves its keys no room for the needs.
    if not needs or pyramid >> 64 - NEEDS_BITS:
        return True
    cdef u64 key = pyramid | needs << 64 - NEEDS_BITS
    cdef Entry *known = find(&search.proofs.plans, key)
    if known or stops_at_node(search.budget):
        return known != NULL and known.value
    cdef Game *game = &search.game
    cdef u64 card, other, others, met, rest = pyramid & game.goal
    cdef bint found = False
    while rest and not found:
        card = pop_lowest(&rest)
        others = pyramid & partners(game, card) & ~never_with(game, card) if one_need(game, card, needs) else 0
        while others and not found:
            other = pop_lowest(&others)
            met = one_need(game, card, needs) + (one_need(game, other, needs) if other & game.goal else 0)
            found = eased_plan(search, without(game, pyramid, card | other), needs - met)
    store(&search.proofs.plans, search.budget, key, found)
    return found


cdef inline u64 one_need(Game *game, u64 card, u64 needs) noexcept nogil:
    cdef int shift = 3 * rank_of(game, card) - 3
    return bit(shift) if needs >> shift & 7 else 0


cdef inline u64 without(Game *game, u64 cards, u64 removal) noexcept nogil:
    cdef u64 taken = removal & game.slots
    return cards & ~(removal | beneath(game, taken) | beneath(game, without_lowest(taken)))


cdef inline bint waste_is_dead(Game *game, State *state) noexcept nogil:
    """Whether no card of the waste can ever be played again."""
    return not state.recycles and not game.waste_playable


cdef inline bint eased_free_game_loses(Eased *eased, State *state) noexcept nogil:
    cdef Search *search = &eased.search
    cdef Game *game = &search.game
    cdef u64 must, usable, cards = state.cards, needs = 0
    cdef int rank
    if waste_is_dead(game, state):
        # A relaxation's free cards stay playable, although taking one moves the cut past others.
        cards &= ~waste_of(game, cards & ~eased.free, state.cut)
    if state.cards & game.goal & ~cards:
        return True
    for rank in range(1, KING):
        must, usable = cards & game.goal & game.of_rank[rank], cards & game.of_rank[KING - rank]
        if count(must) > count(usable) or (
                not talon_pairs_allowed(game) and count(must & game.talon) > count(usable & game.slots)):
            return True
        needs |= <u64>max(count(must & game.slots) - count(usable & game.talon), 0) << 3 * rank - 3
    if not eased_plan(search, cards & game.slots, needs):
        return True
    return (game.goal & game.talon and talon_pairs_allowed(game) and not eased.free
            and not talon_can_nest(game, &search.proofs.nestings, search.budget, cards, cards & game.goal, 0))


cdef inline u64 in_reach(Game *game, u64 pyramid, u64 must) noexcept nogil:
    while must:
        pyramid &= ~above(game, pop_lowest(&must))
    return pyramid


cdef inline int list_eased_removals(Eased *eased, u64 cards, Visit *visit) noexcept nogil:
    cdef Game *game = &eased.search.game
    cdef u64 *found = visit.removals
    cdef u64 card, other, others, talon = cards & game.talon & ~eased.free, must = cards & game.goal & game.slots
    cdef u64 reached = in_reach(game, cards & game.slots, must), rest = must
    cdef int total = 0
    while rest:
        card = pop_lowest(&rest)
        others = cards & game.slots & partners(game, card) & ~never_with(game, card) & ~(must & card - 1)
        while others:
            other = pop_lowest(&others)
            found[total] = card | other
            total += not (beneath(game, card) | beneath(game, other)) & must & ~(card | other)
    total += list_free_removals(game, reached & must, cards & eased.free, found + total)
    total += list_talon_removals(game, talon, reached, visit.cuts, visit.later, found + total)
    total += list_border_pair(game, cards, eased.free, found + total)
    rest = shown_at(game, talon, visit.cuts | visit.later) & eased.alone
    while rest:
        card = pop_lowest(&rest)
        found[total] = card if card & shown_at(game, talon, visit.cuts) else card | NEXT_PASS
        total += 1
    return total


cdef inline State eased_jump(Game *game, State *state, u64 removal) noexcept nogil:
    cdef State after = state[0]
    after.cards = without(game, state.cards, removal & ~NEXT_PASS)
    if removal & NEXT_PASS:
        after.recycles = one_fewer(state.recycles)
    if removal & game.talon:
        after.cut = cut_after(game, state.cards, removal)
        if game.draw == 1 and waste_is_dead(game, &after) and not removal & game.talon & game.goal:
            # Put the used card back, into the waste, where it is as good as gone. Lines that used different stock
            # cards to get here then have the same key.
            after.cards, after.cut = after.cards | removal & game.talon, after.cut + 1
    return after


cdef inline bint wastes_time(Game *game, State *state, u64 removal) noexcept nogil:
    """Whether the removal takes a stock card although a nearer one of that rank is still to come.

    In a last pass with only the stock playable, the nearer card leaves more stock. But if the reason has talon cards,
    the farther one may be among them, and then it cannot be passed over.
    """
    if game.draw > 1 or game.waste_playable or state.recycles or not removal & game.talon or game.goal & game.talon:
        return False
    cdef u64 alike = game.of_rank[rank_of(game, removal & game.talon)] & ~waste_of(game, state.cards, state.cut)
    return state.cards & game.talon & alike & (removal & game.talon) - 1 != 0


cdef inline Outcome explore_eased(Eased *eased, State *state) noexcept nogil:
    cdef Search *search = &eased.search
    cdef Game *game = &search.game
    cdef Visit visit
    cdef State after
    if not state.cards & game.goal:
        return REACHED
    memset(&visit, 0, sizeof(Visit))
    cdef u64 talon = state.cards & game.talon & ~eased.free
    cdef Outcome outcome = begin_visit(search, state, exact_key(game, state), talon, &visit)
    if outcome == LOST or eased_free_game_loses(eased, state):
        return LOST
    if outcome != OPEN:
        return outcome
    cdef int index, turn, total = keep_list(search.budget, list_eased_removals(eased, state.cards, &visit))
    outcome = LOST
    # A removal that takes nothing that must go can only shift the packets or uncover the waste.
    for turn in range(2 if game.draw > 1 or game.waste_playable else 1):
        for index in range(total):
            if outcome == LOST and (visit.removals[index] & game.goal == 0) == turn and not wastes_time(
                    game, state, visit.removals[index]):
                after = eased_jump(game, state, visit.removals[index])
                outcome = explore_eased(eased, &after)
    return leave(search, &visit, outcome)


cdef inline Outcome try_eased(Game *game, Budget *budget, u64 reason, int kept, long long node_limit) noexcept nogil:
    """All but the first `kept` talon cards are always playable, as in a relaxation."""
    cdef Eased eased
    cdef State root = game.start
    cdef u64 idle = game.of_rank[KING]
    cdef int rank
    begin_search(&eased.search, game, budget, 0)
    eased.alone = game.goal & game.talon & ~reason & ~game.of_rank[KING]
    if game.draw == 1:
        # As with kings, a card that may go alone and is no partner of the reason's only stands in the way.
        for rank in range(1, KING):
            idle |= 0 if reason & game.of_rank[KING - rank] else eased.alone & game.of_rank[rank]
        root.cards &= ~(idle & game.talon & (game.talon if root.recycles else ~waste_of(game, root.cards, root.cut)))
        root.cut = count(root.cards & waste_of(game, game.start.cards, game.start.cut))
    eased.free = root.cards & game.talon & ~waste_of(game, root.cards, max(kept, root.cut * waste_is_dead(game, &root)))
    eased.search.game.goal = reason & ~eased.free & ~(game.slots & game.of_rank[KING])
    eased.search.nodes_left = node_limit
    cdef Outcome outcome = explore_eased(&eased, &root)
    clear_search(&eased.search)
    return UNFINISHED if budget.stop else outcome
