"""A file of tables: where each ends. One is any title, its rows, and then its labelled lines in any order."""

import re
from collections.abc import Iterable
from itertools import pairwise, starmap

from solver._cards import DECK
from solver._errors import ParseError
from solver._text.input import Line, Lines, check_entry_size, split_comment
from solver._text.output import quoted
from solver._text.spelling import plain
from solver.pyramid._game.layout import PYRAMID_SIZE
from solver.pyramid._reading.lines import (
    DATE,
    PILES,
    count_places,
    first_label,
    is_own_word,
    is_title,
    labelled_parts,
    own_word_fault,
    place_words,
    says_empty,
)
from solver.pyramid._reading.lists import MARKED_SEED, title_or_refusal
from solver.pyramid._reading.record import Items, Options, Record, Refused

_OF_ROWS = ("layout", "pyramid", "row")
_LABELS = "the labels are Stock, Waste, Cell, Gone, Rules, Recycles left and Cards left, each with a colon"


class _Table:
    """The lines of one table so far."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.name, self.lines, self.labels = "", list[Line](), list[str]()
        self.fault: Refused | None = None
        self.has_rows = self.has_labels_above = False
        # Where a line of cards would go now: "rows", a pile, or None after a label that takes no cards.
        self._part: str | None = "rows"
        # The places in its rows, stock and waste; and those on each line since the last label.
        self._places, self._sizes = 0, list[int]()
        for line in lines:
            self.add(line)

    def add(self, line: Line) -> None:
        self.lines.append(line)
        check_entry_size(self.lines[0][0], len(self.lines))
        for label, text in labelled_parts(line[1]):
            size = 0 if is_title(text) else count_places(text)
            if label:
                self.labels.append(label.kind)
                self.has_labels_above |= not self.has_rows and label.kind not in _OF_ROWS
                self._part = "rows" if label.kind in _OF_ROWS else label.kind if label.kind in PILES else None
                self._sizes, size = [], 0 if label.kind == "layout" else size
            else:
                self._part, self._sizes = self._part or "rows", [*self._sizes, size]
            self._part = None if says_empty(text) else self._part
            self.has_rows |= self._part == "rows" and size > 0
            self._places += size if self._part in ("rows", "stock", "waste") else 0

    @property
    def is_a_bare_deal(self) -> bool:
        return not self.labels and self._places == len(DECK)

    @property
    def is_as_we_print_it(self) -> bool:
        """Whether it is whole, so that no later line could add to it."""
        return {"stock", "waste"} <= set(self.labels) and self.labels[-3:] == ["rules", "cards_left", "recycles_left"]

    def lines_of_the_next(self, size: int) -> int | None:
        """For a row of this size: None if it belongs here, or else how many of the last lines are the next table's."""
        if not self.has_rows:
            return None
        is_too_many = self._places + size > len(DECK) and self._part != "gone"
        # A pile that is wrapped has no longer line after a shorter one.
        if [*self._sizes[-1:], size] == [1, 2] and (self._part != "rows" or is_too_many):
            return 1
        if self._part is None or (is_too_many and (self._places == len(DECK) or size >= PYRAMID_SIZE)):
            return 0
        if not is_too_many or self._part != "rows":
            return None
        apexes = [at for at, sizes in enumerate(pairwise(self._sizes)) if at and sizes == (1, 2)]
        return len(self._sizes) - apexes[-1] if apexes else 0

    def refuse(self, number: int, cause: str) -> None:
        self.fault = self.fault or Refused(number, cause)

    def found(self) -> Items:
        if self.fault or self.lines:
            yield self.fault or Record(self.lines[0][0], {"name": self.name} if self.name else {}, lines=self.lines)


def _is_an_unknown_label(text: str) -> bool:
    """Such as "Recyles left: 0". A title may have a colon too, but then words or a date follow it."""
    _, colon, value = (part.strip(" .") for part in text.rpartition(":"))
    is_a_value = not is_title(value) or value.lower() in ("empty", "unlimited") or is_own_word(value)
    return bool(colon and value and is_a_value and not DATE.fullmatch(value) and not MARKED_SEED.match(text))


