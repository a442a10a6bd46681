from collections.abc import Callable

from solver._limits import Limits
from solver.pyramid._search.protocol import Measured
from solver.pyramid._search.word import Setup

def measure(
    deal: bytes, setup: Setup, limits: Limits, most: int, in_full: bool, must_be_exact: Callable[[float], bool]
) -> Measured: ...
