"""The boundary with cext/pyramid, the tuned search. A position is one word, so the talon must keep its order."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from solver import _ext
from solver._cards import DECK
from solver._limits import Limits
from solver.pyramid._game.deck import CODES
from solver.pyramid._game.layout import Layout
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.view import View
from solver.pyramid._search.objectives import Objective, for_a_score
from solver.pyramid._search.protocol import Answer, Better, Eased, Measured, Samples, Score, Shuffles

if TYPE_CHECKING:
    from solver._ext.pyramid import Covers, Setup, _Outlooks

_OPTIONS = frozenset(
    {"draw", "passes", "stock_playable", "waste_playable", "goal", "cover_pairs", "opening_draw", "layout"}
)
# As in cext/pyramid/layout.pxd.
MOST_SLOTS = 46
_EVERY_PLACE = 2 ** len(DECK) - 1


@lru_cache
def _covers_of(layout: Layout, cover_pairs: bool) -> "Covers":
    return _ext.pyramid.Covers([sum(1 << cover for cover in covers) for covers in layout.covers], cover_pairs)


def _setup_of(position: Position) -> "Setup":
    gone = sum([1 << position.deal.codes.index(CODES[card]) for card in position.removed])
    return _setup(position.rules, gone, position.waste_size, position.recycles_left)


@lru_cache
def _setup(rules: Rules, gone: int, waste_size: int, recycles: int | None) -> "Setup":
    rules.refuse_options_besides(_OPTIONS, "the tuned search")
    return _ext.pyramid.Setup(
        _covers_of(rules.geometry, rules.cover_pairs),
        rules.draw,
        rules.stock_playable,
        rules.waste_playable,
        rules.cover_pairs,
        rules.needed_bits,
        _EVERY_PLACE - gone,
        waste_size,
        # Each card needs one recycle at the most, so this many are as good as unlimited.
        len(DECK) if recycles is None else min(recycles, len(DECK)),
    )


class BitboardSearch:
    """A Search."""

    def __init__(self, position: Position) -> None:
        self.setup = _setup_of(position)

    @staticmethod
    def serves(rules: Rules, eased: bool) -> bool:
        """Its eased game has no reserve, since it takes all that lies under a card to go with it."""
        has_a_reserve = eased and not rules.needed_places.issuperset(range(rules.geometry.size))
        return rules.keeps_talon_order and rules.geometry.size <= MOST_SLOTS and not has_a_reserve

    def decide(self, deals: bytes, limits: Limits) -> Sequence["Answer"]:
        return _ext.pyramid.decide(deals, self.setup, limits)

    def columns(self, deals: bytes, limits: Limits, with_scores: bool) -> tuple[Sequence[int], Sequence[int]]:
        size = len(deals) // len(DECK) * array("i").itemsize
        winnable, cards_left = bytearray(size), bytearray(size * with_scores)
        _ext.pyramid.fill_columns(deals, self.setup, limits, winnable, cards_left)
        return array("i", winnable), array("i", cards_left)

    def best_score(self, ranks: bytes, limits: Limits) -> Score:
        return _ext.pyramid.best_score(ranks, self.setup, limits)

    def shorter_line(self, position: Position, cards_left: int, known_length: int, limits: Limits) -> Better:
        if not cards_left:
            return _ext.pyramid.shorter_win(position.deal.ranks, self.setup, known_length, limits)
        objective = for_a_score(position, cards_left)
        return self.better_line(position.deal.ranks, objective, objective["target"], known_length, limits)

    def better_line(self, ranks: bytes, objective: Objective, worth: int, length: int, limits: Limits) -> Better:
        return _ext.pyramid.improve(ranks, self.setup, objective, worth, length, limits)

    def measure(
        self, ranks: bytes, limits: Limits, most: int, in_full: bool, must_be_exact: Callable[[float], bool]
    ) -> Measured:
        return _ext.pyramid.measure(ranks, self.setup, limits, most, in_full, must_be_exact)

    def can_all_go(self, ranks: bytes, places: int, node_limit: int, relaxations_won: int, limits: Limits) -> Eased:
        return _ext.pyramid.can_all_go(ranks, self.setup, places, node_limit, relaxations_won, limits)

    def sample(self, ranks: bytes, starts: list[Position], asked: Shuffles, limits: Limits) -> Samples:
        unseen, seed, wanted, most_scored, nodes_a_search, nodes_in_all = asked
        setups = list(map(_setup_of, starts))
        return _ext.pyramid.sample(
            ranks, unseen, setups, seed, wanted, most_scored, nodes_a_search, nodes_in_all, limits
        )

    @staticmethod
    def serves_unseen(view: View) -> bool:
        """Its tables are for one pass through the stock, over the shapes of the standard pyramid."""
        rules = view.rules
        is_one_by_one = rules.has_standard_table and rules.draw == 1 and not view.face_down_places
        return is_one_by_one and view.stand_in.has_dead_waste and rules.goal == "pyramid"

    def outlooks(self, view: View, starts: list[Position], with_scores: bool, limits: Limits) -> "_Outlooks":
        """Exact chances, for the view of this search's position."""
        # Taken out while in use, so that another thread makes its own, and so that a stopped one is dropped.
        tables = view.cache.pop("tables", None) or _ext.pyramid.BlindTables(view.stand_in.deal.ranks, self.setup)
        stock = bytes([card.rank if card else 0 for card in view.stock])
        unseen = bytes([card.rank for card in view.unseen])
        found = tables.outlooks(stock, unseen, list(map(_setup_of, starts)), with_scores, limits)
        if not found["limit"]:
            view.cache["tables"] = tables
        return found
