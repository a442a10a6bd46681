"""Check every claim of every record in a pack, for a build to run before it ships.

It exits 0 only if all were checked and are true: 1 if one is false, 2 if one cannot be read or there is none, and 3 if
one was left unchecked.
"""

import re
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from solver._cli.console import Console, Progress, Status, printable
from solver._cli.jobs import Job, answered, entries_in
from solver._cli.options import (
    Source,
    add_keep,
    add_limits,
    add_orders,
    add_rules,
    add_workers,
    limits_of,
    source_name,
    source_of,
    workers_of,
)
from solver._cli.players import add_player, player_of, source_for
from solver._limits import Limits
from solver._text.output import counted, listed
from solver.pyramid import Audience, PackChecker, Rules, Verification, verify

EXAMPLES = (
    "solver verify pack.jsonl",
    "solver verify pack.csv --rules microsoft --crosscheck",
    "solver verify pack.csv --strict --keep date,theme",
)
_STATUSES = {"false": Status.CHECK_FAILED, "unreadable": Status.BAD_INPUT, "undecided": Status.UNDECIDED}
_MOST_KINDS_OF_NOTE = 1000


class Request(NamedTuple):
    source: Source
    rules: Rules | None
    crosscheck: bool
    player: "str | Audience | None"
    strict: bool
    workers: int
    limits: Limits


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="JSON, CSV or a list, or - for standard input")
    parser.add_argument("--crosscheck", action="store_true", help="have CP-SAT confirm each loss, score and reason")
    strict = "also fail on a deal that comes twice, a record with no claim, or a column that is not checked"
    parser.add_argument("--strict", action="store_true", help=strict)
    add_keep(parser, "these columns or keys are your own, and need no check")
    add_player(parser, "whose win chances the records have, if they do not say or it is an audience")
    add_orders(parser)
    add_rules(parser, "each record's own")
    add_workers(parser, None)
    add_limits(parser)


def request_of(arguments: Namespace, console: Console) -> Request:
    player = player_of(arguments)
    source = source_for(player, source_of(arguments), console)
    is_given = source.rules.named or source.rules.changes or isinstance(player, Audience)
    rules = source.rules.only("verify") if is_given else None
    return Request(
        source, rules, arguments.crosscheck, player, arguments.strict, workers_of(arguments), limits_of(arguments)
    )


class _Notes:
    """Those of one file. Each kind is told once: its first, and how often it came."""

    def __init__(self, file: str, console: Console) -> None:
        self._file, self._console = file, console
        self._first: dict[str, str] = {}
        self._times = Counter[str]()

    def add(self, text: str, kind: str | None = None) -> None:
        kind = kind or re.sub("^line [0-9]+: |(?<=the cell )'.*'", "", text)
        self._first.setdefault(kind, text)
        self._times[kind] += 1
        if len(self._first) >= _MOST_KINDS_OF_NOTE:
            self.tell()

    def tell(self) -> None:
        for kind, text in self._first.items():
            times = self._times.pop(kind)
            self._console.tell(f"note: {self._file}: {text}" + f" ({times:,} such)" * (times > 1))
        self._first = {}


def _jobs(path: str, source: Source, console: Console, notes: _Notes, strict: bool) -> Iterator[Job]:
    known = source._replace(keep=(*source.keep, *Verification.claim_names()))
    for entry in entries_in(path, known, console, notes.add, strict=strict):
        for note in entry.notes:
            notes.add(note)
        yield Job(entry, [], source_name(path))


class _Checker:
    def __init__(self, request: Request, console: Console) -> None:
        self._request, self._console = request, console
        self._twins, self._progress = PackChecker(), Progress(console, "records", None)
        self._records, self._claims, self._outcomes = 0, Counter[str](), Counter[str]()

    def _verify(self, job: Job) -> Verification:
        source, rules, crosscheck, player, strict, _, limits = self._request
        return verify(
            job.entry,
            rules,
            crosscheck=crosscheck,
            player=player,
            strict=strict,
            keep=source.keep,
            **limits.as_arguments(),
        )

    def check_file(self, path: str, notes: _Notes) -> None:
        request, console, bands, claims_before = self._request, self._console, PackChecker(), self._claims.total()
        for job, found in answered(
            self._verify, _jobs(path, request.source, console, notes, request.strict), request.workers
        ):
            place = f"{job.file}, line {job.entry.line}"
            label = f"{job.label} ({place})" if job.entry.name or job.entry.seed is not None else place
            checked = bands.with_band_checked(found, label)
            for check in checked.failures:
                # The reader's own errors begin with their line.
                where = job.file if check.message.startswith("line") else label
                console.fail(_STATUSES[check.outcome], f"{where}: {check.message}")
            if not checked.checks:
                notes.add(f"{label} makes no claim", "no claim")
            if twin := self._twins.twin_of(found, label):
                again = f"{label} is the same deal as {twin}, under the same rules"
                console.fail(Status.CHECK_FAILED, again) if request.strict else notes.add(again, "twin")
            self._claims.update(check.claim for check in checked.checks)
            self._outcomes.update(check.outcome for check in checked.checks)
            self._records += 1
            self._progress.update(self._records)
        if self._claims.total() == claims_before:
            console.fail(Status.BAD_INPUT, f"{source_name(path)} has no claim to check")

    def summary(self) -> str:
        claims, outcomes = self._claims, self._outcomes
        kinds = f" ({', '.join(f'{total:,} {claim}' for claim, total in sorted(claims.items()))})" if claims else ""
        found_so = [f"{outcomes[outcome]:,} {outcome}" for outcome in ("true", *_STATUSES) if outcomes[outcome]]
        ending = f": {listed(found_so)}." if found_so else "."
        return printable(
            f"Checked {counted(claims.total(), 'claim')} of {counted(self._records, 'record')}{kinds}{ending}"
        )


def run(request: Request, console: Console) -> None:
    checker = _Checker(request, console)
    try:
        for path in request.source.files:
            notes = _Notes(source_name(path), console)
            try:
                checker.check_file(path, notes)
            finally:
                notes.tell()
    finally:
        # After Ctrl-C too.
        console.print(checker.summary())
