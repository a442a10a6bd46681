"""Entries that come in named fields: seeds, the objects of JSON, and the rows of a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from solver._cards import DECK
from solver._errors import InputError, ParseError
from solver._seeds import shuffled
from solver._text.output import listed, quoted
from solver._text.records import REPEATED, keeping_repeats
from solver._text.spelling import plain, split_card, words_of
from solver._text.stored import check_version, unguarded
from solver.pyramid._game.deck import TO_RANKS, from_plain_text
from solver.pyramid._game.layout import PYRAMID_SIZE
from solver.pyramid._game.level import KNOWN_LEVELS, Level, names_a_level
from solver.pyramid._game.rules import OPTIONS, Rules
from solver.pyramid._reading import any_table, lines
from solver.pyramid._reading.fields import FIELDS, plain_key
from solver.pyramid._reading.found import Found, Order, Skipped, faulty
from solver.pyramid._reading.grouping import group_lines
from solver.pyramid._reading.lines import cells_of, is_seed
from solver.pyramid._reading.numbered_decks import NO_NUMBERED_DECK, as_cards, is_a_pile, is_numbered_deck, numbers_on
from solver.pyramid._reading.passed_over import data_in, data_under, option_under
from solver.pyramid._reading.seeds import read_seed
from solver.pyramid._reading.tables import parse_cards

# The fields that an Entry has. The others are claims, which `verify` reads from the record itself.
_READ = [field for field in FIELDS.values() if field.role == "game" or field.name in ("level", "moves")]
_PILES = ("stock", "waste", "gone", "recycles_left")
# Each row of a sheet might be another header, and this spares most of them a closer look.
_NAMES_OF_CARDS = (name for each in ("deal", "seed", "table", "pyramid") for name in (each, *FIELDS[each].other_names))
_MAY_BE_A_HEADER = re.compile("|".join({"c[ _]?1", *(name.partition("_")[0] for name in _NAMES_OF_CARDS)}))
_TOTAL = re.compile(r"(?:grand |sub-? ?)?totals?(?: \w+)?|sum|count|average|avg|mean|median|min|max", re.IGNORECASE)
_CARD_COLUMN = re.compile("(card|c)[ _]?[0-9]+", re.IGNORECASE)
_Items = Iterator[Found | Skipped]


@lru_cache
def field_keys(*keys: str) -> Mapping[str, int]:
    """The index of the key that holds each field. A field's own name comes before its other names."""
    plain_keys = list(map(plain_key, keys))
    fields = {}
    for field in _READ:
        if known := [name for name in (field.name, *field.other_names) if name in plain_keys]:
            fields[field.name] = plain_keys.index(known[0])
    if "game" in plain_keys:
        fields.setdefault("name" if _holds_a_deal(fields) else "seed", plain_keys.index("game"))
    # Beside a seed, or with no stock, a board is only a number or a name.
    if "seed" in fields or "pyramid" in fields or not fields.keys() & {"deal", "stock"}:
        fields.pop("board", None)
    return fields


def heads_a_column(text: str) -> bool:
    """A list of one column may have its heading."""
    return len(words_of(text)) == 1 and _holds_a_deal(field_keys(text))


def is_card_column(heading: str) -> bool:
    return bool(_CARD_COLUMN.fullmatch(heading))


def _holds_a_deal(fields: Mapping[str, object]) -> bool:
    return bool(fields.keys() & {"deal", "seed", "table", "board"}) or ("pyramid" in fields and "stock" in fields)


@lru_cache
def _unused_keys(keep: frozenset[str], *keys: str) -> tuple[str, ...]:
    """The keys that are passed over. In our own records, the answers are worked out again without a word."""
    fields = field_keys(*keys)
    kept, used = {*keep, *map(plain_key, keep)} - {""}, {keys[index] for index in fields.values()}
    answers = FIELDS.keys() if "format_version" in fields else ()
    return tuple(key for key in keys if key and not (key in used or key in answers or kept & {key, plain_key(key)}))


@lru_cache
def _notes_on_keys(noun: str, keep: frozenset[str], *keys: str) -> tuple[str, ...]:
    notes, lacking = [], {field.name for field in _READ} - set(field_keys(*keys))
    for key in _unused_keys(keep, *keys):
        from difflib import get_close_matches  # slow to import, and seldom needed

        close = get_close_matches(plain_key(key)[:50], lacking, 1, 0.7)
        advice = "".join(f"; if it means {name}, write {name!r}" for name in close if name != plain_key(key))
        if plain_key(key) not in OPTIONS:
            notes.append(f"skipped the {noun} {quoted(key)}{advice}")
    return tuple(notes)


