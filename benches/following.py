"""Games that follow the advice, with what it said on the way. bench_advice.py and tune_advice.py share this."""

from solver.pyramid import View, play_unseen


def views_of_a_game(seed, rules, face_down, samples, aim="win"):
    """Each view in which the advice gave a move, and the game."""
    game = play_unseen(seed, rules, aim, face_down=face_down, samples=samples)
    views = [View.start(seed, rules, face_down=face_down)]
    for move in game.moves[:-1]:
        views.append(views[-1].play(move).reveal_from(game.position.deal))
    return views, game
