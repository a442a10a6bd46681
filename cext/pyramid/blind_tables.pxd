# The states of a single pass with the whole stock unseen, and the chance to win from each.
#
# A state is a shape and the counts of the unseen ranks, just before a card is turned. Two things keep the states few.
# A pyramid pair can wait until it uncovers a match for the turned card, since waiting only brings knowledge. And a
# card that matches nothing in the pyramid only delays, so it is not counted among the unseen.
#
# Counts are packed four bits to a rank.
#
# A state that the free game loses has no chance, since no order of the stock is better than having it all at hand. Few
# states are left, so their chances go in hash tables. All this needs the standard pyramid, draw one and a dead waste.

from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, Buffer, keep_list, reserve, stops_at_node
from common.platform cimport count, require, u64
from common.table cimport Entry, Table, find, number_in, store_number
from pyramid.board cimport GROUPS, KING, Game, list_pyramid_pairs, open_cards, rank_of, without_open_kings
from pyramid.bounds cimport need_shift, plan
from pyramid.shapes cimport PYRAMID_SIZE, ShapeIndex, shape_number

cdef extern from * nogil:
    # The top bit of each count.
    const u64 GUARD_BITS "((uint64_t)0x8888888888888)"

# The shape that a turned card of this rank can lead to.
cdef struct Match:
    int rank
    int shape

cdef struct Shape:
    u64 cards
    # The fewest cards that pairs alone can leave.
    int left_by_pairs
    # A mask of the counts that matter: those of the ranks that match some card of the shape.
    u64 live
    # The least count of each rank that a win needs.
    u64 fewest
    # Where its matches lie in the buffer.
    int first_match
    int end_match
    # The chance to win, for each set of counts that has one.
    Table odds
    # The expected cards left, in an array that covers all counts up to `most`. `is_wanted` says that a larger array
    # is about to be filled, which must cover the counts up to `wanted`.
    double *scores
    u64 most
    u64 wanted
    bint is_wanted

cdef struct Shapes:
    Game game
    Budget budget
    Shape *each
    ShapeIndex index
    # The shapes with lower numbers than this have their matches listed.
    int described
    Buffer matches
    int total_matches
    Table plans


cdef inline int unseen_of(u64 unseen, int rank) noexcept nogil:
    return unseen >> 4 * rank & 7


cdef inline u64 one_of(int rank) noexcept nogil:
    return bit(4 * rank)


cdef inline bint has_at_least(u64 unseen, u64 fewest) noexcept nogil:
    return ((unseen | GUARD_BITS) - fewest) & GUARD_BITS == GUARD_BITS


cdef inline Match *match_at(Shapes *shapes, int index) noexcept nogil:
    require(index < shapes.total_matches, "a match lies within its buffer")
    return <Match *>shapes.matches.block + index


cdef inline int number_of(Shapes *shapes, u64 cards) noexcept nogil:
    cards = without_open_kings(&shapes.game, cards)
    cdef int known = shapes.index.total, number = shape_number(&shapes.index, &shapes.budget, cards)
    if shapes.index.total > known:
        shapes.each[number].cards = cards
    return number


cdef inline void add_match(Shapes *shapes, Shape *shape, Match match) noexcept nogil:
    cdef int index
    for index in range(shape.first_match, shapes.total_matches):
        if match_at(shapes, index).rank == match.rank and match_at(shapes, index).shape == match.shape:
            return
    if reserve(&shapes.budget, &shapes.matches, (shapes.total_matches + 1) * sizeof(Match)):
        shapes.total_matches += 1
        match_at(shapes, shapes.total_matches - 1)[0] = match


