"""What every record that we write has in common: a version, and names that stay text in a spreadsheet."""

import re
from typing import Any

from solver._errors import ParseError
from solver._text.output import quoted

FORMAT_VERSION = 1


def versioned(fields: dict[str, Any]) -> dict[str, Any]:
    """The same fields, with the version last."""
    fields.pop("format_version", None)
    fields["format_version"] = FORMAT_VERSION
    return fields


def check_version(version: object) -> None:
    """A record without a version has the first. A spreadsheet may have added ".0"."""
    if version is not None and not re.fullmatch(rf"{FORMAT_VERSION}([.,]0*)?", str(version).strip()):
        raise ParseError(f"this has format version {quoted(version)}, and this release reads {FORMAT_VERSION}")


# A spreadsheet takes these for a formula, a number, a date or a truth value.
_NOT_TEXT = r"(?i)[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+[ ./-]*+\d[\d ,./-]*+$"
_CONTROL_CODES = "[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u2028-\\u202e\\u2066-\\u2069]"
# A spreadsheet that splits at ";" or at tabs does not see our quotes, so a cell may also begin after one of these.
_NEW_CELL = "(?<=[;\t\n])"
_SIGN = "[-=+@＝＋－＠]"
# What a spreadsheet passes over before the sign of a formula. In a name, that includes a mark of ours.
_IN_A_NAME, _IN_A_VALUE = r"""[\s'"]""", r"""[\s"]"""


def _before_formulas(text: str, blank: str, old: str, new: str) -> str:
    """Replaces `old` with `new` wherever a cell may begin and have a formula."""

    def changed(run: re.Match[str]) -> str:
        return re.sub(f"{_NEW_CELL}{old}", new, run[0]) if run["sign"] else run[0]

    return re.sub(f"[;\t\n]{blank}*+(?P<sign>{_SIGN})?", changed, text)


def guarded(name: str) -> str:
    name = _before_formulas(re.sub(_CONTROL_CODES, " ", name), _IN_A_NAME, "", "'")
    return f"'{name}" if re.match(_NOT_TEXT, name) else name


def without_formulas(cell: str) -> str:
    """For a user's own value, whose dates and amounts stay as they are. A second pass changes nothing."""
    if re.fullmatch(r"-[0-9]+(?:[.,][0-9]+)*(?:[eE][-+]?[0-9]+)?%?", cell):
        return cell
    return _before_formulas(";" + re.sub(_CONTROL_CODES, " ", cell), _IN_A_VALUE, "", "'")[1:]


def with_formulas(cell: str) -> str:
    """Undoes `without_formulas`."""
    return re.sub(f"(?:^|{_NEW_CELL})'(?={_IN_A_VALUE}*+{_SIGN})", "", cell)


def unguarded(cell: str) -> str:
    if "'" not in cell:
        return cell
    name = _before_formulas(cell, _IN_A_NAME, "'", "")
    return next((each for each in (name[1:], name) if guarded(each) == cell), cell)
