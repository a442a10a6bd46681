# Plays Goldmine on by rules of thumb.
#
# The weights were fitted to exact play, over some 5,000 choices with 9 to 15 cards face down, and then rounded.
# Those for the early game, where nothing is exact, were fitted by playing one set of weights against another.

from common.platform cimport u64
from goldmine.choices cimport list_choices
from goldmine.turn cimport (ACE, ASIDE_SCORES, GUARDS, GUARD_CHOICE, GUARD_PROTECTS_PILE, JACK, JACK_CHOICE, KING,
                            KING_CARDS_ACT, MOST_CHOICES, OVER, QUEEN, SEVEN, STEAL_CHOICE, VETOES, VETO_STOPS_ACES,
                            Turn, chooser, flip, held, is_chance)

cdef enum:
    # No card to come is worth waiting for if this one does as much harm.
    GREAT_HARM = 17
    # With more cards face down than this, four sevens are still in reach, so they count for more than a king's points.
    LATE_GAME = 20


cdef inline bint sevens_come_first(Turn *turn) noexcept nogil:
    cdef int rank, cards = 0
    for rank in range(ACE, KING + 1):
        cards += held(turn.deck, rank)
    return cards > LATE_GAME and turn.rules & VETO_STOPS_ACES


cdef inline int harm_to_come(Turn *turn, u64 hand) noexcept nogil:
    cdef int ace = 0 if not turn.rules & VETO_STOPS_ACES else 2 if held(hand, SEVEN) else 5
    return ace * held(turn.deck, ACE) + 2 * held(turn.deck, KING) + held(turn.deck, JACK) + held(turn.deck, QUEEN)


cdef inline int harm_now(Turn *turn, u64 hand) noexcept nogil:
    if turn.card == KING:
        return 13 if sevens_come_first(turn) and not turn.rules & KING_CARDS_ACT else GREAT_HARM
    if turn.card != ACE:
        return 6 if turn.card == JACK else 3
    if not held(hand, SEVEN):
        return GREAT_HARM
    if held(hand, GUARDS):
        return 0
    return GREAT_HARM if sevens_come_first(turn) or held(turn.hands[turn.mover], SEVEN) == 3 else 10


cdef inline bint needs_guard(Turn *turn, u64 hand) noexcept nogil:
    if turn.rules & VETO_STOPS_ACES or held(turn.deck, ACE) <= held(hand, GUARDS) + held(turn.deck, KING):
        return False
    return held(hand, SEVEN) or turn.rules & GUARD_PROTECTS_PILE


cdef inline int choice_by_thumb(Turn *turn) noexcept nogil:
    """An index into what `list_choices` gives: 0 to steal the highest card, and more to set aside or spend a jack."""
    cdef u64 hand = turn.hands[chooser(turn)]
    if turn.phase == STEAL_CHOICE or turn.phase == GUARD_CHOICE:
        return turn.phase == GUARD_CHOICE
    if turn.phase == JACK_CHOICE and needs_guard(turn, hand):
        return 2
    if turn.phase == JACK_CHOICE:
        # Where only the piles score, a veto that is never spent costs its points.
        return harm_to_come(turn, hand) > (1 if turn.rules & ASIDE_SCORES else 4) + 7 * held(hand, VETOES)
    return harm_now(turn, hand) >= GREAT_HARM or harm_now(turn, hand) * held(hand, VETOES) >= harm_to_come(turn, hand)


cdef inline void play_flips(Turn *turn, const unsigned char *ranks, int total) noexcept nogil:
    """On to just after the last of these flips, or to the end of the game if that comes first."""
    cdef Turn after[MOST_CHOICES]
    cdef int index, choice
    for index in range(total):
        while turn.phase != OVER and not is_chance(turn):
            choice = choice_by_thumb(turn) if list_choices(turn, after) > 1 else 0
            turn[0] = after[choice]
        if turn.phase != OVER:
            flip(turn, ranks[index])
