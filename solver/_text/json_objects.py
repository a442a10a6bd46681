"""Finds the JSON objects among lines of text."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from typing import Any

from solver._errors import ParseError
from solver._text.lines import check_entry_size
from solver._text.wording import quoted

_KEY = r"""\s*(?:"[^"]*"|'[^']*')\s*:"""
_OPENING = re.compile(rf"[\s\[,]*\{{(?:{_KEY}|\s*$)")
_STRING = re.compile(r""" "(?:[^"\\]|\\.)*"? | '(?:[^'\\]|\\.)*'? """, re.VERBOSE)
_BETWEEN_OBJECTS = " \t\n[],"
# The line where a record begins, and the record or what is wrong with it.
Record = tuple[int, dict[str, Any] | ParseError]


def _first_object(text: str) -> tuple[object, str]:
    """The value that begins a text, and the rest. Python's way to write a dict will do too."""
    try:
        value, end = json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(text.rstrip(_BETWEEN_OBJECTS)), ""
        except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            place = f"column {error.colno}" + f" of its line {error.lineno}" * (error.lineno > 1)
            raise ParseError(f"this JSON is malformed at {place}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise ParseError("this JSON has too long a number or is nested too deeply") from None
    return value, text[end:]


class JsonObjects:
    """Collects objects from lines: one to a line, spread over several, or in an array."""

    def __init__(self) -> None:
        self._start, self._text, self._depth = 0, "", 0

    def takes(self, line: str) -> bool:
        if self._text.strip(_BETWEEN_OBJECTS) == "{" and line.strip() and not re.match(_KEY, line):
            self._text = ""  # only a bracket around pasted cards
        return bool(self._text or _OPENING.match(line))

    def feed(self, number: int, line: str) -> Iterator[Record]:
        if line.startswith('{"') and "\n" not in self._text.strip():
            yield from self.finish()  # a record of JSON Lines that was cut short
        if not self._text:
            self._start, self._depth = number, 0
        self._text += line + "\n"
        check_entry_size(self._start, number, self._text[:-1])
        bare = _STRING.sub("", line)
        self._depth += bare.count("{") - bare.count("}")
        if self._depth <= 0:
            yield from self.finish()

    def finish(self) -> Iterator[Record]:
        text, self._text = self._text, ""
        try:
            while text := text.lstrip(_BETWEEN_OBJECTS):
                value, text = _first_object(text)
                if not isinstance(value, dict):
                    raise ParseError(f"expected a JSON object, not {quoted(value)}")
                yield self._start, {str(key): item for key, item in value.items()}
        except ParseError as error:
            yield self._start, error
