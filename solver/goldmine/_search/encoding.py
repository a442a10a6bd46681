"""Positions as the compiled searches take them: see cext/turn.pxd."""

from collections.abc import Iterable

from solver._cards import KING
from solver.goldmine._game.player import SEVEN, Player
from solver.goldmine._game.position import Position
from solver.goldmine._game.state import Phase, mover_of

Turn = tuple[int, int, int, int, int, int, int]
_GUARD, _VETO = 0, KING + 1
_PHASE_NUMBERS = {phase: number for number, phase in enumerate(Phase)}


def _packed(ranks: Iterable[int]) -> int:
    return sum(1 << 4 * rank for rank in ranks)


def _hand(player: Player) -> int:
    return _packed([*player.pile, *[SEVEN] * player.sevens, *[_GUARD] * player.guards, *[_VETO] * player.vetoes])


def encoded(position: Position) -> Turn:
    first, second = position.players
    return (
        _packed(position.face_down),
        _hand(first),
        _hand(second),
        first.score - second.score,
        mover_of(position._state),
        _PHASE_NUMBERS[position.phase],
        position.card or position.flips_left or 0,
    )
