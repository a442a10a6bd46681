# A pattern database: what the cards of three groups cost, in a game where every other card goes for nothing.
#
# Each move is paid for by the cards that it takes, holds or turns. A card that is turned costs one unit, so a move
# costs as many units as a draw turns cards. Cards are turned singly here, which can make any packet. So the moves of a
# real line that have these cards are a line here too, at no more cost. It needs one waste.
#
# A line must go on to a given end in the talon, so that the costs of different cards can be added (splits.pxd). With
# so few cards the game is small. It is valued only where it is asked, by IDA* with a table.

from common.bits cimport bit, highest, lowest, pop_lowest
from common.budget cimport Budget, keep_list, stops_at_node
from common.platform cimport count, first_index, u64
from common.table cimport Entry, Table, claim, find

cdef enum:
    KEPT_GROUPS = 3
    KEPT_CARDS = 8 * KEPT_GROUPS
    IMPOSSIBLE = 1 << 20
    # So many positions count as one node.
    POSITIONS_A_NODE = 4

cdef extern from * nogil:
    const u64 HOLDING "((uint64_t)1 << 63)"

# A card is a bit: those of the layout first, and then the talon's in their order.
cdef struct Pattern:
    Budget *budget
    int units_a_move
    bint stock_playable
    bint waste_playable
    bint cover_pairs
    bint has_cell
    u64 talon
    # The cards that must be removed, those that must at least be lifted, and those that have a price if they stay.
    u64 must_go
    u64 must_move
    u64 priced
    int price[KEPT_CARDS]
    # The cards of each group's lower rank, and then those of its partner.
    u64 of_rank[2 * KEPT_GROUPS]
    # For each card: its partners, those that must go before it is open, and those of them that lie on it.
    u64 partners[KEPT_CARDS]
    u64 beneath[KEPT_CARDS]
    u64 covers[KEPT_CARDS]
    # For each position, a lower bound on its cost, and above that the cost of the cheapest line found.
    Table costs
    size_t valued

cdef struct Part:
    u64 cards
    u64 cell
    u64 stock
    # The line makes so many more recycles, and in its last pass takes or turns just these talon cards.
    int recycles
    u64 reached


