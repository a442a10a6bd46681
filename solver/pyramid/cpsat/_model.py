"""The model, one function for each family of constraints. docs/cross-check.md describes them in the same order.

It states the layout and the rules again, on purpose: a mistake shared with the search would go unseen.
A card is named by its place: in the layout as dealt, then in the waste and the stock as they lie now, then in the cell.
To "go" is to leave that place: out of the game, or into the cell.
"""

import re
from collections.abc import Collection
from itertools import combinations, permutations

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LiteralT

from solver.pyramid._game.rules import Rules

# A win has at most 24 pairs and 4 kings. Draws take no time in the model, so this horizon loses nothing.
HORIZON = 28
IN_THE_CELL = 52


def slots_of(layout: str) -> list[tuple[list[int], bool]]:
    """For each slot: the slots that cover it, and whether it is in a reserve."""
    slots: list[tuple[list[int], bool]] = []
    for block in layout.split("+"):
        size, *depth = map(int, re.findall("[0-9]+", block) or [0])
        if not size:
            marks = (
                (row, column, mark) for row, text in enumerate(block.split("/")) for column, mark in enumerate(text)
            )
            spots, steps = [(row, column) for row, column, mark in marks if mark == "x"], [-1, 0, 1]
        elif depth:
            spots, steps = [(row, column) for row in range(depth[0]) for column in range(size)], [0]
        elif block.startswith("pyramid"):
            spots, steps = [(row, column) for row in range(size) for column in range(row + 1)], [0, 1]
        else:
            spots, steps = [(row, column) for row in range(size) for column in range(size - row)], [-1, 0]
        places = {spot: place for place, spot in enumerate(spots, len(slots))}
        for row, column in spots:
            below = [(row + 1, column + step) for step in steps]
            slots.append(([places[spot] for spot in below if spot in places], bool(depth)))
    return slots


class Model:
    def __init__(
        self,
        ranks: dict[int, int],
        rules: Rules,
        waste_size: int,
        recycles: int | None,
        needs_the_cell: bool,
        must_go: Collection[int] | None,
    ) -> None:
        """`must_go` makes it the eased game of a reason, where each other card that the goal needs may go alone."""
        self.slots = slots_of(rules.layout)
        self.first_in_talon = len(self.slots)
        in_pyramids = [card for card, (_, is_reserve) in enumerate(self.slots) if not is_reserve]
        in_pyramids += [IN_THE_CELL] if needs_the_cell else []
        self.needed = [card for card in ranks if card in in_pyramids or rules.goal == "all"]
        self.must_go = self.needed if must_go is None else must_go
        self.may_go_alone = {
            card for card in ranks if ranks[card] == 13 or (card in self.needed and card not in self.must_go)
        }
        # Each removal may follow a hold, and a card that is held already takes the first moment.
        self.horizon = (HORIZON if must_go is None else len(ranks)) * (1 + rules.cells) + rules.cells
        self.ranks = ranks
        self.rules = rules
        self.talon = [card for card in ranks if self.first_in_talon <= card < IN_THE_CELL]
        self.waste_size = waste_size
        # Each talon card needs one recycle at the most, so further ones add nothing.
        self.recycles = None if recycles is None else min(recycles, len(self.talon))
        self.cp = CpModel()
        self.time = {card: self.cp.new_int_var(0, self.horizon - 1, "") for card in ranks}
        self.gone = {card: self.cp.new_bool_var("") for card in ranks}
        # Without a cell, a card is out of the game when it goes.
        self.held: dict[int, IntVar] = {}
        self.out, self.time_out = self.gone, self.time
        # `pair` has the two cards that go out of the game straight from their places. In a `cell_pair`, one is held.
        self.pair: dict[tuple[int, int], IntVar] = {}
        self.cell_pair: dict[tuple[int, int], IntVar] = {}
        # before[a, b]: talon card a goes, and b goes later or never.
        self.before: dict[tuple[int, int], LiteralT] = {}

    def paired(self, one: int, other: int) -> LiteralT:
        return self.pair.get((min(one, other), max(one, other)), False)

    def new_flags(self) -> dict[int, IntVar]:
        return {card: self.cp.new_bool_var("") for card in self.talon}

    def talon_pairs(self) -> list[tuple[int, int, IntVar]]:
        return [(lower, upper, pair) for (lower, upper), pair in self.pair.items() if lower in self.talon]


def _negated(literal: LiteralT) -> LiteralT:
    return not literal if isinstance(literal, int) else ~literal


