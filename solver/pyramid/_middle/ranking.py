"""Many grades together: in order, in bands, and as the curve of a campaign."""

from dataclasses import replace
from typing import Any, TypeVar

from solver._text.output import Notes, counted
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._display.curve import curve_page
from solver.pyramid._game.rules import Rules
from solver.pyramid._middle.grades import Graded
from solver.pyramid._packs.ranking import add_bands, sort_key
from solver.pyramid._reading.entry import Entry

_Label = TypeVar("_Label")


def ranked(
    graded: list[tuple[_Label, Graded]], bands: int | None, is_sorted: bool, notes: Notes
) -> tuple[list[tuple[_Label, Graded]], list[tuple[_Label, Graded]]]:
    """The grades that have a place, and those that a limit left undecided. Each set of rules is ranked by itself."""
    by_rules: dict[Rules, list[dict[str, Any]]] = {}
    for _, each in graded:
        by_rules.setdefault(each.grade.rules, []).append(each.record)
    if bands:
        for rules, records in by_rules.items():
            add_bands(records, bands)
            if (winnable := sum(bool(record["band"]) for record in records)) < bands:
                notes(f"under {rules.label} there are fewer winnable deals ({winnable}) than bands, so some are empty")
    decided = [each for each in graded if sort_key(each[1].record) is not None]
    undecided = [each for each in graded if sort_key(each[1].record) is None]
    if is_sorted:
        order = list(by_rules)
        decided.sort(key=lambda each: (order.index(each[1].grade.rules), sort_key(each[1].record)))
    if undecided:
        notes(f"a limit left {counted(len(undecided), 'grade')} undecided: last, and in no band")
    return decided, undecided


class Curves:
    """Gathers grades for a page with a curve for each set of rules."""

    def __init__(self) -> None:
        self._campaigns: dict[str, list[tuple[str, dict[str, Any]]]] = {}

    def add(self, entry: Entry, title: str, found: Graded) -> None:
        rules = found.grade.rules
        # A campaign may draw a new shape for each level.
        name = replace(rules, layout=Rules().layout).label if entry.rules or entry.layout else rules.label
        self._campaigns.setdefault(name, []).append((title, found.record))

    def to_html(self, player: str | Audience | None) -> str:
        return curve_page(self._campaigns, player)
