"""The totals of many answers, for each set of rules."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING, Any

from solver._limits import Limits
from solver._text.output import counted, listed
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.result import Verdict

if TYPE_CHECKING:
    from solver.pyramid._difficulty.counts import Survey

_MEANS = {"cards_left": "cards left", "points": "points", "count": "cards of the rank"}


class Totals:
    def __init__(self, with_scores: bool, workers: int, limits: Limits) -> None:
        self.proven = True
        self._options: dict[str, Any] = {"scores": with_scores, "workers": workers, **limits.as_arguments()}
        self._by_rules: dict[str, Counter[str]] = {}

    def add(self, fields: dict[str, Any]) -> None:
        counts = self._by_rules.setdefault(fields["rules"], Counter())
        counts["deals"] += 1
        if "verdict" in fields:
            counts.update({str(verdict): fields["verdict"] == verdict for verdict in Verdict})
        else:
            counts.update(
                unknown=bool(fields["limit"]), **({"reached": bool(fields["reached"])} if fields["target"] else {})
            )
        if not fields["limit"]:
            counts.update({name: fields[name] for name in _MEANS if name in fields}, proven=1)

    def add_in_bulk(self, deals: range | list[Deal], all_rules: list[Rules]) -> None:
        from solver.pyramid._difficulty.survey import survey  # slow to import, and only totals need it

        for rules in all_rules:
            so_far: list[Survey] = []
            try:
                survey(rules, deals, progress=partial(_keep_last, so_far), **self._options)
            finally:
                # After Ctrl-C too, so that the deals so far are not lost.
                if so_far:
                    self._add_survey(so_far[0])

    def _add_survey(self, survey: "Survey") -> None:
        counts = self._by_rules.setdefault(str(survey.rules), Counter())
        counts.update(deals=survey.total, **{str(verdict): getattr(survey, verdict) for verdict in Verdict})
        scores = survey.scores or {}
        for left, deals in scores.items():
            if left is not None:
                counts.update(cards_left=left * deals, proven=deals)
        if survey.unknown or None in scores:
            self.proven = False

    def records(self) -> list[dict[str, Any]]:
        records = []
        for rules, counts in self._by_rules.items():
            totals = {name: int(counts[name]) for name in counts if name not in (*_MEANS, "proven")}
            means = {f"mean_{name}": counts[name] / counts["proven"] for name in _MEANS if name in counts}
            records.append({"rules": rules, **totals, **means})
        return records


def _keep_last(kept: list["Survey"], survey: "Survey") -> None:
    kept[:] = [survey]


def summary_line(record: dict[str, Any]) -> str:
    totals = [f"{record[name]:,} {name}" for name in ("reached", *Verdict) if name in record]
    means = [f"{record[f'mean_{name}']:,.2f} {words}" for name, words in _MEANS.items() if f"mean_{name}" in record]
    line = f"{record['rules']}: {counted(record['deals'], 'deal')}, {listed(totals)}."
    return line + (f" In the mean, {listed(means)}." if means else "")
