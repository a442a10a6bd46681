"""Any question, about many deals at once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from solver._errors import InputError, SolverError
from solver._parallel import map_in_batches, worker_count
from solver._text.wording import quoted
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules, as_rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Answer = TypeVar("_Answer")
# These searches take up to milliseconds each, so larger batches would leave a worker idle at the end.
_LARGEST_BATCH = 32


def _ask_each(
    question: Callable[..., _Answer], rules: Rules | None, options: dict[str, Any], batch: list[Deal | Position]
) -> list[_Answer | SolverError]:
    answers: list[_Answer | SolverError] = []
    try:
        answers.extend(question(deal, rules, **options) for deal in batch)
    except SolverError as error:  # the deals before it still deserve their answers
        answers.append(error)
    return answers


def ask_many(
    question: Callable[..., _Answer],
    deals: Iterable[Deal | Position],
    rules: Rules | str | None = None,
    workers: int | None = None,
    executor: "Executor | None" = None,
    **options: Any,
) -> Iterator[_Answer]:
    """`question(deal, rules, **options)` for each deal, in order: `grade`, `fewest_left`, `shortest_win` or the like.

    It runs on `workers` threads (by default one for each core), or on `executor`, in which case `workers` should say
    how many that has. It reads only a bounded way ahead, so `deals` may be endless.
    """
    if not callable(question):
        raise InputError(f"the question must be a function such as grade, not {quoted(question)}")
    work = partial(_ask_each, question, None if rules is None else as_rules(rules), options)
    answers = map_in_batches(work, deals, _LARGEST_BATCH, worker_count(workers), executor)

    def stream() -> Iterator[_Answer]:
        with closing(answers):
            for answer in answers:
                if isinstance(answer, SolverError):
                    raise answer
                yield answer

    return stream()
