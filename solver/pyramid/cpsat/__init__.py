"""A second opinion: decides a deal with an OR-Tools CP-SAT model that shares nothing with the search."""

from collections.abc import Callable

from solver._errors import NotInstalledError
from solver._limits import Limits
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.result import Result

__all__ = ["solve"]


def _load() -> Callable[[Position, Limits], Result]:
    try:
        from solver.pyramid.cpsat._run import decide
    except ImportError as error:
        if not isinstance(error, ModuleNotFoundError) or (error.name or "").partition(".")[0] != "ortools":
            raise NotInstalledError(f"the CP-SAT model cannot be loaded: {error}") from error
        raise NotInstalledError(
            "the CP-SAT model needs OR-Tools: run `pip install ortools`, or `pip install -e '.[cpsat]'` in the checkout"
        ) from error
    return decide


def solve(
    deal: Deal | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Result:
    """Decide a deal or a position with the model alone. Past a limit the verdict is UNKNOWN. It needs OR-Tools."""
    start, limits = as_position(deal, rules), Limits(time_limit, memory_limit_mb)
    return _load()(start, limits.started())
