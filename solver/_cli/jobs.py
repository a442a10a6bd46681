"""From the command line to the work: entries, then jobs with their rules, then the positions to answer for."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from itertools import chain, islice, repeat
from types import MappingProxyType
from typing import IO, TYPE_CHECKING, NamedTuple, TypeVar, cast

from solver import pyramid
from solver._cli.console import Console, Status, printable
from solver._cli.options import chosen_rules, is_standard, kept_of, orders_of, reading, source_name
from solver._errors import IllegalMoveError, InputError, located
from solver._parallel import ordered_map, worker_count
from solver._system import WaitingInput
from solver._text.input import check_entry_size, numbered_lines
from solver._text.output import Notes, counted, unheard
from solver.pyramid import Deal, Move, Position, Rules, read_seed, read_seeds

if TYPE_CHECKING:
    from solver.pyramid import Entry, View

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")
_TakeSeeds = Callable[[range | list[Deal]], None]
_LARGEST_BATCH = 1024


class Job(NamedTuple):
    """An entry, and each set of rules to answer it under. `source` is the file that it came from, if any."""

    entry: "Entry"
    all_rules: list[Rules]
    source: str | None
    # The user's own fields, to carry into the output.
    kept: Mapping[str, object] = MappingProxyType({})

    @property
    def label(self) -> str:
        entry = self.entry
        if entry.name:
            return printable(entry.name)
        if entry.seed is not None:
            return f"Seed {entry.seed}"
        return (
            f"{printable(self.source)}, line {entry.line}" if self.source else "The deal" if entry.deal else "The table"
        )

    def named(self, fields: dict[str, object]) -> dict[str, object]:
        for name in self.kept.keys() & fields.keys():
            raise InputError(f"--keep {name}: the output has a field of that name, so rename yours")
        fields = {**fields, **self.kept} if self.kept else fields
        return fields if self.entry.name is None else {"name": self.entry.name} | fields


def _seeds(arguments: Namespace, notes: Notes) -> tuple[list[int | str], list[range]]:
    single = [read_seed(text, notes=notes) for text in arguments.seed]
    return single, [read_seeds(text, notes=notes) for text in arguments.seeds]


def known_total(arguments: Namespace) -> int | None:
    single, ranges = _seeds(arguments, unheard)
    return None if arguments.files else len(single + arguments.deal) + sum(each.stop - each.start for each in ranges)


def _is_a_seed(text: str) -> bool:
    try:
        read_seed(text)
    except InputError:
        return False
    return True


def entries_in(path: str, arguments: Namespace, console: Console, keep: Iterable[str] = ()) -> Iterator["Entry"]:
    def note(text: str) -> None:
        console.note(f"{source_name(path)}: {text}")

    try:
        if not os.path.exists(path) and _is_a_seed(path):
            raise InputError(f"there is no file {path}: for a seed, write --seed {path}")
        with reading(path) as file:
            yield from pyramid.read_deals(
                cast(IO[bytes], WaitingInput(file, console.catch_up)), notes=note, keep=keep, **orders_of(arguments)
            )
    except InputError as error:
        console.fail(Status.BAD_INPUT, error)


def _entries(
    arguments: Namespace, console: Console, take_seeds: _TakeSeeds | None
) -> Iterator[tuple["Entry", str | None]]:
    single, ranges = _seeds(arguments, console.note)
    with located("--deal"):
        typed = [pyramid.read_deal(text, **orders_of(arguments)) for text in arguments.deal]
    if not (single or ranges or typed or arguments.files):
        raise InputError(
            "no deal was given: use --seed 99, --seeds 1-1000, --deal TEXT, a file, or - for standard input"
        )
    if (arguments.stock_top_last or arguments.diagonals) and (single or ranges):
        console.note("--stock-top-last and --diagonals are about typed cards, and do not change a seed's deal")
    for seeds in filter(None, (single, *ranges)):
        if take_seeds:
            take_seeds(seeds if isinstance(seeds, range) else list(map(Deal.from_seed, seeds)))
        else:
            yield from ((pyramid.Entry(0, Deal.from_seed(seed)), None) for seed in seeds)
    yield from ((entry, None) for entry in typed)
    for path in arguments.files:
        yield from zip(entries_in(path, arguments, console, kept_of(arguments)), repeat(source_name(path)))


def _kept_from(entry: "Entry", names: list[str], console: Console) -> dict[str, object]:
    """A heading matches in either case."""
    fields = {key.strip().lower(): value for key, value in (entry.fields or {}).items()} | dict(entry.fields or {})
    for name in names:
        if name not in fields and name.lower() not in fields:
            console.note(f"--keep {name}: some entries have no such column or key, so it is left empty for them")
    return {name: fields.get(name, fields.get(name.lower())) for name in names}


def jobs_of(arguments: Namespace, console: Console, take_seeds: _TakeSeeds | None = None) -> Iterator[Job]:
    """A bad entry is reported, and the rest go on. The flags' seeds go to `take_seeds` in bulk, if that is given."""
    usual_rules, keep = chosen_rules(arguments), kept_of(arguments)
    is_another_table = not all(map(is_standard, usual_rules))
    for entry, source in _entries(arguments, console, take_seeds):
        if entry.deal and not (entry.note or entry.rules or keep or is_another_table):
            yield Job(entry, usual_rules, source)  # as most are, so it is worth a short way
            continue
        for note in entry.notes:
            console.note(f"{source}: {note}" if source else note)
        if entry.deal is None and not entry.is_table:
            console.fail(Status.BAD_INPUT, f"{source}: {entry.error}")
            continue
        all_rules = chosen_rules(arguments, entry.rules) if entry.rules else usual_rules
        if entry.is_table and entry.rules and entry.rules not in all_rules:
            console.note(f"the table names the rules {entry.rules}, and the flags replace them")
        job = Job(entry, all_rules, source, _kept_from(entry, keep, console)) if keep else Job(entry, all_rules, source)
        if (is_another_table or (entry.rules and not is_standard(entry.rules))) and not entry.is_table:
            # Cards that were typed as the standard pyramid are no deal of another layout.
            job = job._replace(
                all_rules=[start.rules for start in under_each_rules(job, arguments, console, entry.start)]
            )
        if job.all_rules:
            yield job


