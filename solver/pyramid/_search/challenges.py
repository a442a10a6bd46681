"""The two challenges: the most points, and the most cards of a rank."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

from solver._cards import ACE, DECK, KING, RANK_LETTERS, printed_rank
from solver._errors import whole_number
from solver._limits import LimitName, Limits
from solver._seeds import Seed
from solver._text.output import counted
from solver._text.spelling import read_rank
from solver._text.stored import versioned
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.scoring import USUAL_SCORING, Scoring, as_scoring
from solver.pyramid._search.native import decode_moves, search_for
from solver.pyramid._search.objectives import HALVES, NO_TARGET, WORTH_OF_A_WIN, for_a_rank, for_points, with_a_win
from solver.pyramid._search.result import Verdict
from solver.pyramid._search.solving import decide, find_shortest


def with_shortcomings(summary: str, reached: bool | None, limit: LimitName | None) -> str:
    if reached is False:
        summary += ", short of the target"
    if limit:
        summary += f", not proved best ({limit} limit)"
    return summary


@dataclass(frozen=True, repr=False)
class Challenge:
    """The `moves` from `position` that reach the `target`, or else the most that can be had, and are the fewest.

    They gain `points` by the `scoring`, and for a challenge about a `rank` (1 to 13) they take a `count` of those
    cards. With `must_win` only wins count, and there are no moves if there is none.
    If `limit` is "time" or "memory", that limit ended the search: the moves are the best so far, and
    nothing is `proven`.
    """

    position: Position
    moves: tuple[Move, ...]
    rank: int | None
    target: int | None
    must_win: bool
    limit: LimitName | None = None
    nodes: int = field(default=0, compare=False)
    scoring: Scoring = USUAL_SCORING

    @cached_property
    def _end(self) -> Position:
        # Only the cards that are gone bear on the points and the score.
        start = self.position
        return start.with_fields(
            removed=start.removed.union(*(move.cards for move in self.moves if move.is_removal)), waste_size=0
        )

    def _points_at(self, position: Position) -> int:
        return position.points_by(self.scoring) - self.position.points_by(self.scoring)

    def gain_at(self, position: Position) -> int:
        if self.rank is None:
            return self._points_at(position)
        return sum(card.rank == self.rank for card in position.removed - self.position.removed)

    @cached_property
    def gain(self) -> int:
        return self.gain_at(self._end)

    @property
    def points(self) -> int:
        """The points that the moves gain."""
        return self._points_at(self._end)

    @property
    def count(self) -> int | None:
        """The cards of the rank that the moves take, or None in a challenge about points."""
        return None if self.rank is None else self.gain

    @property
    def running_totals(self) -> list[int]:
        """The points or the count after each move."""
        return list(map(self.gain_at, accumulate(self.moves, Position.play, initial=self.position)))[1:]

    @property
    def cards_left(self) -> int:
        """The cards that a win still needs after the moves."""
        return self._end.cards_left

    @property
    def reached(self) -> bool | None:
        """Whether the moves reach the target, and win if they must. None with no target, or if a limit left it open."""
        met = self.gain >= (self.target or 0) and not (self.must_win and self.cards_left)
        return None if self.target is None or (self.limit and not met) else met

    @property
    def proven(self) -> bool:
        """False if a limit ended the search."""
        return self.limit is None

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `solver solve --json` prints them with --points or --cards."""
        gain = {"points": self.points} if self.rank is None else {"rank": RANK_LETTERS[self.rank], "count": self.count}
        asked = {"target": self.target, "reached": self.reached, "must_win": self.must_win}
        line = {"moves": list(map(str, self.moves)), "cards_left": self.cards_left}
        own = {} if self.scoring == USUAL_SCORING else {"scoring": str(self.scoring)}
        return versioned(
            self.position.to_dict() | gain | asked | line | {"limit": self.limit, "nodes": self.nodes} | own
        )

    def describe_gain(self, gain: int | None = None) -> str:
        """ "1,290 points" or "3 cards of rank 4": that of the moves, or this other gain of the same kind."""
        gain = self.gain if gain is None else gain
        return (
            counted(gain, "point")
            if self.rank is None
            else f"{counted(gain, 'card')} of rank {printed_rank(self.rank)}"
        )

    def _summary(self) -> str:
        line = f"{self.describe_gain()} in {counted(len(self.moves), 'move')}"
        return with_shortcomings(line, self.reached, self.limit)

    def __repr__(self) -> str:
        return f"<Challenge: {self._summary()}>"

    def _repr_svg_(self) -> str:
        return self.position.to_svg(self._summary(), self.moves[0] if self.moves else None)


