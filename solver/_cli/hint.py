"""Give the move to play now. Following hints reaches the win, or else the best score.

Where some cards are unseen, written ??, it gives the outlook of each move for a player who cannot see them.
"""

from argparse import ArgumentParser

from solver._cli import flags
from solver._cli.console import Console, Status
from solver._cli.jobs import Job, jobs_of, tasks_in, views_in
from solver._cli.output import Writer
from solver._cli.request import Request
from solver._errors import InputError
from solver.pyramid import View, advise
from solver.pyramid._middle.hints import answer_hint
from solver.pyramid._middle.inputs import Played
from solver.pyramid._middle.tables import pysol_advice, titled_table

EXAMPLES = (
    "solver hint --seed 99",
    'solver hint --seed 99 --rules basic --moves "8c+5c draw"',
    "solver hint table.txt --rules draw-three",
    'solver hint --seed 99 --rules microsoft --moves "draw x2" --as-seen',
)


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_deals(parser)
    flags.add_moves(parser, "the moves played so far")
    as_seen = "advise a player who has seen only what the moves showed, and not every card of the deal"
    parser.add_argument("--as-seen", action="store_true", help=as_seen)
    add_advice_options(parser)
    flags.add_formats(parser)
    flags.add_limits(parser)


def add_advice_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("advice with unseen cards")
    aims = "to win, or to leave the fewest cards (default: %(default)s)"
    group.add_argument("--aim", choices=("win", "score"), default="win", help=aims)
    samples = "shuffles of the unseen cards, where the advice is not exact (default: %(default)s)"
    group.add_argument("--samples", type=int, default=flags.default_of(advise, "samples"), metavar="N", help=samples)


def _show(job: Job, title: str, start: Played | View, request: Request, console: Console) -> None:
    found = answer_hint(start, request.limits, as_seen=request.as_seen, aim=request.aim, samples=request.samples)
    if found.limit:
        console.mark(Status.UNDECIDED)
    if request.form == "json":
        Writer("json", console).record(job.named(found.to_dict()))
        return
    lines = list(found.lines(console))
    if isinstance(found.table, View):
        title = f"{job.label}, {found.table.rules.label}"
    else:
        lines[-1] += pysol_advice(found.table, console.note)
    console.section(*titled_table(console, title, found.table), *lines)


def run(request: Request, console: Console) -> None:
    for job in jobs_of(request.source, console):
        if job.entry.has_unseen_cards:
            for view in views_in(job, request.source, console):
                _show(job, job.label, view, request, console)
            continue
        for game in tasks_in(job, request.source, console, listed=True):
            try:
                _show(job, game.title, Played(game.start, game.moves, game.end), request, console)
            except InputError as error:
                console.fail(Status.BAD_INPUT, f"{job.label}: {error}")
