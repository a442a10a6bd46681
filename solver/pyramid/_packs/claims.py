"""Sorts the keys of a record into claims, the question that they answer, one's own keys, and faults."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from solver._errors import InputError
from solver._text.output import quoted
from solver.pyramid._game.fields import FIELDS, Field, field_keys, field_named, plain_key
from solver.pyramid._game.rules import OPTIONS
from solver.pyramid._reading.values import fits, read_value

_CHECKED = {
    name: each
    for each in FIELDS.values()
    if each.role in ("claim", "question")
    for name in (each.name, *each.other_names)
}
ABOUT_POINTS, ABOUT_A_RANK = frozenset({"points", "scoring"}), frozenset({"rank", "count"})
_LIKENESS_OF_A_SLIP = 0.75
_OWN = "if it is your own, name it with --keep"


@dataclass
class Claims:
    # Each claim, as its field and its value. A field may be claimed under two of its names.
    made: list[tuple[Field, Any]] = field(default_factory=list)
    # The value of each claim and of each part of the question, by the field's name.
    values: dict[str, Any] = field(default_factory=dict)
    # What is wrong with each key that may be a claim, and cannot be checked.
    faults: list[tuple[str, str]] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def add(self, claimed: Field, value: object) -> None:
        is_null = value is None or value == ""
        # Our records write no moves as [], so a null line claims nothing.
        if is_null and not (claimed.null_counts and (value == "" or claimed.kind != "moves")):
            return
        try:
            read = None if is_null and claimed.kind != "moves" else read_value(claimed, value)
        except InputError as error:
            self.faults.append((claimed.name, f"cannot read the claim {claimed.name}, {quoted(value)}: {error}"))
            return
        # The checks go by `values`, so a second value under another of the field's names would never be looked at.
        if self.values.setdefault(claimed.name, read) != read and claimed.kind != "level":
            self.faults.append((claimed.name, f"the field {claimed.name} comes twice, with two values"))
        self.made += [(claimed, read)] if claimed.check or claimed.work else []


@lru_cache
def _names_like(key: str) -> list[str]:
    return get_close_matches(plain_key(key)[:50], _CHECKED, 3, _LIKENESS_OF_A_SLIP)


def _keys_within(value: object) -> Iterator[tuple[str, Any]]:
    """Each key and value of the objects in a JSON value, however deep."""
    if isinstance(value, list):
        for inner in value:
            yield from _keys_within(inner)
    elif isinstance(value, dict):
        yield from _keys_within(list(value.values()))
        yield from value.items()


def _why_it_may_be_a_claim(key: str, value: object) -> str | None:
    for name in _names_like(key):
        if fits(_CHECKED[name], value):
            return f"{quoted(key)} may be a slip for {name}, and is not checked: write {name!r}; or {_OWN}"
    if isinstance(value, str) and value.strip().lower() in ("winnable", "unwinnable"):
        return f"{quoted(key)} holds a verdict, and is not checked: write 'verdict'; or {_OWN}"
    for inner, inner_value in _keys_within(value):
        if plain_key(inner) in _CHECKED and fits(_CHECKED[plain_key(inner)], inner_value):
            return f"{quoted(key)} holds the claim {quoted(inner)}, which is not checked there: move it out; or {_OWN}"
    return None


def _flat(record: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each key with its value, in the form that a spreadsheet has them."""
    plain = {plain_key(key): value for key, value in record.items()}
    for key, value in record.items():
        if plain_key(key) == "reason" and isinstance(value, dict):
            yield "reason_cards", value.get("cards") or "no cards"
            names = {"sentence": "reason", "minimal": "minimal"}
            yield from ((names.get(inner, f"reason {inner}."), value[inner]) for inner in value if inner != "cards")
        elif plain_key(key) == "reason" and value and not plain.get("reason_cards"):
            yield "reason_cards", value
        else:
            yield "expected_left" if key == "cards_left" and "outlooks" in plain else key, value


def claims_in(record: Mapping[str, Any], played: bool, keep: Collection[str]) -> Claims:
    """`keep` has the plain names of one's own keys."""
    claims, used = Claims(), field_keys(*(key for key in record if record[key] is not None)).values()
    ours = {key: value for key, value in record.items() if key not in keep and plain_key(key) not in keep}
    for key, value in _flat(ours):
        known = field_named(key)
        if known and known.role == "game" and key in used:
            # After moves that were played, these say where they lead.
            if known.check and played and value is not None:
                claims.add(known, value)
        elif known and known.role == "history":
            continue
        elif known and known.role != "game" and (plain_key(key) in FIELDS or key in used or fits(known, value)):
            claims.add(known, value)
        elif value is not None and key not in used and plain_key(key) not in OPTIONS:
            why = _why_it_may_be_a_claim(key, value)
            claims.faults += [(key, why)] if why else []
            claims.skipped += [] if why else [key]
    if claims.values.keys() & ABOUT_POINTS and claims.values.keys() & ABOUT_A_RANK:
        claims.faults.append(
            ("rank", "the record asks two questions, about points and about a rank: give each its own")
        )
        claims.made = []
    return claims
