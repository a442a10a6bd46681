from collections.abc import Callable
from fractions import Fraction

from solver._limits import LimitName, Limits
from solver.pyramid._search.encoding import Setup

def casual_odds(
    deal: bytes, setup: Setup, limits: Limits, must_be_exact: Callable[[float], bool]
) -> tuple[float | Fraction, LimitName | None]: ...
