"""Hands many deals to the library together, for the jobs of `solver solve` that take microseconds each."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, repeat
from operator import attrgetter

from solver._cli.console import Console, Status
from solver._cli.jobs import Batches, Job, Task, jobs_of, tasks_in
from solver._cli.request import Source
from solver._limits import Limits
from solver.pyramid import Deal, Result, Rules, solve, solve_many

_LINES_AT_ONCE = 256
# It takes deals or seeds, each one's name, and the rules.
_InBulk = Callable[[range | list[Deal], Iterable[str | None], list[Rules]], None]


def tasks_left_by(in_bulk: _InBulk, source: Source, console: Console) -> Iterator[list[Task]]:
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
            yield tasks_in(job, source, console, listed=False)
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

    for games in tasks_left_by(in_bulk, source, console):
        for game in games:
            write([solve(game.end, **limits)], [game.job.entry.name])
