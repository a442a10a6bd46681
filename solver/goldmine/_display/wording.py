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
}


def _name(rank: int) -> str:
    return _NAMES.get(rank) or printed_rank(rank)


def _seven_at_stake(state: State) -> bool:
    return state.phase is not Phase.GUARD or state.players[state.actor].sevens > 0


def situation(state: State) -> str:
    if state.phase is Phase.OVER:
        return "The game is over"
    doing = {
        Phase.FLIP: "flips next",
        Phase.KING: f"has {counted(state.flips_left or 0, 'flip')} left for a king",
        Phase.VETO: f"may veto the {_name(state.card or ACE)}",
        Phase.JACK: "chooses what to do with a jack",
        Phase.GUARD: f"may guard {'a seven' if _seven_at_stake(state) else 'the pile'} against an ace",
        Phase.STEAL: "chooses a card to steal",
    }
    owed = f", with {counted(state.flips_left, 'flip')} still owed" if state.flips_left else ""
    return f"{PLAYER_NAMES[state.actor].capitalize()} {doing[state.phase]}{'' if state.phase is Phase.KING else owed}"


def describe(state: State, action: Action) -> str:
    if action.rank is not None:
        return f"{action.kind} the {_name(action.rank)}"
    if action.kind in _CHOICES:
        return _CHOICES[action.kind]
    if action.kind == "use guard":
        return f"spend a guard and keep the {'seven' if _seven_at_stake(state) else 'pile'}"
    if state.card is None:
        return f"keep the guard and give up a {'seven' if _seven_at_stake(state) else 'card'}"
    card = _name(state.card)
    return f"keep the veto and allow the {card}" if action.kind == "allow" else f"veto the {card}"
