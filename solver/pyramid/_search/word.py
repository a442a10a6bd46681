"""The boundary with cext/pyramid, the tuned search. A position is one word, so the talon must keep its order."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TypedDict

from solver import _ext
from solver._cards import DECK
from solver._limits import Limits
from solver.pyramid._game.deck import CODES
from solver.pyramid._game.layout import Layout
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.protocol import Answer

if TYPE_CHECKING:
    from solver.pyramid._search.objectives import Objective
    from solver.pyramid._search.protocol import Better, Eased, Measured, Samples, Score

_OPTIONS = frozenset(
    {"draw", "passes", "stock_playable", "waste_playable", "goal", "cover_pairs", "opening_draw", "layout"}
)
# As in cext/pyramid/layout.pxd.
_MOST_SLOTS = 46
_EVERY_PLACE = 2 ** len(DECK) - 1
# The beam has a better bound if it can go through every shape of the pyramids first.
_FEW_SHAPES = 20_000


class Setup(TypedDict):
    """All of a position but its ranks: the struct of that name in cext/pyramid/board.pxd."""

    draw: int
    stock_playable: bool
    waste_playable: bool
    cover_pairs: bool
    layout: bytes
    needed: int
    remaining: int
    cut: int
    recycles: int


@lru_cache
def _tables_of(layout: Layout, cover_pairs: bool) -> bytes:
    return _ext.verdict.layout_tables([sum(1 << cover for cover in covers) for covers in layout.covers], cover_pairs)


def setup_of(position: Position) -> Setup:
    rules, recycles = position.rules, position.recycles_left
    rules._refuse_options_besides(_OPTIONS, "the tuned search")
    return {
        "draw": rules.draw,
        "stock_playable": rules.stock_playable,
        "waste_playable": rules.waste_playable,
        "cover_pairs": rules.cover_pairs,
        "layout": _tables_of(rules._layout, rules.cover_pairs),
        "needed": rules._needed_bits,
        "remaining": _EVERY_PLACE - sum([1 << position.deal._codes.index(CODES[card]) for card in position.removed]),
        "cut": position.waste_size,
        # Each card needs one recycle at the most, so this many are as good as unlimited.
        "recycles": len(DECK) if recycles is None else min(recycles, len(DECK)),
    }


class WordSearch:
    """A Search."""

    def __init__(self, position: Position) -> None:
        self.setup, self._rules = setup_of(position), position.rules

    @staticmethod
    def serves(rules: Rules, eased: bool) -> bool:
        """Its eased game has no reserve, since it takes all that lies under a card to go with it."""
        has_a_reserve = eased and not rules._needed.issuperset(range(rules._layout.size))
        return rules._keeps_the_talon_in_order and rules._layout.size <= _MOST_SLOTS and not has_a_reserve

    def decide(self, deals: bytes, limits: Limits) -> Sequence[Answer]:
        return _ext.verdict.decide(deals, self.setup, limits)

    def columns(self, deals: bytes, limits: Limits, with_scores: bool) -> tuple[Sequence[int], Sequence[int]]:
        from array import array  # only bulk work needs it

        size = len(deals) // len(DECK) * array("i").itemsize
        winnable, cards_left = bytearray(size), bytearray(size * with_scores)
        _ext.verdict.fill_columns(deals, self.setup, limits, winnable, cards_left)
        return array("i", winnable), array("i", cards_left)

    def best_score(self, ranks: bytes, limits: Limits) -> "Score":
        return _ext.verdict.best_score(ranks, self.setup, limits)

    def shorter_line(self, position: Position, cards_left: int, known_length: int, limits: Limits) -> "Better":
        from solver.pyramid._search.objectives import for_a_score, for_a_win  # a verdict needs neither

        objective = for_a_score(position, cards_left) if cards_left else for_a_win(position)
        return self.better_line(position.deal._ranks, objective, objective["target"], known_length, limits)

    def better_line(self, ranks: bytes, objective: "Objective", worth: int, length: int, limits: Limits) -> "Better":
        has_few = self._rules._layout.total_shapes(self._rules._needed) <= _FEW_SHAPES
        return _ext.beam.improve(ranks, self.setup, objective, has_few, worth, length, limits)

    def measure(
        self, ranks: bytes, limits: Limits, most: int, in_full: bool, must_be_exact: Callable[[float], bool]
    ) -> "Measured":
        return _ext.difficulty.measure(ranks, self.setup, limits, most, in_full, must_be_exact)

    def can_all_go(self, ranks: bytes, places: int, fuel: int, sketches_won: int, limits: Limits) -> "Eased":
        return _ext.reason.can_all_go(ranks, self.setup, places, fuel, sketches_won, limits)

    def sample(
        self,
        ranks: bytes,
        unseen: int,
        starts: list[Position],
        seed: int,
        wanted: bytes,
        most_scored: int,
        work: tuple[int, int],
        limits: Limits,
    ) -> "Samples":
        return _ext.sampling.sample(
            ranks, unseen, list(map(setup_of, starts)), seed, wanted, most_scored, *work, limits
        )
