# The most worth that an objective allows, up to its target, in the fewest moves. A shortest win is one objective.
#
# A sweep goes through the game in layers, a talon card apart, and keeps only the partial lines that could still beat
# the best line so far. A narrow sweep keeps the few of each layer that look best, and finds a good line quickly. A
# sweep that never had to leave one out has proved that there is none better.
#
# A shortcut that keeps a verdict may lengthen a line or lose points, so it has its own. They need one waste and no
# cell:
#
# - A removal is made in this pass and not the next, which takes more moves to the same position.
# - With draw one and a playable stock, a king is never drawn past. Taking it costs one move, as drawing it does.
#   Nor is one on the waste, if all worth counts and a king has some: a line gains by taking it, and no later than now.
# - A line is dropped if it cannot reach the best worth so far (beam_scoring.pxd, beam_staying.pxd), or not in fewer
#   moves (beam_lengths.pxd).

from libc.limits cimport UINT_MAX

from common.bits cimport bit, highest, lowest, pop_lowest
from common.budget cimport Budget, discard, stops_at_node
from common.platform cimport count, select, u64
from common.table cimport Entry, claim, clear, find
from pyramid.beam_layers cimport DROPPED, HIGHEST_COST, Layer, Partial, add_partial, moves_to_show, narrow, partial_at
from pyramid.beam_lengths cimport by_counting, by_the_open_game, fewest_removals, open_up, value_reaches
from pyramid.beam_scoring cimport Scoring, begin_scoring, layout_worth, least_loss, talon_worth
from pyramid.beam_shapes cimport (BeamShape, BeamShapes, Route, beam_shape, clear_beam_shapes, list_routes, route_at,
                                  trace_route)
from pyramid.beam_staying cimport beyond_the_draws, buried_for_good, loss_with
from pyramid.board cimport CARDS, KING, Game, State, above, beneath, partners, rank_of
from pyramid.bounds cimport Objective, clear_proofs
from pyramid.layout cimport DECK_SIZE
from pyramid.line cimport Path, note_step
from pyramid.open_game cimport OpenGame, value_more_shapes
from pyramid.talon cimport NEXT_PASS, after_a_partner, cut_after, cuts_from, one_fewer, shown_at, waste_of

cdef enum:
    FIRST_WIDTH = 16
    WIDTH_GROWTH = 16
    # The open game is a looser guide where a draw turns several cards, and one more narrow sweep pays.
    SLOWER_WIDTH_GROWTH = 8
    WIDEST_NARROW_SWEEP = 1024
    OPEN_NODES_PER_WIDTH = 320
    # A narrow sweep keeps the lines of least cost. Each card in the waste costs 1, since it may be in the way.
    COST_OF_A_MOVE = 4
    COST_OF_A_RECYCLE = 60
    # A removal still to make also stands for the draws that it will take, unless the open game counts those.
    COST_OF_A_REMOVAL = 12
    # For a best possible worth that is lower by one removal's.
    COST_OF_WORTH = 48

cdef struct Sweep:
    Game game
    Budget budget
    Scoring scoring
    BeamShapes shapes
    Layer layers[DECK_SIZE]
    # All the worth at the start, and a bound on how much of it any line can take.
    int whole
    int worth_bound
    int best_worth
    int best_length
    bint improved
    Path best


cdef inline void trace(Sweep *sweep, Partial *partial) noexcept nogil:
    """Sets `best` to the removals of a partial line."""
    cdef Game *game = &sweep.game
    sweep.best.length = 0
    if not partial.parent:
        return
    cdef Layer *earlier = &sweep.layers[count(partial.cards & game.talon) + (partial.parent & 3)]
    cdef Partial *before = partial_at(earlier, partial.parent >> 2)
    cdef u64 gone = before.cards ^ partial.cards, match = 0
    cdef u64 matches = gone & game.slots & partners(&sweep.game, gone & game.talon)
    trace(sweep, before)
    while matches:
        match = pop_lowest(&matches)
        # Where a reserve has another card of its rank, the one that ends the game must be the last to go.
        if not (partial.cards | gone & game.talon | match) & game.goal:
            continue
        if not beneath(game, match) & partial.cards and not above(game, match) & gone and trace_route(
                &sweep.game, &sweep.budget, before.cards & game.slots, partial.cards & game.slots | match, &sweep.best):
            break
    note_step(&sweep.best, sweep.best.length, gone & game.talon | match)
    sweep.best.length += 1


