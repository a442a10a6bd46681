"""Check moves against the rules, and name the move at which a winnable game was lost.

The exit status is 0 if the moves win, and 1 if one is illegal or they stop short of a win.
"""

from argparse import ArgumentParser, Namespace

from solver._cli.console import Console, Status
from solver._cli.deal_options import add_deals, add_moves, jobs_of, with_moves
from solver._cli.drawing import table_text
from solver._cli.options import add_formats, add_limits, limits_of
from solver._cli.playing import note_untold_rules
from solver._errors import InputError, ParseError
from solver._text.wording import counted
from solver.pyramid import Replay, Verdict, replay

EXAMPLES = (
    'solver replay --seed 99 --rules basic --moves "draw x2 5c+8s draw x9"',
    "solver solve --seeds 1-100 --json | solver replay -",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    add_moves(parser, "the moves to check")
    add_formats(parser)
    add_limits(parser)


def _outlook(game: Replay) -> str:
    if game.lost_at:
        instead = f"{game.instead} would have kept the win"
        return f"The game was lost at move {game.lost_at}, {game.moves[game.lost_at - 1]}; {instead}."
    if game.limit:
        return f"The {game.limit} limit ended the search for where it stands."
    return "It can still be won." if game.verdict is Verdict.WINNABLE else "The deal could never be won."


def _report(console: Console, label: str, game: Replay) -> None:
    moves, end = counted(len(game.moves), "move"), game.positions[-1]
    if end.is_won and not game.illegal:
        console.print(f"{label}: {console.paint('won', 'green')} in {moves}.")
        return
    outcome = game.illegal or f"not won after {moves}, all legal"
    console.section(f"{label}: {outcome}.", table_text(console, end), _outlook(game))


def run(arguments: Namespace, console: Console) -> None:
    limits = limits_of(arguments).as_arguments()
    replayed = skipped = 0
    for job in with_moves(jobs_of(arguments, console), arguments):
        for start in job.starts():
            if job.entry.moves is None:
                skipped += 1
                continue
            replayed += 1
            label = f"{job.label}, {start.rules}"
            try:
                game = replay(start, None, job.entry.moves, **limits)
            except ParseError as error:
                console.fail(Status.BAD_INPUT, f"{label}: {error}")
                continue
            if game.illegal:
                note_untold_rules(job, arguments, console)
            if game.illegal or not game.positions[-1].is_won:
                console.mark(Status.CHECK_FAILED)
            if arguments.json:
                console.record(job.named(game.to_dict()))
            else:
                _report(console, label, game)
    if skipped and not replayed:
        raise InputError("there are no moves to replay: give --moves, --moves-file, or a list with a column of moves")
    if skipped:
        console.note(f"passed over {counted(skipped, 'game')} without moves")
