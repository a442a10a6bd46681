"""The points that an app gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from solver._cards import DECK
from solver._errors import InputError, ParseError, whole_number
from solver._text.output import listed, quoted
from solver.pyramid._game.layout import Layout

# The searches add points up in 32 bits.
MOST_POINTS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """The points for each `removal`, a pair or a king; for each `card` of a pyramid or a triangle; and for the `win`.

    `rows` has the points for emptying a row of such a block that was dealt 1, 2, 3 ... cards. A longer row gives none.
    Each is a whole number from 0 to 1,000,000. The defaults are those of Microsoft Solitaire Collection.
    """

    removal: int = 5
    card: int = 0
    rows: tuple[int, ...] = (500, 250, 150, 100, 75, 50, 25)
    win: int = 0

    def __post_init__(self) -> None:
        for name in ("removal", "card", "win"):
            object.__setattr__(self, name, whole_number(getattr(self, name), name, 0, MOST_POINTS))
        if not isinstance(self.rows, tuple | list) or len(self.rows) > len(DECK):
            raise InputError(f"rows must be a list of up to {len(DECK)} numbers, not {quoted(self.rows)}")
        rows = [whole_number(bonus, "each of rows", 0, MOST_POINTS) for bonus in self.rows]
        while rows and not rows[-1]:
            rows.pop()
        object.__setattr__(self, "rows", tuple(rows))

    @staticmethod
    def parse(text: str) -> "Scoring":
        """Reads a text such as "removal=10 rows=100,50 win=1000". What it leaves out is the default."""
        if not isinstance(text, str):
            raise ParseError(f"expected the text of a scoring, not {quoted(text)}")
        names = [option.name for option in fields(Scoring)]
        options: dict[str, Any] = {}
        tight = re.sub(" ?([=,]) ?", r"\1", " ".join(text.split()))
        for word in filter(None, re.split(r"[\s;]+|,(?=[^\W\d])", tight)):
            name, _, value = word.lower().partition("=")
            if name not in names or "=" not in word:
                raise ParseError(
                    f"cannot read {quoted(word)} in the scoring: write such as removal=10, for {listed(names, 'or')}"
                )
            if name in options:
                raise ParseError(f"the scoring gives {name} twice")
            parts = (value.split(",") if value else []) if name == "rows" else [value]
            if any(re.fullmatch("0[0-9]{2}", part) for part in parts):
                raise ParseError(f"{quoted(word)} has two readings: write each number with no comma in it")
            numbers = [int(part) if re.fullmatch("-?[0-9]{1,30}", part) else part for part in parts]
            options[name] = numbers if name == "rows" else numbers[0]
        return Scoring(**options)

    def __str__(self) -> str:
        return f"removal={self.removal} card={self.card} rows={','.join(map(str, self.rows)) or 0} win={self.win}"

    def worth_of_slot(self, layout: Layout, place: int) -> tuple[int, ...]:
        """What a card there bears on: its own points, and the first place of its row if that gives any."""
        rows = (row.start for row, bonus in self.rows_of(layout) if bonus and place in row)
        return self.card if place in layout.pyramids else 0, *rows

    def rows_of(self, layout: Layout) -> Iterator[tuple[range, int]]:
        """The places of each row that gives points, with those."""
        for row in layout.rows:
            if row.start in layout.pyramids and len(row) <= len(self.rows):
                yield row, self.rows[len(row) - 1]


USUAL_SCORING = Scoring()


def as_scoring(scoring: Scoring | str | None) -> Scoring:
    return USUAL_SCORING if scoring is None else scoring if isinstance(scoring, Scoring) else Scoring.parse(scoring)
