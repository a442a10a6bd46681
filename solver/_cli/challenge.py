"""The flags of `solver solve` that set a challenge, and the goal that they become."""

from argparse import ArgumentParser, Namespace
from typing import NamedTuple

from solver import pyramid
from solver._cli.flags import given
from solver._errors import InputError, located, whole_number
from solver._limits import Limits
from solver._text.numbers import is_written_as_whole, read_whole
from solver._text.output import listed
from solver._text.spelling import read_rank


class Goal(NamedTuple):
    """Cards of the `rank`, or with none points. With `boards`, over all the deals in turn."""

    target: int | None
    rank: int | None
    scoring: "pyramid.Scoring | None"
    must_win: bool
    boards: bool
    spare_deals: int

    def met(self, start: pyramid.Position, limits: Limits) -> "pyramid.Challenge":
        options = {"target": self.target, "must_win": self.must_win, **limits.as_arguments()}
        if self.rank:
            return pyramid.most_of_rank(start, rank=self.rank, **options)
        return pyramid.most_points(start, scoring=self.scoring, **options)


def add_challenge(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("challenges", "Each is met in the fewest moves.")
    group.add_argument("--points", nargs="?", const="", metavar="N", help="score N points, or the most")
    scoring = 'your own points, such as "removal=10 card=1 rows=100,50 win=1000"'
    group.add_argument("--scoring", metavar="TEXT", help=scoring)
    group.add_argument("--cards", metavar="RANK[:N]", help="take N cards of a rank, or the most")
    group.add_argument("--must-win", action="store_true", help="count only the lines that also clear the board")
    group.add_argument("--boards", action="store_true", help="play the deals in turn: only a win leads to the next")
    spare = "with --boards: so many may be left without a win, as Microsoft's challenges often allow 2"
    group.add_argument("--spare-deals", type=int, metavar="N", help=spare)


def _target(text: str) -> int | None:
    if not text:
        return None
    return whole_number(read_whole(text.strip()) if is_written_as_whole(text.strip()) else text, "the target", 1)


def goal_of(arguments: Namespace, points: str | None) -> Goal | None:
    """--scoring and --boards are about points unless --cards is given."""
    goals = (given(arguments, "points", "scoring")[:1] + given(arguments, "cards")) or given(arguments, "boards")
    if arguments.spare_deals is not None and not arguments.boards:
        raise InputError("--spare-deals goes with --boards")
    if not goals:
        if arguments.must_win:
            raise InputError("--must-win goes with --points or --cards")
        return None
    goals += given(arguments, "fewest-left", "explain")
    if len(goals) > 1:
        raise InputError(f"{listed(goals)} are different goals: give one")
    if arguments.boards and (others := given(arguments, "must-win", "html", "summary", "moves", "moves-file")):
        raise InputError(f"--boards does not go with {listed(others, 'or')}")
    with located("--scoring"):
        scoring = None if arguments.scoring is None else pyramid.Scoring.parse(arguments.scoring)
    ways = arguments.must_win, arguments.boards, whole_number(arguments.spare_deals or 0, "--spare-deals", 0)
    if arguments.cards is None:
        with located("--points"):
            return Goal(_target(points or ""), None, scoring, *ways)
    with located("--cards"):
        rank, colon, target = arguments.cards.partition(":")
        return Goal(_target(target or colon), read_rank(rank), None, *ways)
