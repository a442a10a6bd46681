"""What the reader finds."""

from dataclasses import dataclass

from solver._cards import Card
from solver._errors import ParseError
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.seeds import shuffled
from solver.pyramid._reading.seeds import read_seed


@dataclass
class Found:
    """One entry of a text: its cards, or else the `fault` that it has. A fault begins with its place."""

    line: int
    cards: tuple[Card, ...] = ()
    fault: str | None = None
    seed: int | None = None
    # Only a seed was written, with no cards.
    seed_only: bool = False
    suits_filled_in: bool = False
    name: str | None = None
    level: Level | None = None
    rules: Rules | None = None
    moves: str | None = None


def faulty(line: int, cause: object) -> Found:
    return Found(line, fault=f"line {line}: {cause}")


def found_seed(line: int, text: str) -> Found:
    try:
        seed = read_seed(text)
    except ParseError as error:
        return faulty(line, error)
    return Found(line, shuffled(seed), seed=seed, seed_only=True)
