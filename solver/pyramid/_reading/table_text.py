"""Reads the lines of one deal or table: its rows, its piles, and what its other labels say."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from solver._cards import DECK
from solver._errors import ParseError, located
from solver._text.input import Line
from solver._text.output import counted, quoted
from solver._text.spelling import plain
from solver.pyramid._game.deck import deck_fault, repeat_fault, suit_fault
from solver.pyramid._game.layout import PYRAMID, Layout, layout_named
from solver.pyramid._game.rules import UNLIMITED, Rules
from solver.pyramid._game.spread import waste_names
from solver.pyramid._reading.lines import PILES, Label, labelled_parts, rows_in, says_empty
from solver.pyramid._reading.places import Place, places_in, spelling_of, with_suits
from solver.pyramid._reading.record import Options
from solver.pyramid._reading.shapes import layout_of
from solver.pyramid._reading.written import WrittenTable

_ORIGIN = re.compile(
    r"\( ?(?:from (?:row (?P<row>\d\d?),? card (?P<card>\d\d?)|the (?P<pile>stock|waste))|(?P<not>not )?needed) ?\)",
    re.IGNORECASE,
)
_ROWS = "rows"
# A line's number, and the words of one row on it.
_Row = tuple[int, list[str]]
_Piles = dict[str, list[Place]]


class Reading(NamedTuple):
    """`is_a_deal` is false for a game in progress. Cards that are only in dealing order are not `is_laid_out`."""

    table: WrittenTable
    is_a_deal: bool
    is_laid_out: bool
    rules: Rules | None
    suits_filled_in: bool
    notes: list[str]
    # For those who need every card: which is the first that is unseen.
    unseen_fault: str | None


class Parts:
    """The lines of a table, sorted by their labels."""

    def __init__(self, lines: Sequence[Line]) -> None:
        # The rows of the layout, and those of each pile by its name.
        self.words: dict[str, list[_Row]] = {_ROWS: []}
        self.top_last: dict[str, bool | None] = {}
        self.counts: dict[str, int | str] = {}
        self.rules: Rules | None = None
        self.layout: Layout | None = None
        self.origin: re.Match[str] | None = None
        self._part: str | None = _ROWS
        self._given: set[str] = set()
        for number, text in lines:
            with located(f"line {number}"):
                for label, rest in labelled_parts(plain(text)):
                    self._add(number, label, rest)

    def _add(self, number: int, label: Label | None, text: str) -> None:
        if label:
            if label.name in self._given:
                raise ParseError(f"'{label.name.capitalize()}' is given twice")
            self._given.add(label.name)
            if label.top_last is not None and label.kind not in ("stock", "waste"):
                raise ParseError("only the stock and the waste have an order")
            if label.kind == "row" and label.number != len(self.words[_ROWS]) + 1:
                raise ParseError(f"row {label.number} comes where row {len(self.words[_ROWS]) + 1} should")
            self._part = label.name if label.kind in PILES else _ROWS if label.kind in ("pyramid", "row") else None
            if self._part is None:
                self._add_fact(label.kind, text.lstrip(' \t,;"').rstrip(' \t.,;"'))
                return
            self.words.setdefault(self._part, [])
            self.top_last[self._part] = label.top_last
            if label.kind == "cell" and (origin := _ORIGIN.search(text)):
                self.origin, text = origin, text.replace(origin[0], "")
        if self._part not in (None, _ROWS) and not self.words[self._part] and says_empty(text):
            self._part = None
        elif rows := rows_in(text):
            if self._part is None and self.words[_ROWS]:
                raise ParseError(f"{quoted(text.strip())} is in no row and no pile")
            self._part = self._part or _ROWS
            self.words[self._part] += [(number, words) for words in rows]

    def _add_fact(self, kind: str, value: str) -> None:
        if kind == "rules":
            self.rules = Rules.named(value)
        elif kind == "layout":
            self.layout = layout_named(value)
        elif re.fullmatch("[0-9]{1,30}", value) or (value.lower() == UNLIMITED and kind == "recycles_left"):
            self.counts[kind] = int(value) if value.isdecimal() else UNLIMITED
        else:
            raise ParseError(f"cannot read {quoted(value)} as the {kind.replace('_', ' ')}: write a whole number")

    def places(self, numbers: str | None) -> dict[str, list[list[Place]]]:
        """For the rows and for each pile, the places of each line."""
        words = [word for rows in self.words.values() for _, row in rows for word in row]
        with located(f"line {min((rows[0][0] for rows in self.words.values() if rows), default=0)}"):
            spelling = spelling_of(words, numbers)
        found: dict[str, list[list[Place]]] = {part: [] for part in self.words}
        total = 0
        for part, rows in self.words.items():
            for number, row in rows:
                found[part].append(places_in(row, number, spelling, total))
                total += len(found[part][-1])
        return found


def check_cards(parts: dict[str, list[Place]], *, is_a_whole_deal: bool = False) -> None:
    """Refuses a card that comes twice, and suits for only some of the cards."""
    named = [(place, part) for part, places in parts.items() for place in places]
    shown = [(number, place, part) for number, (place, part) in enumerate(named, 1) if place.card]
    is_one_line = len({place.line for place, _ in named}) == 1

    def where(index: int) -> str:
        number, place, part = shown[index]
        card = f"card {number}" if is_a_whole_deal or is_one_line else f"a card of the {part}"
        return card if is_one_line else f"{card} on line {place.line}"

    cards = [place.card for _, place, _ in shown if place.card]
    if fault := suit_fault(cards, where):
        ranks = [card.rank for card in cards if not card.suit]
        is_a_ruler = len(ranks) > 2 and ranks[1:] == list(range(ranks[1], ranks[-1] + 1))
        raise ParseError(f"{fault}; or if that is a row of column numbers, take it out" if is_a_ruler else fault)
    if fault := (deck_fault if is_a_whole_deal else repeat_fault)(cards, where):
        raise ParseError(fault)


def _layouts(parts: Parts, rules: Rules | None, options: Options) -> list[Layout]:
    """Those that its rows may be of, the likeliest first."""
    if parts.layout:
        return [parts.layout]
    own = [each.geometry for each in (parts.rules, rules) if each]
    return [*own, *sorted(map(layout_named, options.layouts), key=lambda layout: -layout.size), PYRAMID]


def _rows_left_out(sizes: list[int], layout: Layout, piles: dict[str, list[Place]]) -> list[int]:
    """Late in a game, the empty rows at the bottom. With too long a stock for that, the layout is a smaller one."""
    wanted = [len(row) for row in layout.rows]
    talon = sum(len(piles[name]) for name in piles if name.startswith(("stock", "waste")))
    return wanted[len(sizes) :] if sizes == wanted[: len(sizes)] and talon <= len(DECK) - layout.size else []


def _from_diagonals(places: list[Place], layout: Layout) -> list[Place]:
    height = len(layout.rows)
    if layout.name != f"pyramid{height}":
        raise ParseError(f"--diagonals is for one pyramid, and {layout.name} is read row by row")
    spots = [(row, column) for column in range(height) for row in range(column, height)]
    return [place for _, place in sorted(zip(spots, places, strict=True))]


def _cell_origin(origin: re.Match[str] | None, layout: Layout) -> range | bool | None:
    if origin is None or not (origin["row"] or origin["pile"]):
        return origin and not origin["not"]
    if origin["pile"]:
        return range(layout.size, len(DECK))
    with suppress(IndexError):
        place = (range(0), *layout.rows)[int(origin["row"])][int(origin["card"]) - 1 if int(origin["card"]) else 99]
        return range(place, place + 1)
    raise ParseError(f"{layout.name} has no such slot as that in {quoted(origin[0])}")


def _talon(piles: dict[str, list[Place]], parts: Parts, options: Options, notes: list[str]) -> list[list[Place]]:
    """Each waste from its bottom, and then the stock from its top."""
    given = [name for name in piles if name.startswith("waste")]
    names = waste_names(max(len(given), 1))
    if not set(given) <= set(names):
        raise ParseError("several wastes are 'Waste 1:', 'Waste 2:' and so on, and one is 'Waste:'")
    talon = []
    for name in names:
        waste, top_last = piles.get(name, []), parts.top_last.get(name)
        if top_last is None and waste:
            notes.append(
                "the waste is read in the order turned, so its top is last; otherwise write 'Waste, top first:'"
            )
        talon.append(waste[::-1] if top_last is False else waste)
    stock, top_last = piles.get("stock", []), parts.top_last.get("stock")
    if top_last is False and options.stock_top_last:
        notes.append("the stock is marked as top first, so --stock-top-last does not apply to it")
    return [*talon, stock[::-1] if (options.stock_top_last if top_last is None else top_last) else stock]


class _Places(NamedTuple):
    """The places of a table, sorted into the `slots` of its `layout` and its `piles`, by their names."""

    layout: Layout
    slots: list[Place]
    piles: dict[str, list[Place]]
    is_a_deal: bool
    is_laid_out: bool
    # A layout alone is the opening of a game whose stock is unseen.
    lacks_its_stock: bool

    @property
    def stock_size(self) -> int:
        return len(DECK) - self.layout.size

    @property
    def in_order(self) -> list[Place]:
        return [*self.slots, *(place for pile in self.piles.values() for place in pile)]


def _rows_and_piles(parts: Parts, lines: dict[str, list[list[Place]]]) -> tuple[list[list[Place]], _Piles]:
    rows = lines.pop(_ROWS)
    if not rows and sum(map(len, lines.get("stock", ()))) == len(DECK) and parts.top_last["stock"] is None:
        rows = lines.pop("stock")  # as in "Deck: Kd 8h ..."
    if not rows:
        raise ParseError("the table has no rows: give each row of its layout, with '.' for each gap")
    return rows, {name: [place for row in pile for place in row] for name, pile in lines.items()}


def _sorted_places(
    parts: Parts, rows: list[list[Place]], piles: _Piles, layouts: list[Layout], options: Options, notes: list[str]
) -> _Places:
    """Finds the layout that the rows are of. Any cards after its last slot are the stock."""
    places, sizes = [place for row in rows for place in row], list(map(len, rows))
    is_a_deal = not (any(place.is_gap for place in places) or parts.counts or piles.keys() - {"stock"})
    if not (is_a_deal or parts.layout or options.diagonals) and (gone_rows := _rows_left_out(sizes, layouts[0], piles)):
        notes.append(f"the layout has only {counted(len(sizes), 'row')}, so the rest are taken to be gone")
        places += [Place(None, 0)] * sum(gone_rows)
        sizes += gone_rows
    laid_out = layout_of(sizes, layouts, has_no_stock="stock" in piles, diagonals=options.diagonals)
    if not (laid_out or is_a_deal):
        # Only a whole deal may be a plain run of cards. This raises the error that says which row does not fit.
        layout_of(sizes, layouts, has_no_stock=True, diagonals=options.diagonals)
    layout = laid_out or layouts[0]
    if len(places) > layout.size:
        piles["stock"] = places[layout.size :]
    lacks_its_stock = is_a_deal and laid_out is not None and not piles and layout.size < len(DECK)
    if lacks_its_stock:
        piles["stock"] = [Place(None, rows[-1][0].line, is_unseen=True)] * (len(DECK) - layout.size)
    return _Places(layout, places[: layout.size], piles, is_a_deal, laid_out is not None, lacks_its_stock)


def _check_places(found: _Places, notes: list[str]) -> None:
    piles, places = found.piles, found.in_order
    if any(place.is_gap for pile in piles.values() for place in pile):
        raise ParseError("only a row of the layout can have a gap")
    is_a_whole_deal = found.is_a_deal and not any(place.is_unseen for place in places)
    check_cards({"pyramid": found.slots, **piles}, is_a_whole_deal=is_a_whole_deal)
    if found.is_a_deal and len(places) != len(DECK):
        raise ParseError(f"with its unseen cards a deal has {len(DECK)}, and this has {len(places)}")
    cell, gone = piles.get("cell", []), piles.get("gone", [])
    if len(cell) > 1 or any(place.is_unseen for place in cell + gone):
        raise ParseError("a cell holds one card at the most, and a card that is held or gone cannot be unseen")
    if found.stock_size and not piles.keys() - {"cell", "gone"}:
        raise ParseError("the stock is missing: give it after 'Stock:', and any waste after 'Waste:'")
    if found.stock_size and not found.is_a_deal:
        for name in ("stock", "waste"):
            if not any(pile.startswith(name) for pile in piles):
                advice = f"write '{name.capitalize()}: empty' to say so"
                notes.append(f"no {name} was given, so it is taken to be empty; {advice}")


def _written_table(found: _Places, parts: Parts, options: Options, notes: list[str]) -> WrittenTable:
    layout, cell, gone = found.layout, found.piles.get("cell"), found.piles.get("gone")
    slots = _from_diagonals(found.slots, layout) if options.diagonals else found.slots
    cards, *talon, held, left = with_suits(slots, *_talon(found.piles, parts, options, notes), cell or (), gone or ())
    has_every_card = not any(place.is_gap for place in slots) and len(talon[-1]) == found.stock_size
    table = WrittenTable(
        layout,
        cards,
        frozenset(index for index, place in enumerate(slots) if place.is_unseen),
        tuple(talon),
        has_every_card and parts.counts.keys() <= {"cards_left"},
        None if cell is None else held,
        _cell_origin(parts.origin, layout),
        None if gone is None else frozenset(card for card in left if card),
        parts.counts,
    )
    table.check()
    return table


def _unseen_fault(found: _Places) -> str | None:
    if found.lacks_its_stock:
        size = found.layout.size
        return f"the stock is missing: these {size} cards make the layout, and {found.stock_size} must follow"
    first = next((number for number, place in enumerate(found.in_order, 1) if place.is_unseen), None)
    return None if first is None else f"card {first}: '??' is an unknown card"


def _reading(parts: Parts, lines: dict[str, list[list[Place]]], rules: Rules | None, options: Options) -> Reading:
    notes: list[str] = []
    rows, piles = _rows_and_piles(parts, lines)
    found = _sorted_places(parts, rows, piles, _layouts(parts, rules, options), options, notes)
    _check_places(found, notes)
    table = _written_table(found, parts, options, notes)
    has_no_suits = next((not place.card.suit for place in found.in_order if place.card), False)
    is_laid_out = found.is_laid_out or options.diagonals or options.stock_top_last
    return Reading(table, found.is_a_deal, is_laid_out, parts.rules, has_no_suits, notes, _unseen_fault(found))


def read_table(lines: Sequence[Line], rules: Rules | None, options: Options) -> Reading:
    """`rules` are those that its record names. A ParseError begins with its place."""
    parts = Parts(lines)
    places, first, last = parts.places(options.numbers), lines[0][0], lines[-1][0]
    with located(f"line {first}" if first == last else f"lines {first}-{last}"):
        return _reading(parts, places, rules, options)
