"""Find seeds of a given level: the same ones on every run, for any number of workers.

Given files of one's own deals, it picks out those of that level instead.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from itertools import count

from solver._cli.console import Console, Progress, Status, printable
from solver._cli.jobs import Job, answered, deals_of, jobs_of
from solver._cli.options import (
    LEVEL_NAMES,
    add_files,
    add_formats,
    add_limits,
    add_rules,
    add_workers,
    chosen_rules,
    default_of,
    level_or_winnable,
    limits_of,
)
from solver._cli.output import Writer
from solver._errors import InputError, LimitError, whole_number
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
    arguments: Namespace, console: Console, writer: Writer, deal: Deal, rules: Rules, name: str | None = None
) -> None:
    if writer.in_words:
        written = str(deal if deal.seed is None else deal.seed)
        console.print(f"{printable(name)}: {'#' * (deal.seed is not None)}{written}" if name else written)
        return
    # A level in a list is a claim, so it must be the deal's own.
    level = level_or_winnable(arguments.level)
    if not isinstance(level, Level):
        level = grade(deal, rules, **limits_of(arguments).as_arguments()).level
    fields = {"name": name, "seed": deal.seed, "deal": str(deal), "rules": str(rules), "level": level}
    writer.record({key: value for key, value in fields.items() if value is not None})


def _print_seeds(arguments: Namespace, console: Console, rules: Rules, writer: Writer) -> None:
    start = read_seed(arguments.start or "1", notes=console.note)
    if isinstance(start, str):
        raise InputError(f"--start takes a plain seed, and {start} is none")
    wanted = _USUAL_COUNT if arguments.count is None else arguments.count
    progress, found = Progress(console, "seeds found", wanted), count()
    progress.update(next(found))

    def show(seed: int) -> None:
        _print(arguments, console, writer, Deal.from_seed(seed), rules)
        progress.update(next(found))

    options = {"workers": arguments.workers, "give_up_after": arguments.give_up_after, "progress": show}
    try:
        generate(rules, arguments.level, wanted, start, **options, **limits_of(arguments).as_arguments())
    except LimitError as error:
        console.fail(Status.UNDECIDED, error)


def _print_own_deals(arguments: Namespace, console: Console, writer: Writer) -> None:
    if arguments.start is not None:
        raise InputError("--start is for seeds, and files were given")
    most = None if arguments.count is None else whole_number(arguments.count, "--count", 0)
    limits, found = limits_of(arguments).as_arguments(), Counter[Rules]()
    level_or_winnable(arguments.level)  # only to refuse a bad level before any work

    def has_the_level(deal: Deal, rules: Rules) -> bool | None:
        try:
            return any(deals_of_level(rules, arguments.level, [deal], workers=1, **limits))
        except LimitError:
            return None

    def work(task: tuple[Job, Deal]) -> dict[Rules, bool | None]:
        job, deal = task
        return {rules: has_the_level(deal, rules) for rules in job.all_rules}

    tasks = deals_of(jobs_of(arguments, console), arguments, console, "generate")
    for (job, deal), answers in answered(work, tasks, arguments.workers or 1):
        for rules, is_wanted in answers.items():
            if is_wanted is None:
                console.fail(Status.UNDECIDED, f"a limit ended the grading of {job.label} under {rules}")
            elif is_wanted and found[rules] != most:
                found[rules] += 1
                _print(arguments, console, writer, deal, rules, job.entry.name)
        if all(found[rules] == most for rules in answers):
            return


def run(arguments: Namespace, console: Console) -> None:
    all_rules = chosen_rules(arguments)
    names, cards = ["name"] * bool(arguments.files), ["deal"] * bool(arguments.csv or arguments.files)
    # Bare seeds would not say which rules each is for.
    arguments.csv |= len(all_rules) > 1 and not arguments.json
    writer = Writer(arguments, console, lambda _: [*names, "seed", "rules", "level", *cards, "format_version"])
    if arguments.files:
        _print_own_deals(arguments, console, writer)
        return
    for rules in all_rules:
        _print_seeds(arguments, console, rules, writer)
