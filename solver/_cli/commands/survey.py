"""Measure the win rate over a range of seeds, with a 95% interval that undecided deals widen."""

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping

from solver._cli.console import Console, Progress, Status
from solver._cli.options import add_formats, add_limits, add_workers, limits_of
from solver._cli.rule_options import add_rules, chosen_rules
from solver.pyramid import Level, Survey, read_seeds, survey_each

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
        yield from _histogram("Levels:", survey.to_dict()["levels"])
    if survey.scores:
        yield from _histogram("Best scores, in cards left:", survey.to_dict()["scores"])


def run(arguments: Namespace, console: Console) -> None:
    seeds = read_seeds(arguments.seeds, notes=console.note)
    all_rules = chosen_rules(arguments)
    progress = {rules: Progress(console, "deals", seeds.stop - seeds.start) for rules in all_rules}

    def show(so_far: Survey) -> None:
        progress[so_far.rules].update(so_far.total)

    options = {name: getattr(arguments, name) for name in ("workers", "levels", "scores", "checkpoint")}
    for survey in survey_each(all_rules, seeds, progress=show, **options, **limits_of(arguments).as_arguments()):
        if survey.unknown or (survey.levels or {}).get(Level.UNKNOWN) or None in (survey.scores or {}):
            console.mark(Status.UNDECIDED)
        if arguments.json:
            console.record(survey.to_dict())
        else:
            console.section(*_lines(survey))