def _with_unused_keys(found: Found, record: Mapping[str, Any], noun: str, order: Order) -> Found:
    """Options are added to the record's rules. Any other data that would be passed over leaves the entry in doubt."""
    if not (unused := _unused_keys(order.keep, *record)):
        return found
    fields, keys, options = field_keys(*record), list(record), []
    for key in unused:
        value, twin = record[key], fields.get(plain_key(key.removesuffix(REPEATED)))
        if twin is not None and str(value) != str(record[keys[twin]]):
            return faulty(found.line, f"the {noun} {quoted(keys[twin])} comes twice, with two values")
        if found.rules and (option := option_under(key, value)):
            options.append(option)
        elif "format_version" not in fields and (data := data_under(key, value)):
            if not (data.agrees_with(order) or data.text == str(found.rules)):
                own = f"If the {noun} is your own, name it with --keep"
                return faulty(found.line, f"under the {noun} {quoted(key)}, {data.cause}. {own}")
        elif plain_key(key) in OPTIONS and value not in ("", None):
            found.note(f"skipped the {noun} {quoted(key)}, whose value is none of that option's")
    try:
        found.rules = found.rules and found.rules.with_options(options)
    except InputError as error:
        return faulty(found.line, error)
    return found


def take_data(found: Found, text: str, order: Order) -> Found:
    """For a name, or a cell where a level would be. A preset gives the entry its rules."""
    data = None if found.is_refused else data_in(text)
    if not data or data.agrees_with(order):
        return found
    if data.topic != "rules":
        return faulty(found.line, data.cause)
    if found.rules and str(found.rules) != data.text:
        return faulty(found.line, f"this entry has two readings, under {found.rules.label} and under {data.text}")
    found.notes += [] if found.rules else [f"{quoted(text)} is a preset, so it is read as the rules of its entries"]
    found.rules = Rules.named(data.text)
    return found


def parse_seed(line: int, text: str) -> Found:
    found = Found(line, seed_only=True)
    try:
        found.seed = read_seed(text, notes=found.note)
    except ParseError as error:
        return faulty(line, error)
    found.codes = shuffled(found.seed)
    return found


def take_seed(found: Found, seeded: Found) -> bool:
    """Gives the cards that were found their seed. False if they cannot come from its deal."""
    if found.table and found.table.comes_from(seeded.codes):
        found.seed = seeded.seed
    elif found.codes.translate(TO_RANKS) != seeded.codes.translate(TO_RANKS):
        return False
    elif found.codes == seeded.codes or (found.suits_filled_in and not found.table):
        found.codes, found.seed, found.suits_filled_in = seeded.codes, seeded.seed, False
    else:
        found.other_seed = str(seeded.seed)
        found.note(f"skipped the seed {seeded.seed}, whose deal has other suits than these cards")
    return True


def _may_be_rounded(text: str, seed: int | str | None) -> bool:
    """A spreadsheet keeps 15 digits and writes zeros or an exponent. JavaScript keeps the nearest 64-bit float."""
    if isinstance(seed, int):
        return (seed > 10**15 and seed % 10 == 0) or (seed > 2**53 and float(seed) == seed)
    return bool(re.fullmatch(r"[0-9](?:[.,][0-9]+)?[eE]\+?[0-9]+|10{20}", text.strip()))


def _parse_field_of_cards(line: int, text: str, order: Order) -> Found:
    if order.is_usual and (codes := from_plain_text(text)):
        return Found(line, codes)
    if any_table.begins_a_table(text):
        return any_table.parse_table([(line, row) for row in text.strip().splitlines()])
    texts = [row for row in text.splitlines() if row.strip()]
    try:
        numbered = as_cards([" ".join(words_of(text))] if is_numbered_deck(words_of(text)) else texts, order.numbers)
    except ParseError as error:
        return faulty(line, error)
    if order.numbers and not numbered and all(map(numbers_on, texts)):
        return faulty(line, NO_NUMBERED_DECK)
    groups = group_lines([lines.read_cards_line(line, row) for row in numbered or texts], layouts=order.layouts)
    rows = [row for group in groups for row in group.content]
    if not any(row.parts for row in rows):
        return faulty(line, f"there are no cards in {quoted(text)}")
    return parse_cards(rows, order)


