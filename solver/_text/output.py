"""Help with the sentences of messages and answers."""

from collections.abc import Callable, Iterable


def quoted(value: object) -> str:
    """The user's value, short and printable enough for a message."""
    try:
        text = repr(value)
    except ValueError:  # an integer with more digits than Python will print
        return "a huge number"
    return text if len(text) <= 44 else f"{text[:40]}..."


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}{'es' if noun.endswith('s') else 's'}"


# Is called with each note.
Notes = Callable[[str], object]


def unheard(note: str) -> None:
    """For a caller who asked for no notes."""
