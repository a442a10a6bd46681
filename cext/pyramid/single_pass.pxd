# The search for `basic` and its like: draw one, no recycle left, only the stock's top playable, clear the pyramid.
# A card passed over is gone for good, so a position is only a pyramid and a stretch of the stock.
# Any reserve must be all open, so that its cards of one rank are alike. They are kept with the pyramid's.
#
# It runs backwards in time, from the last removal to the first. The pyramid is narrow at the top, so there each card
# uses up much of the stock, and a lost deal shows itself within a few nodes.
#
# The last removal takes the latest partner in the stock, which leaves the most for those before it. A position is lost
# if some rank outnumbers its partners.

from common.bits cimport highest, lowest, pop_lowest
from common.budget cimport Budget, keep_list, nodes_of, stops_at_node
from common.platform cimport count, first_index, u64
from common.table cimport Entry, Table, claim, store
from pyramid.board cimport KING, Game, State, open_cards, partners, topmost
from pyramid.line cimport Path, note_step
from pyramid.talon cimport waste_of

cdef enum:
    # Most deals are decided in less time than it takes to make a table.
    NODES_WITHOUT_A_TABLE = 24

cdef struct SinglePass:
    Game *game
    Budget *budget
    # For each pyramid, the longest stock that has failed.
    Table *transpositions
    Path *path


cdef inline bint is_single_pass(Game *game) noexcept nogil:
    if game.draw > 1 or game.start.recycles or game.waste_playable or game.goal & game.talon:
        return False
    cdef u64 reserve = game.start.cards & game.slots & ~game.pyramid
    return not reserve or open_cards(game, reserve) == reserve


cdef inline bint reach_in_one_pass(SinglePass *search, State *root, int target) noexcept nogil:
    """Whether the target can be reached. If so, search.path leads to the best score of all."""
    cdef Game *game = search.game
    cdef u64 stock = root.cards & game.talon & ~waste_of(game, root.cards, root.cut)
    cdef u64 *removals = search.path.removals
    cdef int left, step
    for left in range(target + 1):
        if leave_behind(search, root.cards & game.slots, stock, game.pyramid, left):
            for step in range(search.path.length // 2):
                removals[step], removals[search.path.length - 1 - step] = (
                    removals[search.path.length - 1 - step], removals[step])
            return not search.budget.stop
    return False


cdef inline bint leave_behind(SinglePass *search, u64 pyramid, u64 stock, u64 choices, int left) noexcept nogil:
    """Tries each way to leave `left` cards behind. Choosing them in bit order meets each way once."""
    if not left:
        return clear_backwards(search, pyramid, stock, 0)
    cdef u64 card, rest = topmost(search.game, pyramid) & choices
    while rest:
        card = pop_lowest(&rest)
        if leave_behind(search, pyramid ^ card, stock, ~(card - 1), left - 1):
            return True
    return False


cdef inline bint partners_run_out(Game *game, u64 pyramid, u64 stock) noexcept nogil:
    cdef int rank
    for rank in range(1, KING):
        if count(pyramid & game.pyramid & game.of_rank[rank]) > count((pyramid | stock) & game.of_rank[KING - rank]):
            return True
    return False


cdef inline int list_last_removals(Game *game, u64 pyramid, u64 stock, u64 *removals) noexcept nogil:
    cdef u64 card, others, rest = topmost(game, pyramid) & game.pyramid
    cdef int total = 0
    while rest:
        card = pop_lowest(&rest)
        others = rest
        if game.cover_pairs:
            others |= topmost(game, pyramid ^ card) & game.layout.covers[first_index(card)]
        others = others & partners(game, card) | lowest(pyramid & ~game.pyramid & partners(game, card))
        # The last partner in the stock leaves the most stock for the removals before it.
        if stock & partners(game, card):
            others |= highest(stock & partners(game, card))
        while others:
            removals[total] = card | pop_lowest(&others)
            total += 1
    return total


cdef inline bint clear_backwards(SinglePass *search, u64 pyramid, u64 stock, int depth) noexcept nogil:
    """Can all of `pyramid` go, with these stock cards?"""
    cdef Game *game = search.game
    cdef u64 kings = pyramid & game.of_rank[KING]
    while kings:
        kings = topmost(game, pyramid) & game.of_rank[KING]
        pyramid ^= kings
    if not pyramid & game.pyramid:
        search.path.length = depth
        return True
    if partners_run_out(game, pyramid, stock) or stops_at_node(search.budget):
        return False
    # Every stock here is a first part of the same cards. A longer one is a greater number, and is never worse.
    cdef Entry *entry = NULL
    cdef u64 turned, before = 0
    if nodes_of(search.budget) > NODES_WITHOUT_A_TABLE:
        entry = claim(search.transpositions, search.budget, pyramid)
        if not entry or entry.value > stock:
            return False
        before, entry.value = entry.value, stock + 1

    cdef u64 *removals = search.budget.scratch
    cdef bint cleared = False
    cdef int index
    for index in range(keep_list(search.budget, list_last_removals(game, pyramid, stock, removals))):
        note_step(search.path, depth, removals[index])
        turned = removals[index] & game.talon
        cleared = clear_backwards(search, pyramid & ~removals[index], stock & (turned - 1), depth + 1)
        if cleared:
            break
    search.budget.scratch = removals
    if cleared and entry:
        store(search.transpositions, search.budget, pyramid, before)
    return cleared
