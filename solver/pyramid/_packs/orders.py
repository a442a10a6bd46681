"""Deals that are found to order: whether any can be, and the record of each."""

from collections.abc import Iterable, Mapping
from typing import Any

from solver._limits import Limits
from solver.pyramid._advice.players import USUAL_PLAYER
from solver.pyramid._difficulty.chances import Who
from solver.pyramid._difficulty.criteria import Criteria
from solver.pyramid._difficulty.levels import find_grade
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.rules import Rules
from solver.pyramid._packs.answers import deal_record


def check_order(level: str, ranges: Mapping[str, Any], player: Who | None, all_rules: Iterable[Rules]) -> None:
    """Raises InputError if no deal can meet it: under any rules at all, or under one of these."""
    wanted = Criteria.checked(level, **ranges, player=player or USUAL_PLAYER)
    for rules in all_rules:
        wanted.check_under(rules)


def found_record(
    deal: Deal, rules: Rules, level: str, ranges: Mapping[str, Any], player: Who | None, solution: bool, limits: Limits
) -> dict[str, Any]:
    if solution or ranges or player:
        return find_grade(deal, rules, limits).to_dict(shortest="length" in ranges, solution=solution, player=player)
    # A level in a list is a claim, so it must be the deal's own.
    return deal_record(deal, rules, level=find_grade(deal, rules, limits).level if level == "winnable" else level)
