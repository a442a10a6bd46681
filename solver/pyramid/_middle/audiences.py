"""From files of results to an audience, and its report."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import IO, Any

from solver._errors import InputError, ParseError
from solver._limits import Limits
from solver._text.input import lines_of
from solver._text.output import Notes, counted
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.calibration import calibrate
from solver.pyramid._game.position import Position
from solver.pyramid._reading.files import checked_options
from solver.pyramid._reading.kinds import read_items
from solver.pyramid._reading.record import Record, Refused
from solver.pyramid._reading.results import MissingColumnError, Results
from solver.pyramid._reading.rules_choice import RulesChoice

_MOST_LISTED, _MOST_BAD_ROWS = 20, 100


class Fit:
    """Gathers the results of several files. `orders` say how their cards are written, as for `read_deals`."""

    def __init__(self, rules: RulesChoice, keep: tuple[str, ...], orders: Mapping[str, Any]) -> None:
        self._rules, self._keep, self._options = rules, keep, checked_options(keep=keep, **orders)
        self._files: list[Results] = []

    def read(self, file: IO[bytes], encoding: str | None, notes: Notes, refuse: Callable[[InputError], None]) -> None:
        """`refuse` is told of each bad row, and reading goes on."""
        results, bad_rows = Results(self._rules, self._options, self._keep, notes), 0
        self._files.append(results)
        for item in filter(None, read_items(lines_of(file, encoding), results.options)):
            try:
                if isinstance(item, Refused):
                    raise item.error
                if isinstance(item, Record):
                    results.add(item)
                else:
                    notes(str(item))
            except MissingColumnError:
                raise
            except InputError as error:
                refuse(error)
                if (bad_rows := bad_rows + 1) == _MOST_BAD_ROWS:
                    raise ParseError(f"line {item.line}: stopped here, after {bad_rows} bad rows") from None

    @property
    def rows(self) -> list[tuple[Position, int, int, str | None]]:
        totals = [each for results in self._files for each in results.totals.values()]
        return [(each.start, each.attempts, each.wins, each.name) for each in totals]

    def audience(self, workers: int, progress: Callable[[int], object], limits: Limits) -> Audience:
        rows = self.rows
        if not rows:
            raise InputError("there are no results to fit: give each deal with its attempts and its wins")
        rules = self._rules.only("calibrate") if self._rules.named else rows[0][0].rules
        for other in {start.rules: None for start, *_ in rows}:
            if replace(other, layout=rules.layout) != rules:
                raise InputError(f"the results are under both {rules.label} and {other.label}: fit an audience to each")
        return calibrate(rows, rules, workers, progress=progress, **limits.as_arguments())

    def lines(self, audience: Audience) -> Iterator[str]:
        fitted = f"{counted(audience.attempts, 'attempt')} at {counted(audience.deals, 'deal')}"
        yield f"{audience.rules.label}: fitted to {fitted}, of which {audience.winnable:,} can be won."
        yield f"On deals that were left out of the fit, it is off by {audience.error * 100:.1f} points in the mean."
        yield f"Giving every winnable deal the mean is off by {audience.constant_error * 100:.1f}."
        yield from audience.describe_layouts()
        yield from audience.warnings
        yield "Surprises:" if audience.surprises else "There are no surprises."
        yield from (f"  {each}" for each in audience.surprises[:_MOST_LISTED])
        if len(audience.surprises) > _MOST_LISTED:
            yield f"  and {len(audience.surprises) - _MOST_LISTED:,} more, which --json and --html list"
        yield from {str(results.columns): None for results in self._files if results.columns}
