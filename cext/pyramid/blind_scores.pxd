# The least expected cards left, for the states of blind_tables.pxd. No state can be cut off, so each shape has a dense
# array, whose index has a digit for each rank's count. An array is worked on in blocks. Within a block only the low
# digits differ, so what a high digit adds is one plain loop. There are two ways to fill the arrays:
#
# - `fill_wanted`, if the stock is just the unseen cards. Each array is filled once, from the smallest shapes up, and is
#   kept: a later position of the same game needs few new ones, if any.
# - `step_back`, if some unseen cards lie in the waste, or known cards lie under unseen ones. A score then depends on
#   how much of the stock is left too, so the arrays are worked over once for each card, from the last to the first.

from libc.string cimport memset

from common.bits cimport bit
from common.budget cimport Budget, allocate, release, stops_at_node
from common.platform cimport count, require, u64
from pyramid.blind_tables cimport Match, Shape, Shapes, has_at_least, match_at, one_of, unseen_of
from pyramid.board cimport KING
from pyramid.shapes cimport PYRAMID_SIZE

cdef enum:
    LARGEST_BLOCK = 128
    # Worse than any score.
    NO_MATCH = 99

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


cdef inline int begin_array(Shapes *shapes, Shape *shape, Filling *filling, int known) noexcept nogil:
    """Returns the size of the array. The card to be turned has the rank `known`, or with 0 it is unseen."""
    cdef int rank, place, size = list_strides(shape.most, filling.stride)
    filling.first_high = filling.block_size = 1
    while filling.first_high < KING and (
            filling.block_size * (unseen_of(shape.most, filling.first_high) + 1) <= LARGEST_BLOCK):
        filling.block_size *= unseen_of(shape.most, filling.first_high) + 1
        for place in range(LARGEST_BLOCK):
            filling.matched[filling.first_high][place] = NO_MATCH
        filling.first_high += 1
    memset(filling.low_cards, 0, sizeof(filling.low_cards))
    for rank in range(1, filling.first_high):
        for place in range(filling.block_size):
            filling.digits[rank][place] = (
                place // filling.stride[rank] % (unseen_of(shape.most, rank) + 1) if filling.stride[rank] else 0)
            filling.low_cards[place] += filling.digits[rank][place]
    link_up(shapes, shape, filling, known)
    return size


cdef inline void link_up(Shapes *shapes, Shape *shape, Filling *filling, int known) noexcept nogil:
    cdef int rank, index, place
    cdef Link *link
    cdef Match *match
    filling.total_links = 0
    for index in range(shape.first_match, shape.end_match):
        match = match_at(shapes, index)
        if match.rank != known if known else not unseen_of(shape.most, match.rank):
            continue
        link = &filling.links[filling.total_links]
        filling.total_links += 1
        link.rank, link.scores = match.rank, shapes.each[match.shape].scores
        list_strides(shapes.each[match.shape].most, link.stride)
        for place in range(filling.block_size):
            link.offsets[place] = 0 if known else -link.stride[link.rank]
            for rank in range(1, filling.first_high):
                link.offsets[place] += filling.digits[rank][place] * link.stride[rank]
            if not known and link.rank < filling.first_high and not filling.digits[link.rank][place]:
                # There is no such card to turn, so whatever is read weighs nothing.
                link.offsets[place] = 0


cdef inline u64 next_block(Filling *filling, Shape *shape, u64 high) noexcept nogil:
    """The high digits of the block after the one that has these."""
    cdef int rank = filling.first_high
    while rank < KING and unseen_of(high, rank) == unseen_of(shape.most, rank):
        high -= unseen_of(high, rank) * one_of(rank)
        rank += 1
    return high + one_of(rank)


cdef inline int sum_high_ranks(Filling *filling, double *block, u64 high) noexcept nogil:
    """Sets `matched`, and `sums` to the scores after each unseen card of a high rank. Returns how many those are."""
    cdef int rank, index, place, copies, high_cards = 0, size = filling.block_size
    cdef u64 has_match = 0
    cdef double *best
    cdef double *other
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
    return high_cards


cdef inline void fill(Shapes *shapes, Shape *shape, Filling *filling) noexcept nogil:
    cdef int rank, place, copies, high_cards, start = 0, size = begin_array(shapes, shape, filling, 0)
    cdef double total
    cdef u64 high = 0
    cdef double *block
    while start < size and not stops_at_node(&shapes.budget):
        block = shape.scores + start
        high_cards = sum_high_ranks(filling, block, high)
        block[0] = filling.sums[0] / high_cards if high_cards else shape.left_by_pairs
        for place in range(1, filling.block_size):
            total = filling.sums[place]
            for rank in range(filling.first_high - 1, 0, -1):
                copies = filling.digits[rank][place]
                if copies:
                    total += copies * min(block[place - filling.stride[rank]], filling.matched[rank][place])
            block[place] = total * (1.0 / (high_cards + filling.low_cards[place]))
        start, high = start + filling.block_size, next_block(filling, shape, high)


cdef inline int cards_in(u64 unseen) noexcept nogil:
    cdef int rank, cards = 0
    for rank in range(1, KING):
        cards += unseen_of(unseen, rank)
    return cards


cdef inline void turn_unseen(Filling *filling, double *block, u64 high, int unseen_cards) noexcept nogil:
    cdef int rank, place, size = filling.block_size, others = unseen_cards - sum_high_ranks(filling, block, high)
    cdef double share = 1.0 / unseen_cards
    cdef double *passed
    for rank in range(1, filling.first_high):
        passed = block - filling.stride[rank]
        for place in range(filling.stride[rank], size if filling.stride[rank] else 0):
            filling.sums[place] += filling.digits[rank][place] * min(passed[place], filling.matched[rank][place])
    for place in range(size):
        block[place] = (filling.sums[place] + (others - filling.low_cards[place]) * block[place]) * share


cdef inline void turn_known(Filling *filling, double *block, u64 high) noexcept nogil:
    cdef int index, place
    cdef double *other
    for index in range(filling.total_links):
        other = filling.links[index].scores + index_of(high, filling.links[index].stride)
        for place in range(filling.block_size):
            block[place] = min(block[place], other[filling.links[index].offsets[place]])


cdef inline void step_shape_back(Shapes *shapes, Shape *shape, Filling *filling, int known, int unseen_cards,
                                 int most_others) noexcept nogil:
    """`most_others` of the `unseen_cards` may match nothing in the shape. The counts of the rest make a state."""
    cdef int high_cards, start = begin_array(shapes, shape, filling, known)
    cdef u64 high, mirrored = 0, most_high = shape.most & ~(one_of(filling.first_high) - 1)
    # From the end of the array, so that each state reads only states that still have their later scores.
    while start and not stops_at_node(&shapes.budget):
        start, high, mirrored = start - filling.block_size, most_high - mirrored, next_block(filling, shape, mirrored)
        high_cards = cards_in(high)
        if not 0 <= unseen_cards - high_cards <= most_others + filling.low_cards[filling.block_size - 1]:
            continue
        if known:
            turn_known(filling, shape.scores + start, high)
        else:
            turn_unseen(filling, shape.scores + start, high, unseen_cards)


# The shapes that get new arrays, from the largest to the smallest.
cdef struct Work:
    int total
    Shape **shapes
    Filling *filling
    size_t room


cdef inline bint begin_work(Work *work, Shapes *shapes, u64 known_ranks) noexcept nogil:
    """Makes an array for each wanted shape and all that it leads to. `known_ranks` has a bit for each."""
    cdef int cards, number, index, most_matches = 0
    cdef int stride[KING]
    cdef Shape *shape
    cdef Match *match
    for number in range(shapes.index.total):
        most_matches = max(most_matches, shapes.each[number].end_match - shapes.each[number].first_match)
    work.total, work.room = 0, sizeof(Filling) + most_matches * sizeof(Link) + shapes.index.total * sizeof(Shape *)
    work.filling = <Filling *>allocate(&shapes.budget, work.room)
    if not work.filling:
        return False
    work.filling.links = <Link *>(work.filling + 1)
    work.shapes = <Shape **>(work.filling.links + most_matches)
    for cards in range(PYRAMID_SIZE, -1, -1):
        for number in range(shapes.index.total):
            shape = &shapes.each[number]
            if not shape.is_wanted or count(shape.cards) != cards or shapes.budget.stop:
                continue
            clear_scores(shape, &shapes.budget)
            shape.most, shape.wanted, shape.is_wanted = shape.wanted, 0, False
            shape.scores = <double *>allocate(&shapes.budget, list_strides(shape.most, stride) * sizeof(double))
            work.shapes[work.total] = shape
            work.total += 1
            for index in range(shape.first_match, shape.end_match):
                match = match_at(shapes, index)
                if known_ranks & bit(match.rank):
                    want_scores(&shapes.each[match.shape], shape.most)
                elif unseen_of(shape.most, match.rank):
                    want_scores(&shapes.each[match.shape], shape.most - one_of(match.rank))
    return not shapes.budget.stop


cdef inline void fill_wanted(Shapes *shapes) noexcept nogil:
    cdef Work work
    cdef int number
    if begin_work(&work, shapes, 0):
        for number in reversed(range(work.total)):
            fill(shapes, work.shapes[number], work.filling)
    release(&shapes.budget, work.filling, work.room)


cdef inline void step_back(Shapes *shapes, const unsigned char *ranks, int size, u64 unseen,
                           int unseen_cards) noexcept nogil:
    """The wanted scores for a stock of these ranks from its top, with 0 for an unseen card."""
    cdef Work work
    cdef Shape *shape
    cdef int stride[KING]
    cdef int number, index, place, unseen_then = unseen_cards
    cdef u64 known_ranks = 0
    for index in range(size):
        known_ranks |= bit(ranks[index])
        unseen_then -= not ranks[index]
    if begin_work(&work, shapes, known_ranks):
        for number in range(work.total):
            shape = work.shapes[number]
            for place in range(list_strides(shape.most, stride)):
                shape.scores[place] = shape.left_by_pairs
        for index in reversed(range(size)):
            unseen_then += not ranks[index]
            # The largest first, so that each reads only shapes that still have their later scores.
            for number in range(0 if shapes.budget.stop else work.total):
                shape = work.shapes[number]
                step_shape_back(shapes, shape, work.filling, ranks[index], unseen_then,
                                unseen_cards - cards_in(unseen & shape.live))
    release(&shapes.budget, work.filling, work.room)


cdef inline void forget_scores(Shapes *shapes) noexcept nogil:
    cdef int number
    for number in range(shapes.index.total):
        clear_scores(&shapes.each[number], &shapes.budget)
        shapes.each[number].most = 0
