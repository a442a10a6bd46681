"""Files of Goldmine positions."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import IO, Any

from solver._errors import InputError, ParseError
from solver._text.input import Line, Lines, Source, checked_encoding, lines_of, opened, split_comment
from solver._text.json_text import json_values
from solver._text.spelling import words_of
from solver._text.stored import check_version
from solver.goldmine._game import (
    checked,
)
from solver.goldmine._holdings import two_holdings
from solver.goldmine._notation import read_dict
from solver.goldmine._position import Position


def _holdings(lines: Lines) -> Iterator[Line]:
    """Each position is two holdings: on one line, or on a line each."""
    first: Line | None = None
    for number, typed in filter(None, lines):
        if not words_of(text := split_comment(typed)[0]):
            continue
        if first and not two_holdings(text):
            yield first[0], f"{first[1]}\n{text}"
            first = None
            continue
        if first:
            yield first
        first = None if two_holdings(text) else (number, text)
        if not first:
            yield number, text
    if first:
        yield first


def _records(lines: Lines) -> Iterator[tuple[int, object]]:
    for line, data, member_lines in filter(None, json_values(lines)):
        yield from zip(member_lines, data, strict=True) if member_lines else [(line, data)]


def _position(entry: object) -> Position:
    if isinstance(entry, ParseError):
        raise entry
    if isinstance(entry, str):
        return Position.parse(entry)
    if isinstance(entry, dict) and "position" in entry:
        check_version(entry.get("format_version"))
        entry = entry["position"]
    return Position(checked(read_dict(entry)))


def positions_and_records(
    file: IO[Any], encoding: str | None
) -> Iterator[tuple[Position | InputError, Mapping[str, Any]]]:
    """Each entry, with its fields if it is JSON. The first line says whether the file is JSON or holdings."""
    lines = lines_of(file, checked_encoding(encoding))
    first = next((line for line in lines if line and split_comment(line[1])[0]), None)
    if first is None:
        raise ParseError("there is no position: the input is empty, or has only comments")
    is_json = re.match(r'\s*(\{|\[\s*($|[{"]))', first[1])
    for line, entry in (_records if is_json else _holdings)(chain([first], lines)):
        try:
            yield _position(entry), entry if isinstance(entry, dict) else {}
        except InputError as error:
            yield InputError(f"line {line}: {error}"), {}


def read_positions(source: Source, *, encoding: str | None = None) -> Iterator[Position | InputError]:
    """Stream the positions of a file, given by its path or already open. A bad entry is yielded as its error.

    `encoding` is for a file that is neither UTF-8 nor UTF-16.
    """
    with opened(source) as file:
        yield from (found for found, _ in positions_and_records(file, encoding))
