"""Goldmine: the game, exact values of its endgames, and estimates for larger positions."""

from solver.goldmine._game import Action, Phase, Player, Rules
from solver.goldmine._middle.game import Game
from solver.goldmine._middle.review import Choice, Review
from solver.goldmine._playouts import Estimate, advise, estimate
from solver.goldmine._position import Position
from solver.goldmine._reading import read_positions
from solver.goldmine._search import BestLine, Evaluation, expectimax, minimax

__all__ = [
    "Action",
    "BestLine",
    "Choice",
    "Estimate",
    "Evaluation",
    "Game",
    "Phase",
    "Player",
    "Position",
    "Review",
    "Rules",
    "advise",
    "estimate",
    "expectimax",
    "minimax",
    "read_positions",
]
