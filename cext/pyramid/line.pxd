# Writes out the moves that a search leaves unsaid: the draws, the recycles, the pairs of a dig, and the kings that need
# no thought. That is done once, for the line that won, and so costs the search nothing.
#
# A move is two bytes: the places of its cards in the deal (a king's twice), or DRAW or RECYCLE twice.

from common.bits cimport bit, lowest, without_lowest
from common.platform cimport count, first_index, last_index, require, u64
from pyramid.board cimport KING, Game, State, open_cards, partners
from pyramid.layout cimport DECK_SIZE
from pyramid.talon cimport NEXT_PASS, advance, shown_at, take

cdef enum:
    DRAW = DECK_SIZE
    RECYCLE = DECK_SIZE + 1
    # Before each talon card goes, there is at most one round of the talon.
    LONGEST_LINE = DECK_SIZE + DECK_SIZE * DECK_SIZE

cdef struct Path:
    int length
    u64 removals[DECK_SIZE]

cdef struct Line:
    int length
    unsigned char moves[2 * LONGEST_LINE]


cdef inline void note_step(Path *path, int depth, u64 removal) noexcept nogil:
    require(0 <= depth < DECK_SIZE, "a search is no deeper than the deck")
    path.removals[depth] = removal


cdef inline void append(Line *line, int first, int second) noexcept nogil:
    require(line.length < 2 * LONGEST_LINE, "a line fits its array")
    line.moves[line.length] = first
    line.moves[line.length + 1] = second
    line.length += 2


cdef inline void write_removal(Game *game, Line *line, State *state, u64 removed) noexcept nogil:
    require(not removed & ~(state.cards & game.slots | shown(game, state)), "a line takes only cards that show")
    append(line, first_index(removed), last_index(removed))
    take(game, state, removed)


cdef inline void write_open_kings(Game *game, Line *line, State *state) noexcept nogil:
    while open_cards(game, state.cards) & game.of_rank[KING] and state.cards & game.goal:
        write_removal(game, line, state, lowest(open_cards(game, state.cards) & game.of_rank[KING]))


cdef inline u64 shown(Game *game, State *state) noexcept nogil:
    return shown_at(game, state.cards & game.talon, bit(state.cut))


cdef inline bint write_advance(Game *game, Line *line, State *state, u64 swept) noexcept nogil:
    """One move towards a talon card: a swept king goes as soon as it shows."""
    if shown(game, state) & swept:
        write_removal(game, line, state, lowest(shown(game, state) & swept))
        return True
    if not advance(game, state):
        return False
    cdef int move = DRAW if state.cut else RECYCLE
    append(line, move, move)
    return True


cdef inline u64 run_of(Game *game, u64 removal) noexcept nogil:
    """The cards that a dig pairs off, to uncover its lowest talon card. Any other removal has two at the most."""
    return without_lowest(removal & game.talon) if count(removal & game.talon) > 2 else 0


cdef inline bint is_pair_of_a_run(Game *game, Path *path, int step, u64 cards) noexcept nogil:
    """Whether these are two partners of one dig, at this step or a later one."""
    cdef int later
    for later in range(step, path.length if cards and cards & partners(game, cards) else 0):
        if not cards & ~run_of(game, path.removals[later]):
            return True
    return False


cdef inline void write_line(Game *game, Path *path, u64 swept, Line *line) noexcept nogil:
    """Each removal is made at its first chance. `swept` holds the talon kings that the search took for granted."""
    cdef State state = game.start
    cdef u64 removed, runs = 0
    cdef int step
    line.length = 0
    for step in range(path.length):
        runs |= run_of(game, path.removals[step])
    write_open_kings(game, line, &state)
    for step in range(path.length):
        removed = path.removals[step] & ~NEXT_PASS ^ run_of(game, path.removals[step])
        while removed & game.talon & ~shown(game, &state):
            if runs and is_pair_of_a_run(game, path, step, shown(game, &state) & runs):
                write_removal(game, line, &state, shown(game, &state))
            elif not write_advance(game, line, &state, swept):
                break
        write_removal(game, line, &state, removed)
        write_open_kings(game, line, &state)
    while state.cards & swept & game.goal and write_advance(game, line, &state, swept):
        pass


cdef inline void write_plain_line(Game *game, Path *path, Line *line) noexcept nogil:
    """For a path that names every removal."""
    cdef State state = game.start
    cdef int step
    line.length = 0
    for step in range(path.length):
        while path.removals[step] & game.talon & ~shown(game, &state) and write_advance(game, line, &state, 0):
            pass
        write_removal(game, line, &state, path.removals[step])


cdef inline bytes line_bytes(Line *line):
    return (<char *>line.moves)[:line.length]
