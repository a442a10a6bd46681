"""Finds JSON objects in text, as people and other programs write them."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from solver._errors import ParseError
from solver._text.input import LONGEST_JSON
from solver._text.output import quoted

STRING = re.compile(r""" "(?:[^"\\]++|\\.)*+"? | '(?:[^'\\]++|\\.)*+'? """, re.VERBOSE)
_DEPTHS = dict.fromkeys("[{(", 1) | dict.fromkeys("]})", -1)
_DEEPEST = 30
REPEATED = " (repeated)"


def check_depth(text: str) -> None:
    """Any deeper, and the JSON decoder could overflow the stack of a small thread."""
    if sum(map(text.count, "[{(")) <= _DEEPEST:
        return
    brackets = re.findall(r"[][{}()]", STRING.sub("", text))
    if max(accumulate(map(_DEPTHS.__getitem__, brackets)), default=0) > _DEEPEST:
        raise ParseError("this JSON is nested too deeply")


_KEY = r"""\s*(?:"[^"]*"|'[^']*')\s*:"""
_OPENING = re.compile(rf"[\s\[,]*\{{(?:{_KEY}|\s*$)")
_BETWEEN_OBJECTS = " \t\n[],"
_NEXT_OBJECT = re.compile(r"[^ \t\n\[\],]")
# How a line ends when the next begins a member of an array, or a key's value.
_BEFORE_A_MEMBER = re.compile(r"(?:[\[:]|\}\s*,|^\s*,)$")
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null", "(": "[", ")": "]"}
_PYTHON_TOKEN = re.compile(STRING.pattern + r"| \b(?:True|False|None)\b | [()] | ,(?=\s*[\])}])", re.VERBOSE)
# The line where a record begins, and the record or what is wrong with it.
Record = tuple[int, dict[str, Any] | ParseError]


def keeping_repeats(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    """The last value of a key counts. An earlier one gets a key that no reader knows, and so is reported."""
    if len(record := dict(pairs)) == len(pairs):
        return record
    last = {key: place for place, (key, _) in enumerate(pairs)}
    return {key if last[key] == place else key + REPEATED: value for place, (key, value) in enumerate(pairs)}


_DECODER = json.JSONDecoder(object_pairs_hook=keeping_repeats)


def _as_json(token: re.Match[str]) -> str:
    if token[0][0] not in "'\"":
        return _PYTHON_WORDS.get(token[0], "")
    with warnings.catch_warnings(action="ignore"):
        return json.dumps(ast.literal_eval(token[0]))


def _objects_in(text: str) -> Iterator[object]:
    """Python's way to write a dict will do too."""
    check_depth(text)
    end, first_error = 0, None
    while start := _NEXT_OBJECT.search(text, end):
        try:
            value, end = _DECODER.raw_decode(text, start.start())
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
        self._lines: list[str] = []
        # The end of the last line that was not blank.
        self._last = ""
        self._start = self._depth = self._size = 0

    @property
    def is_open(self) -> bool:
        return bool(self._lines)

    def takes(self, line: str) -> bool:
        has_only_a_brace = self._size < 100 and "".join(self._lines).strip(_BETWEEN_OBJECTS) == "{"
        if has_only_a_brace and line.strip() and not re.match(_KEY, line):
            self._lines = []  # it only stands around pasted cards
        return bool(self._lines or _OPENING.match(line))

    def feed(self, number: int, line: str) -> Iterator[Record]:
        """It raises ParseError only for a value that is past the limit."""
        if line.startswith('{"') and self._lines and not _BEFORE_A_MEMBER.search(self._last):
            yield from self.finish()  # a record of JSON Lines that was cut short
        if not self._lines:
            self._start, self._depth, self._size = number, 0, 0
        self._size += len(line) + 1
        if self._size > LONGEST_JSON:
            self._lines = []
            raise ParseError(
                f"line {self._start}: one JSON value may have at most {LONGEST_JSON:,} characters; "
                "split the pack, or write it as JSON Lines"
            )
        self._lines.append(line)
        self._last = line.rstrip()[-9:] or self._last
        if "{" in line or "}" in line:
            bare = STRING.sub("", line)
            self._depth += bare.count("{") - bare.count("}")
        if self._depth <= 0:
            yield from self.finish()

    def finish(self) -> Iterator[Record]:
        text, self._lines = "\n".join(self._lines), []
        try:
            for value in _objects_in(text):
                if not isinstance(value, dict):
                    raise ParseError(f"expected a JSON object, not {quoted(value)}")
                yield self._start, value
        except ParseError as error:
            never_closed = "an entry begins here and does not end, so " if self._depth > 0 else ""
            yield self._start, ParseError(f"{never_closed}{error}")