cdef inline void try_endings(Sweep *sweep, Partial *partial, BeamShape *shape, int in_talon) noexcept nogil:
    cdef int index, worth, moves
    cdef Route *route
    cdef BeamShape *end
    for index in range(shape.first_route, shape.first_opening[1]):
        route = route_at(&sweep.shapes, index)
        end = route.shape
        worth = min(sweep.whole - in_talon - end.worth, sweep.scoring.objective.target)
        moves = partial.moves + route.moves
        if worth > sweep.best_worth or worth == sweep.best_worth and moves < sweep.best_length:
            sweep.best_worth, sweep.best_length, sweep.improved = worth, moves, True
            trace(sweep, partial)
            trace_route(&sweep.game, &sweep.budget, shape.cards, end.cards, &sweep.best)


cdef inline int removals_needed(Sweep *sweep, Partial *partial, int in_talon) noexcept nogil:
    cdef int spare = sweep.whole - partial.worth_bound
    return fewest_removals(&sweep.shapes, partial.shape, in_talon, partial.shape.worth + in_talon - spare)


cdef inline int moves_needed(Sweep *sweep, Partial *partial, int in_talon) noexcept nogil:
    """A bound on the further moves that this line takes to end with all the worth that it may."""
    cdef u64 talon = partial.cards & sweep.game.talon
    if sweep.shapes.open_game.is_valued:
        return by_the_open_game(&sweep.shapes, partial.shape, talon, partial.cut)
    cdef int removals = removals_needed(sweep, partial, in_talon)
    if sweep.scoring.objective.clears:
        return by_counting(&sweep.game, partial.shape, talon, partial.cut, removals)
    return removals


cdef inline bint can_draw_enough(Sweep *sweep, Partial *partial, int in_talon, int moves_left) noexcept nogil:
    """Whether the moves that its removals leave over reach all of the stock that its worth needs."""
    if sweep.game.stock_playable or not sweep.scoring.valued:
        return True
    cdef int draws = max(moves_left - removals_needed(sweep, partial, in_talon), 0)
    cdef u64 beyond = beyond_the_draws(&sweep.game, partial.cards, partial.cut, draws)
    return partial.worth_bound <= sweep.whole - loss_with(&sweep.game, &sweep.scoring.objective, partial.cards, beyond)


cdef inline bint could_improve(Sweep *sweep, Partial *partial, int in_talon) noexcept nogil:
    if partial.worth_bound != sweep.best_worth:
        return partial.worth_bound > sweep.best_worth
    cdef int moves_left = sweep.best_length - 1 - partial.moves
    if moves_needed(sweep, partial, in_talon) > moves_left:
        return False
    return can_draw_enough(sweep, partial, in_talon, moves_left)


cdef inline bint counts_buried_cards(Sweep *sweep, Partial *partial) noexcept nogil:
    """Where the pyramid stays, its own loss is the closer bound."""
    return not partial.recycles and sweep.scoring.valued and not sweep.scoring.objective.pyramid_stays


cdef inline void offer(Sweep *sweep, Partial *new, int in_talon) noexcept nogil:
    """Adds a partial line to its layer, unless it cannot beat the best. It comes with its parent's bound on worth."""
    cdef int loss
    cdef u64 buried
    if counts_buried_cards(sweep, new):
        buried = buried_for_good(&sweep.game, new.cards, new.cut)
        loss = loss_with(&sweep.game, &sweep.scoring.objective, new.cards, buried)
        new.worth_bound = min(new.worth_bound, sweep.whole - loss)
    if not could_improve(sweep, new, in_talon):
        return
    cdef Layer *layer = &sweep.layers[count(new.cards & sweep.game.talon)]
    cdef Entry *entry = find(&layer.firsts, ~new.cards)
    # Any other bound rests on a line's cards alone, and so holds for each line that has them.
    if entry and not counts_buried_cards(sweep, partial_at(layer, entry.value)):
        new.worth_bound = min(new.worth_bound, partial_at(layer, entry.value).worth_bound)
    else:
        loss = least_loss(&sweep.scoring, new.cards)
        if loss < 0:
            return
        new.worth_bound = min(new.worth_bound, sweep.whole - loss)
    if could_improve(sweep, new, in_talon) and not sweep.budget.stop:
        entry = entry if entry else claim(&layer.firsts, &sweep.budget, ~new.cards)
        if entry:
            add_partial(layer, &sweep.game, &sweep.budget, entry, new)


