"""Rules, tables and lines of play as the page draws them. types.js has the same shapes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from solver import Card, goldmine
from solver._cards import DECK, RANK_LETTERS, RED_SUITS, SUIT_SYMBOLS, SUITS, printed_rank
from solver._text.spelling import RANK_NAMES, SUIT_NAMES
from solver._text.style import PRINTED, Style
from solver.goldmine._middle.words import IN_SHORT, rule_meanings
from solver.pyramid import Level, Move, Position, Rules, View
from solver.pyramid._middle.rules_words import HOW_TO_PLAY, description_of, piles_in, slots_in, title_of

UNSEEN = "??"


class _RanksAlone(Style):
    """For cards whose suits were made up."""

    def card(self, card: Card, width: int = 0) -> str:
        return printed_rank(card.rank)

    rank = card


def style_for(ranks_alone: bool) -> Style:
    return _RanksAlone() if ranks_alone else PRINTED


def rules_shown(rules: Rules) -> dict[str, Any]:
    return {
        "name": rules.label,
        "title": title_of(rules),
        "description": description_of(rules),
        "slots": [slot._asdict() for slot in slots_in(rules)],
        "piles": piles_in(rules),
        "stock_size": len(DECK) - rules.geometry.size,
        "most_recycles": None if rules.passes is None else rules.passes - 1,
    }


def setup() -> dict[str, Any]:
    """All that the page needs before Python answers, so that cards can be entered at once."""
    ranks = RANK_LETTERS.items()
    return {
        "presets": list(map(rules_shown, Rules.presets().values())),
        "how_to_play": {"pyramid": HOW_TO_PLAY, "goldmine": IN_SHORT},
        "levels": ["winnable", *(level for level in Level if level < Level.UNWINNABLE)],
        "ranks": {letter: {"face": printed_rank(rank), "name": RANK_NAMES[rank - 1]} for rank, letter in ranks},
        "rank_order": list(RANK_LETTERS.values()),
        "suits": {
            suit: {"face": SUIT_SYMBOLS[suit], "name": SUIT_NAMES[suit], "is_red": suit in RED_SUITS} for suit in SUITS
        },
        "goldmine_rules": [
            {"name": name, "meaning": meaning, "is_usual": getattr(goldmine.Rules(), name)}
            for name, meaning in rule_meanings().items()
        ],
    }


def _named(cards: Iterable[Card | None]) -> list[str]:
    return [str(card) if card else UNSEEN for card in cards]


def table_shown(table: Position | View, ranks_alone: bool) -> dict[str, Any]:
    slots = enumerate(card for row in table.rows for card in row)
    hidden, piles = table.face_down_places, table.named_piles
    return {
        "slots": [str(card) if card else UNSEEN if place in hidden else None for place, card in slots],
        "piles": {name: _named(piles[name]) for name in piles_in(table.rules)},
        "shows_the_stock": table.rules.stock_playable,
        "ranks_alone": ranks_alone,
        "cards_left": table.cards_left,
        "recycles_left": table.recycles_left,
    }


def marks_of(move: Move) -> list[str]:
    """What to light up for a move: its cards, or else the button that makes it."""
    return _named(move.cards) or ["advance"]


def frames_of(steps: Sequence[Any], words: Sequence[str], ranks_alone: bool) -> Iterator[dict[str, Any]]:
    """For each step of a line: the table before it, with its cards marked."""
    for step, text in zip(steps, words, strict=True):
        sentence = text.partition(". ")[2].replace("  # ", ": ")
        yield {"text": sentence, "table": table_shown(step.before, ranks_alone), "marks": marks_of(step.move)}
