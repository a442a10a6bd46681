"""Finds the JSON objects among lines of text."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from typing import Any

from solver._errors import ParseError
from solver._text.lines import check_entry_size
from solver._text.records import STRING, check_depth
from solver._text.wording import quoted

_KEY = r"""\s*(?:"[^"]*"|'[^']*')\s*:"""
_OPENING = re.compile(rf"[\s\[,]*\{{(?:{_KEY}|\s*$)")
_BETWEEN_OBJECTS = " \t\n[],"
_NEXT_OBJECT = re.compile(r"[^ \t\n\[\],]")
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null", "(": "[", ")": "]"}
_PYTHON_TOKEN = re.compile(STRING.pattern + r"| \b(?:True|False|None)\b | [()] | ,(?=\s*[\])}])", re.VERBOSE)
# The line where a record begins, and the record or what is wrong with it.
Record = tuple[int, dict[str, Any] | ParseError]


def _keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The last value of a key counts. An earlier one gets a key that no reader knows, and so is reported."""
    last = {key: place for place, (key, _) in enumerate(pairs)}
    return {key if last[key] == place else f"{key} (repeated)": value for place, (key, value) in enumerate(pairs)}


def _as_json(token: re.Match[str]) -> str:
    if token[0][0] not in "'\"":
        return _PYTHON_WORDS.get(token[0], "")
    with warnings.catch_warnings(action="ignore"):
        return json.dumps(ast.literal_eval(token[0]))


def _objects_in(text: str) -> Iterator[object]:
    """Python's way to write a dict will do too."""
    check_depth(text)
    decoder = json.JSONDecoder(object_pairs_hook=_keeping_repeats)
    end, first_error = 0, None
    while start := _NEXT_OBJECT.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            place = f"column {error.colno}" + f" of its line {error.lineno}" * (error.lineno > 1)
            if first_error:
                raise first_error from None
            first_error = ParseError(f"this JSON is malformed at {place}: {error.msg}")
            try:
                text, end = _PYTHON_TOKEN.sub(_as_json, text[start.start() :]), 0
            except (ValueError, SyntaxError):
                raise first_error from None
        except ValueError:
            raise ParseError("this JSON has too long a number") from None
        else:
            yield value


class JsonObjects:
    """Collects objects from lines: one to a line, spread over several, or in an array."""

    def __init__(self) -> None:
        self._start, self._text, self._depth = 0, "", 0

    @property
    def is_open(self) -> bool:
        return bool(self._text)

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
        bare = STRING.sub("", line)
        self._depth += bare.count("{") - bare.count("}")
        if self._depth <= 0:
            yield from self.finish()

    def finish(self) -> Iterator[Record]:
        text, self._text = self._text, ""
        try:
            for value in _objects_in(text):
                if not isinstance(value, dict):
                    raise ParseError(f"expected a JSON object, not {quoted(value)}")
                yield self._start, value
        except ParseError as error:
            yield self._start, error
