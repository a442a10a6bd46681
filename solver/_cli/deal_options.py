"""Deals and tables from the command line, and the jobs that they make."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain, islice, repeat
from typing import IO, Any, NamedTuple, TypeVar, cast

from solver._cli.console import Console, Status, printable
from solver._cli.options import reading, source_name
from solver._cli.rule_options import add_rules, chosen_rules
from solver._errors import InputError, located
from solver._text.notes import Notes, unheard
from solver.pyramid import Deal, Entry, Rules, read_deal, read_deals, read_seed, read_seeds

_Item = TypeVar("_Item")


class Job(NamedTuple):
    """An entry, and each set of rules to answer it under. `source` is the file that it came from, if any."""

    entry: Entry
    all_rules: list[Rules]
    source: str | None

    @property
    def label(self) -> str:
        entry = self.entry
        if entry.name:
            return printable(entry.name)
        if entry.seed is not None:
            return f"Seed {entry.seed}"
        return (
            f"{printable(self.source)}, line {entry.line}" if self.source else "The deal" if entry.deal else "The table"
        )

    def named(self, fields: dict[str, object]) -> dict[str, object]:
        return fields if self.entry.name is None else {"name": self.entry.name} | fields


def add_deals(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("deals")
    group.add_argument("files", nargs="*", metavar="FILE", help="deals, seeds or tables, or - for standard input")
    group.add_argument("--seed", action="append", default=[], metavar="N", help="a PySolFC game number, or msN")
    group.add_argument("--seeds", action="append", default=[], metavar="A-B", help="seeds from A to B, both included")
    typed = "52 cards, the pyramid and then the stock; or a table"
    group.add_argument("--deal", action="append", default=[], metavar="TEXT", help=typed)
    add_orders(parser)
    add_rules(parser)


def add_files(parser: ArgumentParser) -> None:
    """For a command that otherwise works on seeds."""
    parser.add_argument("files", nargs="*", metavar="FILE", help="one's own deals, or - for standard input")
    parser.set_defaults(seed=[], seeds=[], deal=[])
    add_orders(parser)


def add_orders(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("other orders of listing the cards")
    group.add_argument("--stock-top-last", action="store_true", help="the stock is listed from its bottom")
    diagonals = "the pyramid is listed down its left edge, and then down each diagonal beside that"
    group.add_argument("--diagonals", action="store_true", help=diagonals)


def orders_of(arguments: Namespace) -> dict[str, bool]:
    return {"stock_top_last": arguments.stock_top_last, "diagonals": arguments.diagonals}


def _seeds(arguments: Namespace, notes: Notes) -> tuple[list[int | str], list[range]]:
    single = [read_seed(text, notes=notes) for text in arguments.seed]
    return single, [read_seeds(text, notes=notes) for text in arguments.seeds]


def known_total(arguments: Namespace) -> int | None:
    single, ranges = _seeds(arguments, unheard)
    return None if arguments.files else len(single + arguments.deal) + sum(each.stop - each.start for each in ranges)


def _is_a_seed(text: str) -> bool:
    try:
        read_seed(text)
    except InputError:
        return False
    return True


class _Flushing:
    """A file that writes out the answers so far before it waits for more input."""

    def __init__(self, file: Any, console: Console) -> None:
        self._read, self._console = file.read1, console

    def read(self, size: int) -> Any:
        self._console.catch_up()
        return self._read(size)


def entries_in(path: str, arguments: Namespace, console: Console) -> Iterator[Entry]:
    def note(text: str) -> None:
        console.note(f"{source_name(path)}: {text}")

    try:
        if not os.path.exists(path) and _is_a_seed(path):
            raise InputError(f"there is no file {path}: for a seed, write --seed {path}")
        with reading(path) as file:
            yield from read_deals(cast(IO[bytes], _Flushing(file, console)), notes=note, **orders_of(arguments))
    except InputError as error:
        console.fail(Status.BAD_INPUT, error)


def _entries(arguments: Namespace, console: Console) -> Iterator[tuple[Entry, str | None]]:
    single, ranges = _seeds(arguments, console.note)
    with located("--deal"):
        typed = [read_deal(text, **orders_of(arguments)) for text in arguments.deal]
    if not (single or ranges or typed or arguments.files):
        raise InputError(
            "no deal was given: use --seed 99, --seeds 1-1000, --deal TEXT, a file, or - for standard input"
        )
    if any(orders_of(arguments).values()) and (single or ranges):
        console.note("--stock-top-last and --diagonals are about typed cards, and do not change a seed's deal")
    yield from ((Entry(0, Deal.from_seed(seed)), None) for seed in chain(single, *ranges))
    yield from ((entry, None) for entry in typed)
    for path in arguments.files:
        yield from zip(entries_in(path, arguments, console), repeat(source_name(path)))


def jobs_of(arguments: Namespace, console: Console) -> Iterator[Job]:
    """A bad entry is reported, and the rest go on."""
    usual_rules = chosen_rules(arguments)
    for entry, source in _entries(arguments, console):
        for note in entry.notes if entry.note else ():
            console.note(f"{source}: {note}" if source else note)
        if entry.deal is None and not entry.is_table:
            console.fail(Status.BAD_INPUT, f"{source}: {entry.error}")
            continue
        all_rules = chosen_rules(arguments, entry.rules) if entry.rules else usual_rules
        if entry.is_table and entry.rules and entry.rules not in all_rules:
            console.note(f"the table names the rules {entry.rules}, and the flags replace them")
        yield Job(entry, all_rules, source)


def with_count(items: Iterator[_Item]) -> tuple[Iterator[_Item], bool]:
    """The same items, and whether there is more than one."""
    first = list(islice(items, 2))
    return chain(first, items), len(first) > 1
