from solver._limits import LimitName, Limits, Report
from solver.pyramid._search.native import Setup

DEBUG_BUILD: bool

class Answer:
    won: bool
    line: bytes
    limit: LimitName | None
    nodes: int

class _Score(Report):
    cards_left: int
    line: bytes

def decide(deals: bytes, setup: Setup, limits: Limits) -> list[Answer]: ...
def fill_columns(deals: bytes, setup: Setup, limits: Limits, winnable: bytearray, cards_left: bytearray) -> None: ...
def best_score(deal: bytes, setup: Setup, limits: Limits) -> _Score: ...