def _short_of_a_whole_win(blank: Challenge, limits: Limits) -> Challenge:
    """Where the goal is all the cards, this counts no points for the win."""
    position, rules = blank.position, blank.position.rules
    # The depth-first search is far quicker to tell whether the pyramid can go at all. Piles cannot be a goal alone.
    is_reserve = rules.goal == "all" and len(rules.geometry.pyramids) < rules.geometry.size
    cleared = decide(position if is_reserve else position.with_fields(rules=replace(rules, goal="pyramid")), limits)
    known = replace(blank, moves=cleared.moves, limit=cleared.limit, nodes=cleared.nodes)
    # The verdict's win is a line to beat, unless the objective would count it wrongly or it gains nothing.
    if not blank.must_win and (is_reserve or not known.gain or (rules.goal == "all" and not known.cards_left)):
        known = replace(known, moves=())
    if cleared.limit or position.is_won or (blank.must_win and not cleared.moves):
        return known
    objective = for_points(rules, blank.scoring) if blank.rank is None else for_a_rank(rules, blank.rank)
    objective["target"] = min(HALVES * (blank.target or NO_TARGET), NO_TARGET)
    objective["pyramid_stays"] = cleared.verdict is Verdict.UNWINNABLE and not is_reserve
    worth = min(HALVES * known.gain, objective["target"])
    if blank.must_win:
        objective, worth = with_a_win(objective), worth + WORTH_OF_A_WIN
    found = search_for(position).better_line(position.deal.ranks, objective, worth, len(known.moves), limits)
    moves = known.moves if found["line"] is None else decode_moves(position.deal, found["line"])
    return replace(blank, moves=moves, limit=found["limit"], nodes=cleared.nodes + found["nodes"])


def meet(blank: Challenge, limits: Limits) -> Challenge:
    """For a Challenge that has no moves yet."""
    position, limits = blank.position, limits.started()
    if position.rules.goal == "pyramid":
        return _short_of_a_whole_win(blank, limits)
    # Every win takes all there is. So it is the answer if it must be, or if nothing less gains as much.
    everything = position.with_fields(removed=frozenset(DECK))
    most = blank.gain_at(everything)
    without_the_win = replace(blank, scoring=replace(blank.scoring, win=0)).gain_at(everything)
    needs_all = min(blank.target or most, most) > without_the_win - (blank.scoring.removal if blank.rank is None else 0)
    if blank.must_win or needs_all:
        shortest = find_shortest(position, limits)
        if blank.must_win or shortest.verdict is not Verdict.UNWINNABLE:
            return replace(blank, moves=shortest.moves, limit=shortest.limit, nodes=shortest.nodes)
    return _short_of_a_whole_win(blank, limits)


def checked_target(target: int | None) -> int | None:
    return None if target is None else whole_number(target, "the target", 1)


def checked_rank(rank: int | str) -> int:
    if not isinstance(rank, str):
        return whole_number(rank, "the rank", ACE, KING)
    return read_rank(rank)


def most_points(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    target: int | None = None,
    *,
    must_win: bool = False,
    scoring: Scoring | str | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Challenge:
    """The fewest moves to `target` points, or else to the most that can be had. From a position, only gains count.

    `scoring` is an app's own, as a Scoring or its text.
    """
    blank = Challenge(
        as_position(deal, rules), (), None, checked_target(target), bool(must_win), scoring=as_scoring(scoring)
    )
    return meet(blank, Limits(time_limit, memory_limit_mb))


def most_of_rank(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    rank: int | str = "4",
    target: int | None = None,
    must_win: bool = False,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Challenge:
    """The fewest moves that take `target` cards of a rank, or else the most that can be had."""
    number = checked_rank(rank)
    blank = Challenge(as_position(deal, rules), (), number, checked_target(target), bool(must_win))
    return meet(blank, Limits(time_limit, memory_limit_mb))
