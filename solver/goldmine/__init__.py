"""Goldmine: the game, exact values of its endgames, and estimates for larger positions."""

from solver.goldmine._game import Action, Phase, Player, Rules
from solver.goldmine._playouts import Estimate, advise, estimate
from solver.goldmine._reading import read_positions
from solver.goldmine._referee import Position
from solver.goldmine._search import BestLine, Evaluation, expectimax, minimax

__all__ = [
    "Action",
    "BestLine",
    "Estimate",
    "Evaluation",
    "Phase",
    "Player",
    "Position",
    "Rules",
    "advise",
    "estimate",
    "expectimax",
    "minimax",
    "read_positions",
]
