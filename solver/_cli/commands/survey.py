"""Measure the win rate over a range of seeds, with a 95% interval that undecided deals widen."""

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from typing import Any

from solver._cli.console import Console, Progress, Status
from solver._cli.options import add_formats, add_limits, add_workers
from solver._cli.rule_options import add_rules, chosen_rules
from solver.pyramid._game.level import Level
from solver.pyramid._game.seeds import count_of, parse_seed_range
from solver.pyramid._grading.survey import planned, run_surveys
from solver.pyramid._grading.tally import Survey

EXAMPLES = (
    "solver survey --seeds 1-100000",
    "solver survey --seeds 1-10000 --rules microsoft --levels --scores",
    "solver survey --seeds 1-100,000,000 --rules basic --checkpoint basic.json",
)
_BAR_WIDTH = 40


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seeds", required=True, metavar="A-B", help="seeds from A to B, both included")
    parser.add_argument("--levels", action="store_true", help="add the spread of levels")
    parser.add_argument("--scores", action="store_true", help="add the spread of best scores")
    parser.add_argument("--checkpoint", metavar="FILE", help="save the counts here every second, and go on from them")
    add_rules(parser)
    add_formats(parser)
    add_workers(parser, None)
    add_limits(parser)


def _named(counts: Mapping[Any, int]) -> dict[str, int]:
    return {"unknown" if key is None else str(key): count for key, count in counts.items()}


def _histogram(title: str, counts: Mapping[str, int]) -> Iterator[str]:
    yield title
    total, most = sum(counts.values()), max(counts.values())
    for name, count in counts.items():
        if count or name != "unknown":
            bar = "#" * math.ceil(_BAR_WIDTH * count / most)
            yield f"{name:>12} {count:>{len(f'{most:,}')},} {count / total:>8.3%} {bar}".rstrip()


def _lines(survey: Survey) -> Iterator[str]:
    low, high = survey.interval
    yield f"{survey.rules}: {survey.rate:.3%} winnable (95% interval: {low:.3%} to {high:.3%})"
    yield (
        f"Seeds {survey.seeds[0]} to {survey.seeds[-1]}: "
        f"{survey.winnable:,} winnable, {survey.unwinnable:,} unwinnable, {survey.unknown:,} unknown"
    )
    if survey.levels:
        yield from _histogram("Levels:", _named(survey.levels))
    if survey.scores:
        yield from _histogram("Best scores, in cards left:", _named(survey.scores))


def _fields(survey: Survey) -> dict[str, object]:
    names = ("winnable", "unwinnable", "unknown", "rate", "interval")
    spreads = {"levels": survey.levels, "scores": survey.scores}
    return {
        "rules": str(survey.rules),
        "first_seed": survey.seeds[0],
        "last_seed": survey.seeds[-1],
        **{name: getattr(survey, name) for name in names},
        **{name: _named(counts) for name, counts in spreads.items() if counts},
    }


def run(arguments: Namespace, console: Console) -> None:
    seeds = parse_seed_range(arguments.seeds)
    plans = [planned(rules, seeds, arguments.levels, arguments.scores) for rules in chosen_rules(arguments)]
    progress = {plan.rules: Progress(console, "deals", count_of(seeds)) for plan in plans}

    def show(so_far: Survey) -> None:
        progress[so_far.rules].update(so_far.total)

    limits = arguments.time_limit, arguments.memory_limit_mb
    for survey in run_surveys(plans, arguments.workers, None, arguments.checkpoint, show, *limits):
        if survey.unknown or (survey.levels or {}).get(Level.UNKNOWN) or None in (survey.scores or {}):
            console.mark(Status.UNDECIDED)
        if arguments.json:
            console.record(_fields(survey))
        else:
            console.section(*_lines(survey))
