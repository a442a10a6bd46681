"""What following sampled advice achieves, which lies between a floor and a ceiling.

The ceiling solves each shuffle with every card known, and so is too hopeful. The floor has simulated players, who do
not peek, play the view out. How far up from the floor the advice gets is measured from the view, by weights that
benches/tune_advice.py fits to games under random rules.
"""

import math
from random import Random
from typing import NamedTuple

from solver._limits import LimitName, Limits
from solver._regression import dot, logistic
from solver.pyramid._advice.players import PLAYERS, play_games_from
from solver.pyramid._advice.why import Outlook
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.position import Position
from solver.pyramid._game.view import View
from solver.pyramid._search.any_table import table_setup

_GAMES = 100
# For each of the `signs`, in order.
WEIGHTS = (-0.59, -0.46, -0.21, 3.96, 2.72, -3.8, 0.37)


class Floor(NamedTuple):
    """How the two best players do from a view. After a `limit`, that is over fewer games."""

    planner: Outlook
    counter: Outlook
    limit: LimitName | None


def _with_the_talon_last(position: Position) -> Position:
    """A player's whims go by the cards' places, and equal positions may differ in where their talons were dealt."""
    cards, size, talon = position.deal.cards, position.rules.geometry.size, position.talon
    others = sorted((card for card in cards[size:] if card not in talon), key=lambda card: card == position.cell)
    return position.with_fields(deal=Deal((*cards[:size], *others, *talon)))


def floor_of(view: View, seed: int, limits: Limits) -> Floor | LimitName:
    """Each game has a shuffle of its own. If a limit comes before the first, it gives that limit."""
    position = _with_the_talon_last(view.stand_in)
    setup, ranks, luck = table_setup(position), bytearray(position.deal.ranks), Random(seed)
    places = [place for place, card in enumerate(position.deal.cards) if card in view.unseen]
    unseen, unseen_ranks = sum(1 << place for place in places), sorted(card.rank for card in view.unseen)
    scores, limit = list[list[int]](), None
    while len(scores) < _GAMES and not limit:
        # Only `random` itself gives the same numbers in every version of Python.
        for place, rank in zip(places, sorted(unseen_ranks, key=lambda _: luck.random()), strict=True):
            ranks[place] = rank
        seeds = range(len(scores), len(scores) + 1)
        games = [
            play_games_from(bytes(ranks), setup, unseen, PLAYERS[name], seeds, limits)
            for name in ("planner", "counter")
        ]
        if not (limit := games[0]["limit"] or games[1]["limit"]):
            scores.append([game["cards_left"] for game in games])
    if limit and not scores:
        return limit
    planner, counter = (Outlook(left.count(0) / len(left), sum(left) / len(left)) for left in zip(*scores, strict=True))
    return Floor(planner, counter, limit)


def signs(view: View, floor: Floor, ceiling: Outlook, samples: int) -> list[float]:
    """What tells how near to the ceiling the advice gets."""
    face_down = len(view.face_down_places)
    return [
        1,
        # A card that lies face down is seen too late to plan for. One of the talon less so.
        math.sqrt(face_down),
        math.sqrt(len(view.unseen) - face_down),
        # Where looking ahead pays a player, it pays the advice more.
        floor.planner.win - floor.counter.win,
        # Where most shuffles can be won, they leave room for mistakes.
        ceiling.win,
        1 / math.sqrt(samples),
        # With no limit on passes, looking is free.
        view.recycles_left is None,
    ]


class Following:
    """One factor for the chances of a view, and one shift for its scores, so that its moves keep their order."""

    def __init__(self, view: View, floor: Floor, ceiling: Outlook, samples: int) -> None:
        # Rounded, since systems differ in the last digit of an exponential.
        height = round(logistic(dot(WEIGHTS, signs(view, floor, ceiling, samples))), 6)
        # Luck alone may put the floor above the ceiling.
        least = min(floor.planner.win, ceiling.win)
        self.interval = least, ceiling.win
        self._chance = min(least + height * (ceiling.win - least), ceiling.win)
        self._more_cards = (1 - height) * max(floor.planner.cards_left - ceiling.cards_left, 0)

    def outlook(self, ceiling: Outlook, after: View) -> Outlook:
        """For a move that leads to `after`, and has this outlook with every card known."""
        win = self._chance * (ceiling.win / self.interval[1]) if ceiling.win else 0.0
        # Each game that is lost leaves a card at the least.
        cards_left = max(ceiling.cards_left + self._more_cards, 1 - win)
        return ceiling if after.is_won else Outlook(win, min(cards_left, after.cards_left))
