"""Positions and choices in plain words."""

from solver._cards import ACE, JACK, KING, QUEEN, printed_rank
from solver._text.wording import counted
from solver.goldmine._game.actions import Action
from solver.goldmine._game.state import PLAYER_NAMES, Phase, State

_NAMES = {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king"}
_CHOICES = {
    "as queen": "play the jack as a queen and flip again",
    "as guard": "set the jack aside as a guard",
    "as veto": "set the jack aside as a veto",
    "use guard": "spend a guard and keep the seven",
}


def _name(rank: int) -> str:
    return _NAMES.get(rank) or printed_rank(rank)


def situation(state: State) -> str:
    if state.phase is Phase.OVER:
        return "The game is over"
    doing = {
        Phase.FLIP: "flips next",
        Phase.KING: f"has {counted(state.flips_left or 0, 'flip')} left for a king",
        Phase.VETO: f"may veto the {_name(state.card or ACE)}",
        Phase.JACK: "chooses what to do with a jack",
        Phase.GUARD: "may guard a seven against an ace",
        Phase.STEAL: "chooses a card to steal",
    }
    return f"{PLAYER_NAMES[state.actor].capitalize()} {doing[state.phase]}"


def describe(state: State, action: Action) -> str:
    if action.rank is not None:
        return f"{action.kind} the {_name(action.rank)}"
    if action.kind in _CHOICES:
        return _CHOICES[action.kind]
    if state.card is None:
        return "keep the guard and give up a seven"
    card = _name(state.card)
    return f"keep the veto and allow the {card}" if action.kind == "allow" else f"veto the {card}"
