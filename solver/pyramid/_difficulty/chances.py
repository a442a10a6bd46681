"""The chance that a player, or one of an audience, wins a deal."""

from dataclasses import dataclass, replace
from typing import TypeVar

from solver._errors import InputError, LimitError, whole_number
from solver._limits import LimitName, Limits
from solver._seeds import Seed
from solver._statistics import wilson_interval
from solver.pyramid._advice.players import PLAYERS, USUAL_PLAYER, play_games, player_named
from solver.pyramid._advice.playthrough import Bot, played_by
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.model import PANEL, Trials, trials_of
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.position import Position, as_start
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.native import opening_search

USUAL_GAMES = 1000
_PANEL_GAMES = sum(games for _, games in PANEL.values())
# The name of a simulated player, an audience, or a function.
Who = str | Audience | Bot
_Given = TypeVar("_Given", bound=Who)


@dataclass(frozen=True)
class WinChance:
    """An estimate of the `chance` that the `player` wins a deal, from 0 to 1, with its 95% `interval`.

    For a simulated player or a function it is the share that it won of its `games`, and the interval is Wilson's.
    For an audience it is the `margin` either way. If a `limit` came first, it is from fewer games; with none, NaN.
    """

    chance: float
    interval: tuple[float, float]
    player: str
    games: int
    limit: LimitName | None = None


def checked_player(player: _Given, rules: Rules | None = None) -> _Given | str:
    if not (callable(player) or isinstance(player, Audience)):
        return player_named(player)
    if rules and isinstance(player, Audience) and not player.serves(rules):
        raise InputError(f"this audience was fitted under {player.rules.label}, and says nothing about {rules.label}")
    return player


def name_of(player: Who) -> str:
    if callable(player):
        return f"function {getattr(player, '__name__', type(player).__name__)}"
    return player if isinstance(player, str) else player.name


def usual_games(player: Who) -> int:
    """A function gets one, since it has no luck but what it brings itself."""
    return 1 if callable(player) else USUAL_GAMES


def trials_if_winnable(ranks: bytes, rules: Rules, limits: Limits) -> Trials | None:
    limits = limits.started()
    (answer,) = opening_search(rules).decide(ranks, limits)
    if answer.limit:
        raise LimitError(f"the {answer.limit} limit ended the search", limit=answer.limit)
    return trials_of(ranks, rules, limits) if answer.won else None


def interval_of(chance: float, player: Who) -> tuple[float, float]:
    """For a winnable deal, and the usual number of games."""
    if isinstance(player, Audience):
        return max(chance - player.margin, 0.0), min(chance + player.margin, 1.0)
    return wilson_interval(chance * USUAL_GAMES, USUAL_GAMES)


def _of_an_audience(ranks: bytes, rules: Rules, audience: Audience, limits: Limits) -> WinChance:
    try:
        trials = trials_if_winnable(ranks, replace(rules, face_down=audience.is_fitted_face_down), limits)
    except LimitError as error:
        return WinChance(float("nan"), (0.0, 1.0), audience.name, 0, "memory" if error.limit == "memory" else "time")
    if trials is None:
        return WinChance(0.0, (0.0, 0.0), audience.name, 0)
    chance = audience.model.chance(trials)
    return WinChance(chance, interval_of(chance, audience), audience.name, _PANEL_GAMES)


def _share(wins: int, played: int, player: Who, limit: LimitName | None) -> WinChance:
    chance = wins / played if played else float("nan")
    return WinChance(chance, wilson_interval(wins, played), name_of(player), played, limit)


def _of_a_bot(deal: Deal, rules: Rules, bot: Bot, limits: Limits, games: int) -> WinChance:
    start, limits, wins = Position.start(deal, rules), limits.started(), 0
    for played in range(games):
        game = played_by(bot, start, limits)
        if game.won is None:
            return _share(wins, played, bot, game.limit)
        wins += game.won
    return _share(wins, games, bot, None)


def find_chance(deal: Deal, rules: Rules, player: Who, limits: Limits, games: int | None = None) -> WinChance:
    player, games = checked_player(player, rules), games or usual_games(player)
    if isinstance(player, Audience):
        return _of_an_audience(deal.ranks, rules, player, limits)
    if callable(player):
        return _of_a_bot(deal, rules, player, limits, games)
    found = play_games(deal.ranks, rules, PLAYERS[player], range(games), limits)
    return _share(found["wins"], found["games"], player, found["limit"])


def win_chance(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    player: str | Audience | Bot = USUAL_PLAYER,
    games: int | None = None,
    *,
    face_down: bool | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> WinChance:
    """How often a deal or a start is won by the "crowd", "beginner", "regular", "counter" or "planner", or an Audience.

    A simulated player plays `games` games, by default 1,000, with the seeds 0, 1, 2 and so on, so every machine gives
    one answer. The player may also be a function, as in `play_unseen`. That plays once, unless `games` says more.
    `face_down` stands in for that option of the rules. An audience needs neither argument, and raises InputError under
    rules that it does not serve.
    """
    start = as_start(deal, rules, None if isinstance(player, Audience) else face_down)
    games = None if games is None else whole_number(games, "games", 1, 2**62)
    return find_chance(start.deal, start.rules, player, Limits(time_limit, memory_limit_mb), games)
