"""Play a whole game of each kind through `Game`, and then read its review."""

from solver import goldmine, pyramid

# A careless player takes the first match that it sees.
game = pyramid.Game.dealt(99, "basic")
while not game.is_over:
    game.play(game.view.legal_moves()[0])
print(f"Pyramid: {game.view.cards_left} cards are left.")
print(game.review())

# This one follows the advice, against a computer that chooses at random.
mine = goldmine.Game.dealt(7, strength=1)
while not mine.is_over:
    choice = mine.advice().best_action if mine.position.legal_actions() else "flip"
    for sentence in mine.play(choice):
        print(sentence)
print(f"Goldmine: player {mine.position.winner} wins.")
print(mine.review())
