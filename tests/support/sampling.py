"""Seeded rules and positions for the property tests."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, product

from solver import InputError, goldmine
from solver.pyramid import Deal, Position, Rules, Scoring
from solver.pyramid._game.layout import COVERS, layout_named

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


def _open_cards(deal, covers, removed):
    cards = deal.cards
    gone = [card in removed for card in cards[: len(covers)]]
    return [
        cards[place]
        for place, places in enumerate(covers)
        if not gone[place] and (not places or (gone[places[0]] and gone[places[-1]]))
    ]


def _removals(firsts, talon):
    """In order. Each takes one of `firsts`, alone or with another of them or a talon card."""
    partners = [[] for _ in range(14)]
    for card in sorted({*firsts, *talon}):
        partners[13 - card.rank].append(card)
    return [
        removal
        for one in sorted(firsts)
        for removal in ([(one,)] if one.rank == 13 else [(one, other) for other in partners[one.rank]])
    ]


def mid_game(luck, rules, pyramid_size, talon_size):
    """A position with about this many cards. They are taken away freely, so that losses are as common as wins."""
    while True:
        deal = Deal.from_seed(luck.randrange(10**9))
        removed, talon = set(), deal.stock
        while True:
            talon = [card for card in talon if card not in removed]
            too_large = 52 - len(removed) - len(talon) > pyramid_size
            firsts = _open_cards(deal, COVERS, removed) if too_large else talon * (len(talon) > talon_size)
            if not (removals := _removals(firsts, talon)):
                break
            removed.update(luck.choice(removals))
        if not too_large:
            recycles = None if rules.passes is None else luck.randrange(rules.passes)
            return Position(deal, rules, removed, luck.choice([0, luck.randint(0, len(talon))]), recycles)


def any_table_rules(luck):
    """Any options, on one to three blocks of any kind."""
    while True:
        sizes = (luck.randint(1, 7), luck.randint(1, 6), luck.randint(1, 5), luck.randint(1, 3))
        blocks = luck.choices("pyramid{} triangle{} piles{}x{}".format(*sizes).split(), k=luck.randint(1, 3))
        table = {"layout": "+".join(blocks), "wastes": luck.choice([1, 1, 1, 2, 3]), "cells": luck.choice([0, 0, 1])}
        with suppress(InputError):
            return replace(luck.choice(EVERY_RULES), **table, **{"draw": 1} if table["wastes"] > 1 else {})


def late_game(luck, rules, size):
    """A position on any table with about this many cards in all. They are taken away freely, as in `mid_game`."""
    covers = layout_named(rules.layout).covers
    while True:
        deal, removed = Deal.from_seed(luck.randrange(10**9)), set()
        talon_share, is_new = luck.random(), True
        while len(removed) < 52 - size:
            if is_new:
                stock = [card for card in deal.cards[len(covers) :] if card not in removed]
                opened = _open_cards(deal, covers, removed) + stock[:1] * rules.stock_playable
                cards = sorted({*opened, *stock})
            first = luck.choice(stock if stock and (luck.random() < talon_share or not opened) else opened)
            matches = [card for card in cards if card.rank + first.rank == 13] if first.rank < 13 else [first]
            is_new = bool(matches)
            if matches:
                removed |= {first, luck.choice(matches)}
            elif luck.random() < 0.1:
                break
        else:
            talon = [card for card in deal.cards[len(covers) :] if card not in removed]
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


def goldmine_game(luck, rules=None):
    """Every position of one game of random play."""
    position = goldmine.Position.start(rules)
    yield position
    while not position.is_over:
        choices = position.legal_actions()
        position = position.play(
            luck.choice(choices) if choices else goldmine.Action("flip", luck.choice(position.face_down))
        )
        yield position


def close_endgame(luck, face_down, phase="flip", margin=20, rules=None):
    """A position from random play, in which neither player leads by more than the margin."""
    while True:
        for position in goldmine_game(luck, rules):
            first, second = position.players
            if (
                len(position.face_down) == face_down
                and position.phase == phase
                and abs(first.score - second.score) <= margin
            ):
                return position
