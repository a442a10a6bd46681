"""Plays the moves that a user gave."""

from argparse import Namespace
from collections.abc import Iterator
from typing import NamedTuple

from solver._cli.console import Console, Status
from solver._cli.deal_options import Job, jobs_of, with_moves
from solver._errors import IllegalMoveError, ParseError, counted, located
from solver.pyramid._game.moves import Move, WrittenMove, read_moves
from solver.pyramid._game.position import Position, resolve


class Game(NamedTuple):
    """`positions` has the start, and then one after each of the `moves`. Play stopped at any `illegal` move."""

    job: Job
    moves: list[Move]
    positions: list[Position]
    illegal: str | None

    @property
    def end(self) -> Position:
        return self.positions[-1]

    @property
    def label(self) -> str:
        return f"{self.job.label}, {self.end.rules}"

    @property
    def title(self) -> str:
        return f"{self.label}, after {counted(len(self.moves), 'move')}"

    def fields(self) -> dict[str, object]:
        return self.job.fields(self.end.rules) | {"moves": list(map(str, self.moves))}


def _play(job: Job, start: Position, written: list[WrittenMove]) -> Game:
    game = Game(job, [], [start], None)
    for number, each in enumerate(written, 1):
        try:
            with located(f"move {number}"):
                move = resolve(game.end, each)
                game.positions.append(game.end.play(move))
        except IllegalMoveError as error:
            return game._replace(illegal=str(error))
        game.moves.append(move)
    return game


def games_of(arguments: Namespace, console: Console) -> Iterator[Game]:
    """A game for each deal and rules. Moves that cannot be read are reported, and the rest go on."""
    for job in with_moves(jobs_of(arguments, console), arguments):
        for start in job.starts():
            try:
                game = _play(job, start, read_moves(job.entry.moves or ""))
            except ParseError as error:
                console.fail(Status.BAD_INPUT, f"{job.label}, {start.rules}: {error}")
                continue
            if game.illegal and not (arguments.rules or job.entry.rules):
                console.note("the moves are tried under both variants; name your game with --rules")
            yield game


def legal_games_of(arguments: Namespace, console: Console) -> Iterator[Game]:
    """Where the moves only lead up to the question, an illegal one is bad input."""
    for game in games_of(arguments, console):
        if game.illegal:
            console.fail(Status.BAD_INPUT, f"{game.label}: {game.illegal}")
        else:
            yield game
