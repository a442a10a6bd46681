from solver._limits import Limits, Report
from solver.pyramid._search.encoding import Setup

class _Shorter(Report):
    line: bytes | None

def shorten(deal: bytes, setup: Setup, limits: Limits, known_length: int) -> _Shorter: ...
