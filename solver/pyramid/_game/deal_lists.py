"""What the bulk functions take: seeds and deals one after another, or for `tabulate` a buffer of ranks."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, cast

from solver._cards import DECK
from solver._errors import InputError, real_number
from solver.pyramid._game.deck import is_a_deck_of_numbers, is_a_deck_of_ranks

_FOR_RANKS = "only tabulate takes rows of ranks, as bytes or as a NumPy array of uint8"


def buffer_of_bytes(deals: Any) -> memoryview | None:
    """`deals` as unsigned bytes, if that is what they are. ctypes puts a byte order before the format."""
    with suppress(TypeError, ValueError):
        if (buffer := memoryview(deals)).format.lstrip("@=<>!") == "B":
            return buffer
    return None


def _unless_a_deck(items: Iterator[Any]) -> Iterator[Any]:
    """As in a text, numbers that make up a deck have two readings. Only those that could be cards are read ahead."""
    first: list[Any] = []
    try:
        for item in items:
            first.append(item)
            if real_number(item) not in range(len(DECK) + 1) or len(first) == len(DECK):
                break
    except Exception:
        yield from first  # the items before the failure still deserve their answers
        raise
    numbers = [int(real_number(item) or 0) for item in first if real_number(item) in range(len(DECK) + 1)]
    if is_a_deck_of_ranks(numbers) or (is_a_deck_of_numbers(numbers) and numbers != sorted(numbers)):
        raise InputError(
            "the first 52 numbers have two readings, 52 seeds and the cards of one deal: "
            f"for seeds, give Deal.from_seed of each; {_FOR_RANKS}"
        )
    yield from first


def items_of(deals: Iterable[Any]) -> Iterator[Any]:
    """The seeds or deals. Bytes would yield ranks, and a DataFrame its columns' numbers, as if they were seeds."""
    buffer = buffer_of_bytes(deals)
    has_rows = getattr(deals, "ndim", 1) != 1 or (buffer is not None and buffer.nbytes % len(DECK) == 0 < buffer.nbytes)
    if not (has_rows or isinstance(deals, str | bytes | bytearray)):
        with suppress(TypeError):
            # NumPy's own integers are slow to take one at a time. Its dates would turn into integers too.
            has_integers = getattr(getattr(deals, "dtype", None), "kind", None) in ("i", "u")
            items = iter(cast(Any, deals).tolist() if has_integers and hasattr(deals, "tolist") else deals)
            return items if isinstance(deals, range) else chain(_unless_a_deck(items), items)
    raise InputError(f"expected seeds or deals, one after another, and not this {type(deals).__name__}; {_FOR_RANKS}")
