"""The errors that the package raises."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from solver._text.output import quoted


class SolverError(Exception):
    """The base of every error that this package raises."""


class InputError(SolverError, ValueError):
    """A value that cannot be used: an unknown preset, a seed out of range, an impossible position."""


class ParseError(InputError):
    """Text that is malformed, or that has more than one reading."""


class IllegalMoveError(SolverError, ValueError):
    """A move that the rules do not allow in this position."""


class LimitError(SolverError):
    """A limit ended a function whose return value could not have said so. `partial` is what it had found, if any.

    `limit` is "time" or "memory", or None for a bound of another kind.
    """

    def __init__(self, message: str, partial: Any = None, limit: str | None = None) -> None:
        super().__init__(message)
        self.partial = partial
        self.limit = limit


class NotInstalledError(SolverError, ImportError):
    """The compiled core or an optional package is missing. The message says how to get it."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Puts the place before the message of any error in the user's input."""
    try:
        yield
    except (InputError, IllegalMoveError) as error:
        raise type(error)(f"{place}: {error}") from None


def whole_number(value: object, name: str, least: int, most: int | None = None) -> int:
    """`value`, if it is an integer within bounds."""
    number = real_number(value)
    if isinstance(number, int) and number >= least and (most is None or number <= most):
        return number
    bounds = f"of at least {least}" if most is None else f"from {least} to {most}"
    raise InputError(f"{name} must be a whole number {bounds}, not {quoted(value)}")


def real_number(value: object) -> float | None:
    """A plain int or float for any kind of number, such as NumPy's or a Fraction. None for anything else."""
    if type(value) is float or type(value) is int:
        return value
    if isinstance(value, bool | str | bytes):
        return None
    for conversion in ("__index__", "__float__"):
        with suppress(AttributeError, TypeError, ValueError, OverflowError):
            number: float = getattr(value, conversion)()
            return number
    return None
