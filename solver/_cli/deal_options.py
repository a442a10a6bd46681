"""Deals and moves from the command line, and the jobs that they make."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from solver._cli.console import Console, Status, printable
from solver._cli.options import reading, source_name
from solver._cli.rule_options import add_rules, chosen_rules
from solver._errors import InputError, located
from solver._text.lines import check_entry_size, numbered_lines
from solver.pyramid import Deal, Entry, Position, Rules, read_deal, read_deals, read_seed, read_seeds

_Item = TypeVar("_Item")


class Job(NamedTuple):
    """A deal, and each set of rules to answer it under. `source` is the file that it came from, if any."""

    deal: Deal
    all_rules: list[Rules]
    entry: Entry
    source: str | None

    @property
    def label(self) -> str:
        if self.entry.name:
            return printable(self.entry.name)
        if self.deal.seed is not None:
            return f"Seed {self.deal.seed}"
        return f"{printable(self.source)}, line {self.entry.line}" if self.source else "The deal"

    def starts(self) -> list[Position]:
        return [Position.start(self.deal, rules) for rules in self.all_rules]

    def named(self, fields: dict[str, object]) -> dict[str, object]:
        return fields if self.entry.name is None else {"name": self.entry.name} | fields

    def fields(self, rules: Rules | None) -> dict[str, object]:
        """How every record about a deal begins."""
        known = {"name": self.entry.name, "seed": self.deal.seed, "deal": str(self.deal), "rules": rules and str(rules)}
        return {key: value for key, value in known.items() if value is not None}


def add_deals(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("deals")
    group.add_argument("files", nargs="*", metavar="FILE", help="a file of deals or seeds, or - for standard input")
    group.add_argument("--seed", action="append", default=[], metavar="N", help="a PySolFC game number")
    group.add_argument("--seeds", action="append", default=[], metavar="A-B", help="seeds from A to B, both included")
    group.add_argument(
        "--deal", action="append", default=[], metavar="TEXT", help="52 cards: the pyramid, then the stock"
    )
    add_rules(parser)


def _seed_ranges(arguments: Namespace) -> list[range]:
    single = [range(seed, seed + 1) for seed in map(read_seed, arguments.seed)]
    return single + list(map(read_seeds, arguments.seeds))


def known_total(arguments: Namespace) -> int | None:
    return (
        None
        if arguments.files
        else sum(each.stop - each.start for each in _seed_ranges(arguments)) + len(arguments.deal)
    )


def _is_a_seed(text: str) -> bool:
    try:
        read_seed(text)
    except InputError:
        return False
    return True


def _entries(arguments: Namespace, console: Console) -> Iterator[tuple[Entry, str | None]]:
    ranges = _seed_ranges(arguments)
    with located("--deal"):
        typed = [read_deal(text) for text in arguments.deal]
    if not (ranges or typed or arguments.files):
        raise InputError(
            "no deal was given: use --seed 99, --seeds 1-1000, --deal TEXT, a file, or - for standard input"
        )
    yield from ((Entry(0, Deal.from_seed(seed)), None) for seed in chain(*ranges))
    yield from ((entry, None) for entry in typed)
    for path in arguments.files:
        try:
            if not os.path.exists(path) and _is_a_seed(path):
                raise InputError(f"there is no file {path}: for a seed, write --seed {path}")
            with reading(path) as file:
                yield from ((entry, source_name(path)) for entry in read_deals(file))
        except InputError as error:
            console.fail(Status.BAD_INPUT, error)


def jobs_of(arguments: Namespace, console: Console) -> Iterator[Job]:
    """A bad entry is reported, and the rest go on."""
    usual_rules = chosen_rules(arguments)
    for entry, source in _entries(arguments, console):
        if entry.note:
            console.note(entry.note)
        if entry.deal is None:
            console.fail(Status.BAD_INPUT, f"{source}: {entry.error}")
        else:
            yield Job(entry.deal, chosen_rules(arguments, entry.rules) if entry.rules else usual_rules, entry, source)


def with_count(items: Iterator[_Item]) -> tuple[Iterator[_Item], bool]:
    """The same items, and whether there is more than one."""
    first = list(islice(items, 2))
    return chain(first, items), len(first) > 1


def add_moves(parser: ArgumentParser, meaning: str) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--moves", metavar="TEXT", help=f'{meaning}, such as "draw x2 4h+9s Kd recycle"')
    group.add_argument("--moves-file", metavar="FILE", help="the same from a file, or - for standard input")


def with_moves(jobs: Iterator[Job], arguments: Namespace) -> Iterator[Job]:
    """Moves on the command line replace any that an entry has."""
    text = arguments.moves
    if arguments.moves_file is not None:
        text = ""
        with reading(arguments.moves_file) as file:
            for number, line in numbered_lines(file):
                text += f"{line}\n"
                check_entry_size(1, number, text)
    if text is None:
        return jobs
    Position.start(Deal.from_seed(1), Rules()).follow(
        text
    )  # so that a misspelling is reported once, not for every deal
    return (job._replace(entry=replace(job.entry, moves=text)) for job in jobs)
