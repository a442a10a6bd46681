"""A game of Pyramid in words: its table, its moves, its advice, and how to resume it."""

import re
from collections.abc import Sequence
from functools import reduce

from solver._cards import Card
from solver._limits import Limits
from solver._text.output import counted
from solver._text.style import Style
from solver.pyramid._advice.advice import Advice
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.spread import with_article
from solver.pyramid._game.steps import steps_of
from solver.pyramid._game.view import View
from solver.pyramid._middle.game import Event, Game
from solver.pyramid._middle.hints import loss_line
from solver.pyramid._middle.tables import with_short_rules
from solver.pyramid._search.solving import find_best_score

ESTIMATES_EXPLAINED = '"About" marks an estimate of what following the advice achieves.'
# What the table shows only so that it can be read back.
_FOR_THE_READER = r"(?m)^(?:Gone|Rules):.*\n(?: .*\n)*"


class GameWords:
    """Where only ranks were typed, it writes no suits, since those are made up."""

    def __init__(self, game: Game, style: Style) -> None:
        self._game, self._style = game, style

    def name(self, card: Card, width: int = 0) -> str:
        return self._style.rank(card).rjust(width) if self._game.ranks_alone else self._style.card(card, width)

    def table(self) -> str:
        width = 3 if self._style.symbols else 2
        return re.sub(_FOR_THE_READER, "", self._game.view.to_text(lambda card: self.name(card, width), width))

    def steps(self, moves: Sequence[Move]) -> list[str]:
        """For moves from the present view: a line for each removal, with the drawing that leads to it."""
        lines, parts = [], []
        for before, _, move, times in steps_of(self._game.view, moves, self._game.after):
            parts.append(before.describe_draws(times) if move.kind == "draw" else before.describe(move, self.name))
            if move.cards:
                lines.append(_as_one_sentence(parts))
                parts = []
        return [*lines, _as_one_sentence(parts)] if parts else lines

    def loss(self, advice: Advice) -> str:
        loss = loss_line(advice, self.name)
        return f"{loss} The advice plays on for the score." if advice.best else loss

    def newly_seen(self, before: View) -> str | None:
        view = self._game.view
        shown = [f"{self.name(card)} ({_where(view, card)})" for card in sorted(before.unseen - view.unseen)]
        return f"New: {', '.join(shown)}." if shown else None

    def taken_back(self, events: Sequence[Event]) -> str:
        names = [
            each.to_text(self.name) if isinstance(each, Move) else f"the card {self.name(each)}" for each in events
        ]
        return f"Took back: {', '.join(names)}"

    def outlook(self, limits: Limits) -> str:
        """Whether the game can still be won. In a dealt game, that goes by the unseen cards too."""
        game, view = self._game, self._game.view
        if start := game.true_start():
            best = find_best_score(reduce(Position.play, game.moves, start), limits)
            if best.limit:
                return f"The {best.limit} limit ended the search, so it is not known."
            if best.cards_left:
                return (
                    f"No. With every card known, the best score from here is {counted(best.cards_left, 'card')} left."
                )
            return "Yes. With every card known, this game can still be won."
        advice = game.advice(**limits.as_arguments())
        if advice.lost:
            return loss_line(advice, self.name)
        if advice.outlook is None:
            return f"The {advice.limit} limit ended the search, so it is not known."
        chance = (
            f"{advice.outlook.win * 100:.3g}%" if advice.exact else f"about {advice.outlook.win:.0%}, by an estimate"
        )
        return f"That turns on the {counted(len(view.unseen), 'unseen card')}. The chance is {chance}."

    def table_to_resume(self) -> str:
        view = self._game.view
        table = view.to_text(lambda card: self.name(card, 2)) if self._game.ranks_alone else str(view)
        return with_short_rules(table, view.rules)


def _as_one_sentence(parts: list[str]) -> str:
    return ", ".join([parts[0], *(part[0].lower() + part[1:] for part in parts[1:])]) + "."


def place_asked(view: View) -> str:
    place = view.to_reveal or ""
    return place if place.startswith("row") else f"top of {place if place[-1].isdigit() else f'the {place}'}"


def _where(view: View, card: Card) -> str:
    part, _ = view.locate(card) or ("gone", 0)
    return f"row {part}" if isinstance(part, int) else part


def unplayable_cards(view: View) -> dict[Card, str]:
    """Each card on show that cannot be played now, with why."""
    covered = [card for row in view.rows for card in row if card and view.stand_in.covers_of(card)]
    found = dict.fromkeys(covered, "This card is still covered.")
    for pile, cards in view.named_piles.items():
        if pile != "cell" and cards and cards[0] and not view.rules.is_playable(pile):
            found[cards[0]] = f"Under these rules, {with_article(pile)} cannot be played."
    return found
