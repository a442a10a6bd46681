"""Fits an audience to the results that an app has recorded, and tests the fit on deals that it left out."""

import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

from solver._cards import DECK
from solver._errors import InputError, LimitError, located
from solver._limits import Limits
from solver._parallel import ordered_map, worker_count
from solver._text.output import listed, quoted, unheard
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.chances import trials_if_winnable
from solver.pyramid._difficulty.model import Model, Trials, constant, fitted
from solver.pyramid._difficulty.recorded import Recorded
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.fields import field_keys, holds_a_deal
from solver.pyramid._game.position import Position, as_start
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._reading.files import checked_options
from solver.pyramid._reading.json_files import record_of
from solver.pyramid._reading.record import Record
from solver.pyramid._reading.results import Results, Totals, checked_counts
from solver.pyramid._reading.rules_choice import RulesChoice

# Each deal is left out of one of so many fits, and so is each layout.
_FOLDS, _LAYOUT_FOLDS = 5, 10
_MOST_SURPRISES = 10
# A few wins of lost deals may be slips in the data. More mean that these are not the cards that people played.
_FEWEST_IMPOSSIBLE, _MOST_IMPOSSIBLE_SHARE = 3, 0.02
# Any less is within the rounding of a chance.
_LEAST_GAIN = 0.001
# Each deal with the panel's results, or None if it cannot be won.
_Rows = Sequence[tuple[Recorded, Trials | None]]


def _by_name(row: Any) -> dict[str, Any] | None:
    """For a named tuple, a NumPy record, or anything with keys."""
    if names := getattr(row, "_fields", None) or getattr(getattr(row, "dtype", None), "names", None):
        return dict(zip(names, row, strict=True))
    return {str(key): row[key] for key in list(row.keys())} if hasattr(row, "keys") else None


def _as_a_file_has_it(value: Any) -> Any:
    """A frame has several kinds of blank cell, and a column of whole numbers with one turns into floats."""
    if isinstance(value, Position):
        return str(value.deal) if value.is_start else str(value)
    if type(value).__name__ in ("NAType", "NaTType") or (isinstance(value, Real) and math.isnan(value)):
        return None
    return int(value) if isinstance(value, float) and value.is_integer() and value < 2**53 else value


def _record_of(number: int, named: dict[str, Any]) -> Record:
    row = {key: _as_a_file_has_it(value) for key, value in named.items()}
    for value in named.values():
        if isinstance(value, Position):
            row["rules"] = str(value.rules)
    if isinstance(row.get("seed"), Deal):
        row["deal"] = row.pop("seed")
    with located(f"line {number}"):
        return record_of(number, row)


def _totals_of(row: Any, rules: Rules) -> Totals:
    values = tuple(row) if isinstance(row, Iterable) and not isinstance(row, str) else ()
    # With a number last, the first of four may be an index.
    if len(values) != 3 and not (len(values) == 4 and isinstance(values[3], str | None)):
        raise InputError(f"expected a seed or a deal, its attempts, its wins, and any name as text, not {quoted(row)}")
    given, attempts, wins, name = (*values, None)[:4]
    return Totals(_start_of(given, rules), name, *checked_counts(attempts, wins))


def _all_totals(rows: Iterable[Any], rules: Rules, keep: tuple[str, ...]) -> Iterator[Totals]:
    """Rows with named fields go through the reader of files."""
    options = checked_options(False, False, None, keep, [rules.layout])
    results = Results(RulesChoice((rules,)), options, keep, unheard)
    for index, row in enumerate(rows.to_dict("records") if hasattr(rows, "itertuples") else rows):  # type: ignore[attr-defined]
        place, named = f"row {index + 1} (at index {index})", _by_name(row)
        try:
            if named is None:
                yield _totals_of(row, rules)
            elif holds_a_deal(field_keys(*named)) or results.totals:
                results.add(_record_of(index + 1, named))
            else:
                raise InputError(f"it has no field 'seed' or 'deal', but only {listed(map(quoted, named or ['none']))}")
        except InputError as error:
            raise type(error)(f"{place}: {str(error).removeprefix(f'line {index + 1}: ')}") from None
    yield from results.totals.values()


