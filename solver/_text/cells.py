"""Keeps a puzzle's name as text in a spreadsheet, and gets the name back."""

import re

# No pattern is compiled here, which would slow the start of every command.
# A spreadsheet takes these for a formula, a number, a date or a truth value.
_NOT_TEXT = r"(?i)[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+[ ./-]*+\d[\d ,./-]*+$"
_CONTROL_CODES = "[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u202a-\\u202e\\u2066-\\u2069]"
# Where cells are split at ";" or at tabs, a formula could also begin after one of those.
_INNER_FORMULA = r"""(?=[\s'"]*+[-=+@])"""


def guarded(name: str) -> str:
    name = re.sub(f"(?<=[;\t]){_INNER_FORMULA}", "'", re.sub(_CONTROL_CODES, " ", name))
    return f"'{name}" if re.match(_NOT_TEXT, name) else name


def unguarded(cell: str) -> str:
    name = re.sub(f"(?<=[;\t])'{_INNER_FORMULA}", "", cell)
    return next((each for each in (name[1:], name) if guarded(each) == cell), cell)
