"""The flags of `solver goldmine`, and which of them go together."""

from argparse import ArgumentParser

from solver._cli import flags
from solver._cli.request import Request
from solver._errors import InputError, located, whole_number
from solver.goldmine import Rules, estimate
from solver.goldmine._middle.history import STRONGEST

_DEFAULT_OPTIONS = ", ".join(f"{name}={str(value).lower()}" for name, value in Rules().to_dict().items())


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the position")
    group.add_argument(
        "file", nargs="?", metavar="FILE", help="positions as JSON or as holdings, or - for standard input"
    )
    flags.add_encoding(group)
    group.add_argument("--hands", metavar="TEXT", help="two holdings with a / between; the first is about to flip")
    group.add_argument("--play", metavar="TEXT", help="flips and choices, from the opening or from the position given")
    group.add_argument(
        "--rules",
        action="append",
        default=[],
        metavar="TEXT",
        help=f"the table's rules, as NAME or NAME=false with commas between (default: {_DEFAULT_OPTIONS})",
    )
    method = parser.add_mutually_exclusive_group()
    method.add_argument("--order", metavar="RANKS", help="the face-down cards in flip order: solve by minimax")
    method.add_argument("--estimate", action="store_true", help="only estimate, which takes a moment")
    method.add_argument("--interactive", action="store_true", help="follow a real game, with advice at each choice")
    parser.add_argument("--against-computer", action="store_true", help="play as player 1, with the cards of --seed")
    strength = "the computer's: 1 chooses at random, 2 thinks a little, and 3, the default, plays as the advice does"
    parser.add_argument("--strength", type=int, choices=range(1, STRONGEST + 1), help=strength)
    flags.add_hints(parser)
    playouts = "for an estimate (default: %(default)s)"
    parser.add_argument(
        "--playouts", type=int, default=flags.default_of(estimate, "playouts"), metavar="N", help=playouts
    )
    seed = "for an estimate (default: 0), or for the deal against the computer (default: any)"
    parser.add_argument("--seed", type=int, metavar="N", help=seed)
    flags.add_workers(parser, 1)
    flags.add_formats(parser)
    default_time = "60, or a moment where an exact answer is out of reach"
    flags.add_limits(parser, default_time, "limits on all the work for a position")


def check_flags(request: Request) -> None:
    request.rules = ",".join(request.rules)
    request.is_a_game = request.interactive or request.against_computer
    with located("--rules"):
        Rules.parse(request.rules)
    whole_number(request.playouts, "--playouts", 1)
    whole_number(request.seed or 0, "--seed", 0)
    if request.file is not None and request.hands is not None:
        raise InputError("give a file or --hands, not both")
    if request.is_a_game and (others := flags.given(request, "json", "estimate", "order")):
        raise InputError(f"{others[0]} is for one answer, and does not go with a game")
    if not request.is_a_game and (others := flags.given(request, "strength", "hints")):
        raise InputError(f"{others[0]} is for a game: add --against-computer")
    if request.is_a_game and request.file == "-":
        raise InputError("a game takes its steps from standard input, so give its position in a file or with --hands")
