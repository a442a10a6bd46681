"""Checks the moves of a game, and looks back over them for the one that lost it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from solver._errors import IllegalMoveError
from solver._limits import LimitName, Limits
from solver._text.records import versioned
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.result import Verdict
from solver.pyramid._search.verdict import decide


@dataclass(frozen=True)
class Replay:
    """A game that was checked. `positions` has the start, and then one after each of the legal `moves`.

    `illegal` says why play stopped early, if it did. `verdict` is that of the last position. If a move lost a winnable
    game, `lost_at` is its number from 1, and the move `instead` would have kept the win.
    """

    moves: tuple[Move, ...]
    positions: tuple[Position, ...]
    illegal: str | None
    verdict: Verdict
    lost_at: int | None = None
    instead: Move | None = None
    limit: LimitName | None = None

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `solver replay --json` prints them."""
        end = self.positions[-1]
        outcome = {"won": end.is_won, "illegal": self.illegal, "cards_left": end.cards_left}
        outlook = {"verdict": self.verdict.value, "lost_at": self.lost_at, "limit": self.limit}
        return versioned(self.positions[0].to_dict(self.moves) | outcome | outlook)


def text_of(moves: Iterable[Move | str] | str) -> str:
    return moves if isinstance(moves, str) else "\n".join(map(str, moves))


def replay(
    deal: Deal | Position,
    rules: Rules | str | None,
    moves: Iterable[Move | str] | str,
    *,
    any_suits: bool = False,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Replay:
    """Play moves as far as they are legal, and find where the game stands. All the searches share `time_limit`.

    `Position.follow` explains `any_suits`.
    """
    positions, played, illegal = [as_position(deal, rules)], [], None
    limits = Limits(time_limit, memory_limit_mb).started()
    try:
        for move, position in positions[0].follow(text_of(moves), any_suits=any_suits):
            played.append(move)
            positions.append(position)
    except IllegalMoveError as error:
        illegal = str(error)
    last = decide(positions[-1], limits)
    found = Replay(tuple(played), tuple(positions), illegal, last.verdict, limit=last.limit)
    for number in reversed(range(1, len(positions))) if last.verdict is Verdict.UNWINNABLE else ():
        before = decide(positions[number - 1], limits)
        if before.verdict is Verdict.WINNABLE:
            return replace(found, lost_at=number, instead=before.moves[0])
        if before.limit:
            return replace(found, limit=before.limit)
    return found
