"""The positions that a job is about, and the moves that a user gave."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from solver._cli.console import Console, Status
from solver._cli.deal_options import Job, jobs_of
from solver._cli.options import reading
from solver._errors import IllegalMoveError, InputError
from solver._text.input import check_entry_size, numbered_lines
from solver._text.wording import counted
from solver.pyramid import Deal, Move, Position, Rules

_Table = TypeVar("_Table")


class Game(NamedTuple):
    """A job under one set of rules: from its `start`, the `moves` lead to its `end`."""

    job: Job
    start: Position
    moves: list[Move]
    end: Position

    @property
    def title(self) -> str:
        after = f", after {counted(len(self.moves), 'move')}" if self.moves or self.job.entry.deal else ""
        return f"{self.job.label}, {self.end.rules}{after}"

    def fields(self) -> dict[str, object]:
        return self.job.named(self.start.to_dict(self.moves))


def add_moves(parser: ArgumentParser, meaning: str) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--moves", metavar="TEXT", help=f'{meaning}, such as "draw x2 4h+9s Kd recycle"')
    group.add_argument("--moves-file", metavar="FILE", help="the same from a file, or - for standard input")


def given_moves(arguments: Namespace) -> str | None:
    if arguments.moves_file is None:
        moves: str | None = arguments.moves
        return moves
    text = ""
    with reading(arguments.moves_file) as file:
        for number, line in numbered_lines(file):
            text += f"{line}\n"
            check_entry_size(1, number, len(text))
    return text


def under_each_rules(job: Job, arguments: Namespace, console: Console, make: Callable[[Rules], _Table]) -> list[_Table]:
    """What cannot be made is reported. With no rules named, a table needs to fit only one of the variants."""
    made, errors = [], {}
    for rules in job.all_rules:
        try:
            made.append(make(rules))
        except (InputError, IllegalMoveError) as error:
            errors[rules] = error
    unnamed = not (arguments.rules or job.entry.rules)
    for rules, failure in errors.items():
        if made and unnamed and job.entry.is_table and not isinstance(failure, IllegalMoveError):
            console.note(f"{job.label} is not answered under {rules}: {failure}")
        elif failure is job.entry.error:
            console.fail(Status.BAD_INPUT, f"{job.source or '--deal'}: {failure}")
            break
        else:
            console.fail(Status.BAD_INPUT, f"{job.label}, {rules}: {failure}")
            if unnamed:
                note_unnamed_rules(console)
    return made


def note_unnamed_rules(console: Console) -> None:
    console.note("with no rules named, both variants are tried; name your game with --rules")


def moves_after_the_entry(job: Job, given: str | None, console: Console, *, listed: bool) -> str | None:
    """The moves to make from the entry's position. `listed` is whether the command plays any that the list has."""
    entry = job.entry
    unplayed = None if entry.played else entry.moves
    if given is not None and entry.moves:
        fate = "go on from those that the list has played" if entry.played else "replace those in the list"
        console.note(f"the moves on the command line {fate}")
    elif unplayed and not listed and entry.played is None:
        console.note("the moves in the list are not played here; to answer from after them, give them with --moves")
    return given if given is not None else unplayed if listed else None


def games_in(job: Job, given: str | None, arguments: Namespace, console: Console, *, listed: bool) -> list[Game]:
    entry, more = job.entry, moves_after_the_entry(job, given, console, listed=listed)

    def game(rules: Rules) -> Game:
        start = end = entry.start(rules, notes=console.note)
        moves: list[Move] = []
        for text in filter(None, (entry.moves if entry.played else None, more)):
            steps = list(end.follow(text, any_suits=entry.suits_filled_in))
            moves, end = moves + [move for move, _ in steps], steps[-1][1] if steps else end
        return Game(job, start, moves, end)

    return under_each_rules(job, arguments, console, game)


def games_of(arguments: Namespace, console: Console, *, listed: bool = False) -> Iterator[list[Game]]:
    """For each entry, a game under each set of rules. Where that cannot be, it is reported, and the rest go on."""
    given = given_moves(arguments)
    for job in jobs_of(arguments, console):
        if games := games_in(job, given, arguments, console, listed=listed):
            yield games


def deals_of(jobs: Iterator[Job], arguments: Namespace, console: Console, command: str) -> Iterator[tuple[Job, Deal]]:
    """For a command that needs the start of a deal."""
    for job in jobs:
        entry, deal = job.entry, job.entry.deal
        starts = under_each_rules(job, arguments, console, entry.start) if entry.is_table and deal else []
        if deal and (not entry.is_table or (starts and all(start.is_start for start in starts))):
            if entry.played and entry.moves:
                console.note(f"{command} is about the start of a deal, so the moves that were played are set aside")
            yield job._replace(all_rules=[start.rules for start in starts] or job.all_rules), deal
        elif entry.has_unseen_cards:
            console.fail(Status.BAD_INPUT, f"{job.source or '--deal'}: {entry.error}")
        elif starts or not deal:
            console.fail(
                Status.BAD_INPUT, f"{job.label} is a game in progress, and {command} needs the start of a deal"
            )
