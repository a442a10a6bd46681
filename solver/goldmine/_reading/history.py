"""Reads and plays flips and choices, as someone at the table would note them: "5 J as guard K 2 7 9 A steal 5"."""

import re
from collections.abc import Iterator

from solver._cards import ACE, QUEEN
from solver._errors import IllegalMoveError, ParseError, located
from solver._text.spelling import cards_in, plain, without_numbering, words_of
from solver._text.wording import listed, quoted
from solver.goldmine._game.actions import ALLOW, AS_GUARD, AS_QUEEN, AS_VETO, KINDS, USE_GUARD, USE_VETO, Action, Kind
from solver.goldmine._game.referee import after, choices_in
from solver.goldmine._game.state import State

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


def _before(state: State, action: Action, *, skip_forced: bool) -> State:
    """The state in which `action` is taken. An "allow" may go unsaid, since what follows shows that it was."""
    while (choices := choices_in(state)) and action not in choices:
        # "steal 4" where only a 5 can be stolen is a mistake, and no sign of a step left out.
        is_forced = len(choices) == 1 and (choices[0].kind != action.kind or choices[0].rank == ACE)
        if ALLOW not in choices and not (is_forced and skip_forced):
            break
        state = after(state, ALLOW if ALLOW in choices else choices[0])
    return state


def _outcomes(state: State, meanings: tuple[Action, ...]) -> dict[Action, State]:
    """Where each legal meaning leads. A forced step counts as left out only if nothing is legal otherwise."""
    for skip_forced in (False, True):
        outcomes, errors = {}, []
        for action in meanings:
            try:
                outcomes[action] = after(_before(state, action, skip_forced=skip_forced), action)
            except IllegalMoveError as error:
                errors.append(error)
        if outcomes:
            return outcomes
    raise errors[0]


def after_history(state: State, text: str) -> State:
    for number, (phrase, meanings) in enumerate(_steps_in(text), 1):
        if not meanings:
            raise ParseError(
                f"step {number}: cannot read {quoted(phrase)}; a step is a flipped rank such as 9, "
                f"a steal such as 'steal K', or one of {listed(KINDS[2:], 'and')}"
            )
        with located(f"step {number}"):
            outcomes = _outcomes(state, meanings)
        if len(outcomes) > 1:
            readings = listed(f"'{action}'" for action in outcomes)
            raise ParseError(f"step {number}: {quoted(phrase)} has two readings here, {readings}: write one of them")
        (state,) = outcomes.values()
    return state
