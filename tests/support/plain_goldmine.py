"""Plain searches over `goldmine.Position`, in fractions. Values are player 1's."""

from fractions import Fraction
from functools import cache

from remembered import remembered
from solver.goldmine import Action

RESULTS = {1: Fraction(1), None: Fraction(1, 2), 2: Fraction(0)}


def for_player(player, value):
    return value if player == 1 else 1 - value


@remembered
def value(position, order=None):
    return _value(position, order)


@cache
def _value(position, order=None):
    """Expectimax, or minimax if the ranks are given in flip order."""
    if position.is_over:
        return RESULTS[position.winner]
    if choices := position.legal_actions():
        return (max if position.to_move == 1 else min)(_value(position.play(choice), order) for choice in choices)
    if order:
        return _value(position.play(Action("flip", order[0])), order[1:] or None)
    return sum(chance * _value(position.play(flip), None) for flip, chance in position.chance_outcomes().items())


forget_positions = _value.cache_clear
