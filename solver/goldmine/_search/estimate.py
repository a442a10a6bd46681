"""Estimates for positions that are too large to solve: seeded playouts that end in the exact search."""

import random
from dataclasses import dataclass
from typing import Any

from solver import _ext
from solver._errors import whole_number
from solver._limits import Limits
from solver._statistics import wilson_interval
from solver.goldmine._game.actions import AS_GUARD, AS_VETO
from solver.goldmine._game.position import Position, as_position
from solver.goldmine._search.advice import Advice, best_first
from solver.goldmine._search.encoding import encoded
from solver.goldmine._search.expectimax import after_choices, value_to

DEFAULT_PLAYOUTS = 4000
_SOLVED_FROM = 8
# Playouts are not best play. benches/bench_goldmine.py measures how often this allowance is enough.
_ERROR_OF_PLAY = 0.01


@dataclass(frozen=True, repr=False)
class Estimate(Advice):
    """An estimate, never a proof, of the `value` of `position` to the player to move, and of each action's value.

    `interval` is the 95% interval for the luck of the `playouts`, widened for the errors of their rules of thumb.
    If `limit` is "time" or "memory", that limit cut the playouts short; with none made, `value` is None.
    """

    interval: tuple[float, float] = (0.0, 1.0)
    playouts: int = 0

    def _fields(self) -> dict[str, Any]:
        # An estimate has fields of its own, so that `value` is always exact or null.
        own = self._choice_fields() | {"interval": list(self.interval), "playouts": self.playouts}
        return Advice(self.position, limit=self.limit)._fields() | {"estimate": own}

    def _known(self, value: float) -> str:
        return f"about {value:.2f} (estimated {self.interval[0]:.2f} to {self.interval[1]:.2f})"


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
    totals, done, limit, nodes = [0.0] * len(starts), 0, None, 0
    while done < playouts:
        # Every action meets the same flips, so that luck cancels when they are compared.
        flips = bytes(sorted(face_down, key=lambda _: luck.random())[solved:])
        # With nothing to flip, every playout is the first one again.
        if flips or not done:
            ends = [_ext.playout.play_out(start, flips) for start in starts]
            solution = _ext.expectimax.chances(ends, solved, limits)
            chances, limit, nodes = solution["chances"], solution["limit"], nodes + solution["nodes"]
        if limit:
            break
        totals = [total + value_to(position._state.actor, found) for total, found in zip(totals, chances, strict=True)]
        done += 1
    values = {action: total / done for action, total in zip(position.legal_actions(), totals, strict=False) if done}
    if AS_GUARD in values:
        # A veto can always be played as a guard would be, whatever the rules of thumb did with it.
        values[AS_VETO] = max(values[AS_VETO], values[AS_GUARD])
    low, high = wilson_interval(max(totals), done)
    interval = max(low - _ERROR_OF_PLAY, 0.0), min(high + _ERROR_OF_PLAY, 1.0)
    return Estimate(
        position, max(totals) / done if done else None, best_first(values), limit, interval, done, nodes=nodes
    )
