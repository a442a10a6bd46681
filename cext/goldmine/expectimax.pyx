"""Exact Goldmine chances.

A first pass, down the layers, finds every position that play can reach. A second pass, back up, works out their
chances, for all the leads of a span at once. A flip only ever leads one layer down and uses at most one ace, so a layer
is solved from the fewest aces to the most, and takes over the memory of the layer below as it goes.
"""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.string cimport memset

from common.budget cimport Budget, close_budget, discard, open_budget, raise_if_interrupted, report, stops_at_node
from common.platform cimport first_index, require, start_platform, u64
from goldmine.branches cimport (MOST_LEADS, ROOM_FOR_SUMS, Leads, Tree, add_chances, fetch_chances, grow_tree,
                                require_leads)
from goldmine.layers cimport (STAGES_PER_ACE, STAGES_PER_LAYER, Layer, Situation, Span, clear_layer, face_down_of,
                              finish_layer, situation_at, span_at, stage_of, turn_of)
from goldmine.number_decks cimport (NumberDeck, NumberDecks, clear_decks, decks_of_size, list_decks, make_room_for,
                                    number_of, size_of)
from goldmine.store cimport SCALE, Chances, Store, certainly, is_wide, keep_chances
from goldmine.turn cimport (ACE, GUARDS, JACK, KING, NUMBER_CARDS, OVER, SEVEN, VETOES, Turn, flip, held, one, points,
                            read_turn)

start_platform()

cdef enum:
    DECK_SIZE = 52

cdef struct Search:
    Budget budget
    NumberDecks decks
    Layer layers[DECK_SIZE + 1]
    Store store
    Chances *sums
    Tree *trees
    int rules

# A situation, made ready for a pass over its spans. Its mover is player 0.
cdef struct Visit:
    Situation situation
    Layer *below
    int total_decks
    NumberDeck *decks
    # For each player, the most points that the other can still make up, apart from face-down number cards.
    int at_stake[2]
    # What follows each flip. A tree is empty until it is needed.
    Tree *trees


cdef inline int most_stolen(u64 deck, u64 victim, int rules) noexcept nogil:
    """A bound on the points that the victim holds now and may lose."""
    cdef int aces = held(deck, ACE)
    return points(SEVEN, rules) * aces if aces <= held(victim, SEVEN) else 10 * (aces + held(victim, ACE))


cdef void begin_visit(Visit *visit, Search *search, int cards, unsigned int index) noexcept nogil:
    visit.situation = situation_at(&search.layers[cards], index)[0]
    cdef u64 deck = face_down_of(&visit.situation)
    cdef int rank, player, face_down = 0, numbers = cards - size_of(deck)
    visit.trees = search.trees
    visit.below = &search.layers[cards - 1]
    visit.total_decks = decks_of_size(&search.decks, numbers)
    visit.decks = search.decks.each + search.decks.start[numbers]
    for rank in range(ACE, KING + 1):
        face_down += held(deck, rank) * points(rank, search.rules)
        visit.trees[rank].total = 0
    cdef u64 *hands = visit.situation.hands
    cdef int gain_by_spending = points(JACK, search.rules) - points(VETOES, search.rules)
    for player in range(2):
        visit.at_stake[player] = face_down + 2 * most_stolen(deck, hands[player], search.rules)
        visit.at_stake[player] += gain_by_spending * (held(hands[1 - player], GUARDS) + held(hands[1 - player], VETOES))


cdef inline Tree *tree_after(Visit *visit, Search *search, NumberDeck *deck, int rank) noexcept nogil:
    """Any of the situation's number decks that allows the flip gives the same tree."""
    cdef Tree *tree = &visit.trees[rank]
    cdef Turn turn
    if not tree.total:
        turn = turn_of(&visit.situation, deck.cards, search.rules)
        flip(&turn, rank)
        plant(tree, search, visit.below, &turn)
    return tree


cdef void plant(Tree *tree, Search *search, Layer *layer, Turn *turn) noexcept nogil:
    tree.total = 0
    cdef int spans = 0 if turn.phase == OVER else decks_of_size(&search.decks, size_of(turn.deck & NUMBER_CARDS))
    grow_tree(tree, layer, &search.budget, turn, spans)


