"""Fit an audience to an app's results, so that --player can say how many of its people will win a deal.

The results are a spreadsheet or records, with attempts and wins beside each seed or deal; or a log, with a row
for each game and a column "won". Rows may differ in their layout.
"""

import json
from argparse import ArgumentParser

from solver._cli import flags
from solver._cli.console import Console, Progress, Status, printable
from solver._cli.output import Writer
from solver._cli.request import Request, Source, reading, source_name
from solver._errors import InputError
from solver._text.file_kinds import AUDIENCE, PAGE
from solver._text.files import OutputFile
from solver.pyramid._middle.audiences import Fit

EXAMPLES = ("solver calibrate results.csv --rules microsoft --out audience.json --html fit.html",)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="RESULTS", help="CSV or JSON, or - for standard input")
    parser.add_argument("--out", metavar="FILE", help="write the audience here, for --player")
    parser.add_argument("--html", metavar="PAGE", help="write a page that plots predicted against recorded wins")
    flags.add_keep(parser, "these columns or keys are your own, and name the surprises")
    flags.add_orders(parser)
    flags.add_rules(parser, "those that the results name")
    flags.add_formats(parser)
    flags.add_workers(parser, None)
    flags.add_limits(parser)


def _read(path: str, fit: Fit, source: Source, console: Console) -> None:
    name = source_name(path)
    with reading(path) as file:
        fit.read(
            file,
            source.encoding,
            lambda text: console.note(f"{name}: {text}"),
            lambda error: console.fail(Status.BAD_INPUT, f"{name}: {error}"),
        )


def run(request: Request, console: Console) -> None:
    out = OutputFile(request.out, AUDIENCE) if request.out else None
    html = OutputFile(request.html, PAGE) if request.html else None
    fit = Fit(request.source.rules, request.source.keep, request.source.orders)
    for path in request.files:
        _read(path, fit, request.source, console)
    if console.status is Status.BAD_INPUT:
        raise InputError("no audience was fitted, since a fit to some of the results could mislead")
    audience = fit.audience(request.workers, Progress(console, "deals", len(fit.rows)).update, request.limits)
    console.outlast_the_output()
    if request.form == "json":
        Writer("json", console).record(audience.to_dict())
    else:
        console.print(*map(printable, fit.lines(audience)))
    if out:
        out.write(json.dumps(audience.to_dict()) + "\n")
    if html:
        html.write(audience.to_html())
