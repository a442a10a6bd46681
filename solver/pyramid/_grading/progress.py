"""How far a survey has got, and which of its deals a limit left undecided."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from solver.pyramid._game.level import Level
from solver.pyramid._grading.tally import Survey, combined


class Part(NamedTuple):
    """The counts of some `places` in a survey's seeds: of the deals that are wholly decided, and of the others."""

    places: range
    settled: Survey
    doubtful: Survey
    doubtful_places: list[int]


def emptied(survey: Survey) -> Survey:
    return Survey(
        survey.rules, survey.seeds, 0, 0, 0, *(None if each is None else {} for each in (survey.levels, survey.scores))
    )


def all_unknown(survey: Survey, total: int) -> Survey:
    """Counts for deals of which nothing is known."""
    levels, scores = survey.levels is not None, survey.scores is not None
    return Survey(
        survey.rules,
        survey.seeds,
        0,
        0,
        total,
        {Level.UNKNOWN: total} if levels else None,
        {None: total} if scores else None,
    )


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
        rest = [range(part.places.stop, run.stop) for run in self.to_retry[:1] if part.places.stop < run.stop]
        runs = list(self.left_doubtful)
        for place in part.doubtful_places:
            runs.append(range(runs.pop().start if runs and runs[-1].stop == place else place, place + 1))
        doubtful = combined(self.doubtful or emptied(self.settled), part.doubtful) if runs else None
        return Progress(
            combined(self.settled, part.settled), rest + self.to_retry[1:], runs, doubtful, self.older_record
        )
