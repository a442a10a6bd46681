"""Fit an audience to an app's results, so that --player can say how many of its people will win a deal.

The results are a spreadsheet or records, with attempts and wins beside each seed or deal; or a log, with a row
for each game and a column "won". Rows may differ in their layout.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace

from solver._cli import flags
from solver._cli.console import Console, Progress, Status, printable
from solver._cli.output import Writer
from solver._cli.request import Request, Source, reading, source_name
from solver._errors import InputError, ParseError
from solver._text.file_kinds import AUDIENCE, PAGE
from solver._text.files import OutputFile
from solver._text.input import lines_of
from solver._text.output import counted
from solver.pyramid import Audience, calibrate
from solver.pyramid._reading.files import checked_options
from solver.pyramid._reading.kinds import read_items
from solver.pyramid._reading.record import Record, Refused
from solver.pyramid._reading.results import MissingColumnError, Results

EXAMPLES = ("solver calibrate results.csv --rules microsoft --out audience.json --html fit.html",)
_MOST_LISTED, _MOST_BAD_ROWS = 20, 100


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


def _results_in(path: str, source: Source, console: Console) -> Results:
    def note(text: str) -> None:
        console.note(f"{source_name(path)}: {text}")

    results, bad_rows = Results(source.rules, checked_options(keep=source.keep, **source.orders), source.keep, note), 0
    with reading(path) as file:
        for item in filter(None, read_items(lines_of(file, source.encoding), results.options)):
            try:
                if isinstance(item, Refused):
                    raise item.error
                if isinstance(item, Record):
                    results.add(item)
                else:
                    note(str(item))
            except MissingColumnError:
                raise
            except InputError as error:
                console.fail(Status.BAD_INPUT, f"{source_name(path)}: {error}")
                if (bad_rows := bad_rows + 1) == _MOST_BAD_ROWS:
                    raise ParseError(f"line {item.line}: stopped here, after {bad_rows} bad rows") from None
    return results


def _lines(audience: Audience) -> Iterator[str]:
    fitted = f"{counted(audience.attempts, 'attempt')} at {counted(audience.deals, 'deal')}"
    yield f"{audience.rules.label}: fitted to {fitted}, of which {audience.winnable:,} can be won."
    yield f"On deals that were left out of the fit, it is off by {audience.error * 100:.1f} points in the mean."
    yield f"Giving every winnable deal the mean is off by {audience.constant_error * 100:.1f}."
    yield from audience.describe_layouts()
    yield from audience.warnings
    yield "Surprises:" if audience.surprises else "There are no surprises."
    yield from (f"  {printable(str(each))}" for each in audience.surprises[:_MOST_LISTED])
    if len(audience.surprises) > _MOST_LISTED:
        yield f"  and {len(audience.surprises) - _MOST_LISTED:,} more, which --json and --html list"


def run(request: Request, console: Console) -> None:
    out = OutputFile(request.out, AUDIENCE) if request.out else None
    html = OutputFile(request.html, PAGE) if request.html else None
    all_results = [_results_in(path, request.source, console) for path in request.files]
    rows = [
        (each.start, each.attempts, each.wins, each.name) for results in all_results for each in results.totals.values()
    ]
    if console.status is Status.BAD_INPUT:
        raise InputError("no audience was fitted, since a fit to some of the results could mislead")
    if not rows:
        raise InputError("there are no results to fit: give each deal with its attempts and its wins")
    rules = request.source.rules.only("calibrate") if request.source.rules.named else rows[0][0].rules
    for other in {start.rules: None for start, *_ in rows}:
        if replace(other, layout=rules.layout) != rules:
            raise InputError(f"the results are under both {rules.label} and {other.label}: fit an audience to each")
    progress = Progress(console, "deals", len(rows))
    audience = calibrate(rows, rules, request.workers, progress=progress.update, **request.limits.as_arguments())
    console.outlast_the_output()
    if request.form == "json":
        Writer("json", console).record(audience.to_dict())
    else:
        console.print(*_lines(audience), *{str(results.columns): None for results in all_results if results.columns})
    if out:
        out.write(json.dumps(audience.to_dict()) + "\n")
    if html:
        html.write(audience.to_html())
