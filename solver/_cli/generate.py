"""Find seeds of a given level, or with given figures: the same ones on every run, for any number of workers.

Given files of one's own deals, it picks out those instead.
"""

import re
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

from solver._cli.console import Console, Progress, Status, printable
from solver._cli.jobs import Job, answered, deals_of, jobs_of
from solver._cli.options import (
    LEVEL_NAMES,
    Form,
    Source,
    add_files,
    add_formats,
    add_keep,
    add_limits,
    add_rules,
    add_solutions,
    add_workers,
    default_of,
    form_of,
    level_or_winnable,
    limits_of,
    source_of,
)
from solver._cli.output import Writer
from solver._cli.players import add_player, player_of, source_for
from solver._errors import InputError, LimitError, whole_number
from solver._limits import Limits
from solver._parallel import worker_count
from solver._text.output import quoted
from solver.pyramid import Audience, Deal, Entry, Rules, deals_of_level, generate, ramp, read_seed
from solver.pyramid._packs.orders import check_order, found_record

EXAMPLES = (
    "solver generate --rules draw-three --level hard --count 30",
    "solver generate --rules microsoft --level expert --start 1000000 --csv",
    "solver generate --rules draw-three --declines 6 --length 40-50 --solutions --json",
    "solver generate --player audience.json --ramp 0.9-0.1 --count 200 --csv",
    "solver generate mine.txt --rules par --level winnable",
)
_USUAL_COUNT = 10
_RANGES = {
    "declines": "fewest declines",
    "odds": "casual odds",
    "length": "a shortest win",
    "win_chance": "a win chance",
}
_NUMBER = r"\s*([0-9]{0,9}\.?[0-9]{1,20}(?:e-[0-9]{1,3})?%?)\s*"
_MEASURES = "casual_odds? declines? leeway? shortest? passes_used? verdict? moves? places? limit?"


class Request(NamedTuple):
    source: Source
    level: str
    ranges: Mapping[str, Any]
    ramp: tuple[float, float] | None
    player: "str | Audience | None"
    most: int | None
    start: int
    give_up_after: int
    solutions: bool
    form: Form
    columns: tuple[str, ...]
    workers: int | None
    limits: Limits

    @property
    def options(self) -> dict[str, Any]:
        return {**self.ranges, **self.limits.as_arguments(), **({"player": self.player} if self.player else {})}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--level", help=f"{LEVEL_NAMES}; or winnable, for any but the last")
    for name, meaning in _RANGES.items():
        parser.add_argument(
            f"--{name.replace('_', '-')}", metavar="A-B", help=f"only winnable deals with {meaning} from A to B"
        )
    parser.add_argument("--ramp", metavar="A-B", help="--count seeds whose win chances go evenly from A to B")
    add_player(parser, "whose win chance it is (default: regular)")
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
    for name in (*_RANGES, "ramp"):
        if (text := getattr(arguments, name)) is not None:
            if not (found := re.fullmatch(f"{_NUMBER}(?:[-\u2013]{_NUMBER})?", text)):
                raise InputError(
                    f"--{name.replace('_', '-')} takes a number or a range such as A-B, not {quoted(text)}"
                )
            # In "20-30%" the sign is for both.
            ends = found[1] + "%" * ("%" in text and "%" not in found[1] and float(found[1]) >= 1), found[2] or found[1]
            ranges[name] = tuple(
                int(end) if end.isdecimal() else float(end.rstrip("%")) / (100 if "%" in end else 1) for end in ends
            )
    return ranges


