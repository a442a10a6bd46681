# The pyramid's shapes as a sweep sees them. A removal within the pyramid costs one move whenever it is made, and stays
# legal. So it can wait until it uncovers a match for a talon card, or until the line ends. That also keeps a king at
# the apex from ending the game too soon.

from libc.string cimport memset

from common.bits cimport pop_lowest
from common.budget cimport Budget, Buffer, discard, keep_list, release, reserve, spent
from common.platform cimport require, u64
from common.table cimport Entry, Table, claim, clear
from pyramid.board cimport KING, PYRAMID, PYRAMID_SIZE, Game, list_pyramid_pairs, open_cards
from pyramid.goal cimport Prize, bonuses_in, pyramid_worth
from pyramid.line cimport Path, note_step

cdef enum:
    MOST_OUTLINES = 1430
    # More moves than any line has.
    TOO_MANY = 2000
    LARGEST_WORTH = 1 << 14

# The removals within the pyramid that lead to another outline. In an opening, a card then goes with a talon card.
cdef struct Way:
    unsigned short outline
    unsigned char moves
    # For an opening, that talon card's rank.
    unsigned char rank

cdef struct Outline:
    u64 cards
    int worth
    int bonuses
    # The ways to end come first, then the openings by rank.
    bint has_ways
    int first_way
    int first_opening[KING + 1]
    # The talon cards that have an opening, and the least worth that an ending leaves.
    u64 wanted
    int least_ending
    # For each number of removals, the most worth and the most bonuses that they can take, were all partners at hand.
    bint has_reach
    unsigned short most_worth[PYRAMID_SIZE + 1]
    unsigned short most_bonuses[PYRAMID_SIZE + 1]
    # What `fewest_removals` was last asked, as one number, and its answer.
    int last_question
    int last_answer
    # While ways are listed: the outline that they start from, and the cards that were open a removal earlier.
    Outline *reached_from
    u64 open_before

cdef struct Outlines:
    Prize *prize
    Outline *each
    int total
    Table numbers
    Buffer ways
    int total_ways


cdef inline void clear_outlines(Outlines *outlines, Budget *budget) noexcept nogil:
    discard(budget, &outlines.ways)
    clear(&outlines.numbers, budget)
    release(budget, outlines.each, MOST_OUTLINES * sizeof(Outline))


cdef inline Way *way_at(Outlines *outlines, int index) noexcept nogil:
    require(index < outlines.total_ways, "a way lies within its buffer")
    return <Way *>outlines.ways.block + index


cdef inline Outline *outline_of(Outlines *outlines, u64 pyramid) noexcept nogil:
    """Any outline at all, once the budget is spent."""
    cdef Entry *entry = claim(&outlines.numbers, outlines.prize.budget, ~pyramid)
    cdef Outline *outline = &outlines.each[outlines.total]
    if not entry or entry.value:
        return &outlines.each[entry.value - 1 if entry else 0]
    require(outlines.total < MOST_OUTLINES, "a pyramid has only so many shapes")
    outlines.total += 1
    entry.value = outlines.total
    outline.cards, outline.worth = pyramid, pyramid_worth(outlines.prize, pyramid)
    outline.bonuses = bonuses_in(&outlines.prize.goal, pyramid)
    return outline


cdef inline int list_inner_removals(Game *game, u64 pyramid, u64 alone, u64 *removals) noexcept nogil:
    """The pairs within the pyramid, and the open cards that may go `alone`."""
    cdef u64 opened = open_cards(pyramid)
    cdef int total = list_pyramid_pairs(game, pyramid, opened, removals)
    opened &= alone
    while opened:
        removals[total] = pop_lowest(&opened)
        total += 1
    return total


cdef inline void add_way(Outlines *outlines, Outline *outline, int moves, int rank) noexcept nogil:
    if reserve(outlines.prize.budget, &outlines.ways, (outlines.total_ways + 1) * sizeof(Way)):
        outlines.total_ways += 1
        way_at(outlines, outlines.total_ways - 1)[0] = Way(outline - outlines.each, moves, rank)


