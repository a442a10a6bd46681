"""The options and the words of the two challenges."""

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from solver import pyramid
from solver._cli.console import Console
from solver._errors import InputError, located
from solver._text.wording import counted, listed, quoted
from solver.pyramid import Deal


def add_challenges(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("challenges", "Each is met in the fewest moves.")
    group.add_argument("--points", nargs="?", const="", metavar="N", help="score N points, or the most")
    group.add_argument("--cards", metavar="RANK[:N]", help="take N cards of a rank, or the most")
    group.add_argument("--must-win", action="store_true", help="count only the lines that also clear the board")


def _target(text: str) -> int | None:
    if text and not re.fullmatch("-?[0-9]{1,9}|[0-9]{1,3},[0-9]{3}", text.strip()):
        raise InputError(f"the target must be a whole number of at least 1, not {quoted(text)}")
    return int(text.replace(",", "")) if text else None


def chosen_challenge(arguments: Namespace) -> Callable[..., "pyramid.Challenge"] | None:
    goals = [f"--{goal}" for goal in ("points", "cards") if getattr(arguments, goal) is not None]
    if not goals:
        if arguments.must_win:
            raise InputError("--must-win goes with --points or --cards")
        return None
    goals += [f"--{flag.replace('_', '-')}" for flag in ("fewest_left", "explain") if getattr(arguments, flag, False)]
    if len(goals) > 1:
        raise InputError(f"{listed(goals)} are different goals: give one")
    if arguments.points == "-" or (os.path.exists(arguments.points or "") and not arguments.points.isdecimal()):
        # A file's name straight after --points is no target.
        arguments.files, arguments.points = [arguments.points, *arguments.files], ""
    with located(goals[0]):
        if arguments.cards is None:
            meet = partial(pyramid.most_points, target=_target(arguments.points))
        else:
            rank, colon, target = arguments.cards.partition(":")
            meet = partial(pyramid.most_of_rank, rank=rank, target=_target(target or colon))
        meet(Deal.from_seed(1), "basic", time_limit=0)  # only to refuse a bad rank or target before any work
    return partial(meet, must_win=arguments.must_win)


def challenge_sentence(found: "pyramid.Challenge") -> str:
    moves = counted(len(found.moves), "move")
    line = f"{found.describe_gain()} in {moves}{', clearing the board' * (not found.cards_left)}"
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


def challenge_steps(console: Console, found: "pyramid.Challenge") -> Iterator[str]:
    totals, made = found.running_totals, 0
    steps = zip(found.position.describe(found.moves, console.card), groupby(found.moves), strict=True)
    for number, (words, (_, run)) in enumerate(steps, 1):
        before, made = totals[made - 1] if made else 0, made + len(list(run))
        gain = totals[made - 1] - before
        yield f"{number:>4}. {words}" + f"  # +{gain}, so far {totals[made - 1]:,}" * bool(gain)
