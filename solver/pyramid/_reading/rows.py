"""Reads one line of free text: its name, its marks and its cards, and whether it is only a title."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from solver._cards import DECK, RANKS, SUITS
from solver._errors import InputError, ParseError
from solver._text.spelling import Spelled, cards_in, first_misspelling, plain, words_of
from solver._text.wording import quoted
from solver.pyramid._game.layout import ROWS
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.marks import PILES, Mark, split_at_marks, without_marks

_COMMENT = re.compile(r"#(?![0-9]|ms ?[0-9]).*|(?:^|\s)//.*", re.IGNORECASE)
_NUMBERING = re.compile(r"\s*(?:row ?[0-9]\b|[0-9]+[.)](?=\s))", re.IGNORECASE)
_GROUP_END = re.compile(r"[/|;\])}]")
_GAP = re.compile(r"""(?<![^\s,\[('":])(?:[._·]{1,2}|--)(?![^\s,'"])""")
_RULES = re.compile(r"\s*(?:rules|preset|variant) ?[:=](.*)", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"deal|cards?|deck|[0-9]*", re.IGNORECASE)
_UNSEEN = re.compile(r"\?\??")
# More short words than any title has, or a longer word with digits: that is a deal, however badly typed.
_SHORT_WORD, _MANY_WORDS, _LONG_WORD = 3, 20, 40


class Item(NamedTuple):
    """A card, or the `fault` of what stands in its place, or with neither a gap. An `unseen` card has a fault too."""

    card: Spelled | None
    line: int
    fault: str = ""
    unseen: bool = False
    # Within one field of a record, all of whose rows have the record's line.
    row: int = 0

    @property
    def is_gap(self) -> bool:
        return not (self.card or self.fault)


@dataclass
class Row:
    line: int
    name: str | None = None
    # The marks, and the runs of items between them and between signs such as "/" or "]".
    parts: list[Mark | list[Item]] = field(default_factory=list)
    # Without the gaps.
    items: list[Item] = field(default_factory=list)
    strange_words: list[str] = field(default_factory=list)

    @property
    def marks(self) -> list[Mark]:
        return [part for part in self.parts if isinstance(part, Mark)]

    @property
    def places(self) -> list[Item]:
        """With the gaps."""
        return [item for part in self.parts if isinstance(part, list) for item in part]

    @property
    def suited(self) -> int:
        return sum(bool(item.card and item.card.suit) for item in self.items)

    def add(self, text: str) -> None:
        for part in _GROUP_END.split(text):
            run = []
            for number, between_gaps in enumerate(_GAP.split(part)):
                run += [Item(None, self.line)] * bool(number)
                run += [item for word in words_of(between_gaps) for item in self._items_in(word)]
            if run:
                self.parts.append(run)
                self.items += [item for item in run if not item.is_gap]

    def _items_in(self, word: str) -> list[Item]:
        try:
            cards = cards_in(word)
        except ParseError as error:
            return [Item(None, self.line, str(error))]
        if cards is not None:
            return [Item(card, self.line) for card in cards]
        if _UNSEEN.fullmatch(word):
            return [Item(None, self.line, f"{quoted(word)} is an unknown card", unseen=True)]
        self.strange_words.append(word)
        readable, rest = first_misspelling(word)
        items = self._items_in(word[: len(word) - len(rest)]) if readable else []
        if set(rest) == {"?"}:
            return [*items, Item(None, self.line, f"{quoted(rest)} is an unknown card: write each as '??', apart")]
        return [*items, Item(None, self.line, f"cannot read {quoted(rest)} as a card")]

    def is_title(self) -> bool:
        items, strange = self.items, self.strange_words
        if not strange:
            return not items
        if self.suited >= 3 or (len(items) >= _MANY_WORDS and self._short_or_cards() >= 0.8 * len(items)):
            return False
        if any(len(word) >= _LONG_WORD and re.search("[0-9]", word) for word in strange):
            return False
        if any(len(word) >= _SHORT_WORD and word.isalpha() for word in strange):
            return True
        return not self.suited and len(items) - len(strange) < len(ROWS) // 2

    def _short_or_cards(self) -> int:
        return len(self.items) - sum(len(word) > _SHORT_WORD for word in self.strange_words)


def split_comment(text: str) -> tuple[str, str]:
    comment = _COMMENT.search(text)
    return (text[: comment.start()], comment[0]) if comment else (text, "")


def _cards_only(line: int, text: str) -> Row:
    row = Row(line)
    row.add(text)
    return row


def _split_label(line: int, text: str) -> tuple[str, str]:
    """Takes "Monday:" or "deal =" off the front, unless that sign is what separates the cards."""
    signs = list(re.finditer("[:=]", text))
    for sign in reversed(signs if len(signs) < len(ROWS) - 2 else signs[:1]):
        label = _cards_only(line, without_marks(text[: sign.start()], " label "))
        numbering = len(signs) == 1 and text[: sign.start()].strip().isdecimal()
        if numbering or (label.strange_words and label.is_title()):
            return text[: sign.start()], text[sign.end() :]
    return "", text


def _split_name(line: int, text: str) -> tuple[str, str]:
    """Takes a name off the front of a line that has a whole deal after it."""
    start = 0
    for word in words_of(text):
        cards = cards_in(word) if not word.isdecimal() else None
        if cards and cards[0].suit:
            if not start:
                break
            rest = _cards_only(line, without_marks(text[start:]))
            return (text[:start], text[start:]) if rest.suited == len(DECK) else ("", text)
        start = text.index(word, start) + len(word)
    return "", text


def _marked(line: int, text: str) -> Row:
    row = Row(line)
    for part in split_at_marks(text):
        if isinstance(part, Mark):
            row.parts.append(part)
        else:
            # After "Recycles left: 2", a full stop is no gap.
            row.add(spaced_if_compact(part.removeprefix(".") if row.parts else part))
    return row


def is_deck_of_characters(text: str) -> bool:
    """Whether it has one character for each of the 52 ranks, where 1 is an ace and 0 a ten."""
    if len(text) != len(DECK) or not re.fullmatch("[0-9atjqk]*", text.lower()):
        return False
    return list(Counter(text.lower().translate(str.maketrans("10", "at"))).values()) == [len(SUITS)] * len(RANKS)


def spaced_out(text: str) -> str:
    return re.sub(r"(?i)\b[0-9atjqk]+\b", lambda word: " ".join(word[0]), text)


def spaced_if_compact(text: str) -> str:
    return spaced_out(text) if is_deck_of_characters("".join(words_of(text))) else text


def _rules_row(line: int, text: str) -> Row | None:
    if named := _RULES.match(text):
        try:
            return Row(line, parts=[Mark("rules", str(Rules.named(named[1].strip(" ."))))])
        except InputError:
            pass
    return None


def _split_pile_name(label: str) -> tuple[str, str]:
    """Takes "stock, top first" off the end of a label."""
    for word in re.finditer(r"\w+", label[-80:]):
        start = max(len(label) - 80, 0) + word.start()
        parts = list(split_at_marks(label[start:]))
        starts_with_a_pile = parts[0] == "" and isinstance(parts[1], Mark) and parts[1].kind in PILES
        if starts_with_a_pile and not any(words_of(part) for part in parts if isinstance(part, str)):
            return label[:start], label[start:]
    return label, ""


def read_row(line: int, text: str) -> Row:
    text = plain(text)
    if numbering := _NUMBERING.match(text):
        rest = text[numbering.end() :]
        text = text if _NUMBERING.match(rest) else rest
    row = _rules_row(line, text) or _marked(line, text)
    # Before a whole deal, "Deck 4" or "Top" is its name.
    is_named = row.suited == len(DECK) and len(row.marks) == 1 and row.parts[0] is row.marks[0]
    is_named = is_named and (len(row.items) > len(DECK) or row.marks[0].kind not in ("stock", "pyramid"))
    if row.marks and not row.strange_words and not is_named:
        return row
    label, rest = _split_label(line, text)
    if not label:
        label, rest = _split_name(line, text)
    if label:
        label, pile = (label, "") if is_named else _split_pile_name(label)
        row = _marked(line, f"{pile}: {rest}")
        name = label.strip(" \t,;:|=\"'[]{}()")
        row.name = None if _NOT_A_NAME.fullmatch(name) else name
    return row


def row_with_gaps(line: int, text: str) -> Row | None:
    """A row of the pyramid such as "10,.,.", whose numbers could pass for seeds."""
    row = read_row(line, text) if _GAP.search(text) else None
    is_one = row and not (row.strange_words or row.name) and len(row.items) < len(row.places) > 1
    return row if is_one else None
