"""Decide deals twice, by the search and by an independent CP-SAT model, and compare.

A disagreement exits 1. A deal that either leaves undecided exits 3, and never counts as agreement.
"""

import json
import shlex
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from solver import pyramid
from solver._cli.console import Console, Progress, Status
from solver._cli.jobs import games_of, known_total
from solver._cli.options import add_deals, add_formats, add_limits, add_moves, is_standard, limits_of
from solver._cli.output import Writer, table_row
from solver._errors import IllegalMoveError
from solver.pyramid import Deal, Position, Result, Rules, Verdict, cpsat

EXAMPLES = ("solver crosscheck --seed 99", "solver crosscheck --seeds 1-20 --rules microsoft --time-limit 60")
_STATUSES = {"agree": Status.ANSWERED, "disagree": Status.CHECK_FAILED, "undecided": Status.UNDECIDED}


class _Opinion(NamedTuple):
    result: Result
    seconds: float

    def __str__(self) -> str:
        return f"{self.result.verdict} in {self.seconds * 1000:,.2f} ms"


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    add_moves(parser, "the moves played so far")
    add_formats(parser)
    add_limits(parser)


def _ask(solve: Callable[..., Result], start: Position, arguments: Namespace) -> _Opinion:
    began = time.perf_counter()
    result = solve(start, None, time_limit=arguments.time_limit, memory_limit_mb=arguments.memory_limit_mb)
    return _Opinion(result, time.perf_counter() - began)


def _is_false_win(result: Result) -> bool:
    try:
        return result.verdict is Verdict.WINNABLE and not reduce(Position.play, result.moves, result.position).is_won
    except IllegalMoveError:
        return True


def _outcome(*results: Result) -> str:
    verdicts = {result.verdict for result in results}
    if verdicts == {Verdict.WINNABLE, Verdict.UNWINNABLE} or any(map(_is_false_win, results)):
        return "disagree"
    return "undecided" if Verdict.UNKNOWN in verdicts else "agree"


def _command_for(start: Position) -> str:
    deal = ["--deal", str(start.deal)] if start.deal.seed is None else ["--seed", str(start.deal.seed)]
    if not start.is_start:
        deal = ["--deal", str(start).replace("\n", " / ").replace(f"Rules: {start.rules}", "")]
    if not (start.is_start or is_standard(start.rules)):
        deal = ["--deal", json.dumps({"table": str(start)})]
    return shlex.join(["solver", "crosscheck", *deal, "--rules", str(start.rules)])


def run(arguments: Namespace, console: Console) -> None:
    limits_of(arguments)  # only to refuse bad limits before any work
    cpsat.solve(
        Deal.from_seed(1), Rules(), time_limit=0
    )  # now, so that loading OR-Tools is not timed with the first deal
    progress = Progress(console, "deals", known_total(arguments))
    outcomes: Counter[str] = Counter()
    progress.update(0)
    for done, games in enumerate(games_of(arguments, console), 1):
        for job, _, _, start in games:
            search, model = _ask(pyramid.solve, start, arguments), _ask(cpsat.solve, start, arguments)
            outcome = _outcome(search.result, model.result)
            outcomes[outcome] += 1
            console.mark(_STATUSES[outcome])
            if arguments.json:
                opinions = {
                    name: {"verdict": opinion.result.verdict.value, "seconds": opinion.seconds}
                    for name, opinion in (("search", search), ("cpsat", model))
                }
                Writer(arguments, console).record(job.named(start.to_dict()) | opinions | {"outcome": outcome})
            else:
                cells = (job.label, 12), (start.rules, 10), (f"search: {search}", 29), (f"CP-SAT: {model}", 33)
                console.print(table_row(*cells, (outcome, 0)))
            if outcome == "disagree":
                console.tell(f"the two disagree, or a win does not replay. To reproduce: {_command_for(start)}")
        progress.update(done)
    if outcomes:
        console.tell(", ".join(f"{outcomes[outcome]:,} {outcome}" for outcome in _STATUSES))
