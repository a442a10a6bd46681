from collections.abc import Callable

from solver._ext.difficulty import _Measured
from solver._limits import Limits
from solver.pyramid._search.any_table import TableSetup

def measure(
    deal: bytes, setup: TableSetup, limits: Limits, most: int, in_full: bool, must_be_exact: Callable[[float], bool]
) -> _Measured: ...
