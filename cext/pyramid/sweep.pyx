# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The most worth that a goal allows, up to its target, in the fewest moves. A shortest win is one such goal.

A sweep goes through the game in layers, a talon card apart, and keeps only the positions that could still beat the
best line so far. A narrow sweep keeps the most promising few of each layer and finds a good line quickly. A sweep that
never had to leave one out has proved that there is none better.
"""

from libc.limits cimport UINT_MAX
from libc.string cimport memset

from common.bits cimport bit, highest, lowest, pop_lowest
from common.budget cimport Budget, allocate, close_budget, discard, open_budget, report, spent
from common.platform cimport count, select, u64
from common.table cimport Entry, claim, clear, find
from pyramid.board cimport (KING, PYRAMID, TALON, TALON_SIZE, Game, Setup, State, above, beneath, partners, rank_of,
                            read_game)
from pyramid.goal cimport Goal, Prize, begin_prize, least_loss, pyramid_worth, talon_worth
from pyramid.labels cimport DROPPED, WORST_PROMISE, Label, Layer, add_label, label_at, moves_to_show, narrow
from pyramid.line cimport Line, Path, line_bytes, note_step, write_plain_line
from pyramid.outlines cimport (MOST_OUTLINES, Outline, Outlines, Way, clear_outlines, fewest_removals, list_ways,
                               outline_of, trace_way, way_at)
from pyramid.proofs cimport clear_proofs
from pyramid.talon cimport NEXT_PASS, after_a_partner, cut_after, cuts_from, one_fewer, shown_at, waste_of

cdef enum:
    FIRST_WIDTH = 16
    WIDTH_GROWTH = 8
    WIDEST_NARROW_SWEEP = 1024
    # In a narrow sweep a removal still to make weighs this many moves, for the draws that it will take.
    REMOVAL_WEIGHT = 3
    # And hoping for a removal's worth less weighs this many.
    HOPE_WEIGHT = 12

cdef struct Sweep:
    Game game
    Budget budget
    Prize prize
    Outlines outlines
    Layer layers[TALON_SIZE + 1]
    # All the worth at the start, and the most of it that there is any hope of.
    int whole
    int first_hope
    int best_worth
    int best_length
    bint improved
    Path best


cdef void trace(Sweep *sweep, Label *label) noexcept nogil:
    """Sets `best` to the way to a label."""
    sweep.best.length = 0
    if not label.parent:
        return
    cdef Label *before = label_at(&sweep.layers[count(label.cards & TALON) + (label.parent & 3)], label.parent >> 2)
    cdef u64 gone = before.cards ^ label.cards, match = 0
    cdef u64 matches = gone & PYRAMID & partners(&sweep.game, gone & TALON)
    trace(sweep, before)
    while matches:
        match = pop_lowest(&matches)
        if not beneath(match) & label.cards and not above(match) & gone and trace_way(
                &sweep.game, &sweep.budget, before.cards & PYRAMID, label.cards & PYRAMID | match, &sweep.best):
            break
    note_step(&sweep.best, sweep.best.length, gone & TALON | match)
    sweep.best.length += 1


cdef void try_endings(Sweep *sweep, Label *label, Outline *outline, int in_talon) noexcept nogil:
    cdef int index, worth, moves
    cdef Way *way
    cdef Outline *end
    for index in range(outline.first_way, outline.first_opening[1]):
        way = way_at(&sweep.outlines, index)
        end = &sweep.outlines.each[way.outline]
        worth, moves = min(sweep.whole - in_talon - end.worth, sweep.prize.goal.target), label.moves + way.moves
        if worth > sweep.best_worth or worth == sweep.best_worth and moves < sweep.best_length:
            sweep.best_worth, sweep.best_length, sweep.improved = worth, moves, True
            trace(sweep, label)
            trace_way(&sweep.game, &sweep.budget, outline.cards, end.cards, &sweep.best)


cdef inline int moves_needed(Sweep *sweep, Label *label, int in_talon, int worth) noexcept nogil:
    """A bound on the length of a line through the label that ends with this worth."""
    cdef Outline *outline = &sweep.outlines.each[label.outline]
    cdef int spare = sweep.whole - worth
    cdef int removals = fewest_removals(&sweep.outlines, outline, in_talon, outline.worth + in_talon - spare)
    return label.moves + removals


cdef inline bint could_improve(Sweep *sweep, Label *label, int in_talon) noexcept nogil:
    if label.hope != sweep.best_worth:
        return label.hope > sweep.best_worth
    return moves_needed(sweep, label, in_talon, sweep.best_worth) < sweep.best_length


cdef inline void offer(Sweep *sweep, Label *new, int in_talon) noexcept nogil:
    """Adds a label to its layer, unless it cannot lead to a better line. It comes with its parent's hope."""
    if not could_improve(sweep, new, in_talon):
        return
    cdef Layer *layer = &sweep.layers[count(new.cards & TALON)]
    cdef Entry *entry = find(&layer.firsts, ~new.cards)
    cdef int loss
    if entry:
        new.hope = min(new.hope, label_at(layer, entry.value).hope)
    else:
        loss = least_loss(&sweep.prize, new.cards)
        if loss < 0:
            return
        new.hope = min(new.hope, sweep.whole - loss)
    if could_improve(sweep, new, in_talon) and not sweep.budget.stop:
        entry = entry if entry else claim(&layer.firsts, &sweep.budget, ~new.cards)
        if entry:
            add_label(layer, &sweep.game, &sweep.budget, entry, new)


