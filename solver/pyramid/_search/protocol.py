"""What every compiled search offers, and the form of its answers."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol, TypedDict

from solver._limits import LimitName, Limits, Report
from solver.pyramid._game.position import Position
from solver.pyramid._search.objectives import Objective


class Answer(Protocol):
    """Whether a deal is `won`, with the `line` if so. Only without a `limit` is the other case a proof."""

    @property
    def won(self) -> bool: ...
    @property
    def line(self) -> bytes: ...
    @property
    def limit(self) -> LimitName | None: ...
    @property
    def nodes(self) -> int: ...


class Score(Report):
    cards_left: int
    line: bytes


class Better(Report):
    """None if no line beats the known one."""

    line: bytes | None


class Measured(Report):
    declines: int | None
    needs_a_decline: bool
    leeway: float | Fraction | None
    line: bytes


class Eased(Report):
    """None if the node limit was reached. `relaxations_won` spares the next try some work."""

    can_go: bool | None
    relaxations_won: int


class Tally(TypedDict):
    wins: bytes
    scored: int
    cards_left: int


class Samples(Report):
    samples: int
    tallies: list[Tally]


class Shuffles(NamedTuple):
    """`unseen` has a bit for each place that is shuffled, and `wanted` a byte for each shuffle: 0 to pass it over."""

    unseen: int
    seed: int
    wanted: bytes
    # How many of the lost ones get a best score.
    most_scored: int
    nodes_a_search: int
    nodes_in_all: int


class Search(Protocol):
    """It has all of a position but the ranks, which each method takes. After a limit, a line is the best so far."""

    def decide(self, deals: bytes, limits: Limits) -> Sequence[Answer]:
        """An Answer for each 52 ranks of `deals`."""

    def columns(self, deals: bytes, limits: Limits, with_scores: bool) -> tuple[Sequence[int], Sequence[int]]:
        """For each deal, 1 if it is winnable or else 0; and on request its best score. A limit leaves -1."""

    def best_score(self, ranks: bytes, limits: Limits) -> "Score": ...

    def shorter_line(self, position: Position, cards_left: int, known_length: int, limits: Limits) -> "Better": ...

    def better_line(self, ranks: bytes, objective: Objective, worth: int, length: int, limits: Limits) -> "Better":
        """One with more than the known `worth`, up to the target, or as much in fewer moves than its `length`."""

    def measure(
        self, ranks: bytes, limits: Limits, most: int, in_full: bool, must_be_exact: Callable[[float], bool]
    ) -> "Measured":
        """The fewest declines of a winnable deal, if at most `most`. See cext/pyramid/grading.pxd."""

    def can_all_go(self, ranks: bytes, places: int, node_limit: int, relaxations_won: int, limits: Limits) -> "Eased":
        """Whether the cards at the `places`, a bit for each, can all go in the eased game."""

    def sample(self, ranks: bytes, starts: list[Position], asked: Shuffles, limits: Limits) -> "Samples":
        """How each of the `starts` fares over the same shuffles. See cext/pyramid/sampling.pxi."""
