from solver._limits import Limits, Report
from solver.pyramid._search.word import Setup

class _Outlooks(Report):
    wins: list[float]
    scores: list[float]

class BlindTables:
    def __init__(self, deal: bytes, setup: Setup) -> None: ...
    def outlooks(
        self, ranks: bytes, unseen_ranks: bytes, starts: list[Setup], with_scores: bool, limits: Limits
    ) -> _Outlooks: ...
