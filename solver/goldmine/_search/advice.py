"""What the answers of all three Goldmine searches have in common."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from solver._limits import LimitName
from solver._text.records import versioned
from solver.goldmine._game.actions import Action
from solver.goldmine._game.position import Position

# Values this close are equal but for rounding.
TIE = 1e-12


@dataclass(frozen=True, repr=False)
class Advice:
    position: Position
    value: float | None = None
    action_values: Mapping[Action, float] = field(default_factory=dict)
    limit: LimitName | None = None
    nodes: int = field(default=0, kw_only=True, compare=False)

    @property
    def best_action(self) -> Action | None:
        """The action to take, or None where there is no choice or no answer."""
        return next(iter(self.action_values), None)

    def _choice_fields(self) -> dict[str, Any]:
        return {
            "value": self.value,
            "best_action": self.best_action and str(self.best_action),
            "action_values": {str(action): value for action, value in self.action_values.items()},
        }

    def _fields(self) -> dict[str, Any]:
        return {"position": self.position.to_dict(), **self._choice_fields(), "limit": self.limit}

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `solver goldmine --json` prints them."""
        return versioned(self._fields())

    def _known(self, value: float) -> str:
        return f"value {value:.4g}"

    def _summary(self) -> str:
        return f"unknown ({self.limit} limit)" if self.value is None else self._known(self.value)

    def __repr__(self) -> str:
        best = f", best: {self.best_action}" if self.best_action else ""
        rules = f", rules: {self.position.rules}" if self.position.rules.changes else ""
        return f"<{type(self).__name__}: {self._summary()}{best}{rules}>"

    def _repr_svg_(self) -> str:
        return self.position.to_svg(self._summary().capitalize(), self.best_action)


class ExactAdvice(Advice):
    @property
    def proven(self) -> bool:
        """False if a limit ended the search."""
        return self.limit is None


def best_first(values: Mapping[Action, float]) -> dict[Action, float]:
    """Actions that tie keep their order."""
    return dict(sorted(values.items(), key=lambda item: -round(item[1] / TIE)))