def _cell(model: Model) -> None:
    """A card that is held goes out of the game later, if at all. Until then, no other is held."""
    cp = model.cp
    model.held, model.out = ({card: cp.new_bool_var("") for card in model.ranks} for _ in range(2))
    model.time_out = {card: cp.new_int_var(0, model.horizon, "") for card in model.ranks}
    for card, held in model.held.items():
        cp.add_implication(held, model.gone[card])
        cp.add(model.out[card] == model.gone[card]).only_enforce_if(~held)
        cp.add(model.time_out[card] == model.time[card]).only_enforce_if(~held)
        cp.add(model.time_out[card] == model.horizon).only_enforce_if([held, ~model.out[card]])
        cp.add(model.time_out[card] < model.horizon).only_enforce_if(model.out[card])
        cp.add(model.time_out[card] > model.time[card]).only_enforce_if(held)
    # A flag for each order is many times quicker here than CP-SAT's own constraint on overlaps.
    for cards in combinations(model.ranks, 2):
        both_held, orders = [model.held[card] for card in cards], [cp.new_bool_var("") for _ in cards]
        cp.add_bool_or(orders).only_enforce_if(both_held)
        for (first, then), order in zip(permutations(cards), orders, strict=True):
            cp.add_bool_and(both_held).only_enforce_if(order)
            cp.add(model.time_out[first] < model.time[then]).only_enforce_if(order)
    if IN_THE_CELL in model.ranks:
        cp.add_bool_and([model.held[IN_THE_CELL]])
        cp.add(model.time[IN_THE_CELL] == 0)


def _pairs(model: Model) -> None:
    """A card that is out is in exactly one pair, unless it may go alone. A pair's cards are out at the same time."""
    cp, both_piles = model.cp, model.rules.stock_playable and model.rules.waste_playable
    for cards in combinations(model.ranks, 2):
        one, other = cards
        if model.ranks[one] + model.ranks[other] != 13:
            continue
        if other != IN_THE_CELL and (one not in model.talon or both_piles):
            model.pair[cards] = cp.new_bool_var("")
            cp.add(model.time[one] == model.time[other]).only_enforce_if(model.pair[cards])
            cp.add_bool_and([~model.held[card] for card in cards if model.held]).only_enforce_if(model.pair[cards])
        if model.held:
            model.cell_pair[cards] = cp.new_bool_var("")
            cp.add(model.time_out[one] == model.time_out[other]).only_enforce_if(model.cell_pair[cards])
            cp.add_bool_or([model.held[card] for card in cards]).only_enforce_if(model.cell_pair[cards])
    for card in model.ranks:
        pairs = (pair for cards, pair in (*model.pair.items(), *model.cell_pair.items()) if card in cards)
        (cp.add_at_most_one if card in model.may_go_alone else cp.add_exactly_one)([~model.out[card], *pairs])


def _goal(model: Model) -> None:
    model.cp.add_bool_and([model.out[card] for card in model.must_go])


def _best_score(model: Model) -> None:
    model.cp.maximize(LinearExpr.sum([model.out[card] for card in model.needed]))


def _covering(model: Model) -> None:
    """A card goes after its covers, or under cover_pairs together with one of them."""
    for card, (covers, _) in enumerate(model.slots):
        for cover in filter(model.ranks.__contains__, covers):
            together = model.paired(card, cover) if model.rules.cover_pairs else False
            model.cp.add_implication(model.gone[card], model.gone[cover])
            model.cp.add(model.time[cover] < model.time[card]).only_enforce_if([model.gone[card], _negated(together)])


def _talon_order(model: Model) -> None:
    """Talon cards go one at a time. In a pair of them, the waste's card counts as the first."""
    for one, other in permutations(model.talon, 2):
        model.before[one, other] = before = model.cp.new_bool_var("")
        together = model.paired(one, other) if one < other else False
        model.cp.add_implication(before, model.gone[one])
        model.cp.add(model.time[one] < model.time[other]).only_enforce_if(
            [before, model.gone[other], _negated(together)]
        )
    for one, other in combinations(model.talon, 2):
        orders = [model.before[one, other], model.before[other, one]]
        model.cp.add_at_most_one(orders)
        model.cp.add_bool_or(orders).only_enforce_if(model.gone[one])
        model.cp.add_bool_or(orders).only_enforce_if(model.gone[other])


def _neighbours(model: Model) -> None:
    """Two talon cards pair only once all the cards between them have gone."""
    for lower, upper, pair in model.talon_pairs():
        model.cp.add_bool_and([model.before[card, lower] for card in range(lower + 1, upper)]).only_enforce_if(pair)


def _passes_of_draw_one(model: Model) -> None:
    """Each card goes in some pass. Within a pass, play goes back only to the top of a playable waste."""
    rules = model.rules
    if model.recycles is None:
        return
    number = {card: model.cp.new_int_var(1, model.recycles + 1, "") for card in model.talon}
    for first, then in permutations(model.talon, 2):
        in_order = [model.before[first, then], model.gone[then]]
        model.cp.add(number[first] <= number[then]).only_enforce_if(in_order)
        if then < first:
            on_top = model.cp.new_bool_var("") if rules.waste_playable else False
            model.cp.add(number[first] < number[then]).only_enforce_if([*in_order, _negated(on_top)])
            model.cp.add_bool_and([model.before[card, then] for card in range(then + 1, first)]).only_enforce_if(on_top)
    for lower, upper, pair in model.talon_pairs():
        model.cp.add(number[lower] == number[upper]).only_enforce_if(pair)
    waste = model.talon[: model.waste_size]
    for card in waste:
        on_top = model.cp.new_bool_var("") if rules.waste_playable else False
        model.cp.add(number[card] > 1).only_enforce_if([model.gone[card], _negated(on_top)])
        model.cp.add_bool_and([model.before[other, card] for other in waste if other > card]).only_enforce_if(on_top)


