"""What a sweep plays for, as data. Worth is counted in halves, so that each card of a pair can bring its share."""

from collections.abc import Collection
from typing import TypedDict

from solver._cards import KING, RANKS
from solver.pyramid._game.layout import PAIR_SUM, ROWS
from solver.pyramid._game.position import Position
from solver.pyramid._game.scoring import POINTS_PER_REMOVAL, ROW_BONUSES

HALVES = 2
# More than all else together, so that any win outranks any other line.
WORTH_OF_A_WIN = 4000
NO_TARGET = 2 * WORTH_OF_A_WIN


class Goal(TypedDict):
    """The struct of that name in cext/pyramid/goal.pxd."""

    in_pyramid: list[int]
    in_talon: list[int]
    bonuses: list[int]
    target: int
    clears: bool
    apex_stays: bool


def _per_removal(worth: int, ranks: Collection[int] = RANKS) -> Goal:
    """A worth for each removal that takes one of the ranks."""
    worths = [0, *(worth * (HALVES if rank == KING else 1) * (rank in ranks) for rank in RANKS)]
    return Goal(
        in_pyramid=worths, in_talon=worths, bonuses=[0] * len(ROWS), target=NO_TARGET, clears=False, apex_stays=False
    )


def for_points() -> Goal:
    return _per_removal(POINTS_PER_REMOVAL) | {"bonuses": [HALVES * bonus for bonus in ROW_BONUSES]}


def for_a_rank(rank: int) -> Goal:
    return _per_removal(1, {rank, PAIR_SUM - rank})


def for_a_score(position: Position, cards_left: int) -> Goal:
    each = [0, *[1] * len(RANKS)]
    in_talon = each if position.rules.goal == "all" else [0] * len(each)
    target = position.cards_left - cards_left
    return _per_removal(0) | {"in_pyramid": each, "in_talon": in_talon, "target": target}


def with_a_win(goal: Goal) -> Goal:
    """For rules whose goal is the pyramid."""
    bonuses = [goal["bonuses"][0] + WORTH_OF_A_WIN, *goal["bonuses"][1:]]
    return goal | {"bonuses": bonuses, "target": goal["target"] + WORTH_OF_A_WIN, "clears": True}


def for_a_win(position: Position) -> Goal:
    if position.rules.goal == "pyramid":
        return with_a_win(_per_removal(0) | {"target": 0})
    goal = _per_removal(1)
    cards = (card for card in position.deal.cards if card not in position.removed)
    return goal | {"target": sum(goal["in_pyramid"][card.rank] for card in cards), "clears": True}