cdef inline u64 up_to_a_king(Game *game, u64 talon, u64 cuts, int cut) noexcept nogil:
    """With draw one and a playable stock, taking a king costs one move, as drawing it does, and is never worse."""
    cdef u64 kings = talon & game.of_rank[KING] & ~waste_of(talon, cut)
    if game.draw > 1 or not game.stock_playable or not kings:
        return cuts
    return cuts & (bit(count(talon & (lowest(kings) - 1)) + 1) - 1)


cdef inline void offer_removals(Sweep *sweep, Label *parent, Label *child, int in_talon, u64 singles, u64 seconds,
                                u64 cuts, u64 mark) noexcept nogil:
    cdef Game *game = &sweep.game
    cdef Outline *outline = &sweep.outlines.each[parent.outline]
    cdef u64 card, removal, talon = parent.cards & TALON
    cdef unsigned int number = child.parent & ~3
    cdef int index, rank, moves
    cdef Way way
    child.recycles = one_fewer(parent.recycles) if mark else parent.recycles
    while singles | seconds:
        card = pop_lowest(&seconds) if seconds else 0
        removal = card | highest(talon & (card - 1)) if card else pop_lowest(&singles)
        rank = rank_of(game, removal)
        moves = parent.moves + 1 + moves_to_show(game, talon, parent.cut, cuts, removal | mark)
        child.cut, child.parent = cut_after(talon, removal), number | (2 if card else 1)
        if card or rank == KING:
            child.cards, child.moves = parent.cards ^ removal, moves
            child.outline, child.hope = parent.outline, parent.hope
            offer(sweep, child, in_talon - talon_worth(&sweep.prize, removal))
            continue
        for index in range(outline.first_opening[rank], outline.first_opening[rank + 1]):
            way = way_at(&sweep.outlines, index)[0]
            child.cards = talon ^ removal | sweep.outlines.each[way.outline].cards
            child.outline, child.moves, child.hope = way.outline, moves + way.moves, parent.hope
            offer(sweep, child, in_talon - sweep.prize.goal.in_talon[rank])


cdef void expand(Sweep *sweep, Layer *layer, unsigned int number) noexcept nogil:
    cdef Game *game = &sweep.game
    cdef Label *parent = label_at(layer, number)
    cdef Outline *outline = &sweep.outlines.each[parent.outline]
    cdef u64 talon = parent.cards & TALON
    cdef int size = count(talon), in_talon = talon_worth(&sweep.prize, talon)
    if parent.moves == DROPPED or not could_improve(sweep, parent, in_talon) or spent(&sweep.budget):
        return
    if not outline.has_ways:
        list_ways(&sweep.outlines, outline)
    if sweep.budget.stop:
        return
    if sweep.whole - in_talon - outline.least_ending >= sweep.best_worth:
        try_endings(sweep, parent, outline, in_talon)
    if not parent.cards & game.goal:
        return
    cdef Label child
    cdef u64 cuts = up_to_a_king(game, talon, cuts_from(game, parent.cut, size), parent.cut), later
    cdef u64 wanted = outline.wanted | game.of_rank[KING], seconds = after_a_partner(game, talon)
    cdef u64 singles = shown_at(game, talon, cuts) & wanted
    child.parent = number << 2
    offer_removals(sweep, parent, &child, in_talon, singles, select(cuts, talon) & seconds, cuts, 0)
    # A removal that this pass offers takes more moves in the next, to the same position.
    if parent.recycles and cuts & bit(size):
        later = up_to_a_king(game, talon, cuts_from(game, 0, size), 0) & ~cuts
        offer_removals(sweep, parent, &child, in_talon, shown_at(game, talon, later) & wanted & ~singles,
                       select(later, talon) & seconds, cuts, NEXT_PASS)


