"""Reads plainly written deals and seeds at once, and hands every other line to the full reader.

A line may change how the one before or after it is read, as "Seed 5" or "Recycles left: 0" does. So a plain line takes
the short path only between two others, blank lines aside.
"""

from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Any

from solver._errors import ParseError
from solver._text.lines import lines_and_pauses
from solver.pyramid._game.codes import TEXT_LENGTH, from_text
from solver.pyramid._game.deal import Deal, deal_of
from solver.pyramid._game.seeds import LAST_SEED
from solver.pyramid._reading.found import Found, Order, Skipped

if TYPE_CHECKING:
    from solver.pyramid._reading.reader import Reader

# A shorter number may be a rank, or a card of a numbered deck.
_FEWEST_DIGITS, _MOST_DIGITS = 3, len(str(LAST_SEED))
_MOST_BLANKS = 4


def _plain_deal(text: str, seeds_allowed: bool) -> Deal | None:
    if not text.isascii():
        return None
    if len(text) < TEXT_LENGTH:
        is_seed = seeds_allowed and text.isdecimal() and _FEWEST_DIGITS <= len(text) <= _MOST_DIGITS
        return Deal.from_seed(int(text)) if is_seed else None
    codes = from_text(text.encode())
    if codes is None and len(text) < 2 * TEXT_LENGTH:
        codes = from_text(" ".join(text.replace(",", " ").replace("10", "T").split()).encode())
    return deal_of(codes) if codes else None


class _FullReader:
    """Its modules are slow to import, so it is made only when a line needs it."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self.reader: Reader | None = None

    def feed(self, lines: list[tuple[int, str]]) -> Iterator[Found | Skipped]:
        for line in lines:
            if self.reader is None:
                from solver.pyramid._reading.reader import Reader

                self.reader = Reader(self._order)
            yield from self.reader.feed(*line)
        lines.clear()

    def finish(self) -> Iterator[Found | Skipped]:
        return self.reader.finish() if self.reader else iter(())


def read_items(file: IO[Any], order: Order, seeds_allowed: bool) -> Iterator[tuple[int, Deal] | Found | Skipped | None]:
    """None comes where the input pauses. It raises ParseError only for input that is binary or past a limit."""
    full, usual_order = _FullReader(order), not any(order)
    # A plain line with any blank ones after it; its deal; and whether the full reader has nothing unfinished.
    held: list[tuple[int, str]] = []
    deal, is_resting = None, True
    try:
        for line in lines_and_pauses(file):
            next_deal = _plain_deal(line[1], seeds_allowed) if line and usual_order else None
            if line and deal and not line[1] and len(held) <= _MOST_BLANKS:
                held.append(line)
                continue
            if deal and is_resting and (next_deal or not line):
                yield held[0][0], deal
                held.clear()
            elif deal:
                yield from full.feed(held)
                is_resting = bool(next_deal and full.reader and full.reader.can_rest)
                if is_resting:
                    yield from full.finish()
            deal = next_deal
            if line is None:
                yield from full.reader.pause() if full.reader else ()
                yield None
            elif deal:
                held.append(line)
            else:
                is_resting = False
                yield from full.feed([line])
    except ParseError:
        yield from full.feed(held)
        yield from full.finish()
        raise
    if deal and is_resting:
        yield held.pop(0)[0], deal
        held.clear()
    yield from full.feed(held)
    yield from full.finish()
