"""Give the level of each deal with its evidence, and check claimed levels.

With --expect, or a list that has a column of levels, it exits 1 and names each puzzle that is not as claimed.
"""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from solver._cli import flags
from solver._cli.console import Console, Status
from solver._cli.jobs import Job, answered, deals_of, jobs_of, views_in, with_count
from solver._cli.output import Writer, table_row
from solver._cli.request import Request
from solver._errors import InputError, whole_number
from solver._text.file_kinds import PAGE
from solver._text.files import OutputFile
from solver._text.output import counted, listed
from solver.pyramid import Deal, Rules
from solver.pyramid._middle.grades import Graded, Wanted, answer_grade, blind_record, blind_sentence, claimed_level
from solver.pyramid._middle.ranking import Curves, ranked
from solver.pyramid._middle.tables import titled_table

EXAMPLES = (
    "solver grade --seed 99 --blind",
    "solver grade pack.txt --rules draw-three --expect hard",
    "solver grade --seeds 1-100 --rules microsoft --shortest --csv",
    "solver grade --seeds 1-100 --rules microsoft --player crowd --sort --bands 5",
)


_COLUMNS = """name seed rules level casual_odds declines shortest? passes_used? blind_odds? claimed_level deal
    format_version limit leeway band? verdict? moves? places?""".split()  # noqa: SIM905
# A job, with a grade and its record under each of the two variants.
_BYTES_A_DEAL = 4096
_Item = TypeVar("_Item")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_deals(parser)
    flags.add_expect(parser)
    parser.add_argument("--shortest", action="store_true", help="add the shortest win, as a full answer always does")
    parser.add_argument("--blind", action="store_true", help="add the blind odds, which are for basic")
    flags.add_player(parser, "add this player's win chance, and go by that for --sort and --bands")
    parser.add_argument("--sort", action="store_true", help="list from the easiest to the hardest")
    parser.add_argument("--bands", type=int, metavar="N", help="cut the winnable deals into N bands of equal size")
    parser.add_argument(
        "--html", metavar="PAGE", help="write a page that draws the list's curve, with its spikes named"
    )
    flags.add_solutions(parser)
    flags.add_formats(parser, csv=True, full=True)
    flags.add_workers(parser, 1)
    flags.add_limits(parser)


def _all_within_the_limit(jobs: Iterator[_Item], request: Request) -> list[_Item]:
    """Refuses before any grading, so that no work is lost."""
    memory = request.limits.memory_bytes
    most = int(min(memory / _BYTES_A_DEAL, 2**40))
    kept = list(islice(jobs, most + 1))
    if len(kept) > most:
        raise InputError(
            f"--sort and --bands keep every grade in memory, and the limit of {memory / 2**20:g} MB holds only "
            f"{counted(most, 'deal')}: raise --memory-limit-mb, or split the list"
        )
    return kept


def _without_views(request: Request, console: Console) -> Iterator[Job]:
    """With --blind, a table with unseen cards gets its blind odds here. It has no level."""
    for job in jobs_of(request.source, console):
        if not (request.blind and job.entry.has_unseen_cards):
            yield job
            continue
        basic = Rules.named("basic")
        if basic not in job.all_rules or request.expect:
            console.note("a table with unseen cards has no level, only blind odds, which are for basic")
        for view in views_in(job._replace(all_rules=[basic]), request.source, console):
            record = job.named(blind_record(view, request.limits))
            if record["limit"]:
                console.fail(
                    Status.UNDECIDED, f"{job.label}: the {record['limit']} limit ended the search for the blind odds"
                )
            if request.form != "words":
                columns = "name", "rules", "blind_odds", "table", "format_version", "limit"
                Writer(request.form, console, request.source.keep, columns).record(record)
            elif isinstance(odds := record["blind_odds"], float):
                console.print(f"{job.label}: {blind_sentence(odds)}")


