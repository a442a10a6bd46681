"""The options that several commands have: limits, workers, output formats and files."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from solver._errors import InputError, located
from solver._limits import DEFAULT_MEMORY_LIMIT_MB, Limits
from solver._text.input import opened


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


def write_file(path: str, text: str) -> None:
    try:
        with open(path, "w", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"cannot write the file {path}: {error.strerror}") from error