cdef inline int deck_after(Visit *visit, int number, int rank) noexcept nogil:
    return visit.decks[number].without[rank] if one(rank) & NUMBER_CARDS else number


cdef inline int sure_winner(Visit *visit, NumberDeck *deck, Span *span) noexcept nogil:
    """The player who is beyond catching on points, and has a seven that the aces cannot take; otherwise -1."""
    cdef int leader = span.high < 0
    cdef int least_lead = -span.high if leader else span.low
    cdef bint keeps_a_seven = held(visit.situation.hands[leader], SEVEN) > held(visit.situation.deck, ACE)
    return leader if least_lead > visit.at_stake[leader] + deck.points and keeps_a_seven else -1


cdef void require_below(Visit *visit, Search *search, int number, Span *span) noexcept nogil:
    cdef NumberDeck *deck = &visit.decks[number]
    cdef Tree *tree
    cdef int rank
    # Past these leads the points cannot be overturned, so all of them play alike and the first stands for the rest.
    cdef int lowest = -visit.at_stake[1] - deck.points - 2, highest = visit.at_stake[0] + deck.points + 2
    span.low, span.high = min(max(span.low, lowest), highest), min(max(span.high, lowest), highest)
    if sure_winner(visit, deck, span) >= 0:
        return
    cdef u64 ranks = ranks_in(face_down_of(&visit.situation) | deck.cards)
    while ranks:
        rank, ranks = first_index(ranks) >> 2, ranks & ranks - 1
        tree = tree_after(visit, search, deck, rank)
        if not search.budget.stop:
            require_leads(tree, visit.below, deck_after(visit, number, rank), span.low, span.high)


cdef inline u64 ranks_in(u64 cards) noexcept nogil:
    """One card of each."""
    return (cards | cards >> 1 | cards >> 2) & <u64>0x1111111111111111


cdef inline bint same(Chances *first, Chances *second) noexcept nogil:
    return first.win == second.win and first.loss == second.loss


cdef inline void add_flips(Visit *visit, Search *search, int number, Span *span) noexcept nogil:
    """Sums the chances after each card, for those of the span's leads where they can differ, and cuts it to those."""
    cdef u64 cards = face_down_of(&visit.situation) | visit.decks[number].cards
    cdef u64 ranks = ranks_in(cards)
    cdef Leads varying = Leads(span.high, span.low)
    cdef Tree *tree
    cdef int rank
    while ranks:
        rank, ranks = first_index(ranks) >> 2, ranks & ranks - 1
        tree = tree_after(visit, search, &visit.decks[number], rank)
        if search.budget.stop:
            return
        fetch_chances(tree, visit.below, &search.store, deck_after(visit, number, rank), &varying)
    span.low = max(span.low, varying.low)
    span.high = max(min(span.high, varying.high), span.low)
    cdef int leads = (span.high - span.low) // 2 + 1
    require(leads <= MOST_LEADS, "the leads fit their array")
    memset(search.sums, 0, leads * sizeof(Chances))
    ranks = ranks_in(cards)
    while ranks:
        rank, ranks = first_index(ranks) >> 2, ranks & ranks - 1
        add_chances(&visit.trees[rank], 0, visit.below.wide, span.low, leads, held(cards, rank), search.sums)


cdef void solve_span(Visit *visit, Search *search, int cards, int number, Span *span) noexcept nogil:
    cdef Chances *sums = search.sums
    cdef int winner = sure_winner(visit, &visit.decks[number], span)
    if winner < 0:
        add_flips(visit, search, number, span)
    else:
        span.high, sums[0] = span.low, certainly(1 - 2 * winner)
    if search.budget.stop:
        return
    cdef int start = 0, end = (span.high - span.low) // 2 + 1
    while end - start > 1 and same(&sums[start], &sums[start + 1]):
        start += 1
    while end - start > 1 and same(&sums[end - 1], &sums[end - 2]):
        end -= 1
    span.first = keep_chances(&search.store, &search.budget, &sums[start], end - start, cards if winner < 0 else 1,
                              search.layers[cards].wide)
    span.low, span.high = span.low + 2 * start, span.low + 2 * (end - 1)


