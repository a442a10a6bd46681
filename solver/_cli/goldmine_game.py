"""A whole game of Goldmine, at a real table or against the computer."""

import random
from collections.abc import Iterator, Mapping
from typing import Any

from solver._cli.console import Console
from solver._cli.dialogue import Dialogue
from solver._cli.goldmine_words import ending, player_name, ranking, set_aside_lines, table_lines
from solver._cli.request import Request
from solver._errors import InputError, located
from solver._text.output import counted, listed
from solver.goldmine import Action, Estimate, Evaluation, Position, minimax
from solver.goldmine._game import PLAYER_NAMES
from solver.goldmine._history import STRONGEST, History
from solver.goldmine._opponent import advise_knowing, computers_choice
from solver.goldmine._reading import actions_in, holdings_text

_COMPUTER = 2
_MOST_RANDOM_SEED = 999_999
# Less than this rounds to 0.0%.
_NO_COST = 0.0005
_SECONDS_TO_LOOK_BACK = 5
_COMMANDS = "undo, fix, table, save FILE, quit and help"


def history_from(position: Position, fields: Mapping[str, Any], request: Request, console: Console) -> History:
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
    if request.against_computer and history.seed is None:
        history.deal(random.randint(1, _MOST_RANDOM_SEED) if request.seed is None else request.seed)
    if request.strength and history.seed is None:
        raise InputError("--strength is the computer's, and this is a game at a real table")
    history.strength = request.strength or history.strength
    with located("--play"):
        for action in actions_in(history.position, request.play or ""):
            history.add([action])
    return history


