"""What a reader tells the user beside its result."""

from collections.abc import Callable

# Is called with each note.
Notes = Callable[[str], object]


def unheard(note: str) -> None:
    """For a caller who asked for no notes."""