def _text_of_cards(fields: dict[str, str]) -> str:
    """Takes the fields that it uses."""
    if len(words_of(fields.get("board", ""))) >= PYRAMID_SIZE:
        fields["pyramid"] = fields.pop("board")
    if "pyramid" not in fields:
        text = fields.pop("deal", "")
        return "\n".join([text, *(f"{pile}: {fields.pop(pile)}" for pile in _PILES if text and pile in fields)])
    fields.setdefault("stock", fields.pop("deal", "") if "stock" not in fields else "")
    return "\n".join(f"{pile}: {fields.pop(pile)}" for pile in ("pyramid", *_PILES) if pile in fields)


def _deal_of(line: int, fields: dict[str, str], order: Order) -> Found:
    has_no_cards = "pyramid" not in fields and is_seed(fields.get("deal", ""))
    if has_no_cards and "seed" not in fields:
        fields["seed"] = fields.pop("deal")
    text = "" if has_no_cards else _text_of_cards(fields)
    seed = fields.pop("seed", "")
    if not text:
        return parse_seed(line, seed) if seed else faulty(line, "this entry has no deal and no seed")
    found = _parse_field_of_cards(line, text, order)
    if not seed or found.is_refused:
        return found
    seeded = parse_seed(line, seed)
    if seeded.fault or not take_seed(found, seeded):
        # The cards still say which deal it is, where another program has spoilt a long seed.
        if not _may_be_rounded(seed, seeded.seed):
            doubt = f"this entry has two readings, its cards and seed {seeded.seed}, which is another deal"
            return seeded if seeded.fault else faulty(line, doubt)
        found.other_seed = seed.strip()
        found.note(f"skipped the seed {quoted(seed)}, which another program may have rounded, and read the cards")
    return found


def _game_of(line: int, fields: dict[str, str], order: Order, played: bool | None) -> Found:
    if played:
        fields.pop("table", None)  # where the moves lead
    table = fields.pop("start_table" if played else "table", None)
    if table is None:
        return _deal_of(line, fields, order)
    found = _parse_field_of_cards(line, table, order)
    if fields.keys() & {"deal", "seed"} and not found.fault:
        dealt = _deal_of(line, fields, order)
        if dealt.fault:
            return dealt
        if not (found.table.comes_from(dealt.codes) if found.table else found.codes == dealt.codes):
            raise ParseError("this entry has two readings, its table and its deal, from which that table cannot come")
        found.seed, found.other_seed, found.notes = dealt.seed, dealt.other_seed, found.notes + dealt.notes
    return found


def _total_row(line: int, name: str, seed: str) -> Skipped | None:
    if _TOTAL.fullmatch(name.strip(" :")) and not re.match("(?i) *(?:#|ms)", seed):
        return Skipped(line, f"skipped the row {quoted(name)}, as a total; if {seed} is a seed, write it as #{seed}")
    return None


def parse_fields(
    line: int, given: Mapping[str, str], order: Order, played: bool | None = None, *, has_keys: bool = True
) -> Found | Skipped:
    # An empty waste still says that the game is in progress.
    fields = {field: text for field, text in given.items() if text.strip() or (field == "waste" and "pyramid" in given)}
    name, moves, level = (fields.pop(field, None) for field in ("name", "moves", "level"))
    number = fields.get("seed", fields.get("deal", ""))
    if name and len(fields) == 1 and re.fullmatch("[0-9., ]+", number) and (total := _total_row(line, name, number)):
        return total
    try:
        check_version(version := fields.pop("format_version", None))
        if version and "pyramid" not in fields:
            order = order._replace(stock_top_last=False, diagonals=False)
            fields.pop("waste", None)
        rules = Rules.named(fields.pop("rules")) if "rules" in fields else None
        if rules and rules.layout not in order.layouts:
            order = order._replace(layouts=order.layouts | {rules.layout})
        found = _game_of(line, fields, order, played)
        if rules and found.rules not in (None, rules):
            raise ParseError(f"this entry has two readings, under {rules.label} and under {found.rules.label}")
        found.rules = rules or found.rules
    except InputError as error:
        found = faulty(line, error)
    if level and names_a_level(level):
        found.level = Level.parse(level)
    elif level and data_in(level):
        found = take_data(found, level, order)
    elif level and level != Level.UNKNOWN and "level" not in order.keep:
        found.notes.append(f"{quoted(level)} is not one of our levels ({listed(KNOWN_LEVELS)}), so it is not checked")
    # Under a heading and beside rules of its own, a name is plainly a name.
    if (name := name or found.name) and not (has_keys and given.keys() & {"rules", "format_version"}):
        found = take_data(found, name, order)
    found.notes += [f"skipped the field {quoted(field)}, since another gives the cards" for field in fields]
    found.name, found.moves, found.played, found.fields = name, moves, played, dict(given)
    return found


