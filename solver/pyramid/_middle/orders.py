"""Deals that are found to order: whether any can be, and the record of each."""

from collections.abc import Iterable, Mapping
from typing import Any

from solver._limits import Limits
from solver.pyramid._advice.players import USUAL_PLAYER
from solver.pyramid._difficulty.chances import Who, checked_player
from solver.pyramid._difficulty.criteria import Criteria
from solver.pyramid._difficulty.grades import Grade
from solver.pyramid._difficulty.ramp import checked_chance, marks_of
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.rules import Rules
from solver.pyramid._middle.tables import deal_record

# With the checks of a player and of a ramp, which a front makes before any work.
__all__ = ["check_order", "checked_chance", "checked_player", "found_record", "marks_of"]


def check_order(level: str, ranges: Mapping[str, Any], player: Who | None, all_rules: Iterable[Rules]) -> None:
    """Raises InputError if no deal can meet it: under any rules at all, or under one of these."""
    wanted = Criteria.checked(level, **ranges, player=player or USUAL_PLAYER)
    for rules in all_rules:
        wanted.check_under(rules)


def found_record(
    deal: Deal, rules: Rules, level: str, ranges: Mapping[str, Any], player: Who | None, solution: bool, limits: Limits
) -> dict[str, Any]:
    if solution or ranges or player:
        return Grade.find(deal, rules, limits).to_dict(shortest="length" in ranges, solution=solution, player=player)
    # A level in a list is a claim, so it must be the deal's own.
    return deal_record(deal, rules, level=Grade.find(deal, rules, limits).level if level == "winnable" else level)
