"""Looks back over a game for the move that lost it."""

from collections.abc import Sequence
from typing import NamedTuple

from solver._limits import LimitName, Limits
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._search.result import Verdict
from solver.pyramid._search.verdict import decide


class Review(NamedTuple):
    """The `verdict` at the end; the number of the move that lost the game, if one did, and a move to play `instead`."""

    verdict: Verdict
    lost_at: int | None = None
    instead: Move | None = None
    limit: LimitName | None = None


def review(positions: Sequence[Position], limits: Limits) -> Review:
    """`positions` are those of one game, from its start."""
    limits = limits.started()
    last = decide(positions[-1], limits)
    if last.verdict is not Verdict.UNWINNABLE:
        return Review(last.verdict, limit=last.limit)
    for number in reversed(range(1, len(positions))):
        before = decide(positions[number - 1], limits)
        if before.verdict is Verdict.WINNABLE:
            return Review(last.verdict, number, before.moves[0])
        if before.limit:
            return Review(last.verdict, limit=before.limit)
    return Review(last.verdict)
