from collections.abc import Callable

from solver._limits import Limits, Report
from solver.goldmine._search import Chances, Turn

class _Found(Report):
    chances: list[Chances]

class Question:
    def __init__(self, positions: list[Turn], face_down: int, workers: int, limits: Limits) -> None: ...
    def chances(
        self, on_each_worker: Callable[[Callable[[int, int], None], int], None], node_limit: int | None
    ) -> _Found: ...

class _Outcome(Report):
    outcome: int

def outcome(position: Turn, order: bytes, limits: Limits) -> _Outcome: ...

class _Sums(Report):
    playouts: int
    batches: int
    totals: list[float]
    squared_gaps: list[list[float]]

def play_out(
    starts: list[Turn], face_down: bytes, solved: int, total: int, batch_size: int, seed: int, limits: Limits
) -> _Sums: ...
