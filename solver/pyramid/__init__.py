"""Pyramid solitaire: the game, and exact answers about it."""

import typing as _typing

from solver._public import publish as _publish
from solver.pyramid import cpsat
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.level import Level
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.view import View
from solver.pyramid._reading.entries import Entry, read_deal, read_deals
from solver.pyramid._reading.seeds import read_seed, read_seeds
from solver.pyramid._search.best_play import analyze, fewest_left, hint, hinted_line, shortest_win
from solver.pyramid._search.reasons import Reason, quick_reason
from solver.pyramid._search.result import Result, Verdict
from solver.pyramid._search.verdict import solve, solve_many

# These load on first use, so that solving a deal starts sooner.
if _typing.TYPE_CHECKING:
    from solver.pyramid._display.page import solution_page
    from solver.pyramid._grading.difficulty import Decline, Grade, bands, grade
    from solver.pyramid._grading.generate import deals_of_level, generate
    from solver.pyramid._grading.survey import survey, survey_each
    from solver.pyramid._grading.tally import Survey
    from solver.pyramid._search.advice import Advice, advise
    from solver.pyramid._search.blind import blind_odds
    from solver.pyramid._search.challenges import Challenge, most_of_rank, most_points
    from solver.pyramid._search.explanation import explain
    from solver.pyramid._search.many import ask_many
    from solver.pyramid._search.replay import Replay, replay
    from solver.pyramid._search.review import MoveCost, review
    from solver.pyramid._search.sampled import Outlook
    from solver.pyramid._search.unseen_play import Playthrough, play_unseen
_LATER = """
    _display.page _grading.difficulty _grading.generate _grading.survey _grading.tally _search.advice
    _search.blind _search.challenges _search.explanation _search.many _search.replay
    _search.review _search.sampled _search.unseen_play
"""

__all__ = [
    "Advice",
    "Challenge",
    "Deal",
    "Decline",
    "Entry",
    "Grade",
    "Level",
    "Move",
    "MoveCost",
    "Outlook",
    "Playthrough",
    "Position",
    "Reason",
    "Replay",
    "Result",
    "Rules",
    "Survey",
    "Verdict",
    "View",
    "advise",
    "analyze",
    "ask_many",
    "bands",
    "blind_odds",
    "cpsat",
    "deals_of_level",
    "explain",
    "fewest_left",
    "generate",
    "grade",
    "hint",
    "hinted_line",
    "most_of_rank",
    "most_points",
    "play_unseen",
    "quick_reason",
    "read_deal",
    "read_deals",
    "read_seed",
    "read_seeds",
    "replay",
    "review",
    "shortest_win",
    "solution_page",
    "solve",
    "solve_many",
    "survey",
    "survey_each",
]
_publish(__name__, _LATER.split())
