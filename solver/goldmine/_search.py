"""The exact values of Goldmine positions, from the compiled searches."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypedDict

from solver import _ext
from solver._cards import KING
from solver._errors import InputError
from solver._limits import LimitName, Limits
from solver._parallel import team, worker_count
from solver._text.stored import versioned
from solver.goldmine._game import SEVEN, Action, Phase, Player, mover_of
from solver.goldmine._holdings import ranks_in, ranks_text
from solver.goldmine._position import Position, as_position

_GUARD, _VETO = 0, KING + 1
# Each takes some memory of its own, and more would only wait for each other.
_MOST_WORKERS = 64


class Turn(TypedDict):
    """A position as the compiled searches take it: see cext/goldmine/turn.pxd."""

    deck: int
    hands: list[int]
    lead: int
    mover: int
    phase: str
    card: int
    owed: int
    rules: dict[str, bool]


class Chances(TypedDict):
    """Player 1's chances."""

    win: float
    loss: float


def _packed(ranks: Iterable[int]) -> int:
    return sum(1 << 4 * rank for rank in ranks)


def _hand(player: Player) -> int:
    return _packed([*player.pile, *[SEVEN] * player.sevens, *[_GUARD] * player.guards, *[_VETO] * player.vetoes])


def encoded(position: Position) -> Turn:
    first, second = position.players
    # Where a king's cards act, its flips are like any other.
    phase = Phase.FLIP if position.phase is Phase.KING and position.rules.king_cards_act else position.phase
    return Turn(
        deck=_packed(position.face_down),
        hands=[_hand(first), _hand(second)],
        lead=first.score - second.score,
        mover=mover_of(position.state),
        phase=phase.value,
        card=position.card or 0,
        owed=position.flips_left or int(phase is Phase.FLIP),
        rules=position.rules.to_dict(),
    )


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

    @property
    def why(self) -> str | None:
        """One sentence on why `best_action` is best, from the figures. None where there is no such action."""
        best, rival, *_ = *self.action_values, None, None
        if best and not rival:
            return f"{self.position.describe(best).capitalize()}: there is no other choice."
        return rival and self.why_not(rival)

    def why_not(self, rival: Action) -> str:
        best, value = next(iter(self.action_values.items()))
        worth, other = self.as_a_share(value), self.as_a_share(self.action_values[rival])
        opening = f"{self.position.describe(best).capitalize()}: that is worth {worth}"
        if self._cannot_tell(rival, value - self.action_values[rival]):
            return f"{opening}, and no clear gain on the choice to {self.position.describe(rival)}."
        against = "a little less" if other == worth else other
        return f"{opening}, against {against} if you {self.position.describe(rival)}."

    def _cannot_tell(self, rival: Action, gap: float) -> bool:
        return gap <= TIE

    def as_a_share(self, value: float) -> str:
        return f"{value:.1%}"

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


def _value_to(player: int, chances: Chances) -> float:
    win, loss = _win_and_loss(player, chances)
    return min(max((1 + win - loss) / 2, 0.0), 1.0)


def after_choices(position: Position) -> list[Position]:
    """The position after each legal action, or this one where there is none."""
    return [position.play(action) for action in position.legal_actions()] or [position]


def _evaluation(
    position: Position, chances: Chances, values: dict[Action, float], flips: dict[Action, Evaluation]
) -> Evaluation:
    win, loss = (min(chance, 1.0) for chance in _win_and_loss(position.state.actor, chances))
    draw = 1 - win - loss if 1 - win - loss > TIE else 0.0
    return Evaluation(position, _value_to(position.state.actor, chances), values, None, win, draw, loss, flips)


def _choose(position: Position, known: Mapping[Position, Chances]) -> tuple[Chances, Evaluation]:
    values = {
        action: _value_to(position.state.actor, known[position.play(action)]) for action in position.legal_actions()
    }
    values = best_first(values)
    chances = known[position.play(next(iter(values))) if values else position]
    return chances, _evaluation(position, chances, values, {})


def expectimax(
    position: Position,
    *,
    workers: int | None = 1,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Evaluation:
    """The exact value of a position, its best action, and the value of every action.

    `workers` threads share the work, or with None one for each core. The answer is the same for any number.
    Past `time_limit` seconds or `memory_limit_mb` (by default 2048), `value` is None: `estimate` can still help.
    """
    return evaluate(as_position(position), worker_count(workers), Limits(time_limit, memory_limit_mb))


def evaluate(position: Position, workers: int, limits: Limits, node_limit: int | None = None) -> Evaluation:
    # One search answers for all the positions a flip and a choice ahead, at no more cost than for this one.
    outcomes = position.chance_outcomes()
    ahead = [position.play(flip) for flip in outcomes] or [position]
    asked = [leaf for each in ahead for leaf in after_choices(each)]
    workers = min(workers, _MOST_WORKERS)
    with team(workers) as on_each_worker:
        question = _ext.goldmine.Question(list(map(encoded, asked)), len(asked[0].face_down), workers, limits)
        found = question.chances(on_each_worker, node_limit)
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
            found = _ext.goldmine.outcome(encoded(now.play(action)), ranks, limits)
            outcome, nodes = found["outcome"], nodes + found["nodes"]
            if found["limit"]:
                return BestLine(position, limit=found["limit"], nodes=nodes)
            values[action] = (1 + (-outcome if now.state.actor else outcome)) / 2
        values = best_first(values)
        first_values = first_values if line else values
        line.append(next(iter(values)) if values else Action("flip", ranks[0]))
        now, ranks = now.play(line[-1]), ranks if values else ranks[1:]
    value = 0.5 if now.winner is None else float(now.winner == position.to_move)
    return BestLine(position, value, first_values, line=tuple(line), nodes=nodes)
