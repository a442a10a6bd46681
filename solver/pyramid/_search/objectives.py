"""What a line of play is worth: a win, a score, points, or cards of a rank."""

from collections.abc import Collection, Mapping
from typing import TypedDict

from solver._cards import DECK, KING, RANKS
from solver.pyramid._game.layout import PAIR_SUM
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.scoring import Scoring

# Worth is counted in halves, so that each card of a pair can carry half of what the removal is worth.
HALVES = 2
# More than any scoring gives for all else together, so that any win outranks any other line.
WORTH_OF_A_WIN = 2**29
NO_TARGET = WORTH_OF_A_WIN - 1
_MOST_ROWS = len(DECK) + 2


class Objective(TypedDict):
    """The struct of that name in cext/pyramid/bounds.pxd."""

    pyramids: int
    in_pyramid: list[int]
    in_talon: list[int]
    rows: list[int]
    bonuses: list[int]
    target: int
    clears: bool
    pyramid_stays: bool


def _bits(places: Collection[int]) -> int:
    return sum(1 << place for place in places)


def _with_bonuses(objective: Objective, bonuses: Mapping[int, int]) -> Objective:
    """For each set of places, a bit for each, what emptying it is worth."""
    added = dict(zip(objective["rows"], objective["bonuses"], strict=True))
    added |= {row: added.get(row, 0) + bonus for row, bonus in bonuses.items()}
    rows = [row for row in added if added[row]]
    ending = [0] * (_MOST_ROWS - len(rows))
    return objective | {"rows": rows + ending, "bonuses": [added[row] for row in rows] + ending}


def _per_removal(rules: Rules, worth: int, ranks: Collection[int] = RANKS) -> Objective:
    """A worth for each removal that takes one of the ranks."""
    worths = [0, *(worth * (HALVES if rank == KING else 1) if rank in ranks else 0 for rank in RANKS)]
    none, pyramids = [0] * _MOST_ROWS, _bits(rules.geometry.pyramids)
    return Objective(
        pyramids=pyramids,
        in_pyramid=worths,
        in_talon=worths,
        rows=none,
        bonuses=none,
        target=NO_TARGET,
        clears=False,
        pyramid_stays=False,
    )


def for_points(rules: Rules, scoring: Scoring) -> Objective:
    """Where the goal is all the cards, it leaves out the points for the win, which no line gains without the rest."""
    objective = _per_removal(rules, scoring.removal)
    objective["in_pyramid"] = [0, *(worth + HALVES * scoring.card for worth in objective["in_pyramid"][1:])]
    objective = _with_bonuses(objective, {_bits(row): HALVES * bonus for row, bonus in scoring.rows_of(rules.geometry)})
    return _with_bonuses(objective, {objective["pyramids"]: HALVES * scoring.win if rules.goal == "pyramid" else 0})


def for_a_rank(rules: Rules, rank: int) -> Objective:
    return _per_removal(rules, 1, {rank, PAIR_SUM - rank})


def for_a_score(position: Position, cards_left: int) -> Objective:
    each = [0, *[1] * len(RANKS)]
    in_talon = each if position.rules.goal == "all" else [0] * len(each)
    target = position.cards_left - cards_left
    return _per_removal(position.rules, 0) | {"in_pyramid": each, "in_talon": in_talon, "target": target}


def with_a_win(objective: Objective) -> Objective:
    """For rules whose goal is the pyramid."""
    objective = _with_bonuses(objective, {objective["pyramids"]: WORTH_OF_A_WIN})
    return objective | {"target": objective["target"] + WORTH_OF_A_WIN, "clears": True}
