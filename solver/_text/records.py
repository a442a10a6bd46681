"""What the JSON and CSV records of both games have in common."""

import re
from itertools import accumulate
from typing import Any

from solver._errors import ParseError
from solver._text.wording import quoted

FORMAT_VERSION = 1
STRING = re.compile(r""" "(?:[^"\\]++|\\.)*+"? | '(?:[^'\\]++|\\.)*+'? """, re.VERBOSE)
_DEPTHS = dict.fromkeys("[{(", 1) | dict.fromkeys("]})", -1)
_DEEPEST = 30


def versioned(fields: dict[str, Any]) -> dict[str, Any]:
    """The same fields, with the version last."""
    fields.pop("format_version", None)
    fields["format_version"] = FORMAT_VERSION
    return fields


def check_version(version: object) -> None:
    """A record without a version has the first. A spreadsheet may have added ".0"."""
    if version is not None and not re.fullmatch(rf"{FORMAT_VERSION}([.,]0*)?", str(version).strip()):
        raise ParseError(f"this has format version {quoted(version)}, and this release reads {FORMAT_VERSION}")


def check_depth(text: str) -> None:
    """Any deeper, and the JSON decoder could overflow the stack of a small thread."""
    brackets = re.findall(r"[][{}()]", STRING.sub("", text))
    if max(accumulate(map(_DEPTHS.__getitem__, brackets)), default=0) > _DEEPEST:
        raise ParseError("this JSON is nested too deeply")
