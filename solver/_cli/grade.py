"""Give the level of each deal with its evidence, and check claimed levels.

With --expect, or a list that has a column of levels, it exits 1 and names each puzzle that is not as claimed.
"""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from solver._cli import flags
from solver._cli.console import Console, Status
from solver._cli.jobs import Job, answered, deals_of, jobs_of, views_in, with_count
from solver._cli.output import Writer, step_lines, table_row, table_text, titled_table
from solver._cli.request import Request
from solver._errors import InputError, whole_number
from solver._text.file_kinds import PAGE
from solver._text.files import OutputFile
from solver._text.output import counted, listed
from solver.pyramid import Deal, Grade, Level, Rules, Verdict, grade
from solver.pyramid._display.curve import curve_page
from solver.pyramid._game.fields import FIELDS, field_named
from solver.pyramid._packs.answers import blind_record
from solver.pyramid._packs.ranking import add_bands, sort_key

EXAMPLES = (
    "solver grade --seed 99 --blind",
    "solver grade pack.txt --rules draw-three --expect hard",
    "solver grade --seeds 1-100 --rules microsoft --shortest --csv",
    "solver grade --seeds 1-100 --rules microsoft --player crowd --sort --bands 5",
)


_MEASURES = (
    "level",
    "casual_odds",
    "declines",
    "leeway",
    "shortest",
    "passes_used",
    "blind_odds",
    "win_chance",
    "band",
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


class Evidence(NamedTuple):
    """A field of the `record` is None where there is no such thing, or where a limit cut the search for it short."""

    grade: Grade
    record: dict[str, Any]

    @property
    def measures(self) -> dict[str, Any]:
        return {name: self.record[name] for name in _MEASURES if name in self.record}

    @property
    def cut_short(self) -> bool:
        return self.record["limit"] is not None


def _percent(odds: float) -> str:
    return f"{odds * 100:.4g}%"


def _figure(name: str, value: float) -> str:
    return f"{value:.4g}" if name == "leeway" else _percent(value)


def _table_cells(evidence: Evidence) -> dict[str, str]:
    return {
        key.replace("_", " "): "-" if value is None else _figure(key, value) if isinstance(value, float) else str(value)
        for key, value in evidence.measures.items()
    }


def _why(grade: Grade, declines: int | None) -> str:
    if grade.level is Level.UNKNOWN:
        return f"The {grade.limit} limit ended the search."
    if grade.level is Level.UNWINNABLE:
        return "No line of play wins."
    if not grade.casual_odds:
        times = "several matches" if declines is None else "a match" if declines == 1 else f"{declines} matches"
        or_hold = ", or use the cell as often" if grade.rules.cells else ""
        return f"Taking every match always loses: a win must decline {times}{or_hold}."
    bound = grade.level.least_odds or Level.MEDIUM.least_odds or 1
    measure = f"{'at least' if grade.level.least_odds else 'less than'} 1 in {1 / bound:g}"
    return f"A player who takes every match, picking at random, wins {_percent(grade.casual_odds)} of games: {measure}."


def _first_decline(console: Console, grade: Grade) -> Iterator[str]:
    if decline := grade.first_decline:
        matches = [match.to_text(console.card) for match in decline.matches]
        when = "after these steps:" if decline.moves else "at the very start:"
        move = grade.moves[len(decline.moves)]
        how = f"holds {console.card(move.cards[0])}" if move.cards else f"passes by {listed(matches)}"
        yield f"A win with the fewest declines first {how}, {when}"
        yield from step_lines(console, grade.position, decline.moves)
        yield table_text(console, decline.position)


def _explanation(console: Console, evidence: Evidence) -> Iterator[str]:
    grade, fields = evidence
    yield f"{grade.rules.label}: {console.paint(grade.level, 'bold')}. {_why(grade, fields['declines'])}"
    if fields["declines"] and fields["leeway"]:
        yield f"Its leeway is {fields['leeway']:.4g}: of deals that need as many declines, those with less are harder."
    if fields.get("win_chance") is not None and grade.level is not Level.UNWINNABLE:
        yield f"Simulated: {fields['player']} wins about {fields['win_chance']:.0%} of its games."
    if fields.get("band"):
        yield f"It is in band {fields['band']}."
    if fields.get("shortest"):
        moves, passes = counted(fields["shortest"], "move"), counted(fields["passes_used"], "pass")
        yield f"The shortest win has {moves} and uses {passes}."
    if fields.get("blind_odds") is not None and grade.rules.name == "basic":
        yield f"Blind odds: a player who cannot see the stock wins {_percent(fields['blind_odds'])} at best."
    elif fields.get("blind_odds") is not None:
        yield f"Blind odds, which are for basic: {_percent(fields['blind_odds'])}."
    if evidence.cut_short and grade.level is not Level.UNKNOWN:
        yield f"The {fields['limit']} limit ended the search for some of the evidence."
    if fields["declines"]:
        yield from _first_decline(console, grade)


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


def _is_undecided(evidence: Evidence) -> bool:
    return sort_key(evidence.record) is None


def _ranked(graded: list[tuple[Job, Evidence]], request: Request, console: Console) -> list[tuple[Job, Evidence]]:
    """Each set of rules has its own order and bands. Undecided deals come after all the others."""
    by_rules: dict[Rules, list[tuple[Job, Evidence]]] = {}
    for each in graded:
        by_rules.setdefault(each[1].grade.rules, []).append(each)
    total = request.bands or 0
    for rules, group in by_rules.items() if total else ():
        add_bands([evidence.record for _, evidence in group], total)
        if (winnable := sum(bool(evidence.record["band"]) for _, evidence in group)) < total:
            console.note(
                f"under {rules.label} there are fewer winnable deals ({winnable}) than bands, so some are empty"
            )
    decided = [each for each in graded if not _is_undecided(each[1])]
    if request.sort:
        order = list(by_rules)
        decided.sort(key=lambda each: (order.index(each[1].grade.rules), sort_key(each[1].record)))
    if len(decided) < len(graded):
        console.note(f"a limit left {counted(len(graded) - len(decided), 'grade')} undecided: last, and in no band")
    return decided + [each for each in graded if _is_undecided(each[1])]


def _claim(job: Job, rules: Rules, expected: str | None, console: Console) -> str | None:
    is_own = any(field_named(key) is FIELDS["level"] for key in job.kept)
    claimed = expected or (None if is_own else job.entry.level)
    if claimed and not expected and job.entry.rules not in (None, rules):
        console.note(f"levels that the list gives for {job.entry.rules.label} are not checked under other rules")
        return None
    if claimed and len(job.all_rules) > 1:
        console.note(f"each claimed level is checked under {listed(job.all_rules)}; name one game with --rules")
    return claimed


def _check_claim(job: Job, graded: Grade, claimed: str, console: Console) -> None:
    if graded.level is Level.UNKNOWN:
        console.tell(
            f"{job.label} is claimed to be {claimed} under {graded.rules.label}, and a limit left that unchecked"
        )
    elif graded.level != claimed and not (claimed == Verdict.WINNABLE and graded.level < Level.UNWINNABLE):
        console.fail(
            Status.CHECK_FAILED, f"{job.label} is {graded.level} under {graded.rules.label}, not {claimed} as claimed"
        )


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
                console.print(f"{job.label}: blind odds under basic of {_percent(odds)} ({odds:.5g}).")


def _ranked_so_far(
    graded: Iterable[tuple[Job, Evidence]], request: Request, console: Console
) -> list[tuple[Job, Evidence]]:
    done: list[tuple[Job, Evidence]] = []
    try:
        done.extend(graded)
    except KeyboardInterrupt:
        console.fail(Status.INTERRUPTED, "interrupted, so only the deals that were graded by then are listed")
    return _ranked(done, request, console)


def run(request: Request, console: Console) -> None:
    if request.bands is not None:
        whole_number(request.bands, "--bands", 1)
    if request.solutions or request.keep:
        request.use_columns()
    page = None if request.html is None else OutputFile(request.html, PAGE)
    if page or request.expect:
        console.outlast_the_output()
    campaigns: dict[str, list[tuple[str, dict[str, Any]]]] = {}
    writer, limits = Writer(request.form, console, request.source.keep, _COLUMNS), request.limits.as_arguments()
    jobs, in_full = deals_of(_without_views(request, console), request.source, console, "grade"), False
    if writer.in_words:
        jobs, several = with_count(jobs)
        in_full = request.full or not several
    is_ranked = request.sort or request.bands is not None
    if is_ranked:
        jobs = iter(_all_within_the_limit(jobs, request))
    asked: dict[str, Any] = {
        "player": request.player,
        "shortest": request.shortest or in_full,
        "solution": request.solutions,
        "blind": request.blind,
    }

    def work(task: tuple[Job, Deal]) -> list[Evidence]:
        grades = [grade(task[1], rules, **limits) for rules in task[0].all_rules]
        return [Evidence(each, each.to_dict(**asked)) for each in grades]

    graded: Iterable[tuple[Job, Evidence]]
    graded = ((job, each) for (job, _), found in answered(work, jobs, request.workers) for each in found)
    if is_ranked:
        graded = _ranked_so_far(graded, request, console)
    last_job, is_apart = None, False
    for number, (job, evidence) in enumerate(graded):
        if is_ranked and _is_undecided(evidence) and writer.in_words and not is_apart:
            if number:
                console.print("")
            console.print("Undecided within the limits:")
            is_apart = True
        claimed = _claim(job, evidence.grade.rules, request.expect, console)
        if not writer.in_words:
            writer.record(job.named(evidence.record) | {"claimed_level": claimed})
        elif in_full:
            if not (rules := evidence.grade.rules).has_standard_table:
                console.section(*titled_table(console, f"{job.label}, {rules.label}", evidence.grade.position))
            elif job is not last_job:
                last_job = job
                console.section(*titled_table(console, job.label, evidence.grade.deal))
            console.section(*_explanation(console, evidence))
        else:
            cells = {"puzzle": job.label, "rules": evidence.grade.rules.label, **_table_cells(evidence)}
            for row in (cells.values(),) if number else (cells.keys(), cells.values()):
                console.print(table_row(*((cell, 12) for cell in row)))
        if evidence.cut_short:
            console.mark(Status.UNDECIDED)
        if claimed:
            _check_claim(job, evidence.grade, claimed, console)

        if page:
            rules = evidence.grade.rules
            # A campaign may draw a new shape for each level.
            title = replace(rules, layout=Rules().layout).label if job.entry.rules or job.entry.layout else rules.label
            campaigns.setdefault(title, []).append((job.title, evidence.record))
    if page and console.status is Status.BAD_INPUT:
        raise InputError("no page was written, since a curve of some of the puzzles could mislead")
    if page:
        page.write(curve_page(campaigns, request.player))
