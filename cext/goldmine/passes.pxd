# The two passes of expectimax.
#
# The first, down the layers, finds every position that play can reach. The second, back up, works out their chances,
# for all the leads of a span at once. A flip only ever leads one layer down and uses at most one ace, so a layer is
# solved from the fewest aces to the most, and takes over the memory of the layer below as it goes. Several workers can
# share a layer of the second pass, since each writes only its own situations and reads only the layer below.
#
# Leads beyond all the points at stake share one value, since only four sevens can still change the result. If the
# leader has more sevens than there are aces to come, the game is won.

from cpython.pythread cimport (WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
                               PyThread_release_lock)
from libc.limits cimport INT_MAX
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from common.budget cimport Budget, free_budget, open_budget, stops_at_node
from common.platform cimport first_index, require, u64
from goldmine.branches cimport (MOST_LEADS, ROOM_FOR_SUMS, Leads, Tree, add_chances, fetch_chances, grow_tree,
                                require_leads)
from goldmine.layers cimport (STAGES_PER_ACE, STAGES_PER_LAYER, Layer, Situation, Span, clear_layer, face_down_of,
                              finish_layer, situation_at, span_at, stage_of, turn_of)
from goldmine.number_decks cimport (NumberDeck, NumberDecks, clear_decks, decks_of_size, list_decks, make_room_for,
                                    number_of, size_of)
from goldmine.store cimport SCALE, Chances, Store, Writer, certainly, empty_store, free_slabs, is_wide, keep_chances
from goldmine.turn cimport (ACE, DECK_SIZE, GUARDS, JACK, KING, NUMBER_CARDS, OVER, SEVEN, VETOES, Turn, flip, held,
                            one, points)

cdef enum:
    # A worker takes situations with about this many spans at a time.
    SPANS_PER_SHARE = 1024

cdef struct Worker:
    # Each counts its own nodes and watches the clock. The first worker's budget also holds all the memory.
    Budget budget
    Writer writer
    # The earliest stage whose chances it still needs.
    int first_needed
    Chances sums[ROOM_FOR_SUMS]
    # What follows each flip from the situation in hand. A tree is empty until it is needed.
    Tree trees[KING + 1]

cdef struct Search:
    NumberDecks decks
    Layer layers[DECK_SIZE + 1]
    Store store
    int rules
    Worker *workers
    int total_workers
    # The first situation of the layer that no worker has taken. The store's lock guards it.
    unsigned int next_situation

# A situation, made ready for a pass over its spans. Its mover is player 0.
cdef struct Visit:
    Situation situation
    Layer *below
    int total_decks
    NumberDeck *decks
    # For each player, the most points that the other can still make up, apart from face-down number cards.
    int at_stake[2]
    Worker *worker
    Tree *trees


cdef inline Search *new_search(int workers, limits) except NULL:
    """`end_search` must follow."""
    cdef Search *search = <Search *>calloc(1, sizeof(Search) + workers * sizeof(Worker))
    if not search:
        raise MemoryError
    search.workers, search.store.lock = <Worker *>(search + 1), PyThread_allocate_lock()
    search.store.budget = &search.workers.budget
    try:
        if not search.store.lock:
            raise MemoryError
        while search.total_workers < workers:
            open_budget(&search.workers[search.total_workers].budget, limits)
            search.total_workers += 1
    except BaseException:
        end_search(search)
        raise
    return search


cdef inline void forget_positions(Search *search) noexcept nogil:
    cdef int index
    empty_store(&search.store)
    clear_decks(&search.decks, search.store.budget)
    memset(&search.decks, 0, sizeof(NumberDecks))
    for index in range(DECK_SIZE + 1):
        clear_layer(&search.layers[index], search.store.budget)
    for index in range(search.total_workers):
        memset(&search.workers[index].writer, 0, sizeof(Writer))


cdef inline void end_search(Search *search) noexcept:
    forget_positions(search)
    free_slabs(&search.store)
    for index in range(search.total_workers):
        free_budget(&search.workers[index].budget)
    if search.store.lock:
        PyThread_free_lock(search.store.lock)
    free(search)


