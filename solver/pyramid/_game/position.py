"""The rules of Pyramid. Plain and slow on purpose: this is the referee that the searches answer to."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import combinations, filterfalse
from operator import attrgetter
from typing import Any

from solver._cards import DECK, KING, RANK_LETTERS, Card
from solver._errors import IllegalMoveError, InputError, located, whole_number
from solver._seeds import Seed
from solver._text.output import counted, listed, quoted
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.deck import as_codes
from solver.pyramid._game.following import after_text
from solver.pyramid._game.layout import PAIR_SUM, Layout
from solver.pyramid._game.moves import DRAW, RECYCLE, Move, hold, removal
from solver.pyramid._game.notation import read_removed
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._game.scoring import USUAL_SCORING, Scoring
from solver.pyramid._game.spread import with_article
from solver.pyramid._game.steps import describe, steps_of
from solver.pyramid._game.table import Table


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Position(Table):
    """A game in progress. It is immutable and hashable; `Position.start` begins one, and `play` gives the next.

    `removed` holds the cards that are gone, and `cell` the card that is held. Of the other stock cards, the first
    `waste_size` are in the waste. Several wastes change the cards' order, so then `piles` has each waste from its
    bottom, and last the stock from its top. `recycles_left` is None under unlimited passes.

    Positions with the same table and rules are equal. After `parse`, `deal` only stands in for the real one, since a
    table does not show where the cards that are gone once lay. If it does not say where a held card came
    from either, and that could be more than one place, `knows_cell_origin` is false.
    """

    deal: Deal
    rules: Rules
    removed: frozenset[Card]
    waste_size: int
    recycles_left: int | None
    cell: Card | None
    piles: tuple[tuple[Card, ...], ...] | None
    knows_cell_origin: bool

    def __init__(
        self,
        deal: Deal | Seed,
        rules: Rules | str,
        removed: Iterable[Card] | str,
        waste_size: int,
        recycles_left: int | None,
        cell: Card | None = None,
        piles: Iterable[Iterable[Card]] | None = None,
        knows_cell_origin: bool = True,
    ) -> None:
        if isinstance(removed, str):
            removed = read_removed(removed)
        piles = None if piles is None else tuple(map(tuple, piles))
        table = frozenset(removed), waste_size, recycles_left, cell, piles, knows_cell_origin or cell is None
        _fill(self, (as_deal(deal), as_rules(rules), *table))
        self._check()

    def with_fields(self, **changes: Any) -> "Position":
        """As `dataclasses.replace`, without the checks."""
        return _unchecked(*map(changes.get, _FIELDS, _values_of(self)))

    def _check(self) -> None:
        rules = self.rules
        if strangers := self.removed.difference(self.deal.cards):
            raise InputError(f"removed: {quoted(tuple(next(iter(strangers))))} is not a card with a rank and a suit")
        if self.cell is not None and (not rules.cells or self.cell not in self.deal.cards or self.cell in self.removed):
            raise InputError(f"the cell cannot hold {quoted(self.cell)}: it needs cells=1, and a card still in play")
        for card in sorted(self._lifted):
            if covers := self.covers_of(card):
                raise InputError(f"{card} cannot be gone while it is covered by {listed(covers)}")
        gone = Counter(card.rank for card in self.removed if card.rank != KING)
        for rank in gone:
            if gone[rank] != gone[PAIR_SUM - rank]:
                raise InputError(
                    f"as many of rank {RANK_LETTERS[rank]} as of {RANK_LETTERS[PAIR_SUM - rank]} must be gone"
                )
        talon = self.with_fields(piles=None).talon
        whole_number(self.waste_size, "waste_size", 0, len(talon))
        if rules.wastes == 1 and self.piles is not None:
            raise InputError("piles must be None with one waste")
        if rules.wastes > 1 and (len(self.piles or ()) != rules.wastes + 1 or Counter(self.talon) != Counter(talon)):
            raise InputError(f"piles must be {rules.wastes} wastes and a stock, with the stock cards still in play")
        if self.waste_size != len(self.waste):
            raise InputError(f"waste_size must be {len(self.waste)}, which is the number of cards in the wastes")
        if rules.passes is not None:
            whole_number(self.recycles_left, "recycles_left", 0, rules.passes - 1)
        elif self.recycles_left is not None:
            raise InputError("recycles_left must be None under unlimited passes")

    @staticmethod
    def start(deal: Deal | Seed, rules: Rules | str) -> "Position":
        """The position before the first move."""
        rules, deal = as_rules(rules), as_deal(deal)
        recycles_left = None if rules.passes is None else rules.passes - 1
        piles = None if rules.wastes == 1 else (*[()] * rules.wastes, deal.cards[rules.geometry.size :])
        dealt = _unchecked(deal, rules, frozenset(), 0, recycles_left, None, piles, True)
        return dealt._drawn(len(DECK) - rules.geometry.size) if rules.opening_draw else dealt

    @staticmethod
    def parse(
        text: str | bytes, rules: Rules | str | None = None, *, stock_top_last: bool = False, diagonals: bool = False
    ) -> "Position":
        """The table in a text, such as `str(position)`, or the start of a deal. The text may name the `rules`.

        `read_deal` explains the two options, and also gives any notes on the reading.
        """
        from solver.pyramid._reading.files import read_game

        return read_game(text, rules, stock_top_last, diagonals).position(rules)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        if _values_of(self)[1:] != _values_of(other)[1:]:
            return False
        if self.deal is other.deal:
            return True
        return (self.slots, self.talon, self.cell_origin) == (other.slots, other.talon, other.cell_origin)

    def __hash__(self) -> int:
        # Equal positions may differ in where the cards that are gone once lay, so this goes by the first slot.
        first = self.deal.cards[0]
        is_dealt = not (self.removed or self.cell or self.piles)
        return hash((_values_of(self)[2:], self.deal if is_dealt else first not in self._lifted and first))

    @property
    def _lifted(self) -> frozenset[Card]:
        """The cards that have left the layout, the stock and the wastes."""
        return self.removed | {self.cell} if self.cell else self.removed

    @property
    def slots(self) -> list[Card | None]:
        lifted = self._lifted
        return [None if card in lifted else card for card in self.deal.cards[: self.rules.geometry.size]]

    @property
    def rows(self) -> tuple[tuple[Card | None, ...], ...]:
        """The rows of the layout in dealing order, so a pyramid's from its apex, with None where a card is gone."""
        slots = self.slots
        return tuple([tuple(slots[row.start : row.stop]) for row in self.rules.geometry.rows])

    @property
    def talon(self) -> tuple[Card, ...]:
        """Each waste from its bottom, and then the stock from its top."""
        if self.piles:
            return sum(self.piles, ())
        return _talon(self.deal.codes, self.rules.geometry.size, self._lifted)

    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock, with its top card first."""
        return self.talon[self.waste_size :]

    @property
    def waste(self) -> tuple[Card, ...]:
        """The waste, with its top card last. Several `wastes` are joined, from the first."""
        return self.talon[: self.waste_size]

    @property
    def wastes(self) -> tuple[tuple[Card, ...], ...]:
        """Each waste, with its top card last."""
        return self.piles[:-1] if self.piles else (self.waste,)

    @property
    def cell_origin(self) -> str | None:
        """Where the held card was dealt: "from row 7, card 2" or "from the stock".

        Where that is not known, it is "needed" or "not needed", by the goal.
        """
        if self.cell is None:
            return None
        place, layout = self.deal.cards.index(self.cell), self.rules.geometry
        if not self.knows_cell_origin:
            return "needed" if place in self.rules.needed_places else "not needed"
        return f"from {layout.where(place)}" if place < layout.size else "from the stock"

    def possible_cell_origins(self) -> set[int]:
        """The empty slots that the held card may have come from, where 52 stands for all of the stock."""
        places = {self.deal.cards.index(self.cell)} if self.cell else set()
        if not self.knows_cell_origin:
            needed, is_needed = self.rules.needed_places, self.cell_origin == "needed"
            places |= {place for place in map(self.deal.cards.index, self.removed) if (place in needed) == is_needed}
        return {place if place < self.rules.geometry.size else len(DECK) for place in places}

    @property
    def has_dead_waste(self) -> bool:
        """Whether no card of the waste can ever be played again."""
        return self.recycles_left == 0 and not self.rules.waste_playable

    @property
    def cards_left(self) -> int:
        """The score: the cards that the goal still needs."""
        return _cards_left(self.rules.needed_places, self.deal.codes, self.removed)

    @property
    def points(self) -> int:
        """The points scored since the deal, by the usual Scoring."""
        return self.points_by(USUAL_SCORING)

    def points_by(self, scoring: Scoring) -> int:
        layout, gone = self.rules.geometry, set(map(self.deal.cards.index, self.removed))
        if len({scoring.worth_of_slot(layout, place) for place in self.possible_cell_origins()}) > 1:
            raise InputError(
                f"the points depend on where {self.cell} in the cell came from, and the table does not say: write such "
                f"as 'Cell: {self.cell} (from row 7, card 2)' or '(from the stock)'"
            )
        removals = (len(gone) + sum(card.rank == KING for card in self.removed)) // 2
        rows = sum(bonus for row, bonus in scoring.rows_of(layout) if gone.issuperset(row))
        return (
            scoring.removal * removals + scoring.card * len(gone & layout.pyramids) + rows + scoring.win * self.is_won
        )

    @property
    def is_start(self) -> bool:
        """Whether nothing has been played."""
        return not self.removed and self == Position.start(self.deal, self.rules)

    @property
    def is_won(self) -> bool:
        """Whether the goal is met."""
        return self.cards_left == 0

    def covers_of(self, card: Card) -> list[Card]:
        cards, covers, lifted = self.deal.cards, self.rules.geometry.covers, self._lifted
        places = covers[place] if (place := cards.index(card)) < len(covers) else ()
        return [cards[cover] for cover in places if cards[cover] not in lifted]

    @property
    def open_cards(self) -> tuple[Card, ...]:
        layout = self.rules.geometry
        return _open_cards(layout, self.deal.codes[: layout.size], self._lifted)

    def legal_moves(self) -> list[Move]:
        """Every legal move: removals first, then holds, then the draw or the recycle. A game that is won has none."""
        if self.is_won:
            return []
        rules, stock = self.rules, self.stock
        playable = list(self.open_cards)
        playable += stock[:1] if rules.stock_playable else ()
        playable += [waste[-1] for waste in self.wastes if waste] if rules.waste_playable else ()
        playable += [self.cell] if self.cell else ()
        moves = list(_removals_among(*playable))
        if rules.cover_pairs:
            covers = [(card, self.covers_of(card)) for card in self.slots if card]
            pairs = [(card, above[0]) for card, above in covers if len(above) == 1 and above[0] in playable]
            moves += [removal(card, cover) for card, cover in pairs if card.rank + cover.rank == PAIR_SUM]
        if rules.cells and not self.cell:
            moves += map(hold, playable)
        if stock:
            moves.append(DRAW)
        elif self.waste_size and self.recycles_left != 0:
            moves.append(RECYCLE)
        return moves

    def play(self, move: Move | str) -> "Position":
        """The position after a Move, or after any number of moves as text, such as "draw x2 5c+8s".

        An illegal one raises IllegalMoveError, with why.
        """
        if not isinstance(move, Move):
            return after_text(self, move)
        if move not in _legal_moves(self):
            raise IllegalMoveError(f"{move} is illegal: {self._why_illegal(move)}")
        return self.after_legal(move)

    def after_legal(self, move: Move) -> "Position":
        if not move.cards:
            return self.advanced()
        cards = frozenset(move.cards)
        return self.with_fields(
            removed=self.removed | cards if move.is_removal else self.removed,
            cell=move.cards[0] if move.kind == "hold" else None if self.cell in cards else self.cell,
            waste_size=self.waste_size - len(cards.intersection(self.waste)),
            piles=self.piles and tuple([tuple(filterfalse(cards.__contains__, pile)) for pile in self.piles]),
            knows_cell_origin=self.knows_cell_origin or self.cell in cards,
        )

    def play_places(self, places: Sequence[int]) -> "Position":
        """The position after one move, given as in a pack's `places`: by the indices of its cards in the `deal`.

        [21, 29] is a pair, [21] a king or else a hold, and [] the draw or the recycle. An illegal move raises
        IllegalMoveError, and anything that is not such a list raises InputError.
        """
        move = self.move_at(places)
        with located(f"places {list(map(int, places))}"):
            return self.play(move)

    def move_at(self, places: Sequence[int]) -> Move:
        if not isinstance(places, list | tuple) or len(places) > 2:
            raise InputError(f"a move is a list of at most two places, such as [21, 29] or [], not {quoted(places)}")
        cards = [self.deal.cards[whole_number(place, "a place", 0, len(DECK) - 1)] for place in places]
        if not cards:
            return DRAW if self.stock else RECYCLE
        is_a_hold = len(cards) == 1 and cards[0].rank != KING and self.rules.cells
        return hold(*cards) if is_a_hold else removal(*cards)

    def _drawn(self, stock_size: int) -> "Position":
        drawn = min(self.rules.draw * self.rules.wastes, stock_size)
        piles = self.piles
        if piles:
            *wastes, stock = piles
            piles = (*[waste + stock[number : number + 1] for number, waste in enumerate(wastes)], stock[drawn:])
        table = self.removed, self.waste_size + drawn, self.recycles_left, self.cell, piles, self.knows_cell_origin
        return _unchecked(self.deal, self.rules, *table)

    def advanced(self) -> "Position":
        """After a draw, or with an empty stock a recycle."""
        if stock := self.stock:
            return self._drawn(len(stock))
        piles = self.piles and (*[()] * self.rules.wastes, sum(reversed(self.wastes), ()))
        return self.with_fields(waste_size=0, piles=piles, recycles_left=self.recycles_left and self.recycles_left - 1)

    def _why_illegal(self, move: Move) -> str:
        if self.is_won:
            return "the game is already won"
        if move == DRAW:
            return "the stock is empty"
        if move == RECYCLE:
            if self.stock:
                return f"the stock still has {counted(len(self.stock), 'card')}"
            return "no pass is left" if self.waste else "the waste is empty"
        if move.kind == "hold" and (self.cell or not self.rules.cells):
            return f"the cell already holds {self.cell}" if self.cell else "these rules have no cell"
        if len(set(move.cards)) < len(move.cards):
            return "a card cannot pair with itself"
        total = sum(card.rank for card in move.cards)
        if total != PAIR_SUM and move.is_removal:
            return "only a king goes alone" if move.kind == "king" else f"the cards add up to {total}, not {PAIR_SUM}"
        return next(reason for card in move.cards if (reason := self._why_not_playable(card, move)))

    def _why_not_playable(self, card: Card, move: Move) -> str | None:
        if card in self.removed:
            return f"{card} is already gone"
        if card == self.cell:
            return None
        for pile, cards in self.named_piles.items():
            if card in cards and not self.rules.is_playable(pile):
                return f"{card} is in {with_article(pile)}, which is not playable under these rules"
            if card in cards[1:]:
                return f"{card} is not the top card of {with_article(pile)}"
        covers = self.covers_of(card)
        if self.rules.cover_pairs and len(covers) == 1 and covers[0] in move.cards:
            return None
        return f"{card} is covered by {listed(covers)}" if covers else None

    def __repr__(self) -> str:
        rules = repr(self.rules.label)
        if self.is_start:
            return f"Position.start({self.deal!r}, {rules})"
        if not self.rules.has_standard_table:
            return f"Position.parse({str(self)!r})"
        removed = " ".join(map(str, sorted(self.removed)))
        return (
            f"Position({self.deal!r}, {rules}, removed={removed!r}, "
            f"waste_size={self.waste_size}, recycles_left={self.recycles_left})"
        )

    def describe(self, moves: Iterable[Move], name: Callable[[Card], str] = str) -> list[str]:
        """Moves from here in words, for someone who holds real cards. A run of draws is one step."""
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
_values_of = attrgetter(*_FIELDS)
# A frozen class is quickest to fill through its slots.
_SETTERS = [getattr(Position, name).__set__ for name in _FIELDS]
# Trying each move of a position would otherwise list them all again for each.
_legal_moves = lru_cache(maxsize=8)(Position.legal_moves)


# Most moves are draws, which change none of the following. So each keeps its last few answers.
_codes_of = lru_cache(maxsize=8)(as_codes)


@lru_cache(maxsize=8)
def _talon(codes: bytes, first: int, lifted: frozenset[Card]) -> tuple[Card, ...]:
    return tuple([DECK[code] for code in codes[first:].translate(None, _codes_of(lifted))])


@lru_cache(maxsize=8)
def _cards_left(needed: frozenset[int], codes: bytes, removed: frozenset[Card]) -> int:
    return len(needed) - len(needed.intersection(map(codes.index, _codes_of(removed))))


@lru_cache(maxsize=8)
def _open_cards(layout: Layout, codes: bytes, lifted: frozenset[Card]) -> tuple[Card, ...]:
    places = list(map(codes.index, codes.translate(None, _codes_of(lifted))))
    filled, covers = set(places), layout.covers
    return tuple([DECK[codes[place]] for place in places if filled.isdisjoint(covers[place])])


@lru_cache(maxsize=64)
def _removals_among(*playable: Card) -> tuple[Move, ...]:
    kings = [removal(card) for card in playable if card.rank == KING]
    return (*kings, *[removal(*pair) for pair in combinations(playable, 2) if pair[0].rank + pair[1].rank == PAIR_SUM])


def _fill(position: Position, values: Iterable[object]) -> Position:
    for setter, value in zip(_SETTERS, values, strict=True):
        setter(position, value)
    return position


def _unchecked(*values: object) -> Position:
    """For a position that is known to be possible. The constructor's checks take longer than most searches."""
    return _fill(Position.__new__(Position), values)


def start_fields(deal: Deal, rules: Rules) -> dict[str, Any]:
    if deal.seed is None:
        return {"deal": str(deal), "rules": str(rules)}
    return {"seed": deal.seed, "deal": str(deal), "rules": str(rules)}


def as_position(source: Deal | Seed | Position, rules: Rules | str | None) -> Position:
    """What a search was asked about: a deal and rules, or a position."""
    if not isinstance(source, Position):
        source = as_deal(source)
        if rules is None:
            raise InputError('a deal needs rules, such as "basic" or "draw-three"')
        return Position.start(source, rules)
    if rules is not None and as_rules(rules) != source.rules:
        raise InputError(f"this position is played under {source.rules.label}, not {as_rules(rules).label}")
    return source


def as_start(source: Deal | Seed | Position, rules: Rules | str | None, face_down: bool | None = None) -> Position:
    """For a question about a whole deal. `face_down` stands in for that option of the rules."""
    start = as_position(source, rules)
    if isinstance(source, Position) and not start.is_start:
        raise InputError("this is about the start of a deal, and the position is a game in progress")
    return start if face_down is None else start.with_fields(rules=replace(start.rules, face_down=bool(face_down)))
