"""The one reader of deals. Each module builds on those before it:

rows, deck, blocks, seed_lines, fields, tables, free_text, reader.
"""

import io
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from solver._errors import ParseError, quoted
from solver._text.lines import numbered_lines
from solver.pyramid._reading.found import Found
from solver.pyramid._reading.reader import Reader


def read_entries(file: IO[Any]) -> Iterator[Found]:
    """Raises ParseError only where the whole input is unusable: it is empty, binary or past a limit."""
    reader = Reader()
    empty = True
    try:
        for line, text in numbered_lines(file):
            for found in reader.feed(line, text):
                empty = False
                yield found
    except ParseError:
        yield from reader.finish()
        raise
    for found in reader.finish():
        empty = False
        yield found
    if empty:
        raise ParseError("there is no deal and no seed: the input is empty, or has only titles and comments")


def read_one_deal(text: str | bytes) -> Found:
    if not isinstance(text, str | bytes):
        raise ParseError(f"expected the text of a deal, not {quoted(text)}")
    file = io.StringIO(text, newline="") if isinstance(text, str) else io.BytesIO(text)
    entries = list(islice(read_entries(file), 2))
    for found in entries:
        if found.fault:
            raise ParseError(found.fault)
    for found in entries:
        if found.seed_only:
            raise ParseError(f"line {found.line}: {found.seed} is a seed, not cards: use Deal.from_seed or --seed")
    if len(entries) > 1:
        raise ParseError(f"line {entries[1].line}: a second deal begins here, and only one was expected")
    return entries[0]
