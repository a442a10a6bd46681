"""The challenges of `solver solve`: their flags, and their answers in words."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from solver import pyramid
from solver._cli.console import Console, Status
from solver._cli.jobs import Game, games_of
from solver._cli.options import Source
from solver._cli.output import Writer, pysol_advice, titled_table
from solver._errors import InputError, located, whole_number
from solver._limits import MOST_BOARDS, Limits
from solver._text.output import counted, listed, quoted


class Goal(NamedTuple):
    """Cards of the `rank`, or with none points. With `boards`, over all the deals in turn."""

    target: int | None
    rank: int | None
    scoring: "pyramid.Scoring | None"
    must_win: bool
    boards: bool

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


def _target(text: str) -> int | None:
    if text and not re.fullmatch("-?[0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3}", text.strip()):
        raise InputError(f"the target must be a whole number of at least 1, not {quoted(text)}")
    return whole_number(int(text.replace(",", "")), "the target", 1) if text else None


def _given(arguments: Namespace, *flags: str) -> list[str]:
    return [f"--{flag}" for flag in flags if getattr(arguments, flag.replace("-", "_")) not in (None, False)]


def goal_of(arguments: Namespace, points: str | None) -> Goal | None:
    """--scoring and --boards are about points unless --cards is given."""
    goals = (_given(arguments, "points", "scoring")[:1] + _given(arguments, "cards")) or _given(arguments, "boards")
    if not goals:
        if arguments.must_win:
            raise InputError("--must-win goes with --points or --cards")
        return None
    goals += _given(arguments, "fewest-left", "explain")
    if len(goals) > 1:
        raise InputError(f"{listed(goals)} are different goals: give one")
    if arguments.boards and (others := _given(arguments, "must-win", "html", "summary", "moves", "moves-file")):
        raise InputError(f"--boards does not go with {listed(others, 'or')}")
    with located("--scoring"):
        scoring = None if arguments.scoring is None else pyramid.Scoring.parse(arguments.scoring)
    if arguments.cards is None:
        with located("--points"):
            return Goal(_target(points or ""), None, scoring, arguments.must_win, arguments.boards)
    from solver._text.spelling import read_rank  # slow to import, and seldom needed

    with located("--cards"):
        rank, colon, target = arguments.cards.partition(":")
        return Goal(_target(target or colon), read_rank(rank), None, arguments.must_win, arguments.boards)


def _line_of(found: "pyramid.Challenge") -> str:
    moves = counted(len(found.moves), "move")
    return f"{found.describe_gain()} in {moves}{', clearing the board' * (not found.cards_left)}"


def challenge_sentence(found: "pyramid.Challenge") -> str:
    line = _line_of(found)
    if not found.proven:
        return f"the {found.limit} limit ended the search. The best line so far, not proved best, has {line}."
    if found.must_win and found.cards_left:
        return "the board cannot be cleared, so no line counts. Without --must-win there may be one."
    most = f"most that can be had{' in a win' * found.must_win}"
    if found.target is None:
        return f"{line}: the {most}, in the fewest moves."
    if found.reached:
        return f"the target of {found.target:,} is reached, with {line}: the fewest possible."
    return f"the target of {found.target:,} is out of reach. The {most} is {line}."


def challenge_steps(console: Console, found: "pyramid.Challenge", earlier: int = 0) -> Iterator[str]:
    """`earlier` is what the boards before this one gained."""
    totals, made = [0, *found.running_totals], 0
    steps = zip(found.position.describe(found.moves, console.card), groupby(found.moves), strict=True)
    for number, (words, (_, run)) in enumerate(steps, 1):
        before, made = totals[made], made + len(list(run))
        gain = totals[made] - before
        yield f"{number:>4}. {words}" + f"  # +{gain:,}, so far {earlier + totals[made]:,}" * bool(gain)


def _run_sentence(run: "pyramid.Run") -> str:
    played, total = len(run.boards), run.boards[0].describe_gain(run.total)
    wins = {1: "", 2: "win board 1, and "}.get(played, f"win boards 1 to {played - 1}, and ")
    plan = f"{total}: {wins}stop on board {played}."
    if not run.proven:
        return f"undecided, since the {run.limit} limit ended the search of board {played}. The best so far is {plan}"
    if run.target is None:
        return f"the largest total is {plan}"
    if run.reached:
        return f"the target of {run.target:,} is reached, with {plan}"
    return f"the target of {run.target:,} is out of reach. The largest total is {plan}"


def _print_run(run: "pyramid.Run", games: list[Game], console: Console) -> None:
    start = games[0].end
    console.section(f"{start.rules._short}: {_run_sentence(run)}{pysol_advice(start, console)}")
    gains = accumulate((board._gain for board in run.boards), initial=0)
    for number, (board, game, earlier) in enumerate(zip(run.boards, games, gains, strict=False), 1):
        is_a_deal = game.end.is_start and game.end.rules._is_standard
        title = f"Board {number} of {len(games)}: {game.job.label}"
        console.section(*titled_table(console, title, game.end.deal if is_a_deal else game.end))
        console.section(f"{start.rules._short}: {_line_of(board)}.", *challenge_steps(console, board, earlier))


def _boards_by_rules(source: Source, console: Console) -> list[list[Game]]:
    """For each set of rules, every board. With one left out, the others would be another challenge."""
    boards: list[list[Game]] = []
    for games in games_of(source, console):
        boards.append(games)
        if len(boards) > MOST_BOARDS:
            raise InputError(f"--boards takes up to {MOST_BOARDS:,} deals, and more were given")
        if [game.end.rules for game in games] != [game.end.rules for game in boards[0]]:
            raise InputError(f"{games[0].job.label} is not under the same rules as the first board: give --rules")
    if console.status is Status.BAD_INPUT:
        raise InputError("--boards needs every deal of the list, so none is answered")
    return list(map(list, zip(*boards, strict=True)))


def print_runs(goal: Goal, source: Source, limits: Limits, writer: Writer, console: Console) -> None:
    if sum(map(bool, (source.seeds, source.ranges, source.typed, source.files))) > 1:
        raise InputError("--boards needs the deals in order, so give them in one way: --seed, --seeds, --deal or files")
    for games in _boards_by_rules(source, console):
        starts = [game.end for game in games]
        run = pyramid.play_boards(
            starts, None, goal.target, rank=goal.rank, scoring=goal.scoring, **limits.as_arguments()
        )
        if not run.proven:
            console.mark(Status.UNDECIDED)
        if writer.in_words:
            _print_run(run, games, console)
            continue
        for game, board in zip(games, run.boards, strict=False):
            writer.record(game.job.named(board.to_dict()))
        console.note(f"{starts[0].rules._short}: {_run_sentence(run)}")
