# A Goldmine position and its moves, as the searches see them. solver/goldmine/_game/referee.py defines the rules.
#
# Cards are counted four bits to a rank: rank r at bit 4r. A hand has its pile there, its sevens as rank 7, its guards
# as rank 0 and its vetoes as rank 14. A card that is taking effect is already in the mover's pile.

from common.bits cimport bit
from common.platform cimport u64

cdef extern from * nogil:
    const u64 NUMBER_CARDS "((uint64_t)0x000000FFF0FFFFF00)"
    const u64 PILE "((uint64_t)0x000FFFFFF0FFFFFF0)"

cdef enum:
    GUARDS = 0
    ACE = 1
    SEVEN = 7
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    VETOES = 14
    KING_FLIPS = 3
    # The lead of a player with four sevens: more than any points can offset.
    OUTRIGHT = 4000
    # A king, a queen, a jack or the best number card.
    MOST_CHOICES = 4

# In the order of solver.goldmine.Phase.
cdef enum Phase:
    FLIP
    KING_FLIP
    VETO_CHOICE
    JACK_CHOICE
    GUARD_CHOICE
    STEAL_CHOICE
    OVER

cdef struct Turn:
    u64 deck
    u64 hands[2]
    # Player 0's score less player 1's.
    int lead
    int mover
    Phase phase
    # The rank that may be vetoed, or the flips left to a king.
    int detail


cdef inline Turn read_turn(dict encoded) except *:
    """`encoded` is a solver.goldmine._search.encoding.Turn."""
    cdef Turn turn = encoded
    if held(turn.hands[0], SEVEN) == 4 or held(turn.hands[1], SEVEN) == 4:
        turn.lead = OUTRIGHT if held(turn.hands[0], SEVEN) == 4 else -OUTRIGHT
    return turn


cdef inline u64 one(int rank) noexcept nogil:
    return bit(4 * rank)


cdef inline int held(u64 cards, int rank) noexcept nogil:
    return cards >> 4 * rank & 15


cdef inline int points(int rank) noexcept nogil:
    return 10 if rank == ACE or rank > TEN else rank


cdef inline bint is_chance(Turn *turn) noexcept nogil:
    return turn.phase == FLIP or turn.phase == KING_FLIP


cdef inline int chooser(Turn *turn) noexcept nogil:
    return 1 - turn.mover if turn.phase == VETO_CHOICE or turn.phase == GUARD_CHOICE else turn.mover


cdef inline void gain(Turn *turn, int rank, int times) noexcept nogil:
    turn.hands[turn.mover] += one(rank)
    turn.lead += (1 - 2 * turn.mover) * times * points(rank)


cdef inline void flip_next(Turn *turn, int king_flips) noexcept nogil:
    turn.detail = king_flips
    turn.phase = OVER if not turn.deck else KING_FLIP if king_flips else FLIP


cdef inline void end_turn(Turn *turn) noexcept nogil:
    if held(turn.hands[turn.mover], SEVEN) == 4:
        turn.lead = (1 - 2 * turn.mover) * OUTRIGHT
        turn.phase = OVER
    else:
        turn.mover = 1 - turn.mover
        flip_next(turn, 0)


cdef inline void take_effect(Turn *turn, int rank) noexcept nogil:
    cdef u64 victim = turn.hands[1 - turn.mover]
    if rank == JACK:
        turn.phase = JACK_CHOICE
    elif rank == QUEEN or rank == KING:
        flip_next(turn, KING_FLIPS if rank == KING else 0)
    elif rank == ACE and held(victim, SEVEN):
        if held(victim, GUARDS):
            turn.phase = GUARD_CHOICE
        else:
            steal(turn, SEVEN)
    elif rank == ACE and victim & PILE:
        turn.phase = STEAL_CHOICE
    else:
        end_turn(turn)


cdef inline void steal(Turn *turn, int rank) noexcept nogil:
    turn.hands[1 - turn.mover] -= one(rank)
    gain(turn, rank, 2)
    take_effect(turn, rank)


cdef inline void flip(Turn *turn, int rank) noexcept nogil:
    turn.deck -= one(rank)
    gain(turn, rank, 1)
    if turn.phase == KING_FLIP:
        if turn.detail > 1 and held(turn.hands[turn.mover], SEVEN) < 4:
            flip_next(turn, turn.detail - 1)
        else:
            end_turn(turn)
    elif (rank == ACE or rank >= JACK) and held(turn.hands[1 - turn.mover], VETOES):
        turn.phase = VETO_CHOICE
        turn.detail = rank
    else:
        take_effect(turn, rank)


cdef inline void move_jack_and_end(Turn *turn, int player, int source, int target) noexcept nogil:
    turn.hands[player] += one(target) - one(source)
    end_turn(turn)


cdef inline int list_choices(Turn *turn, Turn *after) noexcept nogil:
    """Writes the position after each choice that can be best, and returns how many there are."""
    cdef int rank, total = 0
    cdef u64 victim = turn.hands[1 - turn.mover]
    if turn.phase == STEAL_CHOICE and held(victim, ACE):
        # An ace leaves every other choice open, and at worst it is stolen back.
        after[0] = turn[0]
        steal(after, ACE)
        return 1
    if turn.phase == STEAL_CHOICE:
        for rank in range(KING, ACE, -1):
            # Of the number cards the highest is best: it gains more now than its later loss can give back.
            if held(victim, rank) and not (one(rank) & NUMBER_CARDS and victim & NUMBER_CARDS & ~(one(rank + 1) - 1)):
                after[total] = turn[0]
                steal(&after[total], rank)
                total += 1
        return total
    after[0] = after[1] = turn[0]
    if turn.phase == VETO_CHOICE:
        take_effect(&after[0], turn.detail)
        move_jack_and_end(&after[1], 1 - turn.mover, VETOES, JACK)
    elif turn.phase == GUARD_CHOICE:
        steal(&after[0], SEVEN)
        move_jack_and_end(&after[1], 1 - turn.mover, GUARDS, JACK)
    else:
        # Never a guard: it only ever stops a flipped ace, and a veto does that at the same cost.
        flip_next(&after[0], 0)
        move_jack_and_end(&after[1], turn.mover, JACK, VETOES)
    return 2
