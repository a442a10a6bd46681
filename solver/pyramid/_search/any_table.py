"""The boundary with cext/any_table, the search that also serves a cell and several wastes."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypedDict

from solver import _ext
from solver._cards import DECK
from solver._limits import LimitName, Limits
from solver.pyramid._game.deck import CODES
from solver.pyramid._game.position import Position
from solver.pyramid._search.objectives import Objective
from solver.pyramid._search.protocol import Better, Eased, Measured, Samples, Score, Shuffles, Tally

_OPTIONS = frozenset(
    {
        "draw",
        "passes",
        "stock_playable",
        "waste_playable",
        "goal",
        "cover_pairs",
        "opening_draw",
        "layout",
        "wastes",
        "cells",
    }
)
# One of its nodes takes about as long as this many of the tuned search's.
_COST_OF_A_NODE = 3
# As in cext/any_table/game.pxd. No game can use this many, since the talon's order comes round far sooner.
_UNLIMITED_RECYCLES = 2**30
_PASSED_OVER: Score = {"cards_left": 1, "line": b"", "limit": None, "nodes": 0}


class TableSetup(TypedDict):
    """All of a position but its ranks, for `read_game` in cext/any_table/game.pxd. A card is named by its place."""

    draw: int
    stock_playable: bool
    waste_playable: bool
    cover_pairs: bool
    has_cell: bool
    # Each slot with a slot that lies on it.
    covers: list[tuple[int, int]]
    # These two have a bit for each place.
    needed: int
    in_layout: int
    # Each waste from its bottom, up to its place in `waste_ends`, and then the stock from its top.
    talon: bytes
    waste_ends: list[int]
    cell: int | None
    recycles: int
    keeps_waste: bool


def table_setup(position: Position) -> TableSetup:
    rules, recycles, place_of = position.rules, position.recycles_left, position.deal.codes.index
    rules.refuse_options_besides(_OPTIONS, "the search for any table")
    # With one waste, each talon card needs one recycle at the most.
    is_unlimited = recycles is None or recycles >= (len(DECK) if rules.wastes == 1 else _UNLIMITED_RECYCLES)
    return {
        "draw": rules.draw,
        "stock_playable": rules.stock_playable,
        "waste_playable": rules.waste_playable,
        "cover_pairs": rules.cover_pairs,
        "has_cell": bool(rules.cells),
        "covers": [(place, cover) for place, covers in enumerate(rules.geometry.covers) for cover in covers],
        "needed": rules.needed_bits,
        "in_layout": sum([1 << place for place, card in enumerate(position.slots) if card]),
        "talon": bytes([place_of(CODES[card]) for card in position.talon]),
        "waste_ends": [sum(map(len, position.wastes[: number + 1])) for number in range(rules.wastes)],
        "cell": position.cell and place_of(CODES[position.cell]),
        "recycles": _UNLIMITED_RECYCLES if is_unlimited else recycles or 0,
        "keeps_waste": False,
    }


class Answer(NamedTuple):
    won: bool
    line: bytes
    limit: LimitName | None
    nodes: int


class AnyTableSearch:
    """A Search."""

    def __init__(self, position: Position) -> None:
        self.setup = table_setup(position)

    def _score(self, ranks: bytes, limits: Limits, only_a_win: bool) -> Score:
        return _ext.any_table.Question(ranks, self.setup).best_score(limits, only_a_win)

    def decide(self, deals: bytes, limits: Limits) -> list[Answer]:
        scores = (self._score(deals[at : at + len(DECK)], limits, True) for at in range(0, len(deals), len(DECK)))
        return [
            Answer(not (each["cards_left"] or each["limit"]), each["line"], each["limit"], each["nodes"])
            for each in scores
        ]

    def columns(self, deals: bytes, limits: Limits, with_scores: bool) -> tuple[Sequence[int], Sequence[int]]:
        winnable = [-1 if answer.limit else int(answer.won) for answer in self.decide(deals, limits)]
        cards_left = [-1 if won < 0 else 0 for won in winnable] if with_scores else []
        for index in (index for index in range(len(cards_left)) if not winnable[index]):
            found = self.best_score(deals[index * len(DECK) : (index + 1) * len(DECK)], limits)
            cards_left[index] = -1 if found["limit"] else found["cards_left"]
        return winnable, cards_left

    def best_score(self, ranks: bytes, limits: Limits) -> Score:
        return self._score(ranks, limits, False)

    def shorter_line(self, position: Position, cards_left: int, known_length: int, limits: Limits) -> Better:
        question = _ext.any_table.Question(position.deal.ranks, self.setup)
        return question.shorter_line(cards_left, known_length, limits)

    def _keeping_the_waste(self, ranks: bytes) -> "_ext.any_table.Question":
        return _ext.any_table.Question(ranks, self.setup | {"keeps_waste": True})

    def better_line(self, ranks: bytes, objective: Objective, worth: int, length: int, limits: Limits) -> Better:
        return self._keeping_the_waste(ranks).improve(objective, worth, length, limits)

    def can_all_go(self, ranks: bytes, places: int, node_limit: int, relaxations_won: int, limits: Limits) -> Eased:
        found = self._keeping_the_waste(ranks).can_all_go(places, limits.within(node_limit // _COST_OF_A_NODE))
        limit, nodes = None if found["limit"] == "nodes" else found["limit"], _COST_OF_A_NODE * found["nodes"]
        return {
            "can_go": None if found["limit"] else found["can_go"],
            "relaxations_won": 0,
            "limit": limit,
            "nodes": nodes,
        }

    def measure(
        self, ranks: bytes, limits: Limits, most: int, in_full: bool, must_be_exact: Callable[[float], bool]
    ) -> Measured:
        return _ext.any_table.measure(ranks, self.setup, limits, most, in_full, must_be_exact)

    def sample(self, ranks: bytes, starts: list[Position], asked: Shuffles, limits: Limits) -> Samples:
        unseen, seed, wanted, most_scored, nodes_a_search, nodes_in_all = asked
        places = [place for place in range(len(DECK)) if unseen >> place & 1]
        searches, luck, shuffled, nodes = list(map(AnyTableSearch, starts)), Random(seed), bytearray(ranks), 0
        wins, scores = [bytearray() for _ in starts], [list[int]() for _ in starts]
        limit, limits = None, limits.within(nodes_a_search // _COST_OF_A_NODE)
        for is_wanted in wanted:
            # Only `random` itself gives the same numbers in every version of Python.
            for place, other in zip(places, sorted(places, key=lambda _: luck.random()), strict=True):
                shuffled[place] = ranks[other]
            for search, won, scored in zip(searches, wins, scores, strict=True):
                found = (
                    search._score(bytes(shuffled), limits, len(scored) >= most_scored) if is_wanted else _PASSED_OVER
                )
                nodes += _COST_OF_A_NODE * found["nodes"]
                if limit := None if found["limit"] == "nodes" else found["limit"]:
                    break
                won.append(not found["cards_left"])
                scored += [found["cards_left"]] if found["cards_left"] and len(scored) < most_scored else []
            if limit or nodes >= nodes_in_all:
                break
        done = min(map(len, wins))
        tallies: list[Tally] = [
            {"wins": bytes(won[:done]), "scored": len(scored), "cards_left": sum(scored)}
            for won, scored in zip(wins, scores, strict=True)
        ]
        return {"limit": limit, "nodes": nodes, "samples": done, "tallies": tallies}
