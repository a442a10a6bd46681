"""The chances in a position: the answer of `solver goldmine`."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from solver._cards import printed_rank
from solver._errors import located
from solver._limits import LimitName, Limits
from solver._text.output import Notes, counted, listed
from solver._text.style import Style
from solver.goldmine._game import Action, Rules
from solver.goldmine._middle.words import ending, player_name, ranking
from solver.goldmine._playouts import DEFAULT_PLAYOUTS, MOST_IN_REACH, Estimate, advise, estimate
from solver.goldmine._position import Position
from solver.goldmine._reading import positions_and_records
from solver.goldmine._search import BestLine, Evaluation, minimax

# With the reader of files, which also gives each saved game's record.
__all__ = ["Answer", "Question", "answer_goldmine", "estimate_lines", "positions_and_records", "under_rules"]
_OUTCOMES = {1.0: "wins", 0.5: "draws", 0.0: "loses"}


class Question(NamedTuple):
    """With the `order` of the flips it is minimax. Otherwise it is exact if that can be had, unless `estimate_only`."""

    order: str | None = None
    estimate_only: bool = False
    playouts: int = DEFAULT_PLAYOUTS
    seed: int = 0
    workers: int = 1
    time_limit: float | None = None
    memory_limit_mb: float | None = None

    def capped(self, position: Position, seconds: float) -> "Question":
        """With a time limit, unless it ends in a moment anyway. One would make it search on, to no purpose."""
        is_usual = self.time_limit is None and self.order is None and self.playouts <= DEFAULT_PLAYOUTS
        if is_usual and len(position.face_down) > MOST_IN_REACH:
            return self
        return self._replace(time_limit=min(seconds, Limits(self.time_limit, None).time_limit))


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


def estimate_lines(style: Style, estimate: Estimate) -> Iterator[str]:
    if estimate.value is None:
        return
    (low, high), player = estimate.interval, player_name(estimate.position.to_move)
    yield (
        f"{style.paint('Estimate', 'yellow')}, not exact: the value to {player} is about "
        f"{estimate.value:.0%} ({low:.0%} to {high:.0%}, from {counted(estimate.playouts, 'playout')})."
    )
    yield from ranking(estimate.position, estimate.action_values, "about ")
    if estimate.best_action and not estimate.too_close_to_call:
        yield f"Why: {estimate.why}"
    if estimate.too_close_to_call:
        yield "Too close to call: these playouts cannot tell the best two choices apart."


class Answer(NamedTuple):
    question: Question
    position: Position
    exact: Evaluation | BestLine | None
    estimate: Estimate | None

    @property
    def limit(self) -> LimitName | None:
        return next((part.limit for part in (self.exact, self.estimate) if part and part.limit), None)

    def to_dict(self) -> dict[str, Any]:
        exact, estimate = (part.to_dict() if part else {} for part in (self.exact, self.estimate))
        return exact | estimate | {"limit": self.limit}

    def _why_not_exact(self, has_searched_on: bool) -> str:
        """It names only a limit that the user set, or can raise to some purpose."""
        question, position, exact, estimate = self
        if self.limit == "time" and question.time_limit is None and has_searched_on:
            return "No exact answer came in the usual time; --time-limit allows longer."
        if self.limit == "time" and question.time_limit is None:
            return f"With {len(position.face_down)} cards face down, there are too many games to work out exactly."
        cut_short = ["exact search"] if exact else []
        if estimate and estimate.limit:
            cut_short.append("playouts")
        return f"The {self.limit} limit ended the {' and the '.join(cut_short)}."

    def lines(self, style: Style, *, has_estimate_above: bool = False) -> Iterator[str]:
        _, position, exact, estimate = self
        player = player_name(position.to_move)
        if position.is_over:
            yield ending(position)
            return
        if self.limit:
            yield self._why_not_exact(has_estimate_above)
        if isinstance(exact, Evaluation) and exact.proven:
            chances = listed([f"wins {exact.win:.1%}", f"draws {exact.draw:.1%}", f"loses {exact.loss:.1%}"])
            yield f"With best play, {player} {chances}: an exact value of {style.paint(f'{exact.value:.1%}', 'bold')}."
            yield from ranking(position, exact.action_values)
            if exact.best_action:
                yield f"Why: {exact.why}"
            yield from _after_flips(exact)
        if isinstance(exact, BestLine) and exact.value is not None:
            yield f"With best play and the flips in that order, {player} {style.paint(_OUTCOMES[exact.value], 'bold')}."
            yield from ranking(position, exact.action_values)
            yield "The line:"
            yield from _line(position, exact.line)
        if has_estimate_above:
            yield "The estimate above stands."
        elif estimate:
            yield from estimate_lines(style, estimate)


def answer_goldmine(position: Position, question: Question, early: Callable[[Estimate], object]) -> Answer:
    """`early` is called with any estimate that comes before a long wait for the exact answer."""
    limits: dict[str, Any] = {"time_limit": question.time_limit, "memory_limit_mb": question.memory_limit_mb}
    sampling: dict[str, Any] = {"playouts": question.playouts, "seed": question.seed}
    if question.order is not None:
        return Answer(question, position, minimax(position, question.order, **limits), None)
    if question.estimate_only:
        return Answer(question, position, None, estimate(position, **sampling, **limits))
    unfinished: list[Evaluation] = []

    def progress(so_far: Evaluation | Estimate) -> None:
        if isinstance(so_far, Evaluation):
            unfinished.append(so_far)
        elif so_far.playouts:
            early(so_far)

    found = advise(position, thorough=True, workers=question.workers, progress=progress, **sampling, **limits)
    if isinstance(found, Evaluation):
        return Answer(question, position, found, None)
    return Answer(question, position, unfinished[-1], found)


def under_rules(position: Position, text: str, notes: Notes) -> Position:
    with located("--rules"):
        rules = Rules.parse(text, position.rules)
        if position.rules.changes.items() - rules.changes.items():
            notes(f"--rules overrides the rules that came with a position ({position.rules})")
        return position.with_rules(rules)
