"""Pyramid solitaire: the game, and exact answers about it."""

from solver.pyramid import cpsat
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.level import Level
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._grading.difficulty import Decline, Grade, blind_odds, grade
from solver.pyramid._grading.generate import generate
from solver.pyramid._grading.survey import survey
from solver.pyramid._grading.tally import Survey
from solver.pyramid._reading.entries import Entry, read_deals
from solver.pyramid._search.best_play import analyze, fewest_left, hint, shortest_win
from solver.pyramid._search.result import Result, Verdict
from solver.pyramid._search.verdict import solve, solve_many

__all__ = [
    "Deal",
    "Decline",
    "Entry",
    "Grade",
    "Level",
    "Move",
    "Position",
    "Result",
    "Rules",
    "Survey",
    "Verdict",
    "analyze",
    "blind_odds",
    "cpsat",
    "fewest_left",
    "generate",
    "grade",
    "hint",
    "read_deals",
    "shortest_win",
    "solve",
    "solve_many",
    "survey",
]
