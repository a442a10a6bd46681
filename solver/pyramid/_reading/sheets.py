"""A sheet: a header, and an entry in each row under it. Only the header gives a cell its meaning."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from solver._cards import DECK
from solver._errors import ParseError, located
from solver._text.input import Line, Lines, check_entry_size, split_comment
from solver._text.output import counted, quoted
from solver._text.spelling import plain, words_of
from solver._text.stored import unguarded
from solver.pyramid._game.fields import field_keys, holds_a_deal
from solver.pyramid._reading.lines import is_own_word, is_title, own_word_fault
from solver.pyramid._reading.lists import is_a_deal
from solver.pyramid._reading.record import Items, Note, Record, Refused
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


def header_in(lines: list[Line]) -> Header | None:
    """The line that names most of our fields. One cell alone is a header only for seeds, which nothing else heads."""
    best, most = None, 0
    for number, text in lines:
        if len(text) > csv.field_size_limit() or not (split_comment(text)[0] or re.match(f"#[{_DELIMITERS}]", text)):
            continue
        for delimiter in [each for each in _DELIMITERS if each in text] or ",":
            cells = [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]
            filled = list(filter(None, cells))
            known = field_keys(*dict.fromkeys(filled)) if len(filled) < len(DECK) * 4 else {}
            if not holds_a_deal(known) or (len(filled) == 1 and "seed" not in known and '"' not in text):
                continue
            # A line such as "Seed,99" or "Deck: Kd,8h" has values in it, where a header has none.
            is_all_words = not any(":" in cells[cells.index(key)][:-1] for key in known.values())
            is_all_words &= not any(is_written_as_seed(cell) for cell in filled[:2]) and is_title(" ".join(filled))
            if is_all_words and (score := len(known) * 1000 + len(filled)) > most:
                best, most = Header(number, delimiter, cells), score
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


def _above_the_header(number: int, typed: str) -> Items:
    text, comment = split_comment(plain(typed))
    if is_own_word(re.split("[:=,;\t]", text)[0]) or is_own_word(comment):
        raise ParseError(f"line {number}: {own_word_fault(typed.strip())}")
    if is_a_deal(text) or text.startswith("#") or (text.isdecimal() and not re.fullmatch(r"20\d\d", text)):
        yield Refused(number, "this entry is above the header, so it is not read")
    elif words_of(text):
        yield Note(number, f"skipped the title {quoted(text)}")


def read_sheet(header: Header, lines: Lines) -> Items:
    rows, width = _Rows(lines), len(header.headings)
    cells_of = csv.reader(rows, delimiter=header.delimiter, skipinitialspace=True)
    with located(f"line {header.line}"):
        columns = {
            field: header.headings.index(key) for field, key in field_keys(*header.headings, strictly=True).items()
        }
    keys = [
        heading if heading and header.headings.index(heading) == at else f"column {at + 1}"
        for at, heading in enumerate(header.headings)
    ]
    deal_columns = [columns[field] for field in _CARDS_OR_SEED if field in columns]
    first_deal = min(deal_columns)
    unnamed = [key for key in keys if key not in header.headings]
    for line in lines:
        if line is None or line[0] <= header.line:
            yield from _above_the_header(*line) if line and line[0] < header.line else [None] if not line else ()
            continue
        number, text = line
        if text.lstrip().startswith(("# ", "//", "```")) and (header.delimiter not in text or width == 1):
            yield from _above_the_header(number, text)
            continue
        rows.begin(line)
        try:
            cells = [cell if "\n" in cell else cell.strip() for cell in next(cells_of)]
        except csv.Error as error:
            raise ParseError(f"line {number}: this row cannot be read: {error}") from None
        # A row that has lost a delimiter may have its seed or its deal in another cell.
        if any(cells[width:]) or (len(cells) <= first_deal and re.search(r"\d", "".join(cells))):
            cause = f"this row has {counted(len(cells), 'cell')}, and the header has {width}"
            yield Refused(number, f"{cause}: put {quoted(header.delimiter)} between cells, and quote one that has it")
        elif cells != header.headings and any(map(_WORD.search, cells)):
            cells += [""] * (width - len(cells))
            given = dict(zip(keys, cells, strict=False))
            for key in unnamed:
                if not given[key]:
                    del given[key]
            fields = {field: cells[at] for field, at in columns.items() if cells[at]}
            if "name" in fields:
                fields["name"] = unguarded(fields["name"])
            has_no_deal = all(map(_NO_DEAL.fullmatch, map(cells.__getitem__, deal_columns)))
            yield Record(number, {} if has_no_deal else fields, given, noun="column")
