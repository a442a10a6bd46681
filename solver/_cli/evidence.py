"""The evidence for a level: gathered as far as it is wanted, and put into words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from solver._cli.console import Console
from solver._cli.drawing import step_lines, table_text
from solver._errors import LimitError
from solver._limits import Limits
from solver._text.wording import counted, listed
from solver.pyramid import Deal, Grade, Level, Position, Rules, blind_odds, grade

_MEASURES = ("level", "casual_odds", "declines", "leeway", "shortest", "passes_used", "blind_odds", "band")


class Evidence(NamedTuple):
    """A field of the `record` is None where there is no such thing, or where a limit cut the search for it short."""

    grade: Grade
    record: dict[str, Any]

    @property
    def measures(self) -> dict[str, Any]:
        return {name: self.record[name] for name in _MEASURES if name in self.record}

    @property
    def cut_short(self) -> bool:
        return self.record["limit"] is not None


def gather(deal: Deal, all_rules: list[Rules], limits: Limits, *, shortest: bool, blind: bool) -> list[Evidence]:
    grades = [grade(deal, rules, **limits.as_arguments()) for rules in all_rules]
    found = [Evidence(each, each.to_dict(shortest=shortest)) for each in grades]
    if blind:
        try:
            odds: dict[str, object] = {"blind_odds": blind_odds(deal, **limits.as_arguments())}
        except LimitError as error:
            odds = {"blind_odds": None, "limit": error.limit}
        for evidence in found:
            evidence.record.update(odds)
    return found


def percent(odds: float) -> str:
    return f"{odds * 100:.4g}%"


def _figure(name: str, value: float) -> str:
    return f"{value:.4g}" if name == "leeway" else percent(value)


def table_cells(evidence: Evidence) -> dict[str, str]:
    return {
        key.replace("_", " "): "-" if value is None else _figure(key, value) if isinstance(value, float) else str(value)
        for key, value in evidence.measures.items()
    }


def _why(grade: Grade, declines: int | None) -> str:
    if grade.level is Level.UNKNOWN:
        return f"The {grade.limit} limit ended the search."
    if grade.level is Level.UNWINNABLE:
        return "No line of play wins."
    if not grade.casual_odds:
        times = "several matches" if declines is None else "a match" if declines == 1 else f"{declines} matches"
        return f"Taking every match always loses: a win must decline {times}."
    bound = grade.level.least_odds or Level.MEDIUM.least_odds or 1
    measure = f"{'at least' if grade.level.least_odds else 'less than'} 1 in {1 / bound:g}"
    return f"A player who takes every match, picking at random, wins {percent(grade.casual_odds)} of games: {measure}."


def _first_decline(console: Console, grade: Grade) -> Iterator[str]:
    if decline := grade.first_decline:
        matches = listed("+".join(map(console.card, move.cards)) for move in decline.matches)
        when = "after these steps:" if decline.moves else "at the very start:"
        yield f"A win with the fewest declines first passes by {matches}, {when}"
        yield from step_lines(console, Position.start(grade.deal, grade.rules), decline.moves)
        yield table_text(console, decline.position)


def explanation(console: Console, evidence: Evidence) -> Iterator[str]:
    grade, fields = evidence
    yield f"{grade.rules}: {console.paint(grade.level, 'bold')}. {_why(grade, fields['declines'])}"
    if fields["declines"] and fields["leeway"]:
        yield f"Its leeway is {fields['leeway']:.4g}: of deals that need as many declines, those with less are harder."
    if fields.get("band"):
        yield f"It is in band {fields['band']}."
    if fields.get("shortest"):
        moves, passes = counted(fields["shortest"], "move"), counted(fields["passes_used"], "pass")
        yield f"The shortest win has {moves} and uses {passes}."
    if fields.get("blind_odds") is not None and grade.rules.name == "basic":
        yield f"Blind odds: a player who cannot see the stock wins {percent(fields['blind_odds'])} at best."
    elif fields.get("blind_odds") is not None:
        yield f"Blind odds, which are for basic: {percent(fields['blind_odds'])}."
    if evidence.cut_short and grade.level is not Level.UNKNOWN:
        yield f"The {fields['limit']} limit ended the search for some of the evidence."
    if fields["declines"]:
        yield from _first_decline(console, grade)
