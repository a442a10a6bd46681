# The choices in Goldmine that can be best. Leaving out the others, above all among the cards to steal, is what keeps
# the piles out of most positions. It holds only below the position that was asked about, where every action gets its
# own value.
#
# - An ace is stolen if there is one, unless a guard could stop it. It leaves every other steal open, and at worst is
#   stolen back.
# - Of the number cards, the highest is stolen. It gains more now than losing it later can give back.
# - No number card is stolen while the pile has a jack for every steal to come, if cards set aside score. The jack, set
#   aside, ends the turn too, for as many points or more.
# - With the last ace, a jack is stolen rather than a queen, unless a jack may have to guard. It can be played as one.
# - A jack is never set aside as a guard if vetoes stop aces and guards protect only sevens. A veto then does as much.

from common.platform cimport u64
from goldmine.turn cimport (ACE, ASIDE_SCORES, GUARDS, GUARD_PROTECTS_PILE, JACK, JACK_CHOICE, JACK_MUST_GUARD, KING,
                            NUMBER_CARDS, QUEEN, SEVEN, STEAL_CHOICE, TEN, VETOES, VETO_CHOICE, VETO_STOPS_ACES, Turn,
                            held, move_jack, one, rob, steal, take_effect)


cdef inline bint veto_does_all_a_guard_can(int rules) noexcept nogil:
    """A guard then only ever stops a flipped ace, and a veto does that at the same cost."""
    return rules & VETO_STOPS_ACES and not rules & GUARD_PROTECTS_PILE


cdef inline int numbers_within_reach(u64 victim, int steals, int rules) noexcept nogil:
    """How many of the pile's number cards may be worth taking, in at most this many steals.

    A jack that is set aside ends the turn as they do, for as many points or more, and need never be spent. So while
    there is a jack for every steal to come, no number card is better.
    """
    return steals - held(victim, JACK) if rules & ASIDE_SCORES else steals


cdef inline bint queens_within_reach(u64 victim, int steals, int rules) noexcept nogil:
    """A jack can do what a queen does, and after the last ace nobody cares which of them a pile holds."""
    return steals > 1 or not held(victim, JACK) or rules & JACK_MUST_GUARD


cdef inline int list_steals(Turn *turn, Turn *after) noexcept nogil:
    cdef u64 victim = turn.hands[1 - turn.mover]
    cdef int rank, total = 0, steals = held(turn.deck, ACE) + 1
    if held(victim, ACE):
        after[0] = turn[0]
        steal(after, ACE)
        total = 1
        # Unless a guard can stop it, an ace leaves every other choice open, and at worst it is stolen back.
        if not (turn.rules & GUARD_PROTECTS_PILE and held(victim, GUARDS)):
            return total
    if numbers_within_reach(victim, steals, turn.rules) <= 0:
        victim &= ~NUMBER_CARDS
    if not queens_within_reach(victim, steals, turn.rules):
        victim -= held(victim, QUEEN) * one(QUEEN)
    for rank in range(KING, ACE, -1):
        if held(victim, rank):
            after[total] = turn[0]
            steal(&after[total], rank)
            total += 1
            # Of the number cards the highest is best: it gains more now than its later loss can give back.
            if rank <= TEN:
                break
    return total


cdef inline int list_uses_of_jack(Turn *turn, Turn *after) noexcept nogil:
    """As a queen, as a veto and as a guard; or only as a guard."""
    after[0] = after[1] = after[2] = turn[0]
    if turn.rules & JACK_MUST_GUARD and held(turn.hands[turn.mover], SEVEN):
        move_jack(&after[0], turn.mover, JACK, GUARDS)
        return 1
    take_effect(&after[0], QUEEN)
    move_jack(&after[1], turn.mover, JACK, VETOES)
    if veto_does_all_a_guard_can(turn.rules):
        return 2
    move_jack(&after[2], turn.mover, JACK, GUARDS)
    return 3


cdef inline int list_choices(Turn *turn, Turn *after) noexcept nogil:
    """Writes the position after each choice that can be best, and returns how many there are."""
    if turn.phase == STEAL_CHOICE:
        return list_steals(turn, after)
    if turn.phase == JACK_CHOICE:
        return list_uses_of_jack(turn, after)
    after[0] = after[1] = turn[0]
    if turn.phase == VETO_CHOICE:
        take_effect(&after[0], turn.card)
    else:
        rob(&after[0])
    move_jack(&after[1], 1 - turn.mover, VETOES if turn.phase == VETO_CHOICE else GUARDS, JACK)
    return 2
