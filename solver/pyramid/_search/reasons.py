"""Why a game cannot be won, in a sentence that a player can check on the table."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_
from typing import Any

from solver._cards import DECK, KING, SUITS, Card
from solver._errors import InputError, LimitError
from solver._limits import Limits
from solver._seeds import Seed
from solver._text.output import listed
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.layout import PAIR_SUM
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.result import Verdict
from solver.pyramid._search.shrinking import drawing_matters, is_lost_when_eased, shrunk
from solver.pyramid._search.solving import decide

# Text, and between it the lists of cards that it names.
Sentence = tuple[str | tuple[Card, ...], ...]


@dataclass(frozen=True)
class Reason:
    """Why a game is lost: these `cards` cannot all go. `str(reason)` is a sentence that says why not.

    They could not even if every other card that the goal needs could also go alone, like a king. The reason is
    `minimal` if it was shown that, without any one of them, the rest could.
    """

    position: Position = field(repr=False)
    cards: tuple[Card, ...]
    minimal: bool
    _sentence: Sentence = field(repr=False)

    def describe(self, name: Callable[[Card], str] = str) -> str:
        """The sentence, with each card written by `name`."""
        return "".join(part if isinstance(part, str) else listed(map(name, part)) for part in self._sentence)

    def __str__(self) -> str:
        return self.describe()

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `solver solve --explain --json` prints them under "reason"."""
        return {"cards": list(map(str, self.cards)), "minimal": self.minimal, "sentence": str(self)}

    def to_svg(self, caption: str = "The marked cards cannot all go") -> str:
        """A picture of the position, with the cards marked."""
        from solver.pyramid._display.svg import table_svg

        return table_svg(
            self.position.rules.geometry, self.position.rows, self.position.named_piles, caption, marked=self.cards
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()


@lru_cache
def _places_apart(rules: Rules) -> list[int]:
    """For each place, a bit for each other that it can never pair with. A card can wait in a cell for any other."""
    layout, apart = rules.geometry, [0] * len(DECK)
    if rules.cells:
        return apart
    for upper in range(layout.size):
        partners = layout.covers[upper] if rules.cover_pairs else ()
        for lower in layout.beneath[upper].difference(partners):
            apart[upper] |= 1 << lower
            apart[lower] |= 1 << upper
    return apart


def too_few_partners(position: Position) -> Reason | None:
    """Looks for the fewest needed cards of the layout, of one rank, that outnumber their possible partners."""
    deal, rules = position.deal, position.rules
    apart, size = _places_apart(rules), rules.geometry.size
    gone = {deal.cards.index(card) for card in position.removed}
    anywhere = [0] * (KING + 1)
    in_pyramid: list[list[int]] = [[] for _ in anywhere]
    for place, rank in enumerate(deal.ranks):
        if place not in gone:
            anywhere[rank] |= 1 << place
            if place < size and place in rules.needed_places:
                in_pyramid[rank].append(place)
    # A rank with as many partners in the stock and the waste as it has cards in the pyramid is never short.
    short = [rank for rank in range(1, KING) if (anywhere[PAIR_SUM - rank] >> size).bit_count() < len(in_pyramid[rank])]
    for total in range(1, len(SUITS) + 1):
        for rank in short:
            for group in combinations(in_pyramid[rank], total):
                usable = partners = anywhere[PAIR_SUM - rank]
                usable &= ~reduce(and_, map(apart.__getitem__, group))
                if usable.bit_count() < total:
                    return _shortage(position, group, partners, usable)
    return None


def _shortage(position: Position, group: tuple[int, ...], partners: int, usable: int) -> Reason:
    deal = position.deal
    cards = tuple([deal.cards[place] for place in group])
    if usable:
        only = tuple([card for place, card in enumerate(deal.cards) if usable >> place & 1])
        return Reason(
            position,
            cards,
            False,
            (cards, " can pair only with ", only, ": their other partners lie above or beneath them"),
        )
    sides = ["above"] if partners % (1 << group[0]) else []
    if partners >> group[0]:
        sides.append("beneath")
    which = "all four partners" if partners.bit_count() == len(SUITS) else "all the remaining partners"
    return Reason(position, cards, False, (f"{which} of ", cards, f" lie {listed(sides, 'or')} it"))


_MOST_CARDS_TO_TRY = 40


@lru_cache
def _with_the_stock_at_hand(rules: Rules) -> Rules:
    return replace(rules, draw=1, passes=None, goal="pyramid")


def quick_reason(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Reason | None:
    """A reason that the pyramid alone gives for a loss, whatever the order of the stock. None if it gives none."""
    position, limits = as_position(deal, rules), Limits(time_limit, memory_limit_mb)
    # With all at hand the search is quick only if it need not play each draw, nor choose among a deck's worth of pairs.
    is_quick = (
        position.rules.keeps_talon_order
        and position.rules.geometry.size <= len(position.rules.geometry.pyramids) < _MOST_CARDS_TO_TRY
    )
    if (reason := too_few_partners(position)) or not is_quick:
        return reason
    free = position.with_fields(rules=_with_the_stock_at_hand(position.rules), waste_size=0, recycles_left=None)
    if decide(free, limits).verdict is Verdict.UNWINNABLE:
        cards = tuple(card for row in position.rows for card in row if card)
        return Reason(position, cards, False, ("the pyramid blocks itself, even with every stock card always at hand",))
    return None


_MOST_CARDS_SPELLED_OUT = 8
_Part = str | tuple[Card, ...]


def _where(position: Position, card: Card) -> str:
    part, number = position.locate(card) or ("gone", 0)
    return f"row {part}" if isinstance(part, int) else part if part == "cell" else f"{part} card {number}"


def _dead_cards(position: Position) -> tuple[Card, ...]:
    return position.waste if position.has_dead_waste else ()


def possible_partners(position: Position, place: int) -> tuple[Card, ...]:
    rules, cards = position.rules, position.deal.cards
    dead = _dead_cards(position)
    apart, size = _places_apart(rules)[place], rules.geometry.size
    reach = len(cards) if place < size or rules.talon_cards_may_pair else size
    wanted = PAIR_SUM - cards[place].rank
    others = [
        other for other, rank in enumerate(position.deal.ranks[:reach]) if rank == wanted and not apart >> other & 1
    ]
    return tuple(card for card in map(cards.__getitem__, others) if card not in position.removed and card not in dead)


def _sharing_partners(position: Position, places: list[int]) -> dict[tuple[Card, ...], list[Card]]:
    sharing: dict[tuple[Card, ...], list[Card]] = {}
    for place in places:
        if position.deal.cards[place].rank != KING:
            sharing.setdefault(possible_partners(position, place), []).append(position.deal.cards[place])
    return sharing


def _partner_clauses(position: Position, sharing: dict[tuple[Card, ...], list[Card]]) -> Iterator[list[_Part]]:
    for partners, cards in sharing.items():
        clause: list[_Part] = [tuple(cards), " can pair only with " if partners else " can pair with no card"]
        for number, partner in enumerate(partners, 1):
            after = "" if number == len(partners) else " or " if number == len(partners) - 1 else ", "
            clause += [(partner,), f" ({_where(position, partner)}){after}"]
        yield clause


def _order_clauses(position: Position, places: list[int]) -> Iterator[list[_Part]]:
    slots, beneath = position.slots, position.rules.geometry.beneath.__getitem__
    in_pyramid = [place for place in places if place < len(slots) and slots[place]]
    for upper in reversed(in_pyramid):
        lower = beneath(upper).intersection(in_pyramid)
        if nearest := sorted(lower.difference(*map(beneath, lower))):
            yield [
                (position.deal.cards[upper],),
                " must wait for ",
                tuple(position.deal.cards[place] for place in nearest),
            ]


def _sentence(position: Position, places: list[int], drawing_matters: bool | None) -> Sentence:
    cards = tuple(position.deal.cards[place] for place in places)
    parts: list[_Part] = [cards, f" cannot {'' if len(cards) == 1 else 'both ' if len(cards) == 2 else 'all '}go"]
    if dead := tuple(card for card in cards if card in _dead_cards(position)):
        return (*parts, ": the waste, which can neither be played nor turned over again, holds ", dead)
    if len(cards) > _MOST_CARDS_SPELLED_OUT:
        return (*parts, ", even if every other card could go alone")
    sharing = _sharing_partners(position, places)
    for number, clause in enumerate([*_partner_clauses(position, sharing), *_order_clauses(position, places)]):
        parts += ["; " if number else ": ", *clause]
    if () in sharing:
        return tuple(parts)
    if drawing_matters:
        ending = "drawing does not bring up enough of the stock and waste in time"
    elif drawing_matters is None:
        ending = "no order of play brings each to a partner in time"
    else:
        ending = "each choice of partners needs a card twice, or after it has had to go"
        if position.rules.talon_cards_may_pair and max(places) >= position.rules.geometry.size:
            ending += ", or needs two cards of the stock and waste that never lie side by side"
    return (*parts, f"{'; and' if len(parts) > 2 else ':'} {ending}")


def explain(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Reason | None:
    """Why a game is lost, or None if it can be won. The reason is minimal wherever an allowance of nodes permits.

    A limit that leaves the verdict unknown raises LimitError. A later one gives a reason that is not marked minimal.
    """
    position, limits = as_position(deal, rules), Limits(time_limit, memory_limit_mb).started()
    result = decide(position, limits)
    if result.limit:
        raise LimitError(f"the {result.limit} limit ended the search for a verdict to explain", limit=result.limit)
    if result.verdict is Verdict.WINNABLE:
        return None
    cards, shortage = position.deal.cards, too_few_partners(position)
    needed = [place for place in sorted(position.rules.needed_places) if cards[place] not in position.removed]
    places, minimal = shrunk(position, list(map(cards.index, shortage.cards)) if shortage else needed, limits)
    if shortage and len(shortage.cards) == len(places):
        return replace(shortage, minimal=minimal)
    sentence = _sentence(position, places, drawing_matters(position, places, limits))
    return Reason(position, tuple(cards[place] for place in places), minimal, sentence)


def is_a_reason(position: Position, cards: Collection[Card], limits: Limits, *, ask_explain: bool = True) -> bool:
    """Whether the cards cannot all go in the eased game. Past a limit it raises LimitError."""
    limits, places = limits.started(), set(map(position.deal.cards.index, cards))
    if not (places <= position.rules.needed_places and position.removed.isdisjoint(cards)):
        raise InputError("a reason has only cards that the goal still needs")
    if ask_explain:
        # A large reason is slow to prove afresh, but any set that holds a known one is a reason too.
        known = explain(position, **limits.as_arguments())
        if known is None or set(known.cards) <= set(cards):
            return known is not None
    return is_lost_when_eased(position, places, limits)


def sentences_for(position: Position, cards: Collection[Card], limits: Limits) -> Iterator[str]:
    """The true sentences about a reason with these cards."""
    if (quick := quick_reason(position, **limits.as_arguments())) and set(quick.cards) == set(cards):
        yield str(quick)
    places = sorted(map(position.deal.cards.index, cards))
    for ending in (None, drawing_matters(position, places, limits)):
        yield str(Reason(position, (), False, _sentence(position, places, ending)))