cdef inline void list_ways(Outlines *outlines, Outline *start) noexcept nogil:
    cdef Game *game = outlines.prize.game
    cdef u64 *removals = outlines.prize.budget.scratch
    cdef u64 matches
    cdef int rank, choice, index = outlines.total_ways
    cdef Outline *outline
    cdef Outline *after
    cdef Way way
    start.has_ways, start.first_way, start.least_ending, start.open_before = True, index, start.worth, 0
    add_way(outlines, start, 0, 0)
    while index < outlines.total_ways and not outlines.prize.budget.stop:
        way = way_at(outlines, index)[0]
        outline = &outlines.each[way.outline]
        start.least_ending = min(start.least_ending, outline.worth)
        for choice in range(list_inner_removals(game, outline.cards, game.of_rank[KING], removals)):
            after = outline_of(outlines, outline.cards ^ removals[choice])
            if after.reached_from != start:
                after.reached_from, after.open_before = start, 0
                add_way(outlines, after, way.moves + 1, 0)
            after.open_before |= open_cards(outline.cards)
        index += 1
    for rank in range(1, KING):
        start.first_opening[rank] = outlines.total_ways
        for index in range(start.first_way, start.first_opening[1]):
            way = way_at(outlines, index)[0]
            outline = &outlines.each[way.outline]
            # A card that was open before the last removal does not need it.
            matches = open_cards(outline.cards) & ~outline.open_before & game.of_rank[KING - rank]
            start.wanted |= game.of_rank[rank] if matches else 0
            while matches:
                add_way(outlines, outline_of(outlines, outline.cards ^ pop_lowest(&matches)), way.moves, rank)
    start.first_opening[KING] = outlines.total_ways


cdef inline void work_out_reach(Outlines *outlines, Outline *outline) noexcept nogil:
    cdef Budget *budget = outlines.prize.budget
    cdef u64 *removals = budget.scratch
    cdef Outline *after
    cdef int index, made
    cdef unsigned short worth, bonuses
    outline.has_reach = True
    for index in range(keep_list(budget, list_inner_removals(outlines.prize.game, outline.cards, PYRAMID, removals))):
        after = outline_of(outlines, outline.cards ^ removals[index])
        if not after.has_reach and not spent(budget):
            work_out_reach(outlines, after)
        worth, bonuses = outline.worth - after.worth, outline.bonuses - after.bonuses
        for made in range(PYRAMID_SIZE):
            outline.most_worth[made + 1] = max(outline.most_worth[made + 1],
                                               <unsigned short>(worth + after.most_worth[made]))
            outline.most_bonuses[made + 1] = max(outline.most_bonuses[made + 1],
                                                 <unsigned short>(bonuses + after.most_bonuses[made]))
    budget.scratch = removals


cdef inline int fewest_removals(Outlines *outlines, Outline *outline, int in_talon, int wanted) noexcept nogil:
    """A bound on the removals that can take this much worth, with `in_talon` of it to be had from the talon."""
    cdef int per_removal = outlines.prize.per_removal, made = 0
    if wanted > outline.worth + in_talon:
        return TOO_MANY
    if outline.last_question == wanted * LARGEST_WORTH + in_talon:
        return outline.last_answer
    if not outline.has_reach:
        work_out_reach(outlines, outline)
    if wanted > outline.bonuses:
        made = (wanted - outline.bonuses + per_removal - 1) // per_removal
    while made < PYRAMID_SIZE and (outline.most_worth[made] + in_talon < wanted
                                   or outline.most_bonuses[made] + made * per_removal < wanted):
        made += 1
    outline.last_question, outline.last_answer = wanted * LARGEST_WORTH + in_talon, made
    return made


cdef inline bint trace_way(Game *game, Budget *budget, u64 pyramid, u64 end, Path *path) noexcept nogil:
    """Adds to the path removals within the pyramid that leave `end`, if there are any."""
    cdef u64 *removals = budget.scratch
    cdef int index
    cdef bint found = pyramid == end
    for index in range(keep_list(budget, list_inner_removals(game, pyramid, game.of_rank[KING], removals))):
        if not found and not removals[index] & end:
            note_step(path, path.length, removals[index])
            path.length += 1
            found = trace_way(game, budget, pyramid ^ removals[index], end, path)
            path.length -= not found
    budget.scratch = removals
    return found
