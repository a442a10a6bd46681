from collections.abc import Callable

from solver._limits import Limits
from solver.pyramid._search.any_table import TableSetup
from solver.pyramid._search.protocol import Measured

def measure(
    deal: bytes, setup: TableSetup, limits: Limits, most: int, in_full: bool, must_be_exact: Callable[[float], bool]
) -> Measured: ...
