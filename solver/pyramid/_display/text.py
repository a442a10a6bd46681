"""Tables and lines of play as text, which the reader takes back."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from solver._cards import Card
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.layout import PYRAMID, Layout
from solver.pyramid._game.moves import DRAW, RECYCLE, Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.table import waste_names, with_article
from solver.pyramid._game.view import View

_PILE_COLUMNS = 12
_COLUMN_STEP = 4
_Name = Callable[[Card], str]


def _rows(
    layout: Layout, rows: Sequence[Sequence[Card | None]], name: _Name, width: int, face_down: Collection[int] = ()
) -> list[str]:
    between = " " * max(_COLUMN_STEP - width, 1)
    block_widths = [block.width for block in layout.blocks for _ in block.rows]
    cards = enumerate(card for row in rows for card in row)
    names = [name(card) if card else ("??" if place in face_down else ".").rjust(width) for place, card in cards]
    return [
        " " * (_COLUMN_STEP // 2 * (widest - len(row))) + between.join(names[row.start : row.stop])
        for row, widest in zip(layout.rows, block_widths, strict=True)
    ]


def _pile(label: str, cards: Sequence[Card | None], name: _Name) -> list[str]:
    names = [name(card) if card else "??" for card in cards] or ["empty"]
    return [
        f"{' ' * len(label) if start else label} {' '.join(names[start : start + _PILE_COLUMNS])}"
        for start in range(0, len(names), _PILE_COLUMNS)
    ]


def deal_text(deal: Deal, name: _Name, width: int) -> str:
    return "\n".join([*_rows(PYRAMID, deal.rows, name, width), *_pile("Stock:", deal.stock, name)])


def position_text(position: Position | View, name: _Name, width: int) -> str:
    recycles = "unlimited" if position.recycles_left is None else position.recycles_left
    needs_the_gone = isinstance(position, View) and position.unseen and position.removed
    rules = position.rules
    lines = _rows(rules.geometry, position.rows, name, width, position.face_down_places)
    if not rules.has_standard_table:
        # Moves name a row by its number, which is not plain to see with several blocks.
        labels = [f"Row {number}:".ljust(len(f"Row {len(lines)}: ")) for number in range(1, len(lines) + 1)]
        lines = [f"Layout: {rules.layout}", *map(str.__add__, labels, lines)]
    for pile, cards in position.named_piles.items():
        lines += _pile(f"{pile.capitalize()}{', top first' * (pile != 'cell')}:", cards, name)
    if position.cell and rules.goal == "pyramid":
        # That depends on where it came from, which the table does not show.
        known = position.stand_in if isinstance(position, View) else position
        lines[-1] += " (needed)" if known.deal.cards.index(position.cell) in rules.needed_places else " (not needed)"
    lines += _pile("Gone:", sorted(position.removed), name) if needs_the_gone else ()
    return "\n".join([*lines, f"Rules: {rules}", f"Cards left: {position.cards_left}. Recycles left: {recycles}."])


class Step(NamedTuple):
    """One removal, hold or recycle, or a run of draws."""

    before: Position
    after: Position
    move: Move
    times: int


def steps_of(position: Position, moves: Iterable[Move]) -> Iterator[Step]:
    # Only a draw can follow itself.
    for move, run in groupby(moves):
        before, times = position, len(list(run))
        for _ in range(times):
            position = position.play(move)
        yield Step(before, position, move, times)


def _where(card: Card, position: Position, name: _Name) -> str:
    part, number = position.locate(card) or ("gone", 0)
    if not isinstance(part, int):
        return part
    # Where suits are not shown, two cards of a row may look alike.
    alike = [other for other in position.rows[part - 1] if other and name(other) == name(card)]
    return f"row {part}" + f", card {number}" * (len(alike) > 1)


def describe(step: Step, name: Callable[[Card], str]) -> str:
    if step.move == RECYCLE:
        return "Turn the waste over" if step.before.rules.wastes == 1 else "Turn the wastes over"
    if step.move == DRAW:
        drawing = "Draw" if step.times == 1 else f"Draw {step.times} times"
        if not step.after.stock:
            return f"{drawing}, to the end of the stock"
        rules, piles = step.after.rules, step.after.named_piles
        playable = ["stock"] * rules.stock_playable + waste_names(rules.wastes) * rules.waste_playable
        tops = [f"{name(top)} tops {with_article(pile)}" for pile in playable if (top := piles[pile][0])]
        return f"{drawing}, so that {' and '.join(tops)}"
    cards = [f"{name(card)} ({_where(card, step.before, name)})" for card in step.move.cards]
    if not step.move.is_removal:
        return f"Hold {cards[0]} in the cell"
    return f"Remove {cards[0]}" if len(cards) == 1 else f"Pair {cards[0]} with {cards[1]}"
