"""Reads the claims of a record: the values that our commands write, as JSON has them or as a spreadsheet's text."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from solver._cards import Card
from solver._errors import InputError, ParseError
from solver._text.output import quoted
from solver._text.spelling import read_cards
from solver.pyramid._game.level import Level
from solver.pyramid._reading.records import field_keys


def _text(value: object) -> str:
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value).strip()


def _whole(value: object) -> int:
    if not re.fullmatch(r"([0-9]{1,9}|[1-9],[0-9]{3})(\.0*)?", _text(value)):
        raise ParseError("it is no whole number")
    return int(float(_text(value).replace(",", "")))


def _number(value: object) -> float:
    """A spreadsheet may write a decimal comma, or a percentage."""
    found = re.fullmatch(r"([0-9]*[.,]?[0-9]+(?:e[-+]?[0-9]{1,3})?) ?(%?)", _text(value).lower())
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


def _places(value: object) -> list[list[int]]:
    if isinstance(value, str) and re.fullmatch(r"\s*\[(\s*\[[0-9,\s]*\]\s*,?)*\s*\]\s*", value):
        try:
            value = json.loads(value)
        except ValueError:
            value = None
    if not isinstance(value, list) or not all(isinstance(move, list) for move in value):
        raise ParseError("it needs a list of places for each move, such as [[], [24, 30]]")
    return [sorted(map(_whole, move)) for move in value]


def _cards(value: object) -> list[Card]:
    cards = read_cards(_text(value), "the cards")
    if not all(card.suit for card in cards):
        raise ParseError("each card needs its suit")
    return [Card(*card) for card in cards]


def _rank(value: object) -> int:
    ranks = [card.rank for card in read_cards(_text(value), "the rank")]
    if len(ranks) != 1:
        raise ParseError("it is not one rank")
    return ranks[0]


READERS: dict[str, Callable[[object], Any]] = {
    **dict.fromkeys(("verdict", "search", "cpsat"), _verdict),
    **dict.fromkeys(("moves", "best_moves", "hint", "table", "limit", "illegal"), _text),
    **dict.fromkeys(("casual_odds", "leeway", "blind_odds", "win", "expected_left"), _number),
    **dict.fromkeys(("won", "reached", "must_win", "minimal", "exact"), _switch),
    **dict.fromkeys(("cards_left", "best_score", "lost_at", "declines", "shortest", "passes_used"), _whole),
    **dict.fromkeys(("band", "points", "count", "target"), _whole),
    "level": _level,
    "places": _places,
    "costs": lambda value: list(map(_whole, _text(value).split())),
    "reason_cards": _cards,
    "rank": _rank,
}


def claims_in(fields: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The value of each claim, and what is wrong with each that cannot be read.

    A null or an empty cell claims nothing. But an empty line of moves does claim that there is no win.
    """
    given = {"_".join(re.findall("[a-z0-9]+", key.lower())): value for key, value in fields.items()}
    if (level := field_keys(*fields).get("level")) is not None:
        given["level"] = list(fields.values())[level]
    if isinstance(reason := given.get("reason"), dict):
        given |= {"reason_cards": reason.get("cards") or "no cards", "minimal": reason.get("minimal")}
    elif reason and not given.get("reason_cards"):
        given["reason_cards"] = reason
    if "outlooks" in given:
        # In advice, the cards left are a mean.
        given["expected_left"] = given.pop("cards_left", None)
    claims, faults = {}, {}
    for name, value in given.items():
        if name in READERS and value is not None and (value != "" or name in ("moves", "best_moves")):
            try:
                claims[name] = READERS[name](value)
            except InputError as error:
                faults[name] = f"cannot read the claim {name}, {quoted(value)}: {error}"
    return {name: value for name, value in claims.items() if value != "unknown"}, faults
