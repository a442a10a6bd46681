"""Follow the advice in a game whose stock is face down, and then see what the moves cost."""

from solver.pyramid import Deal, View, advise, review

deal = Deal.from_seed(2)
view, moves = View.start(deal, "draw-three"), []
while (advice := advise(view, samples=50)).best:
    moves.append(advice.best)
    # At a real table this would be view.reveal("7h"), with the card that was turned.
    view = view.play(advice.best).reveal_from(deal)
print(f"After {len(moves)} moves, {view.cards_left} cards are left.")
for number, (move, cost) in enumerate(review(deal, "draw-three", moves), 1):
    if cost:
        print(f"A player who knew the stock would not have made move {number}, {move}, which cost {cost}.")