cdef inline int most_stolen(u64 deck, u64 victim, int rules) noexcept nogil:
    """A bound on the points that the victim holds now and may lose."""
    cdef int aces = held(deck, ACE)
    return points(SEVEN, rules) * aces if aces <= held(victim, SEVEN) else 10 * (aces + held(victim, ACE))


cdef inline void begin_visit(Visit *visit, Search *search, Worker *worker, int cards,
                             unsigned int index) noexcept nogil:
    visit.situation = situation_at(&search.layers[cards], index)[0]
    cdef u64 deck = face_down_of(&visit.situation)
    cdef int rank, player, face_down = 0, numbers = cards - size_of(deck)
    visit.worker, visit.trees = worker, worker.trees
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
        plant(tree, search, &visit.worker.budget, visit.below, &turn)
    return tree


cdef inline void plant(Tree *tree, Search *search, Budget *budget, Layer *layer, Turn *turn) noexcept nogil:
    tree.total = 0
    cdef int spans = 0 if turn.phase == OVER else decks_of_size(&search.decks, size_of(turn.deck & NUMBER_CARDS))
    grow_tree(tree, layer, budget, turn, spans)


cdef inline int deck_after(Visit *visit, int number, int rank) noexcept nogil:
    return visit.decks[number].without[rank] if one(rank) & NUMBER_CARDS else number


cdef inline int sure_winner(Visit *visit, NumberDeck *deck, Span *span) noexcept nogil:
    """The player who is beyond catching on points, and has a seven that the aces cannot take; otherwise -1."""
    cdef int leader = span.high < 0
    cdef int least_lead = -span.high if leader else span.low
    cdef bint keeps_a_seven = held(visit.situation.hands[leader], SEVEN) > held(visit.situation.deck, ACE)
    return leader if least_lead > visit.at_stake[leader] + deck.points and keeps_a_seven else -1


cdef inline void require_below(Visit *visit, Search *search, int number, Span *span) noexcept nogil:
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
        if not visit.worker.budget.stop:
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
        if visit.worker.budget.stop:
            return
        fetch_chances(tree, visit.below, &search.store, deck_after(visit, number, rank), &varying)
    span.low = max(span.low, varying.low)
    span.high = max(min(span.high, varying.high), span.low)
    cdef int leads = (span.high - span.low) // 2 + 1
    require(leads <= MOST_LEADS, "the leads fit their array")
    memset(visit.worker.sums, 0, leads * sizeof(Chances))
    ranks = ranks_in(cards)
    while ranks:
        rank, ranks = first_index(ranks) >> 2, ranks & ranks - 1
        add_chances(&visit.trees[rank], 0, visit.below.wide, span.low, leads, held(cards, rank), visit.worker.sums)


cdef inline void solve_span(Visit *visit, Search *search, int cards, int number, Span *span) noexcept nogil:
    cdef Chances *sums = visit.worker.sums
    cdef int winner = sure_winner(visit, &visit.decks[number], span)
    if winner < 0:
        add_flips(visit, search, number, span)
    else:
        span.high, sums[0] = span.low, certainly(1 - 2 * winner)
    if visit.worker.budget.stop:
        return
    cdef int start = 0, end = (span.high - span.low) // 2 + 1
    while end - start > 1 and same(&sums[start], &sums[start + 1]):
        start += 1
    while end - start > 1 and same(&sums[end - 1], &sums[end - 2]):
        end -= 1
    span.first = keep_chances(&search.store, &visit.worker.writer, &visit.worker.budget, &sums[start], end - start,
                              cards if winner < 0 else 1, search.layers[cards].wide)
    span.low, span.high = span.low + 2 * start, span.low + 2 * (end - 1)


cdef inline void visit_spans(Search *search, Worker *worker, int cards, unsigned int index,
                             bint solving) noexcept nogil:
    cdef Visit visit
    cdef Span *span
    cdef int number
    begin_visit(&visit, search, worker, cards, index)
    worker.writer.stage = cards * STAGES_PER_LAYER + stage_of(&visit.situation)
    for number in range(visit.total_decks):
        if stops_at_node(&worker.budget):
            return
        span = span_at(&search.layers[cards], visit.situation.first_span + number)
        if span.low > span.high:
            continue
        if solving:
            solve_span(&visit, search, cards, number, span)
        else:
            require_below(&visit, search, number, span)


