# Exact outlooks in a single pass with the stock unseen, by expectimax.
#
# blind_tables.pxd and blind_scores.pxd value the stock from its first unseen card on. This module plays through the
# known cards on top of that. For the chance to win it goes further if unseen cards lie in the waste, or known ones
# under them.

from libc.string cimport memset

from common.budget cimport (Budget, allocate, close_budget, discard, open_budget, raise_if_interrupted, release, report,
                            stops_at_node)
from common.platform cimport count, u64
from common.table cimport Entry, Table, clear, find, number_in, store_number
from pyramid.blind_scores cimport fill_wanted, forget_scores, score_of, step_back, want_scores
from pyramid.blind_tables cimport (Match, Shape, Shapes, has_at_least, match_at, odds_of, one_of, shape_of, unseen_of,
                                   winnable_in_some_order)
from pyramid.board cimport KING, State
from pyramid.shapes cimport MOST_SHAPES, TALON_SIZE

cdef enum Figure:
    WIN
    # Only says which arrays SCORE will need.
    WANT_SCORE
    SCORE

cdef struct Stock:
    Shapes *shapes
    Figure figure
    # From the top, with 0 for an unseen card.
    const unsigned char *ranks
    int size
    # From here on the stock is all the unseen cards, or else this is past its end.
    int all_unseen_from
    int first_unseen
    # The counts of the known cards from each index on.
    u64 known_from[TALON_SIZE + 1]
    # The cards still unseen at each index, in the stock and in the waste.
    int unseen_at[TALON_SIZE + 1]
    Table known


cdef double after_turning(Stock *stock, Shape *shape, int index, u64 unseen, int rank) noexcept nogil:
    cdef double best = value(stock, shape, index + 1, unseen), other
    cdef int number
    cdef Match *match
    for number in range(shape.first_match, shape.end_match):
        match = match_at(stock.shapes, number)
        if match.rank == rank:
            other = value(stock, &stock.shapes.each[match.shape], index + 1, unseen)
            best = max(best, other) if stock.figure == WIN else min(best, other)
    return best


cdef inline u64 key_of(Stock *stock, Shape *shape, int index, u64 unseen) noexcept nogil:
    cdef u64 key = (shape - stock.shapes.each) * (TALON_SIZE + 1) + index + 1
    cdef int rank
    for rank in range(1, KING):
        key = 8 * key + unseen_of(unseen, rank)
    return key


cdef double value(Stock *stock, Shape *shape, int index, u64 unseen) noexcept nogil:
    cdef Budget *budget = &stock.shapes.budget
    unseen &= shape.live
    if index == stock.size or not shape.left_by_pairs:
        return shape.left_by_pairs == 0 if stock.figure == WIN else shape.left_by_pairs
    if stock.figure == WANT_SCORE and index == stock.first_unseen:
        want_scores(shape, unseen)
        return 0
    if stock.figure == SCORE and index == stock.first_unseen:
        return score_of(shape, unseen)
    if stock.figure == WIN and index == stock.all_unseen_from:
        return odds_of(stock.shapes, shape, unseen)
    if stock.figure == WIN and not has_at_least(unseen + stock.known_from[index], shape.fewest):
        return 0
    cdef u64 key = key_of(stock, shape, index, unseen)
    cdef Entry *known = find(&stock.known, key)
    if known or stops_at_node(budget):
        return number_in(known) if known else 0
    if stock.figure == WIN and not winnable_in_some_order(stock.shapes, shape, unseen + stock.known_from[index]):
        return 0
    cdef double total = 0
    cdef int rank, others = stock.unseen_at[index]
    if stock.ranks[index]:
        total = after_turning(stock, shape, index, unseen, stock.ranks[index])
    else:
        for rank in range(1, KING):
            if unseen_of(unseen, rank):
                total += unseen_of(unseen, rank) * after_turning(stock, shape, index, unseen - one_of(rank), rank)
                others -= unseen_of(unseen, rank)
        if others:
            total += others * value(stock, shape, index + 1, unseen)
        total /= stock.unseen_at[index]
    store_number(&stock.known, budget, key, total)
    return total


