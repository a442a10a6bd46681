"""An app's back end: check the game that a client submits, and give a hint from the middle of it."""

import json

from solver import IllegalMoveError, InputError
from solver.pyramid import Deal, Position, hint

# A move is the places of its cards in the deal, from 0 at the apex. A draw or a recycle has none.
SUBMITTED = '{"seed": 99, "moves": [[], [], [24, 30], [], [], [], [], [], [], [], [27, 38], [0]]}'

game = json.loads(SUBMITTED)
position = Position.start(Deal.from_seed(game["seed"]), "microsoft")
for number, places in enumerate(game["moves"], 1):
    try:
        position = position.play_places(places)
    except (IllegalMoveError, InputError) as error:
        print(f"Move {number} is refused. {error}")
        break

print(f"Won: {position.is_won}. Points: {position.points}.")
if move := hint(position):
    print(f"Hint: {move}, at the places {[position.deal.cards.index(card) for card in move.cards]}")
