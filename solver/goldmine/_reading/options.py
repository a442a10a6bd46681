"""Reads a table's rules: from text such as "king_cards_act, aside_scores=false", and from plain data."""

import re
from collections.abc import Mapping

from solver._errors import InputError, ParseError
from solver._text.spelling import plain
from solver._text.wording import listed, quoted
from solver.goldmine._game.rules import DEFAULTS, Rules

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def _truth(value: object) -> object:
    """What is no truth value stays as it is, for Rules to refuse."""
    return _TRUTHS.get(str(value).lower(), value) if isinstance(value, str | int) else value


def rules_in_data(data: object) -> Rules:
    if isinstance(data, Rules):
        return data
    if not isinstance(data, Mapping):
        raise InputError(f"expected an object with any of the options {listed(DEFAULTS)}, not {quoted(data)}")
    return _changed(Rules(), {str(name): _truth(value) for name, value in data.items()})


def rules_in_text(text: str, base: Rules) -> Rules:
    if not isinstance(text, str):
        raise ParseError(f"expected the text of some options, not {quoted(text)}")
    options: dict[str, object] = {}
    for word in re.findall(r"[^\s,;]+", re.sub(r"\s*[=:]\s*", "=", plain(text).lower().replace("-", "_"))):
        if word == "default":
            base = Rules()
            continue
        name, equals, value = word.partition("=")
        truth = _truth(value) if equals else not name.startswith("no_")
        name = name if equals else name.removeprefix("no_")
        if options.setdefault(name, truth) != truth:
            raise ParseError(f"{quoted(name)} is given twice, with different values")
    return _changed(base, options)


def _changed(base: Rules, options: Mapping[str, object]) -> Rules:
    return Rules(**{**base.to_dict(), **options})  # type: ignore[arg-type]
