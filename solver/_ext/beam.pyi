from solver._limits import Limits, Report
from solver.pyramid._search.native import Objective, Setup

class _Better(Report):
    line: bytes | None

def improve(
    deal: bytes,
    setup: Setup,
    objective: Objective,
    known_worth: int,
    known_length: int,
    limits: Limits,
    node_limit: int | None = None,
) -> _Better: ...
