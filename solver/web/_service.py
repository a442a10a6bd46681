"""The five questions of the service. Each reply is the record that the command of that name prints."""

import io
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from solver import goldmine
from solver._errors import InputError, located, whole_number
from solver._text.output import Notes, listed, quoted, unheard
from solver._text.stored import versioned
from solver.goldmine._middle import answers as goldmine_answers
from solver.pyramid import Audience, Entry, Rules, read_deals
from solver.pyramid._middle.challenges import Goal, read_goal
from solver.pyramid._middle.grades import Wanted, answer_grade, blind_record, claimed_level
from solver.pyramid._middle.hints import answer_hint
from solver.pyramid._middle.inputs import (
    RulesChoice,
    is_part_of_a_game,
    level_or_winnable,
    moves_after,
    played,
    view_after,
    with_own_values,
)
from solver.pyramid._middle.orders import checked_player
from solver.pyramid._middle.replays import answer_replay, has_moves_to_replay
from solver.pyramid._middle.solving import Question, answer_solve, check_goals
from solver.web._page_deals import chosen_rules, class_set, solve
from solver.web._page_games import goldmine_game, open_file, pyramid_game
from solver.web._request import MOST_SECONDS, Request, as_json
from solver.web._tables import rules_shown

_Reply = dict[str, Any]
_OF_A_GOLDMINE_POSITION = ("position", "to_move", "players", "phase", "card", "flips_left", "format_version")
_OF_A_SAVED_GOLDMINE_GAME = ("history", "opening", "strength")


def _entry(request: Request, **more: object) -> tuple[Entry, Rules]:
    """It reads all the keys that are left, so the options must have been taken first."""
    orders: dict[str, Any] = {name: request.switch(name) for name in ("stock_top_last", "diagonals")}
    orders["numbers"] = request.optional("numbers", str)
    record = request.record(is_part_of_a_game) | {key: value for key, value in more.items() if value is not None}
    request.finish()
    entry, *others = islice(read_deals(io.StringIO(as_json(record)), notes=request.notes, strict=True, **orders), 2)
    if others:
        raise InputError("a request is about one deal, and this has several")
    if entry.error and not entry.is_table:
        raise entry.error
    if entry.rules is None:
        raise InputError('the request needs its rules, such as "basic" or "microsoft"')
    for note in entry.notes:
        request.notes(note)
    return entry, RulesChoice().only("the service", entry)


def _named(entry: Entry, record: _Reply) -> _Reply:
    return versioned(with_own_values(record, entry.name, {}))


def _goal(request: Request, others: list[str]) -> Goal | None:
    """ "points": true asks for the most, as the flag does with no number."""
    points = request.anything("points")
    points = None if points is None or points is False else "" if points is True else str(points)
    cards, scoring, must_win = request.text("cards"), request.text("scoring"), request.switch("must_win")
    options = {"points": points, "cards": cards, "scoring": scoring, "must-win": must_win or None}
    given = [name for name, value in options.items() if value is not None]
    return read_goal(points, cards, scoring, must_win) if check_goals(given + others) else None


def _solve(request: Request) -> _Reply:
    shortest, fewest_left, explain = map(request.switch, ("shortest", "fewest_left", "explain"))
    others = [name for name, is_given in (("fewest-left", fewest_left), ("explain", explain)) if is_given]
    question = Question(shortest, fewest_left, explain, goal=_goal(request, others))
    entry, rules = _entry(request)
    game = played(entry, moves_after(entry, None, request.notes, listed=True), request.notes, rules)
    return _named(entry, answer_solve(game.end, question, request.limits, to_follow=False).to_dict())


def _hint(request: Request) -> _Reply:
    options: dict[str, Any] = {"as_seen": request.switch("as_seen")}
    if (aim := request.optional("aim", str)) is not None:
        if aim not in ("win", "score"):
            raise InputError(f"aim must be 'win' or 'score', not {quoted(aim)}")
        options["aim"] = aim
    if (samples := request.optional("samples", int)) is not None:
        options["samples"] = whole_number(samples, "samples", 1)
    entry, rules = _entry(request)
    if entry.has_unseen_cards:
        found = answer_hint(view_after(entry, None, request.notes, rules), request.limits, **options)
    else:
        game = played(entry, moves_after(entry, None, request.notes, listed=True), request.notes, rules)
        found = answer_hint(game, request.limits, **options)
    return _named(entry, found.to_dict())


