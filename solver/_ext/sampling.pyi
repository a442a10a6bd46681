from typing import TypedDict

from solver._limits import Limits, Report
from solver.pyramid._search.native import Setup

class _Tally(TypedDict):
    wins: bytes
    scored: int
    cards_left: int

class _Samples(Report):
    samples: int
    tallies: list[_Tally]

def sample(
    deal: bytes, unseen_places: int, starts: list[Setup], seed: int, wanted: bytes, most_scored: int, limits: Limits
) -> _Samples: ...