class GoldmineDialogue(Dialogue):
    def __init__(self, history: History, request: Request, console: Console) -> None:
        super().__init__(console)
        self._history, self._request = history, request
        self._is_dealt = history.seed is not None
        self._on_request = request.hints == "ask"
        self._advice: dict[tuple[Position, tuple[int, ...]], Any] = {}
        # After an undo: for each number of face-down cards, how many of the next flips the player has seen.
        self._foreseen: dict[int, int] = {}
        self._shown: Position | None = None
        self._table_shown: Position | None = None
        self.commands |= {"table": self._show_table, "hint": self._hint}
        self.commands_with_text["fix"] = self._fix
        if self._is_dealt:
            advice = '. At a choice, "hint" gives advice' if self._on_request else ", or takes the advice"
            flips = f"You are player 1, with the cards of seed {history.seed}. Enter flips{advice}."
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

    @property
    def _options(self) -> dict[str, Any]:
        return {name: getattr(self._request, name) for name in ("playouts", "workers", "time_limit", "memory_limit_mb")}

    def _advice_at(self, position: Position) -> Evaluation | Estimate:
        """Of the order of the cards it knows only what the player has seen."""
        foreseen = self._foreseen.get(len(position.face_down))
        key = position, tuple(self._history.order_at(position)[:foreseen] if foreseen else ())
        if key not in self._advice:
            self._advice[key] = advise_knowing(*key, **self._options)
        advice: Evaluation | Estimate = self._advice[key]
        return advice

    def _best_at(self, position: Position) -> Action:
        return self._advice_at(position).best_action or position.legal_actions()[0]

    def _is_the_computers(self, position: Position) -> bool:
        return self._is_dealt and position.to_move == _COMPUTER

    def _show_table(self) -> None:
        self.console.print(*table_lines(self.console, self._history.position))

    def _tell(self, position: Position, action: Action) -> None:
        who = ("You", "The computer")[position.to_move - 1] if self._is_dealt else player_name(position.to_move)
        self.console.print(f"  {who.capitalize()}: {position.describe(action)}")

    def _tell_of_a_theft(self, position: Position, action: Action) -> None:
        """An ace takes a seven with no action of its own."""
        for index, (before, after) in enumerate(zip(position.players, position.play(action).players, strict=True)):
            if after.sevens < before.sevens:
                names = ("you", "the computer") if self._is_dealt else PLAYER_NAMES
                self.console.print(f"  A seven is stolen from {names[index]} by {names[1 - index]}.")

    def _play_on(self) -> Position:
        """Makes every step that the player has no say in."""
        while not (position := self._history.position).is_over:
            choices = position.legal_actions()
            if len(choices) != 1 and not self._is_the_computers(position):
                break
            if len(choices) > 1:
                choices = [computers_choice(position, self._history.strength, self._history.seed or 0, **self._options)]
            self._tell(position, action := choices[0] if choices else self._history.next_flip())
            self._tell_of_a_theft(position, action)
            self._history.extend(action)
        return position

    def prompt(self) -> str | None:
        position = self._play_on()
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
            return f"{standing} Choice (Enter: {self._best_at(position)})"
        if position != self._table_shown:
            self._table_shown = position
            self.console.print("", *table_lines(self.console, position))
        return f"{standing} Choice ({listed(position.legal_actions(), 'or')})"

    def _hint(self) -> None:
        position = self._history.position
        if not position.legal_actions():
            raise InputError("there is nothing to choose now")
        self._shown, advice = position, self._advice_at(position)
        about = "about " if isinstance(advice, Estimate) else ""
        self.console.print(
            f"{position.describe()}.", *set_aside_lines(position), *ranking(position, advice.action_values, about)
        )
        if self._foreseen.get(len(position.face_down)):
            self.console.print("These values take into account cards that you saw before the undo.")
        if isinstance(advice, Estimate):
            self.say_once('"About" marks an estimate from playouts. Values are exact near the end of the game.')
            if advice.too_close_to_call:
                self.console.print("The best two are too close to call.")
        if advice.limit:
            self.console.print(f"The {advice.limit} limit cut this advice short.")

    def take(self, line: str) -> None:
        position, text = self._history.position, line.strip()
        if position.is_over and not text:
            self.stop()
            return
        if self._is_dealt and not position.legal_actions():
            if text.lower() not in ("", "flip"):
                raise InputError(f"there is nothing to choose: press Enter to flip, or type one of {_COMMANDS}")
            actions = [self._history.next_flip()]
        elif text:
            actions = actions_in(position, text)
            if self._is_dealt and (len(actions) != 1 or actions[0] not in position.legal_actions()):
                raise InputError(f"type one choice: {listed(position.legal_actions(), 'or')}")
        elif position == self._shown:
            actions = [self._best_at(position)]
        elif position.legal_actions():
            raise InputError(f'type one choice, {listed(position.legal_actions(), "or")}; or "hint" for advice')
        else:
            raise InputError("type the rank that was flipped, such as 9 or K")
        self._history.add(actions)
        for action in actions:
            # What was typed need not be said back.
            if self._is_dealt or not text or action.kind == "allow":
                self._tell(position, action)
            self._tell_of_a_theft(position, action)
            position = position.play(action)

    def undo(self) -> None:
        left = len(self._history.position.face_down)
        unseen = left - self._foreseen.get(left, 0)
        taken = self._history.undo(
            lambda position: len(position.legal_actions()) == 1 or self._is_the_computers(position)
        )
        self._shown = self._table_shown = None
        if self._is_dealt:
            self._foreseen |= {left: left - unseen for left in range(unseen, len(self._history.position.face_down) + 1)}
        self.console.print(f"Took back: {', '.join(map(str, taken))}" if taken else "There is nothing to undo.")

    def _fix(self, text: str) -> None:
        self._history, self._shown = self._history.corrected(text), None
        self._show_table()

    def saved(self) -> dict[str, Any]:
        return self._history.to_dict()

    def _cost_of(self, position: Position, action: Action) -> float:
        """In value, by what could be seen."""
        advice = self._advice_at(position)
        return advice.action_values[advice.best_action] - advice.action_values[action] if advice.best_action else 0

    def _own_choices(self) -> list[tuple[Position, Action]]:
        return [each for each in self._history.choices() if not self._is_the_computers(each[0])]

    def _costs(self) -> Iterator[str]:
        for position, action in self._own_choices():
            if not (advice := self._advice_at(position)).best_action:
                continue
            about = "about " if isinstance(advice, Estimate) else ""
            if (cost := self._cost_of(position, action)) >= _NO_COST:
                verdict = f"cost {about}{cost:.1%} against '{advice.best_action}'"
            else:
                verdict = "cost nothing by the estimate" if about else "cost nothing"
            where = (
                f"{player_name(position.to_move).capitalize()}, {counted(len(position.face_down), 'card')} face down"
            )
            yield f"  {where}: '{action}' {verdict}."

    def _looking_back(self) -> str:
        """It blames only a choice that was worse on what could be seen, where the advised one would have won."""
        known, could_be_won = "With every card known to both players,", False
        for position, action in reversed(self._own_choices()):
            found = minimax(position, self._history.order_at(position), time_limit=_SECONDS_TO_LOOK_BACK)
            if found.limit:
                return f"The {found.limit} limit ended the search for whether this game could be won."
            could_be_won |= found.value == 1
            advised = self._best_at(position)
            if (
                self._cost_of(position, action) >= _NO_COST
                and found.action_values[advised] == 1 > found.action_values[action]
            ):
                where = f"'{action}' at {counted(len(position.face_down), 'card')} face down"
                return f"{known} you could win this game until {where}. '{advised}' would have won."
        if could_be_won:
            return f"{known} you could have won. But the unseen cards decided this game, and no mistake of yours."
        return f"{known} you could not have won this game."

    def _how_to_resume(self) -> tuple[str, str]:
        history, opening = self._history, self._history.opening
        if opening.legal_actions() or opening.flips_left:
            # Holdings cannot describe the middle of a turn.
            return "# To resume, give solver goldmine --interactive a file with this line:", self.saved_text()
        words = [f"--against-computer --seed {history.seed}" if self._is_dealt else "--interactive"]
        if history.strength != STRONGEST:
            words.append(f"--strength {history.strength}")
        if self._on_request:
            words.append("--hints ask")
        if opening.rules.changes:
            words.append(f'--rules "{opening.rules}"')
        if opening != Position.start(opening.rules):
            words.append(f'--hands "{holdings_text(opening)}"')
        return "# To resume:", f'solver goldmine {" ".join(words)} --play "{history}"'

    def end(self) -> None:
        position = self._history.position
        if not position.is_over:
            self.console.print("", *self._how_to_resume())
            return
        self.console.print("", ending(position))
        if self._is_dealt and position.winner == _COMPUTER:
            self.console.print(self._looking_back())
        if costs := list(self._costs()):
            self.console.print("What each choice cost, in value:", *costs)
