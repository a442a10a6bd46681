"""Find seeds of a given level, or with given figures: the same ones on every run, for any number of workers.

Given files of one's own deals, it picks out those instead.
"""

import re
from argparse import ArgumentParser, Namespace
from collections import Counter
from itertools import count
from typing import Any

from solver._cli.console import Console, Progress, Status, printable
from solver._cli.jobs import Job, answered, deals_of, jobs_of
from solver._cli.options import (
    LEVEL_NAMES,
    add_files,
    add_formats,
    add_keep,
    add_limits,
    add_rules,
    add_solutions,
    add_workers,
    chosen_rules,
    default_of,
    level_or_winnable,
    limits_of,
)
from solver._cli.output import Writer
from solver._errors import InputError, LimitError, whole_number
from solver._text.output import quoted
from solver.pyramid import Deal, Entry, Level, Position, Rules, deals_of_level, generate, grade, read_seed

EXAMPLES = (
    "solver generate --rules draw-three --level hard --count 30",
    "solver generate --rules microsoft --level expert --start 1000000 --csv",
    "solver generate --rules draw-three --declines 6 --length 40-50 --solutions --json",
    "solver generate mine.txt --rules par --level winnable",
)
_USUAL_COUNT = 10
_RANGES = {"declines": "fewest declines", "odds": "casual odds", "length": "a shortest win"}
_NUMBER = r"\s*([0-9]{0,9}\.?[0-9]{1,20}(?:e-[0-9]{1,3})?%?)\s*"
_MEASURES = ("casual_odds", "declines", "leeway", "shortest", "passes_used", "verdict", "moves", "places", "limit")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--level", help=f"{LEVEL_NAMES}; or winnable, for any but the last")
    for name, meaning in _RANGES.items():
        parser.add_argument(f"--{name}", metavar="A-B", help=f"only winnable deals with {meaning} from A to B")
    parser.add_argument(
        "--count", type=int, metavar="N", help=f"how many (default: {_USUAL_COUNT} seeds, or all of a file)"
    )
    parser.add_argument("--start", metavar="SEED", help="the first seed to try (default: 1)")
    add_files(parser)
    bound = "stop after this many seeds in a row of other levels (default: %(default)s)"
    usual = default_of(generate, "give_up_after")
    parser.add_argument("--give-up-after", type=int, default=usual, metavar="N", help=bound)
    add_rules(parser)
    add_solutions(parser)
    add_formats(parser, csv=True)
    add_keep(parser)
    add_workers(parser, None)
    add_limits(parser)


def _ranges_of(arguments: Namespace) -> dict[str, Any]:
    ranges = {}
    for name in _RANGES:
        if (text := getattr(arguments, name)) is not None:
            if not (found := re.fullmatch(f"{_NUMBER}(?:[-\u2013]{_NUMBER})?", text)):
                raise InputError(f"--{name} takes a number or a range such as A-B, not {quoted(text)}")
            ends = found[1], found[2] or found[1]
            ranges[name] = tuple(
                int(end) if end.isdecimal() else float(end.rstrip("%")) / (100 if "%" in end else 1) for end in ends
            )
    return ranges


def _print(arguments: Namespace, console: Console, writer: Writer, job: Job, deal: Deal, rules: Rules) -> None:
    if writer.in_words:
        written, name = str(deal if deal.seed is None else deal.seed), job.entry.name
        console.print(f"{printable(name)}: {'#' * (deal.seed is not None)}{written}" if name else written)
        return
    # A level in a list is a claim, so it must be the deal's own.
    level = level_or_winnable(arguments.level)
    fields = Position.start(deal, rules).to_dict() | {"level": level}
    if arguments.solutions or _ranges_of(arguments) or not isinstance(level, Level):
        graded = grade(deal, rules, **limits_of(arguments).as_arguments())
        fields["level"] = graded.level
        if arguments.solutions or _ranges_of(arguments):
            fields = graded.to_dict(shortest=arguments.length is not None, solution=arguments.solutions)
    if fields.get("limit"):
        console.mark(Status.UNDECIDED)
    writer.record(job.named(fields))


def _print_seeds(arguments: Namespace, console: Console, rules: Rules, writer: Writer) -> None:
    start = read_seed(arguments.start or "1", notes=console.note)
    if isinstance(start, str):
        raise InputError(f"--start takes a plain seed, and {start} is none")
    wanted = _USUAL_COUNT if arguments.count is None else arguments.count
    progress, found = Progress(console, "seeds tried", None), count(1)
    progress.update(0)

    def show(seed: int) -> None:
        deal = Deal.from_seed(seed)
        _print(arguments, console, writer, Job(Entry(0, deal), [rules], None), deal, rules)
        progress.what = f"seeds tried, {next(found):,} of {wanted:,} found"

    options = {"workers": arguments.workers, "give_up_after": arguments.give_up_after, **_ranges_of(arguments)}
    options |= {"progress": show, "tried": progress.update}
    try:
        generate(rules, arguments.level, wanted, start, **options, **limits_of(arguments).as_arguments())
    except LimitError as error:
        console.fail(Status.UNDECIDED, error)


def _print_own_deals(arguments: Namespace, console: Console, writer: Writer) -> None:
    if arguments.start is not None:
        raise InputError("--start is for seeds, and files were given")
    most = None if arguments.count is None else whole_number(arguments.count, "--count", 0)
    limits, found = limits_of(arguments).as_arguments(), Counter[Rules]()
    ranges = _ranges_of(arguments)

    def has_the_level(deal: Deal, rules: Rules) -> bool | None:
        try:
            return any(deals_of_level(rules, arguments.level, [deal], workers=1, **ranges, **limits))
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
                _print(arguments, console, writer, job, deal, rules)
        if all(found[rules] == most for rules in answers):
            return


def run(arguments: Namespace, console: Console) -> None:
    all_rules, ranges = chosen_rules(arguments), _ranges_of(arguments)
    if arguments.level is None and not ranges:
        raise InputError("say which deals to find: --level, or --declines, --odds or --length")
    if arguments.keep and not arguments.files:
        raise InputError("--keep carries the columns of one's own files, and none was given")
    arguments.level = "winnable" if arguments.level is None else arguments.level
    # Only to refuse what cannot be found before any work. A file's entries may have rules of their own.
    for rules in [Rules(passes=None, layout="pyramid1")] if arguments.files and not arguments.rules else all_rules:
        deals_of_level(rules, arguments.level, [], **ranges)
    # Bare seeds would not say which rules each is for, nor hold anything more.
    has_more = bool(arguments.solutions or arguments.keep)
    names, cards = ["name"] * bool(arguments.files), ["deal"] * bool(arguments.csv or arguments.files or has_more)
    arguments.csv |= (len(all_rules) > 1 or has_more) and not arguments.json
    first = [*names, "seed", "rules", "level", *cards, "format_version"]
    writer = Writer(arguments, console, lambda record: [*first, *filter(record.__contains__, _MEASURES)])
    if arguments.files:
        _print_own_deals(arguments, console, writer)
        return
    for rules in all_rules:
        _print_seeds(arguments, console, rules, writer)
