"""The rules of Goldmine. Plain and slow on purpose: this is the referee that the searches answer to.

A card goes to the mover's pile first, and takes effect from there.
"""

from dataclasses import replace

from solver._cards import ACE, JACK, KING, QUEEN, RANK_LETTERS
from solver._errors import IllegalMoveError
from solver._text.wording import listed
from solver.goldmine._game.actions import ALLOW, AS_GUARD, AS_QUEEN, AS_VETO, USE_GUARD, USE_VETO, Action
from solver.goldmine._game.player import SEVEN, Player
from solver.goldmine._game.state import (
    KING_FLIPS,
    PLAYER_NAMES,
    RANKS_WITH_AN_EFFECT,
    Phase,
    State,
    face_down_in,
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
        self.index = mover_of(state)
        self.mover, self.opponent = state.players[self.index], state.players[1 - self.index]

    def wait_for(self, actor: int, phase: Phase, card: int | None = None, flips_left: int | None = None) -> State:
        players = (self.opponent, self.mover) if self.index else (self.mover, self.opponent)
        state = State(players, actor, phase, card, flips_left)
        if outright_winner(state) is not None or (phase in FLIPPING and not face_down_in(state)):
            return State(players, actor, Phase.OVER)
        return state

    def end(self) -> State:
        return self.wait_for(1 - self.index, Phase.FLIP)

    def flip(self, rank: int) -> State:
        self.mover = _gaining(self.mover, rank)
        if rank in RANKS_WITH_AN_EFFECT and self.opponent.vetoes:
            return self.wait_for(1 - self.index, Phase.VETO, card=rank)
        return self.take_effect(rank)

    def flip_for_king(self, rank: int, flips_left: int) -> State:
        self.mover = _gaining(self.mover, rank)
        return self.wait_for(self.index, Phase.KING, flips_left=flips_left - 1) if flips_left > 1 else self.end()

    def take_effect(self, rank: int) -> State:
        if rank == JACK:
            return self.wait_for(self.index, Phase.JACK)
        if rank == QUEEN:
            return self.wait_for(self.index, Phase.FLIP)
        if rank == KING:
            return self.wait_for(self.index, Phase.KING, flips_left=KING_FLIPS)
        if rank == ACE and self.opponent.sevens:
            return self.wait_for(1 - self.index, Phase.GUARD) if self.opponent.guards else self.steal(SEVEN)
        if rank == ACE and self.opponent.pile:
            return self.wait_for(self.index, Phase.STEAL)
        return self.end()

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
        if action.kind == "steal":
            return turn.steal(action.rank)
        return turn.flip_for_king(action.rank, state.flips_left) if state.flips_left else turn.flip(action.rank)
    if action == ALLOW:
        return turn.take_effect(state.card) if state.card else turn.steal(SEVEN)
    if action == AS_QUEEN:
        return turn.take_effect(QUEEN)
    if action in (AS_GUARD, AS_VETO):
        return turn.set_jack_aside(guards=action == AS_GUARD, vetoes=action == AS_VETO)
    return turn.block(guards=action == USE_GUARD, vetoes=action == USE_VETO)
