"""What is asked of the deals to be found: a level, and ranges of declines, casual odds, length and win chance."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from solver._cards import DECK
from solver._errors import InputError, real_number
from solver._limits import Limits
from solver._text.output import quoted
from solver.pyramid._advice.players import USUAL_PLAYER
from solver.pyramid._difficulty.chances import Who, checked_player, find_chance, name_of
from solver.pyramid._difficulty.levels import measure, near_a_boundary
from solver.pyramid._game.deal import deal_of
from solver.pyramid._game.deck import TO_RANKS
from solver.pyramid._game.level import MOST_EXPERT_DECLINES, Level, level_or_winnable
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.native import count_moves, opening_search
from solver.pyramid._search.protocol import Answer

Range = tuple[float, float]
# One number, or the least and the most, both included.
Asked = float | tuple[float, float] | None
_ANY = (0, math.inf)
# What a simulated game counts as, in nodes. The planner's take longer, but a rare chance needs as many deals.
_WORK_OF_A_GAME = 100
# The declines and the casual odds that a deal of each level can have.
_OF_LEVEL: dict[Level, tuple[Range, Range]] = {
    Level.EASY: ((0, 0), (Level.EASY.least_odds or 0, 1)),
    Level.MEDIUM: ((0, 0), (Level.MEDIUM.least_odds or 0, math.nextafter(Level.EASY.least_odds or 0, 0))),
    Level.HARD: ((0, 0), (math.ulp(0), math.nextafter(Level.MEDIUM.least_odds or 0, 0))),
    Level.EXPERT: ((1, MOST_EXPERT_DECLINES), (0, 0)),
    Level.MASTER: ((MOST_EXPERT_DECLINES + 1, math.inf), (0, 0)),
}


def _range_of(asked: Asked, name: str, is_whole: bool) -> Range:
    if asked is None:
        return _ANY
    given = map(real_number, asked if isinstance(asked, tuple | list) else (asked, asked))
    ends = [-1 if end is None else end for end in given]
    kind = "whole numbers from 0" if is_whole else "numbers from 0 to 1"
    if len(ends) != 2 or not all(
        type(end) in (int, int if is_whole else float) and 0 <= end <= (2**30 if is_whole else 1) for end in ends
    ):
        raise InputError(f"{name} must be one or two {kind}, not {quoted(asked)}")
    if ends[0] > ends[1]:
        raise InputError(f"the range of {name}, from {ends[0]} to {ends[1]}, is empty")
    return ends[0], ends[1]


def _overlap(one: Range, other: Range) -> bool:
    return max(one[0], other[0]) <= min(one[1], other[1])


def _within(value: float, bounds: Range) -> bool:
    return bounds[0] <= value <= bounds[1]


class Tried(NamedTuple):
    """Whether a deal `fits`, or None if a limit left that open; the `work` that it took, in nodes; what was found."""

    fits: bool | None
    work: int
    level: str = "winnable"
    win_chance: float | None = None


@dataclass(frozen=True)
class Criteria:
    """With no `level`, any winnable deal will do."""

    level: Level | None
    declines: Range
    odds: Range
    length: Range
    win_chance: Range
    player: Who

    @staticmethod
    def checked(
        level: Level | str,
        declines: Asked = None,
        odds: Asked = None,
        length: Asked = None,
        win_chance: Asked = None,
        player: Who = USUAL_PLAYER,
    ) -> "Criteria":
        exact = Level(level) if (level := level_or_winnable(level)) != "winnable" else None
        ranges = (
            _range_of(declines, "declines", True),
            _range_of(odds, "odds", False),
            _range_of(length, "length", True),
            _range_of(win_chance, "win_chance", False),
        )
        wanted, levels = (
            Criteria(exact, *ranges, checked_player(player)),
            [_OF_LEVEL[each] for each in _OF_LEVEL if exact in (None, each)],
        )
        is_possible = any(
            _overlap(wanted.declines, declines) and _overlap(wanted.odds, odds) for declines, odds in levels
        )
        if not is_possible and any(each != _ANY for each in ranges):
            why = "the level bounds the declines and the odds, and casual odds above 0 mean no declines"
            raise InputError(f"no deal can be {wanted}: {why}")
        return wanted

    def __str__(self) -> str:
        ranges = {"declines": self.declines, "casual odds": self.odds, "shortest win": self.length}
        ranges[f"a win chance for {name_of(self.player)} of"] = self.win_chance
        asked = [
            f"{name} {low:g}" if low == high else f"{name} {low:g} to {high:g}"
            for name, (low, high) in ranges.items()
            if (low, high) != _ANY
        ]
        kind = str(self.level or "winnable")
        return f"{kind} with {', '.join(asked)}" if asked else kind

    @property
    def plays_games(self) -> bool:
        return self.win_chance != _ANY

    def check_under(self, rules: Rules) -> "Criteria":
        checked_player(self.player, rules)
        if why := self._why_impossible(rules):
            raise InputError(f"no deal can be {self} under {rules.label}: {why}")
        return self

    def _why_impossible(self, rules: Rules) -> str | None:
        stock_size, most_removals = len(DECK) - rules.geometry.size, len(DECK) // 2 + 2
        a_pass = -(-stock_size // (rules.draw * rules.wastes)) + 1
        # A win needs no draw after its last pass, and at most one hold before each removal.
        most_others = (a_pass * (rules.passes or math.inf) - 1 if stock_size else 0) + rules.cells * most_removals
        fewest = -(-len(rules.needed_places) // 2) if len(rules.needed_places) < len(DECK) else most_removals
        if self.declines[0] > most_others:
            return f"a game has at most {most_others} moves that could be declines"
        if not _overlap(self.length, (fewest + self.declines[0], most_removals + most_others)):
            at_most = f", and at most {most_removals + most_others}" if most_others < math.inf else ""
            return f"such a win takes at least {fewest + self.declines[0]} moves{at_most}"
        return None

    def each_tried(self, rules: Rules, codes: bytes, limits: Limits) -> Iterator[Tried]:
        """For each 52 codes."""
        wants_a_loss = self.level is Level.UNWINNABLE
        for index, answer in enumerate(opening_search(rules).decide(codes.translate(TO_RANKS), limits)):
            if answer.won and not wants_a_loss:
                yield self._win_tried(rules, codes[index * len(DECK) :][: len(DECK)], answer, limits)
            else:
                fits = None if answer.limit else wants_a_loss and not answer.won
                yield Tried(fits, answer.nodes, "winnable" if answer.won else Level.UNWINNABLE)

    def _win_tried(self, rules: Rules, codes: bytes, answer: Answer, limits: Limits) -> Tried:
        """The cheap conditions come first."""
        search, ranks, known_length = opening_search(rules), codes.translate(TO_RANKS), count_moves(answer.line)
        tried = Tried(known_length >= self.length[0], answer.nodes)
        if tried.fits and self.level:
            graded = measure(ranks, answer, search, limits)
            tried = Tried(None if graded.limit else graded.level is self.level, graded.nodes, graded.level)
        if tried.fits and (self.declines, self.odds) != (_ANY, _ANY):
            # Casual odds above 0 mean no declines, and those are all that need to be tried for them.
            most = 0 if self.odds[0] or self.declines == _ANY else int(self.declines[1])
            found = search.measure(ranks, limits, most, False, near_a_boundary)
            declines = most + 1 if found["declines"] is None else found["declines"]
            fits = _within(declines, self.declines) and _within(float(found["leeway"] or 0), self.odds)
            tried = tried._replace(fits=None if found["limit"] else fits, work=tried.work + found["nodes"])
        if tried.fits and self.plays_games:
            chance = find_chance(deal_of(codes), rules, self.player, limits)
            fits, work = _within(chance.chance, self.win_chance), tried.work + _WORK_OF_A_GAME * chance.games
            tried = Tried(None if chance.limit else fits, work, tried.level, chance.chance)
        if not tried.fits or self.length == _ANY or (known_length <= self.length[1] and not self.length[0]):
            return tried
        shorter = search.shorter_line(Position.start(deal_of(codes), rules), 0, known_length, limits)
        fits = _within(count_moves(shorter["line"] or answer.line), self.length)
        return tried._replace(fits=None if shorter["limit"] else fits, work=tried.work + shorter["nodes"])