def request_of(arguments: Namespace, console: Console) -> Request:
    player, ranges = player_of(arguments), _ranges_of(arguments)
    source = source_for(player, source_of(arguments), console)
    if arguments.level is None and not ranges:
        raise InputError("say which deals to find: --level, or --declines, --odds, --length, --win-chance or --ramp")
    player = player or (default_of(ramp, "player") if ranges.keys() & {"win_chance", "ramp"} else None)
    if (ends := ranges.pop("ramp", None)) and (ranges or source.files or arguments.level not in (None, "winnable")):
        raise InputError("--ramp picks winnable seeds by their win chance alone, so it takes no file, level or range")
    if source.keep and not source.files:
        raise InputError("--keep carries the columns of one's own files, and none was given")
    if source.files and arguments.start is not None:
        raise InputError("--start is for seeds, and files were given")
    if isinstance(start := read_seed(arguments.start or "1", notes=console.note), str):
        raise InputError(f"--start takes a plain seed, and {start} is none")
    level = level_or_winnable("winnable" if arguments.level is None else arguments.level)
    # A file's entries may have rules of their own.
    check_order(level, ranges, player, [] if source.files and not source.rules.named else source.rules.chosen())
    # Bare seeds would not say which rules each is for, nor hold anything more.
    has_more = bool(arguments.solutions or source.keep)
    names, cards = ["name"] * bool(source.files), ["deal"] * bool(arguments.csv or source.files or has_more)
    return Request(
        source,
        level,
        ranges,
        ends,
        player,
        None if arguments.count is None else whole_number(arguments.count, "--count", 0),
        start,
        arguments.give_up_after,
        arguments.solutions,
        form_of(arguments, needs_columns=has_more or len(source.rules.chosen()) > 1),
        (*names, "seed", "rules", "level", *cards, "format_version", *_MEASURES.split()),
        arguments.workers,
        limits_of(arguments),
    )


def _print(request: Request, console: Console, writer: Writer, job: Job, deal: Deal, rules: Rules) -> None:
    if writer.in_words:
        written, name = str(deal if deal.seed is None else deal.seed), job.entry.name
        console.print(f"{printable(name)}: {'#' * (deal.seed is not None)}{written}" if name else written)
        return
    record = found_record(deal, rules, request.level, request.ranges, request.player, request.solutions, request.limits)
    if record.get("limit"):
        console.mark(Status.UNDECIDED)
    writer.record(job.named(record if request.form == "json" or "deal" in request.columns else _without_cards(record)))


def _without_cards(record: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if name != "deal"}


def _print_seeds(request: Request, console: Console, rules: Rules, writer: Writer) -> None:
    wanted = _USUAL_COUNT if request.most is None else request.most
    progress, found = Progress(console, "seeds tried", None), count(1)
    progress.update(0)

    def show(seed: int) -> None:
        deal = Deal.from_seed(seed)
        _print(request, console, writer, Job(Entry(0, deal), [rules], None), deal, rules)
        progress.what = f"seeds tried, {next(found):,} of {wanted:,} found"

    options = {
        "workers": request.workers,
        "give_up_after": request.give_up_after,
        "tried": progress.update,
        **request.options,
    }
    try:
        if request.ramp:
            for seed in ramp(rules, *request.ramp, wanted, request.start, **options):
                show(seed)
        else:
            generate(rules, request.level, wanted, request.start, progress=show, **options)
    except LimitError as error:
        for seed in error.partial if request.ramp else ():
            show(seed)
        console.fail(Status.UNDECIDED, error)


def _print_own_deals(request: Request, console: Console, writer: Writer) -> None:
    options, found = request.options, Counter[Rules]()

    def has_the_level(deal: Deal, rules: Rules) -> bool | None:
        try:
            return any(deals_of_level(rules, request.level, [deal], workers=1, **options))
        except LimitError:
            return None

    def work(task: tuple[Job, Deal]) -> dict[Rules, bool | None]:
        job, deal = task
        return {rules: has_the_level(deal, rules) for rules in job.all_rules}

    tasks = deals_of(jobs_of(request.source, console), request.source, console, "generate")
    for (job, deal), answers in answered(work, tasks, worker_count(1 if request.workers is None else request.workers)):
        for rules, is_wanted in answers.items():
            if is_wanted is None:
                console.fail(Status.UNDECIDED, f"a limit ended the grading of {job.label} under {rules.label}")
            elif is_wanted and found[rules] != request.most:
                found[rules] += 1
                _print(request, console, writer, job, deal, rules)
        if all(found[rules] == request.most for rules in answers):
            return


def run(request: Request, console: Console) -> None:
    writer = Writer(request.form, console, request.source.keep, request.columns)
    if request.source.files:
        _print_own_deals(request, console, writer)
        return
    for rules in request.source.rules.chosen():
        _print_seeds(request, console, rules, writer)
