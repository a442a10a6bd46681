"""Goldmine: the game, exact values of its endgames, and estimates for larger positions."""

from solver._public import publish as _publish
from solver.goldmine._game.actions import Action
from solver.goldmine._game.player import Player
from solver.goldmine._game.position import Position
from solver.goldmine._game.rules import Rules
from solver.goldmine._game.state import Phase
from solver.goldmine._reading.files import read_positions
from solver.goldmine._search.estimate import Estimate, estimate
from solver.goldmine._search.expectimax import Evaluation, expectimax
from solver.goldmine._search.minimax import BestLine, minimax

__all__ = [
    "Action",
    "BestLine",
    "Estimate",
    "Evaluation",
    "Phase",
    "Player",
    "Position",
    "Rules",
    "estimate",
    "expectimax",
    "minimax",
    "read_positions",
]
_publish(__name__)
