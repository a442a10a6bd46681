"""How hard a deal is."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from solver import _ext
from solver._cards import DECK
from solver._errors import LimitError
from solver._limits import Limits
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.level import Level
from solver.pyramid._game.moves import RECYCLE, Move
from solver.pyramid._game.position import Position, as_deal, position_svg
from solver.pyramid._game.rules import PRESETS, Rules, as_rules
from solver.pyramid._search.best_play import find_shortest
from solver.pyramid._search.encoding import Answer, Setup, decode_moves, opening_setup
from solver.pyramid._search.result import Result

# A level, and n where it needs casual odds of at least 1 in n.
ODDS_NEEDED = {Level.EASY: 2, Level.MEDIUM: 10}
MOST_EXPERT_DECLINES = 2
# Far above the rounding error of the odds. Any closer to a boundary, and they are worked out again in fractions.
_TOO_CLOSE_TO_CALL = 1e-9
_ANY_NUMBER_OF_DECLINES = len(DECK) ** 2


def _near_a_boundary(odds: float) -> bool:
    return any(abs(odds - 1 / one_in) < _TOO_CLOSE_TO_CALL for one_in in ODDS_NEEDED.values())


def level_and_odds(ranks: bytes, answer: Answer, setup: Setup, limits: Limits) -> tuple[Level, float | None]:
    if not isinstance(answer, bytes):
        return (Level.UNKNOWN, None) if answer else (Level.UNWINNABLE, 0.0)
    limits = limits.started()
    odds, limit = _ext.casual.casual_odds(ranks, setup, limits, _near_a_boundary)
    if limit:
        return Level.UNKNOWN, None
    if odds:
        return next((level for level, one_in in ODDS_NEEDED.items() if odds * one_in >= 1), Level.HARD), float(odds)
    declines, _, limit = _ext.declines.fewest_declines(ranks, setup, limits, MOST_EXPERT_DECLINES)
    return Level.UNKNOWN if limit else Level.MASTER if declines is None else Level.EXPERT, 0.0


class Decline(NamedTuple):
    """A moment to pass a match by: the `moves` that lead to it, the `position` then, and the `matches` on offer."""

    moves: tuple[Move, ...]
    position: Position
    matches: tuple[Move, ...]


@dataclass(frozen=True)
class Grade:
    """A deal's `level`, with the evidence. `casual_odds` is None if a limit ended the search before it was known.

    The other evidence is worked out when it is first asked for, each piece under the limits given to `grade`.
    """

    deal: Deal
    rules: Rules
    level: Level
    casual_odds: float | None
    _limits: Limits = field(compare=False)

    @cached_property
    def _fewest_declines(self) -> tuple[int | None, tuple[Move, ...]]:
        if self.level in (Level.UNWINNABLE, Level.UNKNOWN):
            return None, ()
        declines, line, limit = _ext.declines.fewest_declines(
            self.deal._ranks, opening_setup(self.rules), self._limits, _ANY_NUMBER_OF_DECLINES
        )
        if limit:
            raise LimitError(f"the {limit} limit ended the search for the fewest declines")
        return declines, decode_moves(self.deal, line)

    @property
    def declines(self) -> int | None:
        """The fewest declines that a win needs; None if the level is unwinnable or unknown. May raise LimitError."""
        return 0 if self.casual_odds else self._fewest_declines[0]

    @property
    def moves(self) -> tuple[Move, ...]:
        """A win with the fewest declines, if there is one. May raise LimitError."""
        return self._fewest_declines[1]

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

    def __repr__(self) -> str:
        return f"<Grade: {self.level} under {self.rules}>"

    def _repr_svg_(self) -> str:
        odds = "" if self.casual_odds is None else f", casual odds {self.casual_odds:.1%}"
        return position_svg(Position.start(self.deal, self.rules), f"{self.level.capitalize()}{odds}")


def find_grade(deal: Deal, rules: Rules, limits: Limits) -> Grade:
    setup, running = opening_setup(rules), limits.started()
    (answer,) = _ext.verdict.decide(deal._ranks, setup, running)
    return Grade(deal, rules, *level_and_odds(deal._ranks, answer, setup, running), limits)


def grade(
    deal: Deal, rules: Rules | str, *, time_limit: float | None = None, memory_limit_mb: float | None = None
) -> Grade:
    """The level of a deal, with its evidence. Past a limit the level is UNKNOWN."""
    return find_grade(as_deal(deal), as_rules(rules), Limits(time_limit, memory_limit_mb))


def find_blind_odds(deal: Deal, limits: Limits) -> float:
    odds, limit = _ext.blind.blind_odds(deal._ranks, opening_setup(PRESETS["basic"]), limits)
    if limit:
        raise LimitError(f"the {limit} limit ended the search for the blind odds")
    return odds


def blind_odds(deal: Deal, *, time_limit: float | None = None, memory_limit_mb: float | None = None) -> float:
    """The best chance to win `basic` for a player who cannot see the stock. Past a limit it raises LimitError."""
    return find_blind_odds(as_deal(deal), Limits(time_limit, memory_limit_mb))
