"""Files of many deals and tables."""

import io
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice, pairwise
from typing import IO, Any

from solver._cards import DECK, Card
from solver._errors import InputError, ParseError, located
from solver._text.input import opened
from solver._text.output import Notes, quoted, unheard
from solver.pyramid._game.deal import Deal, deal_of
from solver.pyramid._game.layout import PYRAMID, layout_named
from solver.pyramid._game.level import Level
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._game.view import View
from solver.pyramid._reading.found import Found, Order, Skipped, Table, misfit
from solver.pyramid._reading.short_path import read_items

_SUITS_NOTE = (
    "only ranks were given, so suits were filled in; they do not affect play, and a move may name ranks alone, "
    "with places where two cards fit: 5 (row 7) + 8 (stock)"
)
_MOST_REFUSED_IN_A_ROW = 100
_IN_PROGRESS = "this is a game in progress, not the start of a deal: use Position.parse or Entry.position"


@dataclass(frozen=True)
class Entry:
    """One entry of a list, which begins at `line`. It has a `deal`, or else an `error` that says why not.

    A game in progress has no deal, but `is_table` is true and `position` gives it.

    `name`, `level`, `rules` and `moves` (as text) are None unless the list gives them. `played` says whether the
    entry is about the position after its moves, and is None where the list does not say. `note` is something to tell
    the user, such as that suits were filled in: a line for each of the `notes`. `fields` is the whole record as it
    was given, if the entry is one: a JSON object, or a row by its headings.
    """

    line: int
    deal: Deal | None
    error: ParseError | None = None
    name: str | None = None
    level: Level | None = None
    rules: Rules | None = None
    moves: str | None = None
    note: str | None = None
    played: bool | None = None
    suits_filled_in: bool = False
    # The fields of a Table, so that a pickle names nothing private; and the deal that it comes from, if known.
    _table: dict[str, Any] | None = field(default=None, repr=False, hash=False)
    _dealt: Deal | None = field(default=None, repr=False)
    _is_laid_out: bool = field(default=False, repr=False, compare=False)
    fields: Mapping[str, Any] | None = field(default=None, repr=False, compare=False)
    # The layout that it `_is_laid_out` in, and a seed that was given beside cards that are not quite its own.
    _layout: str = field(default=PYRAMID.name, repr=False, compare=False)
    _other_seed: str | None = field(default=None, repr=False, compare=False)

    @property
    def notes(self) -> list[str]:
        """The lines of `note`."""
        return self.note.split("\n") if self.note else []

    @property
    def seed(self) -> int | str | None:
        """The seed that the deal or the table comes from, if the list says."""
        deal = self.deal or self._dealt
        return deal.seed if deal else None

    @property
    def is_table(self) -> bool:
        """Whether the entry gives the table as it lies, rather than a deal."""
        return self._table is not None

    @property
    def has_unseen_cards(self) -> bool:
        """Whether some cards are written as ??, or the whole stock is left out."""
        return self._table is not None and Table(**self._table).total_unseen > 0

    def _rules_for(self, rules: Rules | str | None) -> Rules:
        if rules is None and self.rules is None:
            raise InputError('the text names no rules, so give some, such as "basic" or "microsoft"')
        return as_rules(rules or self.rules or "")

    def start(self, rules: Rules | str | None = None, *, notes: Notes = unheard) -> Position:
        """The position that the entry's `moves` start from, under these rules or else its own.

        It raises ParseError for a bad entry, or a table that the rules cannot lead to. `notes` is called with
        anything that had to be assumed.
        """
        if self._table is not None and not self.has_unseen_cards:
            with located(f"line {self.line}"):
                return _position_of(Table(**self._table), self._rules_for(rules), notes, self._dealt)
        if self.deal is None:
            raise self.error or ParseError("this entry has no deal")
        rules = self._rules_for(rules)
        if self._is_laid_out and rules.layout != self._layout:
            raise misfit(
                f"line {self.line}: these cards lie as {self._layout}, but the rules have --layout {rules.layout}"
            )
        return Position.start(self.deal, rules)

    def position(self, rules: Rules | str | None = None, *, notes: Notes = unheard) -> Position:
        """The position that the entry is about: its `start`, or what follows its moves if they were `played`."""
        start = self.start(rules, notes=notes)
        steps = start.follow(self.moves or "", any_suits=self.suits_filled_in) if self.played else ()
        return [start, *(position for _, position in steps)][-1]

    def view(self, rules: Rules | str | None = None, *, notes: Notes = unheard) -> View:
        """As `position`, for an entry that may have unseen cards."""
        if self._table is None or not self.has_unseen_cards:
            return View(self.position(rules, notes=notes))
        table = Table(**self._table)
        with located(f"line {self.line}"):
            return View(_position_of(table, self._rules_for(rules), notes), table.unseen)


