# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The best chance to win `basic` without seeing the stock's order.

A state is a shape of the pyramid and the counts of the unseen ranks, just before a card is turned. Two things keep the
states few. A pyramid pair can wait until it uncovers a match for the turned card, since waiting only brings knowledge.
And a card that matches nothing in the pyramid only delays, so it is not counted among the unseen.
"""

from libc.string cimport memset

from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, Buffer, allocate, close_budget, discard, open_budget, release, report, reserve, spent
from common.platform cimport count, u64
from common.table cimport Entry, Table, clear, find, number_in, store, store_number
from pyramid.board cimport (GROUPS, KING, MOST_REMOVALS, PYRAMID, TALON, Game, Setup, list_pyramid_pairs, open_cards,
                            rank_of, read_game, without_open_kings)
from pyramid.relaxation cimport need_shift, plan

cdef extern from * nogil:
    # Counts are packed four bits to a rank. This is the top bit of each.
    const u64 GUARD_BITS "((uint64_t)0x8888888888888)"

cdef enum:
    SHAPES = 1430

# The shape that a turned card of this rank can lead to.
cdef struct Match:
    int rank
    int shape

cdef struct Shape:
    u64 cards
    bint cleared_by_pairs
    # The counts that matter here, as a mask, and the least of each that a win needs.
    u64 live
    u64 fewest
    int first_match
    int end_match
    Table odds

cdef struct Blind:
    Game game
    Budget budget
    Shape *shapes
    int total_shapes
    Table shape_numbers
    Buffer matches
    int total_matches
    Table plans


cdef inline int unseen_of(u64 unseen, int rank) noexcept nogil:
    return unseen >> 4 * rank & 7


cdef inline Match *match_at(Blind *blind, int index) noexcept nogil:
    return <Match *>blind.matches.block + index


cdef int number_of(Blind *blind, u64 cards) noexcept nogil:
    cards = without_open_kings(&blind.game, cards)
    cdef Entry *known = find(&blind.shape_numbers, ~cards)
    if known or blind.budget.stop:
        return known.value if known else 0
    store(&blind.shape_numbers, &blind.budget, ~cards, blind.total_shapes)
    blind.shapes[blind.total_shapes].cards = cards
    blind.total_shapes += 1
    return blind.total_shapes - 1


cdef void add_match(Blind *blind, Shape *shape, Match match) noexcept nogil:
    cdef int index
    for index in range(shape.first_match, blind.total_matches):
        if match_at(blind, index).rank == match.rank and match_at(blind, index).shape == match.shape:
            return
    if reserve(&blind.budget, &blind.matches, (blind.total_matches + 1) * sizeof(Match)):
        match_at(blind, blind.total_matches)[0] = match
        blind.total_matches += 1


cdef void list_matches(Blind *blind, Shape *shape, u64 cards, u64 open_before) noexcept nogil:
    """Adds the matches with each card that the last pair has opened, then tries more pairs."""
    cdef u64 pairs[MOST_REMOVALS]
    cdef u64 card, opened = open_cards(cards), rest = opened & ~open_before
    cdef int index
    shape.cleared_by_pairs |= not cards
    while rest:
        card = pop_lowest(&rest)
        add_match(blind, shape, Match(KING - rank_of(&blind.game, card), number_of(blind, cards ^ card)))
    for index in range(list_pyramid_pairs(&blind.game, cards, opened, pairs)):
        if not spent(&blind.budget):
            list_matches(blind, shape, without_open_kings(&blind.game, cards ^ pairs[index]), opened)


cdef void describe(Blind *blind, Shape *shape) noexcept nogil:
    cdef int rank, waiting, paired
    for rank in range(1, KING):
        waiting = count(shape.cards & blind.game.of_rank[KING - rank])
        paired = 0
        while paired < waiting and plan(&blind.game, &blind.plans, &blind.budget, shape.cards,
                                        <u64>(paired + 1) << need_shift(rank)):
            paired += 1
        shape.fewest |= <u64>(waiting - paired) << 4 * rank
        shape.live |= <u64>(7 if waiting else 0) << 4 * rank
    shape.first_match = blind.total_matches
    list_matches(blind, shape, shape.cards, 0)
    shape.end_match = blind.total_matches


cdef bint winnable_in_some_order(Blind *blind, Shape *shape, u64 unseen) noexcept nogil:
    cdef u64 needs = 0
    cdef int rank
    for rank in range(1, GROUPS + 1):
        needs |= <u64>max(count(shape.cards & blind.game.of_rank[rank]) - unseen_of(unseen, KING - rank),
                          count(shape.cards & blind.game.of_rank[KING - rank]) - unseen_of(unseen, rank),
                          0) << need_shift(rank)
    return plan(&blind.game, &blind.plans, &blind.budget, shape.cards, needs) != 0


cdef inline double odds(Blind *blind, Shape *shape, u64 unseen) noexcept nogil:
    if shape.cleared_by_pairs:
        return 1
    unseen &= shape.live
    if ((unseen | GUARD_BITS) - shape.fewest) & GUARD_BITS != GUARD_BITS or not unseen:
        return 0
    cdef Entry *known = find(&shape.odds, unseen)
    return number_in(known) if known else turn_a_card(blind, shape, unseen)


cdef double turn_a_card(Blind *blind, Shape *shape, u64 unseen) noexcept nogil:
    if spent(&blind.budget) or not winnable_in_some_order(blind, shape, unseen):
        return 0
    cdef double best[KING]
    cdef double chance = 0
    cdef int rank, index, cards = 0
    cdef Match match
    for rank in range(1, KING):
        best[rank] = odds(blind, shape, unseen - bit(4 * rank)) if unseen_of(unseen, rank) else 0
    for index in range(shape.first_match, shape.end_match):
        match = match_at(blind, index)[0]
        if unseen_of(unseen, match.rank):
            best[match.rank] = max(best[match.rank],
                                   odds(blind, &blind.shapes[match.shape], unseen - bit(4 * match.rank)))
    for rank in range(1, KING):
        chance += unseen_of(unseen, rank) * best[rank]
        cards += unseen_of(unseen, rank)
    store_number(&shape.odds, &blind.budget, unseen, chance / cards)
    return chance / cards


cdef double solve(Blind *blind) noexcept nogil:
    cdef u64 unseen = 0
    cdef int rank, number = 0
    for rank in range(1, KING):
        unseen |= <u64>count(TALON & blind.game.of_rank[rank]) << 4 * rank
    number_of(blind, PYRAMID)
    while number < blind.total_shapes:
        describe(blind, &blind.shapes[number])
        number += 1
    cdef double chance = 0 if blind.budget.stop else odds(blind, blind.shapes, unseen)
    for number in range(blind.total_shapes):
        clear(&blind.shapes[number].odds, &blind.budget)
    clear(&blind.shape_numbers, &blind.budget)
    clear(&blind.plans, &blind.budget)
    discard(&blind.budget, &blind.matches)
    return chance


def blind_odds(bytes deal, Setup setup, limits):
    """The odds, which a limit makes void."""
    cdef Blind blind
    cdef double chance = 0
    memset(&blind, 0, sizeof(Blind))
    read_game(&blind.game, deal, setup)
    open_budget(&blind.budget, limits)
    with nogil:
        blind.shapes = <Shape *>allocate(&blind.budget, SHAPES * sizeof(Shape))
        if blind.shapes:
            chance = solve(&blind)
        release(&blind.budget, blind.shapes, SHAPES * sizeof(Shape))
    close_budget(&blind.budget)
    return dict(report(&blind.budget), odds=chance)
