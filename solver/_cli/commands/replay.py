"""Check moves against the rules, and name the move at which a winnable game was lost.

The exit status is 0 if the moves win, and 1 if one is illegal or they stop short of a win.
"""

from argparse import ArgumentParser, Namespace

from solver._cli.console import Console, Status
from solver._cli.deal_options import add_deals, add_moves
from solver._cli.drawing import position_lines
from solver._cli.options import add_formats, add_limits, limits_of
from solver._cli.playing import Game, games_of
from solver._errors import InputError, counted
from solver.pyramid._search.result import Verdict
from solver.pyramid._search.review import Review, review

EXAMPLES = (
    'solver replay --seed 99 --rules basic --moves "draw x2 5c+8s draw x9"',
    "solver solve --seeds 1-100 --json | solver replay -",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    add_moves(parser, "the moves to check")
    add_formats(parser)
    add_limits(parser)


def _outlook(game: Game, found: Review) -> str:
    if found.lost_at:
        instead = f"{found.instead} would have kept the win"
        return f"The game was lost at move {found.lost_at}, {game.moves[found.lost_at - 1]}; {instead}."
    if found.limit:
        return f"The {found.limit} limit ended the search for where it stands."
    return "It can still be won." if found.verdict is Verdict.WINNABLE else "The deal could never be won."


def _report(console: Console, game: Game, found: Review) -> None:
    moves = counted(len(game.moves), "move")
    if game.end.is_won and not game.illegal:
        console.print(f"{game.label}: {console.paint('won', 'green')} in {moves}.")
        return
    outcome = game.illegal or f"not won after {moves}, all legal"
    console.section(f"{game.label}: {outcome}.", *position_lines(console, game.end), _outlook(game, found))


def run(arguments: Namespace, console: Console) -> None:
    limits = limits_of(arguments)
    replayed = skipped = 0
    for game in games_of(arguments, console):
        if game.job.entry.moves is None:
            skipped += 1
            continue
        replayed += 1
        found = review(game.positions, limits)
        if game.illegal or not game.end.is_won:
            console.mark(Status.CHECK_FAILED)
        if arguments.json:
            outcome = {"won": game.end.is_won, "illegal": game.illegal, "cards_left": game.end.cards_left}
            outlook = {"verdict": found.verdict.value, "lost_at": found.lost_at, "limit": found.limit}
            console.record(game.fields() | outcome | outlook)
        else:
            _report(console, game, found)
    if skipped and not replayed:
        raise InputError("there are no moves to replay: give --moves, --moves-file, or a list with a column of moves")
    if skipped:
        console.note(f"passed over {counted(skipped, 'game')} without moves")
