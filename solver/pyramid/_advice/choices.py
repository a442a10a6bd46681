"""What a player who cannot see every card has to choose between.

The choices are not single moves. They are the removals and holds that drawing can reach with no new card showing, and
drawing on to the next new card. Each moves cards for good or shows one, and keeps its figures while the player draws
towards it. That is why following the advice never goes round the stock for ever.
"""

from collections.abc import Iterator
from typing import NamedTuple

from solver.pyramid._game.layout import PAIR_SUM
from solver.pyramid._game.moves import DRAW, RECYCLE, Move
from solver.pyramid._game.view import View


class Choice(NamedTuple):
    first_move: Move
    # The removal or the hold that it ends with, or None if it draws on to a new card.
    move: Move | None
    after: View


def _advanced(view: View) -> Iterator[View]:
    """The views that drawing leads to, up to the end of the next pass."""
    position, recycled = view.stand_in, False
    while (has_a_stock := bool(position.stock)) or (
        position.waste_size and position.recycles_left != 0 and not recycled
    ):
        position, recycled = position.advanced(), recycled or not has_a_stock
        yield view.with_stand_in(position, view.unseen)


def choices_in(view: View) -> list[Choice]:
    """The nearest first."""
    if view.is_won:
        return []
    choices = {move: Choice(move, move, view.play(move)) for move in view.legal_moves() if move.cards}
    onward = DRAW if view.stock else RECYCLE
    for later in _advanced(view):
        if later.showing_in_piles():
            return [*choices.values(), Choice(onward, None, later)]
        for move in later.legal_moves():
            if move.cards and move not in choices:
                choices[move] = Choice(onward, move, later.play(move))
    return list(choices.values())


def open_king(view: View) -> Move | None:
    """One of the layout. It pairs with nothing and only blocks, so taking it at once is never worse."""
    kings = (move for move in view.legal_moves() if move.kind == "king")
    return next((move for move in kings if move.cards[0] in view.stand_in.slots), None)


def without_open_kings(view: View) -> View:
    while not view.to_reveal and (king := open_king(view)):
        view = view.play(king)
    return view


def free_look(view: View, choices: list[Choice]) -> Move | None:
    """The draw, if it leads to a new card and then on round the stock to this very view."""
    # Several wastes come round in another order.
    is_in_step = view.rules.wastes == 1 and (len(view.waste) % view.rules.draw == 0 or not view.stock)
    is_free = choices and not choices[-1].move and view.recycles_left is None and is_in_step
    return choices[-1].first_move if is_free and could_improve(view) else None


def cards_to_see(view: View) -> int:
    """The unseen cards that show now, or would in drawing to the end of the next pass."""
    later = (card for each in _advanced(view) for card in each.showing_in_piles().values())
    return len({*view.showing().values(), *later})


def could_improve(view: View) -> bool:
    """False only if no order of the unseen cards lets a stock or waste card improve the score."""
    position, rules = view.stand_in, view.rules
    slots, talon = position.slots, set(position.talon)
    covers = zip(slots, rules.geometry.covers, strict=True)
    opened = {card.rank for card, places in covers if card and not any(slots[place] for place in places)}
    # Any unseen card may be the one that lies in the talon.
    possible = talon | view.unseen if talon & view.unseen else talon
    return rules.goal == "all" or bool(rules.cells) or any(PAIR_SUM - card.rank in opened for card in possible)
