# The Goldmine positions that expectimax stores: those where a card is about to be flipped, one layer for each number
# of face-down cards. A position is split three ways:
#
#     situation     all that decides what a flip leads to. It leaves out whatever can no longer matter.
#     number deck   the number cards that are face down. A situation has a Span for each.
#     lead          the mover's lead in points. A Span covers a run of them.
#
# Positions become one where their difference can no longer matter, under any reading of the rules:
#
# - Only as much of a pile is kept as the face-down aces can reach. Sevens go first, and an ace takes one card besides
#   other aces.
# - Guards are capped at the aces to come, and vetoes at the cards with an effect.
# - With no ace left, all splits of the sevens in which both players hold one are alike. Nobody can get all four.

from libc.string cimport memset

from common.bits cimport scatter
from common.budget cimport Budget, Buffer, allocate, discard, release, reserve, stops_at_step, trim
from common.platform cimport require, u64
from goldmine.choices cimport numbers_within_reach, queens_within_reach
from goldmine.number_decks cimport size_of
from goldmine.turn cimport (ACE, FLIP, GUARDS, JACK, KING, KING_FLIP, NUMBER_CARDS, QUEEN, SEVEN, TEN, VETOES,
                            VETO_STOPS_ACES, Turn, held, one)

cdef enum:
    # Beyond any lead.
    FAR = 30000
    OWED_SHIFT = 56
    NO_EFFECT_SHIFT = 63
    STAGES_PER_ACE = 625
    STAGES_PER_LAYER = 5 * STAGES_PER_ACE

cdef struct Situation:
    # The face-down cards that are not number cards. Above them are the flips owed, and whether those have no effect.
    u64 deck
    # The mover's hand, then the other's.
    u64 hands[2]
    size_t first_span

cdef struct Span:
    # The leads that are needed, in steps of 2: the cards face down fix whether the lead is odd or even.
    # Where play never comes, low is above high.
    short low
    short high
    # The cell of the store where the chances for those leads start.
    unsigned int first

cdef struct Layer:
    Buffer situations
    unsigned int total
    # A hash table of the situations' numbers, counted from 1.
    unsigned int *slots
    size_t size
    int shift
    Buffer spans
    size_t total_spans
    # See store.pxd.
    bint wide


cdef inline u64 capped(u64 cards, int rank, int most) noexcept nogil:
    return <u64>min(held(cards, rank), most) << 4 * rank


cdef inline u64 what_matters(u64 hand, u64 deck, int rules) noexcept nogil:
    # Each guard needs an ace to be spent on, and each veto a card with an effect.
    cdef int aces = held(deck, ACE), rank
    cdef int effects = held(deck, JACK) + held(deck, QUEEN) + held(deck, KING)
    effects += aces if rules & VETO_STOPS_ACES else 0
    cdef u64 kept = capped(hand, SEVEN, 4) | capped(hand, GUARDS, aces) | capped(hand, VETOES, effects)
    # Sevens go before the pile, and an ace takes one card, besides any aces. So only this many can be stolen.
    cdef int reach = aces - held(hand, SEVEN)
    if reach <= 0:
        return kept
    kept |= capped(hand, ACE, 4) | capped(hand, JACK, reach) | capped(hand, KING, reach)
    if queens_within_reach(hand, reach, rules):
        kept |= capped(hand, QUEEN, reach)
    reach = numbers_within_reach(hand, reach, rules)
    for rank in range(TEN, ACE, -1):
        if reach <= 0:
            break
        if rank != SEVEN:
            kept |= capped(hand, rank, reach)
            reach -= held(hand, rank)
    return kept


cdef inline Situation situation_of(Turn *turn) noexcept nogil:
    cdef Situation found
    found.first_span = 0
    found.deck = turn.deck & ~NUMBER_CARDS | <u64>(turn.phase == KING_FLIP) << NO_EFFECT_SHIFT
    # More flips than there are cards come to the same.
    found.deck |= <u64>min(turn.owed, size_of(turn.deck)) << OWED_SHIFT
    found.hands[0] = what_matters(turn.hands[turn.mover], turn.deck, turn.rules)
    found.hands[1] = what_matters(turn.hands[1 - turn.mover], turn.deck, turn.rules)
    cdef int own = held(found.hands[0], SEVEN), other = held(found.hands[1], SEVEN)
    if not held(turn.deck, ACE) and own and other:
        # Nobody can get all four now, and one each says that as well as any split.
        found.hands[0] -= (own - 1) * one(SEVEN)
        found.hands[1] -= (other - 1) * one(SEVEN)
    return found


cdef inline u64 face_down_of(Situation *situation) noexcept nogil:
    return situation.deck & ((<u64>1 << OWED_SHIFT) - 1)


cdef inline Turn turn_of(Situation *situation, u64 number_cards, int rules) noexcept nogil:
    """With the mover as player 0, and the scores level."""
    cdef Turn turn
    turn.deck = face_down_of(situation) | number_cards
    turn.hands[0], turn.hands[1] = situation.hands[0], situation.hands[1]
    turn.lead = turn.mover = turn.card = 0
    turn.phase = KING_FLIP if situation.deck >> NO_EFFECT_SHIFT else FLIP
    turn.owed, turn.rules = situation.deck >> OWED_SHIFT & 127, rules
    return turn


