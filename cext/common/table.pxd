# A hash table from a 64-bit key, never 0, to a 64-bit value. It stores whole keys, so it never confuses two states,
# and it grows within a budget rather than forget. A zeroed Table is an empty one.
#
# Tables that keep only a hash are smaller, but one false match would be a wrong proof.

from common.bits cimport scatter
from common.budget cimport Budget, allocate, release, stops_at_step
from common.platform cimport require, u64

cdef enum:
    FIRST_SIZE_BITS = 9
    SMALL_SIZE = 1 << 14

cdef struct Entry:
    u64 key
    u64 value

cdef struct Table:
    Entry *entries
    size_t size
    size_t room
    int shift


cdef inline Entry *probe(Table *table, u64 key) noexcept nogil:
    cdef size_t place = scatter(key) >> table.shift
    require(key != 0, "no key looks like an empty slot")
    require((place < table.size) & (table.room <= table.size // 2), "a slot lies within its table")
    while table.entries[place].key and table.entries[place].key != key:
        place = (place + 1) & (table.size - 1)
    return &table.entries[place]


cdef inline Entry *find(Table *table, u64 key) noexcept nogil:
    """The key's entry, or NULL."""
    if not table.entries:
        return NULL
    cdef Entry *entry = probe(table, key)
    return entry if entry.key else NULL


cdef inline Entry *claim(Table *table, Budget *budget, u64 key) noexcept nogil:
    """The key's entry, with value 0 if it is new; NULL once the budget is spent. The next claim may move it."""
    if not table.room and not grow(table, budget):
        return NULL
    cdef Entry *entry = probe(table, key)
    if not entry.key:
        entry.key = key
        table.room -= 1
    return entry


cdef inline void store(Table *table, Budget *budget, u64 key, u64 value) noexcept nogil:
    cdef Entry *entry = claim(table, budget, key)
    if entry:
        entry.value = value


cdef inline bint grow(Table *table, Budget *budget) noexcept nogil:
    cdef Table grown
    cdef size_t place
    # Small tables quadruple, for speed. Large ones double, for memory.
    cdef int step = 2 if table.size < SMALL_SIZE else 1
    grown.shift = table.shift - step if table.size else 64 - FIRST_SIZE_BITS
    grown.size = <size_t>1 << (64 - grown.shift)
    grown.room = (grown.size - table.size) // 2
    grown.entries = <Entry *>allocate(budget, grown.size * sizeof(Entry))
    if not grown.entries:
        return False
    for place in range(table.size):
        if stops_at_step(budget, place + 1):
            clear(&grown, budget)
            return False
        if table.entries[place].key:
            probe(&grown, table.entries[place].key)[0] = table.entries[place]
    clear(table, budget)
    table[0] = grown
    return True


cdef inline void clear(Table *table, Budget *budget) noexcept nogil:
    release(budget, table.entries, table.size * sizeof(Entry))
    table.entries = NULL
    table.size = table.room = 0


cdef union Word:
    u64 bits
    double number


cdef inline double number_in(Entry *entry) noexcept nogil:
    cdef Word word
    word.bits = entry.value
    return word.number


cdef inline void store_number(Table *table, Budget *budget, u64 key, double number) noexcept nogil:
    cdef Word word
    word.number = number
    store(table, budget, key, word.bits)
