# The shapes of the layout, which are the sets of its cards that can remain, and the routes between them.
#
# A removal within the layout costs one move whenever it is made, and stays legal. So it can wait until it uncovers a
# match for a talon card, or until the line ends. That also keeps a king at the apex from ending the game too soon.
#
# So the beam never holds lines that differ only in which such removals they have made so far. The routes from a shape
# are listed once, and serve every line that has it. So does what beam_lengths.pxd works out for it.

from common.bits cimport pop_lowest
from common.budget cimport Budget, Buffer, Pool, discard, drain, keep_list, reserve, stops_at_node, take_from
from pyramid.open_game cimport OpenGame, Row, clear_open_game
from common.platform cimport count, require, u64
from common.table cimport Entry, Table, claim, clear
from pyramid.beam_scoring cimport Scoring, layout_worth
from pyramid.board cimport GROUPS, KING, Game, list_pyramid_pairs, open_cards, rank_of
from pyramid.bounds cimport bonuses_in
from pyramid.layout cimport MOST_SLOTS
from pyramid.line cimport Path, note_step

# For each number of removals, the most worth and the most bonuses that they can take, were all partners at hand.
cdef struct Reach:
    int worth
    int bonuses
    int most_worth[MOST_SLOTS + 1]
    int most_bonuses[MOST_SLOTS + 1]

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
    # Those of its pyramid, once they are asked for.
    Reach *reach
    Row open_moves
    # For each group: the talon cards of which a win must take some, and how many.
    u64 partners[GROUPS]
    int lacking[GROUPS]
    # What `fewest_removals` was last asked, as one number, and its answer.
    u64 last_question
    int last_answer
    # While routes are listed: the shape that they start from, and the cards that were open a removal earlier.
    BeamShape *reached_from
    u64 open_before

# Removals within the layout, in a number of `moves`, that lead to another shape. A route is an ending if the line
# stops there, and an opening if the last card that it uncovered then goes with a talon card.
cdef struct Route:
    BeamShape *shape
    int moves

cdef struct BeamShapes:
    Scoring *scoring
    # Whether every shape's reach has been worked out, and how many more this instalment may do.
    bint has_reaches
    long long reaches_left
    # Unless it is zeroed, it bounds the moves to a win. It has the cards of the first stock.
    OpenGame open_game
    u64 first_stock
    Pool pool
    Table shapes
    Table reaches
    Buffer routes
    int total_routes
    # These stand in for any other once the budget is spent.
    BeamShape no_shape
    Reach no_reach


cdef inline void clear_beam_shapes(BeamShapes *shapes, Budget *budget) noexcept nogil:
    discard(budget, &shapes.routes)
    clear(&shapes.shapes, budget)
    clear(&shapes.reaches, budget)
    drain(budget, &shapes.pool)
    clear_open_game(&shapes.open_game)


cdef inline Route *route_at(BeamShapes *shapes, int index) noexcept nogil:
    require(index < shapes.total_routes, "a route lies within its buffer")
    return <Route *>shapes.routes.block + index


cdef inline BeamShape *beam_shape(BeamShapes *shapes, u64 cards) noexcept nogil:
    # The key is inverted, since the empty layout would look like an empty slot.
    cdef Entry *entry = claim(&shapes.shapes, shapes.scoring.budget, ~cards)
    if entry and entry.value:
        return <BeamShape *><size_t>entry.value
    cdef BeamShape *shape = <BeamShape *>take_from(shapes.scoring.budget, &shapes.pool, sizeof(BeamShape))
    if not (entry and shape):
        return &shapes.no_shape
    entry.value, shape.cards, shape.worth = <size_t>shape, cards, layout_worth(shapes.scoring, cards)
    shape.bonuses = bonuses_in(&shapes.scoring.objective, cards)
    cdef Game *game = shapes.scoring.game
    cdef int rank, lacking
    for rank in range(1, KING):
        lacking = count(cards & game.pyramid & game.of_rank[rank]) - count(cards & game.of_rank[KING - rank])
        if lacking > 0:
            shape.partners[min(rank, KING - rank) - 1] = game.of_rank[KING - rank]
            shape.lacking[min(rank, KING - rank) - 1] = lacking
    return shape


