"""Reads an entry that comes in named fields, from a table or from JSON."""

import re
from collections.abc import Mapping
from typing import Any

from solver._errors import InputError, ParseError
from solver._text.records import check_version
from solver._text.wording import quoted
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.blocks import Block
from solver.pyramid._reading.found import Found, faulty, found_seed
from solver.pyramid._reading.rows import read_row
from solver.pyramid._reading.seed_lines import is_seed

_OTHER_NAMES = {
    "deal": ("cards", "deck", "layout", "deals"),
    "seed": ("seeds", "game number", "game no", "pysol seed", "seed number"),
    "name": ("title", "puzzle", "puzzle name", "label", "id", "day", "date"),
    "level": ("difficulty", "grade", "claimed level", "claimed", "claim", "expected", "expected level", "expect"),
    "pyramid": ("tableau",),
    "stock": ("talon",),
    "rules": ("preset", "variant"),
    "moves": (),
    "format version": (),
}


def field_keys(keys: list[str]) -> dict[str, int]:
    """The index of the key that holds each field. A field's own name comes before its other names."""
    plain_keys = [" ".join(re.findall("[a-z0-9]+", key.lower())) for key in keys]
    fields = {}
    for field, others in _OTHER_NAMES.items():
        if known := [name for name in (field, *others) if name in plain_keys]:
            fields[field] = plain_keys.index(known[0])
    if "game" in plain_keys:
        fields.setdefault("name" if holds_a_deal(fields) else "seed", plain_keys.index("game"))
    return fields


def holds_a_deal(fields: Mapping[str, object]) -> bool:
    return "deal" in fields or "seed" in fields or ("pyramid" in fields and "stock" in fields)


def _found_cards(line: int, text: str) -> Found:
    block = Block()
    for part in text.splitlines():
        block.add(read_row(line, part))
    return block.found() if block.rows else faulty(line, f"there are no cards in {quoted(text)}")


def _deal_of(line: int, fields: Mapping[str, str]) -> Found:
    if "pyramid" in fields:
        text = f"pyramid: {fields['pyramid']}\nstock: {fields.get('stock') or fields.get('deal', '')}"
    else:
        text = fields.get("deal", "")
    if not text or is_seed(text):
        seed = fields.get("seed", text)
        return found_seed(line, seed) if seed else faulty(line, "this entry has no deal and no seed")
    found = _found_cards(line, text)
    # A spreadsheet turns a long seed into "1.2E+19". The cards still say which deal it is.
    seeded = found_seed(line, fields.get("seed", ""))
    if found.fault or seeded.fault:
        return found
    if [card.rank for card in found.cards] != [card.rank for card in seeded.cards]:
        return faulty(line, f"this entry has two readings, its cards and seed {seeded.seed}, which is another deal")
    if found.suits_filled_in or found.cards == seeded.cards:
        found.cards, found.seed, found.suits_filled_in = seeded.cards, seeded.seed, False
    return found


def from_fields(line: int, fields: Mapping[str, str]) -> Found:
    fields = {field: text for field, text in fields.items() if text.strip()}
    try:
        check_version(fields.get("format version"))
        found = _deal_of(line, fields)
        if fields.get("level", Level.UNKNOWN) != Level.UNKNOWN:
            found.level = Level.parse(fields["level"])
        if "rules" in fields:
            found.rules = Rules.named(fields["rules"])
    except InputError as error:
        found = faulty(line, error)
    found.name, found.moves = fields.get("name", found.name), fields.get("moves")
    return found


def _as_text(value: object) -> str:
    if isinstance(value, list) and any(isinstance(row, list) for row in value):
        return "\n".join(map(str, value))
    if isinstance(value, list):
        return " ".join(map(str, value))
    return "" if value is None else str(value)


def from_record(line: int, record: dict[str, Any] | ParseError) -> Found:
    if isinstance(record, ParseError):
        return faulty(line, record)
    values = list(record.values())
    return from_fields(line, {field: _as_text(values[index]) for field, index in field_keys(list(record)).items()})
