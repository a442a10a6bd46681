from solver._limits import Limits, Report
from solver.goldmine._search import Turn

class _Sums(Report):
    playouts: int
    batches: int
    totals: list[float]
    squared_gaps: list[list[float]]

def play_out(
    starts: list[Turn], face_down: bytes, solved: int, total: int, batch_size: int, seed: int, limits: Limits
) -> _Sums: ...
