"""Give the chances in a Goldmine position, and rank the choices.

Enter the two holdings with --hands, the flips and choices so far with --play, or the one and then the other.
A large position gets an estimate, marked as one. Where no exact answer follows, the exit status is 3.
--interactive follows a game at a real table, and --against-computer deals one.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from solver._cards import printed_rank
from solver._cli.console import Console, Status
from solver._cli.goldmine_flags import add_arguments, check_flags
from solver._cli.goldmine_game import GoldmineDialogue, history_from
from solver._cli.goldmine_words import ending, player_name, ranking, table_lines
from solver._cli.output import Writer
from solver._cli.request import Request, reading, source_name
from solver._errors import IllegalMoveError, InputError, located
from solver._limits import LimitName
from solver._text.output import counted, listed
from solver.goldmine import (
    Action,
    BestLine,
    Estimate,
    Evaluation,
    Position,
    Rules,
    advise,
    estimate,
    minimax,
)
from solver.goldmine._reading import positions_and_records

__all__ = ["EXAMPLES", "add_arguments", "run"]
EXAMPLES = (
    'solver goldmine --hands "7 7 7 guard A A 2 2 3 3 4 4 5 5 6 6 8 9 T Q K / 7 veto A 2 3 4 5 6 8 8 9 9 T T Q Q K K"',
    'solver goldmine --play "5 J as guard 7 K 2 7 9 A allow 4 J" --estimate',
    'solver goldmine --rules "king_cards_act, aside_scores=false" --play "5 A 4 K J" --estimate',
    "solver goldmine positions.jsonl --json",
    "solver goldmine --against-computer --seed 7",
)
_OUTCOMES = {1.0: "wins", 0.5: "draws", 0.0: "loses"}


class Answer(NamedTuple):
    position: Position
    exact: Evaluation | BestLine | None
    estimate: Estimate | None

    @property
    def limit(self) -> LimitName | None:
        return next((part.limit for part in (self.exact, self.estimate) if part and part.limit), None)


def _answer_fields(answer: Answer) -> dict[str, object]:
    exact, estimate = (part.to_dict() if part else {} for part in (answer.exact, answer.estimate))
    return exact | estimate | {"limit": answer.limit}


def _after_flips(evaluation: Evaluation) -> Iterator[str]:
    if evaluation.after_flip:
        yield "The value after each flip:"
    for flip, after in evaluation.after_flip.items():
        value = after.value or 0.0
        value = value if after.position.to_move == evaluation.position.to_move else 1 - value
        chooser = player_name(after.position.to_move)
        advice = f"  then {chooser} should {after.position.describe(after.best_action)}" if after.best_action else ""
        yield f"{printed_rank(flip.rank or 0):>5} {value:6.1%}{advice}"


def _line(position: Position, line: tuple[Action, ...]) -> Iterator[str]:
    for number, action in enumerate(line, 1):
        yield f"{number:>4}. {player_name(position.to_move).capitalize()}: {position.describe(action)}"
        position = position.play(action)
    yield ending(position)


def _why_not_exact(answer: Answer, request: Request, has_searched_on: bool) -> str:
    """It names only a limit that the user set, or can raise to some purpose."""
    position, exact, estimate = answer
    if answer.limit == "time" and request.time_limit is None and has_searched_on:
        return "No exact answer came in the usual time; --time-limit allows longer."
    if answer.limit == "time" and request.time_limit is None:
        return f"With {len(position.face_down)} cards face down, there are too many games to work out exactly."
    cut_short = ["exact search"] if exact else []
    if estimate and estimate.limit:
        cut_short.append("playouts")
    return f"The {answer.limit} limit ended the {' and the '.join(cut_short)}."


def _answer_lines(
    console: Console, answer: Answer, request: Request, *, has_estimate_above: bool = False
) -> Iterator[str]:
    position, exact, estimate = answer
    player = player_name(position.to_move)
    if position.is_over:
        yield ending(position)
        return
    if answer.limit:
        yield _why_not_exact(answer, request, has_estimate_above)
    if isinstance(exact, Evaluation) and exact.proven:
        chances = listed([f"wins {exact.win:.1%}", f"draws {exact.draw:.1%}", f"loses {exact.loss:.1%}"])
        yield f"With best play, {player} {chances}: an exact value of {console.paint(f'{exact.value:.1%}', 'bold')}."
        yield from ranking(position, exact.action_values)
        yield from _after_flips(exact)
    if isinstance(exact, BestLine) and exact.value is not None:
        yield f"With best play and the flips in that order, {player} {console.paint(_OUTCOMES[exact.value], 'bold')}."
        yield from ranking(position, exact.action_values)
        yield "The line:"
        yield from _line(position, exact.line)
    if has_estimate_above:
        yield "The estimate above stands."
    elif estimate:
        yield from _estimate_lines(console, estimate)


def _estimate_lines(console: Console, estimate: Estimate) -> Iterator[str]:
    if estimate.value is None:
        return
    (low, high), player = estimate.interval, player_name(estimate.position.to_move)
    yield (
        f"{console.paint('Estimate', 'yellow')}, not exact: the value to {player} is about "
        f"{estimate.value:.0%} ({low:.0%} to {high:.0%}, from {counted(estimate.playouts, 'playout')})."
    )
    yield from ranking(estimate.position, estimate.action_values, "about ")
    if estimate.too_close_to_call:
        yield "Too close to call: these playouts cannot tell the best two choices apart."


def _show(position: Position, request: Request, console: Console) -> None:
    limits = {"time_limit": request.time_limit, "memory_limit_mb": request.memory_limit_mb}
    sampling = {"playouts": request.playouts, "seed": request.seed or 0}
    unfinished: list[Evaluation] = []
    shown: list[Estimate] = []

    def progress(so_far: Evaluation | Estimate) -> None:
        if isinstance(so_far, Evaluation):
            unfinished.append(so_far)
        elif not request.json and so_far.playouts:
            shown.append(so_far)
            console.section(*table_lines(console, position), *_estimate_lines(console, so_far))
            console.print("", "Looking for a better answer; Ctrl-C stops.")

    if request.order is not None:
        answer = Answer(position, minimax(position, request.order, **limits), None)
    elif request.estimate:
        answer = Answer(position, None, estimate(position, **sampling, **limits))
    else:
        found = advise(position, thorough=True, workers=request.workers, progress=progress, **sampling, **limits)
        answer = (
            Answer(position, found, None) if isinstance(found, Evaluation) else Answer(position, unfinished[-1], found)
        )
    if answer.limit:
        console.mark(Status.UNDECIDED)
    if request.json:
        Writer("json", console).record(_answer_fields(answer))
    elif shown:
        console.print(*_answer_lines(console, answer, request, has_estimate_above=answer.estimate in shown))
    else:
        console.section(*table_lines(console, position), *_answer_lines(console, answer, request))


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


def _under_rules(position: Position, text: str, console: Console) -> Position:
    with located("--rules"):
        rules = Rules.parse(text, position.rules)
        if position.rules.changes.items() - rules.changes.items():
            console.note(f"--rules overrides the rules that came with a position ({position.rules})")
        return position.with_rules(rules)


def _converse(request: Request, console: Console) -> None:
    given = list(_positions(request, console))
    if console.status is Status.BAD_INPUT:
        return
    if len(given) != 1:
        raise InputError(f"a game begins from one position, and {request.file} has {len(given)}")
    ((position, fields),) = given
    history = history_from(_under_rules(position, request.rules, console), fields, request, console)
    GoldmineDialogue(history, request, console).run()


def run(request: Request, console: Console) -> None:
    check_flags(request)
    if request.is_a_game:
        _converse(request, console)
        return
    for number, (given, _) in enumerate(_positions(request, console), 1):
        try:
            position = _under_rules(given, request.rules, console)
            with located("--play"):
                position = position.play(request.play or "")
            _show(position, request, console)
        except (InputError, IllegalMoveError) as error:
            console.fail(Status.BAD_INPUT, f"position {number}: {error}" if request.file else error)
