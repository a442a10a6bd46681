"""Draw deals, or the position after some moves."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solver._cli.console import Console
from solver._cli.jobs import Job, games_in, given_moves, jobs_of, moves_after_the_entry, views_in, with_count
from solver._cli.options import add_deals, add_formats, add_moves, is_standard
from solver._cli.output import Writer, titled_table, write_file
from solver._errors import InputError
from solver.pyramid import Deal, Position, Rules, View

EXAMPLES = (
    "solver show --seed 99",
    "solver show --seed 99 --svg seed-99.svg",
    'solver show --seed 99 --rules basic --moves "8c+5c draw"',
)


class _Drawing(NamedTuple):
    title: str
    table: Deal | Position | View
    fields: dict[str, object]


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    add_moves(parser, "the moves to make first")
    parser.add_argument("--svg", metavar="FILE", help="write a picture of one deal or position")
    add_formats(parser)


def _with_fitting_rules(job: Job, console: Console) -> Job:
    """A table can be drawn without knowing the game."""
    for rules in Rules.presets().values():
        with suppress(InputError):
            job.entry.view(rules)
            console.note(
                f"the table is shown under {rules}, the first preset that it fits; name your game with --rules"
            )
            return job._replace(all_rules=[rules])
    return job


def _drawings(arguments: Namespace, console: Console) -> Iterator[_Drawing]:
    given = given_moves(arguments)
    for job in jobs_of(arguments, console):
        entry = job.entry
        if (
            entry.deal
            and given is None
            and not (entry.is_table or entry.played)
            and all(map(is_standard, job.all_rules))
        ):
            moves_after_the_entry(job, None, console, listed=False)
            for rules in job.all_rules if arguments.json and arguments.rules else [None]:
                known = {"seed": entry.seed, "deal": str(entry.deal), "rules": rules and str(rules)}
                yield _Drawing(
                    job.label, entry.deal, job.named({key: known[key] for key in known if known[key] is not None})
                )
            continue
        if (
            given is None
            and not entry.rules
            and job.all_rules == list(Rules.presets().values())[:2]
            and not arguments.rules
        ):
            job = _with_fitting_rules(job, console)
        if entry.has_unseen_cards:
            for view in views_in(job, given, arguments, console):
                yield _Drawing(f"{job.label}, {view.rules}", view, job.named(view.to_dict()))
            continue
        for game in games_in(job, given, arguments, console, listed=False):
            fields = game.fields() | {"waste": list(map(str, game.end.waste)), "cards_left": game.end.cards_left}
            yield _Drawing(game.title, game.end, fields)


def run(arguments: Namespace, console: Console) -> None:
    drawings = _drawings(arguments, console)
    if arguments.svg:
        drawings, several = with_count(drawings)
        if several:
            raise InputError("--svg takes one deal, and with moves one set of --rules")
    for title, table, fields in drawings:
        if arguments.json:
            Writer(arguments, console).record(fields)
        else:
            console.section(*titled_table(console, title, table))
        if arguments.svg:
            write_file(arguments.svg, table.to_svg(title))
