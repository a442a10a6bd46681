"""Reads an entry that comes in named fields, from a sheet or from JSON."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from solver._cards import DECK
from solver._errors import InputError, ParseError
from solver._text.records import check_version
from solver._text.spelling import words_of
from solver._text.wording import listed, quoted
from solver.pyramid._game.level import KNOWN_LEVELS, Level, names_a_level
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.assembly import NUMBERED_DECK, assemble, is_numbered_deck
from solver.pyramid._reading.found import Found, Order, Skipped, faulty, found_seed
from solver.pyramid._reading.rows import read_row
from solver.pyramid._reading.seed_lines import could_be_rank, is_seed, total_row

_OTHER_NAMES = {
    "deal": ("cards", "deck", "layout", "deals"),
    "seed": ("seeds", "game number", "game no", "pysol seed", "seed number"),
    "name": ("title", "puzzle", "puzzle name", "label", "id", "day", "date"),
    "level": ("difficulty", "grade", "claimed level", "claimed", "claim", "expected", "expected level", "expect"),
    "table": ("position",),
    "start table": (),
    "pyramid": ("tableau",),
    "stock": ("talon", "stock pile", "draw pile"),
    "waste": ("waste pile", "discard", "discards", "discard pile"),
    "gone": ("removed",),
    "recycles left": ("recycles", "redeals", "redeals left"),
    "rules": ("preset", "variant"),
    "moves": (),
    "format version": (),
}
_PILES = ("stock", "waste", "gone", "recycles left")
# What our own records answer. All of it is worked out again.
_ANSWERS = re.compile(
    "verdict|limit|nodes|cards_left|best_moves|waste|won|illegal|lost_at|costs|hint|best_score|search|cpsat|outcome"
    "|casual_odds|declines|claimed_level|shortest|passes_used|blind_odds|leeway|band|reason|points|count|rank|target"
    "|aim|best|to_reveal|win|outlooks|exact|samples|reached|must_win|minimal|reason_cards"
)


def _plain_key(key: str) -> str:
    return " ".join(re.findall("[a-z0-9]+", key.lower()))


def field_keys(keys: list[str]) -> dict[str, int]:
    """The index of the key that holds each field. A field's own name comes before its other names."""
    plain_keys = list(map(_plain_key, keys))
    fields = {}
    for field, others in _OTHER_NAMES.items():
        if known := [name for name in (field, *others) if name in plain_keys]:
            fields[field] = plain_keys.index(known[0])
    if "game" in plain_keys:
        fields.setdefault("name" if holds_a_deal(fields) else "seed", plain_keys.index("game"))
    return fields


def holds_a_deal(fields: Mapping[str, object]) -> bool:
    return bool(fields.keys() & {"deal", "seed", "table"}) or ("pyramid" in fields and "stock" in fields)


def unused_keys(keys: list[str], fields: Mapping[str, int], noun: str) -> Iterator[str]:
    """A note on each key that is passed over."""
    used = set(fields.values())
    for index, key in enumerate(keys):
        if index not in used and key and not ("format version" in fields and _ANSWERS.fullmatch(key)):
            from difflib import get_close_matches  # slow to import, and seldom needed

            close = get_close_matches(_plain_key(key)[:50], set(_OTHER_NAMES) - set(fields), 1, 0.7)
            yield f"skipped the {noun} {quoted(key)}" + "".join(
                f"; if it means {name}, write {name!r}" for name in close
            )


def _found_cards(line: int, text: str, order: Order) -> Found:
    if is_numbered_deck(words_of(text)):
        return faulty(line, NUMBERED_DECK)
    rows = [read_row(line, part) for part in text.splitlines()]
    # Each line of the field must stay a row of its own.
    for number, row in enumerate(rows):
        row.parts = [
            [item._replace(row=number) for item in part] if isinstance(part, list) else part for part in row.parts
        ]
    return (
        assemble(rows, order)
        if any(row.parts for row in rows)
        else faulty(line, f"there are no cards in {quoted(text)}")
    )


def _text_of_cards(fields: dict[str, str]) -> str:
    """Takes the fields that it uses."""
    if "pyramid" not in fields:
        text = fields.pop("deal", "")
        return "\n".join([text, *(f"{pile}: {fields.pop(pile)}" for pile in _PILES if text and pile in fields)])
    fields.setdefault("stock", fields.pop("deal", "") if "stock" not in fields else "")
    return "\n".join(f"{pile}: {fields.pop(pile)}" for pile in ("pyramid", *_PILES) if pile in fields)


def _deal_of(line: int, fields: dict[str, str], order: Order) -> Found:
    if is_seed(fields.get("deal", "")) and "pyramid" not in fields and "seed" not in fields:
        fields["seed"] = fields.pop("deal")
    text = "" if is_seed(fields.get("deal", "")) and "pyramid" not in fields else _text_of_cards(fields)
    seed = fields.pop("seed", "")
    if not text:
        return found_seed(line, seed) if seed else faulty(line, "this entry has no deal and no seed")
    found, seeded = _found_cards(line, text, order), found_seed(line, seed)
    if found.fault or seeded.fault:
        # A spreadsheet turns a long seed into "1.2E+19". The cards still say which deal it is.
        if seed:
            found.note(f"skipped the seed {quoted(seed)}, and read the cards")
        return found
    if found.table and found.table.comes_from(seeded.cards):
        found.seed = seeded.seed
    elif [card.rank for card in found.cards] != [card.rank for card in seeded.cards]:
        return faulty(line, f"this entry has two readings, its cards and seed {seeded.seed}, which is another deal")
    elif found.suits_filled_in or found.cards == seeded.cards:
        found.cards, found.seed, found.suits_filled_in = seeded.cards, seeded.seed, False
    else:
        found.note(f"skipped the seed {seeded.seed}, whose deal has other suits than these cards")
    return found


