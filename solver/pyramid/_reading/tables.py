"""Step three of the reader: the cards and labels of one entry, as a deal or a table of plain data."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from solver._cards import DECK, RANKS, SUITS, Card
from solver._errors import ParseError
from solver._seeds import LAST_SEED
from solver._text.output import Notes, counted, quoted
from solver._text.spelling import words_of
from solver.pyramid._game.deck import as_codes, deck_fault, repeat_fault, suit_fault
from solver.pyramid._game.layout import PYRAMID, PYRAMID_SIZE, ROW_SIZES, STOCK_SIZE, layout_named
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.found import Found, Order, Table, misfit
from solver.pyramid._reading.labels import FACTS, ORDERS, PILES, Label
from solver.pyramid._reading.lines import Line, Place

UNSEEN_ADVICE = (
    "The solver needs all 52 cards; to play without seeing them all, use `solver hint` or `solver play` "
    "(in Python, View.parse)"
)
_APEX_FIRST, _BASE_FIRST = list(ROW_SIZES), list(ROW_SIZES[::-1])
# Names that say nothing new of the cards after them.
_HARMLESS_NAME = re.compile(
    r"(?i)(?:(?:stock )?\(?cont\w*|(?:the )?rest|remaining|draw|hand|row|line)(?: cards| ?[0-9]+)?"
)


class _Run(NamedTuple):
    """Places that stand together: on the entry's line with the index `row`, and after `start` other places."""

    row: int
    start: int
    places: list[Place]


@dataclass
class _Pile:
    runs: list[_Run] = field(default_factory=list)
    # What is said about it, each with the number of places before that.
    labels: list[tuple[Label, int]] = field(default_factory=list)
    # The number of places in the entry before its name was last given.
    labelled_at: int | None = None

    @property
    def places(self) -> list[Place]:
        return [place for run in self.runs for place in run.places]

    def between(self, start: int, stop: int = sys.maxsize) -> "_Pile":
        pile = _Pile()
        for run, at in zip(self.runs, accumulate((len(run.places) for run in self.runs), initial=0), strict=False):
            if places := run.places[max(start - at, 0) : max(stop - at, 0)]:
                pile.runs.append(run._replace(places=places))
        return pile

    @property
    def shapes(self) -> tuple[list[int], list[int]]:
        """The size of each of its lines, and of each run."""
        lines = groupby(self.runs, key=lambda run: run.row)
        return [sum(len(run.places) for run in runs) for _, runs in lines], [len(run.places) for run in self.runs]

    @property
    def triangle(self) -> list[int] | None:
        return next((sizes for sizes in self.shapes if sizes in (_APEX_FIRST, _BASE_FIRST)), None)

    def cards(self, name: str) -> list[Place]:
        cards = [place for place in self.places if not place.is_gap]
        for label, _ in self.labels:
            if label.kind == "size" and label.value != len(cards):
                raise ParseError(f"the {name} is said to have {label.value or 'no'} cards, and has {len(cards)}")
        return cards

    def top_is_last(self, name: str) -> bool | None:
        size, said = len(self.places), set()
        for label, at in self.labels:
            if label.kind == "top" and 1 < at < size:
                raise ParseError(f"the top of the {name} is marked in its middle")
            if label.kind in ORDERS:
                said.add({"top": at == size > 1, "as drawn": name == "waste"}.get(label.kind, label.kind == "top last"))
        if len(said) > 1:
            raise ParseError(f"both ends of the {name} are said to be its top")
        return said.pop() if said else None


# The cards that follow no label are under None.
_Piles = dict[str | None, _Pile]


def _sorted_by_label(lines: Sequence[Line], with_gaps: bool, notes: Notes) -> tuple[_Piles, dict[str, Any]]:
    piles: _Piles = {}
    facts: dict[str, Any] = {}
    name, total = None, 0
    for row, line in enumerate(lines):
        name = None if line.starts_a_pyramid and with_gaps else name
        for part in line.parts:
            if not isinstance(part, Label):
                places = [place for place in part if with_gaps or not place.is_gap]
                piles.setdefault(name, _Pile()).runs += [_Run(row, total, places)] if places else []
                total += len(places)
            elif part.kind in PILES:
                if with_gaps and part.kind != name and piles.get(part.kind, _Pile()).runs:
                    raise ParseError(f"the {part.kind} is given twice, again on line {line.number}")
                name = part.kind
                piles.setdefault(name, _Pile()).labelled_at = total
            elif part.kind == "passes":
                raise ParseError("a count of passes may or may not include this one: write 'Recycles left: N'")
            elif part.kind in FACTS:
                if part.kind == "recycles":
                    other = f"'Recycles used: {part.value}'"
                    notes(f"the count {part.value} is read as the recycles left; otherwise write {other}")
                if facts.setdefault(FACTS[part.kind], part.value) != part.value:
                    raise ParseError(f"the {FACTS[part.kind]} are given twice, and differ")
                name = None
            elif part.kind == "face":
                notes(f"skipped the remark {quoted(part.value)} on line {line.number}")
            else:
                pile = piles.setdefault(name, _Pile())
                pile.labels.append((part, len(pile.places)))
    return piles, facts


