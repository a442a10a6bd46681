"""Runs the searches over ranges of seeds, with no Deal and no Result for each."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from solver import _ext
from solver._cards import DECK
from solver._limits import Limits
from solver._seeds import FIRST_TWISTED_SEED, UNSHUFFLED
from solver.pyramid._game.deck import TO_RANKS
from solver.pyramid._game.level import Level
from solver.pyramid._grading.levels import measure
from solver.pyramid._search.native import Search

if TYPE_CHECKING:
    from solver.pyramid._search.native import Answer

_RANKS = UNSHUFFLED.translate(TO_RANKS)


def dealt(seeds: range, decks: bytes = _RANKS) -> bytes:
    """The deals end to end: as ranks, or as codes if `decks` is UNSHUFFLED."""
    return _ext.dealing.deal_many(seeds, FIRST_TWISTED_SEED, decks)


def _ranks_at(deals: bytes, index: int) -> bytes:
    return deals[index * len(DECK) : (index + 1) * len(DECK)]


def levels_of(deals: bytes, answers: "Sequence[Answer]", search: Search, limits: Limits) -> Iterator[Level]:
    lost = Level.UNWINNABLE
    for index, answer in enumerate(answers):
        if answer.won or answer.limit:
            yield measure(_ranks_at(deals, index), answer, search, limits).level
        else:
            yield lost


def scores_of(deals: bytes, search: Search, limits: Limits) -> Iterator[int | None]:
    for index in range(len(deals) // len(DECK)):
        found = search.best_score(_ranks_at(deals, index), limits)
        yield None if found["limit"] else found["cards_left"]


def chunks(seeds: range, largest: int) -> Iterator[range]:
    """Small ones at first, so that a short run still spreads over the workers and answers soon."""
    size = 16
    while seeds:
        yield seeds[:size]
        seeds, size = seeds[size:], min(size + size // 4, largest)
