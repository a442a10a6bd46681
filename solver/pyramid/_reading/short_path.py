"""Reads plainly written deals and seeds at once, and hands every other line to the full reader.

A line may change how the one before or after it is read, as "Seed 5" or "Recycles left: 0" does. So a plain line takes
the short path only among other plain lines, blank ones aside.
"""

from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Any

from solver._cards import DECK
from solver._errors import ParseError
from solver._seeds import LAST_SEED, shuffled
from solver._text.input import lines_and_pauses
from solver.pyramid._game.deck import from_plain_text
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.found import Found, Order, Skipped

if TYPE_CHECKING:
    from solver.pyramid._reading.stream import Reader

# A shorter number may be a rank, or a card of a numbered deck.
_FEWEST_DIGITS, _MOST_DIGITS = 3, len(str(LAST_SEED))
# The rows of a deal with one character a rank can look like this many plain seeds, and no more.
_MOST_PLAIN_ROWS = len(DECK) // _FEWEST_DIGITS
# A line's number, the codes of its cards, its seed if it is one, and the rules of any `Rules:` line above it.
Plain = tuple[int, bytes, int | None, Rules | None]


def _plain(number: int, text: str, seeds_allowed: bool, rules: Rules | None) -> Plain | None:
    if len(text) <= _MOST_DIGITS:
        is_seed = seeds_allowed and len(text) >= _FEWEST_DIGITS and text.isascii() and text.isdecimal()
        return (number, shuffled(int(text)), int(text), rules) if is_seed else None
    codes = from_plain_text(text)
    return (number, codes, None, rules) if codes else None


def _new_reader(order: Order) -> "Reader":
    from solver.pyramid._reading.stream import Reader  # slow to import, and a plain file never needs it

    return Reader(order)


def read_items(file: IO[Any], order: Order, seeds_allowed: bool) -> Iterator[Plain | Found | Skipped | None]:
    """None comes where the input pauses. It raises ParseError only for input that is binary or past a limit."""
    # `reader` is None on the short path, and `resting` then keeps what it knew.
    reader: Reader | None = None
    resting: Reader | None = None
    # On the short path: the last plain line, which waits for the next, and whether a pause has had it answered.
    waiting, waiting_text, is_answered = None, "", False
    plain_lines, usual_order, rules = 0, order.is_usual, None

    def is_in_a_sheet() -> bool:
        return bool(reader and reader.sheet)

    try:
        for line in lines_and_pauses(file, is_in_a_sheet):
            if line is None:
                yield from reader.pause() if reader else [waiting] if waiting and not is_answered else []
                is_answered = True
                yield None
                continue
            number, text = line
            plain = _plain(number, text, seeds_allowed, rules) if usual_order else None
            if reader and plain and plain_lines >= _MOST_PLAIN_ROWS and reader.may_be_passed_by:
                yield from reader.finish()
                if reader.may_be_passed_by:
                    rules = reader.rules
                    resting, reader = reader, None
                    plain = (*plain[:3], rules)
            if plain and not reader:
                if waiting and not is_answered:
                    yield waiting
                waiting, waiting_text, is_answered = plain, text, False
            elif text or reader:
                reader = reader or resting or _new_reader(order)
                if waiting:
                    if plain_lines > 1:
                        reader.was_passed_by()
                    yield from reader.feed(waiting[0], waiting_text)
                    # The reader must know that this answer is out, without giving it again.
                    waiting, _ = None, list(reader.pause() if is_answered else ())
                yield from reader.feed(number, text)
            plain_lines = plain_lines + 1 if plain else 0 if text else plain_lines
    except ParseError:
        yield from reader.finish() if reader else [waiting] if waiting and not is_answered else []
        raise
    yield from reader.finish() if reader else [waiting] if waiting and not is_answered else []