cdef inline u64 up_to_a_king(Sweep *sweep, u64 talon, u64 cuts, int cut) noexcept nogil:
    """The cuts up to the first at which a king is playable, where it is never better to draw past one."""
    cdef Game *game = &sweep.game
    cdef Objective *objective = &sweep.scoring.objective
    cdef bint is_a_gain = objective.in_talon[KING] and objective.target >= sweep.whole
    cdef int from_waste = not game.stock_playable
    cdef u64 kings = talon & game.of_rank[KING] & ~waste_of(game, talon, max(cut - from_waste, 0))
    if game.draw > 1 or not kings or from_waste and not is_a_gain:
        return cuts
    return cuts & (bit(count(talon & (lowest(kings) - 1)) + from_waste + 1) - 1)


cdef inline void offer_removals(Sweep *sweep, Partial *parent, Partial *child, int in_talon, u64 singles, u64 seconds,
                                u64 cuts, u64 mark) noexcept nogil:
    cdef Game *game = &sweep.game
    cdef BeamShape *shape = parent.shape
    cdef u64 card, removal, talon = parent.cards & game.talon
    cdef unsigned int number = child.parent & ~3
    cdef int index, rank, moves
    cdef Route route
    child.recycles = one_fewer(parent.recycles) if mark else parent.recycles
    while singles | seconds:
        card = pop_lowest(&seconds) if seconds else 0
        removal = card | highest(talon & (card - 1)) if card else pop_lowest(&singles)
        rank = rank_of(game, removal)
        moves = parent.moves + 1 + moves_to_show(game, talon, parent.cut, cuts, removal | mark)
        child.cut, child.parent = cut_after(game, talon, removal), number | (2 if card else 1)
        if card or rank == KING:
            child.cards, child.moves = parent.cards ^ removal, moves
            child.shape, child.worth_bound = parent.shape, parent.worth_bound
            offer(sweep, child, in_talon - talon_worth(&sweep.scoring, removal))
            continue
        for index in range(shape.first_opening[rank], shape.first_opening[rank + 1]):
            route = route_at(&sweep.shapes, index)[0]
            child.cards = talon ^ removal | route.shape.cards
            child.shape, child.moves, child.worth_bound = route.shape, moves + route.moves, parent.worth_bound
            offer(sweep, child, in_talon - sweep.scoring.objective.in_talon[rank])


cdef inline void expand(Sweep *sweep, Layer *layer, unsigned int number) noexcept nogil:
    cdef Game *game = &sweep.game
    cdef Partial *parent = partial_at(layer, number)
    cdef BeamShape *shape = parent.shape
    cdef u64 talon = parent.cards & game.talon
    cdef int size = count(talon), in_talon = talon_worth(&sweep.scoring, talon)
    if parent.moves == DROPPED or not could_improve(sweep, parent, in_talon) or stops_at_node(&sweep.budget):
        return
    if not shape.has_routes:
        list_routes(&sweep.shapes, shape)
    if sweep.budget.stop:
        return
    if sweep.whole - in_talon - shape.least_ending >= sweep.best_worth:
        try_endings(sweep, parent, shape, in_talon)
    if not parent.cards & game.goal:
        return
    cdef Partial child
    cdef u64 cuts = up_to_a_king(sweep, talon, cuts_from(game, parent.cut, size), parent.cut), later
    cdef u64 wanted = shape.wanted | game.of_rank[KING], seconds = after_a_partner(game, talon)
    cdef u64 singles = shown_at(game, talon, cuts) & wanted
    child.parent = number << 2
    offer_removals(sweep, parent, &child, in_talon, singles, select(cuts, talon) & seconds, cuts, 0)
    # A removal that this pass offers takes more moves in the next, to the same position.
    if parent.recycles and cuts & bit(size):
        later = up_to_a_king(sweep, talon, cuts_from(game, 0, size), 0) & ~cuts
        offer_removals(sweep, parent, &child, in_talon, shown_at(game, talon, later) & wanted & ~singles,
                       select(later, talon) & seconds, cuts, NEXT_PASS)


cdef inline int cost_of(Sweep *sweep, Partial *partial, int in_talon) noexcept nogil:
    cdef double lost = <double>(sweep.worth_bound - partial.worth_bound) / max(sweep.scoring.per_removal, 1)
    cdef int cost = COST_OF_A_MOVE * partial.moves + partial.cut
    cost += COST_OF_A_RECYCLE * (sweep.game.start.recycles - partial.recycles)
    if sweep.shapes.open_game.is_valued:
        cost += COST_OF_A_MOVE * moves_needed(sweep, partial, in_talon)
    else:
        cost += COST_OF_A_REMOVAL * removals_needed(sweep, partial, in_talon)
    return <int>min(cost + COST_OF_WORTH * lost, HIGHEST_COST)


