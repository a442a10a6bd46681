"""The shared flags, checked: the deals and their rules, the player, the limits and the form of the answer."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import IO, Any, Literal, NamedTuple

from solver import pyramid
from solver._cli.console import Console
from solver._errors import InputError, ParseError, located, whole_number
from solver._limits import Limits
from solver._parallel import worker_count
from solver._text.input import check_entry_size, checked_encoding, lines_of, opened
from solver._text.json_text import json_in_file
from solver._text.output import quoted
from solver.pyramid import Rules, read_seed, read_seeds
from solver.pyramid._middle.inputs import RulesChoice, layout_named, level_or_winnable

Form = Literal["words", "json", "csv"]
_NUMBER = r"\s*([0-9]{0,9}\.?[0-9]{1,20}(?:e-[0-9]{1,3})?%?)\s*"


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


def _text_in(path: str, encoding: str | None) -> str:
    text = ""
    with reading(path) as file:
        for number, line in filter(None, lines_of(file, encoding)):
            text += f"{line}\n"
            check_entry_size(1, number, len(text))
    return text


def range_of(flag: str, text: str) -> tuple[float, float]:
    if not (found := re.fullmatch(f"{_NUMBER}(?:[-\u2013]{_NUMBER})?", text)):
        raise InputError(f"{flag} takes a number or a range such as A-B, not {quoted(text)}")
    ends = [found[1], found[2] or found[1]]
    if "%" in text and "%" not in ends[0] and float(ends[0]) >= 1:
        ends[0] += "%"  # in "20-30%" the sign is for both
    first, last = (int(end) if end.isdecimal() else float(end[:-1]) / 100 if "%" in end else float(end) for end in ends)
    return first, last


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
        orders = {name: getattr(self, name) for name in ("stock_top_last", "diagonals", "numbers")}
        return orders | {"layout": self.rules.layouts}

    @property
    def known_total(self) -> int | None:
        return (
            None if self.files else len(self.seeds + self.typed) + sum(each.stop - each.start for each in self.ranges)
        )


class Request(Namespace):
    """Each flag under its own name. `check` adds what the shared ones mean, and checks them before any work."""

    source: Source
    form: Form
    limits: Limits
    workers: int
    player: "str | pyramid.Audience | None"

    def check(self, console: Console) -> None:
        flags = vars(self)
        self.form = "json" if flags.get("json") else "csv" if flags.get("csv") else "words"
        self.limits = Limits(flags.get("time_limit"), flags.get("memory_limit_mb"))
        self.workers = worker_count(flags.get("workers"))
        self.encoding: str | None = checked_encoding(self.encoding)
        if "samples" in flags:
            whole_number(self.samples, "--samples", 1)
        if flags.get("expect") is not None:
            flags["expect"] = level_or_winnable(self.expect)
        self.player = None if flags.get("player") is None else _player_named(flags["player"])
        if "layout" in flags:
            self.source = self._source(self._rules(console), console)

    def _rules(self, console: Console) -> RulesChoice:
        given = {option.name: getattr(self, option.name) for option in fields(Rules)}
        if self.layout_file is not None:
            if self.layout is not None:
                raise InputError("give --layout or --layout-file, not both")
            text = _text_in(self.layout_file, self.encoding)
            with located(source_name(self.layout_file)):
                given["layout"] = layout_named(text).name
        words = {name: {True: "yes", False: "no"}.get(value, value) for name, value in given.items()}
        changes = tuple(f"{name}={word.strip(' ')}" for name, word in words.items() if word is not None)
        choice = RulesChoice(tuple(map(Rules.named, self.rules)), changes)
        if self.player is None or isinstance(self.player, str):
            return choice
        # An audience has its own rules, and its warnings are told each time.
        for warning in self.player.warnings:
            console.note(f"about the audience: {warning}")
        choice = choice._replace(usual=(self.player.rules,))
        for rules in choice.chosen():
            _checked_player(self.player, rules)
        return choice

    def _source(self, rules: RulesChoice, console: Console) -> Source:
        flags = vars(self)
        kept = (name.strip() for names in flags.get("keep", ()) for name in names.split(","))
        source = Source(
            rules,
            files=tuple(flags.get("files", ())),
            seeds=tuple(read_seed(text, notes=console.note) for text in flags.get("seed", ())),
            ranges=tuple(read_seeds(text, notes=console.note) for text in flags.get("seeds", ())),
            typed=tuple(flags.get("deal", ())),
            moves=_text_in(self.moves_file, self.encoding) if flags.get("moves_file") else flags.get("moves"),
            keep=tuple(dict.fromkeys(filter(None, kept))),
            **{name: flags[name] for name in ("stock_top_last", "diagonals", "numbers", "encoding")},
        )
        if (source.stock_top_last or source.diagonals) and (source.seeds or source.ranges):
            console.note("--stock-top-last and --diagonals are about typed cards, and do not change a seed's deal")
        return source

    def use_columns(self) -> None:
        """For an answer that has more in it than words could hold."""
        self.form = "json" if self.form == "json" else "csv"


def audience_in(path: str) -> "pyramid.Audience":
    fields = json_in_file(path)
    with located(path):
        return pyramid.Audience.from_dict(fields)


def _player_named(text: str) -> "str | pyramid.Audience":
    try:
        return _checked_player(text)
    except InputError as error:
        if not os.path.exists(text):
            raise ParseError(f"--player: {error}; and there is no such file") from None
    return audience_in(text)


def _checked_player(player: "str | pyramid.Audience", rules: Rules | None = None) -> "str | pyramid.Audience":
    from solver.pyramid._middle.orders import checked_player  # most runs have no player, and start 25 ms sooner

    return checked_player(player, rules)
