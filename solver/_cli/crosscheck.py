"""Decide deals twice, by the search and by an independent CP-SAT model, and compare.

A disagreement exits 1. A deal that either leaves undecided exits 3, and never counts as agreement.
"""

import json
import shlex
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from solver import pyramid
from solver._cli.console import Console, Progress, Status
from solver._cli.jobs import games_of, known_total
from solver._cli.options import add_deals, add_formats, add_limits, add_moves, is_standard, limits_of
from solver._cli.output import Writer, table_row
from solver._errors import IllegalMoveError, LimitError
from solver._text.output import listed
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
    parser.add_argument("--fewest-left", action="store_true", help="also compare the best score of a lost deal")
    parser.add_argument("--explain", action="store_true", help="also confirm that a reason's cards cannot all go")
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


def _further_checks(start: Position, arguments: Namespace) -> Iterator[tuple[str, dict[str, object], str]]:
    """For a lost game: each outcome, with its fields and its words."""
    limits = limits_of(arguments).as_arguments()
    if arguments.fewest_left:
        search, model = pyramid.fewest_left(start, **limits), cpsat.fewest_left(start, **limits)
        scores = [each.cards_left if each.proven else None for each in (search, model)]
        outcome = "undecided" if None in scores else "agree" if scores[0] == scores[1] else "disagree"
        words = f"best score: search {search.cards_left}, CP-SAT {model.cards_left}"
        yield outcome, {"cards_left": scores[0], "cpsat_cards_left": scores[1]}, words
    if arguments.explain:
        reason = holds = None
        with suppress(LimitError):
            reason = pyramid.explain(start, **limits)
            holds = reason and not cpsat.can_all_go(start, None, reason.cards, **limits)
        outcome = "undecided" if holds is None else "agree" if holds else "disagree"
        words = f"reason: {listed(reason.cards) if reason else 'none in time'}"
        yield outcome, {"reason": reason and reason.to_dict(), "cpsat_confirms_reason": holds}, words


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
    flags = " --fewest-left" * arguments.fewest_left + " --explain" * arguments.explain
    outcomes: Counter[str] = Counter()
    progress.update(0)
    for done, games in enumerate(games_of(arguments, console), 1):
        for job, _, _, start in games:
            search, model = _ask(pyramid.solve, start, arguments), _ask(cpsat.solve, start, arguments)
            further = list(_further_checks(start, arguments)) if search.result.verdict is Verdict.UNWINNABLE else []
            all_outcomes = {_outcome(search.result, model.result), *(outcome for outcome, _, _ in further)}
            outcome = next(each for each in ("disagree", "undecided", "agree") if each in all_outcomes)
            outcomes[outcome] += 1
            console.mark(_STATUSES[outcome])
            if arguments.json:
                opinions = {
                    name: {"verdict": opinion.result.verdict.value, "seconds": opinion.seconds}
                    for name, opinion in (("search", search), ("cpsat", model))
                }
                more = {name: value for _, fields, _ in further for name, value in fields.items()}
                Writer(arguments, console).record(job.named(start.to_dict()) | opinions | more | {"outcome": outcome})
            else:
                cells = (job.label, 12), (start.rules, 10), (f"search: {search}", 29), (f"CP-SAT: {model}", 33)
                console.print(table_row(*cells, *((words, 0) for _, _, words in further), (outcome, 0)))
            if outcome == "disagree":
                console.tell(f"the two disagree, or a win does not replay. To reproduce: {_command_for(start)}{flags}")
        progress.update(done)
    if outcomes:
        console.tell(", ".join(f"{outcomes[outcome]:,} {outcome}" for outcome in _STATUSES))
