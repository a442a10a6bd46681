# Bounds on the moves that a partial line still needs, which let the beam drop it long before it ends.
#
# Even with every partner at hand, a removal takes only so much worth: that is a shape's reach. A win must also go as
# far into the stock as its last partner. Its closest bound is the open game of pyramid/open_game.pxd.

from common.bits cimport bit, highest
from common.budget cimport Budget, keep_list, stops_at_node, take_from
from pyramid.open_game cimport OpenGame, begin_open_game, fewest_open_moves
from common.platform cimport count, select, u64
from common.table cimport Entry, claim, find
from pyramid.beam_scoring cimport Scoring, layout_worth
from pyramid.beam_shapes cimport BeamShape, BeamShapes, Reach, list_inner_removals
from pyramid.board cimport CARDS, GROUPS, KING, Game
from pyramid.bounds cimport bonuses_in
from pyramid.layout cimport DECK_SIZE, MOST_SLOTS

cdef enum:
    # More moves than any line has.
    TOO_MANY = 4000
    FIRST_REACHES = 2000


cdef inline Reach *reach_of(BeamShapes *shapes, u64 pyramid) noexcept nogil:
    cdef Scoring *scoring = shapes.scoring
    cdef Budget *budget = scoring.budget
    cdef Entry *entry = find(&shapes.reaches, ~pyramid)
    if entry:
        return <Reach *><size_t>entry.value
    shapes.reaches_left -= 1
    cdef Reach *reach = <Reach *>take_from(budget, &shapes.pool, sizeof(Reach)) if shapes.reaches_left >= 0 else NULL
    if not reach or stops_at_node(budget):
        return &shapes.no_reach
    reach.worth, reach.bonuses = layout_worth(scoring, pyramid), bonuses_in(&scoring.objective, pyramid)
    cdef u64 *removals = budget.scratch
    cdef Reach *after
    cdef int index, made, size = count(pyramid)
    for index in range(keep_list(budget, list_inner_removals(scoring.game, pyramid, CARDS, removals))):
        after = reach_of(shapes, pyramid ^ removals[index])
        for made in range(size):
            reach.most_worth[made + 1] = max(reach.most_worth[made + 1],
                                             reach.worth - after.worth + after.most_worth[made])
            reach.most_bonuses[made + 1] = max(reach.most_bonuses[made + 1],
                                               reach.bonuses - after.bonuses + after.most_bonuses[made])
    for made in range(size, MOST_SLOTS + 1):
        reach.most_worth[made], reach.most_bonuses[made] = reach.worth, reach.bonuses
    budget.scratch = removals
    entry = claim(&shapes.reaches, budget, ~pyramid) if shapes.reaches_left >= 0 else NULL
    if entry:
        entry.value = <size_t>reach
    return reach


cdef inline void value_reaches(BeamShapes *shapes) noexcept nogil:
    """One instalment, which grows with the sweeps' own work, since a wide layout may have too many shapes."""
    cdef Game *game = shapes.scoring.game
    if not shapes.has_reaches:
        shapes.reaches_left = max(FIRST_REACHES, shapes.scoring.budget.nodes // 4)
        reach_of(shapes, game.start.cards & game.pyramid)
        shapes.has_reaches = shapes.reaches_left >= 0


cdef inline int fewest_removals(BeamShapes *shapes, BeamShape *shape, int in_talon, int wanted) noexcept nogil:
    """A bound on the removals that can take this much worth, with `in_talon` of it to be had from the talon."""
    cdef int per_removal = shapes.scoring.per_removal, made = 0
    if wanted > shape.worth + in_talon or wanted <= 0:
        return TOO_MANY if wanted > 0 else 0
    if shape.last_question == <u64>wanted << 32 | in_talon:
        return shape.last_answer
    shape.last_question = <u64>wanted << 32 | in_talon
    if wanted > shape.bonuses:
        made = (wanted - shape.bonuses + per_removal - 1) // per_removal
    if shapes.has_reaches:
        shape.reach = shape.reach if shape.reach else reach_of(shapes, shape.cards & shapes.scoring.game.pyramid)
        # A reserve's worth is to be had as the talon's is.
        in_talon += shape.worth - shape.reach.worth
        while made < MOST_SLOTS and (shape.reach.most_worth[made] + in_talon < wanted
                                     or shape.reach.most_bonuses[made] + made * per_removal < wanted):
            made += 1
    shape.last_answer = made
    return made


cdef inline int by_counting(Game *game, BeamShape *shape, u64 talon, int cut, int removals) noexcept nogil:
    """A bound from the fewest `removals`, and from how far into the stock a win must go for its partners."""
    cdef u64 farthest = talon if game.goal & game.talon else 0
    cdef int group
    for group in range(GROUPS):
        farthest |= select(bit(shape.lacking[group]) >> 1, talon & shape.partners[group])
    cdef int to_pass = count(talon & 2 * highest(farthest) - 1) - cut if farthest else 0
    if to_pass <= 0 or game.stock_playable and game.draw > 1:
        return removals
    if not game.stock_playable:
        return removals + (to_pass + game.draw - 1) // game.draw
    # Each of those cards takes a move to leave the stock, and that move clears one card of the pyramid at the most.
    cdef int kings = count(shape.cards & game.pyramid & game.of_rank[KING])
    return max(removals, kings + to_pass + max(count(shape.cards & game.pyramid) - kings - to_pass + 1, 0) // 2)


cdef inline void open_up(BeamShapes *shapes, Game *game, Budget *budget) noexcept nogil:
    cdef OpenGame *opened = &shapes.open_game
    cdef int place
    opened.budget, opened.per_draw, opened.pyramid = budget, game.draw, game.start.cards & game.pyramid
    opened.stock_playable, opened.cover_pairs = game.stock_playable, game.cover_pairs
    shapes.first_stock = select(~(bit(game.start.cut) - 1), game.start.cards & game.talon)
    for place in range(DECK_SIZE):
        opened.rank[place], opened.covers[place] = game.rank[place], game.layout.covers[place]
        if shapes.first_stock & bit(place):
            opened.stock[opened.size] = game.rank[place]
            opened.size += 1
        elif game.start.cards & ~game.pyramid & bit(place):
            opened.at_hand[game.rank[place]] += 1
    begin_open_game(opened)


cdef inline int by_the_open_game(BeamShapes *shapes, BeamShape *shape, u64 talon, int cut) noexcept nogil:
    """A bound on the moves to a win, once `open_up` has been called."""
    cdef OpenGame *opened = &shapes.open_game
    if not shape.open_moves:
        shape.open_moves = fewest_open_moves(opened, shape.cards & opened.pyramid, 0)
    # With every card turned, each move of the open game is a removal.
    cdef int counted = by_counting(shapes.scoring.game, shape, talon, cut, shape.open_moves[opened.size])
    cdef int turned = opened.size - (count(talon) - cut)
    if turned < 0 or select(~(bit(turned) - 1), shapes.first_stock) & ~talon:
        return counted  # This stock is not the end of the first one.
    return max(counted, shape.open_moves[turned])
