from solver._limits import LimitName, Limits
from solver.pyramid._search.protocol import Score
from solver.pyramid._search.word import Setup

DEBUG_BUILD: bool

class Answer:
    won: bool
    line: bytes
    limit: LimitName | None
    nodes: int

def layout_tables(covers: list[int], cover_pairs: bool) -> bytes: ...
def decide(deals: bytes, setup: Setup, limits: Limits) -> list[Answer]: ...
def fill_columns(deals: bytes, setup: Setup, limits: Limits, winnable: bytearray, cards_left: bytearray) -> None: ...
def best_score(deal: bytes, setup: Setup, limits: Limits) -> Score: ...
