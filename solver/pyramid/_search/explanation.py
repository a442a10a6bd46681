"""A reason for any lost game, with a sentence that a player can check on the table."""

from collections.abc import Iterator
from dataclasses import replace

from solver import _ext
from solver._cards import KING, Card
from solver._errors import LimitError
from solver._limits import Limits
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.layout import PAIR_SUM, PYRAMID_SIZE, ROW_NUMBERS, beneath
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.encoding import setup_of
from solver.pyramid._search.reasons import APART, Reason, Sentence, too_few_partners
from solver.pyramid._search.result import Verdict
from solver.pyramid._search.verdict import decide

# Nodes, not seconds, so that the same input gives the same reason on every machine.
_ALLOWANCE = 4_000_000
_MOST_CARDS_SPELLED_OUT = 8
_Part = str | tuple[Card, ...]


def _where(position: Position, card: Card) -> str:
    for pile, cards in (("stock", position.stock), ("waste", position.waste[::-1])):
        if card in cards:
            return f"{pile} card {cards.index(card) + 1}"
    return f"row {ROW_NUMBERS[position.deal.cards.index(card)]}"


def _dead_cards(position: Position) -> tuple[Card, ...]:
    return position.waste if position.recycles_left == 0 and not position.rules.waste_playable else ()


def _possible_partners(position: Position, place: int) -> tuple[Card, ...]:
    rules, cards = position.rules, position.deal.cards
    dead = _dead_cards(position)
    apart = APART[rules.cover_pairs][place] if place < PYRAMID_SIZE else 0
    reach = len(cards) if place < PYRAMID_SIZE or (rules.stock_playable and rules.waste_playable) else PYRAMID_SIZE
    others = (
        card for other, card in enumerate(cards[:reach]) if not apart >> other & 1 and card not in position.removed
    )
    return tuple(card for card in others if card.rank + cards[place].rank == PAIR_SUM and card not in dead)


def _partner_clauses(position: Position, places: list[int]) -> Iterator[list[_Part]]:
    sharing: dict[tuple[Card, ...], list[Card]] = {}
    for place in places:
        if position.deal.cards[place].rank != KING:
            sharing.setdefault(_possible_partners(position, place), []).append(position.deal.cards[place])
    for partners, cards in sharing.items():
        clause: list[_Part] = [tuple(cards), " can pair only with " if partners else " can pair with no card"]
        for number, partner in enumerate(partners, 1):
            after = "" if number == len(partners) else " or " if number == len(partners) - 1 else ", "
            clause += [(partner,), f" ({_where(position, partner)}){after}"]
        yield clause


def _order_clauses(position: Position, places: list[int]) -> Iterator[list[_Part]]:
    in_pyramid = [place for place in places if place < PYRAMID_SIZE]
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
    for number, clause in enumerate([*_partner_clauses(position, places), *_order_clauses(position, places)]):
        parts += ["; " if number else ": ", *clause]
    if not all(_possible_partners(position, place) or position.deal.cards[place].rank == KING for place in places):
        return tuple(parts)
    if drawing_matters:
        ending = "drawing does not bring up enough of the stock and waste in time"
    elif drawing_matters is None:
        ending = "no order of play brings each to a partner in time"
    else:
        ending = "each choice of partners needs a card twice, or after it has had to go"
        if position.rules.stock_playable and position.rules.waste_playable and max(places) >= PYRAMID_SIZE:
            ending += ", or needs two cards of the stock and waste that never lie side by side"
    return (*parts, f"{'; and' if len(parts) > 2 else ':'} {ending}")


def explain(
    deal: Deal | Position,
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
    setup, cards, shortage = setup_of(position), position.deal.cards, too_few_partners(position)
    places = (
        sum(1 << cards.index(card) for card in shortage.cards) if shortage else setup["needed"] & setup["remaining"]
    )
    found = _ext.reason.shrink(position.deal._ranks, setup, places, _ALLOWANCE, limits)
    if shortage and len(shortage.cards) == len(found["places"]):
        return replace(shortage, minimal=found["minimal"])
    sentence = _sentence(position, found["places"], found["drawing_matters"])
    return Reason(position, tuple(cards[place] for place in found["places"]), found["minimal"], sentence)
