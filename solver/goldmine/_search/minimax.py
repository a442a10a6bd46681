"""Best play when both players know the order of the flips."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from solver import _ext
from solver._errors import InputError
from solver._limits import Limits
from solver.goldmine._game.actions import Action
from solver.goldmine._game.position import Position, as_position
from solver.goldmine._reading.holdings import ranks_in, ranks_text
from solver.goldmine._search.advice import ExactAdvice, best_first
from solver.goldmine._search.encoding import encoded


@dataclass(frozen=True, repr=False)
class BestLine(ExactAdvice):
    """The result for the player to move in `position`: `value` is 1 for a win, 0.5 for a draw and 0 for a loss.

    `line` has every flip and choice to the end of the game, and `action_values` the value of each choice now.
    If `limit` is "time" or "memory", that limit ended the search: `value` is None and the rest is empty.
    """

    line: tuple[Action, ...] = ()

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {"line": list(map(str, self.line))}


def _checked_order(position: Position, order: str | Sequence[int | str]) -> bytes:
    ranks = ranks_in(order, "the order")
    given, wanted = Counter(ranks), Counter(position.face_down)
    faults = [
        f"{fault} {ranks_text(tuple(sorted(cards.elements()))[:13])}"
        for fault, cards in (("lacks", wanted - given), ("has too many of", given - wanted))
        if cards
    ]
    if faults:
        raise InputError(f"the order must have each face-down card once, but it {' and '.join(faults)}")
    return bytes(ranks)


def minimax(
    position: Position,
    order: str | Sequence[int | str],
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> BestLine:
    """The value and the line of best play, given the face-down ranks in the `order` that they will be flipped."""
    ranks = _checked_order(as_position(position), order)
    limits = Limits(time_limit, memory_limit_mb).started()
    line: list[Action] = []
    first_values: dict[Action, float] = {}
    now, nodes = position, 0
    while not now.is_over:
        values = {}
        for action in now.legal_actions():
            found = _ext.minimax.outcome(encoded(now.play(action)), ranks, limits)
            outcome, nodes = found["outcome"], nodes + found["nodes"]
            if found["limit"]:
                return BestLine(position, limit=found["limit"], nodes=nodes)
            values[action] = (1 + (-outcome if now._state.actor else outcome)) / 2
        values = best_first(values)
        first_values = first_values if line else values
        line.append(next(iter(values)) if values else Action("flip", ranks[0]))
        now, ranks = now.play(line[-1]), ranks if values else ranks[1:]
    value = 0.5 if now.winner is None else float(now.winner == position.to_move)
    return BestLine(position, value, first_values, line=tuple(line), nodes=nodes)
