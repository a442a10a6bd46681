"""A whole game of Pyramid, with advice at each step.

At a terminal a step is all the advised moves up to the next new card, and that card may be typed in answer to it.
Through a pipe a step is one move, so that a script's lines keep their meaning whatever the advice is.
"""

from typing import Any

from solver._cli.console import Console, Status, printable
from solver._cli.dialogue import Dialogue
from solver._cli.request import Request
from solver._errors import InputError
from solver._limits import Limits
from solver._text.output import counted
from solver.pyramid import Advice, Entry, Game, Move, Rules, View
from solver.pyramid._middle.game_words import ESTIMATES_EXPLAINED, GameWords, place_asked
from solver.pyramid._middle.hints import outlook_lines
from solver.pyramid._middle.typed import TypedTable, is_labelled, moves_and_cards_in

SECONDS_TO_ADVISE = 1
# A review may take as long as so many pieces of advice.
_TIME_OF_A_REVIEW = 10
_HELP = (
    'Enter takes the advice. Type other moves as "draw", "K" or "4+9". Also: undo, fix, why, table, save FILE, quit.',
    'Where two cards look alike, add their places: "4 (row 7) + 9 (waste)".',
    '"fix 8h 7h" says that a card typed as 8h is really 7h. "why" gives the figures of every move.',
    '"resign" ends the game and reviews it. At a real table, "review" does that and plays on.',
)
_FIRST_HELP_WITHOUT_HINTS = (
    'Type a move, such as "draw", "K" or "4+9", or "hint" for advice. Also: undo, why, table, resign, save FILE, quit.'
)
_HELP_AT_A_TERMINAL = (
    'When a new card is asked for, typing it takes the advice. It may also follow a move of your own: "draw 7h".',
    'A bare K is then the new card, so to remove a king type "take K".',
)


