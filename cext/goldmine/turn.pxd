# A Goldmine position and its moves, as the searches see them. solver/goldmine/_referee.py defines the rules.
#
# Cards are counted four bits to a rank: rank r at bit 4r. A hand has its pile there, its sevens as rank 7, its guards
# as rank 0 and its vetoes as rank 14. A card that is taking effect is already in the mover's pile.
#
# So a whole position is a few words, and is copied rather than undone.

from common.bits cimport bit
from common.platform cimport u64

cdef extern from * nogil:
    const u64 NUMBER_CARDS "((uint64_t)0x000000FFF0FFFFF00)"
    const u64 PILE "((uint64_t)0x000FFFFFF0FFFFFF0)"

cdef enum:
    DECK_SIZE = 52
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
    # An ace, a king, a queen, a jack or the best number card.
    MOST_CHOICES = 5

# A bit for each option of solver.goldmine.Rules.
cdef enum:
    KING_CARDS_ACT = 1
    GUARD_PROTECTS_PILE = 2
    VETO_STOPS_ACES = 4
    JACK_MUST_GUARD = 8
    ASIDE_SCORES = 16

cdef enum Phase:
    FLIP
    # A flip that has no effect.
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
    # The rank that may be vetoed.
    int card
    # The flips that the mover has yet to make, as far as they are known.
    int owed
    int rules


cdef inline dict phases_by_name():
    return {"flip": FLIP, "king": KING_FLIP, "veto": VETO_CHOICE, "jack": JACK_CHOICE, "guard": GUARD_CHOICE,
            "steal": STEAL_CHOICE, "over": OVER}


cdef inline int read_rules(dict options) except -1:
    cdef int rules = KING_CARDS_ACT if options["king_cards_act"] else 0
    rules |= GUARD_PROTECTS_PILE if options["guard_protects_pile"] else 0
    rules |= VETO_STOPS_ACES if options["veto_stops_aces"] else 0
    rules |= JACK_MUST_GUARD if options["jack_must_guard"] else 0
    return rules | (ASIDE_SCORES if options["aside_scores"] else 0)


cdef inline Turn read_turn(dict encoded) except *:
    """`encoded` is a solver.goldmine._search.Turn, which has the phase and the rules by name."""
    cdef Turn turn = dict(encoded, phase=phases_by_name()[encoded["phase"]], rules=read_rules(encoded["rules"]))
    if held(turn.hands[0], SEVEN) == 4 or held(turn.hands[1], SEVEN) == 4:
        turn.lead = OUTRIGHT if held(turn.hands[0], SEVEN) == 4 else -OUTRIGHT
    return turn


cdef inline u64 one(int rank) noexcept nogil:
    return bit(4 * rank)


cdef inline int held(u64 cards, int rank) noexcept nogil:
    return cards >> 4 * rank & 15


cdef inline int points(int rank, int rules) noexcept nogil:
    """Of a card in a hand: guards and vetoes too."""
    if rank == SEVEN or rank == GUARDS or rank == VETOES:
        return 0 if not rules & ASIDE_SCORES else SEVEN if rank == SEVEN else 10
    return 10 if rank == ACE or rank > TEN else rank


cdef inline bint is_chance(Turn *turn) noexcept nogil:
    return turn.phase == FLIP or turn.phase == KING_FLIP


cdef inline int chooser(Turn *turn) noexcept nogil:
    return 1 - turn.mover if turn.phase == VETO_CHOICE or turn.phase == GUARD_CHOICE else turn.mover


cdef inline void gain(Turn *turn, int rank, int times) noexcept nogil:
    turn.hands[turn.mover] += one(rank)
    turn.lead += (1 - 2 * turn.mover) * times * points(rank, turn.rules)


cdef inline void play_on(Turn *turn, Phase flipping) noexcept nogil:
    """On to the next flip, which is of this kind if the mover owes it."""
    if held(turn.hands[turn.mover], SEVEN) == 4:
        turn.lead = (1 - 2 * turn.mover) * OUTRIGHT
        turn.phase = OVER
        return
    turn.phase = OVER if not turn.deck else flipping if turn.owed else FLIP
    if not turn.owed:
        turn.mover, turn.owed = 1 - turn.mover, 1


cdef inline void take_effect(Turn *turn, int rank) noexcept nogil:
    cdef u64 victim = turn.hands[1 - turn.mover]
    if rank == JACK:
        turn.phase = JACK_CHOICE
    elif rank != ACE:
        turn.owed += KING_FLIPS if rank == KING else 1 if rank == QUEEN else 0
        play_on(turn, KING_FLIP if rank == KING and not turn.rules & KING_CARDS_ACT else FLIP)
    elif held(victim, GUARDS) and (held(victim, SEVEN) or turn.rules & GUARD_PROTECTS_PILE and victim & PILE):
        turn.phase = GUARD_CHOICE
    else:
        rob(turn)


cdef inline void rob(Turn *turn) noexcept nogil:
    if held(turn.hands[1 - turn.mover], SEVEN):
        steal(turn, SEVEN)
    elif turn.hands[1 - turn.mover] & PILE:
        turn.phase = STEAL_CHOICE
    else:
        play_on(turn, FLIP)


cdef inline void steal(Turn *turn, int rank) noexcept nogil:
    turn.hands[1 - turn.mover] -= one(rank)
    gain(turn, rank, 2)
    take_effect(turn, rank)


cdef inline void flip(Turn *turn, int rank) noexcept nogil:
    turn.deck -= one(rank)
    turn.owed -= 1
    gain(turn, rank, 1)
    if turn.phase == KING_FLIP:
        play_on(turn, KING_FLIP)
    elif held(turn.hands[1 - turn.mover], VETOES) and (rank >= JACK or rank == ACE and turn.rules & VETO_STOPS_ACES):
        turn.phase = VETO_CHOICE
        turn.card = rank
    else:
        take_effect(turn, rank)


cdef inline void move_jack(Turn *turn, int player, int source, int target) noexcept nogil:
    turn.hands[player] += one(target) - one(source)
    turn.lead += (1 - 2 * player) * (points(target, turn.rules) - points(source, turn.rules))
    play_on(turn, FLIP)
