"""Short reasons why a game cannot be won."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_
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

# Text, and between it the lists of cards that it names.
Sentence = tuple[str | tuple[Card, ...], ...]


@dataclass(frozen=True)
class Reason:
    """Why a game is lost: these `cards` cannot all go. `str(reason)` is a sentence that says why not.

    They could not even if every other card that the goal needs could also go alone, like a king. The reason is
    `minimal` if it was shown that, without any one of them, the rest could.
    """

    position: Position = field(repr=False)
    cards: tuple[Card, ...]
    minimal: bool
    _sentence: Sentence = field(repr=False)

    def describe(self, name: Callable[[Card], str] = str) -> str:
        """The sentence, with each card written by `name`."""
        return "".join(part if isinstance(part, str) else listed(map(name, part)) for part in self._sentence)

    def __str__(self) -> str:
        return self.describe()

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `solver solve --explain --json` prints them under "reason"."""
        return {"cards": list(map(str, self.cards)), "minimal": self.minimal, "sentence": str(self)}

    def to_svg(self, caption: str = "The marked cards cannot all go") -> str:
        """A picture of the position, with the cards marked."""
        from solver.pyramid._display.picture import table_svg

        return table_svg(self.position.rows, self.position.stock, self.position.waste, caption, marked=self.cards)

    def _repr_svg_(self) -> str:
        return self.to_svg()


def _places_apart(cover_pairs: bool) -> list[int]:
    """For each place of the pyramid, a bit for each other that it can never pair with."""
    apart = [0] * PYRAMID_SIZE
    for upper in range(PYRAMID_SIZE):
        for lower in beneath(upper).difference(COVERS[upper] * cover_pairs):
            apart[upper] |= 1 << lower
            apart[lower] |= 1 << upper
    return apart


APART = _places_apart(False), _places_apart(True)


def too_few_partners(position: Position) -> Reason | None:
    """Looks for the fewest pyramid cards of one rank that have fewer possible partners than they number."""
    deal, apart = position.deal, APART[position.rules.cover_pairs]
    gone = {deal.cards.index(card) for card in position.removed}
    anywhere = [0] * (KING + 1)
    in_pyramid: list[list[int]] = [[] for _ in anywhere]
    for place, rank in enumerate(deal._ranks):
        if place not in gone:
            anywhere[rank] |= 1 << place
            if place < PYRAMID_SIZE:
                in_pyramid[rank].append(place)
    # A rank with as many partners in the stock and the waste as it has cards in the pyramid is never short.
    short = [
        rank
        for rank in range(1, KING)
        if (anywhere[PAIR_SUM - rank] >> PYRAMID_SIZE).bit_count() < len(in_pyramid[rank])
    ]
    for size in range(1, len(SUITS) + 1):
        for rank in short:
            for group in combinations(in_pyramid[rank], size):
                usable = partners = anywhere[PAIR_SUM - rank]
                usable &= ~reduce(and_, map(apart.__getitem__, group))
                if usable.bit_count() < size:
                    return _shortage(position, group, partners, usable)
    return None


def _shortage(position: Position, group: tuple[int, ...], partners: int, usable: int) -> Reason:
    deal = position.deal
    cards = tuple([deal.cards[place] for place in group])
    if usable:
        only = tuple([card for place, card in enumerate(deal.cards) if usable >> place & 1])
        return Reason(
            position,
            cards,
            False,
            (cards, " can pair only with ", only, ": their other partners lie above or beneath them"),
        )
    sides = ["above"] * bool(partners % (1 << group[0])) + ["beneath"] * bool(partners >> group[0])
    which = "all four partners" if partners.bit_count() == len(SUITS) else "all the remaining partners"
    return Reason(position, cards, False, (f"{which} of ", cards, f" lie {listed(sides, 'or')} it"))


@lru_cache
def _with_the_stock_at_hand(rules: Rules) -> Rules:
    return replace(rules, draw=1, passes=None, goal="pyramid")


def quick_reason(
    deal: Deal | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Reason | None:
    """A reason that the pyramid alone gives for a loss, whatever the order of the stock. None if it gives none."""
    position, limits = as_position(deal, rules), Limits(time_limit, memory_limit_mb)
    if reason := too_few_partners(position):
        return reason
    free = position._under(_with_the_stock_at_hand(position.rules))._with(position.removed, 0, None)
    if decide(free, limits).verdict is Verdict.UNWINNABLE:
        cards = tuple(card for row in position.rows for card in row if card)
        return Reason(position, cards, False, ("the pyramid blocks itself, even with every stock card always at hand",))
    return None
