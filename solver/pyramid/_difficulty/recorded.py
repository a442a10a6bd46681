"""The recorded results of a deal beside its predicted chance, and a chart of many."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from solver._text.chart import PERCENTS, chart, dot, line, numbered_dot
from solver.pyramid._game.deal import Deal

_MOST_NUMBERED = 20


class Recorded(NamedTuple):
    """A deal's `attempts` and `wins`, and the `chance` that a fit which left the deal out gave it.

    It has its `layout` where the results have several.
    """

    deal: Deal
    attempts: int
    wins: int
    chance: float
    is_winnable: bool
    name: str | None = None
    layout: str | None = None

    @property
    def share(self) -> float:
        """The share of the attempts that won."""
        return self.wins / self.attempts

    @property
    def distance(self) -> float:
        """How far the chance is from that share."""
        return abs(self.chance - self.share)

    @property
    def label(self) -> str:
        """Its name or its seed, or else its first cards."""
        seed = "" if self.deal.seed is None else f"seed {self.deal.seed}"
        return f"{self.name} ({seed})" if self.name and seed else self.name or seed or f"{str(self.deal)[:11]} ..."

    def __str__(self) -> str:
        won = f"{self.label}: won {self.wins:,} of {self.attempts:,}"
        if self.is_winnable:
            return f"{won} ({self.share:.0%}), where {self.chance:.0%} was expected"
        return f"{won}, but it cannot be won, so the rules or the order of the stock are wrong"

    def to_dict(self) -> dict[str, Any]:
        """Plain values."""
        return self._asdict() | {"seed": self.deal.seed, "deal": str(self.deal)}


def _dots(results: Sequence[Recorded], surprises: Sequence[Recorded]) -> Iterator[str]:
    yield line((0, 0), (1, 1), "even")
    usual = sum(each.attempts for each in results) / max(len(results), 1)
    for each in results:
        radius, is_odd = min(max(2.5 * math.sqrt(each.attempts / usual), 1.2), 6), each.wins and not each.is_winnable
        yield dot((each.chance, each.share), radius, "odd" if is_odd else "deal", str(each))
    for number, each in enumerate(surprises[:_MOST_NUMBERED], 1):
        yield numbered_dot((each.chance, each.share), number, str(each))


def chart_of(results: Sequence[Recorded], surprises: Sequence[Recorded]) -> Iterator[str]:
    return chart(("predicted wins", "recorded wins"), PERCENTS, PERCENTS, _dots(results, surprises))
