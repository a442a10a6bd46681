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
_INNER_FORMULA = r"""(?=[\s'"]*+[-=+@＝＋－＠])"""
_OWN_FORMULA = r"""(?=[\s"]*+[-=+@＝＋－＠])"""


def guarded(name: str) -> str:
    name = re.sub(f"{_NEW_CELL}{_INNER_FORMULA}", "'", re.sub(_CONTROL_CODES, " ", name))
    return f"'{name}" if re.match(_NOT_TEXT, name) else name


def without_formulas(cell: str) -> str:
    """For a user's own value, whose dates and amounts stay as they are. A second pass changes nothing."""
    if re.fullmatch(r"-[0-9]+(?:[.,][0-9]+)*(?:[eE][-+]?[0-9]+)?%?", cell):
        return cell
    return re.sub(f"(?:^|{_NEW_CELL}){_OWN_FORMULA}", "'", re.sub(_CONTROL_CODES, " ", cell))


def with_formulas(cell: str) -> str:
    """Undoes `without_formulas`."""
    return re.sub(f"(?:^|{_NEW_CELL})'{_OWN_FORMULA}", "", cell)


def unguarded(cell: str) -> str:
    if "'" not in cell:
        return cell
    name = re.sub(f"{_NEW_CELL}'{_INNER_FORMULA}", "", cell)
    return next((each for each in (name[1:], name) if guarded(each) == cell), cell)
