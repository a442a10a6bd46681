"""An app's results, from a file or from rows in Python: totals for each deal, or a log with a row for each game."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from solver._errors import InputError, ParseError, located, whole_number
from solver._text.numbers import read_whole
from solver._text.output import Notes, quoted
from solver.pyramid._game.fields import FIELDS, READ_FIELDS, plain_key
from solver.pyramid._game.position import Position
from solver.pyramid._reading.entries import entry_of
from solver.pyramid._reading.keys import keys_about_the_game
from solver.pyramid._reading.own import full_name
from solver.pyramid._reading.record import Options, Record
from solver.pyramid._reading.rules_choice import RulesChoice

_ATTEMPTS = ("attempts", *FIELDS["attempts"].other_names)
# Beside attempts, "won" is a count.
_WINS = ("wins", "won", *FIELDS["wins"].other_names)
_OUTCOMES = {"true": 1, "yes": 1, "1": 1, "1.0": 1, "false": 0, "no": 0, "0": 0, "0.0": 0}
# A name, such as a game's date, may differ in every row of a deal.
_FIELDS_OF_A_DEAL = tuple(READ_FIELDS.keys() - {"name", "moves", "level"})
_MOST_ATTEMPTS = 10**15


class MissingColumnError(ParseError):
    pass


@dataclass(slots=True)
class Totals:
    """All the rows of one deal. The `name` is that of the first."""

    start: Position
    name: str | None
    attempts: int = 0
    wins: int = 0


def checked_counts(attempts: object, wins: object) -> tuple[int, int]:
    counts = whole_number(attempts, "attempts", 0, _MOST_ATTEMPTS), whole_number(wins, "wins", 0, _MOST_ATTEMPTS)
    if counts[1] > counts[0]:
        raise InputError(f"it has more wins than attempts: {counts[1]:,} of {counts[0]:,}")
    return counts


def _count(name: str, value: object) -> int:
    text = "" if value is None else str(value).strip()
    if text.startswith("-"):
        raise InputError(f"{name} cannot be negative, and is {quoted(value)}")
    with located(f"cannot read {quoted(text)} as {name}"):
        return read_whole(text)


class Columns(NamedTuple):
    """The keys that hold the counts. With none for the `attempts`, each row is one game."""

    attempts: str | None
    wins: str

    def counts_in(self, row: Mapping[str, Any]) -> tuple[int, int]:
        won = row.get(self.wins)
        if self.attempts:
            return checked_counts(_count("attempts", row.get(self.attempts)), _count("wins", won))
        if (wins := _OUTCOMES.get(str(won).lower())) is None:
            raise ParseError(
                f"cannot read {quoted('' if won is None else won)} as whether a game was won: write true, false, yes, "
                "no, 1 or 0; or if it is a count, name the column of attempts 'attempts'"
            )
        return 1, wins

    def __str__(self) -> str:
        if self.attempts:
            return f"The attempts were read from {quoted(self.attempts)}, and the wins from {quoted(self.wins)}."
        return f"Each row is one game, and {quoted(self.wins)} says whether it was won."


@lru_cache
def _columns_among(*keys: str) -> Columns | None:
    plain = {plain_key(key): key for key in keys}
    attempts = next((plain[name] for name in _ATTEMPTS if name in plain), None)
    wins = next((plain[name] for name in (_WINS if attempts else ["won"]) if name in plain), None)
    return Columns(attempts, wins) if wins else None


class Results:
    """Adds up the records of one file or frame. Only the first row of a deal has its cards read."""

    def __init__(self, rules: RulesChoice, options: Options, kept: tuple[str, ...], notes: Notes) -> None:
        # In an app's results, the level is the number of a puzzle.
        self.options = options._replace(keep=options.keep.union(_ATTEMPTS, _WINS, ["level"]))
        self._rules, self._kept, self._notes = rules, kept, notes
        self.totals: dict[tuple[object, ...], Totals] = {}
        self.columns: Columns | None = None

    def _counts_in(self, row: Mapping[str, Any]) -> tuple[int, int]:
        own = _columns_among(*[key for key in row if row[key] is not None])
        self.columns = self.columns or own
        if self.columns is None:
            lacking = "attempts" if any(plain_key(key) in _WINS and row[key] is not None for key in row) else "wins"
            raise MissingColumnError(
                f"there is no column or key {lacking!r}: give each seed or deal its 'attempts' and 'wins', or give "
                "each game a row with 'won'"
            )
        if own and own.attempts and not self.columns.attempts:
            raise ParseError("this row has attempts, and the first has none: give them in every row, or in none")
        return (own if own and own.attempts else self.columns).counts_in(row)

    def _first_totals(self, record: Record) -> Totals:
        entry = entry_of(record, self.options)
        if entry.error:
            raise entry.error
        for note in entry.notes:
            self._notes(note)
        with located(f"line {record.line}"):
            if not (self._rules.named or entry.rules):
                raise InputError("the results name no rules: give the app's, such as --rules microsoft")
            rules = self._rules.only("calibrate", entry)
            if entry.rules and rules != entry.rules:
                raise InputError(f"this result is under {entry.rules.label}, and the rules given are {rules.label}")
            start = entry.start(rules)
            if not start.is_start:
                raise InputError("this is a game in progress, and calibrate needs the start of a deal")
        return Totals(start, full_name(entry, self._kept))

    def add(self, record: Record) -> None:
        """An error begins with the record's line."""
        row, fields = record.given or {}, record.fields
        if not (fields or record.lines):
            self._notes(f"line {record.line}: this row has no deal and no seed, so it is skipped")
            return
        try:
            attempts, wins = self._counts_in(row)
        except InputError as error:
            raise type(error)(f"line {record.line}: {error}") from None
        options = [(key, str(row[key])) for key in keys_about_the_game(self.options.keep, *row)]
        key = (*map(fields.get, _FIELDS_OF_A_DEAL), *options)
        if (total := self.totals.get(key)) is None:
            total = self.totals[key] = self._first_totals(record)
        total.attempts += attempts
        total.wins += wins
