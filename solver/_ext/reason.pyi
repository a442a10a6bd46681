from solver._limits import Limits, Report
from solver.pyramid._search.native import Setup

class _Shrunk(Report):
    places: list[int]
    minimal: bool
    drawing_matters: bool | None

def shrink(deal: bytes, setup: Setup, places: int, allowance: int, limits: Limits) -> _Shrunk: ...

class _Checked(Report):
    is_lost: bool

def is_lost(deal: bytes, setup: Setup, places: int, limits: Limits) -> _Checked: ...
def drawing_matters(deal: bytes, setup: Setup, places: int, allowance: int, limits: Limits) -> bool | None: ...
