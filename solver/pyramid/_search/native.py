"""What crosses the boundary with the compiled searches: positions, objectives and lines of play."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol, TypedDict, TypeVar

from solver import _ext
from solver._cards import DECK, KING, RANKS
from solver._limits import LimitName, Limits
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.deck import CODES
from solver.pyramid._game.layout import PAIR_SUM, POINTS_PER_REMOVAL, ROW_BONUSES, ROWS
from solver.pyramid._game.moves import DRAW, RECYCLE, Move, hold, removal
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.any_table import AnyTableSearch

if TYPE_CHECKING:
    from solver._ext.beam import _Better
    from solver._ext.difficulty import _Measured
    from solver._ext.sampling import _Samples
    from solver._ext.verdict import _Score

# So that the tests can hold each search to the other.
_ALWAYS_ANY_TABLE = "SOLVER_ANY_TABLE" in os.environ
_EVERY_PLACE = 2 ** len(DECK) - 1
# The numbers after the last place stand for these moves: see cext/pyramid/line.pxd.
_TALON_MOVES = dict(enumerate((DRAW, RECYCLE), len(DECK)))
# The next number stands beside a card that is held: see cext/any_table/game.pxd.
_HOLD = len(DECK) + len(_TALON_MOVES)
# Each card needs one recycle at the most, so the searches take this many as unlimited.
_PLENTY_OF_RECYCLES = len(DECK)
_AFTER_THE_PLACES = bytes(range(len(DECK), 256))
_Value = TypeVar("_Value")
_ANY_DEAL = Deal(DECK)


class Setup(TypedDict):
    """All of a position but its ranks: the struct of that name in cext/pyramid/board.pxd."""

    draw: int
    stock_playable: bool
    waste_playable: bool
    cover_pairs: bool
    needed: int
    remaining: int
    cut: int
    recycles: int


def setup_of(position: Position) -> Setup:
    rules, recycles = position.rules, position.recycles_left
    return {
        "draw": rules.draw,
        "stock_playable": rules.stock_playable,
        "waste_playable": rules.waste_playable,
        "cover_pairs": rules.cover_pairs,
        "needed": 2 ** len(rules._needed) - 1,
        "remaining": _EVERY_PLACE - sum([1 << position.deal._codes.index(CODES[card]) for card in position.removed]),
        "cut": position.waste_size,
        "recycles": _PLENTY_OF_RECYCLES if recycles is None else min(recycles, _PLENTY_OF_RECYCLES),
    }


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


class StandardSearch:
    """The tuned searches, for the standard table. It has all of a position but the ranks, which each method takes."""

    def __init__(self, position: Position) -> None:
        self.setup = setup_of(position)

    def decide(self, deals: bytes, limits: Limits) -> Sequence[Answer]:
        """An Answer for each 52 ranks of `deals`."""
        return _ext.verdict.decide(deals, self.setup, limits)

    def columns(self, deals: bytes, limits: Limits, with_scores: bool) -> tuple[Sequence[int], Sequence[int]]:
        """For each deal, 1 if it is winnable or else 0; and on request its best score. A limit leaves -1."""
        from array import array  # only bulk work needs it

        size = len(deals) // len(DECK) * array("i").itemsize
        winnable, cards_left = bytearray(size), bytearray(size * with_scores)
        _ext.verdict.fill_columns(deals, self.setup, limits, winnable, cards_left)
        return array("i", winnable), array("i", cards_left)

    def best_score(self, ranks: bytes, limits: Limits) -> "_Score":
        return _ext.verdict.best_score(ranks, self.setup, limits)

    def shorter_line(
        self, position: Position, cards_left: int, known_length: int, limits: Limits, node_limit: int | None
    ) -> "_Better":
        objective = for_a_score(position, cards_left) if cards_left else for_a_win(position)
        ranks = position.deal._ranks
        return _ext.beam.improve(ranks, self.setup, objective, objective["target"], known_length, limits, node_limit)

    def measure(
        self, ranks: bytes, limits: Limits, most: int, in_full: bool, must_be_exact: Callable[[float], bool]
    ) -> "_Measured":
        return _ext.difficulty.measure(ranks, self.setup, limits, most, in_full, must_be_exact)

    @staticmethod
    def sample(
        ranks: bytes, unseen: int, starts: list[Position], seed: int, wanted: bytes, most_scored: int, limits: Limits
    ) -> "_Samples":
        return _ext.sampling.sample(ranks, unseen, list(map(setup_of, starts)), seed, wanted, most_scored, limits)


Search = StandardSearch | AnyTableSearch


def search_for(position: Position) -> Search:
    return (
        StandardSearch(position) if position.rules._is_standard and not _ALWAYS_ANY_TABLE else AnyTableSearch(position)
    )


@lru_cache
def opening_search(rules: Rules) -> Search:
    """For the start of a game, whose setup is the same for every deal."""
    return search_for(Position.start(_ANY_DEAL, rules))


class _Made(dict[int, _Value]):
    """Makes the value for the two codes of a move when it is first asked for."""

    def __init__(self, make: Callable[[Move], _Value]) -> None:
        self._make = make

    def __missing__(self, both: int) -> _Value:
        codes = set(divmod(both, 256))
        cards = [DECK[code] for code in sorted(codes) if code < len(DECK)]
        self[both] = self._make(
            hold(*cards) if _HOLD in codes else removal(*cards) if cards else _TALON_MOVES[max(codes)]
        )
        return self[both]

    def of(self, deal: Deal, line: bytes) -> Iterator[_Value]:
        return map(self.__getitem__, memoryview(line.translate(deal._codes + _AFTER_THE_PLACES)).cast("H"))


_MOVES, _TEXTS = _Made(lambda move: move), _Made(str)


def decode_moves(deal: Deal, line: bytes) -> tuple[Move, ...]:
    return tuple(_MOVES.of(deal, line)) if line else ()


def move_texts(deal: Deal, line: bytes) -> list[str]:
    return list(_TEXTS.of(deal, line)) if line else []


def count_moves(line: bytes) -> int:
    return len(line) // 2


# Worth is counted in halves, so that each card of a pair can carry half of what the removal is worth.
HALVES = 2
# More than all else together, so that any win outranks any other line.
WORTH_OF_A_WIN = 4000
NO_TARGET = 2 * WORTH_OF_A_WIN


class Objective(TypedDict):
    """The struct of that name in cext/pyramid/bounds.pxd."""

    in_pyramid: list[int]
    in_talon: list[int]
    bonuses: list[int]
    target: int
    clears: bool
    apex_stays: bool


def _per_removal(worth: int, ranks: Collection[int] = RANKS) -> Objective:
    """A worth for each removal that takes one of the ranks."""
    worths = [0, *(worth * (HALVES if rank == KING else 1) * (rank in ranks) for rank in RANKS)]
    return Objective(
        in_pyramid=worths, in_talon=worths, bonuses=[0] * len(ROWS), target=NO_TARGET, clears=False, apex_stays=False
    )


def for_points() -> Objective:
    return _per_removal(POINTS_PER_REMOVAL) | {"bonuses": [HALVES * bonus for bonus in ROW_BONUSES]}


def for_a_rank(rank: int) -> Objective:
    return _per_removal(1, {rank, PAIR_SUM - rank})


def for_a_score(position: Position, cards_left: int) -> Objective:
    each = [0, *[1] * len(RANKS)]
    in_talon = each if position.rules.goal == "all" else [0] * len(each)
    target = position.cards_left - cards_left
    return _per_removal(0) | {"in_pyramid": each, "in_talon": in_talon, "target": target}


def with_a_win(objective: Objective) -> Objective:
    """For rules whose goal is the pyramid."""
    bonuses = [objective["bonuses"][0] + WORTH_OF_A_WIN, *objective["bonuses"][1:]]
    return objective | {"bonuses": bonuses, "target": objective["target"] + WORTH_OF_A_WIN, "clears": True}


def for_a_win(position: Position) -> Objective:
    if position.rules.goal == "pyramid":
        return with_a_win(_per_removal(0) | {"target": 0})
    objective = _per_removal(1)
    cards = (card for card in position.deal.cards if card not in position.removed)
    return objective | {"target": sum(objective["in_pyramid"][card.rank] for card in cards), "clears": True}
