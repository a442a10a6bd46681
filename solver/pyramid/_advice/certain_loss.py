"""Proofs that no order of the unseen cards can be won."""

from itertools import permutations

from solver._errors import LimitError
from solver._limits import Limits
from solver.pyramid._advice.choices import choices_in
from solver.pyramid._game.view import View
from solver.pyramid._search.native import search_for
from solver.pyramid._search.reasons import Reason, explain, quick_reason

# Six cards have 720 orders.
_MOST_CARDS_TO_ORDER = 6
_MOST_VIEWS_TO_TRY = 20
_NODES_FOR_A_PROOF = 1_000_000
_SECONDS_TO_EXPLAIN = 0.3


def _pyramid_reason(view: View, limits: Limits) -> Reason | None:
    """It goes by which cards are in the stock and the waste, and not by where, so the stand-ins will do."""
    return None if view.face_down_places else quick_reason(view.stand_in, **limits.as_arguments())


def _every_order_loses(view: View, limits: Limits) -> bool:
    position = view.stand_in
    places, ranks = [position.deal.cards.index(card) for card in view.unseen], bytearray(position.deal.ranks)
    search, nodes_left = search_for(position), _NODES_FOR_A_PROOF
    for order in sorted(set(permutations(card.rank for card in view.unseen))):
        for place, rank in zip(places, order, strict=True):
            ranks[place] = rank
        (answer,) = search.decide(bytes(ranks), limits.within(nodes_left))
        if answer.won or answer.limit or (nodes_left := nodes_left - answer.nodes) < 0:
            return False
    return True


def _seen_cards_lose(view: View, limits: Limits) -> bool:
    """Whether each line of play with the cards seen ends, or comes to a pyramid that is lost whatever shows next."""
    # With several wastes a later pass may show other cards, and a cover pair may take a card that is face down.
    looks_ahead = view.rules.wastes == 1 and not (view.rules.cover_pairs and view.face_down_places)
    waiting, tried = [view], {view}
    while waiting:
        each = waiting.pop()
        if _pyramid_reason(each, limits):
            continue
        if each.is_won or each.to_reveal or not looks_ahead or len(tried) > _MOST_VIEWS_TO_TRY:
            return False
        following = [choice.after for choice in choices_in(each) if choice.after not in tried]
        tried.update(following)
        waiting += following
    return True


def is_lost(view: View, limits: Limits) -> bool:
    """False where it is not proved."""
    if len(view.unseen) <= _MOST_CARDS_TO_ORDER:
        return _every_order_loses(view, limits)
    return _seen_cards_lose(view, limits)


def reason_for(view: View) -> Reason | None:
    """For a view that is lost: a reason that names cards, if one comes in a moment."""
    reason = _pyramid_reason(view, Limits(_SECONDS_TO_EXPLAIN, None))
    if reason or view.unseen:
        return reason
    try:
        return explain(view.stand_in, time_limit=_SECONDS_TO_EXPLAIN)
    except LimitError:
        return None
