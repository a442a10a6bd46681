"""Give the move to play now. Following hints reaches the win, or else the best score."""

from argparse import ArgumentParser, Namespace
from itertools import chain

from solver._cli.console import Console, Status
from solver._cli.deal_options import add_deals
from solver._cli.drawing import table_text
from solver._cli.options import add_formats, add_limits, limits_of
from solver._cli.playing import add_moves, games_of
from solver._cli.pysol import pysol_advice
from solver._text.wording import counted
from solver.pyramid import Move, Result, hinted_line

EXAMPLES = ("solver hint --seed 99", 'solver hint --seed 99 --rules basic --moves "8c+5c draw"')


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    add_moves(parser, "the moves played so far")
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


def run(arguments: Namespace, console: Console) -> None:
    limits = limits_of(arguments)
    for game in chain.from_iterable(games_of(arguments, console, listed=True)):
        best = hinted_line(game.end, **limits.as_arguments())
        move = best.moves[0] if best.moves else None
        if not best.proven:
            console.mark(Status.UNDECIDED)
        if arguments.json:
            advice = {"hint": move and str(move), "verdict": best.verdict.value, "best_score": best.cards_left}
            console.record(game.fields() | advice | {"limit": best.limit})
        else:
            title = console.paint(game.title, "bold")
            console.section(
                title, table_text(console, game.end), _advice(console, move, best) + pysol_advice(game.end, console)
            )
