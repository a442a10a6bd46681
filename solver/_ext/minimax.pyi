from solver._limits import Limits, Report
from solver.goldmine._search import Turn

class _Found(Report):
    outcome: int

def outcome(position: Turn, order: bytes, limits: Limits) -> _Found: ...