def _replay(request: Request) -> _Reply:
    is_given_moves = request.has("moves")
    entry, rules = _entry(request)
    if not (is_given_moves or has_moves_to_replay(entry)):
        raise InputError("there are no moves to replay: give moves")
    moves = moves_after(entry, None, request.notes, listed=True)
    return _named(entry, answer_replay(entry, moves, request.limits, request.notes, rules).to_dict())


def _grade(request: Request) -> _Reply:
    # An audience comes as its own record, never as the name of a file.
    player, expected = request.anything("player"), request.optional("expect", str)
    player = Audience.from_dict(player) if isinstance(player, dict) else player
    shortest, solutions, blind = map(request.switch, ("shortest", "solutions", "blind"))
    entry, rules = _entry(request, level=request.anything("level"))
    if blind and entry.has_unseen_cards:
        view = view_after(entry, None, request.notes, Rules.named("basic"))
        return _named(entry, blind_record(view, request.limits))
    start = entry.start(rules, notes=request.notes)
    if entry.moves or not start.is_start:
        raise InputError("grade needs the start of a deal, and this is a game in progress")
    wanted = Wanted(None if player is None else checked_player(player, rules), shortest, solutions, blind)
    claimed = claimed_level(entry, (), rules, request.notes) if expected is None else level_or_winnable(expected)
    record = answer_grade(start.deal, start.rules, wanted, request.limits).record
    return _named(entry, record) | {"claimed_level": claimed and str(claimed)}


def _goldmine_position(request: Request) -> goldmine.Position:
    hands, steps, rules = request.optional("hands", str), request.optional("play", str), request.anything("rules")
    record = request.record(lambda key: key in _OF_A_GOLDMINE_POSITION + _OF_A_SAVED_GOLDMINE_GAME)
    request.finish()
    if record and hands is not None:
        raise InputError("give a position or hands, not both")
    if record:
        (position,) = goldmine.read_positions(io.StringIO(as_json(record)))
        if isinstance(position, InputError):
            raise position
    elif hands is not None:
        with located("hands"):
            position = goldmine.Position.parse(hands)
    elif steps is not None:
        position = goldmine.Position.start()
    else:
        raise InputError("no position was given: use position, hands or play")
    if isinstance(rules, dict):
        rules = ",".join(f"{name}={value}" for name, value in rules.items())
    position = goldmine_answers.under_rules(position, "" if rules is None else rules, request.notes)
    with located("play"):
        return position.play(steps or "")


def _goldmine(request: Request) -> _Reply:
    question = goldmine_answers.Question(request.optional("order", str), request.switch("estimate"))
    if question.order is not None and question.estimate_only:
        raise InputError("give order or estimate, not both")
    if (playouts := request.optional("playouts", int)) is not None:
        question = question._replace(playouts=whole_number(playouts, "playouts", 1))
    seed = whole_number(request.optional("seed", int) or 0, "seed", 0)
    position = _goldmine_position(request)
    megabytes = request.limits.memory_bytes / 2**20
    question = question._replace(seed=seed, time_limit=request.time_limit, memory_limit_mb=megabytes)
    return goldmine_answers.answer_goldmine(position, question.capped(position, MOST_SECONDS), lambda _: None).to_dict()


_QUESTIONS: dict[str, Callable[[Request], _Reply]] = {
    "solve": _solve,
    "hint": _hint,
    "replay": _replay,
    "grade": _grade,
    "goldmine": _goldmine,
}
# These are the page's own, and change with it.
_PAGE_QUESTIONS: dict[str, Callable[[Request], _Reply]] = {
    "page-rules": lambda request: rules_shown(chosen_rules(request)),
    "page-solve": solve,
    "page-print": class_set,
    "page-game": pyramid_game,
    "page-goldmine": goldmine_game,
    "page-open": open_file,
}


def is_a_question(name: str) -> bool:
    return name in _QUESTIONS or name in _PAGE_QUESTIONS


def answer(question: str, request: Mapping[str, Any], *, notes: Notes = unheard) -> dict[str, Any]:
    """The reply to "solve", "hint", "replay", "grade" or "goldmine": the record that the command prints with --json.

    The `request` is one record as that command reads it, with its options under their flags' names. It gets at most
    30 seconds and 512 MB. `notes` is called with anything that had to be assumed. An illegal move raises
    IllegalMoveError, except in a replay.
    """
    if not isinstance(question, str) or not is_a_question(question):
        raise InputError(f"unknown question {quoted(question)}: the questions are {listed(_QUESTIONS)}")
    return (_QUESTIONS | _PAGE_QUESTIONS)[question](Request(request, notes))
