from solver._limits import LimitName, Limits
from solver.goldmine._search.encoding import Turn

def chances(
    positions: list[Turn], face_down: int, limits: Limits
) -> tuple[list[tuple[float, float]], LimitName | None]: ...
