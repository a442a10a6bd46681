"""A whole game by someone who cannot see every card: the advice, a simulated player, or a function."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from solver._errors import InputError
from solver._limits import LimitName, Limits
from solver._seeds import Seed
from solver._text.output import quoted
from solver._text.stored import versioned
from solver.pyramid._advice.advice import DEFAULT_SAMPLES, advised_move, checked_options
from solver.pyramid._advice.players import PLAYERS, play_games, player_named
from solver.pyramid._advice.why import Aim
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position, as_start
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.view import View
from solver.pyramid._search.native import decode_moves

# A function that goes round the stock so often with no card moved would go round for ever.
_MOST_IDLE_PASSES = 60
# A player written in Python. It gives its move, or None to stop.
Bot = Callable[[View], Move | str | None]
# It gives the next move, or None to stop; and any limit that cut its thought short.
_Chooser = Callable[[View], tuple[Move | None, LimitName | None]]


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
    def won(self) -> bool | None:
        """Whether the game was won. None if it was not, and a limit may be why."""
        return None if self.limit and self.cards_left else not self.cards_left

    def to_dict(self) -> dict[str, Any]:
        """Plain values, which read back as the game."""
        outcome = {"won": self.won, "cards_left": self.cards_left, "limit": self.limit}
        return versioned(self.position.to_dict(self.moves) | outcome)


def _move_by(player: Bot, limits: Limits, view: View) -> tuple[Move | None, LimitName | None]:
    if limits.seconds <= 0:
        return None, "time"
    move = player(view) if view.legal_moves() else None
    if move is None or isinstance(move, Move):
        return move, None
    steps = list(view.follow(move)) if isinstance(move, str) else []
    if len(steps) != 1:
        raise InputError(f"a player must give one move, or None to stop, and gave {quoted(move)}")
    return steps[0][0], None


def _played_out(start: Position, choose: _Chooser) -> Playthrough:
    view, moves, limit, idle_passes = View.start(start.deal, start.rules), [], None, 0
    while not view.is_won and idle_passes < _MOST_IDLE_PASSES:
        move, stopped_by = choose(view)
        limit = limit or stopped_by
        if move is None:
            break
        moves.append(move)
        view = view.play(move).reveal_from(start.deal)
        idle_passes = 0 if move.cards else idle_passes + (move.kind == "recycle")
    return Playthrough(start, tuple(moves), view.cards_left, limit)


def played_by(bot: Bot, start: Position, limits: Limits) -> Playthrough:
    return _played_out(start, partial(_move_by, bot, limits))


def play_unseen(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    aim: Aim = "win",
    seed: int = 0,
    *,
    player: str | Callable[[View], Move | str | None] | None = None,
    face_down: bool | None = None,
    samples: int = DEFAULT_SAMPLES,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Playthrough:
    """The game that following `advise` makes, or that a `player` does. Each sees only a View, so it cannot peek.

    A player is the name of a simulated one, and then this is the very game that `win_chance` counts for the `seed`. Or
    it is a function from a View to its move, or to None to stop. Its game also ends after 60 passes with no card moved.

    `face_down` stands in for that option of the rules. All the moves share `time_limit`. Past it, the advice goes on
    with the nearest removal each time, and a function's game ends.
    """
    (aim, seed, samples), limits = checked_options(aim, seed, samples), Limits(time_limit, memory_limit_mb).started()
    start = as_start(deal, rules, face_down)
    if player is None:
        return _played_out(start, lambda view: advised_move(view, aim, seed, samples, limits))
    if callable(player):
        return played_by(player, start, limits)
    simulated, seeds = PLAYERS[player_named(player)], range(seed, seed + 1)
    found = play_games(start.deal.ranks, start.rules, simulated, seeds, limits, recorded=True)
    return Playthrough(start, decode_moves(start.deal, found["line"]), found["cards_left"])
