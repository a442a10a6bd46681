"""Files of many deals."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from solver._errors import ParseError
from solver._text.lines import opened
from solver.pyramid._game.deal import Deal, seeded
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.found import Found


@dataclass(frozen=True)
class Entry:
    """One entry of a list, which begins at `line`. It has a `deal`, or else an `error`.

    `name`, `level`, `rules` and `moves` (as text) are None unless the list gives them. `note` is something to tell
    the user, such as that suits were filled in.
    """

    line: int
    deal: Deal | None
    error: ParseError | None = None
    name: str | None = None
    level: Level | None = None
    rules: Rules | None = None
    moves: str | None = None
    note: str | None = None


def entry_from(found: Found) -> Entry:
    if found.fault:
        return Entry(found.line, None, ParseError(found.fault), found.name)
    note = "only ranks were given, so suits were filled in; they do not affect play" if found.suits_filled_in else None
    return Entry(
        found.line, seeded(found.cards, found.seed), None, found.name, found.level, found.rules, found.moves, note
    )


def read_deals(source: str | os.PathLike[str] | IO[Any]) -> Iterator[Entry]:
    """Stream the deals and seeds of a file, given by its path or already open. For a string, use `io.StringIO`.

    A bad entry is yielded with its `error`, and reading goes on. ParseError is raised only for input that is empty,
    binary or past a size limit.
    """
    from solver.pyramid._reading.reader import read_entries  # slow to import, and a seed does not need it

    if not isinstance(source, str | os.PathLike):
        yield from map(entry_from, read_entries(source))
        return
    with opened(source) as file:
        yield from read_deals(file)


def read_deal(text: str | bytes) -> Entry:
    """The one deal in a text, with its name and any note. Unlike `read_deals`, it raises ParseError for a bad one."""
    from solver.pyramid._reading.reader import read_one_deal

    return entry_from(read_one_deal(text))


def read_start(text: str | bytes) -> Deal:
    deal = read_deal(text).deal
    assert deal is not None
    return deal
