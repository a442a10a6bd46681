"""Positions that are too large to solve: estimates from seeded playouts, and when to settle for one."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from solver import _ext
from solver._compat import public
from solver._errors import whole_number
from solver._limits import Limits
from solver._statistics import wilson_interval
from solver.goldmine._game import AS_GUARD, AS_VETO, Action
from solver.goldmine._referee import Position, as_position
from solver.goldmine._search import Advice, Evaluation, after_choices, best_first, encoded, expectimax, value_to

DEFAULT_PLAYOUTS = 4000
_SOLVED_FROM = 8
# Playouts are not best play. benches/bench_goldmine.py measures how often this allowance is enough.
_ERROR_OF_PLAY, _ERROR_UNDER_OTHER_RULES = 0.01, 0.02
# Most of that error is common to two choices in one position.
_SHARE_NOT_IN_COMMON = 0.5
_STANDARD_ERRORS = 1.96
_FEWEST_TO_COMPARE = 30
# A person waits this long for an exact answer before an estimate is begun, and then this long for the estimate.
_SECONDS_AT_FIRST, _SECONDS_TO_ESTIMATE = 0.2, 0.8
# With more cards face down than this, an exact answer comes at once or not at all.
_MOST_IN_REACH = 24
_SECONDS_TO_TRY, _SECONDS_TO_TRY_BEYOND = 60, 1


@public
@dataclass(frozen=True, repr=False)
class Estimate(Advice):
    """An estimate, never a proof, of the `value` of `position` to the player to move, and of each action's value.

    `interval` is the 95% interval for the luck of the `playouts`, widened for the errors of their rules of thumb.
    `too_close_to_call` says that the playouts cannot tell `best_action` from the next best.
    If `limit` is "time" or "memory", that limit cut the playouts short; with none made, `value` is None.
    """

    interval: tuple[float, float] = (0.0, 1.0)
    playouts: int = 0
    too_close_to_call: bool = False

    def _fields(self) -> dict[str, Any]:
        # An estimate has fields of its own, so that `value` is always exact or null.
        own = self._choice_fields() | {"interval": list(self.interval), "playouts": self.playouts}
        own["too_close_to_call"] = self.too_close_to_call
        return Advice(self.position, limit=self.limit)._fields() | {"estimate": own}

    def _known(self, value: float) -> str:
        doubt = "; a close call" if self.too_close_to_call else ""
        return f"about {value:.2f} (estimated {self.interval[0]:.2f} to {self.interval[1]:.2f}{doubt})"


class _Tally:
    """What each choice has scored, and how far each two have differed over the same flips."""

    def __init__(self, choices: int) -> None:
        self.playouts = 0
        self.totals = [0.0] * choices
        self._squared_gaps = dict.fromkeys(combinations(range(choices), 2), 0.0)

    def add(self, values: list[float]) -> None:
        self.playouts += 1
        self.totals = [total + value for total, value in zip(self.totals, values, strict=True)]
        for first, second in self._squared_gaps:
            self._squared_gaps[first, second] += (values[first] - values[second]) ** 2

    def tells_apart(self, first: int, second: int, allowance: float) -> bool:
        gap = abs(self.totals[first] - self.totals[second]) / self.playouts
        variance = self._squared_gaps[min(first, second), max(first, second)] / self.playouts - gap**2
        luck = _STANDARD_ERRORS * math.sqrt(max(variance, 0.0) / self.playouts)
        return self.playouts >= _FEWEST_TO_COMPARE and gap > luck + allowance


def _ranking(position: Position, tally: _Tally, allowance: float) -> tuple[dict[Action, float], bool]:
    """The value of each action, and whether the best two are too close to call."""
    actions, rules = position.legal_actions(), position.rules
    values = {action: total / tally.playouts for action, total in zip(actions, tally.totals, strict=False)}
    rivals = {action: actions.index(action) for action in actions}
    if AS_VETO in values and rules.veto_stops_aces and not rules.guard_protects_pile:
        # A veto can then be played as a guard would be, whatever the rules of thumb did with it.
        rivals[AS_VETO] = actions.index(max(AS_VETO, AS_GUARD, key=values.__getitem__))
        values[AS_VETO] = max(values[AS_VETO], values[AS_GUARD])
        del rivals[AS_GUARD]
    values = best_first(values)
    best = [rivals[action] for action in values if action in rivals]
    return values, len(best) > 1 and not tally.tells_apart(best[0], best[1], allowance * _SHARE_NOT_IN_COMMON)


@public
def estimate(
    position: Position,
    *,
    playouts: int = DEFAULT_PLAYOUTS,
    seed: int = 0,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Estimate:
    """Estimate the value of any position, however large. The same `seed` and `playouts` give the same answer."""
    face_down = as_position(position).face_down
    whole_number(playouts, "playouts", 1)
    luck = random.Random(whole_number(seed, "the seed", 0))
    limits = Limits(time_limit, memory_limit_mb).started()
    starts = list(map(encoded, after_choices(position)))
    solved = min(len(face_down), _SOLVED_FROM)
    tally, limit, nodes = _Tally(len(starts)), None, 0
    while tally.playouts < playouts:
        # Every action meets the same flips, so that luck cancels when they are compared.
        flips = bytes(sorted(face_down, key=lambda _: luck.random())[solved:])
        # With nothing to flip, every playout is the first one again.
        if flips or not tally.playouts:
            ends = [_ext.playout.play_out(start, flips) for start in starts]
            solution = _ext.expectimax.chances(ends, solved, limits)
            chances, limit, nodes = solution["chances"], solution["limit"], nodes + solution["nodes"]
        if limit:
            break
        tally.add([value_to(position._state.actor, found) for found in chances])
    if not tally.playouts:
        return Estimate(position, limit=limit, nodes=nodes)
    allowance = _ERROR_UNDER_OTHER_RULES if position.rules.changes else _ERROR_OF_PLAY
    values, is_close = _ranking(position, tally, allowance)
    low, high = wilson_interval(max(tally.totals), tally.playouts)
    interval = max(low - allowance, 0.0), min(high + allowance, 1.0)
    value = max(tally.totals) / tally.playouts
    return Estimate(position, value, values, limit, interval, tally.playouts, is_close, nodes=nodes)


@public
def advise(
    position: Position,
    *,
    thorough: bool = False,
    playouts: int = DEFAULT_PLAYOUTS,
    seed: int = 0,
    progress: Callable[[Evaluation | Estimate], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Evaluation | Estimate:
    """An exact Evaluation if one comes within a moment, and otherwise an Estimate.

    With `thorough`, the exact search then goes on: to the time limit, or else for a minute with up to 24 cards face
    down. `progress` is called with each Evaluation that a limit cut short, and with an Estimate before any long wait.
    """
    in_reach, tell = len(as_position(position).face_down) <= _MOST_IN_REACH, progress or (lambda _: None)
    usual_time = _SECONDS_TO_TRY if in_reach else _SECONDS_TO_TRY_BEYOND
    limits = Limits(usual_time if time_limit is None else time_limit, memory_limit_mb).started()

    def solved(seconds: float) -> Evaluation:
        exact = expectimax(position, time_limit=max(seconds, 0), memory_limit_mb=memory_limit_mb)
        if not exact.proven:
            tell(exact)
        return exact

    def estimated(seconds: float | None) -> Estimate:
        return estimate(position, playouts=playouts, seed=seed, time_limit=seconds and max(seconds, 0))

    exact = solved(min(_SECONDS_AT_FIRST, limits.time_limit / 4))
    if exact.proven:
        return exact
    best = None
    if thorough:
        searches_on = exact.limit == "time" and (in_reach or time_limit is not None)
        best = estimated(min(_SECONDS_TO_ESTIMATE, limits.seconds * (0.5 if in_reach else 1.0)))
        if (searches_on or best.limit) and (time_limit is None or limits.seconds > 0):
            tell(best)
        if searches_on and (exact := solved(limits.seconds)).proven:
            return exact
    if best and not best.limit:
        return best
    # With no limit given, the final estimate has all its playouts, and so can be repeated.
    final = estimated(None if time_limit is None else limits.seconds)
    return best if best and best.playouts >= final.playouts else final
