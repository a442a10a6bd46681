"""An Entry: what the reader gives for each deal or table of a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from solver._errors import InputError, ParseError, located
from solver._text.output import Notes, unheard
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.level import Level
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._game.view import View
from solver.pyramid._reading.written import WrittenTable

# Among the names to keep, this stands for every key that is not one of ours.
ALL_OWN_KEYS = "*"


# It is not frozen, since filling a frozen class takes longer than reading a deal and solving it.
@dataclass(slots=True, unsafe_hash=True)
class Entry:
    """One entry of a list, which begins at `line`. It has a `deal`, or else an `error` that says why not.

    A game in progress has no deal, but `is_table` is true and `position` gives it.

    `name`, `level`, `rules` and `moves` (as text) are None unless the list gives them. `played` says whether the
    entry is about the position after its moves, and is None where the list does not say. `note` is something to tell
    the user, such as that suits were filled in: a line for each of the `notes`. `fields` is the whole record as it
    was given, if the entry is one: a JSON object, or a row by its headings. A row that `is_blank` has no deal at all.
    A record may give its `layout` apart from its rules. That replaces the layout of any rules that it is played under.
    """

    line: int
    deal: Deal | None
    error: ParseError | None = None
    name: str | None = None
    level: Level | None = None
    rules: Rules | None = None
    moves: str | None = None
    note: str | None = None
    played: bool | None = None
    suits_filled_in: bool = False
    fields: Mapping[str, Any] | None = field(default=None, repr=False, compare=False)
    is_table: bool = False
    is_blank: bool = False
    layout: str | None = None
    # The cards as they were laid out, if they were; and the deal that a game in progress comes from, if it says.
    written: WrittenTable | None = field(default=None, repr=False)
    dealt: Deal | None = field(default=None, repr=False)
    # A seed that was given beside cards that are not quite its own.
    other_seed: str | None = field(default=None, repr=False, compare=False)
    # Its level is given as "winnable", which stands for any but the last.
    is_claimed_winnable: bool = field(default=False, repr=False)

    @property
    def notes(self) -> list[str]:
        """The lines of `note`."""
        return self.note.split("\n") if self.note else []

    def add_note(self, text: str) -> None:
        self.note = f"{self.note}\n{text}" if self.note else text

    @property
    def seed(self) -> int | str | None:
        """The seed that the deal or the table comes from, if the list says."""
        deal = self.deal or self.dealt
        return deal.seed if deal else None

    @property
    def is_a_saved_game(self) -> bool:
        return "history" in (self.fields or ())

    @property
    def has_unseen_cards(self) -> bool:
        """Whether some cards are written as ??, or the whole stock is left out."""
        return self.written is not None and self.written.total_unseen > 0

    def _start(self, rules: Rules | str | None, notes: Notes) -> Position:
        if self.written is None and self.deal is None:
            raise self.error or ParseError("this entry has no deal")
        if not (rules := rules or self.rules):
            raise InputError('the text names no rules, so give some, such as "basic" or "microsoft"')
        rules = replace(as_rules(rules), layout=self.layout) if self.layout else as_rules(rules)
        if self.written is None:
            return Position.start(self.deal, rules)  # type: ignore[arg-type]
        with located(f"line {self.line}"):
            return self.written.position(rules, notes, self.deal or self.dealt)

    def start(self, rules: Rules | str | None = None, *, notes: Notes = unheard) -> Position:
        """The position that the entry's `moves` start from, under these rules or else its own.

        It raises ParseError for a bad entry, or a table that the rules cannot lead to. `notes` is called with
        anything that had to be assumed.
        """
        if self.error and self.has_unseen_cards:
            raise self.error
        return self._start(rules, notes)

    def position(self, rules: Rules | str | None = None, *, notes: Notes = unheard) -> Position:
        """The position that the entry is about: its `start`, or what follows its moves if they were `played`."""
        start = self.start(rules, notes=notes)
        steps = start.follow(self.moves or "", any_suits=self.suits_filled_in) if self.played else ()
        return [start, *(position for _, position in steps)][-1]

    def view(self, rules: Rules | str | None = None, *, notes: Notes = unheard) -> View:
        """As `position`, for an entry that may have unseen cards."""
        if self.written and self.has_unseen_cards:
            return View(self._start(rules, notes), self.written.unseen)
        return View(self.position(rules, notes=notes))
