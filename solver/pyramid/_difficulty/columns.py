"""Answers about many deals as columns, with no Deal and no Result for each. Surveys count these columns too."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Any

from solver import _ext
from solver._cards import DECK, RANK_LETTERS, SUITS
from solver._errors import InputError
from solver._limits import Limits
from solver._parallel import worker_count
from solver._text.output import listed, quoted
from solver.pyramid._advice.players import PLAYERS, USUAL_PLAYER
from solver.pyramid._advice.playthrough import Bot
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.chances import Who, checked_player
from solver.pyramid._difficulty.facts import Facts
from solver.pyramid._difficulty.levels import measure
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.deal_lists import buffer_of_bytes
from solver.pyramid._game.fields import FIELDS
from solver.pyramid._game.level import Level
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._search.any_table import Answer
from solver.pyramid._search.batches import Batch, for_each_batch
from solver.pyramid._search.native import opening_search

Columns = dict[str, "array[Any]"]
_LARGEST_BATCH, _LARGEST_BATCH_OF_GAMES = 4096, 16
LEVELS = list(Level)
_COLUMNS = {name: field for name, field in FIELDS.items() if field.column is not None}
_A_WIN = Answer(True, b"", None, 0)


def deals_at_once(player: Who | None) -> int:
    """A batch that Ctrl-C stops counts for nothing, so one should take only a moment."""
    if player is None:
        return _LARGEST_BATCH
    return 1 if isinstance(player, str) and PLAYERS[player].futures else _LARGEST_BATCH_OF_GAMES


def threads_for(player: Who | None, workers: int | None) -> int:
    """A function may keep notes between its moves, and more threads would not speed it up."""
    return 1 if callable(player) and workers is None else worker_count(workers)


def _blank_column(name: str, winnable: Sequence[int] = ()) -> "array[Any]":
    """With the value of each lost deal. Only a survey asks for "level", which is an index into LEVELS."""
    if name == "level":
        return array("i", [LEVELS.index(Level.UNKNOWN if won else Level.UNWINNABLE) for won in winnable])
    kind, unknown = ("d", math.nan) if _COLUMNS[name].kind == "number" else ("i", -1)
    return array(kind, [unknown if won else _COLUMNS[name].column or 0 for won in winnable])


def columns_of(rules: Rules, fields: Sequence[str], player: Who | None, limits: Limits, batch: Batch) -> Columns:
    """It has "winnable", whether or not that is among the fields."""
    deals, search = batch.ranks(), opening_search(rules)
    winnable, cards_left = search.columns(deals, limits, "cards_left" in fields)
    columns: Columns = {"winnable": array("i", winnable), "cards_left": array("i", cards_left)}
    further = [name for name in fields if name not in columns]
    columns |= {name: _blank_column(name, winnable) for name in further}
    measures = [name for name in further if name != "level"]
    if not further:
        return columns
    for index in [index for index, won in enumerate(winnable) if won == 1]:
        ranks = deals[index * len(DECK) : (index + 1) * len(DECK)]
        if "level" in further:
            columns["level"][index] = LEVELS.index(measure(ranks, _A_WIN, search, limits).level)
        if measures:
            values = Facts(Position.start(batch.deal(index), rules), limits, player=player).values_of(measures)
            for name in measures:
                if values[name] is not None:
                    columns[name][index] = values[name]
    return columns


def _checked_ranks(buffer: memoryview) -> bytes:
    shape, deals = buffer.shape or (), buffer.tobytes()
    if shape[1:] not in ((), (len(DECK),)) or len(deals) % len(DECK):
        size = " by ".join(map(str, shape))
        raise InputError(f"each deal is a row of {len(DECK)} ranks, which does not fit a buffer of {size} bytes")
    if (index := _ext.pyramid.first_false_deck(deals)) is not None:
        counts = Counter(deals[index * len(DECK) : (index + 1) * len(DECK)])
        strange = [f"{value} is no rank" for value in sorted(counts) if value not in RANK_LETTERS]
        surplus = [f"it has {counts[rank]} of rank {rank}" for rank in RANK_LETTERS if counts[rank] > len(SUITS)]
        cause = f"{(strange + surplus)[0]}, and a deck has four each of 1 to 13"
        raise InputError(f"row {index + 1} (at index {index}) is not a deck: {cause}")
    return deals


def tabulate(
    deals: Iterable[Deal | int] | bytes | bytearray | memoryview,
    rules: Rules | str,
    fields: Iterable[str] = ("winnable",),
    workers: int | None = None,
    executor: Executor | None = None,
    *,
    player: str | Audience | Bot = USUAL_PLAYER,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Columns:
    """An `array.array` for each field, with a value for each deal, in order. NumPy and pandas take them as they are.

    `deals` are seeds, Deals, or a buffer of unsigned bytes with the 52 ranks of each deal, such as an n by 52 array.
    The fields are "winnable" (1 or 0), "cards_left", "shortest", "declines", "casual_odds", "leeway" and the
    `player`'s "win_chance". Where there is no value, or a limit came first, a whole number is -1 and a float is NaN.
    A function as the player plays each winnable deal once, and by default on one thread.

    It runs on `workers` threads (by default one for each core), or on `executor`, in which case `workers` should say
    how many that has. The limits apply to each search of each deal.
    """
    names = [fields] if isinstance(fields, str) or not isinstance(fields, Iterable) else list(fields)
    if not names or not all(isinstance(name, str) and name in _COLUMNS for name in names):
        raise InputError(f"the fields are one or more of {listed(_COLUMNS)}, not {quoted(fields)}")
    columns: Columns = {name: _blank_column(name) for name in names}
    rules = as_rules(rules)
    work = partial(columns_of, rules, list(columns), checked_player(player, rules), Limits(time_limit, memory_limit_mb))
    buffer, largest = buffer_of_bytes(deals), deals_at_once(player if "win_chance" in names else None)
    given = deals if buffer is None else Batch(_checked_ranks(buffer))
    with closing(for_each_batch(work, given, largest, threads_for(player, workers), executor)) as parts:
        for part in parts:
            for name, column in columns.items():
                column.extend(part[name])
    return columns
