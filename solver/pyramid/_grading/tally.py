"""The counts of a survey, and the statistics that follow from them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from solver._statistics import wilson_interval
from solver._text.records import versioned
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules


@dataclass(frozen=True)
class Survey:
    """How many of the `seeds` are `winnable`, `unwinnable` and `unknown` under `rules`.

    `levels` and `scores` count the deals by level and by best score (None: not known), if they were asked for.
    A survey of one's own deals has no seeds.
    """

    rules: Rules
    seeds: range
    winnable: int = 0
    unwinnable: int = 0
    unknown: int = 0
    levels: Mapping[Level, int] | None = None
    scores: Mapping[int | None, int] | None = None

    @property
    def total(self) -> int:
        """The deals counted so far."""
        return self.winnable + self.unwinnable + self.unknown

    @property
    def rate(self) -> float:
        """The share of the deals that are proven winnable, from 0 to 1."""
        return self.winnable / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the rate. Its low end counts unknown deals as lost, and its high end as won."""
        low, _ = wilson_interval(self.winnable, self.total)
        _, high = wilson_interval(self.total - self.unwinnable, self.total)
        return low, high

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `solver survey --json` prints them."""
        first, last = (self.seeds[0], self.seeds[-1]) if self.seeds else (None, None)
        fields: dict[str, Any] = {"rules": str(self.rules), "first_seed": first, "last_seed": last}
        fields |= {name: getattr(self, name) for name in ("winnable", "unwinnable", "unknown", "rate")}
        fields["interval"] = list(self.interval)
        for name in ("levels", "scores"):
            if counts := getattr(self, name):
                fields[name] = {"unknown" if key is None else str(key): count for key, count in counts.items()}
        return versioned(fields)


def combined(whole: Survey, part: Survey) -> Survey:
    """`whole`, with the counts of `part` added and its histograms in order."""
    levels = Counter(whole.levels) + Counter(part.levels)
    scores = Counter(whole.scores) + Counter(part.scores)
    return Survey(
        whole.rules,
        whole.seeds,
        whole.winnable + part.winnable,
        whole.unwinnable + part.unwinnable,
        whole.unknown + part.unknown,
        None if whole.levels is None else {level: levels[level] for level in Level},
        None if whole.scores is None else dict(sorted(scores.items(), key=lambda item: (item[0] is None, item[0]))),
    )
