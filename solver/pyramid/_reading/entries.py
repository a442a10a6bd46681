"""The one function that makes an Entry of a record."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from solver._cards import DECK
from solver._errors import InputError, ParseError, located
from solver._text.input import Line
from solver._text.output import listed, quoted
from solver._text.stored import check_version
from solver.pyramid._game.deal import Deal, deal_of
from solver.pyramid._game.deck import from_plain_text
from solver.pyramid._game.fields import field_keys
from solver.pyramid._game.level import KNOWN_LEVELS, Level, names_a_level
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._reading.entry import Entry
from solver.pyramid._reading.keys import options_in, skipped_keys
from solver.pyramid._reading.record import Options, Record
from solver.pyramid._reading.seeds import is_written_as_seed, read_seed
from solver.pyramid._reading.table_text import read_table

_SUITS_NOTE = (
    "only ranks were given, so suits were filled in; they do not affect play, and a move may name ranks alone, "
    "with places where two cards fit: 5 (row 7) + 8 (stock)"
)
_IN_PROGRESS = "this is a game in progress, not the start of a deal: use Position.parse or Entry.position"
_UNSEEN_ADVICE = (
    "The solver needs all 52 cards; to play without seeing them all, use `solver hint` or `solver play` "
    "(in Python, View.parse)"
)
_PARTS_OF_A_TABLE = frozenset({"pyramid", "stock", "waste", "gone", "recycles_left"})


def _lines_of_cards(line: int, fields: Mapping[str, str]) -> list[Line]:
    """A record may give the parts of a table under keys of their own."""
    parts = {name: fields[name] for name in fields if name in _PARTS_OF_A_TABLE - {"pyramid"}}
    if "pyramid" in fields and "deal" in fields:
        if "stock" in parts:
            raise ParseError(f"line {line}: this entry has two readings, its deal and its pyramid with its stock")
        parts = {"stock": fields["deal"], **parts}
    text = "\n".join([fields.get("pyramid") or fields["deal"], *(f"{name}: {parts[name]}" for name in parts)])
    return [(line, each) for each in text.split("\n")]


def _entry_of_lines(lines: list[Line], rules: Rules | None, options: Options) -> Entry:
    table, is_a_deal, is_laid_out, own_rules, has_no_suits, notes, unseen = read_table(lines, rules, options)
    line = lines[0][0]
    if rules and own_rules not in (None, rules):
        raise ParseError(f"line {line}: this entry has two readings, under {rules.label} and under {own_rules.label}")
    entry = Entry(line, None, rules=own_rules, suits_filled_in=has_no_suits, is_table=not is_a_deal or bool(unseen))
    entry.written = table if is_laid_out or entry.is_table else None
    cards = (*table.slots, *table.piles[-1])
    if unseen:
        entry.error = ParseError(f"line {line}, {unseen}. {_UNSEEN_ADVICE}")
    elif None in cards or len(cards) < len(DECK):
        entry.error = ParseError(f"line {line}: {_IN_PROGRESS}")
    else:
        entry.deal = Deal(cards)  # type: ignore[arg-type]
    if has_no_suits:
        entry.add_note(_SUITS_NOTE)
    for note in notes:
        entry.add_note(f"line {line}: {note}")
    return entry


def _entry_of_cards(line: int, fields: Mapping[str, str], rules: Rules | None, options: Options) -> Entry:
    is_in_dealing_order = not (options.stock_top_last or options.diagonals) and _PARTS_OF_A_TABLE.isdisjoint(fields)
    if is_in_dealing_order and (codes := from_plain_text(fields["deal"])):
        return Entry(line, deal_of(codes))
    return _entry_of_lines(_lines_of_cards(line, fields), rules, options)


def _seeded(line: int, text: str) -> Deal:
    try:
        return Deal.from_seed(read_seed(text))
    except ParseError as error:
        raise ParseError(f"line {line}: {error}") from None


def _may_be_rounded(text: str) -> bool:
    """A spreadsheet keeps 15 digits and writes zeros or an exponent. JavaScript keeps the nearest 64-bit float."""
    if re.fullmatch("[0-9]{16,21}", text):
        return text.endswith("0") or float(text) == int(text) > 2**53
    return bool(re.fullmatch(r"[0-9](?:[.,][0-9]+)?[eE]\+?[0-9]+", text))


def _take_origin(entry: Entry, dealt: Deal) -> bool:
    """Gives the cards of an entry the deal that they come from. False if they cannot."""
    if entry.is_table and entry.written and entry.written.comes_from(dealt):
        entry.deal, entry.dealt = entry.deal and dealt, dealt
    elif entry.deal and entry.deal == dealt:
        entry.deal = dealt
    elif entry.deal and entry.suits_filled_in and not entry.is_table and entry.deal.ranks == dealt.ranks:
        entry.deal, entry.suits_filled_in, entry.note = dealt, False, None
    else:
        return False
    return True


def _take_seed(entry: Entry, text: str) -> None:
    """The cards still say which deal it is, where another program has spoilt a long seed or the suits."""
    dealt = None
    with suppress(*[ParseError] if _may_be_rounded(text) else []):
        dealt = _seeded(entry.line, text)
    if dealt and _take_origin(entry, dealt):
        return
    if dealt and entry.deal and entry.deal.ranks == dealt.ranks:
        why = "whose deal has other suits than these cards"
    elif _may_be_rounded(text):
        why = "which another program may have rounded, and read the cards"
    else:
        raise ParseError(
            f"line {entry.line}: this entry has two readings, its cards and seed {text}, which is another deal. If the "
            "seed is your app's own, name it with --keep seed"
        )
    entry.other_seed = text
    entry.add_note(f"line {entry.line}: skipped the seed {quoted(text)}, {why}")


def _game_of(record: Record, played: bool | None, rules: Rules | None, options: Options) -> Entry:
    """From its table, its deal or its seed. Where it gives more than one of them, they must agree."""
    line, fields = record.line, record.fields
    if record.lines:
        return _entry_of_lines(record.lines, rules, options)
    seed, cards = fields.get("seed"), fields.get("pyramid") or fields.get("deal")
    if cards and len(cards) < 40 and "pyramid" not in fields and is_written_as_seed(cards):
        if seed and "deal" not in options.keep:
            raise ParseError(f"line {line}: the deal {quoted(cards)} is no cards: if it is your own, use --keep deal")
        seed, cards = seed or cards, None
    # After moves that were played, the table is where they lead.
    table = fields.get("start_table" if played else "table")
    if not (table or cards):
        if not seed:
            raise ParseError(f"line {line}: this entry has no deal and no seed")
        return Entry(line, _seeded(line, seed))
    entry = _entry_of_cards(line, {"deal": table} if table else fields, rules, options)
    if table and cards:
        dealt = _entry_of_cards(line, {"deal": cards}, rules, options).deal
        if not (dealt and _take_origin(entry, dealt)):
            raise ParseError(f"line {line}: this entry has two readings, its table and its deal, which do not fit")
    if seed and options.keep.isdisjoint(("seed", field_keys(*record.given or ()).get("seed"))):
        _take_seed(entry, seed)
    return entry


def _has_played_moves(record: Mapping[str, Any]) -> bool:
    """For a record of ours. A limit may have left `won` null."""
    keys = {key for key, value in record.items() if value is not None}
    return "moves" in keys and bool(
        keys & {"hint", "best_score", "won", "waste"} or ("won" in record and "limit" in keys)
    )


def _entry_of(record: Record, options: Options) -> Entry:
    line, fields, given = record.line, record.fields, record.given
    rules = played = layout = None
    if given or "rules" in fields:
        with located(f"line {line}"):
            check_version(version := fields.get("format_version"))
            rules, layout = options_in(
                given or {}, as_rules(fields["rules"]) if "rules" in fields else None, options.keep
            )
        options = options._replace(layouts=(layout,)) if layout else options
        if version and "pyramid" not in fields:
            # We write cards in dealing order. Our moves are answers, but for those of `show`, `hint` and `replay`.
            options = options._replace(stock_top_last=False, diagonals=False)
            played = _has_played_moves(given or {})
            fields.pop("waste", None)
    entry = _game_of(record, played, rules, options)
    entry.rules, entry.played, entry.layout = rules or entry.rules, played, layout
    if len(fields) > 1 or record.lines:
        entry.name, entry.moves = fields.get("name"), fields.get("moves")
        if names_a_level(level := fields.get("level", "")):
            entry.level = Level.parse(level)
        elif level.strip().lower() == "winnable":
            entry.is_claimed_winnable = True
        elif level not in ("", Level.UNKNOWN) and "level" not in options.keep:
            # An app numbers its own levels, and one note does for them all.
            which = "a level with a number" if re.search(r"\d", level) else quoted(level)
            entry.add_note(f"{which} is not one of our levels ({listed(KNOWN_LEVELS)}), so it is not checked")
    entry.fields = given or (fields if "level" in fields else None)
    if given:
        for note in skipped_keys(record.noun, options.keep, *[key for key in given if given[key] is not None]):
            entry.add_note(note)
    return entry


def entry_of(record: Record, options: Options) -> Entry:
    """What cannot be read gives an Entry with an `error`."""
    if not (record.fields or record.lines):
        error = ParseError(f"line {record.line}: this row has no deal and no seed")
        return Entry(record.line, None, error, fields=record.given, is_blank=True)
    try:
        return _entry_of(record, options)
    except InputError as error:
        cause = f"{error} ({record.member})" if record.member else str(error)
        return Entry(record.line, None, ParseError(cause), record.fields.get("name"))
