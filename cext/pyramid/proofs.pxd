# The proofs of loss that need no search of the talon's order, and what they have worked out so far.

from common.budget cimport Budget
from common.platform cimport u64
from common.table cimport Table, clear
from pyramid.board cimport PYRAMID, TALON, Game
from pyramid.nesting cimport talon_can_nest
from pyramid.relaxation cimport best_free_score, needs_of, replan, surplus

cdef struct Proofs:
    Table plans
    Table bounds
    Table nestings


cdef inline void clear_proofs(Proofs *proofs, Budget *budget) noexcept nogil:
    clear(&proofs.plans, budget)
    clear(&proofs.bounds, budget)
    clear(&proofs.nestings, budget)


cdef inline bint free_game_loses(Game *game, Proofs *proofs, Budget *budget, u64 cards, int target,
                                 u64 *planned) noexcept nogil:
    """`planned` is the free game's plan, or 0 if it needs a new one."""
    if target:
        return target < max(surplus(game, cards),
                            best_free_score(game, &proofs.bounds, budget, cards & PYRAMID, needs_of(game, cards)))
    if not planned[0]:
        planned[0] = replan(game, &proofs.plans, budget, cards)
    return not planned[0]


cdef inline bint talon_is_tangled(Game *game, Proofs *proofs, Budget *budget, u64 cards, int target) noexcept nogil:
    return game.goal & TALON and not target and not talon_can_nest(game, &proofs.nestings, budget, cards)
