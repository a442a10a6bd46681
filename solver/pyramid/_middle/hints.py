"""The move to play now: the answer of `solver hint`."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from solver._cards import Card
from solver._errors import InputError
from solver._limits import LimitName, Limits
from solver._text.output import counted
from solver._text.stored import versioned
from solver._text.style import Style
from solver.pyramid._advice.advice import DEFAULT_SAMPLES, Advice, advise
from solver.pyramid._advice.why import Aim, Outlook
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.position import Position, start_fields
from solver.pyramid._game.view import View
from solver.pyramid._middle.inputs import Played
from solver.pyramid._search.result import Result
from solver.pyramid._search.solving import find_hinted_line

_ALL_KNOWN = "This hint is made with every card known. For one from only the cards that were seen, add --as-seen."


def _figures(outlook: Outlook, advice: Advice) -> str:
    about = "" if advice.exact else "about "
    chance = f"{outlook.win * 100:.3g}%" if advice.exact else f"{outlook.win:.0%}"
    leaves = f"leaves {about}{outlook.cards_left:.{2 if advice.exact else 1}f} cards"
    return leaves if advice.lost else f"wins {about}{chance}, {leaves}"


def outlook_lines(advice: Advice, name: Callable[[Card], str]) -> Iterator[str]:
    if not advice.best:
        return
    for move, outlook in advice.moves.items():
        # Without suits, several moves may be written alike.
        is_clear = [other.to_text(name) for other in advice.moves].count(move.to_text(name)) == 1
        yield f"  {move.to_text(name) if is_clear else advice.view.describe(move, name)}: {_figures(outlook, advice)}"


def loss_line(advice: Advice, name: Callable[[Card], str]) -> str:
    return f"The cards seen prove that this game cannot be won: {advice.describe_loss(name)}."


class AdvisedHint(NamedTuple):
    """Advice for a player who cannot see every card. It has the `deal`, if that is known."""

    advice: Advice
    deal: Deal | None = None

    @property
    def table(self) -> View:
        return self.advice.view

    @property
    def limit(self) -> LimitName | None:
        return self.advice.limit

    def to_dict(self) -> dict[str, Any]:
        advice, deal = self
        if deal is None:
            return advice.to_dict()
        places = {"hint_places": advice.best and deal.places_of(advice.best)}
        return start_fields(deal, advice.view.rules) | advice.to_dict() | places

    def lines(self, style: Style) -> Iterator[str]:
        advice = self.advice
        view, name = advice.view, style.card
        if view.to_reveal:
            yield f"{advice.why.removesuffix('.')}: put it in the table in place of its ??."
        elif advice.best:
            yield f"Hint: {style.paint(advice.best.to_text(name), 'bold')}. {view.describe(advice.best, name)}."
        if not view.to_reveal:
            yield advice.describe(name)
        elif advice.outlook:
            yield f"From here, the best play {_figures(advice.outlook, advice)}."
        yield from outlook_lines(advice, name)
        if advice.lost:
            yield loss_line(advice, name)
        if advice.limit:
            yield f"The {advice.limit} limit ended the search, so this is only the best advice so far."
        if advice.interval and not advice.exact:
            yield f"These estimate what following the advice achieves, from {counted(advice.samples, 'sample')}."


class KnownHint(NamedTuple):
    """A hint that is made with every card known. `best` is the hinted line from the end of the `game`."""

    game: Played
    best: Result

    @property
    def table(self) -> Position:
        return self.game.end

    @property
    def limit(self) -> LimitName | None:
        return self.best.limit

    def to_dict(self) -> dict[str, Any]:
        (start, moves, _), best = self
        hint = best.moves[0] if best.moves else None
        outlook = {"verdict": best.verdict.value, "best_score": best.cards_left, "limit": best.limit}
        places = {"hint_places": hint and start.deal.places_of(hint)}
        return versioned(start.to_dict(moves) | {"hint": hint and str(hint)} | outlook | places)

    def _outlook(self) -> str:
        best, left = self.best, f"{counted(self.best.cards_left, 'card')} left"
        if not best.proven:
            return f"The {best.limit} limit ended the search; the best line so far, not proven best, ends with {left}."
        if not best.moves:
            return f"No move can improve on {left}." if best.cards_left else "The game is won."
        return f"The game cannot be won; the best score is {left}." if best.cards_left else "The game can be won."

    def lines(self, style: Style) -> Iterator[str]:
        if not self.table.is_won:
            yield _ALL_KNOWN
        if not self.best.moves:
            yield self._outlook()
            return
        move = self.best.moves[0]
        (step,) = self.table.describe([move], style.card)
        yield f"Hint: {style.paint(str(move), 'bold')}. {step}. {self._outlook()}"


def _as_seen(game: Played) -> View:
    if not game.start.is_start:
        cause = "a table does not say which cards were seen"
        raise InputError(f"{cause}: give the deal and its moves, or write ?? for the unseen")
    view = View.start(game.start.deal, game.start.rules)
    for move in game.moves:
        view = view.play(move).reveal_from(game.start.deal)
    return view


def answer_hint(
    start: Played | View, limits: Limits, *, as_seen: bool = False, aim: Aim = "win", samples: int = DEFAULT_SAMPLES
) -> AdvisedHint | KnownHint:
    """A game with every card known gets an exact hint, unless it is to be advised `as_seen` by its player."""
    if isinstance(start, View):
        return AdvisedHint(advise(start, aim, samples=samples, **limits.as_arguments()))
    if as_seen:
        return AdvisedHint(advise(_as_seen(start), aim, samples=samples, **limits.as_arguments()), start.start.deal)
    return KnownHint(start, find_hinted_line(start.end, limits))
