"""The evidence for a level: gathered as far as it is wanted, and put into words."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from solver._cli.console import Console
from solver._cli.drawing import position_lines, step_lines
from solver._errors import LimitError, counted, listed
from solver._limits import Limits
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.level import Level
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._grading.difficulty import ODDS_NEEDED, Grade, find_blind_odds, find_grade


class Evidence(NamedTuple):
    """A field is None where there is no such thing, or where a limit has `cut_short` the search for it."""

    grade: Grade
    fields: dict[str, Any]
    cut_short: bool


def _evidence(grade: Grade, shortest: bool, blind: dict[str, float | None]) -> Evidence:
    fields: dict[str, Any] = {"level": grade.level, "casual_odds": grade.casual_odds, "declines": None}
    with suppress(LimitError):
        fields["declines"] = grade.declines
    lost = grade.level is Level.UNWINNABLE
    if shortest:
        known = not lost and grade.level is not Level.UNKNOWN and grade.shortest.proven
        fields["shortest"] = len(grade.shortest.moves) if known else None
        fields["passes_used"] = grade.passes_used if known else None
    return Evidence(grade, fields | blind, None in blind.values() or (None in fields.values() and not lost))


def gather(deal: Deal, all_rules: list[Rules], limits: Limits, *, shortest: bool, blind: bool) -> list[Evidence]:
    odds: dict[str, float | None] = {}
    if blind:
        odds["blind_odds"] = None
        with suppress(LimitError):
            odds["blind_odds"] = find_blind_odds(deal, limits)
    return [_evidence(find_grade(deal, rules, limits), shortest, odds) for rules in all_rules]


def _percent(odds: float) -> str:
    return f"{odds * 100:.4g}%"


def table_cells(evidence: Evidence) -> dict[str, str]:
    return {
        key.replace("_", " "): "-" if value is None else _percent(value) if isinstance(value, float) else str(value)
        for key, value in evidence.fields.items()
    }


def _why(grade: Grade, declines: int | None) -> str:
    if grade.level is Level.UNKNOWN:
        return "A limit ended the search."
    if grade.level is Level.UNWINNABLE:
        return "No line of play wins."
    if not grade.casual_odds:
        times = "several matches" if declines is None else "a match" if declines == 1 else f"{declines} matches"
        return f"Taking every match always loses: a win must decline {times}."
    if grade.level in ODDS_NEEDED:
        measure = f"at least 1 in {ODDS_NEEDED[grade.level]}"
    else:
        measure = f"less than 1 in {max(ODDS_NEEDED.values())}"
    return f"A player who takes every match, picking at random, wins {_percent(grade.casual_odds)} of games: {measure}."


def _first_decline(console: Console, grade: Grade) -> Iterator[str]:
    if decline := grade.first_decline:
        matches = listed("+".join(map(console.card, move.cards)) for move in decline.matches)
        when = "after these steps:" if decline.moves else "at the very start:"
        yield f"A win with the fewest declines first passes by {matches}, {when}"
        yield from step_lines(console, Position.start(grade.deal, grade.rules), decline.moves)
        yield from position_lines(console, decline.position)


def explanation(console: Console, evidence: Evidence) -> Iterator[str]:
    grade, fields, cut_short = evidence
    yield f"{grade.rules}: {console.paint(grade.level, 'bold')}. {_why(grade, fields['declines'])}"
    if fields.get("shortest"):
        moves, passes = counted(fields["shortest"], "move"), counted(fields["passes_used"], "pass")
        yield f"The shortest win has {moves} and uses {passes}."
    if fields.get("blind_odds") is not None and grade.rules.name == "basic":
        yield f"Blind odds: a player who cannot see the stock wins {_percent(fields['blind_odds'])} at best."
    elif fields.get("blind_odds") is not None:
        yield f"Blind odds, which are for basic: {_percent(fields['blind_odds'])}."
    if cut_short and grade.level is not Level.UNKNOWN:
        yield "A limit ended the search for some of the evidence."
    if fields["declines"]:
        yield from _first_decline(console, grade)
