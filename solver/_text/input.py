"""Turns a file into numbered lines. It streams, says where a pipe pauses, and refuses what is not text."""

import codecs
import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any

from solver._errors import InputError, ParseError
from solver._text.output import quoted

# A line's number and its text. In a stream of lines, None is a pause: the next may be long in coming.
Line = tuple[int, str]
Lines = Iterator[Line | None]
Source = str | os.PathLike[str] | IO[Any]

LONGEST_LINE = 100_000
MOST_LINES_IN_AN_ENTRY = 1000
# One JSON value may hold a whole pack. This is room for 100,000 deals with each card on an indented line of its own.
LONGEST_JSON = 200_000_000
_BLOCK_SIZE = 1 << 16
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
# Colour codes from a terminal, the mark that DOS puts at the end of a file, and the byte order marks of joined files.
_NOISE = re.compile("\x1b\\[[0-9;]*m|\x1a|^\ufeff+")
_START_OF_JSON = re.compile(r'[\ufeff\s]*[{\["]')
# "#99" and "#ms99" are seeds, and "#m99" may be a slip for one.
_COMMENT = re.compile(r"#(?!\S{0,20}\d|ms \d).*|(?:^|\s)//.*|^\s*```.*", re.IGNORECASE)


@contextmanager
def opened(source: Source) -> Iterator[IO[Any]]:
    """A path is opened, and a file is left as it is."""
    if not isinstance(source, str | os.PathLike):
        yield source
        return
    try:
        with open(source, "rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot read the file {os.fspath(source)}: {error.strerror}") from error


def checked_encoding(name: str | None) -> str | None:
    try:
        b"\n".decode("ascii" if name is None else name, "ignore")
    except (LookupError, TypeError, ValueError):
        raise InputError(f"unknown encoding {quoted(name)}: give one such as cp1252, cp1250 or shift_jis") from None
    return name


def _blocks(file: IO[Any], encoding: str | None) -> Iterator[tuple[str, bool]]:
    """Each block of text as it arrives, and whether it was all that there was to read."""
    read = getattr(file, "read1", file.read)
    block = read(_BLOCK_SIZE)
    decoder = None
    if not isinstance(block, str):
        # Four bytes show the encoding, but a short line must not wait for more.
        while len(block) < 4 and not block.endswith(b"\n") and (more := read(_BLOCK_SIZE)):
            block += more
        decoder = codecs.getincrementaldecoder(encoding or json.detect_encoding(block))()
    decode = io.IncrementalNewlineDecoder(decoder, translate=True).decode
    while block:
        yield decode(block), len(block) < _BLOCK_SIZE
        block = read(_BLOCK_SIZE)
    yield decode(block, True), False


def _cleaned(number: int, text: str) -> str:
    if _BINARY.search(text):
        raise ParseError(f"line {number}: this is binary data, not text (save a spreadsheet as CSV)")
    return _NOISE.sub("", text)


def lines_of(file: IO[Any], encoding: str | None = None) -> Lines:
    """A pause also comes before any error, so that a reader first gives what it holds."""
    # The pieces of a line that has not ended yet.
    number, pieces, size = 0, [""], 0
    try:
        for block, is_all in chain(_blocks(file, encoding), [("\n", False)]):
            first, *others = block.split("\n")
            pieces.append(first)
            if (size := size + len(first)) > LONGEST_LINE:
                check_line_length(number + 1, size, is_json=bool(_START_OF_JSON.match(pieces[0] or pieces[1])))
            if others:
                whole, pieces, size = ["".join(pieces), *others[:-1]], others[-1:], len(others[-1])
                for text in whole:
                    number += 1
                    yield number, text if text.isprintable() else _cleaned(number, text)
                if is_all and not size:
                    yield None
    except UnicodeError as error:
        yield None
        number += error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
        raise ParseError(
            f"line {number + 1}: this is binary data, or is not {encoding or 'UTF-8'}: save it as UTF-8, and a "
            "spreadsheet as CSV; or name its encoding, as in --encoding cp1252 (in Python, encoding=)"
        ) from None
    except ParseError:
        yield None
        raise


def split_comment(text: str) -> tuple[str, str]:
    """The text before any comment, and the comment."""
    if ("#" in text or "//" in text or "```" in text) and (comment := _COMMENT.search(text)):
        return text[: comment.start()].strip(), comment[0].strip()
    return text.strip(), ""


def check_line_length(number: int, length: int, *, is_json: bool = False) -> None:
    if is_json and length > LONGEST_JSON:
        raise ParseError(
            f"line {number}: one JSON value may have at most {LONGEST_JSON:,} characters; "
            "split the pack, or write it as JSON Lines"
        )
    if not is_json and length > LONGEST_LINE:
        raise ParseError(f"line {number}: a line may have at most {LONGEST_LINE:,} characters")


def check_entry_size(start: int, lines: int, characters: int = 0) -> None:
    """For an entry that began on the line `start`, and is still going on."""
    if lines > MOST_LINES_IN_AN_ENTRY or characters > LONGEST_LINE:
        raise ParseError(
            f"line {start}: an entry begins here and does not end within "
            f"{MOST_LINES_IN_AN_ENTRY:,} lines and {LONGEST_LINE:,} characters"
        )
