"""A deal: the order of the 52 cards."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from solver._cards import DECK, Card
from solver._errors import InputError
from solver._seeds import Seed, checked_name, shuffled
from solver._text.output import quoted
from solver.pyramid._game.deck import CODES, TO_RANKS, as_codes, as_text, deck_fault
from solver.pyramid._game.layout import PYRAMID, PYRAMID_SIZE, ROWS
from solver.pyramid._game.moves import Move
from solver.pyramid._game.text import pile_lines, row_lines


class _Packed:
    """A deal's cards as 52 codes and as 52 ranks. They are no fields, so `dataclasses.asdict` does not show them."""

    __slots__ = ("codes", "ranks")
    codes: bytes
    ranks: bytes


@dataclass(frozen=True, slots=True, eq=False)
class Deal(_Packed):
    """52 `cards`: the pyramid from its apex, each row left to right, then the stock in draw order.

    On another table they fill its layout in the same way, and the rest are the stock. `rows`, `stock` and the pictures
    here are always those of the standard table: `Position.start` lays a deal out under any rules.

    `seed` is the game number that it came from, if any: a text for the ms numbers from 32000 on.
    Deals with the same cards are equal.
    """

    cards: tuple[Card, ...]
    seed: int | str | None = field(default=None, init=False, compare=False)

    def __post_init__(self) -> None:
        cards = tuple(self.cards)
        for card in cards:
            if not isinstance(card, Card) or card not in CODES:
                raise InputError(f"{quoted(card)} is not a card; to read a deal from text, use Deal.parse")
        if len(cards) != len(DECK) or len(set(cards)) != len(DECK):
            raise InputError(deck_fault(cards, lambda index: f"card {index + 1}"))
        object.__setattr__(self, "cards", cards)
        _fill(self, as_codes(cards), None)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            # Making the cards takes longer than many a search, so it waits until someone asks.
            if name != "cards":
                raise AttributeError(f"'Deal' object has no attribute {name!r}")
            object.__setattr__(self, "cards", tuple(map(DECK.__getitem__, self.codes)))
            return self.cards

    def __reduce__(self) -> tuple[object, ...]:
        return deal_of, (self.codes, self.seed)

    def __eq__(self, other: object) -> bool:
        return self.codes == other.codes if isinstance(other, Deal) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.codes)

    @staticmethod
    def from_seed(seed: int | str) -> "Deal":
        """The deal that PySolFC makes for this game number, 0 to 10**20 - 1, or for a name such as "ms40000"."""
        seed = checked_name(seed)
        return deal_of(shuffled(seed), seed)

    @staticmethod
    def parse(text: str | bytes, *, stock_top_last: bool = False, diagonals: bool = False) -> "Deal":
        """The one deal in a text, written in any usual way. Ranks without suits are given suits in the order cdhs.

        `read_deal` explains the two options, and also gives any notes on the reading.
        """
        from solver.pyramid._reading.files import read_start

        return read_start(text, stock_top_last, diagonals)

    @property
    def rows(self) -> tuple[tuple[Card, ...], ...]:
        """The seven rows of the pyramid, from the apex."""
        return tuple(self.cards[row.start : row.stop] for row in ROWS)

    @property
    def stock(self) -> tuple[Card, ...]:
        """The 24 cards of the stock, in draw order."""
        return self.cards[PYRAMID_SIZE:]

    def places_of(self, move: Move) -> list[int]:
        return list(map(self.cards.index, move.cards))

    def __str__(self) -> str:
        return as_text(self.codes)

    def __repr__(self) -> str:
        return f"Deal.parse({str(self)!r})" if self.seed is None else f"Deal.from_seed({self.seed!r})"

    def to_text(self, name: Callable[[Card], str] = str, width: int = 2) -> str:
        """The pyramid and the stock, on several lines. `name` writes each card, in `width` columns."""
        rows = row_lines(PYRAMID, self.cards[:PYRAMID_SIZE], name, width)
        return "\n".join([*rows, *pile_lines("Stock:", self.stock, name)])

    def to_svg(self, caption: str | None = None) -> str:
        """A picture of the deal."""
        from solver.pyramid._display.svg import table_svg

        usual = "" if self.seed is None else f"Seed {self.seed}"
        return table_svg(PYRAMID, self.rows, {"stock": self.stock, "waste": ()}, usual if caption is None else caption)

    def _repr_svg_(self) -> str:
        return self.to_svg()


# A frozen class is quickest to fill through its slots.
_set_codes, _set_ranks, _set_seed = (getattr(Deal, name).__set__ for name in ("codes", "ranks", "seed"))


def _fill(deal: Deal, codes: bytes, seed: int | str | None) -> Deal:
    _set_codes(deal, codes)
    _set_ranks(deal, codes.translate(TO_RANKS))
    _set_seed(deal, seed)
    return deal


def deal_of(codes: bytes, seed: int | str | None = None) -> Deal:
    """For codes that are known to be one of each."""
    return _fill(object.__new__(Deal), codes, seed)


def as_deal(deal: Deal | Seed) -> Deal:
    if isinstance(deal, Deal):
        return deal
    if hasattr(deal, "unseen"):
        raise InputError(
            "this needs every card, and a View hides some: use advise, or its `position` once all are seen"
        )
    if hasattr(deal, "__index__") or (isinstance(deal, str) and deal.lower().lstrip("#").startswith("ms")):
        return Deal.from_seed(deal)
    raise InputError(f"expected a Deal, such as Deal.parse gives, or a seed as a number, not {quoted(deal)}")
