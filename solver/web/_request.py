"""One request: its options, each of the type that it must have, and its limits."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from solver._errors import InputError
from solver._limits import Limits
from solver._text.output import Notes, quoted

MOST_SECONDS, MOST_MEGABYTES = 30, 512
_Value = TypeVar("_Value")
_KINDS = {bool: "true or false", int: "a whole number", str: "a text", list: "a list", dict: "an object"}


class Request:
    """Each key is taken out as it is read, so that `finish` can refuse those that nothing used."""

    def __init__(self, fields: Mapping[str, Any], notes: Notes) -> None:
        if not isinstance(fields, Mapping) or not all(isinstance(key, str) for key in fields):
            raise InputError(f"a request is one JSON object, not {quoted(fields)}")
        self.notes = notes
        self._fields = {key.replace("-", "_"): value for key, value in fields.items()}
        if len(self._fields) < len(fields):
            raise InputError("a key comes twice, once with - and once with _")
        self.time_limit = self.anything("time_limit")
        asked = Limits(self.time_limit, self.anything("memory_limit_mb"))
        megabytes = min(asked.memory_bytes / 2**20, MOST_MEGABYTES)
        # All the searches of a request share its time.
        self.limits = Limits(min(asked.time_limit, MOST_SECONDS), megabytes).started()

    def has(self, key: str) -> bool:
        return self._fields.get(key) is not None

    def anything(self, key: str) -> Any:
        return self._fields.pop(key, None)

    def optional(self, key: str, kind: type[_Value]) -> _Value | None:
        value = self.anything(key)
        if value is not None and type(value) is not kind:
            raise InputError(f"{key} must be {_KINDS[kind]}, not {quoted(value)}")
        return value

    def required(self, key: str, kind: type[_Value]) -> _Value:
        if (value := self.optional(key, kind)) is None:
            raise InputError(f"the request needs {key}, as {_KINDS[kind]}")
        return value

    def switch(self, key: str) -> bool:
        return bool(self.optional(key, bool))

    def text(self, key: str) -> str | None:
        """As a flag would have it. A number serves too."""
        value = self._fields.get(key)
        return str(self.anything(key)) if type(value) is int else self.optional(key, str)

    def record(self, is_wanted: Callable[[str], bool]) -> dict[str, Any]:
        return {key: self._fields.pop(key) for key in list(self._fields) if is_wanted(key)}

    def finish(self) -> None:
        if self._fields:
            raise InputError(f"this question has no key {quoted(next(iter(self._fields)))}")


def as_json(record: Mapping[str, Any]) -> str:
    try:
        return json.dumps(record)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"a request may hold only what JSON can: {error}") from None
