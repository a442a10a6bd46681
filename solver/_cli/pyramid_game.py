"""A whole game of Pyramid, with advice at each step.

At a terminal a step is all the advised moves up to the next new card, and that card may be typed in answer to it.
Through a pipe a step is one move, so that a script's lines keep their meaning whatever the advice is.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from solver._cards import RANK_LETTERS, Card
from solver._cli.console import Console, Status, printable
from solver._cli.dialogue import Dialogue
from solver._cli.hint import loss_line, outlook_lines
from solver._cli.output import with_short_rules
from solver._cli.request import Request
from solver._errors import InputError
from solver._text.output import counted
from solver._text.spelling import read_cards
from solver.pyramid import Advice, Deal, Entry, Move, Rules, Verdict, View, advise, replay
from solver.pyramid._display.steps import steps_of
from solver.pyramid._reading.history import History, is_a_saved_game
from solver.pyramid._reading.typed import TypedTable, is_labelled

SECONDS_TO_ADVISE = 1
_SAMPLED = '"About" marks an estimate of what following the advice achieves.'
_HELP = (
    'Enter takes the advice. Type other moves as "draw", "K" or "4+9". Also: undo, fix, why, table, save FILE, quit.',
    'Where two cards look alike, add their places: "4 (row 7) + 9 (waste)".',
    '"fix 8h 7h" says that a card typed as 8h is really 7h. "why" gives the figures of every move.',
)
_FIRST_HELP_WITHOUT_HINTS = (
    'Type a move, such as "draw", "K" or "4+9", or "hint" for advice. Also: undo, why, table, resign, save FILE, quit.'
)
_HELP_AT_A_TERMINAL = (
    'When a new card is asked for, typing it takes the advice. It may also follow a move of your own: "draw 7h".',
    'A bare K is then the new card, so to remove a king type "take K".',
)
# What the table shows only so that it can be read back.
_FOR_THE_READER = r"(?m)^(?:Gone|Rules):.*\n(?: .*\n)*"


class PyramidDialogue(Dialogue):
    def __init__(self, rules: Rules, request: Request, console: Console) -> None:
        super().__init__(console)
        self.game: History | None = None
        self._request, self._layout, self._on_request = request, rules.layout, request.hints == "ask"
        self._typed = TypedTable(rules.geometry, request.source.orders, face_down=rules.face_down)
        self._advice: Advice | None = None
        self._advised: list[Move] = []
        self._table_shown: object = None
        self._why_shown, self._is_known_lost, self._has_resigned = "", False, False
        self._view_shown: View | None = None
        self.commands |= {
            "table": self._show_table,
            "why": self._show_figures,
            "hint": self._hint,
            "resign": self._resign,
        }
        self.commands_with_text["fix"] = self._fix
        first = _FIRST_HELP_WITHOUT_HINTS if self._on_request else _HELP[0]
        self.help = first, *_HELP[1:], *_HELP_AT_A_TERMINAL * self.at_a_terminal

    def begin(self, entry: Entry) -> None:
        rules = self._request.source.rules.only("play", entry)
        for note in entry.notes[entry.suits_filled_in :]:
            self.console.note(note)
        view = entry.view(rules, notes=self.console.note)
        if self._request.face_down and not view.face_down and not self._typed.lines:
            self.console.note("--face-down hides no card that is written out: write each covered card as ??")
        self.game = (
            History.from_dict(entry.fields or {}, view)
            if is_a_saved_game(entry)
            else History(view, ranks_alone=entry.suits_filled_in)
        )

    def _begun(self) -> History:
        if self.game is None:
            raise InputError("the table is not whole yet; undo takes back a row")
        return self.game

    def _name(self, card: Card, width: int = 0) -> str:
        return RANK_LETTERS[card.rank].rjust(width) if self._begun().ranks_alone else self.console.card(card, width)

    # What is printed

    def _show_table(self) -> None:
        view, width = self._begun().view, 3 if self.console.symbols else 2
        self._table_shown = view.rows, view.cell
        self.console.print("", re.sub(_FOR_THE_READER, "", view.to_text(lambda card: self._name(card, width), width)))
        if view.rules.cells:
            self.say_once('To put a card in the cell, type such as "hold 5".')

    def _show_figures(self) -> None:
        if self._on_request and self._advice is None:
            self._hint()
        advice = self._advice_on(self._begun().view)
        self.console.print(advice.describe(self._name), *outlook_lines(advice, self._name))

    def _in_words(self, game: History, moves: Sequence[Move]) -> Iterator[str]:
        """A line for each removal, with the drawing that leads to it."""
        parts: list[str] = []
        for before, _, move, times in steps_of(game.view, moves, game.after):
            parts.append(before.describe_draws(times) if move.kind == "draw" else before.describe(move, self._name))
            if move.cards:
                yield _as_one_sentence(parts)
                parts = []
        if parts:
            yield _as_one_sentence(parts)

    def _advice_on(self, view: View) -> Advice:
        if self._advice is None or self._advice.view is not view:
            request, limits = self._request, self._request.limits.started()
            self._advice = advice = advise(view, request.aim, samples=request.samples, **limits.as_arguments())
            seconds = max(limits.seconds, 0) if self.at_a_terminal else 0
            more: dict[str, Any] = limits.as_arguments() | {"time_limit": seconds}
            self._advised = list(advice.until_a_new_card(samples=request.samples, **more))
        return self._advice

    def _show_advice(self, view: View) -> None:
        advice = self._advice_on(view)
        if advice.lost and not self._is_known_lost:
            loss = loss_line(advice, self._name)
            self.console.print(f"{loss} The advice plays on for the score." if advice.best else loss)
        self._is_known_lost |= advice.lost
        for number, line in enumerate(self._in_words(self._begun(), self._advised)):
            self.console.print(f"{' then' if number else 'Hint:'} {self.console.paint(line, 'bold')}")
        why = advice.describe(self._name)
        if why != self._why_shown or not advice.best:
            self.console.print(f"Why:  {why}" if advice.best else why)
        self._why_shown = why
        if advice.limit:
            self.console.print(f"      (Not exact: the best advice within the {advice.limit} limit.)")
        if " about " in why:
            self.say_once(_SAMPLED)

    def _hint(self) -> None:
        view, self._why_shown = self._begun().view, ""
        if view.to_reveal:
            raise InputError(f"first type the card that now shows ({view.to_reveal})")
        self._show_advice(view)

    def _resign(self) -> None:
        self._has_resigned = bool(self._begun())
        self.stop()

    def _prompt_for_a_row(self) -> str:
        row = self._typed.next_row
        if row is None:
            return "The table goes on (Enter when it is whole)"
        if self._typed.lines or self._layout == Rules().layout:
            return "The pyramid, from the apex" if row == 1 else f"Row {row}"
        return f"Row {row} of {self._layout}"

    def prompt(self) -> str | None:
        if self.game is None:
            return self._prompt_for_a_row()
        view = self.game.view
        if view.is_won:
            return None
        if view.to_reveal:
            return _place_asked(view).capitalize()
        is_new, self._view_shown, on_request = view is not self._view_shown, view, self._on_request
        if is_new and (on_request or self._table_shown != (view.rows, view.cell)):
            self._show_table()
        if is_new and on_request:
            self._advice, self._advised = None, []
        elif is_new:
            self._show_advice(view)
        if self._advice is None:
            return "No card can go any more. Enter to end, or undo" if self.game.is_stuck else "Move"
        for move in self._advised:
            view = view.play(move)
        if view.to_reveal and self.at_a_terminal and not self.game.deal:
            return f"New card ({view.to_reveal}), or another move"
        return "Move" if self._advised else "Enter to end, or undo"

    # What is typed

    def take(self, line: str) -> None:
        game, text = self.game, line.strip()
        if game is None or (not game.steps and self._typed.lines and is_labelled(line)):
            self.game = None
            if entry := self._typed.add(line):
                self.begin(entry)
        elif game.view.to_reveal:
            if not (cards := read_cards(text, "a card")):
                raise InputError(f"type the card that now shows ({game.view.to_reveal}), such as 7h or 7")
            game.add_with_cards([], cards)
        elif not (text or self._advised):
            if self._advice is None and not game.is_stuck:
                raise InputError('type a move, such as "draw" or "4+9", or "hint" for advice')
            self._resign()
        elif self.at_a_terminal and not game.deal:
            can_take_a_king = any(move.kind == "king" for move in game.view.legal_moves())
            moves, cards = game.split(text, self._advised)
            game.add_with_cards(moves, cards)
            if can_take_a_king and cards and text.upper() == "K":
                self.console.print('That K is the new card. To remove a king instead, undo and type "take K".')
        else:
            before = game.view
            moves = game.moves_in(text) if text else self._advised
            said = list(self._in_words(game, moves)) if self._on_request else []
            game.add(moves)
            shown = [
                f"{self._name(card)} ({_where(game.view, card)})" for card in sorted(before.unseen - game.view.unseen)
            ]
            self.console.print(*said)
            if shown:
                self.console.print(f"New: {', '.join(shown)}.")

    def undo(self) -> None:
        if self.game and self.game.steps:
            events = self.game.undo()
            names = (
                each.to_text(self._name) if isinstance(each, Move) else f"the card {self._name(each)}"
                for each in events
            )
            self.console.print(f"Took back: {', '.join(names)}")
            self._is_known_lost = self._is_known_lost and self._advice_on(self.game.view).lost
            self._advice, self._view_shown, self._why_shown = None, None, ""
        elif self._typed.lines:
            self.console.print(f"Took back: {printable(self._typed.lines.pop())}")
            self.game = self._table_shown = None
        else:
            self.console.print("There is nothing to undo.")

    def _fix(self, text: str) -> None:
        self.game, self._is_known_lost = self._begun().corrected(text), False
        # The rows as they were typed are wrong now, so undo must not go back to them.
        self._typed.lines = []
        self._show_table()

    def saved(self) -> dict[str, Any]:
        return self._begun().to_dict()

    def _looking_back(self, game: History, deal: Deal) -> str:
        found = replay(deal, game.view.rules, game.moves, **self._request.limits.as_arguments())
        if found.verdict is Verdict.WINNABLE:
            return "With every card known, this game could still be won from here."
        if found.best_score is None:
            return f"The {found.limit} limit ended the search for whether this deal could be won."
        if not found.lost_at:
            best = counted(found.best_score, "card")
            return f"This deal could not be won. With every card known, the best score is {best} left."
        before, made = found.positions[found.lost_at - 1], found.moves[found.lost_at - 1]
        words = [before.describe([move], self._name)[0] for move in filter(None, (made, found.instead))]
        lost = f"This deal could be won, with every card known, until move {found.lost_at}"
        return f"{lost}: {'. This would have kept the win: '.join(words)}."

    def end(self) -> None:
        game = self.game
        if game and game.view.is_won:
            self.console.print("", "The game is won.")
        elif game:
            view = game.view
            if game.deal and (self._has_resigned or self._is_known_lost or game.is_stuck):
                self.console.print("", self._looking_back(game, game.deal))
            self.console.print("")
            if game.deal:
                hints = " --hints ask" if self._on_request else ""
                self.console.print(f"# To go on with this deal: {_command_for(game)}{hints}")
            heading = f"# {counted(view.cards_left, 'card')} left. To resume, give this table to solver play:"
            table = view.to_text(lambda card: self._name(card, 2)) if game.ranks_alone else str(view)
            self.console.print(heading, with_short_rules(table, view.rules))
        elif self._typed.lines:
            self.console.print("", "# The table is not whole. This much was typed:", *map(printable, self._typed.lines))
            self.console.mark(Status.BAD_INPUT)


def _as_one_sentence(parts: list[str]) -> str:
    return ", ".join([parts[0], *(part[0].lower() + part[1:] for part in parts[1:])]) + "."


def _place_asked(view: View) -> str:
    place = view.to_reveal or ""
    return place if place.startswith("row") else f"top of {place if place[-1].isdigit() else f'the {place}'}"


def _where(view: View, card: Card) -> str:
    part, _ = view.locate(card) or ("gone", 0)
    return f"row {part}" if isinstance(part, int) else part


def _command_for(game: History) -> str:
    moves = " ".join(map(str, game.moves))
    return f'solver play --seed {game.deal and game.deal.seed} --rules "{game.view.rules.label}" --moves "{moves}"'
