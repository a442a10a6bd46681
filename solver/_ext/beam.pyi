from solver._limits import Limits
from solver.pyramid._search.objectives import Objective
from solver.pyramid._search.protocol import Better
from solver.pyramid._search.word import Setup

def improve(
    deal: bytes,
    setup: Setup,
    objective: Objective,
    has_few_shapes: bool,
    known_worth: int,
    known_length: int,
    limits: Limits,
) -> Better: ...
