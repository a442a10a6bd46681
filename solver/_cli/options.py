"""The flags that several commands have: rules, limits, workers, output formats and files."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import lru_cache
from typing import IO, Any

from solver._errors import InputError, ParseError, located
from solver._limits import DEFAULT_MEMORY_LIMIT_MB, Limits
from solver._text.input import opened
from solver._text.output import listed
from solver.pyramid import Level, Rules, Verdict

_VARIANTS = list(Rules.presets())[:2]
LEVEL_NAMES = listed([level for level in Level if level is not Level.UNKNOWN], "or")


def add_limits(parser: ArgumentParser, default_time: str = "none", title: str = "limits on each search") -> None:
    group = parser.add_argument_group(title)
    group.add_argument("--time-limit", type=float, metavar="SECONDS", help=f"default: {default_time}")
    group.add_argument("--memory-limit-mb", type=float, metavar="MB", help=f"default: {DEFAULT_MEMORY_LIMIT_MB}")


def limits_of(arguments: Namespace) -> Limits:
    return Limits(arguments.time_limit, arguments.memory_limit_mb)


def default_of(function: Callable[..., object], keyword: str) -> object:
    """So that a flag's default is the library's."""
    return (function.__kwdefaults__ or {})[keyword]


def add_workers(parser: ArgumentParser, default: int | None) -> None:
    explained = f"threads to search on (default: {default or 'one for each core'})"
    parser.add_argument("--workers", type=int, default=default, metavar="N", help=explained)


def add_formats(parser: ArgumentParser, *, csv: bool = False, full: bool = False) -> None:
    parser.set_defaults(csv=False)
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--json", action="store_true", help="print JSON Lines")
    if csv:
        group.add_argument("--csv", action="store_true", help="print CSV")
    if full:
        group.add_argument("--full", action="store_true", help="answer each deal of a list as fully as a single one")


def source_name(path: str) -> str:
    return "standard input" if path == "-" else path


@contextmanager
def reading(path: str) -> Iterator[IO[bytes]]:
    """A file, or standard input for "-". Errors in its text get its name."""
    if path == "-" and sys.stdin is None:
        raise InputError("standard input is closed")
    if path == "-":
        with located(source_name(path)):
            yield sys.stdin.buffer
    else:
        with opened(path) as file, located(path):
            yield file


def add_rules(parser: ArgumentParser, default: str | None = None) -> None:
    group = parser.add_argument_group("rules", "The flags after --rules change each preset that is chosen.")
    presets = (
        f"{listed(Rules.presets(), 'or')}{'' if default else '; may repeat'} (default: {default or listed(_VARIANTS)})"
    )
    group.add_argument("--rules", action="append", default=[], metavar="NAME", help=presets)
    for option in fields(Rules):
        flag, meaning = f"--{option.name.replace('_', '-')}", option.metadata["meaning"]
        if option.type is bool:
            group.add_argument(flag, action=BooleanOptionalAction, help=meaning)
        else:
            group.add_argument(flag, metavar="N" if isinstance(option.default, int) else None, help=meaning)


def _changed(rules: Rules, arguments: Namespace) -> Rules:
    settings = dict(word.split("=") for word in str(rules).split() if "=" in word)
    for option in fields(Rules):
        if (value := getattr(arguments, option.name)) is not None:
            settings[option.name] = {True: "yes", False: "no"}.get(value) or "_".join(value.split())
    return Rules.named(" ".join([rules.name or "", *map("=".join, settings.items())]))


@lru_cache
def is_standard(rules: Rules) -> bool:
    """Whether the table is the one that a Deal draws itself on."""
    return (rules.layout, rules.wastes, rules.cells) == (Rules.layout, Rules.wastes, Rules.cells)


def chosen_rules(arguments: Namespace, own: Rules | None = None) -> list[Rules]:
    """Without --rules: the rules that a deal's entry names as its `own`, or else both variants."""
    presets = [own] if own and not arguments.rules else map(Rules.named, arguments.rules or _VARIANTS)
    return list(dict.fromkeys(_changed(preset, arguments) for preset in presets))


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
    numbers = "decks are of 0 to 51 or 1 to 52: the clubs from the ace first, or the four aces first"
    group.add_argument("--numbers", choices=("by-suit", "by-rank"), help=numbers)


def orders_of(arguments: Namespace) -> dict[str, Any]:
    return {"stock_top_last": arguments.stock_top_last, "diagonals": arguments.diagonals, "numbers": arguments.numbers}


def add_keep(parser: ArgumentParser) -> None:
    meaning = "carry these columns or keys of the input into JSON or CSV, such as date,id"
    parser.add_argument("--keep", action="append", default=[], metavar="NAMES", help=meaning)


def kept_of(arguments: Namespace) -> list[str]:
    names = (name.strip() for names in getattr(arguments, "keep", ()) for name in names.split(","))
    return list(dict.fromkeys(filter(None, names)))


def add_solutions(parser: ArgumentParser) -> None:
    meaning = "add the grade and a shortest win, by card and by place; CSV unless --json is given"
    parser.add_argument("--solutions", action="store_true", help=meaning)


def add_moves(parser: ArgumentParser, meaning: str) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--moves", metavar="TEXT", help=f'{meaning}, such as "draw x2 4h+9s Kd recycle"')
    group.add_argument("--moves-file", metavar="FILE", help="the same from a file, or - for standard input")


def level_or_winnable(text: str) -> str:
    if text.strip().lower() == Verdict.WINNABLE:
        return Verdict.WINNABLE.value
    try:
        return Level.parse(text)
    except ParseError as error:
        raise ParseError(f"{error}; or ask for any winnable deal") from None