def _game_of(line: int, fields: dict[str, str], order: Order, played: bool | None) -> Found:
    if played:
        fields.pop("table", None)  # where the moves lead
    table = fields.pop("start table" if played else "table", None)
    if table is None:
        return _deal_of(line, fields, order)
    found = _found_cards(line, table, order)
    if fields.keys() & {"deal", "seed"} and not found.fault:
        dealt = _deal_of(line, fields, order)
        if dealt.fault:
            return dealt
        if not (found.table.comes_from(dealt.cards) if found.table else found.cards == dealt.cards):
            raise ParseError("this entry has two readings, its table and its deal, from which that table cannot come")
        found.seed = dealt.seed
    return found


def from_fields(line: int, given: Mapping[str, str], order: Order, played: bool | None = None) -> Found | Skipped:
    # An empty waste still says that the game is in progress.
    fields = {field: text for field, text in given.items() if text.strip() or (field == "waste" and "pyramid" in given)}
    name, moves, level = (fields.pop(field, None) for field in ("name", "moves", "level"))
    number = fields.get("seed", fields.get("deal", ""))
    if len(fields) == 1 and re.fullmatch("[0-9., ]+", number) and (total := total_row(line, name or "", number)):
        return total
    try:
        check_version(version := fields.pop("format version", None))
        if version and "pyramid" not in fields:
            order = Order()
            fields.pop("waste", None)
        rules = Rules.named(fields.pop("rules")) if "rules" in fields else None
        found = _game_of(line, fields, order, played)
        if rules and found.rules not in (None, rules):
            raise ParseError(f"this entry has two readings, under {rules} and under {found.rules}")
        found.rules = rules or found.rules
    except InputError as error:
        found = faulty(line, error)
    if level and names_a_level(level):
        found.level = Level.parse(level)
    elif level and level != Level.UNKNOWN:
        found.notes.append(f"{quoted(level)} is not one of our levels ({listed(KNOWN_LEVELS)}), so it is not checked")
    found.notes += [f"skipped the field {quoted(field)}, since another gives the cards" for field in fields]
    found.name, found.moves, found.played = name or found.name, moves, played
    return found


def _as_text(value: object, field: str) -> str:
    if not isinstance(value, list):
        return "" if value is None else str(value)
    gap = "." if field == "pyramid" else "None"
    if any(isinstance(row, list) for row in value):
        return "\n".join(_as_text(row, field) for row in value)
    rows_as_text = field == "pyramid" and any(" " in str(row).strip() for row in value)
    return ("\n" if rows_as_text or field == "moves" else " ").join(
        gap if item is None else str(item) for item in value
    )


def _members(value: object, field: str | None) -> list[Any] | None:
    """The entries in a value, if it is a list of them and not of cards."""
    if not isinstance(value, list) or not value:
        return None
    words = list(map(str, value))
    if field == "seed" or all(isinstance(member, dict) for member in value):
        return value
    are_seeds = all(map(is_seed, words)) and not all(map(could_be_rank, words)) and not is_numbered_deck(words)
    are_deals = all(isinstance(member, str | list) and len(member) >= len(DECK) for member in value)
    return value if field == "deal" and (are_seeds or are_deals) else None


def from_record(line: int, record: dict[str, Any] | ParseError, order: Order) -> Iterator[Found | Skipped]:
    if isinstance(record, ParseError):
        yield faulty(line, record)
        return
    keys = list(record)
    fields = field_keys(keys)
    field_of = {keys[index]: field for field, index in fields.items()}
    for key in keys:
        if (field_of.get(key) in ("seed", "deal") or not holds_a_deal(fields)) and (
            members := _members(record[key], field_of.get(key))
        ):
            yield from _from_pack(line, {each: record[each] for each in keys if each != key}, key, members, order)
            return
    ours = "format version" in fields
    played = bool(record.keys() & {"hint", "won", "waste"} and "moves" in record) if ours else None
    found = from_fields(line, {field: _as_text(record[key], field) for key, field in field_of.items()}, order, played)
    if isinstance(found, Found):
        found.notes += unused_keys(keys, fields, "key")
    yield found


def _from_pack(
    line: int, shared: dict[str, Any], key: str, members: list[Any], order: Order
) -> Iterator[Found | Skipped]:
    """Each member gets the pack's other fields, and its name with a number."""
    names = [each for each in shared if field_keys([each]).keys() == {"name"}]
    for number, member in enumerate(members, 1):
        own = member if isinstance(member, dict) else {key: _as_text(member, "deal")}
        numbered = {name: f"{shared[name]} {number}" for name in names if shared[name]} if len(members) > 1 else {}
        yield from from_record(line, shared | numbered | own, order)