# JSON


def card_in(value: object) -> str | None:
    """The text of a card that is written as an object, such as {"rank": 13, "suit": "diamonds"}."""
    parts = (
        {key.lower(): str(part).removesuffix(".0") for key, part in value.items()} if isinstance(value, dict) else {}
    )
    if "suit" not in parts or not (rank := parts.get("rank", parts.get("value"))):
        return None
    return str(split_card(plain(f"{rank}, {parts['suit']}")) or f"{rank}~{parts['suit']}")


def _as_text(value: object, field: str) -> str:
    if not isinstance(value, list):
        return "" if value is None else str(value)
    if any(isinstance(row, list) for row in value):
        return "\n".join(_as_text(row, field) for row in value)
    gap = "." if field == "pyramid" else "None"
    words = [each if type(each) is str else gap if each is None else card_in(each) or str(each) for each in value]
    has_rows_as_text = field == "pyramid" and any(" " in word.strip() for word in words)
    return ("\n" if has_rows_as_text or field == "moves" else " ").join(words)


def members_of(value: object, field: str | None) -> list[Any] | None:
    """The entries in a value, if it is a list of them and not of cards."""
    if not isinstance(value, list) or not value:
        return None
    if field == "seed" or all(isinstance(member, dict) and not card_in(member) for member in value):
        return value
    if field != "deal" or all(isinstance(member, str | list) and len(member) >= len(DECK) for member in value):
        return value if field == "deal" else None
    words = list(map(str, value))
    are_seeds = all(map(is_seed, words)) and not all(map(lines.could_be_rank, words))
    are_cards = is_numbered_deck(words) or is_a_pile(numbers_on(" ".join(words)) or ())
    return value if are_seeds and not are_cards else None


def parse_object(line: int, record: dict[str, Any] | ParseError, order: Order) -> _Items:
    if isinstance(record, ParseError):
        yield faulty(line, record)
        return
    keys = list(record)
    fields = field_keys(*keys)
    field_of = {keys[index]: field for field, index in fields.items()}
    is_an_entry = _holds_a_deal(fields) and "board" not in fields
    lists = (key for key in keys if field_of.get(key) in ("seed", "deal") or not is_an_entry)
    if packs := {key: members for key in lists if (members := members_of(record[key], field_of.get(key)))}:
        yield from _parse_packs(line, record, packs, order)
        return
    ours = "format_version" in fields
    played = bool(record.keys() & {"hint", "won", "waste"} and "moves" in record) if ours else None
    found = parse_fields(line, {field: _as_text(record[key], field) for key, field in field_of.items()}, order, played)
    if isinstance(found, Found):
        found = found if found.is_refused else _with_unused_keys(found, record, "key", order)
        found.fields = record
        cards = (card for key in field_of if type(record[key]) is list for card in record[key][:1] if card_in(card))
        others = [key for card in cards for key in card if key.lower() not in ("rank", "value", "suit")]
        found.notes += [
            *_notes_on_keys("key", order.keep, *keys),
            *(f"skipped the key {quoted(key)} of each card" for key in others),
        ]
    yield found


def _is_a_list_of_entries(value: object) -> bool:
    members = members_of(value, None) or ()
    return any(isinstance(member, dict) and _holds_a_deal(field_keys(*member)) for member in members)


def _parse_packs(line: int, record: dict[str, Any], packs: dict[str, list[Any]], order: Order) -> _Items:
    """The keys of several lists would say something of their entries, which has no field to go in."""
    key = next((key for key in packs if _is_a_list_of_entries(record[key])), next(iter(packs)))
    others = [
        each
        for each in record
        if each != key and (_is_a_list_of_entries(record[each]) or (each in packs and _holds_a_deal(field_keys(each))))
    ]
    shared = {each: value for each, value in record.items() if each != key and each not in others}
    if data := data_in(key):
        yield faulty(line, f"the list's key {data.cause}")
    else:
        yield from _parse_pack(line, shared, key, packs[key], order)
    for other in others:
        yield faulty(line, f"{quoted(other)} is a second list, and is not read: make one list, or a file for each")


