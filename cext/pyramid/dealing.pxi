# Shuffles seeds, and checks decks. solver/_seeds.py defines the numbering, and the tests hold this to it.
#
# It is here because a shuffle in Python takes many times as long as a verdict.

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from pyramid.board cimport KING
from pyramid.layout cimport DECK_SIZE

cdef enum:
    # Seeding a Mersenne Twister is one long chain of multiplications, so several seeds go side by side.
    LANES = 16
    TWISTER_WORDS = 624
    TWISTER_REACH = 397
    SEED_WORDS = 3
    # A seed of one, two or three words repeats within this many steps.
    KEY_PERIOD = 6

cdef struct Seed:
    uint32_t words[SEED_WORDS]

cdef struct Twisters:
    uint32_t state[TWISTER_WORDS][LANES]

cdef uint32_t UNSEEDED[TWISTER_WORDS]
cdef int word_number
UNSEEDED[0] = 19650218
for word_number in range(1, TWISTER_WORDS):
    UNSEEDED[word_number] = 1812433253U * fold(UNSEEDED[word_number - 1]) + <uint32_t>word_number


cdef Seed to_words(number):
    cdef Seed seed
    for index in range(SEED_WORDS):
        seed.words[index] = number & 0xFFFFFFFF
        number >>= 32
    return seed


cdef void add(Seed *seed, Seed *step) noexcept nogil:
    cdef uint64_t carry = 0
    cdef int index
    for index in range(SEED_WORDS):
        carry += <uint64_t>seed.words[index] + step.words[index]
        seed.words[index] = <uint32_t>carry
        carry >>= 32


cdef inline uint32_t fold(uint32_t word) noexcept nogil:
    return word ^ word >> 30


cdef inline void seed_twisters(Twisters *twisters, Seed *seeds, int lanes) noexcept nogil:
    """What random.Random(seed) does, in each lane."""
    cdef uint32_t keys[KEY_PERIOD][LANES]
    cdef uint32_t last[LANES]
    cdef int lane, step, place, length
    for lane in range(lanes):
        length = 3 if seeds[lane].words[2] else 2 if seeds[lane].words[1] else 1
        last[lane] = UNSEEDED[0]
        for step in range(KEY_PERIOD):
            keys[step][lane] = seeds[lane].words[step % length] + step % length
    for place in range(1, TWISTER_WORDS):
        step = (place - 1) % KEY_PERIOD
        for lane in range(lanes):
            last[lane] = (UNSEEDED[place] ^ fold(last[lane]) * 1664525U) + keys[step][lane]
            twisters.state[place][lane] = last[lane]
    step = (TWISTER_WORDS - 1) % KEY_PERIOD
    for lane in range(lanes):
        last[lane] = (twisters.state[1][lane] ^ fold(last[lane]) * 1664525U) + keys[step][lane]
        twisters.state[1][lane] = last[lane]
    for step in range(2, TWISTER_WORDS + 1):
        place = step if step < TWISTER_WORDS else 1
        for lane in range(lanes):
            last[lane] = (twisters.state[place][lane] ^ fold(last[lane]) * 1566083941U) - place
            twisters.state[place][lane] = last[lane]
    for lane in range(lanes):
        twisters.state[0][lane] = 0x80000000U


cdef inline uint32_t output(Twisters *twisters, int lane, int index) noexcept nogil:
    """One of the first 227 outputs, which depend on the seeded state alone."""
    cdef uint32_t word = twisters.state[index][lane] & 0x80000000U | twisters.state[index + 1][lane] & 0x7FFFFFFFU
    word = twisters.state[index + TWISTER_REACH][lane] ^ word >> 1 ^ (word & 1) * 0x9908B0DFU
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680U
    word ^= word << 15 & 0xEFC60000U
    return word ^ word >> 18


cdef inline bint is_twisted(Seed *seed, uint32_t first_twisted) noexcept nogil:
    return seed.words[0] >= first_twisted or seed.words[1] or seed.words[2]


cdef void deal(Twisters *twisters, int lane, Seed *seed, uint32_t first_twisted, const unsigned char *decks,
               unsigned char *cards) noexcept nogil:
    cdef unsigned char deck[DECK_SIZE]
    cdef uint32_t state = seed.words[0]
    cdef bint twisted = is_twisted(seed, first_twisted)
    cdef int dealt, last, other
    cdef double fraction
    memcpy(deck, decks + DECK_SIZE * twisted, DECK_SIZE)
    for dealt in range(DECK_SIZE):
        last = DECK_SIZE - 1 - dealt
        if twisted:
            fraction = ((output(twisters, lane, 2 * dealt) >> 5) * 67108864.0
                        + (output(twisters, lane, 2 * dealt + 1) >> 6)) / 9007199254740992.0
            other = <int>(fraction * (last + 1))
        else:
            state = 214013U * state + 2531011U
            other = (state >> 16 & 0x7FFF) % (last + 1)
        cards[dealt] = deck[other]
        deck[other] = deck[last]


cdef inline bytes unset_bytes(size_t size):
    return PyBytes_FromStringAndSize(NULL, size)


def deal_one(number, uint32_t first_twisted, bytes decks):
    """`decks` has a byte for each card of the deck before the shuffle: for the low seeds, and then for the others."""
    cdef Seed seed = to_words(number)
    # Too large for the stack of a small thread.
    cdef bytes room = unset_bytes(sizeof(Twisters)), cards = unset_bytes(DECK_SIZE)
    cdef Twisters *twisters = <Twisters *><char *>room
    if is_twisted(&seed, first_twisted):
        seed_twisters(twisters, &seed, 1)
    deal(twisters, 0, &seed, first_twisted, decks, <unsigned char *><char *>cards)
    return cards


def deal_many(seeds, uint32_t first_twisted, bytes decks):
    """The deals of a range or a list of seeds, end to end."""
    cdef Py_ssize_t index, total = len(seeds)
    cdef bytes room = unset_bytes(sizeof(Twisters)), deals = unset_bytes(total * DECK_SIZE)
    cdef Twisters *twisters = <Twisters *><char *>room
    cdef unsigned char *cards = <unsigned char *><char *>deals
    cdef const unsigned char *unshuffled = decks
    # With room to fill the last lanes.
    cdef bytearray listed = bytearray((total + LANES) * sizeof(Seed))
    cdef Seed *each = <Seed *><char *>listed
    cdef Seed step
    if isinstance(seeds, range):
        each[0], step = to_words(seeds.start), to_words(seeds.step)
        for index in range(total):
            each[index + 1] = each[index]
            add(&each[index + 1], &step)
    else:
        for index, seed in enumerate(seeds):
            each[index] = to_words(seed)
    with nogil:
        for index in range(total):
            if index % LANES == 0:
                seed_twisters(twisters, each + index, LANES)
            deal(twisters, index % LANES, each + index, first_twisted, unshuffled, cards + index * DECK_SIZE)
    return deals


def first_false_deck(bytes deals):
    """The index of the first 52 bytes that are not four of each rank, or None."""
    cdef const unsigned char *ranks = deals
    cdef Py_ssize_t index
    cdef uint64_t counts
    cdef int place
    for index in range(len(deals) // DECK_SIZE):
        # Four bits to a rank. A count that overflows them leaves too few cards for the others.
        counts = 0
        for place in range(DECK_SIZE):
            counts += <uint64_t>1 << 4 * min(ranks[index * DECK_SIZE + place], KING + 1)
        if counts != <uint64_t>0x44444444444440:
            return index
    return None
