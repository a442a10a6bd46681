"""Advise move by move in a real game, asking for each card as it is turned.

Type the pyramid, row by row from the apex, or name a file with the table or a saved game. Ranks alone are enough.
With --seed or --level the program holds the cards.
Enter makes the advised moves, and "help" lists what else can be typed.
"""

from argparse import ArgumentParser

from solver._cli import flags
from solver._cli.console import Console
from solver._cli.hint import add_advice_options
from solver._cli.jobs import entries_in, with_count
from solver._cli.pyramid_game import SECONDS_TO_ADVISE, PyramidDialogue
from solver._cli.request import Request, Source
from solver._errors import InputError, located
from solver.pyramid import Entry, Game, read_deal

EXAMPLES = (
    "solver play --rules microsoft",
    "solver play --rules draw-three --seed 2 --hints ask",
    "solver play --rules microsoft --level easy --hints ask",
    "solver play game.json",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a pyramid, or a table or a saved game to resume from")
    parser.add_argument("--deal", action="append", default=[], metavar="TEXT", help="the same as text")
    seed = "play this deal, of which only what a player would see is shown"
    parser.add_argument("--seed", action="append", default=[], metavar="N", help=seed)
    parser.add_argument("--level", help=f"play a fresh deal: {flags.LEVEL_NAMES}; or winnable, for any but the last")
    parser.add_argument("--moves", metavar="TEXT", help="with --seed: the moves played so far")
    flags.add_orders(parser)
    flags.add_rules(parser, "basic")
    flags.add_hints(parser)
    add_advice_options(parser)
    flags.add_limits(parser, str(SECONDS_TO_ADVISE), "limits on each piece of advice")
    parser.set_defaults(time_limit=SECONDS_TO_ADVISE)


def _entry_in(path: str, source: Source, console: Console) -> Entry:
    entries, several = with_count(entries_in(path, source, console))
    entry = next(entries, None)
    if entry and entry.error and not entry.is_table:
        raise InputError(f"{path}: {entry.error}")
    if several or entry is None:
        raise InputError(f"play takes one table, and {path} has {'more' if several else 'none'}")
    return entry


def run(request: Request, console: Console) -> None:
    source = request.source._replace(files=() if request.file in (None, "-") else (request.file,))
    if len(source.seeds + source.typed) + (request.file is not None) + (request.level is not None) > 1:
        raise InputError("give only one of a file, --deal, --seed and --level")
    if source.moves is not None and not source.seeds:
        raise InputError("--moves goes with --seed: in a real game, each card must be typed as it shows")
    entry, place = None, request.file if source.files else "--deal"
    if source.files:
        entry = _entry_in(request.file, source, console)
    elif source.typed:
        with located(place):
            entry = read_deal(source.typed[0], **source.orders)
    rules = source.rules.only("play", entry)
    dialogue = PyramidDialogue(rules, request, console)
    if entry:
        with located(place):
            dialogue.begin(entry)
    elif source.seeds:
        dialogue.game = game = Game.dealt(source.seeds[0], rules)
        with located("--moves"):
            for move in game.moves_in(source.moves or ""):
                game.play(move)
    elif request.level is not None:
        dialogue.game = game = Game.of_level(request.level, rules)
        console.print(f"Seed {game.deal and game.deal.seed}: {request.level.strip().lower()} under {rules.label}.")
    dialogue.run()
