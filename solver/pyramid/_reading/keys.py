"""The keys and columns of a record that say nothing of its cards: options, claims, and the user's own."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from solver._errors import ParseError
from solver._text.output import quoted
from solver.pyramid._game.fields import FIELDS, READ_FIELDS, field_keys, field_named, plain_key
from solver.pyramid._game.layout import layout_named
from solver.pyramid._game.rules import OPTIONS, SWITCHES, Rules
from solver.pyramid._reading.entry import ALL_OWN_KEYS
from solver.pyramid._reading.lines import is_own_word
from solver.pyramid._reading.values import fits

_LIKENESS_OF_A_SLIP = 0.7


def is_own_key(key: str) -> bool:
    return plain_key(key) not in FIELDS and not is_own_word(key)


@lru_cache
def _unused_keys(keep: frozenset[str], *keys: str) -> tuple[str, ...]:
    """In our own records, the answers are worked out again without a word."""
    fields = field_keys(*keys)
    known = {*keep, *map(plain_key, keep), *(FIELDS if "format_version" in fields else ())} - {""}
    keys = tuple(key for key in keys if not (ALL_OWN_KEYS in keep and is_own_key(key)))
    return tuple(key for key in keys if key not in fields.values() and known.isdisjoint((key, plain_key(key))))


@lru_cache
def likely_field(key: str) -> str | None:
    """The field of an Entry that a key may be a slip for."""
    close = get_close_matches(plain_key(key)[:50], READ_FIELDS, 1, _LIKENESS_OF_A_SLIP)
    return close[0] if close else None


@lru_cache
def skipped_keys(noun: str, keep: frozenset[str], *keys: str) -> list[str]:
    """A note for each."""
    notes = []
    for key in _unused_keys(keep, *keys):
        name = likely_field(key)
        advice = f"; if it means {name}, write {name!r}" if name and name not in field_keys(*keys) else ""
        if plain_key(key) not in OPTIONS:
            notes.append(f"skipped the {noun} {quoted(key)}{advice}")
    return notes


@lru_cache
def keys_about_the_game(keep: frozenset[str], *keys: str) -> list[str]:
    return [key for key in _unused_keys(keep, *keys) if is_own_word(key) and not field_named(key)]


def _option_text(option: str, value: object) -> str:
    if option == "layout":
        return f"layout={value}"
    text = str(value).strip().lower().removesuffix(".0")
    switches = {"true": "yes", "1": "yes", "false": "no", "0": "no"} if option in SWITCHES else {}
    return f"{option}={switches.get(text, text)}"


def options_in(given: Mapping[str, Any], rules: Rules | None, keep: frozenset[str]) -> tuple[Rules | None, str | None]:
    """The record's rules, with any option that has a key of its own, such as "cells"; and any such layout."""
    changes, layout = [], None
    for key in keys_about_the_game(keep, *given):
        option = plain_key(key)
        if given[key] in ("", None):
            continue
        if option not in (OPTIONS if rules else ["layout"]):
            raise ParseError(
                f"the column or key {quoted(key)} may be about the game, and is not read. Write options under 'rules', "
                "as in 'basic cells=1', and give an order by its flag; or if it is your own, name it with --keep"
            )
        changes.append(_option_text(option, given[key]))
        if option == "layout":
            layout = layout_named(str(given[key])).name
    return rules and rules.with_options(changes), layout


def has_a_claim(given: Mapping[str, Any]) -> bool:
    """A "level" may also be an app's own number for a puzzle, or the word that heads a total."""
    claims = ((field, value) for key, value in given.items() if (field := field_named(key)) and field.role == "claim")
    return any(fits(field, value) if field.kind == "level" else value not in ("", None) for field, value in claims)
