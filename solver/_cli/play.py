"""Advise move by move in a real game, asking for each card as it is turned.

Type the pyramid, row by row from the apex, or name a file with the table. Ranks alone are enough. Then press Enter for
the advised move, or type another. "undo" takes back the last thing typed, and "quit" prints the table to resume from.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import IO, cast

from solver._cards import RANK_LETTERS, Card
from solver._cli.console import Console, Status, printable
from solver._cli.hint import add_advice_options, advice_lines, advice_on
from solver._cli.jobs import entries_in, with_count
from solver._cli.options import add_limits, add_orders, add_rules, chosen_rules, limits_of, orders_of, source_name
from solver._errors import IllegalMoveError, InputError, located, whole_number
from solver._system import WaitingInput
from solver._text.input import typed_lines
from solver._text.output import counted
from solver._text.spelling import read_cards
from solver.pyramid import Advice, Entry, Rules, View, read_deal
from solver.pyramid._reading.typed import TypedTable, is_labelled

EXAMPLES = ("solver play --rules microsoft", "solver play table.txt")
_UNDO, _QUIT, _HELP = ("undo", "u", "back"), ("quit", "exit", "stop"), ("help", "h", "?")
_HOW = (
    'Enter makes the advised move. Others are typed as "draw", "K", "4+9" or "4 (row 7) + 9 (waste)". Also: undo, quit.'
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a pyramid, or a table to resume from")
    parser.add_argument("--deal", metavar="TEXT", help="the same as text")
    add_orders(parser)
    add_rules(parser, "basic")
    add_advice_options(parser)
    add_limits(parser)


class _Dialogue:
    def __init__(self, arguments: Namespace, console: Console) -> None:
        self._arguments, self._console = arguments, console
        self._lines: Iterator[str] = iter(())
        if sys.stdin:
            self._lines = typed_lines(cast(IO[bytes], WaitingInput(sys.stdin.buffer)))
        self._layout = chosen_rules(arguments, Rules.named("basic"))[0].layout
        self._typed = TypedTable(self._layout, **orders_of(arguments))
        # One for each thing that was typed.
        self._views: list[View] = []
        self._advice: Advice | None = None
        # Whether the suits are made up: all of them, or some.
        self._ranks_alone = self._any_suits = False

    def begin(self, entry: Entry) -> None:
        all_rules = chosen_rules(self._arguments, entry.rules or Rules.named("basic"))
        for note in entry.notes[entry.suits_filled_in :]:
            self._console.note(note)
        self._views = [entry.view(all_rules[0], notes=self._console.note)]
        if all_rules[0].cells:
            self._console.print('To put a card in the cell, type such as "hold 5".')
        self._ranks_alone = self._any_suits = entry.suits_filled_in

    def _name(self, card: Card, width: int = 0) -> str:
        return RANK_LETTERS[card.rank].rjust(width) if self._ranks_alone else self._console.card(card, width)

    def _prompt(self) -> str:
        if not self._views:
            row = self._typed.next_row
            if row is None:
                return "The table goes on (Enter when it is whole)"
            first = "The pyramid, from the apex" if self._layout == Rules().layout else f"Row 1 of {self._layout}"
            return first if row == 1 else f"Row {row}"
        view = self._views[-1]
        if view.to_reveal:
            return f"Top of the {view.to_reveal}".replace("the waste ", "waste ")
        if self._advice is None or self._advice.view is not view:
            width = 3 if self._console.symbols else 2
            self._console.section(view.to_text(lambda card: self._name(card, width), width))
            self._advice = advice_on(view, self._arguments)
            self._console.print(*advice_lines(self._console, self._advice, self._name))
        return "Move" if self._advice.best else "Enter to end, or undo"

    def _reveal(self, view: View, text: str) -> View:
        if not read_cards(text, "a card"):
            raise InputError(f"type the card that now tops the {view.to_reveal}, such as 7h or 7")
        for card in read_cards(text, "a card"):
            # Where we made suits up, the real one may look taken.
            is_taken = self._any_suits and str(card) not in map(str, view.unseen)
            view = view.reveal(RANK_LETTERS[card.rank] if is_taken else str(card))
            self._any_suits |= not card.suit
        return view

    def _take(self, line: str) -> bool:
        """Whether the game goes on."""
        text = line.strip()
        if text.lower() in _QUIT:
            return False
        if text.lower() in _HELP:
            self._console.print(_HOW)
        elif text.lower() in _UNDO:
            self._undo()
        elif not self._views or (len(self._views) == 1 and self._typed.lines and is_labelled(line)):
            self._views = []
            if entry := self._typed.add(line):
                self.begin(entry)
        elif self._views[-1].to_reveal:
            self._views.append(self._reveal(self._views[-1], text))
        elif text:
            self._views += [view for _, view in self._views[-1].follow(text, any_suits=self._any_suits)][-1:]
        elif self._advice and self._advice.best:
            self._views.append(self._views[-1].play(self._advice.best))
        else:
            return False
        return True

    def _undo(self) -> None:
        if len(self._views) > 1:
            self._views.pop()
        elif self._typed.lines:
            self._console.print(f"Took back: {printable(self._typed.lines.pop())}")
            self._views = []
        else:
            self._console.print("There is nothing to undo.")

    def run(self) -> None:
        while not (self._views and self._views[-1].is_won):
            self._console.ask(f"{self._prompt()}: ")
            line = next(self._lines, None)
            self._console.answered(line)
            try:
                if line is None or not self._take(line):
                    return
            except (InputError, IllegalMoveError) as error:
                self._console.print(f"Try again: {printable(str(error))}")

    def end(self) -> None:
        if self._views and self._views[-1].is_won:
            self._console.section("The game is won.")
        elif self._views:
            view = self._views[-1]
            heading = f"# {counted(view.cards_left, 'card')} left. To resume, give this table to solver play:"
            self._console.section(
                heading, view.to_text(lambda card: self._name(card, 2)) if self._ranks_alone else str(view)
            )
        elif self._typed.lines:
            self._console.section("# The table is not whole. This much was typed:", *map(printable, self._typed.lines))
            self._console.mark(Status.BAD_INPUT)


def _given_entry(arguments: Namespace, console: Console) -> Entry | None:
    if arguments.deal is not None:
        if arguments.file is not None:
            raise InputError("give a file or --deal, not both")
        with located("--deal"):
            return read_deal(arguments.deal, **orders_of(arguments))
    if arguments.file in (None, "-"):
        return None
    entries, several = with_count(entries_in(arguments.file, arguments, console))
    entry = next(entries, None)
    if entry and entry.error and not entry.is_table:
        raise InputError(f"{source_name(arguments.file)}: {entry.error}")
    if several or entry is None:
        raise InputError(f"play takes one table, and {arguments.file} has {'more' if several else 'none'}")
    return entry


def run(arguments: Namespace, console: Console) -> None:
    limits_of(arguments)  # only to refuse bad limits before any typing
    if len(chosen_rules(arguments, Rules.named("basic"))) > 1:
        raise InputError("play takes one set of --rules")
    whole_number(arguments.samples, "--samples", 1)
    dialogue = _Dialogue(arguments, console)
    if entry := _given_entry(arguments, console):
        dialogue.begin(entry)
    console.print(_HOW)
    try:
        dialogue.run()
    finally:
        console.answered(None)
        dialogue.end()
