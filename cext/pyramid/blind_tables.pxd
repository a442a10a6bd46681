# The values of a single pass with the whole stock unseen: the chance to win, and the expected cards left.
#
# A state is a shape and the counts of the unseen ranks, just before a card is turned. Two things keep the states few.
# A pyramid pair can wait until it uncovers a match for the turned card, since waiting only brings knowledge. And a
# card that matches nothing in the pyramid only delays, so it is not counted among the unseen.
#
# Counts are packed four bits to a rank.

from libc.string cimport memset

from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, Buffer, allocate, keep_list, release, reserve, stops_at_node
from common.platform cimport count, require, u64
from common.table cimport Entry, Table, find, number_in, store_number
from pyramid.board cimport GROUPS, KING, PYRAMID_SIZE, Game, list_pyramid_pairs, open_cards, rank_of, without_open_kings
from pyramid.bounds cimport need_shift, plan
from pyramid.shapes cimport ShapeIndex, shape_number

cdef extern from * nogil:
    # The top bit of each count.
    const u64 GUARD_BITS "((uint64_t)0x8888888888888)"

cdef enum:
    LARGEST_BLOCK = 128
    # Worse than any score.
    NO_MATCH = 99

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
    cdef u64 card, opened = open_cards(cards), rest = opened & ~open_before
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


# The least expected cards left. No state can be cut off, so each shape has a dense array, whose index has a digit for
# each rank's count. Arrays are filled from the smallest shapes up, and are kept: a later position of the same game
# needs few new ones, if any. An array is filled in blocks. Within a block only the low digits differ, so what a high
# digit adds is one plain loop.

# A match, as it leads from a block of one shape's array into the array of the next shape.
cdef struct Link:
    int rank
    double *scores
    int stride[KING + 1]
    # For each state of a block, how far its result lies from the result of the block's first state.
    int offsets[LARGEST_BLOCK]

# Room to work in while one array is filled.
cdef struct Filling:
    int stride[KING + 1]
    int block_size
    # The ranks below this one are the low digits.
    int first_high
    int total_links
    Link *links
    unsigned char low_cards[LARGEST_BLOCK]
    unsigned char digits[KING][LARGEST_BLOCK]
    # For each rank, the best score that a match with it leads to.
    double matched[KING][LARGEST_BLOCK]
    double sums[LARGEST_BLOCK]


cdef inline int list_strides(u64 most, int *stride) noexcept nogil:
    """Returns the size of the array. A rank that is not counted has no stride."""
    cdef int rank, size = 1
    for rank in range(1, KING):
        stride[rank] = size if unseen_of(most, rank) else 0
        size *= unseen_of(most, rank) + 1
    return size


cdef inline int index_of(u64 unseen, int *stride) noexcept nogil:
    cdef int rank, index = 0
    for rank in range(1, KING):
        index += unseen_of(unseen, rank) * stride[rank]
    return index


cdef inline double score_of(Shape *shape, u64 unseen) noexcept nogil:
    cdef int stride[KING]
    require((shape.scores != NULL) & has_at_least(shape.most, unseen & shape.live), "a state lies within its array")
    list_strides(shape.most, stride)
    return shape.scores[index_of(unseen, stride)]


cdef inline void want_scores(Shape *shape, u64 unseen) noexcept nogil:
    cdef int rank
    unseen &= shape.live
    if not shape.scores or not has_at_least(shape.most, unseen):
        # The new array covers the old one too, on which another shape may be counting.
        shape.is_wanted = True
        for rank in range(1, KING):
            shape.wanted += max(max(unseen_of(unseen, rank), unseen_of(shape.most, rank))
                                - unseen_of(shape.wanted, rank), 0) * one_of(rank)


cdef inline void clear_scores(Shape *shape, Budget *budget) noexcept nogil:
    cdef int stride[KING]
    release(budget, shape.scores, list_strides(shape.most, stride) * sizeof(double))
    shape.scores = NULL


