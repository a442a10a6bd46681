"""The parts of a position, and which combinations of them are possible."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from solver._cards import ACE, JACK, KING, QUEEN, RANK_LETTERS, RANKS
from solver._errors import InputError, whole_number
from solver._text.wording import listed, quoted
from solver.goldmine._game.player import COPIES, Player, ranks_held

KING_FLIPS = 3
RANKS_WITH_AN_EFFECT = (ACE, JACK, QUEEN, KING)
PLAYER_NAMES = ("player 1", "player 2")


class Phase(StrEnum):
    """What the player to move is about to do: flip a card, flip one for a king, or make one of the four choices."""

    FLIP = "flip"
    KING = "king"
    VETO = "veto"
    JACK = "jack"
    GUARD = "guard"
    STEAL = "steal"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class State:
    players: tuple[Player, Player] = (Player(), Player())
    # The index of the player who flips or chooses next. Users count the players from 1.
    actor: int = 0
    phase: Phase = Phase.FLIP
    card: int | None = None
    flips_left: int | None = None


def mover_of(state: State) -> int:
    """Whose turn it is. A veto or a guard is used in the other player's turn."""
    return 1 - state.actor if state.phase in (Phase.VETO, Phase.GUARD) else state.actor


def _all_held(state: State) -> Counter[int]:
    return ranks_held(state.players[0]) + ranks_held(state.players[1])


def face_down_in(state: State) -> tuple[int, ...]:
    held = _all_held(state)
    return tuple([rank for rank in RANKS for _ in range(COPIES - held[rank])])


def outright_winner(state: State) -> int | None:
    return next((index for index, player in enumerate(state.players) if player.sevens == COPIES), None)


def checked(state: State) -> State:
    """The same state, if play could stand there. With nothing left to flip, the phase to flip is the end."""
    if state.phase not in tuple(Phase):
        raise InputError(f"unknown phase {quoted(state.phase)}: the phases are {listed(Phase)}")
    for rank, copies in _all_held(state).items():
        if copies > COPIES:
            jacks = ", counting guards and vetoes" if rank == JACK else ""
            raise InputError(f"the players hold {copies} of rank {RANK_LETTERS[rank]}{jacks}, and a deck has {COPIES}")
    ended = outright_winner(state) is not None or not face_down_in(state)
    phase = Phase.OVER if ended and state.phase == Phase.FLIP else Phase(state.phase)
    state = replace(state, phase=phase)
    for met, need in _needs_of_phase(state):
        if not met:
            raise InputError(f"the phase '{phase}' needs {need}")
    return state


def _needs_of_phase(state: State) -> list[tuple[bool, str]]:
    mover, opponent = state.players[mover_of(state)], state.players[1 - mover_of(state)]
    won, cards_remain = outright_winner(state) is not None, bool(face_down_in(state))

    def in_pile(rank: int) -> tuple[bool, str]:
        return rank in mover.pile, f"the {RANK_LETTERS[rank]} in the pile of {PLAYER_NAMES[mover_of(state)]}"

    needs = [
        (state.card is None or state.phase is Phase.VETO, "no card"),
        (state.flips_left is None or state.phase is Phase.KING, "no flips_left"),
        (not won or state.phase is Phase.OVER, "a game that four sevens have not ended"),
    ]
    match state.phase:
        case Phase.KING:
            whole_number(state.flips_left, "flips_left", 1, KING_FLIPS)
            needs += [in_pile(KING), (cards_remain, "a card face down")]
        case Phase.VETO if state.card in RANKS_WITH_AN_EFFECT:
            needs += [in_pile(state.card), (opponent.vetoes > 0, "the player to move to hold a veto")]
        case Phase.VETO:
            needs += [(False, "the card that was flipped: A, J, Q or K")]
        case Phase.JACK:
            needs += [in_pile(JACK)]
        case Phase.GUARD:
            holds_both = opponent.guards > 0 and opponent.sevens > 0
            needs += [in_pile(ACE), (holds_both, "the player to move to hold a guard and a seven")]
        case Phase.STEAL:
            needs += [
                in_pile(ACE),
                (bool(opponent.pile) and not opponent.sevens, "an opponent with a pile and no seven"),
            ]
        case Phase.OVER:
            needs += [(won or not cards_remain, "four sevens in one hand, or no card face down")]
    return needs
