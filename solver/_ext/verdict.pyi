from typing import TypedDict

from solver._limits import LimitName, Limits, Report
from solver.pyramid._search.native import Setup

DEBUG_BUILD: bool

class Answer:
    won: bool
    line: bytes
    limit: LimitName | None
    nodes: int

class _Tally(TypedDict):
    winnable: int
    undecided: list[int]

class _Score(Report):
    cards_left: int
    line: bytes

def decide(deals: bytes, setup: Setup, limits: Limits) -> list[Answer]: ...
def tally(deals: bytes, setup: Setup, limits: Limits) -> _Tally: ...
def best_score(deal: bytes, setup: Setup, limits: Limits) -> _Score: ...
