"""Decide deals twice, by the search and by an independent CP-SAT model, and compare.

A disagreement exits 1. A deal that either leaves undecided exits 3, and never counts as agreement.
"""

import json
import shlex
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator

from solver._cli import flags
from solver._cli.console import Console, Progress, Status
from solver._cli.jobs import tasks_of
from solver._cli.output import Writer, table_row
from solver._cli.request import Request
from solver._text.output import listed
from solver.pyramid import Deal, Position, Rules, cpsat
from solver.pyramid._middle.cross_check import CrossCheck, answer_crosscheck

EXAMPLES = ("solver crosscheck --seed 99", "solver crosscheck --seeds 1-20 --rules microsoft --time-limit 60")
_STATUSES = {"agree": Status.ANSWERED, "disagree": Status.CHECK_FAILED, "undecided": Status.UNDECIDED}


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_deals(parser)
    flags.add_moves(parser, "the moves played so far")
    parser.add_argument("--fewest-left", action="store_true", help="also compare the best score of a lost deal")
    parser.add_argument("--explain", action="store_true", help="also confirm that a reason's cards cannot all go")
    flags.add_formats(parser)
    flags.add_limits(parser)


def _cells(found: CrossCheck) -> Iterator[tuple[str, int]]:
    for name, opinion, width in (("search", found.search, 29), ("CP-SAT", found.cpsat, 33)):
        yield f"{name}: {opinion.result.verdict} in {opinion.seconds * 1000:,.2f} ms", width
    if found.scores:
        yield f"best score: search {found.scores[0].cards_left}, CP-SAT {found.scores[1].cards_left}", 0
    if found.reason:
        yield f"reason: {listed(found.reason[0].cards) if found.reason[0] else 'none in time'}", 0
    yield found.outcome, 0


def _command_for(start: Position) -> str:
    deal = ["--deal", str(start.deal)] if start.deal.seed is None else ["--seed", str(start.deal.seed)]
    if not start.is_start:
        deal = ["--deal", json.dumps({"table": str(start)})]
    return shlex.join(["solver", "crosscheck", *deal, "--rules", start.rules.label])


def run(request: Request, console: Console) -> None:
    # Now, so that loading OR-Tools is not timed with the first deal.
    cpsat.solve(Deal.from_seed(1), Rules(), time_limit=0)
    progress = Progress(console, "deals", request.source.known_total)
    flags = " --fewest-left" if request.fewest_left else ""
    if request.explain:
        flags += " --explain"
    outcomes: Counter[str] = Counter()
    progress.update(0)
    for done, games in enumerate(tasks_of(request.source, console), 1):
        for job, _, _, start in games:
            found = answer_crosscheck(start, request.limits, scores=request.fewest_left, reasons=request.explain)
            outcomes[outcome := found.outcome] += 1
            console.mark(_STATUSES[outcome])
            if request.form == "json":
                Writer("json", console).record(job.named(found.to_dict()))
            else:
                console.print(table_row((job.label, 12), (start.rules.label, 10), *_cells(found)))
            if outcome == "disagree":
                console.tell(f"the two disagree, or a win does not replay. To reproduce: {_command_for(start)}{flags}")
        progress.update(done)
    if outcomes:
        console.tell(", ".join(f"{outcomes[outcome]:,} {outcome}" for outcome in _STATUSES))
