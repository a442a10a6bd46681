"""From the command line to the work: entries, then jobs with their rules, then the positions to answer for."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import chain, islice, repeat
from types import MappingProxyType
from typing import IO, NamedTuple, TypeVar, cast

from solver import pyramid
from solver._cli.console import Console, Status, printable
from solver._cli.request import Source, reading, source_name
from solver._errors import IllegalMoveError, InputError, located
from solver._parallel import ordered_map
from solver._system import WaitingInput
from solver._text.output import Notes, counted
from solver.pyramid import Deal, Entry, Move, Position, Rules, View, read_seed
from solver.pyramid._middle.inputs import ALL_OWN_KEYS, moves_after, own_values, played, view_after, with_own_values

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")
_TakeSeeds = Callable[[range | list[Deal]], None]
_LARGEST_BATCH = 1024


class Job(NamedTuple):
    """An entry, and each set of rules to answer it under. `file` is where it came from, if from one."""

    entry: Entry
    all_rules: list[Rules]
    file: str | None
    # The user's own fields, to carry into the output.
    kept: Mapping[str, object] = MappingProxyType({})

    @property
    def label(self) -> str:
        entry = self.entry
        if entry.name:
            return printable(entry.name)
        if entry.seed is not None:
            return f"Seed {entry.seed}"
        return f"{printable(self.file)}, line {entry.line}" if self.file else "The deal" if entry.deal else "The table"

    @property
    def title(self) -> str:
        """The label, with any columns that were kept."""
        return ", ".join(
            [self.label, *(f"{key} {value}" for key, value in self.kept.items() if value not in ("", None))]
        )

    def named(self, fields: dict[str, object]) -> dict[str, object]:
        return with_own_values(fields, self.entry.name, self.kept)


def _is_a_seed(text: str) -> bool:
    try:
        read_seed(text)
    except InputError:
        return False
    return True


def entries_in(
    path: str, source: Source, console: Console, note: Notes | None = None, *, strict: bool = False
) -> Iterator[Entry]:
    def note_with_the_file(text: str) -> None:
        console.note(f"{source_name(path)}: {text}")

    try:
        if not os.path.exists(path) and _is_a_seed(path):
            raise InputError(f"there is no file {path}: for a seed, write --seed {path}")
        with reading(path) as file:
            waiting = cast(IO[bytes], WaitingInput(file, console.catch_up))
            yield from pyramid.read_deals(
                waiting,
                notes=note or note_with_the_file,
                keep=source.keep,
                encoding=source.encoding,
                strict=strict,
                **source.orders,
            )
    except InputError as error:
        console.fail(Status.BAD_INPUT, error)


def _entries(source: Source, console: Console, take_seeds: _TakeSeeds | None) -> Iterator[tuple[Entry, str | None]]:
    with located("--deal"):
        typed = [pyramid.read_deal(text, **source.orders) for text in source.typed]
    if source.known_total == 0:
        raise InputError(
            "no deal was given: use --seed 99, --seeds 1-1000, --deal TEXT, a file, or - for standard input"
        )
    for seeds in filter(None, (source.seeds, *source.ranges)):
        if take_seeds:
            take_seeds(seeds if isinstance(seeds, range) else list(map(Deal.from_seed, seeds)))
        else:
            yield from ((Entry(0, Deal.from_seed(seed)), None) for seed in seeds)
    yield from ((entry, None) for entry in typed)
    for path in source.files:
        yield from zip(entries_in(path, source, console), repeat(source_name(path)))


def _kept_from(entry: Entry, names: Iterable[str], console: Console) -> dict[str, object]:
    found = own_values(entry.fields or {}, names)
    for name in names:
        if name not in found and name != ALL_OWN_KEYS:
            console.note(f"--keep {name}: some entries have no such column or key, so it is left empty for them")
            found[name] = None
    return found


def jobs_of(source: Source, console: Console, take_seeds: _TakeSeeds | None = None) -> Iterator[Job]:
    """A bad entry is reported, and the rest go on. The flags' seeds go to `take_seeds` in bulk, if that is given."""
    usual_rules, keep = list[Rules](), source.keep
    for entry, file in _entries(source, console, take_seeds):
        if entry.deal and not (entry.note or entry.rules or entry.layout or keep or entry.written):
            usual_rules = usual_rules or source.rules.chosen()
            yield Job(entry, usual_rules, file)  # as most are, so it is worth a short way
            continue
        for note in entry.notes:
            console.note(f"{file}: {note}" if file else note)
        if entry.is_blank:
            console.note(f"{file}: {entry.error}, so it is skipped")
            continue
        if entry.deal is None and not entry.is_table:
            console.fail(Status.BAD_INPUT, f"{file}: {entry.error}")
            continue
        try:
            all_rules = source.rules.chosen(entry)
        except InputError as error:
            if not (file and (entry.rules or entry.layout)):
                raise
            console.fail(Status.BAD_INPUT, f"{file}: line {entry.line}: {error}")
            continue
        if entry.is_table and entry.rules and entry.rules not in all_rules:
            console.note(f"the table names the rules {entry.rules.label}, and the flags replace them")
        job = Job(entry, all_rules, file, _kept_from(entry, keep, console)) if keep else Job(entry, all_rules, file)
        if entry.written and not entry.is_table:
            # Cards that were typed in the rows of one layout are no deal of another.
            job = job._replace(all_rules=[start.rules for start in under_each_rules(job, source, console, entry.start)])
        if job.all_rules:
            yield job


