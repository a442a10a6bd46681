"""The two jobs of `solver solve` that need no Position for each deal: verdicts as JSON, and totals."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, repeat
from operator import attrgetter
from typing import Any

from solver import pyramid
from solver._cli.console import Console, Status
from solver._cli.jobs import Batches, Game, Job, games_in, jobs_of
from solver._cli.output import Writer
from solver._cli.request import Form, Source
from solver._limits import Limits
from solver._text.output import counted, listed
from solver.pyramid import Deal, Result, Rules, Verdict, solve, solve_many

_MEANS = {"cards_left": "cards left", "points": "points", "count": "cards of the rank"}
_LINES_AT_ONCE = 256
# It takes deals or seeds, each one's name, and the rules.
_InBulk = Callable[[range | list[Deal], Iterable[str | None], list[Rules]], None]


def games_left_by(in_bulk: _InBulk, source: Source, console: Console) -> Iterator[list[Game]]:
    """The starts of deals go to `in_bulk`, and any other entry is yielded in its turn."""

    def answer(jobs: list[Job]) -> None:
        deals = [deal for job in jobs if (deal := job.entry.deal)]
        in_bulk(deals, [job.entry.name for job in jobs], jobs[0].all_rules)

    batches = Batches(console, answer)
    for job in jobs_of(source, console, lambda seeds: in_bulk(seeds, repeat(None), source.rules.chosen())):
        if job.entry.deal and not (job.entry.moves or job.entry.is_table):
            batches.add(job)
        else:
            batches.flush()
            yield games_in(job, source, console, listed=False)
    batches.flush()


def print_verdicts_as_json(source: Source, workers: int, given: Limits, console: Console) -> None:
    limits = given.as_arguments()

    def write(results: list[Result], names: Iterable[str | None]) -> None:
        if any(map(attrgetter("limit"), results)):
            console.mark(Status.UNDECIDED)
        lines = zip(map(Result.to_json, results), names, strict=False)
        console.print(*[line if name is None else f'{{"name": {json.dumps(name)}, {line[1:]}' for line, name in lines])

    def in_bulk(deals: range | list[Deal], names: Iterable[str | None], all_rules: list[Rules]) -> None:
        answers = [solve_many(deals, rules, workers, **limits) for rules in all_rules]
        stream = chain.from_iterable(zip(*answers, strict=True))
        names, size = (name for name in names for _ in all_rules), 1
        while size:
            results: list[Result] = []
            try:
                results.extend(islice(stream, size))
            finally:
                # After Ctrl-C too, so that the answers so far are not lost.
                write(results, names)
            size = min(2 * len(results), _LINES_AT_ONCE)

    for games in games_left_by(in_bulk, source, console):
        for game in games:
            write([solve(game.end, **limits)], [game.job.entry.name])


class Totals:
    def __init__(self, with_scores: bool, workers: int, limits: Limits, console: Console) -> None:
        self._options, self._console = {"scores": with_scores, "workers": workers, **limits.as_arguments()}, console
        self._by_rules: dict[str, Counter[str]] = {}

    def add(self, fields: dict[str, Any]) -> None:
        counts = self._by_rules.setdefault(fields["rules"], Counter())
        counts["deals"] += 1
        if "verdict" in fields:
            counts.update({str(verdict): fields["verdict"] == verdict for verdict in Verdict})
        else:
            counts.update(
                unknown=bool(fields["limit"]), **({"reached": bool(fields["reached"])} if fields["target"] else {})
            )
        if not fields["limit"]:
            counts.update({name: fields[name] for name in _MEANS if name in fields}, proven=1)

    def add_in_bulk(self, deals: range | list[Deal], _: Iterable[str | None], all_rules: list[Rules]) -> None:
        for rules in all_rules:
            so_far: list[pyramid.Survey] = []
            try:
                pyramid.survey(rules, deals, progress=partial(_keep_last, so_far), **self._options)
            finally:
                # After Ctrl-C too, so that the deals so far are not lost.
                for survey in so_far:
                    self._add_survey(survey)

    def _add_survey(self, survey: "pyramid.Survey") -> None:
        counts = self._by_rules.setdefault(str(survey.rules), Counter())
        counts.update(deals=survey.total, **{str(verdict): getattr(survey, verdict) for verdict in Verdict})
        scores = survey.scores or {}
        for left, deals in scores.items():
            counts.update({} if left is None else {"cards_left": left * deals, "proven": deals})
        if survey.unknown or None in scores:
            self._console.mark(Status.UNDECIDED)

    def _records(self) -> Iterator[dict[str, Any]]:
        for rules, counts in self._by_rules.items():
            totals = {name: int(counts[name]) for name in counts if name not in (*_MEANS, "proven")}
            means = {f"mean_{name}": counts[name] / counts["proven"] for name in _MEANS if name in counts}
            yield {"rules": rules, **totals, **means}

    def print(self, form: Form) -> None:
        records = list(self._records())
        names = {name: None for each in records for name in each}
        writer = Writer(form, self._console, leading=list(names))
        for record in records:
            if writer.in_words:
                self._console.print(_summary_line(record))
            else:
                writer.record(record)


def _keep_last(kept: list["pyramid.Survey"], survey: "pyramid.Survey") -> None:
    kept[:] = [survey]


def _summary_line(record: dict[str, Any]) -> str:
    totals = [f"{record[name]:,} {name}" for name in ("reached", *Verdict) if name in record]
    means = [f"{record[f'mean_{name}']:,.2f} {words}" for name, words in _MEANS.items() if f"mean_{name}" in record]
    line = f"{record['rules']}: {counted(record['deals'], 'deal')}, {listed(totals)}."
    return line + (f" In the mean, {listed(means)}." if means else "")
