"""A challenge that runs over several deals, played in turn."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from solver._errors import InputError, located, whole_number
from solver._limits import MOST_BOARDS, LimitName, Limits
from solver._text.output import counted
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.deal_lists import items_of
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.scoring import Scoring, as_scoring
from solver.pyramid._search.challenges import Challenge, checked_rank, checked_target, meet, with_shortcomings


@dataclass(frozen=True, repr=False)
class Run:
    """How to meet a `target` over deals that are played in turn. `boards` has a Challenge for each that is played.

    Those before the last are wins, but for any on which a spare deal is spent. The last has what was still needed as
    its own target. If a `limit` ended the search of a board, that one is the last, and nothing is `proven` about it or
    about those after it.
    """

    boards: tuple[Challenge, ...]
    target: int | None

    @property
    def total(self) -> int:
        """The points, or the cards of the rank, of all the boards together."""
        return sum(board.gain for board in self.boards)

    @property
    def reached(self) -> bool | None:
        """Whether the total meets the target. None if there is no target, or if a limit left that undecided."""
        if self.target is None:
            return None
        return True if self.total >= self.target else False if self.proven else None

    @property
    def limit(self) -> LimitName | None:
        """The limit that ended the search, "time" or "memory", or else None."""
        return self.boards[-1].limit

    @property
    def proven(self) -> bool:
        """False if a limit ended the search."""
        return self.limit is None

    def __repr__(self) -> str:
        gain = f"{self.boards[0].describe_gain(self.total)} on {counted(len(self.boards), 'board')}"
        return f"<Run: {with_shortcomings(gain, self.reached, self.limit)}>"


class _Board(NamedTuple):
    """The `most` that a board gives, and the most that a `win` does. That is None if it cannot be won."""

    most: Challenge
    win: Challenge | None

    @property
    def gain_of_a_spare(self) -> float:
        return self.most.gain - self.win.gain if self.win else math.inf


def _best_way_through(boards: list[_Board], spare_deals: int) -> list[Challenge]:
    """The spare deals go to the boards that cannot be won, and then to those where a win gives up the most."""
    by_gain = sorted(range(len(boards)), key=lambda index: -boards[index].gain_of_a_spare)
    spared = {index for index in by_gain[:spare_deals] if boards[index].gain_of_a_spare}
    return [board.win if board.win and index not in spared else board.most for index, board in enumerate(boards)]


def _best_run(blanks: list[Challenge], target: int | None, spare_deals: int, limits: Limits) -> Run:
    passed: list[_Board] = []
    runs = []
    for blank in blanks:
        before = _best_way_through(passed, spare_deals)
        last = meet(replace(blank, target=target and target - sum(board.gain for board in before)), limits)
        runs.append(Run((*before, last), target))
        if last.reached or last.limit:
            return runs[-1]
        if len(runs) == len(blanks):
            break
        # The most that a board gives may be had only by losing it.
        to_win = replace(blank, must_win=True)
        win = meet(to_win, limits) if last.cards_left else replace(to_win, moves=last.moves, nodes=last.nodes)
        if win.limit:
            return Run((*before, replace(last, limit=win.limit)), target)
        passed.append(_Board(replace(last, target=None), None if win.cards_left else win))
        if sum(board.win is None for board in passed) > spare_deals:
            break
    # Of equal totals this takes the first, which has the fewest boards.
    return max(runs, key=lambda run: run.total)


def _starts(deals: Iterable[Deal | Position | int], rules: Rules | str | None) -> list[Position]:
    starts = []
    for number, deal in enumerate(islice(items_of(deals), MOST_BOARDS + 1), 1):
        with located(f"board {number}"):
            starts.append(as_position(deal, rules))
    if not 0 < len(starts) <= MOST_BOARDS:
        raise InputError(
            f"a challenge has 1 to {MOST_BOARDS:,} boards, and {'more were' if starts else 'none was'} given"
        )
    return starts


def play_boards(
    deals: Iterable[Deal | Position | int],
    rules: Rules | str | None = None,
    target: int | None = None,
    *,
    rank: int | str | None = None,
    scoring: Scoring | str | None = None,
    spare_deals: int = 0,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Run:
    """Reach `target` points, or cards of a `rank`, over up to 1,000 deals or seeds where only a win leads to the next.

    The Run reaches it on the earliest board that can. If none can, or there is no target, it has the largest total, on
    the fewest boards. With `spare_deals`, so many boards may be left without a win, and keep the most that they can
    gain. The limits are for each search, of which a board takes two at the most.
    """
    limits, target = Limits(time_limit, memory_limit_mb), checked_target(target)
    if rank is not None and scoring is not None:
        raise InputError("a scoring is for points, and a rank counts cards: give one of them")
    number, points = None if rank is None else checked_rank(rank), as_scoring(scoring)
    blanks = [Challenge(start, (), number, None, False, scoring=points) for start in _starts(deals, rules)]
    return _best_run(blanks, target, whole_number(spare_deals, "the number of spare deals", 0), limits)
