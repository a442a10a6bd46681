"""Give the chances in a Goldmine position, and rank the choices.

Enter the two holdings with --hands, the flips and choices so far with --play, or the one and then the other.
A large position gets an estimate, marked as one. Where no exact answer follows, the exit status is 3.
--interactive follows a game at a real table, and --against-computer deals one.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from solver._cli.console import Console, Status
from solver._cli.goldmine_flags import add_arguments, check_flags
from solver._cli.goldmine_game import GoldmineDialogue, game_from
from solver._cli.output import Writer
from solver._cli.request import Request, reading, source_name
from solver._errors import IllegalMoveError, InputError, located
from solver.goldmine import (
    Estimate,
    Position,
)
from solver.goldmine._middle.answers import (
    Question,
    answer_goldmine,
    estimate_lines,
    positions_and_records,
    under_rules,
)
from solver.goldmine._middle.words import table_lines

__all__ = ["EXAMPLES", "add_arguments", "run"]
EXAMPLES = (
    'solver goldmine --hands "7 7 7 guard A A 2 2 3 3 4 4 5 5 6 6 8 9 T Q K / 7 veto A 2 3 4 5 6 8 8 9 9 T T Q Q K K"',
    'solver goldmine --play "5 J as guard 7 K 2 7 9 A allow 4 J" --estimate',
    'solver goldmine --rules "king_cards_act, aside_scores=false" --play "5 A 4 K J" --estimate',
    "solver goldmine positions.jsonl --json",
    "solver goldmine --against-computer --seed 7",
)


def _show(position: Position, request: Request, console: Console) -> None:
    shown: list[Estimate] = []

    def show_early(estimate: Estimate) -> None:
        if not request.json:
            shown.append(estimate)
            console.section(*table_lines(console, position), *estimate_lines(console, estimate))
            console.print("", "Looking for a better answer; Ctrl-C stops.")

    work = request.playouts, request.seed or 0, request.workers, request.time_limit, request.memory_limit_mb
    answer = answer_goldmine(position, Question(request.order, request.estimate, *work), show_early)
    if answer.limit:
        console.mark(Status.UNDECIDED)
    if request.json:
        Writer("json", console).record(answer.to_dict())
    elif shown:
        console.print(*answer.lines(console, has_estimate_above=answer.estimate in shown))
    else:
        console.section(*table_lines(console, position), *answer.lines(console))


def _positions(request: Request, console: Console) -> Iterator[tuple[Position, Mapping[str, Any]]]:
    """Each with the fields of its record, if it has one."""
    if request.file is not None:
        with reading(request.file) as file:
            for found, fields in positions_and_records(file, request.encoding):
                if isinstance(found, Position):
                    yield found, fields
                else:
                    console.fail(Status.BAD_INPUT, f"{source_name(request.file)}: {found}")
    elif request.hands is not None:
        with located("--hands"):
            yield Position.parse(request.hands), {}
    elif request.play is not None or request.is_a_game:
        yield Position.start(), {}
    else:
        raise InputError("no position was given: use --hands, --play, a file, or - for standard input")


def _converse(request: Request, console: Console) -> None:
    given = list(_positions(request, console))
    if console.status is Status.BAD_INPUT:
        return
    if len(given) != 1:
        raise InputError(f"a game begins from one position, and {request.file} has {len(given)}")
    ((position, fields),) = given
    game = game_from(under_rules(position, request.rules, console.note), fields, request, console)
    GoldmineDialogue(game, request, console).run()


def run(request: Request, console: Console) -> None:
    check_flags(request)
    if request.is_a_game:
        _converse(request, console)
        return
    for number, (given, _) in enumerate(_positions(request, console), 1):
        try:
            position = under_rules(given, request.rules, console.note)
            with located("--play"):
                position = position.play(request.play or "")
            _show(position, request, console)
        except (InputError, IllegalMoveError) as error:
            console.fail(Status.BAD_INPUT, f"position {number}: {error}" if request.file else error)
