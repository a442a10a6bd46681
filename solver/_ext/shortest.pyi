from solver._limits import LimitName, Limits
from solver.pyramid._search.encoding import Setup

def shorten(deal: bytes, setup: Setup, limits: Limits, known_length: int) -> tuple[bytes | None, LimitName | None]: ...
