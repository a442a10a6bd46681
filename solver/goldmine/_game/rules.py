"""The five points on which tables read Goldmine's rules differently."""

from dataclasses import dataclass, fields
from typing import Self

from solver._errors import InputError
from solver._text.wording import listed, quoted


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Rules:
    """A table's reading of the rules. The options may be mixed freely.

    king_cards_act       A card that a king flips may be vetoed and takes effect, and the flips owed add up.
    guard_protects_pile  A guard may also stop an ace, flipped or stolen, that would take a card of the pile.
    veto_stops_aces      A veto may be spent on an ace.
    jack_must_guard      A player who holds a seven must set a jack aside as a guard.
    aside_scores         Sevens and unspent jacks score, as well as the pile.
    """

    king_cards_act: bool = False
    guard_protects_pile: bool = False
    veto_stops_aces: bool = True
    jack_must_guard: bool = False
    aside_scores: bool = True

    def __new__(cls, /, **options: bool) -> Self:
        for name, value in options.items():
            if name not in DEFAULTS:
                raise InputError(f"unknown option {quoted(name)}: the options are {listed(DEFAULTS)}")
            if not isinstance(value, bool):
                raise InputError(f"{name} must be true or false, not {quoted(value)}")
        return object.__new__(cls)

    @staticmethod
    def parse(text: str, base: "Rules | None" = None) -> "Rules":
        """Options as text, such as "king_cards_act, aside_scores=false". The rest are those of `base`, or default."""
        from solver.goldmine._reading.options import rules_in_text

        return rules_in_text(text, as_rules(base))

    def to_dict(self) -> dict[str, bool]:
        """All five options."""
        return {name: getattr(self, name) for name in DEFAULTS}

    @property
    def changes(self) -> dict[str, bool]:
        """The options that are not at their defaults."""
        return {name: value for name, value in self.to_dict().items() if value != DEFAULTS[name]}

    def __str__(self) -> str:
        return ", ".join(f"{name}={str(value).lower()}" for name, value in self.changes.items()) or "default"

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value}' for name, value in self.changes.items())})"


DEFAULTS = {option.name: option.default for option in fields(Rules)}
DEFAULT_RULES = Rules()


def as_rules(rules: Rules | None) -> Rules:
    if not isinstance(rules, Rules | None):
        raise InputError(f"expected a goldmine.Rules, not {quoted(rules)}")
    return rules or DEFAULT_RULES
