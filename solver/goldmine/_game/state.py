"""The parts of a position, and which combinations of them are possible."""

from collections import Counter
from dataclasses import dataclass, fields, replace
from enum import StrEnum

from solver._cards import ACE, JACK, KING, QUEEN, RANK_LETTERS, RANKS
from solver._errors import InputError, whole_number
from solver._text.wording import listed, quoted
from solver.goldmine._game.player import COPIES, PileScoringPlayer, Player, ranks_held
from solver.goldmine._game.rules import DEFAULT_RULES, Rules

KING_FLIPS = 3
# A turn begins owing one flip. Each king, and each ace that steals one, uses a flip and adds a king's.
MOST_FLIPS_OWED = 1 + 2 * COPIES * (KING_FLIPS - 1)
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


@dataclass(frozen=True)
class State:
    players: tuple[Player, Player] = (Player(), Player())
    # The index of the player who flips or chooses next. Users count the players from 1.
    actor: int = 0
    phase: Phase = Phase.FLIP
    card: int | None = None
    flips_left: int | None = None
    rules: Rules = DEFAULT_RULES

    def __setstate__(self, stored: list[object] | dict[str, object]) -> None:
        # The first release pickled a list of the fields, without the rules.
        names = (field.name for field in fields(self))
        vars(self).update(zip(names, stored, strict=False) if isinstance(stored, list) else stored)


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


def may_veto(rank: int | None, rules: Rules) -> bool:
    return rank in RANKS_WITH_AN_EFFECT and (rank != ACE or rules.veto_stops_aces)


def may_guard(victim: Player, rules: Rules) -> bool:
    return bool(victim.guards and (victim.sevens or (victim.pile and rules.guard_protects_pile)))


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
    kind = Player if state.rules.aside_scores else PileScoringPlayer
    first, second = (kind(each.sevens, each.guards, each.vetoes, each.pile) for each in state.players)
    state = replace(state, players=(first, second), phase=phase)
    for met, need in _needs_of_phase(state):
        if not met:
            raise InputError(f"the phase '{phase}' needs {need}")
    return state


def _needs_of_phase(state: State) -> list[tuple[bool, str]]:
    mover, opponent = state.players[mover_of(state)], state.players[1 - mover_of(state)]
    won, cards_remain = outright_winner(state) is not None, bool(face_down_in(state))

    def in_pile(rank: int) -> tuple[bool, str]:
        return rank in mover.pile, f"the {RANK_LETTERS[rank]} in the pile of {PLAYER_NAMES[mover_of(state)]}"

    may_owe_flips = state.rules.king_cards_act and state.phase not in (Phase.FLIP, Phase.OVER)
    if state.phase is Phase.KING or (may_owe_flips and state.flips_left is not None):
        whole_number(state.flips_left, "flips_left", 1, MOST_FLIPS_OWED if may_owe_flips else KING_FLIPS)
    needs = [
        (state.card is None or state.phase is Phase.VETO, "no card"),
        (state.flips_left is None or state.phase is Phase.KING or may_owe_flips, "no flips_left"),
        *([in_pile(KING)] if state.flips_left else []),
        (not won or state.phase is Phase.OVER, "a game that four sevens have not ended"),
    ]
    match state.phase:
        case Phase.KING:
            needs += [(cards_remain, "a card face down")]
        case Phase.VETO if state.card in RANKS_WITH_AN_EFFECT:
            needs += [in_pile(state.card), (opponent.vetoes > 0, "the player to move to hold a veto")]
            needs += [(may_veto(state.card, state.rules), "a card other than an ace, since veto_stops_aces is false")]
        case Phase.VETO:
            needs += [(False, "the card that was flipped: A, J, Q or K")]
        case Phase.JACK:
            needs += [in_pile(JACK)]
        case Phase.GUARD:
            prize = "a seven or a pile" if state.rules.guard_protects_pile else "a seven"
            needs += [
                in_pile(ACE),
                (may_guard(opponent, state.rules), f"the player to move to hold a guard and {prize}"),
            ]
        case Phase.STEAL:
            needs += [
                in_pile(ACE),
                (bool(opponent.pile) and not opponent.sevens, "an opponent with a pile and no seven"),
            ]
        case Phase.OVER:
            needs += [(won or not cards_remain, "four sevens in one hand, or no card face down")]
    return needs
