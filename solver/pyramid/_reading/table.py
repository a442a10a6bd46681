"""A game in progress as it was written, and the position that it is under given rules."""

from collections import Counter
from dataclasses import dataclass

from solver._cards import DECK, KING, RANK_LETTERS, Card
from solver._errors import ParseError
from solver._text.notes import Notes
from solver._text.wording import counted, listed
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.layout import COVERS, PAIR_SUM, ROW_NUMBERS, ROWS, STOCK_SIZE
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import UNLIMITED, Rules

_MOST_NAMED = 8


@dataclass(frozen=True)
class Table:
    # None is a gap.
    pyramid: tuple[Card | None, ...]
    # The waste from its bottom, then the stock from its top. None is an unseen card.
    talon: tuple[Card | None, ...]
    waste_size: int = 0
    gone: frozenset[Card] | None = None
    # What the text says, if anything.
    recycles_left: int | str | None = None
    recycles_used: int | None = None
    cards_left: int | None = None
    # Whether it is a deal's start, so that an opening draw is still to be made.
    is_start: bool = False

    @property
    def absent(self) -> list[Card]:
        """The cards that are gone or unseen."""
        shown = {*self.pyramid, *self.talon}
        return [card for card in DECK if card not in shown]

    @property
    def unseen(self) -> list[Card]:
        return [card for card in self.absent if card not in (self.gone or ())] if None in self.talon else []

    def comes_from(self, deal: tuple[Card, ...]) -> bool:
        in_place = all(card in (None, dealt) for card, dealt in zip(self.pyramid, deal, strict=False))
        return in_place and list(self.talon) == [card for card in deal[len(self.pyramid) :] if card in self.talon]

    def check(self) -> None:
        """Refuses a table that no rules could lead to."""
        for place, card in enumerate(self.pyramid):
            if card is None and (covers := [self.pyramid[each] for each in COVERS[place] if self.pyramid[each]]):
                row = ROW_NUMBERS[place]
                where = f"row {row}, card {place - ROWS[row - 1].start + 1}"
                raise ParseError(f"{where} cannot be a gap while it is covered by {listed(covers)}")
        if len(self.talon) > STOCK_SIZE:
            raise ParseError(f"the stock and the waste have {len(self.talon)} cards, and {STOCK_SIZE} at the most")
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
        hidden = self.talon.count(None)
        unnamed = [card for card in self.absent if card not in (self.gone or ())]
        if len(unnamed) == hidden or (self.gone is None and not hidden):
            return
        names = f" ({listed(unnamed)})" if 0 < len(unnamed) <= _MOST_NAMED else ""
        advice = ": list the cards that have left the game after 'Gone:'" if self.gone is None else ""
        raise ParseError(
            f"the table has {counted(hidden, 'unseen card')}, but the deck has {len(unnamed)}{names} that are "
            f"neither shown nor listed as gone{advice}"
        )

    def _recycles(self, rules: Rules, notes: Notes) -> int | None:
        left = self.recycles_left
        if rules.passes is None:
            if isinstance(left, int):
                raise ParseError(f"the table has {counted(left, 'recycle')} left, but {rules} sets no limit on them")
            return None
        most = rules.passes - 1
        if self.recycles_used is not None:
            if self.recycles_used > most or left not in (None, most - self.recycles_used):
                raise ParseError(f"the recycles used do not fit the {counted(most, 'recycle')} that {rules} gives")
            return most - self.recycles_used
        if left is None and most and not self.is_start:
            notes(f"no count of recycles was given, so all {most} remain; for fewer, write 'Recycles left: 0'")
        if left == UNLIMITED or int(left or 0) > most:
            raise ParseError(f"the table has {left} recycles left, but {rules} gives only {counted(most, 'recycle')}")
        return most if left is None else int(left)

    def position(self, rules: Rules, notes: Notes, deal: Deal | None = None) -> Position:
        """Unless the `deal` is known, the cards that are gone fill the gaps, and the unseen ones their places."""
        unseen = iter(self.unseen)
        talon = [card or next(unseen) for card in self.talon]
        gone = [card for card in self.absent if card not in talon]
        spare = iter(gone)
        pyramid = [card or next(spare) for card in self.pyramid]
        waste_size = rules.draw if self.is_start and rules.opening_draw else self.waste_size
        position = Position(Deal((*pyramid, *spare, *talon)), rules, gone, waste_size, self._recycles(rules, notes))
        in_the_pyramid = len(self.pyramid) - self.pyramid.count(None)
        if self.cards_left not in (None, in_the_pyramid, in_the_pyramid + len(talon)):
            raise ParseError(f"the text says {self.cards_left} cards left, but the table has {position.cards_left}")
        if deal is None:
            return position
        if not self.comes_from(deal.cards):
            raise ParseError("this entry has two readings, its table and its deal, from which that table cannot come")
        return Position(deal, rules, gone, waste_size, position.recycles_left)
