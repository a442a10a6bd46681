# A 64-bit word as a set. The searches keep sets of cards this way, so that a move, a test or a key is a few
# instructions.

from common.platform cimport last_index, require, u64


cdef inline u64 bit(int index) noexcept nogil:
    require(0 <= index < 64, "a bit lies within its word")
    return <u64>1 << index


cdef inline u64 lowest(u64 bits) noexcept nogil:
    return bits & (~bits + 1)


cdef inline u64 highest(u64 bits) noexcept nogil:
    return bit(last_index(bits))


cdef inline u64 without_lowest(u64 bits) noexcept nogil:
    return bits & (bits - 1)


cdef inline u64 pop_lowest(u64 *bits) noexcept nogil:
    """Takes the lowest bit out of the set, and returns it: 0 if the set is empty."""
    cdef u64 found = lowest(bits[0])
    bits[0] = without_lowest(bits[0])
    return found


cdef inline int total_for_overlaps(u64 *sets, int *values, u64 bits) noexcept nogil:
    """The sum of the values of those sets that have any of the bits. An empty set ends the list."""
    cdef int index = 0, total = 0
    while sets[index]:
        total += values[index] if bits & sets[index] else 0
        index += 1
    return total


cdef inline u64 scatter(u64 key) noexcept nogil:
    """A hash whose top bits depend on the whole key."""
    return (key ^ key >> 32) * <u64>0x9E3779B97F4A7C15
