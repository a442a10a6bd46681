# What can follow a Goldmine flip, up to the next one: a small tree of choices, whose leaves are situations or the end
# of the game. It is worked out once for a situation, and then serves all its number decks and leads.
#
# Leads and chances are player 0's. Chances are added for `leads` leads at once: low, low + 2, and so on.

from libc.stdlib cimport abs
from libc.string cimport memset

from common.budget cimport Budget
from common.platform cimport prefetch, require
from goldmine.choices cimport list_choices
from goldmine.layers cimport Layer, Span, first_span_of, situation_of, span_at
from goldmine.store cimport Cell, Chances, Store, cell_at, certainly
from goldmine.turn cimport MOST_CHOICES, OUTRIGHT, OVER, Turn, chooser, is_chance

cdef enum:
    # Leads lie between -376 and 376, in steps of 2. A few more stand for all that is decided.
    MOST_LEADS = 640
    # A veto; then for each of four aces a guard and a steal, with a jack among the cards to steal.
    MOST_BRANCHES = 2 + 4 * (2 + 1 + 3 + 4)
    DEEPEST_CHOICE = 1 + 4 * 2 + 1
    # The sums, and two runs of leads for each choice within a choice.
    ROOM_FOR_SUMS = MOST_LEADS * (1 + 2 * DEEPEST_CHOICE)

cdef enum Kind:
    CHOICE
    NEXT_FLIP
    ENDING

cdef struct Branch:
    Kind kind
    # Who chooses, or who flips next.
    int player
    # What player 0 has gained on the way here.
    int gain
    # A choice's branches come straight after it, and end here.
    int end
    size_t first_span
    # For the number deck in hand: the stored chances, and the leads before the flip that they are for.
    Cell *cells
    int low
    int high

cdef struct Tree:
    int total
    Branch branches[MOST_BRANCHES]

cdef struct Leads:
    int low
    int high

ctypedef fused Stored:
    int
    double


cdef inline void grow_tree(Tree *tree, Layer *layer, Budget *budget, Turn *turn, int spans) noexcept nogil:
    """Adds `turn` and all below it to the tree, and its situations, which have this many spans, to the layer."""
    cdef Turn after[MOST_CHOICES]
    cdef int index, choices = 0 if is_chance(turn) or turn.phase == OVER else list_choices(turn, after)
    if choices == 1:
        grow_tree(tree, layer, budget, after, spans)
        return
    cdef Branch *branch = &tree.branches[tree.total]
    tree.total += 1
    require(tree.total <= MOST_BRANCHES, "a tree fits its array")
    branch.kind = CHOICE if choices else ENDING if turn.phase == OVER else NEXT_FLIP
    branch.player, branch.gain = chooser(turn), turn.lead
    if branch.kind == NEXT_FLIP:
        branch.first_span = first_span_of(layer, budget, situation_of(turn), spans)
    for index in range(choices):
        grow_tree(tree, layer, budget, &after[index], spans)
    branch.end = tree.total


cdef inline void require_leads(Tree *tree, Layer *layer, int deck, int low, int high) noexcept nogil:
    cdef Branch *branch
    cdef Span *span
    cdef int index
    for index in range(tree.total):
        branch = &tree.branches[index]
        if branch.kind == NEXT_FLIP:
            span = span_at(layer, branch.first_span + deck)
            span.low = min(span.low, -branch.gain - high if branch.player else branch.gain + low)
            span.high = max(span.high, -branch.gain - low if branch.player else branch.gain + high)


cdef inline void fetch_chances(Tree *tree, Layer *layer, Store *store, int deck, Leads *varying) noexcept nogil:
    """Must come before `add_chances`. Widens `varying` to all the leads between which the tree's chances differ."""
    cdef Branch *branch
    cdef Span *span
    cdef int index
    for index in range(tree.total):
        branch = &tree.branches[index]
        if branch.kind == NEXT_FLIP:
            span = span_at(layer, branch.first_span + deck)
            branch.cells = cell_at(store, span.first)
            # Waiting for memory is most of the work, so all the waits of a position overlap.
            prefetch(branch.cells)
            prefetch(branch.cells + 8)
            prefetch(branch.cells + 16)
            prefetch(branch.cells + 24)
            branch.low = (-span.high if branch.player else span.low) - branch.gain
            branch.high = branch.low + span.high - span.low
        elif branch.kind == ENDING and abs(branch.gain) < OUTRIGHT:
            branch.low, branch.high = -branch.gain - 2, -branch.gain + 2
        else:
            continue
        if branch.low < branch.high:
            varying.low, varying.high = min(varying.low, branch.low), max(varying.high, branch.high)


