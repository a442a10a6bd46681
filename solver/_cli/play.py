"""Advise move by move in a real game, asking for each card as it is turned.

Type the pyramid, row by row from the apex, or name a file with the table or a saved game. Ranks alone are enough.
With --seed the program holds the cards. Enter makes the advised moves, and "help" lists what else can be typed.
"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from solver._cli.console import Console
from solver._cli.hint import add_advice_options
from solver._cli.jobs import entries_in, with_count
from solver._cli.options import add_limits, add_orders, add_rules, chosen_rules, limits_of, orders_of, source_name
from solver._cli.pyramid_game import SECONDS_TO_ADVISE, PyramidDialogue
from solver._errors import InputError, located, whole_number
from solver.pyramid import Entry, Rules, read_deal, read_seed
from solver.pyramid._reading.history import SAVED_KEYS, dealt

EXAMPLES = ("solver play --rules microsoft", "solver play --rules draw-three --seed 2", "solver play game.json")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a pyramid, or a table or a saved game to resume from")
    parser.add_argument("--deal", metavar="TEXT", help="the same as text")
    parser.add_argument("--seed", metavar="N", help="play this deal, of which only what a player would see is shown")
    parser.add_argument("--moves", metavar="TEXT", help="with --seed: the moves played so far")
    face_down = "a covered card is unseen until it is open (default: only for --seed under pysol-thirteen)"
    parser.add_argument("--face-down", action=BooleanOptionalAction, help=face_down)
    add_orders(parser)
    add_rules(parser, "basic")
    add_advice_options(parser)
    add_limits(parser, str(SECONDS_TO_ADVISE), "limits on each piece of advice")


def _given_entry(arguments: Namespace, console: Console) -> Entry | None:
    if arguments.deal is not None:
        with located("--deal"):
            return read_deal(arguments.deal, **orders_of(arguments))
    if arguments.file in (None, "-"):
        return None
    entries, several = with_count(entries_in(arguments.file, arguments, console, SAVED_KEYS))
    entry = next(entries, None)
    if entry and entry.error and not entry.is_table:
        raise InputError(f"{source_name(arguments.file)}: {entry.error}")
    if several or entry is None:
        raise InputError(f"play takes one table, and {arguments.file} has {'more' if several else 'none'}")
    return entry


def run(arguments: Namespace, console: Console) -> None:
    limits_of(arguments)  # only to refuse bad limits before any typing
    rules, *others = chosen_rules(arguments, Rules.named("basic"))
    if others:
        raise InputError("play takes one set of --rules")
    if [arguments.file, arguments.deal, arguments.seed].count(None) < 2:
        raise InputError("give only one of a file, --deal and --seed")
    if arguments.moves is not None and arguments.seed is None:
        raise InputError("--moves goes with --seed: in a real game, each card must be typed as it shows")
    whole_number(arguments.samples, "--samples", 1)
    dialogue = PyramidDialogue(rules, arguments, console)
    if arguments.seed is not None:
        face_down = rules.name == "pysol-thirteen" if arguments.face_down is None else arguments.face_down
        dialogue.game = game = dealt(read_seed(arguments.seed, notes=console.note), rules, face_down)
        with located("--moves"):
            for move in game.moves_in(arguments.moves or ""):
                game.add([move])
    elif entry := _given_entry(arguments, console):
        with located(arguments.file or "--deal"):
            dialogue.begin(entry)
    dialogue.run()
