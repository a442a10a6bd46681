# Every set of number cards that can be left face down in Goldmine, numbered from 0 among those of the same size.
#
# A flip of a number card then leads from one index to another, so the positions of a situation lie in an array and need
# no keys.

from common.budget cimport Budget, allocate, release
from common.platform cimport u64
from goldmine.turn cimport NUMBER_CARDS, TEN, held, one

cdef enum:
    MOST_NUMBER_CARDS = 32

cdef struct NumberDeck:
    u64 cards
    int points
    # For each rank, the number of the deck that is left once one of that rank is flipped.
    int without[TEN + 1]

cdef struct NumberDecks:
    u64 fullest
    int total
    NumberDeck *each
    # Where the decks of each size begin in `each`.
    int start[MOST_NUMBER_CARDS + 2]
    # By code. A code has a digit for each rank, of weight `stride`.
    int *numbers
    int stride[TEN + 2]


cdef inline int size_of(u64 cards) noexcept nogil:
    cdef u64 by_byte = (cards + (cards >> 4)) & <u64>0x0F0F0F0F0F0F0F0F
    return by_byte * <u64>0x0101010101010101 >> 56


cdef inline int decks_of_size(NumberDecks *decks, int size) noexcept nogil:
    return decks.start[size + 1] - decks.start[size]


cdef inline int number_of(NumberDecks *decks, u64 cards) noexcept nogil:
    cdef int rank, code = 0
    for rank in range(TEN + 1):
        code += held(cards & NUMBER_CARDS, rank) * decks.stride[rank]
    return decks.numbers[code]


cdef inline u64 cards_of(NumberDecks *decks, int code) noexcept nogil:
    cdef u64 cards = 0
    cdef int rank
    for rank in range(TEN + 1):
        cards += code % decks.stride[rank + 1] // decks.stride[rank] * one(rank)
    return cards


cdef inline void make_room_for(NumberDecks *decks, u64 cards) noexcept nogil:
    cdef int rank
    for rank in range(TEN + 1):
        decks.fullest += max(held(cards & NUMBER_CARDS, rank) - held(decks.fullest, rank), 0) * one(rank)


cdef inline bint list_decks(NumberDecks *decks, Budget *budget) noexcept nogil:
    """Lists every part of `fullest`. The rest of the struct must be zeroed."""
    cdef int rank, code, size
    cdef u64 cards
    cdef NumberDeck *deck
    decks.stride[0] = 1
    for rank in range(TEN + 1):
        decks.stride[rank + 1] = decks.stride[rank] * (held(decks.fullest, rank) + 1)
    decks.total = decks.stride[TEN + 1]
    decks.numbers = <int *>allocate(budget, decks.total * sizeof(int))
    decks.each = <NumberDeck *>allocate(budget, decks.total * sizeof(NumberDeck))
    if budget.stop:
        return False
    for code in range(decks.total):
        size = size_of(cards_of(decks, code))
        decks.numbers[code] = decks.start[size + 1]
        decks.start[size + 1] += 1
    for size in range(MOST_NUMBER_CARDS + 1):
        decks.start[size + 1] += decks.start[size]
    for code in range(decks.total):
        cards = cards_of(decks, code)
        deck = &decks.each[decks.start[size_of(cards)] + decks.numbers[code]]
        deck.cards = cards
        for rank in range(TEN + 1):
            if held(cards, rank):
                deck.points += rank * held(cards, rank)
                deck.without[rank] = decks.numbers[code - decks.stride[rank]]
    return True


cdef inline void clear_decks(NumberDecks *decks, Budget *budget) noexcept nogil:
    release(budget, decks.numbers, decks.total * sizeof(int))
    release(budget, decks.each, decks.total * sizeof(NumberDeck))
