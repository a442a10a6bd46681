"""The model behind an audience: from how a panel of simulated players does on a winnable deal, to how people do.

It first finds the mix of the panel that is nearest to the results. A logistic regression on the log odds of that mix,
and of each player, then corrects it.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from solver._errors import LimitError
from solver._limits import Limits
from solver._regression import best_mix, dot, logistic, logistic_fit
from solver.pyramid._advice.players import BY_SKILL, STYLES, Player, play_games
from solver.pyramid._game.rules import Rules

# Each player with its games. Audiences' files depend on the panel, so it never changes.
PANEL = {
    **{name: (player, 12 if player.futures else 300) for name, player in BY_SKILL.items()},
    **{name: (Player((habits,)), 100 if habits.later_place else 160) for name, habits in STYLES.items()},
}
_LEAST_CHANCE = 0.002
# How hard a factor is drawn to the plain mix, against deals whose weights have a mean of 1.
_PULL = 2.0
# The share of its games that each of the panel wins.
Trials = tuple[float, ...]


def trials_of(ranks: bytes, rules: Rules, limits: Limits) -> Trials:
    found = [play_games(ranks, rules, player, range(games), limits) for player, games in PANEL.values()]
    if limit := next(filter(None, (each["limit"] for each in found)), None):
        raise LimitError(f"the {limit} limit ended the players' games", limit=limit)
    return tuple(each["wins"] / each["games"] for each in found)


def _log_odds(chance: float, least: float) -> float:
    chance = min(max(chance, least), 1 - least)
    return math.log(chance / (1 - chance))


def _features(mix: Sequence[float], trials: Trials) -> list[float]:
    log_odds = (_log_odds(wins, 0.5 / games) for wins, (_, games) in zip(trials, PANEL.values(), strict=True))
    return [1, _log_odds(dot(mix, trials), _LEAST_CHANCE), *log_odds]


class Model(NamedTuple):
    """The `factors` are the constant, that of the mix, and one for each of the panel."""

    mix: tuple[float, ...]
    factors: tuple[float, ...]

    def chance(self, trials: Trials) -> float:
        """Rounded, since systems differ in the last digit of a logarithm."""
        return round(logistic(dot(self.factors, _features(self.mix, trials))), 4)


def fitted(trials: Sequence[Trials], shares: Sequence[float], attempts: Sequence[int]) -> Model:
    total = sum(attempts)
    weights = [each * len(attempts) / total for each in attempts]
    mix = best_mix([[each[at] for each in trials] for at in range(len(PANEL))], shares, weights)
    rows, prior = [_features(mix, each) for each in trials], [0, 1, *[0] * len(PANEL)]
    columns = [[row[at] for row in rows] for at in range(len(prior))]
    factors = logistic_fit(columns, shares, weights, prior, [_PULL / 100, *[_PULL] * (len(prior) - 1)])
    return Model(*(tuple(round(float(value), 6) for value in values) for values in (mix, factors)))


def constant(chance: float) -> Model:
    """It gives every winnable deal this chance."""
    return Model((0.0,) * len(PANEL), (round(_log_odds(chance, 1e-6), 6), *[0.0] * (1 + len(PANEL))))