class Packets:
    """What a draw of two or three needs to know of each talon card, at the moment that it goes."""

    def __init__(self, model: Model) -> None:
        draw = model.rules.draw
        # The number of cards before it in the talon, modulo the draw.
        self.place = {card: [model.cp.new_bool_var("") for _ in range(draw)] for card in model.talon}
        self.from_waste = model.new_flags()
        # It is the talon's last card, on top of the waste: every pass ends there.
        self.at_end = model.new_flags()
        # It is reached by way of a recycle.
        self.recycled = model.new_flags()


def _places(model: Model, packets: Packets) -> None:
    """A card's place is the number of earlier cards that have not gone before it."""
    cp, draw = model.cp, model.rules.draw
    for card in model.talon:
        earlier = range(model.first_in_talon, card)
        whole_packets = cp.new_int_var(0, len(earlier) // draw, "")
        cp.add_exactly_one(packets.place[card])
        cp.add(
            len(earlier) - LinearExpr.sum([model.before[other, card] for other in earlier])
            == draw * whole_packets + LinearExpr.weighted_sum(packets.place[card], range(draw))
        )
        later_gone = [model.before[other, card] for other in range(card + 1, model.first_in_talon + len(model.talon))]
        cp.add_bool_and([packets.from_waste[card], *later_gone]).only_enforce_if(packets.at_end[card])
        if not (model.rules.stock_playable and model.rules.waste_playable):
            cp.add(packets.from_waste[card] == int(model.rules.waste_playable))


def _in_step(model: Model, packets: Packets, card: int, cut: int, conditions: list[LiteralT]) -> None:
    """Under the conditions, whole draws from a waste of `cut` cards (modulo the draw) turn the card up."""
    for from_waste, shift in ((packets.from_waste[card], 1), (~packets.from_waste[card], 0)):
        place = packets.place[card][(cut - shift) % model.rules.draw]
        model.cp.add_bool_or([place, packets.at_end[card]]).only_enforce_if([*conditions, from_waste])


def _follows(model: Model, packets: Packets, last: int, card: int) -> IntVar:
    """A flag: the card is the next talon card to go after `last`, with no recycle between them.

    Drawing then goes on from the cut that `last` left, which is that card's place.
    """
    cp, follows = model.cp, model.cp.new_bool_var("")
    cp.add_implication(follows, model.before[last, card])
    for other in model.talon:
        if other not in (last, card):
            cp.add_bool_or([~follows, _negated(model.before[other, card]), model.before[other, last]])
    for cut, had_place in enumerate(packets.place[last]):
        _in_step(model, packets, card, cut, [follows, had_place])
    if card < last:
        between_gone = [model.before[other, last] for other in range(card + 1, last)]
        cp.add_bool_and([packets.from_waste[card], *between_gone]).only_enforce_if(follows)
    return follows


def _sequence(model: Model, packets: Packets) -> None:
    """A talon card that goes is reached from the start, or by way of a recycle, or from the last one that went."""
    cp = model.cp
    follows = {(last, card): _follows(model, packets, last, card) for last, card in permutations(model.talon, 2)}
    for depth, card in enumerate(model.talon):
        others, is_first = [other for other in model.talon if other != card], cp.new_bool_var("")
        ways = [~model.gone[card], is_first, packets.recycled[card], *(follows[last, card] for last in others)]
        cp.add_exactly_one(ways)
        cp.add_bool_and([_negated(model.before[other, card]) for other in others]).only_enforce_if(is_first)
        _in_step(model, packets, card, model.waste_size, [is_first])
        _in_step(model, packets, card, 0, [packets.recycled[card]])
        if depth < model.waste_size:
            cp.add_bool_and([packets.from_waste[card], depth == model.waste_size - 1]).only_enforce_if(is_first)
    for lower, upper, pair in model.talon_pairs():
        at_one_cut = [follows[lower, upper], packets.from_waste[lower], ~packets.from_waste[upper]]
        cp.add_bool_and(at_one_cut).only_enforce_if(pair)


def _recycles(model: Model, packets: Packets) -> None:
    if model.recycles is not None:
        model.cp.add(LinearExpr.sum(list(packets.recycled.values())) <= model.recycles)


def build(model: Model, *, for_the_best_score: bool = False) -> Model:
    rules = model.rules
    if rules.cells:
        _cell(model)
    for family in (_pairs, _best_score if for_the_best_score else _goal, _covering, _talon_order, _neighbours):
        family(model)
    if rules.draw == 1:
        _passes_of_draw_one(model)
    elif model.talon:
        packets = Packets(model)
        for packet_family in (_places, _sequence, _recycles):
            packet_family(model, packets)
    return model