cdef void pass_over(Search *search, int cards, bint solving) noexcept nogil:
    cdef Layer *layer = &search.layers[cards]
    cdef Visit visit
    cdef Span *span
    cdef unsigned int index
    cdef int number, stage
    for index in range(layer.total):
        begin_visit(&visit, search, cards, index)
        stage = stage_of(&visit.situation)
        search.store.stage = cards * STAGES_PER_LAYER + stage
        search.store.first_needed = search.store.stage - STAGES_PER_LAYER - min(stage, STAGES_PER_ACE)
        for number in range(visit.total_decks):
            if stops_at_node(&search.budget):
                return
            span = span_at(layer, visit.situation.first_span + number)
            if span.low > span.high:
                continue
            if solving:
                solve_span(&visit, search, cards, number, span)
            else:
                require_below(&visit, search, number, span)


cdef void solve_layers(Search *search, int face_down) noexcept nogil:
    cdef int cards
    for cards in range(face_down, 0, -1):
        search.layers[cards].wide = is_wide(cards, face_down)
        if finish_layer(&search.layers[cards], &search.budget):
            pass_over(search, cards, False)
    for cards in range(1, face_down + 1):
        if not search.budget.stop:
            pass_over(search, cards, True)
        clear_layer(&search.layers[cards - 1], &search.budget)


cdef int plant_root(Tree *tree, Search *search, int cards, dict position) except -1:
    """Returns the number of its number deck."""
    cdef Turn turn = read_turn(position)
    plant(tree, search, &search.layers[cards], &turn)
    return 0 if turn.phase == OVER else number_of(&search.decks, turn.deck)


cdef list chances_of(Search *search, list positions, int face_down):
    cdef Tree *tree = search.trees
    cdef Turn turn
    cdef Leads varying = Leads(0, 0)
    cdef int number
    for position in positions:
        turn = read_turn(position)
        search.rules = turn.rules
        make_room_for(&search.decks, 0 if turn.phase == OVER else turn.deck)
    if not list_decks(&search.decks, &search.budget):
        return []
    for position in positions:
        number = plant_root(tree, search, face_down, position)
        if raise_if_interrupted(search.budget.stop) or search.budget.stop:
            return []
        require_leads(tree, &search.layers[face_down], number, 0, 0)
    with nogil:
        solve_layers(search, face_down)
    raise_if_interrupted(search.budget.stop)
    cdef list results = []
    for position in positions:
        number = plant_root(tree, search, face_down, position)
        if raise_if_interrupted(search.budget.stop) or search.budget.stop:
            return []
        search.sums[0] = Chances(0, 0)
        fetch_chances(tree, &search.layers[face_down], &search.store, number, &varying)
        add_chances(tree, 0, search.layers[face_down].wide, 0, 1, 1, search.sums)
        results.append({"win": search.sums.win / SCALE + 0.5, "loss": search.sums.loss / SCALE + 0.5})
    return results


def chances(list positions, int face_down, limits):
    """Player 0's chances to win and to lose in each position. A limit leaves them unknown.

    Those of the positions that are not over all have `face_down` cards face down, and much the same ones.
    """
    cdef Search search
    memset(&search, 0, sizeof(Search))
    cdef bytes room = PyBytes_FromStringAndSize(NULL, ROOM_FOR_SUMS * sizeof(Chances) + (KING + 1) * sizeof(Tree))
    search.sums = <Chances *><char *>room
    search.trees = <Tree *>(search.sums + ROOM_FOR_SUMS)
    open_budget(&search.budget, limits)
    try:
        results = chances_of(&search, positions, face_down)
        return dict(report(&search.budget), chances=results)
    finally:
        discard(&search.budget, &search.store.cells)
        clear_decks(&search.decks, &search.budget)
        for cards in range(face_down + 1):
            clear_layer(&search.layers[cards], &search.budget)
        close_budget(&search.budget)
