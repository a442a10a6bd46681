"""A deal or a game in progress as it was written, and the position that it is under some rules."""

from collections import Counter
from dataclasses import dataclass, field

from solver._cards import DECK, KING, RANK_LETTERS, Card
from solver._errors import ParseError
from solver._text.output import Notes, counted, listed
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.layout import PAIR_SUM, Layout
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import UNLIMITED, Rules

Cards = tuple[Card | None, ...]
_MOST_NAMED = 8


@dataclass(frozen=True)
class WrittenTable:
    layout: Layout
    # None is a gap, unless its place is among those `face_down`.
    slots: Cards
    face_down: frozenset[int]
    # Each waste from its bottom, and last the stock from its top. None is an unseen card.
    piles: tuple[Cards, ...]
    # Whether it is a deal's start, so that an opening draw is still to be made, and empty parts need not be shown.
    is_start: bool
    # The rest is None where the text does not say. A cell that is empty has no cards.
    cell: Cards | None = None
    # The places that the held card may have come from; or else whether the goal needs it.
    cell_origin: range | bool | None = None
    gone: frozenset[Card] | None = None
    counts: dict[str, int | str] = field(default_factory=dict, hash=False)

    @property
    def talon(self) -> Cards:
        return sum(self.piles, ())

    @property
    def total_unseen(self) -> int:
        return self.talon.count(None) + len(self.face_down)

    @property
    def _absent(self) -> list[Card]:
        """The cards that are unseen or gone, but for any that are listed as gone."""
        named = {*self.slots, *self.talon, *(self.cell or ()), *(self.gone or ())}
        return [card for card in DECK if card not in named]

    @property
    def unseen(self) -> list[Card]:
        return self._absent if self.total_unseen else []

    @property
    def _removed(self) -> list[Card]:
        return sorted(self.gone or ()) if self.total_unseen else sorted([*self._absent, *(self.gone or ())])

    def _is_gap(self, place: int) -> bool:
        return self.slots[place] is None and place not in self.face_down

    def comes_from(self, deal: Deal) -> bool:
        unseen, in_talon = set(self.unseen), set(self.talon)
        shown = [None if card in unseen else card for card in deal.cards]
        in_place = all(self._is_gap(place) or card == shown[place] for place, card in enumerate(self.slots))
        talon = [card for card in shown[len(self.slots) :] if card is None or card in in_talon]
        # Several wastes change the order.
        return in_place and (Counter(self.talon) == Counter(talon) if self.piles[2:] else list(self.talon) == talon)

    def check(self) -> None:
        """Refuses a table that no rules could lead to."""
        layout, most = self.layout, len(DECK) - len(self.slots)
        for place in filter(self._is_gap, range(len(self.slots))):
            if covers := [self.slots[each] or "??" for each in layout.covers[place] if not self._is_gap(each)]:
                raise ParseError(f"{layout.where(place)} cannot be a gap while it is covered by {listed(covers)}")
        if len(self.talon) > most:
            raise ParseError(f"the stock and the waste have {len(self.talon)} cards, and {most} at the most")
        if len(absent := self._absent) != self.total_unseen and (self.total_unseen or self.gone is not None):
            names = f" ({listed(absent)})" if 0 < len(absent) <= _MOST_NAMED else ""
            advice = ": list the cards that have left the game after 'Gone:'" if self.gone is None else ""
            raise ParseError(
                f"the table has {counted(self.total_unseen, 'unseen card')}, but the deck has {len(absent)}{names} "
                f"that are neither shown nor listed as gone{advice}"
            )
        gone = Counter(card.rank for card in self._removed)
        for rank in range(1, KING):
            if gone[rank] > gone[PAIR_SUM - rank]:
                more, fewer = RANK_LETTERS[rank], RANK_LETTERS[PAIR_SUM - rank]
                raise ParseError(
                    f"cards go in pairs, but {gone[rank]} of rank {more} and {gone[PAIR_SUM - rank]} of rank {fewer} "
                    f"are not on the table: is a card of rank {more} missing or mistyped?"
                )

    def _check_parts(self, rules: Rules) -> None:
        own = {"layout": self.layout.name, "wastes": len(self.piles) - 1, "cells": int(self.cell is not None)}
        for option in ("layout",) if self.is_start else own:
            if own[option] != getattr(rules, option):
                flags = " ".join(f"--{name} {value}" for name, value in own.items() if name in (option, "layout"))
                raise ParseError(
                    f"these cards lie as {flags}, but the rules have --{option} "
                    f"{getattr(rules, option)}: give that, or the table as `solver show` prints it for the rules"
                )

    def _recycles_left(self, rules: Rules, notes: Notes) -> int | None:
        left, used = self.counts.get("recycles_left"), self.counts.get("recycles_used")
        if rules.passes is None:
            if isinstance(left, int):
                raise ParseError(f"the table has {counted(left, 'recycle')} left, but {rules.label} sets no limit")
            return None
        most = rules.passes - 1
        if isinstance(used, int):
            if used > most or left not in (None, most - used):
                raise ParseError(f"the recycles used do not fit the {most} that {rules.label} gives")
            return most - used
        if left is None and most:
            # Such a table is written as we print it, so this one has been cut short.
            if not rules.has_standard_table:
                raise ParseError(
                    "the count of recycles is missing: end the table with a line such as 'Recycles left: 0'"
                )
            notes(f"no count of recycles was given, so all {most} remain; for fewer, write 'Recycles left: 0'")
        if left == UNLIMITED or int(left or 0) > most:
            raise ParseError(f"the table has {left} recycles left, but {rules.label} gives only {most}")
        return most if left is None else int(left)

    def _origins(self, gaps: list[int], rules: Rules) -> list[int]:
        """Those of the empty places that the held card may have come from."""
        origin, needed = self.cell_origin, rules.needed_places
        gaps = [
            gap for gap in gaps if (gap in origin if isinstance(origin, range) else origin in (None, gap in needed))
        ]
        if len({gap in needed for gap in gaps}) != 1:
            raise ParseError(
                "say truly where the held card came from: add such as '(from row 7, card 2)' or '(from the stock)'"
            )
        return gaps

    def position(self, rules: Rules, notes: Notes, dealt: Deal | None) -> Position:
        """Unseen cards fill their places in sorted order. So do those that are gone, unless they were `dealt`."""
        self._check_parts(rules)
        unseen, removed, held = iter(self.unseen), self._removed, next(iter(self.cell or ()), None)
        slots = [next(unseen) if place in self.face_down else card for place, card in enumerate(self.slots)]
        piles = [[card or next(unseen) for card in pile] for pile in self.piles]
        talon = [card for pile in piles for card in pile]
        cards = [*slots, *[None] * (len(DECK) - len(slots) - len(talon)), *talon]
        if dealt and not self.total_unseen:
            cards = [None if card == held else card for card in dealt.cards]
        if held:
            cards[self._origins([place for place, card in enumerate(cards) if not card], rules)[0]] = held
        spare = iter(removed)
        deal = Deal(tuple([card or next(spare) for card in cards]))
        deal = dealt if deal == dealt and dealt else deal
        if self.is_start:
            return self._with_its_count_checked(Position.start(deal, rules))
        waste_size, recycles = len(talon) - len(piles[-1]), self._recycles_left(rules, notes)
        position = Position(deal, rules, removed, waste_size, recycles, held, piles if rules.wastes > 1 else None)
        if held and deal is not dealt and not isinstance(self.cell_origin, range):
            unsure = position.with_fields(knows_cell_origin=False)
            position = unsure if len(unsure.possible_cell_origins()) > 1 else position
        return self._with_its_count_checked(position)

    def _with_its_count_checked(self, position: Position) -> Position:
        """A table that was printed under one goal may be read under the other."""
        in_slots = sum(card is not None for card in position.slots)
        said = self.counts.get("cards_left")
        if said not in (None, position.cards_left, in_slots, len(DECK) - len(position.removed)):
            raise ParseError(f"the text says {said} cards left, but the table has {position.cards_left}")
        return position
