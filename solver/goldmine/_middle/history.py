"""A game of Goldmine as it is played: its steps, the cards of a game against the computer, and its saved form."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import reduce
from itertools import count
from typing import Any

from solver._cards import DECK, RANK_LETTERS
from solver._errors import IllegalMoveError, InputError, located, whole_number
from solver._seeds import checked_seed, shuffled
from solver._text.output import listed, quoted
from solver._text.spelling import read_correction
from solver.goldmine._game import Action
from solver.goldmine._notation import actions_in
from solver.goldmine._position import Position

# The computer's strengths count from 1.
STRONGEST = 3


def _text_of(actions: list[Action]) -> str:
    return " ".join(str(action).removeprefix("flip ") for action in actions)


class History:
    """Each of its `steps` is what one typed line did. With a `seed`, the program holds the cards."""

    def __init__(self, opening: Position) -> None:
        self.opening = self.position = opening
        self.seed: int | None = None
        self.strength = STRONGEST
        self.steps: list[list[Action]] = []

    def deal(self, seed: int) -> None:
        self._deck, self.seed = [DECK[index] for index in shuffled(checked_seed(seed))], seed

    @property
    def actions(self) -> list[Action]:
        return [action for step in self.steps for action in step]

    def __str__(self) -> str:
        return _text_of(self.actions)

    def add(self, actions: list[Action]) -> None:
        """A new step."""
        for number, action in enumerate(actions):
            self.extend(action, is_new_step=not number)

    def extend(self, action: Action, *, is_new_step: bool = False) -> None:
        after = self.position.play(action)
        if self.seed is not None and action.kind == "flip" and action != self.next_flip():
            raise InputError(f"'{action}' is not the next card of the seed {self.seed}")
        if is_new_step or not self.steps:
            self.steps.append([])
        self.steps[-1].append(action)
        self.position = after

    def undo(self, is_automatic: Callable[[Position], bool]) -> list[Action]:
        """Takes back steps as far as a position in which the player had a say, and returns their actions."""
        taken: list[Action] = []
        while self.steps and (not taken or is_automatic(self.position)):
            taken = self.steps.pop() + taken
            self.position = reduce(Position.play, self.actions, self.opening)
        return taken

    def choices(self) -> Iterator[tuple[Position, Action]]:
        """Each action that was one of several, with the position before it."""
        position = self.opening
        for action in self.actions:
            if len(position.legal_actions()) > 1:
                yield position, action
            position = position.play(action)

    def order_at(self, position: Position) -> list[int]:
        """Of each rank, the cards that come first in the seed's order count as those that the players hold."""
        left, order = Counter(position.face_down), []
        for card in reversed(self._deck):
            if left[card.rank]:
                left[card.rank] -= 1
                order.append(card.rank)
        return order[::-1]

    def next_flip(self) -> Action:
        return Action("flip", self.order_at(self.position)[0])

    def add_text(self, text: str) -> None:
        """Each action of the text as a step of its own."""
        for action in actions_in(self.position.state, text):
            self.add([action])

    def corrected(self, text: str) -> "History":
        """The game with one flip changed, for a text such as "9 8" or "9 (flip 12) 8"."""
        if self.seed is not None:
            raise InputError("the program holds these cards, so none can have been mistyped")
        wrong, right = read_correction(text, "9 8", "9 (flip 12) 8")
        flips = [action for action in self.actions if action.kind == "flip"]
        numbers = {f"flip {number}": number for number, flip in enumerate(flips, 1) if flip.rank == wrong.card.rank}
        meant = [number for place, number in numbers.items() if wrong.place in (None, place)]
        if len(meant) != 1 or right.place:
            name = RANK_LETTERS[wrong.card.rank]
            choices = listed([f"'fix {name} ({place}) {right.card}'" for place in numbers] or ["none"], "or")
            raise InputError(f"say which flip it was: {choices}" if numbers else f"no {name} has been flipped")
        game, counter = History(self.opening), count(1)
        for step in self.steps:
            new = [
                Action("flip", right.card.rank) if each.kind == "flip" and next(counter) in meant else each
                for each in step
            ]
            try:
                game.add(actions_in(game.position.state, _text_of(new)))
            except IllegalMoveError as error:
                raise InputError(
                    f"then '{_text_of(new)}' could not have followed ({error}): undo as far as that"
                ) from None
        return game

    def to_dict(self) -> dict[str, Any]:
        steps = list(map(_text_of, self.steps))
        return {
            "history": steps,
            "opening": self.opening.to_dict(),
            "position": self.position.to_dict(),
            "seed": self.seed,
        } | ({} if self.seed is None else {"strength": self.strength})

    def _dealt_from(self, seed: int) -> "History | None":
        """The same game with the program holding the cards, if its flips are those of the seed."""
        dealt = History(self.opening)
        dealt.deal(seed)
        dealt.strength = self.strength
        with suppress(InputError):
            for step in self.steps:
                dealt.add(step)
            return dealt
        return None

    @staticmethod
    def from_dict(fields: Mapping[str, Any], position: Position) -> "History":
        """For the record that `position` was read from. If its flips are not its seed's, it is a real table's game."""
        steps, seed = fields["history"], fields.get("seed")
        if not isinstance(steps, list) or not all(isinstance(step, str) for step in steps):
            raise InputError(f"the history must be a list of texts, not {quoted(steps)}")
        with located("opening"):
            history = History(Position.from_dict(fields.get("opening", {})))
        history.strength = whole_number(fields.get("strength", STRONGEST), "the strength", 1, STRONGEST)
        for number, step in enumerate(steps, 1):
            with located(f"history, entry {number}"):
                history.add(actions_in(history.position.state, step))
        if history.position != position:
            raise InputError("the history does not lead to the position that is saved with it")
        return history if seed is None else history._dealt_from(whole_number(seed, "the seed", 0)) or history
