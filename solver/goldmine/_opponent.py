"""A game against the computer: its choices at each strength, and advice from cards that the player has seen."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from solver.goldmine._game import Action
from solver.goldmine._playouts import Estimate, advise, estimate
from solver.goldmine._position import Position
from solver.goldmine._search import Evaluation, best_first

_PLAYOUTS_AT_STRENGTH_2 = 4
# Each choice among the known flips multiplies the positions to value.
_MOST_ENDS, _FEWEST_PLAYOUTS = 100, 100
_QUICK_TO_SOLVE = 12


def computers_choice(position: Position, strength: int, seed: int, **options: Any) -> Action:
    """The same position and seed always get the same choice. `options` are for `advise`.

    At strength 1 it chooses at random, at 2 by a few playouts, and at 3 as `advise` does.
    """
    actions = position.legal_actions()
    if strength == 1:
        return actions[int(random.Random(f"{seed} {len(position.face_down)}").random() * len(actions))]
    found = (
        advise(position, **options) if strength > 2 else estimate(position, playouts=_PLAYOUTS_AT_STRENGTH_2, seed=seed)
    )
    return found.best_action or actions[0]


def _value_after(position: Position, flips: Sequence[int], value_at_the_end: Callable[[Position], float]) -> float:
    """To player 1, with best play through the known flips."""
    if position.is_over or not flips:
        return value_at_the_end(position)
    values = [_value_after(position.play(action), flips, value_at_the_end) for action in position.legal_actions()]
    if not values:
        return _value_after(position.play(Action("flip", flips[0])), flips[1:], value_at_the_end)
    return max(values) if position.to_move == 1 else min(values)


def _ends(position: Position, flips: Sequence[int]) -> set[Position]:
    ends: dict[Position, float] = {}
    _value_after(position, flips, lambda end: ends.setdefault(end, 0))
    return set(ends)


def advise_knowing(
    position: Position, flips: Sequence[int], playouts: int, workers: int, **limits: Any
) -> Evaluation | Estimate:
    """At a choice, for a player who knows the ranks of the next `flips`. It uses as many of them as it can afford."""
    used, ends = 0, {position}
    while used < len(flips) and len(further := _ends(position, flips[: used + 1])) <= _MOST_ENDS:
        used, ends = used + 1, further
    if not used:
        return advise(position, playouts=playouts, workers=workers, **limits)
    share = max(playouts // len(ends), min(playouts, _FEWEST_PLAYOUTS))
    found: dict[Position, Any] = {
        end: (advise if len(end.face_down) <= _QUICK_TO_SOLVE else estimate)(end, playouts=share, **limits)
        for end in ends
    }
    if any(each.limit for each in found.values()):
        return advise(position, playouts=playouts, workers=workers, **limits)

    def own(value: float, at: Position) -> float:
        return value if at.to_move == 1 else 1 - value

    values = best_first(
        {
            action: own(
                _value_after(position.play(action), flips[:used], lambda end: own(found[end].value, end)), position
            )
            for action in position.legal_actions()
        }
    )
    is_exact = used == len(flips) and not any(isinstance(each, Estimate) for each in found.values())
    return (Evaluation if is_exact else Estimate)(position, max(values.values()), values)
