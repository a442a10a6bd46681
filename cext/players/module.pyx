"""Simulated players: whole games, played with only the cards that have been seen.

Most players take the move of most appeal (habits.pxd). The planner also imagines. It deals the unseen cards at random,
leaves each card that it has seen where it lies, and plays each of its likelier moves on to the end by habit.
"""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.string cimport memcpy

from any_table.game cimport (HOLD, HOLD_CODE, KINGS, RECYCLE_CODE, UNLIMITED_RECYCLES, Game, State, advance,
                             all_beneath, cards_at, cut_of, play, read_game, score)
from common.bits cimport bit, pop_lowest
from common.budget cimport Budget, close_budget, open_budget, poll, report, stops_at_node
from common.luck cimport next_random
from common.platform cimport count, first_index, last_index, select, start_platform, u64
from players.habits cimport MOST_MOVES, ONWARD, Habits, Seat, Table, list_choices, see_what_shows, weigh
from pyramid.layout cimport DECK_SIZE

start_platform()

cdef enum:
    # After so many recycles with no card moved, a player takes any match; and after twice as many, it gives up.
    PATIENCE = 2
    MOST_PLANS = 3
    # To the planner a win is worth this many cards.
    WORTH_OF_A_WIN = 20
    # Each card may be held and then removed, and before each of those come the passes that patience allows.
    LONGEST_GAME = 2 * DECK_SIZE * (2 * PATIENCE + 1) * (DECK_SIZE + 2)

cdef struct Player:
    Habits habits
    # The games that it imagines after each of its likelier moves.
    int futures
    Table table
    Table imagined
    Seat start
    u64 moves[MOST_MOVES]
    # The game so far, two bytes a move, if it is `recorded`.
    bint recorded
    int length
    unsigned char line[2 * LONGEST_GAME]


cdef void survey_the_layout(Table *table) noexcept nogil:
    cdef Game *game = &table.game
    cdef u64 card, lower, rest, cards = game.start.layout
    while cards:
        card = pop_lowest(&cards)
        rest = all_beneath(game, card)
        while rest:
            lower = pop_lowest(&rest)
            table.above[first_index(lower)] |= card
            if not (game.has_cell or game.cover_pairs and lower & game.covers[first_index(card)]):
                table.apart[first_index(card)] |= lower
                table.apart[first_index(lower)] |= card


cdef inline bint may_go_on(Game *game, Seat *seat, int choices) noexcept nogil:
    """Whether it would draw or recycle."""
    cdef State *state = &seat.state
    if seat.idle_passes >= (PATIENCE if choices else 2 * PATIENCE):
        return False
    return cut_of(game, state) < state.size or state.size and state.recycles


cdef inline int make(Game *game, Seat *seat, u64 move) noexcept nogil:
    """Returns the code of a draw or a recycle, or else 0."""
    cdef int code = 0
    if move == ONWARD:
        code = advance(game, &seat.state)
        seat.idle_passes += code == RECYCLE_CODE
    else:
        play(game, &seat.state, move)
        seat.idle_passes = 0
    seat.turn += 1
    see_what_shows(game, seat)
    return code


cdef inline int likeliest(Player *player, Table *table, Seat *seat, u64 luck, int most, u64 *best) noexcept nogil:
    """Writes up to `most` moves, from that of most appeal. None are left once the game is over."""
    cdef int appeals[MOST_PLANS + 1]
    cdef u64 *moves = player.moves
    cdef int index, place, appeal, total = list_choices(table, seat, moves) if score(&table.game, &seat.state) else -1
    if total >= 0 and may_go_on(&table.game, seat, total):
        moves[total] = ONWARD
        total += 1
    for index in range(total):
        appeal, place = weigh(table, &player.habits, seat, moves[index], luck) if total > 1 else 0, min(index, most)
        while place and appeals[place - 1] < appeal:
            appeals[place], best[place] = appeals[place - 1], best[place - 1]
            place -= 1
        appeals[place], best[place] = appeal, moves[index]
    return min(max(total, 0), most)


cdef inline u64 renamed(u64 cards, unsigned char *names) noexcept nogil:
    cdef u64 found = 0
    while cards:
        found |= bit(names[first_index(pop_lowest(&cards))])
    return found


cdef void imagine(Player *player, Seat *seat, u64 luck, Seat *imagined) noexcept nogil:
    """Deals the unseen cards to the unseen places at random. The seen ones keep their bits."""
    cdef Table *real = &player.table
    cdef Table *table = &player.imagined
    cdef unsigned char names[DECK_SIZE]
    cdef unsigned char at_place[DECK_SIZE]
    cdef u64 places = 0, rest = seat.unseen, card
    cdef int index, name
    for index in range(DECK_SIZE):
        names[index], at_place[real.game.place[index]] = index, index
        places |= (rest >> index & 1) << real.game.place[index]
    while places:
        card = select(bit(next_random(&luck) % count(rest)), rest)
        names[at_place[first_index(pop_lowest(&places))]] = first_index(card)
        rest ^= card
    table[0], imagined[0] = real[0], seat[0]
    for index in range(DECK_SIZE):
        table.game.place[names[index]] = real.game.place[index]
    for index in range(seat.state.size):
        imagined.state.order[index] = names[seat.state.order[index]]
    if not seat.unseen & seat.state.layout:
        imagined.state.talon = seat.state.talon & ~seat.unseen | renamed(seat.state.talon & seat.unseen, names)
        return
    imagined.state.talon, imagined.state.layout = renamed(seat.state.talon, names), renamed(seat.state.layout, names)
    table.game.needed = renamed(real.game.needed, names)
    for index in range(DECK_SIZE):
        name = names[index]
        table.game.covers[name] = renamed(real.game.covers[index], names)
        table.game.covered[name] = renamed(real.game.covered[index], names)
        table.above[name], table.apart[name] = renamed(real.above[index], names), renamed(real.apart[index], names)


