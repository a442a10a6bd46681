"""Check every claim of every record in a pack, for a build to run before it ships.

It exits 0 only if all were checked and are true: 1 if one is false, 2 if one cannot be read or there is none, and 3 if
one was left unchecked.
"""

import re
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from itertools import repeat

from solver._cli import flags
from solver._cli.console import Console, Progress, Status, printable
from solver._cli.jobs import Job, answered, entries_in
from solver._cli.request import Request, Source, range_of, source_name
from solver._errors import InputError
from solver._text.output import counted, listed
from solver.pyramid import Check, PackChecker, Verification, verify
from solver.pyramid._middle.orders import checked_chance, marks_of

EXAMPLES = (
    "solver verify pack.jsonl",
    "solver verify pack.csv --rules microsoft --crosscheck",
    "solver verify pack.csv --expect winnable",
    "solver verify pack.csv --strict --keep date,theme",
)
_STATUSES = {"false": Status.CHECK_FAILED, "unreadable": Status.BAD_INPUT, "undecided": Status.UNDECIDED}
_MOST_KINDS_OF_NOTE = 1000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="JSON, CSV or a list, or - for standard input")
    parser.add_argument("--crosscheck", action="store_true", help="have CP-SAT confirm each loss, score and reason")
    strict = "also fail on a deal that comes twice, a record with no claim, or a column that is not checked"
    parser.add_argument("--strict", action="store_true", help=strict)
    flags.add_expect(parser)
    parser.add_argument("--ramp", metavar="A-B", help="each file's win chances go evenly from A to B, within 3 points")
    flags.add_keep(parser, "these columns or keys are your own, and need no check")
    flags.add_player(parser, "an audience, or the player of records that name none (default: crowd)")
    flags.add_orders(parser)
    flags.add_rules(parser, "each record's own")
    flags.add_workers(parser, None)
    flags.add_limits(parser)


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
            how_many = f" ({times:,} such)" if times > 1 else ""
            self._console.tell(f"note: {self._file}: {text}{how_many}")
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
        if len(request.source.rules.named) > 1:
            raise InputError("verify takes one set of --rules")
        self._ramp = None if request.ramp is None else tuple(map(checked_chance, range_of("--ramp", request.ramp)))
        self._records, self._claims, self._outcomes = 0, Counter[str](), Counter[str]()

    def _verify(self, task: tuple[Job, float | None]) -> Verification:
        (job, mark), request = task, self._request
        asked = {flag: getattr(request, flag) for flag in ("crosscheck", "player", "strict", "expect")}
        choice = request.source.rules
        try:
            rules = choice.only("verify", job.entry) if choice.named or choice.changes else None
        except InputError as error:
            return Verification(job.entry, (Check("deal", "unreadable", str(error)),))
        return verify(job.entry, rules, keep=request.source.keep, mark=mark, **asked, **request.limits.as_arguments())

    def _with_marks(self, jobs: Iterator[Job]) -> Iterator[tuple[Job, float | None]]:
        if self._ramp is None:
            return zip(jobs, repeat(None))
        (first, last), campaign = self._ramp, list(jobs)
        return zip(campaign, marks_of(first, last, len(campaign)), strict=True)

    def check_file(self, path: str, notes: _Notes) -> None:
        request, console, bands, claims_before = self._request, self._console, PackChecker(), self._claims.total()
        tasks = self._with_marks(_jobs(path, request.source, console, notes, request.strict))
        for (job, _), found in answered(self._verify, tasks, request.workers):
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
            console.fail(Status.BAD_INPUT, f"no claim was checked in {source_name(path)}")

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
