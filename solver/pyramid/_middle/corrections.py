"""Which two cards change places when a player corrects one that was mistyped."""

from solver._cards import DECK, Card
from solver._errors import InputError, ParseError
from solver._text.output import listed
from solver._text.spelling import Mention, read_correction
from solver.pyramid._game.view import View


def _places_of(view: View, card: Card) -> list[str]:
    """The ways to say where a card is, of which the last is the fullest."""
    part, number = view.locate(card) or ("gone", 0)
    name = f"row {part}" if isinstance(part, int) else part
    return [name, f"{name}, card {number}" if number else name]


def _seen_card(view: View, mention: Mention, ranks_alone: bool) -> Card:
    rank, suit = mention.card
    fitting = [card for card in DECK if card.rank == rank and card not in view.unseen]
    fitting = [card for card in fitting if ranks_alone or suit in ("", card.suit)]
    fitting = [card for card in fitting if mention.place in (None, *_places_of(view, card))]
    # A card that has gone was matched, and so was most likely right.
    fitting = [card for card in fitting if card not in view.removed] or fitting[:1]
    if not fitting:
        where = f" at ({mention.place})" if mention.place else ""
        raise InputError(f"no {mention.card} has been seen{where}")
    if len(fitting) > 1:
        choices = (f"'{mention.card} ({_places_of(view, card)[-1]})'" for card in fitting)
        raise ParseError(f"say which {mention.card} is meant: {listed(choices, 'or')}")
    return fitting[0]


def swap_for(view: View, text: str, ranks_alone: bool, any_suits: bool) -> tuple[dict[Card, Card], bool]:
    """For a text such as "8h 7h": each of the two cards with the other, and whether the right one had no suit."""
    wrong, right = read_correction(text, "8h 7h", "8 (row 3) 7")
    old, (rank, suit) = _seen_card(view, wrong, ranks_alone), right.card
    of_the_rank = [] if right.place else [card for card in sorted(view.unseen) if card.rank == rank]
    unseen = [card for card in of_the_rank if suit in ("", card.suit)]
    if any_suits and not unseen:
        unseen = of_the_rank  # a suit that we made up may have taken the real one
    new = unseen[0] if unseen else _seen_card(view, right, ranks_alone)
    return {old: new, new: old}, not suit


def correction_text(view: View, card: Card, right: str) -> str:
    """What `swap_for` takes, for a card that is pointed at."""
    return f"{card} ({_places_of(view, card)[-1]}) {right}"