cdef class BlindTables:
    """Keeps what it has worked out about one pyramid. It serves one thread at a time, and no more after a limit."""

    cdef Shapes shapes
    cdef double bytes_held
    # The game points into it.
    cdef Setup setup

    def __cinit__(self, bytes deal, Setup setup):
        self.setup = setup
        read_game(&self.shapes.game, deal, setup)

    def __dealloc__(self):
        cdef Shapes *shapes = &self.shapes
        cdef int number
        for number in range(shapes.index.total):
            clear(&shapes.each[number].odds, &shapes.budget)
        forget_scores(shapes)
        clear(&shapes.index.numbers, &shapes.budget)
        clear(&shapes.plans, &shapes.budget)
        discard(&shapes.budget, &shapes.matches)
        release(&shapes.budget, shapes.each, MOST_SHAPES * sizeof(Shape))

    cdef list values(self, Stock *stock, Figure figure, list starts, u64 unseen):
        cdef list found = []
        cdef State start
        cdef Shape *shape
        cdef double each = 0
        cdef int index
        stock.figure = figure
        for setup in starts:
            start = (<Setup?>setup).game.start
            index = stock.size - (count(start.cards & self.shapes.game.talon) - start.cut)
            if not self.shapes.budget.stop:
                with nogil:
                    shape = shape_of(&self.shapes, start.cards & self.shapes.game.slots)
                    each = 0 if self.shapes.budget.stop else value(stock, shape, index, unseen)
            raise_if_interrupted(self.shapes.budget.stop)
            found.append(each)
        clear(&stock.known, &self.shapes.budget)
        return found

    cdef list scores(self, Stock *stock, list starts, u64 unseen):
        cdef int first = stock.first_unseen
        # Arrays that are filled by stepping back hold for this stock alone.
        cdef bint steps_back = first >= 0 and first != stock.all_unseen_from
        if steps_back:
            forget_scores(&self.shapes)
        self.values(stock, WANT_SCORE, starts, unseen)
        with nogil:
            if steps_back:
                step_back(&self.shapes, stock.ranks + first, stock.size - first, unseen, stock.unseen_at[first])
            else:
                fill_wanted(&self.shapes)
        raise_if_interrupted(self.shapes.budget.stop)
        found = self.values(stock, SCORE, starts, unseen)
        if steps_back:
            forget_scores(&self.shapes)
        return found

    def outlooks(self, bytes ranks, bytes unseen_ranks, list starts, bint with_scores, limits):
        """The chance to win from each of the `starts`, and on request the cards left. A limit makes them void.

        `ranks` is the stock from its top, with 0 for an unseen card. The stock of each start is a last part of
        `ranks`, and holds all of its unseen cards.
        """
        cdef Budget *budget = &self.shapes.budget
        cdef Stock stock
        cdef u64 unseen = 0
        cdef int index, rank
        memset(&stock, 0, sizeof(Stock))
        stock.shapes, stock.ranks, stock.size = &self.shapes, ranks, len(ranks)
        for rank in unseen_ranks:
            unseen += one_of(rank) if rank < KING else 0
        for index in range(stock.size + 1):
            stock.unseen_at[index] = len(unseen_ranks) - ranks[:index].count(0)
            for rank in ranks[index:]:
                stock.known_from[index] += one_of(rank) if 0 < rank < KING else 0
        stock.first_unseen = ranks.find(0)
        stock.all_unseen_from = stock.size - len(unseen_ranks) if ranks.endswith(bytes(len(unseen_ranks))) else -1
        open_budget(budget, limits)
        budget.bytes_left = min(budget.bytes_left, 2.0 ** 52) - self.bytes_held
        cdef double bytes_before = budget.bytes_left
        try:
            if not self.shapes.each:
                self.shapes.each = <Shape *>allocate(budget, MOST_SHAPES * sizeof(Shape))
            wins = self.values(&stock, WIN, starts, unseen)
            scores = self.scores(&stock, starts, unseen) if with_scores else []
            return dict(report(budget), wins=wins, scores=scores)
        finally:
            clear(&stock.known, budget)
            self.bytes_held += bytes_before - budget.bytes_left
            close_budget(budget)
