"""A whole game of Pyramid as its player sees it: the moves, the cards that they show, advice, and its saved form."""

import json
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

from solver._cards import RANK_LETTERS, Card
from solver._errors import IllegalMoveError, InputError, ParseError, located, whole_number
from solver._limits import Limits
from solver._seeds import MOST_RANDOM_SEED, Seed
from solver._text.output import Notes, counted, quoted, unheard
from solver._text.spelling import Spelled, read_cards
from solver._text.stored import versioned
from solver.pyramid._advice.advice import DEFAULT_SAMPLES, Advice, advise
from solver.pyramid._advice.why import Aim
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.following import follow
from solver.pyramid._game.level import Level
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.view import View, as_view
from solver.pyramid._middle.corrections import swap_for
from solver.pyramid._middle.review import Review, review_of
from solver.pyramid._reading.entry import Entry
from solver.pyramid._reading.files import read_deal

# A move that is made, or a card that shows.
Event = Move | Card
_SHOWS = "shows "


class Game:
    """A game of Pyramid in progress. Only `dealt`, `of_level`, `following` and `from_dict` make one.

    In a dealt game the program holds the cards, and turns each as it shows. At a real table you `reveal` them. Either
    way its `view` and its `advice` know only what a player has seen. A method that raises an error changes nothing.
    """

    def __init__(self, opening: View, deal: Deal | None = None, *, ranks_alone: bool = False) -> None:
        # Where only ranks were typed, suits are made up: for some cards if `any_suits`, and for all if `ranks_alone`.
        self.deal, self.ranks_alone, self.any_suits = deal, ranks_alone, ranks_alone
        # A step is what one call did, and what one `undo` takes back.
        self.steps: list[list[Event]] = []
        # The opening, and the view after each step.
        self._views = [opening]
        self._advice: dict[tuple[View, Aim, int], Advice] = {}
        self._advised: set[tuple[View, Move]] = set()

    @staticmethod
    def dealt(deal: Deal | Seed, rules: Rules | str, *, face_down: bool | None = None) -> "Game":
        """A game of this deal or seed. `face_down` stands in for that option of the rules."""
        return Game(View.start(deal, rules, face_down=face_down), as_deal(deal))

    @staticmethod
    def of_level(level: Level | str, rules: Rules | str, *, time_limit: float | None = None) -> "Game":
        """A fresh game of this level, or any that is "winnable". It raises LimitError where none can be found."""
        from solver.pyramid._difficulty.generate import generate  # slow to import, and seldom needed

        limits, start = Limits(time_limit, None).started(), random.randint(1, MOST_RANDOM_SEED)
        (seed,) = generate(
            rules, level, 1, start, workers=1, tried=lambda _: limits.check_time(), time_limit=time_limit
        )
        return Game.dealt(seed, rules)

    @staticmethod
    def following(view: View | Position) -> "Game":
        """A game at a real table, from what shows there now."""
        return Game(as_view(view))

    @property
    def view(self) -> View:
        """The table as its player sees it."""
        return self._views[-1]

    @property
    def moves(self) -> list[Move]:
        """Every move so far."""
        return [event for step in self.steps for event in step if isinstance(event, Move)]

    @property
    def is_over(self) -> bool:
        """Whether it is won, or its player can see that no card will ever go, however long they draw."""
        view, seen = self.view, set()
        while view not in seen and not view.to_reveal and (moves := view.legal_moves()):
            if moves[0].cards:
                return False
            seen.add(view)
            view = view.play(moves[0])
        return not view.to_reveal

    # Playing

    def after(self, view: View, event: Event) -> View:
        if isinstance(event, Card):
            return view.reveal(event)
        return view.play(event).reveal_from(self.deal) if self.deal else view.play(event)

    def add(self, events: Sequence[Event]) -> None:
        view = self.view
        for event in events:
            view = self.after(view, event)
        if events:
            self.steps.append(list(events))
            self._views.append(view)

    def moves_in(self, text: str) -> list[Move]:
        return [move for move, _ in follow(self.view, text, numbered=False, any_suits=self.any_suits, play=self.after)]

    def play(self, move: Move | str) -> None:
        """Makes a Move, or any number of moves as text. An illegal one raises IllegalMoveError."""
        moves = [move] if isinstance(move, Move) else self.moves_in(move)
        if not moves:
            raise ParseError(f"there is no move in {quoted(move)}")
        self.add(moves)

    def reveal(self, card: Card | str) -> None:
        """At a real table, names the card that `view.to_reveal` asks for. Ranks are enough, one or several."""
        if self.deal:
            raise InputError("the program holds these cards, and turns them itself")
        if not isinstance(card, Card | str) or not (cards := read_cards(str(card), "a card")):
            raise InputError(f"type the card that now shows ({self.view.to_reveal}), such as 7h or 7")
        self.add_with_cards([], cards)

    def add_with_cards(self, moves: Sequence[Move], cards: Sequence[Spelled]) -> None:
        # One step: the moves, and then the cards that they show.
        events: list[Event] = list(moves)
        view = self.view
        for move in moves:
            view = self.after(view, move)
        for card in cards:
            # Where we made suits up, the real one may look taken.
            is_taken = self.any_suits and str(card) not in map(str, view.unseen)
            before, view = view, view.reveal(RANK_LETTERS[card.rank] if is_taken else str(card))
            events += before.unseen - view.unseen
        self.add(events)
        self.any_suits |= not all(card.suit for card in cards)

    def undo(self) -> list[Move | Card]:
        """Takes back the last `play` or `reveal`, and returns what it had: nothing at the start.

        A card that the program showed stays known, as it would to a person.
        """
        if not self.steps:
            return []
        self._keep_unseen(self._views.pop().unseen)
        return self.steps.pop()

    def go_back_to(self, number: int) -> None:
        """Takes back the move of this number, from 1, and all after it."""
        whole_number(number, "the number of the move", 1, len(self.moves))
        events: list[Event] = []
        while len(self.moves) >= number:
            events = self.undo()
        # The last step to go may have begun with earlier moves.
        starts = [index for index, event in enumerate(events) if isinstance(event, Move)]
        self.add(events[: starts[number - 1 - len(self.moves)]])

    def _keep_unseen(self, unseen: frozenset[Card]) -> None:
        if self.deal and not self.view.unseen <= unseen:
            self._views[-1] = self.view.with_only_unseen(unseen, self.deal)

    def correct(self, text: str) -> None:
        """At a real table, "8h 7h" says that the card typed as 8h is really 7h. If both were typed, they swap."""
        if self.deal:
            raise InputError("the program holds these cards, so none can have been mistyped")
        swap, has_no_suit = swap_for(self.view, text, self.ranks_alone, self.any_suits)
        game = Game(self._views[0].with_cards_swapped(swap))
        for step in self.steps:
            try:
                game.add([_swapped(event, swap) for event in step])
            except IllegalMoveError as error:
                raise InputError(f"then a move that was made is impossible ({error}): undo as far as that") from None
        self.steps, self._views = game.steps, game._views
        self.any_suits |= has_no_suit

    # Advice, and looking back

    def _advice_on(self, view: View, aim: Aim, samples: int, limits: Limits) -> Advice:
        advice = self._advice.get((view, aim, samples)) or advise(view, aim, samples=samples, **limits.as_arguments())
        if not advice.limit:
            self._advice[view, aim, samples] = advice
        return advice

    def advice(
        self,
        aim: Aim = "win",
        *,
        samples: int = DEFAULT_SAMPLES,
        time_limit: float | None = None,
        memory_limit_mb: float | None = None,
    ) -> Advice:
        """What `advise` says of the view."""
        advice = self._advice_on(self.view, aim, samples, Limits(time_limit, memory_limit_mb))
        if advice.best:
            self._advised.add((self.view, advice.best))
        return advice

    def advised_moves(self, advice: Advice, samples: int, limits: Limits) -> list[Move]:
        # As far as the next new card, or as many as there is time for.
        moves = list(advice.until_a_new_card(samples=samples, **limits.as_arguments()))
        self._advised.update(zip(accumulate(moves, View.play, initial=advice.view), moves, strict=False))
        return moves

    def true_start(self) -> Position | None:
        # The opening with every card known. Cards that are all of one rank are as good as known.
        if self.deal:
            return Position.start(self.deal, self.view.rules)
        if len({card.rank for card in self.view.unseen}) > 1:
            return None
        return self._views[0].with_only_unseen(frozenset(), self.view.stand_in.deal).stand_in

    def _made(self) -> Iterator[tuple[View, Move]]:
        """Each move, with the view in which it was made."""
        for view, step in zip(self._views, self.steps, strict=False):
            for event in step:
                if isinstance(event, Move):
                    yield view, event
                view = self.after(view, event)

    def review(
        self,
        aim: Aim = "win",
        *,
        samples: int = DEFAULT_SAMPLES,
        time_limit: float | None = None,
        memory_limit_mb: float | None = None,
    ) -> Review:
        """Each move that cost something, with the better one. All its searches share `time_limit`.

        In a dealt game it uses the unseen cards too, so it is for when the game is over.
        """
        limits = Limits(time_limit, memory_limit_mb).started()

        def advice_against(view: View, move: Move) -> Advice | None:
            return None if (view, move) in self._advised else self._advice_on(view, aim, samples, limits)

        return review_of(list(self._made()), self.view, self.true_start(), advice_against, limits)

    # The saved form

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `save` writes them in `solver play`. Those of a dealt game give away its cards."""
        steps = [list(map(_text_of, step)) for step in self.steps]
        fields = {"history": steps, "opening": str(self._views[0]), **self.view.to_dict()}
        if self.deal:
            return versioned(fields | {"dealt_from": str(self.deal) if self.deal.seed is None else self.deal.seed})
        return versioned(fields | {"ranks_alone": self.ranks_alone, "any_suits": self.any_suits})

    @staticmethod
    def from_dict(fields: Mapping[str, Any]) -> "Game":
        """The game that `to_dict` or `solver play` saved."""
        if not isinstance(fields, Mapping) or "history" not in fields:
            raise ParseError(f"expected a saved game, which has a history, not {quoted(fields)}")
        return Game.from_entry(read_deal(json.dumps(dict(fields), default=repr)))

    @staticmethod
    def from_entry(entry: Entry, rules: Rules | None = None, notes: Notes = unheard) -> "Game":
        # A saved game, or else a table to follow.
        view, fields = entry.view(rules, notes=notes), entry.fields or {}
        if not entry.is_a_saved_game:
            return Game(view, ranks_alone=entry.suits_filled_in)
        steps, source = fields["history"], fields.get("dealt_from")
        if not isinstance(steps, list) or not all(isinstance(step, list) for step in steps):
            raise ParseError(f"the history must be a list of lists, not {quoted(steps)}")
        with located("opening"):
            opening = read_deal(fields.get("opening", "")).view(view.rules)
        if source is None:
            game = Game(opening)
        else:
            deal = Deal.parse(source) if isinstance(source, str) and " " in source else Deal.from_seed(source)
            game = Game.dealt(deal, view.rules, face_down=bool(opening.face_down))
        game.ranks_alone, game.any_suits = fields.get("ranks_alone") is True, fields.get("any_suits") is True
        for number, step in enumerate(steps, 1):
            with located(f"history, entry {number}"):
                game.add(list(map(_read_event, step)))
        game._keep_unseen(view.unseen)
        # The table of an older save does not say where a held card came from.
        if _cards_of(game.view) != _cards_of(view):
            raise InputError("the history does not lead to the table that is saved with it")
        return game

    def __repr__(self) -> str:
        return f"<Game: {counted(len(self.moves), 'move')}, {counted(self.view.cards_left, 'card')} left>"

    def _repr_svg_(self) -> str:
        return self.view.to_svg()


def _text_of(event: Event) -> str:
    return f"{_SHOWS}{event}" if isinstance(event, Card) else str(event)


def _swapped(event: Event, swap: Mapping[Card, Card]) -> Event:
    if isinstance(event, Card):
        return swap.get(event, event)
    return Move(event.kind, tuple(swap.get(card, card) for card in event.cards))


def _read_event(text: Any) -> Event:
    return Card.parse(text.removeprefix(_SHOWS)) if str(text).startswith(_SHOWS) else Move.parse(text)


def _cards_of(view: View) -> tuple[object, ...]:
    return view.rows, view.named_piles, view.unseen, view.recycles_left, view.cards_left