cdef inline Situation *situation_at(Layer *layer, unsigned int index) noexcept nogil:
    return <Situation *>layer.situations.block + index


cdef inline Span *span_at(Layer *layer, size_t index) noexcept nogil:
    require((index + 1) * sizeof(Span) <= layer.spans.size, "a span lies within its layer")
    return <Span *>layer.spans.block + index


cdef inline unsigned int *slot_of(Layer *layer, Situation *wanted) noexcept nogil:
    cdef size_t place = scatter(scatter(scatter(wanted.deck) + wanted.hands[0]) + wanted.hands[1]) >> layer.shift
    cdef Situation *other
    require(place < layer.size, "a slot lies within its table")
    while layer.slots[place]:
        other = situation_at(layer, layer.slots[place] - 1)
        if other.deck == wanted.deck and other.hands[0] == wanted.hands[0] and other.hands[1] == wanted.hands[1]:
            break
        place = (place + 1) & (layer.size - 1)
    return &layer.slots[place]


cdef inline bint fill_slots(Layer *layer, Budget *budget) noexcept nogil:
    cdef unsigned int index
    for index in range(layer.total):
        if stops_at_step(budget, index + 1):
            break
        slot_of(layer, situation_at(layer, index))[0] = index + 1
    return not budget.stop


cdef inline bint rehash(Layer *layer, Budget *budget) noexcept nogil:
    release(budget, layer.slots, layer.size * sizeof(unsigned int))
    layer.shift = layer.shift - 1 if layer.size else 64 - 6
    layer.size = <size_t>1 << (64 - layer.shift)
    layer.slots = <unsigned int *>allocate(budget, layer.size * sizeof(unsigned int))
    return fill_slots(layer, budget)


cdef inline size_t first_span_of(Layer *layer, Budget *budget, Situation wanted, int spans) noexcept nogil:
    """Adds the situation, with this many empty spans, if it is new. The answer is void once the budget is spent.

    Otherwise it changes nothing, so several threads may look situations up at once.
    """
    if budget.stop or not layer.size and not rehash(layer, budget):
        return 0
    cdef unsigned int *slot = slot_of(layer, &wanted)
    if slot[0]:
        return situation_at(layer, slot[0] - 1).first_span
    if not (reserve(budget, &layer.situations, (layer.total + <size_t>1) * sizeof(Situation))
            and reserve(budget, &layer.spans, (layer.total_spans + spans) * sizeof(Span))):
        return 0
    cdef int index
    for index in range(spans):
        span_at(layer, layer.total_spans + index)[0] = Span(FAR, -FAR, 0)
    wanted.first_span = layer.total_spans
    situation_at(layer, layer.total)[0] = wanted
    layer.total += 1
    layer.total_spans += spans
    slot[0] = layer.total
    if 2 * <size_t>layer.total >= layer.size:
        rehash(layer, budget)
    return wanted.first_span


cdef inline int stage_of(Situation *situation) noexcept nogil:
    """Its face-down cards as digits in base 5, aces first. So a flip takes at most STAGES_PER_ACE off this."""
    cdef u64 deck = situation.deck
    return (held(deck, ACE) * STAGES_PER_ACE + held(deck, KING) * 125 + held(deck, JACK) * 25 + held(deck, QUEEN) * 5
            + held(deck, SEVEN))


cdef inline bint finish_layer(Layer *layer, Budget *budget) noexcept nogil:
    """For when it has all its situations: puts them in order of their stages. False once the budget is spent."""
    cdef size_t size = layer.total * sizeof(Situation)
    cdef int stage
    cdef unsigned int index
    cdef unsigned int next_place[STAGES_PER_LAYER + 1]
    trim(budget, &layer.spans, layer.total_spans * sizeof(Span))
    cdef Situation *ordered = <Situation *>allocate(budget, size) if size and not budget.stop else NULL
    if not ordered:
        return False
    memset(next_place, 0, sizeof(next_place))
    for index in range(layer.total):
        next_place[stage_of(situation_at(layer, index)) + 1] += 1
    for stage in range(STAGES_PER_LAYER):
        next_place[stage + 1] += next_place[stage]
    for index in range(layer.total):
        stage = stage_of(situation_at(layer, index))
        ordered[next_place[stage]] = situation_at(layer, index)[0]
        next_place[stage] += 1
    discard(budget, &layer.situations)
    layer.situations = Buffer(ordered, size)
    memset(layer.slots, 0, layer.size * sizeof(unsigned int))
    return fill_slots(layer, budget)


cdef inline void clear_layer(Layer *layer, Budget *budget) noexcept nogil:
    discard(budget, &layer.situations)
    discard(budget, &layer.spans)
    release(budget, layer.slots, layer.size * sizeof(unsigned int))
    layer.slots = NULL
    layer.size = layer.total = 0
