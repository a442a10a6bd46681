"""Keeps the reader's rule for whole lines: one that no entry has used is reported as skipped."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator

from solver._text.lines import MOST_LINES_IN_AN_ENTRY
from solver._text.wording import quoted
from solver.pyramid._reading.found import Found, Skipped


class Ledger:
    def __init__(self) -> None:
        self._open: OrderedDict[int, str] = OrderedDict()

    def enter(self, line: int, text: str) -> Iterator[Skipped]:
        """For each line that has words, other than a comment."""
        self._open[line] = text
        # No entry reaches back further than this.
        return self.close(line - 2 * MOST_LINES_IN_AN_ENTRY)

    def use(self, line: int) -> None:
        self._open.pop(line, None)

    def settle(self, items: Iterable[Found | Skipped]) -> Iterator[Found | Skipped]:
        """Entries come in the order of the text, so the unused lines before one will never be used."""
        for item in items:
            for line in (item.line, *(item.lines if isinstance(item, Found) else ())):
                self.use(line)
            if isinstance(item, Found):
                yield from self.close(item.line)
            yield item

    def close(self, before: float) -> Iterator[Skipped]:
        while self._open and next(iter(self._open)) < before:
            line, text = self._open.popitem(last=False)
            yield Skipped(line, f"skipped {quoted(text.strip())}, which is no deal and no seed ('# ' marks a comment)")