def with_count(items: Iterator[_Item]) -> tuple[Iterator[_Item], bool]:
    """The same items, and whether there is more than one."""
    first = list(islice(items, 2))
    return chain(first, items), len(first) > 1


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


def under_each_rules(
    job: Job, arguments: Namespace, console: Console, make: Callable[[Rules], _Answer]
) -> list[_Answer]:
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


def views_in(job: Job, given: str | None, arguments: Namespace, console: Console) -> list["View"]:
    entry = job.entry

    def view(rules: Rules) -> "View":
        start = entry.view(rules, notes=console.note)
        steps = start.follow((entry.moves or "") if given is None else given, any_suits=entry.suits_filled_in)
        return [start, *(after for _, after in steps)][-1]

    return under_each_rules(job, arguments, console, view)


def answered(
    work: Callable[[_Item], _Answer], tasks: Iterable[_Item], workers: int | None
) -> Iterator[tuple[_Item, _Answer]]:
    """Each task with its answer, in order, from as many threads as --workers asks for."""
    with closing(ordered_map(lambda task: (task, work(task)), tasks, worker_count(workers))) as answers:
        yield from answers


class Batches:
    """Gathers jobs that are answered faster than they can be handed over one by one.

    A batch is answered when it is full, and whenever the console catches up: before a message or a wait for input.
    """

    def __init__(self, console: Console, answer: Callable[[list[Job]], None]) -> None:
        self._answer, self._size = answer, 1
        self._jobs: list[Job] = []
        self._rules: list[Rules] = []
        console.let_output_wait(self.flush)

    def add(self, job: Job) -> None:
        if job.all_rules != self._rules:
            self.flush()
            self._rules = job.all_rules
        self._jobs.append(job)
        if len(self._jobs) >= self._size:
            self.flush()
            self._size = min(2 * self._size, _LARGEST_BATCH)

    def flush(self) -> None:
        jobs, self._jobs = self._jobs, []
        if jobs:
            self._answer(jobs)
