"""Find seeds of a given level: the same ones on every run, for any number of workers."""

from argparse import ArgumentParser, Namespace

from solver._cli.console import Console, Progress, Status
from solver._cli.options import add_formats, add_limits, add_workers, limits_of
from solver._cli.rule_options import add_rules, chosen_rules
from solver._cli.spreadsheet import Spreadsheet
from solver._errors import LimitError, listed
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.level import KNOWN_LEVELS, as_level
from solver.pyramid._game.seeds import parse_seed
from solver.pyramid._grading.generate import GIVE_UP_AFTER, seeds_of_level

EXAMPLES = (
    "solver generate --rules draw-three --level hard --count 30",
    "solver generate --rules microsoft --level expert --start 1000000 --csv",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--level", required=True, help=listed(KNOWN_LEVELS, "or"))
    parser.add_argument("--count", type=int, default=10, metavar="N", help="how many seeds (default: %(default)s)")
    parser.add_argument("--start", default="1", metavar="SEED", help="the first seed to try (default: %(default)s)")
    bound = "stop after this many seeds in a row of other levels (default: %(default)s)"
    parser.add_argument("--give-up-after", type=int, default=GIVE_UP_AFTER, metavar="N", help=bound)
    add_rules(parser)
    add_formats(parser, csv=True)
    add_workers(parser, None)
    add_limits(parser)


def run(arguments: Namespace, console: Console) -> None:
    level, start, all_rules = as_level(arguments.level), parse_seed(arguments.start), chosen_rules(arguments)
    # Bare seeds would not say which rules each is for.
    as_csv = arguments.csv or (len(all_rules) > 1 and not arguments.json)
    sheet = Spreadsheet(console, ["seed", "rules", "level", *["deal"] * arguments.csv])
    for rules in all_rules:
        progress = Progress(console, "seeds found", arguments.count)
        progress.update(0)
        seeds = seeds_of_level(
            rules, level, arguments.count, start, arguments.workers, arguments.give_up_after, limits_of(arguments)
        )
        try:
            for found, seed in enumerate(seeds, 1):
                fields = {"seed": seed, "deal": str(Deal.from_seed(seed)), "rules": str(rules), "level": level}
                if as_csv:
                    sheet.record(fields)
                elif arguments.json:
                    console.record(fields)
                else:
                    console.print(str(seed))
                progress.update(found)
        except LimitError as error:
            console.fail(Status.UNDECIDED, error)
        finally:
            seeds.close()
