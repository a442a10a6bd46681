"""Plays a known deal by the advice for a player who cannot see it."""

from dataclasses import dataclass
from typing import Any

from solver._limits import LimitName, Limits
from solver._text.records import versioned
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.view import View
from solver.pyramid._search.advice import DEFAULT_SAMPLES, advised_move, checked_options
from solver.pyramid._search.sampled import Aim


@dataclass(frozen=True)
class Playthrough:
    """The `moves` of one game from its starting `position`, and the `cards_left` after them.

    `limit` names any limit that cut some advice short.
    """

    position: Position
    moves: tuple[Move, ...]
    cards_left: int
    limit: LimitName | None = None

    @property
    def won(self) -> bool:
        """Whether the game was won."""
        return not self.cards_left

    def to_dict(self) -> dict[str, Any]:
        """Plain values, which read back as the game."""
        outcome = {"won": self.won, "cards_left": self.cards_left, "limit": self.limit}
        return versioned(self.position.to_dict(self.moves) | outcome)


def play_unseen(
    deal: Deal,
    rules: Rules | str,
    aim: Aim = "win",
    seed: int = 0,
    *,
    samples: int = DEFAULT_SAMPLES,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Playthrough:
    """The game that following `advise` makes. The advice sees only a View, so it cannot peek.

    All the moves share `time_limit`. Past it, the game goes on with the nearest removal each time.
    """
    options, limits = checked_options(aim, seed, samples), Limits(time_limit, memory_limit_mb).started()
    view, moves, limit = View.start(as_deal(deal), rules), [], None
    while not view.is_won:
        move, stopped_by = advised_move(view, *options, limits)
        limit = limit or stopped_by
        if move is None:
            break
        moves.append(move)
        view = view.play(move).reveal_from(deal)
    return Playthrough(Position.start(deal, rules), tuple(moves), view.cards_left, limit)
