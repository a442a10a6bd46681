from solver._limits import Limits, Report
from solver.pyramid._search.any_table import TableSetup

class _Games(Report):
    games: int
    wins: int
    cards_left: int
    line: bytes

def play_games(
    deal: bytes,
    setup: TableSetup,
    unseen_places: int,
    all_habits: bytes,
    futures: int,
    first_seed: int,
    games: int,
    limits: Limits,
    recorded: bool = False,
) -> _Games: ...
