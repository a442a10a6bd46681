"""What the parser of every kind of file gives, and the options that they all go by."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver._errors import ParseError
from solver._text.input import Line
from solver._text.output import quoted


class Options(NamedTuple):
    """What the user says of a file. `read_deals` explains each."""

    stock_top_last: bool = False
    diagonals: bool = False
    numbers: str | None = None
    keep: frozenset[str] = frozenset()
    layouts: tuple[str, ...] = ()


@dataclass(slots=True)
class Record:
    """One entry, with the text of each of its `fields`.

    One from JSON or a sheet has all its keys as they were `given`, and a `noun` for them. One from a file of tables has
    its `lines`. The entries of a pack share a line, so each says which `member` it is.
    """

    line: int
    fields: dict[str, str]
    given: Mapping[str, Any] | None = None
    lines: list[Line] | None = None
    member: str = ""
    noun: str = "key"


@dataclass
class Refused:
    line: int
    cause: object
    member: str = ""

    @property
    def error(self) -> ParseError:
        return ParseError(f"line {self.line}: {self.cause}" + (f" ({self.member})" if self.member else ""))


class Title(NamedTuple):
    """A line that is skipped."""

    line: int
    text: str

    def __str__(self) -> str:
        return f"line {self.line}: skipped the title {quoted(self.text)}"


# None is a pause in the input.
Items = Iterator[Record | Refused | Title | None]
