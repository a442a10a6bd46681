"""Goldmine positions and choices, in words and as pictures."""

from solver._cards import ACE, JACK, KING, QUEEN, printed_rank
from solver._text import svg
from solver._text.output import counted
from solver.goldmine._game import PLAYER_NAMES, SEVEN, Action, Phase, Player, State, face_down_in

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


_WIDTH, _MARGIN = 444, 13
_COLUMNS, _COLUMN_STEP, _ROW_STEP, _LINE_STEP = 14, 30, 46, 22
# A rank, and the word under it.
_Face = tuple[int, str]


def _faces(player: Player) -> list[_Face]:
    aside = [(SEVEN, "")] * player.sevens + [(JACK, "guard")] * player.guards + [(JACK, "veto")] * player.vetoes
    return aside + [(rank, "") for rank in player.pile]


def _face_to_mark(state: State, action: Action | None) -> tuple[int, _Face] | None:
    """Whose card an action is about, and which."""
    if action is None or action.kind in ("flip", "allow"):
        return None
    if action.rank is not None:
        return 1 - state.actor, (action.rank, "")
    return state.actor, (JACK, action.kind.removeprefix("use ") if action.kind.startswith("use") else "")


def table_svg(state: State, caption: str = "", next_action: Action | None = None) -> str:
    lines = [(situation(state), False), (caption, False)]
    lines += [(f"Rule: {option}", False) for option in str(state.rules).split(", ") if state.rules.changes]
    if next_action:
        lines.append((f"Next: {describe(state, next_action)}", True))
    face_down = face_down_in(state)
    groups = [
        (f"{name.capitalize()}: {player.score} points", _faces(player))
        for name, player in zip(PLAYER_NAMES, state.players, strict=True)
    ]
    groups.append((f"Face down, in any order: {len(face_down)}", [(rank, "") for rank in face_down]))
    mark = _face_to_mark(state, next_action)
    parts, y = [], 0
    for text, marked in lines:
        if text:
            y += _LINE_STEP
            parts.append(svg.label(_MARGIN, y, text, marked=marked))
    y += 8
    for index, (heading, faces) in enumerate(groups):
        y += _LINE_STEP + 4
        parts.append(svg.label(_MARGIN, y - 6, heading))
        marked_place = faces.index(mark[1]) if mark and mark[0] == index else None
        for place, (rank, word) in enumerate(faces):
            row, column = divmod(place, _COLUMNS)
            x = _MARGIN + column * _COLUMN_STEP
            parts.append(svg.card(x, y + row * _ROW_STEP, rank, marked=place == marked_place, word=word))
        y += -(-len(faces) // _COLUMNS) * _ROW_STEP
    return svg.picture(_WIDTH, y + 8, situation(state), parts)
