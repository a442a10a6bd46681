"""What the reader finds, as plain data."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solver._cards import DECK, KING, RANK_LETTERS, Card
from solver._errors import ParseError
from solver._text.output import Notes, counted, listed
from solver.pyramid._game.layout import PAIR_SUM, PYRAMID, layout_named
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import UNLIMITED, Rules

_MOST_NAMED = 8


def misfit(cause: str) -> ParseError:
    """For cards that do not lie as the table needs."""
    advice = "give its --layout, and its rows or the 52 cards on one line, or the table as `solver show` prints it"
    return ParseError(f"{cause}. For another table, {advice}")


class Order(NamedTuple):
    """How the user says that the cards are listed."""

    stock_top_last: bool = False
    diagonals: bool = False
    # "by-suit" or "by-rank", for decks of numbers.
    numbers: str | None = None
    # The keys and columns that the caller will use, and that therefore need no note.
    keep: frozenset[str] = frozenset()
    # Those besides the standard one, in whose rows a deal may be written.
    layouts: frozenset[str] = frozenset()

    @property
    def is_usual(self) -> bool:
        return not (self.stock_top_last or self.diagonals)


@dataclass(frozen=True)
class Table:
    """A game in progress as it was written. Pickled entries hold these fields by name."""

    # The slots of the layout. None is a gap, unless its place is among those `face_down`.
    pyramid: tuple[Card | None, ...]
    # Each waste from its bottom, then the stock from its top. None is an unseen card.
    talon: tuple[Card | None, ...]
    waste_size: int = 0
    gone: frozenset[Card] | None = field(default=None, compare=False)
    # What the text says, if anything.
    recycles_left: int | str | None = None
    recycles_used: int | None = None
    cards_left: int | None = None
    # Whether it is a deal's start, so that an opening draw is still to be made.
    is_start: bool = False
    layout: str = PYRAMID.name
    # Empty for a table in the standard form, which has one waste.
    waste_sizes: tuple[int, ...] = ()
    # What each cell holds, and whether the text says that the goal needs that card.
    cells: tuple[Card | None, ...] = ()
    needs_the_cell: bool | None = None
    face_down: frozenset[int] = frozenset()

    @property
    def total_unseen(self) -> int:
        return self.talon.count(None) + len(self.face_down)

    def is_gap(self, place: int) -> bool:
        return self.pyramid[place] is None and place not in self.face_down

    @property
    def absent(self) -> list[Card]:
        """The cards that are gone or unseen."""
        shown = {*self.pyramid, *self.talon, *self.cells}
        return [card for card in DECK if card not in shown]

    @property
    def unseen(self) -> list[Card]:
        return [card for card in self.absent if card not in (self.gone or ())] if self.total_unseen else []

    def comes_from(self, codes: bytes) -> bool:
        deal = [DECK[code] for code in codes]
        in_place = all(card in (None, dealt) for card, dealt in zip(self.pyramid, deal, strict=False))
        unseen = self.unseen
        in_place &= all(deal[place] in unseen for place in self.face_down)
        talon = [
            None if card in unseen else card for card in deal[len(self.pyramid) :] if card in (*self.talon, *unseen)
        ]
        # Several wastes change the order.
        return in_place and (
            Counter(self.talon) == Counter(talon) if self.waste_sizes[1:] else list(self.talon) == talon
        )

    def check(self) -> None:
        """Refuses a table that no rules could lead to."""
        layout, most = layout_named(self.layout), len(DECK) - len(self.pyramid)
        for place in filter(self.is_gap, range(len(self.pyramid))):
            if covers := [self.pyramid[each] or "??" for each in layout.covers[place] if not self.is_gap(each)]:
                raise ParseError(f"{layout.where(place)} cannot be a gap while it is covered by {listed(covers)}")
        if len(self.talon) > most:
            raise misfit(f"the stock and the waste have {len(self.talon)} cards, and {most} at the most")
        self._check_the_count()
        gone = Counter(card.rank for card in set(self.absent).difference(self.unseen))
        for rank in range(1, KING):
            if gone[rank] > gone[PAIR_SUM - rank]:
                more, fewer = RANK_LETTERS[rank], RANK_LETTERS[PAIR_SUM - rank]
                raise ParseError(
                    f"cards go in pairs, but {gone[rank]} of rank {more} and {gone[PAIR_SUM - rank]} of rank {fewer} "
                    f"are not on the table: is a card of rank {more} missing or mistyped?"
                )

    def _check_the_count(self) -> None:
        hidden = self.total_unseen
        unnamed = [card for card in self.absent if card not in (self.gone or ())]
        if len(unnamed) == hidden or (self.gone is None and not hidden):
            return
        names = f" ({listed(unnamed)})" if 0 < len(unnamed) <= _MOST_NAMED else ""
        advice = ": list the cards that have left the game after 'Gone:'" if self.gone is None else ""
        raise ParseError(
            f"the table has {counted(hidden, 'unseen card')}, but the deck has {len(unnamed)}{names} that are "
            f"neither shown nor listed as gone{advice}"
        )

    def check_fit(self, rules: Rules) -> None:
        """Refuses a table whose parts are not those of the rules."""
        own = {"layout": self.layout, "wastes": len(self.waste_sizes) or 1, "cells": len(self.cells)}
        # At the start the wastes and the cell are empty, and need not be shown.
        for option in ("layout",) if self.is_start else own:
            if own[option] != getattr(rules, option):
                shown = " ".join(f"--{option} {value}" for option, value in own.items())
                raise misfit(f"this table has {shown}, but the rules have --{option} {getattr(rules, option)}")

    def recycles(self, rules: Rules, notes: Notes) -> int | None:
        left = self.recycles_left
        if rules.passes is None:
            if isinstance(left, int):
                raise ParseError(
                    f"the table has {counted(left, 'recycle')} left, but {rules.label} sets no limit on them"
                )
            return None
        most = rules.passes - 1
        if self.recycles_used is not None:
            if self.recycles_used > most or left not in (None, most - self.recycles_used):
                raise ParseError(
                    f"the recycles used do not fit the {counted(most, 'recycle')} that {rules.label} gives"
                )
            return most - self.recycles_used
        if left is None and most and not self.is_start:
            notes(f"no count of recycles was given, so all {most} remain; for fewer, write 'Recycles left: 0'")
        if left == UNLIMITED or int(left or 0) > most:
            raise ParseError(
                f"the table has {left} recycles left, but {rules.label} gives only {counted(most, 'recycle')}"
            )
        return most if left is None else int(left)


@dataclass
class Found:
    """One entry of a text: the `codes` of a deal's cards, a `table`, or a `fault`, which begins with its place.

    A table with unseen cards has a fault too, for those who need every card.
    """

    line: int
    codes: bytes = b""
    table: Table | None = None
    fault: str | None = None
    seed: int | str | None = None
    # Only a seed was written, with no cards.
    seed_only: bool = False
    suits_filled_in: bool = False
    # For a deal that was written in rows or piles, rather than as cards in dealing order: their layout.
    layout: str | None = None
    # A seed that was written beside cards that are not quite its own.
    other_seed: str | None = None
    name: str | None = None
    level: Level | None = None
    rules: Rules | None = None
    moves: str | None = None
    # Whether the moves have been played, so that the entry is about where they lead. None: the text does not say.
    played: bool | None = None
    # The record as it was given, if the entry is one.
    fields: dict[str, Any] | None = field(default=None, compare=False)
    notes: list[str] = field(default_factory=list, compare=False)

    @property
    def is_refused(self) -> bool:
        return bool(self.fault) and not self.table

    def note(self, text: str) -> None:
        self.notes.append(f"line {self.line}: {text}")


class Skipped(NamedTuple):
    """A note on a line that is no entry."""

    line: int
    why: str


class Heading(NamedTuple):
    """A line that holds for the entries after it: their `rules`, or a `fault` that leaves them in doubt."""

    line: int
    rules: Rules | None = None
    fault: str = ""
    # Rules and their faults hold until the next rules. A doubt about the order of typed cards holds to the end.
    is_about_order: bool = False


def faulty(line: int, cause: object) -> Found:
    return Found(line, fault=f"line {line}: {cause}")
