"""The commonest bulk job: plain verdicts as JSON. The start of a deal needs no Game, and is solved in a batch."""

import json
from argparse import Namespace

from solver._cli.console import Console, Status
from solver._cli.deal_options import Job, jobs_of
from solver._cli.options import limits_of
from solver._cli.playing import games_in
from solver.pyramid import Deal, Result, solve, solve_many

_LARGEST_BATCH = 1024


class _Batch:
    """Jobs under the same rules, which wait until the console is next flushed."""

    def __init__(self, arguments: Namespace, console: Console) -> None:
        self._console, self.limits, self._workers = console, limits_of(arguments).as_arguments(), arguments.workers
        self.jobs: list[Job] = []
        self.deals: list[Deal] = []

    def line(self, job: Job, result: Result) -> str:
        if result.limit:
            self._console.mark(Status.UNDECIDED)
        text = result.to_json()
        return text if job.entry.name is None else f'{{"name": {json.dumps(job.entry.name)}, {text[1:]}'

    def answer(self) -> None:
        jobs, deals, self.jobs, self.deals = self.jobs, self.deals, [], []
        if not jobs:
            return
        answers = [solve_many(deals, rules, self._workers, **self.limits) for rules in jobs[0].all_rules]
        for job, *results in zip(jobs, *answers, strict=True):
            for result in results:
                self._console.print(self.line(job, result))


def print_verdict_records(arguments: Namespace, console: Console) -> None:
    batch, size = _Batch(arguments, console), 1
    console.let_output_wait(batch.answer)
    for job in jobs_of(arguments, console):
        entry = job.entry
        is_start = entry.deal and not (entry.moves or entry.is_table)
        if batch.jobs and not (is_start and job.all_rules == batch.jobs[0].all_rules):
            batch.answer()
        if entry.deal and is_start:
            batch.jobs.append(job)
            batch.deals.append(entry.deal)
            if len(batch.jobs) >= size:
                batch.answer()
                size = min(2 * size, _LARGEST_BATCH)
            continue
        for game in games_in(job, None, arguments, console, listed=False):
            console.print(batch.line(job, solve(game.end, **batch.limits)))
    batch.answer()
