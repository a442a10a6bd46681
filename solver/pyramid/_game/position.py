"""The rules of Pyramid. Plain and slow on purpose: this is the referee that the searches answer to."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations
from typing import Any

from solver._cards import DECK, KING, RANK_LETTERS, Card
from solver._compat import public
from solver._errors import IllegalMoveError, InputError, whole_number
from solver._text.output import counted, listed, quoted
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.layout import COVERS, PAIR_SUM, POINTS_PER_REMOVAL, PYRAMID_SIZE, ROW_BONUSES
from solver.pyramid._game.moves import DRAW, RECYCLE, Move, removal
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._game.table import _Table


@public
@dataclass(frozen=True, slots=True, init=False, eq=False)
class Position(_Table):
    """A game in progress. It is immutable and hashable; `Position.start` begins one, and `play` gives the next.

    `removed` holds the cards that are gone. Of the other stock cards, the first `waste_size` are in the waste.
    `recycles_left` is None under unlimited passes. Positions with the same table and rules are equal. After `parse`,
    `deal` only stands in for the real one, since a table does not show where the cards that are gone once lay.
    """

    deal: Deal
    rules: Rules
    removed: frozenset[Card]
    waste_size: int
    recycles_left: int | None

    def __init__(
        self, deal: Deal, rules: Rules | str, removed: Iterable[Card] | str, waste_size: int, recycles_left: int | None
    ) -> None:
        if isinstance(removed, str):
            from solver.pyramid._reading.moves import read_removed

            removed = read_removed(removed)
        _fill(self, as_deal(deal), as_rules(rules), frozenset(removed), waste_size, recycles_left)
        self._check()

    def _with(self, **changes: Any) -> "Position":
        """As `dataclasses.replace`, without the checks."""
        return _unchecked(*[changes.get(name, getattr(self, name)) for name in _FIELDS])

    def _check(self) -> None:
        for card in self.removed.difference(self.deal.cards):
            raise InputError(f"removed: {quoted(tuple(card))} is not a card with a rank and a suit")
        for card in sorted(self.removed):
            if covers := self._covers_of(card):
                raise InputError(f"{card} cannot be gone while it is covered by {listed(covers)}")
        gone = Counter(card.rank for card in self.removed if card.rank != KING)
        for rank in gone:
            if gone[rank] != gone[PAIR_SUM - rank]:
                raise InputError(
                    f"as many of rank {RANK_LETTERS[rank]} as of {RANK_LETTERS[PAIR_SUM - rank]} must be gone"
                )
        whole_number(self.waste_size, "waste_size", 0, len(self._talon))
        if self.rules.passes is not None:
            whole_number(self.recycles_left, "recycles_left", 0, self.rules.passes - 1)
        elif self.recycles_left is not None:
            raise InputError("recycles_left must be None under unlimited passes")

    @staticmethod
    def start(deal: Deal, rules: Rules | str) -> "Position":
        """The position before the first move."""
        rules = as_rules(rules)
        waste_size = rules.draw if rules.opening_draw else 0
        recycles_left = None if rules.passes is None else rules.passes - 1
        return _unchecked(as_deal(deal), rules, frozenset(), waste_size, recycles_left)

    @staticmethod
    def parse(
        text: str | bytes, rules: Rules | str | None = None, *, stock_top_last: bool = False, diagonals: bool = False
    ) -> "Position":
        """The table in a text, such as `str(position)`, or the start of a deal. The text may name the `rules`.

        `read_deal` explains the two options, and also gives any notes on the reading.
        """
        from solver.pyramid._reading.entries import read_game

        return read_game(text, rules, stock_top_last, diagonals).position(rules)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        mine, theirs = ((each.removed, each.waste_size, each.recycles_left, each.rules) for each in (self, other))
        return mine == theirs and (self.deal is other.deal or (self.rows, self._talon) == (other.rows, other._talon))

    def __hash__(self) -> int:
        # Equal positions may differ in where the cards that are gone once lay, so this goes by the first that is left.
        first = next((card for card in self.deal.cards if card not in self.removed), None)
        return hash((self.removed, self.waste_size, self.recycles_left, first, self.removed or self.deal))

    @property
    def rows(self) -> tuple[tuple[Card | None, ...], ...]:
        """The rows of the pyramid from the apex, with None where a card is gone."""
        return tuple(tuple(None if card in self.removed else card for card in row) for row in self.deal.rows)

    @property
    def _talon(self) -> tuple[Card, ...]:
        return tuple([card for card in self.deal.stock if card not in self.removed])

    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock, with its top card first."""
        return self._talon[self.waste_size :]

    @property
    def waste(self) -> tuple[Card, ...]:
        """The waste, with its top card last."""
        return self._talon[: self.waste_size]

    @property
    def cards_left(self) -> int:
        """The score: the cards that the goal still needs."""
        needed = places_needed(self.rules)
        return needed - len(self.removed.intersection(self.deal.cards[:needed]) if self.removed else ())

    @property
    def points(self) -> int:
        """The points scored since the deal: 5 for each removal, and a bonus for each empty row."""
        removals = (len(self.removed) + sum(card.rank == KING for card in self.removed)) // 2
        bonuses = (bonus for bonus, row in zip(ROW_BONUSES, self.rows, strict=True) if not any(row))
        return POINTS_PER_REMOVAL * removals + sum(bonuses)

    @property
    def is_start(self) -> bool:
        """Whether nothing has been played."""
        return not self.removed and self == Position.start(self.deal, self.rules)

    @property
    def is_won(self) -> bool:
        """Whether the goal is met."""
        return self.cards_left == 0

    def _covers_at(self, place: int) -> list[Card]:
        cards = self.deal.cards
        return [cards[cover] for cover in COVERS[place] if cards[cover] not in self.removed]

    def _covers_of(self, card: Card) -> list[Card]:
        place = self.deal.cards.index(card)
        return self._covers_at(place) if place < PYRAMID_SIZE else []

    def legal_moves(self) -> list[Move]:
        """Every legal move: removals first, then the draw or the recycle. A game that is won has none."""
        if self.is_won:
            return []
        pyramid = enumerate(self.deal.cards[:PYRAMID_SIZE])
        covers = {card: self._covers_at(place) for place, card in pyramid if card not in self.removed}
        playable = [card for card in covers if not covers[card]]
        stock, waste = self.stock, self.waste
        playable += stock[:1] if self.rules.stock_playable else ()
        playable += waste[-1:] if self.rules.waste_playable else ()
        pairs = list(combinations(playable, 2))
        if self.rules.cover_pairs:
            pairs += [(card, cover) for card in covers for cover in playable if covers[card] == [cover]]
        moves = [removal(card) for card in playable if card.rank == KING]
        moves += [removal(one, other) for one, other in pairs if one.rank + other.rank == PAIR_SUM]
        if stock:
            moves.append(DRAW)
        elif waste and self.recycles_left != 0:
            moves.append(RECYCLE)
        return moves

    def play(self, move: Move | str) -> "Position":
        """The position after a Move, or after any number of moves as text, such as "draw x2 5c+8s".

        An illegal one raises IllegalMoveError, with why.
        """
        if not isinstance(move, Move):
            return self._play_text(move)
        if move not in _legal_moves(self):
            raise IllegalMoveError(f"{move} is illegal: {self._why_illegal(move)}")
        if not move.cards:
            return self._advanced()
        from_waste = sum(card in self.waste for card in move.cards)
        return self._with(removed=self.removed.union(move.cards), waste_size=self.waste_size - from_waste)

    def _advanced(self) -> "Position":
        """After a draw, or with an empty stock a recycle."""
        if drawn := min(self.rules.draw, len(self.stock)):
            return self._with(waste_size=self.waste_size + drawn)
        return self._with(waste_size=0, recycles_left=self.recycles_left and self.recycles_left - 1)

    def _why_illegal(self, move: Move) -> str:
        if self.is_won:
            return "the game is already won"
        if move == DRAW:
            return "the stock is empty"
        if move == RECYCLE:
            if self.stock:
                return f"the stock still has {counted(len(self.stock), 'card')}"
            return "no pass is left" if self.waste else "the waste is empty"
        if len(set(move.cards)) < len(move.cards):
            return "a card cannot pair with itself"
        total = sum(card.rank for card in move.cards)
        if total != PAIR_SUM:
            return "only a king goes alone" if move.kind == "king" else f"the cards add up to {total}, not {PAIR_SUM}"
        return next(reason for card in move.cards if (reason := self._why_not_playable(card, move)))

    def _why_not_playable(self, card: Card, move: Move) -> str | None:
        if card in self.removed:
            return f"{card} is already gone"
        for pile, cards, playable in (
            ("stock", self.stock, self.rules.stock_playable),
            ("waste", self.waste[::-1], self.rules.waste_playable),
        ):
            if card in cards and not playable:
                return f"{card} is in the {pile}, which is not playable under these rules"
            if card in cards[1:]:
                return f"{card} is not the top card of the {pile}"
        covers = self._covers_of(card)
        if self.rules.cover_pairs and len(covers) == 1 and covers[0] in move.cards:
            return None
        return f"{card} is covered by {listed(covers)}" if covers else None

    def __repr__(self) -> str:
        rules = repr(self.rules.name or self.rules)
        if self.is_start:
            return f"Position.start({self.deal!r}, {rules})"
        removed = " ".join(map(str, sorted(self.removed)))
        return (
            f"Position({self.deal!r}, {rules}, removed={removed!r}, "
            f"waste_size={self.waste_size}, recycles_left={self.recycles_left})"
        )

    def describe(self, moves: Iterable[Move], name: Callable[[Card], str] = str) -> list[str]:
        """Moves from here in words, for someone who holds real cards. A run of draws is one step."""
        from solver.pyramid._display.text import describe, steps_of

        return [describe(step, name) for step in steps_of(self, moves)]

    def to_dict(self, moves: Iterable[Move] | None = None) -> dict[str, Any]:
        """How every JSON record about a game begins: the `seed` and the `deal` where known, and the `rules`.

        A game in progress has its `table`. With `moves`, that is where they lead, from the deal or a `start_table`.
        """
        fields = start_fields(self.deal, self.rules)
        if not self.is_start:
            fields["table" if moves is None else "start_table"] = str(self)
            # In the middle of a game only a seed vouches for the deal.
            if self.deal.seed is None:
                del fields["deal"]
        if moves is not None:
            moves = list(moves)
            fields |= {"moves": list(map(str, moves)), "table": str(reduce(Position.play, moves, self))}
        return fields


