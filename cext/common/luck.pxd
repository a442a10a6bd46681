# Random numbers from whole-number arithmetic alone, so that a seed gives the same samples and games on every system.

from common.platform cimport u64


cdef inline u64 next_random(u64 *state) noexcept nogil:
    """Steele, Lea and Flood's SplitMix64."""
    state[0] += <u64>0x9E3779B97F4A7C15
    cdef u64 mixed = (state[0] ^ state[0] >> 30) * <u64>0xBF58476D1CE4E5B9
    mixed = (mixed ^ mixed >> 27) * <u64>0x94D049BB133111EB
    return mixed ^ mixed >> 31
