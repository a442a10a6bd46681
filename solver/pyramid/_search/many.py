"""Any question, about many deals at once."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from solver._errors import InputError
from solver._text.output import quoted
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._game.view import View
from solver.pyramid._search.batches import Batch, for_each_batch

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Answer = TypeVar("_Answer")
# These searches take up to milliseconds each, so larger batches would leave a worker idle at the end.
_LARGEST_BATCH = 32


def _ask_each(
    question: Callable[..., _Answer], rules: list[Rules | None], options: dict[str, Any], batch: Batch
) -> tuple[list[_Answer], Exception | None]:
    answers: list[_Answer] = []
    try:
        answers.extend(question(deal, *rules, **options) for deal in batch.deals())
    except Exception as error:  # the deals before it still deserve their answers
        return answers, error
    return answers, None


def _dealt_if_a_seed(item: Any) -> Any:
    return as_deal(item) if hasattr(item, "__index__") else item


def _rules_to_pass(question: Callable[..., object], rules: Rules | None, options: dict[str, Any]) -> list[Rules | None]:
    """Empty for a question that takes none: `advise` has those of its view, and `blind_odds` is for `basic`."""
    try:
        signature = inspect.signature(question)
    except ValueError:  # a built-in function may have none to check
        return [rules]
    name = getattr(question, "__name__", "the question")
    positional = [each for each in signature.parameters.values() if each.kind < each.KEYWORD_ONLY]
    takes_any = any(each.kind is each.VAR_POSITIONAL for each in positional)
    takes_rules = takes_any or any(
        each.default in (each.empty, None) or "rules" in each.name for each in positional[1:2]
    )
    if not takes_rules and rules is not None and not (name == "blind_odds" and rules == Rules()):
        raise InputError(f"{name} takes no rules, so it cannot be asked under {rules.label}")
    passed = [rules] if takes_rules else []
    try:
        signature.bind(None, *passed, **options)
    except TypeError as error:
        raise InputError(f"{name} cannot be asked about a deal with these options: {error}") from None
    return passed


def ask_many(
    question: Callable[..., _Answer],
    deals: Iterable[Deal | Position | View | int],
    rules: Rules | str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> Iterator[_Answer]:
    """`question(deal, rules, **options)` for each deal or seed, in order: `grade`, `fewest_left` or the like.

    `advise` takes views, and no rules.

    It runs on `workers` threads (by default one for each core), or on `executor`, in which case `workers` should say
    how many that has. It reads only a bounded way ahead, so `deals` may be endless. If the question raises, the answers
    before it are yielded first.
    """
    if not callable(question):
        raise InputError(f"the question must be a function such as grade, not {quoted(question)}")
    passed = _rules_to_pass(question, None if rules is None else as_rules(rules), options)
    work = partial(_ask_each, question, passed, options)
    batches = for_each_batch(work, deals, _LARGEST_BATCH, workers, executor, _dealt_if_a_seed)

    def stream() -> Iterator[_Answer]:
        with closing(batches):
            for answers, error in batches:
                yield from answers
                if error:
                    raise error

    return stream()
