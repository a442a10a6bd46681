"""Give the move to play now. Following hints reaches the win, or else the best score.

Where some cards are unseen, written ??, it gives the outlook of each move for a player who cannot see them.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator

from solver._cards import Card
from solver._cli import flags
from solver._cli.console import Console, Status
from solver._cli.jobs import Game, Job, games_in, jobs_of, views_in
from solver._cli.output import Writer, pysol_advice, titled_table
from solver._cli.request import Request
from solver._text.output import counted
from solver.pyramid import Advice, Deal, Move, Outlook, Result, View, advise, hinted_line
from solver.pyramid._packs.answers import advice_record, hint_record

EXAMPLES = (
    "solver hint --seed 99",
    'solver hint --seed 99 --rules basic --moves "8c+5c draw"',
    "solver hint table.txt --rules draw-three",
    'solver hint --seed 99 --rules microsoft --moves "draw x2" --as-seen',
)
_ALL_KNOWN = "This hint is made with every card known. For one from only the cards that were seen, add --as-seen."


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


def _figures(outlook: Outlook, advice: Advice) -> str:
    about = "" if advice.exact else "about "
    chance = f"{outlook.win * 100:.3g}%" if advice.exact else f"{outlook.win:.0%}"
    leaves = f"leaves {about}{outlook.cards_left:.{2 if advice.exact else 1}f} cards"
    return leaves if advice.lost else f"wins {about}{chance}, {leaves}"


def outlook_lines(advice: Advice, name: Callable[[Card], str]) -> Iterator[str]:
    for move, outlook in advice.moves.items() if advice.best else ():
        # Without suits, several moves may be written alike.
        is_clear = [other.to_text(name) for other in advice.moves].count(move.to_text(name)) == 1
        yield f"  {move.to_text(name) if is_clear else advice.view.describe(move, name)}: {_figures(outlook, advice)}"


def loss_line(advice: Advice, name: Callable[[Card], str]) -> str:
    return f"The cards seen prove that this game cannot be won: {advice.describe_loss(name)}."


def _advice_lines(console: Console, advice: Advice) -> Iterator[str]:
    view, name = advice.view, console.card
    if view.to_reveal:
        yield f"{advice.why.removesuffix('.')}: put it in the table in place of its ??."
    elif advice.best:
        yield f"Hint: {console.paint(advice.best.to_text(name), 'bold')}. {view.describe(advice.best, name)}."
    if not view.to_reveal:
        yield advice.describe(name)
    elif advice.outlook:
        yield f"From here, the best play {_figures(advice.outlook, advice)}."
    yield from outlook_lines(advice, name)
    if advice.lost:
        yield loss_line(advice, name)
    if advice.limit:
        yield f"The {advice.limit} limit ended the search, so this is only the best advice so far."
    if advice.interval and not advice.exact:
        yield f"These estimate what following the advice achieves, from {counted(advice.samples, 'sample')}."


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


def _hint_on_a_view(job: Job, view: View, request: Request, console: Console, deal: Deal | None = None) -> None:
    advice = advise(view, request.aim, samples=request.samples, **request.limits.as_arguments())
    if advice.limit:
        console.mark(Status.UNDECIDED)
    if request.form == "json":
        Writer("json", console).record(job.named(advice_record(advice, deal) if deal else advice.to_dict()))
    else:
        table = titled_table(console, f"{job.label}, {view.rules.label}", view)
        console.section(*table, *_advice_lines(console, advice))


def _hint(game: Game, request: Request, console: Console) -> None:
    best = hinted_line(game.end, **request.limits.as_arguments())
    move = best.moves[0] if best.moves else None
    if not best.proven:
        console.mark(Status.UNDECIDED)
    if request.form == "json":
        Writer("json", console).record(game.job.named(hint_record(game.start, game.moves, best)))
    else:
        sentence = _advice(console, move, best) + pysol_advice(game.end, console)
        known = [] if game.end.is_won else [_ALL_KNOWN]
        console.section(*titled_table(console, game.title, game.end), *known, sentence)


def _hint_as_seen(game: Game, request: Request, console: Console) -> None:
    if not game.start.is_start:
        cause = "a table does not say which cards were seen: give the deal and its moves, or write ?? for the unseen"
        console.fail(Status.BAD_INPUT, f"{game.job.label}: {cause}")
        return
    deal = game.start.deal
    view = View.start(deal, game.start.rules)
    for move in game.moves:
        view = view.play(move).reveal_from(deal)
    _hint_on_a_view(game.job, view, request, console, deal)


def run(request: Request, console: Console) -> None:
    for job in jobs_of(request.source, console):
        if job.entry.has_unseen_cards:
            for view in views_in(job, request.source, console):
                _hint_on_a_view(job, view, request, console)
        else:
            for game in games_in(job, request.source, console, listed=True):
                (_hint_as_seen if request.as_seen else _hint)(game, request, console)
