"""The words among cards that say what they are: the names of the piles, their order, and the state of the game."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solver.pyramid._game.rules import UNLIMITED

PILES = ("pyramid", "stock", "waste", "gone")
_RECYCLES = "(?:re-?cycles?|re-?deals?|resets?)"
_LEFT = "(?:left|remaining|remain)"
_COUNT = "[0-9]{1,30}|unlimited|infinite|∞|no limit|none|no"
_TOP = "top(?:most)?(?: card)?"
_PATTERNS = {
    "recycles": rf"{_RECYCLES}[ _]{_LEFT}[ :=,]*(?P<a>{_COUNT})|(?P<b>{_COUNT}) {_RECYCLES}(?: {_LEFT})?(?![ ]?[:=])",
    "used": rf"{_RECYCLES}[ _](?:used|made|done)[ :=,]*(?P<c>[0-9]{{1,9}})",
    "doubtful": rf"{_RECYCLES}[ :=,]+(?P<d>{_COUNT})",
    "passes": rf"passes(?:[ _]{_LEFT})?[ :=,]*(?:{_COUNT})$"
    r"|pass(?: ?[:=] ?[0-9]{1,9}|[ :=]+[0-9]{1,9} of [0-9]{1,9})$",
    "cards_left": r"cards[ _]left[ :=,]*(?P<e>[0-9]{1,9})",
    "top_first": rf"(?:from )?{_TOP} (?:to bottom|down)|{_TOP}(?: is)?(?: at| on)?(?: the)? (?:first|left|start)"
    r"|bottom(?: card)? last|(?:first|left(?:most)?)(?: card)? (?:is|on)(?: the| on)? top|from(?: the)? top|next first",
    "top_last": rf"(?:from )?bottom (?:to top|up)|{_TOP}(?: is)?(?: at| on)?(?: the)? (?:last|right|end)"
    r"|bottom(?: card)? first|(?:last|right(?:most)?)(?: card)? (?:is|on)(?: the| on)? top|from(?: the)? bottom",
    "as_drawn": r"(?:in )?(?:draw order|(?:the )?order (?:turned|drawn))|oldest first",
    "top": _TOP,
    "size": r"(?P<f>[0-9]{1,2}) cards?(?= ?[),:])|(?<=[a-z] \()(?P<g>[0-9]{1,2})(?=\):)",
    "empty": "empty|none|nothing",
    "stock": r"stock(?: ?pile| cards)?|talon|draw ?pile|deck",
    "waste": r"(?:waste|discards?)(?:[ _-]?(?:pile|heap)| cards)?",
    "gone": r"(?:gone|removed|foundations?)(?: cards)?",
    "pyramid": "pyramid|tableau",
}
_MARK = re.compile(
    r"(?<!\w)(?:" + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()) + r")(?!\w)", re.I
)
# After a pile's name, such as "(face down)".
_REMARK = re.compile(r" *\((?=[0-9a-z, ]{0,40}[a-z]{4})[0-9a-z, ]{4,60}\)", re.IGNORECASE)
_COUNTS = {"none": 0, "no": 0}


class Mark(NamedTuple):
    """`kind` is a key of the patterns above, "rules", or "remark" for words that are not understood."""

    kind: str
    value: int | str | None = None


def _mark_of(found: re.Match[str]) -> Mark:
    number = next((found[name].lower() for name in "abcdefg" if found[name]), None)
    value = number and (int(number) if number.isdecimal() else _COUNTS.get(number, UNLIMITED))
    return Mark(found.lastgroup or "", value)


def split_at_marks(text: str) -> Iterator[str | Mark]:
    start = 0
    while found := _MARK.search(text, start):
        mark = _mark_of(found)
        yield text[start : found.start()]
        yield mark
        start = found.end()
        if mark.kind in PILES and (remark := _REMARK.match(text, start)):
            parts = list(split_at_marks(remark[0]))
            yield from (part for part in parts if isinstance(part, Mark) and part.kind not in PILES)
            if any(re.search(r"\w", part) if isinstance(part, str) else part.kind in PILES for part in parts):
                yield Mark("remark", remark[0].strip())
            start = remark.end()
    yield text[start:]


def without_marks(text: str, filler: str = " ") -> str:
    return "".join(part if isinstance(part, str) else filler for part in split_at_marks(text))