cdef inline void link_up(Shapes *shapes, Shape *shape, Filling *filling) noexcept nogil:
    cdef int rank, index, place
    cdef Link *link
    cdef Match *match
    memset(filling.low_cards, 0, sizeof(filling.low_cards))
    for rank in range(1, filling.first_high):
        for place in range(filling.block_size):
            filling.digits[rank][place] = (
                place // filling.stride[rank] % (unseen_of(shape.most, rank) + 1) if filling.stride[rank] else 0)
            filling.low_cards[place] += filling.digits[rank][place]
    filling.total_links = 0
    for index in range(shape.first_match, shape.end_match):
        match = match_at(shapes, index)
        if not unseen_of(shape.most, match.rank):
            continue
        link = &filling.links[filling.total_links]
        filling.total_links += 1
        link.rank, link.scores = match.rank, shapes.each[match.shape].scores
        list_strides(shapes.each[match.shape].most, link.stride)
        for place in range(filling.block_size):
            link.offsets[place] = -link.stride[link.rank]
            for rank in range(1, filling.first_high):
                link.offsets[place] += filling.digits[rank][place] * link.stride[rank]
            if link.rank < filling.first_high and not filling.digits[link.rank][place]:
                # There is no such card to turn, so whatever is read weighs nothing.
                link.offsets[place] = 0


cdef inline void fill_block(Filling *filling, Shape *shape, double *block, u64 high) noexcept nogil:
    cdef int rank, index, place, copies, high_cards = 0, size = filling.block_size
    cdef u64 has_match = 0
    cdef double *best
    cdef double *other
    cdef double total
    cdef Link *link
    for index in range(filling.total_links):
        link = &filling.links[index]
        if link.rank >= filling.first_high and not unseen_of(high, link.rank):
            continue
        best, other = filling.matched[link.rank], link.scores + index_of(high, link.stride)
        if has_match & bit(link.rank):
            for place in range(size):
                best[place] = min(best[place], other[link.offsets[place]])
        else:
            for place in range(size):
                best[place] = other[link.offsets[place]]
        has_match |= bit(link.rank)
    memset(filling.sums, 0, size * sizeof(double))
    for rank in range(filling.first_high, KING):
        copies = unseen_of(high, rank)
        if copies:
            high_cards += copies
            other = block - filling.stride[rank]
            best = &filling.matched[rank][0] if has_match & bit(rank) else other
            for place in range(size):
                filling.sums[place] += copies * min(other[place], best[place])
    block[0] = filling.sums[0] / high_cards if high_cards else shape.left_by_pairs
    for place in range(1, size):
        total = filling.sums[place]
        for rank in range(filling.first_high - 1, 0, -1):
            copies = filling.digits[rank][place]
            if copies:
                total += copies * min(block[place - filling.stride[rank]], filling.matched[rank][place])
        block[place] = total * (1.0 / (high_cards + filling.low_cards[place]))


cdef inline void fill(Shapes *shapes, Shape *shape, Filling *filling) noexcept nogil:
    cdef int rank, place, start = 0
    cdef u64 high = 0
    clear_scores(shape, &shapes.budget)
    shape.most, shape.wanted, shape.is_wanted = shape.wanted, 0, False
    cdef int size = list_strides(shape.most, filling.stride)
    shape.scores = <double *>allocate(&shapes.budget, size * sizeof(double))
    if not shape.scores:
        return
    filling.first_high = filling.block_size = 1
    while filling.first_high < KING and (
            filling.block_size * (unseen_of(shape.most, filling.first_high) + 1) <= LARGEST_BLOCK):
        filling.block_size *= unseen_of(shape.most, filling.first_high) + 1
        for place in range(LARGEST_BLOCK):
            filling.matched[filling.first_high][place] = NO_MATCH
        filling.first_high += 1
    link_up(shapes, shape, filling)
    while start < size and not stops_at_node(&shapes.budget):
        fill_block(filling, shape, shape.scores + start, high)
        start += filling.block_size
        rank = filling.first_high
        while rank < KING and unseen_of(high, rank) == unseen_of(shape.most, rank):
            high -= unseen_of(high, rank) * one_of(rank)
            rank += 1
        high += one_of(rank)


cdef inline void fill_wanted(Shapes *shapes) noexcept nogil:
    cdef int cards, number, index, most_matches = 0
    cdef Shape *shape
    cdef Match *match
    for cards in range(PYRAMID_SIZE, -1, -1):
        for number in range(shapes.index.total):
            shape = &shapes.each[number]
            if shape.is_wanted and count(shape.cards) == cards:
                most_matches = max(most_matches, shape.end_match - shape.first_match)
                for index in range(shape.first_match, shape.end_match):
                    match = match_at(shapes, index)
                    if unseen_of(shape.wanted, match.rank):
                        want_scores(&shapes.each[match.shape], shape.wanted - one_of(match.rank))
    cdef size_t room = sizeof(Filling) + most_matches * sizeof(Link)
    cdef Filling *filling = <Filling *>allocate(&shapes.budget, room)
    for cards in range(PYRAMID_SIZE + 1):
        for number in range(shapes.index.total):
            shape = &shapes.each[number]
            if shape.is_wanted and count(shape.cards) == cards and not shapes.budget.stop:
                filling.links = <Link *>(filling + 1)
                fill(shapes, shape, filling)
    release(&shapes.budget, filling, room)
