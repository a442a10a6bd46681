"""A deal's grade, and bands of many."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from solver._errors import InputError, LimitError, whole_number
from solver._limits import Limits
from solver._seeds import Seed
from solver._text.output import quoted
from solver._text.stored import versioned
from solver.pyramid._advice.playthrough import Bot
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.facts import Facts
from solver.pyramid._difficulty.levels import Evidence
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.level import Level
from solver.pyramid._game.position import Position, as_start, start_fields
from solver.pyramid._game.rules import Rules


@dataclass(frozen=True, repr=False)
class Grade(Evidence):
    """A deal's `level`, with the evidence. `casual_odds` is None if a limit ended the search before it was known.

    `limit` names the limit, if any, that left the level unknown, and `nodes` counts the work that the level took.
    The other evidence is worked out when it is first asked for, each piece under the limits given to `grade`.
    """

    def to_dict(
        self,
        *,
        shortest: bool = False,
        solution: bool = False,
        blind: bool = False,
        player: str | Audience | Bot | None = None,
    ) -> dict[str, Any]:
        """Plain values, as `solver grade --json` prints them; with `shortest`, the shortest win's length and passes.

        `solution` adds those, the `verdict`, and that win as `moves` and as the `places` of their cards in the deal.
        `blind` adds the `blind_odds`, which are always for `basic`, as `blind_odds_rules` says. A `player` adds its
        name and its `win_chance`. Evidence that a limit cut short is None, and `limit` then names that limit.
        """
        names = ["level", "casual_odds", "declines", "leeway"]
        if shortest or solution:
            names += ["shortest", "passes_used"]
        if solution:
            names += ["verdict", "moves", "places"]
        if blind:
            names += ["blind_odds", "blind_odds_rules"]
        if player is not None:
            names.append("win_chance")
        facts = Facts(self.position, self.given_limits, self, player)
        values = facts.values_of(names)
        if player is not None:
            values |= {"player": facts.player_name, "win_chance": values.pop("win_chance")}
        return versioned(start_fields(self.deal, self.rules) | values)

    def __repr__(self) -> str:
        return f"<Grade: {self.level}{f' ({self.limit} limit)' if self.limit else ''} under {self.rules.label}>"

    def _repr_svg_(self) -> str:
        odds = "" if self.casual_odds is None else f", casual odds {self.casual_odds:.1%}"
        return self.position.to_svg(f"{self.level.capitalize()}{odds}")


def grade(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Grade:
    """The level of a deal, or of a start, with its evidence. Past a limit the level is UNKNOWN."""
    start = as_start(deal, rules)
    return Grade.find(start.deal, start.rules, Limits(time_limit, memory_limit_mb))


def bands_by(keys: Sequence[tuple[float, float] | None], total: int) -> list[int | None]:
    """For each deal's place in the order, or None if it has none."""
    known = {index: key for index, key in enumerate(keys) if key is not None}
    places = {index: place for place, index in enumerate(sorted(known, key=known.__getitem__))}
    return [places[index] * total // len(places) + 1 if index in places else None for index in range(len(keys))]


def bands(grades: Iterable[Grade], total: int, *, player: str | Audience | None = None) -> list[int | None]:
    """Cuts the winnable deals into `total` bands of equal size, and gives each grade's, from 1 for the easiest.

    With a `player`, they go by its win chance. An unwinnable deal has no band, nor has one that a limit left undecided.
    """
    whole_number(total, "the number of bands", 1)
    keys: list[tuple[float, float] | None] = []
    for each in grades:
        if not isinstance(each, Grade):
            raise InputError(f"bands are made of what `grade` returns, not of {quoted(each)}")
        keys.append(None)
        with suppress(LimitError):
            if each.level < Level.UNWINNABLE:
                keys[-1] = (
                    each.sort_key
                    if player is None
                    else (0, -Facts(each.position, each.given_limits, each, player).win_chance)
                )
    return bands_by(keys, total)
