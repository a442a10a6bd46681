"""A game on a table that is not the standard one. It has one form, which is what `str(position)` writes."""

import re
from collections.abc import Sequence

from solver._cards import DECK
from solver._errors import InputError, ParseError
from solver._text.output import counted, quoted
from solver._text.spelling import plain
from solver.pyramid._game.deck import as_codes
from solver.pyramid._game.layout import Layout, layout_named
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.table import waste_names
from solver.pyramid._reading.found import Found, Table
from solver.pyramid._reading.labels import FACTS, Label
from solver.pyramid._reading.lines import Place, read_cards_line, split_comment
from solver.pyramid._reading.passed_over import data_in_a_comment
from solver.pyramid._reading.tables import UNSEEN_ADVICE, check_cards, unseen_among, with_suits

_FIRST_LINE = re.compile(r"\s*layout\s*:\s*((?:pyramid|triangle|piles)[0-9].*)", re.IGNORECASE)
_LABEL = re.compile(r"(row [0-9]+|cell|gone) ?:|(stock|waste(?: [0-9])?), ?top first ?:", re.IGNORECASE)
_NEEDED = re.compile(r"\((not )?needed\)$", re.IGNORECASE)
_FORM = "write the table as `solver show` prints it for these rules"
Numbered = tuple[int, str]


def begins_a_table(text: str) -> bool:
    return bool(_FIRST_LINE.match(text))


def ends_a_table(text: str) -> bool:
    return bool(re.search(r"(?i)recycles\s+left", split_comment(text)[0]))


class Parts:
    """The lines of a table so far."""

    def __init__(self, first_line: str) -> None:
        self.layout: Layout = layout_named(plain(split_comment(first_line)[0]).partition(":")[2])
        self.rows: list[list[Place]] = []
        # Each with its top card first.
        self.piles: dict[str, list[Place]] = {}
        self.facts: dict[str, int | str | None] = {}
        self.needs_the_cell: bool | None = None

    @property
    def has_every_row(self) -> bool:
        return len(self.rows) == len(self.layout.rows)

    def add(self, number: int, typed: str) -> None:
        text, comment = split_comment(typed)
        if data := data_in_a_comment(comment):
            raise ParseError(data.cause)
        text = " ".join(plain(text).split())
        label = _LABEL.match(text)
        name, text = ((label[1] or label[2]).lower(), text[label.end() :]) if label else ("", text)
        if name == "cell" and (needed := _NEEDED.search(text)):
            text, self.needs_the_cell = text[: needed.start()], not needed[1]
        line = read_cards_line(number, text)
        if line.with_a_gap and not self.has_every_row and len(line.places) < len(self.layout.rows[len(self.rows)]):
            line = line.with_a_gap
        facts = {FACTS[kind]: value for kind, value in line.labels if kind in FACTS and kind != "passes"}
        is_empty = bool(name) and line.parts == [Label("size", 0)]
        for fault in filter(None, (line.fault, *(place.fault for place in line.places if not place.unseen))):
            raise ParseError(fault)
        if line.name or (len(facts) < len(line.labels) and not is_empty) or (facts and (name or line.places)):
            raise ParseError(f"cannot read {quoted(typed.strip())}: {_FORM}")
        for twice in facts.keys() & self.facts.keys() | {name} & self.piles.keys():
            raise ParseError(f"'{twice}' is given twice")
        self.facts |= facts
        if name or line.places:
            self._add_places(name, line.places)

    def _add_places(self, name: str, places: list[Place]) -> None:
        if not self.has_every_row:
            row, size = len(self.rows) + 1, len(self.layout.rows[len(self.rows)])
            if name not in ("", f"row {row}") or len(places) != size:
                found = f"'{name}' comes in its place" if name not in ("", f"row {row}") else f"this has {len(places)}"
                raise ParseError(f"row {row} of --layout {self.layout.name} has {counted(size, 'place')}, and {found}")
            self.rows.append(places)
        elif name.startswith("row") or not (name or self.piles):
            raise ParseError(f"--layout {self.layout.name} has only {counted(len(self.rows), 'row')}")
        elif any(place.is_gap for place in places):
            raise ParseError("only a row can have a gap")
        else:
            self.piles.setdefault(name or list(self.piles)[-1], []).extend(places)

    def table(self) -> Table:
        """The rows alone are the start of a game whose stock is unseen."""
        if not self.has_every_row:
            raise ParseError(
                f"--layout {self.layout.name} has {len(self.layout.rows)} rows, and this has {len(self.rows)}"
            )
        piles, slots = dict(self.piles), [place for row in self.rows for place in row]
        shown = {"the layout": slots} | {f"the {name}": pile for name, pile in piles.items()}
        gone, cell, face_down = piles.pop("gone", None), piles.pop("cell", None), unseen_among(slots)
        check_cards(shown, (gone or []) + (cell or []))
        if not (self.piles or self.facts.keys() - {"rules"} or any(place.is_gap for place in slots)):
            unseen = (None,) * (len(DECK) - len(slots))
            return Table(with_suits(slots)[0], unseen, is_start=True, layout=self.layout.name, face_down=face_down)
        names = waste_names(max(len(piles) - 1, 1))
        if piles.keys() != {"stock", *names} or "recycles left" not in self.facts or len(cell or ()) > 1:
            raise ParseError(
                f"a table has a stock, each waste, one card at the most in a cell, and its recycles: {_FORM}"
            )
        wastes = [place for name in names for place in reversed(piles[name])]
        cards, talon, held, left = with_suits(slots, wastes + piles["stock"], cell or (), gone or ())
        cards_left = self.facts.get("cards left")
        return Table(
            cards,
            talon,
            len(wastes),
            None if gone is None else frozenset(filter(None, left)),
            self.facts["recycles left"],
            cards_left=cards_left if isinstance(cards_left, int) else None,
            layout=self.layout.name,
            waste_sizes=tuple(len(piles[name]) for name in names),
            cells=() if cell is None else held or (None,),
            needs_the_cell=self.needs_the_cell,
            face_down=face_down,
        )


def parse_table(lines: Sequence[Numbered]) -> Found:
    """What cannot be read gives a Found with a `fault`."""
    (first, first_text), last = lines[0], lines[-1][0]
    found, where = Found(first), f"line {first}"
    try:
        parts = Parts(first_text)
        for number, text in lines[1:]:
            where = f"line {number}"
            parts.add(number, text)
        where = f"line {first}" if first == last else f"lines {first}-{last}"
        found.table = table = parts.table()
        table.check()
    except InputError as error:
        return Found(first, fault=f"{where}: {error}")
    places = (place for part in (*parts.rows, *parts.piles.values()) for place in part)
    found.suits_filled_in = next((not place.card.suit for place in places if place.card), False)
    found.rules = Rules.named(str(parts.facts["rules"])) if "rules" in parts.facts else None
    if table.total_unseen:
        found.fault = f"{where}: the table has unseen cards. {UNSEEN_ADVICE}"
    elif not (table.absent or any(table.cells) or max(table.waste_sizes or [0]) > 1 < len(table.waste_sizes)):
        found.codes = as_codes(filter(None, table.pyramid + table.talon))
    return found
