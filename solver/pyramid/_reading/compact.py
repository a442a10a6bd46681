"""A deal with one character for each rank, over several lines. Its rows, such as "85" or "4030", look like seeds."""

import re
from collections.abc import Iterator
from itertools import accumulate

from solver._cards import DECK
from solver._text.spelling import words_of
from solver.pyramid._game.layout import PYRAMID_SIZE
from solver.pyramid._reading.marks import without_marks
from solver.pyramid._reading.order import APEX_FIRST
from solver.pyramid._reading.rows import is_deck_of_characters, spaced_out

_ROW_ENDS = [0, *accumulate(APEX_FIRST)]
_LONGEST_ROW = 200


class CompactRows:
    """Holds lines back while they could be such a deal, and hands them on with the ranks set apart if they are."""

    def __init__(self) -> None:
        self._held: list[tuple[int, str]] = []
        self._ranks = ""

    @property
    def is_holding(self) -> bool:
        return bool(self._held)

    def _fits(self, ranks: str) -> bool:
        before, after = len(self._ranks), len(self._ranks) + len(ranks)
        if not ranks or len(self._held) > 2 * len(_ROW_ENDS):
            return bool(self._held) and not ranks and len(self._held) <= 2 * len(_ROW_ENDS)
        if before >= PYRAMID_SIZE:
            return after <= len(DECK)
        return after == _ROW_ENDS[_ROW_ENDS.index(before) + 1] or (before, after) == (0, PYRAMID_SIZE)

    def feed(self, line: int, text: str) -> Iterator[tuple[int, str]]:
        ranks = "".join(words_of(without_marks(text))) if len(text) <= _LONGEST_ROW else text
        could_be = re.fullmatch("[0-9atjqk]*", ranks, re.IGNORECASE) is not None
        if not (could_be and self._fits(ranks)):
            yield from self.finish()
        if not (could_be and self._fits(ranks)):
            yield line, text
            return
        self._held.append((line, text))
        self._ranks += ranks
        if len(self._ranks) == len(DECK):
            if is_deck_of_characters(self._ranks):
                self._held = [(number, spaced_out(row)) for number, row in self._held]
            yield from self.finish()

    def pause(self) -> Iterator[tuple[int, str]]:
        """Seeds that come slowly must not wait."""
        if self._ranks.isdecimal() and len(self._held) > 1:
            yield from self.finish()

    def finish(self) -> Iterator[tuple[int, str]]:
        held, self._held, self._ranks = self._held, [], ""
        yield from held
