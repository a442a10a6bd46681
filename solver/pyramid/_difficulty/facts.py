"""What is true of a position. The table of fields names these properties as the way to work each field out."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, TypeVar

from solver._errors import InputError, LimitError
from solver._limits import Limits
from solver.pyramid._advice.advice import blind_odds
from solver.pyramid._advice.players import USUAL_PLAYER
from solver.pyramid._difficulty.chances import Who, checked_player, find_chance, name_of
from solver.pyramid._difficulty.levels import Evidence
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.fields import FIELDS
from solver.pyramid._game.level import Level
from solver.pyramid._game.moves import RECYCLE, Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import require_standard_table
from solver.pyramid._search.result import Result, Verdict
from solver.pyramid._search.solving import decide, find_best_score, find_shortest

_Answer = TypeVar("_Answer")
# What a field of each kind holds when a limit came first. Any other holds None.
_IF_UNKNOWN = {"verdict": "unknown", "level": "unknown", "moves": (), "places": ()}
_WORK = {name: attrgetter(field.work) for name, field in FIELDS.items() if field.work}


def proven(answer: _Answer) -> _Answer:
    if limit := getattr(answer, "limit"):  # noqa: B009 (every kind of answer has one)
        raise LimitError(f"the {limit} limit ended the search", limit=limit)
    return answer


class Facts:
    """Each is worked out when it is first asked for, and raises LimitError past a limit."""

    def __init__(
        self, position: Position, limits: Limits, graded: Evidence | None = None, player: Who | None = None
    ) -> None:
        self.position, self.limits, self._graded, self._player = position, limits, graded, player

    def value_of(self, name: str) -> Any:
        return _WORK[name](self)

    def values_of(self, names: Iterable[str]) -> dict[str, Any]:
        """These fields as plain values, and the first `limit` that left one unknown."""
        values, limit = {}, None
        for name in names:
            try:
                values[name] = self.value_of(name)
            except LimitError as error:
                unknown = _IF_UNKNOWN.get(FIELDS[name].kind)
                values[name], limit = [] if unknown == () else unknown, limit or error.limit
        return values | {"limit": limit}

    @cached_property
    def wins(self) -> bool:
        if self._graded:
            return proven(self._graded).level is not Level.UNWINNABLE
        return proven(decide(self.position, self.limits)).verdict is Verdict.WINNABLE

    @property
    def verdict(self) -> str:
        return "winnable" if self.wins else "unwinnable"

    @cached_property
    def best_score(self) -> int:
        return proven(find_best_score(self.position, self.limits)).cards_left

    @property
    def deal(self) -> Deal:
        if not self.position.is_start:
            raise InputError("it is about the start of a deal, and this is a game in progress")
        return self.position.deal

    def _grade_so_far(self) -> Evidence:
        self._graded = self._graded or Evidence.find(self.deal, self.position.rules, self.limits)
        return self._graded

    @property
    def grade(self) -> Evidence:
        return proven(self._grade_so_far())

    @property
    def level(self) -> str:
        return self.grade.level.value

    @property
    def casual_odds(self) -> float | None:
        """They may be known to be 0 where the level is not."""
        odds = self._grade_so_far().casual_odds
        return self.grade.casual_odds if odds is None else odds

    @cached_property
    def _shortest_so_far(self) -> Result | None:
        if self._graded:
            return self._graded.shortest if self.wins else None
        found = find_shortest(self.position, self.limits)
        return None if found.verdict is Verdict.UNWINNABLE else found

    @property
    def shortest(self) -> int | None:
        found = self._shortest_so_far
        return None if found is None else len(proven(found).moves)

    @property
    def passes_used(self) -> int | None:
        found = self._shortest_so_far
        return None if found is None else 1 + proven(found).moves.count(RECYCLE)

    @property
    def _line(self) -> tuple[Move, ...]:
        """A shortest win, or after a limit the shortest so far."""
        return () if self._shortest_so_far is None else self._shortest_so_far.moves

    @property
    def moves(self) -> list[str]:
        return list(map(str, self._line))

    @property
    def places(self) -> list[list[int]]:
        return list(map(self.position.deal.places_of, self._line))

    @property
    def player_name(self) -> str:
        return name_of(checked_player(self._player or USUAL_PLAYER))

    @cached_property
    def win_chance(self) -> float:
        rules = self.position.rules
        player = checked_player(self._player or USUAL_PLAYER, rules)
        return proven(find_chance(self.deal, rules, player, self.limits)).chance if self.wins else 0.0

    blind_odds_rules = "basic"

    @property
    def blind_odds(self) -> float:
        require_standard_table(self.position.rules, "blind odds are worked out")
        return _blind_odds(self.deal, *self.limits.as_arguments().items())


# A deal's are the same under each set of rules that it is graded under.
@lru_cache(maxsize=16)
def _blind_odds(deal: Deal, *limits: tuple[str, float]) -> float:
    return blind_odds(deal, **dict(limits))
