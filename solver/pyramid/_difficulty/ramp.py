"""A campaign of deals whose win chances change evenly."""

from bisect import bisect
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from solver._errors import InputError, LimitError, real_number, whole_number
from solver._limits import Limits
from solver._seeds import checked_seed
from solver._text.output import quoted
from solver.pyramid._advice.players import USUAL_PLAYER
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.chances import name_of
from solver.pyramid._difficulty.generate import GIVE_UP_AFTER, Misses, seeds_tried
from solver.pyramid._difficulty.wanted import Wanted
from solver.pyramid._game.rules import Rules, as_rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A deal may be the first distance from its mark. After so many seeds in a row that are not, it may be the second.
_NEAR, _FARTHEST, _PATIENCE = 0.01, 0.0299, 100
_MOST_DEALS = 100_000


def _chance(value: object) -> float:
    number = real_number(value)
    if number is None or not 0 <= number <= 1:
        raise InputError(f"a ramp runs between two chances from 0 to 1, and {quoted(value)} is none")
    return number


class _Marks:
    def __init__(self, first: float, last: float, count: int) -> None:
        self.open = sorted(first + (last - first) * step / max(count - 1, 1) for step in range(count))
        self.distance, self._is_falling = _NEAR, first > last
        self._taken: list[tuple[float, int]] = []
        self._spare: list[tuple[float, int]] = []

    def offer(self, chance: float, seed: int) -> bool:
        at = bisect(self.open, chance)
        nearest = min(self.open[max(at - 1, 0) : at + 1], key=lambda mark: abs(mark - chance), default=None)
        if nearest is None or abs(nearest - chance) > self.distance:
            self._spare.append((chance, seed))
            return False
        del self.open[bisect(self.open, nearest) - 1]
        self._taken.append((chance, seed))
        return True

    def widen(self) -> None:
        spare, self._spare, self.distance = self._spare, [], _FARTHEST
        for chance, seed in spare:
            self.offer(chance, seed)

    @property
    def seeds(self) -> list[int]:
        """Putting both the deals and their marks in order moves no deal further from its mark than the farthest is."""
        return [seed for _, seed in sorted(self._taken, reverse=self._is_falling)]


def ramp(
    rules: Rules | str,
    first: float,
    last: float,
    count: int,
    start: int = 1,
    *,
    player: str | Audience = USUAL_PLAYER,
    workers: int | None = None,
    executor: "Executor | None" = None,
    give_up_after: int = GIVE_UP_AFTER,
    tried: Callable[[int], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> list[int]:
    """`count` winnable seeds, from `start` on, whose win chances for the `player` go evenly from `first` to `last`.

    Each is within 0.03 of its mark, and most are within 0.01. The options are those of `generate`, and like that
    it gives up with LimitError.
    """
    rules, limits = as_rules(rules), Limits(time_limit, memory_limit_mb)
    marks = _Marks(_chance(first), _chance(last), whole_number(count, "count", 0, _MOST_DEALS))
    wanted = Wanted.checked("winnable", win_chance=(0, 1), player=player).check_under(rules)
    misses = Misses(give_up_after, f"near an open mark of the ramp for {name_of(wanted.player)} under {rules.label}")
    try:
        with closing(seeds_tried(wanted, rules, checked_seed(start), limits, workers, executor, tried)) as seeds:
            while marks.open:
                seed, outcome = next(seeds)
                if outcome.win_chance is not None and marks.offer(outcome.win_chance, seed):
                    misses.clear()
                    continue
                misses.add(seed, outcome)
                if misses.total == _PATIENCE:
                    marks.widen()
    except LimitError as error:
        lacking = f"The ramp lacks {len(marks.open):,} of its deals, from {marks.open[0]:.3g} to {marks.open[-1]:.3g}"
        raise LimitError(f"{error}. {lacking}", marks.seeds, error.limit) from None
    return marks.seeds
