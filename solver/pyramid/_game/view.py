"""A position as a player sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from solver._cards import DECK, RANK_LETTERS, Card
from solver._errors import IllegalMoveError, InputError, ParseError
from solver._seeds import Seed
from solver._text.output import quoted
from solver._text.spelling import read_cards
from solver.pyramid._game.deal import Deal, as_deal, deal_of
from solver.pyramid._game.deck import CODES, as_codes
from solver.pyramid._game.following import after_text
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.spread import waste_names
from solver.pyramid._game.table import Table


class _WithMoves(Table):
    """The legal moves, once they have been listed. They are no field, so `dataclasses.asdict` does not show them."""

    __slots__ = ("_moves",)
    _moves: tuple[Move, ...] | None


@dataclass(frozen=True, slots=True, init=False)
class View(_WithMoves):
    """A position whose `unseen` cards are hidden. It is immutable and hashable.

    `View.parse` reads one, `View.start` begins one, and `play` and `reveal` give the next. It keeps nothing of where
    the unseen cards really lie.
    """

    # With the unseen cards in their places in sorted order, as stand-ins.
    stand_in: Position
    unseen: frozenset[Card]
    # What the searches have worked out, shared by all the views of one game.
    cache: dict[Any, Any] = field(compare=False)

    def __init__(self, position: Position, unseen: Iterable[Card] = ()) -> None:
        if not isinstance(position, Position):
            raise InputError(f"expected a Position, not {quoted(position)}; to read a view from text, use View.parse")
        hidden = frozenset(unseen)
        if strangers := hidden.difference(position.talon, position.slots):
            card = next(iter(strangers))
            raise InputError(f"only cards of the layout, the stock and the waste may be unseen, and {card} is not one")
        self._fill(_with_stand_ins(position, hidden, sorted(hidden)), hidden, {})

    def _fill(self, stand_in: Position, unseen: frozenset[Card], cache: dict[Any, Any]) -> "View":
        _set_stand_in(self, stand_in)
        _set_unseen(self, unseen)
        _set_cache(self, cache)
        _set_moves(self, None)
        return self

    def with_stand_in(self, position: Position, unseen: frozenset[Card]) -> "View":
        return View.__new__(View)._fill(position, unseen, self.cache)

    def __reduce__(self) -> tuple[object, ...]:
        return View, (self.stand_in, self.unseen)

    @staticmethod
    def start(deal: Deal | Seed, rules: Rules | str, *, face_down: bool | None = None) -> "View":
        """What shows before the first move. `face_down` stands in for that option of the rules."""
        position = Position.start(deal, rules)
        face_down = position.rules.face_down if face_down is None else face_down
        return View(position, position.deal.cards if face_down else position.talon).reveal_from(position.deal)

    @staticmethod
    def parse(
        text: str | bytes, rules: Rules | str | None = None, *, stock_top_last: bool = False, diagonals: bool = False
    ) -> "View":
        """The table in a text, where an unseen card is ??. A pyramid alone is a view of the opening."""
        from solver.pyramid._reading.files import read_game

        return read_game(text, rules, stock_top_last, diagonals).view(rules)

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self.stand_in.rules

    @property
    def rows(self) -> tuple[tuple[Card | None, ...], ...]:
        """The rows of the layout in dealing order, with None where a card is gone or `face_down`."""
        return tuple(map(self._shown, self.stand_in.rows))

    @property
    def face_down(self) -> frozenset[tuple[int, int]]:
        """The row and the column, both from 0, of each unseen card of the layout."""
        rows = enumerate(self.stand_in.rows)
        return frozenset(
            (row, column) for row, cards in rows for column, card in enumerate(cards) if card in self.unseen
        )

    @property
    def face_down_places(self) -> frozenset[int]:
        return frozenset(place for place, card in enumerate(self.stand_in.slots) if card in self.unseen)

    def _shown(self, cards: tuple[Card | None, ...]) -> tuple[Card | None, ...]:
        return tuple([None if card in self.unseen else card for card in cards])

    @property
    def stock(self) -> tuple[Card | None, ...]:
        """The stock, with its top card first, and None for an unseen card."""
        return self._shown(self.stand_in.stock)

    @property
    def waste(self) -> tuple[Card | None, ...]:
        """The waste, with its top card last, and None for an unseen card."""
        return self._shown(self.stand_in.waste)

    @property
    def wastes(self) -> tuple[tuple[Card | None, ...], ...]:
        """Each waste, as `waste` gives one."""
        return tuple(map(self._shown, self.stand_in.wastes))

    @property
    def cell(self) -> Card | None:
        """The card that is held."""
        return self.stand_in.cell

    @property
    def cell_origin(self) -> str | None:
        """As that of a Position."""
        return self.stand_in.cell_origin

    @property
    def removed(self) -> frozenset[Card]:
        """The cards that are gone."""
        return self.stand_in.removed

    @property
    def recycles_left(self) -> int | None:
        """None under unlimited passes."""
        return self.stand_in.recycles_left

    @property
    def cards_left(self) -> int:
        """The score: the cards that the goal still needs."""
        return self.stand_in.cards_left

    @property
    def is_won(self) -> bool:
        """Whether the goal is met."""
        return self.stand_in.is_won

    @property
    def position(self) -> Position | None:
        """The position, once no card is unseen."""
        return None if self.unseen else self.stand_in

    def showing_in_piles(self) -> dict[str, Card]:
        position, rules = self.stand_in, self.rules
        # Where a waste card can never be played, one that was passed over unseen need not be named.
        waste_counts = rules.waste_playable or rules.draw > 1 or position.recycles_left != 0 or rules.opening_draw
        showing = {}
        for number, waste in enumerate(position.wastes):
            if waste_counts and waste and waste[-1] in self.unseen:
                showing[waste_names(rules.wastes)[number]] = waste[-1]
        if rules.stock_playable and (stock := position.stock) and stock[0] in self.unseen:
            showing["stock"] = stock[0]
        return showing

    def showing(self) -> dict[str, Card]:
        """The stand-ins that lie face up, by where they lie, in the order in which they are asked for."""
        if not self.unseen:
            return {}
        position, showing = self.stand_in, self.showing_in_piles()
        if not self.unseen.isdisjoint(position.open_cards):
            opened = filter(self.unseen.__contains__, position.open_cards)
            showing = {self.rules.geometry.where(position.deal.cards.index(card)): card for card in opened} | showing
        return {} if showing and self.is_won else showing

    @property
    def to_reveal(self) -> str | None:
        """Where a card now shows and has not been revealed.

        That is a slot such as "row 6, card 2", from the first; then "waste", or such as "waste 2"; then "stock".
        """
        return next(iter(self.showing()), None)

    def reveal(self, card: Card | str) -> "View":
        """The view once the card that `to_reveal` asks for is known. A rank alone gets a suit that is still unseen."""
        spelled = [card] if isinstance(card, Card) else read_cards(card, "a card") if isinstance(card, str) else []
        if not spelled:
            raise ParseError(f"expected the card that was turned, not {quoted(card)}")
        view = self
        for rank, suit in spelled:
            view = view._revealed(rank, suit)
        return view

    def _revealed(self, rank: int, suit: str) -> "View":
        name = RANK_LETTERS[rank] + suit
        card = min((card for card in self.unseen if card.rank == rank and suit in ("", card.suit)), default=None)
        if card is None and not suit:
            raise InputError(f"all four cards of rank {name} have been seen already")
        if card is None:
            found = self.locate(Card(rank, suit))
            where = "gone" if not found else f"in the {'pyramid' if isinstance(found.part, int) else found.part}"
            raise InputError(f"{name} has been seen already, and is {where}")
        stand_in = next(iter(self.showing().values()), None)
        if stand_in is None:
            raise InputError(f"no unseen card shows now, so there is no place for {name}")
        return self._with_card_at(stand_in, card)

    def _with_card_at(self, stand_in: Card, card: Card) -> "View":
        """The other unseen cards stay in sorted order."""
        before = bytes(sorted(map(CODES.__getitem__, self.unseen)))
        after = bytearray(before)
        after.remove(CODES[card])
        after.insert(before.index(CODES[stand_in]), CODES[card])
        return self.with_stand_in(_with_codes_swapped(self.stand_in, before, after), self.unseen - {card})

    def with_cards_swapped(self, swap: Mapping[Card, Card]) -> "View":
        """It raises InputError if the cards that are gone then no longer make pairs."""
        position = self.stand_in

        def new(cards: Iterable[Card]) -> tuple[Card, ...]:
            return tuple(swap.get(card, card) for card in cards)

        cell, piles = position.cell and new([position.cell])[0], position.piles and map(new, position.piles)
        counts = position.waste_size, position.recycles_left
        swapped = Position(
            Deal(new(position.deal.cards)),
            self.rules,
            new(position.removed),
            *counts,
            cell,
            piles,
            position.knows_cell_origin,
        )
        return View(swapped, new(self.unseen))

    def reveal_from(self, deal: Deal | Seed) -> "View":
        """The view with each card that shows revealed, for a game of this deal that was viewed from its start."""
        view, deal = self, as_deal(deal)
        for place in [self.stand_in.deal.codes.index(CODES[card]) for card in self.showing().values()]:
            card, stand_in = DECK[deal.codes[place]], DECK[view.stand_in.deal.codes[place]]
            view = view._with_card_at(stand_in, card) if card in view.unseen else view.reveal(card)
        return view

    def with_only_unseen(self, unseen: frozenset[Card], deal: Deal) -> "View":
        """For a game of this deal: the same table for a player who has seen all the other cards."""
        hidden = zip(deal.cards, self.stand_in.deal.cards, strict=True)
        true = _with_stand_ins(self.stand_in, self.unseen, (card for card, here in hidden if here in self.unseen))
        return View(true, self.unseen & unseen)

    def legal_moves(self) -> list[Move]:
        """Every legal move that takes no unseen card."""
        if self._moves is None:
            moves = self.stand_in.legal_moves()
            _set_moves(self, tuple([move for move in moves if self.unseen.isdisjoint(move.cards)]))
        return list(self._moves or ())

    def move_at(self, places: Sequence[int]) -> Move:
        move = self.stand_in.move_at(places)
        if not self.unseen.isdisjoint(move.cards):
            raise IllegalMoveError(f"{list(places)} is illegal: a card there has not been seen")
        return move

    def play(self, move: Move | str) -> "View":
        """The view after a Move, or after any number of moves as text. An illegal one raises IllegalMoveError."""
        if not isinstance(move, Move):
            return after_text(self, move)
        if move in self.legal_moves():
            return self.with_stand_in(self.stand_in.after_legal(move), self.unseen)
        if unseen := self.unseen.intersection(move.cards):
            raise IllegalMoveError(f"{move} is illegal: {min(unseen)} has not been seen")
        # The referee would name the stand-in.
        for card in move.cards:
            if self.unseen.intersection(self.stand_in.covers_of(card)):
                raise IllegalMoveError(f"{move} is illegal: {card} is covered by an unseen card")
        return self.with_stand_in(self.stand_in.play(move), self.unseen)

    def describe(self, move: Move, name: Callable[[Card], str] = str) -> str:
        """A move in words."""
        return self.describe_draws(1) if move.kind == "draw" else self.stand_in.describe([move], name)[0]

    def to_dict(self) -> dict[str, Any]:
        """How every JSON record about a view begins: the `rules` and the `table`."""
        return {"rules": str(self.rules), "table": str(self)}

    def __repr__(self) -> str:
        return f"View.parse({str(self)!r})"


# A frozen class is quickest to fill through its slots.
_set_stand_in, _set_unseen, _set_cache, _set_moves = (
    getattr(View, name).__set__ for name in ("stand_in", "unseen", "cache", "_moves")
)


def _with_stand_ins(position: Position, unseen: frozenset[Card], cards: Iterable[Card]) -> Position:
    """The `cards` take the places of the unseen ones, in the order of the deal."""
    before = as_codes([card for card in position.deal.cards if card in unseen])
    return _with_codes_swapped(position, before, as_codes(list(cards)))


def _with_codes_swapped(position: Position, before: bytes, after: bytes | bytearray) -> Position:
    table = bytes.maketrans(before, after)
    piles = position.piles and tuple([tuple([DECK[table[CODES[card]]] for card in pile]) for pile in position.piles])
    return position.with_fields(deal=deal_of(position.deal.codes.translate(table)), piles=piles)


def as_view(source: View | Position) -> View:
    if not isinstance(source, View | Position):
        raise InputError(f"expected a View, from View.parse or View.start, not {quoted(source)}")
    return source if isinstance(source, View) else View(source)
