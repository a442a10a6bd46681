"""The page's games. Each comes whole with a request, in its saved form, and goes back with the reply."""

import json
import random
import re
from typing import Any

from solver import Card, goldmine
from solver._cards import RANK_LETTERS
from solver._errors import IllegalMoveError, InputError
from solver._seeds import MOST_RANDOM_SEED
from solver._text.json_text import decoded
from solver._text.output import quoted
from solver.pyramid import Game, read_deal
from solver.pyramid._middle.corrections import correction_text
from solver.pyramid._middle.game_words import GameWords, place_asked, unplayable_cards
from solver.web._page_deals import chosen_rules, entry_asked
from solver.web._request import Request
from solver.web._tables import marks_of, rules_shown, style_for, table_shown

_Reply = dict[str, Any]
_SECONDS_TO_ADVISE = 3


def _begun(request: Request) -> Game:
    if (saved := request.optional("saved", str)) is not None:
        return Game.from_entry(read_deal(saved))
    if (level := request.optional("level", str)) is None:
        entry, rules = entry_asked(request)
        is_dealt = request.switch("dealt") and entry.deal is not None
        return Game.dealt(entry.start(rules).deal, rules) if is_dealt else Game.from_entry(entry, rules)
    if level == "any":
        return Game.dealt(random.randint(1, MOST_RANDOM_SEED), chosen_rules(request))
    return Game.of_level(level, chosen_rules(request), time_limit=request.limits.time_limit)


def _hint(game: Game, words: GameWords, request: Request) -> _Reply:
    limits = request.limits.share(_SECONDS_TO_ADVISE / max(request.limits.time_limit, _SECONDS_TO_ADVISE))
    advice = game.advice(**limits.as_arguments())
    moves = [advice.best] if advice.best else []
    if not game.deal:
        moves = list(advice.until_a_new_card(**limits.as_arguments()))
    lines = [advice.describe(words.name)]
    if advice.lost:
        lines.append(words.loss(advice))
    if advice.limit:
        lines.append(f"This is only the best advice within the {advice.limit} limit.")
    elif " about " in lines[0]:
        lines.append("The figures are estimates.")
    marks = marks_of(moves[0]) if moves else []
    return {"steps": words.steps(moves), "move": " ".join(map(str, moves)), "lines": lines, "marks": marks}


def _review(game: Game, words: GameWords, request: Request) -> _Reply:
    review = game.review(**request.limits.as_arguments())
    summary, *lines = review.describe(words.name)
    remarks = [{"number": each.number, "text": line} for each, line in zip(review.remarks, lines, strict=False)]
    return {"summary": " ".join([summary, *lines[len(remarks) :]]), "remarks": remarks}


def _act(game: Game, words: GameWords, request: Request) -> _Reply:
    """It does what the request asks, and gives any more that there is to show."""
    if (move := request.optional("move", str)) is not None:
        try:
            game.play(move)
        except IllegalMoveError as error:
            cause = str(error).partition(" is illegal: ")[2] or str(error)
            return {"slip": f"{cause[0].upper()}{cause[1:]}."}
    if (rank := request.optional("reveal", str)) is not None:
        game.reveal(rank)
    if (wrong := request.optional("correct", str)) is not None:
        game.correct(correction_text(game.view, Card.parse(wrong), request.required("to", str)))
    if (number := request.optional("back_to", int)) is not None:
        game.go_back_to(number)
    if request.switch("undo"):
        game.undo()
    asked = request.optional("ask", str)
    if asked == "hint" and not game.view.to_reveal:
        return {"hint": _hint(game, words, request)}
    if asked == "outlook":
        return {"outlook": words.outlook(request.limits)}
    return {"review": _review(game, words, request)} if asked == "review" else {}


