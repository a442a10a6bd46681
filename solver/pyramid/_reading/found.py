"""What the reader finds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solver._cards import Card
from solver._errors import ParseError
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.seeds import read_seed
from solver.pyramid._reading.table import Table


class Order(NamedTuple):
    """How the user says that the cards are listed."""

    stock_top_last: bool = False
    diagonals: bool = False


@dataclass
class Found:
    """One entry of a text: the `cards` of a deal, a `table`, or a `fault`, which begins with its place.

    A table with unseen cards has a fault too, for those who need every card.
    """

    line: int
    cards: tuple[Card, ...] = ()
    fault: str | None = None
    table: Table | None = None
    seed: int | str | None = None
    # Only a seed was written, with no cards.
    seed_only: bool = False
    suits_filled_in: bool = False
    name: str | None = None
    level: Level | None = None
    rules: Rules | None = None
    moves: str | None = None
    # Whether the moves have been played, so that the entry is about where they lead. None: the text does not say.
    played: bool | None = None
    notes: list[str] = field(default_factory=list)
    # The lines, besides `line`, that it has used.
    lines: list[int] = field(default_factory=list)

    def note(self, text: str) -> None:
        self.notes.append(f"line {self.line}: {text}")


class Skipped(NamedTuple):
    """A note on a line that is no entry."""

    line: int
    why: str


def faulty(line: int, cause: object) -> Found:
    return Found(line, fault=f"line {line}: {cause}")


def found_seed(line: int, text: str, name: str | None = None) -> Found:
    found = Found(line, seed_only=True, name=name)
    try:
        found.seed = read_seed(text, notes=found.note)
    except ParseError as error:
        return faulty(line, error)
    found.cards = Deal.from_seed(found.seed).cards
    return found
