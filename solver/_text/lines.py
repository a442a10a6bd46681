"""Turns a file, in whatever encoding, into lines. It streams, and refuses what cannot be text."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import starmap
from typing import IO, Any

from solver._errors import InputError, ParseError

LONGEST_LINE = 100_000
MOST_LINES_IN_AN_ENTRY = 1000
_BLOCK_SIZE = 1 << 16
_PLAIN = bytes(range(0x20, 0x7F)) + b"\t\n"
_LINE_END = re.compile("\r\n?|[\n\f\u2028\u2029]")
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
# Colour codes from a terminal, and the mark that DOS puts at the end of a file.
_NOISE = re.compile("\x1b\\[[0-9;]*m|\x1a")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("solver-windows-1252", _as_windows_1252)


def _decoder_for(start: bytes) -> codecs.IncrementalDecoder:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif 4 * max(even := start[0::2].count(0), odd := start[1::2].count(0)) > len(start) and 4 * min(even, odd) < max(
        even, odd
    ):
        # UTF-16 without a mark: most characters are ASCII, so every other byte is zero.
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    else:
        return codecs.getincrementaldecoder("utf-8")("solver-windows-1252")
    return codecs.getincrementaldecoder(encoding)("replace")


def _blocks_of(file: IO[Any]) -> Iterator[tuple[str, bool]]:
    """Each block, and whether it is all that has arrived."""
    # read1 returns what has arrived, so that a pipe is answered as it is written.
    read = getattr(file, "read1", file.read)
    decoder = None
    while block := read(_BLOCK_SIZE):
        if isinstance(block, str):
            yield block, len(block) < _BLOCK_SIZE
            continue
        if decoder is None:
            # One byte cannot show an encoding, but Enter alone must not wait for more.
            block += read(_BLOCK_SIZE) if len(block) < 2 and block != b"\n" else b""
            decoder = _decoder_for(block)
        yield decoder.decode(block), len(block) < _BLOCK_SIZE
    if decoder:
        yield decoder.decode(b"", final=True), False


def _split(blocks: Iterable[tuple[str, bool]]) -> Iterator[tuple[list[str], bool, bool]]:
    """The lines of each block, whether they are surely plain, and whether the input pauses after them.

    It ends early with the start of a line that is too long.
    """
    rest = ""
    after_return = False
    for block, is_all in blocks:
        if not block:
            continue
        text = rest + (block.removeprefix("\n") if after_return else block)
        text = text if "\r\r" in text else text.replace("\r\n", "\n")
        is_plain = len(text) <= LONGEST_LINE and text.isascii() and not text.encode().translate(None, _PLAIN)
        *lines, rest = text.split("\n") if is_plain else _LINE_END.split(text)
        after_return = block.endswith("\r")
        yield lines, is_plain, is_all and not rest
        if len(rest) > LONGEST_LINE:
            break
    if rest:
        yield [rest], False, False


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    try:
        with open(path, "rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot read the file {os.fspath(path)}: {error.strerror}") from error


def _checked(number: int, line: str) -> tuple[int, str]:
    if _BINARY.search(line):
        raise ParseError(f"line {number}: this is binary data, not text (save a spreadsheet as CSV)")
    if len(line) > LONGEST_LINE:
        raise ParseError(f"line {number}: a line may have at most {LONGEST_LINE:,} characters")
    return number, _NOISE.sub("", line).lstrip("\ufeff")


def lines_and_pauses(file: IO[Any]) -> Iterator[tuple[int, str] | None]:
    """Each line with its number, and None wherever the next line may be long in coming."""
    number = 0
    for lines, are_plain, pauses in _split(_blocks_of(file)):
        numbered = enumerate(lines, number + 1)
        yield from numbered if are_plain else starmap(_checked, numbered)
        number += len(lines)
        if pauses:
            yield None


def numbered_lines(file: IO[Any]) -> Iterator[tuple[int, str]]:
    return filter(None, lines_and_pauses(file))


def typed_lines(file: IO[Any]) -> Iterator[str]:
    """For a dialogue, which no stray key may end."""
    return (line.lstrip("\ufeff") for lines, _, _ in _split(_blocks_of(file)) for line in lines)


def check_entry_size(start: int, line: int, text: str = "") -> None:
    """For an entry that began on the line `start`, and is still going on."""
    if line - start >= MOST_LINES_IN_AN_ENTRY or len(text) > LONGEST_LINE:
        raise ParseError(
            f"line {start}: an entry begins here and does not end within "
            f"{MOST_LINES_IN_AN_ENTRY:,} lines and {LONGEST_LINE:,} characters"
        )
