"""A sheet: a header, and an entry in each row under it. Only the header gives a cell its meaning."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from solver._cards import DECK
from solver._errors import ParseError, located
from solver._text.input import Line, Lines, check_entry_size, split_comment
from solver._text.numbers import refuse_two_readings
from solver._text.output import counted, quoted
from solver._text.spelling import plain, words_of
from solver._text.stored import unguarded
from solver.pyramid._game.fields import field_keys, field_named, holds_a_deal
from solver.pyramid._game.level import names_a_level
from solver.pyramid._reading.lines import is_own_word, is_title, own_word_fault
from solver.pyramid._reading.lists import title_or_refusal
from solver.pyramid._reading.record import Items, Options, Record, Refused
from solver.pyramid._reading.seeds import is_written_as_seed

_DELIMITERS = ",;\t|"
_CARDS_OR_SEED = ("seed", "deal", "table", "pyramid")
# Where the seeds are in the first column, the label of a total stands in a seed's place.
_NO_DEAL = re.compile(r"(?:(?:grand |sub)?totals?|sum|average|mean):?|", re.IGNORECASE)
_WORD = re.compile(r"\w")


class Header(NamedTuple):
    line: int
    delimiter: str
    headings: list[str]


def _cells_in(text: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]


def header_in(number: int, text: str) -> Header | None:
    """The line as a header, if it is one. One cell alone is a header only for seeds, which nothing else heads."""
    if len(text) > csv.field_size_limit() or not (split_comment(text)[0] or re.match(f"#[{_DELIMITERS}]", text)):
        return None
    best, most = None, (0, 0)
    for delimiter in [each for each in _DELIMITERS if each in text] or ",":
        cells = _cells_in(text, delimiter)
        filled = list(filter(None, cells))
        known = field_keys(*dict.fromkeys(filled)) if len(filled) < len(DECK) * 4 else {}
        if not holds_a_deal(known) or (len(filled) == 1 and "seed" not in known and '"' not in text):
            continue
        # A line such as "Seed,99" or "Deck: Kd,8h" has values in it, where a header has none.
        has_values = any(":" in key[:-1] for key in known.values()) or any(map(is_written_as_seed, filled[:2]))
        has_values |= any(map(names_a_level, filled[:3]))
        if not has_values and is_title(" ".join(filled)) and (len(known), len(filled)) > most:
            best, most = Header(number, delimiter, cells), (len(known), len(filled))
    return best


class _Rows:
    """The lines of a sheet for `csv` to pull, since a cell in quotes may take several."""

    def __init__(self, lines: Lines) -> None:
        self._lines, self._unread = lines, list[str]()
        self.start = 0

    def begin(self, line: Line) -> None:
        self.start, self._unread = line[0], [line[1]]

    def __iter__(self) -> Iterator[str]:
        size = 0
        while True:
            if self._unread:
                size = len(text := self._unread.pop())
            elif line := next(filter(None, self._lines), None):
                text, size = line[1], size + len(line[1])
                check_entry_size(self.start, line[0] - self.start, size)
            else:
                raise ParseError(f"line {self.start}: an entry begins here and does not end, since a quote is open")
            yield f"{text}\n"


def _outside_the_rows(number: int, typed: str, delimiter: str) -> Items:
    """For a comment, or a line above the header. A title there is one cell."""
    text, comment = split_comment(plain(typed))
    if is_own_word(re.split("[:=,;\t]", text)[0]) or is_own_word(comment):
        raise ParseError(f"line {number}: {own_word_fault(typed.strip())}")
    if not words_of(text):
        return
    cells = list(filter(None, _cells_in(text, delimiter)))
    if len(cells) == 1:
        yield title_or_refusal(number, cells[0])
    else:
        yield Refused(number, "this row is above the header, so it is not read: move it, or put '# ' before a title")


class _Columns:
    """What a header makes of the rows under it."""

    def __init__(self, header: Header) -> None:
        self.delimiter, self.headings = header.delimiter, header.headings
        with located(f"line {header.line}"):
            keys = field_keys(*self.headings, strictly=True)
        self._of_field = {field: self.headings.index(key) for field, key in keys.items()}
        self._of_deal = [self._of_field[field] for field in _CARDS_OR_SEED if field in keys]
        first_at = {heading: at for at, heading in reversed(list(enumerate(self.headings))) if heading}
        self._keys = [each if first_at.get(each) == at else f"column {at + 1}" for at, each in enumerate(self.headings)]
        self._unnamed = [key for key in self._keys if key not in first_at]
        # Where commas do not part the cells, they may mark decimals.
        wholes = (at for at, heading in enumerate(self.headings) if _holds_whole_numbers(heading))
        self._with_decimal_commas = [] if self.delimiter == "," else list(wholes)

    def has_a_deal(self, cells: list[str]) -> bool:
        """Whether a row begins a seed or has room for cards where it should, and so is no header."""
        return any(cells[at][:1].isdecimal() or len(cells[at]) >= len(DECK) for at in self._of_deal if at < len(cells))

    def record_of(self, number: int, cells: list[str]) -> Record:
        width = len(self.headings)
        # A row that has lost a delimiter may have its seed or its deal in another cell.
        if any(cells[width:]) or (len(cells) <= min(self._of_deal) and re.search(r"\d", "".join(cells))):
            raise ParseError(
                f"this row has {counted(len(cells), 'cell')}, and the header has {width}: put "
                f"{quoted(self.delimiter)} between cells, and quote one that has it"
            )
        cells += [""] * (width - len(cells))
        for at in self._with_decimal_commas:
            refuse_two_readings(cells[at], ",")
        given = dict(zip(self._keys, cells, strict=False))
        for key in self._unnamed:
            if not given[key]:
                del given[key]
        fields = {field: cells[at] for field, at in self._of_field.items() if cells[at]}
        if "name" in fields:
            fields["name"] = unguarded(fields["name"])
        has_no_deal = all(map(_NO_DEAL.fullmatch, map(cells.__getitem__, self._of_deal)))
        return Record(number, {} if has_no_deal else fields, given, noun="column")


def _holds_whole_numbers(heading: str) -> bool:
    field = field_named(heading)
    return field is not None and (field.kind == "whole" or field.name in ("seed", "won"))


def read_sheet(header: Header, lines: Lines, _: Options) -> Items:
    """A later header begins another sheet, as where two files were joined."""
    rows, columns = _Rows(lines), _Columns(header)
    cells_of = {each: csv.reader(rows, delimiter=each, skipinitialspace=True) for each in _DELIMITERS}
    for line in lines:
        if line is None:
            yield None
            continue
        number, text = line
        is_a_row = columns.delimiter in text and len(columns.headings) > 1
        if number < header.line or (text.lstrip().startswith(("# ", "//", "```")) and not is_a_row):
            yield from _outside_the_rows(number, text, columns.delimiter)
            continue
        if number == header.line:
            continue
        rows.begin(line)
        try:
            cells = [cell if "\n" in cell else cell.strip() for cell in next(cells_of[columns.delimiter])]
        except csv.Error as error:
            raise ParseError(f"line {number}: this row cannot be read: {error}") from None
        if not columns.has_a_deal(cells):
            if not any(map(_WORD.search, cells)):
                continue
            if later := header_in(number, text):
                columns = _Columns(later)
                continue
        try:
            yield columns.record_of(number, cells)
        except ParseError as error:
            yield Refused(number, error)
