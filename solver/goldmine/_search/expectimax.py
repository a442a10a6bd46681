"""Exact values, with the face-down cards in unknown order."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from solver import _ext
from solver._limits import Limits
from solver.goldmine._game.actions import Action
from solver.goldmine._game.position import Position, as_position
from solver.goldmine._search.advice import TIE, ExactAdvice, best_first
from solver.goldmine._search.encoding import Chances, encoded


@dataclass(frozen=True, repr=False)
class Evaluation(ExactAdvice):
    """What best play by both is worth to the player to move in `position`.

    `value` is `win + draw / 2`. `action_values` has the value of each legal action to that player, best first.
    Where a flip comes next there is no action, and `after_flip` has the Evaluation of each position it can lead to.
    If `limit` is "time" or "memory", that limit ended the search: the numbers are None and the mappings are empty.
    """

    win: float | None = None
    draw: float | None = None
    loss: float | None = None
    after_flip: Mapping[Action, "Evaluation"] = field(default_factory=dict)

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {"win": self.win, "draw": self.draw, "loss": self.loss}


def _win_and_loss(player: int, chances: Chances) -> tuple[float, float]:
    return (chances["loss"], chances["win"]) if player else (chances["win"], chances["loss"])


def value_to(player: int, chances: Chances) -> float:
    win, loss = _win_and_loss(player, chances)
    return min(max((1 + win - loss) / 2, 0.0), 1.0)


def after_choices(position: Position) -> list[Position]:
    """The position after each legal action, or this one where there is none."""
    return [position.play(action) for action in position.legal_actions()] or [position]


def _evaluation(
    position: Position, chances: Chances, values: dict[Action, float], flips: dict[Action, Evaluation]
) -> Evaluation:
    win, loss = (min(chance, 1.0) for chance in _win_and_loss(position._state.actor, chances))
    draw = 1 - win - loss if 1 - win - loss > TIE else 0.0
    return Evaluation(position, value_to(position._state.actor, chances), values, None, win, draw, loss, flips)


def _choose(position: Position, known: Mapping[Position, Chances]) -> tuple[Chances, Evaluation]:
    values = {
        action: value_to(position._state.actor, known[position.play(action)]) for action in position.legal_actions()
    }
    values = best_first(values)
    chances = known[position.play(next(iter(values))) if values else position]
    return chances, _evaluation(position, chances, values, {})


def expectimax(
    position: Position, *, time_limit: float | None = None, memory_limit_mb: float | None = None
) -> Evaluation:
    """The exact value of a position, its best action, and the value of every action.

    Past `time_limit` seconds or `memory_limit_mb` (by default 2048), `value` is None: `estimate` can still help.
    """
    position, limits = as_position(position), Limits(time_limit, memory_limit_mb)
    # One search answers for all the positions a flip and a choice ahead, at no more cost than for this one.
    outcomes = position.chance_outcomes()
    ahead = [position.play(flip) for flip in outcomes] or [position]
    asked = [leaf for each in ahead for leaf in after_choices(each)]
    found = _ext.expectimax.chances(list(map(encoded, asked)), len(asked[0].face_down), limits)
    if found["limit"]:
        return Evaluation(position, limit=found["limit"], nodes=found["nodes"])
    known = dict(zip(asked, found["chances"], strict=True))
    if not outcomes:
        return replace(_choose(position, known)[1], nodes=found["nodes"])
    win = loss = 0.0
    flips = {}
    for (flip, probability), each in zip(outcomes.items(), ahead, strict=True):
        chances, flips[flip] = _choose(each, known)
        win, loss = win + probability * chances["win"], loss + probability * chances["loss"]
    return replace(_evaluation(position, Chances(win=win, loss=loss), {}, flips), nodes=found["nodes"])
