"""An app's results, from the file that its analytics export: a row for each deal, or a log with one for each game."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import IO, Any

from solver._errors import InputError, ParseError
from solver._text.input import lines_of
from solver._text.output import Notes, quoted
from solver.pyramid._difficulty.calibration import COUNT_NAMES, MissingColumnError, checked_counts, count_keys
from solver.pyramid._game.fields import FIELDS, READ_FIELDS, plain_key
from solver.pyramid._packs.own import full_name
from solver.pyramid._reading.entries import entry_of
from solver.pyramid._reading.entry import Entry
from solver.pyramid._reading.keys import keys_about_the_game
from solver.pyramid._reading.kinds import read_items
from solver.pyramid._reading.record import Note, Options, Record
from solver.pyramid._reading.values import read_value

# In an app's results, the level is the number of a puzzle.
_KEYS = (*COUNT_NAMES["attempts"], *COUNT_NAMES["wins"], "level")
_OUTCOMES = {"true": 1, "yes": 1, "1": 1, "1.0": 1, "false": 0, "no": 0, "0": 0, "0.0": 0}
# A name, such as a game's date, may differ in every row of a deal.
_FIELDS_OF_A_DEAL = tuple(READ_FIELDS.keys() - {"name", "moves", "level"})
_MOST_BAD_ROWS = 100
_Row = Mapping[str, Any]


@dataclass(slots=True)
class Totals:
    """All the rows of one deal. The `entry` and the `name` are those of the first."""

    entry: Entry
    name: str | None
    attempts: int = 0
    wins: int = 0


def _count(name: str, value: object) -> int:
    text = str(value).strip()
    try:
        # Programs group thousands by a space too.
        count: int = read_value(FIELDS[name], ",".join(text.removeprefix("-").split()))
    except InputError:
        raise ParseError(f"cannot read {quoted(value)} as {name}: it is no whole number") from None
    if count and text.startswith("-"):
        raise InputError(f"{name} cannot be negative, and is {text}")
    return count


def _one_game(won: object) -> tuple[int, int]:
    if (wins := _OUTCOMES.get(str(won).lower())) is None:
        raise ParseError(f"cannot read {quoted(won)} as whether a game was won: write true, false, yes, no, 1 or 0")
    return 1, wins


@lru_cache
def _reader_of_counts(*keys: str) -> Callable[[_Row], tuple[int, int]]:
    """With a column "won" and none of attempts, each row is one game."""
    plain = {plain_key(key): key for key in keys}
    if (won := plain.get("won")) and plain.keys().isdisjoint(COUNT_NAMES["attempts"]):
        return lambda row: _one_game(row[won])
    attempts, wins = count_keys(keys)
    return lambda row: checked_counts(_count("attempts", row[attempts]), _count("wins", row[wins]))


def read_results(
    file: IO[Any], encoding: str | None, options: Options, kept: tuple[str, ...], notes: Notes
) -> Iterator[Totals | InputError]:
    """Each bad row's error as it comes, and then the totals. Only the first row of a deal has its cards read."""
    options = options._replace(keep=options.keep.union(_KEYS))
    totals: dict[tuple[object, ...], Totals] = {}
    bad_rows = 0
    for item in filter(None, read_items(lines_of(file, encoding), options)):
        if isinstance(item, Note):
            notes(f"line {item.line}: {item.text}")
            continue
        try:
            if not isinstance(item, Record):
                raise item.error
            _add(item, totals, options, kept, notes)
        except MissingColumnError:
            raise
        except InputError as error:
            yield error
            if (bad_rows := bad_rows + 1) == _MOST_BAD_ROWS:
                raise ParseError(f"line {item.line}: stopped here, after {bad_rows} bad rows") from None
    yield from totals.values()


def _add(
    record: Record, totals: dict[tuple[object, ...], Totals], options: Options, kept: tuple[str, ...], notes: Notes
) -> None:
    row, fields = record.given or {}, record.fields
    if not (fields or record.lines):
        notes(f"line {record.line}: this row has no deal and no seed, so it is skipped")
        return
    try:
        attempts, wins = _reader_of_counts(*row)(row)
    except InputError as error:
        raise type(error)(f"line {record.line}: {error}") from None
    key = (*map(fields.get, _FIELDS_OF_A_DEAL), *[str(row[each]) for each in keys_about_the_game(options.keep, *row)])
    if (total := totals.get(key)) is None:
        if (entry := entry_of(record, options)).error:
            raise entry.error
        for note in entry.notes:
            notes(note)
        total = totals[key] = Totals(entry, full_name(entry, kept))
    total.attempts += attempts
    total.wins += wins
