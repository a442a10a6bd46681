"""The JSON values in a stream of lines, each with the line where it begins."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from solver._errors import ParseError
from solver._text.input import LONGEST_JSON, Lines, check_line_length, opened, split_comment
from solver._text.output import quoted

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
# Any deeper, and the decoder could overflow the stack of a small thread.
_DEEPEST = 30
_AFTER_A_MEMBER = re.compile(r"\s*([,\]])\s*")


class Value(NamedTuple):
    """What could not be read has a ParseError as its `data`. An array has the line of each of its members."""

    line: int
    data: Any
    member_lines: list[int] | None = None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(record := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ParseError(f"the key {quoted(key)} comes twice")
    return record


def _constant(name: str) -> float | None:
    """Programs write NaN for a value that is missing."""
    return None if name == "NaN" else float(name)


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_constant)


def _check_depth(text: str) -> None:
    if text.count("[") + text.count("{") > _DEEPEST:
        brackets = re.findall(r"[][{}]", _STRING.sub("", text))
        if max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0) > _DEEPEST:
            raise ParseError("this JSON is nested too deeply")


def decoded(text: str) -> Any:
    """It raises ValueError for a text that is not one JSON value."""
    _check_depth(text)
    return _DECODER.decode(text)


def json_in_file(path: str) -> Any:
    with opened(path) as file:
        return json_in(file.read(LONGEST_JSON))


def json_in(data: bytes) -> Any:
    """The one value of a file that we wrote, or None if it is not JSON."""
    try:
        return decoded(data.decode(json.detect_encoding(data)))
    except ValueError:
        return None


def _array(line: int, text: str) -> Value:
    """Member by member, since the decoder does not say where each lies."""
    _check_depth(text)
    members, lines, last = [], [line], 0
    after = re.match(r"\s*+(\[)\s*+(?!\])", text)
    while after and after[1] != "]":
        lines.append(lines[-1] + text.count("\n", last, after.end()))
        member, end = _DECODER.raw_decode(text, last := after.end())
        members.append(member)
        after = _AFTER_A_MEMBER.match(text, end)
    is_whole = after and after.end() == len(text)
    return Value(line, members, lines[1:]) if is_whole else Value(line, decoded(text), [])


def _value(line: int, text: str) -> Value:
    try:
        return _array(line, text) if text.lstrip().startswith("[") else Value(line, decoded(text))
    except json.JSONDecodeError as error:
        place = (
            f"column {error.colno}" if error.lineno == 1 else f"line {line + error.lineno - 1}, column {error.colno}"
        )
        return Value(line, ParseError(f"this JSON is malformed at {place}: {error.msg}"))
    except ParseError as error:
        return Value(line, error)
    except ValueError:
        return Value(line, ParseError("this JSON has too long a number"))


def json_values(lines: Lines) -> Iterator[Value | None]:
    """A value may be on one line or spread over many. None is a pause."""
    parts: list[str] = []
    start = depth = size = 0
    for line in lines:
        if line is None:
            yield None
            continue
        number, text = line
        if len(parts) == 1 and text.startswith('{"') and not parts[0].rstrip().endswith(("[", "},", ":")):
            yield _value(start, parts.pop())  # a record of JSON Lines that was cut short
        if not parts:
            if not text.startswith("{") and not split_comment(text)[0]:
                continue
            start, depth, size = number, 0, 0
            # Most values are whole on their line, and counting its brackets would take as long as reading it.
            if text.endswith("}") and not isinstance((value := _value(start, text)).data, ParseError):
                yield value
                continue
        parts.append(text)
        check_line_length(start, size := size + len(text) + 1, is_json=True)
        bare = _STRING.sub("", text)
        depth += bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")
        if depth <= 0:
            yield _value(start, "\n".join(parts))
            parts = []
    if parts:
        yield _value(start, "\n".join(parts))


def begins_json(text: str) -> bool:
    """For the first lines of a file. Cards may also stand in square brackets, a row or a deal to a line."""
    if not text.startswith("[") or re.match(r"\[\s*\{", text):
        return text.startswith(("{", "["))
    try:
        decoded(text)
    except json.JSONDecodeError as error:
        return error.pos >= len(text.rstrip())
    except ValueError:
        return True
    return True
