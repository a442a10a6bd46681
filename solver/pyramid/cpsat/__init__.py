"""A second opinion: decides a deal with an OR-Tools CP-SAT model that shares nothing with the search."""

from collections.abc import Iterable
from types import ModuleType

from solver._cards import Card
from solver._errors import InputError, NotInstalledError
from solver._limits import Limits
from solver._seeds import Seed
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.result import Result

__all__ = ["can_all_go", "fewest_left", "solve"]


def _load() -> ModuleType:
    try:
        from solver.pyramid.cpsat import _run
    except ImportError as error:
        if not isinstance(error, ModuleNotFoundError) or (error.name or "").partition(".")[0] != "ortools":
            raise NotInstalledError(f"the CP-SAT model cannot be loaded: {error}") from error
        raise NotInstalledError(
            "the CP-SAT model needs OR-Tools, which is not installed: run `pip install ortools`. The extra `cpsat` "
            "leaves it out on Python 3.15 and later, and on Windows on Arm, where it has had no wheel: if pip finds "
            "none, use an earlier Python"
        ) from error
    return _run


def solve(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Result:
    """Decide a deal or a position with the model alone. Past a limit the verdict is UNKNOWN.

    It takes any layout and the cell. It raises InputError for several wastes, and NotInstalledError without OR-Tools.
    """
    start, limits = as_position(deal, rules), Limits(time_limit, memory_limit_mb)
    result: Result = _load().decide(start, limits.started())
    return result


def fewest_left(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Result:
    """The best score, as `cards_left`, with moves that reach it. Past a limit, the best so far.

    It raises NotInstalledError without OR-Tools.
    """
    start, limits = as_position(deal, rules), Limits(time_limit, memory_limit_mb)
    result: Result = _load().best_score(start, limits.started())
    return result


def can_all_go(
    deal: Deal | Seed | Position,
    rules: Rules | str | None,
    cards: Iterable[Card],
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> bool:
    """Whether these cards can all go if each other that the goal needs may go alone. For a true Reason they cannot.

    It raises LimitError past a limit, and NotInstalledError without OR-Tools.
    """
    start, limits, must_go = as_position(deal, rules), Limits(time_limit, memory_limit_mb), set(cards)
    needed = {start.deal.cards[place] for place in start.rules.needed_places} - start.removed
    if strangers := must_go - needed:
        raise InputError(f"{next(iter(strangers))} is not a card that the goal still needs")
    return bool(_load().can_all_go(start, must_go, limits.started()))