cdef int worth_of_a_future(Player *player, Seat seat, u64 move, u64 luck) noexcept nogil:
    cdef Table *table = &player.imagined
    cdef u64 best[2]
    best[0] = move
    while True:
        make(&table.game, &seat, best[0])
        if not likeliest(player, table, &seat, luck, 1, best):
            break
    cdef int left = score(&table.game, &seat.state)
    return -left if left else WORTH_OF_A_WIN


cdef u64 planned_move(Player *player, Seat *seat, u64 *plans, int total, u64 *favourite, u64 luck) noexcept nogil:
    """The `favourite` is the luck of the best future so far. It is imagined again, so that a good plan is kept to."""
    cdef int totals[MOST_PLANS]
    cdef int bests[MOST_PLANS]
    cdef u64 lucks[MOST_PLANS]
    cdef int future, index, worth, chosen = 0
    cdef u64 this_luck = favourite[0]
    cdef Seat imagined
    luck += <u64>seat.turn << 40
    for future in range(player.futures):
        imagine(player, seat, this_luck, &imagined)
        for index in range(total):
            worth = worth_of_a_future(player, imagined, plans[index], this_luck)
            totals[index] = totals[index] + worth if future else worth
            if not future or worth > bests[index]:
                bests[index], lucks[index] = worth, this_luck
        this_luck = next_random(&luck)
    for index in range(total):
        # With every card seen, the best future is no hope but a plan.
        totals[index] += bests[index] * (player.futures if seat.unseen else 100)
        chosen = index if totals[index] > totals[chosen] else chosen
    favourite[0] = lucks[chosen]
    return plans[chosen]


cdef bint has_a_free_look(Game *game, Seat *seat) noexcept nogil:
    """Whether going round the talon would show a new card, and then lead back to this very position."""
    cdef State *state = &seat.state
    cdef int cut = state.ends[0]
    if state.recycles != UNLIMITED_RECYCLES or game.wastes > 1 or cut % game.draw and cut < state.size:
        return False
    for cut in range(1, state.size + 1 if seat.idle_passes < PATIENCE else 0):
        if (cut % game.draw == 0 or cut == state.size) and seat.unseen >> state.order[cut - 1] & 1:
            return True
    return False


cdef int cards_left_by(Player *player, u64 seed) noexcept nogil:
    cdef Game *game = &player.table.game
    cdef Seat seat = player.start
    cdef u64 best[MOST_PLANS + 1]
    cdef u64 move, luck = next_random(&seed)
    cdef int code, total
    while True:
        total = likeliest(player, &player.table, &seat, luck, MOST_PLANS if player.futures else 1, best)
        if not total:
            return score(game, &seat.state)
        move = best[0]
        if total > 1 and not move & KINGS & seat.state.layout:
            move = ONWARD if has_a_free_look(game, &seat) else planned_move(player, &seat, best, total, &luck, seed)
        code = make(game, &seat, move)
        if player.recorded:
            player.line[player.length] = code or game.place[first_index(move)]
            player.line[player.length + 1] = code or (HOLD_CODE if move & HOLD else game.place[last_index(move)])
            player.length += 2


def play_games(bytes deal, dict setup, u64 unseen_places, bytes all_habits, int futures, u64 first_seed,
               long long games, limits, bint recorded=False):
    """The games that were played before any limit, their wins and their cards left; if `recorded`, one game's line.

    `all_habits` has one or more Habits, which take the seeds in turn.
    """
    cdef Budget budget
    cdef Habits *members = <Habits *><char *>all_habits
    cdef u64 total_members = len(all_habits) // sizeof(Habits)
    cdef long long played = 0, wins = 0, cards_left = 0
    cdef int left
    cdef Player *player = <Player *>PyMem_Calloc(1, sizeof(Player) - (0 if recorded else sizeof(player.line)))
    if not player:
        raise MemoryError
    try:
        read_game(&player.table.game, deal, setup)
        survey_the_layout(&player.table)
        player.futures, player.recorded = futures, recorded
        player.start.state = player.table.game.start
        player.start.unseen = cards_at(&player.table.game, unseen_places)
        see_what_shows(&player.table.game, &player.start)
        open_budget(&budget, limits)
        with nogil:
            # One game is short, so the limits are looked at between games.
            while played < games and (recorded or not (poll(&budget) if futures else stops_at_node(&budget))):
                memcpy(&player.habits, members + (first_seed + played) % total_members, sizeof(Habits))
                left = cards_left_by(player, first_seed + played)
                played, wins, cards_left = played + 1, wins + (not left), cards_left + left
        close_budget(&budget)
        line = (<char *>player.line)[:player.length] if recorded else b""
        return dict(report(&budget), games=played, wins=wins, cards_left=cards_left, line=line)
    finally:
        PyMem_Free(player)
