"""Files of many deals and tables, and the text of one."""

import io
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any

from solver._errors import InputError, ParseError
from solver._text.input import Source, checked_encoding, lines_of, opened
from solver._text.output import Notes, quoted
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.layout import layout_named
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._reading.entries import entry_of
from solver.pyramid._reading.entry import Entry
from solver.pyramid._reading.keys import has_a_claim
from solver.pyramid._reading.kinds import read_items
from solver.pyramid._reading.record import Options, Record, Refused, Title

_MOST_REFUSED_IN_A_ROW = 100


def checked_options(
    stock_top_last: bool, diagonals: bool, numbers: str | None, keep: Iterable[str], layout: Iterable[str]
) -> Options:
    if numbers not in (None, "by-suit", "by-rank"):
        raise InputError(f"numbers must be 'by-suit' or 'by-rank', not {quoted(numbers)}")
    keep, layouts = ([names] if isinstance(names, str) else names for names in (keep, layout))
    layouts = sorted(layout_named(name).name for name in layouts)
    return Options(
        stock_top_last,
        diagonals,
        numbers,
        frozenset(name for key in keep for name in (key, key.lower())),
        tuple(layouts),
    )


def _entries_and_notes(
    file: IO[Any], encoding: str | None, options: Options, *, strict: bool = False, takes_seeds: bool = True
) -> Iterator[Entry | str | None]:
    """None comes where the input pauses."""
    is_empty, refused = True, 0
    for item in read_items(lines_of(file, checked_encoding(encoding)), options):
        if isinstance(item, Title) and strict and item.text.rpartition(" ")[2].isdecimal():
            item = Refused(item.line, f"the title {quoted(item.text)} may be a name and a seed: put '# ' before it")
        if item is None or isinstance(item, Title):
            yield item and str(item)
            continue
        if not isinstance(item, Record):
            entry = Entry(item.line, None, item.error)
        elif not takes_seeds and "seed" in item.fields and item.fields.keys().isdisjoint(("deal", "table", "pyramid")):
            raise ParseError(
                f"line {item.line}: {item.fields['seed']} is a seed, not cards: use Deal.from_seed or --seed"
            )
        elif (entry := entry_of(item, options)).is_blank and not (strict or has_a_claim(entry.fields or {})):
            yield f"{entry.error}, so it is skipped"
            continue
        yield entry
        is_empty, refused = False, 0 if entry.deal or entry.is_table or entry.is_blank else refused + 1
        if refused == _MOST_REFUSED_IN_A_ROW:
            cause = f"{refused} entries in a row were refused, so this is probably another kind of file"
            raise ParseError(f"line {item.line}: stopped here: {cause}")
    if is_empty:
        raise ParseError("there is no deal and no seed: the input is empty, or has only titles and comments")


def _with_notes_attached(items: Iterator[Entry | str | None], may_wait: bool) -> Iterator[Entry]:
    """Puts each note on the next entry, or on the last. An entry waits for them only while more is at hand."""
    held, notes = list[Entry](), list[str]()
    try:
        for item in items:
            if isinstance(item, str):
                notes.append(item)
            elif item or not may_wait:
                yield from held
                held = [item] if item else []
            while held and notes:
                held[0].add_note(notes.pop(0))
    except InputError:
        yield from held
        raise
    yield from held
    for note in notes:
        warnings.warn(note, stacklevel=3)


def read_deals(
    source: Source,
    *,
    stock_top_last: bool = False,
    diagonals: bool = False,
    notes: Notes | None = None,
    numbers: str | None = None,
    keep: Iterable[str] = (),
    layout: Iterable[str] = (),
    encoding: str | None = None,
    strict: bool = False,
) -> Iterator[Entry]:
    """Stream the deals, seeds and tables of a file, by its path or already open. For a string, use `io.StringIO`.

    A bad entry is yielded with its `error`, and reading goes on. ParseError is raised for input that is empty, of no
    kind that we read or past a size limit, where all that follows is in doubt, or after 100 bad entries in a row.
    `notes` is called about each line that is skipped; without it, such a note goes on the nearest entry, or as a
    warning if a pipe brings it after the last. A row with no deal is skipped, unless it has a claim. With `strict`,
    such a row is a bad entry, and so is a title that ends in a number.

    `stock_top_last` is for a stock listed from its bottom. `diagonals` is for a pyramid listed from the apex down its
    left edge, and then down each diagonal beside that. `numbers` is for decks of 0 to 51 or of 1 to 52, which are
    in order "by-suit" or "by-rank". `keep` names the keys of `Entry.fields` that you will use, so they get no note.
    `layout` names one or more other layouts, in whose rows a deal may be written. `encoding` is for a file that is
    neither UTF-8 nor UTF-16.
    """
    options = checked_options(stock_top_last, diagonals, numbers, keep, layout)
    with opened(source) as file:
        items = _entries_and_notes(file, encoding, options, strict=strict)
        if notes is None:
            yield from _with_notes_attached(items, may_wait=getattr(file, "seekable", bool)())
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
    items = _entries_and_notes(
        file, None, checked_options(stock_top_last, diagonals, numbers, (), layout), takes_seeds=False
    )
    found = list(islice(_with_notes_attached(items, may_wait=True), 2))
    for entry in found:
        if entry.error and not entry.is_table:
            raise entry.error
    if len(found) > 1:
        raise ParseError(f"line {found[1].line}: a second deal begins here, and only one was expected")
    return found[0]


def read_start(text: str | bytes, stock_top_last: bool, diagonals: bool) -> Deal:
    entry = read_deal(text, stock_top_last=stock_top_last, diagonals=diagonals)
    if entry.deal is None:
        raise entry.error or ParseError("this entry has no deal")
    return entry.deal


def read_game(text: str | bytes, rules: Rules | str | None, stock_top_last: bool, diagonals: bool) -> Entry:
    rules = None if rules is None else as_rules(rules)
    entry = read_deal(text, stock_top_last=stock_top_last, diagonals=diagonals, layout=rules.layout if rules else ())
    if rules and entry.rules and entry.rules != rules:
        advice = "" if entry.rules.layout == rules.layout else f": its rows are those of --layout {entry.rules.layout}"
        raise ParseError(f"this table is played under {entry.rules.label}, not {rules.label}{advice}")
    return entry
