"""Find seeds of a given level, or with given figures: the same ones on every run, for any number of workers.

Given files of one's own deals, it picks out those instead.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from solver._cli import flags
from solver._cli.console import Console, Progress, Status, printable
from solver._cli.jobs import Job, answered, deals_of, jobs_of
from solver._cli.output import Writer
from solver._cli.request import Request, range_of
from solver._errors import InputError, LimitError, whole_number
from solver.pyramid import Deal, Entry, Position, Rules, deals_of_level, generate, ramp, read_seed
from solver.pyramid._middle.inputs import (
    ALL_OWN_KEYS,
    RulesChoice,
    all_own_values,
    full_name,
    level_or_winnable,
)
from solver.pyramid._middle.orders import check_order, found_record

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
_MEASURES = "casual_odds? declines? leeway? shortest? passes_used? verdict? moves? places? limit?"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--level", help=f"{flags.LEVEL_NAMES}; or winnable, for any but the last")
    for name, meaning in _RANGES.items():
        parser.add_argument(
            f"--{name.replace('_', '-')}", metavar="A-B", help=f"only winnable deals with {meaning} from A to B"
        )
    parser.add_argument("--ramp", metavar="A-B", help="--count deals whose win chances go evenly from A to B")
    flags.add_player(parser, "whose win chance it is (default: crowd)")
    parser.add_argument(
        "--count", type=int, metavar="N", help=f"how many (default: {_USUAL_COUNT} seeds, or all of a file)"
    )
    parser.add_argument("--start", metavar="SEED", help="the first seed to try (default: 1)")
    flags.add_files(parser)
    bound = "stop after this many seeds in a row of other levels (default: %(default)s)"
    usual = flags.default_of(generate, "give_up_after")
    parser.add_argument("--give-up-after", type=int, default=usual, metavar="N", help=bound)
    flags.add_rules(parser)
    flags.add_solutions(parser)
    flags.add_formats(parser, csv=True)
    flags.add_workers(parser, None)
    flags.add_limits(parser)


class _Order(NamedTuple):
    """What to find, and the `options` of the library's functions that say so."""

    level: str
    ranges: Mapping[str, Any]
    ramp: tuple[float, float] | None
    start: int
    options: Mapping[str, Any]


def _order_of(request: Request, console: Console) -> _Order:
    source, texts = request.source, {name: getattr(request, name) for name in (*_RANGES, "ramp")}
    ranges: dict[str, Any] = {
        name: range_of(f"--{name.replace('_', '-')}", text) for name, text in texts.items() if text is not None
    }
    if request.level is None and not ranges:
        raise InputError("say which deals to find: --level, or --declines, --odds, --length, --win-chance or --ramp")
    if ranges.keys() & {"win_chance", "ramp"}:
        request.player = request.player or flags.default_of(ramp, "player")
    if (ends := ranges.pop("ramp", None)) and (ranges or request.level not in (None, "winnable")):
        raise InputError("--ramp picks winnable deals by their win chance alone, so it takes no level or range")
    if source.keep and not source.files:
        raise InputError("--keep carries the columns of one's own files, and none was given")
    if source.files and request.start is not None:
        raise InputError("--start is for seeds, and files were given")
    if isinstance(start := read_seed(request.start or "1", notes=console.note), str):
        raise InputError(f"--start takes a plain seed, and {start} is none")
    if request.count is not None:
        whole_number(request.count, "--count", 0)
    level = level_or_winnable("winnable" if request.level is None else request.level)
    # A file's entries may have rules of their own.
    check_order(level, ranges, request.player, [] if source.files else source.rules.chosen())
    options = ranges | request.limits.as_arguments() | ({"player": request.player} if request.player else {})
    return _Order(level, ranges, ends, start, options)


def _are_as_asked(all_rules: Collection[Rules], choice: RulesChoice) -> bool:
    """Whether one set of rules was asked for, and every deal is under that."""
    return len(choice.named or choice.usual) == 1 and set(all_rules) <= set(choice.chosen())


class _Printer:
    def __init__(
        self, request: Request, order: _Order, console: Console, kept: Sequence[str], all_rules: Collection[Rules]
    ) -> None:
        """`all_rules` are those of the deals to be shown."""
        self._request, self._order, self._console = request, order, console
        has_more = bool(request.solutions or kept)
        self._has_cards = bool(request.form != "words" or request.files or has_more)
        # Bare seeds would not say which rules each is for, nor hold anything more.
        if has_more or not _are_as_asked(all_rules, request.source.rules):
            request.use_columns()
        names, cards = ["name"] if request.files else [], ["deal"] if self._has_cards else []
        columns = *names, "seed", "rules", "level", *cards, "format_version", *_MEASURES.split()
        self._writer = Writer(request.form, console, kept, columns)

    def show(self, job: Job, deal: Deal, rules: Rules) -> None:
        request, order, name = self._request, self._order, job.entry.name
        if self._writer.in_words:
            written = str(deal) if deal.seed is None else f"#{deal.seed}" if name else str(deal.seed)
            self._console.print(f"{printable(name)}: {written}" if name else written)
            return
        record = found_record(deal, rules, order.level, order.ranges, request.player, request.solutions, request.limits)
        if record.get("limit"):
            self._console.mark(Status.UNDECIDED)
        if not self._has_cards:
            del record["deal"]
        self._writer.record(job.named(record))


