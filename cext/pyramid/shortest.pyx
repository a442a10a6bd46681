# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The shortest win.

A sweep goes through the game in layers, one jump apart, and keeps only the positions that could still beat the best
win so far. A narrow sweep keeps the most promising few of each layer and finds a short win quickly. A sweep that never
had to leave one out has proved that there is none shorter.
"""

from libc.limits cimport INT_MAX
from libc.string cimport memset

from common.bits cimport bit, highest
from common.budget cimport Budget, Buffer, close_budget, discard, open_budget, report, reserve, spent
from common.platform cimport count, require, u64
from common.table cimport Entry, Table, claim, clear
from pyramid.board cimport (KING, MOST_REMOVALS, TALON, UNLIMITED, Game, Setup, State, list_pyramid_pairs, open_cards,
                            read_game, without_open_kings)
from pyramid.line cimport LONGEST_LINE, Line, Path, line_bytes, write_line
from pyramid.lower_bound cimport fewest_removals
from pyramid.relaxation cimport replan
from pyramid.talon cimport NEXT_PASS, cuts_from, jump, later_cuts, list_talon_removals, waste_of

cdef enum:
    FIRST_WIDTH = 40
    WIDTH_GROWTH = 10
    WIDEST_NARROW_SWEEP = 4000
    # In a narrow sweep a removal still to make weighs this many moves, for the draws that it will take.
    REMOVAL_WEIGHT = 3
    WORST_PROMISE = 2 * LONGEST_LINE
    DROPPED = 0xFFFF

# One way to reach a position. Label 0 stands for none.
cdef struct Label:
    u64 cards
    unsigned int parent
    # The next label of this layer with the same cards.
    unsigned int sibling
    unsigned short moves
    unsigned char removals_left
    unsigned char cut
    unsigned char recycles

cdef struct Sweep:
    Game game
    Budget budget
    # With draw one and a playable stock, removing a king takes one move, as drawing it does, and shortens the talon.
    # So these kings go whenever they come up, and cuts do not count them.
    u64 swept
    Buffer labels
    unsigned int total
    Table layer
    Table plans
    Table pairs
    int best_length
    bint improved
    Path best


cdef inline Label *label_at(Sweep *sweep, unsigned int index) noexcept nogil:
    require((index + <size_t>1) * sizeof(Label) <= sweep.labels.size, "a label lies within its buffer")
    return <Label *>sweep.labels.block + index


cdef inline int draws_between(Game *game, int start, int end) noexcept nogil:
    return end - start if game.draw == 1 else (end - start + game.draw - 1) // game.draw


cdef inline int moves_to_cut(Game *game, int size, int start, int end, bint next_pass) noexcept nogil:
    if next_pass:
        return draws_between(game, start, size) + 1 + draws_between(game, 0, end)
    return draws_between(game, start, end)


cdef inline bint outdoes(Sweep *sweep, Label *one, Label *other) noexcept nogil:
    """Can `one` draw its way to `other`, which has the same cards, and arrive no worse off?"""
    cdef Game *game = &sweep.game
    if one.moves > other.moves or one.recycles < other.recycles:
        return False
    cdef int size = count(one.cards & TALON & ~sweep.swept)
    cdef bint next_pass = not cuts_from(game, one.cut, size) & bit(other.cut)
    if next_pass and not (cuts_from(game, 0, size) & bit(other.cut)
                          and (one.recycles > other.recycles or one.recycles == UNLIMITED)):
        return False
    return one.moves + moves_to_cut(game, size, one.cut, other.cut, next_pass) <= other.moves


cdef void note_win(Sweep *sweep, Label *last) noexcept nogil:
    cdef Path *path = &sweep.best
    cdef Label *label = last
    cdef u64 gone, kings = sweep.game.of_rank[KING]
    sweep.best_length = last.moves + last.removals_left
    sweep.improved = True
    path.length = 0
    while label.parent:
        path.length += 1
        label = label_at(sweep, label.parent)
    cdef int step
    for step in reversed(range(path.length)):
        label = label_at(sweep, last.parent)
        gone = label.cards ^ last.cards
        path.removals[step] = gone & ~kings or gone & TALON & ~sweep.swept
        last = label


cdef inline void offer(Sweep *sweep, Label *new) noexcept nogil:
    """Adds a label to the next layer, unless it cannot lead to a shorter win."""
    cdef Game *game = &sweep.game
    new.removals_left = fewest_removals(game, &sweep.pairs, &sweep.budget, new.cards)
    if new.moves + new.removals_left >= sweep.best_length or sweep.budget.stop:
        return
    if not new.cards & game.goal & ~sweep.swept:
        note_win(sweep, new)
        return
    if not replan(game, &sweep.plans, &sweep.budget, new.cards):
        return
    cdef Entry *entry = claim(&sweep.layer, &sweep.budget, new.cards)
    if not entry or not reserve(&sweep.budget, &sweep.labels, (sweep.total + <size_t>1) * sizeof(Label)):
        return
    cdef Label *old
    cdef unsigned int index = entry.value, vacant = 0
    while index:
        old = label_at(sweep, index)
        if old.moves != DROPPED and outdoes(sweep, old, new):
            return
        if old.moves == DROPPED or outdoes(sweep, new, old):
            old.moves = DROPPED
            vacant = index
        index = old.sibling
    if vacant:
        new.sibling = label_at(sweep, vacant).sibling
    else:
        new.sibling = entry.value
        entry.value = vacant = sweep.total
        sweep.total += 1
    label_at(sweep, vacant)[0] = new[0]


cdef inline int moves_to_show(Game *game, u64 talon, int cut, u64 cuts, u64 removal) noexcept nogil:
    """The draws, and the recycle, that come before a listed removal with a talon card."""
    cdef u64 cards = removal & TALON
    cdef int size = count(talon), place = count(talon & (highest(cards) - 1))
    if removal & NEXT_PASS:
        cuts = cuts_from(game, 0, size)
    cdef bint from_stock = game.stock_playable and cuts & bit(place)
    return moves_to_cut(game, size, cut, place if from_stock else place + 1, removal & NEXT_PASS != 0)


cdef void expand(Sweep *sweep, unsigned int index) noexcept nogil:
    cdef Game *game = &sweep.game
    cdef Label parent = label_at(sweep, index)[0], child
    cdef u64 kings = parent.cards & sweep.swept
    cdef State state = State(parent.cards ^ kings, parent.cut, parent.recycles), after
    cdef u64 removals[MOST_REMOVALS]
    cdef u64 removal, opened = open_cards(state.cards), talon = state.cards & TALON
    cdef u64 cuts = cuts_from(game, state.cut, count(talon))
    cdef int choice, total = list_pyramid_pairs(game, state.cards, opened, removals)
    total += list_talon_removals(game, talon, opened, cuts, later_cuts(game, &state, count(talon), cuts),
                                 removals + total)
    child.parent = index
    for choice in range(total):
        removal = removals[choice]
        after = jump(game, &state, removal)
        child.cards, child.cut, child.recycles = after.cards, after.cut, after.recycles
        child.moves = parent.moves + 1
        if removal & TALON:
            child.moves += moves_to_show(game, talon, state.cut, cuts, removal)
        if not removal & NEXT_PASS:
            child.cards |= kings & ~(highest(removal & TALON) - 1) if removal & TALON else kings
        child.moves += count((parent.cards ^ child.cards) & ~removal)
        offer(sweep, &child)


cdef inline int promise(Label *label) noexcept nogil:
    return label.moves + REMOVAL_WEIGHT * label.removals_left


cdef bint narrow(Sweep *sweep, unsigned int start, unsigned int width) noexcept nogil:
    """Drops all but the `width` most promising labels from `start` on. Returns whether it dropped any."""
    if sweep.total - start <= width:
        return False
    cdef unsigned int tally[WORST_PROMISE]
    cdef unsigned int index, kept = start
    cdef int cutoff = 0
    cdef Label *label
    memset(tally, 0, sizeof(tally))
    for index in range(start, sweep.total):
        tally[min(promise(label_at(sweep, index)), WORST_PROMISE - 1)] += 1
    while tally[cutoff] < width:
        width -= tally[cutoff]
        cutoff += 1
    for index in range(start, sweep.total):
        label = label_at(sweep, index)
        if promise(label) < cutoff or promise(label) == cutoff and width:
            width -= promise(label) == cutoff
            label_at(sweep, kept)[0] = label[0]
            kept += 1
    sweep.total = kept
    return True


cdef bint run(Sweep *sweep, unsigned int width) noexcept nogil:
    """One sweep. Returns whether it was complete."""
    cdef Game *game = &sweep.game
    cdef u64 cards = without_open_kings(game, game.start.cards)
    cdef Label root = Label(cards, 0, 0, count(cards ^ game.start.cards), 0, game.start.cut, game.start.recycles)
    cdef unsigned int index, start = 1, end
    cdef bint complete = True
    cdef Label *label
    sweep.total = 1
    offer(sweep, &root)
    while start < sweep.total and not sweep.budget.stop:
        clear(&sweep.layer, &sweep.budget)
        complete &= not narrow(sweep, start, width)
        end = sweep.total
        for index in range(start, end):
            label = label_at(sweep, index)
            if label.moves + label.removals_left < sweep.best_length and not spent(&sweep.budget):
                expand(sweep, index)
        start = end
    clear(&sweep.layer, &sweep.budget)
    return complete


def shorten(bytes deal, Setup setup, limits, int known_length):
    """The shortest win of fewer than `known_length` moves, or None. After a limit, the shortest so far."""
    cdef Sweep sweep
    cdef Game *game = &sweep.game
    cdef Line line
    cdef unsigned int width = FIRST_WIDTH
    memset(&sweep, 0, sizeof(Sweep))
    read_game(game, deal, setup)
    open_budget(&sweep.budget, limits)
    sweep.best_length = known_length
    if game.draw == 1 and game.stock_playable:
        sweep.swept = game.start.cards & TALON & game.of_rank[KING] & ~waste_of(game.start.cards, game.start.cut)
    with nogil:
        while not run(&sweep, width) and not sweep.budget.stop:
            width = width * WIDTH_GROWTH if width < WIDEST_NARROW_SWEEP else INT_MAX
        discard(&sweep.budget, &sweep.labels)
        clear(&sweep.plans, &sweep.budget)
        clear(&sweep.pairs, &sweep.budget)
        write_line(game, &sweep.best, sweep.swept, &line)
    close_budget(&sweep.budget)
    return dict(report(&sweep.budget), line=line_bytes(&line) if sweep.improved else None)
