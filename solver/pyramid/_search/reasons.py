"""Short reasons why a deal cannot be won."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

from solver._cards import KING, Card
from solver._errors import listed
from solver._limits import Limits
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.layout import COVERS, PAIR_SUM, PYRAMID_SIZE, beneath
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.result import Verdict
from solver.pyramid._search.verdict import decide


def _may_pair(one: int, other: int, rules: Rules) -> bool:
    upper, lower = sorted((one, other))
    return lower >= PYRAMID_SIZE or lower not in beneath(upper) or (rules.cover_pairs and lower in COVERS[upper])


def _too_few_partners(deal: Deal, rules: Rules, name: Callable[[Card], str]) -> str | None:
    """Looks for the fewest pyramid cards of one rank that have fewer possible partners than they number."""
    places = {rank: [place for place, card in enumerate(deal.cards) if card.rank == rank] for rank in range(1, KING)}
    for size in range(1, 5):
        for rank in places:
            for group in combinations([place for place in places[rank] if place < PYRAMID_SIZE], size):
                partners = places[PAIR_SUM - rank]
                usable = [other for other in partners if any(_may_pair(place, other, rules) for place in group)]
                if len(usable) >= size:
                    continue
                cards = listed(name(deal.cards[place]) for place in group)
                if usable:
                    only = listed(name(deal.cards[place]) for place in usable)
                    return f"{cards} can pair only with {only}: their other partners lie above or beneath them"
                side = (
                    "beneath"
                    if min(partners) > group[0]
                    else "above"
                    if max(partners) < group[0]
                    else "above or beneath"
                )
                return f"all four partners of {cards} lie {side} it"
    return None


def why_unwinnable(deal: Deal, rules: Rules, limits: Limits, name: Callable[[Card], str] = str) -> str | None:
    """A reason for a deal that is known to be lost, or None where the only proof is the search."""
    if reason := _too_few_partners(deal, rules, name):
        return reason
    free = replace(rules, draw=1, passes=None, goal="pyramid")
    if decide(Position.start(deal, free), limits).verdict is Verdict.UNWINNABLE:
        return "the pyramid blocks itself, even with every stock card always at hand"
    return None
