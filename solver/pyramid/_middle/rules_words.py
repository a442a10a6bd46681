"""A set of rules for someone who has not read about its options: a title, a few sentences, and where its cards lie."""

from typing import NamedTuple

from solver._cards import DECK
from solver._text import svg
from solver._text.output import counted
from solver.pyramid._display.svg import slots_of
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.spread import waste_names

_TITLES = {"basic": "One at a time", "draw-three": "Three at a time", "par": "Par Pyramid"}
HOW_TO_PLAY = "Take away a king, or two open cards that add up to 13."
_NUMBERS = {1: "one", 2: "two", 3: "three"}


class Slot(NamedTuple):
    """A slot's corner is `left` and `top` card widths from that of the layout. It may start face down."""

    where: str
    left: float
    top: float
    starts_unseen: bool


def title_of(rules: Rules) -> str:
    if rules.name is None:
        return rules.label
    return _TITLES.get(rules.name) or rules.name.replace("-", " ").title().replace("Pysol", "PySolFC")


def description_of(rules: Rules) -> str:
    sentences = ["Clear every card." if rules.goal == "all" else "Clear the pyramid."]
    if rules.geometry.size < len(DECK):
        turned = f"a card onto each of {_NUMBERS[rules.wastes]} wastes"
        if rules.wastes == 1:
            turned = f"{_NUMBERS[rules.draw]} card{'s' if rules.draw > 1 else ''} at a time"
        passes = {None: "as often as you like", 1: "once"}.get(rules.passes) or counted(rules.passes or 0, "time")
        tops = " or ".join(f"the {pile}" for pile in ("stock", "waste") if rules.is_playable(pile))
        sentences += [f"Turn {turned}, and go through the stock {passes}.", f"Play from the top of {tops}."]
    if rules.cover_pairs:
        sentences.append("A card may pair with its only cover.")
    if rules.cells:
        sentences.append("A cell holds one card.")
    if rules.face_down:
        sentences.append("Covered cards lie face down.")
    return " ".join(sentences)


def slots_in(rules: Rules) -> list[Slot]:
    """In dealing order, where the pictures of the table have them."""
    layout, width = rules.geometry, svg.LARGE[0]
    spots = sorted(slots_of(layout))
    left, top = min(x for _, x, _ in spots), min(y for _, _, y in spots)
    return [
        Slot(layout.where(place), (x - left) / width, (y - top) / width, rules.face_down and bool(layout.covers[place]))
        for place, x, y in spots
    ]


def piles_in(rules: Rules) -> list[str]:
    talon = ["stock", *waste_names(rules.wastes)] if rules.geometry.size < len(DECK) else []
    return [*talon, "cell"] if rules.cells else talon