def _check_orders(lines: Sequence[Line], piles: _Piles, pyramid: _Pile) -> None:
    """Refuses "top last" or "empty" wherever it is not plain which pile is meant."""
    alone = [label for line in lines if not (line.places or line.gives) for label in line.labels]
    unordered = {name for name in ("stock", "waste") if len(piles.get(name, _Pile()).places) > 1}
    unordered -= {name for name in unordered if piles[name].top_is_last(name) is not None}
    for name, pile in piles.items():
        for label, at in pile.labels:
            if name in (None, "pyramid"):
                # Here an order can only confirm the shape of the pyramid.
                is_last = label.kind == "top last" or (label.kind == "top" and at > 1)
                is_before_a_pile = at >= PYRAMID_SIZE and label.kind in ORDERS[1:]
                is_plain = (
                    label.value != 0 and not is_before_a_pile and (not is_last or pyramid.triangle == _BASE_FIRST)
                )
            else:
                is_plain = not (unordered and label.kind in ORDERS and any(label is each for each in alone))
            if not is_plain:
                words = "empty" if label.value == 0 else label.kind
                raise ParseError(f"cannot tell which pile '{words}' is about: write it as in 'Stock, top last:'")


def _check_names(lines: Sequence[Line], pyramid: _Pile, notes: Notes) -> str | None:
    """The entry's name. Before a row of the pyramid a name does no harm, but before a pile it may be its label."""
    rows, first = {run.row for run in pyramid.runs}, next((line for line in lines if line.places), None)
    for row, line in enumerate(lines):
        if line.name and row not in rows and not _HARMLESS_NAME.fullmatch(line.name):
            raise _name_error(line)
        if line.name and line is not first:
            notes(f"skipped the label {quoted(line.name)} on line {line.number}")
    return first.name if first else None


def _name_error(line: Line) -> ParseError:
    where = f"{quoted(line.name)} on line {line.number}"
    if re.search(r"(?i)\b(?:stock|waste|discard|talon)", line.name or ""):
        return ParseError(f"cannot tell the order from {where}: write the pile's name, with 'top first' or 'top last'")
    if re.search("(?i)cycle|redeal| left", line.name or ""):
        return ParseError(f"cannot read the count after {where}: write it as in 'Recycles left: 2'")
    return ParseError(f"{where} is no pile: write Stock, Waste or Gone")


def _refuse_if_nearly_a_triangle(sizes: list[int]) -> None:
    """A card in the wrong row shifts all that follow, and would give another deal without a word."""
    for shape in (_APEX_FIRST, _BASE_FIRST):
        right = [size == wanted for size, wanted in zip(sizes, shape, strict=False)]
        shifted = sizes[: len(shape) - 1] == shape[1:]
        if len(sizes) >= len(shape) - 1 and (sum(right) >= 3 or shifted) and not all(right):
            row = right.index(False)
            raise misfit(f"row {row + 1} of the triangle has {counted(sizes[row], 'card')}, and needs {shape[row]}")
    breaks = set(accumulate(sizes))
    if len(breaks.intersection(accumulate(_BASE_FIRST))) > 4 and not breaks.issuperset(accumulate(_APEX_FIRST)):
        raise ParseError("these rows have two readings, the apex first or the base first: put each row on one line")


def _from_the_apex(pyramid: _Pile, order: Order, notes: Notes) -> list[Place]:
    shape, places = pyramid.triangle, pyramid.places
    if shape is None:
        for sizes in pyramid.shapes:
            _refuse_if_nearly_a_triangle(sizes)
        shape = _BASE_FIRST if order.diagonals else _APEX_FIRST
    rows = sorted((places[end - size : end] for size, end in zip(shape, accumulate(shape), strict=True)), key=len)
    if order.diagonals:
        return [rows[-1 - column][row - column] for row in range(len(rows)) for column in range(row + 1)]
    if shape == _BASE_FIRST:
        notes("the triangle has its longest row first, so it was turned over; if those are diagonals, add --diagonals")
    return [place for row in rows for place in row]


