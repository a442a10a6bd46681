"""Find seeds of a given level: the same ones on every run, for any number of workers.

Given files of one's own deals, it picks out those of that level instead.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import closing
from itertools import count

from solver._cli.console import Console, Progress, Status, printable
from solver._cli.deal_options import Job, add_files, jobs_of
from solver._cli.options import add_formats, add_limits, add_workers, default_of, limits_of
from solver._cli.playing import deals_of
from solver._cli.rule_options import LEVEL_NAMES, add_rules, chosen_rules
from solver._cli.spreadsheet import Spreadsheet
from solver._errors import InputError, LimitError, whole_number
from solver._parallel import ordered_map, worker_count
from solver.pyramid import Deal, Level, Rules, deals_of_level, generate, grade, read_seed

EXAMPLES = (
    "solver generate --rules draw-three --level hard --count 30",
    "solver generate --rules microsoft --level expert --start 1000000 --csv",
    "solver generate mine.txt --rules par --level winnable",
)
_USUAL_COUNT = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--level", required=True, help=f"{LEVEL_NAMES}; or winnable, for any but the last")
    parser.add_argument(
        "--count", type=int, metavar="N", help=f"how many (default: {_USUAL_COUNT} seeds, or all of a file)"
    )
    parser.add_argument("--start", metavar="SEED", help="the first seed to try (default: 1)")
    add_files(parser)
    bound = "stop after this many seeds in a row of other levels (default: %(default)s)"
    usual = default_of(generate, "give_up_after")
    parser.add_argument("--give-up-after", type=int, default=usual, metavar="N", help=bound)
    add_rules(parser)
    add_formats(parser, csv=True)
    add_workers(parser, None)
    add_limits(parser)


def _print(
    arguments: Namespace, console: Console, sheet: Spreadsheet | None, deal: Deal, rules: Rules, name: str | None = None
) -> None:
    if not (sheet or arguments.json):
        written = str(deal if deal.seed is None else deal.seed)
        console.print(f"{printable(name)}: {'#' * (deal.seed is not None)}{written}" if name else written)
        return
    # A level in a list is a claim, so it must be the deal's own.
    is_any = arguments.level.strip().lower() == "winnable"
    level = grade(deal, rules, **limits_of(arguments).as_arguments()).level if is_any else Level.parse(arguments.level)
    fields = {"name": name, "seed": deal.seed, "deal": str(deal), "rules": str(rules), "level": level}
    (sheet or console).record({key: value for key, value in fields.items() if value is not None})


def _print_seeds(arguments: Namespace, console: Console, rules: Rules, sheet: Spreadsheet | None) -> None:
    start = read_seed(arguments.start or "1", notes=console.note)
    if isinstance(start, str):
        raise InputError(f"--start takes a plain seed, and {start} is none")
    wanted = _USUAL_COUNT if arguments.count is None else arguments.count
    progress, found = Progress(console, "seeds found", wanted), count()
    progress.update(next(found))

    def show(seed: int) -> None:
        _print(arguments, console, sheet, Deal.from_seed(seed), rules)
        progress.update(next(found))

    options = {"workers": arguments.workers, "give_up_after": arguments.give_up_after, "progress": show}
    try:
        generate(rules, arguments.level, wanted, start, **options, **limits_of(arguments).as_arguments())
    except LimitError as error:
        console.fail(Status.UNDECIDED, error)


def _print_own_deals(arguments: Namespace, console: Console, sheet: Spreadsheet | None) -> None:
    if arguments.start is not None:
        raise InputError("--start is for seeds, and files were given")
    most = None if arguments.count is None else whole_number(arguments.count, "--count", 0)
    limits, found = limits_of(arguments).as_arguments(), Counter[Rules]()
    deals_of_level("basic", arguments.level, ())  # only to refuse a bad level before any work

    def has_the_level(deal: Deal, rules: Rules) -> bool | None:
        try:
            return any(deals_of_level(rules, arguments.level, [deal], workers=1, **limits))
        except LimitError:
            return None

    def work(task: tuple[Job, Deal]) -> list[tuple[Job, Deal, Rules, bool | None]]:
        job, deal = task
        return [(job, deal, rules, has_the_level(deal, rules)) for rules in job.all_rules]

    tasks = deals_of(jobs_of(arguments, console), arguments, console, "generate")
    with closing(ordered_map(work, tasks, worker_count(arguments.workers or 1))) as answered:
        for answers in answered:
            for job, deal, rules, is_wanted in answers:
                if is_wanted is None:
                    console.fail(Status.UNDECIDED, f"a limit ended the grading of {job.label} under {rules}")
                elif is_wanted and found[rules] != most:
                    found[rules] += 1
                    _print(arguments, console, sheet, deal, rules, job.entry.name)
            if answers and all(found[rules] == most for _, _, rules, _ in answers):
                return


def run(arguments: Namespace, console: Console) -> None:
    all_rules = chosen_rules(arguments)
    # Bare seeds would not say which rules each is for.
    as_csv = arguments.csv or (len(all_rules) > 1 and not arguments.json)
    columns = [
        *["name"] * bool(arguments.files),
        "seed",
        "rules",
        "level",
        *["deal"] * bool(arguments.csv or arguments.files),
    ]
    sheet = Spreadsheet(console, columns) if as_csv else None
    if arguments.files:
        _print_own_deals(arguments, console, sheet)
        return
    for rules in all_rules:
        _print_seeds(arguments, console, rules, sheet)
