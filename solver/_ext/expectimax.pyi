from solver._limits import Limits, Report
from solver.goldmine._search import Chances, Turn

class _Found(Report):
    chances: list[Chances]

def chances(positions: list[Turn], face_down: int, limits: Limits) -> _Found: ...