def _stock_from_its_top(stock: list[Place], said: bool | None, order: Order, notes: Notes) -> list[Place]:
    if said is False and order.stock_top_last:
        notes("the stock is marked as top first, so --stock-top-last does not apply to it")
    return stock[::-1] if (order.stock_top_last if said is None else said) else stock


def with_suits(*piles: Sequence[Place]) -> list[tuple[Card | None, ...]]:
    """Each card without a suit gets the next one that its rank has not had."""
    unused = {rank: iter(SUITS) for rank in RANKS}
    return [
        tuple([card and Card(card.rank, card.suit or next(unused[card.rank])) for card, *_ in pile]) for pile in piles
    ]


def unseen_among(places: Sequence[Place]) -> frozenset[int]:
    return frozenset(index for index, place in enumerate(places) if place.unseen)


def _stock_comes_first(piles: _Piles, whole: _Pile) -> bool:
    stock_at, pyramid_at = (piles.get(name, _Pile()).labelled_at for name in ("stock", "pyramid"))
    # "Deck" or "Pyramid" at the very top may as well name the whole deal, so neither says anything alone.
    if stock_at not in (None, 0, PYRAMID_SIZE, len(DECK)):
        raise misfit(f"the stock begins after {stock_at} cards, but the pyramid has {PYRAMID_SIZE}")
    if pyramid_at not in (None, 0, STOCK_SIZE, len(DECK)):
        raise ParseError(f"the pyramid begins after {pyramid_at} cards, but the stock has {STOCK_SIZE}")
    if stock_at == PYRAMID_SIZE or pyramid_at == STOCK_SIZE:
        return pyramid_at == STOCK_SIZE
    is_in_two = [STOCK_SIZE, PYRAMID_SIZE] in whole.shapes
    if is_in_two and stock_at != 0:
        raise ParseError(
            f"{STOCK_SIZE} cards and then {PYRAMID_SIZE} have two readings, the stock first or the pyramid first: "
            "label them Stock and Pyramid"
        )
    return is_in_two or whole.between(STOCK_SIZE).triangle is not None


def _parse_deal(found: Found, lines: Sequence[Line], piles: _Piles, order: Order) -> None:
    whole = _Pile(sorted((run for pile in piles.values() for run in pile.runs), key=lambda run: run.start))
    shown = [index for index, place in enumerate(whole.places) if place.card]
    cards = [place.card for place in whole.places if place.card]
    total = len(whole.places)
    lacks_its_stock = total == PYRAMID_SIZE

    def where(index: int) -> str:
        line = whole.places[shown[index]].line
        return f"card {shown[index] + 1}" + f" on line {line}" * (whole.places[0].line != whole.places[-1].line)

    if len(cards) < total != len(DECK) and not lacks_its_stock:
        raise ParseError(f"with its unseen cards a deal has {len(DECK)}, and this has {total}")
    for find_fault in (suit_fault, repeat_fault) if lacks_its_stock or len(cards) < total else (deck_fault,):
        if fault := find_fault(cards, where):
            raise ParseError(fault)
    start = STOCK_SIZE if not lacks_its_stock and _stock_comes_first(piles, whole) else 0
    pyramid = whole.between(start, start + PYRAMID_SIZE)
    stock = whole.places[:start] + whole.places[start + PYRAMID_SIZE :]
    found.name = _check_names(lines, pyramid, found.note)
    _check_orders(lines, piles, pyramid)
    named_stock = piles.get("stock", _Pile())
    if named_stock.top_is_last("stock") and not start and len(named_stock.places) > STOCK_SIZE:
        raise ParseError("'top last' could be about the stock or the whole deck: label the pyramid and the stock")
    for name in ("pyramid", "stock") if len(piles) > 1 and not start else ():
        piles.get(name, _Pile()).cards(name)
    stock = _stock_from_its_top(stock, named_stock.top_is_last("stock"), order, found.note)
    slots = _from_the_apex(pyramid, order, found.note)
    places, talon = with_suits(slots, stock)
    is_in_two_parts = start or named_stock.labelled_at == PYRAMID_SIZE or named_stock.top_is_last("stock")
    found.layout = PYRAMID.name if pyramid.triangle or is_in_two_parts or not order.is_usual else None
    if lacks_its_stock:
        found.fault = deck_fault(cards, where)
    if lacks_its_stock or None in places + talon:
        found.table = Table(places, talon or (None,) * STOCK_SIZE, is_start=True, face_down=unseen_among(slots))
    else:
        found.codes = as_codes(filter(None, places + talon))


