# What Python hands to a search, apart from the ranks. It is made once for a set of rules and then serves every deal,
# since reading it afresh would take as long as many a search.

from common.platform cimport require, u64
from pyramid.board cimport Game, lay_out, set_rules, set_start
from pyramid.layout cimport DECK_SIZE, Layout, fill_in


cdef class Covers:
    """`covers` has, for each slot, a bit for each slot that lies on it."""

    cdef Layout layout

    def __cinit__(self, list covers, bint cover_pairs):
        for place, cards in enumerate(covers):
            self.layout.covers[place] = cards
        fill_in(&self.layout, len(covers), cover_pairs)


cdef class Setup:
    """All of a position but its ranks. `needed` and `remaining` have a bit for each place."""

    cdef Game game
    # The game points into these.
    cdef Covers covers

    def __cinit__(self, Covers covers, int draw, bint stock_playable, bint waste_playable, bint cover_pairs, u64 needed,
                  u64 remaining, int cut, int recycles):
        self.covers = covers
        set_rules(&self.game, &covers.layout, draw, stock_playable, waste_playable, cover_pairs, needed)
        set_start(&self.game, remaining, cut, recycles)


cdef int read_game(Game *game, bytes ranks, Setup setup) except -1:
    require(len(ranks) == DECK_SIZE, "a deal has every card")
    game[0] = setup.game
    lay_out(game, ranks)
    return 0