def _stand_in(table: Table, rules: Rules, talon: list[Card], gone: list[Card]) -> Deal:
    """The cards that are gone fill the gaps. A held card gets one that the goal needs, if the text says so."""
    cards = [*table.pyramid, *[None] * (len(DECK) - len(table.pyramid) - len(talon)), *talon]
    for held in filter(None, table.cells):
        is_needed = table.needs_the_cell
        gaps = [
            place for place, card in enumerate(cards) if not card and is_needed in (None, place in rules.needed_places)
        ]
        if len({place in rules.needed_places for place in gaps}) != 1:
            raise ParseError(f"say truly whether the goal needs {held} in the cell: add '(needed)' or '(not needed)'")
        cards[gaps[0]] = held
    spare = iter(gone)
    return Deal(tuple([card or next(spare) for card in cards]))


def _position_of(table: Table, rules: Rules, notes: Notes, deal: Deal | None = None) -> Position:
    """The unseen cards fill their places in sorted order."""
    table.check_fit(rules)
    unseen = iter(table.unseen)
    slots = [next(unseen) if place in table.face_down else card for place, card in enumerate(table.pyramid)]
    talon = [card or next(unseen) for card in table.talon]
    table = replace(table, pyramid=tuple(slots), talon=tuple(talon), face_down=frozenset())
    gone = table.absent
    deal, recycles = deal or _stand_in(table, rules, talon, gone), table.recycles(rules, notes)
    if table.is_start:
        position = Position.start(deal, rules)
    else:
        ends = (*accumulate(table.waste_sizes, initial=0), len(talon))
        piles = [talon[start:end] for start, end in pairwise(ends)] if rules.wastes > 1 else None
        position = Position(deal, rules, gone, table.waste_size, recycles, next(iter(table.cells), None), piles)
    # The standard form may be read under either goal.
    in_the_pyramid = len(table.pyramid) - table.pyramid.count(None)
    true_counts = {in_the_pyramid, in_the_pyramid + len(talon)} if rules.has_standard_table else {position.cards_left}
    if table.cards_left not in (None, *true_counts):
        raise ParseError(f"the text says {table.cards_left} cards left, but the table has {position.cards_left}")
    return position


def _entry_from(found: Found) -> Entry:
    note = "\n".join([_SUITS_NOTE] * found.suits_filled_in + found.notes) or None
    if found.is_refused:
        return Entry(found.line, None, ParseError(found.fault), found.name)
    deal = deal_of(found.codes, found.seed) if found.codes else None
    error = None if deal else ParseError(found.fault or f"line {found.line}: {_IN_PROGRESS}")
    table = dict(vars(found.table)) if found.table else None
    dealt = Deal.from_seed(found.seed) if table and found.seed is not None else None
    given = found.name, found.level, found.rules, found.moves
    return Entry(
        found.line,
        deal,
        error,
        *given,
        note,
        found.played,
        found.suits_filled_in,
        table,
        dealt,
        found.layout is not None,
        found.fields,
        found.layout or PYRAMID.name,
        found.other_seed,
    )


def _with_notes(entry: Entry, before: list[str], after: list[str]) -> Entry:
    return replace(entry, note="\n".join(before + entry.notes + after)) if before or after else entry


def _attached(items: Iterator[Entry | str | None], may_wait: bool) -> Iterator[Entry]:
    """Puts each note on the next entry, or on the last. An entry waits for them only while more is at hand."""
    held, notes = None, []
    try:
        for item in items:
            if isinstance(item, str):
                notes.append(item)
            elif item or not may_wait:
                if held:
                    yield held
                held, notes = (_with_notes(item, notes, []), []) if item else (None, notes)
    except InputError:
        if held:
            yield held
        raise
    if held:
        yield _with_notes(held, [], notes)
    for note in () if held else notes:
        warnings.warn(note, stacklevel=3)


def _order(
    stock_top_last: bool, diagonals: bool, numbers: str | None, keep: Iterable[str], layout: Iterable[str]
) -> Order:
    if numbers not in (None, "by-suit", "by-rank"):
        raise InputError(f"numbers must be 'by-suit' or 'by-rank', not {quoted(numbers)}")
    keep, layouts = ([names] if isinstance(names, str) else names for names in (keep, layout))
    return Order(
        stock_top_last, diagonals, numbers, frozenset(keep), frozenset(layout_named(name).name for name in layouts)
    )


