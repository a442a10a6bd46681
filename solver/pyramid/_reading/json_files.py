"""JSON: records, seeds or deals, each alone, one to a line, in an array, or in a pack's one list."""

from collections.abc import Iterator, Mapping
from itertools import repeat
from typing import Any

from solver._cards import RANK_LETTERS
from solver._errors import InputError, ParseError
from solver._text.input import Lines
from solver._text.json_text import json_values
from solver._text.output import listed, quoted
from solver._text.spelling import plain, read_rank, split_card
from solver.pyramid._game.fields import field_keys, field_named, holds_a_deal, plain_key
from solver.pyramid._game.level import names_a_level
from solver.pyramid._game.notation import moves_text
from solver.pyramid._reading.keys import likely_field
from solver.pyramid._reading.lines import GAP, is_own_word, own_word_fault
from solver.pyramid._reading.lists import is_a_deal
from solver.pyramid._reading.places import could_be_cards
from solver.pyramid._reading.record import Items, Options, Record, Refused
from solver.pyramid._reading.seeds import is_written_as_seed

_Found = Iterator[Record | Refused]
_NAMES_OF_A_PACK = ("puzzles", "levels", "games", "boards", "pack")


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
    if suit.isdecimal():
        # Programs number the suits in different orders, and suits do not affect play.
        return RANK_LETTERS[read_rank(rank)]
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


def _has_a_record(value: object) -> bool:
    """Whether there is an object with a seed or a deal anywhere in a value."""
    if isinstance(value, dict):
        keys = field_keys(*value)
        own = [value[keys[field]] for field in ("seed", "deal", "table", "pyramid") if field in keys]
        is_a_record = "seed" in keys or any(isinstance(each, str | list) for each in own)
        return is_a_record or _has_a_record(list(value.values()))
    return isinstance(value, list) and any(_has_a_record(each) for each in value if isinstance(each, list | dict))


def _holds_entries(key: str, value: object, *, is_all_there_is: bool) -> bool:
    """For a key of an object. Numbers could be anything, so they are seeds only by the key or for want of another."""
    field = field_named(key)
    if field and field.name == "seed":
        return isinstance(value, list)
    if field and field.name == "deal":
        return _is_a_list_of_entries(value)
    if field and field.role != "history":
        return False
    if _has_a_record(value):
        return True
    if not (isinstance(value, list) and _is_a_list_of_entries(value)):
        return False
    return is_all_there_is or plain_key(key) in _NAMES_OF_A_PACK or is_a_deal(_text_of(value[0]))


def _keys_with_entries(data: dict[str, Any], keep: frozenset[str]) -> list[str]:
    nested = [key for key, value in data.items() if type(value) in (list, dict)]
    if not nested:
        return []
    keys = field_keys(*data)
    has_a_deal = holds_a_deal(keys)
    if has_a_deal:
        # Beside a pyramid, the deal is the stock.
        nested = [key for key in nested if not ("pyramid" in keys and key == keys.get("deal"))]
        nested = [key for key in nested if key not in keep or field_named(key)]
    is_one_list = not has_a_deal and sum(type(data[key]) is list for key in nested) == 1
    return [key for key in nested if _holds_entries(key, data[key], is_all_there_is=is_one_list)]


def _pack(line: int, data: dict[str, Any], keys: list[str], keep: frozenset[str]) -> _Found:
    """Each member gets the pack's other keys, and its name with a number."""
    key, *others = keys
    shared = {each: value for each, value in data.items() if each != key}
    if others:
        raise ParseError(f"{quoted(others[0])} is a second list: make one list, or a file for each")
    if is_own_word(key) or names_a_level(key):
        raise ParseError(own_word_fault(key))
    if holds_a_deal(field_keys(*(each for each in shared if each not in keep))):
        raise ParseError(
            f"this object has two readings, its own deal or seed and the entries under {quoted(key)}: take one of "
            "them out, or name the one that is your own with --keep"
        )
    if not isinstance(data[key], list):
        raise ParseError(f"the entries under {quoted(key)} are not read: make them one list")
    name = field_keys(*shared).get("name")
    own_key = "seed" if plain_key(key).startswith("seed") else "deal"
    for number, member in enumerate(data[key], 1):
        numbered = {name: f"{shared[name]} {number}"} if name and shared[name] and len(data[key]) > 1 else {}
        own = _without_nulls(member) if isinstance(member, dict) else {own_key: member}
        nulls = dict.fromkeys(member) if isinstance(member, dict) else {}
        for found in _entries(line, nulls | shared | numbered | own, keep):
            found.member = f"entry {number:,} of {quoted(key)}"
            yield found


def _without_nulls(data: Mapping[str, Any]) -> dict[str, Any]:
    """A null means what a missing key does."""
    return {key: value for key, value in data.items() if value is not None}


def record_of(line: int, data: Mapping[str, Any]) -> Record:
    """For one object. As for a row of a sheet, one with no deal has no fields."""
    filled = _without_nulls(data)
    fields = {}
    for field, key in field_keys(*filled, strictly=True).items():
        text = _moves_text(filled[key]) if field == "moves" else _text_of(filled[key])
        # An empty waste still says that the game is in progress.
        if text.strip() or field == "waste":
            fields[field] = text
    if not fields.keys().isdisjoint(("seed", "deal", "table", "pyramid")):
        return Record(line, fields, data)
    for key, value in filled.items():
        if isinstance(value, list | dict) or is_a_deal(str(value)) or likely_field(key) in ("seed", "deal", "table"):
            raise ParseError(
                f"this entry has no deal and no seed, and {quoted(key)} is not read: give each entry an object with "
                "the key 'seed', 'deal' or 'table'"
            )
    return Record(line, {}, data)


def _moves_text(moves: object) -> str:
    if not isinstance(moves, list):
        return moves_text(moves)
    return moves_text([_text_of(move) if _has_card_objects(move) else move for move in moves])


def _has_card_objects(move: object) -> bool:
    return _is_a_card(move) or (isinstance(move, list) and any(map(_is_a_card, move)))


def _entries(line: int, data: object, keep: frozenset[str]) -> _Found:
    try:
        if isinstance(data, ParseError):
            raise data
        if not isinstance(data, dict):
            yield Record(line, {"deal": _text_of(data) or "null"})
        elif keys := _keys_with_entries(filled := _without_nulls(data), keep):
            yield from _pack(line, filled, keys, keep)
        else:
            yield record_of(line, data)
    except InputError as error:
        yield Refused(line, error)


def read_json(lines: Lines, options: Options) -> Items:
    for value in json_values(lines):
        if value is None:
            yield None
        elif _is_a_list_of_entries(value.data):
            for line, member in zip(value.member_lines or repeat(value.line), value.data, strict=False):
                yield from _entries(line, member, options.keep)
        else:
            yield from _entries(value.line, value.data, options.keep)
