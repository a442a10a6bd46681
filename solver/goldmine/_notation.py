"""Goldmine's rules, positions and steps, from text and from plain data."""

import re
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

from solver._cards import ACE, QUEEN, RANK_LETTERS
from solver._errors import IllegalMoveError, InputError, ParseError, located, whole_number
from solver._text.output import listed, quoted
from solver._text.spelling import cards_in, plain, without_numbering, words_of
from solver._text.stored import check_version
from solver.goldmine._game import (
    ALLOW,
    AS_GUARD,
    AS_QUEEN,
    AS_VETO,
    DEFAULTS,
    KINDS,
    PLAYER_NAMES,
    SET_ASIDE,
    USE_GUARD,
    USE_VETO,
    Action,
    Kind,
    Phase,
    Player,
    Rules,
    State,
)
from solver.goldmine._holdings import ranks_in, ranks_text
from solver.goldmine._referee import after, choices_in

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def _truth(value: object) -> object:
    """What is no truth value stays as it is, for Rules to refuse."""
    return _TRUTHS.get(str(value).lower(), value) if isinstance(value, str | int) else value


def rules_in_data(data: object) -> Rules:
    if isinstance(data, Rules):
        return data
    if not isinstance(data, Mapping):
        raise InputError(f"expected an object with any of the options {listed(DEFAULTS)}, not {quoted(data)}")
    return _changed(Rules(), {str(name): _truth(value) for name, value in data.items()})


def rules_in_text(text: str, base: Rules) -> Rules:
    if not isinstance(text, str):
        raise ParseError(f"expected the text of some options, not {quoted(text)}")
    options: dict[str, object] = {}
    tight = re.sub(" ?[=:] ?", "=", " ".join(plain(text).lower().replace("-", "_").split()))
    for word in re.findall(r"[^\s,;]+", tight):
        if word == "default":
            base = Rules()
            continue
        name, equals, value = word.partition("=")
        truth = _truth(value) if equals else not name.startswith("no_")
        name = name if equals else name.removeprefix("no_")
        if options.setdefault(name, truth) != truth:
            raise ParseError(f"{quoted(name)} is given twice, with different values")
    return _changed(base, options)


def _changed(base: Rules, options: Mapping[str, object]) -> Rules:
    return Rules(**{**base.to_dict(), **options})  # type: ignore[arg-type]


_POSITION_KEYS = ("format_version", "to_move", "players", "phase", "card", "flips_left", "rules")


def _fields(data: object, keys: tuple[str, ...]) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        raise InputError(f"expected an object with the keys {listed(keys)}, not {quoted(data)}")
    for key in data:
        if key not in keys:
            raise InputError(f"unknown key {quoted(key)}: the keys are {listed(keys)}")
    return data


def _number(value: Any) -> Any:
    """Other programs write a whole number as 2.0 or as "2"."""
    return (
        int(float(value))
        if isinstance(value, float | str) and re.fullmatch(r"-?[0-9]{1,2}(\.0+)?", str(value))
        else value
    )


def read_dict(data: object) -> State:
    if isinstance(data, Mapping):
        check_version(data.get("format_version"))
    fields = _fields(data, _POSITION_KEYS)
    if not isinstance(fields.get("players"), list | tuple) or len(fields["players"]) != len(PLAYER_NAMES):
        raise InputError(f"players must be a list of two, not {quoted(fields.get('players'))}")
    if "to_move" not in fields:
        raise InputError("to_move is missing: it is 1 for the first of the players and 2 for the second")
    actor = whole_number(_number(fields["to_move"]), "to_move (players are counted from 1)", 1, len(PLAYER_NAMES)) - 1
    players = []
    for name, holding in zip(PLAYER_NAMES, fields["players"], strict=True):
        with located(name):
            held = _fields(holding, (*SET_ASIDE, "pile"))
            sevens, guards, vetoes = (_number(held.get(key, 0)) for key in SET_ASIDE)
            players.append(Player(sevens, guards, vetoes, tuple(ranks_in(held.get("pile", ""), "the pile"))))
    card = None if fields.get("card") is None else ranks_in([fields["card"]], "card")
    if card is not None and len(card) != 1:
        raise InputError(f"card must be one rank, not {quoted(fields['card'])}")
    phase = fields.get("phase", Phase.FLIP)
    with located("rules"):
        rules = rules_in_data({} if fields.get("rules") is None else fields["rules"])
    flips_left = _number(fields.get("flips_left"))
    return State((players[0], players[1]), actor, phase, card[0] if card else None, flips_left, rules)


