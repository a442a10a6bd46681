# Talon cards that can never go, and the worth that is lost with them: those that a line has no moves left to draw, and
# those that are buried in the last pass. Both need one waste and no cell.

from common.bits cimport highest, lowest
from common.platform cimport count, u64
from pyramid.board cimport GROUPS, KING, Game, partners, talon_pairs_allowed
from pyramid.bounds cimport Objective
from pyramid.layout cimport DECK_SIZE
from pyramid.nesting cimport without_a_partner
from pyramid.talon cimport waste_of


cdef inline u64 beyond_the_draws(Game *game, u64 cards, int cut, int draws) noexcept nogil:
    """Unless the stock is playable, only a draw brings its cards into play."""
    return cards & game.talon ^ waste_of(game, cards, min(cut + draws * game.draw, DECK_SIZE))


cdef inline u64 buried_for_good(Game *game, u64 cards, int cut) noexcept nogil:
    """In the last pass, a card of the waste needs a partner outside it. One with none buries all that lie beneath."""
    cdef u64 top, waste = waste_of(game, cards, cut)
    cdef u64 outside = cards ^ waste if talon_pairs_allowed(game) else cards & game.slots
    while waste and game.waste_playable:
        top = highest(waste)
        if not (top & game.of_rank[KING] or outside & partners(game, top)):
            break
        outside ^= lowest(outside & partners(game, top))
        waste ^= top
    return waste


cdef inline int loss_with(Game *game, Objective *objective, u64 cards, u64 staying) noexcept nogil:
    """A bound on the worth that is lost if these talon cards stay. As many cards of a rank stay as of its partner."""
    if not staying:
        return 0
    cdef int rank, pairs, loss = count(staying & game.of_rank[KING]) * objective.in_talon[KING]
    for rank in range(1, GROUPS + 1):
        pairs = max(count(staying & game.of_rank[rank]), count(staying & game.of_rank[KING - rank]))
        if not talon_pairs_allowed(game):
            # So do those that outnumber their partners in the layout.
            pairs = max(pairs, without_a_partner(game, cards, cards, rank))
        loss += pairs * (objective.in_talon[rank] + objective.in_talon[KING - rank])
    return loss