class _Printer:
    """Shows each grade: as a record, as a row of a table, or `in_full`. It also checks what is claimed of it."""

    def __init__(self, request: Request, console: Console, in_full: bool) -> None:
        self._request, self._console, self._in_full = request, console, in_full
        self._writer = Writer(request.form, console, request.source.keep, _COLUMNS)
        self._last_job: Job | None = None
        self.curves = Curves()

    def show(self, job: Job, found: Graded) -> None:
        request, console = self._request, self._console
        claimed = request.expect or claimed_level(job.entry, job.kept, found.grade.rules, console.note)
        if claimed and len(job.all_rules) > 1:
            console.note(f"each claimed level is checked under {listed(job.all_rules)}; name one game with --rules")
        if not self._writer.in_words:
            self._writer.record(job.named(found.record) | {"claimed_level": claimed})
        elif self._in_full:
            self._show_in_full(job, found)
        else:
            self._show_row(job, found)
        self._last_job = job
        if found.limit:
            console.mark(Status.UNDECIDED)
        if claimed and (fault := found.fault_in(claimed, job.label)):
            outcome, sentence = fault
            console.fail(Status.CHECK_FAILED if outcome == "false" else Status.UNDECIDED, sentence)
        if request.html:
            self.curves.add(job.entry, job.title, found)

    def _show_in_full(self, job: Job, found: Graded) -> None:
        console, rules = self._console, found.grade.rules
        if not rules.has_standard_table:
            console.section(*titled_table(console, f"{job.label}, {rules.label}", found.grade.position))
        elif job is not self._last_job:
            console.section(*titled_table(console, job.label, found.grade.deal))
        console.section(*found.lines(console))

    def _show_row(self, job: Job, found: Graded) -> None:
        cells = {"puzzle": job.label, "rules": found.grade.rules.label, **found.cells}
        if self._last_job is None:
            self._console.print(table_row(*((heading, 12) for heading in cells)))
        self._console.print(table_row(*((cell, 12) for cell in cells.values())))


def _graded(deals: Iterable[tuple[Job, Deal]], request: Request, in_full: bool) -> Iterator[tuple[Job, Graded]]:
    wanted = Wanted(request.player, request.shortest or in_full, request.solutions, request.blind)

    def work(task: tuple[Job, Deal]) -> list[Graded]:
        job, deal = task
        return [answer_grade(deal, rules, wanted, request.limits) for rules in job.all_rules]

    for (job, _), found in answered(work, deals, request.workers):
        for each in found:
            yield job, each


def _show_ranked(graded: Iterable[tuple[Job, Graded]], printer: _Printer, request: Request, console: Console) -> None:
    done: list[tuple[Job, Graded]] = []
    try:
        done.extend(graded)
    except KeyboardInterrupt:
        console.fail(Status.INTERRUPTED, "interrupted, so only the deals that were graded by then are listed")
    decided, undecided = ranked(done, request.bands, request.sort, console.note)
    for each in decided:
        printer.show(*each)
    if undecided and request.form == "words":
        console.print(*([""] if decided else []), "Undecided within the limits:")
    for each in undecided:
        printer.show(*each)


def run(request: Request, console: Console) -> None:
    if request.bands is not None:
        whole_number(request.bands, "--bands", 1)
    if request.solutions or request.keep:
        request.use_columns()
    page = None if request.html is None else OutputFile(request.html, PAGE)
    if page or request.expect:
        console.outlast_the_output()

    deals, in_full = deals_of(_without_views(request, console), request.source, console, "grade"), False
    if request.form == "words":
        deals, several = with_count(deals)
        in_full = request.full or not several
    printer = _Printer(request, console, in_full)
    if request.sort or request.bands:
        _show_ranked(_graded(_all_within_the_limit(deals, request), request, in_full), printer, request, console)
    else:
        for job, found in _graded(deals, request, in_full):
            printer.show(job, found)

    if page and console.status is Status.BAD_INPUT:
        raise InputError("no page was written, since a curve of some of the puzzles could mislead")
    if page:
        page.write(printer.curves.to_html(request.player))
