"""Measure the win rate over a range of seeds or a file of deals, with a 95% interval that undecided deals widen."""

import math
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from dataclasses import replace

from solver._cards import DECK
from solver._cli import flags
from solver._cli.console import Console, Progress, Status
from solver._cli.jobs import deals_of, jobs_of
from solver._cli.output import Writer
from solver._cli.request import Request, Source
from solver._errors import InputError
from solver._text.output import counted
from solver.pyramid import Deal, Level, Rules, Survey, read_seeds, survey_each

EXAMPLES = (
    "solver survey --seeds 1-100000",
    "solver survey --seeds 1-10000 --rules microsoft --levels --scores",
    "solver survey --seeds 1-100,000,000 --rules basic --checkpoint basic.json",
)
_BAR_WIDTH = 40


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seeds", dest="range", metavar="A-B", help="seeds from A to B, both included")
    flags.add_files(parser)
    parser.add_argument("--levels", action="store_true", help="add the spread of levels")
    parser.add_argument("--scores", action="store_true", help="add the spread of best scores")
    flags.add_player(parser, "add the share of games that this player wins")
    parser.add_argument("--checkpoint", metavar="FILE", help="save the counts here every second, and go on from them")
    flags.add_rules(parser)
    flags.add_formats(parser, csv=True)
    flags.add_workers(parser, None)
    flags.add_limits(parser)


def _histogram(title: str, counts: Mapping[str, int]) -> Iterator[str]:
    yield title
    total, most = sum(counts.values()), max(counts.values())
    for name, count in counts.items():
        if count or name != "unknown":
            bar = "#" * math.ceil(_BAR_WIDTH * count / most)
            yield f"{name:>12} {count:>{len(f'{most:,}')},} {count / total:>8.3%} {bar}".rstrip()


def _lines(survey: Survey) -> Iterator[str]:
    low, high = survey.interval
    rate = "undecided, since a limit left some deals unknown" if survey.unknown else f"{survey.rate:.3%} winnable"
    yield f"{survey.rules.label}: {rate} (95% interval: {low:.3%} to {high:.3%})"
    which = f"Seeds {survey.seeds[0]} to {survey.seeds[-1]}" if survey.seeds else counted(survey.total, "deal")
    yield (f"{which}: {survey.winnable:,} winnable, {survey.unwinnable:,} unwinnable, {survey.unknown:,} unknown")
    if (chance := survey.win_chance) is not None:
        of_winnable = f", and {chance / survey.rate:.2%} on the winnable deals" if survey.rate else ""
        yield f"Simulated: {survey.player} wins about {chance:.2%} of its games{of_winnable}."
    elif survey.chances:
        yield f"No figure for {survey.player}: a limit cut its games short on {counted(survey.chances[None], 'deal')}."
    if survey.levels:
        yield from _histogram("Levels:", survey.to_dict()["levels"])
    if survey.scores:
        yield from _histogram("Best scores, in cards left:", survey.to_dict()["scores"])


def _own_deals(source: Source, console: Console) -> Iterator[Deal]:
    for job, deal in deals_of(jobs_of(source, console), source, console, "survey"):
        if not {rules.layout for rules in job.all_rules} <= source.rules.layouts:
            raise InputError(
                f"{job.label} has a layout of its own, and a survey is of one: use `solver solve --summary`"
            )
        if job.entry.rules and not source.rules.named:
            console.note("a survey counts every deal under the same rules, not under those in the list: give --rules")
        yield deal


def _row(survey: Survey) -> dict[str, object]:
    """Every row has the same columns, so there is one for each possible score."""
    fields = survey.to_dict()
    fields["interval_low"], fields["interval_high"] = fields.pop("interval")
    levels, scores = fields.pop("levels", None), fields.pop("scores", None)
    fields |= {f"level_{level}": count for level, count in (levels or {}).items()}
    return fields | {f"left_{left}": scores.get(str(left), 0) for left in (*range(len(DECK) + 1), "unknown") if scores}


def _print(survey: Survey, writer: Writer, as_csv: bool, console: Console) -> None:
    if (
        survey.unknown
        or (survey.levels or {}).get(Level.UNKNOWN)
        or None in (*(survey.scores or ()), *(survey.chances or ()))
    ):
        console.mark(Status.UNDECIDED)
    if survey.total and not writer.in_words:
        writer.record(_row(survey) if as_csv else survey.to_dict())
    elif survey.total:
        console.section(*_lines(survey))


def run(request: Request, console: Console) -> None:
    if bool(request.files) == (request.range is not None):
        raise InputError("give either --seeds 1-1000 or files of deals")
    seeds = _own_deals(request.source, console) if request.files else read_seeds(request.range, notes=console.note)
    total = seeds.stop - seeds.start if isinstance(seeds, range) else None
    all_rules, writer, as_csv = request.source.rules.chosen(), Writer(request.form, console), request.form == "csv"
    progress = {rules: Progress(console, "deals", total) for rules in all_rules}

    unfinished: dict[Rules, Survey] = {}

    def show(so_far: Survey) -> None:
        unfinished[so_far.rules] = so_far
        progress[so_far.rules].update(so_far.total)

    options = {name: getattr(request, name) for name in ("workers", "levels", "scores", "player", "checkpoint")}
    try:
        for survey in survey_each(all_rules, seeds, progress=show, **options, **request.limits.as_arguments()):
            unfinished.pop(survey.rules, None)
            _print(survey, writer, as_csv, console)
    except KeyboardInterrupt:
        if not unfinished:
            console.tell("0 deals were counted")
        for survey in unfinished.values():
            _print(replace(survey, seeds=survey.seeds[: survey.total]), writer, as_csv, console)
        raise
