"""The one path for work on many deals: they are read a batch at a time, and each batch goes to a worker."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from solver import _ext
from solver._cards import DECK
from solver._errors import InputError, located
from solver._parallel import ordered_map, worker_count
from solver._seeds import FIRST_TWISTED_SEED, LAST_SEED, UNSHUFFLED, checked_seeds
from solver.pyramid._game.deal import Deal, as_deal, deal_of
from solver.pyramid._game.deal_lists import items_of
from solver.pyramid._game.deck import TO_RANKS

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Done = TypeVar("_Done")
_UNSHUFFLED_RANKS = UNSHUFFLED.translate(TO_RANKS)
_DOUBLES_UP_TO = 16


class Batch(NamedTuple):
    """Seeds that are still to be dealt, a tuple of deals, or 52 ranks for each deal."""

    items: range | list[int] | tuple[Any, ...] | bytes

    def ranks(self) -> bytes:
        """The ranks of all its deals, end to end."""
        if isinstance(self.items, bytes):
            return self.items
        if isinstance(self.items, tuple):
            return b"".join([deal.ranks for deal in self.items])
        return _ext.pyramid.deal_many(self.items, FIRST_TWISTED_SEED, _UNSHUFFLED_RANKS)

    def codes(self) -> bytes:
        """The cards of all its deals, end to end."""
        if isinstance(self.items, range | list):
            return _ext.pyramid.deal_many(self.items, FIRST_TWISTED_SEED, UNSHUFFLED)
        return b"".join([deal.codes for deal in self.deals()])

    def deal(self, index: int) -> Deal:
        if isinstance(self.items, bytes):
            return _with_any_suits(self.items[index * len(DECK) : (index + 1) * len(DECK)])
        return as_deal(self.items[index])

    def deals(self) -> list[Any]:
        if isinstance(self.items, tuple):
            return list(self.items)
        if isinstance(self.items, bytes):
            return list(map(self.deal, range(len(self.items) // len(DECK))))
        codes, size = self.codes(), len(DECK)
        return [deal_of(codes[at * size : (at + 1) * size], seed) for at, seed in enumerate(self.items)]


def _with_any_suits(ranks: bytes) -> Deal:
    """The suits are shuffled, since any fixed order would tell a player where the unseen cards of a rank lie."""
    from random import Random  # slow to import, and seldom needed

    luck = Random(ranks)
    cards = sorted(DECK, key=lambda card: (card.rank, luck.random()))
    by_rank = {rank: list(alike) for rank, alike in groupby(cards, attrgetter("rank"))}
    return Deal(tuple([by_rank[rank].pop() for rank in ranks]))


def parts_of(whole: range, largest: int) -> Iterator[range]:
    """Small parts come first, so that the first answers come at once, and a short run spreads over the workers."""
    size = 1
    while whole:
        yield whole[:size]
        whole = whole[size:]
        size = min(2 * size if size < _DOUBLES_UP_TO else size + size // 4, largest)


def _batches_from(items: Iterator[Any], largest: int, check: Callable[[Any], Any]) -> Iterator[Batch]:
    for part in parts_of(range(LAST_SEED), largest):
        given: list[Any] = []
        try:
            given.extend(islice(items, len(part)))
        except Exception:
            # The deals before a failure still deserve their answers.
            yield from _checked(given, part.start, check)
            raise
        if not given:
            return
        yield from _checked(given, part.start, check)


def _checked(given: list[Any], start: int, check: Callable[[Any], Any]) -> Iterator[Batch]:
    if set(map(type, given)) == {int} and min(given) >= 0 and max(given) <= LAST_SEED:
        yield Batch(given)
        return
    deals = []
    try:
        for index, item in enumerate(given, start):
            if type(item) is not Deal:
                with located(f"row {index + 1} (at index {index})"):
                    item = check(item)
            deals.append(item)
    except InputError:
        yield Batch(tuple(deals))
        raise
    yield Batch(tuple(deals))


def _batches_of(deals: Iterable[Any] | Batch, largest: int, check: Callable[[Any], Any]) -> Iterator[Batch]:
    if isinstance(deals, range):
        return map(Batch, parts_of(checked_seeds(deals) if deals else deals, largest))
    if isinstance(deals, Batch):
        ranks, size = deals.ranks(), len(DECK)
        parts = parts_of(range(len(ranks) // size), largest)
        return (Batch(ranks[part.start * size : part.stop * size]) for part in parts)
    return _batches_from(items_of(deals), largest, check)


def for_each_batch(
    work: Callable[[Batch], _Done],
    deals: Iterable[Any] | Batch,
    largest: int,
    workers: int | None,
    executor: Executor | None,
    check: Callable[[Any], Any] = as_deal,
) -> Generator[_Done, None, None]:
    """What `work` makes of each batch, in order. It reads only a bounded way ahead, so `deals` may be endless."""
    return ordered_map(work, _batches_of(deals, largest, check), worker_count(workers), executor)


def one_by_one(batches: Generator[list[_Done], None, None]) -> Generator[_Done, None, None]:
    with closing(batches):
        for answers in batches:
            yield from answers
