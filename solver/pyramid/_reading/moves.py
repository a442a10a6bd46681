"""Moves as people write them: in our notation, or in words."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from solver._cards import Card
from solver._errors import ParseError
from solver._text.spelling import Spelled, cards_in, plain, read_cards, without_numbering, words_of
from solver._text.wording import quoted
from solver.pyramid._game.layout import PAIR_SUM
from solver.pyramid._game.moves import DRAW, RECYCLE, Move, removal

_PILE = "stock|waste"
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_TOKEN = re.compile(
    rf"""\(\ ?(?:(?P<pile>{_PILE})|row\ ?(?P<row>[0-9])(?:,?\ (?:card|column)\ (?P<column>[0-9]))?)\ ?\)
    | (?P<join>[+&]|\b(?:and|with)\b)
    | \b(?:
        (?P<recycle>turn\ (?:the\ waste\ over|over\ the\ waste)
            | (?:recycle|redeal|reset)(?:\ (?:the\ )?(?:{_PILE}|deck))? | r)
        | (?P<draw>draw|d|flip|turn)(?:\ (?:a|one|the\ next)\ card)?(?:\ from\ (?:the\ )?(?:stock|deck))?
            (?:\ ?[x×*]\ ?(?P<by>[0-9]{{1,2}}) | \ (?P<times>[0-9]{{1,2}})\ times? | \ (?P<often>once|twice|thrice))?
        | (?:so\ that\ )?(?P<top>\S{{1,4}})\ tops\ the\ (?P<topped>{_PILE})
        | (?P<end>to\ the\ end\ of\ the\ stock)
        | (?:from|on|in)\ (?:the\ )?(?:(?P<source>{_PILE})|row\ (?P<source_row>[0-9]))
        | (?P<verb>remove|take|discard|play|pair|match|then)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Here "and" joins no cards.
_NO_JOIN = re.compile(r"\band (?=\S{1,4} tops the|then\b|draw\b|recycle\b|remove\b|pair\b)", re.IGNORECASE)


class Named(NamedTuple):
    """A card of a move, and where it is said to lie: "stock", "waste" or a row's number, and its place in that row."""

    card: Spelled
    where: str | int | None = None
    column: int | None = None


@dataclass
class Written:
    """A move as written. Where suits were left out, only a position can tell which cards are meant."""

    move: Move | None = None
    cards: list[Named] = field(default_factory=list)
    # What is said to top each pile afterwards; None for an empty one.
    tops: dict[str, Spelled | None] = field(default_factory=dict)

    def __str__(self) -> str:
        return str(self.move or "+".join(str(named.card) for named in self.cards))

    @property
    def exact(self) -> Move | None:
        has_suits = self.cards and all(named.card.suit for named in self.cards)
        return removal(*(Card(*named.card) for named in self.cards)) if has_suits else self.move


class _Moves:
    def __init__(self) -> None:
        self.moves: list[Written] = []
        self.joined = False
        # A verb has begun a new move, and no card has come for it yet.
        self.verb: str | None = None

    def fail(self, cause: str) -> ParseError:
        return ParseError(f"move {max(len(self.moves) + (not self.joined), 1)}: {cause}")

    def close(self) -> None:
        if self.joined:
            raise self.fail("a '+' needs a card on each side")
        if self.verb and self.verb.lower() not in ("then", "play"):
            raise self.fail(f"{quoted(self.verb)} needs a card after it")

    def add_cards(self, text: str) -> None:
        for word in (word for word in words_of(text) if word.lower() != "the"):
            cards = cards_in(word)
            if cards is None:
                raise self.fail(
                    f"cannot read {quoted(word)}; a move is draw, recycle, a king such as Kd, or a pair such as 4h+9s"
                )
            for card in cards:
                last = self.moves[-1].cards if self.moves and not self.verb else []
                if self.joined and len(last) != 1:
                    raise self.fail("a move takes one or two cards" if last else "a '+' needs a card on each side")
                if self.joined or [PAIR_SUM - card.rank] == [named.card.rank for named in last]:
                    last.append(Named(card))
                else:
                    self.moves.append(Written(cards=[Named(card)]))
                self.joined, self.verb = False, None

    def add(self, token: re.Match[str]) -> None:
        self.close()
        last = self.moves[-1] if self.moves else None
        if token["join"]:
            self.joined = True
        elif token["verb"]:
            self.verb = token["verb"]
        elif token["draw"] or token["recycle"]:
            times = int(token["by"] or token["times"] or _TIMES.get((token["often"] or "").lower(), 1))
            self.moves += [Written(DRAW if token["draw"] else RECYCLE) for _ in range(times)]
        elif last and token["end"]:
            last.tops["stock"] = None
        elif last and token["top"] and len(cards := cards_in(token["top"]) or []) == 1:
            last.tops[token["topped"].lower()] = cards[0]
        elif last and last.cards and not token["top"] and last.cards[-1].where is None:
            row, column = token["row"] or token["source_row"], token["column"]
            where = int(row) if row else (token["pile"] or token["source"]).lower()
            last.cards[-1] = last.cards[-1]._replace(where=where, column=int(column) if column else None)
        else:
            raise self.fail(f"cannot tell what {quoted(token[0])} is about")


def read_moves(text: str) -> list[Written]:
    """Two cards are a pair if a "+" joins them, or if they are neighbours that add up to 13."""
    text = _NO_JOIN.sub("", " ".join(without_numbering(plain(text)).split()))
    found, start = _Moves(), 0
    for token in _TOKEN.finditer(text):
        found.add_cards(text[start : token.start()])
        found.add(token)
        start = token.end()
    found.add_cards(text[start:])
    found.close()
    return found.moves


def without_suits(written: Written) -> Written:
    cards = [named._replace(card=named.card._replace(suit="")) for named in written.cards]
    return replace(
        written, cards=cards, tops={pile: top and top._replace(suit="") for pile, top in written.tops.items()}
    )


def read_move(text: str) -> Move:
    moves = read_moves(text) if isinstance(text, str) else []
    if len(moves) != 1:
        raise ParseError(f"{quoted(text)} is not one move")
    if moves[0].exact is None:
        raise ParseError(f"the move {quoted(text)} needs its suits")
    return moves[0].exact


def read_removed(text: str) -> list[Card]:
    cards = read_cards(text, "removed")
    for card in cards:
        if not card.suit:
            raise ParseError(f"removed: {card} is not a card with a rank and a suit")
    return [Card(*card) for card in cards]
