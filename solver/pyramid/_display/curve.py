"""A web page that draws a campaign's curve: how easy each puzzle is, in order, with the spikes named."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import Any, NamedTuple

from solver._text.chart import PERCENTS, chart, dot, line, numbered_dot, numbered_list, page
from solver._text.svg import escaped
from solver.pyramid._difficulty.chances import Who, interval_of, name_of
from solver.pyramid._game.level import KNOWN_LEVELS, Level

# A spike is so far, on the chart's height of 1, from the median of itself and its neighbours on each side.
_SPIKE, _NEIGHBOURS, _MOST_NUMBERED = 0.2, 3, 20
_BAND = 1 / (len(KNOWN_LEVELS) - 1)


class Puzzle(NamedTuple):
    """`height` is None where a limit left it unknown."""

    number: int
    name: str
    level: Level
    height: float | None
    figure: str
    interval: tuple[float, float] | None = None

    def __str__(self) -> str:
        return f"Puzzle {self.number}, {self.name}: {self.level}" + (f", {self.figure}" if self.figure else "")


def _height_by_level(level: Level, leeway: float) -> float:
    """Each level has a band of the chart, in which a puzzle lies higher with more leeway."""
    most = {Level.MEDIUM: Level.EASY.least_odds, Level.HARD: Level.MEDIUM.least_odds}.get(level) or 1
    least = level.least_odds or most / 10**4
    within = math.log(min(max(leeway, least), most) / least) / math.log(most / least)
    return 1 - _BAND * (KNOWN_LEVELS.index(level) + 0.95 - 0.9 * within)


def _puzzle(number: int, name: str, record: Mapping[str, Any], player: Who | None) -> Puzzle:
    level, value = Level(record["level"]), record["win_chance" if player else "leeway"]
    if level is Level.UNWINNABLE or value is None:
        return Puzzle(number, name, level, 0 if level is Level.UNWINNABLE else None, "")
    if not player:
        return Puzzle(number, name, level, _height_by_level(level, value), f"leeway {value:.3g}")
    low, high = interval_of(value, player)
    return Puzzle(number, name, level, value, f"{value:.0%} ({low:.0%} to {high:.0%})", (low, high))


def _spikes(puzzles: list[Puzzle]) -> Iterator[tuple[Puzzle, str]]:
    known = [puzzle for puzzle in puzzles if puzzle.height is not None]
    for at, puzzle in enumerate(known):
        # Near an end the window is short on both sides, so that a steep ramp has no spike there.
        reach = min(_NEIGHBOURS, max(min(at, len(known) - 1 - at), 1))
        window = [each.height or 0 for each in known[max(at - reach, 0) : at + reach + 1]]
        gap = (puzzle.height or 0) - median(window)
        if puzzle.level is Level.UNWINNABLE:
            yield puzzle, "It cannot be won."
        elif abs(gap) > _SPIKE:
            yield puzzle, f"It is far {'easier' if gap > 0 else 'harder'} than those around it."


def _curve(puzzles: list[Puzzle], player: Who | None) -> Iterator[str]:
    def across(puzzle: Puzzle) -> float:
        return (puzzle.number - 0.5) / len(puzzles)

    parts, spikes, radius = [], list(_spikes(puzzles)), 3.5 if len(puzzles) < 60 else 2
    for puzzle in puzzles:
        if puzzle.interval:
            parts.append(line((across(puzzle), puzzle.interval[0]), (across(puzzle), puzzle.interval[1]), "interval"))
        if puzzle.height is not None:
            parts.append(dot((across(puzzle), puzzle.height), radius, f"level {puzzle.level}", str(puzzle)))
    for number, (puzzle, _) in enumerate(spikes[:_MOST_NUMBERED], 1):
        parts.append(numbered_dot((across(puzzle), puzzle.height or 0), number, str(puzzle)))
    ticks = {
        across(puzzle): str(puzzle.number)
        for puzzle in (*puzzles[: -len(puzzles) // 8 : len(puzzles) // 4 + 1], puzzles[-1])
    }
    levels = {1 - _BAND * (at + 0.5): str(level) for at, level in enumerate(KNOWN_LEVELS[:-1])}
    yield from chart(("puzzle", "win chance" if player else ""), ticks, PERCENTS if player else levels, parts)
    shown = sorted({puzzle.level for puzzle in puzzles})
    yield "<p>" + " ".join(f'<span class="level {level}">{level}</span>' for level in shown) + "</p>"
    yield numbered_list("Spikes", (f"{puzzle}. {why}" for puzzle, why in spikes))
    yield "<details><summary>Every puzzle</summary><table>"
    for puzzle in puzzles:
        cells = puzzle.number, puzzle.name, puzzle.level, puzzle.figure
        yield "<tr>" + "".join(f"<td>{escaped(str(cell))}</td>" for cell in cells) + "</tr>"
    yield "</table></details>"


def curve_page(campaigns: Mapping[str, Sequence[tuple[str, Mapping[str, Any]]]], player: Who | None) -> str:
    """Each campaign has its rules as a title, and for each puzzle its name and the record of its grade."""
    if player:
        parts = [f"<p>Each puzzle's win chance for {escaped(name_of(player))}: an estimate, with its 95% interval.</p>"]
    else:
        parts = ["<p>Each puzzle's level. Within a level, one that lies higher has more leeway.</p>"]
    for title, graded in campaigns.items():
        parts.append(f"<h2>{escaped(title)}</h2>")
        parts += _curve([_puzzle(number, *each, player) for number, each in enumerate(graded, 1)], player)
    return page("The curve of a campaign", parts)