_FIELDS = tuple(Position.__dataclass_fields__)


# Trying each move of a position would otherwise list them all again for each.
_legal_moves = lru_cache(maxsize=8)(Position.legal_moves)


def _fill(position: Position, *values: object) -> Position:
    for name, value in zip(_FIELDS, values, strict=True):
        object.__setattr__(position, name, value)
    return position


def _unchecked(*values: object) -> Position:
    """For a position that is known to be possible. The constructor's checks take longer than most searches."""
    return _fill(Position.__new__(Position), *values)


def places_needed(rules: Rules) -> int:
    """The goal needs the cards in this many places, from the first."""
    return len(DECK) if rules.goal == "all" else PYRAMID_SIZE


def start_fields(deal: Deal, rules: Rules) -> dict[str, Any]:
    if deal.seed is None:
        return {"deal": str(deal), "rules": str(rules)}
    return {"seed": deal.seed, "deal": str(deal), "rules": str(rules)}


def as_position(source: Deal | Position, rules: Rules | str | None) -> Position:
    """What a search was asked about: a deal and rules, or a position."""
    if not isinstance(source, Position):
        source = as_deal(source)
        if rules is None:
            raise InputError('a deal needs rules, such as "basic" or "draw-three"')
        return Position.start(source, rules)
    if rules is not None and as_rules(rules) != source.rules:
        raise InputError(f"this position is played under {source.rules}, not {rules}")
    return source
