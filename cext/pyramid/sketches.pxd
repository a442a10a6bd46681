# Chooses the sketches of each stage of a search, and asks the most promising of them about its nodes.

from libc.limits cimport LLONG_MAX

from common.bits cimport bit
from common.budget cimport Budget, allocate, release
from common.platform cimport count, require, u64
from pyramid.board cimport GROUPS
from pyramid.jumps cimport Node, Walk
from pyramid.schedule cimport Stage, turns_on_packets
from pyramid.sketch cimport Sketch, begin_sketch, clear_sketch, keep_groups, keep_talon, sketch_loses
from pyramid.talon cimport waste_of

cdef enum:
    MOST_SKETCHES = 15

# Zeroed, it has no sketches.
cdef struct Sketches:
    int total
    int asked
    Sketch *each
    # Those that were hardest to win come first: they are the likeliest to lose a few moves on.
    Sketch *by_effort[MOST_SKETCHES]
    # The effort spent on sketches with each group.
    long long heat[GROUPS]


cdef inline void clear_sketches(Sketches *sketches, Budget *budget) noexcept nogil:
    while sketches.total:
        sketches.total -= 1
        clear_sketch(&sketches.each[sketches.total])
    release(budget, sketches.each, MOST_SKETCHES * sizeof(Sketch))
    sketches.each, sketches.asked = NULL, 0


cdef inline bint a_sketch_loses(Sketches *sketches, Node *node) noexcept nogil:
    cdef Sketch **order = sketches.by_effort
    cdef int index
    for index in range(sketches.asked):
        if sketch_loses(order[index], node):
            if index:
                order[index], order[index - 1] = order[index - 1], order[index]
            return True
    return False


cdef inline bint a_new_sketch_loses(Sketches *sketches, Walk *real, Node *root, Stage *stage) noexcept nogil:
    cdef Sketch *sketch
    cdef u64 tried = 0
    cdef int groups, group
    sketches.each = <Sketch *>allocate(real.budget, MOST_SKETCHES * sizeof(Sketch))
    if not sketches.each:
        return False
    if turns_on_packets(&real.game):
        sketch = add_sketch(sketches, real, stage)
        keep_talon(sketch, root.state.cards, waste_of(root.state.cards, stage.kept))
        return sketch_loses(sketch, root)
    while sketches.total < stage.tried:
        groups = hottest_groups(sketches, stage.kept, tried)
        tried |= bit(groups)
        sketch = add_sketch(sketches, real, stage)
        keep_groups(sketch, groups)
        if sketch_loses(sketch, root):
            return True
        for group in range(GROUPS):
            sketches.heat[group] += (LLONG_MAX - sketch.walk.fuel) * (groups >> group & 1)
        rank_last_by_effort(sketches)
    return False


cdef inline Sketch *add_sketch(Sketches *sketches, Walk *real, Stage *stage) noexcept nogil:
    require(sketches.total < MOST_SKETCHES, "the sketches fit their array")
    cdef Sketch *sketch = &sketches.each[sketches.total]
    sketches.by_effort[sketches.total] = sketch
    sketches.total += 1
    sketches.asked = min(sketches.total, stage.asked)
    begin_sketch(sketch, real)
    return sketch


cdef inline int hottest_groups(Sketches *sketches, int size, u64 tried) noexcept nogil:
    """The untried set of `size` groups that have cost the most so far, a bit for each."""
    cdef int groups, group, best = 0
    cdef long long heat, most = -1
    for groups in range(1 << GROUPS):
        if count(groups) == size and not tried & bit(groups):
            heat = 0
            for group in range(GROUPS):
                heat += sketches.heat[group] * (groups >> group & 1)
            if heat > most:
                best, most = groups, heat
    return best


cdef inline void rank_last_by_effort(Sketches *sketches) noexcept nogil:
    cdef Sketch **order = sketches.by_effort
    cdef int place = sketches.total - 1
    while place and order[place].walk.fuel < order[place - 1].walk.fuel:
        order[place], order[place - 1] = order[place - 1], order[place]
        place -= 1
