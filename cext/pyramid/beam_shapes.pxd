# The worth of the pyramid's shapes to a beam search, and the routes between them.
#
# A removal within the pyramid costs one move whenever it is made, and stays legal. So it can wait until it uncovers a
# match for a talon card, or until the line ends. That also keeps a king at the apex from ending the game too soon.

from common.bits cimport pop_lowest
from common.budget cimport Budget, Buffer, discard, keep_list, release, reserve, stops_at_node
from common.platform cimport require, u64
from common.table cimport Table, clear
from pyramid.board cimport (GROUPS, KING, PYRAMID, PYRAMID_SIZE, TALON, Game, list_pyramid_pairs, open_cards,
                            talon_pairs_allowed)
from pyramid.bounds cimport (Objective, Proofs, bonuses_in, least_free_loss, needs_of, plan, shortage, talon_can_nest,
                             worth_in)
from pyramid.line cimport Path, note_step
from pyramid.shapes cimport MOST_SHAPES, ShapeIndex, shape_number

# An objective, with what has been worked out about it for one deal.
cdef struct Scoring:
    Objective objective
    Game *game
    Budget *budget
    # The most that one removal can bring, bonuses aside.
    int per_removal
    # The talon cards that have a worth. If all but the kings have the same, `even_worth` is that, and otherwise 0.
    u64 valued
    int even_worth
    Table losses
    Proofs proofs


cdef inline void begin_scoring(Scoring *scoring, Game *game, Budget *budget) noexcept nogil:
    cdef Objective *objective = &scoring.objective
    cdef int rank, pair
    scoring.game, scoring.budget = game, budget
    scoring.per_removal, scoring.even_worth = objective.in_pyramid[KING], objective.in_talon[1]
    for rank in range(1, KING + 1):
        scoring.valued |= game.of_rank[rank] & TALON if objective.in_talon[rank] else 0
        if rank < KING:
            pair = objective.in_pyramid[rank] + objective.in_pyramid[KING - rank]
            scoring.per_removal = max(scoring.per_removal, pair)
            scoring.even_worth *= objective.in_talon[rank] == scoring.even_worth


cdef inline int pyramid_worth(Scoring *scoring, u64 pyramid) noexcept nogil:
    return worth_in(scoring.game, scoring.objective.in_pyramid, pyramid) + bonuses_in(&scoring.objective, pyramid)


cdef inline int talon_worth(Scoring *scoring, u64 cards) noexcept nogil:
    return worth_in(scoring.game, scoring.objective.in_talon, cards & scoring.valued)


cdef inline int least_loss(Scoring *scoring, u64 cards) noexcept nogil:
    """A bound on the worth that can never be had from here, or -1 if the objective needs a win and there is none."""
    cdef Game *game = scoring.game
    cdef Objective *objective = &scoring.objective
    cdef u64 needs = needs_of(game, cards)
    cdef int rank, loss = 0
    if objective.apex_stays or not plan(game, &scoring.proofs.plans, scoring.budget, cards & PYRAMID, needs):
        if objective.clears:
            return -1
        loss = least_free_loss(game, objective, &scoring.losses, scoring.budget, cards & PYRAMID, needs)
    if not scoring.valued:
        return loss
    if not talon_pairs_allowed(game):
        # Each talon card needs a partner in the pyramid, so those that are too many stay as well.
        for rank in range(1, GROUPS + 1):
            loss += max(-shortage(game, cards, rank), 0) * (objective.in_talon[rank] + objective.in_talon[KING - rank])
    elif not loss and scoring.even_worth and not talon_can_nest(game, &scoring.proofs.nestings, scoring.budget, cards):
        loss = 2 * scoring.even_worth
    return loss


cdef enum:
    # More moves than any line has.
    TOO_MANY = 2000
    LARGEST_WORTH = 1 << 14

# Removals within the pyramid, in a number of `moves`, that lead to another shape. A route is an ending if the line
# stops there, and an opening if the last card that it uncovered then goes with a talon card.
cdef struct Route:
    unsigned short shape
    unsigned char moves
    # For an opening, that talon card's rank.
    unsigned char rank

cdef struct BeamShape:
    u64 cards
    int worth
    int bonuses
    # Where its routes lie in the buffer: the endings first, and then the openings by rank.
    bint has_routes
    int first_route
    int first_opening[KING + 1]
    # The talon cards that have an opening, and the least worth that an ending leaves.
    u64 wanted
    int least_ending
    # For each number of removals, the most worth and the most bonuses that they can take, were all partners at hand.
    bint has_reach
    unsigned short most_worth[PYRAMID_SIZE + 1]
    unsigned short most_bonuses[PYRAMID_SIZE + 1]
    # What `fewest_removals` was last asked, as one number, and its answer.
    int last_question
    int last_answer
    # While routes are listed: the shape that they start from, and the cards that were open a removal earlier.
    BeamShape *reached_from
    u64 open_before

cdef struct BeamShapes:
    Scoring *scoring
    BeamShape *each
    ShapeIndex index
    Buffer routes
    int total_routes


cdef inline void clear_beam_shapes(BeamShapes *shapes, Budget *budget) noexcept nogil:
    discard(budget, &shapes.routes)
    clear(&shapes.index.numbers, budget)
    release(budget, shapes.each, MOST_SHAPES * sizeof(BeamShape))


cdef inline Route *route_at(BeamShapes *shapes, int index) noexcept nogil:
    require(index < shapes.total_routes, "a route lies within its buffer")
    return <Route *>shapes.routes.block + index


