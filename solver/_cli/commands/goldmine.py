"""Give the chances in a Goldmine position, and rank the choices.

Enter the two holdings with --hands, the flips and choices so far with --play, or the one and then the other.
A large position gets an estimate first, marked as one. If the limits then end the exact search, the exit status is 3.
"""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator

from solver._cli.console import Console, Status
from solver._cli.goldmine_answers import Answer, answer_fields, answer_lines, estimate_lines, table_lines
from solver._cli.options import add_formats, add_limits, default_of, limits_of, reading, source_name
from solver._errors import IllegalMoveError, InputError, located, whole_number
from solver.goldmine import Estimate, Position, Rules, estimate, expectimax, minimax, read_positions

EXAMPLES = (
    'solver goldmine --hands "7 7 7 guard A A 2 2 3 3 4 4 5 5 6 6 8 9 T Q K / 7 veto A 2 3 4 5 6 8 8 9 9 T T Q Q K K"',
    'solver goldmine --play "5 J as guard 7 K 2 7 9 A allow 4 J" --estimate',
    'solver goldmine --rules "king_cards_act, aside_scores=false" --play "5 A 4 K J" --estimate',
    "solver goldmine positions.jsonl --json",
)
_DEFAULT_OPTIONS = ", ".join(f"{name}={str(value).lower()}" for name, value in Rules().to_dict().items())
_SECONDS_TO_TRY = 60
# With more cards face down than this, an exact answer comes at once or not at all.
_MOST_IN_REACH, _SECONDS_TO_TRY_BEYOND = 24, 1
# A person waits this long for an exact answer before an estimate is begun, and then this long for the estimate.
_SECONDS_AT_FIRST, _SECONDS_TO_ESTIMATE = 0.2, 0.8


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the position")
    group.add_argument(
        "file", nargs="?", metavar="FILE", help="positions as JSON or as holdings, or - for standard input"
    )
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
    method.add_argument("--estimate", action="store_true", help="only estimate, which takes about a second")
    playouts = "for an estimate (default: %(default)s)"
    parser.add_argument("--playouts", type=int, default=default_of(estimate, "playouts"), metavar="N", help=playouts)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=playouts)
    add_formats(parser)
    default_time = f"{_SECONDS_TO_TRY}, or a moment above {_MOST_IN_REACH} face-down cards"
    add_limits(parser, default_time, "limits on all the work for a position")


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


def _exact_or_estimate(position: Position, arguments: Namespace, preview: Callable[[Estimate], None]) -> Answer:
    """All within the time limit, if one is given. An estimate is offered to `preview` before any long wait."""
    began, limit, memory = time.monotonic(), arguments.time_limit, arguments.memory_limit_mb
    in_reach = len(position.face_down) <= _MOST_IN_REACH
    seconds = limit if limit is not None else _SECONDS_TO_TRY if in_reach else _SECONDS_TO_TRY_BEYOND

    def time_left() -> float:
        return max(seconds - (time.monotonic() - began), 0.0)

    def estimated(within: float | None) -> Estimate:
        return estimate(position, playouts=arguments.playouts, seed=arguments.seed, time_limit=within)

    exact = expectimax(position, time_limit=min(_SECONDS_AT_FIRST, seconds / 4), memory_limit_mb=memory)
    if exact.proven:
        return Answer(position, exact, None)
    searches_on = exact.limit == "time" and (in_reach or limit is not None)
    best = estimated(min(_SECONDS_TO_ESTIMATE, time_left() * (0.5 if in_reach else 1.0)))
    if (searches_on or best.limit) and (limit is None or time_left()):
        preview(best)
    if searches_on:
        exact = expectimax(position, time_limit=time_left(), memory_limit_mb=memory)
        if exact.proven:
            return Answer(position, exact, None)
    if best.limit:
        # With no limit given, the final estimate has all its playouts, and so can be repeated.
        best = max(best, estimated(None if limit is None else time_left()), key=lambda each: each.playouts)
    return Answer(position, exact, best)


def _answer(position: Position, arguments: Namespace, preview: Callable[[Estimate], None]) -> Answer:
    limits = {"time_limit": arguments.time_limit, "memory_limit_mb": arguments.memory_limit_mb}
    if arguments.order is not None:
        return Answer(position, minimax(position, arguments.order, **limits), None)
    if arguments.estimate:
        return Answer(position, None, estimate(position, playouts=arguments.playouts, seed=arguments.seed, **limits))
    return _exact_or_estimate(position, arguments, preview)


def _show(position: Position, arguments: Namespace, console: Console) -> None:
    shown: list[Estimate] = []

    def preview(first: Estimate) -> None:
        if not arguments.json and first.playouts:
            shown.append(first)
            console.section(*table_lines(console, position), *estimate_lines(console, first))
            console.print("", "Looking for a better answer; Ctrl-C stops.")

    answer = _answer(position, arguments, preview)
    if answer.limit:
        console.mark(Status.UNDECIDED)
    if arguments.json:
        console.record(answer_fields(answer))
    elif shown:
        console.print(*answer_lines(console, answer, has_estimate_above=answer.estimate in shown))
    else:
        console.section(*table_lines(console, position), *answer_lines(console, answer))


def _under_rules(position: Position, text: str, console: Console) -> Position:
    with located("--rules"):
        rules = Rules.parse(text, position.rules)
        if position.rules.changes.items() - rules.changes.items():
            console.note(f"--rules overrides the rules that came with a position ({position.rules})")
        return position.with_rules(rules)


def run(arguments: Namespace, console: Console) -> None:
    rules = ",".join(arguments.rules)
    # These only refuse bad options before any work.
    limits_of(arguments)
    _under_rules(Position.start(), rules, console)
    whole_number(arguments.playouts, "--playouts", 1)
    whole_number(arguments.seed, "--seed", 0)
    for number, given in enumerate(_positions(arguments, console), 1):
        try:
            position = _under_rules(given, rules, console)
            with located("--play"):
                position = position.play(arguments.play or "")
            _show(position, arguments, console)
        except (InputError, IllegalMoveError) as error:
            console.fail(Status.BAD_INPUT, f"position {number}: {error}" if arguments.file else error)
