"""Goldmine answers as text and as records."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from solver._cards import printed_rank
from solver._cli.console import Console
from solver._limits import LimitName
from solver._text.wording import counted, listed
from solver.goldmine import Action, BestLine, Estimate, Evaluation, Position

_OUTCOMES = {1.0: "wins", 0.5: "draws", 0.0: "loses"}


class Answer(NamedTuple):
    position: Position
    exact: Evaluation | BestLine | None
    estimate: Estimate | None

    @property
    def limit(self) -> LimitName | None:
        return next((part.limit for part in (self.exact, self.estimate) if part and part.limit), None)


def answer_fields(answer: Answer) -> dict[str, object]:
    exact, estimate = (part.to_dict() if part else {} for part in (answer.exact, answer.estimate))
    return exact | estimate | {"limit": answer.limit}


def _name(player: int) -> str:
    return f"player {player}"


def _ranks(ranks: tuple[int, ...]) -> str:
    return " ".join(map(printed_rank, ranks)) or "none"


def table_lines(console: Console, position: Position) -> Iterator[str]:
    if position.rules.changes:
        yield f"{console.paint('Rules', 'bold')}: {position.rules}"
    for number, player in enumerate(position.players, 1):
        aside = f"sevens {player.sevens}, guards {player.guards}, vetoes {player.vetoes}"
        yield f"{console.paint(_name(number).capitalize(), 'bold')}: {player.score} points"
        yield f"  set aside: {aside}"
        yield f"  pile:      {_ranks(player.pile)}"
    yield f"{console.paint('Face down', 'bold')}: {counted(len(position.face_down), 'card')}"
    yield f"  {_ranks(position.face_down)}"
    yield ""
    yield f"{position.describe()}."


def _ranking(position: Position, values: Mapping[Action, float], about: str = "") -> Iterator[str]:
    if values:
        yield "Choices, best first, with their values:"
    for number, (action, value) in enumerate(values.items(), 1):
        yield f"{number:>4}. {about}{value:6.1%}  {position.describe(action).capitalize()} ({action})"


def _after_flips(evaluation: Evaluation) -> Iterator[str]:
    if evaluation.after_flip:
        yield "The value after each flip:"
    for flip, after in evaluation.after_flip.items():
        value = after.value or 0.0
        value = value if after.position.to_move == evaluation.position.to_move else 1 - value
        chooser = _name(after.position.to_move)
        advice = f"  then {chooser} should {after.position.describe(after.best_action)}" if after.best_action else ""
        yield f"{printed_rank(flip.rank or 0):>5} {value:6.1%}{advice}"


def _line(position: Position, line: tuple[Action, ...]) -> Iterator[str]:
    for number, action in enumerate(line, 1):
        yield f"{number:>4}. {_name(position.to_move).capitalize()}: {position.describe(action)}"
        position = position.play(action)
    yield _ending(position)


def _ending(position: Position) -> str:
    scores = " to ".join(str(player.score) for player in position.players)
    if position.winner is None:
        return f"It is a draw, {scores}."
    how = "with four sevens" if position.won_outright else "on points"
    return f"{_name(position.winner).capitalize()} wins {how}. The score is {scores}."


def answer_lines(console: Console, answer: Answer, *, has_estimate_above: bool = False) -> Iterator[str]:
    position, exact, estimate = answer
    player = _name(position.to_move)
    if position.is_over:
        yield _ending(position)
        return
    if answer.limit:
        yield f"The {answer.limit} limit ended the {'exact search' if exact else 'playouts'}."
    if isinstance(exact, Evaluation) and exact.proven:
        chances = listed([f"wins {exact.win:.1%}", f"draws {exact.draw:.1%}", f"loses {exact.loss:.1%}"])
        yield f"With best play, {player} {chances}: an exact value of {console.paint(f'{exact.value:.1%}', 'bold')}."
        yield from _ranking(position, exact.action_values)
        yield from _after_flips(exact)
    if isinstance(exact, BestLine) and exact.value is not None:
        yield f"With best play and the flips in that order, {player} {console.paint(_OUTCOMES[exact.value], 'bold')}."
        yield from _ranking(position, exact.action_values)
        yield "The line:"
        yield from _line(position, exact.line)
    if has_estimate_above:
        yield "The estimate above stands."
    elif estimate:
        yield from estimate_lines(console, estimate)


def estimate_lines(console: Console, estimate: Estimate) -> Iterator[str]:
    if estimate.value is None:
        return
    low, high = estimate.interval
    yield (
        f"{console.paint('Estimate', 'yellow')}, not exact: the value to {_name(estimate.position.to_move)} is about "
        f"{estimate.value:.0%} ({low:.0%} to {high:.0%}, from {counted(estimate.playouts, 'playout')})."
    )
    yield from _ranking(estimate.position, estimate.action_values, "about ")
    if estimate.too_close_to_call:
        yield "Too close to call: these playouts cannot tell the best two choices apart."
