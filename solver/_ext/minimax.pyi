from solver._limits import LimitName, Limits
from solver.goldmine._search.encoding import Turn

def outcome(position: Turn, order: bytes, limits: Limits) -> tuple[int, LimitName | None]: ...
