from solver._limits import Limits
from solver.pyramid._search.protocol import Eased
from solver.pyramid._search.word import Setup

def can_all_go(deal: bytes, setup: Setup, places: int, fuel: int, sketches_won: int, limits: Limits) -> Eased: ...
