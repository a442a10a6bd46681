"""Draw deals, or the position after some moves."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import NamedTuple

from solver._cli.console import Console
from solver._cli.deal_options import add_deals, add_moves, jobs_of, with_count
from solver._cli.drawing import titled_table
from solver._cli.options import add_formats, write_file
from solver._cli.playing import games_of
from solver._errors import InputError
from solver.pyramid import Deal, Position

EXAMPLES = (
    "solver show --seed 99",
    "solver show --seed 99 --svg seed-99.svg",
    'solver show --seed 99 --rules basic --moves "8c+5c draw"',
)


class _View(NamedTuple):
    title: str
    table: Deal | Position
    fields: dict[str, object]


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    add_moves(parser, "the moves to make first")
    parser.add_argument("--svg", metavar="FILE", help="write a picture of one deal or position")
    add_formats(parser)


def _views(arguments: Namespace, console: Console) -> Iterator[_View]:
    if arguments.moves is None and arguments.moves_file is None:
        for job in jobs_of(arguments, console):
            for rules in job.all_rules if arguments.json and arguments.rules else [None]:
                yield _View(job.label, job.deal, job.fields(rules))
        return
    for game in games_of(arguments, console):
        fields = game.fields() | {"waste": list(map(str, game.end.waste)), "cards_left": game.end.cards_left}
        yield _View(game.title, game.end, fields)


def run(arguments: Namespace, console: Console) -> None:
    views = _views(arguments, console)
    if arguments.svg:
        views, several = with_count(views)
        if several:
            raise InputError("--svg takes one deal, and with moves one set of --rules")
    for title, table, fields in views:
        if arguments.json:
            console.record(fields)
        else:
            console.section(*titled_table(console, title, table))
        if arguments.svg:
            write_file(arguments.svg, table.to_svg(title))