def _parse_other_layout(found: Found, lines: Sequence[Line], piles: _Piles, order: Order, layout: str) -> None:
    """For a deal whose first lines are the rows of that layout."""
    places, size = [place for line in lines for place in line.places], layout_named(layout).size
    if fault := deck_fault(
        [place.card for place in places if place.card], lambda at: f"card {at + 1} on line {places[at].line}"
    ):
        raise ParseError(fault)
    stock = piles.get("stock", _Pile())
    if order.diagonals or stock.labelled_at not in (None, size):
        raise ParseError(f"--layout {layout} is read row by row, and its stock begins after {size} cards")
    rows = _Pile([run for name in (None, "pyramid") for run in piles.get(name, _Pile()).runs])
    found.name, found.layout = _check_names(lines, rows.between(0, size), found.note), layout
    _check_orders(lines, piles, _Pile())
    stock.cards("stock")
    slots, talon = with_suits(
        places[:size], _stock_from_its_top(places[size:], stock.top_is_last("stock"), order, found.note)
    )
    found.codes = as_codes(filter(None, slots + talon))


def _take_pyramid(lines: Sequence[Line], piles: _Piles, order: Order, notes: Notes) -> _Pile:
    """Cards after the pyramid's last place are the stock, unless another is named."""
    runs = [run for name in ("pyramid", None) for run in piles.get(name, _Pile()).runs]
    pyramid = _Pile(runs)
    total, sizes = len(pyramid.places), pyramid.shapes[0]
    if not total:
        raise ParseError(f"the table has no pyramid: give its {PYRAMID_SIZE} places, with '.' for each gap")
    if total < PYRAMID_SIZE and sizes == _APEX_FIRST[: len(sizes)] and not order.diagonals:
        notes(f"the pyramid has only {counted(len(sizes), 'row')}, so the rest are taken to be gone")
        gaps = (_Run(-size, 0, [Place(None, 0)] * size) for size in _APEX_FIRST[len(sizes) :])
        return _Pile([*pyramid.runs, *gaps])
    has_cards_above = any(
        sizes[row : row + len(ROW_SIZES)] in (_APEX_FIRST, _BASE_FIRST) for row in range(1, len(sizes))
    )
    if total < PYRAMID_SIZE or has_cards_above or (total > PYRAMID_SIZE and "stock" in piles):
        wrong = [(row, size) for row, size in enumerate(sizes, 1) if row != size]
        where = f", row {wrong[0][0]} has {wrong[0][1]}" if wrong and 1 < len(sizes) <= len(ROW_SIZES) + 1 else ""
        for line in (
            lines[run.row]
            for run in pyramid.runs[not has_cards_above :]
            if total > PYRAMID_SIZE and lines[run.row].name
        ):
            raise _name_error(line)
        raise misfit(f"the pyramid has {total} places{where}: it needs {PYRAMID_SIZE}, with '.' for each gap")
    if total > PYRAMID_SIZE:
        piles["stock"] = pyramid.between(PYRAMID_SIZE)
    return pyramid.between(0, PYRAMID_SIZE)


def check_cards(parts: dict[str, list[Place]], face_up: list[Place]) -> None:
    if any(place.unseen for place in face_up):
        raise ParseError("a card that is gone or held cannot be unseen")
    shown = [(card, f"a card of {name} on line {line}") for name in parts for card, line, *_ in parts[name] if card]
    for find_fault in (suit_fault, repeat_fault):
        if fault := find_fault([card for card, _ in shown], lambda index: shown[index][1]):
            raise ParseError(fault)


