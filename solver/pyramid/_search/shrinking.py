"""A minimal reason for a loss: drops each card in turn while the eased game stays lost.

It goes through the cards several times, with a higher node limit each time, so that cheap proofs shrink the reason
before costly ones are tried. If dropping a card makes the eased game winnable, that card is needed, and is not tried
again: a smaller reason would only make the game easier.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from solver._cards import DECK, KING
from solver._errors import LimitError
from solver._limits import Limits
from solver.pyramid._game.layout import PAIR_SUM
from solver.pyramid._game.position import Position
from solver.pyramid._search.native import search_for

# Nodes, not seconds, so that the same input gives the same reason on every machine.
_ALLOWANCE = 4_000_000
_FIRST_NODE_LIMIT, _NODE_LIMIT_GROWTH = 200, 5


def _bits(places: Collection[int]) -> int:
    return sum([1 << place for place in places])


class _Shrinking:
    def __init__(self, position: Position, places: Collection[int], limits: Limits) -> None:
        self._search, self._ranks, self._limits = search_for(position, eased=True), position.deal.ranks, limits
        self.talon = (1 << len(DECK)) - (1 << position.rules.geometry.size)
        # A king of a pyramid can go as soon as it is open, and whatever keeps it covered is itself in the reason.
        kings = {place for place in position.rules.geometry.pyramids if self._ranks[place] == KING}
        self.reason, self.needed, self.nodes_left = _bits(set(places) - kings), 0, _ALLOWANCE
        self._relaxations_won: defaultdict[int, int] = defaultdict(int)

    def _large_parts(self) -> list[int]:
        groups = [0] * (PAIR_SUM // 2 + 1)
        for place, rank in enumerate(self._ranks):
            groups[min(rank, PAIR_SUM - rank)] |= 1 << place
        return [self.talon, *groups[1:]]

    def _try_without(self, cards: int, node_limit: int) -> bool | None:
        """Drops them if the rest still cannot all go, and returns whether they can."""
        is_one = cards.bit_count() == 1
        found = self._search.can_all_go(
            self._ranks,
            self.reason & ~cards,
            min(node_limit, self.nodes_left),
            self._relaxations_won[cards] if is_one else 0,
            self._limits,
        )
        self.nodes_left = 0 if found["limit"] else max(self.nodes_left - found["nodes"], 0)
        self._relaxations_won[cards] = found["relaxations_won"]
        self.reason &= ~cards if found["can_go"] is False else -1
        return found["can_go"]

    def go_round(self, node_limit: int) -> None:
        # A large reason sheds the whole talon, or whole groups, more cheaply than single cards.
        if self.reason & self.talon:
            for cards in self._large_parts():
                if self.reason & cards and not self.needed & cards and self.nodes_left:
                    self._try_without(cards, node_limit)
        for card in (1 << place for place in range(len(DECK)) if (self.reason & ~self.needed) >> place & 1):
            self.needed |= card if self.nodes_left and self._try_without(card, node_limit) else 0


def shrunk(position: Position, places: Collection[int], limits: Limits) -> tuple[list[int], bool]:
    """For `places` whose cards are known to be a reason: those of a smaller one, and whether that is minimal."""
    shrinking, node_limit = _Shrinking(position, places, limits), _FIRST_NODE_LIMIT
    rules = position.rules
    # A single pass is small enough to search to the end at once.
    shrinking.go_round(
        _ALLOWANCE if position.has_dead_waste and rules.draw == 1 and rules.goal == "pyramid" and not rules.cells else 0
    )
    while shrinking.reason != shrinking.needed and shrinking.nodes_left:
        shrinking.go_round(node_limit)
        node_limit = min(node_limit * _NODE_LIMIT_GROWTH, _ALLOWANCE)
    return [place for place in range(len(DECK)) if shrinking.reason >> place & 1], shrinking.reason == shrinking.needed


def drawing_matters(position: Position, places: Collection[int], limits: Limits) -> bool | None:
    """For a reason: whether the draw and the passes are to blame, or None if that is not known."""
    if position.rules.wastes > 1:
        return None
    # Single draws with no limit on passes can bring up any talon card at any time.
    removed = position.removed.union(position.waste if position.has_dead_waste else ())
    easier = position.with_fields(
        rules=replace(position.rules, draw=1, passes=None), removed=removed, waste_size=0, recycles_left=None
    )
    return search_for(easier, eased=True).can_all_go(position.deal.ranks, _bits(places), _ALLOWANCE // 2, 0, limits)[
        "can_go"
    ]


def is_lost_when_eased(position: Position, places: Collection[int], limits: Limits) -> bool:
    """Past a limit it raises LimitError."""
    search, node_limit, relaxations_won = search_for(position, eased=True), _FIRST_NODE_LIMIT, 0
    while True:
        found = search.can_all_go(position.deal.ranks, _bits(places), node_limit, relaxations_won, limits)
        if found["limit"]:
            raise LimitError(f"the {found['limit']} limit ended the check of the reason", limit=found["limit"])
        if found["can_go"] is not None:
            return not found["can_go"]
        node_limit, relaxations_won = min(node_limit * _NODE_LIMIT_GROWTH, 2**60), found["relaxations_won"]
