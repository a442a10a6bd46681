"""The counts of a survey: when it is finished, and while some deals are still to be tried."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from solver._statistics import wilson_interval
from solver._text.stored import versioned
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules


@dataclass(frozen=True)
class Survey:
    """How many of the `seeds` are `winnable`, `unwinnable` and `unknown` under `rules`.

    `levels` and `scores` count the deals by level and by best score (None: not known), if they were asked for.
    With a `player`, `chances` counts them by its win chance. A survey of one's own deals has no seeds.
    """

    rules: Rules
    seeds: range
    winnable: int = 0
    unwinnable: int = 0
    unknown: int = 0
    levels: Mapping[Level, int] | None = None
    scores: Mapping[int | None, int] | None = None
    player: str | None = None
    chances: Mapping[float | None, int] | None = None

    @property
    def total(self) -> int:
        """The deals counted so far."""
        return self.winnable + self.unwinnable + self.unknown

    @property
    def rate(self) -> float:
        """The share of the deals that are winnable, from 0 to 1. With any unknown it is NaN: see `interval`."""
        return math.nan if self.unknown else self.winnable / max(self.total, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the rate. Its low end counts unknown deals as lost, and its high end as won."""
        low, _ = wilson_interval(self.winnable, self.total)
        _, high = wilson_interval(self.total - self.unwinnable, self.total)
        return low, high

    @property
    def win_chance(self) -> float | None:
        """The player's mean chance, where a lost deal has 0. None if a limit left any deal's unknown."""
        chances = self.chances or {}
        if not chances or None in chances:
            return None
        return math.fsum((chance or 0) * count for chance, count in chances.items()) / sum(chances.values())

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `solver survey --json` prints them."""
        first, last = (self.seeds[0], self.seeds[-1]) if self.seeds else (None, None)
        fields: dict[str, Any] = {"rules": str(self.rules), "first_seed": first, "last_seed": last}
        fields |= {name: getattr(self, name) for name in ("winnable", "unwinnable", "unknown")}
        fields["rate"] = None if self.unknown else self.rate
        fields["interval"] = list(self.interval)
        for name in ("levels", "scores"):
            if counts := getattr(self, name):
                fields[name] = {"unknown" if key is None else str(key): count for key, count in counts.items()}
        fields = versioned(fields)
        return fields | ({"player": self.player, "win_chance": self.win_chance} if self.player else {})


def _added(whole: Mapping[Any, int] | None, part: Mapping[Any, int] | None) -> dict[Any, int] | None:
    counts = Counter(whole) + Counter(part)
    return None if whole is None else dict(sorted(counts.items(), key=lambda item: (item[0] is None, item[0])))


def combined(whole: Survey, part: Survey) -> Survey:
    """`whole`, with the counts of `part` added and its histograms in order."""
    levels = Counter(whole.levels) + Counter(part.levels)
    return Survey(
        whole.rules,
        whole.seeds,
        whole.winnable + part.winnable,
        whole.unwinnable + part.unwinnable,
        whole.unknown + part.unknown,
        None if whole.levels is None else {level: levels[level] for level in Level},
        _added(whole.scores, part.scores),
        whole.player,
        _added(whole.chances, part.chances),
    )


class Part(NamedTuple):
    """The counts of some `places` in a survey's seeds: of the deals that are wholly decided, and of the others."""

    places: range
    settled: Survey
    doubtful: Survey
    doubtful_places: list[int]


def all_unknown(survey: Survey, total: int) -> Survey:
    """Counts for deals of which nothing is known."""
    unknown: dict[str, Any] = {"levels": Level.UNKNOWN, "scores": None, "chances": None}
    spreads: dict[str, Any] = {name: {key: total} for name, key in unknown.items() if getattr(survey, name) is not None}
    return replace(survey, winnable=0, unwinnable=0, unknown=total, **spreads)


def emptied(survey: Survey) -> Survey:
    return combined(none := all_unknown(survey, 0), none)


def _size(runs: Iterable[range]) -> int:
    return sum(run.stop - run.start for run in runs)


@dataclass(frozen=True)
class Progress:
    """The first seeds have been tried. Each is counted in `settled`, or lies in a run of places to try again.

    It is never changed, so that Ctrl-C cannot leave half of an update to be saved.
    """

    settled: Survey
    # Left by earlier runs, and by this one.
    to_retry: list[range] = field(default_factory=list)
    left_doubtful: list[range] = field(default_factory=list)
    doubtful: Survey | None = None
    # The record of an older checkpoint, which stays in the file until its deals have been counted again.
    older_record: dict[str, Any] | None = None

    @property
    def undecided(self) -> list[range]:
        return sorted(self.left_doubtful + self.to_retry, key=lambda run: run.start)

    @property
    def tried(self) -> int:
        return self.settled.total + _size(self.to_retry) + (self.doubtful.total if self.doubtful else 0)

    def counts(self) -> Survey:
        """With as much as is known of each deal."""
        counts = combined(self.settled, self.doubtful or emptied(self.settled))
        return combined(counts, all_unknown(counts, _size(self.to_retry))) if self.to_retry else counts

    def stored_counts(self) -> Survey:
        """With each deal that will be tried again as unknown."""
        return replace(self, to_retry=self.undecided, doubtful=None).counts()

    def work(self, total: int) -> Iterator[range]:
        return iter([*self.to_retry, range(self.tried, total)])

    def after(self, part: Part) -> "Progress":
        """Parts come in the order of `work`."""
        rest = []
        if self.to_retry and part.places.stop < self.to_retry[0].stop:
            rest.append(range(part.places.stop, self.to_retry[0].stop))
        runs = list(self.left_doubtful)
        for place in part.doubtful_places:
            runs.append(range(runs.pop().start if runs and runs[-1].stop == place else place, place + 1))
        doubtful = combined(self.doubtful or emptied(self.settled), part.doubtful) if runs else None
        return Progress(
            combined(self.settled, part.settled), rest + self.to_retry[1:], runs, doubtful, self.older_record
        )
