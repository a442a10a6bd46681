from solver._limits import LimitName, Limits
from solver.pyramid._search.encoding import Setup

def fewest_declines(
    deal: bytes, setup: Setup, limits: Limits, most: int
) -> tuple[int | None, bytes, LimitName | None]: ...
