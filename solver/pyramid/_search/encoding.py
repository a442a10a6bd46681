"""Positions and moves as the compiled searches take and give them."""

from solver._cards import DECK
from solver._limits import LimitName
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import DRAW, RECYCLE, Move, removal
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules

# All of a position but its ranks, in the order of read_setup in cext/board.pxd.
Setup = tuple[int, bool, bool, bool, bool, int, int, int | None]
# The moves of a win, None if there is no win, or the limit that ended the search.
Answer = bytes | LimitName | None
_EVERY_PLACE = 2 ** len(DECK) - 1
# The numbers after the last place stand for these moves: see cext/line.pxd.
_TALON_MOVES = dict(enumerate((DRAW, RECYCLE), len(DECK)))
_ANY_DEAL = Deal(DECK)


def setup_of(position: Position) -> Setup:
    rules = position.rules
    remaining = _EVERY_PLACE - sum(1 << position.deal.cards.index(card) for card in position.removed)
    return (
        rules.draw,
        rules.stock_playable,
        rules.waste_playable,
        rules.cover_pairs,
        rules.goal == "all",
        remaining,
        position.waste_size,
        position.recycles_left,
    )


def opening_setup(rules: Rules) -> Setup:
    """The setup at the start, which is the same for every deal."""
    return setup_of(Position.start(_ANY_DEAL, rules))


def decode_moves(deal: Deal, line: bytes) -> tuple[Move, ...]:
    return tuple(
        _TALON_MOVES.get(first) or removal(*{deal.cards[first], deal.cards[second]})
        for first, second in zip(line[::2], line[1::2], strict=True)
    )


def count_moves(line: bytes) -> int:
    return len(line) // 2
