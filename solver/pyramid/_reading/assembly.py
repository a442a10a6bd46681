"""Makes one entry of the rows that belong together: a deal, or a table."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from solver._cards import DECK
from solver._errors import ParseError
from solver._text.wording import quoted
from solver.pyramid._game.deck import deck_fault, repeat_fault, suit_fault
from solver.pyramid._game.layout import PYRAMID_SIZE, STOCK_SIZE
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.found import Found, Order
from solver.pyramid._reading.order import deal_order, layouts_of, pyramid_of, suit_giver
from solver.pyramid._reading.piles import Pile, Piles, account_for_words
from solver.pyramid._reading.rows import Item, Row
from solver.pyramid._reading.table import Table

UNSEEN_ADVICE = (
    "The solver needs all 52 cards; to play without seeing the stock, use `solver hint` or `solver play` "
    "(in Python, View.parse)"
)
NUMBERED_DECK = (
    "these are 52 card numbers, and programs differ on which number is which card: write each card, such as Kd, "
    "or its rank from 1 to 13"
)
_IN_PROGRESS = ("waste", "gone", "recycles", "doubtful", "used", "passes", "cards_left")


def is_numbered_deck(words: Sequence[str]) -> bool:
    if len(words) != len(DECK) or not all(re.fullmatch("[0-9]{1,2}", word) for word in words):
        return False
    numbers = list(map(int, words))
    return len(set(numbers)) == len(DECK) > max(numbers) - min(numbers) and min(numbers) <= 1


def shows_play(row: Row) -> bool:
    return any(mark.kind in _IN_PROGRESS for mark in row.marks)


def has_gaps(row: Row) -> bool:
    return len(row.places) > len(row.items)


def _is_table(rows: Sequence[Row]) -> bool:
    # With all 52 cards there, what looks like a gap only stands between cards.
    return any(map(shows_play, rows)) or (any(map(has_gaps, rows)) and sum(len(row.items) for row in rows) != len(DECK))


def _read_deal(found: Found, rows: Sequence[Row], order: Order, place: Callable[[int], str]) -> None:
    items = [item for row in rows for item in row.items]
    cards = [item.card for item in items if item.card]
    give_suit = suit_giver()
    piles = Piles(rows)
    found.suits_filled_in = bool(cards) and not cards[0].suit
    if len(items) == PYRAMID_SIZE == len(cards) and not (suit_fault(cards, place) or repeat_fault(cards, place)):
        ordered = pyramid_of(layouts_of(rows), order, found.note) + [Item(None, found.line)] * STOCK_SIZE
        found.fault = deck_fault(cards, place)
    elif len(items) != len(cards) and len(items) != len(DECK):
        raise ParseError(f"with its unseen cards a deal has {len(DECK)}, and this has {len(items)}")
    else:
        shown = [index for index, item in enumerate(items) if item.card]
        faults = (suit_fault, repeat_fault) if len(cards) < len(items) else (deck_fault,)
        if fault := next(filter(None, (each(cards, lambda index: place(shown[index])) for each in faults)), None):
            raise ParseError(fault)
        ordered = deal_order(
            rows, order._replace(stock_top_last=piles.stock_top_is_last(order, found.note)), found.note
        )
        for name, pile in piles.named.items():
            if name in ("pyramid", "stock") and len(piles.named) > 1:
                pile.cards(name)
    dealt = [item.card and give_suit(item.card) for item in ordered]
    if None in dealt[:PYRAMID_SIZE]:
        raise ParseError("the pyramid has an unknown card, and only stock and waste cards may be unseen")
    if None in dealt:
        found.table = Table(tuple(dealt[:PYRAMID_SIZE]), tuple(dealt[PYRAMID_SIZE:]), is_start=True)
    else:
        found.cards = tuple(filter(None, dealt))


def _read_table(found: Found, rows: Sequence[Row], order: Order) -> None:
    piles = Piles(rows)
    pyramid = piles.take_pyramid(order, found.note)
    waste, stock = piles.talon(order, found.note)
    gone = piles.named.get("gone", Pile()).cards("list of cards gone")
    if any(item.unseen for item in pyramid + gone):
        raise ParseError("only stock and waste cards may be unseen")
    parts = {"the pyramid": pyramid, "the waste": waste, "the stock": stock, "the cards gone": gone}
    shown = [
        (item.card, f"a card of {name} on line {item.line}") for name in parts for item in parts[name] if item.card
    ]
    cards = [card for card, _ in shown]
    for find_fault in (suit_fault, repeat_fault):
        if fault := find_fault(cards, lambda index: shown[index][1]):
            raise ParseError(fault)
    give_suit = suit_giver()
    places, talon, left = (
        tuple([item.card and give_suit(item.card) for item in items]) for items in (pyramid, waste + stock, gone)
    )
    facts: dict[str, Any] = piles.facts
    found.suits_filled_in = bool(cards) and not cards[0].suit
    is_whole = None not in places and len(stock) == STOCK_SIZE
    table = Table(
        places,
        talon,
        len(waste),
        frozenset(filter(None, left)) if "gone" in piles.named else None,
        facts.get("recycles"),
        facts.get("used"),
        facts.get("cards_left"),
        is_start=is_whole and not facts.keys() & {"recycles", "used"},
    )
    table.check()
    found.table = table
    if is_whole and None not in talon:
        found.cards = tuple(filter(None, places + talon))


def _account_for_names(found: Found, rows: Sequence[Row], is_table: bool) -> None:
    before = len(rows[0].items)
    for row in rows[1:]:
        starts_a_pile = (is_table or before > PYRAMID_SIZE) and not row.marks
        if row.name and starts_a_pile and not re.search(r"(?i)stock|\bcont|\brow|\bline|apex|base", row.name):
            raise ParseError(f"{quoted(row.name)} on line {row.line} is no pile: write Stock, Waste or Gone")
        if row.name:
            found.note(f"skipped the label {quoted(row.name)} on line {row.line}")
        before += len(row.items)


def assemble(rows: Sequence[Row], order: Order) -> Found:
    is_table = _is_table(rows)
    with_cards = [row for row in rows if (row.places if is_table else row.items)] or rows
    first, last = with_cards[0], with_cards[-1]
    found = Found(first.line, name=first.name, lines=[row.line for row in rows])
    items = [item for row in rows for item in row.items]

    def place(index: int) -> str:
        return f"card {index + 1}" + f" on line {items[index].line}" * (first.line != last.line)

    faults = [
        (item, f"line {item.line}, card {index + 1}: {item.fault}") for index, item in enumerate(items) if item.fault
    ]
    if unreadable := [fault for item, fault in faults if not item.unseen]:
        found.fault = unreadable[0]
        return found
    lines = f"line {first.line}" if first.line == last.line else f"lines {first.line}-{last.line}"
    try:
        account_for_words(rows, found.note)
        _account_for_names(found, with_cards, is_table)
        if is_table:
            _read_table(found, rows, order)
        else:
            _read_deal(found, rows, order, place)
    except ParseError as error:
        return Found(found.line, fault=f"{lines}: {error}", name=found.name, lines=found.lines)
    if faults or found.fault:
        found.fault = f"{faults[0][1] if faults else f'{lines}: {found.fault}'}. {UNSEEN_ADVICE}"
    found.rules = next(
        (Rules.named(str(mark.value)) for row in rows for mark in row.marks if mark.kind == "rules"), None
    )
    return found
