"""Find seeds of a given level: the same ones on every run, for any number of workers."""

from argparse import ArgumentParser, Namespace
from itertools import count

from solver._cli.console import Console, Progress, Status
from solver._cli.options import add_formats, add_limits, add_workers, default_of, limits_of
from solver._cli.rule_options import LEVEL_NAMES, add_rules, chosen_rules
from solver._cli.spreadsheet import Spreadsheet
from solver._errors import InputError, LimitError
from solver.pyramid import Deal, Level, Rules, generate, read_seed

EXAMPLES = (
    "solver generate --rules draw-three --level hard --count 30",
    "solver generate --rules microsoft --level expert --start 1000000 --csv",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--level", required=True, help=LEVEL_NAMES)
    parser.add_argument("--count", type=int, default=10, metavar="N", help="how many seeds (default: %(default)s)")
    parser.add_argument("--start", default="1", metavar="SEED", help="the first seed to try (default: %(default)s)")
    bound = "stop after this many seeds in a row of other levels (default: %(default)s)"
    usual = default_of(generate, "give_up_after")
    parser.add_argument("--give-up-after", type=int, default=usual, metavar="N", help=bound)
    add_rules(parser)
    add_formats(parser, csv=True)
    add_workers(parser, None)
    add_limits(parser)


def _print_seeds(arguments: Namespace, console: Console, rules: Rules, sheet: Spreadsheet | None) -> None:
    level, start = Level.parse(arguments.level), read_seed(arguments.start, notes=console.note)
    if isinstance(start, str):
        raise InputError(f"--start takes a plain seed, and {start} is none")
    progress, found = Progress(console, "seeds found", arguments.count), count()
    progress.update(next(found))

    def show(seed: int) -> None:
        fields = {"seed": seed, "deal": str(Deal.from_seed(seed)), "rules": str(rules), "level": level}
        if sheet:
            sheet.record(fields)
        elif arguments.json:
            console.record(fields)
        else:
            console.print(str(seed))
        progress.update(next(found))

    options = {"workers": arguments.workers, "give_up_after": arguments.give_up_after, "progress": show}
    try:
        generate(rules, level, arguments.count, start, **options, **limits_of(arguments).as_arguments())
    except LimitError as error:
        console.fail(Status.UNDECIDED, error)


def run(arguments: Namespace, console: Console) -> None:
    all_rules = chosen_rules(arguments)
    # Bare seeds would not say which rules each is for.
    as_csv = arguments.csv or (len(all_rules) > 1 and not arguments.json)
    sheet = Spreadsheet(console, ["seed", "rules", "level", *["deal"] * arguments.csv]) if as_csv else None
    for rules in all_rules:
        _print_seeds(arguments, console, rules, sheet)
