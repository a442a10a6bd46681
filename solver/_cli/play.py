"""Advise move by move in a real game, asking for each card as it is turned.

Type the pyramid, row by row from the apex, or name a file with the table or a saved game. Ranks alone are enough.
With --seed the program holds the cards. Enter makes the advised moves, and "help" lists what else can be typed.
"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from solver._cli.console import Console
from solver._cli.hint import add_advice_options
from solver._cli.jobs import entries_in, with_count
from solver._cli.options import Source, add_hints, add_limits, add_orders, add_rules, source_of
from solver._cli.pyramid_game import SECONDS_TO_ADVISE, PyramidDialogue, Request
from solver._errors import InputError, located, whole_number
from solver._limits import Limits
from solver.pyramid import Entry, read_deal, read_seed
from solver.pyramid._reading.history import SAVED_KEYS, dealt

EXAMPLES = (
    "solver play --rules microsoft",
    "solver play --rules draw-three --seed 2 --hints ask",
    "solver play game.json",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a pyramid, or a table or a saved game to resume from")
    parser.add_argument("--deal", metavar="TEXT", help="the same as text")
    parser.add_argument("--seed", metavar="N", help="play this deal, of which only what a player would see is shown")
    parser.add_argument("--moves", metavar="TEXT", help="with --seed: the moves played so far")
    face_down = "a covered card is unseen until it is open (default: only for --seed under pysol-thirteen)"
    parser.add_argument("--face-down", action=BooleanOptionalAction, help=face_down)
    add_orders(parser)
    add_rules(parser, "basic")
    add_hints(parser)
    add_advice_options(parser)
    add_limits(parser, str(SECONDS_TO_ADVISE), "limits on each piece of advice")


def request_of(arguments: Namespace, console: Console) -> Request:
    source, file = source_of(arguments)._replace(keep=SAVED_KEYS), arguments.file
    if [file, arguments.deal, arguments.seed].count(None) < 2:
        raise InputError("give only one of a file, --deal and --seed")
    if arguments.moves is not None and arguments.seed is None:
        raise InputError("--moves goes with --seed: in a real game, each card must be typed as it shows")
    source = source._replace(
        files=() if file in (None, "-") else (file,),
        typed=() if arguments.deal is None else (arguments.deal,),
        seeds=() if arguments.seed is None else (read_seed(arguments.seed, notes=console.note),),
    )
    limits = Limits(
        SECONDS_TO_ADVISE if arguments.time_limit is None else arguments.time_limit, arguments.memory_limit_mb
    )
    advice = arguments.aim, whole_number(arguments.samples, "--samples", 1)
    return Request(source, source.rules.only("play"), arguments.face_down, *advice, limits, arguments.hints == "ask")


def _entry_in(path: str, source: Source, console: Console) -> Entry:
    entries, several = with_count(entries_in(path, source, console))
    entry = next(entries, None)
    if entry and entry.error and not entry.is_table:
        raise InputError(f"{path}: {entry.error}")
    if several or entry is None:
        raise InputError(f"play takes one table, and {path} has {'more' if several else 'none'}")
    return entry


def run(request: Request, console: Console) -> None:
    dialogue, source, rules = PyramidDialogue(request, console), request.source, request.rules
    for seed in source.seeds:
        face_down = rules.name == "pysol-thirteen" if request.face_down is None else request.face_down
        dialogue.game = game = dealt(seed, rules, face_down)
        with located("--moves"):
            for move in game.moves_in(source.moves or ""):
                game.add([move])
    for text in source.typed:
        with located("--deal"):
            dialogue.begin(read_deal(text, **source.orders))
    for path in source.files:
        entry = _entry_in(path, source, console)
        with located(path):
            dialogue.begin(entry)
    dialogue.run()
