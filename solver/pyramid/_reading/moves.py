"""Moves as people write them."""

import re
from collections.abc import Iterator
from contextlib import nullcontext

from solver._cards import Card
from solver._errors import IllegalMoveError, ParseError, located
from solver._text.spelling import Spelled, cards_in, plain, read_cards, without_numbering, words_of
from solver._text.wording import listed, quoted
from solver.pyramid._game.layout import PAIR_SUM
from solver.pyramid._game.moves import DRAW, RECYCLE, Move, removal
from solver.pyramid._game.position import Position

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


def read_move(text: str) -> Move:
    moves = read_moves(text) if isinstance(text, str) else []
    if len(moves) != 1:
        raise ParseError(f"{quoted(text)} is not one move")
    if not isinstance(moves[0], Move):
        raise ParseError(f"the move {quoted(text)} needs its suits")
    return moves[0]


def _fits(move: Move, written: tuple[Spelled, ...]) -> bool:
    return len(move.cards) == len(written) and all(
        card.rank == spelled.rank and spelled.suit in ("", card.suit)
        for card, spelled in zip(move.cards, sorted(written), strict=True)
    )


def resolve(position: Position, written: WrittenMove) -> Move:
    """The move that is meant, where suits were left out."""
    if isinstance(written, Move):
        return written
    text = "+".join(map(str, written))
    fitting = [move for move in position.legal_moves() if _fits(move, written)]
    if not fitting:
        raise IllegalMoveError(f"{text} is illegal: no legal move takes these ranks")
    if len(fitting) > 1:
        raise ParseError(f"{text} could be {listed(fitting, 'or')}: add the suits")
    return fitting[0]


def follow(position: Position, text: str, *, numbered: bool) -> Iterator[tuple[Move, Position]]:
    """Each move with the position after it. Errors give the move's number if there are several, or if `numbered`."""
    if not isinstance(text, str):
        raise ParseError(f"expected a Move or the text of moves, not {quoted(text)}")
    written = read_moves(text)

    def steps(position: Position) -> Iterator[tuple[Move, Position]]:
        for number, each in enumerate(written, 1):
            with located(f"move {number}") if numbered or len(written) > 1 else nullcontext():
                move = resolve(position, each)
                position = position.play(move)
            yield move, position

    return steps(position)


def after_text(position: Position, text: str) -> Position:
    steps = list(follow(position, text, numbered=False))
    if not steps:
        raise ParseError(f"there is no move in {quoted(text)}")
    return steps[-1][1]


def read_removed(text: str) -> list[Card]:
    cards = read_cards(text, "removed")
    for card in cards:
        if not card.suit:
            raise ParseError(f"removed: {card} is not a card with a rank and a suit")
    return [Card(*card) for card in cards]