cdef inline int least_cost_of_a_group(Pattern *pattern, Part *part, u64 low, u64 high, u64 to_lift,
                                      u64 costly) noexcept nogil:
    """A move lifts one card of each rank at the most. `costly` talon cards cost a unit unless a move takes them."""
    cdef int lows = count(to_lift & low), highs = count(to_lift & high), moves = max(lows, highs)
    cdef int spare = max(count(costly & low) + lows - moves, 0) + max(count(costly & high) + highs - moves, 0)
    cdef bint has_two_tops = pattern.stock_playable and pattern.waste_playable
    # Two talon cards pair only through the cell; or with two tops, once one of them has been turned.
    cdef u64 apart = part.stock if has_two_tops else part.cards & pattern.talon
    cdef u64 others = part.cards & ~apart | part.cell
    cdef int pairs = max(count(to_lift & apart & low) - count(others & high),
                         count(to_lift & apart & high) - count(others & low), 0)
    if has_two_tops:
        return pattern.units_a_move * moves + max(pairs, (spare + 1) // 2)
    if pairs and not pattern.has_cell:
        return IMPOSSIBLE
    if pattern.units_a_move > 1:
        return pattern.units_a_move * (moves + pairs) + spare
    # A further move costs no more than a turn, and may take two cards. Unless one is held first, one is no talon card.
    lows, highs = lows + count(costly & low), highs + count(costly & high)
    return max(max(lows, highs) + pairs, lows + highs - count(others & (low | high)))


cdef inline int least_cost(Pattern *pattern, Part *part) noexcept nogil:
    """A bound that only counts cards."""
    cdef u64 turned = part.stock if part.recycles else part.stock & part.reached
    cdef u64 costly = pattern.priced | (pattern.talon if part.recycles > 1 else part.reached if part.recycles else 0)
    cdef u64 to_lift = part.cards & pattern.must_move | part.cell & pattern.must_go
    if part.stock & ~turned & pattern.must_go:
        return IMPOSSIBLE
    cdef int group, total = 0 if pattern.stock_playable else count(turned)
    costly = (costly | turned if pattern.stock_playable else costly) & part.cards & pattern.talon & ~to_lift
    for group in range(KEPT_GROUPS):
        total += least_cost_of_a_group(pattern, part, pattern.of_rank[2 * group], pattern.of_rank[2 * group + 1],
                                       to_lift, costly)
    return total


cdef inline int cost_of_stopping(Pattern *pattern, Part *part) noexcept nogil:
    cdef u64 rest = (part.cards | part.cell) & pattern.priced
    cdef int total = 0
    if part.recycles or part.stock & part.reached or part.cards & pattern.must_move or part.cell & pattern.must_go:
        return IMPOSSIBLE
    while rest:
        total += pattern.price[first_index(pop_lowest(&rest))]
    return total


cdef inline int list_pattern_moves(Pattern *pattern, Part *part, u64 *moves) noexcept nogil:
    """The removals, and then the holds. A card that has to go is held only if that opens another."""
    cdef u64 card, others, waiting, opened = 0, worth_holding = 0, rest = part.cards & ~pattern.talon
    cdef u64 waste = part.cards & pattern.talon & ~part.stock
    cdef int total = 0
    while rest:
        card = pop_lowest(&rest)
        waiting = pattern.beneath[first_index(card)] & part.cards
        if not waiting:
            opened |= card
        elif waiting == lowest(waiting):
            worth_holding |= waiting
            others = pattern.covers[first_index(card)] & pattern.partners[first_index(card)]
            if pattern.cover_pairs and waiting & others:
                moves[total] = card | waiting
                total += 1
    cdef u64 tops = highest(waste) if waste and pattern.waste_playable else 0
    if pattern.stock_playable:
        tops |= lowest(part.stock if part.recycles else part.stock & part.reached)
    rest = opened | tops | part.cell
    while rest:
        card = pop_lowest(&rest)
        others = rest & pattern.partners[first_index(card)]
        while others:
            moves[total] = card | pop_lowest(&others)
            total += 1
    if pattern.has_cell and not part.cell:
        rest = tops | (opened if pattern.cover_pairs else opened & (worth_holding | ~pattern.must_go))
        while rest:
            moves[total] = HOLDING | pop_lowest(&rest)
            total += 1
    return total


cdef inline u64 key_of(Pattern *pattern, Part *part) noexcept nogil:
    cdef u64 key = part.recycles + 1
    key = key << 5 | count(part.stock)
    key = key << 5 | count(part.reached & part.cards)
    key = key << 5 | (first_index(part.cell) + 1 if part.cell else 0)
    return key << KEPT_CARDS | part.cards


cdef inline int cost_after_advancing(Pattern *pattern, Part part, int limit) noexcept nogil:
    """A recycle is no card's, and so costs nothing here."""
    if part.stock if part.recycles else part.stock & part.reached:
        part.stock ^= lowest(part.stock)
        return 1 + cost_within(pattern, &part, limit - 1)
    if not part.recycles:
        return cost_of_stopping(pattern, &part)
    part.stock, part.recycles = part.cards & pattern.talon, part.recycles - 1
    return cost_within(pattern, &part, limit)


cdef inline int cost_within(Pattern *pattern, Part *part, int limit) noexcept nogil:
    """The cost of some line that is within the limit. If there is none, a lower bound that is above the limit."""
    cdef int cost = least_cost(pattern, part)
    if cost > limit:
        return cost
    cdef u64 key = key_of(pattern, part)
    cdef Entry *known = find(&pattern.costs, key)
    if known and known.value >> 32 <= <u64>limit:
        return known.value >> 32
    if known and <int>known.value > limit:
        return <int>known.value
    pattern.valued += 1
    if pattern.budget.stop or pattern.valued % POSITIONS_A_NODE == 0 and stops_at_node(pattern.budget):
        return IMPOSSIBLE
    cdef u64 *moves = pattern.budget.scratch
    cdef int index, total = keep_list(pattern.budget, list_pattern_moves(pattern, part, moves))
    cdef Part after = part[0]
    cdef bint has_advanced = False
    cost = IMPOSSIBLE
    for index in range(total + 1):
        # A hold is the last resort.
        if not has_advanced and (index == total or moves[index] & HOLDING):
            cost, has_advanced = min(cost, cost_after_advancing(pattern, part[0], limit)), True
        if cost <= limit or index == total:
            break
        after.cards, after.stock = part.cards & ~moves[index], part.stock & ~moves[index]
        after.cell = moves[index] ^ HOLDING if moves[index] & HOLDING else part.cell & ~moves[index]
        cost = min(cost, pattern.units_a_move + cost_within(pattern, &after, limit - pattern.units_a_move))
        if cost <= limit:
            break
    pattern.budget.scratch = moves
    known = claim(&pattern.costs, pattern.budget, key)
    if known and cost <= limit:
        known.value = <u64>cost << 32 | <unsigned int>known.value
    elif known:
        known.value = (known.value >> 32 if known.value else IMPOSSIBLE) << 32 | <u64>cost
    return cost
