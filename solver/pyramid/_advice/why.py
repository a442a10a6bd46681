"""Why a move is advised, in one sentence that says only what the figures show."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from solver._cards import Card
from solver._text.output import counted
from solver.pyramid._game.layout import PAIR_SUM, PYRAMID_SIZE
from solver.pyramid._game.moves import Move
from solver.pyramid._game.view import View
from solver.pyramid._search.reasons import possible_partners

Aim = Literal["win", "score"]
# Text, and between it the cards and moves that it names.
Why = tuple[str | Card | Move, ...]
OPEN_KING: Why = ("An open king pairs with nothing and only blocks, so taking it costs nothing.",)
FREE_LOOK: Why = ("Drawing shows a new card and costs nothing, since the stock comes round to this same table.",)
NO_FIGURES: Why = ("A limit came before any figures, so this is only the nearest move.",)
ONLY_A_HOPE: Why = ("No shuffle that was tried improves the score, but an unseen card still might.",)
# Exact figures this close differ only by rounding.
TIE = 1e-11


class Outlook(NamedTuple):
    """The chance to `win` after a move, and the expected `cards_left`.

    An exact figure is under the play that is best for it. An estimate is of what following the advice achieves.
    """

    win: float
    cards_left: float


class Option(NamedTuple):
    """A move, which may take some drawing first, with its figures. Without a move, it is drawing on to a new card."""

    move: Move | None
    outlook: Outlook
    takes_drawing: bool = False

    @property
    def words(self) -> Why:
        if self.move is None:
            return ("drawing on to a new card",)
        if not self.move.cards:
            return ("drawing" if self.move.kind == "draw" else "recycling",)
        return ("drawing on to ", self.move) if self.takes_drawing else (self.move,)


def worded(why: Why, name: Callable[[Card], str]) -> str:
    parts = [
        part if isinstance(part, str) else part.to_text(name) if isinstance(part, Move) else name(part) for part in why
    ]
    text = "".join(parts)
    return text[:1].upper() + text[1:]


def is_tie(one: float, other: float) -> bool:
    return abs(one - other) <= TIE * max(one, other)


def _figures(figure: str, own: float, other: float, exact: bool) -> tuple[str, str]:
    """With as many digits as it takes to show a difference."""
    for digits in range(3 if exact else 2, 14):
        mine, theirs = (f"{value * (100 if figure == 'win' else 1):.{digits}g}" for value in (own, other))
        if "e+" not in mine + theirs and (mine != theirs or is_tie(own, other)):
            break
    about = "" if exact else "about "
    if figure == "win":
        return f"wins {about}{mine}%", f"{theirs}%"
    return f"leaves {about}{mine} card{'' if mine == '1' else 's'}", theirs


def _card_kept(view: View, own: Move | None, rival: Move | None) -> Why:
    """A card of the rival pair that this move leaves, if a pyramid card is shorter of partners than the rival's is."""
    position = view.stand_in
    has_unknown_partners = view.face_down_places or (view.recycles_left == 0 and None in view.waste)
    if not rival or rival.kind != "pair" or not view.rules.has_standard_table or has_unknown_partners:
        return ()
    taken = own.cards if own else ()
    partners = {
        card: possible_partners(position, place)
        for place, card in enumerate(position.slots[:PYRAMID_SIZE])
        if card and card not in taken and PAIR_SUM - card.rank in (each.rank for each in rival.cards)
    }
    for kept, wasted_on in (rival.cards, rival.cards[::-1]):
        wanting = [card for card in partners if kept in partners[card] and card != wasted_on and kept not in taken]
        scarcest = min(wanting, key=lambda card: len(partners[card]), default=None)
        others = possible_partners(position, position.deal.cards.index(wasted_on))
        if scarcest and len(partners[scarcest]) < len(others):
            only = counted(len(partners[scarcest]), "possible partner")
            return ", and keeps ", kept, " for ", scarcest, f", which has only {only}"
    return ()


def comparison(view: View, aim: Aim, own: Option, others: list[Option], *, exact: bool) -> Why:
    """The advised option beside the best of the others."""
    can_win = any(option.outlook.win for option in (own, *others))
    order = ["win", "cards_left"] if aim == "win" else ["cards_left", "win"]
    # Sampled scores are too few to settle a tie between chances.
    figures = [figure for figure in order if figure != "win" or can_win][: 2 if exact else 1]
    signs = {"win": 1, "cards_left": -1}
    if not others:
        value = getattr(own.outlook, figures[0])
        return *own.words, f" is the only way on, and {_figures(figures[0], value, value, exact)[0]}."
    for figure in figures:
        rival = max(others, key=lambda option: signs[figure] * getattr(option.outlook, figure))
        mine, theirs = getattr(own.outlook, figure), getattr(rival.outlook, figure)
        if not is_tie(mine, theirs):
            said, beside = _figures(figure, mine, theirs, exact)
            as_often = "" if figure == figures[0] else " wins as often but" if aim == "win" else " scores as well but"
            is_ahead = signs[figure] * (mine - theirs) > 0
            ending = _card_kept(view, own.move, rival.move) if is_ahead else (", but shows new cards at less cost",)
            return *own.words, f"{as_often} {said}, against {beside} for ", *rival.words, *ending, "."
        others = [option for option in others if is_tie(mine, getattr(option.outlook, figure))]
    value = getattr(own.outlook, figures[0])
    return *own.words, " ties with ", *others[0].words, f": each {_figures(figures[0], value, value, exact)[0]}."
