"""Seeded rules and positions for the property tests."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import pairwise, product

from solver import InputError, goldmine
from solver._cards import DECK
from solver.pyramid import Deal, Position, Rules, Scoring
from solver.pyramid._game.layout import layout_named

STANDARD_PRESETS = list(Rules.presets())[:8]
EVERY_RULES = [
    Rules(
        draw=draw,
        passes=passes,
        stock_playable=stock,
        waste_playable=waste,
        goal=goal,
        cover_pairs=cover,
        opening_draw=opening,
    )
    for draw, passes, (stock, waste), goal, cover, opening in product(
        (1, 2, 3),
        (1, 2, 3, None),
        ((True, False), (False, True), (True, True)),
        ("pyramid", "all"),
        (False, True),
        (False, True),
    )
]


def cases(total):
    """The slowest property tests take a quarter of their cases, but all of them under `SOLVER_FULL=1 pytest`."""
    return total if {"SOLVER_FULL", "SOLVER_REMEMBER"} & set(os.environ) else max(total // 4, 1)


def _last_places(luck, layout, size):
    """So many slots that could be the last of the layout: with each, all that it covers."""
    places = set()
    for _ in range(size):
        free = [place for place, uppers in enumerate(_covered(layout)) if uppers <= places and place not in places]
        places.add(luck.choice(free))
    return places


@cache
def _covered(layout):
    return [{upper for upper, covers in enumerate(layout.covers) if place in covers} for place in range(layout.size)]


def _partly_cleared(luck, layout, in_layout, size):
    """A deal, and the kings and pairs that have gone from it. About `size` cards stay, `in_layout` of them in slots."""
    by_rank = {rank: luck.sample([card for card in DECK if card.rank == rank], 4) for rank in range(1, 14)}
    removals = [(king,) for king in by_rank[13]]
    removals += [pair for rank in range(1, 7) for pair in zip(by_rank[rank], by_rank[13 - rank], strict=True)]
    staying, gone = [], []
    for removal in luck.sample(removals, len(removals)):
        (gone if gone or (staying and len(staying) + len(removal) > size) else staying).extend(removal)
    in_layout = max(min(in_layout, len(staying), layout.size), len(staying) - (52 - layout.size))
    places = {*_last_places(luck, layout, in_layout), *luck.sample(range(layout.size, 52), len(staying) - in_layout)}
    removed = set(gone)
    luck.shuffle(staying)
    luck.shuffle(gone)
    return Deal([(staying if place in places else gone).pop() for place in range(52)]), removed


def mid_game(luck, rules, pyramid_size, talon_size):
    """A position with about this many cards. They are left at random, so that losses are as common as wins."""
    deal, removed = _partly_cleared(luck, layout_named("pyramid7"), pyramid_size, pyramid_size + talon_size)
    in_talon = len(set(deal.stock) - removed)
    recycles = None if rules.passes is None else luck.randrange(rules.passes)
    return Position(deal, rules, removed, luck.choice([0, luck.randint(0, in_talon)]), recycles)


def any_table_rules(luck):
    """Any options, on one to three blocks of any kind."""
    while True:
        sizes = (luck.randint(1, 7), luck.randint(1, 6), luck.randint(1, 5), luck.randint(1, 3))
        blocks = luck.choices("pyramid{} triangle{} piles{}x{}".format(*sizes).split(), k=luck.randint(1, 3))
        table = {"layout": "+".join(blocks), "wastes": luck.choice([1, 1, 1, 2, 3]), "cells": luck.choice([0, 0, 1])}
        with suppress(InputError):
            return replace(luck.choice(EVERY_RULES), **table, **{"draw": 1} if table["wastes"] > 1 else {})


def picture(luck):
    """Any picture of up to six rows: with columns, gates, and cards that nothing touches."""
    marks = (luck.choices(["x.", "."], [2, 1], k=luck.randint(1, 6)) for _ in range(luck.randint(1, 6)))
    return "/".join("".join(row).rstrip(".") or "x" for row in marks)


def drawn_rules(luck):
    """Any options, on a picture and perhaps another block."""
    while True:
        others = luck.choice([[], [], [picture(luck)], [f"piles{luck.randint(1, 4)}x{luck.randint(1, 2)}"]])
        with suppress(InputError):
            return replace(any_table_rules(luck), layout="+".join([picture(luck), *others]))


def late_game(luck, rules, size):
    """A position on any table with about this many cards in all, which is not yet won."""
    layout = layout_named(rules.layout)
    while True:
        deal, removed = _partly_cleared(luck, layout, luck.randint(0, size), size)
        talon = [card for card in deal.cards[layout.size :] if card not in removed]
        ends = sorted(luck.randint(0, len(talon)) * luck.randint(0, 1) for _ in range(rules.wastes))
        piles = [talon[start:end] for start, end in pairwise([0, *ends, len(talon)])] if rules.wastes > 1 else None
        recycles = None if rules.passes is None else luck.randrange(rules.passes)
        position = Position(deal, rules, removed, ends[-1], recycles, None, piles)
        holds = [move for move in position.legal_moves() if move.kind == "hold"]
        if not position.is_won:
            return position.play(luck.choice(holds)) if holds and luck.random() < 0.3 else position


def any_scoring(luck):
    def points():
        return luck.choice([0, 0, 1, 5, luck.randint(1, 300), 10**6])

    return Scoring(removal=points(), card=points(), rows=[points() for _ in range(luck.randint(0, 7))], win=points())


def played_at_random(luck, rules, most_moves=70):
    """A position from real play, and the moves that led there."""
    position, moves = Position.start(Deal.from_seed(luck.randrange(10**6)), rules), []
    for _ in range(luck.randrange(most_moves)):
        if legal := position.legal_moves():
            moves.append(luck.choice(legal[:1] * 2 + legal))
            position = position.play(moves[-1])
    return position, moves


def goldmine_game(luck, rules=None, start=None):
    """Every position of one game of random play."""
    position = start or goldmine.Position.start(rules)
    yield position
    while not position.is_over:
        choices = position.legal_actions()
        position = position.play(
            luck.choice(choices) if choices else goldmine.Action("flip", luck.choice(position.face_down))
        )
        yield position


def is_close(position, face_down, phase, margin):
    first, second = position.players
    return (
        position.phase == phase and len(position.face_down) == face_down and abs(first.score - second.score) <= margin
    )


def close_endgame(luck, face_down, phase="flip", margin=20, rules=None):
    """A position from random play, in which neither player leads by more than the margin."""
    while True:
        for position in goldmine_game(luck, rules):
            if is_close(position, face_down, phase, margin):
                return position
