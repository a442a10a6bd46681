"""Fit an audience to an app's results, so that --player can say how many of its people will win a deal.

The results are a spreadsheet or records, with attempts and wins beside each seed or deal.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import NamedTuple

from solver._cli.console import Console, Progress, Status, printable
from solver._cli.jobs import deals_of, jobs_of
from solver._cli.options import (
    Form,
    Source,
    add_formats,
    add_keep,
    add_limits,
    add_orders,
    add_rules,
    add_workers,
    form_of,
    limits_of,
    source_of,
    workers_of,
)
from solver._cli.output import Writer, as_json
from solver._cli.players import audience_in
from solver._errors import InputError
from solver._limits import Limits
from solver._text.files import OutputFile
from solver._text.output import counted
from solver.pyramid import Audience, Deal, Rules, calibrate
from solver.pyramid._difficulty.calibration import MissingColumnError
from solver.pyramid._packs.results import RESULT_KEYS, result_of

EXAMPLES = ("solver calibrate results.csv --rules microsoft --out audience.json --html fit.html",)
_MOST_LISTED = 20


class Request(NamedTuple):
    source: Source
    out: OutputFile | None
    html: OutputFile | None
    form: Form
    workers: int
    limits: Limits


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="RESULTS", help="CSV or JSON, or - for standard input")
    parser.add_argument("--out", metavar="FILE", help="write the audience here, for --player")
    parser.add_argument("--html", metavar="PAGE", help="write a page that plots predicted against recorded wins")
    add_keep(parser, "these columns or keys are your own")
    add_orders(parser)
    add_rules(parser, "those that the results name")
    add_formats(parser)
    add_workers(parser, None)
    add_limits(parser)


def request_of(arguments: Namespace, console: Console) -> Request:
    source = source_of(arguments)
    source.rules.only("calibrate")
    out, html = (OutputFile(name) if name else None for name in (arguments.out, arguments.html))
    if out and out.has_content_to_lose:
        try:
            audience_in(out.path)
        except InputError:
            raise InputError(f"{out.name} is there already, and is not an audience: choose another name") from None
    if html and any(map(html.is_the_same_as, [*source.files, *([out.path] if out else [])])):
        raise InputError(f"--html would replace {html.name}: choose another name")
    return Request(source, out, html, form_of(arguments), workers_of(arguments), limits_of(arguments))


def _results(source: Source, console: Console) -> Iterator[tuple[Rules, tuple[Deal, int, int, str | None]]]:
    known = source._replace(keep=(*source.keep, *RESULT_KEYS))
    for job, deal in deals_of(jobs_of(known, console, carries=False), known, console, "calibrate"):
        entry, place = job.entry, f"{job.file}: line {job.entry.line}"
        if not (source.rules.named or entry.rules):
            raise InputError(f"{place}: the results name no rules: give the app's, such as --rules microsoft")
        if entry.rules not in (None, job.all_rules[0]):
            raise InputError(
                f"{place}: this result is under {entry.rules.label}, and the rules given are {job.all_rules[0].label}"
            )
        try:
            yield job.all_rules[0], (deal, *result_of(entry))
        except MissingColumnError as error:
            raise InputError(f"{place}: {error}") from None
        except InputError as error:
            console.fail(Status.BAD_INPUT, f"{place}: {error}")


def _lines(audience: Audience) -> Iterator[str]:
    fitted = f"{counted(audience.attempts, 'attempt')} at {counted(audience.deals, 'deal')}"
    yield f"{audience.rules.label}: fitted to {fitted}, of which {audience.winnable:,} can be won."
    yield f"On deals that were left out of the fit, it is off by {audience.error * 100:.1f} points in the mean."
    yield f"Giving every winnable deal the mean is off by {audience.constant_error * 100:.1f}."
    yield from audience.warnings
    yield "Surprises:" if audience.surprises else "There are no surprises."
    yield from (f"  {printable(str(each))}" for each in audience.surprises[:_MOST_LISTED])
    if len(audience.surprises) > _MOST_LISTED:
        yield f"  and {len(audience.surprises) - _MOST_LISTED:,} more, which --json and --html list"


def run(request: Request, console: Console) -> None:
    found = list(_results(request.source, console))
    if console.status is Status.BAD_INPUT:
        raise InputError("no audience was fitted, since a fit to some of the results could mislead")
    rules, *others = {rules: None for rules, _ in found}
    if others:
        raise InputError(f"the results are under both {rules.label} and {others[0].label}: fit an audience to each")
    progress = Progress(console, "deals", len({row[0] for _, row in found}))
    audience = calibrate(
        [row for _, row in found], rules, request.workers, progress=progress.update, **request.limits.as_arguments()
    )
    if request.form == "json":
        Writer("json", console).record(audience.to_dict())
    else:
        console.print(*_lines(audience))
    if request.out:
        request.out.write(as_json(audience.to_dict()) + "\n")
    if request.html:
        request.html.write(audience.to_html())
