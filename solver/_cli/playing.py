"""Plays the moves that a user gave."""

from argparse import Namespace
from collections.abc import Iterator
from typing import NamedTuple

from solver._cli.console import Console, Status
from solver._cli.deal_options import Job, jobs_of, with_moves
from solver._errors import IllegalMoveError, ParseError
from solver._text.wording import counted
from solver.pyramid import Move, Position


class Game(NamedTuple):
    """A job under one set of rules, and where its `moves` `end`."""

    job: Job
    moves: list[Move]
    end: Position

    @property
    def title(self) -> str:
        return f"{self.job.label}, {self.end.rules}, after {counted(len(self.moves), 'move')}"

    def fields(self) -> dict[str, object]:
        return self.job.fields(self.end.rules) | {"moves": list(map(str, self.moves))}


def note_untold_rules(job: Job, arguments: Namespace, console: Console) -> None:
    """For an illegal move, which may be legal in the game that the user has in mind."""
    if not (arguments.rules or job.entry.rules):
        console.note("the moves are tried under both variants; name your game with --rules")


def games_of(arguments: Namespace, console: Console) -> Iterator[Game]:
    """A game for each deal and rules. Moves that cannot be read or played are reported, and the rest go on."""
    for job in with_moves(jobs_of(arguments, console), arguments):
        for start in job.starts():
            try:
                steps = list(start.follow(job.entry.moves or ""))
            except (ParseError, IllegalMoveError) as error:
                if isinstance(error, IllegalMoveError):
                    note_untold_rules(job, arguments, console)
                console.fail(Status.BAD_INPUT, f"{job.label}, {start.rules}: {error}")
            else:
                yield Game(job, [move for move, _ in steps], steps[-1][1] if steps else start)
