from collections.abc import Callable
from fractions import Fraction

from solver._limits import Limits, Report
from solver.pyramid._search.encoding import Setup

class _Odds(Report):
    odds: float | Fraction

def casual_odds(deal: bytes, setup: Setup, limits: Limits, must_be_exact: Callable[[float], bool]) -> _Odds: ...
