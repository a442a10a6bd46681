"""Give the level of each deal with its evidence, and check claimed levels.

With --expect, or a list that has a column of levels, it exits 1 and names each puzzle that is not as claimed.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial

from solver._cli.advising import views_in
from solver._cli.console import Console, Status
from solver._cli.deal_options import Job, add_deals, jobs_of, with_count
from solver._cli.drawing import table_row, titled_table
from solver._cli.evidence import Evidence, explanation, gather, percent, table_cells
from solver._cli.options import add_formats, add_limits, add_workers, limits_of
from solver._cli.playing import deals_of
from solver._cli.ranking import all_within_the_limit, is_undecided, ranked
from solver._cli.rule_options import LEVEL_NAMES
from solver._cli.spreadsheet import Spreadsheet
from solver._errors import LimitError, whole_number
from solver._limits import Limits
from solver._parallel import ordered_map, worker_count
from solver._text.wording import listed
from solver.pyramid import Deal, Level, Rules, blind_odds

EXAMPLES = (
    "solver grade --seed 99 --blind",
    "solver grade pack.txt --rules draw-three --expect hard",
    "solver grade --seeds 1-100 --rules microsoft --shortest --csv",
    "solver grade --seeds 1-100 --rules microsoft --sort --bands 5",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    parser.add_argument("--expect", metavar="LEVEL", help=f"the level of every deal: {LEVEL_NAMES}")
    parser.add_argument("--shortest", action="store_true", help="add the shortest win, as a full answer always does")
    parser.add_argument("--blind", action="store_true", help="add the blind odds, which are for basic")
    parser.add_argument("--sort", action="store_true", help="list from the easiest to the hardest")
    parser.add_argument("--bands", type=int, metavar="N", help="cut the winnable deals into N bands of equal size")
    add_formats(parser, csv=True, full=True)
    add_workers(parser, 1)
    add_limits(parser)


def _claim(job: Job, rules: Rules, expected: Level | None, console: Console) -> Level | None:
    claimed = expected or job.entry.level
    if claimed and not expected and job.entry.rules not in (None, rules):
        console.note(f"levels that the list gives for {job.entry.rules} are not checked under other rules")
        return None
    if claimed and len(job.all_rules) > 1:
        console.note(f"each claimed level is checked under {listed(job.all_rules)}; name one game with --rules")
    return claimed


def _gather_all(shortest: bool, blind: bool, limits: Limits, task: tuple[Job, Deal]) -> tuple[Job, list[Evidence]]:
    job, deal = task
    return job, gather(deal, job.all_rules, limits, shortest=shortest, blind=blind)


def _graded(arguments: Namespace, jobs: Iterator[tuple[Job, Deal]], shortest: bool) -> Iterator[tuple[Job, Evidence]]:
    limits = limits_of(arguments)
    work = partial(_gather_all, shortest, arguments.blind, limits)
    with closing(ordered_map(work, jobs, worker_count(arguments.workers))) as graded:
        yield from ((job, evidence) for job, all_evidence in graded for evidence in all_evidence)


def _without_views(arguments: Namespace, console: Console) -> Iterator[Job]:
    """With --blind, a table with unseen cards gets its blind odds here. It has no level."""
    for job in jobs_of(arguments, console):
        if not (arguments.blind and job.entry.has_unseen_cards):
            yield job
            continue
        basic = Rules.named("basic")
        if basic not in job.all_rules or arguments.expect:
            console.note("a table with unseen cards has no level, only blind odds, which are for basic")
        for view in views_in(job._replace(all_rules=[basic]), None, arguments, console):
            odds, limit = None, None
            try:
                odds = blind_odds(view, **limits_of(arguments).as_arguments())
            except LimitError as error:
                limit = error.limit
                console.fail(Status.UNDECIDED, f"{job.label}: {error}")
            fields = job.named(view.to_dict()) | {"level": None, "blind_odds": odds, "limit": limit}
            if arguments.json:
                console.record(fields)
            elif arguments.csv:
                Spreadsheet(console, ["name", "rules", "blind_odds", "table"], ["limit"]).record(fields)
            elif odds is not None:
                console.print(f"{job.label}: blind odds under basic of {percent(odds)} ({odds:.5g}).")


def _ranked_so_far(
    graded: Iterable[tuple[Job, Evidence]], arguments: Namespace, console: Console
) -> list[tuple[Job, Evidence]]:
    done: list[tuple[Job, Evidence]] = []
    try:
        done.extend(graded)
    except KeyboardInterrupt:
        console.fail(Status.INTERRUPTED, "interrupted, so only the deals that were graded by then are listed")
    return ranked(done, arguments, console)


def run(arguments: Namespace, console: Console) -> None:
    expected = None if arguments.expect is None else Level.parse(arguments.expect)
    jobs, in_full = deals_of(_without_views(arguments, console), arguments, console, "grade"), False
    if not (arguments.json or arguments.csv):
        jobs, several = with_count(jobs)
        in_full = arguments.full or not several
    is_ranked = arguments.sort or arguments.bands is not None
    if is_ranked:
        whole_number(1 if arguments.bands is None else arguments.bands, "--bands", 1)
        jobs = iter(all_within_the_limit(jobs, arguments))
    graded: Iterable[tuple[Job, Evidence]] = _graded(arguments, jobs, arguments.shortest or in_full)
    if is_ranked:
        graded = _ranked_so_far(graded, arguments, console)
    sheet, last_job, is_apart = None, None, False
    for number, (job, evidence) in enumerate(graded):
        if is_ranked and is_undecided(evidence) and not (is_apart or arguments.json or arguments.csv):
            console.print(*[""] * bool(number), "Undecided within the limits:")
            is_apart = True
        level, rules = evidence.grade.level, evidence.grade.rules
        claimed = _claim(job, rules, expected, console)
        fields = job.named(evidence.record) | {"claimed_level": claimed}
        if arguments.json:
            console.record(fields)
        elif arguments.csv:
            newer = ["limit", "leeway", *["band"] * bool(arguments.bands)]
            columns = [
                "name",
                "seed",
                "rules",
                *(each for each in evidence.measures if each not in newer),
                "claimed_level",
                "deal",
            ]
            sheet = sheet or Spreadsheet(console, columns, newer)
            sheet.record(fields)
        elif in_full:
            if job is not last_job:
                last_job = job
                console.section(*titled_table(console, job.label, evidence.grade.deal))
            console.section(*explanation(console, evidence))
        else:
            cells = {"puzzle": job.label, "rules": str(rules), **table_cells(evidence)}
            for row in (cells.values(),) if number else (cells.keys(), cells.values()):
                console.print(table_row(*((cell, 12) for cell in row)))
        if evidence.cut_short:
            console.mark(Status.UNDECIDED)
        if claimed and level is Level.UNKNOWN:
            console.tell(f"{job.label} is claimed to be {claimed} under {rules}, and a limit left that unchecked")
        elif claimed and level is not claimed:
            console.fail(Status.CHECK_FAILED, f"{job.label} is {level} under {rules}, not {claimed} as claimed")
