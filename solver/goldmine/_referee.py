"""The rules of Goldmine. Plain and slow on purpose: the searches answer to it.

A card goes to the mover's pile first, and takes effect from there.
"""

from dataclasses import replace

from solver._cards import ACE, JACK, KING, QUEEN, RANK_LETTERS
from solver._errors import IllegalMoveError
from solver._text.output import listed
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
    State,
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
