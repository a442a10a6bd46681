"""A whole game of Goldmine, at a real table or against the computer."""

import random
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from solver._errors import IllegalMoveError, InputError, ParseError, whole_number
from solver._limits import Limits
from solver._seeds import MOST_RANDOM_SEED
from solver._text.output import counted, listed, quoted
from solver._text.stored import check_version, versioned
from solver.goldmine._game import PLAYER_NAMES, Action, Rules
from solver.goldmine._holdings import holdings_text
from solver.goldmine._middle.history import STRONGEST, History
from solver.goldmine._middle.review import Review, choice_of, hindsight_of
from solver.goldmine._middle.words import ending
from solver.goldmine._notation import actions_in
from solver.goldmine._opponent import advise_knowing, computers_choice
from solver.goldmine._playouts import DEFAULT_PLAYOUTS, Estimate
from solver.goldmine._position import Position, as_position
from solver.goldmine._search import Evaluation

_COMPUTER = 2
_TO_YOU = {"flips": "flip", "has": "have", "may": "may", "chooses": "choose", "wins": "win"}


class Event(NamedTuple):
    """An `action`, and the `position` in which it was taken."""

    position: Position
    action: Action


class Game:
    """A game of Goldmine in progress. Only `dealt`, `following` and `from_dict` make one.

    In a dealt game you are player 1, and the program holds the cards and plays the other side. At a real table you
    give every flip and choice. Either way the game goes on by itself through any step that has no alternative.
    """

    def __init__(self, history: History) -> None:
        self.history = history
        # How the advice and the computer think, as `advise` takes it.
        self.options: dict[str, Any] = {"playouts": DEFAULT_PLAYOUTS, "workers": 1}
        self._advice: dict[tuple[Position, tuple[int, ...]], Evaluation | Estimate] = {}
        # After an undo: for each number of face-down cards, how many of the next flips the player has seen.
        self._foreseen: dict[int, int] = {}

    @staticmethod
    def dealt(seed: int | None = None, rules: Rules | str | None = None, strength: int = STRONGEST) -> "Game":
        """A game against the computer, with the cards of this seed or else of any.

        At `strength` 1 the computer chooses at random, at 2 it thinks a little, and at 3 it plays as the advice does.
        """
        game = Game(History(Position.start(rules)))
        game.deal(seed, strength)
        return game

    def deal(self, seed: int | None, strength: int) -> None:
        self.history.strength = whole_number(strength, "the strength", 1, STRONGEST)
        self.history.deal(random.randint(1, MOST_RANDOM_SEED) if seed is None else seed)

    @staticmethod
    def following(position: Position) -> "Game":
        """A game at a real table, from this position on. `Position.start` gives the opening."""
        return Game(History(as_position(position)))

    @property
    def position(self) -> Position:
        """The table as it stands."""
        return self.history.position

    @property
    def moves(self) -> list[Action]:
        """Every flip and choice so far, of both players."""
        return self.history.actions

    @property
    def seed(self) -> int | None:
        """That of the cards, or None at a real table."""
        return self.history.seed

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.position.is_over

    # Playing

    def _is_the_computers(self, position: Position) -> bool:
        return self.seed is not None and position.to_move == _COMPUTER

    def _is_automatic(self, position: Position) -> bool:
        return len(position.legal_actions()) == 1 or self._is_the_computers(position)

    def play_on(self) -> Iterator[Event]:
        # Makes every step that the player has no say in.
        while not (position := self.position).is_over and self._is_automatic(position):
            choices = position.legal_actions()
            if len(choices) > 1:
                action = computers_choice(position, self.history.strength, self.seed or 0, **self.options)
            else:
                action = choices[0] if choices else self.history.next_flip()
            self.history.extend(action)
            yield Event(position, action)

    def _actions_for(self, action: Action | str | None) -> list[Action]:
        position, choices = self.position, self.position.legal_actions()
        if isinstance(action, Action):
            return [action]
        if not isinstance(action, str | None):
            raise ParseError(f"expected an Action or its text, not {quoted(action)}")
        text = (action or "").strip()
        if position.is_over:
            raise IllegalMoveError("the game is over")
        if self.seed is not None and not choices:
            if text.lower() not in ("", "flip"):
                raise InputError("there is nothing to choose: the next step is to flip")
            return [self.history.next_flip()]
        actions = actions_in(position.state, text)
        if not (actions or choices):
            raise InputError("type the rank that was flipped, such as 9 or K")
        if not actions or (self.seed is not None and (len(actions) > 1 or actions[0] not in choices)):
            raise InputError(f"type one choice: {listed(choices, 'or')}")
        return actions

    def take(self, action: Action | str | None) -> list[Event]:
        # The player's own step, with nothing after it.
        position, events = self.position, []
        for each in self._actions_for(action):
            events.append(Event(position, each))
            position = position.play(each)
        self.history.add([event.action for event in events])
        return events

    def play(self, action: Action | str | None = None) -> list[str]:
        """Takes a choice, or in a dealt game flips with "flip" or None. At a real table a text may have many steps.

        It returns all that happened, in sentences: in a dealt game, as far as your next turn.
        An illegal action raises IllegalMoveError or InputError, and changes nothing.
        """
        return self._sentences([*self.play_on(), *self.take(action), *self.play_on()])

    def reveal(self, rank: int | str) -> list[str]:
        """At a real table, names the rank that was flipped. It returns what `play` does."""
        if self.seed is not None:
            raise InputError("the program holds these cards, and flips them itself")
        return self.play(f"flip {rank}" if isinstance(rank, str) else Action("flip", rank))

    def undo(self) -> list[Action]:
        """Takes back your last step with all that followed it, and returns those actions: none at the start."""
        left = len(self.position.face_down)
        unseen = left - self._foreseen.get(left, 0)
        taken = self.history.undo(self._is_automatic)
        if self.seed is not None:
            self._foreseen |= {left: left - unseen for left in range(unseen, len(self.position.face_down) + 1)}
        return taken

    def correct(self, text: str) -> None:
        """At a real table, "9 8" says that a flip that was typed as a 9 was really an 8."""
        self.history = self.history.corrected(text)

    # Words

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(PLAYER_NAMES) if self.seed is None else ("you", "the computer")

    def situation(self) -> str:
        # Who must do what, or how the game ended.
        sentence = ending(self.position) if self.is_over else f"{self.position.describe()}."
        if self.seed is None:
            return sentence
        for about_player_1, about_you in _TO_YOU.items():
            sentence = sentence.replace(f"Player 1 {about_player_1}", f"You {about_you}")
        return sentence.replace("Player 2", "The computer")

    def told(self, event: Event) -> str:
        return f"{self.names[event.position.to_move - 1].capitalize()}: {event.position.describe(event.action)}"

    def thefts_in(self, event: Event) -> Iterator[str]:
        # An ace takes a seven with no action of its own.
        after = event.position.play(event.action)
        for index, (was, now) in enumerate(zip(event.position.players, after.players, strict=True)):
            if now.sevens < was.sevens:
                yield f"A seven is stolen from {self.names[index]} by {self.names[1 - index]}."

    def _sentences(self, events: Iterable[Event]) -> list[str]:
        return [line for event in events for line in (self.told(event), *self.thefts_in(event))]

    def story(self) -> list[str]:
        """All that has happened so far, in sentences."""
        positions = accumulate(self.moves, Position.play, initial=self.history.opening)
        return self._sentences(map(Event, positions, self.moves))

    def opening_as_holdings(self) -> str | None:
        # Holdings cannot describe the middle of a turn.
        opening = self.history.opening
        return None if opening.legal_actions() or opening.flips_left else holdings_text(opening.state)

    # Advice, and looking back

    @property
    def has_foreseen(self) -> bool:
        return bool(self._foreseen.get(len(self.position.face_down)))

    def _advice_at(self, position: Position, limits: Mapping[str, Any]) -> Evaluation | Estimate:
        """Of the order of the cards it knows only what the player has seen."""
        foreseen = self._foreseen.get(len(position.face_down)) if position.legal_actions() else 0
        key = position, tuple(self.history.order_at(position)[:foreseen] if foreseen else ())
        advice = self._advice.get(key) or advise_knowing(*key, **(self.options | dict(limits)))
        if not (advice.limit and limits):
            self._advice[key] = advice
        return advice

    def advice(self, *, time_limit: float | None = None, memory_limit_mb: float | None = None) -> Evaluation | Estimate:
        """What `advise` says of the position. After an undo it also uses the flips that you have seen."""
        return self._advice_at(self.position, Limits(time_limit, memory_limit_mb).as_arguments())

    def review(self, *, time_limit: float | None = None, memory_limit_mb: float | None = None) -> Review:
        """What each choice cost, by what could be seen. All its searches share `time_limit`."""
        limits, choices, limit = Limits(time_limit, memory_limit_mb).started(), [], None
        for position, action in self.history.choices():
            if not self._is_the_computers(position):
                advice = self._advice_at(position, limits.as_arguments())
                limit = limit or advice.limit
                if choice := choice_of(advice, action):
                    choices.append(choice)
        has_lost = self.seed is not None and self.position.winner == _COMPUTER
        hindsight = hindsight_of(choices, self.history.order_at, limits) if has_lost and not limit else None
        return Review(tuple(choices), hindsight, limit)

    # The saved form

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `save` writes them in `solver goldmine`."""
        return versioned(self.history.to_dict())

    @staticmethod
    def from_dict(fields: Mapping[str, Any]) -> "Game":
        """The game that `to_dict` or `solver goldmine` saved."""
        if not isinstance(fields, Mapping) or not fields.keys() >= {"history", "position"}:
            raise ParseError(f"expected a saved game, which has a history and a position, not {quoted(fields)}")
        check_version(fields.get("format_version"))
        return Game(History.from_dict(fields, Position.from_dict(fields["position"])))

    def __repr__(self) -> str:
        return f"<Game: {counted(len(self.position.face_down), 'card')} face down. {self.position.describe()}>"

    def _repr_svg_(self) -> str:
        return self.position.to_svg()