cdef inline BeamShape *beam_shape(BeamShapes *shapes, u64 pyramid) noexcept nogil:
    """Any shape at all, once the budget is spent."""
    cdef int known = shapes.index.total
    cdef BeamShape *shape = &shapes.each[shape_number(&shapes.index, shapes.scoring.budget, pyramid)]
    if shapes.index.total > known:
        shape.cards, shape.worth = pyramid, pyramid_worth(shapes.scoring, pyramid)
        shape.bonuses = bonuses_in(&shapes.scoring.objective, pyramid)
    return shape


cdef inline int list_inner_removals(Game *game, u64 pyramid, u64 alone, u64 *removals) noexcept nogil:
    """The pairs within the pyramid, and the open cards that may go `alone`."""
    cdef u64 opened = open_cards(pyramid)
    cdef int total = list_pyramid_pairs(game, pyramid, opened, removals)
    opened &= alone
    while opened:
        removals[total] = pop_lowest(&opened)
        total += 1
    return total


cdef inline void add_route(BeamShapes *shapes, BeamShape *shape, int moves, int rank) noexcept nogil:
    if reserve(shapes.scoring.budget, &shapes.routes, (shapes.total_routes + 1) * sizeof(Route)):
        shapes.total_routes += 1
        route_at(shapes, shapes.total_routes - 1)[0] = Route(shape - shapes.each, moves, rank)


cdef inline void list_routes(BeamShapes *shapes, BeamShape *start) noexcept nogil:
    cdef Game *game = shapes.scoring.game
    cdef u64 *removals = shapes.scoring.budget.scratch
    cdef u64 matches
    cdef int rank, choice, index = shapes.total_routes
    cdef BeamShape *shape
    cdef BeamShape *after
    cdef Route route
    start.has_routes, start.first_route, start.least_ending, start.open_before = True, index, start.worth, 0
    add_route(shapes, start, 0, 0)
    while index < shapes.total_routes and not shapes.scoring.budget.stop:
        route = route_at(shapes, index)[0]
        shape = &shapes.each[route.shape]
        start.least_ending = min(start.least_ending, shape.worth)
        for choice in range(list_inner_removals(game, shape.cards, game.of_rank[KING], removals)):
            after = beam_shape(shapes, shape.cards ^ removals[choice])
            if after.reached_from != start:
                after.reached_from, after.open_before = start, 0
                add_route(shapes, after, route.moves + 1, 0)
            after.open_before |= open_cards(shape.cards)
        index += 1
    for rank in range(1, KING):
        start.first_opening[rank] = shapes.total_routes
        for index in range(start.first_route, start.first_opening[1]):
            route = route_at(shapes, index)[0]
            shape = &shapes.each[route.shape]
            # A card that was open before the last removal does not need it.
            matches = open_cards(shape.cards) & ~shape.open_before & game.of_rank[KING - rank]
            start.wanted |= game.of_rank[rank] if matches else 0
            while matches:
                add_route(shapes, beam_shape(shapes, shape.cards ^ pop_lowest(&matches)), route.moves, rank)
    start.first_opening[KING] = shapes.total_routes


cdef inline void work_out_reach(BeamShapes *shapes, BeamShape *shape) noexcept nogil:
    cdef Budget *budget = shapes.scoring.budget
    cdef u64 *removals = budget.scratch
    cdef BeamShape *after
    cdef int index, made
    cdef unsigned short worth, bonuses
    shape.has_reach = True
    for index in range(keep_list(budget, list_inner_removals(shapes.scoring.game, shape.cards, PYRAMID, removals))):
        after = beam_shape(shapes, shape.cards ^ removals[index])
        if not after.has_reach and not stops_at_node(budget):
            work_out_reach(shapes, after)
        worth, bonuses = shape.worth - after.worth, shape.bonuses - after.bonuses
        for made in range(PYRAMID_SIZE):
            shape.most_worth[made + 1] = max(shape.most_worth[made + 1],
                                             <unsigned short>(worth + after.most_worth[made]))
            shape.most_bonuses[made + 1] = max(shape.most_bonuses[made + 1],
                                               <unsigned short>(bonuses + after.most_bonuses[made]))
    budget.scratch = removals


cdef inline int fewest_removals(BeamShapes *shapes, BeamShape *shape, int in_talon, int wanted) noexcept nogil:
    """A bound on the removals that can take this much worth, with `in_talon` of it to be had from the talon."""
    cdef int per_removal = shapes.scoring.per_removal, made = 0
    if wanted > shape.worth + in_talon:
        return TOO_MANY
    if shape.last_question == wanted * LARGEST_WORTH + in_talon:
        return shape.last_answer
    if not shape.has_reach:
        work_out_reach(shapes, shape)
    if wanted > shape.bonuses:
        made = (wanted - shape.bonuses + per_removal - 1) // per_removal
    while made < PYRAMID_SIZE and (shape.most_worth[made] + in_talon < wanted
                                   or shape.most_bonuses[made] + made * per_removal < wanted):
        made += 1
    shape.last_question, shape.last_answer = wanted * LARGEST_WORTH + in_talon, made
    return made


cdef inline bint trace_route(Game *game, Budget *budget, u64 pyramid, u64 end, Path *path) noexcept nogil:
    """Adds to the path removals within the pyramid that leave `end`, if there are any."""
    cdef u64 *removals = budget.scratch
    cdef int index
    cdef bint found = pyramid == end
    for index in range(keep_list(budget, list_inner_removals(game, pyramid, game.of_rank[KING], removals))):
        if not found and not removals[index] & end:
            note_step(path, path.length, removals[index])
            path.length += 1
            found = trace_route(game, budget, pyramid ^ removals[index], end, path)
            path.length -= not found
    budget.scratch = removals
    return found
