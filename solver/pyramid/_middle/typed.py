"""Lines that a player types: a table row by row, and moves with the cards that they show."""

from collections.abc import Sequence
from contextlib import suppress

from solver._errors import IllegalMoveError, InputError
from solver._text.spelling import Spelled, read_cards
from solver.pyramid._game.moves import Move
from solver.pyramid._middle.game import Game
from solver.pyramid._reading.typed import TypedTable, is_labelled

__all__ = ["TypedTable", "is_labelled", "moves_and_cards_in"]
# By one move: a pair can open four cards that lie face down.
_MOST_SHOWN = 4


def moves_and_cards_in(game: Game, text: str, advised: Sequence[Move]) -> tuple[list[Move], list[Spelled]]:
    """A line at a real table has some moves, or else the advised ones, and then the cards that those show."""
    words = text.split()
    for start in range(max(len(words) - _MOST_SHOWN, 0), len(words)):
        with suppress(InputError, IllegalMoveError):
            tail = " ".join(words[start:])
            cards = [] if "+" in tail else read_cards(tail, "a card")
            moves = game.moves_in(" ".join(words[:start])) if start else list(advised)
            view = game.view
            for move in moves:
                view = game.after(view, move)
            # A card that is named with its suit and can be played is a move.
            playable = {str(card) for move in view.legal_moves() + game.view.legal_moves() for card in move.cards}
            if 0 < len(cards) <= len(view.showing()) and (game.any_suits or str(cards[0]) not in playable):
                return moves, cards
    return game.moves_in(text) if words else list(advised), []
