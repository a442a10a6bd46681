"""Hands each line to the part that reads its kind of text: JSON, a sheet, or free text."""

import math
import re
from collections import deque
from collections.abc import Iterator

from solver._cards import DECK
from solver._errors import ParseError
from solver._text.json_objects import JsonObjects, Record
from solver._text.lines import check_entry_size
from solver._text.spelling import plain, words_of
from solver._text.wording import quoted
from solver.pyramid._reading.assembly import NUMBERED_DECK, is_numbered_deck
from solver.pyramid._reading.compact import CompactRows
from solver.pyramid._reading.fields import field_keys, from_record
from solver.pyramid._reading.found import Found, Order, Skipped, faulty
from solver.pyramid._reading.free_text import PADDING, FreeText
from solver.pyramid._reading.ledger import Ledger
from solver.pyramid._reading.rows import split_comment
from solver.pyramid._reading.seed_lines import is_seed
from solver.pyramid._reading.sheets import Sheet, header_in

_SPACES = re.compile(r"[^\S\t]{2,}")
# As "#m99" is, which may be a mistyped seed.
_LIKE_A_SEED = re.compile(r"#[^\s#]{0,4}[0-9]\S*\s*")
_Items = Iterator[Found | Skipped]


class Reader:
    """Feed it each line, then call `finish`. Both yield what is complete by then."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self._ledger = Ledger()
        self._objects = JsonObjects()
        self._compact = CompactRows()
        self._free_text = FreeText(order)
        self._sheet: Sheet | None = None
        # A row of a sheet whose quoted cell runs over several lines.
        self._open_row: tuple[int, str] | None = None
        self._last_seeds: deque[str] = deque(maxlen=len(DECK))

    @property
    def can_rest(self) -> bool:
        """Whether a plain line would end all that came before it, and be an entry of its own."""
        return not (self._sheet or self._open_row or self._objects.is_open or self._compact.is_holding)

    def feed(self, line: int, text: str) -> _Items:
        return self._settled(self._route(line, text))

    def pause(self) -> _Items:
        yield from self._settled(self._read_free(self._compact.pause()))
        yield from self._settled(self._free_text.pause())

    def finish(self) -> _Items:
        yield from self._settled(self._end_free_text())
        yield from self._settled(self._read_records(self._objects.finish()))
        if self._open_row:
            yield faulty(self._open_row[0], "a quote is never closed")
        yield from self._ledger.close(math.inf)

    def _settled(self, items: _Items) -> _Items:
        for item in self._ledger.settle(items):
            if isinstance(item, Found) and item.seed_only:
                self._last_seeds.append(str(item.seed))
                if is_numbered_deck(self._last_seeds) and list(self._last_seeds) != sorted(self._last_seeds, key=int):
                    item.note(f"the last 52 numbers were read as seeds. If {NUMBERED_DECK}")
            yield item

    def _route(self, line: int, text: str) -> _Items:
        if self._open_row:
            (start, before), self._open_row = self._open_row, None
            check_entry_size(start, line, before)
            line, text = start, f"{before}\n{text}"
        elif self._objects.takes(text):
            yield from self._read_records(self._objects.feed(line, text))
            return
        try:
            yield from self._read(line, text)
        except ParseError as error:
            yield from self._end_free_text()
            yield faulty(line, error)

    def _read_records(self, records: Iterator[Record]) -> _Items:
        for line, record in records:
            yield from self._end_free_text()
            yield from from_record(line, record, self._order)

    def _read(self, line: int, text: str) -> _Items:
        if "\n" not in text and (sheet := header_in(text)):
            yield from self._end_free_text()
            yield from (Skipped(line, note) for note in sheet.unused_columns())
            self._sheet = sheet
        elif self._sheet is None:
            yield from self._read_free_line(line, _SPACES.sub(" ", text))
        elif self._sheet.has_open_quote(text):
            self._open_row = line, text
        elif self._sheet.delimiter not in text and not is_seed(text) and not split_comment(text)[0].strip():
            yield from _note_on_comment(line, text)
        elif words_of(text) and (found := self._sheet.read(line, text, self._order)):
            yield found

    def _read_free_line(self, line: int, text: str) -> _Items:
        if not is_seed(plain(text).strip(PADDING)):
            text, comment = split_comment(text)
            yield from _note_on_comment(line, comment)
        # A list of one column may have its heading.
        if words_of(text) and not (len(words_of(text)) == 1 and field_keys([text]).keys() & {"seed", "deal"}):
            yield from self._ledger.enter(line, text)
        yield from self._read_free(self._compact.feed(line, text))

    def _read_free(self, lines: Iterator[tuple[int, str]]) -> _Items:
        for line, text in lines:
            try:
                yield from self._free_text.feed(line, text)
            except ParseError as error:
                yield from self._free_text.finish()
                yield faulty(line, error)

    def _end_free_text(self) -> _Items:
        yield from self._read_free(self._compact.finish())
        yield from self._free_text.finish()


def _note_on_comment(line: int, comment: str) -> Iterator[Skipped]:
    if _LIKE_A_SEED.fullmatch(comment):
        yield Skipped(line, f"skipped {quoted(comment)} as a comment; a seed is written #99 or #ms99")
