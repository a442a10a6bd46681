"""The one reader of whole numbers as people and spreadsheets write them: seeds, counts and targets."""

import re

from solver._errors import ParseError
from solver._text.output import quoted

MOST_DIGITS = 100
_PLAIN = re.compile(r"(?P<digits>[0-9]++)(?:[.,]0++)?")
_IN_THOUSANDS = re.compile(
    r"(?P<digits>[0-9]{1,3}(?P<mark>[\s,._'])[0-9]{3}(?:(?P=mark)[0-9]{3})*+)(?:(?!(?P=mark))[.,]0++)?"
)


def is_written_as_whole(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text) or _IN_THOUSANDS.fullmatch(text))


def refuse_two_readings(text: str, decimal_mark: str = ".") -> None:
    """Three zeros after the decimal mark may be decimals, or may be thousands."""
    units, _, zeros = text.partition(decimal_mark)
    if zeros == "000" and re.fullmatch("[1-9][0-9]{0,2}", units):
        raise ParseError(f"{quoted(text)} has two readings, {units} and {units}{zeros}: write one of those")


def read_whole(text: str) -> int:
    """Reads "1200", "1,200", "1 200" or "1200.0". It raises ParseError for a text with no reading, or with two."""
    refuse_two_readings(text)
    found = _IN_THOUSANDS.fullmatch(text) or _PLAIN.fullmatch(text)
    if not found:
        raise ParseError("it is no whole number")
    digits = re.sub("[^0-9]", "", found["digits"]).lstrip("0")
    if len(digits) > MOST_DIGITS:
        raise ParseError("it has too many digits")
    return int(digits or 0)
