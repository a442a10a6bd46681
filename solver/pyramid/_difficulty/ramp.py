"""A campaign of deals whose win chances change evenly."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple

from solver._errors import InputError, LimitError, located, real_number, whole_number
from solver._limits import Limits
from solver._parallel import worker_count
from solver._seeds import LAST_SEED, checked_seed
from solver._text.output import quoted
from solver.pyramid._advice.players import USUAL_PLAYER
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.chances import USUAL_GAMES, Who, checked_player, find_chance, name_of
from solver.pyramid._difficulty.facts import proven
from solver.pyramid._difficulty.generate import GIVE_UP_AFTER
from solver.pyramid._game.deal_lists import items_of
from solver.pyramid._game.position import Position, as_start
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._search.batches import Batch, for_each_batch, one_by_one
from solver.pyramid._search.native import opening_search

# A hair under 3 points, so that no rounding of a mark puts a deal beyond those.
_FARTHEST = 0.0299
_MOST_DEALS = 100_000
_LARGEST_BATCH, _LEAST_ROUND, _FEW_GAMES = 16, 32, 40
# In nodes, so that it gives up at one seed on every machine: what a seed and a game cost, and about two seconds' worth.
_WORK_OF_A_SEED, _WORK_OF_A_GAME, _WORK_BEFORE_GIVING_UP = 50, 25, 12_000_000


def checked_chance(value: object) -> float:
    number = real_number(value)
    if number is None or not 0 <= number <= 1:
        raise InputError(f"a ramp runs between two chances from 0 to 1, and {quoted(value)} is none")
    return float(number)


def marks_of(first: float, last: float, count: int) -> list[float]:
    first, last = checked_chance(first), checked_chance(last)
    return [min(max(first + (last - first) * step / max(count - 1, 1), 0), 1) for step in range(count)]


def is_near(chance: float, mark: float) -> bool:
    return round(abs(chance - mark), 9) <= 0.03


def _matched(marks: list[float], chances: list[float]) -> list[int | None]:
    """For each mark the index of its deal, where both lists rise. As many get one as can, each as near as may be."""
    # From the top, each mark takes the last deal that it could have. Then it may move down to a nearer one.
    latest: list[int | None] = []
    end = len(chances)
    for mark in reversed(marks):
        at = bisect_right(chances, mark + _FARTHEST, 0, end) - 1
        latest.append(at if at >= 0 and chances[at] >= mark - _FARTHEST else None)
        end = end if latest[-1] is None else at
    found, start = list[int | None](), 0
    for mark, last in zip(marks, reversed(latest), strict=True):
        if last is not None:
            at = bisect_left(chances, mark, start, last)
            last = at - 1 if at > start and mark - chances[at - 1] <= abs(chances[at] - mark) else at
            start = last + 1
        found.append(last)
    return found


class _Measured(NamedTuple):
    # None for a deal that cannot be won.
    chance: float | None
    work: int


def _chances(player: Who, games: int, limits: Limits, batch: Batch) -> list[_Measured]:
    """Past a limit it raises LimitError. To skip a deal that one leaves open would make the answer vary."""

    def measured(start: Position) -> _Measured:
        answer = proven(opening_search(start.rules).decide(start.deal.ranks, limits)[0])
        if not answer.won:
            return _Measured(None, _WORK_OF_A_SEED + answer.nodes)
        chance = proven(find_chance(start.deal, start.rules, player, limits, games)).chance
        return _Measured(chance, _WORK_OF_A_SEED + answer.nodes + _WORK_OF_A_GAME * games)

    return list(map(measured, batch.deals()))


class _Campaign:
    """The deals whose chances are known so far, each with what the caller gets for it."""

    def __init__(self, marks: list[float]) -> None:
        self._marks, self._is_falling = sorted(marks), marks[:1] > marks[-1:]
        self.known: list[tuple[float, int, Any]] = []

    def add(self, chance: float | None, item: Any) -> None:
        if chance is not None:
            self.known.append((chance, len(self.known), item))

    def _indices(self) -> list[int | None]:
        self.known.sort()
        return _matched(self._marks, [chance for chance, _, _ in self.known])

    @property
    def open_marks(self) -> list[float]:
        return [mark for mark, index in zip(self._marks, self._indices(), strict=True) if index is None]

    @property
    def items(self) -> list[Any]:
        items = [self.known[index][2] for index in self._indices() if index is not None]
        return items[::-1] if self._is_falling else items

    def unmet(self, cause: object, limit: str | None = None) -> LimitError:
        marks = self.open_marks
        lacking = f"The ramp lacks {len(marks):,} of its deals, from {marks[0]:.3g} to {marks[-1]:.3g}" if marks else ""
        return LimitError(f"{cause}. {lacking}".strip(), self.items, limit)


# It gives each start's chance over so many games.
_Measure = Callable[[Iterable[Position], int], Iterator[_Measured]]


def _from_own_deals(campaign: _Campaign, deals: Iterable[Any], rules: Rules | None, measure: _Measure) -> None:
    distinct: dict[tuple[bytes, Rules], tuple[Position, Any]] = {}
    for index, item in enumerate(items_of(deals)):
        with located(f"row {index + 1} (at index {index})"):
            start = as_start(item, None if isinstance(item, Position) else rules)
        distinct.setdefault((start.deal.ranks, start.rules), (start, item))
    chances = measure((start for start, _ in distinct.values()), USUAL_GAMES)
    for (chance, _), (_, item) in zip(chances, distinct.values(), strict=True):
        campaign.add(chance, item)
    if campaign.open_marks:
        raise LimitError(f"of these {len(distinct):,} deals, too few have the chances that the ramp needs")


class _SeedSearch:
    """Tries seeds in rounds. A few games show that most deals are far from every open mark, and spare the rest.

    What a round does depends only on the rounds before it, so the seeds are the same for any number of workers.
    """

    def __init__(self, campaign: _Campaign, rules: Rules, player: Who, measure: _Measure) -> None:
        self._campaign, self._rules, self._player, self._measure = campaign, rules, player, measure
        # Winnable seeds that have had only a few games, each with the share of those that it won.
        self._glimpsed: list[tuple[float, int]] = []
        # Since the last mark was filled.
        self._work = 0

    def _chances(self, seeds: Iterable[int], games: int) -> list[tuple[float, int]]:
        found = list(self._measure((Position.start(seed, self._rules) for seed in seeds), games))
        self._work += sum(each.work for each in found)
        return [(each.chance, seed) for each, seed in zip(found, seeds, strict=True) if each.chance is not None]

    def _likeliest(self, marks: list[float]) -> list[int]:
        """Takes out a seed for each mark that has one in sight."""
        self._glimpsed.sort()
        indices = _matched(marks, [chance for chance, _ in self._glimpsed])
        seeds = [self._glimpsed[index][1] for index in indices if index is not None]
        taken = set(seeds)
        self._glimpsed = [each for each in self._glimpsed if each[1] not in taken]
        return seeds

    def fill(self, start: int, patience: int, tried: Callable[[int], object] | None) -> None:
        campaign, seed, fewest_open = self._campaign, start, _MOST_DEALS + 1
        while marks := campaign.open_marks:
            if len(marks) < fewest_open:
                fewest_open, last_hit, self._work = len(marks), seed, 0
            if seed - last_hit >= patience or self._work > _WORK_BEFORE_GIVING_UP * max(patience / GIVE_UP_AFTER, 1):
                who = f"{name_of(self._player)} under {self._rules.label}"
                cause = f"none of the last {seed - last_hit:,} is near an open mark of the ramp for {who}"
                raise LimitError(f"gave up at seed {seed - 1}: {cause}")
            if seed > LAST_SEED:
                raise LimitError(f"the seeds end at {LAST_SEED}")
            size = min(max(len(marks), _LEAST_ROUND, (seed - last_hit) // 4), last_hit + patience - seed)
            seeds, seed = range(seed, min(seed + size, LAST_SEED + 1)), seed + size
            if isinstance(self._player, str):
                self._glimpsed += self._chances(seeds, _FEW_GAMES)
            for chance, each in self._chances(self._likeliest(marks) if self._glimpsed else seeds, USUAL_GAMES):
                campaign.add(chance, each)
            if tried:
                tried(seed - start)


def ramp(
    rules: Rules | str,
    first: float,
    last: float,
    count: int,
    start: int = 1,
    *,
    deals: Iterable[Any] | None = None,
    player: str | Audience = USUAL_PLAYER,
    workers: int | None = None,
    executor: Executor | None = None,
    give_up_after: int = GIVE_UP_AFTER,
    tried: Callable[[int], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> list[Any]:
    """`count` winnable seeds, from `start` on, whose win chances for the `player` go evenly from `first` to `last`.

    Each is within 0.03 of its mark. Given one's own `deals`, it picks from those instead, and returns the same items:
    seeds, Deals, or starts with rules of their own. The other options are those of `generate`. Where the ramp cannot
    be filled it raises LimitError, whose `partial` has the deals that were found.
    """
    rules, limits, workers = as_rules(rules), Limits(time_limit, memory_limit_mb), worker_count(workers)
    player = checked_player(player, rules if deals is None else None)
    campaign = _Campaign(marks_of(first, last, whole_number(count, "count", 0, _MOST_DEALS)))

    def measure(starts: Iterable[Position], games: int) -> Iterator[_Measured]:
        work = partial(_chances, player, games, limits)
        return one_by_one(for_each_batch(work, starts, _LARGEST_BATCH, workers, executor, lambda start: start))

    try:
        if deals is None:
            patience = whole_number(give_up_after, "give_up_after", 1)
            _SeedSearch(campaign, rules, player, measure).fill(checked_seed(start), patience, tried)
        else:
            _from_own_deals(campaign, deals, rules, measure)
    except LimitError as error:
        raise campaign.unmet(error, error.limit) from None
    return campaign.items
