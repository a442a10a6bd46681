# Playouts: shuffles that are played by rules of thumb until few cards are left, and then solved exactly.
#
# The playouts of a batch leave the same cards for the end, so that one search solves them all. Each batch moves the
# shuffled deck round before it takes the last cards, so that every card is among them about equally often.
#
# The result is an estimate. It is for positions whose exact search would not fit in memory.

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memcpy, memset

from common.budget cimport Budget, poll, raise_if_interrupted, report
from common.luck cimport next_random
from common.platform cimport u64
from goldmine.passes cimport (Search, begin_layer, chances_at, end_search, forget_positions, new_search, pass_down,
                              solve_layer)
from goldmine.store cimport Chances
from goldmine.thumb cimport play_flips
from goldmine.turn cimport DECK_SIZE, KING, Turn, read_turn

cdef enum:
    # A steal of each rank.
    MOST_STARTS = KING

cdef struct Playouts:
    Turn starts[MOST_STARTS]
    int total_starts
    unsigned char deck[DECK_SIZE]
    # How many cards are played by thumb, and how many are left for the search.
    int flipped
    int solved
    u64 luck
    # Where each playout of the batch has come to from each start.
    Turn *ends
    long long done
    long long batches
    # For each start, the sum of player 0's values. For each two, the sum over the batches of the square of the gap
    # between their sums, divided by the size of the batch.
    double totals[MOST_STARTS]
    double squared_gaps[MOST_STARTS][MOST_STARTS]


cdef void shuffle(unsigned char *ranks, int size, u64 *luck) noexcept nogil:
    cdef int place, other
    for place in range(size - 1, 0, -1):
        other = next_random(luck) % (place + 1)
        ranks[place], ranks[other] = ranks[other], ranks[place]


cdef void choose_last_cards(Playouts *playouts) noexcept nogil:
    cdef int size = playouts.flipped + playouts.solved, step = min(playouts.flipped, playouts.solved)
    cdef unsigned char before[DECK_SIZE]
    if not step or playouts.batches % ((size + step - 1) // step) == 0:
        shuffle(playouts.deck, size, &playouts.luck)
    memcpy(before, playouts.deck, size)
    memcpy(playouts.deck, before + step, size - step)
    memcpy(playouts.deck + size - step, before, step)


cdef void play_batch(Playouts *playouts, Search *search, int size) noexcept nogil:
    cdef int index, other, cards, starts = playouts.total_starts
    cdef unsigned char flips[DECK_SIZE]
    cdef double sums[MOST_STARTS]
    cdef double gap
    cdef Chances found
    choose_last_cards(playouts)
    memcpy(flips, playouts.deck, playouts.flipped)
    for index in range(size * starts):
        # Every start meets the same flips, so that luck cancels when they are compared.
        if index % starts == 0:
            shuffle(flips, playouts.flipped, &playouts.luck)
        playouts.ends[index] = playouts.starts[index % starts]
        play_flips(&playouts.ends[index], flips, playouts.flipped)
    # With nothing to flip, every batch is the first one again.
    if playouts.flipped or not playouts.batches:
        forget_positions(search)
        pass_down(search, playouts.ends, size * starts, playouts.solved)
        for cards in range(1, playouts.solved + 1):
            begin_layer(search, cards)
            solve_layer(search, search.workers, cards)
    if search.store.budget.stop:
        return
    memset(sums, 0, sizeof(sums))
    for index in range(size * starts):
        found = chances_at(search, &playouts.ends[index], playouts.solved)
        sums[index % starts] += (1 + found.win - found.loss) / 2
    playouts.done, playouts.batches = playouts.done + size, playouts.batches + 1
    for index in range(starts):
        playouts.totals[index] += sums[index]
        for other in range(starts):
            gap = sums[index] - sums[other]
            playouts.squared_gaps[index][other] += gap * gap / size


def play_out(list starts, bytes face_down, int solved, long long total, int batch_size, u64 seed, limits):
    """The sums over `total` playouts from each start, or over as many as the limits allow."""
    cdef Playouts playouts
    memset(&playouts, 0, sizeof(Playouts))
    playouts.total_starts, playouts.luck = len(starts), seed
    playouts.solved, playouts.flipped = solved, len(face_down) - solved
    memcpy(playouts.deck, <char *>face_down, len(face_down))
    for index, start in enumerate(starts):
        playouts.starts[index] = read_turn(start)
    cdef Search *search = new_search(1, limits)
    cdef Budget *budget = search.store.budget
    try:
        playouts.ends = <Turn *>PyMem_Malloc(batch_size * len(starts) * sizeof(Turn))
        if not playouts.ends:
            raise MemoryError
        with nogil:
            while playouts.done < total and not poll(budget):
                play_batch(&playouts, search, min(batch_size, total - playouts.done))
        raise_if_interrupted(budget.stop)
        sums = {"totals": playouts.totals, "squared_gaps": playouts.squared_gaps}
        return dict(report(budget), playouts=playouts.done, batches=playouts.batches, **sums)
    finally:
        PyMem_Free(playouts.ends)
        end_search(search)
