"""The Position that users see."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Any

from solver._errors import InputError, ParseError
from solver._text.output import quoted
from solver.goldmine._game import (
    Action,
    Phase,
    Player,
    Rules,
    State,
    as_rules,
    checked,
    face_down_in,
    outright_winner,
)
from solver.goldmine._holdings import read_holdings
from solver.goldmine._notation import actions_in, read_dict, write_dict
from solver.goldmine._referee import FLIPPING, after, choices_in
from solver.goldmine._words import describe, situation, table_svg


@dataclass(frozen=True, slots=True)
class Position:
    """Any point of a game. It is immutable and hashable, and comes from `start`, `from_dict`, `parse` or `play`."""

    state: "State"

    @staticmethod
    def start(rules: Rules | str | None = None) -> "Position":
        """The opening: 52 cards face down, and player 1 to flip."""
        return Position(checked(State(rules=as_rules(rules))))

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Position":
        """The position with this `to_move` (1 or 2) and these two `players`. The cards not named are face down.

        In the middle of a turn it also has a `phase`, and with that a `card` or `flips_left`. It may have `rules`,
        with any of the options of Rules.
        """
        return Position(checked(read_dict(data)))

    @staticmethod
    def parse(text: str, rules: Rules | str | None = None) -> "Position":
        """Two holdings, such as "7 7 guard A 2 9 / 7 veto K Q 5". The one on the left is about to flip.

        A holding may have a label, such as "Ann:", "Player 2:" or "Bob to move:".
        """
        return Position(checked(replace(read_holdings(text), rules=as_rules(rules))))

    def to_dict(self) -> dict[str, Any]:
        """Plain data for `from_dict`, ready for JSON."""
        return write_dict(self.state)

    def with_rules(self, rules: Rules | str) -> "Position":
        """The same cards, at a table with other rules."""
        return Position(checked(replace(self.state, rules=as_rules(rules))))

    @property
    def rules(self) -> Rules:
        """The table's reading of the rules, which every later position keeps."""
        return self.state.rules

    @property
    def players(self) -> tuple[Player, Player]:
        """What players 1 and 2 hold. A card that is taking effect is already in its player's pile."""
        return self.state.players

    @property
    def to_move(self) -> int:
        """The player, 1 or 2, who flips or chooses next. For a veto or a guard, that is the one who may use it."""
        return self.state.actor + 1

    @property
    def phase(self) -> Phase:
        """What that player is about to do."""
        return self.state.phase

    @property
    def card(self) -> int | None:
        """The rank that may be vetoed, in that phase alone."""
        return self.state.card

    @property
    def flips_left(self) -> int | None:
        """The flips still owed to a king: in that phase, and under `king_cards_act` during a choice too."""
        return self.state.flips_left

    @property
    def face_down(self) -> tuple[int, ...]:
        """The ranks not yet flipped, from low to high."""
        return face_down_in(self.state)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.phase is Phase.OVER

    @property
    def winner(self) -> int | None:
        """1 or 2; None for a draw, and while the game goes on."""
        outright = outright_winner(self.state)
        if outright is not None:
            return outright + 1
        first, second = (player.score for player in self.players)
        return None if first == second or not self.is_over else 1 if first > second else 2

    @property
    def won_outright(self) -> bool:
        """Whether four sevens have ended the game."""
        return outright_winner(self.state) is not None

    def legal_actions(self) -> list[Action]:
        """The choices of the player to move. There are none where a flip comes next, or once the game is over."""
        return choices_in(self.state)

    def chance_outcomes(self) -> dict[Action, Fraction]:
        """Each flip that can come next, with its probability. There are none where a choice comes next."""
        ranks = self.face_down if self.phase in FLIPPING else ()
        return {Action("flip", rank): Fraction(copies, len(ranks)) for rank, copies in Counter(ranks).items()}

    def play(self, action: Action | str) -> "Position":
        """The position after an Action, or after any number of them as text, such as "5 J as guard K 2 7 9".

        An illegal one raises IllegalMoveError, with why.
        """
        if isinstance(action, Action):
            return Position(after(self.state, action))
        if not isinstance(action, str):
            raise ParseError(f"expected an Action or its text, not {quoted(action)}")
        return reduce(Position.play, actions_in(self.state, action), self)

    def __repr__(self) -> str:
        data = self.to_dict() | {"rules": self.rules.changes}
        return f"Position.from_dict({ {key: value for key, value in data.items() if value}!r})"

    def describe(self, action: Action | None = None) -> str:
        """In words, what an action does here; or with none, who must do what."""
        return situation(self.state) if action is None else describe(self.state, action)

    def to_svg(self, caption: str = "", next_action: Action | None = None) -> str:
        """A picture of the table, with the card of `next_action` marked."""
        return table_svg(self.state, caption, next_action)

    def _repr_svg_(self) -> str:
        return self.to_svg()


def as_position(position: Position) -> Position:
    if not isinstance(position, Position):
        raise InputError(f"expected a goldmine.Position, from from_dict, parse or start, not {quoted(position)}")
    return position
