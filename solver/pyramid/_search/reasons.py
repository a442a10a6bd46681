"""Short reasons why a game cannot be won."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from solver._cards import KING, SUITS, Card
from solver._limits import Limits
from solver._text.wording import listed
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.layout import COVERS, PAIR_SUM, PYRAMID_SIZE, beneath
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.result import Verdict
from solver.pyramid._search.verdict import decide

_BENEATH = [beneath(place) for place in range(PYRAMID_SIZE)]


@dataclass(frozen=True)
class Reason:
    """Why a game is lost: these `cards` cannot all go. `str(reason)` is a sentence that says why not."""

    cards: tuple[Card, ...]
    # Text, and between it the lists of cards that it names.
    _sentence: tuple[str | tuple[Card, ...], ...] = field(repr=False)

    def describe(self, name: Callable[[Card], str] = str) -> str:
        """The sentence, with each card written by `name`."""
        return "".join(part if isinstance(part, str) else listed(map(name, part)) for part in self._sentence)

    def __str__(self) -> str:
        return self.describe()

    def to_dict(self) -> dict[str, Any]:
        """Plain values."""
        return {"cards": list(map(str, self.cards)), "sentence": str(self)}


def _may_pair(one: int, other: int, rules: Rules) -> bool:
    upper, lower = sorted((one, other))
    return lower >= PYRAMID_SIZE or lower not in _BENEATH[upper] or (rules.cover_pairs and lower in COVERS[upper])


def _too_few_partners(position: Position) -> Reason | None:
    """Looks for the fewest pyramid cards of one rank that have fewer possible partners than they number."""
    deal = position.deal.cards
    places: dict[int, list[int]] = {rank: [] for rank in range(1, KING)}
    for place, card in enumerate(deal):
        if card.rank != KING and card not in position.removed:
            places[card.rank].append(place)
    for size in range(1, len(SUITS) + 1):
        for rank in places:
            for group in combinations([place for place in places[rank] if place < PYRAMID_SIZE], size):
                partners = places[PAIR_SUM - rank]
                usable = [other for other in partners if any(_may_pair(each, other, position.rules) for each in group)]
                if len(usable) >= size:
                    continue
                cards, only = (tuple(deal[place] for place in each) for each in (group, usable))
                if only:
                    why = ": their other partners lie above or beneath them"
                    return Reason(cards, (cards, " can pair only with ", only, why))
                sides = sorted({"above" if partner < group[0] else "beneath" for partner in partners})
                which = "all four partners" if len(partners) == len(SUITS) else "all the remaining partners"
                return Reason(cards, (f"{which} of ", cards, f" lie {listed(sides, 'or')} it"))
    return None


def quick_reason(
    deal: Deal | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Reason | None:
    """A reason that the pyramid alone gives for a loss, whatever the order of the stock. None if it gives none."""
    position, limits = as_position(deal, rules), Limits(time_limit, memory_limit_mb)
    if reason := _too_few_partners(position):
        return reason
    free = replace(position.rules, draw=1, passes=None, goal="pyramid")
    if decide(Position(position.deal, free, position.removed, 0, None), limits).verdict is Verdict.UNWINNABLE:
        cards = tuple(card for row in position.rows for card in row if card)
        return Reason(cards, ("the pyramid blocks itself, even with every stock card always at hand",))
    return None
