"""Looks back over a game: which moves were mistakes, and which were only bad luck."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from solver._cards import Card
from solver._errors import LimitError
from solver._limits import LimitName, Limits
from solver._text.output import counted
from solver.pyramid._advice.advice import Advice
from solver.pyramid._advice.choices import open_king
from solver.pyramid._advice.why import Outlook
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.view import View
from solver.pyramid._search.review import best_scores
from solver.pyramid._search.solving import find_best_score

# The least loss that makes a move a mistake. An estimate needs a larger one, since its samples have luck of their own.
_CLEAR_IF_EXACT, _CLEAR_IF_ESTIMATED = Outlook(0.001, 0.1), Outlook(0.05, 1.0)


class Remark(NamedTuple):
    """A move that cost something. It is the game's move of this `number`, from 1, and was made in this `view`.

    It is a "mistake" if the cards seen showed the `better` move to be so; `why` then has the figures. It is "bad luck"
    if only the unseen cards made the other move better, and "unclear" if a limit left that open. With every card
    known it added `cost` cards to the best score, which is None while some cards are unknown.
    """

    number: int
    view: View
    move: Move
    better: Move
    kind: Literal["mistake", "bad luck", "unclear"]
    cost: int | None
    why: str = ""

    def describe(self, name: Callable[[Card], str] = str) -> str:
        """The remark in words, with each card written by `name`."""
        made, better = self.view.describe(self.move, name), self.view.describe(self.better, name)
        cost = f" It cost {counted(self.cost, 'card')}." if self.cost else ""
        if self.kind == "mistake":
            luck = " As the cards lay, it cost nothing." if self.cost == 0 else ""
            return f"Move {self.number} was a mistake: {made}.{cost}{luck} Better: {better}. {self.why}"
        if self.kind == "bad luck":
            blame = "The cards seen gave no clear reason to choose that."
            return f"Move {self.number} was bad luck: {made}.{cost} As the cards lay, better: {better}. {blame}"
        blame = "A limit left open whether the cards seen showed that."
        return f"Move {self.number}: {made}.{cost} As the cards lay, better: {better}. {blame}"


@dataclass(frozen=True)
class Review:
    """What a game's moves cost: a Remark on each that cost something, in order. The game has `cards_left`.

    With every card known, `best_score` is that of the start, and `best_score_now` that of the table as it stands. Both
    are None while cards of a real game are unseen. If a `limit` ended some search, there may be more to remark on.
    """

    remarks: tuple[Remark, ...]
    cards_left: int
    best_score: int | None
    best_score_now: int | None
    limit: LimitName | None = None
    # In place of the first move that cost a card, with every card known.
    _instead: Move | None = None

    def summary(self, name: Callable[[Card], str] = str) -> str:
        """A sentence or two on the game as a whole, with each card written by `name`."""
        best, now = self.best_score, self.best_score_now
        if not self.cards_left:
            return "The game is won."
        if best is None or now is None:
            if self.limit:
                return f"The {self.limit} limit ended the search for whether this deal could be won."
            return "Some cards have not been seen, so this goes only by those that were."
        if not now:
            return "With every card known, this game could still be won from here."
        if best:
            kept = "No move cost a card." if now == best else f"After these moves it is {now}."
            left = counted(best, "card")
            return f"This deal could not be won. With every card known, the best score is {left} left. {kept}"
        lost = next(remark for remark in self.remarks if remark.cost)
        made, instead = (lost.view.describe(move, name) for move in (lost.move, self._instead or lost.better))
        until = f"This deal could be won, with every card known, until move {lost.number}"
        return f"{until}: {made}. This would have kept the win: {instead}."

    def describe(self, name: Callable[[Card], str] = str) -> list[str]:
        """The `summary`, and then a line for each remark."""
        lines = [self.summary(name), *(remark.describe(name) for remark in self.remarks)]
        if self.limit:
            lines.append(f"The {self.limit} limit cut this review short.")
        elif self.cards_left and not any(remark.kind == "mistake" for remark in self.remarks):
            lines.append("By the cards that were seen, no move was a clear mistake.")
        return lines

    def __str__(self) -> str:
        return "\n".join(self.describe())


def _why_a_mistake(advice: Advice, move: Move) -> str | None:
    if advice.best is None or advice.best not in advice.moves or move not in advice.moves:
        return None
    own, best = advice.moves[move], advice.moves[advice.best]
    clear, about = (_CLEAR_IF_EXACT, "") if advice.exact else (_CLEAR_IF_ESTIMATED, "about ")
    if advice.aim == "win" and best.win - own.win >= clear.win:
        chances = [f"{each.win:.1%}" if advice.exact else f"{each.win:.0%}" for each in (best, own)]
        return f"By the cards seen, that wins {about}{chances[0]}, against {chances[1]}."
    # Sampled scores are too few to go by, while there is a win to play for.
    goes_by_the_score = advice.exact or advice.aim == "score" or not best.win
    if goes_by_the_score and own.cards_left - best.cards_left >= clear.cards_left:
        return f"By the cards seen, that leaves {about}{best.cards_left:.1f} cards, against {own.cards_left:.1f}."
    return None


def _hindsight(start: Position, moves: list[Move], limits: Limits) -> tuple[list[int], dict[int, Move]]:
    """The best score before each move and after the last; and for the index of each that raised it, a better one."""
    positions = list(accumulate(moves, Position.play, initial=start))
    scores, better = best_scores(positions, limits), {}
    for index, (before, after) in enumerate(pairwise(scores)):
        if after > before:
            found = find_best_score(positions[index], limits)
            if found.limit:
                raise LimitError(f"the {found.limit} limit ended the review", limit=found.limit)
            better[index] = found.moves[0]
    return scores, better


def review_of(
    made: list[tuple[View, Move]],
    end: View,
    start: Position | None,
    advice_against: Callable[[View, Move], Advice | None],
    limits: Limits,
) -> Review:
    """`start` has every card, if all are known. `advice_against` gives None for a move that was itself advised."""
    scores: list[int] = [0] * (len(made) + 1) if end.is_won else []
    better: dict[int, Move] = {}
    limit: LimitName | None = None
    if start and not scores:
        try:
            scores, better = _hindsight(start, [move for _, move in made], limits)
        except LimitError as error:
            limit = "memory" if error.limit == "memory" else "time"
    remarks = {}
    # The moves that cost cards come first, in case the time runs out.
    for index in sorted(range(len(made)), key=lambda index: index not in better):
        view, move = made[index]
        cost = scores[index + 1] - scores[index] if scores else None
        is_a_choice = len(view.legal_moves()) > 1 and move != open_king(view)
        advice = advice_against(view, move) if is_a_choice else None
        if advice and advice.limit:
            limit = limit or advice.limit
        if advice and advice.best and not advice.limit and (why := _why_a_mistake(advice, move)):
            remarks[index] = Remark(index + 1, view, move, advice.best, "mistake", cost, why)
        elif index in better:
            is_unclear = advice is not None and advice.limit is not None
            remarks[index] = Remark(index + 1, view, move, better[index], "unclear" if is_unclear else "bad luck", cost)
    first, last = (scores[0], scores[-1]) if scores else (None, None)
    in_order = tuple(remarks[index] for index in sorted(remarks))
    return Review(in_order, end.cards_left, first, last, limit, next(iter(better.values()), None))
