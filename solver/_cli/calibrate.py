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
from solver._cli.request import Request, Source, audience_in, reading, source_name
from solver._errors import InputError, located
from solver._text.files import OutputFile
from solver._text.output import counted
from solver.pyramid import Audience, Entry, Position, calibrate
from solver.pyramid._packs.results import read_results
from solver.pyramid._reading.files import checked_options

EXAMPLES = ("solver calibrate results.csv --rules microsoft --out audience.json --html fit.html",)
_MOST_LISTED = 20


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


def _files_to_write(request: Request) -> tuple[OutputFile | None, OutputFile | None]:
    out, html = (OutputFile(name) if name else None for name in (request.out, request.html))
    if out and out.has_content_to_lose:
        try:
            audience_in(out.path)
        except InputError:
            raise InputError(f"{out.name} is there already, and is not an audience: choose another name") from None
    if html and any(map(html.is_the_same_as, [*request.files, *([out.path] if out else [])])):
        raise InputError(f"--html would replace {html.name}: choose another name")
    return out, html


def _start_of(entry: Entry, source: Source) -> Position:
    """A row's own rules may differ from the given ones in their layout."""
    if not (source.rules.named or entry.rules):
        raise InputError("the results name no rules: give the app's, such as --rules microsoft")
    rules = source.rules.only("calibrate", entry.rules)
    if entry.rules and replace(rules, layout=entry.rules.layout) != entry.rules:
        raise InputError(f"this result is under {entry.rules.label}, and the rules given are {rules.label}")
    start = entry.start(entry.rules or rules)
    if not start.is_start:
        raise InputError("this is a game in progress, and calibrate needs the start of a deal")
    return start


def _results(path: str, source: Source, console: Console) -> Iterator[tuple[Position, int, int, str | None]]:
    def note(text: str) -> None:
        console.note(f"{source_name(path)}: {text}")

    with reading(path) as file:
        options = checked_options(keep=source.keep, **source.orders)
        for found in read_results(file, source.encoding, options, source.keep, note):
            if isinstance(found, InputError):
                console.fail(Status.BAD_INPUT, f"{source_name(path)}: {found}")
                continue
            with located(f"line {found.entry.line}"):
                yield _start_of(found.entry, source), found.attempts, found.wins, found.name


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
    request.source.rules.only("calibrate")
    out, html = _files_to_write(request)
    rows = [row for path in request.files for row in _results(path, request.source, console)]
    if console.status is Status.BAD_INPUT:
        raise InputError("no audience was fitted, since a fit to some of the results could mislead")
    if not rows:
        raise InputError("there are no results to fit: give each deal with its attempts and its wins")
    rules = rows[0][0].rules
    for other in {start.rules: None for start, *_ in rows}:
        if replace(other, layout=rules.layout) != rules:
            raise InputError(f"the results are under both {rules.label} and {other.label}: fit an audience to each")
    progress = Progress(console, "deals", len(rows))
    audience = calibrate(rows, rules, request.workers, progress=progress.update, **request.limits.as_arguments())
    if request.form == "json":
        Writer("json", console).record(audience.to_dict())
    else:
        console.print(*_lines(audience))
    if out:
        out.write(json.dumps(audience.to_dict()) + "\n")
    if html:
        html.write(audience.to_html())