def pyramid_game(request: Request) -> _Reply:
    game = _begun(request)
    more = _act(game, GameWords(game, style_for(game.ranks_alone)), request)
    request.finish()
    view = game.view
    moves = [] if view.to_reveal else view.legal_moves()
    return more | {
        "saved": json.dumps(game.to_dict()),
        "rules": rules_shown(view.rules),
        "table": table_shown(view, game.ranks_alone),
        "moves": [{"kind": move.kind, "cards": list(map(str, move.cards)), "text": str(move)} for move in moves],
        "unplayable": {str(card): why for card, why in unplayable_cards(view).items()},
        "to_reveal": view.to_reveal and {"where": view.to_reveal, "words": place_asked(view)},
        "unseen": [RANK_LETTERS[card.rank] for card in sorted(view.unseen)],
        "link": game.deal and ({"text": str(game.deal)} if game.deal.seed is None else {"seed": str(game.deal.seed)}),
        "moves_made": len(game.moves),
        "can_undo": bool(game.steps),
        "is_over": game.is_over,
    }


def _goldmine_begun(request: Request) -> goldmine.Game:
    if (saved := request.optional("saved", str)) is not None:
        return goldmine.Game.from_dict(_saved_fields(saved))
    rules, strength = request.optional("rules", str), request.optional("strength", int)
    if strength is None:
        return goldmine.Game.following(goldmine.Position.start(rules))
    seed = request.text("seed")
    return goldmine.Game.dealt(None if seed is None else _plain_seed(seed), rules, strength)


def _plain_seed(text: str) -> int:
    if not re.fullmatch("[0-9]{1,20}", text):
        raise InputError(f"cannot read {quoted(text)} as a seed, which is a whole number")
    return int(text)


def goldmine_game(request: Request) -> _Reply:
    game, more = _goldmine_begun(request), dict[str, Any]()
    game.options |= request.limits.share(0.2).as_arguments()
    if (action := request.optional("action", str)) is not None:
        game.play(action)
    if request.switch("undo"):
        game.undo()
    list(game.play_on())
    position, asked = game.position, request.optional("ask", str)
    request.finish()
    if asked == "advice":
        advice = game.advice()
        is_exact = isinstance(advice, goldmine.Evaluation)
        values = {str(each): advice.as_a_share(value) for each, value in advice.action_values.items()}
        caveat = "A chance counts a draw as half a win. " + ("These are exact." if is_exact else "These are estimates.")
        more["advice"] = {
            "values": values,
            "why": advice.why or f"The {advice.limit} limit came first.",
            "caveat": caveat,
        }
    if asked == "review":
        more["review"] = game.review(**request.limits.as_arguments()).describe()
    players = [
        {"name": name.capitalize(), "score": each.score, "sevens": each.sevens, "guards": each.guards}
        | {"vetoes": each.vetoes, "pile": [RANK_LETTERS[rank] for rank in each.pile]}
        for name, each in zip(game.names, position.players, strict=True)
    ]
    choices = [
        {"action": str(each), "words": position.describe(each).capitalize()} for each in position.legal_actions()
    ]
    return more | {
        "saved": json.dumps(game.to_dict()),
        "link": None
        if game.seed is None
        else {"seed": str(game.seed), "rules": str(position.rules), "strength": str(game.history.strength)},
        "players": players,
        "to_move": position.to_move - 1,
        "face_down": [RANK_LETTERS[rank] for rank in position.face_down],
        "situation": game.situation(),
        "choices": choices,
        "story": game.story(),
        "can_undo": bool(game.moves),
        "is_over": game.is_over,
    }


def _saved_fields(text: str) -> Any:
    try:
        return decoded(text)
    except ValueError:
        return None


def open_file(request: Request) -> _Reply:
    """Which screen a file is for, and the game in it."""
    text = request.required("text", str)
    request.finish()
    if isinstance(fields := _saved_fields(text), dict) and "history" in fields and "table" not in fields:
        return {"screen": "goldmine", "saved": json.dumps(goldmine.Game.from_dict(fields).to_dict())}
    game = Game.from_entry(read_deal(text))
    return {"screen": "play" if game.deal else "table", "saved": json.dumps(game.to_dict())}
