"""A deal: the order of the 52 cards."""

from dataclasses import dataclass, field

from solver._cards import DECK, Card
from solver._errors import InputError, quoted
from solver.pyramid._display.picture import table_svg
from solver.pyramid._game.deck import deck_fault
from solver.pyramid._game.layout import PYRAMID_SIZE, ROWS
from solver.pyramid._game.seeds import checked_seed, shuffled
from solver.pyramid._reading import read_one_deal
from solver.pyramid._reading.found import Found

_CARDS = frozenset(DECK)


@dataclass(frozen=True, slots=True)
class Deal:
    """52 `cards`: the pyramid from its apex, each row left to right, then the stock in draw order.

    `seed` is the game number that it came from, if any. Deals with the same cards are equal.
    """

    cards: tuple[Card, ...]
    seed: int | None = field(default=None, init=False, compare=False)
    _ranks: bytes = field(init=False, compare=False)

    def __post_init__(self) -> None:
        cards = tuple(self.cards)
        for card in cards:
            if not isinstance(card, Card) or card not in _CARDS:
                raise InputError(f"{quoted(card)} is not a card; to read a deal from text, use Deal.parse")
        if len(cards) != len(DECK) or len(set(cards)) != len(DECK):
            raise InputError(deck_fault(cards, lambda index: f"card {index + 1}"))
        object.__setattr__(self, "cards", cards)
        object.__setattr__(self, "_ranks", bytes([card.rank for card in cards]))

    @staticmethod
    def from_seed(seed: int) -> "Deal":
        """The deal that PySolFC makes for this game number, 0 to 10**20 - 1."""
        seed = checked_seed(seed)
        return _seeded(shuffled(seed), seed)

    @staticmethod
    def parse(text: str | bytes) -> "Deal":
        """The one deal in a text, written in any usual way. Ranks without suits are given suits in the order cdhs."""
        return deal_from(read_one_deal(text))

    @property
    def rows(self) -> tuple[tuple[Card, ...], ...]:
        """The seven rows of the pyramid, from the apex."""
        return tuple(self.cards[row.start : row.stop] for row in ROWS)

    @property
    def stock(self) -> tuple[Card, ...]:
        """The 24 cards of the stock, in draw order."""
        return self.cards[PYRAMID_SIZE:]

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))

    def __repr__(self) -> str:
        return f"Deal.parse({str(self)!r})" if self.seed is None else f"Deal.from_seed({self.seed})"

    def _repr_svg_(self) -> str:
        return table_svg(self.rows, self.stock, (), "" if self.seed is None else f"Seed {self.seed}")


def _seeded(cards: tuple[Card, ...], seed: int | None) -> Deal:
    deal = Deal(cards)
    object.__setattr__(deal, "seed", seed)
    return deal


def deal_from(found: Found) -> Deal:
    return _seeded(found.cards, found.seed)
