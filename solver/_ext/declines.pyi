from solver._limits import Limits, Report
from solver.pyramid._search.encoding import Setup

class _Declines(Report):
    declines: int | None
    line: bytes

def fewest_declines(deal: bytes, setup: Setup, limits: Limits, most: int) -> _Declines: ...
