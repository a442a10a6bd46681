from collections.abc import Callable
from fractions import Fraction

from solver._limits import Limits, Report
from solver.pyramid._search.native import Setup

class _Measured(Report):
    declines: int | None
    needs_a_decline: bool
    leeway: float | Fraction | None
    line: bytes

def measure(
    deal: bytes, setup: Setup, limits: Limits, most: int, in_full: bool, must_be_exact: Callable[[float], bool]
) -> _Measured: ...
