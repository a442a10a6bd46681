"""Moves and their notation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from solver._cards import DECK, Card
from solver._errors import InputError
from solver._text.output import quoted

_CARDS_BY_KIND = {"draw": 0, "recycle": 0, "king": 1, "pair": 2, "hold": 1}
_CARDS = frozenset(DECK)


@dataclass(frozen=True, slots=True)
class Move:
    """One move. `str(move)` is "draw", "recycle", "Kd", "4h+9s" or "hold 5c". A pair has its lower rank first."""

    kind: Literal["draw", "recycle", "king", "pair", "hold"]
    cards: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        if _CARDS_BY_KIND.get(self.kind) != len(self.cards) or not _CARDS.issuperset(self.cards):
            raise InputError(f"there is no move of kind {quoted(self.kind)} with the cards {quoted(self.cards)}")
        object.__setattr__(self, "cards", tuple(sorted(self.cards)))

    @staticmethod
    def parse(text: str) -> "Move":
        """The move that a text names. `Position.play` also takes ranks without suits, where they are clear."""
        from solver.pyramid._game.notation import read_move

        return read_move(text)

    @property
    def is_removal(self) -> bool:
        """Whether it takes cards out of the game."""
        return self.kind in ("king", "pair")

    def to_text(self, name: Callable[[Card], str] = str) -> str:
        """The move's notation, with each card written by `name`."""
        cards = "+".join(map(name, self.cards))
        return cards if self.is_removal else f"{self.kind} {cards}".rstrip()

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


DRAW = Move("draw")
RECYCLE = Move("recycle")


@cache
def removal(*cards: Card) -> Move:
    return Move("king" if len(cards) == 1 else "pair", cards)


@cache
def hold(card: Card) -> Move:
    return Move("hold", (card,))