def _print_seeds(request: Request, order: _Order, rules: Rules, printer: _Printer, console: Console) -> None:
    wanted = _USUAL_COUNT if request.count is None else request.count
    progress, found = Progress(console, "seeds tried", None), count(1)
    progress.update(0)

    def show(seed: int) -> None:
        deal = Deal.from_seed(seed)
        printer.show(Job(Entry(0, deal), [rules], None), deal, rules)
        progress.what = f"seeds tried, {next(found):,} of {wanted:,} found"

    options = {
        "workers": request.workers,
        "give_up_after": request.give_up_after,
        "tried": progress.update,
        **order.options,
    }
    try:
        if order.ramp:
            for seed in ramp(rules, *order.ramp, wanted, order.start, **options):
                show(seed)
        else:
            generate(rules, order.level, wanted, order.start, progress=show, **options)
    except LimitError as error:
        if order.ramp:
            for seed in error.partial:
                show(seed)
        console.fail(Status.UNDECIDED, error)


def _own_deals_that_fit(request: Request, order: _Order, console: Console) -> Iterator[tuple[Job, Deal, Rules]]:
    # For each of the rules asked for, in order. An entry's own layout does not start a count of its own.
    options, found = order.options, Counter[int]()

    def has_the_level(deal: Deal, rules: Rules) -> bool | None:
        try:
            return any(deals_of_level(rules, order.level, [deal], workers=1, **options))
        except LimitError:
            return None

    def work(task: tuple[Job, Deal]) -> dict[Rules, bool | None]:
        job, deal = task
        return {rules: has_the_level(deal, rules) for rules in job.all_rules}

    tasks = deals_of(jobs_of(request.source, console), request.source, console, "generate")
    for (job, deal), answers in answered(work, tasks, request.workers):
        for index, (rules, is_wanted) in enumerate(answers.items()):
            if is_wanted is None:
                console.fail(Status.UNDECIDED, f"a limit ended the grading of {job.label} under {rules.label}")
            elif is_wanted and found[index] != request.count:
                found[index] += 1
                yield job, deal, rules
        if all(found[index] == request.count for index in range(len(answers))):
            return


def _print_own_deals(request: Request, order: _Order, console: Console) -> None:
    fitting, held = _own_deals_that_fit(request, order, console), list[tuple[Job, Deal, Rules]]()
    try:
        if request.form == "words":
            # The last deal may have a layout of its own, and then all need columns.
            held.extend(fitting)
    finally:
        printer = _Printer(request, order, console, request.source.keep, {rules for *_, rules in held})
        for each in held:
            printer.show(*each)
    for each in fitting:
        printer.show(*each)


def _print_own_ramp(request: Request, order: _Order, ends: tuple[float, float], console: Console) -> None:
    source = request.source._replace(keep=(*request.source.keep, ALL_OWN_KEYS))
    jobs: dict[Position, Job] = {}
    for job, deal in deals_of(jobs_of(source, console), source, console, "generate"):
        if len(job.all_rules) > 1:
            raise InputError("a ramp of one's own deals is for one game: name it with --rules")
        # Our level takes the place of the app's, so that goes into the name.
        fields, job.entry.name = job.entry.fields or {}, full_name(job.entry)
        kept = all_own_values(fields) | dict(job.kept)
        jobs.setdefault(Position.start(deal, job.all_rules[0]), job._replace(kept=kept))
    if console.status is Status.BAD_INPUT:
        raise InputError("no ramp was picked, since it would be from only some of the deals")
    count = _USUAL_COUNT if request.count is None else request.count
    try:
        # Each start has its own rules.
        starts = ramp(Rules(), *ends, count, deals=jobs, workers=request.workers, **order.options)
    except LimitError as error:
        starts = list(error.partial)
        console.fail(Status.UNDECIDED, error)
    own_keys = list({key: None for job in jobs.values() for key in job.kept})
    printer = _Printer(request, order, console, own_keys, {start.rules for start in starts})
    for start in starts:
        printer.show(jobs[start], start.deal, start.rules)


def run(request: Request, console: Console) -> None:
    order, source = _order_of(request, console), request.source
    if source.files and order.ramp:
        _print_own_ramp(request, order, order.ramp, console)
        return
    if source.files:
        _print_own_deals(request, order, console)
        return
    printer = _Printer(request, order, console, (), source.rules.chosen())
    for rules in source.rules.chosen():
        _print_seeds(request, order, rules, printer, console)
