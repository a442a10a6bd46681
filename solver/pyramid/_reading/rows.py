"""Reads one line of free text: its labels, its cards, and whether it is a row of cards or only a title."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from solver._cards import DECK
from solver._errors import ParseError
from solver._text.spelling import Spelled, cards_in, first_misspelling, plain, words_of
from solver._text.wording import quoted
from solver.pyramid._game.layout import ROWS

_COMMENT = re.compile(r"#(?![0-9]).*|(?:^|\s)//.*")
_SECTION = re.compile(
    r"\b(?:(?P<stock>stock(?: ?pile| cards)?|talon|draw ?pile|deck)|pyramid|tableau)\b"
    r"(?: *\((?=[0-9a-z, ]{0,40}[a-z]{4})[0-9a-z, ]{4,60}\))?",  # a remark such as "(24 cards)"
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"\s*(?:row ?[0-9]\b|[0-9]+[.)](?=\s))", re.IGNORECASE)
_GROUP_END = re.compile(r"[/|;\])}]")
_NOT_A_NAME = re.compile(r"deal|cards?|deck|[0-9]*", re.IGNORECASE)
# More short words than any title has, or a longer word with digits: that is a deal, however badly typed.
_SHORT_WORD, _MANY_WORDS, _LONG_WORD = 3, 20, 40


class Item(NamedTuple):
    """A card, or else the `fault` of what stands in its place."""

    card: Spelled | None
    line: int
    fault: str = ""


@dataclass
class Row:
    line: int
    name: str | None = None
    # The runs of items between marks such as "/" or "]".
    groups: list[list[Item]] = field(default_factory=list)
    # How many of the row's items come before the label "stock", and before the label "pyramid".
    stock_at: int | None = None
    pyramid_at: int | None = None
    strange_words: list[str] = field(default_factory=list)

    @property
    def items(self) -> list[Item]:
        return [item for group in self.groups for item in group]

    @property
    def suited(self) -> int:
        return sum(bool(item.card and item.card.suit) for item in self.items)

    def add(self, text: str) -> None:
        for part in _GROUP_END.split(text):
            if group := [item for word in words_of(part) for item in self._items_in(word)]:
                self.groups.append(group)

    def _items_in(self, word: str) -> list[Item]:
        try:
            cards = cards_in(word)
        except ParseError as error:
            return [Item(None, self.line, str(error))]
        if cards is not None:
            return [Item(card, self.line) for card in cards]
        self.strange_words.append(word)
        readable, rest = first_misspelling(word)
        items = self._items_in(word[: len(word) - len(rest)]) if readable else []
        if set(rest) == {"?"}:
            return [*items, Item(None, self.line, f"{quoted(rest)} is an unknown card, and the solver needs all 52")]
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


def without_comment(text: str) -> str:
    return _COMMENT.sub("", text)


def _cards_only(line: int, text: str) -> Row:
    row = Row(line)
    row.add(text)
    return row


def _split_label(line: int, text: str) -> tuple[str, str]:
    """Takes "Monday:" or "deal =" off the front, unless that mark is what separates the cards."""
    marks = list(re.finditer("[:=]", text))
    for mark in reversed(marks if len(marks) < len(ROWS) - 2 else marks[:1]):
        label = _cards_only(line, _SECTION.sub(" label ", text[: mark.start()]))
        numbering = len(marks) == 1 and text[: mark.start()].strip().isdecimal()
        if numbering or (label.strange_words and label.is_title()):
            return text[: mark.start()], text[mark.end() :]
    return "", text


def _split_name(line: int, text: str) -> tuple[str, str]:
    """Takes a name off the front of a line that has a whole deal after it."""
    start = 0
    for word in words_of(text):
        cards = cards_in(word) if not word.isdecimal() else None
        if cards and cards[0].suit:
            if not start:
                break
            rest = _cards_only(line, _SECTION.sub(" ", text[start:]))
            return (text[:start], text[start:]) if rest.suited == len(DECK) else ("", text)
        start = text.index(word, start) + len(word)
    return "", text


def read_row(line: int, text: str) -> Row:
    text = plain(text)
    if numbering := _NUMBERING.match(text):
        rest = text[numbering.end() :]
        text = text if _NUMBERING.match(rest) else rest
    label, text = _split_label(line, text)
    if not label:
        label, text = _split_name(line, text)
    row = Row(line)
    if sections := list(_SECTION.finditer(label)):
        last = sections[-1]
        if not words_of(label[last.end() :]):
            label, text = label[: last.start()], f"{last[0]} {text}"
    name = label.strip(" \t,;:|=\"'[]{}()")
    row.name = None if _NOT_A_NAME.fullmatch(name) else name
    start = 0
    for section in _SECTION.finditer(text):
        row.add(text[start : section.start()])
        if section["stock"]:
            row.stock_at = len(row.items)
        else:
            row.pyramid_at = len(row.items)
        start = section.end()
    row.add(text[start:])
    return row
