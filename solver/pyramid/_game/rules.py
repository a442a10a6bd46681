"""The rule options and the presets."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any, Literal

from solver._cards import DECK
from solver._errors import InputError, ParseError, whole_number
from solver._text.output import listed, quoted
from solver.pyramid._game.layout import PYRAMID, Layout, layout_named

GOALS = ("pyramid", "all")
UNLIMITED = "unlimited"
TABLE_OPTIONS = ("layout", "wastes", "cells")
# Stored text names any other option only where it is not the default, so that a new one changes no record.
_ALWAYS_WRITTEN = ("draw", "passes", "stock_playable", "waste_playable", "goal", "cover_pairs", "opening_draw")


def _option(default: object, meaning: str) -> Any:
    return field(default=default, metadata={"meaning": meaning})


def written(option: str, value: object) -> str:
    if option in SWITCHES:
        return "yes" if value else "no"
    return UNLIMITED if value is None else str(value)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A set of rule options. The defaults are those of `basic`; `Rules.named` gives the presets.

    - `draw`: the cards that one draw turns, 1 to 3.
    - `passes`: the times through the stock, or None for no limit.
    - `stock_playable`, `waste_playable`: whether the top card of each may be used. At least one is true.
    - `goal`: "pyramid" to clear the pyramid, or "all" to clear all 52 cards.
    - `cover_pairs`: a pyramid card may pair with its only remaining cover, if that is open.
    - `opening_draw`: the game starts with one draw made.
    - `layout`: blocks such as "pyramid7", "triangle7" or "piles8x3", in dealing order and joined by "+". Piles are a
      reserve, which the goal "pyramid" does not need. A block may be a picture, with "x" for a slot and "." for half
      a card of nothing: ".x...x/x.x.x.x", or the same with a line for each row.
    - `wastes`: 1 to 3. With more than one, a draw puts a card on each, so `draw` is 1 and the waste is playable.
    - `cells`: 0 or 1. A cell holds any one playable card.
    - `face_down`: a covered card is unseen until it is open. That bears on views, advice and players alone.
    """

    draw: int = _option(1, "the cards that one draw turns: 1, 2 or 3")
    passes: int | None = _option(1, "the times through the stock, or 'unlimited'")
    stock_playable: bool = _option(True, "the stock's top card may be used")
    waste_playable: bool = _option(False, "the waste's top card may be used")
    goal: Literal["pyramid", "all"] = _option("pyramid", "the cards to clear: 'pyramid' or 'all'")
    cover_pairs: bool = _option(False, "a card may pair with its only remaining cover")
    opening_draw: bool = _option(False, "the game starts with one draw made")
    layout: str = _option(PYRAMID.name, "blocks joined by +, each such as pyramid7, triangle7, piles8x3 or .x/x.x")
    wastes: int = _option(1, "the wastes, each of which gets one card of a draw: 1, 2 or 3")
    cells: int = _option(0, "the cells, where any one card may be held: 0 or 1")
    face_down: bool = _option(False, "a covered card is unseen until it is open")

    def __post_init__(self) -> None:
        whole_number(self.draw, "draw", 1, 3)
        if self.passes is not None:
            whole_number(self.passes, "passes, unless unlimited,", 1)
        if self.goal not in GOALS:
            raise InputError(f"goal must be {listed(map(repr, GOALS), 'or')}, not {quoted(self.goal)}")
        for switch in SWITCHES:
            if getattr(self, switch) not in (True, False):
                raise InputError(f"{switch} must be True or False, not {quoted(getattr(self, switch))}")
        if not (self.stock_playable or self.waste_playable):
            raise InputError("at least one of stock_playable and waste_playable must be true")
        whole_number(self.cells, "cells", 0, 1)
        if whole_number(self.wastes, "wastes", 1, 3) > 1 and (self.draw > 1 or not self.waste_playable):
            raise InputError(f"with {self.wastes} wastes, draw must be 1 and waste_playable must be true")
        if not isinstance(self.layout, str):
            raise InputError(f"layout must be a text such as 'pyramid7+piles7x1', not {quoted(self.layout)}")
        object.__setattr__(self, "layout", self.geometry.name)
        if not self.needed_places:
            raise InputError(f"the layout {self.layout} is only a reserve, so the goal needs no card: use goal=all")

    @cached_property
    def geometry(self) -> Layout:
        return layout_named(self.layout)

    @cached_property
    def needed_places(self) -> frozenset[int]:
        """The places of the cards that the goal needs."""
        return frozenset(range(len(DECK))) if self.goal == "all" else self.geometry.pyramids

    @cached_property
    def needed_bits(self) -> int:
        return sum(1 << place for place in self.needed_places)

    def is_playable(self, pile: str) -> bool:
        return self.stock_playable if pile == "stock" else self.waste_playable

    @cached_property
    def is_pysol(self) -> bool:
        return any((replace(self, face_down=each).name or "").startswith("pysol") for each in (False, True))

    @property
    def keeps_talon_order(self) -> bool:
        # Whether a card of the stock or the waste can only ever be played from between its two neighbours.
        return self.wastes == 1 and not self.cells

    @property
    def talon_cards_may_pair(self) -> bool:
        return (self.stock_playable and self.waste_playable) or not self.keeps_talon_order

    @cached_property
    def _changed_options(self) -> frozenset[str]:
        return frozenset(option.name for option in fields(self) if getattr(self, option.name) != option.default)

    def refuse_options_besides(self, known: frozenset[str], who: str) -> None:
        # To play on as if an option were not there would give a wrong answer in silence. Searches know every card.
        if unknown := self._changed_options - known - {"face_down"}:
            raise InputError(f"{who} does not know the option {listed(sorted(unknown))}")

    @cached_property
    def has_standard_table(self) -> bool:
        """Whether it has one pyramid of seven rows, one waste and no cell."""
        return self._changed_options.isdisjoint(TABLE_OPTIONS)

    @cached_property
    def _named_options(self) -> dict[str, Any]:
        named = self._changed_options.union(_ALWAYS_WRITTEN)
        return {option: getattr(self, option) for option in OPTIONS if option in named}

    @staticmethod
    def named(name: str) -> "Rules":
        """The rules with this name: a preset such as "microsoft", `str(rules)`, or both: "microsoft passes=1"."""
        if isinstance(name, str) and name in PRESETS:
            return PRESETS[name]
        words = re.findall(r"[^\s,;]+", re.sub(" ?([=+]) ?", r"\1", " ".join(str(name).split())))
        changes = [word for word in words if "=" in word]
        title = "-".join(word for word in words if "=" not in word).lower().replace("_", "-")
        preset = Rules() if changes and not title else PRESETS.get(title)
        if preset is None:
            raise InputError(f"unknown rules {quoted(name)}: the presets are {listed(PRESETS)}")
        return preset.with_options(changes)

    def with_options(self, changes: Iterable[str]) -> "Rules":
        """These rules with some options changed, each written as "draw=2" is."""
        options = {}
        for change in changes:
            option, _, value = change.partition("=")
            if option not in OPTIONS:
                raise ParseError(f"unknown rule option {quoted(option)}: the options are {listed(OPTIONS)}")
            if option in options:
                raise ParseError(f"the rule option {option} is given twice")
            options[option] = _value_of(value)
        return replace(self, **options) if options else self

    @staticmethod
    def parse(text: str) -> "Rules":
        """The same as `named`."""
        return Rules.named(text)

    @staticmethod
    def presets() -> Mapping[str, "Rules"]:
        """Each preset, by its name. The first two are the two variants."""
        return MappingProxyType(PRESETS)

    @property
    def name(self) -> str | None:
        """The name of the preset with exactly these options, if there is one."""
        return _NAMES.get(self)

    @cached_property
    def _options_text(self) -> str:
        return " ".join(f"{option}={written(option, value)}" for option, value in self._named_options.items())

    @cached_property
    def _text(self) -> str:
        return self.name or self._options_text

    @cached_property
    def label(self) -> str:
        """The nearest preset, and what differs from it. Records have `str(rules)`, which needs no preset."""

        def changes(name: str) -> list[str]:
            own = {option: getattr(self, option) for option in OPTIONS}
            return [f"{key}={written(key, own[key])}" for key in own if own[key] != getattr(PRESETS[name], key)]

        # A name such as "draw-three draw=1" would contradict itself.
        names = [name for name, preset in PRESETS.items() if preset.draw in (1, self.draw)]
        nearest = min(names, key=lambda name: len(changes(name)))
        return " ".join([nearest, *changes(nearest)])

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{option}={value!r}' for option, value in self._named_options.items())})"

    def __hash__(self) -> int:
        # Every search looks its rules up, and a text keeps its hash.
        return hash(self._options_text)


