"""Deals that are found to order: whether any can be, and the record of each."""

from collections.abc import Iterable, Mapping
from typing import Any

from solver._limits import Limits
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.rules import Rules
from solver.pyramid._grading.levels import find_grade
from solver.pyramid._grading.wanted import Wanted
from solver.pyramid._records.answers import deal_record


def check_order(level: str, ranges: Mapping[str, Any], all_rules: Iterable[Rules]) -> None:
    """Raises InputError if no deal can meet it: under any rules at all, or under one of these."""
    wanted = Wanted.checked(level, **ranges)
    for rules in all_rules:
        wanted.check_under(rules)


def found_record(
    deal: Deal, rules: Rules, level: str, ranges: Mapping[str, Any], solution: bool, limits: Limits
) -> dict[str, Any]:
    if solution or ranges:
        return find_grade(deal, rules, limits).to_dict(shortest="length" in ranges, solution=solution)
    # A level in a list is a claim, so it must be the deal's own.
    return deal_record(deal, rules, level=find_grade(deal, rules, limits).level if level == "winnable" else level)
