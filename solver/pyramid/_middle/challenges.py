"""The answer to a challenge, on one board or over several."""

from typing import Any, NamedTuple

from solver._errors import located, whole_number
from solver._limits import Limits
from solver._text.numbers import is_written_as_whole, read_whole
from solver._text.output import counted, listed
from solver._text.spelling import read_rank
from solver._text.style import Style
from solver.pyramid._game.position import Position
from solver.pyramid._game.scoring import Scoring
from solver.pyramid._game.steps import describe, steps_of
from solver.pyramid._search.boards import Run, play_boards
from solver.pyramid._search.challenges import Challenge, most_of_rank, most_points


class MetGoal(NamedTuple):
    line: Challenge
    marked: None = None

    @property
    def proven(self) -> bool:
        return self.line.proven

    def to_dict(self) -> dict[str, Any]:
        return self.line.to_dict()

    @property
    def gain_in_words(self) -> str:
        words = f"{self.line.describe_gain()} in {counted(len(self.line.moves), 'move')}"
        return words if self.line.cards_left else f"{words}, clearing the board"

    def sentence(self, _: Style) -> str:
        found, line = self.line, self.gain_in_words
        if not found.proven:
            return f"the {found.limit} limit ended the search. The best line so far, not proved best, has {line}."
        if found.must_win and found.cards_left:
            return "the board cannot be cleared, so no line counts. Without --must-win there may be one."
        most = "most that can be had in a win" if found.must_win else "most that can be had"
        if found.target is None:
            return f"{line}: the {most}, in the fewest moves."
        if found.reached:
            return f"the target of {found.target:,} is reached, with {line}: the fewest possible."
        return f"the target of {found.target:,} is out of reach. The {most} is {line}."

    def steps(self, style: Style, earlier: int = 0) -> list[str]:
        """`earlier` is what the boards before this one gained."""
        lines, before = [], 0
        for number, step in enumerate(steps_of(self.line.position, self.line.moves), 1):
            line, total = f"{number:>4}. {describe(step, style.card)}", self.line.gain_at(step.after)
            lines.append(f"{line}  # +{total - before:,}, so far {earlier + total:,}" if total > before else line)
            before = total
        return lines


class Goal(NamedTuple):
    """Cards of the `rank`, or with none points."""

    target: int | None
    rank: int | None
    scoring: Scoring | None
    must_win: bool

    def met(self, start: Position, limits: Limits) -> MetGoal:
        options = {"target": self.target, "must_win": self.must_win, **limits.as_arguments()}
        if self.rank:
            return MetGoal(most_of_rank(start, rank=self.rank, **options))
        return MetGoal(most_points(start, scoring=self.scoring, **options))

    def met_over(self, starts: list[Position], spare_deals: int, limits: Limits) -> Run:
        options = {"rank": self.rank, "scoring": self.scoring, "spare_deals": spare_deals, **limits.as_arguments()}
        return play_boards(starts, None, self.target, **options)


def _target(text: str) -> int | None:
    if not text:
        return None
    return whole_number(read_whole(text.strip()) if is_written_as_whole(text.strip()) else text, "the target", 1)


def read_goal(points: str | None, cards: str | None, scoring: str | None, must_win: bool) -> Goal:
    """From the texts of the options with those names. `cards` is such as "4" or "4:2", and without it it is points."""
    if cards is not None:
        with located("--cards"):
            rank, colon, target = cards.partition(":")
            return Goal(_target(target or colon), read_rank(rank), None, must_win)
    with located("--scoring"):
        own = None if scoring is None else Scoring.parse(scoring)
    with located("--points"):
        return Goal(_target(points or ""), None, own, must_win)


def run_sentence(run: Run) -> str:
    played, total = len(run.boards), run.boards[0].describe_gain(run.total)
    spared = [number for number, board in enumerate(run.boards[:-1], 1) if board.cards_left]
    if spared:
        others = ", win the others" if len(spared) < played - 1 else ""
        earlier = f"leave board{'s' if spared[1:] else ''} {listed(spared)} without a win{others}, and "
    else:
        earlier = {1: "", 2: "win board 1, and "}.get(played, f"win boards 1 to {played - 1}, and ")
    plan = f"{total}: {earlier}stop on board {played}."
    if not run.proven:
        return f"undecided, since the {run.limit} limit ended the search of board {played}. The best so far is {plan}"
    if run.target is None:
        return f"the largest total is {plan}"
    if run.reached:
        return f"the target of {run.target:,} is reached, with {plan}"
    return f"the target of {run.target:,} is out of reach. The largest total is {plan}"
