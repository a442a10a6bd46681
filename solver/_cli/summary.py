"""The records of `solve` as a spreadsheet, or as totals alone."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from solver._cli.console import Console
from solver._cli.spreadsheet import Spreadsheet
from solver._text.wording import counted, listed
from solver.pyramid import Verdict

_FIRST_COLUMNS, _LAST_COLUMNS = ("name", "seed", "rules"), ("deal", "table")
_MEANS = {"cards_left": "cards left", "points": "points", "count": "cards of the rank"}


class RecordSheet:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._sheet: Spreadsheet | None = None

    def record(self, fields: dict[str, Any]) -> None:
        cells = {key: " ".join(value) if isinstance(value, list) else value for key, value in fields.items()}
        if "reason" in fields:
            reason = fields["reason"] or {}
            cells["reason"], cells["minimal"] = reason.get("sentence"), reason.get("minimal")
            cells["reason_cards"] = " ".join(reason.get("cards", ()))
        answers = [key for key in cells if key not in (*_FIRST_COLUMNS, *_LAST_COLUMNS, "format_version")]
        self._sheet = self._sheet or Spreadsheet(self._console, [*_FIRST_COLUMNS, *answers, *_LAST_COLUMNS])
        self._sheet.record(cells)


class Totals:
    def __init__(self) -> None:
        self._by_rules: dict[str, Counter[str]] = {}

    def add(self, fields: dict[str, Any]) -> None:
        counts = self._by_rules.setdefault(fields["rules"], Counter())
        counts["deals"] += 1
        if "verdict" in fields:
            counts.update({str(verdict): fields["verdict"] == verdict for verdict in Verdict})
        else:
            counts.update(unknown=bool(fields["limit"]), **({"reached": fields["reached"]} if fields["target"] else {}))
        if not fields["limit"]:
            counts.update({name: fields[name] for name in _MEANS if name in fields}, proven=1)

    def records(self) -> Iterator[dict[str, Any]]:
        for rules, counts in self._by_rules.items():
            totals = {name: int(counts[name]) for name in counts if name not in (*_MEANS, "proven")}
            means = {f"mean_{name}": counts[name] / counts["proven"] for name in _MEANS if name in counts}
            yield {"rules": rules, **totals, **means}


def summary_line(record: dict[str, Any]) -> str:
    totals = [f"{record[name]:,} {name}" for name in ("reached", *Verdict) if name in record]
    means = [f"{record[f'mean_{name}']:,.2f} {words}" for name, words in _MEANS.items() if f"mean_{name}" in record]
    line = f"{record['rules']}: {counted(record['deals'], 'deal')}, {listed(totals)}."
    return line + (f" In the mean, {listed(means)}." if means else "")