SWITCHES = tuple(option.name for option in fields(Rules) if option.type is bool)
OPTIONS = tuple(option.name for option in fields(Rules))
PRESETS = {
    "basic": Rules(),
    "draw-three": Rules(draw=3, passes=None, stock_playable=False, waste_playable=True),
    "microsoft": Rules(passes=3, waste_playable=True),
    "par": Rules(passes=3, waste_playable=True, goal="all"),
    "pysol": Rules(passes=3, waste_playable=True, goal="all", opening_draw=True),
    "pysol-relaxed": Rules(passes=3, waste_playable=True, opening_draw=True),
    "pysol-thirteen": Rules(waste_playable=True, goal="all", opening_draw=True, face_down=True),
    "pysol-king-tut": Rules(draw=3, passes=None, stock_playable=False, waste_playable=True, opening_draw=True),
    "pysol-giza": Rules(goal="all", layout="piles8x3+pyramid7"),
    "pysol-pharaohs": Rules(goal="all", layout="pyramid2+pyramid7+pyramid6"),
    "pysol-triangle": Rules(passes=3, waste_playable=True, goal="all", opening_draw=True, layout="triangle7"),
    "pysol-apophis": Rules(
        passes=3, stock_playable=False, waste_playable=True, goal="all", opening_draw=True, wastes=3
    ),
}
_NAMES = {preset: name for name, preset in PRESETS.items()}


def _value_of(text: str) -> Any:
    """The value of an option as written. `Rules` checks that it fits."""
    if text.isdecimal() and len(text) < 100:
        return int(text)
    return {"yes": True, "no": False, UNLIMITED: None}.get(text.lower(), text)


# To read rules takes longer than most searches do.
_rules_named = lru_cache(Rules.named)


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return _rules_named(rules)
    raise InputError(f"rules must be a Rules or the name of a preset, not {quoted(rules)}")


def require_standard_table(rules: Rules, what: str) -> None:
    if not rules.has_standard_table:
        others = [f"{option}={value}" for option, value in rules._named_options.items() if option in TABLE_OPTIONS]
        raise InputError(f"{what} only on the standard table, and these rules have {listed(others)}")
