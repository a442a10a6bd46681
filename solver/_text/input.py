"""Turns a file into numbered lines. It streams, says where a pipe pauses, and refuses what cannot be text."""

import codecs
import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from solver._errors import InputError, ParseError

LONGEST_LINE = 100_000
MOST_LINES_IN_AN_ENTRY = 1000
# One JSON value may hold a whole pack. This is room for 100,000 deals with each card on an indented line of its own.
LONGEST_JSON = 200_000_000
_BLOCK_SIZE = 1 << 16
# Neither pattern is compiled here, which would slow the start of every command.
_BINARY = "[\x00-\x08\x0e-\x19\x1c-\x1f]"
# Colour codes from a terminal, the mark that DOS puts at the end of a file, and byte order marks.
_NOISE = "\x1b\\[[0-9;]*m|\x1a|^\ufeff+"
_AS_WINDOWS_1252 = "solver-windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS_1252, _as_windows_1252)


def _encoding_of(start: bytes) -> str:
    """By the byte order mark. UTF-16 without one shows itself too: in ASCII text, every other byte is zero."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if start.startswith("\ufeff".encode(encoding)):
            return encoding
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if 4 * max(even, odd) > len(start) and 4 * min(even, odd) < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


class _Arrivals(io.BufferedIOBase):
    """The bytes of a file. It seems to end wherever a line is all that has arrived, so that no reader waits there."""

    def __init__(self, file: IO[Any]) -> None:
        self._read = getattr(file, "read1", file.read)
        self.has_ended = False
        self._next: bytes | None = self._block()
        # Four bytes show the encoding, but Enter alone must not wait for more.
        while len(self._next) < 4 and not self._next.endswith(b"\n") and not self.has_ended:
            self._next += self._block()
        self.encoding = _encoding_of(self._next)

    def _block(self) -> bytes:
        block: bytes | str = b"" if self.has_ended else self._read(_BLOCK_SIZE)
        self.has_ended = not block
        return block.encode(errors="surrogatepass") if isinstance(block, str) else block

    def readable(self) -> bool:
        return True

    def read1(self, _: int = -1) -> bytes:
        block = self._block() if self._next is None else self._next
        pauses = len(block) < _BLOCK_SIZE and block.endswith("\n".encode(self.encoding))
        self._next = b"" if pauses else None
        return block


def _unchecked_lines(file: IO[Any]) -> Iterator[str]:
    """Each line with its line end, and "" where the input pauses. A line that is too long comes in pieces."""
    arrivals = _Arrivals(file)
    errors = _AS_WINDOWS_1252 if arrivals.encoding == "utf-8" else "replace"
    read_line = io.TextIOWrapper(arrivals, arrivals.encoding, errors).readline  # type: ignore[type-var]
    while (line := read_line(LONGEST_LINE + 1)) or not arrivals.has_ended:
        if len(line) > LONGEST_LINE and not line.endswith("\n") and _may_be_json(line):
            line += read_line(LONGEST_JSON)
        yield line


def _may_be_json(line: str) -> bool:
    return line.lstrip("\ufeff \t").startswith(("{", "[", '"'))


def lines_and_pauses(file: IO[Any], is_in_a_sheet: Callable[[], bool] = bool) -> Iterator[tuple[int, str] | None]:
    """Each line with its number, and None wherever the next line may be long in coming.

    Notes end their lines with U+2028 and the like. In JSON or a spreadsheet, those are part of a value.
    """
    number = 0
    for line in _unchecked_lines(file):
        text = line.removesuffix("\n")
        if not line:
            yield None
        elif (len(text) <= LONGEST_LINE and text.isprintable()) or len(text) > LONGEST_JSON:
            # What is past every limit need not be cleaned: its reader refuses it.
            yield (number := number + 1), text
        else:
            for part in [text] if is_in_a_sheet() or _may_be_json(text) else re.split("[\f\u2028\u2029]", text):
                number += 1
                if re.search(_BINARY, part):
                    raise ParseError(f"line {number}: this is binary data, not text (save a spreadsheet as CSV)")
                if not _may_be_json(part):
                    check_line_length(number, part)
                yield number, re.sub(_NOISE, "", part)


def numbered_lines(file: IO[Any]) -> Iterator[tuple[int, str]]:
    return filter(None, lines_and_pauses(file))


def typed_lines(file: IO[Any]) -> Iterator[str]:
    """For a dialogue, which no stray key may end."""
    return (line.removesuffix("\n").lstrip("\ufeff") for line in _unchecked_lines(file) if line)


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    try:
        with open(path, "rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot read the file {os.fspath(path)}: {error.strerror}") from error


def check_line_length(number: int, text: str) -> None:
    """For a line that is not JSON."""
    if len(text) > LONGEST_LINE:
        raise ParseError(f"line {number}: a line may have at most {LONGEST_LINE:,} characters")


def check_entry_size(start: int, lines: int, characters: int = 0) -> None:
    """For an entry that began on the line `start`, and is still going on."""
    if lines > MOST_LINES_IN_AN_ENTRY or characters > LONGEST_LINE:
        raise ParseError(
            f"line {start}: an entry begins here and does not end within "
            f"{MOST_LINES_IN_AN_ENTRY:,} lines and {LONGEST_LINE:,} characters"
        )
