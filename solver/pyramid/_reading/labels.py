"""The words that say what the cards of a line are, or something about the game: "Stock", "top last", "Recycles: 2"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solver._errors import InputError
from solver.pyramid._game.rules import PRESETS, UNLIMITED, Rules

PILES = ("pyramid", "stock", "waste", "gone")
ORDERS = ("top", "top first", "top last", "as drawn")
# Each of these labels says one thing about the whole game. Some are ways to say the same thing.
FACTS = {
    "rules": "rules",
    "recycles left": "recycles left",
    "recycles": "recycles left",
    "passes": "recycles left",
    "recycles used": "recycles used",
    "cards left": "cards left",
}


class Label(NamedTuple):
    """`kind` is one of PILES, ORDERS or FACTS, or "size" or "face" for what is said of a pile."""

    kind: str
    value: int | str | None = None


_RECYCLES = "(?:re-?cycles?|re-?deals?|resets?)"
_LEFT = "(?:left|remaining|remain)"
_COUNT = "[0-9]{1,30}|unlimited|infinite|∞|no limit|none|no"
_TOP = "top(?:most)?(?: card)?"
_LABELS = {
    "recycles left": rf"{_RECYCLES}[ _]{_LEFT}[ :=,\t]*(?:{_COUNT})|(?:{_COUNT}) {_RECYCLES}(?: {_LEFT})?(?! ?[:=])",
    "recycles used": rf"{_RECYCLES}[ _](?:used|made|done)[ :=,\t]*[0-9]{{1,9}}",
    "recycles": rf"{_RECYCLES}[ :=,\t]+(?:{_COUNT})",
    "passes": rf"passes(?:[ _]{_LEFT})?[ :=,]*(?:{_COUNT})$|pass(?: ?[:=] ?[0-9]+|[ :=]+[0-9]+ of [0-9]+)$",
    "cards left": r"cards[ _]left[ :=,\t]*[0-9]{1,9}",
    "top first": rf"(?:from )?{_TOP} (?:to bottom|down)|{_TOP}(?: is)?(?: at| on)?(?: the)? (?:first|left|start)"
    r"|bottom(?: card)? last|(?:first|left(?:most)?)(?: card)? (?:is|on)(?: the| on)? top|from(?: the)? top|next first",
    "top last": rf"(?:from )?bottom (?:to top|up)|{_TOP}(?: is)?(?: at| on)?(?: the)? (?:last|right|end)"
    r"|bottom(?: card)? first|(?:last|right(?:most)?)(?: card)? (?:is|on)(?: the| on)? top|from(?: the)? bottom",
    "as drawn": r"(?:in )?(?:draw order|(?:the )?order (?:turned|drawn))|oldest first|as drawn",
    "top": _TOP,
    "size": r"[0-9]{1,2} cards?(?= ?[),:])|(?<=[a-z] \()[0-9]{1,2}(?=\):)|empty|none|nothing",
    "face": "face[ -]?(?:down|up)",
    "stock": r"(?:the |my )?(?:stock(?: ?pile| cards)?|talon|draw ?pile|deck)",
    "waste": r"(?:the |my )?(?:waste|discards?)(?:[ _-]?(?:pile|heap)| cards)?",
    "gone": r"(?:gone|removed|foundations?)(?: cards)?",
    "pyramid": "pyramid|tableau",
}
LABEL = re.compile(r"(?<!\w)(?=[0-9a-z∞])(?:" + "|".join(f"({each})" for each in _LABELS.values()) + r")(?!\w)", re.I)
RULES_LINE = re.compile(rf"\W*(?:rules|preset|variant)\W*?[:=,;\t](.*?)(?=$|\b(?:{_RECYCLES}|cards left)\b)", re.I)
# A line that begins so is about a table, whatever else it holds.
_BEGINS_AS_A_LABEL = re.compile(
    rf"\W*(?:(?:waste|discard|gone|stock|talon|{_RECYCLES}|cards left|passes)(?: \w+)? ?(?:[,(][^:=]*)?[:=]|rules.*=)",
    re.I,
)
# A title that is nearly one of these is a label with a slip in it.
_USUAL_LABELS = [
    *(f"rules: {preset}" for preset in PRESETS),
    *(f"{noun} {verb}: 0" for noun in ("recycles", "redeals") for verb in ("left", "used")),
    *(f"{pile}{order}: empty" for pile in ("stock", "waste") for order in ("", ", top first", ", top last")),
    *("recycles left: unlimited", "0 recycles left", "recycles: 0", "redeals: 0", "cards left: 00. recycles left: 0."),
    *("top first", "top last"),
]
_LIKENESS_OF_A_SLIP = 0.8


def label_of(found: re.Match[str]) -> Label:
    kind = list(_LABELS)[(found.lastindex or 0) - 1]
    if kind == "face":
        return Label(kind, found[0])
    if kind not in FACTS and kind != "size":
        return Label(kind)
    number = re.search("[0-9]{1,30}", found[0])
    is_unlimited = re.search("unlimited|infinite|∞|no limit", found[0], re.IGNORECASE)
    return Label(kind, int(number[0]) if number else UNLIMITED if is_unlimited else 0)


def split_at_labels(text: str) -> Iterator[str | Label]:
    start = 0
    for found in LABEL.finditer(text):
        yield from (text[start : found.start()], label_of(found))
        start = found.end()
    yield text[start:]


def without_labels(text: str, filler: str = " ") -> str:
    return LABEL.sub(filler, text)


def is_a_slip_of_a_label(text: str) -> bool:
    from difflib import get_close_matches  # slow to import, and most files have no titles

    _, colon, value = text.rpartition(":")
    with suppress(InputError):
        if colon and (value.strip(" .").lower() in ("empty", UNLIMITED) or Rules.named(value)):
            return True
    shape = re.sub("[0-9]", "0", text.lower())
    is_close = len(text) < 50 and get_close_matches(shape, _USUAL_LABELS, 1, _LIKENESS_OF_A_SLIP)
    return bool(is_close or _BEGINS_AS_A_LABEL.match(text) or re.search(r"(?i) (?:left|used|first|last) ?:", text))