cdef inline void add_same(Chances *sums, Py_ssize_t start, Py_ssize_t end, double win, double loss) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(start, end):
        sums[index].win += win
        sums[index].loss += loss


cdef inline void add_stored(Branch *branch, Stored *known, int low, int leads, double weight,
                            Chances *sums) noexcept nogil:
    """`known` has a win and a loss for each lead in turn. As one run of numbers they are added several at a time."""
    cdef Py_ssize_t index, size = ((branch.high - branch.low) >> 1) + 1
    # Where the stored chances begin among the sums. Beyond their ends, the end values hold.
    cdef Py_ssize_t offset = (branch.low - low) >> 1
    cdef Py_ssize_t start = min(max(offset, 0), leads), end = min(max(offset + size, 0), leads)
    cdef double *totals = <double *>(sums + start)
    cdef Stored *last = known + 2 * size - 1
    if branch.player:
        # Seen from the other side, the leads run backwards and wins change places with losses.
        add_same(sums, 0, start, weight * last[0], weight * (last - 1)[0])
        add_same(sums, end, leads, weight * known[1], weight * known[0])
        last -= 2 * (start - offset)
        for index in range(2 * (end - start)):
            totals[index] += weight * last[-index]
    else:
        add_same(sums, 0, start, weight * known[0], weight * known[1])
        add_same(sums, end, leads, weight * (last - 1)[0], weight * last[0])
        known += 2 * (start - offset)
        for index in range(2 * (end - start)):
            totals[index] += weight * known[index]


cdef inline void add_one(Chances *total, double weight, double win, double loss) noexcept nogil:
    total.win += weight * win
    total.loss += weight * loss


cdef inline void add_best_choice(Tree *tree, int place, bint wide, int low, int leads, double weight,
                                 Chances *sums) noexcept nogil:
    cdef Chances *best = sums + leads
    cdef Chances *other = best + leads
    cdef double sign = -1 if tree.branches[place].player else 1
    cdef Py_ssize_t index
    cdef int choice = place + 1
    cdef bint better
    memset(best, 0, leads * sizeof(Chances))
    add_chances(tree, choice, wide, low, leads, weight, best)
    while tree.branches[choice].end < tree.branches[place].end:
        choice = tree.branches[choice].end
        memset(other, 0, leads * sizeof(Chances))
        add_chances(tree, choice, wide, low, leads, weight, other)
        for index in range(leads):
            better = sign * (other[index].win - other[index].loss) > sign * (best[index].win - best[index].loss)
            best[index].win = other[index].win if better else best[index].win
            best[index].loss = other[index].loss if better else best[index].loss
    for index in range(leads):
        add_one(&sums[index], 1, best[index].win, best[index].loss)


cdef inline void add_chances(Tree *tree, int place, bint wide, int low, int leads, double weight,
                             Chances *sums) noexcept nogil:
    """Adds the chances of the branch at `place` to `sums`, and works in the room after them."""
    cdef Branch *branch = &tree.branches[place]
    cdef Chances result
    cdef int index
    if branch.kind == NEXT_FLIP and wide:
        add_stored(branch, <double *>branch.cells, low, leads, weight, sums)
    elif branch.kind == NEXT_FLIP:
        add_stored(branch, <int *>branch.cells, low, leads, weight, sums)
    elif branch.kind == CHOICE:
        add_best_choice(tree, place, wide, low, leads, weight, sums)
    else:
        for index in range(leads):
            result = certainly(branch.gain + low + 2 * index)
            add_one(&sums[index], weight, result.win, result.loss)