class PyramidDialogue(Dialogue):
    def __init__(self, rules: Rules, request: Request, console: Console) -> None:
        super().__init__(console)
        self.game: Game | None = None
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
            "review": self._review_so_far,
        }
        self.commands_with_text["fix"] = self._fix
        first = _FIRST_HELP_WITHOUT_HINTS if self._on_request else _HELP[0]
        self.help = first, *_HELP[1:], *(_HELP_AT_A_TERMINAL if self.at_a_terminal else ())

    def begin(self, entry: Entry) -> None:
        rules = self._request.source.rules.only("play", entry)
        # The note on suits comes first, and here it is plain that ranks are enough.
        for note in entry.notes[1:] if entry.suits_filled_in else entry.notes:
            self.console.note(note)
        self.game = Game.from_entry(entry, rules, self.console.note)
        if self._request.face_down and not self.game.view.face_down and not self._typed.lines:
            self.console.note("--face-down hides no card that is written out: write each covered card as ??")

    def _begun(self) -> Game:
        if self.game is None:
            raise InputError("the table is not whole yet; undo takes back a row")
        return self.game

    @property
    def _words(self) -> GameWords:
        return GameWords(self._begun(), self.console)

    # What is printed

    def _show_table(self) -> None:
        view = self._begun().view
        self._table_shown = view.rows, view.cell
        self.console.print("", self._words.table())
        if view.rules.cells:
            self.say_once('To put a card in the cell, type such as "hold 5".')

    def _show_figures(self) -> None:
        if self._on_request and self._advice is None:
            self._hint()
        advice, name = self._advice_now(), self._words.name
        self.console.print(advice.describe(name), *outlook_lines(advice, name))

    def _advice_now(self) -> Advice:
        game, request = self._begun(), self._request
        if self._advice is None or self._advice.view != game.view:
            limits = request.limits.started()
            self._advice = game.advice(request.aim, samples=request.samples, **limits.as_arguments())
            # With no time, the advice is one move.
            further = limits if self.at_a_terminal else Limits(0, None)
            self._advised = game.advised_moves(self._advice, request.samples, further)
        return self._advice

    def _show_advice(self) -> None:
        advice, words = self._advice_now(), self._words
        if advice.lost and not self._is_known_lost:
            self.console.print(words.loss(advice))
        self._is_known_lost |= advice.lost
        for number, line in enumerate(words.steps(self._advised)):
            self.console.print(f"{' then' if number else 'Hint:'} {self.console.paint(line, 'bold')}")
        why = advice.describe(words.name)
        if why != self._why_shown or not advice.best:
            self.console.print(f"Why:  {why}" if advice.best else why)
        self._why_shown = why
        if advice.limit:
            self.console.print(f"      (Not exact: the best advice within the {advice.limit} limit.)")
        if " about " in why:
            self.say_once(ESTIMATES_EXPLAINED)

    def _hint(self) -> None:
        view, self._why_shown = self._begun().view, ""
        if view.to_reveal:
            raise InputError(f"first type the card that now shows ({view.to_reveal})")
        self._show_advice()

    def _review(self) -> list[str]:
        request = self._request
        limits: dict[str, Any] = {"time_limit": _TIME_OF_A_REVIEW * request.time_limit}
        limits["memory_limit_mb"] = request.memory_limit_mb
        return self._begun().review(request.aim, samples=request.samples, **limits).describe(self._words.name)

    def _review_so_far(self) -> None:
        if self._begun().deal:
            raise InputError('a review would give away the cards of this deal: to end the game for one, type "resign"')
        self.console.print(*self._review())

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
            return place_asked(view).capitalize()
        is_new, self._view_shown, on_request = view is not self._view_shown, view, self._on_request
        if is_new and (on_request or self._table_shown != (view.rows, view.cell)):
            self._show_table()
        if is_new and on_request:
            self._advice, self._advised = None, []
        elif is_new:
            self._show_advice()
        if self._advice is None:
            return "No card can go any more. Enter to end, or undo" if self.game.is_over else "Move"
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
            game.reveal(text)
        elif not (text or self._advised):
            if self._advice is None and not game.is_over:
                raise InputError('type a move, such as "draw" or "4+9", or "hint" for advice')
            self._resign()
        elif self.at_a_terminal and not game.deal:
            can_take_a_king = any(move.kind == "king" for move in game.view.legal_moves())
            moves, cards = moves_and_cards_in(game, text, self._advised)
            game.add_with_cards(moves, cards)
            if can_take_a_king and cards and text.upper() == "K":
                self.console.print('That K is the new card. To remove a king instead, undo and type "take K".')
        else:
            before = game.view
            moves = game.moves_in(text) if text else self._advised
            said = self._words.steps(moves) if self._on_request else []
            game.add(moves)
            self.console.print(*said)
            if news := self._words.newly_seen(before):
                self.console.print(news)

    def undo(self) -> None:
        if self.game and self.game.steps:
            self.console.print(self._words.taken_back(self.game.undo()))
            self._is_known_lost = self._is_known_lost and self._advice_now().lost
            self._advice, self._view_shown, self._why_shown = None, None, ""
        elif self._typed.lines:
            self.console.print(f"Took back: {printable(self._typed.lines.pop())}")
            self.game = self._table_shown = None
        else:
            self.console.print("There is nothing to undo.")

    def _fix(self, text: str) -> None:
        self._begun().correct(text)
        self._is_known_lost = False
        # The rows as they were typed are wrong now, so undo must not go back to them.
        self._typed.lines = []
        self._show_table()

    def saved(self) -> dict[str, Any]:
        return self._begun().to_dict()

    def _how_to_resume(self, game: Game) -> None:
        self.console.print("")
        if game.deal and game.deal.seed is not None:
            moves, hints = " ".join(map(str, game.moves)), " --hints ask" if self._on_request else ""
            command = f'solver play --seed {game.deal.seed} --rules "{game.view.rules.label}" --moves "{moves}"'
            self.console.print(f"# To go on with this deal: {command}{hints}")
        heading = f"# {counted(game.view.cards_left, 'card')} left. To resume, give this table to solver play:"
        self.console.print(heading, self._words.table_to_resume())

    def end(self) -> None:
        game = self.game
        if game:
            try:
                if self._has_resigned or game.is_over or (game.deal and self._is_known_lost):
                    self.console.print("", *self._review())
            finally:
                # After Ctrl-C in a review too.
                if not game.view.is_won:
                    self._how_to_resume(game)
        elif self._typed.lines:
            self.console.print("", "# The table is not whole. This much was typed:", *map(printable, self._typed.lines))
            self.console.mark(Status.BAD_INPUT)
