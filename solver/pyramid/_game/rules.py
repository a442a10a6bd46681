"""The rule options and the presets."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

from solver._errors import InputError, ParseError, listed, quoted, whole_number

GOALS = ("pyramid", "all")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A set of rule options. The defaults are those of `basic`; `Rules.named` gives the presets.

    - `draw`: the cards that one draw turns, 1 to 3.
    - `passes`: the times through the stock, or None for no limit.
    - `stock_playable`, `waste_playable`: whether the top card of each may be used. At least one is true.
    - `goal`: "pyramid" to clear the pyramid, or "all" to clear all 52 cards.
    - `cover_pairs`: a pyramid card may pair with its only remaining cover, if that is open.
    - `opening_draw`: the game starts with one draw made.
    """

    draw: int = 1
    passes: int | None = 1
    stock_playable: bool = True
    waste_playable: bool = False
    goal: Literal["pyramid", "all"] = "pyramid"
    cover_pairs: bool = False
    opening_draw: bool = False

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

    @staticmethod
    def named(name: str) -> "Rules":
        """The preset with this name, such as "basic", "draw-three" or "microsoft"."""
        preset = PRESETS.get(str(name).strip().lower().replace("_", "-").replace(" ", "-"))
        if preset is None:
            raise InputError(f"unknown rules {quoted(name)}: the presets are {listed(PRESETS)}")
        return preset

    @property
    def name(self) -> str | None:
        """The name of the preset with exactly these options, if there is one."""
        return next((name for name, preset in PRESETS.items() if preset == self), None)

    def __str__(self) -> str:
        return self.name or " ".join(f"{option}={_written(option, value)}" for option, value in asdict(self).items())


SWITCHES = tuple(field.name for field in fields(Rules) if field.type is bool)
PRESETS = {
    "basic": Rules(),
    "draw-three": Rules(draw=3, passes=None, stock_playable=False, waste_playable=True),
    "microsoft": Rules(passes=3, waste_playable=True),
    "par": Rules(passes=3, waste_playable=True, goal="all"),
    "pysol": Rules(passes=3, waste_playable=True, goal="all", opening_draw=True),
    "pysol-relaxed": Rules(passes=3, waste_playable=True, opening_draw=True),
    "pysol-thirteen": Rules(waste_playable=True, goal="all", opening_draw=True),
    "pysol-king-tut": Rules(draw=3, passes=None, stock_playable=False, waste_playable=True, opening_draw=True),
}
VARIANTS = (PRESETS["basic"], PRESETS["draw-three"])
UNLIMITED = "unlimited"


def _written(option: str, value: object) -> str:
    if option in SWITCHES:
        return "yes" if value else "no"
    return UNLIMITED if value is None else str(value)


def parse_option(text: str) -> Any:
    """The value of an option as written. `Rules` checks that it fits."""
    if text.isdecimal() and len(text) < 100:
        return int(text)
    return {"yes": True, "no": False, UNLIMITED: None}.get(text.lower(), text)


def parse_rules(text: str) -> Rules:
    """The reverse of `str(rules)`."""
    if "=" not in text:
        return Rules.named(text)
    options = {}
    for setting in text.split():
        option, _, value = setting.partition("=")
        if option not in asdict(Rules()):
            raise ParseError(f"unknown rule option {quoted(option)}")
        options[option] = parse_option(value)
    return Rules(**options)


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return parse_rules(rules)
    raise InputError(f"rules must be a Rules or the name of a preset, not {quoted(rules)}")
