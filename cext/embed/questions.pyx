# The four questions of pyramid.h, asked of the tuned search. Nothing here needs Python at run time, and nothing at the
# top of this module is ever run.

from libc.math cimport fabs
from libc.stdint cimport int8_t, int32_t, int64_t
from libc.stdlib cimport calloc
from libc.string cimport memset

from common.bits cimport bit
from common.budget cimport NODES_PER_POLL, OUT_OF_MEMORY, Budget, begin_budget, free_budget, nodes_of
from common.platform cimport count, u64
from pyramid.beam cimport Sweep, aim_at_a_win, beam_search
from pyramid.board cimport CARDS, Game, State, lay_out, set_rules, set_start
from pyramid.close_odds cimport settled_odds
from pyramid.dfs cimport Search, begin_search, clear_search, swept_kings
from pyramid.grading cimport Grading, clear_grading, fewest_declines, leeway
from pyramid.layout cimport DECK_SIZE, Layout, fill_in
from pyramid.line cimport DRAW, Line, Path, write_line, write_plain_line
from pyramid.search cimport find_best_score, reaches
from pyramid.talon cimport advance, take

cdef extern from "inner.h" nogil:
    enum:
        PYRAMID_STOCK, PYRAMID_WASTE, PYRAMID_NO_CARD
        PYRAMID_WINNABLE, PYRAMID_UNWINNABLE, PYRAMID_UNKNOWN
        PYRAMID_EASY, PYRAMID_MEDIUM, PYRAMID_HARD, PYRAMID_EXPERT, PYRAMID_MASTER
        PYRAMID_NODE_LIMIT, PYRAMID_MEMORY_LIMIT
        PYRAMID_PAIR, PYRAMID_KING, PYRAMID_DRAW, PYRAMID_RECYCLE
        EASY_ONE_IN, MEDIUM_ONE_IN, MOST_EXPERT_DECLINES
    const double TOO_CLOSE_TO_CALL

    ctypedef enum Question:
        A_VERDICT, A_SHORTEST_WIN, A_BEST_SCORE, A_GRADE

    ctypedef struct pyramid_rules:
        int draw, stock_playable, waste_playable, needs_all, cover_pairs, size
        u64 covers[DECK_SIZE]
        u64 reserve
        void *layout

    ctypedef struct Position:
        unsigned char ranks[DECK_SIZE]
        u64 remaining
        int waste_size, recycles

    ctypedef struct pyramid_move:
        int8_t kind
        int8_t cards[2]

    ctypedef struct pyramid_answer:
        double casual_odds
        int64_t nodes
        int32_t verdict, limit, cards_left, level, declines, total_moves
        pyramid_move *moves


cdef public void *new_layout(pyramid_rules *rules) noexcept nogil:
    cdef Layout *layout = <Layout *>calloc(1, sizeof(Layout))
    cdef int slot
    if layout:
        for slot in range(rules.size):
            layout.covers[slot] = rules.covers[slot]
        fill_in(layout, rules.size, rules.cover_pairs)
    return layout


cdef int8_t slot_or_pile(Game *game, State *state, int place) noexcept nogil:
    if game.slots & bit(place):
        return place
    return PYRAMID_WASTE if count(state.cards & game.talon & bit(place) - 1) < state.cut else PYRAMID_STOCK


cdef void give_moves(Game *game, Line *line, pyramid_answer *answer) noexcept nogil:
    """It plays the line, to tell a card of the stock from one of the waste."""
    cdef State state = game.start
    cdef pyramid_move *move
    cdef int number, first, second
    answer.total_moves = line.length // 2
    for number in range(answer.total_moves):
        move, first, second = &answer.moves[number], line.moves[2 * number], line.moves[2 * number + 1]
        move.cards[0] = move.cards[1] = PYRAMID_NO_CARD
        if first >= DRAW:
            move.kind = PYRAMID_DRAW if first == DRAW else PYRAMID_RECYCLE
            advance(game, &state)
            continue
        move.kind, move.cards[0] = PYRAMID_KING if first == second else PYRAMID_PAIR, slot_or_pile(game, &state, first)
        if first != second:
            move.cards[1] = slot_or_pile(game, &state, second)
        take(game, &state, bit(first) | bit(second))


