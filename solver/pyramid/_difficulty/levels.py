"""How hard a deal is: its level, and the evidence for it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import InitVar, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from solver._cards import DECK
from solver._errors import InputError, LimitError, whole_number
from solver._limits import NO_LIMITS_GIVEN, LimitName, Limits
from solver._seeds import Seed
from solver._text.output import quoted
from solver._text.stored import versioned
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.level import MOST_EXPERT_DECLINES, ODDS_NEEDED, Level
from solver.pyramid._game.moves import RECYCLE, Move
from solver.pyramid._game.position import Position, as_start, start_fields
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.native import decode_moves, opening_search
from solver.pyramid._search.result import Result
from solver.pyramid._search.solving import find_shortest

if TYPE_CHECKING:
    from solver.pyramid._advice.playthrough import Bot
    from solver.pyramid._difficulty.audience import Audience
    from solver.pyramid._search.protocol import Answer, Search


# Far above the rounding error of the odds. Any closer to a boundary, and they are worked out again in fractions.
_TOO_CLOSE_TO_CALL = 1e-9
_ANY_NUMBER_OF_DECLINES = len(DECK) ** 2


def near_a_boundary(odds: float) -> bool:
    return any(abs(odds - 1 / one_in) < _TOO_CLOSE_TO_CALL for one_in in ODDS_NEEDED.values())


class Measure(NamedTuple):
    level: Level
    casual_odds: float | None
    limit: LimitName | None
    nodes: int
    evidence: Mapping[str, Any] | None = None


def measure(ranks: bytes, answer: "Answer", search: "Search", limits: Limits, *, in_full: bool = False) -> Measure:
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
    # No field, so that a table of grades does not show it.
    _limits: InitVar[Any] = None
    limit: LimitName | None = field(default=None, compare=False)
    nodes: int = field(default=0, compare=False)

    def __post_init__(self, limits: Any) -> None:
        vars(self)["_limits"] = limits

    @property
    def _given_limits(self) -> Limits:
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
        return search.measure(self.deal.ranks, self._given_limits, _ANY_NUMBER_OF_DECLINES, True, near_a_boundary)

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
        return find_shortest(self.position, self._given_limits)

    @property
    def passes_used(self) -> int | None:
        """The times that the moves of `shortest` go through the stock, or None if it has none."""
        return 1 + self.shortest.moves.count(RECYCLE) if self.shortest.moves else None

    def to_dict(
        self,
        *,
        shortest: bool = False,
        solution: bool = False,
        blind: bool = False,
        player: "str | Audience | Bot | None" = None,
    ) -> dict[str, Any]:
        """Plain values, as `solver grade --json` prints them; with `shortest`, the shortest win's length and passes.

        `solution` adds those, the `verdict`, and that win as `moves` and as the `places` of their cards in the deal.
        `blind` adds the `blind_odds`, which are always for `basic`, as `blind_odds_rules` says. A `player` adds its
        name and its `win_chance`. Evidence that a limit cut short is None, and `limit` then names that limit.
        """
        names = ["level", "casual_odds", "declines", "leeway"]
        if shortest or solution:
            names += ["shortest", "passes_used"]
        if solution:
            names += ["verdict", "moves", "places"]
        if blind:
            names += ["blind_odds", "blind_odds_rules"]
        if player is not None:
            names.append("win_chance")
        facts = self._facts(player)
        values = facts.values_of(names)
        if player is not None:
            values |= {"player": facts.player_name, "win_chance": values.pop("win_chance")}
        return versioned(start_fields(self.deal, self.rules) | values)

    def _facts(self, player: "str | Audience | Bot | None") -> Any:
        from solver.pyramid._difficulty import facts

        return facts.Facts(self.position, self._given_limits, self, player)

    def __repr__(self) -> str:
        return f"<Grade: {self.level}{f' ({self.limit} limit)' if self.limit else ''} under {self.rules.label}>"

    def _repr_svg_(self) -> str:
        odds = "" if self.casual_odds is None else f", casual odds {self.casual_odds:.1%}"
        return self.position.to_svg(f"{self.level.capitalize()}{odds}")


def find_grade(deal: Deal, rules: Rules, limits: Limits) -> Grade:
    search, running = opening_search(rules), limits.started()
    (answer,) = search.decide(deal.ranks, running)
    found = measure(deal.ranks, answer, search, running, in_full=True)
    graded = Grade(deal, rules, found.level, found.casual_odds, limits, found.limit, found.nodes)
    if found.evidence:
        vars(graded)["_evidence"] = found.evidence
    return graded


def grade(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Grade:
    """The level of a deal, or of a start, with its evidence. Past a limit the level is UNKNOWN."""
    start = as_start(deal, rules)
    return find_grade(start.deal, start.rules, Limits(time_limit, memory_limit_mb))


def bands_by(keys: Sequence[tuple[float, float] | None], total: int) -> list[int | None]:
    """For each deal's place in the order, or None if it has none."""
    known = {index: key for index, key in enumerate(keys) if key is not None}
    places = {index: place for place, index in enumerate(sorted(known, key=known.__getitem__))}
    return [places[index] * total // len(places) + 1 if index in places else None for index in range(len(keys))]


def bands(grades: Iterable[Grade], total: int, *, player: "str | Audience | None" = None) -> list[int | None]:
    """Cuts the winnable deals into `total` bands of equal size, and gives each grade's, from 1 for the easiest.

    With a `player`, they go by its win chance. An unwinnable deal has no band, nor has one that a limit left undecided.
    """
    whole_number(total, "the number of bands", 1)
    keys: list[tuple[float, float] | None] = []
    for each in grades:
        if not isinstance(each, Grade):
            raise InputError(f"bands are made of what `grade` returns, not of {quoted(each)}")
        keys.append(None)
        with suppress(LimitError):
            if each.level < Level.UNWINNABLE:
                keys[-1] = each.sort_key if player is None else (0, -each._facts(player).win_chance)
    return bands_by(keys, total)
