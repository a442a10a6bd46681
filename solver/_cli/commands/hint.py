"""Give the move to play now. Following hints reaches the win, or else the best score.

Where the stock has unseen cards, written ??, it gives the outlook of each move for a player who cannot see them.
"""

from argparse import ArgumentParser, Namespace

from solver._cli.advising import add_advice_options, advice_lines, advice_on, views_in
from solver._cli.console import Console, Status
from solver._cli.deal_options import Job, add_deals, jobs_of
from solver._cli.drawing import titled_table
from solver._cli.options import add_formats, add_limits, limits_of
from solver._cli.playing import Game, add_moves, games_in, given_moves
from solver._cli.pysol import pysol_advice
from solver._text.wording import counted
from solver.pyramid import Move, Result, View, hinted_line

EXAMPLES = (
    "solver hint --seed 99",
    'solver hint --seed 99 --rules basic --moves "8c+5c draw"',
    "solver hint table.txt --rules draw-three",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    add_moves(parser, "the moves played so far")
    add_advice_options(parser)
    add_formats(parser)
    add_limits(parser)


def _advice(console: Console, move: Move | None, best: Result) -> str:
    left = f"{counted(best.cards_left, 'card')} left"
    if not best.proven:
        outlook = f"The {best.limit} limit ended the search; the best line so far, not proven best, ends with {left}."
    elif move is None:
        outlook = f"No move can improve on {left}." if best.cards_left else "The game is won."
    else:
        outlook = f"The game cannot be won; the best score is {left}." if best.cards_left else "The game can be won."
    if move is None:
        return outlook
    return f"Hint: {console.paint(str(move), 'bold')}. {best.position.describe([move], console.card)[0]}. {outlook}"


def _hint_on_a_view(job: Job, view: View, arguments: Namespace, console: Console) -> None:
    advice = advice_on(view, arguments)
    if advice.limit:
        console.mark(Status.UNDECIDED)
    if arguments.json:
        console.record(job.named(advice.to_dict()))
    else:
        table = titled_table(console, f"{job.label}, {view.rules}", view)
        console.section(*table, *advice_lines(console, advice, console.card))


def _hint(game: Game, arguments: Namespace, console: Console) -> None:
    best = hinted_line(game.end, **limits_of(arguments).as_arguments())
    move = best.moves[0] if best.moves else None
    if not best.proven:
        console.mark(Status.UNDECIDED)
    if arguments.json:
        advice = {"hint": move and str(move), "verdict": best.verdict.value, "best_score": best.cards_left}
        console.record(game.fields() | advice | {"limit": best.limit})
    else:
        sentence = _advice(console, move, best) + pysol_advice(game.end, console)
        console.section(*titled_table(console, game.title, game.end), sentence)


def run(arguments: Namespace, console: Console) -> None:
    given = given_moves(arguments)
    for job in jobs_of(arguments, console):
        if job.entry.has_unseen_cards:
            for view in views_in(job, given, arguments, console):
                _hint_on_a_view(job, view, arguments, console)
        else:
            for game in games_in(job, given, arguments, console, listed=True):
                _hint(game, arguments, console)
