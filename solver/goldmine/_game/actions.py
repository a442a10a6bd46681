"""Flips and choices, and how they are written."""

from dataclasses import dataclass
from typing import Literal, get_args

from solver._cards import ACE, KING, RANK_LETTERS
from solver._errors import InputError, whole_number
from solver._text.wording import listed, quoted

Kind = Literal["flip", "steal", "as queen", "as guard", "as veto", "use veto", "use guard", "allow"]
KINDS: tuple[Kind, ...] = get_args(Kind)
KINDS_WITH_A_RANK: tuple[Kind, ...] = ("flip", "steal")


@dataclass(frozen=True, slots=True)
class Action:
    """A flip or a choice. Only a flip and a steal have a `rank`, 1 to 13.

    `str(action)` is "flip 9" or "steal K"; "as queen", "as guard" or "as veto" for what becomes of a jack; and
    "use veto", "use guard" or "allow" for the answer to the opponent's card.
    """

    kind: Kind
    rank: int | None = None

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"unknown action {quoted(self.kind)}: the kinds are {listed(KINDS)}")
        if self.kind in KINDS_WITH_A_RANK:
            whole_number(self.rank, f"the rank of a {self.kind}", ACE, KING)
        elif self.rank is not None:
            raise InputError(f"the action '{self.kind}' has no rank")

    def __str__(self) -> str:
        return self.kind if self.rank is None else f"{self.kind} {RANK_LETTERS[self.rank]}"

    def __repr__(self) -> str:
        return f"Action({self.kind!r})" if self.rank is None else f"Action({self.kind!r}, {self.rank})"


AS_QUEEN, AS_GUARD, AS_VETO = Action("as queen"), Action("as guard"), Action("as veto")
USE_VETO, USE_GUARD, ALLOW = Action("use veto"), Action("use guard"), Action("allow")
