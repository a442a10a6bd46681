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
    MOST_STAGES = 1430
    # More moves than any line has.
    TOO_MANY = 2000

# The removals within the pyramid that lead to another stage. In an opening, a card then goes with a talon card.
cdef struct Way:
    unsigned short stage
    unsigned char moves
    # For an opening, that talon card's rank.
    unsigned char rank

cdef struct Stage:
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
    # While ways are listed: the stage that they start from, and the cards that were open a removal earlier.
    Stage *reached_from
    u64 open_before

cdef struct Stages:
    Prize *prize
    Stage *each
    int total
    Table numbers
    Buffer ways
    int total_ways


cdef inline void clear_stages(Stages *stages, Budget *budget) noexcept nogil:
    discard(budget, &stages.ways)
    clear(&stages.numbers, budget)
    release(budget, stages.each, MOST_STAGES * sizeof(Stage))


cdef inline Way *way_at(Stages *stages, int index) noexcept nogil:
    require(index < stages.total_ways, "a way lies within its buffer")
    return <Way *>stages.ways.block + index


cdef inline Stage *stage_of(Stages *stages, u64 pyramid) noexcept nogil:
    """Any stage at all, once the budget is spent."""
    cdef Entry *entry = claim(&stages.numbers, stages.prize.budget, ~pyramid)
    cdef Stage *stage = &stages.each[stages.total]
    if not entry or entry.value:
        return &stages.each[entry.value - 1 if entry else 0]
    require(stages.total < MOST_STAGES, "a pyramid has only so many shapes")
    stages.total += 1
    entry.value = stages.total
    stage.cards, stage.worth = pyramid, pyramid_worth(stages.prize, pyramid)
    stage.bonuses = bonuses_in(&stages.prize.goal, pyramid)
    return stage


cdef inline int list_inner_removals(Game *game, u64 pyramid, u64 alone, u64 *removals) noexcept nogil:
    """The pairs within the pyramid, and the open cards that may go `alone`."""
    cdef u64 opened = open_cards(pyramid)
    cdef int total = list_pyramid_pairs(game, pyramid, opened, removals)
    opened &= alone
    while opened:
        removals[total] = pop_lowest(&opened)
        total += 1
    return total


cdef inline void add_way(Stages *stages, Stage *stage, int moves, int rank) noexcept nogil:
    if reserve(stages.prize.budget, &stages.ways, (stages.total_ways + 1) * sizeof(Way)):
        stages.total_ways += 1
        way_at(stages, stages.total_ways - 1)[0] = Way(stage - stages.each, moves, rank)


cdef inline void list_ways(Stages *stages, Stage *start) noexcept nogil:
    cdef Game *game = stages.prize.game
    cdef u64 *removals = stages.prize.budget.scratch
    cdef u64 matches
    cdef int rank, choice, index = stages.total_ways
    cdef Stage *stage
    cdef Stage *after
    cdef Way way
    start.has_ways, start.first_way, start.least_ending, start.open_before = True, index, start.worth, 0
    add_way(stages, start, 0, 0)
    while index < stages.total_ways and not stages.prize.budget.stop:
        way = way_at(stages, index)[0]
        stage = &stages.each[way.stage]
        start.least_ending = min(start.least_ending, stage.worth)
        for choice in range(list_inner_removals(game, stage.cards, game.of_rank[KING], removals)):
            after = stage_of(stages, stage.cards ^ removals[choice])
            if after.reached_from != start:
                after.reached_from, after.open_before = start, 0
                add_way(stages, after, way.moves + 1, 0)
            after.open_before |= open_cards(stage.cards)
        index += 1
    for rank in range(1, KING):
        start.first_opening[rank] = stages.total_ways
        for index in range(start.first_way, start.first_opening[1]):
            way = way_at(stages, index)[0]
            stage = &stages.each[way.stage]
            # A card that was open before the last removal does not need it.
            matches = open_cards(stage.cards) & ~stage.open_before & game.of_rank[KING - rank]
            start.wanted |= game.of_rank[rank] if matches else 0
            while matches:
                add_way(stages, stage_of(stages, stage.cards ^ pop_lowest(&matches)), way.moves, rank)
    start.first_opening[KING] = stages.total_ways


cdef inline void work_out_reach(Stages *stages, Stage *stage) noexcept nogil:
    cdef Budget *budget = stages.prize.budget
    cdef u64 *removals = budget.scratch
    cdef Stage *after
    cdef int index, made
    cdef unsigned short worth, bonuses
    stage.has_reach = True
    for index in range(keep_list(budget, list_inner_removals(stages.prize.game, stage.cards, PYRAMID, removals))):
        after = stage_of(stages, stage.cards ^ removals[index])
        if not after.has_reach and not spent(budget):
            work_out_reach(stages, after)
        worth, bonuses = stage.worth - after.worth, stage.bonuses - after.bonuses
        for made in range(PYRAMID_SIZE):
            stage.most_worth[made + 1] = max(stage.most_worth[made + 1],
                                             <unsigned short>(worth + after.most_worth[made]))
            stage.most_bonuses[made + 1] = max(stage.most_bonuses[made + 1],
                                               <unsigned short>(bonuses + after.most_bonuses[made]))
    budget.scratch = removals


cdef inline int fewest_removals(Stages *stages, Stage *stage, int in_talon, int wanted) noexcept nogil:
    """A bound on the removals that can take this much worth, with `in_talon` of it to be had from the talon."""
    cdef int per_removal = stages.prize.per_removal, made = 0
    if wanted > stage.worth + in_talon:
        return TOO_MANY
    if not stage.has_reach:
        work_out_reach(stages, stage)
    if wanted > stage.bonuses:
        made = (wanted - stage.bonuses + per_removal - 1) // per_removal
    while made < PYRAMID_SIZE and (stage.most_worth[made] + in_talon < wanted
                                   or stage.most_bonuses[made] + made * per_removal < wanted):
        made += 1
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