cdef inline void give_costs(Sweep *sweep, Layer *layer) noexcept nogil:
    """Drops the partial lines that can no longer beat the best, and gives the others their cost."""
    cdef unsigned int number, kept = 0
    cdef int in_talon
    cdef Partial *partial
    for number in range(1, layer.total + 1):
        partial = partial_at(layer, number)
        in_talon = talon_worth(&sweep.scoring, partial.cards)
        if partial.moves != DROPPED and could_improve(sweep, partial, in_talon):
            partial.sibling = cost_of(sweep, partial, in_talon)
            kept += 1
            partial_at(layer, kept)[0] = partial[0]
    layer.total = kept


cdef inline bint run(Sweep *sweep, size_t width) noexcept nogil:
    """One sweep. Returns whether it was complete."""
    cdef State *start = &sweep.game.start
    cdef BeamShape *shape = beam_shape(&sweep.shapes, start.cards & sweep.game.slots)
    cdef int size
    cdef Partial root = Partial(start.cards, 0, 0, shape, sweep.worth_bound, 0, start.cut, start.recycles)
    cdef unsigned int number
    cdef bint complete = True
    cdef Layer *layer
    for size in range(DECK_SIZE):
        sweep.layers[size].total = 0
    offer(sweep, &root, talon_worth(&sweep.scoring, start.cards))
    for size in range(count(start.cards & sweep.game.talon), -1, -1):
        layer = &sweep.layers[size]
        clear(&layer.firsts, &sweep.budget)
        if layer.total > width and not sweep.budget.stop:
            give_costs(sweep, layer)
            complete &= not narrow(layer, width)
        for number in range(1, 1 if sweep.budget.stop else layer.total + 1):
            expand(sweep, layer, number)
    return complete


cdef inline void beam_search(Sweep *sweep) noexcept nogil:
    cdef u64 cards = sweep.game.start.cards
    cdef size_t width = FIRST_WIDTH
    cdef OpenGame *opened = &sweep.shapes.open_game
    cdef int size, growth
    begin_scoring(&sweep.scoring, &sweep.game, &sweep.budget)
    sweep.whole = layout_worth(&sweep.scoring, cards & sweep.game.slots) + talon_worth(&sweep.scoring, cards)
    sweep.worth_bound = min(sweep.whole - max(least_loss(&sweep.scoring, cards), 0), sweep.scoring.objective.target)
    sweep.shapes.scoring = &sweep.scoring
    if sweep.scoring.objective.clears and not sweep.game.goal & sweep.game.talon:
        open_up(&sweep.shapes, &sweep.game, &sweep.budget)
    while not sweep.budget.stop:
        value_more_shapes(opened, 0, OPEN_NODES_PER_WIDTH * <long long>width)
        if not opened.budget:
            value_reaches(&sweep.shapes)
        if run(sweep, width):
            break
        growth = SLOWER_WIDTH_GROWTH if opened.budget and sweep.game.draw > 1 else WIDTH_GROWTH
        width = min(<unsigned long long>width * growth, UINT_MAX)
        # With its bounds at hand, wider sweeps would hardly shorten the line, and cost nearly as much as the proof.
        if width > WIDEST_NARROW_SWEEP and sweep.best_worth == sweep.worth_bound:
            width = width if opened.budget and not opened.is_valued else UINT_MAX
    for size in range(DECK_SIZE):
        discard(&sweep.budget, &sweep.layers[size].partials)
    clear_beam_shapes(&sweep.shapes, &sweep.budget)
    clear(&sweep.scoring.losses, &sweep.budget)
    clear_proofs(&sweep.scoring.proofs, &sweep.budget)


cdef inline void aim_at_a_win(Sweep *sweep, int known_length) noexcept nogil:
    """For a zeroed Sweep with its game, of which a win of this length is known."""
    cdef Game *game = &sweep.game
    cdef Objective *objective = &sweep.scoring.objective
    cdef int rank
    objective.pyramids, objective.clears = game.pyramid, True
    if game.goal == CARDS:
        # Each removal is worth 2, so that the worth still to take bounds the removals.
        for rank in range(1, KING + 1):
            objective.in_pyramid[rank] = objective.in_talon[rank] = 2 if rank == KING else 1
        objective.target = count(game.start.cards) + count(game.start.cards & game.of_rank[KING])
    else:
        objective.rows[0], objective.bonuses[0], objective.target = game.pyramid, 1, 1
    sweep.best_worth, sweep.best_length = objective.target, known_length
