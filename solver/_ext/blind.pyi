from solver._limits import Limits, Report
from solver.pyramid._search.encoding import Setup

class _Odds(Report):
    odds: float

def blind_odds(deal: bytes, setup: Setup, limits: Limits) -> _Odds: ...