cdef inline int list_inner_removals(Game *game, u64 cards, u64 alone, u64 *removals) noexcept nogil:
    """The pairs within the layout, and the open cards that may go `alone`. A game that is won has none."""
    cdef u64 opened = open_cards(game, cards) if cards & game.pyramid else 0
    cdef int total = list_pyramid_pairs(game, cards, opened, removals)
    opened &= alone
    while opened:
        removals[total] = pop_lowest(&opened)
        total += 1
    return total


cdef inline void add_route(BeamShapes *shapes, BeamShape *shape, int moves) noexcept nogil:
    if reserve(shapes.scoring.budget, &shapes.routes, (shapes.total_routes + <size_t>1) * sizeof(Route)):
        shapes.total_routes += 1
        route_at(shapes, shapes.total_routes - 1)[0] = Route(shape, moves)


cdef inline bint has_a_twin(Scoring *scoring, u64 cards, u64 removal) noexcept nogil:
    """Idle cards of one rank are all alike once they are open, so only the first is ever taken."""
    cdef u64 card = removal & scoring.idle
    if not card:
        return False
    cdef u64 alike = scoring.idle & scoring.game.of_rank[rank_of(scoring.game, card)]
    return open_cards(scoring.game, cards) & alike & card - 1 != 0


cdef inline void list_routes(BeamShapes *shapes, BeamShape *start) noexcept nogil:
    cdef Scoring *scoring = shapes.scoring
    cdef Game *game = scoring.game
    cdef u64 *removals = scoring.budget.scratch
    cdef u64 card, matches
    cdef int rank, choice, index = shapes.total_routes
    cdef BeamShape *after
    cdef Route route
    start.has_routes, start.first_route, start.least_ending, start.open_before = True, index, start.worth, 0
    add_route(shapes, start, 0)
    while index < shapes.total_routes and not stops_at_node(scoring.budget):
        route = route_at(shapes, index)[0]
        start.least_ending = min(start.least_ending, route.shape.worth)
        for choice in range(list_inner_removals(game, route.shape.cards, game.of_rank[KING], removals)):
            # A removal of idle cards alone gains nothing, and opens nothing.
            if not removals[choice] & ~scoring.idle or has_a_twin(scoring, route.shape.cards, removals[choice]):
                continue
            after = beam_shape(shapes, route.shape.cards ^ removals[choice])
            if after.reached_from != start:
                after.reached_from, after.open_before = start, 0
                add_route(shapes, after, route.moves + 1)
            after.open_before |= open_cards(game, route.shape.cards)
        index += 1
    for index in range(start.first_route, shapes.total_routes):
        # A card that was open before the last removal does not need it. From here on, this holds those that do.
        after = route_at(shapes, index).shape
        after.open_before = open_cards(game, after.cards) & ~after.open_before if after.cards & game.pyramid else 0
        # So does the pyramid's last card, since that ends the game, and a reserve's worth is then out of reach.
        if count(after.cards & game.pyramid) == 1 and start.cards & ~game.pyramid & ~scoring.idle:
            after.open_before |= after.cards & game.pyramid
    for rank in range(1, KING):
        start.first_opening[rank] = shapes.total_routes
        for index in range(start.first_route, start.first_opening[1]):
            route = route_at(shapes, index)[0]
            matches = route.shape.open_before & game.of_rank[KING - rank]
            start.wanted |= game.of_rank[rank] if matches else 0
            while matches:
                card = pop_lowest(&matches)
                if not has_a_twin(scoring, route.shape.cards, card):
                    add_route(shapes, beam_shape(shapes, route.shape.cards ^ card), route.moves)
    start.first_opening[KING] = shapes.total_routes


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
