# The shapes that the pyramid can take in a single pass with the stock unseen, and what each turned card can lead to.
#
# A state is a shape and the counts of the unseen ranks, just before a card is turned. Two things keep the states few.
# A pyramid pair can wait until it uncovers a match for the turned card, since waiting only brings knowledge. And a
# card that matches nothing in the pyramid only delays, so it is not counted among the unseen.
#
# Counts are packed four bits to a rank.

from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, Buffer, keep_list, reserve, spent
from common.platform cimport count, require, u64
from common.table cimport Entry, Table, find, store
from pyramid.board cimport KING, PYRAMID_SIZE, Game, list_pyramid_pairs, open_cards, rank_of, without_open_kings
from pyramid.relaxation cimport need_shift, plan

cdef extern from * nogil:
    # The top bit of each count.
    const u64 GUARD_BITS "((uint64_t)0x8888888888888)"

cdef enum:
    MOST_SHAPES = 1430

# The shape that a turned card of this rank can lead to.
cdef struct Match:
    int rank
    int shape

cdef struct Shape:
    u64 cards
    # The fewest cards that pairs alone can leave.
    int left_by_pairs
    # The counts that matter here, as a mask, and the least of each that a win needs.
    u64 live
    u64 fewest
    int first_match
    int end_match
    # For blind_wins.pxd.
    Table odds
    # For blind_scores.pxd: a value for all counts up to `most`, and the counts that the next ones must cover.
    double *scores
    u64 most
    u64 wanted
    bint is_wanted

cdef struct Shapes:
    Game game
    Budget budget
    Shape *each
    int total
    int described
    Table numbers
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
    cdef Entry *known = find(&shapes.numbers, ~cards)
    if known or shapes.budget.stop:
        return known.value if known else 0
    require(shapes.total < MOST_SHAPES, "a pyramid has only so many shapes")
    store(&shapes.numbers, &shapes.budget, ~cards, shapes.total)
    shapes.each[shapes.total].cards = cards
    shapes.total += 1
    return shapes.total - 1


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
    cdef u64 card, opened = open_cards(cards), rest = opened & ~open_before
    cdef int index
    shape.left_by_pairs = min(shape.left_by_pairs, count(cards))
    while rest:
        card = pop_lowest(&rest)
        add_match(shapes, shape, Match(KING - rank_of(game, card), number_of(shapes, cards ^ card)))
    for index in range(keep_list(&shapes.budget, list_pyramid_pairs(game, cards, opened, pairs))):
        if not spent(&shapes.budget):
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
    while shapes.described < shapes.total:
        describe(shapes, &shapes.each[shapes.described])
        shapes.described += 1
    return &shapes.each[number]
