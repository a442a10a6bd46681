"""Goes line by line through text that is neither a table nor JSON, and tells its entries apart."""

from collections.abc import Iterator

from solver._cards import DECK
from solver._text.lines import MOST_LINES_IN_AN_ENTRY
from solver._text.spelling import plain
from solver.pyramid._reading.blocks import Block
from solver.pyramid._reading.found import Found, faulty, found_seed
from solver.pyramid._reading.rows import Row, read_row, without_comment
from solver.pyramid._reading.seed_lines import (
    Heading,
    could_be_rank,
    doubtful_title,
    is_date,
    is_seed,
    marked_seed,
    mistyped_seed,
    named_seed,
)
from solver.pyramid._reading.tables import from_bare_cells

_PADDING = " \t,;|\"'[]()"


class FreeText:
    """Feed it each line, then call `finish`. Both yield the entries that are complete by then."""

    def __init__(self) -> None:
        self._block = Block()
        self._after_gap = False
        self._among_seeds = False
        # Lines with one number up to 13: seeds, unless more ranks follow.
        self._small_numbers: list[tuple[int, str]] = []
        self._heading: Heading | None = None

    def feed(self, line: int, text: str) -> Iterator[Found]:
        if self._block.rows and line - self._block.rows[0].line >= MOST_LINES_IN_AN_ENTRY:
            yield from self._end_block()
        bare = plain(text).strip(_PADDING)
        if not (bare.startswith("#") and is_seed(bare)):
            text = without_comment(text)
            bare = plain(text).strip(_PADDING)
        if heading := marked_seed(line, bare):
            yield from self.finish()
            self._heading, self._among_seeds = heading, True
        elif could_be_rank(bare):
            yield from self._read_small_number(line, bare)
        elif is_date(bare):
            self._after_gap = True
        elif is_seed(bare):
            yield from self._whole_entry(found_seed(line, bare))
        elif found := from_bare_cells(line, text) or named_seed(line, bare):
            yield from self._whole_entry(found)
        else:
            yield from self._read_cards_or_title(read_row(line, text), bare)

    def finish(self) -> Iterator[Found]:
        yield from self._end_small_numbers()
        yield from self._end_block()
        yield from self._end_heading()

    def _whole_entry(self, found: Found) -> Iterator[Found]:
        yield from self.finish()
        self._among_seeds = found.seed_only
        yield found

    def _read_cards_or_title(self, row: Row, bare: str) -> Iterator[Found]:
        if not self._block.rows and (found := mistyped_seed(row, bare)):
            yield from self._whole_entry(found)
        elif not row.is_title():
            yield from self._read_cards(row)
        else:
            self._after_gap = True
            if self._block.is_full:
                yield from self._end_block()
            if not row.strange_words and not row.name:
                self._block.add(row)
            elif not self._block.rows:
                self._block.title = bare.rstrip(":")
                if doubt := doubtful_title(row.line, bare, self._among_seeds):
                    yield from self.finish()
                    self._heading = doubt

    def _read_small_number(self, line: int, text: str) -> Iterator[Found]:
        if self._block.rows and not self._block.rows[0].suited:
            yield from self._add(read_row(line, text))
            return
        yield from self._end_block()
        self._small_numbers.append((line, text))
        self._among_seeds = True
        if len(self._small_numbers) == len(DECK):
            block = Block()
            for number in self._small_numbers:
                block.add(read_row(*number))
            if not (found := block.found()).fault:
                self._small_numbers.clear()
                advice = "put a '#' before each seed, or the ranks on one line"
                yield faulty(found.line, f"these lines have two readings, 52 seeds and the ranks of one deal: {advice}")
            yield from self._end_small_numbers()

    def _read_cards(self, row: Row) -> Iterator[Found]:
        ranks: list[tuple[int, str]] = []
        if not row.suited and len(row.items) < len(DECK):
            # The second row of a triangle takes only its apex. Any other row of ranks goes on from them all.
            kept = -1 if len(row.items) == 2 else 0
            ranks, self._small_numbers = self._small_numbers[kept:], self._small_numbers[:kept]
        yield from self._end_small_numbers()
        for number in ranks:
            self._block.add(read_row(*number), self._after_gap)
        yield from self._add(row)

    def _add(self, row: Row) -> Iterator[Found]:
        if self._block.is_full and len(row.items) == 2:
            apex = self._block.pop()
            yield from self._end_block()
            self._block.add(apex)
        elif self._block.is_full or not self._block.goes_on_with(row, self._after_gap):
            yield from self._end_block()
        self._block.add(row, self._after_gap)
        self._after_gap = self._among_seeds = False
        if self._block.is_full and not self._block.may_end_with_an_apex:
            yield from self._end_block()

    def _end_small_numbers(self) -> Iterator[Found]:
        numbers, self._small_numbers = self._small_numbers, []
        if numbers:
            yield from self._end_heading()
        yield from (found_seed(*number) for number in numbers)

    def _end_heading(self) -> Iterator[Found]:
        heading, self._heading = self._heading, None
        if heading:
            yield heading.found

    def _end_block(self) -> Iterator[Found]:
        if not self._block.rows:
            return
        found, self._block = self._block.found(), Block()
        heading, self._heading = self._heading, None
        if heading:
            yield from _apply_heading(heading, found)
        yield found


def _apply_heading(heading: Heading, found: Found) -> Iterator[Found]:
    """Gives the cards their seed or their name, or else yields what is wrong with the heading."""
    seeded = heading.found
    if seeded.cards and seeded.cards == found.cards:
        found.seed = seeded.seed
    elif heading.may_be_title:
        found.name = found.name or (None if seeded.fault else f"#{seeded.seed}")
    elif seeded.fault:
        yield seeded
    else:
        readings = f"seed {seeded.seed} and a title for the cards under it, which are another deal"
        yield faulty(seeded.line, f"this has two readings, {readings}: write the number alone, or '# Title'")