cdef bint wins(Game *game, Budget *budget, Line *line) noexcept nogil:
    cdef Search search
    begin_search(&search, game, budget, 0)
    cdef bint won = reaches(&search, 0) and not budget.stop
    clear_search(&search)
    if won:
        write_line(game, &search.path, swept_kings(game), line)
    return won


cdef int best_score(Game *game, Budget *budget, Line *line) noexcept nogil:
    cdef Search search
    cdef Path best
    begin_search(&search, game, budget, 0)
    cdef int left = find_best_score(&search, &best)
    clear_search(&search)
    write_line(game, &best, swept_kings(game), line)
    return left


cdef void shorten(Game *game, Budget *budget, Line *line) noexcept nogil:
    cdef Sweep sweep
    memset(&sweep, 0, sizeof(Sweep))
    sweep.game, sweep.budget = game[0], budget[0]
    aim_at_a_win(&sweep, line.length // 2)
    beam_search(&sweep)
    if sweep.improved:
        write_plain_line(game, &sweep.best, line)
    budget[0] = sweep.budget


cdef void grade(Game *game, Budget *budget, pyramid_answer *answer) noexcept nogil:
    """For a deal that can be won."""
    cdef Grading grading
    cdef double odds = 0
    memset(&grading, 0, sizeof(Grading))
    grading.game, grading.budget = game[0], budget[0]
    cdef int declines = fewest_declines(&grading, DECK_SIZE * DECK_SIZE)
    if not declines and not grading.budget.stop:
        odds = leeway(&grading, game.start, 0)
        if min(fabs(odds - 1.0 / EASY_ONE_IN), fabs(odds - 1.0 / MEDIUM_ONE_IN)) < TOO_CLOSE_TO_CALL:
            odds = settled_odds(&grading, odds)
    clear_grading(&grading)
    budget[0] = grading.budget
    if budget.stop:
        return
    answer.casual_odds, answer.declines = odds, declines
    if declines:
        answer.level = PYRAMID_EXPERT if declines <= MOST_EXPERT_DECLINES else PYRAMID_MASTER
    elif odds * EASY_ONE_IN >= 1:
        answer.level = PYRAMID_EASY
    else:
        answer.level = PYRAMID_MEDIUM if odds * MEDIUM_ONE_IN >= 1 else PYRAMID_HARD


cdef public void answer_question(Question question, pyramid_rules *rules, Position *position, int64_t nodes,
                                 int64_t most_bytes, pyramid_answer *answer) noexcept nogil:
    cdef Layout *layout = <Layout *>rules.layout
    cdef Game game
    cdef Budget budget
    cdef Line line
    cdef bint won
    answer.verdict, answer.limit, line.length = PYRAMID_UNKNOWN, PYRAMID_MEMORY_LIMIT, 0
    if not begin_budget(&budget, nodes, most_bytes):
        return
    # So that a poll falls on the limit itself, however small that is.
    budget.nodes = budget.earlier_nodes = (NODES_PER_POLL - nodes % NODES_PER_POLL) % NODES_PER_POLL
    memset(&game, 0, sizeof(Game))
    set_rules(&game, layout, rules.draw, rules.stock_playable, rules.waste_playable, rules.cover_pairs,
              CARDS if rules.needs_all else layout.slots & ~rules.reserve)
    set_start(&game, position.remaining, position.waste_size, position.recycles)
    lay_out(&game, position.ranks)

    if question == A_BEST_SCORE:
        answer.cards_left = best_score(&game, &budget, &line)
        won = answer.cards_left == 0
    else:
        won = wins(&game, &budget, &line)
    if question == A_SHORTEST_WIN and line.length:
        shorten(&game, &budget, &line)
    if question != A_GRADE:
        give_moves(&game, &line, answer)
    elif won:
        grade(&game, &budget, answer)
    elif not budget.stop:
        answer.casual_odds = 0

    answer.nodes = nodes_of(&budget)
    if not budget.stop:
        answer.verdict, answer.limit = PYRAMID_WINNABLE if won else PYRAMID_UNWINNABLE, 0
    elif budget.stop != OUT_OF_MEMORY:
        answer.limit = PYRAMID_NODE_LIMIT
    free_budget(&budget)
