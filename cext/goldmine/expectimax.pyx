# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Exact Goldmine chances.

A first pass, down the layers, finds every position that play can reach. A second pass, back up, works out their
chances, for all the leads of a span at once. A flip only ever leads one layer down, so the chances of just two layers
are in memory at a time.
"""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.limits cimport UINT_MAX
from libc.string cimport memcpy, memset

from common.budget cimport (OUT_OF_MEMORY, Budget, close_budget, open_budget, raise_if_interrupted, report, reserve,
                            spent)
from common.platform cimport require, u64
from goldmine.branches cimport MOST_LEADS, ROOM_FOR_SUMS, Chances, Tree, add_chances, grow_tree, require_leads
from goldmine.layers cimport Layer, Situation, Span, clear_layer, situation_at, span_at
from goldmine.number_decks cimport (NumberDeck, NumberDecks, clear_decks, decks_of_size, list_decks, make_room_for,
                                    number_of, size_of)
from goldmine.turn cimport ACE, KING, NUMBER_CARDS, OVER, SEVEN, Turn, flip, flip_next, held, one, points, read_turn

cdef enum:
    DECK_SIZE = 52

cdef struct Mine:
    Budget budget
    NumberDecks decks
    Layer layers[DECK_SIZE + 1]
    Chances *sums

# A situation, made ready for a pass over its spans. Its mover is player 0.
cdef struct Visit:
    Situation situation
    Layer *below
    int total_decks
    NumberDeck *decks
    # For each player, the most points that the other can still make up, apart from face-down number cards.
    int at_stake[2]
    # What follows each flip. A tree is empty until it is needed.
    Tree trees[KING + 1]


cdef inline int most_stolen(u64 deck, u64 victim) noexcept nogil:
    """A bound on the points that the victim holds now and may lose."""
    cdef int aces = held(deck, ACE)
    return SEVEN * aces if aces <= held(victim, SEVEN) else 10 * (aces + held(victim, ACE))


cdef void begin_visit(Visit *visit, Mine *mine, int cards, unsigned int index) noexcept nogil:
    visit.situation = situation_at(&mine.layers[cards], index)[0]
    cdef u64 deck = visit.situation.deck & ~<u64>15
    cdef int rank, player, face_down = 0, numbers = cards - size_of(deck)
    visit.below = &mine.layers[cards - 1]
    visit.total_decks = decks_of_size(&mine.decks, numbers)
    visit.decks = mine.decks.each + mine.decks.start[numbers]
    for rank in range(ACE, KING + 1):
        face_down += held(deck, rank) * points(rank)
        visit.trees[rank].total = 0
    for player in range(2):
        visit.at_stake[player] = face_down + 2 * most_stolen(deck, visit.situation.hands[player])


cdef inline Tree *tree_after(Visit *visit, Mine *mine, NumberDeck *deck, int rank) noexcept nogil:
    """Any of the situation's number decks that allows the flip gives the same tree."""
    cdef Tree *tree = &visit.trees[rank]
    cdef Turn turn
    if not tree.total:
        turn.deck = visit.situation.deck & ~<u64>15 | deck.cards
        turn.hands[0], turn.hands[1] = visit.situation.hands[0], visit.situation.hands[1]
        turn.lead = turn.mover = 0
        flip_next(&turn, visit.situation.deck & 15)
        flip(&turn, rank)
        plant(tree, mine, visit.below, &turn)
    return tree


cdef void plant(Tree *tree, Mine *mine, Layer *layer, Turn *turn) noexcept nogil:
    tree.total = 0
    cdef int spans = 0 if turn.phase == OVER else decks_of_size(&mine.decks, size_of(turn.deck & NUMBER_CARDS))
    grow_tree(tree, layer, &mine.budget, turn, spans)


cdef inline int deck_after(Visit *visit, int number, int rank) noexcept nogil:
    return visit.decks[number].without[rank] if one(rank) & NUMBER_CARDS else number


cdef inline int sure_winner(Visit *visit, NumberDeck *deck, Span *span) noexcept nogil:
    """The player who is beyond catching on points, and has a seven that the aces cannot take; otherwise -1."""
    cdef int leader = span.high < 0
    cdef int least_lead = -span.high if leader else span.low
    cdef bint keeps_a_seven = held(visit.situation.hands[leader], SEVEN) > held(visit.situation.deck, ACE)
    return leader if least_lead > visit.at_stake[leader] + deck.points and keeps_a_seven else -1


cdef void require_below(Visit *visit, Mine *mine, int number, Span *span) noexcept nogil:
    cdef NumberDeck *deck = &visit.decks[number]
    cdef Tree *tree
    cdef int rank
    # Past these leads the points cannot be overturned, so all of them play alike and the first stands for the rest.
    cdef int lowest = -visit.at_stake[1] - deck.points - 2, highest = visit.at_stake[0] + deck.points + 2
    span.low, span.high = min(max(span.low, lowest), highest), min(max(span.high, lowest), highest)
    if sure_winner(visit, deck, span) >= 0:
        return
    for rank in range(ACE, KING + 1):
        if held(visit.situation.deck | deck.cards, rank):
            tree = tree_after(visit, mine, deck, rank)
            if not mine.budget.stop:
                require_leads(tree, visit.below, deck_after(visit, number, rank), span.low, span.high)