cdef inline int plant_root(Search *search, int face_down, Turn *root) noexcept nogil:
    """Grows the first worker's first tree, and returns the number of the root's number deck."""
    plant(search.workers.trees, search, search.store.budget, &search.layers[face_down], root)
    return 0 if root.phase == OVER else number_of(&search.decks, root.deck)


cdef inline void pass_down(Search *search, Turn *roots, int total, int face_down) noexcept nogil:
    """The roots that are not over all have `face_down` cards face down, and much the same ones."""
    cdef Budget *budget = search.store.budget
    cdef int root, number, cards
    cdef unsigned int index
    search.rules = roots.rules
    for root in range(total):
        make_room_for(&search.decks, 0 if roots[root].phase == OVER else roots[root].deck)
    if not list_decks(&search.decks, budget):
        return
    for root in range(total):
        number = plant_root(search, face_down, &roots[root])
        if budget.stop:
            return
        require_leads(search.workers.trees, &search.layers[face_down], number, 0, 0)
    for cards in range(face_down, 0, -1):
        search.layers[cards].wide = is_wide(cards, face_down)
        if finish_layer(&search.layers[cards], budget):
            for index in range(search.layers[cards].total):
                visit_spans(search, search.workers, cards, index, False)
                if budget.stop:
                    return


cdef inline unsigned int take_share(Search *search, Worker *worker, int cards, unsigned int *start) noexcept nogil:
    """Returns the end of the worker's next situations. One that has stopped leaves none for the others."""
    cdef Layer *layer = &search.layers[cards]
    cdef int stage, index, spans = 0
    PyThread_acquire_lock(search.store.lock, WAIT_LOCK)
    cdef unsigned int end = layer.total if worker.budget.stop else search.next_situation
    start[0], worker.first_needed = end, INT_MAX
    if end < layer.total:
        stage = stage_of(situation_at(layer, end))
        worker.first_needed = (cards - 1) * STAGES_PER_LAYER + max(stage - STAGES_PER_ACE, 0)
    while end < layer.total and spans < SPANS_PER_SHARE:
        spans += decks_of_size(&search.decks, cards - size_of(face_down_of(situation_at(layer, end))))
        end += 1
    search.next_situation, search.store.first_needed = end, worker.first_needed
    for index in range(search.total_workers):
        search.store.first_needed = min(search.store.first_needed, search.workers[index].first_needed)
    PyThread_release_lock(search.store.lock)
    return end


cdef inline void begin_layer(Search *search, int cards) noexcept nogil:
    """Comes before `solve_layer`, for each layer from one card up, while no worker is at work."""
    cdef int index
    clear_layer(&search.layers[max(cards - 2, 0)], search.store.budget)
    search.next_situation = 0
    for index in range(search.total_workers):
        search.workers[index].first_needed = INT_MAX


cdef inline void solve_layer(Search *search, Worker *worker, int cards) noexcept nogil:
    cdef unsigned int index, start = 0, end = take_share(search, worker, cards, &start)
    while start < end:
        for index in range(start, end):
            if not worker.budget.stop:
                visit_spans(search, worker, cards, index, True)
        end = take_share(search, worker, cards, &start)


cdef inline Chances chances_at(Search *search, Turn *root, int face_down) noexcept nogil:
    """Player 0's chances, from 0 to 1, once every layer is solved."""
    cdef Worker *worker = search.workers
    cdef Leads varying = Leads(0, 0)
    cdef int number = plant_root(search, face_down, root)
    worker.sums[0] = Chances(0, 0)
    fetch_chances(worker.trees, &search.layers[face_down], &search.store, number, &varying)
    add_chances(worker.trees, 0, search.layers[face_down].wide, 0, 1, 1, worker.sums)
    return Chances(worker.sums[0].win / SCALE + 0.5, worker.sums[0].loss / SCALE + 0.5)
