from collections.abc import Callable

from solver._limits import LimitName, Limits, Report
from solver.pyramid._search.objectives import Objective
from solver.pyramid._search.protocol import Better, Eased, Measured, Samples, Score

def deal_one(number: int, first_twisted: int, decks: bytes) -> bytes: ...
def deal_many(seeds: range | list[int], first_twisted: int, decks: bytes) -> bytes: ...
def first_false_deck(deals: bytes) -> int | None: ...

DEBUG_BUILD: bool

class Answer:
    won: bool
    line: bytes
    limit: LimitName | None
    nodes: int

class Covers:
    def __init__(self, covers: list[int], cover_pairs: bool) -> None: ...

class Setup:
    def __init__(
        self,
        covers: Covers,
        draw: int,
        stock_playable: bool,
        waste_playable: bool,
        cover_pairs: bool,
        needed: int,
        remaining: int,
        cut: int,
        recycles: int,
    ) -> None: ...

def decide(deals: bytes, setup: Setup, limits: Limits) -> list[Answer]: ...
def fill_columns(deals: bytes, setup: Setup, limits: Limits, winnable: bytearray, cards_left: bytearray) -> None: ...
def best_score(deal: bytes, setup: Setup, limits: Limits) -> Score: ...
def shorter_win(deal: bytes, setup: Setup, known_length: int, limits: Limits) -> Better: ...
def improve(
    deal: bytes,
    setup: Setup,
    objective: Objective,
    known_worth: int,
    known_length: int,
    limits: Limits,
) -> Better: ...
def measure(
    deal: bytes, setup: Setup, limits: Limits, most: int, in_full: bool, must_be_exact: Callable[[float], bool]
) -> Measured: ...
def can_all_go(
    deal: bytes, setup: Setup, places: int, node_limit: int, relaxations_won: int, limits: Limits
) -> Eased: ...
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

class _Outlooks(Report):
    wins: list[float]
    scores: list[float]

class BlindTables:
    def __init__(self, deal: bytes, setup: Setup) -> None: ...
    def outlooks(
        self, ranks: bytes, unseen_ranks: bytes, starts: list[Setup], with_scores: bool, limits: Limits
    ) -> _Outlooks: ...
