"""Exact outlooks with the stock unseen, for `basic` and its like."""

from typing import TYPE_CHECKING

from solver import _ext
from solver._errors import InputError, LimitError
from solver._limits import Limits
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.position import Position
from solver.pyramid._game.view import View
from solver.pyramid._search.encoding import setup_of

if TYPE_CHECKING:
    from solver._ext.blind import _Outlooks


def is_single_pass(view: View) -> bool:
    rules = view.rules
    return rules.draw == 1 and view.recycles_left == 0 and not rules.waste_playable and rules.goal == "pyramid"


def exact_outlooks(view: View, starts: list[Position], with_scores: bool, limits: Limits) -> "_Outlooks":
    position = view._position
    # Taken out while in use, so that another thread makes its own, and so that a stopped one is dropped.
    oracle = view._memory.pop("oracle", None) or _ext.blind.Oracle(position.deal._ranks, setup_of(position))
    stock = bytes([card.rank if card else 0 for card in view.stock])
    unseen = bytes([card.rank for card in view.unseen])
    found = oracle.outlooks(stock, unseen, list(map(setup_of, starts)), with_scores, limits)
    if not found["limit"]:
        view._memory["oracle"] = oracle
    return found


def blind_odds(deal: Deal | View, *, time_limit: float | None = None, memory_limit_mb: float | None = None) -> float:
    """The best chance to win `basic` for a player who cannot see the stock, from a deal's start or from a view.

    Past a limit it raises LimitError.
    """
    view = deal if isinstance(deal, View) else View(Position.start(as_deal(deal), "basic"), deal.stock)
    if not is_single_pass(view):
        raise InputError(f"blind odds are for basic, and this view is played under {view.rules}: use advise")
    found = exact_outlooks(view, [view._position], False, Limits(time_limit, memory_limit_mb))
    if found["limit"]:
        raise LimitError(f"the {found['limit']} limit ended the search for the blind odds", limit=found["limit"])
    return found["wins"][0]