def _parse_table(found: Found, lines: Sequence[Line], piles: _Piles, facts: dict[str, Any], order: Order) -> None:
    pyramid = _take_pyramid(lines, piles, order, found.note)
    found.name = _check_names(lines, pyramid, found.note)
    _check_orders(lines, piles, pyramid)
    slots = _from_the_apex(pyramid, order, found.note)
    for name in ("stock", "waste"):
        if name not in piles:
            found.note(f"no {name} was given, so it is taken to be empty; write '{name.capitalize()}: empty' to say so")
    waste, stock, gone = (piles.get(name, _Pile()).cards(name) for name in ("waste", "stock", "gone"))
    top_is_last = piles.get("waste", _Pile()).top_is_last("waste")
    if top_is_last is None and waste:
        found.note("the waste is read in the order turned, so its top is last; otherwise write 'Waste, top first:'")
    waste = waste[::-1] if top_is_last is False else waste
    stock = _stock_from_its_top(stock, piles.get("stock", _Pile()).top_is_last("stock"), order, found.note)
    check_cards({"the pyramid": slots, "the waste": waste, "the stock": stock, "the cards gone": gone}, gone)
    places, talon, left = with_suits(slots, waste + stock, gone)
    is_whole = not any(place.is_gap for place in slots) and len(stock) == STOCK_SIZE
    recycles, used, cards_left = map(facts.get, ("recycles left", "recycles used", "cards left"))
    listed_as_gone = frozenset(filter(None, left)) if "gone" in piles else None
    is_start = is_whole and recycles is None and used is None
    found.table = Table(
        places, talon, len(waste), listed_as_gone, recycles, used, cards_left, is_start, face_down=unseen_among(slots)
    )
    try:
        found.table.check()
    except ParseError as error:
        if piles.keys() & {"stock", "waste"}:
            raise
        raise ParseError(
            f"the stock is missing: give it after 'Stock:', and any 'Waste:'. With neither, {error}"
        ) from None
    if is_whole and not found.table.total_unseen:
        found.codes = as_codes(filter(None, places + talon))


def _true_cause(lines: Sequence[Line]) -> str | None:
    """For an entry that is refused: a line that passed for ranks, and is something else."""
    for line in lines:
        words = words_of(line.text)
        if (
            len(lines) > 1
            and len(words) > len(SUITS)
            and any(words == list(map(str, range(start, start + len(words)))) for start in (0, 1))
        ):
            return (
                f"line {line.number}: this is a row of column numbers, not of cards: take it out, or put '# ' before it"
            )
        if len(lines) == len(words) == 1 and words[0].isdecimal() and len(words[0]) > len(str(LAST_SEED)):
            digits = f"{len(words[0])} digits, and a seed has at most {len(str(LAST_SEED))}"
            return f"line {line.number}: this number is too long for a seed: it has {digits}"
    return None


def parse_cards(lines: Sequence[Line], order: Order) -> Found:
    """For lines of cards and labels. What cannot be read gives a Found with a `fault`."""
    if len(lines) == 1 and lines[0].codes and order.is_usual:
        return Found(lines[0].number, lines[0].codes)
    cards = [place for line in lines for place in line.cards]
    has_gaps = sum(len(line.places) for line in lines) > len(cards) != len(DECK)
    is_table = has_gaps or any(line.shows_play for line in lines)
    numbers = [line.number for line in lines if (line.places if is_table else line.cards)] or [lines[0].number]
    first, last = numbers[0], numbers[-1]
    span = f"line {first}" if first == last else f"lines {first}-{last}"
    found = Found(first, suits_filled_in=next((not place.card.suit for place in cards if place.card), False))
    faults = [(False, f"line {line.number}: {line.fault}") for line in lines if line.fault]
    numbered = enumerate(cards, 1)
    faults += [(card.unseen, f"line {card.line}, card {at}: {card.fault}") for at, card in numbered if card.fault]
    name = next((line.name for line in lines if line.places), None)
    if unreadable := [fault for is_unseen, fault in faults if not is_unseen]:
        return Found(first, fault=_true_cause(lines) or unreadable[0], name=name)
    try:
        piles, facts = _sorted_by_label(lines, is_table, found.note)
        if is_table:
            _parse_table(found, lines, piles, facts, order)
        elif layout := next((line.layout for line in lines if line.layout), None):
            _parse_other_layout(found, lines, piles, order, layout)
        else:
            _parse_deal(found, lines, piles, order)
    except ParseError as error:
        return Found(first, fault=_true_cause(lines) or f"{span}: {error}", name=name)
    if faults or found.fault:
        found.fault = f"{faults[0][1] if faults else f'{span}: {found.fault}'}. {UNSEEN_ADVICE}"
    found.rules = Rules.named(facts["rules"]) if "rules" in facts else None
    return found
