"""A whole game of Goldmine, at a real table or against the computer."""

from collections.abc import Mapping
from typing import Any

from solver._cli.console import Console
from solver._cli.dialogue import Dialogue
from solver._cli.request import Request
from solver._errors import InputError, located
from solver._text.output import listed
from solver.goldmine import Action, Estimate, Game, Position
from solver.goldmine._middle.game import Event
from solver.goldmine._middle.history import STRONGEST, History
from solver.goldmine._middle.words import ending, ranking, set_aside_lines, table_lines

_COMMANDS = "undo, fix, table, save FILE, quit and help"


def game_from(position: Position, fields: Mapping[str, Any], request: Request, console: Console) -> Game:
    with located(str(request.file)):
        history = History.from_dict(fields, position) if "history" in fields else History(position)
    if history.seed is None and "history" in fields and fields.get("seed") is not None:
        console.note(f"the flips in {request.file} are not those of its seed, so it opens as a game at a real table")
    if request.against_computer and history.seed is None and history.steps:
        raise InputError(
            f"{request.file} is a game at a real table, so the computer has no cards for it: use --interactive"
        )
    if history.seed is not None and request.seed not in (None, history.seed):
        raise InputError(f"this game was dealt from the seed {history.seed}, and --seed names another")
    game = Game(history)
    if request.against_computer and history.seed is None:
        game.deal(request.seed, history.strength)
    if request.strength and history.seed is None:
        raise InputError("--strength is the computer's, and this is a game at a real table")
    history.strength = request.strength or history.strength
    game.options = {name: getattr(request, name) for name in ("playouts", "workers", "time_limit", "memory_limit_mb")}
    with located("--play"):
        history.add_text(request.play or "")
    return game


class GoldmineDialogue(Dialogue):
    def __init__(self, game: Game, request: Request, console: Console) -> None:
        super().__init__(console)
        self._game, self._is_dealt, self._on_request = game, game.seed is not None, request.hints == "ask"
        self._shown: Position | None = None
        self._table_shown: Position | None = None
        self.commands |= {"table": self._show_table, "hint": self._hint}
        self.commands_with_text["fix"] = self._fix
        if self._is_dealt:
            advice = '. At a choice, "hint" gives advice' if self._on_request else ", or takes the advice"
            flips = f"You are player 1, with the cards of seed {game.seed}. Enter flips{advice}."
        else:
            advice = '"hint" gives advice' if self._on_request else "Enter takes the advice"
            flips = f"Type each rank as it is flipped. At a choice, {advice}."
        fix = [] if self._is_dealt else ['"fix 9 8" says that a card typed as a 9 was really an 8.']
        self.help = (
            f"{flips} Also: {_COMMANDS}.",
            'A choice is typed as in its brackets, such as "as veto", "allow" or "steal K".',
            *fix,
            "A value is the chance to win, with a draw as half a win, for the player who chooses.",
        )

    def _advised(self) -> Action:
        return self._game.advice().best_action or self._game.position.legal_actions()[0]

    def _show_table(self) -> None:
        self.console.print(*table_lines(self.console, self._game.position))

    def _tell(self, event: Event, *, was_typed: bool = False) -> None:
        """What was typed need not be said back."""
        told = [] if was_typed else [self._game.told(event)]
        self.console.print(*(f"  {line}" for line in (*told, *self._game.thefts_in(event))))

    def prompt(self) -> str | None:
        for event in self._game.play_on():
            self._tell(event)
        position = self._game.position
        if position.is_over:
            # At a real table the last card may have been mistyped.
            return None if self._is_dealt else f"{ending(position)} Enter to end, or undo"
        standing = " to ".join(str(player.score) for player in position.players)
        standing = f"[{standing}, {len(position.face_down)} face down]"
        if not position.legal_actions():
            return f"{standing} {'Enter flips' if self._is_dealt else position.describe()}"
        if position != self._shown and not self._on_request:
            self._hint()
        if position == self._shown:
            return f"{standing} Choice (Enter: {self._advised()})"
        if position != self._table_shown:
            self._table_shown = position
            self.console.print("", *table_lines(self.console, position))
        return f"{standing} Choice ({listed(position.legal_actions(), 'or')})"

    def _hint(self) -> None:
        position = self._game.position
        if not position.legal_actions():
            raise InputError("there is nothing to choose now")
        self._shown, advice = position, self._game.advice()
        about = "about " if isinstance(advice, Estimate) else ""
        self.console.print(
            f"{position.describe()}.", *set_aside_lines(position), *ranking(position, advice.action_values, about)
        )
        if advice.why:
            self.console.print(f"Why: {advice.why}")
        if self._game.has_foreseen:
            self.console.print("These values take into account cards that you saw before the undo.")
        if isinstance(advice, Estimate):
            self.say_once('"About" marks an estimate from playouts. Values are exact near the end of the game.')
            if advice.too_close_to_call:
                self.console.print("The best two are too close to call.")
        if advice.limit:
            self.console.print(f"The {advice.limit} limit cut this advice short.")

    def take(self, line: str) -> None:
        position, text = self._game.position, line.strip()
        choices = position.legal_actions()
        if position.is_over and not text:
            self.stop()
            return
        if self._is_dealt and not choices and text.lower() not in ("", "flip"):
            raise InputError(f"there is nothing to choose: press Enter to flip, or type one of {_COMMANDS}")
        if choices and not text and position != self._shown:
            raise InputError(f'type one choice, {listed(choices, "or")}; or "hint" for advice')
        for event in self._game.take(self._advised() if choices and not text else text):
            self._tell(event, was_typed=bool(text) and not self._is_dealt and event.action.kind != "allow")

    def undo(self) -> None:
        taken, self._shown, self._table_shown = self._game.undo(), None, None
        self.console.print(f"Took back: {', '.join(map(str, taken))}" if taken else "There is nothing to undo.")

    def _fix(self, text: str) -> None:
        self._game.correct(text)
        self._shown = None
        self._show_table()

    def saved(self) -> dict[str, Any]:
        return self._game.to_dict()

    def _how_to_resume(self) -> tuple[str, str]:
        history, opening = self._game.history, self._game.history.opening
        if (holdings := self._game.opening_as_holdings()) is None:
            return "# To resume, give solver goldmine --interactive a file with this line:", self.saved_text()
        words = [f"--against-computer --seed {history.seed}" if self._is_dealt else "--interactive"]
        if history.strength != STRONGEST:
            words.append(f"--strength {history.strength}")
        if self._on_request:
            words.append("--hints ask")
        if opening.rules.changes:
            words.append(f'--rules "{opening.rules}"')
        if opening != Position.start(opening.rules):
            words.append(f'--hands "{holdings}"')
        return "# To resume:", f'solver goldmine {" ".join(words)} --play "{history}"'

    def end(self) -> None:
        if self._game.is_over:
            self.console.print("", ending(self._game.position))
            self.console.print(*self._game.review().describe())
        else:
            self.console.print("", *self._how_to_resume())
