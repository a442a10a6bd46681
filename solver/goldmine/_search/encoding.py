"""Positions as the compiled searches take them: see cext/goldmine/turn.pxd."""

from collections.abc import Iterable
from typing import TypedDict

from solver._cards import KING
from solver.goldmine._game.player import SEVEN, Player
from solver.goldmine._game.position import Position
from solver.goldmine._game.state import Phase, mover_of

_GUARD, _VETO = 0, KING + 1
_PHASE_NUMBERS = {phase: number for number, phase in enumerate(Phase)}


class Turn(TypedDict):
    deck: int
    hands: list[int]
    lead: int
    mover: int
    phase: int
    card: int
    owed: int
    rules: int


class Chances(TypedDict):
    """Player 1's."""

    win: float
    loss: float


def _packed(ranks: Iterable[int]) -> int:
    return sum(1 << 4 * rank for rank in ranks)


def _hand(player: Player) -> int:
    return _packed([*player.pile, *[SEVEN] * player.sevens, *[_GUARD] * player.guards, *[_VETO] * player.vetoes])


def encoded(position: Position) -> Turn:
    first, second = position.players
    # Where a king's cards act, its flips are like any other.
    phase = Phase.FLIP if position.phase is Phase.KING and position.rules.king_cards_act else position.phase
    return Turn(
        deck=_packed(position.face_down),
        hands=[_hand(first), _hand(second)],
        lead=first.score - second.score,
        mover=mover_of(position._state),
        phase=_PHASE_NUMBERS[phase],
        card=position.card or 0,
        owed=position.flips_left or int(phase is Phase.FLIP),
        rules=sum(value << place for place, value in enumerate(position.rules.to_dict().values())),
    )