class _Reader:
    def __init__(self) -> None:
        self._table, self._is_first = _Table(), True
        # Titles and "Layout:" lines. They begin the next table if rows follow them.
        self._held: list[Line] = []
        # Why the next table gets no answer, if it begins straight after the line just read. See `_refuse_around`.
        self._fault_of_the_next: Refused | None = None

    def close(self, lines_of_the_next: int = 0) -> Items:
        table, kept = self._table, len(self._table.lines) - lines_of_the_next
        self._table, self._is_first = _Table(table.lines[kept:]), False
        del table.lines[kept:]
        yield from table.found()

    def _begin_the_next(self, number: int, lines_of_the_next: int) -> Items:
        has_labels_above = self._table.has_labels_above
        yield from self.close(lines_of_the_next)
        if has_labels_above:
            raise ParseError(
                f"line {number}: a second table begins here, and the first has labels above its rows. With several "
                "tables, write the labelled lines of each under its rows"
            )

    def _take_held(self, *, as_titles: bool) -> Items:
        held, table, self._held = self._held, self._table, []
        titles = [line for line in held if not first_label(line[1])]
        for line in held:
            if first_label(line[1]):
                table.add(line)
        if as_titles and titles:
            yield from starmap(title_or_refusal, titles[:-1])
            table.name = titles[-1][1].strip(' \t,;:"')
        if not as_titles:
            for number, text in titles:
                cause = f"cannot read {quoted(text)}: a title goes above its rows, and {_LABELS}"
                yield from self._stray(number, cause)

    def _stray(self, number: int, cause: str) -> Items:
        """A line with no place leaves the table above it in doubt, unless that could need nothing more."""
        if self._table.is_a_bare_deal:
            yield from self.close()
        if self._table.lines:
            self._table.refuse(number, cause)
        else:
            yield Refused(number, cause)

    def feed(self, number: int, text: str, comment: str) -> Items:
        label, table = first_label(text), self._table
        name, _, value = text.rpartition(":")
        is_words = not label and (is_title(text) or is_title(name) or bool(re.fullmatch(r"#(ms)?\d+", text)))
        if says_empty(text) and table.lines:
            self._add(number, text, comment)
        elif is_own_word(comment) or (is_words and any(map(is_own_word, (text, name, value)))):
            self._refuse_around(number, own_word_fault(comment if is_own_word(comment) else text))
        elif is_words and _is_an_unknown_label(text):
            yield from self._stray(number, f"cannot read {quoted(text)}: {_LABELS}")
        elif is_words or (label and label.kind == "layout"):
            self._held.append((number, text))
            check_entry_size(self._held[0][0], len(self._held))
        elif label and (label.kind, label.number) not in (("pyramid", None), ("row", 1)):
            yield from self._take_held(as_titles=not table.lines)
            if self._table.lines or self._is_first:
                self._add(number, text, comment)
            else:
                yield Refused(number, f"{quoted(text)} has no rows above it: an answer above may be without it")
        elif label or place_words(text):
            yield from self._add_cards(number, text, comment, is_a_first_row=bool(self._held or label))

    def _refuse_around(self, number: int, cause: str) -> None:
        """For a line such as "draw three", which is meant to change a game and cannot be read.

        Between two tables it could be about either, so neither is answered. If more lines of the table above follow
        it, it was about that one alone. At the top of a file it could be about them all.
        """
        if not self._table.lines and self._is_first:
            raise ParseError(f"line {number}: {cause}")
        self._table.refuse(number, cause)
        self._fault_of_the_next = Refused(number, f"the table under this line is not answered either: {cause}")

    def _add_cards(self, number: int, text: str, comment: str, *, is_a_first_row: bool) -> Items:
        """A line of cards goes on with this table, or else shows that the next has begun."""
        if is_a_first_row and self._table.has_rows:
            lines_of_the_next: int | None = 0
        else:
            lines_of_the_next = self._table.lines_of_the_next(count_places(text))
        if lines_of_the_next is not None:
            yield from self._begin_the_next(number, lines_of_the_next)
            self._table.fault = self._fault_of_the_next
        yield from self._take_held(as_titles=True)
        self._add(number, text, comment)

    def _add(self, number: int, text: str, comment: str) -> None:
        self._table.add((number, text))
        self._fault_of_the_next = None
        if comment and any(label and label.kind in PILES for label, _ in labelled_parts(text)):
            self._table.refuse(number, "a pile's line takes no comment: write its order as in 'Stock, top last:'")

    def pause(self) -> Items:
        if self._table.is_as_we_print_it and not self._held:
            yield from self.close()
        yield None

    def finish(self) -> Items:
        yield from self._take_held(as_titles=False)
        yield from self.close()


def read_tables(lines: Lines, _: Options) -> Items:
    reader = _Reader()
    for line in lines:
        if line is None:
            yield from reader.pause()
        else:
            text, comment = split_comment(line[1])
            yield from reader.feed(line[0], plain(text).strip(), comment)
    yield from reader.finish()