cdef inline bint same(Chances *first, Chances *second) noexcept nogil:
    return first.win == second.win and first.loss == second.loss


cdef void solve_span(Visit *visit, Mine *mine, int cards, int number, Span *span) noexcept nogil:
    cdef NumberDeck *deck = &visit.decks[number]
    cdef Layer *layer = &mine.layers[cards]
    cdef Chances *sums = mine.sums
    cdef Tree *tree
    cdef int rank, copies, start = 0, end = (span.high - span.low) // 2 + 1, winner = sure_winner(visit, deck, span)
    require(end <= MOST_LEADS, "the leads fit their array")
    memset(sums, 0, end * sizeof(Chances))
    if winner >= 0:
        sums[0] = Chances(winner == 0, winner == 1)
    for rank in range(ACE, KING + 1):
        copies = held(visit.situation.deck | deck.cards, rank)
        if copies and winner < 0:
            tree = tree_after(visit, mine, deck, rank)
            if mine.budget.stop:
                return
            add_chances(tree, 0, visit.below, deck_after(visit, number, rank), span.low, end, <double>copies / cards,
                        sums)
    while end - start > 1 and same(&sums[start], &sums[start + 1]):
        start += 1
    while end - start > 1 and same(&sums[end - 1], &sums[end - 2]):
        end -= 1
    if layer.total_chances > UINT_MAX:
        mine.budget.stop = mine.budget.stop or OUT_OF_MEMORY
    elif reserve(&mine.budget, &layer.chances, (layer.total_chances + end - start) * sizeof(Chances)):
        memcpy(<Chances *>layer.chances.block + layer.total_chances, &sums[start], (end - start) * sizeof(Chances))
        span[0] = Span(span.low + 2 * start, span.low + 2 * (end - 1), layer.total_chances)
        layer.total_chances += end - start


cdef void pass_over(Mine *mine, int cards, bint solving) noexcept nogil:
    cdef Visit visit
    cdef Span *span
    cdef unsigned int index
    cdef int number
    for index in range(mine.layers[cards].total):
        begin_visit(&visit, mine, cards, index)
        for number in range(visit.total_decks):
            if spent(&mine.budget):
                return
            span = span_at(&mine.layers[cards], visit.situation.first_span + number)
            if span.low > span.high:
                continue
            if solving:
                solve_span(&visit, mine, cards, number, span)
            else:
                require_below(&visit, mine, number, span)


cdef int plant_root(Tree *tree, Mine *mine, int cards, dict position) except -1:
    """Returns the number of its number deck."""
    cdef Turn turn = read_turn(position)
    plant(tree, mine, &mine.layers[cards], &turn)
    return 0 if turn.phase == OVER else number_of(&mine.decks, turn.deck)


cdef list search(Mine *mine, list positions, int face_down):
    cdef Tree tree
    cdef Turn turn
    cdef int cards, number
    for position in positions:
        turn = read_turn(position)
        make_room_for(&mine.decks, 0 if turn.phase == OVER else turn.deck)
    if not list_decks(&mine.decks, &mine.budget):
        return []
    for position in positions:
        number = plant_root(&tree, mine, face_down, position)
        if raise_if_interrupted(mine.budget.stop) or mine.budget.stop:
            return []
        require_leads(&tree, &mine.layers[face_down], number, 0, 0)
    with nogil:
        for cards in range(face_down, 0, -1):
            pass_over(mine, cards, False)
        for cards in range(1, face_down + 1):
            pass_over(mine, cards, True)
            clear_layer(&mine.layers[cards - 1], &mine.budget)
    raise_if_interrupted(mine.budget.stop)
    cdef list results = []
    for position in positions:
        number = plant_root(&tree, mine, face_down, position)
        if raise_if_interrupted(mine.budget.stop) or mine.budget.stop:
            return []
        mine.sums[0] = Chances(0, 0)
        add_chances(&tree, 0, &mine.layers[face_down], number, 0, 1, 1, mine.sums)
        results.append(mine.sums[0])
    return results


def chances(list positions, int face_down, limits):
    """Player 0's chances to win and to lose in each position. A limit leaves them unknown.

    Those of the positions that are not over all have `face_down` cards face down, and much the same ones.
    """
    cdef Mine mine
    memset(&mine, 0, sizeof(Mine))
    cdef bytes room = PyBytes_FromStringAndSize(NULL, ROOM_FOR_SUMS * sizeof(Chances))
    mine.sums = <Chances *><char *>room
    open_budget(&mine.budget, limits)
    try:
        results = search(&mine, positions, face_down)
        return dict(report(&mine.budget), chances=results)
    finally:
        clear_decks(&mine.decks, &mine.budget)
        for cards in range(face_down + 1):
            clear_layer(&mine.layers[cards], &mine.budget)
        close_budget(&mine.budget)
