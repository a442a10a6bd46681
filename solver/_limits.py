"""The time and memory that a search may use."""

import math
import sys
import time
from contextvars import ContextVar
from typing import Any, Literal, TypedDict

from solver._errors import InputError, LimitError, real_number
from solver._text.output import quoted

DEFAULT_MEMORY_LIMIT_MB = 2048
# In one challenge.
MOST_BOARDS = 1000
LimitName = Literal["time", "memory", "nodes"]
# Threads other than the main one never see Ctrl-C, so their searches watch this byte.
CANCELLED: ContextVar[bytearray] = ContextVar("cancelled")
_NEVER_CANCELLED = bytearray(1)


class Report(TypedDict):
    """What every compiled search says of itself."""

    limit: LimitName | None
    nodes: int


def _amount(value: object, name: str) -> float:
    number = real_number(value)
    if number is None or not number >= 0:
        raise InputError(f"{name} must be a number that is not negative, not {quoted(value)}")
    return number if number < sys.maxsize else math.inf


class Limits:
    """What cext/common/budget.pxd reads. Each search gets the whole time, unless the clock has been `started`."""

    # For each search. Unlike the time, it ends one at the same point on every machine.
    nodes = 2**62

    def __init__(self, time_limit: float | None, memory_limit_mb: float | None) -> None:
        self.time_limit = math.inf if time_limit is None else _amount(time_limit, "the time limit")
        megabytes = DEFAULT_MEMORY_LIMIT_MB if memory_limit_mb is None else _amount(memory_limit_mb, "the memory limit")
        self.memory_bytes = megabytes * 2**20
        self._deadline: float | None = None

    @property
    def seconds(self) -> float:
        return self.time_limit if self._deadline is None else self._deadline - time.monotonic()

    def started(self) -> "Limits":
        """The same limits for several searches that share the time from now on."""
        if self.time_limit == math.inf:
            return self
        return self._with(_deadline=time.monotonic() + self.seconds)

    def share(self, part: float) -> "Limits":
        """For work that may have only a part of the time that is left."""
        return self._with(_deadline=time.monotonic() + part * self.seconds) if self.time_limit < math.inf else self

    def afresh(self) -> "Limits":
        """As they were given, for a later search."""
        return Limits(self.time_limit, self.memory_bytes / 2**20)

    def within(self, nodes: int | None) -> "Limits":
        return self if nodes is None else self._with(nodes=nodes)

    def _with(self, **changes: float) -> "Limits":
        changed = object.__new__(Limits)
        vars(changed).update(vars(self), **changes)
        return changed

    @property
    def cancelled(self) -> bytearray:
        return CANCELLED.get(_NEVER_CANCELLED)

    def check_time(self) -> None:
        """For a long loop in Python."""
        if self.seconds <= 0:
            raise LimitError("the time limit ended the work", limit="time")

    def as_arguments(self) -> dict[str, Any]:
        """What is left of the limits, for a public function."""
        if self.time_limit == math.inf and self.memory_bytes == DEFAULT_MEMORY_LIMIT_MB * 2**20:
            return {}
        return {"time_limit": max(self.seconds, 0), "memory_limit_mb": self.memory_bytes / 2**20}


NO_LIMITS_GIVEN = Limits(None, None)