cdef void rate(Sweep *sweep, Layer *layer) noexcept nogil:
    """Drops the labels that can no longer improve on the best line, and gives the others their promise."""
    cdef unsigned int number, kept = 0
    cdef int in_talon, needed
    cdef Label *label
    for number in range(1, layer.total + 1):
        label = label_at(layer, number)
        in_talon = talon_worth(&sweep.prize, label.cards)
        if label.moves != DROPPED and could_improve(sweep, label, in_talon):
            needed = moves_needed(sweep, label, in_talon, label.hope) - label.moves
            label.sibling = min(label.moves + REMOVAL_WEIGHT * needed + HOPE_WEIGHT
                                * (sweep.first_hope - label.hope) // max(sweep.prize.per_removal, 1), WORST_PROMISE)
            kept += 1
            label_at(layer, kept)[0] = label[0]
    layer.total = kept


cdef bint run(Sweep *sweep, size_t width) noexcept nogil:
    """One sweep. Returns whether it was complete."""
    cdef State *start = &sweep.game.start
    cdef int size, outline = outline_of(&sweep.outlines, start.cards & PYRAMID) - sweep.outlines.each
    cdef Label root = Label(start.cards, 0, 0, 0, outline, sweep.first_hope, start.cut, start.recycles)
    cdef unsigned int number
    cdef bint complete = True
    cdef Layer *layer
    for size in range(TALON_SIZE + 1):
        sweep.layers[size].total = 0
    offer(sweep, &root, talon_worth(&sweep.prize, start.cards))
    for size in range(TALON_SIZE, -1, -1):
        layer = &sweep.layers[size]
        clear(&layer.firsts, &sweep.budget)
        if layer.total > width and not sweep.budget.stop:
            rate(sweep, layer)
            complete &= not narrow(layer, width)
        for number in range(1, 1 if sweep.budget.stop else layer.total + 1):
            expand(sweep, layer, number)
    return complete


cdef void search(Sweep *sweep) noexcept nogil:
    cdef u64 cards = sweep.game.start.cards
    cdef size_t width = FIRST_WIDTH
    cdef int size
    begin_prize(&sweep.prize, &sweep.game, &sweep.budget)
    sweep.whole = pyramid_worth(&sweep.prize, cards & PYRAMID) + talon_worth(&sweep.prize, cards)
    sweep.first_hope = min(sweep.whole - max(least_loss(&sweep.prize, cards), 0), sweep.prize.goal.target)
    sweep.outlines.prize = &sweep.prize
    sweep.outlines.each = <Outline *>allocate(&sweep.budget, MOST_OUTLINES * sizeof(Outline))
    while not sweep.budget.stop and not run(sweep, width):
        width *= WIDTH_GROWTH
        # Wider sweeps would hardly shorten the line, and would cost nearly as much as the proof.
        if width > WIDEST_NARROW_SWEEP and sweep.best_worth == sweep.first_hope:
            width = UINT_MAX
    for size in range(TALON_SIZE + 1):
        discard(&sweep.budget, &sweep.layers[size].labels)
    clear_outlines(&sweep.outlines, &sweep.budget)
    clear(&sweep.prize.losses, &sweep.budget)
    clear_proofs(&sweep.prize.proofs, &sweep.budget)


def improve(bytes deal, Setup setup, Goal goal, int known_worth, int known_length, limits, node_limit=None):
    """A line with more worth than the known one, or as much in fewer moves; or None. After a limit, the best so far."""
    cdef Sweep sweep
    cdef Line line
    memset(&sweep, 0, sizeof(Sweep))
    read_game(&sweep.game, deal, setup)
    sweep.prize.goal, sweep.best_worth, sweep.best_length = goal, known_worth, known_length
    open_budget(&sweep.budget, limits)
    if node_limit is not None:
        sweep.budget.most_ticks = node_limit
    with nogil:
        search(&sweep)
        write_plain_line(&sweep.game, &sweep.best, &line)
    close_budget(&sweep.budget)
    return dict(report(&sweep.budget), line=line_bytes(&line) if sweep.improved else None)
