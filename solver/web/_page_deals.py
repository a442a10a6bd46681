"""The page's questions about a deal: its answer step by step, and a set of deals to print."""

import random
from typing import Any

from solver._errors import InputError, whole_number
from solver._seeds import MOST_RANDOM_SEED
from solver._text.output import counted, quoted
from solver._text.style import PLAIN, PRINTED, Style
from solver.pyramid import Deal, Entry, Position, Rules, View, generate, read_deal, read_seed
from solver.pyramid._middle.challenges import read_goal
from solver.pyramid._middle.entered import text_of_entered
from solver.pyramid._middle.grades import Wanted, answer_grade
from solver.pyramid._middle.hints import answer_hint
from solver.pyramid._middle.inputs import RulesChoice, played
from solver.pyramid._middle.solving import Question, answer_solve
from solver.pyramid._middle.tables import frames_in
from solver.web._request import Request
from solver.web._tables import frames_of, rules_shown, style_for, table_shown

_Reply = dict[str, Any]
_MOST_PRINTED = 40


def chosen_rules(request: Request) -> Rules:
    return Rules.named(request.required("rules", str))


def _texts(values: object) -> list[str]:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise InputError(f"expected a list of cards, not {quoted(values)}")
    return values


def entry_asked(request: Request) -> tuple[Entry, Rules]:
    """From a seed, a text, or the cards of the keypad. A text's own rules come before those chosen."""
    rules = chosen_rules(request)
    if (seed := request.text("seed")) is not None:
        return Entry(0, Deal.from_seed(read_seed(seed, notes=request.notes))), rules
    if (text := request.optional("text", str)) is None:
        piles = {name: _texts(cards) for name, cards in request.required("piles", dict).items()}
        text = text_of_entered(rules, _texts(request.anything("slots")), piles, request.optional("recycles_left", int))
    entry = read_deal(text, layout=rules.layout)
    for note in entry.notes[1:] if entry.suits_filled_in else entry.notes:
        request.notes(note)
    if entry.rules and entry.rules != rules:
        request.notes(f"the text names its own rules, {entry.rules.label}, so those are used")
    return entry, RulesChoice(usual=(rules,)).only("the page", entry)


def _frames(start: Position, found: Any, style: Style, ranks_alone: bool) -> list[_Reply]:
    steps = frames_in(start, found.line.moves)
    end = steps[-1].after if steps else start
    last = "The game is won." if end.is_won else f"The end, with {counted(end.cards_left, 'card')} left."
    frames = list(frames_of(steps, found.steps(style), ranks_alone))
    return [*frames, {"text": last, "table": table_shown(end, ranks_alone), "marks": []}]


def _link_to(table: Position | View, ranks_alone: bool) -> dict[str, str]:
    if isinstance(table, Position) and table.is_start and table.deal.seed is not None:
        return {"seed": str(table.deal.seed)}
    return {"text": table.to_text(PLAIN.rank) if ranks_alone else str(table)}


def _advice_for(view: View, ranks_alone: bool, request: Request) -> _Reply:
    found = answer_hint(view, request.limits)
    first, *rest = found.lines(style_for(ranks_alone))
    frame = {"text": first, "table": table_shown(view, ranks_alone), "marks": []}
    verdict = "Some cards are unseen, so this is advice, and no verdict."
    return {"rules": rules_shown(view.rules), "verdict": verdict, "tone": "open", "lines": rest, "frames": [frame]}


def solve(request: Request) -> _Reply:
    notes: list[str] = []
    request.notes = notes.append
    points, cards, shortest = request.text("points"), request.text("cards"), request.switch("shortest")
    goal = None if points is None and cards is None else read_goal(points, cards, None, False)
    entry, rules = entry_asked(request)
    request.finish()
    ranks_alone, style = entry.suits_filled_in, style_for(entry.suits_filled_in)
    if entry.has_unseen_cards:
        view = entry.view(rules, notes=request.notes)
        return _advice_for(view, ranks_alone, request) | {"notes": notes, "link": _link_to(view, ranks_alone)}
    if entry.moves and not entry.played:
        request.notes("the moves in the text are not played")
    start = played(entry, None, request.notes, rules).end
    question = Question(shortest, explain=True, in_words=True, goal=goal)
    found = answer_solve(start, question, request.limits, to_follow=True)
    frames, lines = _frames(start, found, style, ranks_alone), []
    if found.marked:
        marks = list(map(str, found.marked.cards))
        frames.insert(0, {"text": "The marked cards cannot all go.", "table": frames[0]["table"], "marks": marks})
    if start.is_start and not (goal or found.line.cards_left):
        lines.append(answer_grade(start.deal, start.rules, Wanted(), request.limits.share(0.2)).level_sentence())
    tone = "open" if goal or not found.line.proven else "lost" if found.line.cards_left else "won"
    sentence = found.sentence(style)
    verdict = sentence[0].upper() + sentence[1:]
    shown = {"rules": rules_shown(start.rules), "verdict": verdict, "tone": tone, "lines": lines, "frames": frames}
    return shown | {"notes": notes, "link": _link_to(start, ranks_alone)}


def class_set(request: Request) -> _Reply:
    rules, level = chosen_rules(request), request.required("level", str)
    count = whole_number(request.anything("count"), "the number of deals", 1, _MOST_PRINTED)
    request.finish()
    limits, deals = request.limits, []
    start = random.randint(1, MOST_RANDOM_SEED)
    for seed in generate(
        rules, level, count, start, workers=1, tried=lambda _: limits.check_time(), **limits.as_arguments()
    ):
        position = Position.start(seed, rules)
        found = answer_solve(position, Question(in_words=True), limits, to_follow=True)
        limits.check_time()
        steps = [frame["text"] for frame in _frames(position, found, PRINTED, False)[:-1]]
        deals.append({"seed": str(seed), "table": table_shown(position, False), "steps": steps})
    return {"rules": rules_shown(rules), "deals": deals}
