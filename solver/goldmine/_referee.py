"""The rules of Goldmine, and the Position that users see. Plain and slow on purpose: the searches answer to it.

A card goes to the mover's pile first, and takes effect from there.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Any

from solver._cards import ACE, JACK, KING, QUEEN, RANK_LETTERS
from solver._errors import IllegalMoveError, InputError, ParseError
from solver._text.output import listed, quoted
from solver.goldmine._game import (
    ALLOW,
    AS_GUARD,
    AS_QUEEN,
    AS_VETO,
    KING_FLIPS,
    PLAYER_NAMES,
    SEVEN,
    USE_GUARD,
    USE_VETO,
    Action,
    Phase,
    Player,
    Rules,
    State,
    as_rules,
    checked,
    face_down_in,
    may_guard,
    may_veto,
    mover_of,
    outright_winner,
)

FLIPPING = (Phase.FLIP, Phase.KING)
_FIXED_CHOICES = {
    Phase.VETO: [ALLOW, USE_VETO],
    Phase.GUARD: [ALLOW, USE_GUARD],
    Phase.JACK: [AS_QUEEN, AS_VETO, AS_GUARD],
}


def choices_in(state: State) -> list[Action]:
    if state.phase is Phase.STEAL:
        return [Action("steal", rank) for rank in sorted(set(state.players[1 - state.actor].pile), reverse=True)]
    if state.phase is Phase.JACK and state.rules.jack_must_guard and state.players[state.actor].sevens:
        return [AS_GUARD]
    return list(_FIXED_CHOICES.get(state.phase, ()))


def _gaining(player: Player, rank: int) -> Player:
    return replace(player, sevens=player.sevens + 1) if rank == SEVEN else replace(player, pile=(*player.pile, rank))


def _losing(player: Player, rank: int) -> Player:
    if rank == SEVEN:
        return replace(player, sevens=player.sevens - 1)
    place = player.pile.index(rank)
    return replace(player, pile=player.pile[:place] + player.pile[place + 1 :])


class _Turn:
    """The turn in progress. Each method plays on to the next flip or choice, and returns the state there."""

    def __init__(self, state: State) -> None:
        self.index, self.rules = mover_of(state), state.rules
        self.mover, self.opponent = state.players[self.index], state.players[1 - self.index]
        # The flips owed because of a king. Only where its cards act can an effect come before them.
        self.owed = state.flips_left or 0

    def wait_for(self, actor: int, phase: Phase, card: int | None = None) -> State:
        players = (self.opponent, self.mover) if self.index else (self.mover, self.opponent)
        state = State(players, actor, phase, card, self.owed or None, self.rules)
        if outright_winner(state) is not None or (phase in FLIPPING and not face_down_in(state)):
            return State(players, actor, Phase.OVER, rules=self.rules)
        return state

    def end(self) -> State:
        """The card at work has played out."""
        return self.wait_for(self.index, Phase.KING) if self.owed else self.wait_for(1 - self.index, Phase.FLIP)

    def flip(self, rank: int) -> State:
        self.mover = _gaining(self.mover, rank)
        if self.owed:
            self.owed -= 1
            if not self.rules.king_cards_act:
                return self.end()
        if self.opponent.vetoes and may_veto(rank, self.rules):
            return self.wait_for(1 - self.index, Phase.VETO, card=rank)
        return self.take_effect(rank)

    def take_effect(self, rank: int) -> State:
        if rank == JACK:
            return self.wait_for(self.index, Phase.JACK)
        if rank == QUEEN and not self.owed:
            return self.wait_for(self.index, Phase.FLIP)
        if rank == ACE:
            return self.wait_for(1 - self.index, Phase.GUARD) if may_guard(self.opponent, self.rules) else self.rob()
        self.owed += {QUEEN: 1, KING: KING_FLIPS}.get(rank, 0)
        return self.end()

    def rob(self) -> State:
        if self.opponent.sevens:
            return self.steal(SEVEN)
        return self.wait_for(self.index, Phase.STEAL) if self.opponent.pile else self.end()

    def steal(self, rank: int) -> State:
        self.mover, self.opponent = _gaining(self.mover, rank), _losing(self.opponent, rank)
        return self.take_effect(rank)

    def set_jack_aside(self, guards: int, vetoes: int) -> State:
        mover = _losing(self.mover, JACK)
        self.mover = replace(mover, guards=mover.guards + guards, vetoes=mover.vetoes + vetoes)
        return self.end()

    def block(self, guards: int, vetoes: int) -> State:
        opponent = _gaining(self.opponent, JACK)
        self.opponent = replace(opponent, guards=opponent.guards - guards, vetoes=opponent.vetoes - vetoes)
        return self.end()


def _why_illegal(state: State, action: Action) -> str | None:
    player = PLAYER_NAMES[state.actor]
    if state.phase is Phase.OVER:
        return "the game is over"
    if state.phase not in FLIPPING:
        choices = choices_in(state)
        return None if action in choices else f"{player} must now choose {listed(choices, 'or')}"
    if action.kind != "flip" or action.rank is None:
        return f"there is nothing to choose, and {player} flips next"
    return None if action.rank in face_down_in(state) else f"no {RANK_LETTERS[action.rank]} is still face down"


def after(state: State, action: Action) -> State:
    if reason := _why_illegal(state, action):
        raise IllegalMoveError(f"'{action}' is illegal: {reason}")
    turn = _Turn(state)
    if action.rank is not None:
        return turn.steal(action.rank) if action.kind == "steal" else turn.flip(action.rank)
    if action == ALLOW:
        return turn.take_effect(state.card) if state.card else turn.rob()
    if action == AS_QUEEN:
        return turn.take_effect(QUEEN)
    if action in (AS_GUARD, AS_VETO):
        return turn.set_jack_aside(guards=action == AS_GUARD, vetoes=action == AS_VETO)
    return turn.block(guards=action == USE_GUARD, vetoes=action == USE_VETO)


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
        from solver.goldmine._reading import read_dict

        return Position(checked(read_dict(data)))

    @staticmethod
    def parse(text: str, rules: Rules | str | None = None) -> "Position":
        """Two holdings, such as "7 7 guard A 2 9 / 7 veto K Q 5". The one on the left is about to flip.

        A holding may have a label, such as "Ann:", "Player 2:" or "Bob to move:".
        """
        from solver.goldmine._reading import read_holdings

        return Position(checked(replace(read_holdings(text), rules=as_rules(rules))))

    def to_dict(self) -> dict[str, Any]:
        """Plain data for `from_dict`, ready for JSON."""
        from solver.goldmine._reading import write_dict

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
        from solver.goldmine._reading import actions_in

        return reduce(Position.play, actions_in(self, action), self)

    def __repr__(self) -> str:
        data = self.to_dict() | {"rules": self.rules.changes}
        return f"Position.from_dict({ {key: value for key, value in data.items() if value}!r})"

    def describe(self, action: Action | None = None) -> str:
        """In words, what an action does here; or with none, who must do what."""
        from solver.goldmine._display import describe, situation

        return situation(self.state) if action is None else describe(self.state, action)

    def to_svg(self, caption: str = "", next_action: Action | None = None) -> str:
        """A picture of the table, with the card of `next_action` marked."""
        from solver.goldmine._display import table_svg

        return table_svg(self.state, caption, next_action)

    def _repr_svg_(self) -> str:
        return self.to_svg()


def as_position(position: Position) -> Position:
    if not isinstance(position, Position):
        raise InputError(f"expected a goldmine.Position, from from_dict, parse or start, not {quoted(position)}")
    return position
