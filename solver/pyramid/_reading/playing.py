"""Plays written moves on a position, and holds them to all that they say."""

import re
from collections.abc import Iterator
from contextlib import nullcontext
from typing import TypeVar

from solver._cards import RANK_LETTERS, Card
from solver._errors import IllegalMoveError, ParseError, SolverError, located
from solver._text.spelling import Spelled
from solver._text.wording import listed, quoted
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.view import View
from solver.pyramid._reading.moves import Named, Written, read_moves, without_suits

_Game = TypeVar("_Game", Position, View)
# What `solver solve` prints above a line of play.
_VERDICT = re.compile(
    r"(?m)^(\S[^:\n]*): (?:winnable|unwinnable|unknown|the target|the \w+ limit|[0-9,]+ (?:point|card)).*$"
)


def _place(position: _Game, card: Card) -> Named:
    spelled = Spelled(*card)
    for number, row in enumerate(position.rows, 1):
        if card in row:
            return Named(spelled, number, row.index(card) + 1)
    return Named(spelled, "stock" if card in position.stock else "waste")


def _in_words(named: Named) -> str:
    where = f"row {named.where}, card {named.column}" if named.column else named.where
    return f"{RANK_LETTERS[named.card.rank]} ({where})"


def _is(card: Card, spelled: Spelled) -> bool:
    return card.rank == spelled.rank and spelled.suit in ("", card.suit)


def _fits(position: _Game, move: Move, written: Written) -> bool:
    if len(move.cards) != len(written.cards):
        return False
    for card, named in zip(move.cards, sorted(written.cards, key=lambda each: each.card), strict=True):
        if not _is(card, named.card):
            return False
        if named.where is not None:
            found = _place(position, card)
            if named.where != found.where or named.column not in (None, found.column):
                return False
    return True


def _resolved(position: _Game, written: Written) -> Move:
    exact = written.exact
    if exact and (not any(named.where is not None for named in written.cards) or exact not in position.legal_moves()):
        return exact
    fitting = [move for move in position.legal_moves() if _fits(position, move, written)]
    if not fitting:
        places = " from those places" * any(named.where is not None for named in written.cards)
        raise IllegalMoveError(f"{written} is illegal: no legal move takes these ranks{places}")
    if len(fitting) > 1:
        example = " + ".join(_in_words(_place(position, card)) for card in fitting[0].cards)
        raise ParseError(f"{written} could be {listed(fitting, 'or')}: add the suits, or the places as in '{example}'")
    return fitting[0]


def _check_tops(position: _Game, written: Written) -> None:
    for pile, said in written.tops.items():
        cards = position.stock if pile == "stock" else position.waste[::-1]
        top = cards[0] if cards else None
        if cards and top is None:
            raise IllegalMoveError(f"the top of the {pile} is unseen: put the cards that have been seen in the table")
        if not (_is(top, said) if top and said else not (top or said)):
            raise IllegalMoveError(f"{top or 'no card'} now tops the {pile}, but the text says {said or 'no card'}")


def _steps(position: _Game, moves: list[Written], numbered: bool) -> Iterator[tuple[Move, _Game]]:
    for number, written in enumerate(moves, 1):
        with located(f"move {number}") if numbered or len(moves) > 1 else nullcontext():
            move = _resolved(position, written)
            position = position.play(move)
            _check_tops(position, written)
        yield move, position


def _line_for(position: _Game, text: str) -> str:
    """Of a whole answer of `solver solve`, the moves for these rules."""
    _, *parts = _VERDICT.split(text)
    lines = dict(zip(parts[::2], parts[1::2], strict=True))
    if len(lines) != len(parts) // 2 or (len(lines) > 1 and str(position.rules) not in lines):
        raise ParseError(f"the text has several lines of play, and not exactly one for {position.rules}")
    return lines.get(str(position.rules), parts[1]) if parts else text


def follow(position: _Game, text: str, *, numbered: bool, any_suits: bool = False) -> Iterator[tuple[Move, _Game]]:
    """Each move with the position after it. Errors give the move's number if there are several, or if `numbered`."""
    if not isinstance(text, str):
        raise ParseError(f"expected a Move or the text of moves, not {quoted(text)}")
    moves = read_moves(_line_for(position, text))
    if any_suits:
        try:
            return iter(list(_steps(position, moves, numbered)))
        except SolverError:
            moves = list(map(without_suits, moves))
    return _steps(position, moves, numbered)


def after_text(position: _Game, text: str) -> _Game:
    steps = list(follow(position, text, numbered=False))
    if not steps:
        raise ParseError(f"there is no move in {quoted(text)}")
    return steps[-1][1]