def _parse_pack(line: int, shared: dict[str, Any], key: str, members: list[Any], order: Order) -> _Items:
    """Each member gets the pack's other fields, and its name with a number."""
    names = [each for each in shared if field_keys(each).keys() == {"name"} and not data_in(str(shared[each]))]
    for number, member in enumerate(members, 1):
        own = member if isinstance(member, dict) else {key: _as_text(member, "deal")}
        numbered = {name: f"{shared[name]} {number}" for name in names if shared[name]} if len(members) > 1 else {}
        for found in parse_object(line, shared | numbered | own, order):
            if isinstance(found, Found) and found.fault:
                found.fault += f" (entry {number:,} of {quoted(key)})"
            yield found


# Spreadsheets


@dataclass
class Sheet:
    """What a header row says of the rows under it."""

    delimiter: str
    headings: list[str]
    columns: Mapping[str, int]
    # Whether each of the 52 cards has a column of its own.
    is_spread_out: bool = False

    def unused_columns(self, order: Order) -> tuple[str, ...]:
        headings = ("" if self.is_spread_out and _CARD_COLUMN.fullmatch(each) else each for each in self.headings)
        return _notes_on_keys("column", order.keep, *keeping_repeats([(each, None) for each in headings if each]))

    def has_open_quote(self, text: str) -> bool:
        return '"' in text and len(list(csv.reader([text, ""], delimiter=self.delimiter, skipinitialspace=True))) < 2

    def parse_row(self, line: int, text: str, order: Order) -> Found | Skipped:
        cells, width, deal = cells_of(text, self.delimiter), len(self.headings), self.columns.get("deal")
        while len(cells) > 1 and not cells[-1]:
            cells.pop()
        if not self.is_spread_out and deal is not None and width < len(cells) >= len(DECK):
            # The delimiter also separates the cards.
            cells[deal : deal + len(DECK)] = [" ".join(cells[deal : deal + len(DECK)])]
        if not self.is_spread_out and len(cells) > width:
            raise ParseError(f"this row has {len(cells)} cells, and the header has {width}")
        fields = {field: cells[index] for field, index in self.columns.items() if index < len(cells)}
        if self.is_spread_out:
            fields["deal"] = " ".join(cell for index, cell in enumerate(cells) if index not in self.columns.values())
        seed, fields["name"] = fields.get("seed", ""), unguarded(fields.get("name", ""))
        if total := _total_row(line, cells[0], seed) if "name" not in self.columns else None:
            return total
        if "," in seed and is_seed(seed) and not _total_row(line, fields["name"], seed):
            fields["seed"] = f"#{seed.removeprefix('#')}"  # within one cell, "1,147" has only one reading
        # The moves in our own sheets are answers.
        found = parse_fields(line, fields, order, played=False if "format_version" in fields else None)
        if not isinstance(found, Found):
            return found
        pairs = list(zip(self.headings, [*cells, *[""] * width], strict=False))
        loose = {f"column {at}": cell for at, (heading, cell) in enumerate(pairs, 1) if cell and not heading}
        record = keeping_repeats([pair for pair in pairs if pair[0]]) | ({} if self.is_spread_out else loose)
        found = found if found.is_refused else _with_unused_keys(found, record, "column", order)
        for cell in () if self.is_spread_out else loose.values():
            found.note(f"skipped the cell {quoted(cell)}, whose column has no heading")
        found.fields = record
        return found


def _is_heading(cell: str) -> bool:
    """Words such as "x" or "tax" could be ranks too."""
    return (cell.isalpha() and "x" in cell.lower()) or lines.is_heading(cell)


def header_in(text: str) -> Sheet | None:
    sheets = []
    for delimiter in filter(text.__contains__, lines.DELIMITERS if _MAY_BE_A_HEADER.search(text.lower()) else ()):
        cells = cells_of(text, delimiter)
        columns = field_keys(*cells)
        if len(cells) >= len(DECK) == sum(bool(_CARD_COLUMN.fullmatch(cell)) for cell in cells):
            sheets.append(Sheet(delimiter, cells, columns, is_spread_out=True))
        elif sum(map(bool, cells)) > 1 and _holds_a_deal(columns) and all(map(_is_heading, cells)):
            sheets.append(Sheet(delimiter, cells, columns))
    return max(sheets, key=lambda sheet: len(sheet.headings), default=None)