def with_count(items: Iterator[_Item]) -> tuple[Iterator[_Item], bool]:
    """The same items, and whether there is more than one."""
    first = list(islice(items, 2))
    return chain(first, items), len(first) > 1


class Task(NamedTuple):
    """A job under one set of rules: from its `start`, the `moves` lead to its `end`."""

    job: Job
    start: Position
    moves: list[Move]
    end: Position

    @property
    def title(self) -> str:
        after = f", after {counted(len(self.moves), 'move')}" if self.moves or self.job.entry.deal else ""
        return f"{self.job.label}, {self.end.rules.label}{after}"


def under_each_rules(job: Job, source: Source, console: Console, make: Callable[[Rules], _Answer]) -> list[_Answer]:
    """What cannot be made is reported. With no rules named, a table needs to fit only one of the variants."""
    made, errors = [], {}
    for rules in job.all_rules:
        try:
            made.append(make(rules))
        except (InputError, IllegalMoveError) as error:
            errors[rules] = error
    unnamed = not (source.rules.named or job.entry.rules)
    for rules, failure in errors.items():
        if made and unnamed and job.entry.is_table and not isinstance(failure, IllegalMoveError):
            console.note(f"{job.label} is not answered under {rules.label}: {failure}")
        elif failure is job.entry.error:
            console.fail(Status.BAD_INPUT, f"{job.file or '--deal'}: {failure}")
            break
        else:
            console.fail(Status.BAD_INPUT, f"{job.label}, {rules.label}: {failure}")
            if unnamed:
                note_unnamed_rules(console)
    return made


def note_unnamed_rules(console: Console) -> None:
    console.note("with no rules named, both variants are tried; name your game with --rules")


def tasks_in(job: Job, source: Source, console: Console, *, listed: bool) -> list[Task]:
    more = moves_after(job.entry, source.moves, console.note, listed=listed)
    found = under_each_rules(job, source, console, partial(played, job.entry, more, console.note))
    return [Task(job, *each) for each in found]


def tasks_of(source: Source, console: Console, *, listed: bool = False) -> Iterator[list[Task]]:
    """For each entry, a game under each set of rules. Where that cannot be, it is reported, and the rest go on."""
    for job in jobs_of(source, console):
        if games := tasks_in(job, source, console, listed=listed):
            yield games


def deals_of(jobs: Iterator[Job], source: Source, console: Console, command: str) -> Iterator[tuple[Job, Deal]]:
    """For a command that needs the start of a deal."""
    for job in jobs:
        entry, deal = job.entry, job.entry.deal
        if entry.is_table:
            starts = under_each_rules(job, source, console, entry.start)
            if not all(start.is_start for start in starts):
                cause = f"{job.label} is a game in progress, and {command} needs the start of a deal"
                console.fail(Status.BAD_INPUT, cause)
                continue
            job, deal = job._replace(all_rules=[start.rules for start in starts]), starts[0].deal if starts else None
        if entry.played and entry.moves:
            console.note(f"{command} is about the start of a deal, so the moves that were played are set aside")
        if deal:
            yield job, deal


def views_in(job: Job, source: Source, console: Console) -> list[View]:
    return under_each_rules(job, source, console, partial(view_after, job.entry, source.moves, console.note))


def answered(work: Callable[[_Item], _Answer], tasks: Iterable[_Item], workers: int) -> Iterator[tuple[_Item, _Answer]]:
    """Each task with its answer, in order, from as many threads as --workers asks for."""
    with closing(ordered_map(lambda task: (task, work(task)), tasks, workers)) as answers:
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