def _items(file: IO[Any], order: Order, seeds_allowed: bool = True) -> Iterator[Entry | str | None]:
    first_skipped, is_empty, refused = "", True, 0
    for item in read_items(file, order, seeds_allowed):
        if type(item) is tuple and len(item) == 4:
            # The class's defaults stand for the other fields, and save most of the time.
            entry, is_empty, refused = object.__new__(Entry), False, 0
            fields = vars(entry)
            fields["line"], fields["deal"] = item[0], deal_of(item[1], item[2])
            if item[3]:
                fields["rules"] = item[3]
            yield entry
        elif isinstance(item, Skipped):
            yield (note := f"line {item.line}: {item.why}")
            first_skipped = first_skipped or f" ({note})"
        elif isinstance(item, Found) and item.seed_only and not item.fault and not seeds_allowed:
            raise ParseError(f"line {item.line}: {item.seed} is a seed, not cards: use Deal.from_seed or --seed")
        else:
            is_empty &= item is None
            yield _entry_from(item) if isinstance(item, Found) else None
            refused = (refused + 1) * item.is_refused if isinstance(item, Found) else refused
            if isinstance(item, Found) and refused == _MOST_REFUSED_IN_A_ROW:
                cause = f"{refused} entries in a row were refused, so this is probably another kind of file"
                raise ParseError(f"line {item.line}: stopped here: {cause}")
    if is_empty:
        raise ParseError(
            f"there is no deal and no seed: the input is empty, or has only titles and comments{first_skipped}"
        )


def read_deals(
    source: str | os.PathLike[str] | IO[Any],
    *,
    stock_top_last: bool = False,
    diagonals: bool = False,
    notes: Notes | None = None,
    numbers: str | None = None,
    keep: Iterable[str] = (),
    layout: Iterable[str] = (),
) -> Iterator[Entry]:
    """Stream the deals, seeds and tables of a file, by its path or already open. For a string, use `io.StringIO`.

    A bad entry is yielded with its `error`, and reading goes on. ParseError is raised only for input that is empty,
    binary or past a size limit, or after 100 bad entries in a row. `notes` is called about each line that is skipped;
    without it, such a note goes on the nearest entry, or as a warning if a pipe brings it after the last.

    `stock_top_last` is for a stock listed from its bottom. `diagonals` is for a pyramid listed from the apex down its
    left edge, and then down each diagonal beside that. `numbers` is for decks of 0 to 51 or of 1 to 52, which are
    in order "by-suit" or "by-rank". `keep` names the keys of `Entry.fields` that you will use, so they get no note.
    `layout` names one or more other layouts, in whose rows a deal may be written.
    """
    order = _order(stock_top_last, diagonals, numbers, keep, layout)
    with opened(source) if isinstance(source, str | os.PathLike) else nullcontext(source) as file:
        items = _items(file, order)
        if notes is None:
            yield from _attached(items, may_wait=getattr(file, "seekable", bool)())
            return
        for item in items:
            if isinstance(item, str):
                notes(item)
            elif item:
                yield item


def read_deal(
    text: str | bytes,
    *,
    stock_top_last: bool = False,
    diagonals: bool = False,
    numbers: str | None = None,
    layout: Iterable[str] = (),
) -> Entry:
    """The one deal or table in a text, with its name and its notes. It raises ParseError for a bad one.

    `read_deals` explains the options.
    """
    if not isinstance(text, str | bytes):
        raise ParseError(f"expected the text of a deal, not {quoted(text)}")
    file = io.StringIO(text, newline="") if isinstance(text, str) else io.BytesIO(text)
    entries = _attached(
        _items(file, _order(stock_top_last, diagonals, numbers, (), layout), seeds_allowed=False), may_wait=True
    )
    found = list(islice(entries, 2))
    for entry in found:
        if entry.error and not entry.is_table:
            raise entry.error
    if len(found) > 1:
        raise ParseError(f"line {found[1].line}: a second deal begins here, and only one was expected")
    return found[0]


def read_start(text: str | bytes, stock_top_last: bool, diagonals: bool) -> Deal:
    entry = read_deal(text, stock_top_last=stock_top_last, diagonals=diagonals)
    if entry.deal is None:
        raise entry.error or ParseError(_IN_PROGRESS)
    return entry.deal


def read_game(text: str | bytes, rules: Rules | str | None, stock_top_last: bool, diagonals: bool) -> Entry:
    rules = None if rules is None else as_rules(rules)
    layout = rules.layout if rules else ()
    entry = read_deal(text, stock_top_last=stock_top_last, diagonals=diagonals, layout=layout)
    if rules and entry.rules and entry.rules != rules:
        cause = f"this table is played under {entry.rules.label}, not {rules.label}"
        raise ParseError(cause) if entry.rules.layout == rules.layout else misfit(cause)
    return entry
