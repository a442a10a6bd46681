"""Goes line by line through text that is neither a sheet nor JSON, and tells its entries apart."""

import re
from collections.abc import Iterator

from solver._cards import DECK
from solver._text.lines import MOST_LINES_IN_AN_ENTRY
from solver._text.spelling import plain, words_of
from solver.pyramid._reading.assembly import NUMBERED_DECK, assemble, is_numbered_deck, shows_play
from solver.pyramid._reading.blocks import Block
from solver.pyramid._reading.found import Found, Order, Skipped, faulty, found_seed
from solver.pyramid._reading.rows import Row, read_row, row_with_gaps
from solver.pyramid._reading.seed_lines import (
    Heading,
    could_be_rank,
    doubtful_title,
    is_date,
    is_seed,
    listed_seeds,
    marked_seed,
    mistyped_seed,
    named_seed,
    total_row,
)
from solver.pyramid._reading.sheets import from_bare_cells

PADDING = " \t,;|\"'[]()"
# A line that begins so is about the table, whatever else it holds.
_PILE_LINE = re.compile(r"(?:waste|discard|gone|recycles|redeals)[a-z ,()]*:|(?:stock|talon)[a-z ,()]*:.*[0-9]", re.I)
_Items = Iterator[Found | Skipped]


class FreeText:
    """Feed it each line, then call `finish`. Both yield what is complete by then."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self._block = Block()
        self._after_gap = self._among_seeds = self._in_a_list = False
        # Lines with one number up to 13, and any name: seeds, unless more ranks follow.
        self._small_numbers: list[tuple[int, str, str | None]] = []
        self._heading: Heading | None = None

    def feed(self, line: int, typed: str) -> _Items:
        if self._block.rows and line - self._block.rows[0].line >= MOST_LINES_IN_AN_ENTRY:
            yield from self._end_block()
        text = plain(typed)
        bare = text.strip(PADDING)
        seeds, goes_on = listed_seeds(text, self._in_a_list and self._among_seeds)
        self._in_a_list = goes_on or (self._in_a_list and not re.search(r"[\])]", text) and is_seed(bare))
        if is_numbered_deck(words_of(bare.rpartition(":")[2].rpartition("=")[2])):
            yield from self._whole_entry(faulty(line, NUMBERED_DECK))
        elif len(seeds) > 1 or (not self._block.rows and (seeds := self._seeds_in_open_list(bare))):
            for seed in seeds:
                yield from self._whole_entry(found_seed(line, seed))
        elif row := row_with_gaps(line, text):
            yield from self._read_cards(row)
        elif heading := marked_seed(line, bare):
            yield from self.finish()
            self._heading, self._among_seeds = heading, True
        elif could_be_rank(bare):
            yield from self._read_small_number(line, bare, None)
        elif is_date(bare):
            self._after_gap = True
        elif is_seed(bare) and not self._wraps_a_pile(bare):
            yield from self._whole_entry(found_seed(line, bare))
        elif named := named_seed(line, bare):
            yield from self._read_named_seed(line, *named)
        elif not self._wraps_a_pile(bare) and (found := from_bare_cells(line, typed, self._order)):
            yield from self._whole_entry(found)
        else:
            yield from self._read_cards_or_title(read_row(line, text), bare)

    def pause(self) -> _Items:
        """No more has come for now, so what is complete must not wait."""
        if self._block.is_complete:
            yield from self._end_block()

    def finish(self) -> _Items:
        yield from self._end_small_numbers()
        yield from self._end_block()
        yield from self._end_heading()

    @property
    def _follows_a_game(self) -> bool:
        return self._heading is not None and self._heading.found.seed_only

    def _seeds_in_open_list(self, bare: str) -> list[str]:
        seeds = listed_seeds(bare, self._in_a_list)[0]
        return seeds if len(seeds) > 1 and not all(map(could_be_rank, seeds)) else []

    def _wraps_a_pile(self, bare: str) -> bool:
        """In a table, "Recycles left,2" is no name beside a seed."""
        return self._block.places > 0 and bool(read_row(0, bare).marks) and not read_row(0, bare).strange_words

    def _whole_entry(self, found: Found | Skipped) -> _Items:
        if self._heading and self._heading.as_title and not self._block.rows:
            yield self._heading.as_title
            self._heading = None
        yield from self.finish()
        self._among_seeds = not isinstance(found, Found) or found.seed_only
        yield found

    def _read_named_seed(self, line: int, name: str, seed: str) -> _Items:
        if self._block.is_table and not self._block.is_complete:
            # "Score: 120" under a table.
            self._after_gap = True
        elif total := total_row(line, name, seed):
            yield from self._whole_entry(total)
        elif could_be_rank(seed):
            yield from self._read_small_number(line, seed, name)
        else:
            yield from self._whole_entry(found_seed(line, seed, name))

    def _read_cards_or_title(self, row: Row, bare: str) -> _Items:
        if not self._block.places and not row.marks and (found := mistyped_seed(row, bare)):
            yield from self._whole_entry(found)
        elif bare == "?" and (self._block.is_whole_deal or not self._block.places):
            yield from self._read_title(row.line, bare)
        elif not row.is_title() or (row.strange_words and _PILE_LINE.match(bare)):
            yield from self._read_cards(row)
        elif row.parts and not row.strange_words and not row.name:
            yield from self._end_small_numbers()
            yield from self._add(row)
            self._after_gap |= not (row.places or shows_play(row))
        else:
            self._after_gap = True
            if words_of(bare):
                yield from self._read_title(row.line, bare)

    def _read_title(self, line: int, text: str) -> _Items:
        if self._block.is_whole_deal or self._block.is_complete or self._block.has_its_piles:
            yield from self._end_block()
        if not self._block.places:
            self._block.title = line, text.rstrip(":")
            if doubt := doubtful_title(line, text, self._among_seeds or self._follows_a_game):
                yield from self._end_small_numbers()
                yield from self._end_heading()
                self._heading = doubt

    def _read_small_number(self, line: int, text: str, name: str | None) -> _Items:
        cards = [item.card for row in self._block.rows for item in row.items if item.card]
        has_ranks_alone = not cards[0].suit if cards else self._block.places > 1
        if has_ranks_alone and not self._block.is_whole_deal and not self._block.is_complete:
            yield from self._add(read_row(line, f"{name or ''}: {text}"))
            return
        if self._block.places:
            yield from self._end_block()
        self._small_numbers.append((line, text, name))
        self._among_seeds = True
        if len(self._small_numbers) == len(DECK):
            found = assemble([read_row(number, rank) for number, rank, _ in self._small_numbers], self._order)
            if not found.fault:
                self._small_numbers.clear()
                advice = "put a '#' before each seed, or the ranks on one line"
                doubt = faulty(
                    found.line, f"these lines have two readings, 52 seeds and the ranks of one deal: {advice}"
                )
                doubt.lines = found.lines
                yield doubt
            yield from self._end_small_numbers()

    def _read_cards(self, row: Row) -> _Items:
        ranks: list[tuple[int, str, str | None]] = []
        if not row.suited and len(row.items) < len(DECK):
            # The second row of a triangle takes only its apex. Any other row of ranks goes on from them all.
            kept = -1 if len(row.places) == 2 else 0
            ranks, self._small_numbers = self._small_numbers[kept:], self._small_numbers[:kept]
        yield from self._end_small_numbers()
        for line, rank, name in ranks:
            self._block.add(read_row(line, f"{name or ''}: {rank}"), self._after_gap)
        yield from self._add(row)

    def _add(self, row: Row) -> _Items:
        carried = self._block.rows_of_the_next(row, self._after_gap)
        if carried is not None:
            rows, title, kept = self._block.rows, self._block.title, len(self._block.rows) - carried
            self._block = Block(rows[:kept])
            self._block.title = title
            yield from self._end_block()
            self._block = Block(rows[kept:])
        self._block.add(row, self._after_gap)
        if row.places:
            self._after_gap = self._among_seeds = False

    def _end_small_numbers(self) -> _Items:
        numbers, self._small_numbers = self._small_numbers, []
        for number in numbers:
            yield from self._whole_entry(found_seed(*number))

    def _end_heading(self) -> _Items:
        heading, self._heading = self._heading, None
        if heading:
            yield heading.as_title if heading.as_title and heading.found.fault else heading.found

    def _end_block(self) -> _Items:
        block, self._block = self._block, Block()
        if not (block.size or block.in_play):
            return
        found = assemble(block.rows, self._order)
        is_titled = block.title and not found.name and sum(bool(row.places) for row in block.rows) > 1 - block.is_table
        if block.title and is_titled:
            found.lines.append(block.title[0])
            found.name = block.title[1]
        heading, self._heading = self._heading, None
        if heading:
            yield from _apply_heading(
                heading, found, is_title=bool(block.title and block.title[0] == heading.found.line)
            )
        yield found


def _apply_heading(heading: Heading, found: Found, is_title: bool) -> _Items:
    """Gives the cards their seed or their name, or else yields what is wrong with the heading."""
    seeded = heading.found
    if seeded.cards and (seeded.cards == found.cards or (found.table and found.table.comes_from(seeded.cards))):
        found.seed = seeded.seed
        found.lines.append(seeded.line)
    elif heading.may_be_title:
        if not (is_title or found.name or seeded.fault):
            found.name = f"#{seeded.seed}"
            found.lines.append(seeded.line)
        elif heading.as_title and seeded.line not in found.lines:
            yield heading.as_title
    elif seeded.fault:
        yield seeded
    else:
        readings = f"seed {seeded.seed} and a title for the cards under it, which are another deal"
        yield faulty(seeded.line, f"this has two readings, {readings}: write the number alone, or '# Title'")
