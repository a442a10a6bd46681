"""A list: an entry to a line, such as "99", "Monday: 99", "1. 99" or "99 hard", or with a deal in place of the seed."""

import re

from solver._cards import DECK
from solver._errors import InputError, ParseError
from solver._text.input import Lines, split_comment
from solver._text.output import quoted
from solver.pyramid._game.level import KNOWN_LEVELS
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.lines import (
    DATE,
    count_places,
    is_own_word,
    is_title,
    own_word_fault,
    place_words,
)
from solver.pyramid._reading.record import Items, Options, Record, Refused, Title
from solver.pyramid._reading.seeds import is_written_as_seed, read_seed

MARKED_SEED = re.compile(r"(?:seed *+[:=]?|(?:game|deal) *+:?(?= *+#)) *+(?=#|ms|\d)", re.IGNORECASE)
# A list's own numbering or bullets, or a word that marks a seed.
_OPENING = re.compile(rf"(?:\d{{1,9}}[.)]|[-*•])\s++(?:{MARKED_SEED.pattern})?|{MARKED_SEED.pattern}", re.IGNORECASE)
_RULES = re.compile(r"(?:rules|preset|variant) *[:=,;\t](.*)", re.IGNORECASE)
_PADDING = " \t,;|\"'[]()"
_LEVELS = frozenset({*map(str, KNOWN_LEVELS), "winnable"})
_MOMENT = re.compile(rf"(?<!\d)(?:{DATE.pattern})(?:[ T]\d\d?:\d\d(?::\d\d)?)?")
_LEVEL = "|".join(sorted(_LEVELS))
_PART_OF_AN_ENTRY = re.compile(
    rf"""^\W*+(?:ms\ ?)?\d      # a seed first
    | :\ *+[^\s\d:]*+\d         # a name and a seed
    | [,;|\t]\#?\d              # a cell with a seed
    | \d\W++(?:{_LEVEL})\b      # a seed and a level
    | \b(?:{_LEVEL})\W*+$       # a level last""",
    re.IGNORECASE | re.VERBOSE,
)
# With more colons than a name would have, they are what separates the cards.
_MOST_COLONS = 20
_FORM = "write one entry a line, as in '99', 'Monday: 99' or '99 hard'; or put a header such as 'name,seed' above"


def split_entry(text: str) -> dict[str, str]:
    """The seed or the cards as "deal", and any "name" before them and "level" after them."""
    if opening := _OPENING.match(text):
        text = text[opening.end() :]
    fields = {}
    if ":" in text and text.count(":") < _MOST_COLONS:
        name, _, text = text.rpartition(":")
        fields["name"] = name.strip(' \t"')
    rest, _, last = text.rpartition(" ")
    if last.lower() in _LEVELS and rest.strip():
        text, fields["level"] = rest, last
    fields["deal"] = text.strip(_PADDING)
    return fields


def is_a_deal(text: str) -> bool:
    """Whether it has about as many cards as one."""
    return len(text) >= len(DECK) - 2 and count_places(text) > len(DECK) * 3 // 4


def is_a_seed(text: str) -> bool:
    """Whether it is meant as one, rightly written or not. Small numbers side by side are a row of ranks."""
    numbers = re.fullmatch(r"\d+(?:[\s,;|]+\d+)+", text) and re.findall(r"\d+", text)
    if numbers:
        return any(len(number) > 2 or int(number) > len(DECK) for number in numbers)
    has_a_word_after = re.fullmatch(r"#?(?:ms ?)?\d+[\s,;|]+\(?[^\W\d]{3,}\)?", text) and is_title(text)
    return bool(is_written_as_seed(text) or has_a_word_after or text.startswith("#")) and not DATE.fullmatch(text)


def _refuse(note: str) -> None:
    raise ParseError(note)


def _entry(number: int, text: str, rules: str) -> Record | Refused:
    fields = split_entry(text)
    value = fields["deal"]
    if rules:
        fields["rules"] = rules
    if text[0] == "{":
        return Refused(number, f"this file is a list, and has no place for JSON: {_FORM}")
    if len(value) >= len(DECK) and not value.isdecimal():
        return Record(number, fields)
    try:
        read_seed(value, notes=_refuse)
    except ParseError as error:
        return Refused(number, error if is_written_as_seed(value) else f"cannot read {quoted(text)}: {_FORM}")
    fields["seed"] = fields.pop("deal")
    return Record(number, fields)


def can_be_skipped(text: str) -> bool:
    """Whether a plain line is a title and nothing else. It must not be an entry, even one with a slip in it."""
    has_part_of_an_entry = MARKED_SEED.match(text) or _PART_OF_AN_ENTRY.search(_MOMENT.sub("", text))
    return is_title(text) and not (has_part_of_an_entry or is_a_deal(text))


def title_or_refusal(number: int, text: str) -> Title | Refused:
    """For a line that stands where only a title can."""
    if can_be_skipped(text):
        return Title(number, text)
    return Refused(number, f"{quoted(text)} may be an entry, and is not read: if it is a title, put '# ' before it")


def _stray_word(text: str, comment: str) -> str | None:
    """The comment or the line, if the one is a word of ours or the other is named by one."""
    if comment and is_own_word(comment):
        return comment
    return (
        text
        if (":" in text or (len(text) < len(DECK) and not text.isdecimal())) and is_own_word(text.partition(":")[0])
        else None
    )


def read_list(lines: Lines, _: Options) -> Items:
    """An entry waits for the next line or a pause, since a stray line under it may be about it."""
    waiting: Record | Refused | None = None
    # What the last 'Rules:' line says, and why the entries under it are in doubt.
    rules, doubt = "", ""
    rules_without_entry, has_begun, has_a_title = 0, False, False
    for line in lines:
        if line is None:
            yield from (waiting, None)
            waiting = None
            continue
        number, (text, comment) = line[0], split_comment(line[1])
        if heading := _RULES.match(text):
            if (has_begun and not rules) or rules_without_entry:
                raise ParseError(f"line {number}: a list with 'Rules:' lines starts with one; each heads some entries")
            yield waiting
            waiting, text, rules_without_entry = None, "", number
            rules, doubt = heading[1].strip(" .,;\t") or "none", ""
            try:
                Rules.named(rules)
            except InputError as error:
                doubt = f"the rules on line {number} cannot be read: {error}"
        if stray := _stray_word(text, comment):
            doubt = f"line {number} may be about this entry, so it is not answered"
            yield from (waiting and Refused(waiting.line, doubt), Refused(number, own_word_fault(stray)))
            waiting = None
        elif not (has_begun or has_a_title) and can_be_skipped(text):
            has_a_title = True
            yield Title(number, text)
        elif text[:1].isalnum() or place_words(text):
            if waiting:
                yield waiting
            waiting = Refused(number, doubt) if doubt else _entry(number, text, rules)
            rules_without_entry, has_begun = 0, True
    yield waiting
    if rules_without_entry:
        yield Refused(rules_without_entry, "these rules have no entry under them: 'Rules:' goes above its entries")