def write_dict(state: State) -> dict[str, Any]:
    """It leaves out the phase to flip and version 1, which `read_dict` takes for granted."""
    players = [
        {**{name: getattr(player, name) for name in SET_ASIDE}, "pile": ranks_text(player.pile)}
        for player in state.players
    ]
    middle_of_turn = {
        "phase": None if state.phase in (Phase.FLIP, Phase.OVER) else state.phase.value,
        "card": state.card and RANK_LETTERS[state.card],
        "flips_left": state.flips_left,
    }
    middle_of_turn = {key: value for key, value in middle_of_turn.items() if value}
    return {"to_move": state.actor + 1, "players": players, **middle_of_turn, "rules": state.rules.to_dict()}


# What each phrase can mean. The position tells which.
_MEANINGS = {
    **{str(action): (action,) for action in (AS_QUEEN, AS_GUARD, AS_VETO, USE_VETO, USE_GUARD, ALLOW)},
    "as q": (AS_QUEEN,),
    "queen": (AS_QUEEN, Action("flip", QUEEN)),
    "guard": (USE_GUARD, AS_GUARD),
    "veto": (USE_VETO, AS_VETO),
    "pass": (ALLOW,),
}
_VERBS: dict[str, Kind] = {"flip": "flip", "steal": "steal", "take": "steal"}
_PHRASE = re.compile(rf"(?:(?:as|use|{'|'.join(_VERBS)}) )?\S+")


def _steps_in(text: str) -> Iterator[tuple[str, tuple[Action, ...]]]:
    """Each step as it was written, and what it can mean: nothing, if it cannot be read."""
    for phrase in _PHRASE.findall(" ".join(words_of(without_numbering(plain(text)).lower()))):
        verb, _, word = phrase.rpartition(" ")
        if phrase in _MEANINGS:
            yield phrase, _MEANINGS[phrase]
        elif (verb in _VERBS or not verb) and (cards := cards_in(word)):
            yield from ((phrase, (Action(_VERBS.get(verb, "flip"), card.rank),)) for card in cards)
        else:
            yield phrase, ()


def _unsaid_before(state: State, action: Action, *, skip_forced: bool) -> Iterator[Action]:
    """The steps that were left out before `action`. An "allow" may be, since what follows shows that it was chosen."""
    while (choices := choices_in(state)) and action not in choices:
        # "steal 4" where only a 5 can be stolen is a mistake, and no sign of a step left out.
        is_forced = len(choices) == 1 and (choices[0].kind != action.kind or choices[0].rank == ACE)
        if ALLOW not in choices and not (is_forced and skip_forced):
            break
        yield (unsaid := ALLOW if ALLOW in choices else choices[0])
        state = after(state, unsaid)


def _readings(state: State, meanings: tuple[Action, ...]) -> list[tuple[list[Action], State]]:
    """The steps and the end of each legal meaning. A forced step counts as left out only if nothing else is legal."""
    for skip_forced in (False, True):
        readings, errors = [], []
        for action in meanings:
            steps = [*_unsaid_before(state, action, skip_forced=skip_forced), action]
            try:
                readings.append((steps, reduce(after, steps, state)))
            except IllegalMoveError as error:
                errors.append(error)
        if readings:
            return readings
    raise errors[0]


def actions_in(state: State, text: str) -> list[Action]:
    """Every step of a text, with those that it leaves out."""
    actions = []
    for number, (phrase, meanings) in enumerate(_steps_in(text), 1):
        if not meanings:
            raise ParseError(
                f"step {number}: cannot read {quoted(phrase)}; a step is a flipped rank such as 9, "
                f"a steal such as 'steal K', or one of {listed(KINDS[2:], 'and')}"
            )
        with located(f"step {number}"):
            readings = _readings(state, meanings)
        if len(readings) > 1:
            both = listed(f"'{steps[-1]}'" for steps, _ in readings)
            raise ParseError(f"step {number}: {quoted(phrase)} has two readings here, {both}: write one of them")
        ((steps, state),) = readings
        actions += steps
    return actions
