"""The one test for all text that the reader would pass over: could this be data?

Names, titles, comments, and the keys and columns that are no field all come here. Text is data if the whole of it is a
preset, an option, a field with its value, or an order. "Basic training" only mentions a preset, and so is a name.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from solver._errors import InputError
from solver._text.output import quoted
from solver._text.spelling import plain, words_of
from solver.pyramid._game.rules import OPTIONS, PRESETS, SWITCHES, Rules
from solver.pyramid._reading.fields import FIELDS, field_named, plain_key
from solver.pyramid._reading.found import Order
from solver.pyramid._reading.labels import FACTS, ORDERS, Label, split_at_labels
from solver.pyramid._reading.values import fits

_LONGEST_DATA = 2000
_DECORATION = " \t#/*=_~:.,;|\"'[](){}<>!-"
_OPTION = "|".join(option.replace("_", "[ _-]") for option in OPTIONS)
_SWITCH = "|".join(option.replace("_", "[ _-]") for option in SWITCHES)
_COUNT = "[0-9]+|no|one|two|three|unlimited"
_OPTIONS_ALONE = re.compile(
    rf"""(?:(?:--)?(?:(?:{_OPTION}|cell|redeals?)\s*[-:=,;\t ]\s*
        (?:{_COUNT}|yes|true|false|on|off|none|all|pyramid|(?:(?:pyramid|triangle|piles)[0-9x]+\+?)+)
    | (?:no[ -])?(?:{_SWITCH}) | (?:{_COUNT})[ -](?:cells?|wastes|pass|passes))\b[\s,;]*)+""",
    re.IGNORECASE | re.VERBOSE,
)
_RULES = re.compile(r"(?i)(?P<label>(?:rules?|preset|variant)\b[\s:=]*)?(?P<name>.*?)(?: (?:rules|preset|variant))?")
_KEY_AND_VALUE = re.compile(r"([^\W\d][\w -]{0,30}?) ?[:=,;\t]\s*(.+)", re.DOTALL)
_OTHER_ORDER = re.compile(
    r"(?i)(?:(?:the )?(?:stock|deck|order)\W+(?:is )?)?(?:in )?(reversed?|diagonals)(?: order| stock)?"
)
_WORD = re.compile("[a-z]+")
_FILLERS = {"the", "is", "are", "listed", "cards", "order", "in", "with", "note"}
# Nothing is data without one of these words, and looking for them is quick.
_FIRST_WORDS = {
    name.partition("_")[0] for each in FIELDS.values() if each.role != "game" for name in (each.name, *each.other_names)
}
_TELLING_WORDS = _FIRST_WORDS.union(
    *(re.findall("[a-z]+", name) for name in (*PRESETS, *OPTIONS)),
    "rule rules preset variant cell pass top bottom first drawn turned reverse reversed diagonals".split(),  # noqa: SIM905
    "recycle recycles redeal redeals".split(),  # noqa: SIM905
)
# An app's scoreboard and a list's last row have these, and each is reported as skipped.
_NO_CLAIMS_IN_FREE_TEXT = ("points", "count")


class Data(NamedTuple):
    """`text` is as it was written, or for rules their name. An order has its `label` and any `piles` that it names."""

    topic: Literal["rules", "option", "field", "order"]
    text: str
    label: str = ""
    piles: frozenset[str] = frozenset()

    @property
    def cause(self) -> str:
        advice = {
            "rules": "is a set of rules: give it as 'rules', or on a line of its own after 'Rules:'",
            "option": "is an option of the rules: write it with them, as in 'Rules: basic cells=1'",
            "field": "is a field of an entry: give it a column or a key, or a line of the table",
            "order": "is an order of the cards: write 'Stock, top last:', or give --stock-top-last or --diagonals",
        }
        return f"{quoted(self.text)} {advice[self.topic]}"

    def agrees_with(self, order: Order) -> bool:
        """Whether it only says how the cards are read anyway."""
        if self.topic != "order" or "waste" in self.piles:
            return False
        return order.diagonals if self.label == "diagonals" else (self.label == "top last") == order.stock_top_last


def _order_in(text: str) -> Data | None:
    if other := _OTHER_ORDER.fullmatch(text):
        return Data("order", text, "diagonals" if other[1].lower() == "diagonals" else "top last")
    parts = list(split_at_labels(re.sub("[_-]", " ", text)))
    kinds = [part.kind for part in parts if isinstance(part, Label)]
    if not _FILLERS.issuperset(word.lower() for part in parts if isinstance(part, str) for word in words_of(part)):
        return None
    if order := next((kind for kind in kinds if kind in ORDERS[1:]), None):
        return Data("order", text, order, frozenset(kinds) & {"stock", "waste"})
    return Data("field", text) if any(FACTS.get(kind, "").startswith("recycles") for kind in kinds) else None


def data_in(typed: str) -> Data | None:
    """For a name, a title, or one clause of a comment."""
    if len(typed) > _LONGEST_DATA or _TELLING_WORDS.isdisjoint(_WORD.findall(typed.lower())):
        return None
    text = plain(typed).strip(_DECORATION)
    if rules := _RULES.fullmatch(text):
        with suppress(InputError):
            if rules["label"] or not _OPTIONS_ALONE.fullmatch(text):
                return Data("rules", str(Rules.named(rules["name"])))
    if _OPTIONS_ALONE.fullmatch(text):
        return Data("option", text)
    if (
        (pair := _KEY_AND_VALUE.fullmatch(text))
        and (field := field_named(pair[1]))
        and field.role in ("claim", "question")
    ):
        return Data("field", text) if field.name not in _NO_CLAIMS_IN_FREE_TEXT and fits(field, pair[2]) else None
    return _order_in(text)


def data_in_a_comment(comment: str) -> Data | None:
    """Rules among other remarks may be about anything, so they are in doubt as an option is."""
    if whole := data_in(comment):
        return whole
    found = next(filter(None, map(data_in, re.split(r"[,;()]| - ", comment[:_LONGEST_DATA]))), None)
    return found._replace(topic="option") if found and found.topic == "rules" else found


def keys_within(value: object) -> Iterator[tuple[str, Any]]:
    """Each key and value of the objects in a JSON value, however deep."""
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from keys_within(inner)
    yield from value.items() if isinstance(value, dict) else ()


def option_under(key: str, value: object) -> str | None:
    """For a key such as "cells" and a value that it could have, the two as the rules write them."""
    if (option := plain_key(key)) not in OPTIONS:
        return None
    text = str(value).strip().lower().removesuffix(".0")
    if option in SWITCHES:
        text = {"true": "yes", "1": "yes", "false": "no", "0": "no"}.get(text, text)
    is_unlimited = option == "passes" and value is None
    return (
        "passes=unlimited"
        if is_unlimited
        else f"{option}={text}"
        if _OPTIONS_ALONE.fullmatch(f"{option}={text}") and value is not None
        else None
    )


def data_under(key: str, value: object) -> Data | None:
    """For a key or a column that is no field. Its name may be the data, as in "top_last": true."""
    is_set = value is True or isinstance(value, list) or str(value).strip().lower() in ("true", "yes", "1")
    if found := (isinstance(value, str) and data_in(value)) or (is_set and data_in(key)):
        return found
    if option := option_under(key, value):
        return Data("option", option)
    for member in value if isinstance(value, list) else ():
        if found := data_under("", member):
            return found
    return next(filter(None, map(data_under, value, value.values())), None) if isinstance(value, dict) else None
