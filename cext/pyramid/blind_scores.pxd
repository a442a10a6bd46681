# The least expected cards left from a shape, with all the stock unseen. No state can be cut off, so each shape has a
# dense array, whose index has a digit for each rank's count. Arrays are filled from the smallest shapes up, and are
# kept: a later position of the same game needs few new ones, if any.
#
# An array is filled in blocks. Within a block only the low digits differ, so what a high digit adds is one plain loop.

from libc.string cimport memset

from common.bits cimport bit
from common.budget cimport Budget, allocate, release, spent
from common.platform cimport count, require, u64
from pyramid.board cimport KING, PYRAMID_SIZE
from pyramid.shapes cimport Match, Shape, Shapes, has_at_least, match_at, one_of, unseen_of

cdef enum:
    LARGEST_BLOCK = 128
    # No score is as bad.
    NO_MATCH = 99

# A match, as a way from a block of one array into another array.
cdef struct Link:
    int rank
    double *scores
    int stride[KING + 1]
    # Where each state of a block leads, from where the block's first does.
    int offsets[LARGEST_BLOCK]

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
    while start < size and not spent(&shapes.budget):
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
        for number in range(shapes.total):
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
        for number in range(shapes.total):
            shape = &shapes.each[number]
            if shape.is_wanted and count(shape.cards) == cards and not shapes.budget.stop:
                filling.links = <Link *>(filling + 1)
                fill(shapes, shape, filling)
    release(&shapes.budget, filling, room)
