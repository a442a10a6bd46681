"""The flags that several commands have, and the part of a request that each group of them becomes."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace, _ActionsContainer
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import lru_cache
from typing import IO, Any, Literal, NamedTuple

from solver._errors import InputError, ParseError, located
from solver._limits import DEFAULT_MEMORY_LIMIT_MB, Limits
from solver._parallel import worker_count
from solver._text.input import check_entry_size, checked_encoding, lines_of, opened
from solver._text.output import Notes, listed
from solver.pyramid import Level, Rules, Verdict, read_seed, read_seeds

VARIANTS = tuple(Rules.presets().values())[:2]
LEVEL_NAMES = listed([level for level in Level if level is not Level.UNKNOWN], "or")
Form = Literal["words", "json", "csv"]


def add_limits(parser: ArgumentParser, default_time: str = "none", title: str = "limits on each search") -> None:
    group = parser.add_argument_group(title)
    group.add_argument("--time-limit", type=float, metavar="SECONDS", help=f"default: {default_time}")
    group.add_argument("--memory-limit-mb", type=float, metavar="MB", help=f"default: {DEFAULT_MEMORY_LIMIT_MB}")


def limits_of(arguments: Namespace) -> Limits:
    return Limits(arguments.time_limit, arguments.memory_limit_mb)


def default_of(function: Callable[..., object], keyword: str) -> Any:
    """So that a flag's default is the library's."""
    return (function.__kwdefaults__ or {})[keyword]


def add_workers(parser: ArgumentParser, default: int | None) -> None:
    explained = f"threads to search on (default: {default or 'one for each core'})"
    parser.add_argument("--workers", type=int, default=default, metavar="N", help=explained)


def workers_of(arguments: Namespace) -> int:
    return worker_count(arguments.workers)


def add_formats(parser: ArgumentParser, *, csv: bool = False, full: bool = False) -> None:
    parser.set_defaults(csv=False)
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--json", action="store_true", help="print JSON Lines")
    if csv:
        group.add_argument("--csv", action="store_true", help="print CSV")
    if full:
        group.add_argument("--full", action="store_true", help="answer each deal of a list as fully as a single one")


def form_of(arguments: Namespace, *, needs_columns: bool = False) -> Form:
    """`needs_columns` is for an answer that has more in it than words could hold."""
    return "json" if arguments.json else "csv" if arguments.csv or needs_columns else "words"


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
        f"{listed(Rules.presets(), 'or')}{'' if default else '; may repeat'} (default: {default or listed(VARIANTS)})"
    )
    group.add_argument("--rules", action="append", default=[], metavar="NAME", help=presets)
    for option in fields(Rules):
        flag, meaning = f"--{option.name.replace('_', '-')}", option.metadata["meaning"]
        if option.type is bool:
            group.add_argument(flag, action=BooleanOptionalAction, help=meaning)
        else:
            group.add_argument(flag, metavar="N" if isinstance(option.default, int) else None, help=meaning)


class RulesChoice(NamedTuple):
    """The sets of rules that --rules `named`, and the `changes` to each that the other flags make."""

    named: tuple[Rules, ...]
    changes: tuple[str, ...]
    usual: tuple[Rules, ...] = VARIANTS

    def chosen(self, own: Rules | None = None) -> list[Rules]:
        """Without --rules: the rules that a deal's entry names as its `own`, or else the `usual` ones."""
        return list(_changed(self.named or ((own,) if own else self.usual), self.changes))

    def only(self, command: str, own: Rules | None = None) -> Rules:
        rules, *others = self.chosen(own or self.usual[0])
        if others:
            raise InputError(f"{command} takes one set of --rules")
        return rules


@lru_cache
def _changed(presets: tuple[Rules, ...], changes: tuple[str, ...]) -> tuple[Rules, ...]:
    return tuple(dict.fromkeys(preset.with_options(changes) for preset in presets))


def rules_of(arguments: Namespace) -> RulesChoice:
    given = {option.name: getattr(arguments, option.name) for option in fields(Rules)}
    words = {name: {True: "yes", False: "no"}.get(value, value) for name, value in given.items() if value is not None}
    changes = tuple(f"{name}={word.strip()}" for name, word in words.items())
    return RulesChoice(tuple(map(Rules.named, arguments.rules)), changes)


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
    parser: ArgumentParser, meaning: str = "carry these columns or keys of the input into JSON or CSV"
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


def _moves_of(arguments: Namespace) -> str | None:
    if (path := getattr(arguments, "moves_file", None)) is None:
        return getattr(arguments, "moves", None)
    text = ""
    with reading(path) as file:
        for number, line in filter(None, lines_of(file, arguments.encoding)):
            text += f"{line}\n"
            check_entry_size(1, number, len(text))
    return text


class Source(NamedTuple):
    """Where the deals come from, how they are written, the rules to play them under, and any moves to make."""

    rules: RulesChoice
    files: tuple[str, ...] = ()
    seeds: tuple[int | str, ...] = ()
    ranges: tuple[range, ...] = ()
    typed: tuple[str, ...] = ()
    moves: str | None = None
    keep: tuple[str, ...] = ()
    stock_top_last: bool = False
    diagonals: bool = False
    numbers: str | None = None
    encoding: str | None = None

    @property
    def orders(self) -> dict[str, Any]:
        """As the reader takes them."""
        layouts = {rules.layout for rules in self.rules.chosen()}
        return {name: getattr(self, name) for name in ("stock_top_last", "diagonals", "numbers")} | {"layout": layouts}

    @property
    def known_total(self) -> int | None:
        return (
            None if self.files else len(self.seeds + self.typed) + sum(each.stop - each.start for each in self.ranges)
        )


def source_of(arguments: Namespace, notes: Notes | None = None) -> Source:
    """With `notes`, for a command that has all the flags of `add_deals`. Otherwise its deals come from files."""
    kept = (name.strip() for names in getattr(arguments, "keep", ()) for name in names.split(","))
    source = Source(
        rules_of(arguments),
        tuple(getattr(arguments, "files", ())),
        encoding=checked_encoding(arguments.encoding),
        moves=_moves_of(arguments),
        keep=tuple(dict.fromkeys(filter(None, kept))),
        **{name: getattr(arguments, name) for name in ("stock_top_last", "diagonals", "numbers")},
    )
    if notes is None:
        return source
    seeds = tuple(read_seed(text, notes=notes) for text in arguments.seed)
    ranges = tuple(read_seeds(text, notes=notes) for text in arguments.seeds)
    if (source.stock_top_last or source.diagonals) and (seeds or ranges):
        notes("--stock-top-last and --diagonals are about typed cards, and do not change a seed's deal")
    return source._replace(seeds=seeds, ranges=ranges, typed=tuple(arguments.deal))


def level_or_winnable(text: str) -> str:
    if text.strip().lower() == Verdict.WINNABLE:
        return Verdict.WINNABLE.value
    try:
        return Level.parse(text)
    except ParseError as error:
        raise ParseError(f"{error}; or ask for any winnable deal") from None
