"""Answers about many deals as columns, with no Deal and no Result for each. Surveys count these columns too."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import groupby, islice
from operator import attrgetter
from random import Random
from typing import Any

from solver import _ext
from solver._cards import DECK, RANK_LETTERS, SUITS
from solver._errors import InputError, located
from solver._limits import Limits
from solver._parallel import ordered_map, worker_count
from solver._seeds import FIRST_TWISTED_SEED, LAST_SEED, UNSHUFFLED, checked_seeds
from solver._text.output import listed, quoted
from solver.pyramid._advice.players import PLAYERS, USUAL_PLAYER
from solver.pyramid._advice.playthrough import Bot
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.chances import Who, checked_player
from solver.pyramid._difficulty.facts import Facts
from solver.pyramid._difficulty.levels import measure
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.deal_lists import buffer_of_bytes, items_of
from solver.pyramid._game.deck import TO_RANKS
from solver.pyramid._game.fields import FIELDS
from solver.pyramid._game.level import Level
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._search.any_table import Answer
from solver.pyramid._search.native import opening_search

Columns = dict[str, "array[Any]"]
# Some deals to work on: seeds that are still to be dealt, Deals, or 52 ranks for each.
Chunk = range | list[int] | tuple[Deal, ...] | bytes
_FIRST_CHUNK, LARGEST_CHUNK = 16, 4096
LEVELS = list(Level)
_COLUMNS = {name: field for name, field in FIELDS.items() if field.column is not None}
_RANKS = UNSHUFFLED.translate(TO_RANKS)
_A_WIN = Answer(True, b"", None, 0)


def dealt(seeds: range | list[int], decks: bytes = _RANKS) -> bytes:
    """The deals end to end: as ranks, or as codes if `decks` is UNSHUFFLED."""
    return _ext.pyramid.deal_many(seeds, FIRST_TWISTED_SEED, decks)


def chunks(seeds: range, largest: int = LARGEST_CHUNK) -> Iterator[range]:
    """Small ones at first, so that a short run still spreads over the workers and answers soon."""
    size = min(_FIRST_CHUNK, largest)
    while seeds:
        yield seeds[:size]
        seeds, size = seeds[size:], min(size + size // 4, largest)


def deals_at_once(player: Who | None) -> int:
    """A chunk that Ctrl-C stops counts for nothing, so one should take only a moment."""
    if player is None:
        return LARGEST_CHUNK
    return 1 if isinstance(player, str) and PLAYERS[player].futures else _FIRST_CHUNK


def threads_for(player: Who | None, workers: int | None) -> int:
    """A function may keep notes between its moves, and more threads would not speed it up."""
    return 1 if callable(player) and workers is None else worker_count(workers)


def _ranks_of(chunk: Chunk) -> bytes:
    if isinstance(chunk, tuple):
        return b"".join([deal.ranks for deal in chunk])
    return chunk if isinstance(chunk, bytes) else dealt(chunk)


def _deal_in(chunk: Chunk, index: int) -> Deal:
    if not isinstance(chunk, bytes):
        return as_deal(chunk[index])
    # Suits in any fixed order would tell a player where the unseen cards of a rank lie.
    ranks = chunk[index * len(DECK) : (index + 1) * len(DECK)]
    luck = Random(ranks)
    cards = sorted(DECK, key=lambda card: (card.rank, luck.random()))
    by_rank = {rank: list(alike) for rank, alike in groupby(cards, attrgetter("rank"))}
    return Deal(tuple([by_rank[rank].pop() for rank in ranks]))


def _blank_column(name: str, winnable: Sequence[int] = ()) -> "array[Any]":
    """With the value of each lost deal. Only a survey asks for "level", which is an index into LEVELS."""
    if name == "level":
        return array("i", [LEVELS.index(Level.UNKNOWN if won else Level.UNWINNABLE) for won in winnable])
    kind, unknown = ("d", math.nan) if _COLUMNS[name].kind == "number" else ("i", -1)
    return array(kind, [unknown if won else _COLUMNS[name].column or 0 for won in winnable])


def columns_of(rules: Rules, fields: Sequence[str], player: Who | None, limits: Limits, chunk: Chunk) -> Columns:
    """It has "winnable", whether or not that is among the fields."""
    deals, search = _ranks_of(chunk), opening_search(rules)
    winnable, cards_left = search.columns(deals, limits, "cards_left" in fields)
    columns: Columns = {"winnable": array("i", winnable), "cards_left": array("i", cards_left)}
    further = [name for name in fields if name not in columns]
    columns |= {name: _blank_column(name, winnable) for name in further}
    measures = [name for name in further if name != "level"]
    for index in (index for index, won in enumerate(winnable if further else ()) if won == 1):
        ranks = deals[index * len(DECK) : (index + 1) * len(DECK)]
        if "level" in further:
            columns["level"][index] = LEVELS.index(measure(ranks, _A_WIN, search, limits).level)
        if measures:
            values = Facts(Position.start(_deal_in(chunk, index), rules), limits, player=player).values_of(measures)
            for name in (name for name in measures if values[name] is not None):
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


def _chunk_of(items: list[Any], start: int) -> Chunk:
    if set(map(type, items)) == {int} and min(items) >= 0 and max(items) <= LAST_SEED:
        return items
    deals = []
    for index, item in enumerate(items, start):
        if type(item) is not Deal:
            with located(f"row {index + 1} (at index {index})"):
                item = as_deal(item)
        deals.append(item)
    return tuple(deals)


def chunks_of_list(deals: Any, largest: int = LARGEST_CHUNK) -> Iterator[Chunk]:
    """For any seeds and deals."""
    items = items_of(deals)
    for part in chunks(range(LAST_SEED), largest):
        if not (batch := list(islice(items, len(part)))):
            return
        yield _chunk_of(batch, part.start)


def _chunks_of(deals: Any, largest: int) -> Iterator[Chunk]:
    """For a range, a buffer of ranks, or any other seeds and deals."""
    if isinstance(deals, range):
        return chunks(deals and checked_seeds(deals), largest)
    if (buffer := buffer_of_bytes(deals)) is None:
        return chunks_of_list(deals, largest)
    ranks = _checked_ranks(buffer)
    parts = chunks(range(len(ranks) // len(DECK)), largest)
    return (ranks[part.start * len(DECK) : part.stop * len(DECK)] for part in parts)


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
    tasks = _chunks_of(deals, deals_at_once(player if "win_chance" in names else None))
    with closing(ordered_map(work, tasks, threads_for(player, workers), executor)) as parts:
        for part in parts:
            for name, column in columns.items():
                column.extend(part[name])
    return columns
