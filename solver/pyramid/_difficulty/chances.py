"""The chance that a player, or one of an audience, wins a deal."""

from dataclasses import dataclass, replace

from solver._errors import InputError, LimitError, whole_number
from solver._limits import LimitName, Limits
from solver._seeds import Seed
from solver._statistics import wilson_interval
from solver.pyramid._advice.players import PLAYERS, USUAL_PLAYER, play_games, player_named
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.model import PANEL, Trials, trials_of
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.position import Position, as_start
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.native import opening_search

USUAL_GAMES = 1000
_PANEL_GAMES = sum(games for _, games in PANEL.values())
# The name of a simulated player, or an audience.
Who = str | Audience


@dataclass(frozen=True)
class WinChance:
    """An estimate of the `chance` that the `player` wins a deal, from 0 to 1, with its 95% `interval`.

    For a simulated player it is the share that it won of its `games`, and the interval is Wilson's. For an
    audience it is the `margin` either way. If a `limit` came first, it is from fewer games; with none, it is NaN.
    """

    chance: float
    interval: tuple[float, float]
    player: str
    games: int
    limit: LimitName | None = None


def checked_player(player: Who, rules: Rules | None = None) -> Who:
    if not isinstance(player, Audience):
        return player_named(player)
    if rules and not player.serves(rules):
        raise InputError(f"this audience was fitted under {player.rules.label}, and says nothing about {rules.label}")
    return player


def name_of(player: Who) -> str:
    return player if isinstance(player, str) else player.name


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


def find_chance(ranks: bytes, rules: Rules, player: Who, limits: Limits, games: int = USUAL_GAMES) -> WinChance:
    player = checked_player(player, rules)
    if isinstance(player, Audience):
        return _of_an_audience(ranks, rules, player, limits)
    found = play_games(ranks, rules, PLAYERS[player], range(games), limits)
    wins, played = found["wins"], found["games"]
    return WinChance(
        wins / played if played else float("nan"), wilson_interval(wins, played), player, played, found["limit"]
    )


def win_chance(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    player: str | Audience = USUAL_PLAYER,
    games: int = USUAL_GAMES,
    *,
    face_down: bool | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> WinChance:
    """How often a deal or a start is won by the "crowd", "beginner", "regular", "counter" or "planner", or an Audience.

    A simulated player plays `games` games, with the seeds 0, 1, 2 and so on, so every machine gives one answer.
    `face_down` stands in for that option of the rules. An audience needs neither argument, and raises InputError under
    rules that it does not serve.
    """
    start = as_start(deal, rules, None if isinstance(player, Audience) else face_down)
    limits, games = Limits(time_limit, memory_limit_mb), whole_number(games, "games", 1, 2**62)
    return find_chance(start.deal.ranks, start.rules, player, limits, games)
