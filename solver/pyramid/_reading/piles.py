"""Sorts the rows of a game in progress into the pyramid, the piles and the counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from solver._errors import ParseError
from solver._text.notes import Notes
from solver._text.wording import counted, quoted
from solver.pyramid._game.layout import PYRAMID_SIZE, ROWS
from solver.pyramid._reading.found import Order
from solver.pyramid._reading.marks import PILES, Mark
from solver.pyramid._reading.order import APEX_FIRST, BASE_FIRST, Layout, between, joined, pyramid_of, sizes_of
from solver.pyramid._reading.rows import Item, Row

# Each of these says one thing about the whole game.
FACTS = {"recycles": "recycles", "doubtful": "recycles", "used": "used", "cards_left": "cards_left", "rules": "rules"}


@dataclass
class Pile:
    runs: Layout = field(default_factory=list)
    # What is said about it, each with the number of items before that.
    marks: list[tuple[Mark, int]] = field(default_factory=list)

    @property
    def lines(self) -> Layout:
        return [joined(list(runs)) for _, runs in groupby(self.runs, key=lambda run: (run[0].line, run[0].row))]

    def top_is_last(self, name: str) -> bool | None:
        size = len(joined(self.runs))
        said = set()
        for mark, at in self.marks:
            if mark.kind == "top" and 1 < at < size:
                raise ParseError(f"the top of the {name} is marked in its middle")
            if mark.kind in ("top", "top_first", "top_last", "as_drawn"):
                said.add({"top": at == size > 1, "as_drawn": name == "waste"}.get(mark.kind, mark.kind == "top_last"))
        if len(said) > 1:
            raise ParseError(f"both ends of the {name} are said to be its top")
        return said.pop() if said else None

    def cards(self, name: str) -> list[Item]:
        items = [item for item in joined(self.runs) if not item.is_gap]
        for mark, _ in self.marks:
            if mark.kind in ("size", "empty") and (mark.value or 0) != len(items):
                raise ParseError(f"the {name} is said to have {mark.value or 'no'} cards, and has {len(items)}")
        return items


class Piles:
    """`named[None]` holds the cards that follow no pile's name."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.named: dict[str | None, Pile] = {}
        self.facts: dict[str, int | str | None] = {}
        name = None
        for part in (part for row in rows for part in row.parts):
            if not isinstance(part, Mark):
                self.named.setdefault(name, Pile()).runs.append(part)
            elif part.kind in PILES:
                name = part.kind
                self.named.setdefault(name, Pile())
            elif part.kind in FACTS:
                if self.facts.setdefault(FACTS[part.kind], part.value) != part.value:
                    raise ParseError(f"the {FACTS[part.kind].replace('_', ' ')} are given twice, and differ")
                name = None
            else:
                pile = self.named.setdefault(name, Pile())
                pile.marks.append((part, len(joined(pile.runs))))

    def _take_loose_pyramid(self) -> Pile:
        """A pyramid without its name, under a pile."""
        for pile in self.named.values():
            lines = pile.lines
            for start in range(len(lines)):
                for shape in (APEX_FIRST, BASE_FIRST, [PYRAMID_SIZE]):
                    if sizes_of(lines[start : start + len(shape)]) == shape:
                        pile.runs = lines[:start] + lines[start + len(shape) :]
                        return Pile(lines[start : start + len(shape)])
        raise ParseError("the table has no pyramid: give its 28 places, with '.' for each gap")

    def take_pyramid(self, order: Order, notes: Notes) -> list[Item]:
        """Cards after the pyramid's last place are the stock, unless another is named."""
        leads = [pile for name in ("pyramid", None) if (pile := self.named.pop(name, None)) and pile.runs]
        lead = Pile([run for pile in leads for run in pile.runs]) if leads else self._take_loose_pyramid()
        items, sizes = joined(lead.runs), sizes_of(lead.lines)
        if len(items) < PYRAMID_SIZE and sizes == APEX_FIRST[: len(sizes)] and not order.diagonals:
            notes(f"the pyramid has only {counted(len(sizes), 'row')}, so the rest are taken to be gone")
            return items + [Item(None, items[-1].line)] * (PYRAMID_SIZE - len(items))
        if len(items) < PYRAMID_SIZE or (len(items) > PYRAMID_SIZE and "stock" in self.named):
            wrong = [(row, size) for row, size in enumerate(sizes, 1) if row != size]
            where = f", row {wrong[0][0]} has {wrong[0][1]}" if wrong and 1 < len(sizes) <= len(ROWS) + 1 else ""
            raise ParseError(f"the pyramid has {len(items)} places{where}: it needs 28, with '.' for each gap")
        if len(items) > PYRAMID_SIZE:
            self.named["stock"] = Pile(between(lead.runs, PYRAMID_SIZE, len(items)), leads[-1].marks)
        return pyramid_of([between(runs, 0, PYRAMID_SIZE) for runs in (lead.lines, lead.runs)], order, notes)

    def stock_top_is_last(self, order: Order, notes: Notes) -> bool:
        said = self.named.get("stock", Pile()).top_is_last("stock")
        if said is False and order.stock_top_last:
            notes("the stock is marked as top first, so --stock-top-last does not apply to it")
        return order.stock_top_last if said is None else said

    def talon(self, order: Order, notes: Notes) -> tuple[list[Item], list[Item]]:
        """The waste from its bottom, and the stock from its top."""
        for name in ("stock", "waste"):
            if name not in self.named:
                notes(f"no {name} was given, so it is taken to be empty; write '{name.capitalize()}: empty' to say so")
        waste, stock = (self.named.get(name, Pile()).cards(name) for name in ("waste", "stock"))
        top_is_last = self.named.get("waste", Pile()).top_is_last("waste")
        if top_is_last is None and waste:
            notes("the waste is read in the order turned, so its top is last; otherwise write 'Waste, top first:'")
        return waste[::-1] if top_is_last is False else waste, stock[::-1] if self.stock_top_is_last(
            order, notes
        ) else stock


def account_for_words(rows: Sequence[Row], notes: Notes) -> None:
    """Reports or refuses the marks that are not used as they stand."""
    for row in rows:
        for kind, value in row.marks:
            if kind == "passes":
                raise ParseError("a count of passes may or may not include this one: write 'Recycles left: N'")
            if kind == "doubtful":
                notes(f"the count {value} is read as the recycles left; otherwise write 'Recycles used: {value}'")
            if kind == "remark" and any(end in str(value).lower() for end in ("top", "bottom", "revers", "backw")):
                raise ParseError(f"cannot tell the order from {quoted(value)}: write 'top first' or 'top last'")
            if kind == "remark":
                notes(f"skipped the remark {quoted(value)} on line {row.line}")
