"""Outlooks from samples, and the move to make on them.

The choices that are weighed are not single moves. They are the removals and holds that drawing can reach with no new
card showing, and drawing on to the next new card. Each moves cards for good or shows one, and keeps its figures while
the player draws towards it. That is why following the advice never goes round the stock for ever.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from solver._compat import public
from solver._limits import LimitName, Limits
from solver.pyramid._game.layout import PAIR_SUM
from solver.pyramid._game.moves import DRAW, RECYCLE, Move
from solver.pyramid._game.view import View
from solver.pyramid._search.native import search_for

Aim = Literal["win", "score"]
# A best score costs several verdicts. So one in this many samples is scored when playing to win, and is made at all
# when playing for the score.
_SCORED_SHARE = {"win": 16, "score": 4}
# A sample takes it that every card is known after the move, and so sees no worth in looking. Under unlimited passes
# each card that a choice would show, for nothing, raises its chance by this share. Tuned on seeds 1 to 399.
_WORTH_OF_A_LOOK = 0.01


@public
class Outlook(NamedTuple):
    """The chance to `win` after a move, and the expected `cards_left`. Each is under the play that is best for it."""

    win: float
    cards_left: float


class Choice(NamedTuple):
    first_move: Move
    after: View
    reveals: bool = False


def _advanced(view: View) -> Iterator[View]:
    """The views that drawing leads to, up to the end of the next pass."""
    recycled = False
    while view.stock or (view.waste and view.recycles_left != 0 and not recycled):
        recycled |= not view.stock
        view = view._with(view._position._advanced(), view.unseen)
        yield view


def choices_in(view: View) -> list[Choice]:
    """The nearest first."""
    choices = {move: Choice(move, view.play(move)) for move in view.legal_moves() if move.cards}
    onward = DRAW if view.stock else RECYCLE
    for later in () if view.is_won else _advanced(view):
        if later.to_reveal:
            return [*choices.values(), Choice(onward, later, reveals=True)]
        for move in later.legal_moves():
            if move.cards and move not in choices:
                choices[move] = Choice(onward, later.play(move))
    return list(choices.values())


def free_look(view: View, choices: list[Choice]) -> Move | None:
    """The draw, if it leads to a new card and then on round the stock to this very view."""
    # Several wastes come round in another order.
    is_in_step = view.rules.wastes == 1 and (len(view.waste) % view.rules.draw == 0 or not view.stock)
    return (
        choices[-1].first_move
        if choices and choices[-1].reveals and view.recycles_left is None and is_in_step
        else None
    )


def _cards_to_see(view: View) -> int:
    return len({card for later in (view, *_advanced(view)) for card in later._showing().values()})


class Sampler:
    def __init__(self, aim: Aim, seed: int, samples: int, limits: Limits) -> None:
        self._aim, self._seed, self._limits = aim, seed, limits
        self._most_scored = -(-samples // _SCORED_SHARE[aim])
        self.samples = samples if aim == "win" else self._most_scored
        self.limit: LimitName | None = None
        self.nodes = 0

    def outlooks(self, view: View, starts: list[View], *, with_scores: bool = True) -> list[Outlook]:
        """None at all if a limit comes before the first sample. Without scores, a loss counts as leaving one card."""
        most_scored = self._most_scored if with_scores or self._aim == "score" else 0
        job = view, self._seed, self.samples, most_scored
        # Drawing leaves most choices as they were.
        key = (view._position.deal, view.unseen, view.removed, *job[1:])
        earlier_key, known = view._memory.get(("samples", most_scored), (None, {}))
        known = dict(known) if earlier_key == key and not self._limits.time_limit < float("inf") else {}
        if wanted := [start for start in starts if start._position not in known]:
            deal = view._position.deal
            places = sum(1 << deal.cards.index(card) for card in view.unseen)
            positions = [start._position for start in wanted]
            sample = search_for(view._position).sample
            found = sample(deal._ranks, places, positions, self._seed, self.samples, most_scored, self._limits)
            self.limit, self.nodes, done = found["limit"], self.nodes + found["nodes"], found["samples"]
            if self.limit and known:
                view._memory.pop(("samples", most_scored), None)
                return self.outlooks(view, starts, with_scores=with_scores)
            self.samples = done
            if not done:
                return []
            for start, tally in zip(wanted, found["tallies"], strict=True):
                left_in_a_loss = tally["cards_left"] / tally["scored"] if tally["scored"] else 1
                known[start._position] = Outlook(tally["wins"] / done, (done - tally["wins"]) / done * left_in_a_loss)
        if not self.limit:
            view._memory["samples", most_scored] = key, known
        return [known[start._position] for start in starts]

    def best(self, view: View, choices: list[Choice], outlooks: list[Outlook]) -> Move | None:
        if (look := free_look(view, choices)) and could_improve(view):
            return look
        if not outlooks:
            return choices[0].first_move if choices else None
        for_a_win = self._aim == "win" and any(outlook.win for outlook in outlooks)
        worths = [outlook.win if for_a_win else view.cards_left - outlook.cards_left for outlook in outlooks]
        if max(worths) <= 0:
            # No sample can improve the score, but a card that they all missed still might.
            return choices[-1].first_move if choices[-1].reveals and could_improve(view) else None
        if view.recycles_left is None and for_a_win:
            worths = [
                worth * (1 + _WORTH_OF_A_LOOK * _cards_to_see(choice.after))
                for worth, choice in zip(worths, choices, strict=True)
            ]
        return choices[worths.index(max(worths))].first_move


def could_improve(view: View) -> bool:
    """False only if no order of the unseen cards can."""
    position, rules = view._position, view.rules
    slots = position._slots
    covers = zip(slots, rules._layout.covers, strict=True)
    opened = {card.rank for card, places in covers if card and not any(slots[place] for place in places)}
    return rules.goal == "all" or bool(rules.cells) or any(PAIR_SUM - card.rank in opened for card in position._talon)
