"""JSON: records, seeds or deals, each alone, one to a line, in an array, or in a pack's one list."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any

from solver._errors import InputError, ParseError
from solver._text.input import Lines
from solver._text.json_text import json_values
from solver._text.output import listed, quoted
from solver._text.spelling import plain, split_card
from solver.pyramid._game.fields import field_keys, holds_a_deal, plain_key
from solver.pyramid._reading.lines import GAP, is_own_word, own_word_fault
from solver.pyramid._reading.lists import is_a_deal
from solver.pyramid._reading.places import could_be_cards
from solver.pyramid._reading.record import Items, Record, Refused
from solver.pyramid._reading.seeds import is_written_as_seed

_Found = Iterator[Record | Refused]


def _is_a_card(value: object) -> bool:
    return isinstance(value, dict) and "suit" in map(str.lower, value)


def _card_text(card: dict[str, Any]) -> str:
    parts = {key.lower(): str(part).removesuffix(".0") for key, part in card.items()}
    suit, rank = parts.pop("suit"), parts.pop("rank", None) or parts.pop("value", "")
    if parts:
        raise ParseError(
            f"a card has {listed(map(quoted, parts))} beside its rank and suit, and that may say where it lies: "
            "list the cards in dealing order, each with only its rank and suit"
        )
    if not (found := split_card(plain(f"{rank}, {suit}"))):
        raise ParseError(f"cannot read {quoted(card)} as a card")
    return str(found)


def _text_of(value: object) -> str:
    """Cards or moves as a line, or as several if they come in rows."""
    if not isinstance(value, list):
        return _card_text(value) if _is_a_card(value) else "" if value is None else str(value)  # type: ignore[arg-type]
    words = [each if type(each) is str else GAP if each is None else _text_of(each) for each in value]
    has_rows = any(isinstance(each, list) for each in value) or (words and all(" " in word for word in words[1:7]))
    return ("\n" if has_rows else " ").join(words)


def _is_an_entry(value: object) -> bool:
    if isinstance(value, dict):
        return not _is_a_card(value)
    if isinstance(value, list):
        return any(map(_is_a_card, value[:1])) or is_a_deal(" ".join(map(str, value)))
    return is_written_as_seed(str(value)) or is_a_deal(str(value))


def _is_a_list_of_entries(value: object) -> bool:
    """Rather than the cards of one. A bad entry or two among them are then refused one by one."""
    if not isinstance(value, list) or not value or _is_a_card(value[0]):
        return False
    first = value[:100]
    if isinstance(value[0], list) and any(map(_is_a_card, value[0][:1])):
        return len(value[0]) == len(first[-1]) > 1
    has_letters_for_ranks = any(str(each).upper() in ("A", "J", "Q", "K") for each in first)
    is_cards = has_letters_for_ranks or could_be_cards([str(each) for each in first])
    return not is_cards and 2 * sum(map(_is_an_entry, first)) >= len(first)


def _pack_keys(data: dict[str, Any]) -> list[str]:
    """The keys of its lists of entries. A record has a deal of its own, and its other lists are only its values."""
    lists = [key for key, value in data.items() if type(value) is list]
    if not lists:
        return []
    fields = field_keys(*data)
    own = [key for key in lists if key == fields.get("seed") or (key == fields.get("deal") and "pyramid" not in fields)]
    own = [key for key in own if key == fields.get("seed") or _is_a_list_of_entries(data[key])]
    if not own and holds_a_deal(fields):
        return []
    of_records = [key for key in lists if any(isinstance(each, dict) and _holds_one(each) for each in data[key][:9])]
    return list(dict.fromkeys(own + of_records)) or [key for key in lists if _is_a_list_of_entries(data[key])]


def _holds_one(data: dict[str, Any]) -> bool:
    return holds_a_deal(field_keys(*data))


def _pack(line: int, data: dict[str, Any], key: str) -> _Found:
    """Each member gets the pack's other keys, and its name with a number."""
    if is_own_word(key):
        raise ParseError(own_word_fault(key))
    shared = {each: value for each, value in data.items() if each != key}
    name = field_keys(*shared).get("name")
    own_key = "seed" if plain_key(key).startswith("seed") else "deal"
    for number, member in enumerate(data[key], 1):
        numbered = {name: f"{shared[name]} {number}"} if name and shared[name] and len(data[key]) > 1 else {}
        for found in _entries(line, shared | numbered | (member if isinstance(member, dict) else {own_key: member})):
            found.member = f"entry {number:,} of {quoted(key)}"
            yield found


def _entries(line: int, data: object) -> _Found:
    try:
        if isinstance(data, ParseError):
            raise data
        if not isinstance(data, dict):
            yield Record(line, {"deal": _text_of(data) or "null"})
            return
        if keys := _pack_keys(data):
            if len(keys) > 1:
                raise ParseError(f"{quoted(keys[1])} is a second list: make one list, or a file for each")
            yield from _pack(line, data, keys[0])
            return
        fields = {field: _text_of(data[key]) for field, key in field_keys(*data, strictly=True).items()}
        if not holds_a_deal(fields):
            raise ParseError("this entry has no deal and no seed: give it the key 'seed', 'deal' or 'table'")
        # An empty waste still says that the game is in progress.
        yield Record(line, {field: text for field, text in fields.items() if text.strip() or field == "waste"}, data)
    except InputError as error:
        yield Refused(line, error)


def read_json(lines: Lines) -> Items:
    for value in json_values(lines):
        if value is None:
            yield None
        elif _is_a_list_of_entries(value.data):
            for line, member in zip(value.member_lines or repeat(value.line), value.data, strict=False):
                yield from _entries(line, member)
        else:
            yield from _entries(value.line, value.data)
