from solver._limits import Limits
from solver.pyramid._search.protocol import Samples
from solver.pyramid._search.word import Setup

def sample(
    deal: bytes,
    unseen_places: int,
    starts: list[Setup],
    seed: int,
    wanted: bytes,
    most_scored: int,
    most_nodes: int,
    allowance: int,
    limits: Limits,
) -> Samples: ...
