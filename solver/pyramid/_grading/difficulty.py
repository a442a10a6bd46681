"""How hard a deal is."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from solver import _ext
from solver._cards import DECK
from solver._errors import LimitError
from solver._limits import LimitName, Limits
from solver._text.records import versioned
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.level import MOST_EXPERT_DECLINES, ODDS_NEEDED, Level
from solver.pyramid._game.moves import RECYCLE, Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._search.best_play import find_shortest
from solver.pyramid._search.encoding import Setup, decode_moves, opening_setup
from solver.pyramid._search.result import Result

if TYPE_CHECKING:
    from solver._ext.verdict import Answer

# Far above the rounding error of the odds. Any closer to a boundary, and they are worked out again in fractions.
_TOO_CLOSE_TO_CALL = 1e-9
_ANY_NUMBER_OF_DECLINES = len(DECK) ** 2


def _near_a_boundary(odds: float) -> bool:
    return any(abs(odds - 1 / one_in) < _TOO_CLOSE_TO_CALL for one_in in ODDS_NEEDED.values())


class Measure(NamedTuple):
    level: Level
    casual_odds: float | None
    limit: LimitName | None
    nodes: int


def measure(ranks: bytes, answer: "Answer", setup: Setup, limits: Limits) -> Measure:
    if answer.limit:
        return Measure(Level.UNKNOWN, None, answer.limit, answer.nodes)
    if not answer.won:
        return Measure(Level.UNWINNABLE, 0.0, None, answer.nodes)
    limits = limits.started()
    casual = _ext.casual.casual_odds(ranks, setup, limits, _near_a_boundary)
    odds, nodes = casual["odds"], answer.nodes + casual["nodes"]
    if casual["limit"]:
        return Measure(Level.UNKNOWN, None, casual["limit"], nodes)
    if odds:
        level = next((level for level, one_in in ODDS_NEEDED.items() if odds * one_in >= 1), Level.HARD)
        return Measure(level, float(odds), None, nodes)
    found = _ext.declines.fewest_declines(ranks, setup, limits, MOST_EXPERT_DECLINES)
    level = Level.UNKNOWN if found["limit"] else Level.MASTER if found["declines"] is None else Level.EXPERT
    return Measure(level, 0.0, found["limit"], nodes + found["nodes"])


class Decline(NamedTuple):
    """A moment to pass a match by: the `moves` that lead to it, the `position` then, and the `matches` on offer."""

    moves: tuple[Move, ...]
    position: Position
    matches: tuple[Move, ...]


@dataclass(frozen=True)
class Grade:
    """A deal's `level`, with the evidence. `casual_odds` is None if a limit ended the search before it was known.

    `limit` names the limit, if any, that left the level unknown, and `nodes` counts the work that the level took.
    The other evidence is worked out when it is first asked for, each piece under the limits given to `grade`.
    """

    deal: Deal
    rules: Rules
    level: Level
    casual_odds: float | None
    _limits: Limits = field(compare=False)
    limit: LimitName | None = field(default=None, compare=False)
    nodes: int = field(default=0, compare=False)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_limits": self._limits.as_arguments()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        limits = state["_limits"]
        vars(self).update(
            state,
            _limits=limits
            if isinstance(limits, Limits)
            else Limits(limits.get("time_limit"), limits.get("memory_limit_mb")),
        )

    @cached_property
    def _easiest_win(self) -> dict[str, Any]:
        if self.level >= Level.UNWINNABLE:
            return {"declines": None, "line": b"", "limit": None}
        setup = opening_setup(self.rules)
        return dict(_ext.declines.fewest_declines(self.deal._ranks, setup, self._limits, _ANY_NUMBER_OF_DECLINES))

    def _of_easiest_win(self, name: str) -> Any:
        if limit := self._easiest_win["limit"]:
            del vars(self)["_easiest_win"]  # so that asking again tries again
            raise LimitError(f"the {limit} limit ended the search for the fewest declines", limit=limit)
        return self._easiest_win[name]

    @property
    def declines(self) -> int | None:
        """The fewest declines that a win needs; None if the level is unwinnable or unknown. May raise LimitError."""
        return 0 if self.casual_odds else self._of_easiest_win("declines")

    @property
    def moves(self) -> tuple[Move, ...]:
        """A win with the fewest declines, if there is one. May raise LimitError."""
        return decode_moves(self.deal, self._of_easiest_win("line"))

    @cached_property
    def first_decline(self) -> Decline | None:
        """Where `moves` first passes a match by, or None if it never does. May raise LimitError."""
        position = Position.start(self.deal, self.rules)
        for played, move in enumerate(self.moves):
            matches = tuple(other for other in position.legal_moves() if other.cards)
            if matches and not move.cards:
                return Decline(self.moves[:played], position, matches)
            position = position.play(move)
        return None

    @cached_property
    def shortest(self) -> Result:
        """What `shortest_win` answers."""
        return find_shortest(Position.start(self.deal, self.rules), self._limits)

    @property
    def passes_used(self) -> int | None:
        """The times that the moves of `shortest` go through the stock, or None if it has none."""
        return 1 + self.shortest.moves.count(RECYCLE) if self.shortest.moves else None

    def to_dict(self, *, shortest: bool = False) -> dict[str, Any]:
        """Plain values, as `solver grade --json` prints them; with `shortest`, the shortest win's length and passes.

        Evidence that a limit cut short is None, and `limit` then names that limit.
        """
        fields = Position.start(self.deal, self.rules).to_dict()
        fields |= {"level": self.level.value, "casual_odds": self.casual_odds, "declines": None}
        limit = self.limit or (None if self.casual_odds else self._easiest_win["limit"])
        if not limit:
            fields["declines"] = self.declines
        if shortest:
            winnable = self.level < Level.UNWINNABLE
            known = winnable and self.shortest.proven
            fields["shortest"] = len(self.shortest.moves) if known else None
            fields["passes_used"] = self.passes_used if known else None
            limit = limit or (self.shortest.limit if winnable else None)
        return versioned(fields | {"limit": limit})

    def __repr__(self) -> str:
        return f"<Grade: {self.level}{f' ({self.limit} limit)' if self.limit else ''} under {self.rules}>"

    def _repr_svg_(self) -> str:
        odds = "" if self.casual_odds is None else f", casual odds {self.casual_odds:.1%}"
        return Position.start(self.deal, self.rules).to_svg(f"{self.level.capitalize()}{odds}")


def find_grade(deal: Deal, rules: Rules, limits: Limits) -> Grade:
    setup, running = opening_setup(rules), limits.started()
    (answer,) = _ext.verdict.decide(deal._ranks, setup, running)
    found = measure(deal._ranks, answer, setup, running)
    return Grade(deal, rules, found.level, found.casual_odds, limits, found.limit, found.nodes)


def grade(
    deal: Deal, rules: Rules | str, *, time_limit: float | None = None, memory_limit_mb: float | None = None
) -> Grade:
    """The level of a deal, with its evidence. Past a limit the level is UNKNOWN."""
    return find_grade(as_deal(deal), as_rules(rules), Limits(time_limit, memory_limit_mb))
