"""Reads the value of each kind of field, as JSON has it or as a spreadsheet's text."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, get_args

from solver._cards import Card
from solver._errors import InputError, ParseError
from solver._limits import LimitName
from solver._text.json_text import decoded
from solver._text.numbers import read_whole
from solver._text.spelling import read_cards, read_rank
from solver.pyramid._game.fields import Field, Kind
from solver.pyramid._game.level import Level
from solver.pyramid._game.notation import moves_text, read_moves


def _text(value: object) -> str:
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value).strip()


def _whole(value: object) -> int:
    """`tabulate` writes -1 where there is no value."""
    text = _text(value)
    return -1 if text in ("-1", "-1.0") else read_whole(text)


def _number(value: object) -> float:
    """A spreadsheet may write a decimal comma, or a percentage."""
    found = re.fullmatch(r"((?:[0-9]*+[.,])?[0-9]++(?:e[-+]?[0-9]{1,3})?) ?(%?)", _text(value).lower())
    if not found:
        raise ParseError("it is no number")
    return float(found[1].replace(",", ".")) / (100 if found[2] else 1)


def _switch(value: object) -> bool:
    if _text(value).lower() not in ("true", "false", "yes", "no", "1", "0"):
        raise ParseError("it is neither true nor false")
    return _text(value).lower() in ("true", "yes", "1")


def _verdict(value: object) -> str:
    text = _text(value.get("verdict") if isinstance(value, dict) else value).lower()
    if text not in ("winnable", "unwinnable", "unknown"):
        raise ParseError("a verdict is winnable or unwinnable")
    return text


def _level(value: object) -> str:
    text = _text(value).lower()
    return text if text in ("winnable", "unknown") else Level.parse(text)


def _limit(value: object) -> str:
    if _text(value).lower() not in get_args(LimitName):
        raise ParseError("a limit is time, memory or nodes, or else null")
    return _text(value).lower()


def _moves(value: object) -> str:
    text = moves_text(value)
    read_moves(text)
    return text


def _move(value: object) -> str:
    if len(read_moves(_text(value))) != 1:
        raise ParseError("it is not one move")
    return _text(value)


def _places_of_a_move(value: object) -> list[int]:
    return _places(f"[{value}]" if isinstance(value, str) else [value])[0]


def _places(value: object) -> list[list[int]]:
    if isinstance(value, str):
        with suppress(ValueError):
            value = decoded(value)
    if not isinstance(value, list) or not all(isinstance(move, list) for move in value):
        raise ParseError("it needs a list of places for each move, such as [[], [24, 30]]")
    return [sorted(map(_whole, move)) for move in value]


def _cards(value: object) -> list[Card]:
    cards = read_cards(_text(value), "the cards")
    if not cards or not all(card.suit for card in cards):
        raise ParseError("it needs some cards, each with its suit")
    return [Card(*card) for card in cards]


def _outlooks(value: Any) -> list[tuple[str, float, float]]:
    try:
        return [(_move(each["move"]), _number(each["win"]), _number(each["cards_left"])) for each in value]
    except (TypeError, KeyError):
        raise ParseError("it needs a list of objects, each with a move, a win and cards_left") from None


_READERS: dict[Kind, Callable[[object], Any]] = {
    "text": _text,
    "whole": _whole,
    "wholes": lambda value: tuple(map(_whole, _text(value).split())),
    "number": _number,
    "numbers": lambda value: tuple(map(_number, _text(value).split())),
    "switch": _switch,
    "verdict": _verdict,
    "level": _level,
    "limit": _limit,
    "move": _move,
    "moves": _moves,
    "places": _places,
    "move places": _places_of_a_move,
    "cards": _cards,
    "rank": lambda value: read_rank(_text(value)),
    "outlooks": _outlooks,
    "reason": _text,
}


def read_value(field: Field, value: object) -> Any:
    """It raises InputError for a value that is not of the field's kind."""
    return _READERS[field.kind](value)


def fits(field: Field, value: object) -> bool:
    """Whether the value shows itself to be of the field's kind. Any words would do for a text, so none does."""
    with suppress(InputError):
        read_value(field, value)
        return field.kind not in ("text", "reason") and value not in ("", [], None)
    return False
