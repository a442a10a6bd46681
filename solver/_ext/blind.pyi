from solver._limits import LimitName, Limits
from solver.pyramid._search.encoding import Setup

def blind_odds(deal: bytes, setup: Setup, limits: Limits) -> tuple[float, LimitName | None]: ...
