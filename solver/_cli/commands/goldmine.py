"""Give the chances in a Goldmine position, and rank the choices.

Enter the two holdings with --hands, the flips and choices so far with --play, or the one and then the other.
A position too large to solve within the limits gets an estimate, marked as one, and the exit status 3.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from solver._cli.console import Console, Status
from solver._cli.goldmine_answers import Answer, answer_fields, answer_lines
from solver._cli.options import add_formats, add_limits, default_of, limits_of, reading, source_name
from solver._errors import IllegalMoveError, InputError, located, whole_number
from solver.goldmine import Position, estimate, expectimax, minimax, read_positions

EXAMPLES = (
    'solver goldmine --hands "7 7 7 guard A A 2 2 3 3 4 4 5 5 6 6 8 9 T Q K / 7 veto A 2 3 4 5 6 8 8 9 9 T T Q Q K K"',
    'solver goldmine --play "5 J as guard 7 K 2 7 9 A allow 4 J" --estimate',
    "solver goldmine positions.jsonl --json",
)
_SECONDS_TO_TRY = 60
# With more cards face down than this, an exact answer comes at once or not at all.
_MOST_IN_REACH, _SECONDS_TO_TRY_BEYOND = 24, 1
_FEWEST_THAT_TAKE_LONG = 18


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the position")
    group.add_argument(
        "file", nargs="?", metavar="FILE", help="positions as JSON or as holdings, or - for standard input"
    )
    group.add_argument("--hands", metavar="TEXT", help="two holdings with a / between; the first is about to flip")
    group.add_argument("--play", metavar="TEXT", help="flips and choices, from the opening or from the position given")
    method = parser.add_mutually_exclusive_group()
    method.add_argument("--order", metavar="RANKS", help="the face-down cards in flip order: solve by minimax")
    method.add_argument("--estimate", action="store_true", help="only estimate, which takes about a second")
    playouts = "for an estimate (default: %(default)s)"
    parser.add_argument("--playouts", type=int, default=default_of(estimate, "playouts"), metavar="N", help=playouts)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=playouts)
    add_formats(parser)
    add_limits(parser, f"{_SECONDS_TO_TRY}, or {_SECONDS_TO_TRY_BEYOND} above {_MOST_IN_REACH} face-down cards")


def _positions(arguments: Namespace, console: Console) -> Iterator[Position]:
    if arguments.file is not None and arguments.hands is not None:
        raise InputError("give a file or --hands, not both")
    if arguments.file is not None:
        with reading(arguments.file) as file:
            for found in read_positions(file):
                if isinstance(found, Position):
                    yield found
                else:
                    console.fail(Status.BAD_INPUT, f"{source_name(arguments.file)}: {found}")
    elif arguments.hands is not None:
        with located("--hands"):
            yield Position.parse(arguments.hands)
    elif arguments.play is not None:
        yield Position.start()
    else:
        raise InputError("no position was given: use --hands, --play, a file, or - for standard input")


def _answer(position: Position, arguments: Namespace, console: Console) -> Answer:
    seconds, memory = arguments.time_limit, arguments.memory_limit_mb
    sampling = {"playouts": arguments.playouts, "seed": arguments.seed}
    if arguments.order is not None:
        return Answer(position, minimax(position, arguments.order, time_limit=seconds, memory_limit_mb=memory), None)
    if arguments.estimate:
        return Answer(position, None, estimate(position, **sampling, time_limit=seconds, memory_limit_mb=memory))
    in_reach = len(position.face_down) <= _MOST_IN_REACH
    if seconds is None:
        seconds = _SECONDS_TO_TRY if in_reach else _SECONDS_TO_TRY_BEYOND
        if in_reach and len(position.face_down) >= _FEWEST_THAT_TAKE_LONG:
            console.note("an exact answer with this many cards face down can take a minute; --estimate is quick")
    exact = expectimax(position, time_limit=seconds, memory_limit_mb=memory)
    return Answer(position, exact, None if exact.proven else estimate(position, **sampling))


def run(arguments: Namespace, console: Console) -> None:
    limits_of(arguments)  # only to refuse bad limits before any work
    whole_number(arguments.playouts, "--playouts", 1)
    whole_number(arguments.seed, "--seed", 0)
    for number, given in enumerate(_positions(arguments, console), 1):
        try:
            with located("--play"):
                position = given.play(arguments.play or "")
            answer = _answer(position, arguments, console)
        except (InputError, IllegalMoveError) as error:
            console.fail(Status.BAD_INPUT, f"position {number}: {error}" if arguments.file else error)
            continue
        if answer.limit:
            console.mark(Status.UNDECIDED)
        if arguments.json:
            console.record(answer_fields(answer))
        else:
            console.section(*answer_lines(console, answer))