def _start_of(given: Any, rules: Rules) -> Position:
    if not isinstance(given, Position):
        return Position.start(Deal.parse(given) if isinstance(given, str) and len(given) >= len(DECK) else given, rules)
    if replace(given.rules, layout=rules.layout) != rules:
        raise InputError(f"it is under {given.rules.label}, and only the layout may differ from {rules.label}")
    return as_start(given, None)


def _added_up(all_totals: Iterable[Totals]) -> list[Recorded]:
    """Deals that differ only in their suits are the same deal."""
    totals: dict[tuple[bytes, str], Recorded] = {}
    for each in all_totals:
        deal, layout = each.start.deal, each.start.rules.layout
        so_far = totals.get((deal.ranks, layout)) or Recorded(deal, 0, 0, 0.0, False, each.name, layout)
        attempts, wins = so_far.attempts + each.attempts, so_far.wins + each.wins
        totals[deal.ranks, layout] = so_far._replace(attempts=attempts, wins=wins)
    # In an order of their own, so that neither the order of the rows nor a ramp in them bears on the folds.
    return [totals[key] for key in sorted(totals, key=lambda key: (zlib.crc32(key[0]), key)) if totals[key].attempts]


def _trials(rules: Rules, limits: Limits, recorded: Recorded) -> Trials | None:
    try:
        return trials_if_winnable(recorded.deal.ranks, replace(rules, layout=recorded.layout or rules.layout), limits)
    except LimitError as error:
        raise LimitError(f"{recorded.label}: {error}", limit=error.limit) from None


def _check_the_cards_are_theirs(rules: Rules, rows: _Rows) -> None:
    impossible = [each for each, trials in rows if each.wins and not trials]
    if len(impossible) >= _FEWEST_IMPOSSIBLE and len(impossible) > _MOST_IMPOSSIBLE_SHARE * len(rows):
        raise InputError(
            f"people won {len(impossible):,} of these {len(rows):,} deals that cannot be won under {rules.label}, such "
            f"as {impossible[0].label}, so no audience was fitted. The seeds may be the app's own and not PySolFC's: "
            "give each deal's cards. Or the stock may be listed with its top last, or the rules may be others"
        )


def _fit(rows: _Rows) -> Model:
    known = [(each, trials) for each, trials in rows if trials]
    return fitted(
        [trials for _, trials in known], [each.share for each, _ in known], [each.attempts for each, _ in known]
    )


def _constant_guess(rows: _Rows) -> Model:
    attempts = sum(each.attempts for each, trials in rows if trials)
    return constant(sum(each.wins for each, trials in rows if trials) / attempts if attempts else 0.5)


def _left_out(rows: _Rows, make: Callable[[_Rows], Model], folds: Sequence[object]) -> list[Recorded]:
    """Each deal with its chance by a model that is made from the deals of the other folds."""
    models = {fold: make([row for row, its in zip(rows, folds, strict=True) if its != fold]) for fold in set(folds)}
    return [
        each._replace(chance=models[fold].chance(trials) if trials else 0.0, is_winnable=bool(trials))
        for (each, trials), fold in zip(rows, folds, strict=True)
    ]


def _error(results: Sequence[Recorded]) -> float:
    return math.fsum(each.attempts * each.distance for each in results) / (sum(each.attempts for each in results) or 1)


def _margin(results: Sequence[Recorded]) -> float:
    distances = sorted(each.distance for each in results if each.is_winnable)
    return round(distances[math.ceil(0.95 * len(distances)) - 1], 6) if distances else 1.0


