"""Keeps a puzzle's name as text in a spreadsheet, and gets the name back."""

import re

# A spreadsheet takes these for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*$", re.IGNORECASE
)


def guarded(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(name) else name


def unguarded(cell: str) -> str:
    return cell[1:] if cell == guarded(cell[1:]) else cell
