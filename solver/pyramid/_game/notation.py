"""Moves as people write them, in our notation or in words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from solver._cards import Card
from solver._errors import ParseError
from solver._limits import NO_LIMITS_GIVEN, Limits
from solver._text.output import quoted
from solver._text.spelling import Spelled, cards_in, plain, read_cards, without_numbering, words_of
from solver.pyramid._game.layout import PAIR_SUM
from solver.pyramid._game.moves import DRAW, RECYCLE, Move, hold, removal
from solver.pyramid._game.spread import UNLESS_AUTO_DEALT

_PILE = "stock|waste"
_LONGEST_REAL_GAME = 1000
_Item = TypeVar("_Item")
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_TOKEN = re.compile(
    rf"""\(\ ?(?:(?P<pile>{_PILE}|waste\ [1-3]|cell)
        | row\ ?(?P<row>[0-9]{{1,2}})(?:,?\ (?:card|column)\ (?P<column>[0-9]{{1,2}}))?)\ ?\)
    | (?P<places>\[\ ?(?:[0-9]{{1,9}}(?:\ ?,\ ?[0-9]{{1,9}})*+\ ?)?\])
    | (?P<join>[+&]|\b(?:and|with)\b)
    | \b(?:
        (?P<recycle>turn\ (?:the\ wastes?\ over|over\ the\ wastes?)
            | (?:recycle|redeal|reset)(?:\ (?:the\ )?(?:{_PILE}|deck))? | r)
        | (?P<draw>draw|d|flip|turn)(?:\ (?:a|one|the\ next)\ card)?(?:\ from\ (?:the\ )?(?:stock|deck))?
            (?:\ ?[x×*]\ ?(?P<by>[0-9]{{1,2}}) | \ (?P<times>[0-9]{{1,2}})\ times? | \ (?P<often>once|twice|thrice))?
            (?:,\ {re.escape(UNLESS_AUTO_DEALT)})?
        | (?:so\ that\ )?(?P<top>\S{{1,4}})\ tops\ (?:the\ (?P<topped>{_PILE})|(?P<numbered>waste\ [1-3]))
        | (?P<end>to\ the\ end\ of\ the\ stock)
        | (?P<into>(?:in|into|to)\ the\ cell)
        | (?:from|on|in)\ (?:the\ )?(?:(?P<source>{_PILE}|cell)|row\ (?P<source_row>[0-9]{{1,2}}))
        | (?P<verb>hold|remove|take|discard|play|pair|match|then)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Here "and" joins no cards.
_NO_JOIN = re.compile(
    r"\band (?=\S{1,4} tops (?:the|waste)|then\b|hold\b|draw\b|recycle\b|remove\b|pair\b)", re.IGNORECASE
)


class Named(NamedTuple):
    """A card of a move, and where it is said to lie: a pile's name or a row's number, and its place in that row."""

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
    is_hold: bool = False
    # For a move that is given as the indices of its cards in the deal.
    places: list[int] | None = None

    def __str__(self) -> str:
        if self.places is not None:
            return str(self.places)
        text = str(self.move or "+".join(str(named.card) for named in self.cards))
        return f"hold {text}" if self.is_hold else text

    @property
    def exact(self) -> Move | None:
        has_suits = self.cards and all(named.card.suit for named in self.cards)
        return (
            (hold if self.is_hold else removal)(*(Card(*named.card) for named in self.cards))
            if has_suits
            else self.move
        )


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
                last = self.moves[-1].cards if self.moves and not (self.verb or self.moves[-1].is_hold) else []
                if self.joined and len(last) != 1:
                    raise self.fail("a move takes one or two cards" if last else "a '+' needs a card on each side")
                if self.joined or [PAIR_SUM - card.rank] == [named.card.rank for named in last]:
                    last.append(Named(card))
                else:
                    self.moves.append(Written(cards=[Named(card)], is_hold=(self.verb or "").lower() == "hold"))
                self.joined, self.verb = False, None

    def add(self, token: re.Match[str]) -> None:
        self.close()
        last = self.moves[-1] if self.moves else None
        if token["join"]:
            self.joined = True
        elif token["places"]:
            self.moves.append(Written(places=list(map(int, re.findall("[0-9]+", token["places"])))))
        elif token["verb"]:
            self.verb = token["verb"]
        elif token["draw"] or token["recycle"]:
            times = int(token["by"] or token["times"] or _TIMES.get((token["often"] or "").lower(), 1))
            move = DRAW if token["draw"] else RECYCLE
            # Only the last may be told what tops a pile after it, so the others can be one object.
            if times:
                self.moves += [Written(move)] * (times - 1) + [Written(move)]
        elif last and token["end"]:
            last.tops["stock"] = None
        elif last and token["top"] and len(cards := cards_in(token["top"]) or []) == 1:
            last.tops[(token["topped"] or token["numbered"]).lower()] = cards[0]
        elif last and last.is_hold and token["into"]:
            pass
        elif last and last.cards and not (token["top"] or token["into"]) and last.cards[-1].where is None:
            row, column = token["row"] or token["source_row"], token["column"]
            where = int(row) if row else (token["pile"] or token["source"]).lower()
            last.cards[-1] = last.cards[-1]._replace(where=where, column=int(column) if column else None)
        else:
            raise self.fail(f"cannot tell what {quoted(token[0])} is about")


def within_the_time(moves: Iterable[_Item], limits: Limits) -> Iterator[_Item]:
    """Raises LimitError once the time is up, but never within the length of a real game, which is always checked."""
    for number, move in enumerate(moves):
        if number >= _LONGEST_REAL_GAME:
            limits.check_time()
        yield move


def read_moves(text: str, limits: Limits = NO_LIMITS_GIVEN) -> list[Written]:
    """Two cards are a pair if a "+" joins them, or if they are neighbours that add up to 13."""
    text = _NO_JOIN.sub("", " ".join(without_numbering(plain(text)).split()))
    if text.replace(" ", "") == "[]":
        return []  # an empty list of moves, and not the places of one draw
    found, start = _Moves(), 0
    for token in within_the_time(_TOKEN.finditer(text), limits):
        found.add_cards(text[start : token.start()])
        found.add(token)
        start = token.end()
    found.add_cards(text[start:])
    found.close()
    return found.moves


def moves_text(value: object) -> str:
    """The moves of a record as text. In a list, each move is a text, a list of cards or a list of places."""
    if not isinstance(value, list):
        return str(value).strip()
    for number, move in enumerate(value, 1):
        if move != [] and not words_of(str(move)):
            raise ParseError(f"move {number}: cannot read {quoted(move)} as a move")
    text = " ".join(map(str, value))
    return f"[{text}]" if text == "[]" else text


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
