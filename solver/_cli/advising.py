"""Advice on a view: its options, and its words."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator

from solver._cards import Card
from solver._cli.console import Console
from solver._cli.deal_options import Job
from solver._cli.options import default_of, limits_of
from solver._cli.playing import under_each_rules
from solver._text.wording import counted
from solver.pyramid import Advice, Move, Outlook, Rules, View, advise


def add_advice_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("advice with unseen cards")
    aims = "to win, or to leave the fewest cards (default: %(default)s)"
    group.add_argument("--aim", choices=("win", "score"), default="win", help=aims)
    samples = "shuffles of the unseen cards, where the advice is not exact (default: %(default)s)"
    group.add_argument("--samples", type=int, default=default_of(advise, "samples"), metavar="N", help=samples)


def advice_on(view: View, arguments: Namespace) -> Advice:
    return advise(view, arguments.aim, samples=arguments.samples, **limits_of(arguments).as_arguments())


def views_in(job: Job, given: str | None, arguments: Namespace, console: Console) -> list[View]:
    entry = job.entry

    def view(rules: Rules) -> View:
        start = entry.view(rules, notes=console.note)
        steps = start.follow((entry.moves or "") if given is None else given, any_suits=entry.suits_filled_in)
        return [start, *(after for _, after in steps)][-1]

    return under_each_rules(job, arguments, console, view)


def _figures(outlook: Outlook, exact: bool) -> str:
    about = "" if exact else "about "
    chance = f"{outlook.win * 100:.3g}%" if exact else f"{outlook.win:.0%}"
    return f"wins {about}{chance}, leaves {about}{outlook.cards_left:.{2 if exact else 1}f} cards"


def _written(move: Move, name: Callable[[Card], str]) -> str:
    return "+".join(map(name, move.cards)) or move.kind


def advice_lines(console: Console, advice: Advice, name: Callable[[Card], str]) -> Iterator[str]:
    view = advice.view
    if view.is_won:
        yield "The game is won."
        return
    if view.to_reveal:
        yield f"The top card of the {view.to_reveal} must be seen first: put it in the table in place of its ??."
    elif advice.best is None:
        yield f"No move can improve on {counted(view.cards_left, 'card')} left."
    else:
        yield f"Hint: {console.paint(_written(advice.best, name), 'bold')}. {view.describe(advice.best, name)}."
    if view.to_reveal and advice.outlook:
        yield f"From here, the best play {_figures(advice.outlook, advice.exact)}."
    for move, outlook in advice.moves.items() if advice.best else ():
        # Without suits, several moves may be written alike.
        is_clear = [_written(other, name) for other in advice.moves].count(_written(move, name)) == 1
        yield f"  {_written(move, name) if is_clear else view.describe(move, name)}: {_figures(outlook, advice.exact)}"
    if advice.limit:
        yield f"The {advice.limit} limit ended the search, so this is only the best advice so far."
    if advice.outlook and not advice.exact:
        samples = counted(advice.samples, "sample")
        yield f"From {samples} solved with every card known, which overstates the chance to win."
