"""A deal's level with its evidence, and whether it is as claimed: the answer of `solver grade`."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from solver._errors import LimitError
from solver._limits import LimitName, Limits
from solver._text.output import Notes, counted, listed
from solver._text.stored import versioned
from solver._text.style import Style
from solver.pyramid._advice.advice import blind_odds
from solver.pyramid._difficulty.chances import Who
from solver.pyramid._difficulty.grades import Grade
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.fields import FIELDS, field_named
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.view import View
from solver.pyramid._middle.tables import step_lines, table_text
from solver.pyramid._reading.entry import Entry

_MEASURES = (
    "level",
    "casual_odds",
    "declines",
    "leeway",
    "shortest",
    "passes_used",
    "blind_odds",
    "win_chance",
    "band",
)


class Wanted(NamedTuple):
    """The evidence to add to a grade, as `Grade.to_dict` takes it."""

    player: Who | None = None
    shortest: bool = False
    solution: bool = False
    blind: bool = False


def _percent(odds: float) -> str:
    return f"{odds * 100:.4g}%"


def _figure(name: str, value: object) -> str:
    if not isinstance(value, float):
        return "-" if value is None else str(value)
    return f"{value:.4g}" if name == "leeway" else _percent(value)


def _why(grade: Grade, declines: int | None) -> str:
    if grade.level is Level.UNKNOWN:
        return f"The {grade.limit} limit ended the search."
    if grade.level is Level.UNWINNABLE:
        return "No line of play wins."
    if not grade.casual_odds:
        times = "several matches" if declines is None else "a match" if declines == 1 else f"{declines} matches"
        or_hold = ", or use the cell as often" if grade.rules.cells else ""
        return f"Taking every match always loses: a win must decline {times}{or_hold}."
    bound = grade.level.least_odds or Level.MEDIUM.least_odds or 1
    measure = f"{'at least' if grade.level.least_odds else 'less than'} 1 in {1 / bound:g}"
    return f"A player who takes every match, picking at random, wins {_percent(grade.casual_odds)} of games: {measure}."


def _first_decline(style: Style, grade: Grade) -> Iterator[str]:
    if decline := grade.first_decline:
        matches = [match.to_text(style.card) for match in decline.matches]
        when = "after these steps:" if decline.moves else "at the very start:"
        move = grade.moves[len(decline.moves)]
        how = f"holds {style.card(move.cards[0])}" if move.cards else f"passes by {listed(matches)}"
        yield f"A win with the fewest declines first {how}, {when}"
        yield from step_lines(style, grade.position, decline.moves)
        yield table_text(style, decline.position)


class Graded(NamedTuple):
    """A field of the `record` is None where there is no such thing, or where a limit cut the search for it short."""

    grade: Grade
    record: dict[str, Any]

    @property
    def limit(self) -> LimitName | None:
        limit: LimitName | None = self.record["limit"]
        return limit

    @property
    def cells(self) -> dict[str, str]:
        """Its measures, for a row of a table, by their headings."""
        return {name.replace("_", " "): _figure(name, self.record[name]) for name in _MEASURES if name in self.record}

    def level_sentence(self) -> str:
        return f"Level: {self.grade.level}. {_why(self.grade, self.record['declines'])}"

    def lines(self, style: Style) -> Iterator[str]:
        grade, fields = self
        yield f"{grade.rules.label}: {style.paint(grade.level, 'bold')}. {_why(grade, fields['declines'])}"
        if fields["declines"] and fields["leeway"]:
            meaning = "of deals that need as many declines, those with less are harder"
            yield f"Its leeway is {fields['leeway']:.4g}: {meaning}."
        if fields.get("win_chance") is not None and grade.level is not Level.UNWINNABLE:
            yield f"Simulated: {fields['player']} wins about {fields['win_chance']:.0%} of its games."
        if fields.get("band"):
            yield f"It is in band {fields['band']}."
        if fields.get("shortest"):
            moves, passes = counted(fields["shortest"], "move"), counted(fields["passes_used"], "pass")
            yield f"The shortest win has {moves} and uses {passes}."
        if fields.get("blind_odds") is not None and grade.rules.name == "basic":
            yield f"Blind odds: a player who cannot see the stock wins {_percent(fields['blind_odds'])} at best."
        elif fields.get("blind_odds") is not None:
            yield f"Blind odds, which are for basic: {_percent(fields['blind_odds'])}."
        if self.limit and grade.level is not Level.UNKNOWN:
            yield f"The {fields['limit']} limit ended the search for some of the evidence."
        if fields["declines"]:
            yield from _first_decline(style, grade)

    def fault_in(self, claimed: str, label: str) -> tuple[str, str] | None:
        """None if it has the claimed level. Otherwise the outcome, "false" or "undecided", and a sentence."""
        from solver.pyramid._packs.verify import check_of_level  # slow to import, and only claims need it

        outcome, under = check_of_level(self.grade, claimed).outcome, f"under {self.grade.rules.label}"
        if outcome == "true":
            return None
        if outcome == "false":
            return outcome, f"{label} is {self.grade.level} {under}, not {claimed} as claimed"
        return outcome, f"{label} is claimed to be {claimed} {under}, and a limit left that unchecked"


def answer_grade(deal: Deal, rules: Rules, wanted: Wanted, limits: Limits) -> Graded:
    grade = Grade.find(deal, rules, limits)
    return Graded(grade, grade.to_dict(**wanted._asdict()))


def claimed_level(entry: Entry, kept: Iterable[str], rules: Rules, notes: Notes) -> str | None:
    """The level that an entry claims under these rules. A column that is `kept` is the user's own, and no claim."""
    if any(field_named(key) is FIELDS["level"] for key in kept):
        return None
    claimed = "winnable" if entry.is_claimed_winnable else entry.level
    if claimed and entry.rules and entry.rules != rules:
        notes(f"levels that the list gives for {entry.rules.label} are not checked under other rules")
        return None
    return claimed


def blind_record(view: View, limits: Limits) -> dict[str, Any]:
    """A table with unseen cards has blind odds, and no level."""
    try:
        odds, limit = blind_odds(view, **limits.as_arguments()), None
    except LimitError as error:
        odds, limit = None, error.limit
    return versioned(view.to_dict() | {"level": None, "blind_odds": odds, "limit": limit})


def blind_sentence(odds: float) -> str:
    return f"blind odds under basic of {_percent(odds)} ({odds:.5g})."
