"""Positions that are too large to solve: estimates from seeded playouts, and when to settle for one."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from solver import _ext
from solver._errors import whole_number
from solver._limits import Limits
from solver._parallel import worker_count
from solver._statistics import wilson_interval
from solver.goldmine._game import AS_GUARD, AS_VETO, Action
from solver.goldmine._position import Position, as_position
from solver.goldmine._search import Advice, Evaluation, after_choices, best_first, encoded, evaluate

if TYPE_CHECKING:
    from solver._ext.goldmine import _Sums

DEFAULT_PLAYOUTS = 4000
# With more cards face down than this, an exact answer comes at once or not at all.
MOST_IN_REACH = 24
# The cards at the end of a playout that are solved exactly. Late in the game the playouts of a batch end more alike,
# and so can afford more.
_SOLVED_EARLY, _SOLVED_LATE, _SOLVED_IF_CHEAP = 8, 10, 12
# Two more cards take about 3.5 times the nodes. If a short trial stays within these, that is about a second in all.
_TRIAL_BATCHES, _NODES_IN_A_CHEAP_TRIAL = 4, 100_000
# Larger batches share more work, but it takes many of them to measure the luck.
_LARGEST_BATCH, _BATCHES_WANTED = 64, 60
# Playouts are not best play. benches/bench_goldmine.py measures how often this allowance is enough.
_ERROR_OF_PLAY, _ERROR_UNDER_OTHER_RULES = 0.01, 0.02
# Most of that error is common to two choices in one position.
_SHARE_NOT_IN_COMMON = 0.5
_STANDARD_ERRORS = 1.96
_FEWEST_TO_COMPARE = 30
# What the exact search may take before an estimate is begun. It is about half a second, but counted in nodes, so that
# the same position gets the same advice on every machine. Out of reach, it gets a tenth.
_NODES_IN_A_MOMENT = 2_000_000
_SHARE_OUT_OF_REACH = 10
_SECONDS_TO_TRY = 60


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

    def _cannot_tell(self, rival: Action, gap: float) -> bool:
        is_next_best = list(self.action_values).index(rival) == 1
        return (self.too_close_to_call and is_next_best) or super()._cannot_tell(rival, gap)

    def as_a_share(self, value: float) -> str:
        return f"about {value:.0%}"

    def _fields(self) -> dict[str, Any]:
        # An estimate has fields of its own, so that `value` is always exact or null.
        own = self._choice_fields() | {"interval": list(self.interval), "playouts": self.playouts}
        own["too_close_to_call"] = self.too_close_to_call
        return Advice(self.position, limit=self.limit)._fields() | {"estimate": own}

    def _known(self, value: float) -> str:
        doubt = "; a close call" if self.too_close_to_call else ""
        return f"about {value:.2f} (estimated {self.interval[0]:.2f} to {self.interval[1]:.2f}{doubt})"


def _play_out(position: Position, playouts: int, seed: int, limits: Limits) -> "_Sums":
    starts, face_down = list(map(encoded, after_choices(position))), bytes(position.face_down)
    batch_size = min(max(playouts // _BATCHES_WANTED, 1), _LARGEST_BATCH)

    def play(solved: int, total: int) -> "_Sums":
        return _ext.goldmine.play_out(starts, face_down, min(solved, len(face_down)), total, batch_size, seed, limits)

    if len(face_down) > MOST_IN_REACH:
        return play(_SOLVED_EARLY, playouts)
    trial = play(_SOLVED_LATE, min(_TRIAL_BATCHES * batch_size, playouts))
    sums = play(_SOLVED_IF_CHEAP if trial["nodes"] <= _NODES_IN_A_CHEAP_TRIAL else _SOLVED_LATE, playouts)
    if sums["playouts"] >= trial["playouts"]:
        return sums
    # A limit came so soon that the trial knows more.
    trial["limit"] = sums["limit"]
    return trial


def _tells_apart(sums: "_Sums", first: int, second: int, allowance: float) -> bool:
    playouts, batches = sums["playouts"], sums["batches"]
    gap = abs(sums["totals"][first] - sums["totals"][second]) / playouts
    # The playouts of a batch have some luck in common, so it is the batches that vary freely.
    variance = sums["squared_gaps"][first][second] / playouts - gap**2
    return batches >= _FEWEST_TO_COMPARE and gap > _STANDARD_ERRORS * math.sqrt(max(variance, 0) / batches) + allowance


def _ranking(
    position: Position, means: list[float], sums: "_Sums", allowance: float
) -> tuple[dict[Action, float], bool]:
    """The value of each action, and whether the best two are too close to call."""
    actions, rules = position.legal_actions(), position.rules
    values = dict(zip(actions, means, strict=False))
    rivals = {action: actions.index(action) for action in actions}
    if AS_VETO in values and rules.veto_stops_aces and not rules.guard_protects_pile:
        # A veto can then be played as a guard would be, whatever the rules of thumb did with it.
        rivals[AS_VETO] = actions.index(max(AS_VETO, AS_GUARD, key=values.__getitem__))
        values[AS_VETO] = max(values[AS_VETO], values[AS_GUARD])
        del rivals[AS_GUARD]
    values = best_first(values)
    best = [rivals[action] for action in values if action in rivals]
    return values, len(best) > 1 and not _tells_apart(sums, best[0], best[1], allowance * _SHARE_NOT_IN_COMMON)


def estimate(
    position: Position,
    *,
    playouts: int = DEFAULT_PLAYOUTS,
    seed: int = 0,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Estimate:
    """Estimate the value of any position, however large. The same `seed` and `playouts` give the same answer."""
    position, playouts = as_position(position), whole_number(playouts, "playouts", 1)
    seed, limits = whole_number(seed, "the seed", 0) % 2**64, Limits(time_limit, memory_limit_mb).started()
    sums = _play_out(position, min(playouts, 2**62), seed, limits)
    if not (done := sums["playouts"]):
        return Estimate(position, limit=sums["limit"], nodes=sums["nodes"])
    means = (total / done for total in sums["totals"][: len(after_choices(position))])
    own = [min(max(mean if position.to_move == 1 else 1 - mean, 0.0), 1.0) for mean in means]
    allowance = _ERROR_UNDER_OTHER_RULES if position.rules.changes else _ERROR_OF_PLAY
    values, is_close = _ranking(position, own, sums, allowance)
    low, high = wilson_interval(max(own) * done, done)
    interval = max(low - allowance, 0.0), min(high + allowance, 1.0)
    return Estimate(position, max(own), values, sums["limit"], interval, done, is_close, nodes=sums["nodes"])


def advise(
    position: Position,
    *,
    thorough: bool = False,
    playouts: int = DEFAULT_PLAYOUTS,
    seed: int = 0,
    workers: int | None = 1,
    progress: Callable[[Evaluation | Estimate], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Evaluation | Estimate:
    """An exact Evaluation if one comes within a moment, and otherwise an Estimate. It is the same on every machine.

    With `thorough`, the exact search then goes on: to the time limit, or else for a minute with up to 24 cards face
    down. `progress` is called with each Evaluation that was cut short, and with the Estimate before that long wait.
    """
    in_reach, tell = len(as_position(position).face_down) <= MOST_IN_REACH, progress or (lambda _: None)
    limits, threads = Limits(time_limit, memory_limit_mb).started(), worker_count(workers)

    def solved(seconds: float, node_limit: int | None) -> Evaluation:
        exact = evaluate(position, threads, Limits(max(seconds, 0), memory_limit_mb), node_limit)
        if not exact.proven:
            # The nodes only stand for a moment of time.
            tell(exact := replace(exact, limit="time") if exact.limit == "nodes" else exact)
        return exact

    exact = solved(limits.seconds / 4, _NODES_IN_A_MOMENT // (1 if in_reach else _SHARE_OUT_OF_REACH))
    if exact.proven:
        return exact
    searches_on = thorough and exact.limit == "time" and (in_reach or time_limit is not None)
    seconds = max(limits.seconds, 0) / (2 if searches_on and in_reach else 1)
    guess = estimate(position, playouts=playouts, seed=seed, time_limit=seconds)
    if not searches_on or limits.seconds <= 0:
        return guess
    tell(guess)
    exact = solved(_SECONDS_TO_TRY if time_limit is None else limits.seconds, None)
    return exact if exact.proven else guess
