"""A game as a player types it: the moves, the cards that they show, corrections, and its saved form."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from solver._cards import DECK, RANK_LETTERS, Card
from solver._errors import IllegalMoveError, InputError, ParseError, located
from solver._text.output import counted, listed, quoted
from solver._text.spelling import Mention, Spelled, read_cards, read_correction
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.view import View
from solver.pyramid._reading.entry import Entry
from solver.pyramid._reading.files import read_deal
from solver.pyramid._reading.moves import follow

# A move that is made, or a card that shows.
Event = Move | Card
_SHOWS = "shows "
# By one move: a pair can open four cards that lie face down.
_MOST_SHOWN = 4


class History:
    """Each of its `steps` is what one typed line did. With a `deal`, the program holds the cards and turns them.

    Where only ranks were typed, suits are made up: for some cards if `any_suits`, and for all if `ranks_alone`.
    """

    def __init__(self, opening: View, deal: Deal | None = None, *, ranks_alone: bool = False) -> None:
        self.deal, self.ranks_alone, self.any_suits = deal, ranks_alone, ranks_alone
        self.steps: list[list[Event]] = []
        # The opening, and the view after each step.
        self.views = [opening]

    @property
    def view(self) -> View:
        return self.views[-1]

    @property
    def moves(self) -> list[Move]:
        return [event for step in self.steps for event in step if isinstance(event, Move)]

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
            self.views.append(view)

    def undo(self) -> list[Event]:
        """A card that was typed goes too, since it may be the slip. One that the program showed stays known."""
        unseen, self.views = self.view.unseen, self.views[:-1] or self.views
        self._keep_unseen(unseen)
        return self.steps.pop() if self.steps else []

    def _keep_unseen(self, unseen: frozenset[Card]) -> None:
        if self.deal and not self.view.unseen <= unseen:
            self.views[-1] = self.view.with_only_unseen(unseen, self.deal)

    @property
    def is_stuck(self) -> bool:
        """Whether the player can see that no card will ever go, however long they draw."""
        view, seen = self.view, set()
        while view not in seen and (moves := view.legal_moves()):
            seen.add(view)
            if moves[0].cards or (view := view.play(moves[0])).to_reveal:
                return False
        return not view.is_won

    def moves_in(self, text: str) -> list[Move]:
        return [move for move, _ in follow(self.view, text, numbered=False, any_suits=self.any_suits, play=self.after)]

    def add_with_cards(self, moves: Sequence[Move], cards: Sequence[Spelled]) -> None:
        """The moves, and then the cards that they show."""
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

    def split(self, text: str, advised: Sequence[Move]) -> tuple[list[Move], list[Spelled]]:
        """A line at a terminal: some moves, or else the advised ones, and then any cards that those show."""
        words = text.split()
        for start in range(max(len(words) - _MOST_SHOWN, 0), len(words)):
            with suppress(InputError, IllegalMoveError):
                tail = " ".join(words[start:])
                cards = [] if "+" in tail else read_cards(tail, "a card")
                moves = self.moves_in(" ".join(words[:start])) if start else list(advised)
                view = self.view
                for move in moves:
                    view = self.after(view, move)
                # A card that is named with its suit and can be played is a move.
                playable = {str(card) for move in view.legal_moves() + self.view.legal_moves() for card in move.cards}
                if 0 < len(cards) <= len(view.showing()) and (self.any_suits or str(cards[0]) not in playable):
                    return moves, cards
        return self.moves_in(text) if words else list(advised), []

    def _places_of(self, card: Card) -> Iterator[str]:
        """The ways to say where it is, of which the last is the fullest."""
        part, number = self.view.locate(card) or ("gone", 0)
        yield (name := f"row {part}" if isinstance(part, int) else part)
        yield f"{name}, card {number}" if number else name

    def _seen_card(self, mention: Mention) -> Card:
        rank, suit = mention.card
        fitting = [card for card in DECK if card.rank == rank and card not in self.view.unseen]
        fitting = [card for card in fitting if self.ranks_alone or suit in ("", card.suit)]
        fitting = [card for card in fitting if mention.place in (None, *self._places_of(card))]
        # A card that has gone was matched, and so was most likely right.
        fitting = [card for card in fitting if card not in self.view.removed] or fitting[:1]
        if not fitting:
            where = f" at ({mention.place})" if mention.place else ""
            raise InputError(f"no {mention.card} has been seen{where}")
        if len(fitting) > 1:
            choices = (f"'{mention.card} ({[*self._places_of(card)][-1]})'" for card in fitting)
            raise ParseError(f"say which {mention.card} is meant: {listed(choices, 'or')}")
        return fitting[0]

    def corrected(self, text: str) -> "History":
        """The game in which a card that was typed is another. If that one was typed too, the two change places."""
        if self.deal:
            raise InputError("the program holds these cards, so none can have been mistyped")
        wrong, right = read_correction(text, "8h 7h", "8 (row 3) 7")
        old, (rank, suit) = self._seen_card(wrong), right.card
        unseen = [card for card in sorted(self.view.unseen) if card.rank == rank and not right.place]
        unseen = [card for card in unseen if suit in ("", card.suit)] or unseen * self.any_suits
        new = unseen[0] if unseen else self._seen_card(right)
        swap = {old: new, new: old}
        game = History(self.views[0].with_cards_swapped(swap), ranks_alone=self.ranks_alone)
        game.any_suits = self.any_suits or not suit
        for step in self.steps:
            try:
                game.add([_swapped(event, swap) for event in step])
            except IllegalMoveError as error:
                raise InputError(f"then a move that was made is impossible ({error}): undo as far as that") from None
        return game

    def true_start(self) -> Position:
        """The opening with every card known. It raises InputError while some are still unseen."""
        if self.deal is None and self.view.unseen:
            unseen = counted(len(self.view.unseen), "card")
            raise InputError(f"{unseen} of this game have not been seen, so nobody can say what a move cost")
        if self.deal:
            return Position.start(self.deal, self.view.rules)
        return self.views[0].with_only_unseen(frozenset(), self.view.stand_in.deal).stand_in

    def to_dict(self) -> dict[str, Any]:
        steps = [[_SHOWS * isinstance(event, Card) + str(event) for event in step] for step in self.steps]
        fields = {"history": steps, "opening": str(self.views[0]), **self.view.to_dict()}
        suits = {"ranks_alone": self.ranks_alone, "any_suits": self.any_suits}
        return fields | ({"dealt_from": self.deal.seed} if self.deal else suits)

    @staticmethod
    def from_dict(fields: Mapping[str, Any], view: View) -> "History":
        """For the record that `view` was read from."""
        steps, text, seed = fields["history"], fields.get("opening"), fields.get("dealt_from")
        if not isinstance(steps, list) or not all(isinstance(step, list) for step in steps):
            raise ParseError(f"the history must be a list of lists, not {quoted(steps)}")
        with located("opening"):
            opening = read_deal(text).view(view.rules)  # type: ignore[arg-type]
        game = dealt(seed, view.rules, bool(opening.face_down)) if seed is not None else History(opening)
        game.ranks_alone, game.any_suits = fields.get("ranks_alone") is True, fields.get("any_suits") is True
        for number, step in enumerate(steps, 1):
            with located(f"history, entry {number}"):
                game.add(list(map(_read_event, step)))
        game._keep_unseen(view.unseen)
        # The table of an older save does not say where a held card came from.
        if _cards_of(game.view) != _cards_of(view):
            raise InputError("the history does not lead to the table that is saved with it")
        return game


def is_a_saved_game(entry: Entry) -> bool:
    return "history" in (entry.fields or ())


def dealt(seed: int | str, rules: Rules, face_down: bool | None = None) -> History:
    deal = Deal.from_seed(seed)
    return History(View.start(deal, rules, face_down=face_down), deal)


def _swapped(event: Event, swap: Mapping[Card, Card]) -> Event:
    if isinstance(event, Card):
        return swap.get(event, event)
    return Move(event.kind, tuple(swap.get(card, card) for card in event.cards))


def _read_event(text: Any) -> Event:
    return Card.parse(text.removeprefix(_SHOWS)) if str(text).startswith(_SHOWS) else Move.parse(text)


def _cards_of(view: View) -> tuple[object, ...]:
    return view.rows, view.named_piles, view.unseen, view.recycles_left, view.cards_left
