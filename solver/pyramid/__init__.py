"""Pyramid solitaire: the game, and exact answers about it."""

import importlib as _importlib
import typing as _typing

# Each name loads on first use, so that a program pays only for what it asks.
_MODULES = {
    "_display.page": ["solution_page"],
    "_game.deal": ["Deal"],
    "_game.level": ["Level"],
    "_game.moves": ["Move"],
    "_game.position": ["Position"],
    "_game.rules": ["Rules"],
    "_game.scoring": ["Scoring"],
    "_game.view": ["View"],
    "_difficulty.audience": ["Audience"],
    "_difficulty.recorded": ["Recorded"],
    "_difficulty.calibration": ["calibrate"],
    "_difficulty.chances": ["WinChance", "win_chance"],
    "_difficulty.columns": ["tabulate"],
    "_difficulty.counts": ["Survey"],
    "_difficulty.generate": ["deals_of_level", "generate"],
    "_difficulty.grades": ["Grade", "bands", "grade"],
    "_difficulty.levels": ["Decline"],
    "_difficulty.ramp": ["ramp"],
    "_difficulty.survey": ["survey", "survey_each"],
    "_middle.game": ["Game"],
    "_middle.review": ["Remark", "Review"],
    "_packs.verify": ["Check", "PackChecker", "Verification", "verify"],
    "_reading.entry": ["Entry"],
    "_reading.files": ["read_deal", "read_deals"],
    "_reading.seeds": ["read_seed", "read_seeds"],
    "_advice.advice": ["Advice", "advise", "blind_odds"],
    "_search.boards": ["Run", "play_boards"],
    "_advice.playthrough": ["Playthrough", "play_unseen"],
    "_search.challenges": ["Challenge", "most_of_rank", "most_points"],
    "_search.many": ["ask_many"],
    "_search.reasons": ["Reason", "explain", "quick_reason"],
    "_search.result": ["Result", "Verdict"],
    "_search.review": ["MoveCost", "Replay", "replay", "review"],
    "_search.solving": ["analyze", "fewest_left", "hint", "hinted_line", "shortest_win", "solve", "solve_many"],
    "_advice.why": ["Outlook"],
}
if _typing.TYPE_CHECKING:
    from solver.pyramid import cpsat
    from solver.pyramid._advice.advice import Advice, advise, blind_odds
    from solver.pyramid._advice.playthrough import Playthrough, play_unseen
    from solver.pyramid._advice.why import Outlook
    from solver.pyramid._difficulty.audience import Audience
    from solver.pyramid._difficulty.calibration import calibrate
    from solver.pyramid._difficulty.chances import WinChance, win_chance
    from solver.pyramid._difficulty.columns import tabulate
    from solver.pyramid._difficulty.counts import Survey
    from solver.pyramid._difficulty.generate import deals_of_level, generate
    from solver.pyramid._difficulty.grades import Grade, bands, grade
    from solver.pyramid._difficulty.levels import Decline
    from solver.pyramid._difficulty.ramp import ramp
    from solver.pyramid._difficulty.recorded import Recorded
    from solver.pyramid._difficulty.survey import survey, survey_each
    from solver.pyramid._display.page import solution_page
    from solver.pyramid._game.deal import Deal
    from solver.pyramid._game.level import Level
    from solver.pyramid._game.moves import Move
    from solver.pyramid._game.position import Position
    from solver.pyramid._game.rules import Rules
    from solver.pyramid._game.scoring import Scoring
    from solver.pyramid._game.view import View
    from solver.pyramid._middle.game import Game
    from solver.pyramid._middle.review import Remark, Review
    from solver.pyramid._packs.verify import Check, PackChecker, Verification, verify
    from solver.pyramid._reading.entry import Entry
    from solver.pyramid._reading.files import read_deal, read_deals
    from solver.pyramid._reading.seeds import read_seed, read_seeds
    from solver.pyramid._search.boards import Run, play_boards
    from solver.pyramid._search.challenges import Challenge, most_of_rank, most_points
    from solver.pyramid._search.many import ask_many
    from solver.pyramid._search.reasons import Reason, explain, quick_reason
    from solver.pyramid._search.result import Result, Verdict
    from solver.pyramid._search.review import MoveCost, Replay, replay, review
    from solver.pyramid._search.solving import analyze, fewest_left, hint, hinted_line, shortest_win, solve, solve_many
else:

    def __getattr__(name):
        if name == "cpsat":
            return _importlib.import_module(f"{__name__}.cpsat")
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = found = getattr(_importlib.import_module(f"{__name__}.{module}"), name)
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Advice",
    "Audience",
    "Challenge",
    "Check",
    "Deal",
    "Decline",
    "Entry",
    "Game",
    "Grade",
    "Level",
    "Move",
    "MoveCost",
    "Outlook",
    "PackChecker",
    "Playthrough",
    "Position",
    "Reason",
    "Recorded",
    "Remark",
    "Replay",
    "Result",
    "Review",
    "Rules",
    "Run",
    "Scoring",
    "Survey",
    "Verdict",
    "Verification",
    "View",
    "WinChance",
    "advise",
    "analyze",
    "ask_many",
    "bands",
    "blind_odds",
    "calibrate",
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
    "play_boards",
    "play_unseen",
    "quick_reason",
    "ramp",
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
    "tabulate",
    "verify",
    "win_chance",
]
