"""Draw deals, or the position after some moves."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solver._cli import flags
from solver._cli.console import Console
from solver._cli.jobs import Job, jobs_of, tasks_in, views_in, with_count
from solver._cli.output import Writer
from solver._cli.request import Request
from solver._errors import InputError
from solver._text.file_kinds import PICTURE
from solver._text.files import OutputFile
from solver.pyramid import Deal, Position, Rules, View
from solver.pyramid._middle.inputs import VARIANTS, moves_after
from solver.pyramid._middle.tables import deal_record, table_record, titled_table

EXAMPLES = (
    "solver show --seed 99",
    "solver show --seed 99 --svg seed-99.svg",
    "solver show --layout .x...x/x.x.x.x",
    'solver show --seed 99 --rules basic --moves "8c+5c draw"',
)


class _Drawing(NamedTuple):
    title: str
    table: Deal | Position | View
    fields: dict[str, object]


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_deals(parser)
    flags.add_moves(parser, "the moves to make first")
    parser.add_argument("--svg", metavar="FILE", help="write a picture of one deal or position")
    flags.add_formats(parser)


def _with_fitting_rules(job: Job, console: Console) -> Job:
    """A table can be drawn without knowing the game."""
    for rules in Rules.presets().values():
        with suppress(InputError):
            job.entry.view(rules)
            console.note(
                f"the table is shown under {rules.label}, the first preset that it fits; name your game with --rules"
            )
            return job._replace(all_rules=[rules])
    return job


def _drawings(request: Request, console: Console) -> Iterator[_Drawing]:
    source, given = request.source, request.source.moves
    for job in jobs_of(source, console):
        entry = job.entry
        is_a_deal = given is None and not (entry.is_table or entry.played)
        if entry.deal and is_a_deal and all(rules.has_standard_table for rules in job.all_rules):
            moves_after(entry, None, console.note, listed=False)
            for rules in job.all_rules if request.form == "json" and source.rules.named else [None]:
                yield _Drawing(job.label, entry.deal, job.named(deal_record(entry.deal, rules)))
            continue
        if given is None and not (entry.rules or source.rules.named) and job.all_rules == list(VARIANTS):
            job = _with_fitting_rules(job, console)
        if entry.has_unseen_cards:
            for view in views_in(job, source, console):
                yield _Drawing(f"{job.label}, {view.rules.label}", view, job.named(view.to_dict()))
            continue
        for game in tasks_in(job, source, console, listed=False):
            yield _Drawing(game.title, game.end, job.named(table_record(game.start, game.moves, game.end)))


def run(request: Request, console: Console) -> None:
    source = request.source
    if flags.given(request, "layout", "layout-file") and source.moves is None and not (source.files or source.typed):
        # A designer wants to see the shape once, with any cards in it.
        rules = source.rules._replace(usual=source.rules.usual[:1])
        request.source = source._replace(seeds=source.seeds if source.known_total else (1,), rules=rules)
    drawings = _drawings(request, console)
    picture = OutputFile(request.svg, PICTURE) if request.svg else None
    if picture:
        console.outlast_the_output()
        drawings, several = with_count(drawings)
        if several:
            raise InputError("--svg takes one deal, and with moves one set of --rules")
    for title, table, fields in drawings:
        if request.form == "json":
            Writer("json", console).record(fields)
        else:
            console.section(*titled_table(console, title, table))
        if picture:
            picture.write(table.to_svg(title))