def _has_skill(fitted: Sequence[Recorded], guessed: Sequence[Recorded]) -> bool:
    """Whether the fit beats the guess by more than luck would. Lost deals are easy to predict, and do not count."""
    fitted, guessed = ([each for each in results if each.is_winnable] for results in (fitted, guessed))
    gain, attempts = _error(guessed) - _error(fitted), sum(each.attempts for each in fitted)
    luck = (
        (own.attempts / attempts * (other.distance - own.distance - gain)) ** 2
        for own, other in zip(fitted, guessed, strict=True)
    )
    return gain > max(2 * math.sqrt(math.fsum(luck)), _error(fitted) / 20, _LEAST_GAIN)


def _surprises(results: Sequence[Recorded], error: float) -> tuple[Recorded, ...]:
    """A share of few attempts may be far off by luck, so each distance is set against its own spread."""

    def spreads_off(each: Recorded) -> float:
        luck = max(each.chance * (1 - each.chance), 0.05) / each.attempts
        return each.distance / math.sqrt(luck + error**2)

    impossible = [each for each in results if each.wins and not each.is_winnable]
    odd = sorted(
        (each for each in results if each.is_winnable and spreads_off(each) > 2), key=spreads_off, reverse=True
    )
    return (*sorted(impossible, key=lambda each: -each.wins), *odd[:_MOST_SURPRISES])


def _judged(rules: Rules, rows: _Rows) -> Audience:
    folds = [at % _FOLDS for at in range(len(rows))]
    results, guessed = _left_out(rows, _fit, folds), _left_out(rows, _constant_guess, folds)
    has_skill = _has_skill(results, guessed)
    make, results = (_fit, results) if has_skill else (_constant_guess, guessed)
    layouts = sorted({each.layout for each in results if each.layout})
    by_layout = (
        _left_out(rows, make, [layouts.index(each.layout) % _LAYOUT_FOLDS for each in results if each.layout])
        if layouts
        else []
    )
    return Audience(
        rules=rules,
        error=round(_error(results), 6),
        constant_error=round(_error(guessed), 6),
        margin=max(_margin(results), _margin(by_layout) if layouts else 0),
        has_skill=has_skill,
        deals=len(results),
        winnable=sum(each.is_winnable for each in results),
        attempts=sum(each.attempts for each in results),
        surprises=_surprises(results, _error(results)),
        model=make(rows),
        results=tuple(results),
        layouts=tuple(layouts),
        layout_error=round(_error(by_layout), 6) if layouts else None,
        is_fitted_face_down=rules.face_down,
    )


def calibrate(
    results: Iterable[Any],
    rules: Rules | str,
    workers: int | None = None,
    executor: Executor | None = None,
    *,
    keep: Iterable[str] = (),
    progress: Callable[[int], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Audience:
    """An Audience that is fitted to an app's results: each a seed or a deal, its attempts, its wins, and any name.

    In place of a deal, a row may have its start, under rules that differ from these in their layout alone.

    A DataFrame, or rows with named fields, are read as `solver calibrate` reads a sheet, and `keep` is its --keep. Rows
    for the same deal add up, and each deal is weighed by its attempts. If people won more than 2% of the deals, and at
    least 3, where we prove them lost, it raises InputError. `progress` is called with the deals that have been played
    so far. A deal that the limits leave undecided raises LimitError.
    """
    rules, limits = as_rules(rules), Limits(time_limit, memory_limit_mb)
    kept = (keep,) if isinstance(keep, str) else tuple(keep)
    if not isinstance(results, Iterable) or not (recorded := _added_up(_all_totals(results, rules, kept))):
        raise InputError("there are no results to fit: give each deal with its attempts and its wins")
    if len(layouts := {each.layout for each in recorded}) == 1:
        rules, recorded = replace(rules, layout=str(*layouts)), [each._replace(layout=None) for each in recorded]
    rows = []
    with closing(ordered_map(partial(_trials, rules, limits), recorded, worker_count(workers), executor)) as played:
        for row in zip(recorded, played, strict=True):
            rows.append(row)
            if progress:
                progress(len(rows))
    _check_the_cards_are_theirs(rules, rows)
    return _judged(rules, rows)
