"""Moves and their notation."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from solver._cards import DECK, Card
from solver._errors import InputError, ParseError, quoted
from solver._text.spelling import Spelled, cards_in, plain, without_numbering, words_of
from solver.pyramid._game.layout import PAIR_SUM

_CARDS_BY_KIND = {"draw": 0, "recycle": 0, "king": 1, "pair": 2}
_CARDS = frozenset(DECK)


@dataclass(frozen=True, slots=True)
class Move:
    """One move. `str(move)` is "draw", "recycle", "Kd" or "4h+9s"; a pair's `cards` have the lower rank first."""

    kind: Literal["draw", "recycle", "king", "pair"]
    cards: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        if _CARDS_BY_KIND.get(self.kind) != len(self.cards) or not _CARDS.issuperset(self.cards):
            raise InputError(f"there is no move of kind {quoted(self.kind)} with the cards {quoted(self.cards)}")
        object.__setattr__(self, "cards", tuple(sorted(self.cards)))

    @staticmethod
    def parse(text: str) -> "Move":
        """The move that a text names. `Position.play` also takes ranks without suits, where they are clear."""
        move = read_move(text)
        if not isinstance(move, Move):
            raise ParseError(f"the move {quoted(text)} needs its suits")
        return move

    def __str__(self) -> str:
        return "+".join(map(str, self.cards)) or self.kind

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


DRAW = Move("draw")
RECYCLE = Move("recycle")


@cache
def removal(*cards: Card) -> Move:
    return Move("king" if len(cards) == 1 else "pair", cards)


# A move as written. Where suits were left out, only a position can tell which cards are meant.
WrittenMove = Move | tuple[Spelled, ...]

_WORDS = {"draw": DRAW, "d": DRAW, "recycle": RECYCLE, "redeal": RECYCLE, "r": RECYCLE}
_REPEATED_DRAW = re.compile(r"\bdraw\s*[x×*]\s*([0-9]{1,2})\b", re.IGNORECASE)
_JOIN = re.compile(r"[+&]|\band\b|\bwith\b", re.IGNORECASE)


def _written(cards: list[Spelled], number: int) -> WrittenMove:
    if len(cards) > 2:
        raise ParseError(f"move {number}: a move takes one or two cards, not {'+'.join(map(str, cards))}")
    return removal(*(Card(*card) for card in cards)) if all(card.suit for card in cards) else tuple(cards)


def read_moves(text: str) -> list[WrittenMove]:
    """Reads a list of moves. Two cards are a pair if a "+" joins them, or if they are neighbours that add up to 13."""
    text = without_numbering(plain(text))
    text = _REPEATED_DRAW.sub(lambda found: " draw " * int(found[1]), text)
    moves: list[Move | list[Spelled]] = []
    for part_number, part in enumerate(_JOIN.split(text)):
        joined = part_number > 0
        for word in words_of(part):
            if word.lower() in _WORDS and not joined:
                moves.append(_WORDS[word.lower()])
                continue
            cards = cards_in(word)
            if cards is None:
                raise ParseError(
                    f"move {len(moves) + (not joined)}: cannot read {quoted(word)}; "
                    "a move is draw, recycle, a king such as Kd, or a pair such as 4h+9s"
                )
            for card in cards:
                last = moves[-1] if moves else None
                if isinstance(last, list) and (joined or [PAIR_SUM - card.rank] == [other.rank for other in last]):
                    last.append(card)
                elif joined:
                    break
                else:
                    moves.append([card])
                joined = False
        if joined:
            raise ParseError(f"move {max(len(moves), 1)}: a '+' needs a card on each side")
    return [move if isinstance(move, Move) else _written(move, number) for number, move in enumerate(moves, 1)]


def read_move(text: str) -> WrittenMove:
    moves = read_moves(text) if isinstance(text, str) else []
    if len(moves) != 1:
        raise ParseError(f"{quoted(text)} is not one move")
    return moves[0]
