"""Looks back over a game of Goldmine: what each choice cost, and whether the unseen cards decided it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solver._limits import LimitName, Limits
from solver._text.output import counted
from solver.goldmine._game import Action
from solver.goldmine._middle.words import player_name
from solver.goldmine._playouts import Estimate
from solver.goldmine._position import Position
from solver.goldmine._search import Advice, minimax

# Less than this rounds to 0.0%.
_NO_COST = 0.0005
SECONDS_TO_LOOK_BACK = 5


class Choice(NamedTuple):
    """The `action` that was chosen in a `position`, and the `best` one by what could be seen.

    `cost` is the value that the choice gave up. Unless it is `exact`, that is an estimate. `why` is about the best one.
    """

    position: Position
    action: Action
    best: Action
    cost: float
    exact: bool
    why: str

    def __str__(self) -> str:
        who, left = player_name(self.position.to_move).capitalize(), counted(len(self.position.face_down), "card")
        if self.cost >= _NO_COST:
            verdict = f"cost {'' if self.exact else 'about '}{self.cost:.1%} against '{self.best}'. {self.why}"
        else:
            verdict = "cost nothing." if self.exact else "cost nothing by the estimate."
        return f"{who}, {left} face down: '{self.action}' {verdict}"


@dataclass(frozen=True)
class Review:
    """Each of the `choices` of a game, but for the computer's.

    For a game that was lost to the computer, `hindsight` says whether a mistake or the unseen cards decided it.
    If a `limit` cut some advice short, its choice is only estimated, or is left out.
    """

    choices: tuple[Choice, ...]
    hindsight: str | None = None
    limit: LimitName | None = None

    def describe(self) -> list[str]:
        """The review in words, a line at a time."""
        lines = [self.hindsight] if self.hindsight else []
        if self.choices:
            lines += ["What each choice cost, in value:", *(f"  {choice}" for choice in self.choices)]
        if self.limit:
            lines.append(f"The {self.limit} limit cut this review short.")
        return lines

    def __str__(self) -> str:
        return "\n".join(self.describe())


def choice_of(advice: Advice, action: Action) -> Choice | None:
    """None if a limit left the advice with no figures."""
    if not (best := advice.best_action):
        return None
    cost = advice.action_values[best] - advice.action_values[action]
    why = advice.why if action == best else advice.why_not(action)
    return Choice(advice.position, action, best, cost, not isinstance(advice, Estimate), why or "")


def hindsight_of(choices: Sequence[Choice], order_at: Callable[[Position], list[int]], limits: Limits) -> str:
    """It blames only a choice that was worse on what could be seen, where the advised one would have won."""
    known, could_be_won = "With every card known to both players,", False
    for position, action, best, cost, *_ in reversed(choices):
        found = minimax(position, order_at(position), time_limit=min(SECONDS_TO_LOOK_BACK, max(limits.seconds, 0)))
        if found.limit:
            return f"The {found.limit} limit ended the search for whether this game could be won."
        could_be_won |= found.value == 1
        if cost >= _NO_COST and found.action_values[best] == 1 > found.action_values[action]:
            where = f"'{action}' at {counted(len(position.face_down), 'card')} face down"
            return f"{known} you could win this game until {where}. '{best}' would have won."
    if could_be_won:
        return f"{known} you could have won. But the unseen cards decided this game, and no mistake of yours."
    return f"{known} you could not have won this game."
