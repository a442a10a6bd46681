"""A deal: the order of the 52 cards."""

from collections.abc import Callable
from dataclasses import dataclass, field

from solver._cards import DECK, Card
from solver._errors import InputError
from solver._text.wording import quoted
from solver.pyramid._game.deck import deck_fault
from solver.pyramid._game.layout import PYRAMID_SIZE, ROWS
from solver.pyramid._game.seeds import checked_name, shuffled

_CARDS = frozenset(DECK)


@dataclass(frozen=True, slots=True)
class Deal:
    """52 `cards`: the pyramid from its apex, each row left to right, then the stock in draw order.

    `seed` is the game number that it came from, if any: a text for the ms numbers from 32000 on.
    Deals with the same cards are equal.
    """

    cards: tuple[Card, ...]
    seed: int | str | None = field(default=None, init=False, compare=False)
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
    def from_seed(seed: int | str) -> "Deal":
        """The deal that PySolFC makes for this game number, 0 to 10**20 - 1, or for a name such as "ms40000"."""
        seed = checked_name(seed)
        return seeded(shuffled(seed), seed)

    @staticmethod
    def parse(text: str | bytes, *, stock_top_last: bool = False, diagonals: bool = False) -> "Deal":
        """The one deal in a text, written in any usual way. Ranks without suits are given suits in the order cdhs.

        `read_deal` explains the two options, and also gives any notes on the reading.
        """
        from solver.pyramid._reading.entries import read_start

        return read_start(text, stock_top_last, diagonals)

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
        return f"Deal.parse({str(self)!r})" if self.seed is None else f"Deal.from_seed({self.seed!r})"

    def to_text(self, name: Callable[[Card], str] = str, width: int = 2) -> str:
        """The pyramid and the stock, on several lines. `name` writes each card, in `width` columns."""
        from solver.pyramid._display.text import deal_text

        return deal_text(self, name, width)

    def to_svg(self, caption: str | None = None) -> str:
        """A picture of the deal."""
        from solver.pyramid._display.picture import table_svg

        usual = "" if self.seed is None else f"Seed {self.seed}"
        return table_svg(self.rows, self.stock, (), usual if caption is None else caption)

    def _repr_svg_(self) -> str:
        return self.to_svg()


def seeded(cards: tuple[Card, ...], seed: int | str | None) -> Deal:
    deal = Deal(cards)
    object.__setattr__(deal, "seed", seed)
    return deal


def as_deal(deal: Deal) -> Deal:
    if isinstance(deal, Deal):
        return deal
    if hasattr(deal, "unseen"):
        raise InputError(
            "this needs every card, and a View hides some: use advise, or its `position` once all are seen"
        )
    raise InputError(f"expected a Deal, from Deal.from_seed or Deal.parse, not {quoted(deal)}")
