"""Reads files of positions: JSON, JSON Lines, or holdings."""

import os
from collections.abc import Iterator
from typing import IO, Any

from solver._errors import InputError, ParseError
from solver._text.input import check_line_length, numbered_lines, opened
from solver._text.json_objects import JsonObjects, Record
from solver._text.records import check_version
from solver.goldmine._game.position import Position
from solver.goldmine._reading.holdings import two_holdings, without_comments


def _entries(file: IO[Any]) -> Iterator[Record | tuple[int, str]]:
    objects = JsonObjects()
    # A line with one holding, whose partner should be on the next.
    first: tuple[int, str] | None = None
    for number, line in numbered_lines(file):
        is_json = objects.takes(line)
        check_line_length(number, "" if is_json else line)
        has_both = not is_json and two_holdings(line) is not None
        if first and (is_json or has_both):
            yield first
            first = None
        if is_json:
            yield from objects.feed(number, line)
        elif has_both:
            yield number, line
        elif without_comments(line).strip(" \t[],"):
            if first:
                yield first[0], f"{first[1]}\n{line}"
            first = None if first else (number, line)
    yield from objects.finish()
    if first:
        yield first


def _position(entry: dict[str, Any] | ParseError | str) -> Position:
    if isinstance(entry, ParseError):
        raise entry
    if isinstance(entry, str):
        return Position.parse(entry)
    check_version(entry.get("format_version"))
    return Position.from_dict(entry.get("position", entry))


def read_positions(source: str | os.PathLike[str] | IO[Any]) -> Iterator[Position | InputError]:
    """Stream the positions of a file, given by its path or already open. A bad entry is yielded as its error."""
    if isinstance(source, str | os.PathLike):
        with opened(source) as file:
            yield from read_positions(file)
        return
    empty = True
    for line, entry in _entries(source):
        empty = False
        try:
            yield _position(entry)
        except InputError as error:
            yield InputError(f"line {line}: {error}")
    if empty:
        raise ParseError("there is no position: the input is empty, or has only comments")
