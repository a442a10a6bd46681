"""How hard a deal is: its level, and the evidence for it."""

import math
from collections.abc import Mapping
from dataclasses import InitVar, dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

from solver._cards import DECK
from solver._errors import LimitError
from solver._limits import NO_LIMITS_GIVEN, LimitName, Limits
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.level import MOST_EXPERT_DECLINES, ODDS_NEEDED, Level
from solver.pyramid._game.moves import RECYCLE, Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.native import decode_moves, opening_search
from solver.pyramid._search.protocol import Answer, Search
from solver.pyramid._search.result import Result
from solver.pyramid._search.solving import find_shortest

# Far above the rounding error of the odds. Any closer to a boundary, and they are worked out again, exactly.
TOO_CLOSE_TO_CALL = 1e-9
_ANY_NUMBER_OF_DECLINES = len(DECK) ** 2


def near_a_boundary(odds: float) -> bool:
    return any(abs(odds - 1 / one_in) < TOO_CLOSE_TO_CALL for one_in in ODDS_NEEDED.values())


class Measure(NamedTuple):
    level: Level
    casual_odds: float | None
    limit: LimitName | None
    nodes: int
    evidence: Mapping[str, Any] | None = None


def measure(ranks: bytes, answer: Answer, search: Search, limits: Limits, *, in_full: bool = False) -> Measure:
    if answer.limit:
        return Measure(Level.UNKNOWN, None, answer.limit, answer.nodes)
    if not answer.won:
        return Measure(Level.UNWINNABLE, 0.0, None, answer.nodes)
    found = search.measure(ranks, limits, MOST_EXPERT_DECLINES, in_full, near_a_boundary)
    odds, nodes, evidence = found["leeway"], answer.nodes + found["nodes"], None if found["limit"] else found
    if found["declines"]:
        return Measure(Level.EXPERT, 0.0, None, nodes, evidence)
    if found["limit"]:
        return Measure(Level.UNKNOWN, 0.0 if found["needs_a_decline"] else None, found["limit"], nodes)
    if odds is None:
        return Measure(Level.MASTER, 0.0, None, nodes)
    level = next((level for level, one_in in ODDS_NEEDED.items() if odds * one_in >= 1), Level.HARD)
    return Measure(level, float(odds), None, nodes, evidence)


class Decline(NamedTuple):
    """A moment to pass a match by: the `moves` that lead to it, the `position` then, and the `matches` on offer."""

    moves: tuple[Move, ...]
    position: Position
    matches: tuple[Move, ...]


@dataclass(frozen=True, repr=False)
class Evidence:
    """A level, and the measures behind it. A Grade is this with its record."""

    deal: Deal
    rules: Rules
    level: Level
    casual_odds: float | None
    # No field, so that a table of grades does not show it.
    _limits: InitVar[Any] = None
    limit: LimitName | None = field(default=None, compare=False)
    nodes: int = field(default=0, compare=False)

    def __post_init__(self, limits: Any) -> None:
        vars(self)["_limits"] = limits

    @property
    def given_limits(self) -> Limits:
        return vars(self)["_limits"] or NO_LIMITS_GIVEN

    @property
    def position(self) -> Position:
        """The start of the deal, under the rules."""
        return Position.start(self.deal, self.rules)

    @cached_property
    def _evidence(self) -> Mapping[str, Any]:
        if self.level >= Level.UNWINNABLE:
            return {"declines": None, "leeway": None, "line": b"", "limit": None}
        search = opening_search(self.rules)
        return search.measure(self.deal.ranks, self.given_limits, _ANY_NUMBER_OF_DECLINES, True, near_a_boundary)

    def _needing(self, name: str) -> Mapping[str, Any]:
        if (limit := self._evidence["limit"]) and self._evidence[name] is None:
            raise LimitError(f"the {limit} limit ended the search for the {name}", limit=limit)
        return self._evidence

    @property
    def declines(self) -> int | None:
        """The fewest declines that a win needs; None if the level is unwinnable or unknown. May raise LimitError."""
        return 0 if self.casual_odds else self._needing("declines")["declines"]

    @property
    def leeway(self) -> float | None:
        """The chance of the choices in all the wins with the fewest declines, which with none is the casual odds.

        None if the level is unwinnable or unknown. May raise LimitError.
        """
        leeway: float | None = self.casual_odds or self._needing("leeway")["leeway"]
        return leeway

    @property
    def sort_key(self) -> tuple[float, float]:
        """Sorts from the easiest to the hardest, then unknown deals, and unwinnable ones last. May raise LimitError."""
        if self.declines is None:
            return math.inf, self.level is Level.UNWINNABLE
        return self.declines, -(self.leeway or 0)

    @property
    def moves(self) -> tuple[Move, ...]:
        """A win with the fewest declines, if there is one. May raise LimitError."""
        return decode_moves(self.deal, self._needing("declines")["line"])

    @cached_property
    def first_decline(self) -> Decline | None:
        """Where `moves` first passes a match by or holds a card, or None if it never does. May raise LimitError."""
        position = self.position
        for played, move in enumerate(self.moves):
            matches = tuple(other for other in position.legal_moves() if other.is_removal)
            if move.kind == "hold" or (matches and not move.cards):
                return Decline(self.moves[:played], position, matches)
            position = position.play(move)
        return None

    @cached_property
    def shortest(self) -> Result:
        """What `shortest_win` answers."""
        return find_shortest(self.position, self.given_limits)

    @property
    def passes_used(self) -> int | None:
        """The times that the moves of `shortest` go through the stock, or None if it has none."""
        return 1 + self.shortest.moves.count(RECYCLE) if self.shortest.moves else None

    @classmethod
    def find(cls, deal: Deal, rules: Rules, limits: Limits) -> Self:
        search, running = opening_search(rules), limits.started()
        (answer,) = search.decide(deal.ranks, running)
        found = measure(deal.ranks, answer, search, running, in_full=True)
        graded = cls(deal, rules, found.level, found.casual_odds, limits, found.limit, found.nodes)
        if found.evidence:
            vars(graded)["_evidence"] = found.evidence
        return graded
