"""A list: an entry to a line, such as "99", "Monday: 99", "1. 99" or "99 hard", or with a deal in place of the seed."""

import re

from solver._cards import DECK
from solver._errors import InputError, ParseError
from solver._text.input import Lines, split_comment
from solver._text.output import quoted
from solver.pyramid._game.level import KNOWN_LEVELS
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.lines import DATE, count_places, is_own_word, is_title, own_word_fault, place_words
from solver.pyramid._reading.record import Items, Note, Record, Refused
from solver.pyramid._reading.seeds import is_written_as_seed, read_seed

MARKED_SEED = re.compile(r"(?:seed *[:=]?|(?:game|deal) *:?(?= *#)) *(?=#|ms|\d)", re.IGNORECASE)
_NUMBERING = re.compile(r"\d{1,9}[.)]\s+")
_RULES = re.compile(r"(?:rules|preset|variant) *[:=,;\t](.*)", re.IGNORECASE)
_PADDING = " \t,;|\"'[]()"
_LEVELS = frozenset({*map(str, KNOWN_LEVELS), "winnable"})
# With more colons than a name would have, they are what separates the cards.
_MOST_COLONS = 20
_FORM = "write one entry a line, as in '99', 'Monday: 99' or '99 hard'; or put a header such as 'name,seed' above"


def split_entry(text: str) -> dict[str, str]:
    """The seed or the cards as "deal", and any "name" before them and "level" after them."""
    if numbering := _NUMBERING.match(text):
        text = text[numbering.end() :]
    if marked := MARKED_SEED.match(text):
        text = text[marked.end() :]
    fields = {"deal": text}
    if ":" in text and text.count(":") < _MOST_COLONS:
        name, _, text = text.rpartition(":")
        fields = {"name": name.strip(' \t"'), "deal": text}
    rest, _, last = text.rpartition(" ")
    if last.lower() in _LEVELS and rest.strip():
        fields["deal"], fields["level"] = rest, last
    fields["deal"] = fields["deal"].strip(_PADDING)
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


def _entry(number: int, text: str) -> Record | Refused:
    fields = split_entry(text)
    value = fields["deal"]
    if text.startswith("{"):
        return Refused(number, f"this file is a list, and has no place for JSON: {_FORM}")
    if len(value) >= len(DECK) and not value.isdecimal():
        return Record(number, fields)
    try:
        read_seed(value, notes=_refuse)
    except ParseError as error:
        return Refused(number, error if is_written_as_seed(value) else f"cannot read {quoted(text)}: {_FORM}")
    fields["seed"] = fields.pop("deal")
    return Record(number, fields)


def _is_a_title(text: str) -> bool:
    fields = split_entry(text)
    value = fields["deal"].rpartition(" ")[2] if "level" in fields else fields["deal"]
    return is_title(text) and not (is_a_seed(value) or is_a_deal(value) or re.match(r"\d\w*$", value))


def read_list(lines: Lines) -> Items:
    """An entry waits for the next line or a pause, since a stray line under it may be about it."""
    waiting: Record | Refused | None = None
    # What the last 'Rules:' line says, or why the entries under it are in doubt.
    rules, doubt = "", ""
    rules_without_entry, has_begun, has_a_title = 0, False, False
    for line in lines:
        if line is None:
            yield from (waiting, None)
            waiting = None
            continue
        number, (text, comment) = line[0], split_comment(line[1])
        name = text.partition(":")[0] if len(text) < len(DECK) or ":" in text else ""
        if name and (heading := _RULES.match(text)):
            if has_begun and not rules:
                raise ParseError(f"line {number}: a list with 'Rules:' lines starts with one, above its first entry")
            if rules_without_entry:
                raise ParseError(f"line {rules_without_entry}: these rules have no entry under them")
            yield from filter(None, [waiting])
            waiting, rules, doubt, rules_without_entry = None, heading[1].strip(" .,;\t") or "none", "", number
            try:
                Rules.named(rules)
            except InputError as error:
                doubt = f"the rules on line {number} cannot be read: {error}"
            text = name = ""
        if stray := next((each for each in (name, comment) if each and not each.isdecimal() and is_own_word(each)), ""):
            yield Refused(number, own_word_fault(comment if stray == comment else text))
            doubt = f"line {number} may be about this entry, so it is not answered"
            waiting = waiting and Refused(waiting.line, doubt)
        elif len(text) >= len(DECK) or place_words(text):
            if not (has_begun or has_a_title) and _is_a_title(text):
                has_a_title = True
                yield Note(number, f"skipped the title {quoted(text)}; an entry is written as in 'Monday: 99'")
                continue
            if waiting:
                yield waiting
            waiting = Refused(number, doubt) if doubt else _entry(number, text)
            if rules and isinstance(waiting, Record):
                waiting.fields["rules"] = rules
            rules_without_entry, has_begun = 0, True
    yield waiting
    if rules_without_entry:
        yield Refused(rules_without_entry, "these rules have no entry under them: 'Rules:' goes above its entries")
