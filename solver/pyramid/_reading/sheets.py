"""Reads the rows of a spreadsheet, with a header or without."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from solver._cards import DECK
from solver._errors import ParseError
from solver._text.cells import unguarded
from solver._text.wording import quoted
from solver.pyramid._game.level import names_a_level
from solver.pyramid._reading.fields import field_keys, from_fields, holds_a_deal, unused_keys
from solver.pyramid._reading.found import Found, Order, Skipped, faulty
from solver.pyramid._reading.rows import Row, read_row
from solver.pyramid._reading.seed_lines import is_seed, total_row
from solver.pyramid._reading.seeds import is_written_as_seed

_DELIMITERS = "\t;,|"
_CARD_COLUMN = re.compile("(card|c)[ _]?[0-9]+", re.IGNORECASE)


def _cells(text: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]
    except csv.Error as error:
        raise ParseError(f"cannot read this as a row of a table: {error}") from error


@dataclass
class Sheet:
    """What a header row says of the rows under it."""

    delimiter: str
    headings: list[str]
    columns: dict[str, int]
    # Where each of the 52 cards has a column of its own, the cells that are not in `columns`.
    spread_out: bool = False

    @property
    def width(self) -> int:
        return len(self.headings)

    def unused_columns(self) -> Iterator[str]:
        headings = ["" if self.spread_out and _CARD_COLUMN.fullmatch(each) else each for each in self.headings]
        return unused_keys(headings, self.columns, "column")

    def has_open_quote(self, text: str) -> bool:
        return '"' in text and len(list(csv.reader([text, ""], delimiter=self.delimiter, skipinitialspace=True))) < 2

    def read(self, line: int, text: str, order: Order) -> Found | Skipped | None:
        """None for an empty row."""
        cells = _cells(text, self.delimiter)
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            return None
        extra, deal = len(cells) - self.width, self.columns.get("deal")
        if self.spread_out:
            cards = " ".join(cell for index, cell in enumerate(cells) if index not in self.columns.values())
            return self._entry(line, cells, {"deal": cards}, order)
        if extra > 0 and deal is not None and extra >= len(DECK) - self.width:
            # The delimiter also separates the cards.
            cells[deal : deal + len(DECK)] = [" ".join(cells[deal : deal + len(DECK)])]
        if len(cells) > self.width:
            raise ParseError(f"this row has {len(cells)} cells, and the header has {self.width}")
        return self._entry(line, cells, {}, order)

    def _entry(self, line: int, cells: list[str], more: dict[str, str], order: Order) -> Found | Skipped:
        fields = {field: cells[index] for field, index in self.columns.items() if index < len(cells)}
        if total := total_row(line, cells[0], fields.get("seed", "")) if "name" not in fields else None:
            return total
        # Within one cell, "1,147" has only one reading.
        if (
            is_seed(seed := fields.get("seed", ""))
            and "," in seed
            and not total_row(line, fields.get("name", ""), seed)
        ):
            fields["seed"] = f"#{seed.removeprefix('#')}"
        # The moves in our own sheets are answers.
        played = False if "format version" in fields else None
        found = from_fields(line, fields | more | {"name": unguarded(fields.get("name", ""))}, order, played)
        if isinstance(found, Found) and not self.spread_out:
            for cell in (cell for cell, heading in zip(cells, self.headings, strict=False) if cell and not heading):
                found.note(f"skipped the cell {quoted(cell)}, whose column has no heading")
        return found


def header_in(text: str) -> Sheet | None:
    sheets = []
    for delimiter in filter(text.__contains__, _DELIMITERS):
        cells = _cells(text, delimiter)
        columns = field_keys(cells)
        if sum(bool(_CARD_COLUMN.fullmatch(cell)) for cell in cells) == len(DECK):
            sheets.append(Sheet(delimiter, cells, columns, spread_out=True))
        elif sum(map(bool, cells)) > 1 and holds_a_deal(columns) and all(map(_is_heading, cells)):
            sheets.append(Sheet(delimiter, cells, columns))
    return max(sheets, key=lambda sheet: sheet.width, default=None)


def _is_heading(cell: str) -> bool:
    return read_row(0, cell).is_title() and not is_written_as_seed(cell)


def _is_whole_deal(row: Row) -> bool:
    return len(row.items) > len(DECK) * 3 // 4


def _is_name_deal_and_label(cells: list[str]) -> bool:
    name, deal, label = cells
    return _is_heading(name) and _is_heading(label) and (is_seed(deal) or _is_whole_deal(read_row(0, deal)))


def from_bare_cells(line: int, text: str, order: Order) -> Found | Skipped | None:
    """A row under no header, if it has a deal or a seed in one cell, and a name or a level beside it."""
    for delimiter in filter(text.__contains__, _DELIMITERS):
        cells = [cell for cell in _cells(text, delimiter) if cell]
        fields = {"level": cells.pop()} if len(cells) > 1 and names_a_level(cells[-1]) else {}
        if len(cells) > len(DECK) and _is_heading(cells[0]) and (fields or len(cells) == len(DECK) + 1):
            cells[1:] = [" ".join(cells[1:])]
        elif len(cells) == len(DECK) and fields:
            cells = [" ".join(cells)]
        if len(cells) == 3 and names_a_level(cells[1]):
            fields["level"] = cells.pop(1)
        elif len(cells) == 3 and not fields and ", " not in text and _is_name_deal_and_label(cells):
            fields["level"] = cells.pop()
        if not 1 <= len(cells) <= 2 or len(cells) + len(fields) < 2:
            continue
        cells.sort(key=lambda cell: (_is_whole_deal(read_row(line, cell)), is_written_as_seed(cell)))
        *names, deal = cells
        if _is_whole_deal(read_row(line, deal)):
            if not all(_is_heading(name) or is_written_as_seed(name) for name in names):
                continue
        elif not (fields or is_written_as_seed(deal)) or not all(map(_is_heading, names)):
            continue
        elif not fields and ", " in text:
            return faulty(line, f"{quoted(text)} has two readings, a title and a named seed: add a header or a '#'")
        elif not re.search("[0-9]", deal):
            continue
        return from_fields(line, fields | {"deal": deal, "name": unguarded("".join(names))}, order)
    return _with_level_after_a_space(line, text, order)


def _with_level_after_a_space(line: int, text: str, order: Order) -> Found | Skipped | None:
    deal, _, level = text.strip().rpartition(" ")
    if names_a_level(level) and (is_written_as_seed(deal) or _is_whole_deal(read_row(line, deal))):
        return from_fields(line, {"deal": deal, "level": level}, order)
    return None
