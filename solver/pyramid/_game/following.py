"""Plays the moves of a text, with a check of all that they say about the table."""

import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import TypeVar

from solver._cards import RANK_LETTERS, Card
from solver._errors import IllegalMoveError, InputError, ParseError, located
from solver._limits import NO_LIMITS_GIVEN, Limits
from solver._text.output import listed, quoted
from solver._text.spelling import Spelled
from solver.pyramid._game.moves import Move
from solver.pyramid._game.notation import Named, Written, read_moves, within_the_time, without_suits
from solver.pyramid._game.spread import Spread

_Game = TypeVar("_Game", bound=Spread)
# What `solver solve` prints above a line of play.
_VERDICT = re.compile(
    r"(?m)^(\S[^:\n]*): (?:winnable|unwinnable|unknown|the target|the \w+ limit|[0-9,]+ (?:point|card)).*$"
)


def _place(position: _Game, card: Card) -> Named:
    part, number = position.locate(card) or (None, None)
    return Named(Spelled(*card), part, number if isinstance(part, int) else None)


def _in_words(named: Named) -> str:
    where = f"row {named.where}, card {named.column}" if named.column else named.where
    return f"{RANK_LETTERS[named.card.rank]} ({where})"


def _is(card: Card, spelled: Spelled) -> bool:
    return card.rank == spelled.rank and spelled.suit in ("", card.suit)


def _fits(position: _Game, move: Move, written: Written) -> bool:
    if len(move.cards) != len(written.cards) or written.is_hold == move.is_removal:
        return False
    for card, named in zip(move.cards, sorted(written.cards, key=lambda each: each.card), strict=True):
        if not _is(card, named.card):
            return False
        if named.where is not None:
            found = _place(position, card)
            # "waste" alone is any of several.
            if named.where not in (found.where, str(found.where).partition(" ")[0]) or named.column not in (
                None,
                found.column,
            ):
                return False
    return True


def _resolved(position: _Game, written: Written) -> Move:
    if written.places is not None:
        return position.move_at(written.places)
    exact = written.exact
    if exact and (not any(named.where is not None for named in written.cards) or exact not in position.legal_moves()):
        return exact
    fitting = [move for move in position.legal_moves() if _fits(position, move, written)]
    if not fitting:
        places = " from those places" if any(named.where is not None for named in written.cards) else ""
        raise IllegalMoveError(f"{written} is illegal: no legal move takes these ranks{places}")
    if len(fitting) > 1:
        example = " + ".join(_in_words(_place(position, card)) for card in fitting[0].cards)
        raise ParseError(f"{written} could be {listed(fitting, 'or')}: add the suits, or the places as in '{example}'")
    return fitting[0]


def _check_tops(position: _Game, written: Written) -> None:
    for pile, said in written.tops.items():
        if (cards := position.named_piles.get(pile)) is None:
            raise IllegalMoveError(f"this table has no pile called '{pile}': it has {listed(position.named_piles)}")
        top = cards[0] if cards else None
        if cards and top is None:
            raise IllegalMoveError(f"the top of the {pile} is unseen: put the cards that have been seen in the table")
        if not (_is(top, said) if top and said else not (top or said)):
            raise IllegalMoveError(f"{top or 'no card'} now tops the {pile}, but the text says {said or 'no card'}")


def _steps(
    position: _Game, moves: list[Written], numbered: bool, play: Callable[[_Game, Move], _Game] | None
) -> Iterator[tuple[Move, _Game]]:
    for number, written in enumerate(moves, 1):
        with located(f"move {number}") if numbered or len(moves) > 1 else nullcontext():
            move = _resolved(position, written)
            position = play(position, move) if play else position.play(move)
            _check_tops(position, written)
        yield move, position


def _line_for(position: _Game, text: str) -> str:
    """Of a whole answer of `solver solve`, the moves for these rules."""
    _, *parts = _VERDICT.split(text)
    lines = dict(zip(parts[::2], parts[1::2], strict=True))
    # Custom rules may be named in full, or by the nearest preset.
    own = [lines[name] for name in {str(position.rules), position.rules.label} if name in lines]
    if len(lines) != len(parts) // 2 or (len(lines) > 1 and len(own) != 1):
        raise ParseError(f"the text has several lines of play, and not exactly one for {position.rules.label}")
    return (own or parts[1:] or [text])[0]


def follow(
    position: _Game,
    text: str,
    *,
    numbered: bool,
    any_suits: bool = False,
    limits: Limits = NO_LIMITS_GIVEN,
    play: Callable[[_Game, Move], _Game] | None = None,
) -> Iterator[tuple[Move, _Game]]:
    """Each move with the position after it. Errors give the move's number if there are several, or if `numbered`.

    `play` makes each move, if more must happen then.
    """
    if not isinstance(text, str):
        raise ParseError(f"expected a Move or the text of moves, not {quoted(text)}")
    moves = read_moves(_line_for(position, text), limits)
    if any_suits:
        try:
            return iter(list(within_the_time(_steps(position, moves, numbered, play), limits)))
        except (InputError, IllegalMoveError):
            moves = list(map(without_suits, within_the_time(moves, limits)))
    return within_the_time(_steps(position, moves, numbered, play), limits)


def after_text(position: _Game, text: str) -> _Game:
    steps = list(follow(position, text, numbered=False))
    if not steps:
        raise ParseError(f"there is no move in {quoted(text)}")
    return steps[-1][1]