cdef inline void list_matches(Shapes *shapes, Shape *shape, u64 cards, u64 open_before) noexcept nogil:
    """Adds the matches with each card that the last pair has opened, then tries more pairs."""
    cdef Game *game = &shapes.game
    cdef u64 *pairs = shapes.budget.scratch
    cdef u64 card, opened = open_cards(&shapes.game, cards), rest = opened & ~open_before
    cdef int index
    shape.left_by_pairs = min(shape.left_by_pairs, count(cards))
    while rest:
        card = pop_lowest(&rest)
        add_match(shapes, shape, Match(KING - rank_of(game, card), number_of(shapes, cards ^ card)))
    for index in range(keep_list(&shapes.budget, list_pyramid_pairs(game, cards, opened, pairs))):
        if not stops_at_node(&shapes.budget):
            list_matches(shapes, shape, without_open_kings(game, cards ^ pairs[index]), opened)
    shapes.budget.scratch = pairs


cdef inline void describe(Shapes *shapes, Shape *shape) noexcept nogil:
    cdef int rank, waiting, paired
    for rank in range(1, KING):
        waiting = count(shape.cards & shapes.game.of_rank[KING - rank])
        paired = 0
        while paired < waiting and plan(&shapes.game, &shapes.plans, &shapes.budget, shape.cards,
                                        <u64>(paired + 1) << need_shift(rank)):
            paired += 1
        shape.fewest |= (waiting - paired) * one_of(rank)
        shape.live |= (7 if waiting else 0) * one_of(rank)
    shape.left_by_pairs, shape.first_match = PYRAMID_SIZE, shapes.total_matches
    list_matches(shapes, shape, shape.cards, 0)
    shape.end_match = shapes.total_matches


cdef inline Shape *shape_of(Shapes *shapes, u64 cards) noexcept nogil:
    """Also works out every shape that can follow it."""
    cdef int number = number_of(shapes, cards)
    while shapes.described < shapes.index.total:
        describe(shapes, &shapes.each[shapes.described])
        shapes.described += 1
    return &shapes.each[number]


# The best chance to win. Most states are lost, so only the others are stored.

cdef inline bint winnable_in_some_order(Shapes *shapes, Shape *shape, u64 unseen) noexcept nogil:
    cdef u64 *of_rank = shapes.game.of_rank
    cdef u64 needs = 0
    cdef int rank
    for rank in range(1, GROUPS + 1):
        needs |= <u64>max(count(shape.cards & of_rank[rank]) - unseen_of(unseen, KING - rank),
                          count(shape.cards & of_rank[KING - rank]) - unseen_of(unseen, rank), 0) << need_shift(rank)
    return plan(&shapes.game, &shapes.plans, &shapes.budget, shape.cards, needs) != 0


cdef inline double odds_of(Shapes *shapes, Shape *shape, u64 unseen) noexcept nogil:
    if not shape.left_by_pairs:
        return 1
    unseen &= shape.live
    if not has_at_least(unseen, shape.fewest) or not unseen:
        return 0
    cdef Entry *known = find(&shape.odds, unseen)
    return number_in(known) if known else turn_a_card(shapes, shape, unseen)


cdef inline double turn_a_card(Shapes *shapes, Shape *shape, u64 unseen) noexcept nogil:
    if stops_at_node(&shapes.budget) or not winnable_in_some_order(shapes, shape, unseen):
        return 0
    cdef double best[KING]
    cdef double chance = 0
    cdef int rank, index, cards = 0
    cdef Match match
    for rank in range(1, KING):
        best[rank] = odds_of(shapes, shape, unseen - one_of(rank)) if unseen_of(unseen, rank) else 0
    for index in range(shape.first_match, shape.end_match):
        match = match_at(shapes, index)[0]
        if unseen_of(unseen, match.rank):
            best[match.rank] = max(best[match.rank],
                                   odds_of(shapes, &shapes.each[match.shape], unseen - one_of(match.rank)))
    for rank in range(1, KING):
        chance += unseen_of(unseen, rank) * best[rank]
        cards += unseen_of(unseen, rank)
    store_number(&shape.odds, &shapes.budget, unseen, chance / cards)
    return chance / cards
