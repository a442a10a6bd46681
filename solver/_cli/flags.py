"""The flags that several commands have."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace, _ActionsContainer
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from solver._limits import DEFAULT_MEMORY_LIMIT_MB
from solver._text.output import listed
from solver.pyramid import Level, Rules
from solver.pyramid._middle.inputs import VARIANTS

LEVEL_NAMES = listed([level for level in Level if level is not Level.UNKNOWN], "or")


def add_limits(parser: ArgumentParser, default_time: str = "none", title: str = "limits on each search") -> None:
    group = parser.add_argument_group(title)
    group.add_argument("--time-limit", type=float, metavar="SECONDS", help=f"default: {default_time}")
    group.add_argument("--memory-limit-mb", type=float, metavar="MB", help=f"default: {DEFAULT_MEMORY_LIMIT_MB}")


def default_of(function: Callable[..., object], keyword: str) -> Any:
    """So that a flag's default is the library's."""
    return (function.__kwdefaults__ or {})[keyword]


def add_workers(parser: ArgumentParser, default: int | None) -> None:
    explained = f"threads to search on (default: {default or 'one for each core'})"
    parser.add_argument("--workers", type=int, default=default, metavar="N", help=explained)


def add_formats(parser: ArgumentParser, *, csv: bool = False, full: bool = False) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--json", action="store_true", help="print JSON Lines")
    if csv:
        group.add_argument("--csv", action="store_true", help="print CSV")
    if full:
        group.add_argument("--full", action="store_true", help="answer each deal of a list as fully as a single one")


def add_rules(parser: ArgumentParser, default: str | None = None) -> None:
    group = parser.add_argument_group("rules", "The flags after --rules change each preset that is chosen.")
    presets = (
        f"{listed(Rules.presets(), 'or')}{'' if default else '; may repeat'} (default: {default or listed(VARIANTS)})"
    )
    group.add_argument("--rules", action="append", default=[], metavar="NAME", help=presets)
    for option in fields(Rules):
        flag, meaning = f"--{option.name.replace('_', '-')}", option.metadata["meaning"]
        if option.type is bool:
            group.add_argument(flag, action=BooleanOptionalAction, help=meaning)
        else:
            group.add_argument(flag, metavar="N" if isinstance(option.default, int) else None, help=meaning)
    group.add_argument(
        "--layout-file", metavar="FILE", help="the layout from a file, such as a picture with an x for each slot"
    )


def add_deals(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("deals")
    group.add_argument("files", nargs="*", metavar="FILE", help="deals, seeds or tables, or - for standard input")
    group.add_argument("--seed", action="append", default=[], metavar="N", help="a PySolFC game number, or msN")
    group.add_argument("--seeds", action="append", default=[], metavar="A-B", help="seeds from A to B, both included")
    typed = "52 cards, the pyramid and then the stock; or a table"
    group.add_argument("--deal", action="append", default=[], metavar="TEXT", help=typed)
    add_keep(parser)
    add_orders(parser)
    add_rules(parser)


def add_files(parser: ArgumentParser) -> None:
    """For a command that otherwise works on seeds."""
    parser.add_argument("files", nargs="*", metavar="FILE", help="one's own deals, or - for standard input")
    add_keep(parser)
    add_orders(parser)


def add_encoding(parser: _ActionsContainer) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="that of the files, if not UTF-8 or UTF-16, such as cp1252")


def add_orders(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("how the cards are written")
    add_encoding(group)
    group.add_argument("--stock-top-last", action="store_true", help="the stock is listed from its bottom")
    diagonals = "the pyramid is listed down its left edge, and then down each diagonal beside that"
    group.add_argument("--diagonals", action="store_true", help=diagonals)
    numbers = "decks are of 0 to 51 or 1 to 52: the clubs from the ace first, or the four aces first"
    group.add_argument("--numbers", choices=("by-suit", "by-rank"), help=numbers)


def add_keep(
    parser: ArgumentParser, meaning: str = "these columns or keys are your own, and go into each deal's record"
) -> None:
    parser.add_argument("--keep", action="append", default=[], metavar="NAMES", help=f"{meaning}, such as date,id")


def add_hints(parser: ArgumentParser) -> None:
    meaning = 'give advice before every move (the default), or only when "hint" is typed'
    parser.add_argument("--hints", choices=("always", "ask"), help=meaning)


def add_solutions(parser: ArgumentParser) -> None:
    meaning = "add the grade and a shortest win, by card and by place; CSV unless --json is given"
    parser.add_argument("--solutions", action="store_true", help=meaning)


def add_moves(parser: ArgumentParser, meaning: str) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--moves", metavar="TEXT", help=f'{meaning}, such as "draw x2 4h+9s Kd recycle"')
    group.add_argument("--moves-file", metavar="FILE", help="the same from a file, or - for standard input")


def add_player(parser: ArgumentParser, meaning: str) -> None:
    names = "crowd, beginner, regular, counter, planner, or a file from `solver calibrate`"
    parser.add_argument("--player", metavar="NAME", help=f"{meaning}: {names}")


def add_expect(parser: ArgumentParser) -> None:
    levels = f"the level of every deal: {LEVEL_NAMES}; or winnable, for any but the last"
    parser.add_argument("--expect", metavar="LEVEL", help=levels)


def given(request: Namespace, *flags: str) -> list[str]:
    """Those of these flags that the user gave."""
    return [f"--{flag}" for flag in flags if getattr(request, flag.replace("-", "_")) not in (None, False)]
